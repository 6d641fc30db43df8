//! Putting a position together, and checking that its parts agree.

use std::sync::Arc;

use super::fen::Fen;
use super::{Contents, Occupant, Position, Side};
use crate::error::{Message, quote};
use crate::{Board, Error, Piece, Result, Square, SquareSet};

/// A position in the making: see [`Position::builder`].
#[derive(Clone, Debug)]
#[must_use]
pub struct PositionBuilder {
    board: Board,
    fen: Option<String>,
    occupants: Vec<(Square, Occupant)>,
    definitions: Vec<(char, Piece)>,
    side: Option<Side>,
    avoid_attacked: bool,
}

impl Position {
    /// Starts a position on `board`.
    ///
    /// ```
    /// use wazir::{Board, Mover, Position};
    ///
    /// let position = Position::builder(Board::default()).enemies(["d3".parse()?]).build()?;
    /// let pawn = Mover::new("pawn".parse()?, position)?;
    /// assert_eq!(pawn.moves("e2".parse()?)?.len(), 3);
    /// # Ok::<(), wazir::Error>(())
    /// ```
    pub fn builder(board: Board) -> PositionBuilder {
        PositionBuilder {
            board,
            fen: None,
            occupants: Vec::new(),
            definitions: Vec::new(),
            side: None,
            avoid_attacked: false,
        }
    }

    /// The position of a FEN or of its first field, on a flat board of its size.
    ///
    /// # Errors
    ///
    /// The FEN is malformed.
    pub fn from_fen(fen: &str) -> Result<Self> {
        Self::builder(Self::board_of_fen(fen)?).fen(fen).build()
    }

    pub(crate) fn board_of_fen(fen: &str) -> Result<Board> {
        Ok(Fen::read(fen)?.board)
    }
}

impl PositionBuilder {
    /// Adds the pieces of a FEN or of its first field, which must have the board's size.
    pub fn fen(mut self, fen: &str) -> Self {
        self.fen = Some(fen.to_owned());
        self
    }

    /// Adds pieces that block.
    pub fn friends(mut self, squares: impl IntoIterator<Item = Square>) -> Self {
        self.occupants.extend(squares.into_iter().map(|square| (square, Occupant::Friend)));
        self
    }

    /// Adds pieces that block and can be captured.
    pub fn enemies(mut self, squares: impl IntoIterator<Item = Square>) -> Self {
        self.occupants.extend(squares.into_iter().map(|square| (square, Occupant::Enemy)));
        self
    }

    /// Gives a FEN letter, in both cases, the moves of `piece`.
    pub fn define(mut self, letter: char, piece: Piece) -> Self {
        self.definitions.push((letter.to_ascii_lowercase(), piece));
        self
    }

    /// Sets the side of the moving piece. Without this it is the side of the FEN's piece on the
    /// start square, else the side to move, else white.
    pub fn side(mut self, side: Side) -> Self {
        self.side = Some(side);
        self
    }

    /// Keeps the moving piece from landing where an enemy of the FEN attacks.
    pub fn avoid_attacked(mut self, avoid: bool) -> Self {
        self.avoid_attacked = avoid;
        self
    }

    /// The position.
    ///
    /// # Errors
    ///
    /// The FEN is malformed, a piece is off the board, or the parts contradict each other.
    pub fn build(mut self) -> Result<Position> {
        let mut contents = Contents { avoid_attacked: self.avoid_attacked, ..Contents::default() };
        let mut occupants = self.occupants;
        if let Some(text) = &self.fen {
            let fen = Fen::read(text)?;
            self.board.require_size_of(&fen.board, "the FEN")?;
            self.board = self.board.to_builder().holes(fen.board.holes()).build()?;
            occupants.extend(fen.pieces);
            contents.promoted = fen.promoted.into();
            contents.to_move = fen.to_move;
            contents.en_passant = fen.en_passant;
            contents.castling = fen.castling;
        } else if self.avoid_attacked {
            return Err(Error::input("avoiding attacked squares needs a FEN, which says how the enemies move"));
        }
        for (square, occupant) in occupants {
            let what = describe(occupant);
            self.board.require(square).map_err(|error| error.at(format_args!("cannot place {what}")))?;
            let earlier = contents.occupants.insert(square, occupant);
            if let Some(other) = earlier
                && other != occupant
            {
                let message = format!("square {{}} holds both {} and {what}: choose one", describe(other));
                return Err(Error::input(Message::with_squares(&message, &[square])));
            }
        }
        contents.occupied_bits = SquareSet::bits_of(contents.occupants.keys().copied());
        contents.friend_bits = [Side::White, Side::Black].map(|side| {
            let friends = contents.occupants.iter().filter(|(_, occupant)| occupant.side(side) == side);
            SquareSet::bits_of(friends.map(|(&square, _)| square))
        });
        for (letter, piece) in self.definitions {
            let name = quote(&letter.to_string());
            if !letter.is_ascii_alphabetic() {
                return Err(Error::input(format!("cannot define {name}: a FEN's pieces are the letters a to z")));
            }
            let earlier = contents.definitions.insert(letter, piece.clone());
            if let Some(other) = earlier
                && other != piece
            {
                return Err(Error::input(format!("{name} is defined as both {other} and {piece}: choose one")));
            }
        }
        Ok(Position { board: self.board, contents: Arc::new(contents), side: self.side, lifted: Vec::new() })
    }
}

impl Board {
    /// Fails unless this board is as large as `other`, which `source` gave.
    pub(crate) fn require_size_of(&self, other: &Self, source: &str) -> Result<()> {
        self.require_flat(source)?;
        if self.size() == other.size() {
            return Ok(());
        }
        let size_of = |board: &Self| match board.size() {
            Some((columns, rows)) => format!("{columns} columns by {rows} rows"),
            None => "infinite".to_owned(),
        };
        let own = size_of(self);
        let other = size_of(other);
        Err(Error::input(format!(
            "{source} is {other}, but the board is {own}: make them agree, or give only one size"
        )))
    }
}

fn describe(occupant: Occupant) -> String {
    match occupant {
        Occupant::Friend => "a friend".to_owned(),
        Occupant::Enemy => "an enemy".to_owned(),
        Occupant::Letter(letter) => format!("the FEN's \"{letter}\""),
    }
}
