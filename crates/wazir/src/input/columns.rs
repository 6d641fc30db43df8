//! Which columns of a table hold the answers, and which the pupils' names.
//!
//! A column may hold the answers if its heading says so, or if its cells are lists of squares. Where several may and
//! their cells differ, none is chosen.

use super::header::{COLUMN, ROW, name_of};
use super::records::{Record, Sheet};
use super::words::{Word, WordKind, has_halves, is_connector, words};
use crate::error::quote;
use crate::{Error, Result};

/// The names for one square.
pub(super) const SQUARE: &[&str] = &["square", "cell"];
/// The names that wazir itself gives to an answer.
pub(super) const ANSWER: &[&str] = &["route", "tour", "path", "placement", "cover"];
/// The further names that people give to an answer.
const LOOSE_ANSWER: &[&str] = &["answer", "solution", "squares", "moves"];
/// The names for lists of squares that belong to the question.
pub(super) const QUESTION: &[&str] =
    &["holes", "friends", "enemies", "with", "forbid", "obstacles", "walls", "blocked"];
/// A form's export adds columns such as `Your tour [Score]`.
const MARKING: &[&str] = &["score", "points", "feedback", "explain", "comment"];
/// A form's export says who sent each row, and when.
const SUBMISSION: &[&str] = &["timestamp", "time", "date", "email", "username", "phone"];
/// The words that mark an answer as the teacher's, so that a pupil's is likely to stand beside it.
pub(super) const KEY: &[&str] = &["correct", "expected", "model", "key"];
/// The names that mark an answer as the pupil's.
const REPLY: &[&str] = &["attempt", "reply", "response", "submission", "guess", "wrote", "typed", "given"];

/// What a column holds is told from so many rows.
const SAMPLE: usize = 1000;

/// Where a table has its squares.
#[derive(Clone, Copy)]
pub(super) enum Contents {
    /// Each row has one square, in this column.
    Square(usize),
    /// Each row has one square, as a number in each of these two columns.
    Pair { column: usize, row: usize },
    /// Each row has a whole answer, in this column.
    Answer(usize),
}

