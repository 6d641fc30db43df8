//! Pictures of pieces of several kinds, and of colourings.

use crate::checks::{Fault, FaultKind};
use crate::diagram::elements::PieceShape;
use crate::diagram::{Diagram, Figure, Mark};
use crate::placements::{Arrangement, PieceKind};
use crate::plural::counted;
use crate::puzzles::Regions;
use crate::{Notation, Position, Side};

impl Diagram {
    /// The pieces or the colours of `arrangement`, with the squares that were given or forbidden.
    pub fn arrangement(position: &Position, arrangement: &Arrangement, notation: &Notation) -> Self {
        let constraints = &arrangement.constraints;
        let board = Self::new(position, notation)
            .marks(Mark::Given, &constraints.given)
            .marks(Mark::Forbidden, &constraints.forbidden);
        if arrangement.is_colouring() {
            let colours = arrangement.iter().filter(|(_, squares)| !squares.is_empty()).count();
            let title = format!("A colouring with {}", counted(colours, "colour"));
            return board.asks("Colour the squares").colours(arrangement).titled(title);
        }
        let counts: Vec<String> =
            arrangement.iter().map(|(kind, squares)| format!("{kind}: {}", squares.len())).collect();
        let title = format!("A placement ({})", counts.join(", "));
        board.asks("Place the pieces").kinds(arrangement, position.side()).titled(title)
    }

    /// Someone's own `arrangement`, with the `fault` that a check found in it.
    pub fn checked_arrangement(
        position: &Position,
        arrangement: &Arrangement,
        fault: Option<&Fault>,
        notation: &Notation,
    ) -> Self {
        let mut diagram = Self::arrangement(position, arrangement, notation);
        diagram.question = None;
        let question = diagram.clone().titled("Check this answer");
        let diagram = diagram.answers(question);
        let Some(fault) = fault else { return diagram };
        let title = fault.reason().message(notation);
        let diagram = diagram.marks(Mark::Fault, fault.squares().iter().copied()).titled(title);
        match (fault.kind(), fault.squares()) {
            (FaultKind::Clash, &[from, to]) => diagram.fault_arrow(from, to),
            _ => diagram,
        }
    }

    /// Paints each square in its colour, and writes that colour's number on it.
    fn colours(mut self, colouring: &Arrangement) -> Self {
        for (kind, squares) in colouring.iter() {
            if let PieceKind::Colour(number) = kind {
                self.clues.extend(squares.iter().map(|square| (square, u64::from(*number))));
            }
        }
        self.is_colouring = true;
        self.tinted(colouring)
    }

    /// Gives the squares of each kind a colour of their own.
    fn tinted(mut self, arrangement: &Arrangement) -> Self {
        let named =
            arrangement.iter().flat_map(|(kind, squares)| squares.iter().map(|square| (square, kind.to_string())));
        self.regions = Some(Regions::new(self.board.clone(), named));
        self
    }

    /// Puts down the pieces of each kind. Those of no army play for `side`, and the blockers for the other.
    fn kinds(mut self, arrangement: &Arrangement, side: Side) -> Self {
        let mut has_many_armies = false;
        for ((kind, squares), mark) in arrangement.iter().zip(arrangement.marks()) {
            let letter = mark.chars().next().unwrap_or('X');
            let figure = match kind {
                PieceKind::Piece(piece) => {
                    let shape = match PieceShape::of_piece(piece) {
                        PieceShape::Lettered(_) => PieceShape::Lettered(letter),
                        chessman => chessman,
                    };
                    if piece.name().and_then(|name| name.chars().next()) != Some(letter.to_ascii_lowercase())
                        && shape == PieceShape::Lettered(letter)
                    {
                        self.notes.push(format!("{letter} is the {kind}"));
                    }
                    Figure { shape, black: side == Side::Black }
                }
                PieceKind::Army(piece, number) => Figure { shape: PieceShape::of_piece(piece), black: *number == 2 },
                PieceKind::Blocker | PieceKind::Colour(_) => {
                    Figure { shape: PieceShape::Pawn, black: side == Side::White }
                }
            };
            self.pieces.extend(squares.iter().map(|square| (square, figure)));
            // White and black tell only two armies apart.
            if letter.is_ascii_digit() {
                has_many_armies = true;
                self.labels.extend(squares.iter().map(|square| (square, mark.clone())));
            }
        }
        self.pieces.sort_unstable();
        self.pieces.dedup_by_key(|&mut (square, _)| square);
        self.is_colouring = has_many_armies;
        if has_many_armies { self.tinted(arrangement) } else { self }
    }
}
