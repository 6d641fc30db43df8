//! Routes, placements and lists of squares, in the forms in which people and programs write them.

mod boards;
mod chain;
mod counts;
mod fen;
mod forms;
mod list;
mod listing;
mod marked;
mod mentions;
mod named;
mod numbered;
mod numbers;
mod objects;
mod order;
mod permutations;
mod reader;
mod remarks;
mod rows;
mod sentence;
mod square_rows;
mod table;
mod worded;

pub use reader::InputFormat;
pub(crate) use reader::{Ambiguity, FurtherMove, Goal, Group, Reader, Written, parts};
