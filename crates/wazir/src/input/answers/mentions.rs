//! The squares that a remark names. It looks harder than the reader of lists does, since a square that it misses would
//! be dropped in silence.

use super::reader::Reader;
use crate::Square;
use crate::input::header::{COLUMN, ROW};
use crate::input::number::number;
use crate::input::text::offset_in;
use crate::input::words::{WordKind, words};
use crate::sorting::StableSort;

/// What follows the number in `25ms` or `2nd`, which look like squares written as `2c`.
const SUFFIXES: [&str; 8] = ["s", "ms", "us", "ns", "st", "nd", "rd", "th"];

/// A square that a remark names. It may be off the board.
pub(super) struct Mention<'a> {
    pub(super) square: Square,
    /// How it is written.
    pub(super) text: &'a str,
    /// Whether it can be nothing but a square, as `c2` and `(3, 2)`, whereas `12,345` may be a count.
    pub(super) is_certain: bool,
}

impl<'a> Reader<'a> {
    /// The squares in `remark`, in their order: `c2`, `2c`, `Nc2`, `C 2`, `3,2`, `3 2` and `row 2, column 3`.
    pub(super) fn mentions(&self, remark: &'a str) -> Vec<Mention<'a>> {
        let tokens = tokens(remark);
        let mut mentions = Vec::new();
        for (index, &token) in tokens.iter().enumerate() {
            mentions.extend(self.names_in(token));
            let Some(&next) = tokens.get(index + 1) else { break };
            mentions.extend(self.letter_and_number(token, next, index + 2 == tokens.len()));
        }
        for run in tokens.chunk_by(|a, b| self.are_adjacent_numbers(a, b)) {
            // In an odd run such as `Move 7 3 2`, the first number counts the moves.
            mentions.extend(run.rchunks_exact(2).filter_map(|two| self.pair(remark, two[0], two[1])));
        }
        mentions.extend(self.rows_and_columns(&tokens));
        mentions.stable_sort_by_key(|mention| self.text.offset(mention.text));
        mentions
    }

    /// Whether `remark` gives the number of a row but not of a column, or the reverse.
    pub(super) fn gives_half_a_square(&self, remark: &'a str) -> bool {
        let tokens = tokens(remark);
        called(&tokens, COLUMN).count() != called(&tokens, ROW).count()
    }

    /// Whether `text` gives a square as `row 2, column 3`.
    pub(super) fn gives_row_and_column(&self, text: &'a str) -> bool {
        !self.rows_and_columns(&tokens(text)).is_empty()
    }

    fn names_in(&self, token: &'a str) -> impl Iterator<Item = Mention<'a>> {
        let has_suffix = SUFFIXES.contains(&token.trim_start_matches(|c: char| c.is_ascii_digit()));
        words(token).filter(move |word| word.kind == WordKind::Name && !has_suffix).filter_map(|word| {
            let name = self.without_piece(word.text).unwrap_or(word.text);
            let square = self.notation.parse(name)?;
            let is_certain = matches!(name.as_bytes(), [b'a'..=b'z' | b'A'..=b'Z', b'0'..=b'9', ..]);
            // On the infinite board even `Python3` would be a square.
            let is_word = name.matches(char::is_alphabetic).count() > 2 && self.board.size().is_none();
            (!is_word).then_some(Mention { square, text: word.text, is_certain })
        })
    }

    /// The square in `C 2` or `C-2`. In `a 6 move route`, the letter is a word.
    fn letter_and_number(&self, letter: &'a str, row: &'a str, ends_remark: bool) -> Option<Mention<'a>> {
        let is_letter = letter.len() == 1 && !"xyXY".contains(letter) && (ends_remark || !"aAI".contains(letter));
        if !is_letter || number(letter).is_some() || !matches!(self.text.between(letter, row), Some(" " | "-")) {
            return None;
        }
        let square = self.notation.parse(&format!("{letter}{}", number(row)?))?;
        Some(Mention { square, text: self.text.span(letter, row), is_certain: false })
    }

    fn are_adjacent_numbers(&self, first: &str, second: &str) -> bool {
        let is_separator = |gap: &str| gap.chars().all(|c| c.is_whitespace() || c == ',' || c == ';');
        number(first).is_some()
            && number(second).is_some()
            && self.text.between(first, second).is_some_and(is_separator)
    }

    fn pair(&self, remark: &'a str, first: &'a str, second: &'a str) -> Option<Mention<'a>> {
        let square = self.notation.square_of_pair(number(first)?, number(second)?);
        let is_bracketed = remark[..offset_in(remark, first)].ends_with(['(', '[']);
        Some(Mention { square, text: self.text.span(first, second), is_certain: is_bracketed })
    }

    /// The squares that are written like `row 2, column 3` or `x=3 y=2`.
    fn rows_and_columns(&self, tokens: &[&'a str]) -> Vec<Mention<'a>> {
        let mention = |((column_text, column), (row_text, row)): ((&'a str, i64), (&'a str, i64))| {
            let square = if self.notation.puts_row_first() {
                self.notation.square_of_pair(row, column)
            } else {
                self.notation.square_of_pair(column, row)
            };
            Mention { square, text: self.text.span(column_text, row_text), is_certain: true }
        };
        called(tokens, COLUMN).zip(called(tokens, ROW)).map(mention).collect()
    }
}

/// The numbers among `tokens` that have one of the `names`, as in `row 2` and `2nd row`, each with its text.
fn called<'a>(tokens: &[&'a str], names: &[&str]) -> impl Iterator<Item = (&'a str, i64)> {
    let is_name = |token: &str| names.iter().any(|name| name.eq_ignore_ascii_case(token));
    let ordinal = |token: &str| ["st", "nd", "rd", "th"].iter().find_map(|suffix| number(token.strip_suffix(suffix)?));
    tokens.windows(2).filter_map(move |two| match *two {
        [name, text] if is_name(name) && number(text).is_some() => Some((text, number(text)?)),
        [text, name] if is_name(name) => Some((text, ordinal(text)?)),
        _ => None,
    })
}

/// The runs of letters and digits in `text`. A number keeps its minus sign and its decimal point.
fn tokens(text: &str) -> Vec<&str> {
    let mut tokens = Vec::new();
    let mut start = None;
    let mut previous = ' ';
    for (offset, c) in text.char_indices() {
        let is_before_digit = text[offset + c.len_utf8()..].starts_with(|next: char| next.is_ascii_digit());
        let is_point = c == '.' && is_before_digit && previous.is_ascii_digit();
        let is_sign = c == '-' && is_before_digit && start.is_none();
        if c.is_alphanumeric() || is_point || is_sign {
            start.get_or_insert(offset);
        } else if let Some(start) = start.take() {
            tokens.push(&text[start..offset]);
        }
        previous = c;
    }
    tokens.extend(start.map(|start| &text[start..]));
    tokens
}
