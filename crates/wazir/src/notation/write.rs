//! Writing one square.

use std::fmt;

use super::glinski::push_file;
use super::spelling::{ShortText, push_letters, push_number};
use super::{Notation, Style};
use crate::Square;

impl Notation {
    /// `square` as text. A square left of column `a` or below row 1 is written as a pair.
    pub fn write(&self, square: Square) -> String {
        written(|text| self.write_to(square, text))
    }

    /// Appends `square` to `text` as UTF-8, for output that must not allocate for each square.
    #[inline(always)]
    pub fn write_to(&self, square: Square, text: &mut Vec<u8>) {
        if self.style != Style::Pair
            && self.has_usual_names()
            && let Some(letters) = ShortText::letters(square.column)
            && let Some(digits) = ShortText::digits(square.row)
        {
            let is_row_first = self.style == Style::RowFirst;
            let name = if is_row_first { digits.followed_by(letters) } else { letters.followed_by(digits) };
            return name.push_to(text);
        }
        self.write_long_to(square, text);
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
