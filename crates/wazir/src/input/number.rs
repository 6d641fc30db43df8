//! Whole numbers as people, programs and spreadsheets write them.

use crate::error::quote;
use crate::{Error, Result};

/// Why a number such as `1.2E+11` is refused.
const MAY_BE_ROUNDED: &str = "may have been rounded by a spreadsheet: write it with all its digits";

/// `3`, `+3`, `3.`, `3.00`, or `3E+00` where the digits shown spell all of the number. One that is
/// too large comes out as ±2^64.
pub(super) fn whole(text: &str) -> Option<i128> {
    let (sign, text) = match text.strip_prefix(['-', '−']) {
        Some(rest) => (-1, rest),
        None => (1, text.strip_prefix('+').unwrap_or(text)),
    };
    if !text.starts_with(|c: char| c.is_ascii_digit()) {
        return None;
    }
    let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let (integer, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    // The exponent moves so many digits in front of the point.
    let (shifted, fraction) = fraction.split_at_checked(exponent.parse().ok()?)?;
    let mut value = 0;
    for digit in integer.chars().chain(shifted.chars()) {
        value = (value * 10 + i128::from(digit.to_digit(10)?)).min(1 << 64);
    }
    fraction.bytes().all(|byte| byte == b'0').then_some(sign * value)
}

/// A coordinate or a move number. One that is too large comes out as `±i64::MAX`, which is off every board.
#[inline]
pub(super) fn number(text: &str) -> Option<i64> {
    match text.parse() {
        Ok(number) if number != i64::MIN => Some(number),
        _ => Some(whole(text)?.clamp((-i64::MAX).into(), i64::MAX.into()) as i64),
    }
}

/// Reads the signed 64-bit number that is a question's `name`, such as its `rows`.
///
/// # Errors
/// If `text` is no whole number or is too large. `3.000` is refused, since it may mean three
/// thousand, and so is `1.2E+15`, which a spreadsheet has rounded.
pub fn read_amount(text: &str, name: &str) -> Result<i64> {
    let refusal = |reason: &str| Error::input(format!("{name} {} {reason}", quote(text)));
    let written = text.trim();
    match whole(written) {
        Some(_) if written.ends_with(".000") => Err(refusal("may mean thousands: write it without a point")),
        Some(number) => number
            .try_into()
            .map_err(|_| refusal(&format!("is past the limit: it runs from {} to {}", i64::MIN, i64::MAX))),
        None if hides_digits(written) => Err(refusal(MAY_BE_ROUNDED)),
        None => Err(refusal("is not a whole number: write it like 3, -3 or +25")),
    }
}

/// The error for a `square` that has a coordinate such as `1.2E+11`, or `None` if it has no such coordinate.
pub(super) fn rounded_coordinate(square: &str) -> Option<Error> {
    // A spreadsheet writes the exponent's sign, and `6e1` is more likely a mistyped square.
    let is_rounded = |coordinate: &&str| coordinate.contains('+') && hides_digits(coordinate);
    let coordinate = square.split(',').map(str::trim).find(is_rounded)?;
    Some(Error::input(format!("the coordinate {} {MAY_BE_ROUNDED}", quote(coordinate))))
}

/// Whether `text` is a number whose exponent stands for digits that are not shown, as in `1.2E+11` or `1,2E+11`.
fn hides_digits(text: &str) -> bool {
    let Some((mantissa, exponent)) = text.split_once(['e', 'E']) else { return false };
    let (integer, fraction) = mantissa.split_once(['.', ',']).unwrap_or((mantissa, ""));
    let is_number = whole(integer).is_some() && fraction.bytes().all(|byte| byte.is_ascii_digit());
    is_number && exponent.parse().is_ok_and(|places: usize| places > fraction.len())
}
