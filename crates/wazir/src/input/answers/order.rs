//! Move numbers beside the squares of a route. They are part of the answer, so they may not give another order.

use super::reader::Reader;
use crate::input::line::Line;
use crate::input::words::{Word, WordKind};
use crate::sorting::StableSort;
use crate::{Error, Result};

/// The names for a move number, the surest first.
pub(super) const MOVE: &[&str] =
    &["move", "movenumber", "moveno", "step", "stepnumber", "jump", "turn", "order", "number", "no", "no.", "#"];

/// A sequence of numbers, which takes no memory for as long as it counts up by one.
#[derive(Default)]
pub(super) struct Numbers {
    /// The numbers at its start that count up by one.
    run: std::ops::Range<i64>,
    rest: Vec<i64>,
}

impl Numbers {
    pub(super) fn push(&mut self, number: i64) {
        if self.run.is_empty() && self.rest.is_empty() {
            self.run = number..number;
        }
        if self.rest.is_empty() && number == self.run.end && number < i64::MAX {
            self.run.end += 1;
        } else {
            self.rest.push(number);
        }
    }

    /// Whether each number is one more than the one before.
    pub(super) fn count_up(&self) -> bool {
        self.rest.is_empty()
    }

    /// Each number with its index, in the order of the numbers.
    pub(super) fn sorted(&self) -> Vec<(i64, usize)> {
        let mut sorted: Vec<_> = self.run.clone().chain(self.rest.iter().copied()).zip(0..).collect();
        sorted.sort_ascending();
        sorted
    }

    /// Whether they are the numbers from 0 or from 1, each once, but not in their order.
    pub(super) fn are_shuffled(&self) -> bool {
        if self.count_up() {
            return false;
        }
        let sorted = self.sorted();
        let first = sorted[0].0;
        (0..=1).contains(&first) && sorted.iter().zip(first..).all(|(&(number, _), expected)| number == expected)
    }
}

/// Watches the numbers on the lines of a listed route.
#[derive(Default)]
pub(super) struct LineNumbers<'a> {
    /// The latest number that stands before the squares of its line.
    latest: Option<i64>,
    /// How much that number grows with each line: 1, or 0 as in `Knight 1 to b3`.
    step: Option<i64>,
    /// The numbers that stand after the squares, which may be anything, such as a count of onward moves.
    trailing: Numbers,
    /// The first line that has one of those.
    first_trailing: Option<&'a str>,
}

impl<'a> LineNumbers<'a> {
    /// Takes in the first number on `line` that is no part of its `squares`. For a line of squares alone, those may be
    /// left out.
    pub(super) fn see(&mut self, reader: &Reader<'a>, line: &Line<'a>, squares: &[Word<'a>]) -> Result<()> {
        let offset = |text: &str| reader.text.offset(text);
        let start = squares.iter().map(|word| offset(word.text)).min().unwrap_or(offset(line.data));
        let searched = if squares.is_empty() { &line.text[..start - offset(line.text)] } else { line.text };
        let is_in_square = |word: &Word| squares.iter().any(|square| offset(square.text) == offset(word.text));
        let mut others = reader.words(searched).filter(|word| word.kind != WordKind::Name && !is_in_square(word));
        let Some((word, number)) = others.find_map(|word| Some((word, digits_in(word.text)?))) else { return Ok(()) };

        let before = line.text[..offset(word.text) - offset(line.text)].trim_end().to_lowercase();
        let is_move_number = line.is_numbered || before.ends_with("move") || before.ends_with("step");
        if offset(word.text) > start && !is_move_number {
            self.trailing.push(number);
            self.first_trailing.get_or_insert(line.text.trim());
            return Ok(());
        }
        let Some(latest) = self.latest.replace(number) else { return Ok(()) };
        let step = *self.step.get_or_insert(i64::from(is_move_number || number != latest));
        let expected = latest.saturating_add(step);
        if number == expected { Ok(()) } else { Err(reader.out_of_order(word.text, expected)) }
    }

    pub(super) fn finish(self, reader: &Reader<'a>) -> Result<()> {
        match self.first_trailing.filter(|_| self.trailing.are_shuffled()) {
            Some(line) => {
                let message = "starts lines whose numbers may give the moves another order: write them in order";
                Err(reader.text.error(line, message))
            }
            None => Ok(()),
        }
    }
}

impl Reader<'_> {
    /// The error for the move number in `word`, where the number `expected` should be.
    pub(super) fn out_of_order(&self, word: &str, expected: i64) -> Error {
        let advice = "write the moves in their order, or give --each-line if each line is a route";
        self.text.error(word, &format!("stands where the number {expected} should: {advice}"))
    }
}

/// The first run of digits in `text`, such as the 12 of `no.12:`.
pub(super) fn digits_in(text: &str) -> Option<i64> {
    text.split(|c: char| !c.is_ascii_digit()).find(|run| !run.is_empty())?.parse().ok()
}
