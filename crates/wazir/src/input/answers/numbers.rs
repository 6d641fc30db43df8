//! Rows of bare numbers, which may be a grid of move numbers or a list of pairs.

use super::boards::Boards;
use super::reader::{Ambiguity, Goal, Reader, Reading};
use super::rows::Cells;
use crate::input::cells::{is_paired, spaced};
use crate::input::grid::{List, separated};
use crate::input::line::Line;
use crate::input::number::number;
use crate::input::text::is_rule;
use crate::plural::counted;
use crate::{Error, ErrorKind, Result};

impl<'a> Reader<'a> {
    /// Numbers are a grid if they have the board's shape and count up, and else pairs if they can be. `boards` are
    /// those that `lines` make, if they have the board's shape.
    pub(super) fn grid_or_list(&self, lines: &[Line<'a>], boards: Option<Boards<'a>>) -> Result<Reading<'a>> {
        let Some(Boards { drawings, others }) = boards else { return self.list_of_numbers(lines) };
        let grid = self.read_numbered(&drawings).and_then(|grid| self.with_others(grid, &others));
        let sound_length = grid.as_ref().ok().and_then(sound_length);
        // Numbers that count past the board's sides are no pairs.
        if let (Some(length), Some((columns, rows))) = (sound_length, self.board.size())
            && length as i64 > columns.max(rows) + 1
        {
            return grid;
        }

        let rows = &self.rows_of_numbers(lines);
        let list = if cannot_be_pairs(rows) { Err(self.misfit(rows)) } else { self.read_listing(lines) };
        let is_sound = sound_length.is_some();
        if self.board.size().is_none() {
            let is_meant = is_sound || grid.is_err() && (counts_up(rows) || are_wide(rows) && list.is_err());
            return if is_meant { grid } else { list };
        }

        let first = &drawings[0];
        let has_empty_cells = first.cells.contains(&"");
        // Any pairs in lines of one length are aligned, and those that count from 0 repeat it.
        let zeros = first.cells.iter().filter(|cell| number(cell) == Some(0)).count();
        let fits_by_chance = first.is_aligned || zeros > 1 || self.goal != Goal::Route && has_empty_cells;
        match list {
            Ok(_) if is_sound && !fits_by_chance && drawings.len() == 1 && !first.has_labels => {
                let what = if has_empty_cells { "with empty cells" } else { "of move numbers" };
                let note = format!(
                    "read as a grid {what}, though they are pairs on this board too: to mean pairs, use letters"
                );
                Ok(grid?.noting(note))
            }
            Err(_) if is_sound || are_wide(rows) || cannot_be_pairs(rows) || first.has_labels => grid,
            list => list,
        }
    }

