//! The rectangle of columns and rows that holds a board of hexagons.

use crate::{Board, Square};

/// A finite board of hexagons, and the size of its frame.
pub(super) struct Frame<'a> {
    pub board: &'a Board,
    pub columns: i64,
    pub rows: i64,
}

impl<'a> Frame<'a> {
    /// `None` unless `board` is finite and has hexagons.
    pub fn of(board: &'a Board) -> Option<Self> {
        let (columns, rows) = board.size().filter(|_| board.has_hexagons())?;
        Some(Self { board, columns, rows })
    }

    /// The cells and holes of `row`, from the left.
    pub fn row(&self, row: i64) -> impl Iterator<Item = Square> {
        (1..=self.columns).map(move |column| Square::new(column, row)).filter(|&square| self.board.encloses(square))
    }

    /// The `cells` of `row`, with a `#` for each square of the frame that the outline cuts off.
    pub fn with_corners<'c>(&self, row: i64, cells: impl IntoIterator<Item = &'c str>) -> Vec<&'c str> {
        let mut cells = cells.into_iter();
        let cell = |column| if self.board.encloses(Square::new(column, row)) { cells.next() } else { Some("#") };
        (1..=self.columns).filter_map(cell).collect()
    }
}
