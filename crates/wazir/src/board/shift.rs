//! Where a piece lands after so many rows and columns.

use super::Board;
use crate::error::Message;
use crate::{Offset, Outcome, Reason, Result, Square};

impl Board {
    /// Where a piece on `from` lands after `rows` up and `columns` right. A finite board wraps as a
    /// torus here, unless it was given a wrap. It is impossible to cross an edge that is not
    /// joined, or to land on a hole.
    ///
    /// ```
    /// use wazir::{Board, Square, Wrap};
    ///
    /// assert_eq!(Board::default().shift("h5".parse()?, 11, 25)?.found(), Some(Square::new(1, 8)));
    /// let flat = Board::builder(8, 8).wrap(Wrap::None).build()?;
    /// assert_eq!(flat.shift("h5".parse()?, 11, 25)?.found(), None);
    /// # Ok::<(), wazir::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The cells are not squares, `from` is not on it, or the end is past the coordinates of the infinite board.
    #[inline(always)]
    pub fn shift(&self, from: Square, rows: i64, columns: i64) -> Result<Outcome<Square>> {
        self.require_squares("a shift")?;
        self.require(from)?;
        match self.fold_as(self.shift_wrap, from, Offset::new(columns, rows)) {
            Some((to, _)) if self.size().is_none() && !self.spans(to) => {
                Err(Self::past_the_limit("the square that it lands on"))
            }
            Some((to, _)) if self.is_hole(to) => Ok(Outcome::Impossible(why_not(Some(to)))),
            Some((to, _)) => Ok(Outcome::Found(to)),
            None => Ok(Outcome::Impossible(why_not(None))),
        }
    }
}

/// Why a shift is impossible: it lands on `hole`, or without one it leaves the board.
#[cold]
fn why_not(hole: Option<Square>) -> Reason {
    match hole {
        Some(hole) => Reason::new(Message::with_squares("it would land on {}, which is a hole", &[hole])),
        None => Reason::new("it would leave the board across an edge that is not joined"),
    }
}
