//! The hexagon and the triangle that are cut from a frame of hexagonal cells.

use std::fmt;

use crate::error::quote;
use crate::{Error, Result, Square};

/// The most cells along a side. The cut corners take a bit each.
pub(super) const LONGEST_SIDE: i64 = 1000;

/// The shape of a board of hexagons that does not fill its frame, with the number of cells along a side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Outline {
    /// A regular hexagon. Its frame has `2 * side - 1` columns and rows, less the top left and bottom right corners.
    Hexagon(i64),
    /// A triangle: the cells of a square frame whose row is at most their column.
    Triangle(i64),
}

impl Outline {
    /// Reads `hexagon:6` or `triangle:5`, and gives `None` for text that begins with neither word.
    pub(crate) fn read(text: &str) -> Result<Option<Self>> {
        let lower = text.trim().to_ascii_lowercase();
        let (word, side) = lower.split_once(':').unwrap_or((&lower, ""));
        let outline = match word.trim() {
            "hexagon" => Self::Hexagon,
            "triangle" => Self::Triangle,
            _ if word.starts_with("hex") || word.starts_with("tri") => return Err(not_an_outline(text)),
            _ => return Ok(None),
        };
        let digits = side.trim();
        if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
            return Err(not_an_outline(text));
        }
        let side = digits.parse().map_err(|_| past_the_limit(text))?;
        Ok(Some(outline(side)))
    }

    pub(super) fn side(self) -> i64 {
        let (Self::Hexagon(side) | Self::Triangle(side)) = self;
        side
    }

    /// The number of columns of its frame, and of rows.
    pub(super) fn frame_side(self) -> i64 {
        match self {
            Self::Hexagon(side) => 2 * side - 1,
            Self::Triangle(side) => side,
        }
    }

    /// Whether it leaves out `square` of its frame.
    #[inline]
    pub(crate) fn cuts(self, square: Square) -> bool {
        match self {
            Self::Hexagon(side) => square.column.abs_diff(square.row) >= side as u64,
            Self::Triangle(_) => square.row > square.column,
        }
    }
}

/// As in `hexagon:6`.
impl fmt::Display for Outline {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Hexagon(side) => write!(f, "hexagon:{side}"),
            Self::Triangle(side) => write!(f, "triangle:{side}"),
        }
    }
}

fn not_an_outline(text: &str) -> Error {
    Error::input(format!("{} is not a board: give the cells along a side, as in hexagon:6 or triangle:5", quote(text)))
}

pub(super) fn past_the_limit(text: &str) -> Error {
    Error::limit(format!(
        "board {} is past the limit of {LONGEST_SIDE} cells a side: for more, give --hex with a size or the infinite \
         board",
        quote(text)
    ))
}
