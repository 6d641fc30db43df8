//! Puzzles: a tour from some of its move numbers, and a peaceful placement with one piece or some stars in each region.
//!
//! ```
//! use wazir::puzzles::Clues;
//! use wazir::tours::TourOptions;
//! use wazir::{Budget, Mover};
//!
//! let (options, budget) = (TourOptions::new(), Budget::default());
//! let clues: Clues = "1 . .\n. . 4\n. . 9".parse()?;
//! let wazir = Mover::new("wazir".parse()?, clues.board().clone())?;
//! let tour = wazir.tour_by_clues(&clues, &options, &budget)?.found().expect("it has an answer");
//! assert_eq!(tour.get(4), Some("b2".parse()?));
//!
//! let made = wazir.tour_puzzle(&options, &budget)?.found().expect("3x3 has a tour");
//! assert_eq!(wazir.all_tours_by_clues(&made, &options, &budget)?.found().map(Iterator::count), Some(1));
//! # Ok::<(), wazir::Error>(())
//! ```

mod bands;
mod clash;
mod clues;
mod explain;
mod graded;
mod make;
mod regions;
mod rule;
mod solutions;
mod star_hint;
mod stars;
mod symmetry;
mod wording;

pub use explain::Explanation;
pub(crate) use explain::NO_DEDUCTIONS_FOR_STARS;
pub use solutions::Solutions;
pub use star_hint::StarHint;

pub use crate::input::puzzle::{Clues, Regions};
pub use crate::solvers::deduction::Difficulty;
