//! A route as a grid of move numbers.

use super::boards::Drawing;
use super::reader::{Ambiguity, Reader, Reading, Written};
use super::rows::is_blank;
use crate::input::number::number;
use crate::sorting::StableSort;
use crate::{Error, Result, Square};

/// What programs write for a square that is not visited.
const NOT_VISITED: i64 = -1;

/// A cell of a grid of move numbers.
struct Numbered<'a> {
    number: i64,
    square: Square,
    cell: &'a str,
}

impl<'a> Reader<'a> {
    pub(super) fn read_numbered(&self, drawings: &[Drawing<'a>]) -> Result<Reading<'a>> {
        let mut reading = Reading::default();
        for drawing in drawings {
            self.budget.check()?;
            let corner = self.corner(drawing)?;
            reading.answers.push(self.route(drawing, corner)?);
            if self.board.size().is_none() {
                let corner = self.notation.pairs().write(corner);
                reading.notes.push(format!("read as a grid of move numbers, with its bottom left at {corner}"));
            }
        }
        Ok(reading)
    }

    /// The route up to the first number that is repeated or skipped.
    fn route(&self, drawing: &Drawing<'a>, corner: Square) -> Result<Written<'a>> {
        let cells = self.numbered_cells(drawing, corner)?;
        // A grid counts from 0 only if it has one 0, since programs also leave 0 on the squares that they never reach.
        let zeros: Vec<_> = cells.iter().filter(|cell| cell.number == 0).take(2).collect();
        let counts_from_zero = matches!(zeros[..], [zero] if !self.board.is_hole(zero.square));
        let first = if counts_from_zero { 0 } else { 1 };

        let mut visited: Vec<_> = cells.iter().filter(|cell| cell.number >= first).collect();
        visited.stable_sort_by_key(|cell| cell.number);
        if let Some(cell) = visited.iter().find(|cell| !self.board.contains(cell.square)) {
            return Err(self.text.error(cell.cell, "stands on a hole: write # there"));
        }
        let Some(start) = visited.first() else {
            return Err(self.text.error(drawing.cells[0], "starts a grid with no move numbers in it"));
        };

        let mut length = visited.iter().zip(first..).take_while(|(cell, expected)| cell.number == *expected).count();
        let expected = first + length as i64;
        // A grid that has another mark for a square not visited does not use 0 for one.
        let has_blank = || cells.iter().any(|cell| cell.number == NOT_VISITED && !self.board.is_hole(cell.square));
        let ambiguity = match visited.get(length) {
            Some(again) if again.number < expected => {
                length -= 1;
                Ambiguity::Repeated(again.number, [visited[length].square, again.square])
            }
            Some(later) => Ambiguity::Skipped(expected, later.square),
            None if self.board.size().is_none() => Ambiguity::Unplaced(self.unplaced(drawing)),
            None if counts_from_zero && !has_blank() => Ambiguity::Zero(start.cell),
            None => Ambiguity::None,
        };
        let squares = visited[..length].iter().map(|cell| cell.square).collect();
        Ok(Written { squares, ambiguity, counts_from_zero })
    }

    fn numbered_cells(&self, drawing: &Drawing<'a>, corner: Square) -> Result<Vec<Numbered<'a>>> {
        let mut cells = Vec::new();
        for (index, &cell) in drawing.cells.iter().enumerate() {
            let read = number(cell).or_else(|| is_blank(cell).then_some(NOT_VISITED));
            let Some(number) = read.filter(|&number| number >= NOT_VISITED) else {
                return Err(self
                    .text
                    .error(cell, "is no move number: a grid counts from 0 or from 1, with - for a blank"));
            };
            cells.push(Numbered { number, square: drawing.square(index, corner), cell });
        }
        Ok(cells)
    }

    /// The bottom left square: on the infinite board, the only one that puts `#` on just the holes.
    fn corner(&self, drawing: &Drawing) -> Result<Square> {
        let board = self.board;
        if board.size().is_some() || board.hole_count() == 0 {
            return Ok(Square::new(1, 1));
        }
        let marks: Vec<_> = (0..drawing.cells.len()).filter(|&index| drawing.cells[index] == "#").collect();
        let &first_mark = marks.first().ok_or_else(|| self.unplaced(drawing))?;
        let offset = drawing.square(first_mark, Square::new(0, 0));
        let mut found = None;
        // Any hole may be the one under the first mark.
        for hole in board.holes() {
            self.budget.check()?;
            let corner = Square::new(hole.column.saturating_sub(offset.column), hole.row.saturating_sub(offset.row));
            let top_right = drawing.square(drawing.columns - 1, corner);
            let is_inside = |hole: &Square| {
                (corner.column..=top_right.column).contains(&hole.column)
                    && (corner.row..=top_right.row).contains(&hole.row)
            };
            let fits = marks.iter().all(|&mark| board.is_hole(drawing.square(mark, corner)))
                && board.holes().filter(is_inside).nth(marks.len()).is_none();
            if fits && found.replace(corner).is_some() {
                return Err(self.unplaced(drawing));
            }
        }
        found.ok_or_else(|| self.unplaced(drawing))
    }

    fn unplaced(&self, drawing: &Drawing) -> Error {
        let message = "starts a grid, which does not say where it lies among the holes and pieces of the infinite \
                       board: list the squares instead, as in 1,1 2,3";
        self.text.error(drawing.cells[0], message)
    }
}
