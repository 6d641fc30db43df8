//! The exhaustive methods, and the choice between them. Nothing here knows what is being counted.
//!
//! A solver describes its problem as a [`rule::Rule`] for the frontier [`sweep`], or as a [`tree::Tree`] for
//! [`backtrack`]ing, and [`choice`] takes the cheaper. Threads, shards and work folders then come with no more code.
//!
//! Work is measured in rough nanoseconds, but by formula and never by a clock, so that every
//! machine picks the same method and cuts the same shards.

pub(crate) mod backtrack;
pub(crate) mod choice;
pub(crate) mod description;
pub(crate) mod fingerprint;
#[cfg(feature = "system")]
mod journal;
pub(crate) mod order;
pub(crate) mod pace;
pub(crate) mod random;
mod rule;
mod shard;
pub(crate) mod shortfall;
pub(crate) mod state;
pub(crate) mod strip;
pub(crate) mod sweep;
pub(crate) mod threads;
mod total;
pub(crate) mod tree;

pub use shard::Shard;
