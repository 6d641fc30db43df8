//! The edges of a board, as a picture needs them.

use std::ops::RangeInclusive;

use crate::limits::MAX_COORDINATE;
use crate::{Board, Wrap};

/// The infinite board shows this far, so that it has no edge even at the limit of coordinates.
const HORIZON: i64 = 2 * MAX_COORDINATE;

/// The size of a board and how its edges join. For a shift, the joins may differ from the board's own.
#[derive(Clone, Copy, Debug)]
pub(super) struct Surface {
    /// Columns and rows, unless the board is infinite.
    pub size: Option<(i64, i64)>,
    /// The left and right edges join.
    pub sides_joined: bool,
    /// The top and bottom edges join.
    pub ends_joined: bool,
    /// Crossing the left or right edge turns the rows upside down.
    pub twisted: bool,
}

impl Surface {
    pub fn of(board: &Board, wrap: Wrap) -> Surface {
        // The faces of a box are not the edges of its frame, so its moves are drawn straight.
        let wrap = if board.is_flat() { wrap } else { Wrap::None };
        Surface {
            size: board.size(),
            sides_joined: wrap.joins_columns(),
            ends_joined: wrap.joins_rows(),
            twisted: wrap.is_twisted(),
        }
    }

    pub fn is_wrapped(&self) -> bool {
        self.sides_joined || self.ends_joined
    }

    pub fn columns(&self) -> RangeInclusive<i64> {
        self.size.map_or(-HORIZON..=HORIZON, |(columns, _)| 1..=columns)
    }

    pub fn rows(&self) -> RangeInclusive<i64> {
        self.size.map_or(-HORIZON..=HORIZON, |(_, rows)| 1..=rows)
    }
}
