//! Boards of hexagons, and the hexagon and the triangle that are cut from a frame of them.
//!
//! The frame's cut corners are stored as holes, so that every method leaves them out. To the user they are off the
//! board.

use std::fmt;
use std::sync::Arc;

use super::holes::Holes;
use super::{Board, Geometry};
use crate::error::quote;
use crate::{Error, Result, Square};

/// The most cells along a side. The cut corners take a bit each.
const LONGEST_SIDE: i64 = 1000;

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

    fn side(self) -> i64 {
        let (Self::Hexagon(side) | Self::Triangle(side)) = self;
        side
    }

    /// The number of columns of its frame, and of rows.
    fn frame_side(self) -> i64 {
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

fn past_the_limit(text: &str) -> Error {
    Error::limit(format!(
        "board {} is past the limit of {LONGEST_SIDE} cells a side: for more, give --hex with a size or the infinite \
         board",
        quote(text)
    ))
}

impl Board {
    /// A hexagon or a triangle of hexagonal cells.
    ///
    /// ```
    /// use wazir::{Board, Mover, Notation, Outline, Piece};
    ///
    /// let board = Board::of_outline(Outline::Hexagon(6))?;
    /// let centre = Notation::for_board(&board).read("f6", &board)?;
    /// assert_eq!(Mover::new(Piece::knight(), board)?.moves(centre)?.len(), 12);
    /// # Ok::<(), wazir::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The side is not from 1 to 1000.
    pub fn of_outline(outline: Outline) -> Result<Self> {
        if outline.side() < 1 {
            return Err(Error::input(format!(
                "board \"{outline}\" has no cells: a side runs from 1 to {LONGEST_SIDE}"
            )));
        }
        if outline.side() > LONGEST_SIDE {
            return Err(past_the_limit(&outline.to_string()));
        }
        let side = outline.frame_side();
        let mut corners = Holes::dense(side, side);
        for column in 1..=side {
            for square in (1..=side).map(|row| Square::new(column, row)).filter(|&square| outline.cuts(square)) {
                corners.insert(square);
            }
        }
        let holes = (corners.len() > 0).then(|| Arc::new(corners));
        Ok(Self { holes, outline: Some(outline), ..Self::new(side, side)?.with_geometry(Geometry::Hexagons) })
    }

    /// Whether its cells are hexagons.
    #[inline]
    pub fn has_hexagons(&self) -> bool {
        matches!(self.geometry, Geometry::Hexagons)
    }

    /// The hexagon or triangle that it is, if it is one.
    pub fn outline(&self) -> Option<Outline> {
        self.outline
    }

    /// Whether `square` is in a corner of the frame that the outline cuts off.
    #[inline]
    pub fn is_cut_off(&self, square: Square) -> bool {
        self.outline.is_some_and(|outline| outline.cuts(square))
    }

    /// The [holes](Self::holes) that lie within the outline, which are those that the user has made.
    pub fn inner_holes(&self) -> impl Iterator<Item = Square> {
        self.holes().filter(|&hole| !self.is_cut_off(hole))
    }

    /// Whether `square` is a cell or a hole within the edges that the user sees.
    #[inline]
    pub(crate) fn encloses(&self, square: Square) -> bool {
        self.spans(square) && !self.is_cut_off(square)
    }

    /// Fails unless the cells are squares. `what` needs them, such as "a shift".
    ///
    /// # Errors
    ///
    /// They are hexagons, or the board is a box or a graph.
    #[inline(always)]
    pub fn require_squares(&self, what: &str) -> Result<()> {
        if matches!(self.geometry, Geometry::Squares) { Ok(()) } else { Err(self.not_squares(what)) }
    }

    #[cold]
    fn not_squares(&self, what: &str) -> Error {
        Error::input(format!("{what} needs a flat board of squares in rows and columns, not {}", self.geometry.noun()))
    }

    /// The same frame, geometry and wrap, with every cell of the frame in place.
    pub(crate) fn without_holes(&self) -> Self {
        Self { holes: None, outline: None, ..self.clone() }
    }
}
