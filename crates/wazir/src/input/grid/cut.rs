//! The ways to cut a row into cells.

use std::iter;
use std::rc::Rc;

use super::aligned::Columns;
use super::alphabet::Alphabet;
use super::labels::Labels;
use crate::input::cells::{characters, is_gap, is_unbroken, spaced};
use crate::input::fields::Splitter;
use crate::input::number::number;
use crate::input::text::is_bar;

/// The cells of one row. They are cut anew whenever they are needed, since a map may have hundreds of millions.
pub(super) type Cells<'a> = Box<dyn Iterator<Item = &'a str> + 'a>;

#[derive(Clone)]
pub(super) enum Cut {
    /// At a separator, so that cells may be empty: `1,,2`, `|Q| | |` or `[Q][ ][ ]`.
    Separated,
    /// At runs of gaps: `1 . 12`.
    Spaced,
    /// A cell for each character that is no gap: `.Q..`.
    Compact,
    /// A cell for each character, spaces too, as in a maze. Empty cells fill a row up to this length.
    Literal { least_length: usize },
    /// By the places of the cells in the line, so that cells may be blank.
    Aligned(Rc<Columns>),
}

/// One way to cut all the rows of a grid.
#[derive(Clone)]
pub(super) struct Cutter<'a> {
    pub(super) cut: Cut,
    pub(super) gaps: Gaps<'a>,
}

impl<'a> Cutter<'a> {
    /// `None` if `row` cannot be cut in this way. A line of column labels needs only spaces between them.
    pub(super) fn cells(&self, row: &'a str) -> Option<Cells<'a>> {
        let gaps = self.gaps;
        let labels = || -> Option<Cells<'a>> {
            Labels::of(spaced(row)).filter(|labels| labels.count > 1)?;
            Some(Box::new(spaced(row)))
        };
        match &self.cut {
            Cut::Separated => match gaps.separated(row) {
                Some(cells) => Some(Box::new(cells.into_iter())),
                None => labels(),
            },
            Cut::Spaced => Some(Box::new(gaps.words(row).map(move |word| gaps.unwrapped(word)))),
            Cut::Compact if is_unbroken(row) => Some(Box::new(characters(row))),
            Cut::Compact => Some(Box::new(gaps.compact(row))),
            Cut::Literal { least_length } => {
                let row = gaps.inside_frame(row);
                let missing = least_length.saturating_sub(row.chars().count());
                Some(Box::new(characters(row).chain(iter::repeat_n(&row[row.len()..], missing))))
            }
            Cut::Aligned(columns) if columns.are_labelled_by(row) => labels(),
            Cut::Aligned(columns) => Some(Box::new(columns.arrange(row, gaps.filled_cells(row))?.into_iter())),
        }
    }
}

/// Which characters of a grid only set its cells apart.
#[derive(Clone, Copy)]
pub(super) struct Gaps<'a> {
    pub(super) alphabet: Alphabet<'a>,
    /// Each row stands between two bars.
    pub(super) is_framed: bool,
}

impl<'a> Gaps<'a> {
    #[inline(always)]
    fn contains(self, c: char) -> bool {
        if !is_gap(c) {
            return false;
        }
        let is_cell = self.alphabet.has_any_character || self.alphabet.marks_hole(c);
        c.is_whitespace() || !is_cell || self.is_framed && is_bar(c)
    }

