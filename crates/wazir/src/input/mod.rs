//! Every reader of files: batches of questions, maps, graphs, lists of squares, puzzles, and answers to check.
//!
//! They share one way from bytes to text, and from text to lines, fields, words, numbers and cells.
//! The manual's page on files gives the grammar. Nothing here knows how a piece moves.
//!
//! | to read | use |
//! |---|---|
//! | a question on each line | [`Batch`] |
//! | a map | [`read_text`], then `Board::from_map` |
//! | a graph | [`read_text`], then [`Board::from_graph`](crate::Board::from_graph) |
//! | a list of squares | [`read_text`], then [`Notation::read_list`](crate::Notation::read_list) |
//! | a puzzle | [`read_text`], then `parse` to [`Clues`](crate::puzzles::Clues) or [`Regions`](crate::puzzles::Regions) |
//! | an answer | [`read_answer_text`], then [`Mover::check_text`](crate::Mover::check_text) |

mod answers;
mod batch;
mod cells;
mod columns;
mod decode;
mod fields;
mod graph;
mod grid;
mod header;
mod hexagons;
mod json;
mod kinds;
mod line;
#[cfg(feature = "maps")]
mod map;
mod number;
pub(crate) mod puzzle;
#[cfg(all(feature = "pdf", feature = "maps"))]
pub(crate) mod quiz;
mod records;
mod roster;
mod set;
mod text;
pub(crate) mod words;

pub use answers::InputFormat;
pub(crate) use answers::{Ambiguity, FurtherMove, Goal, Group, Reader, Written, parts};
pub use batch::{Batch, Case, Fields, Reply};
pub use decode::{Encoding, read_answer_text, read_text};
pub(crate) use kinds::{KindsReader, Labelled, Vocabulary};
pub use number::read_amount;
pub(crate) use roster::{ClassTable, Entry, Roster};
pub(crate) use text::Text;
