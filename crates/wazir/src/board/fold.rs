//! Folding the endless plane onto a board.

use super::{Board, Geometry, Wrap};
use crate::{Offset, Square};

impl Board {
    /// Where any `offset` leads from the square `from`, and whether the rows were turned over on
    /// the way; `None` across an open edge. The result can be a hole, and on the infinite board it
    /// can be past the limit of coordinates. In a box, `offset` is a [step](crate::BoxShape::offset_of).
    #[inline(always)]
    pub(crate) fn fold(&self, from: Square, offset: Offset) -> Option<(Square, bool)> {
        if let Geometry::Box(shape) = &self.geometry {
            return shape.step_from(from, offset, self.wrap == Wrap::Torus).map(|to| (to, false));
        }
        self.fold_as(self.wrap, from, offset)
    }

    /// As [`fold`](Self::fold), with the edges joined by `wrap`.
    #[inline(always)]
    pub(crate) fn fold_as(&self, wrap: Wrap, from: Square, offset: Offset) -> Option<(Square, bool)> {
        let Some([columns, rows]) = &self.circles else {
            let column = from.column.saturating_add(offset.columns);
            let row = from.row.saturating_add(offset.rows);
            return Some((Square::new(column, row), false));
        };
        let (column, column_seams) = columns.fold(from.column, offset.columns);
        let (row, row_seams) = rows.fold(from.row, offset.rows);
        if wrap == Wrap::Torus {
            return Some((Square::new(column, row), false));
        }
        // `&` and `|` take no branch, which random shifts would mispredict.
        let leaves_sideways = (column_seams != 0) & !wrap.joins_columns();
        let leaves_vertically = (row_seams != 0) & !wrap.joins_rows();
        if leaves_sideways | leaves_vertically {
            return None;
        }
        let flipped = wrap.is_twisted() & (column_seams % 2 != 0);
        let row = if flipped { self.high.row + 1 - row } else { row };
        Some((Square::new(column, row), flipped))
    }
}
