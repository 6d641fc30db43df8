//! The middle of an empty board, from which a leaper has all its leaps.

use std::ops::Range;

use crate::{Board, Square};

/// A rectangle of squares that have the same number of moves.
pub(super) struct Interior {
    columns: Range<i64>,
    rows: Range<i64>,
    moves: u64,
}

impl Interior {
    /// The squares of `board` that have at least `margin` others between them and each edge. Each has so many `moves`.
    /// `None` on the infinite board.
    pub(super) fn new(board: &Board, margin: i64, moves: u64) -> Option<Self> {
        let (columns, rows) = board.size()?;
        Some(Self { columns: 1 + margin..columns + 1 - margin, rows: 1 + margin..rows + 1 - margin, moves })
    }

    /// The number of moves from `from`, if it is in the rectangle.
    #[inline]
    pub(super) fn count(&self, from: Square) -> Option<u64> {
        (self.columns.contains(&from.column) && self.rows.contains(&from.row)).then_some(self.moves)
    }
}
