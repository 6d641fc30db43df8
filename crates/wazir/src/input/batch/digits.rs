//! Reading a whole number eight digits at a time, as the bytes of one word (SWAR, or SIMD within a register).
//!
//! The first byte of the text is the lowest of the word. Each byte is XORed with `b'0'`, so a digit becomes its value.

use std::hint::select_unpredictable;

/// A word with 1 in each byte. Multiplying a byte by it repeats that byte.
pub(super) const EACH_BYTE: u64 = 0x0101_0101_0101_0101;
/// The top bit of each byte.
pub(super) const TOP_BITS: u64 = EACH_BYTE * 0x80;

/// The whole number at the start of `text`, and what follows it.
///
/// `None` if there is none, if it overflows, or if `text` ends within the word that is read.
///
/// The sign is handled without a branch, like the digits. A branch on either would be mispredicted, and the next field
/// cannot be read until this one's length is known.
#[inline(always)]
pub(super) fn number(text: &[u8]) -> Option<(i64, &[u8])> {
    let word = first_word(text)?;
    let is_negative = word as u8 == b'-' ^ b'0';
    // A minus sign becomes a leading zero.
    let word = select_unpredictable(is_negative, word & !0xff, word);
    let length = non_digits(word).trailing_zeros() as usize / 8;
    let (value, rest) = match length - usize::from(is_negative) {
        1..=4 => (short_value_of(word, length), &text[length..]),
        0 => return None,
        _ if length < 8 => (value_of(word << (64 - 8 * length)), &text[length..]),
        _ => more_digits(value_of(word), &text[8..])?,
    };
    Some((select_unpredictable(is_negative, -value, value), rest))
}

/// As [`number`], and quicker, for one of up to four digits with no sign. `None` for any other.
#[inline(always)]
pub(super) fn short_number(text: &[u8]) -> Option<(i64, &[u8])> {
    let word = first_word(text)?;
    let length = non_digits(word).trailing_zeros() as usize / 8;
    (1..=4).contains(&length).then(|| (short_value_of(word, length), &text[length..]))
}

/// The number whose first digits make `value` and whose others start `text`, and what follows it.
#[inline(always)]
fn more_digits(mut value: i64, mut text: &[u8]) -> Option<(i64, &[u8])> {
    const POWERS: [i64; 9] = [1, 10, 100, 1000, 10_000, 100_000, 1_000_000, 10_000_000, 100_000_000];
    loop {
        let word = first_word(text)?;
        let length = non_digits(word).trailing_zeros() as usize / 8;
        let digits = word.checked_shl(64 - 8 * length as u32).unwrap_or(0);
        value = value.checked_mul(POWERS[length])?.checked_add(value_of(digits))?;
        text = &text[length..];
        if length < 8 {
            return Some((value, text));
        }
    }
}

/// The first eight bytes of `text`, with each digit as its value.
#[inline(always)]
fn first_word(text: &[u8]) -> Option<u64> {
    Some(u64::from_le_bytes(*text.first_chunk()?) ^ (EACH_BYTE * b'0' as u64))
}

/// The top bit of each byte of `word` that is more than 9, which adding 0x76 takes to 0x80 or more.
///
/// A carry can spoil a byte only after one that is not ASCII, and the number has ended there.
#[inline(always)]
fn non_digits(word: u64) -> u64 {
    (word.wrapping_add(EACH_BYTE * 0x76) | word) & TOP_BITS
}

/// The number that eight `digits` spell. Each step joins neighbours: digits into pairs, then fours, then all eight.
#[inline(always)]
fn value_of(digits: u64) -> i64 {
    let pairs = (digits.wrapping_mul(10 << 8 | 1) >> 8) & 0x00ff_00ff_00ff_00ff;
    let fours = (pairs.wrapping_mul(100 << 16 | 1) >> 16) & 0x0000_ffff_0000_ffff;
    (fours.wrapping_mul(10_000 << 32 | 1) >> 32) as i64
}

/// As [`value_of`], with one step less, for the last four of the first `length` digits of `word`.
#[inline(always)]
fn short_value_of(word: u64, length: usize) -> i64 {
    let digits = (word << (64 - 8 * length) >> 32) as u32;
    let pairs = (digits.wrapping_mul(10 << 8 | 1) >> 8) & 0x00ff_00ff;
    (pairs.wrapping_mul(100 << 16 | 1) >> 16).into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_of_every_length_agree_with_parse() {
        let mut random = fastrand::Rng::with_seed(2);
        for _ in 0..20_000 {
            let digits: String = (0..random.usize(..22)).map(|_| random.digit(10)).collect();
            let text = format!("{}{digits}", ["", "-"][random.usize(..2)]);
            let rest = format!("{}12345678", random.choice(",\n-/:é".chars().collect::<Vec<_>>()).unwrap());
            let expected = text.parse().ok().map(|value| (value, rest.as_bytes()));
            assert_eq!(number(format!("{text}{rest}").as_bytes()), expected, "{text}");
            let is_short = digits.len() <= 4 && text == digits;
            assert_eq!(short_number(format!("{text}{rest}").as_bytes()), expected.filter(|_| is_short), "{text}");
        }
    }
}
