//! Checks of someone's own route, tour, placement or cover.
//!
//! ```
//! use wazir::checks::{CheckOptions, FaultKind};
//! use wazir::{Board, Budget, Mover, Notation, Piece};
//!
//! let knight = Mover::new(Piece::knight(), Board::default())?;
//! let verdict = knight.check_text("a1 -> b3 -> b4", &Notation::default(), &CheckOptions::new(), &Budget::default())?;
//! let fault = verdict.fault().expect("b3 to b4 is no knight's move");
//! assert_eq!(fault.kind(), FaultKind::IllegalMove);
//! assert_eq!(fault.move_number(), Some(2));
//! # Ok::<(), wazir::Error>(())
//! ```

mod ambiguity;
mod answers;
mod arrangement;
mod conditions;
mod fault;
mod kinds;
mod options;
mod placement;
mod puzzle;
mod report;
mod route;
mod squares;
mod verdict;

pub use answers::Answers;
pub(crate) use arrangement::{ArrangementRule, Checked};
pub use fault::{Fault, FaultKind};
pub use options::CheckOptions;
pub use report::Judgement;
pub(crate) use report::Standard;
pub(super) use route::Referee;
pub use verdict::Verdict;

pub use crate::input::InputFormat;
