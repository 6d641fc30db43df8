//! Hexagons on a terminal. Each takes two lines, and each file starts one line lower than the one before.
//!
//! ```text
//!  ___
//! / N \___
//! \___/ . \
//!     \___/
//! ```

use super::cells::TextCells;
use super::layout::{LABEL, SEAMS, TextLayout};
use super::sheet::Sheet;
use super::style::{Style, StyledLine};
use crate::Square;
use crate::diagram::axis::Axis;
use crate::diagram::tiling::{Across, DOWN, DOWN_LEFT, DOWN_RIGHT, EdgeLabel, UP, UP_LEFT, UP_RIGHT};

/// The place of `line` among those that `axis` shows, where a gap between bands takes one place.
fn slot(axis: &Axis, line: i64) -> Option<i64> {
    Some(axis.index(line)? + axis.band_of(line)? as i64)
}

impl TextLayout<'_> {
    pub(super) fn hexagon_lines(&self, cells: &TextCells) -> Vec<StyledLine> {
        let mut sheet = Sheet::default();
        // From the bottom up, so that the floor of a cell, which has its shade, replaces the roof of the one below.
        for square in self.view.squares() {
            self.put_hexagon(square, cells, &mut sheet);
        }
        for label in self.diagram.edge_labels(self.view) {
            self.put_label(&label, &mut sheet);
        }
        sheet.lines()
    }

    /// The line that has the contents of `square`, and the column of its left corner.
    fn corner(&self, square: Square) -> Option<(i64, i64)> {
        let file = slot(&self.view.columns, square.column)?;
        let row = slot(&self.view.rows, square.row)?;
        Some((file - 2 * row, file * (self.cell as i64 + 1)))
    }

    fn put_hexagon(&self, square: Square, cells: &TextCells, sheet: &mut Sheet) {
        let Some((line, left)) = self.corner(square) else { return };
        let Some(cell) = cells.get(square) else { return };
        let right = left + self.cell as i64 + 1;
        sheet.put(line, left + 1, &cell.text(self.cell, self.colour), cell.style);
        let sides = [
            (UP, line - 1, left + 1, "_"),
            (UP_LEFT, line, left, "/"),
            (UP_RIGHT, line, right, "\\"),
            (DOWN_LEFT, line + 1, left, "\\"),
            (DOWN, line + 1, left + 1, "_"),
            (DOWN_RIGHT, line + 1, right, "/"),
        ];
        for (step, line, column, stroke) in sides {
            let (stroke, style) = match self.diagram.across(square, step) {
                Across::Seam { ends } => (if self.colour { stroke } else { "~" }, SEAMS[usize::from(ends)]),
                Across::Cell(_) | Across::Wall => (stroke, LABEL),
            };
            let length = if step.columns == 0 { self.cell } else { 1 };
            let ground = cell.style.ground.filter(|_| step == DOWN);
            sheet.put(line, column, &stroke.repeat(length), Style { ground, ..style });
        }
    }

    /// Puts `label` beside its cell, unless there is no room for it.
    fn put_label(&self, label: &EdgeLabel, sheet: &mut Sheet) {
        let Some((line, left)) = self.corner(label.beside) else { return };
        let cell = self.cell as i64;
        let width = label.text.len() as i64;
        let (lines, column) = match label.step {
            DOWN => (vec![line + 2], left + cell - width),
            UP_LEFT => (vec![line, line - 1], left - 1 - width),
            _ => (vec![line, line - 1], left + cell + 3),
        };
        if let Some(line) = lines.into_iter().find(|&line| sheet.is_free(line, column - 1, width + 2)) {
            sheet.put(line, column, &label.text, LABEL);
        }
    }
}
