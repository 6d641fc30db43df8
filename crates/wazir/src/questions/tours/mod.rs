//! Tours, which visit every empty square once: the Hamiltonian paths and cycles of the move graph.
//!
//! A knight's tour of a whole rectangle is put together from small blocks, in linear time. Other tours are searched
//! for: quick proofs first, then a matching whose loops are joined, and last a SAT solver. That search is complete, but
//! can take exponential time. Work is counted in steps, so the answer depends on the seed, never on the machine.
//!
//! ```
//! use wazir::tours::TourOptions;
//! use wazir::{Board, Budget, Mover, Outcome, Piece};
//!
//! let closed = TourOptions::new().closed(true);
//! let knight = Mover::new(Piece::knight(), Board::new(6, 6)?)?;
//! let tour = knight.tour(&closed, &Budget::default())?.found().expect("6x6 has a closed tour");
//! assert_eq!(tour.len(), 36);
//!
//! let knight = Mover::new(Piece::knight(), Board::new(5, 5)?)?;
//! let Outcome::Impossible(reason) = knight.tour(&closed, &Budget::default())? else { panic!() };
//! assert!(reason.to_string().contains("13 dark squares but 12 light"));
//! # Ok::<(), wazir::Error>(())
//! ```

// `find` picks the method. A knight on a whole rectangle goes to `rectangle` and `blocks`, which also serve
// wrapped boards and pieces that have the knight's moves among others. Anything else becomes a `problem`
// for the Hamiltonian solver, whose proofs `reasons` puts into words.
mod blocks;
mod find;
mod options;
mod problem;
mod reasons;
mod rectangle;
mod stretched;
mod tour;

pub(super) use find::{rule_out, start};
pub use options::TourOptions;
pub(super) use problem::{classes, problem};
pub(super) use stretched::on_short_strip;
pub use tour::Tour;
