//! The part of some rows that is the board, once labels and padding are taken off.

use std::iter;
use std::ops::Range;

use super::cut::{Cells, Cut, Cutter};
use super::labels::Labels;
use super::row::Row;
use crate::input::text::is_bar;

/// The cells of one board. They are slices of the text, so a message can give their places.
pub(in crate::input) struct Grid<'a> {
    cutter: Cutter<'a>,
    /// The rows from the top, with those of any padding.
    sheet: Vec<Row<'a>>,
    /// Which rows of `sheet` and which of their cells are the board's.
    rows: Range<usize>,
    columns: Range<usize>,
    /// The text has the last column on the left.
    is_mirrored: bool,
    has_labels: bool,
    /// Empty rows and columns may be a spreadsheet's padding. In a program's list they are the board's.
    may_be_padded: bool,
}

impl<'a> Grid<'a> {
    /// The board that all of `rows` make, which are equally long.
    pub(super) fn exact(rows: Vec<Row<'a>>, cutter: Cutter<'a>) -> Self {
        let columns = 0..rows.first().map_or(0, |row| row.length);
        Self {
            cutter,
            rows: 0..rows.len(),
            sheet: rows,
            columns,
            is_mirrored: false,
            has_labels: false,
            may_be_padded: false,
        }
    }

    /// The board in the rows and columns of a sheet, from the first that has a filled cell to the last.
    pub(super) fn cropped(sheet: Vec<Row<'a>>, cutter: Cutter<'a>) -> Self {
        let top = sheet.iter().position(|row| !row.is_empty()).unwrap_or(0);
        let bottom = sheet.iter().rposition(|row| !row.is_empty()).map_or(0, |last| last + 1);
        let columns = used_columns(&sheet);
        Self { rows: top..bottom, columns, may_be_padded: true, ..Self::exact(sheet, cutter) }
    }

    /// The board of `width` columns in `rows`. Each column beside it must be empty, or label the rows.
    pub(super) fn fit(rows: &[Row<'a>], cutter: &Cutter<'a>, width: usize, header: Option<Labels>) -> Option<Self> {
        let (start, row_labels) = first_column(rows, cutter, width, header.is_some())?;
        let mut grid = Self::exact(rows.to_vec(), cutter.clone());
        grid.columns = start..start + width;
        grid.has_labels = header.is_some() || row_labels.is_some();
        // Letters and numbers name the squares, so they say which way round the board is drawn.
        if let Some(letters) = header.filter(|labels| labels.are_letters) {
            grid.is_mirrored = !letters.are_ascending;
            if row_labels.is_some_and(|labels| labels.are_ascending && !labels.are_letters) {
                grid.sheet.reverse();
            }
        }
        Some(grid)
    }

    /// The numbers of its columns and rows.
    pub(in crate::input) fn size(&self) -> (usize, usize) {
        (self.columns.len(), self.rows.len())
    }

    /// The cells of each row, from the top left.
    pub(in crate::input) fn rows(&self) -> impl ExactSizeIterator<Item = Cells<'a>> + use<'a, '_> {
        self.sheet[self.rows.clone()].iter().map(|row| -> Cells<'a> {
            if self.columns == (0..row.length) && !self.is_mirrored {
                return row.cells(&self.cutter);
            }
            let padded = row.cells(&self.cutter).chain(iter::repeat(&row.text[..0]));
            let mut cells: Vec<_> = padded.take(self.columns.end).skip(self.columns.start).collect();
            if self.is_mirrored {
                cells.reverse();
            }
            Box::new(cells.into_iter())
        })
    }

    /// All its cells, row by row from the top left.
    pub(in crate::input) fn cells(&self) -> impl Iterator<Item = &'a str> + use<'a, '_> {
        self.rows().flatten()
    }

    /// The first cell that is outside the alphabet. An empty one is too, unless spaces are holes.
    pub(in crate::input) fn first_stray(&self) -> Option<&'a str> {
        let is_sound = |row: &Row| row.strays == 0 && row.empties == 0 && row.length >= self.columns.end;
        if self.sheet.iter().all(is_sound) {
            return None;
        }
        self.cells().find(|cell| !self.cutter.gaps.alphabet.accepts(cell))
    }

    pub(in crate::input) fn has_labels(&self) -> bool {
        self.has_labels
    }

    /// Whether only their places in the lines say which columns the cells are in.
    pub(in crate::input) fn is_aligned(&self) -> bool {
        matches!(self.cutter.cut, Cut::Aligned(_))
    }

    /// The columns and rows of the whole sheet, if some of them were taken for padding.
    pub(in crate::input) fn padded_size(&self) -> Option<(usize, usize)> {
        let shortest = self.sheet.iter().map(|row| row.length).min()?;
        let size = (shortest.max(self.columns.end), self.sheet.len());
        (self.may_be_padded && size != self.size()).then_some(size)
    }

    /// Where its last filled column and row end, counted from the top left of the sheet.
    pub(in crate::input) fn extent(&self) -> (usize, usize) {
        (self.columns.end, self.rows.end)
    }

    /// Makes the board so many columns and rows from the top left of the sheet, within its [size](Self::padded_size).
    pub(in crate::input) fn take_from_top_left(&mut self, columns: usize, rows: usize) {
        self.columns = 0..columns;
        self.rows = 0..rows;
    }

    /// Drops a sheet's empty rows among the board's, for a caller to whom an empty cell means nothing.
    pub(in crate::input) fn drop_empty_rows(&mut self) {
        if self.may_be_padded {
            self.sheet.retain(|row| !row.is_empty());
            self.rows = 0..self.sheet.len();
        }
    }
}

