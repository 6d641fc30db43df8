//! Solving a puzzle as a person does, by deductions of three levels.
//!
//! A puzzle has *needs*, such as a number that needs a square, and each need has *choices*. An easy deduction takes
//! the only choice of a need. A medium one rules choices out, by the puzzle's own rules. A hard one is a "what if": it
//! supposes one of the two choices of a need, and follows the other levels to a need with no choice.
//!
//! A puzzle is hard if a single "what if" is enough. `grade` finds the level quickly, and `explain` lists the steps.
//! A Star Battle has no level: `stars` has its rules, and `next_choice` lists the steps to its next star.

mod explain;
mod grade;
mod marks;
mod stars;

pub(crate) use explain::{Step, explain, next_choice};
pub use grade::Difficulty;
pub(crate) use grade::{grade, solves};
pub(crate) use marks::{Choice, Elimination, Need, PencilMarks};
pub(crate) use stars::StarPuzzle;