impl Sheet<'_> {
    /// Where the squares are, or `None` if this is no table of them. `heading` is the column that the user names.
    pub(super) fn contents(&self, heading: Option<&str>) -> Result<Option<Contents>> {
        if let Some(heading) = heading {
            let named: Vec<usize> = self.header.find_all(&[&name_of(heading)]).collect();
            let contents = self.only_one(&named)?.map(|column| self.contents_of(column));
            return Ok(contents.filter(|contents| !self.is_spaced() || matches!(contents, Contents::Square(_))));
        }
        let pair = self.header.find(COLUMN).zip(self.header.find(ROW));
        let square = self.header.find(SQUARE);
        if square.is_none() && pair.is_none() {
            return if self.is_spaced() { Ok(None) } else { self.whole_answers() };
        }
        if self.is_spaced() && self.is_sentence() {
            return Ok(None);
        }
        let may_hold_square = |column: usize| {
            let is_named = self.heading_has(column, SQUARE) || self.heading_has(column, &["answer"]);
            is_named && self.holds_single_squares(column)
        };
        let mut candidates = self.columns(|column| may_hold_square(column) || self.holds_answers(column));
        let own = square.or(pair.map(|(column, _)| column));
        candidates.extend(own.filter(|own| !candidates.contains(own)));
        self.only_one(&candidates)?;
        Ok(square.map(Contents::Square).or(pair.map(|(column, row)| Contents::Pair { column, row })))
    }

    fn whole_answers(&self) -> Result<Option<Contents>> {
        let names = self.name_columns();
        let is_exact = self.header.find(ANSWER).or(self.header.find(LOOSE_ANSWER)).is_some();
        let has_sender = !names.is_empty() || self.header.find(&["timestamp", "email", "emailaddress"]).is_some();
        let named = self.columns(|column| !names.contains(&column) && self.is_named_as_answer(column));
        // Any title may have a comma and a word such as "tour" in it, so a loose header needs a row that fits it.
        let has_fitting_row = || self.sample().any(|record| self.fits(&record));
        let is_header = is_exact || self.width() > 1 && (has_sender || named.len() > 1) && has_fitting_row();
        if !is_header {
            return Ok(None);
        }
        let mut candidates = self.columns(|column| named.contains(&column) || self.holds_answers(column));
        // Where nothing but the teacher's key is found, a column with anything in it, or nothing, may be the pupils'.
        if candidates.iter().all(|&column| self.may_be_key(column)) {
            let is_left = |column: usize| !self.header.names[column].is_empty() && !names.contains(&column);
            let is_aside = |column: usize| self.heading_has(column, SUBMISSION) || self.heading_has(column, MARKING);
            candidates = self.columns(|column| candidates.contains(&column) || is_left(column) && !is_aside(column));
        }
        Ok(self.only_one(&candidates)?.map(Contents::Answer))
    }

    /// The columns whose cells make up a pupil's name, such as `First name` and `Last name`.
    pub(super) fn name_columns(&self) -> Vec<usize> {
        let is_name = |column: usize| {
            // "Route name" is a name, but "Name your route" and "Tournament" are not.
            let ends_in_name = self.header.names[column].ends_with("name");
            let is_login = self.heading_has(column, &["username", "filename"]);
            self.heading_has(column, &["name"]) && !is_login && (ends_in_name || !self.has_answer_word(column))
        };
        let is_pupil = |column: usize| self.heading_has(column, &["pupil", "student"]) && !self.has_answer_word(column);
        let is_address = |column: usize| self.heading_has(column, &["email", "username", "filename"]);
        let names = self.columns(|column| is_name(column) && !self.holds_answers(column));
        // A form that collects no names still has a column for them.
        if names.iter().any(|&column| self.cells(column).next().is_some()) {
            return names;
        }
        let pupil = self.columns(|column| is_pupil(column) && !self.holds_answers(column));
        let exact = self.header.find(&["pupil", "student"]);
        let other = exact.or(pupil.first().copied()).or(self.columns(is_address).first().copied());
        other.map_or(names, |column| vec![column])
    }

    /// What a column holds that is known to have the squares.
    pub(super) fn contents_of(&self, column: usize) -> Contents {
        if self.holds_single_squares(column) { Contents::Square(column) } else { Contents::Answer(column) }
    }

    /// The first of the `candidates`, if all of them have the same cells.
    fn only_one(&self, candidates: &[usize]) -> Result<Option<usize>> {
        let [first, others @ ..] = candidates else { return Ok(None) };
        let agrees = |record: Record| others.iter().all(|&other| record.field(other) == record.field(*first));
        if others.is_empty() || self.records().all(agrees) {
            return Ok(Some(*first));
        }
        let headings: Vec<String> = candidates.iter().map(|&column| quote(&self.header.headings[column])).collect();
        let has_twins = others.iter().any(|&other| self.header.names[other] == self.header.names[*first]);
        let advice = if has_twins { "give them different headings, and name one" } else { "name one" };
        Err(Error::input(format!("the answers may be in the column {}: {advice} with --column", headings.join(" or "))))
    }

    /// Whether the column may hold the teacher's answer: its heading says so, or it is one solution on every row.
    fn may_be_key(&self, column: usize) -> bool {
        let first = self.cells(column).next();
        let is_constant = || self.cells(column).all(|cell| Some(cell) == first);
        self.heading_has(column, KEY) || self.heading_has(column, &["solution"]) && is_constant()
    }

    fn has_answer_word(&self, column: usize) -> bool {
        let is_reply = REPLY.iter().any(|name| self.header.names[column].ends_with(name));
        is_reply || self.heading_has(column, ANSWER) || self.heading_has(column, LOOSE_ANSWER)
    }

    /// Whether the heading speaks of an answer, and not of its score or its number of moves.
    fn is_named_as_answer(&self, column: usize) -> bool {
        let is_number = |cell: &str| cell.parse::<u64>().is_ok();
        let has_counts = || self.cells(column).next().is_some() && self.cells(column).all(is_number);
        let is_length = self.heading_has(column, &["moves", "squares", "length"]) && has_counts();
        self.has_answer_word(column) && !self.heading_has(column, MARKING) && !is_length
    }

    /// Whether some cell of the column is a list of two squares or more, or a drawn board.
    fn holds_answers(&self, column: usize) -> bool {
        let is_part = |word: Word| word.kind != WordKind::Other || word.is_letter() || is_connector(word.text);
        let is_list = |cell: &str| has_halves(cell, 4) && words(cell).all(is_part);
        let is_drawn = |cell: &str| cell.lines().count() > 2 && !words(cell).any(|word| word.is_prose());
        let is_question = QUESTION.contains(&self.header.names[column].as_str());
        let is_submission = self.heading_has(column, SUBMISSION) && !self.has_answer_word(column);
        !is_question && !is_submission && self.cells(column).any(|cell| is_list(cell) || is_drawn(cell))
    }

    /// Whether each cell of the column is one square, and there is one.
    fn holds_single_squares(&self, column: usize) -> bool {
        let is_square = |cell: &str| has_halves(cell, 2) && !has_halves(cell, 3);
        self.cells(column).next().is_some() && self.cells(column).all(is_square)
    }

    /// Whether a header with spaces for separators is prose, such as "each square once".
    fn is_sentence(&self) -> bool {
        let has_number = self.header.names.iter().any(|name| name.starts_with(char::is_numeric));
        // pandas and R print a number before each row, and no heading for it.
        let first_fits = self.sample().next().is_none_or(|record| {
            let is_indexed = record.width() == self.width() + 1 && matches!(record.field(0), Some("0" | "1"));
            record.width() == self.width() || is_indexed
        });
        has_number || self.width() > 2 && !first_fits
    }

    /// Whether the record has a field for each column, and nothing more.
    pub(super) fn fits(&self, record: &Record) -> bool {
        record.width() >= self.width() && !record.overflows(self.width())
    }

    fn heading_has(&self, column: usize, names: &[&str]) -> bool {
        names.iter().any(|name| self.header.names[column].contains(name))
    }

    fn columns(&self, select: impl Fn(usize) -> bool) -> Vec<usize> {
        (0..self.width()).filter(|&column| select(column)).collect()
    }

    fn sample(&self) -> impl Iterator<Item = Record<'_>> {
        self.records().take(SAMPLE)
    }

    /// The cells of the sample in `column` that are not empty.
    pub(super) fn cells(&self, column: usize) -> impl Iterator<Item = &str> {
        self.sample().filter_map(move |record| record.field(column))
    }
}

/// The error for a heading, given to `option`, that no table in the text has.
pub(super) fn no_such_column(heading: &str, option: &str) -> Error {
    Error::input(format!("no column has the heading {}: give {option} a heading of the table's header", quote(heading)))
}
