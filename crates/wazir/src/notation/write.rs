//! Writing one square.

use std::fmt;

use super::digits::{push_low_bytes, push_number};
use super::glinski::push_file;
use super::{Notation, Style};
use crate::Square;

/// The one or two ASCII digits of each number below 100, with the first in the low byte.
const DIGITS: [u16; 100] = {
    let mut digits = [0; 100];
    let mut number = 0;
    while number < 100 {
        digits[number as usize] = if number < 10 { 0x30 | number } else { 0x3030 | (number / 10) | (number % 10) << 8 };
        number += 1;
    }
    digits
};

/// The column `zzz`.
const LAST_OF_THREE_LETTERS: i64 = 26 + 26 * 26 + 26 * 26 * 26;

impl Notation {
    /// `square` as text. A square left of column `a` or below row 1 is written as a pair.
    pub fn write(&self, square: Square) -> String {
        written(|text| self.write_to(square, text))
    }

    /// Appends `square` to `text` as UTF-8, for output that must not allocate for each square.
    #[inline(always)]
    pub fn write_to(&self, square: Square, text: &mut Vec<u8>) {
        let is_short = self.style != Style::Pair && (1..=26).contains(&square.column) && (1..=99).contains(&square.row);
        if !is_short || !self.has_usual_names() {
            return self.write_long_to(square, text);
        }
        // The bytes are put together in one word, since a branch on the number of digits would be mispredicted.
        let letter = u32::from(b'a' - 1) + square.column as u32;
        let row = square.row as u32;
        let digits = u32::from(DIGITS[row as usize]);
        let length = 1 + u32::from(row >= 10);
        let word = if self.style == Style::RowFirst { digits | letter << (8 * length) } else { letter | digits << 8 };
        push_low_bytes(word, length + 1, text);
    }

    /// Appends `square` as a word of a list. A name that has spaces or quotes is put in quotes, as in CSV.
    #[inline(always)]
    pub fn write_word_to(&self, square: Square, text: &mut Vec<u8>) {
        if self.has_free_names() { self.write_free_word_to(square, text) } else { self.write_to(square, text) }
    }

    #[inline(never)]
    fn write_free_word_to(&self, square: Square, text: &mut Vec<u8>) {
        let mut name = self.write(square);
        if name.contains(|c: char| c.is_whitespace() || c == '"') {
            name = format!("\"{}\"", name.replace('"', "\"\""));
        }
        text.extend_from_slice(name.as_bytes());
    }

    /// Appends `square` as the inside of a JSON string.
    #[inline(always)]
    pub fn write_escaped_to(&self, square: Square, text: &mut Vec<u8>) {
        if self.has_free_names() { self.write_free_escaped_to(square, text) } else { self.write_to(square, text) }
    }

    /// No name has a control character, so only quotes and backslashes need escapes.
    #[inline(never)]
    fn write_free_escaped_to(&self, square: Square, text: &mut Vec<u8>) {
        text.extend_from_slice(self.write(square).replace('\\', "\\\\").replace('"', "\\\"").as_bytes());
    }

    #[inline(never)]
    fn write_long_to(&self, square: Square, text: &mut Vec<u8>) {
        if let Some(names) = self.own_names() {
            return names.write_to(square, self.base(), text);
        }
        if let Some(hexagon) = self.glinski() {
            return hexagon.write_to(square, self, text);
        }
        let has_letters = square.column >= 1 && square.row >= 1;
        match self.style {
            Style::ColumnFirst if has_letters => {
                push_letters(square.column, text);
                push_number(square.row, text);
            }
            Style::RowFirst if has_letters => {
                push_number(square.row, text);
                push_letters(square.column, text);
            }
            _ => self.write_pair_to(square, text),
        }
    }

    pub(super) fn write_pair_to(&self, square: Square, text: &mut Vec<u8>) {
        let (first, second) = self.pair_of_square(square);
        push_number(first, text);
        text.push(b',');
        push_number(second, text);
    }

    /// The two numbers that name `square` as a pair.
    #[inline]
    pub fn pair_of_square(&self, square: Square) -> (i64, i64) {
        let column = self.column_number(square.column);
        let row = self.row_number(square.row);
        if self.puts_row_first() { (row, column) } else { (column, row) }
    }

    /// What stands under `column` in a picture.
    pub(crate) fn column_label(&self, column: i64) -> String {
        if self.style == Style::Pair || column < 1 {
            return self.column_number(column).to_string();
        }
        match self.glinski() {
            Some(_) => written(|text| push_file(column, text)),
            None => written(|text| push_letters(column, text)),
        }
    }

    /// What stands beside `row` in a picture.
    pub(crate) fn row_label(&self, row: i64) -> String {
        let number = if self.style == Style::Pair { self.row_number(row) } else { row };
        number.to_string()
    }

    fn column_number(&self, column: i64) -> i64 {
        column.saturating_sub(self.base())
    }

    fn row_number(&self, row: i64) -> i64 {
        let from_one = match self.matrix_rows() {
            Some(rows) => (rows + 1).saturating_sub(row),
            None => row,
        };
        from_one.saturating_sub(self.base())
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&Notation::default().write(*self))
    }
}

fn written(write: impl FnOnce(&mut Vec<u8>)) -> String {
    let mut text = Vec::new();
    write(&mut text);
    String::from_utf8_lossy(&text).into_owned()
}

/// Appends the letters of `column`, which count as in a spreadsheet: `z`, `aa`, `ab`.
#[inline(always)]
fn push_letters(column: i64, text: &mut Vec<u8>) {
    if let 1..=LAST_OF_THREE_LETTERS = column {
        // Three letters are worked out, and those that the name lacks are dropped, with no branch on its length.
        let column = column as u32;
        let before_last = (column - 1) / 26;
        let first = before_last.saturating_sub(1) / 26;
        let places = first | (before_last - 26 * first) << 8 | (column - 26 * before_last) << 16;
        let missing = places.trailing_zeros() / 8;
        return push_low_bytes((places | 0x60_6060) >> (8 * missing), 3 - missing, text);
    }
    push_many_letters(column, text);
}

#[cold]
fn push_many_letters(mut column: i64, text: &mut Vec<u8>) {
    let start = text.len();
    while column > 0 {
        text.push(b'a' + ((column - 1) % 26) as u8);
        column = (column - 1) / 26;
    }
    text[start..].reverse();
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn short_and_long_letters_and_numbers_are_written_alike() {
        for number in 1..20_000 {
            let letters = written(|text| push_letters(number, text));
            assert!(letters.bytes().all(|letter| letter.is_ascii_lowercase()), "{number}");
            assert_eq!(letters.bytes().fold(0, |column, letter| 26 * column + i64::from(letter - b'a' + 1)), number);
            assert_eq!(written(|text| push_number(number - 5, text)), (number - 5).to_string());
        }
    }
}
