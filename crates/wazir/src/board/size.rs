//! Reading a board's size.

use crate::error::quote;
use crate::limits::MAX_SIDE;
use crate::{Error, Result};

/// Reads `10x8` or `12` as its two sides in the order written, and `infinite` as `None`.
pub(crate) fn read_size(text: &str) -> Result<Option<(i64, i64)>> {
    if text.trim().eq_ignore_ascii_case("infinite") {
        return Ok(None);
    }
    let side = |digits: &str| {
        let digits = digits.trim();
        if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
            return Err(Error::input(format!(
                "{} is not a board size: write it like 10x8, 12 or infinite",
                quote(text)
            )));
        }
        let advice = "each side runs from 1 to 1000000000";
        match digits.parse() {
            Ok(0) => Err(Error::input(format!("board {} has no squares: {advice}", quote(text)))),
            Ok(side) if side <= MAX_SIDE => Ok(side),
            _ => Err(Error::limit(format!("board {} is past the limit: {advice}", quote(text)))),
        }
    };
    let (first, second) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    Ok(Some((side(first)?, side(second)?)))
}

/// Reads `5x5x5` as the sides of a box, and gives `None` for a text with fewer than three sides.
pub(crate) fn read_box_sides(text: &str) -> Result<Option<Vec<i64>>> {
    let sides: Vec<&str> = text.split(['x', 'X', '×']).map(str::trim).collect();
    if sides.len() < 3 {
        return Ok(None);
    }
    let side = |digits: &&str| {
        if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
            return Err(Error::input(format!("{} is not a board size: write it like 10x8 or 5x5x5", quote(text))));
        }
        digits.parse().map_err(|_| Error::limit(format!("board {} is past the limit of 1000000000 cells", quote(text))))
    };
    sides.iter().map(side).collect::<Result<_>>().map(Some)
}
