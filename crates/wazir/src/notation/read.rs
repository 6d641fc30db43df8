//! Reading one square, on whatever board.

use super::{Notation, Style, style_of};
use crate::Square;
use crate::limits::MAX_COORDINATE;

/// Larger numbers are read as this one, which is off every board.
const TOO_LARGE: i64 = 2 * MAX_COORDINATE;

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
            None => self.own_names()?.parse(text, self)?,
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

#[inline(always)]
pub(super) fn letter_value(byte: u8) -> Option<u8> {
    // Bit 5 makes a letter lower case. The value of `a` is 1.
    byte.is_ascii_alphabetic().then(|| (byte | 0x20) - b'a' + 1)
}

#[inline(always)]
pub(super) fn number(text: &[u8], radix: i64, digit: impl Fn(u8) -> Option<u8>) -> Option<i64> {
    if text.is_empty() {
        return None;
    }
    let mut value: i64 = 0;
    for &byte in text {
        value = value.saturating_mul(radix).saturating_add(digit(byte)?.into());
    }
    Some(value.min(TOO_LARGE))
}

#[inline(always)]
pub(super) fn decimal(text: &[u8]) -> Option<i64> {
    number(text, 10, |byte| byte.is_ascii_digit().then(|| byte - b'0'))
}

#[inline]
pub(super) fn signed(text: &[u8]) -> Option<i64> {
    match text.trim_ascii() {
        // The bytes E2 88 92 are U+2212, the minus sign of Unicode.
        [b'-', digits @ ..] | [0xe2, 0x88, 0x92, digits @ ..] => decimal(digits).map(|value| -value),
        [b'+', digits @ ..] | digits => decimal(digits),
    }
}
