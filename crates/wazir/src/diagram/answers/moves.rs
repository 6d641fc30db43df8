//! The pictures of moves, attacks and mobility.

use std::ops::RangeInclusive;

use crate::plural::counted;
use crate::{MoveCount, Mover, Notation, Position, Result, Square, SquareMap, SquareSet};

use crate::diagram::legs::DrawnMove;
use crate::diagram::surface::Surface;
use crate::diagram::{Diagram, Mark};

/// With more moves than this, lines over the joined edges would be a tangle.
const MOST_TRACED: usize = 16;
/// How far from the piece its nearby moves reach.
const NEAR: i64 = 7;

impl Diagram {
    /// The piece on `from` and its `moves`, with captures marked apart from quiet moves. A piece that is
    /// captured on the way is marked too, and a line follows the legs of the move.
    pub fn moves(mover: &Mover, from: Square, moves: &SquareSet, notation: &Notation) -> Diagram {
        let mover = mover.for_one_move();
        let lifted = mover.leaving(from);
        let lifted = lifted.as_deref().unwrap_or(mover);
        let (captures, quiet): (Vec<_>, Vec<_>) = moves.iter().partition(|&to| lifted.is_capture(from, to));
        let mut diagram = Diagram::new(mover.position(), notation).piece(mover, from);
        // Among other pieces, the one that moves has to stand out.
        let start = (!diagram.occupants.is_empty()).then_some(from);
        let piece = format!("{} on {}", mover.piece(), diagram.name(from));
        diagram = diagram.marks(Mark::Start, start).asks(format!("Find the moves of the {piece}"));
        let capturing = lifted.rules().iter().filter(|rule| rule.captures_on_the_way());
        let paths = capturing.flat_map(|rule| lifted.paths(rule, from));
        let paths = paths.filter(|path| path.captures_on_the_way && moves.contains(path.to));
        let paths: Vec<_> = paths.take(MOST_TRACED + 1).collect();
        let is_traced = paths.len() <= MOST_TRACED;
        if diagram.surface.is_wrapped() && moves.len() <= MOST_TRACED {
            let is_direct = |&to: &Square| !is_traced || paths.iter().all(|path| path.to != to);
            diagram = diagram.links(mover, moves.iter().filter(is_direct).map(|to| (from, to)));
        }
        if is_traced {
            let legs = paths.into_iter().flat_map(|path| path.legs);
            let is_wrapped = diagram.surface.is_wrapped();
            diagram.links.extend(legs.map(|(from, to, offset)| DrawnMove {
                from,
                to,
                offset: is_wrapped.then_some(offset),
            }));
        }
        let captures = captures.into_iter().chain(&mover.captured_on_the_way(from, moves)).collect::<SquareSet>();
        let title = format!("The {piece} has {}", counted(moves.len(), "move"));
        diagram.marks(Mark::Move, quiet).marks(Mark::Capture, &captures).titled(title)
    }

    /// The piece on `from` and its moves within seven squares, for when they are too many to list.
    ///
    /// # Errors
    /// If [`Mover::count_moves`] fails.
    pub fn nearby_moves(mover: &Mover, from: Square, notation: &Notation) -> Result<Diagram> {
        let mover = mover.for_one_move();
        if !mover.board().is_flat() {
            return Ok(Diagram::moves(mover, from, &mover.moves(from)?, notation));
        }
        let count = mover.count_moves(from)?;
        let surface = Surface::of(mover.board(), mover.board().wrap());
        let near =
            |line: i64, all: RangeInclusive<i64>| (line - NEAR).max(*all.start())..=(line + NEAR).min(*all.end());
        let columns = near(from.column, surface.columns());
        let rows = near(from.row, surface.rows());
        let squares = columns.clone().flat_map(|column| rows.clone().map(move |row| Square::new(column, row)));
        let moves: SquareSet = squares.filter(|&to| mover.offset(from, to).is_some()).collect();
        let mut diagram = Diagram::moves(mover, from, &moves, notation);
        if count != MoveCount::Finite(moves.len() as u64) {
            let corners = (Square::new(*columns.start(), *rows.start()), Square::new(*columns.end(), *rows.end()));
            diagram.excerpt = Some(corners);
            diagram.title = Some(format!("The nearest moves of the {} on {}", mover.piece(), diagram.name(from)));
        }
        Ok(diagram)
    }

    /// A position with `squares` marked as attacked, or as `safe`.
    pub(crate) fn attacks(position: &Position, squares: &SquareSet, safe: bool, notation: &Notation) -> Diagram {
        let mark = if safe { Mark::Safe } else { Mark::Attacked };
        let title = counted(squares.len(), &format!("{} square", mark.word()));
        Diagram::new(position, notation)
            .asks(format!("Find the {} squares", mark.word()))
            .marks(mark, squares)
            .titled(title)
    }

    /// The number of moves from each square, as a heat map.
    pub(crate) fn mobility(mover: &Mover, mobility: &SquareMap, notation: &Notation) -> Diagram {
        let title = format!("The number of moves of the {} from each square", mover.piece());
        let mut diagram = Diagram::new(mover.position(), notation)
            .asks(format!("Count the moves of the {} from each square", mover.piece()))
            .heat(mobility, "moves from each square");
        if let Some(heat) = &mut diagram.heat
            && !diagram.occupants.is_empty()
        {
            heat.start_above(|square| diagram.occupants.contains_key(&square));
        }
        diagram.titled(title)
    }
}
