//! Reading the numbers and letters within a name.

use crate::limits::MAX_COORDINATE;

/// Larger numbers are read as this one, which is off every board.
pub(super) const TOO_LARGE: i64 = 2 * MAX_COORDINATE;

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
