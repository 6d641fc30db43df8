//! Putting a board together, and checking that its parts agree.

use std::sync::Arc;

use super::holes::Holes;
use super::{Board, Geometry, Wrap};
use crate::limits::MAX_SIDE;
use crate::{Error, Result, Square};

/// A board in the making: see [`Board::builder`].
#[derive(Clone, Debug)]
#[must_use]
pub struct BoardBuilder {
    /// The board so far, or why its size is refused.
    board: Result<Board>,
    holes: Vec<Square>,
}

impl Board {
    /// Starts a board of `columns` by `rows`.
    ///
    /// ```
    /// use wazir::{Board, Square, Wrap};
    ///
    /// let board = Board::builder(10, 8).wrap(Wrap::Cylinder).holes([Square::new(1, 1)]).build()?;
    /// assert!(!board.contains("a1".parse()?));
    /// # Ok::<(), wazir::Error>(())
    /// ```
    pub fn builder(columns: i64, rows: i64) -> BoardBuilder {
        let advice = "each side runs from 1 to 1000000000";
        let board = if columns < 1 || rows < 1 {
            Err(Error::input(format!("a board of {columns}x{rows} has no squares: {advice}")))
        } else if columns.max(rows) > MAX_SIDE {
            Err(Error::limit(format!("a board of {columns}x{rows} is past the limit: {advice}")))
        } else {
            Ok(Self::flat(Square::new(1, 1), Square::new(columns, rows)))
        };
        BoardBuilder { board, holes: Vec::new() }
    }

    /// Starts a board like this one, to change its wrap or add holes.
    pub fn to_builder(&self) -> BoardBuilder {
        BoardBuilder { board: Ok(self.clone()), holes: Vec::new() }
    }
}

impl BoardBuilder {
    /// Joins the edges. Without this none join, except [for a shift](Board::shift_wrap).
    pub fn wrap(mut self, wrap: Wrap) -> Self {
        self.board = self.board.map(|board| Board { wrap, shift_wrap: wrap, ..board });
        self
    }

    /// Makes the cells hexagons. Each touches the four beside it, and those up to the right and down to the left.
    pub fn hexagons(mut self) -> Self {
        self.board = self.board.and_then(|board| {
            board.require_flat("--hex")?;
            Ok(board.with_geometry(Geometry::Hexagons))
        });
        self
    }

    /// Removes these squares, in addition to any removed before.
    pub fn holes(mut self, holes: impl IntoIterator<Item = Square>) -> Self {
        self.holes.extend(holes);
        self
    }

    /// The board.
    ///
    /// # Errors
    ///
    /// Its size is out of range, a hole is off it, or its edges cannot join as the wrap says.
    pub fn build(mut self) -> Result<Board> {
        let mut board = self.board?;
        if board.size().is_none() && board.wrap != Wrap::None {
            return Err(Error::input(format!(
                "the infinite board has no edges to join, so it cannot wrap as \"{}\": give it a size, or no wrap",
                board.wrap
            )));
        }
        if let Some(outline) = board.outline.filter(|_| board.wrap != Wrap::None) {
            return Err(Error::input(format!(
                "{outline} has no left, right, top and bottom edges, so it cannot wrap as \"{}\": for hexagons that \
                 wrap, give --hex with a size such as 8x8",
                board.wrap
            )));
        }
        if board.has_hexagons() && board.wrap.is_twisted() {
            return Err(Error::input(format!(
                "hexagons cannot wrap as \"{}\", since turning the rows upside down parts cells that touch: choose \
                 cylinder, horizontal-cylinder or torus",
                board.wrap
            )));
        }
        match (board.geometry(), board.wrap) {
            (_, Wrap::None) | (Geometry::Squares | Geometry::Hexagons, _) | (Geometry::Box(_), Wrap::Torus) => {}
            (Geometry::Box(_), wrap) => {
                return Err(Error::input(format!(
                    "a box cannot wrap as \"{wrap}\", which is a way to join the four edges of a rectangle: choose \
                     torus, which joins every pair of faces"
                )));
            }
            (Geometry::Graph(_), wrap) => {
                return Err(Error::input(format!("a graph has no sides to join, so it cannot wrap as \"{wrap}\"")));
            }
        }
        if let Some(&hole) = self.holes.iter().find(|&&hole| !board.spans(hole)) {
            return Err(board.no_such_square(hole).at("holes"));
        }
        if !self.holes.is_empty() {
            self.holes.extend(board.holes());
            board.holes = Some(Arc::new(Holes::new(self.holes.into(), board.size())));
        }
        Ok(board)
    }
}