    fn words(self, row: &'a str) -> impl Iterator<Item = &'a str> {
        row.split(move |c| self.contains(c)).filter(|word| !word.is_empty())
    }

    /// A cell for each character. The labels 10 to 999 stay whole, beside a row or in a line of labels.
    fn compact(self, row: &'a str) -> impl Iterator<Item = &'a str> {
        let mut words = self.words(row);
        let first = words.next().unwrap_or(row);
        let has_several_words = words.next().is_some();
        let is_label_line = has_several_words && Labels::of(self.words(row)).is_some();
        self.words(row).flat_map(move |word| {
            // After a short first word, which is the row's label, `010` is cells.
            let may_be_label = is_label_line || has_several_words && (word == first || first.len() > 3);
            let is_label = may_be_label && word.len() <= 3 && number(word).is_some_and(|label| label >= 10);
            let label = is_label.then_some(word);
            label.into_iter().chain(characters(if is_label { "" } else { word }))
        })
    }

    /// The cells of a row whose blank cells are only spaces.
    pub(super) fn filled_cells(self, row: &'a str) -> Vec<&'a str> {
        if self.alphabet.has_numbers { self.words(row).collect() } else { self.compact(row).collect() }
    }

    /// A cell without its padding and quotes.
    fn unwrapped(self, cell: &'a str) -> &'a str {
        let cell = cell.trim();
        let without = |quote: char| cell.strip_prefix(quote)?.strip_suffix(quote);
        let mut quotes = ['"', '\''].into_iter().filter(|&quote| !self.alphabet.marks_hole(quote));
        quotes.find_map(without).unwrap_or(cell).trim_matches(|c| self.contains(c))
    }

    /// `row` without the bars of a frame, on each side where no label stands outside them.
    pub(super) fn inside_frame(self, row: &'a str) -> &'a str {
        if !self.is_framed {
            return row;
        }
        let row = row.trim_start().strip_prefix(is_bar).unwrap_or(row);
        row.trim_end().strip_suffix(is_bar).unwrap_or(row)
    }

    /// `None` if the row has no separator, or a gap inside a cell.
    fn separated(self, row: &'a str) -> Option<Vec<&'a str>> {
        let is_spare = |c: char| !self.alphabet.marks_hole(c);
        let fields = if row.contains(|c| is_bar(c) && is_spare(c)) && row.chars().nth(2).is_some() {
            let inside = self.inside_frame(row);
            let has_commas_only = !inside.contains(is_bar) && inside.contains(',');
            if has_commas_only { inside.split(',').collect() } else { inside.split(is_bar).collect() }
        } else if let Some(cells) = bracketed_cells(row).filter(|_| is_spare('[')) {
            cells
        } else {
            let separator = [',', ';', '\t'].into_iter().find(|&c| is_spare(c) && row.contains(c))?;
            Splitter::new(separator as u8).fields(row)?
        };
        let cells: Vec<_> = fields.into_iter().map(|field| self.unwrapped(field)).collect();
        cells.iter().all(|cell| !cell.contains(|c| self.contains(c))).then_some(cells)
    }
}

/// The cells of a row such as `[Q][ ][ ]`, with any label beside them.
fn bracketed_cells(row: &str) -> Option<Vec<&str>> {
    if row.matches('[').nth(1).is_none() || row.contains(',') || row.contains("[[") || row.contains("[]") {
        return None;
    }
    let mut cells = Vec::new();
    for (index, part) in row.split(['[', ']']).enumerate() {
        let is_inside = index % 2 == 1;
        if is_inside || number(part.trim()).is_some() {
            cells.push(part);
        } else if !part.trim().is_empty() {
            return None;
        }
    }
    Some(cells)
}

/// Whether `row` stands between two bars, with at most a label outside each.
pub(super) fn has_frame(row: &str) -> bool {
    let inside = row.trim_matches(|c: char| c.is_whitespace() || c.is_ascii_digit());
    inside.strip_prefix(is_bar).is_some_and(|rest| rest.ends_with(is_bar))
}

/// The gaps of a row whose cells are no punctuation.
fn usual_gaps() -> Gaps<'static> {
    Gaps { alphabet: Alphabet::new(|_| false, ""), is_framed: false }
}

/// The cells of `row` at its separators. `None` if it has none, or has a gap inside a cell.
pub(in crate::input) fn separated(row: &str) -> Option<Vec<&str>> {
    usual_gaps().separated(row)
}

/// The characters of `row` that are no gaps. A label of several digits stays whole.
pub(in crate::input) fn compact(row: &str) -> impl Iterator<Item = &str> {
    usual_gaps().compact(row)
}
