//! The numbers and letters within a name.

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

#[inline(always)]
pub(super) fn push_number(number: i64, text: &mut Vec<u8>) {
    let Ok(number @ 0..10_000) = u32::try_from(number) else {
        return push_long_number(number, text);
    };
    // The four digits are worked out side by side in one word (SWAR), with the first in its lowest byte.
    let pairs = (number / 100) | (number % 100) << 16;
    // For x below 100, x * 103 >> 10 is x / 10.
    let tens = ((pairs * 103) >> 10) & 0x000f_000f;
    let digits = tens | (pairs - 10 * tens) << 8;
    // The last digit is kept even if it is 0.
    let leading_zeros = (digits | 1 << 24).trailing_zeros() / 8;
    push_low_bytes((digits | 0x3030_3030) >> (8 * leading_zeros), 4 - leading_zeros, text);
}

#[inline(never)]
fn push_long_number(number: i64, text: &mut Vec<u8>) {
    text.extend_from_slice(itoa::Buffer::new().format(number).as_bytes());
}

/// Appends the lowest `count` bytes of `word`. To append all four and cut them is quicker than a copy of any length.
#[inline(always)]
pub(super) fn push_low_bytes(word: u32, count: u32, text: &mut Vec<u8>) {
    let end = text.len() + count as usize;
    text.extend_from_slice(&word.to_le_bytes());
    text.truncate(end);
}
