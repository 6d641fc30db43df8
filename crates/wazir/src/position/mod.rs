//! A board with other pieces standing on it.

mod builder;
mod fen;
#[cfg(feature = "legal")]
mod legal;
mod side;

use std::sync::Arc;

use rustc_hash::FxHashMap;

pub use builder::PositionBuilder;
pub use side::Side;

use crate::error::Message;
use crate::sorting::StableSort;
use crate::{Board, Error, Piece, Result, Square, SquareSet};

/// A piece that stands still while another moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Occupant {
    /// It blocks the moving piece.
    Friend,
    /// It blocks the moving piece, which can capture it.
    Enemy,
    /// A piece of a FEN: white in upper case, black in lower.
    Letter(char),
}

impl Occupant {
    /// Its side, when the moving piece is on the side `moving`.
    pub fn side(self, moving: Side) -> Side {
        match self {
            Self::Friend => moving,
            Self::Enemy => moving.opposite(),
            Self::Letter(letter) if letter.is_ascii_uppercase() => Side::White,
            Self::Letter(_) => Side::Black,
        }
    }
}

/// A board and the other pieces on it. It is cheap to clone, and any [`Board`] converts into an
/// empty one.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Position {
    board: Board,
    contents: Arc<Contents>,
    /// The side of the moving piece, once an option or its start square has settled it.
    side: Option<Side>,
    /// Occupied squares that count as empty: that of the moving piece, and that of an enemy whose
    /// attacks are being traced.
    lifted: Vec<Square>,
}

/// The pieces on the board and the other fields of a FEN. None of it changes during a question.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Contents {
    occupants: FxHashMap<Square, Occupant>,
    /// The bitboards of a white and of a black mover's friends, from `a1` to `h8`.
    friend_bits: [u64; 2],
    /// The bitboard of all the pieces from `a1` to `h8`.
    occupied_bits: u64,
    /// The moves of FEN letters, by lower-case letter.
    definitions: FxHashMap<char, Piece>,
    /// The pieces that the FEN marks with `+`.
    promoted: SquareSet,
    to_move: Side,
    en_passant: Option<Square>,
    /// The castling field, where a FEN gave the fields that the laws of chess need.
    castling: Option<String>,
    avoid_attacked: bool,
}

impl Position {
    /// The board.
    #[inline]
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The side of a moving piece that starts on an empty square.
    #[inline]
    pub fn side(&self) -> Side {
        self.side.unwrap_or(self.contents.to_move)
    }

    /// What stands on `square`.
    #[inline]
    pub fn occupant(&self, square: Square) -> Option<Occupant> {
        if self.contents.occupants.is_empty() || self.lifted.contains(&square) {
            return None;
        }
        self.contents.occupants.get(&square).copied()
    }

    /// The other pieces, by column and then row.
    pub fn occupants(&self) -> Vec<(Square, Occupant)> {
        let mut occupants: Vec<_> = self.unsorted_occupants().collect();
        occupants.sort_ascending_by_key(|(square, _)| *square);
        occupants
    }

    /// The piece that a FEN has on `square`.
    ///
    /// # Errors
    ///
    /// The FEN has no piece there, or its letter has not been defined.
    pub fn piece_on(&self, square: Square) -> Result<Piece> {
        match self.occupant(square) {
            Some(Occupant::Letter(letter)) => self.piece_of(letter, square),
            _ => Err(Error::input(Message::with_squares(
                "the FEN has no piece on {}: choose an occupied square, or name the piece",
                &[square],
            ))),
        }
    }

    pub(crate) fn is_promoted(&self, square: Square) -> bool {
        self.contents.promoted.contains(square)
    }

    /// The moves that the FEN's letter on `square` stands for.
    fn piece_of(&self, letter: char, square: Square) -> Result<Piece> {
        if self.is_promoted(square) {
            return Err(Error::input(format!(
                "the moves of the promoted \"+{letter}\" in the FEN are unknown: name the piece, or give it a letter \
                 of its own and define that"
            )));
        }
        let lower = letter.to_ascii_lowercase();
        match (self.contents.definitions.get(&lower), lower) {
            (Some(piece), _) => Ok(piece.clone()),
            (None, 'k' | 'q' | 'r' | 'b' | 'n') => letter.to_ascii_uppercase().to_string().parse(),
            (None, 'p') => "pawn".parse(),
            (None, _) => Err(Error::input(format!(
                "the moves of \"{letter}\" in the FEN are unknown: define them, as in --define {lower}=gQ"
            ))),
        }
    }

    pub(crate) fn unsorted_occupants(&self) -> impl Iterator<Item = (Square, Occupant)> {
        let all = self.contents.occupants.iter().map(|(&square, &occupant)| (square, occupant));
        all.filter(|(square, _)| !self.lifted.contains(square))
    }

    /// The bitboards of the friends and of the enemies from `a1` to `h8`: see [`SquareSet::bit`].
    #[inline]
    pub(crate) fn bitboards(&self) -> (u64, u64) {
        let all = self.contents.occupied_bits & !SquareSet::bits_of(self.lifted.iter().copied());
        let friends = self.contents.friend_bits[usize::from(self.side() == Side::Black)];
        (all & friends, all & !friends)
    }

    pub(crate) fn occupant_count(&self) -> usize {
        self.contents.occupants.len() - self.lifted.len()
    }

    /// Whether `square` is on the board, not a hole and not occupied.
    #[inline]
    pub(crate) fn is_empty(&self, square: Square) -> bool {
        self.board.contains(square) && self.occupant(square).is_none()
    }

    #[inline]
    pub(crate) fn is_enemy(&self, occupant: Occupant) -> bool {
        occupant.side(self.side()) != self.side()
    }

    #[inline]
    pub(crate) fn has_enemy_on(&self, square: Square) -> bool {
        self.occupant(square).is_some_and(|occupant| self.is_enemy(occupant))
    }

    /// The en-passant square, which is open only to the side to move.
    pub(crate) fn en_passant(&self) -> Option<Square> {
        self.contents.en_passant.filter(|&square| self.side() == self.contents.to_move && self.is_empty(square))
    }

    pub(crate) fn avoids_attacked(&self) -> bool {
        self.contents.avoid_attacked
    }

    /// The side that an option has named, if any.
    pub(crate) fn chosen_side(&self) -> Option<Side> {
        self.side
    }

    /// The same position for a moving piece of `side`.
    pub(crate) fn for_side(&self, side: Side) -> Self {
        Self { side: Some(side), ..self.clone() }
    }

    /// The position once the moving piece has left the occupied square `from`.
    pub(crate) fn leaving(&self, from: Square, occupant: Occupant) -> Result<Self> {
        if occupant == Occupant::Enemy {
            let message = "square {} holds an enemy, so the moving piece cannot start there";
            return Err(Error::input(Message::with_squares(message, &[from])));
        }
        let side = self.side.unwrap_or(occupant.side(self.side()));
        Ok(Self { side: Some(side), ..self.without(from) })
    }

    /// The position with the occupied `square` emptied.
    pub(crate) fn without(&self, square: Square) -> Self {
        let mut position = self.clone();
        position.lifted.push(square);
        position
    }
}

impl From<Board> for Position {
    fn from(board: Board) -> Self {
        Self { board, ..Self::default() }
    }
}
