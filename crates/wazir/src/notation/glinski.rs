//! The names of a hexagon's cells in Gliński's chess: files without `j`, each counted from its lowest cell.

use super::digits::{decimal, letter_value, number};
use super::spelling::push_number;
use super::{Notation, Scheme, Style};
use crate::Square;

/// The letters of the files. After `z` come `aa`, `ab` and so on.
const LETTERS: &[u8; 25] = b"abcdefghiklmnopqrstuvwxyz";

/// The names on a hexagon of `side` cells a side.
#[derive(Clone, Copy)]
pub(crate) struct Glinski {
    pub side: i64,
}

impl Glinski {
    /// How many rows of the frame lie below the lowest cell of `column`.
    fn rows_below(self, column: i64) -> i64 {
        column.saturating_sub(self.side).max(0)
    }

    /// The number in the name of `square`.
    pub fn rank(self, square: Square) -> i64 {
        square.row.saturating_sub(self.rows_below(square.column))
    }

    /// The square that `text` names, which may be off the board. `style` is not that of a pair.
    pub(super) fn parse(self, text: &[u8], style: Style) -> Option<Square> {
        let (letters, digits) = if style == Style::ColumnFirst {
            text.split_at(text.iter().position(u8::is_ascii_digit)?)
        } else {
            let (digits, letters) = text.split_at(text.iter().position(u8::is_ascii_alphabetic)?);
            (letters, digits)
        };
        let rank = decimal(digits)?;
        if !letters.iter().all(u8::is_ascii_alphabetic) {
            return None;
        }
        let file_value =
            |letter| letter_value(letter).filter(|&value| value != 10).map(|value| value - u8::from(value > 10));
        // A name with a `j` has the form of a square, and is off the board.
        let column = number(letters, LETTERS.len() as i64, file_value).unwrap_or(0);
        Some(Square::new(column, rank + self.rows_below(column)))
    }

    /// Appends the name of `square` to `text`, or a pair if it lies left of the files or below them.
    pub(super) fn write_to(self, square: Square, notation: &Notation, text: &mut Vec<u8>) {
        let rank = self.rank(square);
        let has_letters = square.column >= 1 && rank >= 1;
        match notation.style {
            Style::ColumnFirst if has_letters => {
                push_file(square.column, text);
                push_number(rank, text);
            }
            Style::RowFirst if has_letters => {
                push_number(rank, text);
                push_file(square.column, text);
            }
            _ => notation.write_pair_to(square, text),
        }
    }
}

/// Appends the letters of the file `column`.
pub(super) fn push_file(mut column: i64, text: &mut Vec<u8>) {
    let radix = LETTERS.len() as i64;
    let start = text.len();
    while column > 0 {
        text.push(LETTERS[((column - 1) % radix) as usize]);
        column = (column - 1) / radix;
    }
    text[start..].reverse();
}

impl Notation {
    /// The names of a hexagon, if squares have them.
    pub(crate) fn glinski(&self) -> Option<Glinski> {
        self.parameter.filter(|_| self.scheme == Scheme::Glinski).map(|side| Glinski { side: side.get().into() })
    }
}
