//! Boards of hexagonal cells.
//!
//! The corners that an outline cuts from the frame are stored as holes, so that every method leaves them out. To the
//! user they are off the board.

use std::sync::Arc;

use super::holes::Holes;
use super::outline::{LONGEST_SIDE, Outline, past_the_limit};
use super::{Board, Geometry};
use crate::{Error, Result, Square};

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
        Error::input(format!("{what} needs a two-dimensional board of squares, not {}", self.geometry.noun()))
    }

    /// The same frame, geometry and wrap, with every cell of the frame in place.
    pub(crate) fn without_holes(&self) -> Self {
        Self { holes: None, outline: None, ..self.clone() }
    }
}
