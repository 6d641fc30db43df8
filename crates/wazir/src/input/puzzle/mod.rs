//! The files of puzzles: drawn boards of any size up to a limit, with a clue or a region in each cell.

mod clues;
mod file;
mod regions;

pub use clues::Clues;
pub(crate) use file::require_puzzle_size;
pub use regions::Regions;
pub(super) use regions::is_region;
pub(crate) use regions::{require_stars, stars_in_title};
