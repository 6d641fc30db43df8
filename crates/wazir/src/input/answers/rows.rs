//! Which lines of an answer may be rows of a drawn board, and what a cell shows.

use std::collections::BTreeSet;

use crate::input::cells::{has_letters, is_gap, is_missing_value, sole_character, spaced};
use crate::input::grid::{Alphabet, Labels, compact};
use crate::input::line::Line;
use crate::input::number::number;
use crate::input::puzzle::is_region;

/// What the cells of a drawn answer hold.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Cells {
    /// Move numbers, and blanks.
    Numbers,
    /// Move numbers of one digit and blanks, with nothing between them.
    Digits,
    /// A mark for each piece, and another for each empty square.
    Marks,
    /// A mark for each piece, and the name of its region on each empty square.
    MarksOverRegions,
}

impl Cells {
    /// The rarer kind that is tried where no board of this kind is found.
    pub(super) fn rarer(self) -> Option<Self> {
        match self {
            Self::Numbers => Some(Self::Digits),
            Self::Marks => Some(Self::MarksOverRegions),
            Self::Digits | Self::MarksOverRegions => None,
        }
    }

    pub(super) fn alphabet(self) -> Alphabet<'static> {
        let is_square: fn(&str) -> bool = match self {
            Self::Numbers | Self::Digits => is_number_or_blank,
            Self::Marks => |cell| mark(cell).is_some(),
            Self::MarksOverRegions => |cell| mark(cell).is_some() || is_region(cell),
        };
        Alphabet::new(is_square, "")
    }

    /// The part of `line` that may be a row. A mark such as `#` is a cell before it is a comment.
    pub(super) fn row<'a>(self, line: &Line<'a>) -> Option<&'a str> {
        let may_be_whole =
            matches!(self, Self::Marks | Self::MarksOverRegions) && line.label.is_empty() && !line.is_numbered;
        let whole = may_be_whole.then_some(line.whole);
        whole.into_iter().chain([line.data]).find(|row| self.may_be_row(row) || Labels::of(spaced(row)).is_some())
    }

    /// Whether `row` is no prose. A row with a damaged cell or two still is one, so that it is not taken for a remark.
    fn may_be_row(self, row: &str) -> bool {
        let is_word = |cell: &str| has_letters([cell], 3);
        match self {
            Self::Numbers => {
                let strays: Vec<_> = spaced(row).filter(|cell| !is_number_or_blank(cell)).take(3).collect();
                let are_few = strays.len() < 3 && spaced(row).nth(2 * strays.len()).is_some();
                strays.is_empty() || are_few && !strays.into_iter().any(is_word)
            }
            Self::Digits => compact(row).all(is_number_or_blank) || Labels::of(compact(row)).is_some(),
            Self::Marks => {
                let mut strays = spaced(row).filter(|cell| !is_number_or_blank(cell) && mark(cell).is_none());
                !has_letters(spaced(row).filter(|cell| cell.len() <= 2), 4) && !strays.any(is_word)
            }
            // The names of regions may be run together, but a word of prose has lower case after a capital.
            Self::MarksOverRegions => {
                let is_capitalised =
                    |word: &str| word.starts_with(char::is_uppercase) && word.contains(char::is_lowercase);
                spaced(row).nth(1).is_none() || !spaced(row).any(|word| is_word(word) && is_capitalised(word))
            }
        }
    }
}

/// Whether a `line` beside a board of so many `columns` looks like one of its rows. Those hold `marks`, or numbers if
/// there are none. With `is_strict`, a short line of nothing but such cells counts too.
pub(super) fn has_form_of_row(line: &Line, columns: usize, marks: &BTreeSet<char>, is_strict: bool) -> bool {
    let text = line.text.trim();
    let holds_numbers = marks.is_empty();
    let cells: Vec<_> = if holds_numbers { spaced(text).collect() } else { compact(line.after_label()).collect() };
    let is_alike = |cell: &str| match holds_numbers {
        true => is_number_or_blank(cell),
        false => mark_over_regions(cell).is_some_and(|mark| marks.contains(&mark)),
    };
    let alike = cells.iter().filter(|cell| is_alike(cell)).count();

    let least = if holds_numbers && !text.starts_with('#') { 2 } else { 3 };
    let is_short_row = is_strict && alike == cells.len() && alike >= least;
    let is_damaged_row = alike >= columns.max(4) - 1 && 2 * alike > cells.len();
    // Move numbers of one digit may be run together: `3--8-`.
    let has_digits = text.contains(char::is_numeric) && !text.contains(|c: char| c.is_alphabetic() && c != 'x');
    let is_compact_row = has_digits && text.chars().count() == columns && text.parse::<f64>().is_err();
    is_short_row || is_damaged_row || is_compact_row
}

fn is_number_or_blank(cell: &str) -> bool {
    number(cell).is_some() || is_blank(cell)
}

/// Whether a cell of a grid of move numbers shows that it has none.
pub(super) fn is_blank(cell: &str) -> bool {
    let is_sign = |mark: char| !mark.is_alphanumeric() || matches!(mark, 'x' | 'X');
    mark(cell).is_some_and(is_sign)
}

/// The mark in a cell: its character, however often it comes, or a space if it has no value. True is 1, and false 0.
pub(super) fn mark(cell: &str) -> Option<char> {
    match (cell, number(cell)) {
        _ if cell.is_empty() || is_missing_value(cell) => Some(' '),
        ("True" | "true" | "TRUE", _) | (_, Some(1)) => Some('1'),
        ("False" | "false" | "FALSE", _) | (_, Some(0)) => Some('0'),
        (_, Some(_)) => None,
        _ => sole_character(cell).filter(|&c| !is_gap(c)),
    }
}

/// As [`mark`], but the name of a region has one too. Longer names need not be told apart, so they share marks.
pub(super) fn mark_over_regions(cell: &str) -> Option<char> {
    let shared = || match number(cell) {
        Some(number) => char::from_digit((number % 10) as u32, 10),
        None => Some(if cell.starts_with(char::is_lowercase) { 'a' } else { 'A' }),
    };
    mark(cell).or_else(|| is_region(cell).then(shared)?)
}
