//! A question asked for each n: the work that its rows share, and the recurrence that they obey.
//!
//! A [`Strip`] compares the steps of each sweep exactly with those of earlier rows. A row starts from the counts
//! that an earlier one had at the last step that they share. The steps repeat, so each is recorded once as a
//! sparse matrix and replayed from then on.
//!
//! A [`Recurrence`] comes from the Berlekamp-Massey algorithm on the terms in reverse order, modulo primes. Its
//! coefficients are reconstructed from those, and checked in exact arithmetic.
//!
//! ```
//! use wazir::counts::Shard;
//! use wazir::tables::{Recurrence, Strip};
//! use wazir::tours::TourOptions;
//! use wazir::{Board, Budget, Mover};
//!
//! let strip = Strip::new();
//! let closed = TourOptions::new().closed(true);
//! let mut terms = Vec::new();
//! for n in 1..=20 {
//!     let wazir = Mover::new("wazir".parse()?, Board::new(4, n)?)?;
//!     terms.push(wazir.count_tours(&closed, Shard::WHOLE, &strip.on(Budget::default()))?.into());
//! }
//! let recurrence = Recurrence::fit(1, &terms, &Budget::default())?;
//! assert_eq!(recurrence.to_string(), "a(n) = 2 a(n-1) + 2 a(n-2) - 2 a(n-3) + a(n-4) for n >= 5");
//! # Ok::<(), wazir::Error>(())
//! ```
//!
//! [`Table`](crate::query::Table) does both for any [`Query`](crate::query::Query).

mod recurrence;
mod short_strip;

pub use recurrence::Recurrence;
pub(crate) use short_strip::ShortStrip;

pub use crate::engine::strip::Strip;
