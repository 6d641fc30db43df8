//! How pieces move on boards: moves, distances, paths, tours and placements, exact and drawn.
//!
//! The two everyday questions are one line each:
//!
//! ```
//! assert_eq!(wazir::find_end_position("2b", 3, 2)?, "5d");
//! assert_eq!(wazir::chess_knight("c2")?, 6);
//! # Ok::<(), wazir::Error>(())
//! ```
//!
//! For the rest of their family, put a [`Piece`] on a [`Board`], or in a [`Position`] among other
//! pieces. That makes a [`Mover`], and every question is one of its methods.
//!
//! ```
//! use wazir::{Board, MoveCount, Mover, Piece, Wrap};
//!
//! let board = Board::builder(8, 8).wrap(Wrap::Torus).build()?;
//! let knight = Mover::new(Piece::knight(), board)?;
//! assert_eq!(knight.count_moves("a1".parse()?)?, MoveCount::Finite(8));
//! # Ok::<(), wazir::Error>(())
//! ```

mod board;
mod budget;
pub mod diagram;
mod engine;
mod error;
mod everyday;
mod geometry;
mod graph;
pub mod input;
mod limits;
mod mover;
mod notation;
mod outcome;
mod piece;
mod plural;
mod position;
pub mod query;
mod questions;
mod setup;
mod solvers;
mod sorting;
pub mod testing;

pub use board::{Board, BoardBuilder, Geometry, NamedGraph, Outline, Wrap};
pub use budget::{Budget, Progress};
pub use error::{Error, ErrorKind, Result};
pub use everyday::{chess_knight, find_end_position};
use geometry::Offset;
pub use geometry::{BoxShape, Cell, Square, SquareMap, SquareSet, Squares};
pub use mover::{MoveCount, Mover};
pub use notation::Notation;
pub use num_bigint::BigUint;
pub use outcome::{Outcome, Reason};
pub use piece::Piece;
pub use position::{Occupant, Position, PositionBuilder, Side};
pub use questions::symmetry::Symmetry;
pub use questions::{chance, checks, counts, kinds, placements, puzzles, routes, tables, tours};
pub use setup::Setup;

/// The README's Rust example runs as a test.
#[cfg(doctest)]
#[doc = include_str!(concat!("../", env!("CARGO_PKG_README")))]
struct Readme;
