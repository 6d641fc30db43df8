//! Drawn boards of hexagons, rewritten as the rows of their frame, which the grid reader knows.
//!
//! - A hexagon or a triangle may be drawn as its rows, without the corners of the frame. They gain a `#` for each.
//! - wazir's own picture for a terminal, with an outline round each cell, becomes a row for each row of the frame.
//!
//! Every line keeps its number, but its cells move to other columns.

mod frame;
mod pictures;
mod rows;

use super::text::{Text, all_lines};
use crate::{Board, Notation};
use frame::Frame;

impl Text<'_> {
    /// The same text, in which any drawing of the hexagons of `board` is a rectangle.
    pub(crate) fn with_framed_hexagons(self, board: &Board, notation: &Notation) -> Self {
        let Some(frame) = Frame::of(board) else { return self };
        let mut lines: Vec<String> = all_lines(self.all()).map(str::to_owned).collect();
        let has_pictures = pictures::replace(&frame, &mut lines);
        let has_rows = rows::replace(&frame, &mut lines, notation);
        if has_rows || has_pictures { self.with_rewritten_lines(&lines) } else { self }
    }
}
