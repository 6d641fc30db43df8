//! Reading one square, on whatever board.

use super::digits::{TOO_LARGE, decimal, letter_value, number, signed};
use super::{Notation, Style, style_of};
use crate::Square;

impl Notation {
    /// Whether `text` has the form of a square, on whatever board.
    pub fn is_square(&self, text: &str) -> bool {
        self.parse(text).is_some()
    }

    /// The square that `text` names, which may be off the board.
    #[inline]
    pub(crate) fn parse(&self, text: &str) -> Option<Square> {
        self.parse_like(text.trim().as_bytes()).map(|(square, _)| square)
    }

    /// The square that `text` names (without surrounding spaces), and this notation changed to the style of `text`.
    #[inline(always)]
    pub(crate) fn parse_like(&self, text: &[u8]) -> Option<(Square, Self)> {
        if !self.has_usual_names() && (self.has_own_names() || style_of(text) != Style::Pair) {
            return self.parse_own_name(text);
        }
        let style = style_of(text);
        let square = match (style, text) {
            (Style::ColumnFirst, &[letter, digit @ b'0'..=b'9'])
            | (Style::RowFirst, &[digit @ b'0'..=b'9', letter]) => {
                Square::new(letter_value(letter)?.into(), (digit - b'0').into())
            }
            (Style::ColumnFirst, _) => {
                let (letters, digits) = text.split_at(text.iter().position(u8::is_ascii_digit)?);
                lettered_square(letters, digits)?
            }
            (Style::RowFirst, _) => {
                let (digits, letters) = text.split_at(text.iter().position(u8::is_ascii_alphabetic)?);
                lettered_square(letters, digits)?
            }
            (Style::Pair, [b'(', inner @ .., b')'] | [b'[', inner @ .., b']'] | inner) => {
                let (first, second) = inner.split_at(inner.iter().position(|&byte| byte == b',')?);
                self.square_of_pair(signed(first)?, signed(&second[1..])?)
            }
        };
        let notation = if self.only_pairs { *self } else { Self { style, ..*self } };
        Some((square, notation))
    }

    #[inline(never)]
    fn parse_own_name(&self, text: &[u8]) -> Option<(Square, Self)> {
        let square = match self.glinski() {
            Some(hexagon) => hexagon.parse(text, style_of(text))?,
            None => self.own_names()?.parse(text, self.base())?,
        };
        let notation = if self.only_pairs { *self } else { Self { style: style_of(text), ..*self } };
        Some((square, notation))
    }

    /// The square that the pair `first,second` names, which may be off the board.
    #[inline]
    pub fn square_of_pair(&self, first: i64, second: i64) -> Square {
        let first = first.clamp(-TOO_LARGE, TOO_LARGE) + self.base();
        let second = second.clamp(-TOO_LARGE, TOO_LARGE) + self.base();
        match self.matrix_rows() {
            Some(rows) => Square::new(second, rows + 1 - first),
            None => Square::new(first, second),
        }
    }
}

#[inline(always)]
fn lettered_square(letters: &[u8], digits: &[u8]) -> Option<Square> {
    Some(Square::new(number(letters, 26, letter_value)?, decimal(digits)?))
}