    /// Reads `lines` that are no grid of the board's size as a list, unless they are a grid of another size.
    fn list_of_numbers(&self, lines: &[Line<'a>]) -> Result<Reading<'a>> {
        let rows = &self.rows_of_numbers(lines);
        if cannot_be_pairs(rows) {
            return Err(self.misfit(rows));
        }
        let list = self.read_listing(lines);
        let may_be_grid = match &list {
            Ok(_) => counts_up(rows),
            Err(error) => error.kind() == ErrorKind::Input,
        };
        if may_be_grid && are_wide(rows) { Err(self.misfit(rows)) } else { list }
    }

    /// The rows of the text that are mostly numbers, unless those are written in pairs.
    pub(super) fn rows_of_numbers(&self, lines: &[Line<'a>]) -> Vec<&'a str> {
        let texts: Vec<_> = lines.iter().filter_map(|line| Cells::Numbers.row(line)).collect();
        let list = List::find(self.text, &texts, Cells::Numbers.alphabet());
        let mut rows = list.map_or(texts, |list| list.rows);
        let has_cells =
            |row: &str| spaced(row).next().is_some() || row.contains([',', ';', '\t']) && !row.contains(']');
        rows.retain(|row| !is_rule(row) && has_cells(row));
        let are_pairs = rows.iter().any(|row| is_paired(row) && separated(row).is_none());
        if are_pairs { Vec::new() } else { rows }
    }

    /// Says how `rows` differ from the board's shape.
    pub(super) fn misfit(&self, rows: &[&'a str]) -> Error {
        let has_empty_cells = skips_columns(rows);
        let width = |row: &&str| match separated(row).filter(|_| has_empty_cells) {
            Some(cells) => cells.len(),
            None => spaced(row).count(),
        };
        let widths: Vec<_> = rows.iter().map(width).collect();
        let first_cell = |index: usize| spaced(rows[index]).next().unwrap_or(rows[index]);
        let board_width = self.board.size().map(|(columns, _)| columns as usize);
        let usual = board_width.filter(|columns| widths.contains(columns)).unwrap_or(widths[widths.len() / 2]);
        if let Some(index) = widths.iter().position(|&width| width != usual) {
            let cells = counted(widths[index], "cell");
            let message = format!("starts a row of {cells}, where other rows of the grid have {usual}");
            return self.text.error(first_cell(index), &message);
        }
        let board = self.board.size().map_or("infinite".to_owned(), |(columns, rows)| format!("{columns}x{rows}"));
        let message = format!(
            "starts a grid of {usual} columns and {} rows, but the board is {board}: give the board that size and \
             put no other text among the rows, or if these are pairs, write them as in 1,1 2,3",
            rows.len()
        );
        self.text.error(first_cell(0), &message)
    }
}

/// The length of the first route of `grids`, unless any of them repeats or skips a number.
fn sound_length(grids: &Reading) -> Option<usize> {
    let is_misnumbered =
        grids.answers.iter().any(|route| matches!(route.ambiguity, Ambiguity::Repeated(..) | Ambiguity::Skipped(..)));
    (!is_misnumbered).then(|| grids.answers[0].squares.len())
}

/// Whether there are several `rows`, and the first or most of them have more numbers than a pair.
fn are_wide(rows: &[&str]) -> bool {
    let is_wide = |row: &str| spaced(row).nth(2).is_some();
    rows.len() >= 2 && (is_wide(rows[0]) || 2 * rows.iter().filter(|row| is_wide(row)).count() > rows.len())
}

/// Whether `rows` have empty cells among their numbers, or all have one odd length such as `step x y`, which would be
/// paired across the ends of lines.
fn cannot_be_pairs(rows: &[&str]) -> bool {
    let width = rows.first().map_or(0, |row| spaced(row).count());
    let are_odd = width % 2 == 1 && rows.iter().all(|row| spaced(row).count() == width);
    are_odd && are_wide(rows) || skips_columns(rows)
}

/// Whether some row of a sheet skips a column that another uses, so that its empty cells do not only pad a list.
fn skips_columns(rows: &[&str]) -> bool {
    let Some(rows) = rows.iter().map(|row| separated(row)).collect::<Option<Vec<_>>>() else { return false };
    let mut is_used = vec![false; rows.iter().map(Vec::len).max().unwrap_or(0)];
    for row in &rows {
        for (cell, is_used) in row.iter().zip(&mut is_used) {
            *is_used |= !cell.is_empty();
        }
    }
    rows.iter().any(|row| {
        let cells = row.iter().zip(&is_used).filter(|(_, is_used)| **is_used).map(|(cell, _)| cell);
        cells.skip_while(|cell| !cell.is_empty()).any(|cell| !cell.is_empty())
    })
}

/// Whether `rows` hold the numbers of a route, each once.
fn counts_up(rows: &[&str]) -> bool {
    let all = rows.iter().flat_map(|row| spaced(row)).filter_map(number);
    let mut numbers: Vec<_> = all.filter(|&number| number != -1).collect();
    numbers.sort_unstable();
    let Some(&first @ (0 | 1)) = numbers.first() else { return false };
    numbers.iter().zip(first..).all(|(&number, expected)| number == expected)
}
