//! An answer in which each square has a kind of piece or a colour. Its *label* says which.
//!
//! A text has one of these forms, and may hold several answers of that form:
//!
//! - **Lists.** `king: a1 c1; rook: b3` on one line, or each kind once on a line of its own.
//! - **JSON.** An object of such lists, or one that gives each square its label. It may be the one object among the
//!   members of another.
//! - **Rows** of a square and its label, such as `a1,king` or `a1 3`.
//! - **Boards,** drawn, as nested lists or as a FEN, with a mark for each kind. Lists beside a drawn board are
//!   answers of their own.
//!
//! A header or a title is ignored if it names no square and has at most one number. All else is refused.

mod boards;
mod forms;
mod lists;
mod objects;
mod reader;
mod rows;
mod vocabulary;

pub(crate) use reader::{KindsReader, Labelled};
pub(crate) use vocabulary::Vocabulary;
