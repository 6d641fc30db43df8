//! How one field of a batch's line is written as text, CSV or JSON.

use wazir::query::write_csv_row;
use wazir::{Notation, Square};

use crate::output::Format;

pub(super) struct FieldFormat {
    pub(super) format: Format,
    /// What stands before the value, such as `,` or `,"end":`.
    pub(super) opening: String,
    /// What stands after it: the end of the line if it is the last, and else nothing.
    pub(super) ending: &'static str,
}

impl FieldFormat {
    /// Appends the field, whose value `write` appends.
    #[inline(always)]
    pub(super) fn write(&self, line: &mut Vec<u8>, write: impl FnOnce(&mut Vec<u8>)) {
        // Text has only a line break, for which a call to copy would cost more than the value.
        if self.format == Format::Text {
            write(line);
            line.push(b'\n');
        } else {
            line.extend_from_slice(self.opening.as_bytes());
            write(line);
            line.extend_from_slice(self.ending.as_bytes());
        }
    }

    /// Appends the field for a number or a word.
    pub(super) fn write_text(&self, line: &mut Vec<u8>, text: &str) {
        let is_quoted = self.format == Format::Json;
        self.write(line, |line| quoted(is_quoted, line, |line| line.extend_from_slice(text.as_bytes())));
    }

    #[inline(never)]
    pub(super) fn write_number(&self, line: &mut Vec<u8>, number: impl itoa::Integer) {
        self.write_text(line, itoa::Buffer::new().format(number));
    }

    /// Appends the field for a square.
    #[inline(never)]
    pub(super) fn write_square(&self, line: &mut Vec<u8>, square: Square, notation: Notation) {
        self.write(
            line,
            #[inline(always)]
            |line| match self.format {
                Format::Text => notation.write_to(square, line),
                Format::Json => quoted(true, line, |line| notation.write_escaped_to(square, line)),
                _ => csv_field_of_squares(notation, line, |line| notation.write_to(square, line)),
            },
        );
    }

    /// Appends a list of squares, without the field's opening and ending.
    pub(super) fn write_list(&self, line: &mut Vec<u8>, squares: impl IntoIterator<Item = Square>, notation: Notation) {
        let write_word = |square, line: &mut Vec<u8>| notation.write_word_to(square, line);
        match self.format {
            Format::Text => join(squares, b" ", line, write_word),
            Format::Json => {
                line.extend_from_slice(b"[\"");
                join(squares, b"\",\"", line, |square, line| notation.write_escaped_to(square, line));
                line.extend_from_slice(b"\"]");
            }
            _ => csv_field_of_squares(notation, line, |line| join(squares, b" ", line, write_word)),
        }
    }
}

/// Lets `write` append each of the `squares` to `line`, with the `separator` between them.
#[inline(always)]
fn join(
    squares: impl IntoIterator<Item = Square>,
    separator: &[u8],
    line: &mut Vec<u8>,
    write: impl Fn(Square, &mut Vec<u8>),
) {
    for (index, square) in squares.into_iter().enumerate() {
        if index > 0 {
            line.extend_from_slice(separator);
        }
        write(square, line);
    }
}

/// Lets `write` append squares in `notation` to `line`, and quotes them where CSV needs it.
#[inline(always)]
fn csv_field_of_squares(notation: Notation, line: &mut Vec<u8>, write: impl FnOnce(&mut Vec<u8>)) {
    let start = line.len();
    write(line);
    if notation.has_free_names() {
        let names = line.split_off(start);
        write_csv_field(line, &String::from_utf8_lossy(&names));
    } else if line[start..].contains(&b',') {
        line.insert(start, b'"');
        line.push(b'"');
    }
}

/// Appends any `text` as a field of CSV.
pub(super) fn write_csv_field(line: &mut Vec<u8>, text: &str) {
    write_csv_row(line, [text]).expect("writing to memory cannot fail");
    line.pop();
}

/// Lets `write` append to `line`, between quotes if `is_quoted`.
#[inline(always)]
fn quoted(is_quoted: bool, line: &mut Vec<u8>, write: impl FnOnce(&mut Vec<u8>)) {
    if is_quoted {
        line.push(b'"');
    }
    write(line);
    if is_quoted {
        line.push(b'"');
    }
}
