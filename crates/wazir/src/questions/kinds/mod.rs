//! Mixed sets of pieces.

mod list;

pub use list::PieceList;