/// The columns from the first in which any of `rows` has a filled cell to the last.
pub(super) fn used_columns(rows: &[Row]) -> Range<usize> {
    let filled = || rows.iter().filter(|row| !row.is_empty());
    let start = filled().map(|row| row.filled.start).min().unwrap_or(0);
    let end = filled().map(|row| row.filled.end).max().unwrap_or(0);
    start..end
}

/// Where a board of `width` columns starts in `rows`, and the labels of its rows. `None` unless there is just one
/// best place. Rows are expected to have labels if the columns do.
fn first_column<'a>(
    rows: &[Row<'a>],
    cutter: &Cutter<'a>,
    width: usize,
    has_header: bool,
) -> Option<(usize, Option<Labels>)> {
    let used = used_columns(rows);
    let shortest = rows.iter().map(|row| row.length).min()?;
    let holds = |start: usize, cells: Range<usize>| {
        start <= cells.start && cells.end <= start + width && start + width <= shortest
    };

    let may_have_labels = width >= 2 && (rows.len() >= 2 || has_header);
    let has_left_column = may_have_labels && rows.iter().all(|row| row.filled.start == used.start);
    let has_right_column = may_have_labels && rows.iter().all(|row| row.filled.end == used.end);
    let left = Labels::of(rows.iter().map(|row| row.first)).filter(|_| has_left_column);
    let right = Labels::of(rows.iter().map(|row| row.last)).filter(|_| has_right_column);

    let on_both_sides = left.filter(|_| right.is_some() && used.len() == width + 2);
    let on_the_left = left.filter(|_| holds(used.start + 1, used.start + 1..used.end));
    let start_by_right = used.end.checked_sub(width + 1);
    let start_by_right = start_by_right.filter(|&start| right.is_some() && holds(start, used.start..used.end - 1));
    // A sheet may have empty columns between the labels and the board.
    let after_spacer = used.end.saturating_sub(width);
    let has_spacer = || {
        let is_blank_there =
            |row: &Row<'a>| row.cells(cutter).take(after_spacer).skip(used.start + 1).all(str::is_empty);
        has_header && after_spacer > used.start + 1 && used.end <= shortest && rows.iter().all(is_blank_there)
    };
    let by_spaced_left = || left.filter(|_| has_spacer()).map(|labels| (after_spacer, Some(labels)));
    let by_left = on_both_sides.or(on_the_left).map(|labels| (used.start + 1, Some(labels))).or_else(by_spaced_left);
    let by_right = start_by_right.map(|start| (start, right));
    // A column of the board may count by chance. Then the labels are the column that stands outside the frame.
    let top = rows[0].text.trim();
    let labelled = match (top.starts_with(is_bar), top.ends_with(is_bar)) {
        (false, true) => by_left.or(by_right),
        (true, false) => by_right.or(by_left),
        _ => by_left.xor(by_right),
    };

    // Without labels, the board is just the used columns, or else a sheet is padded on the right.
    let start = if used.len() == width { used.start } else { 0 };
    let is_only_place = used.len() == width || used.start == 0 || shortest == width;
    let unlabelled = (is_only_place && holds(start, used)).then_some((start, None));
    if has_header { labelled.or(unlabelled) } else { unlabelled.or(labelled) }
}
