//! Squares and what holds them. Nothing here knows of a board.

mod box_shape;
mod map;
mod set;
mod square;

pub use box_shape::BoxShape;
pub(crate) use box_shape::Point;
pub use map::{Cell, SquareMap};
pub use set::{SquareSet, Squares};
pub(crate) use square::Offset;
pub use square::Square;
