//! Vertices that each take one of several kinds, where only pairs clash: an independent set on (vertex, kind).
//!
//! A [`MixedSet`] has a quota for each kind. In a [`Colouring`] every vertex takes a kind, and all kinds are alike.
//! Each describes itself to the engine as a search tree and as a sweep, whose states `frontier` lays out, and to the
//! SAT solver as [clauses](super::clauses).

mod colouring;
mod frontier;
mod mixed;
#[cfg(test)]
mod test_graphs;

pub(crate) use colouring::Colouring;
pub(crate) use mixed::MixedSet;

use crate::engine::choice::{HOPELESS, SECONDS, WorkLimits};

/// The most kinds of a mixed set.
pub(crate) const MOST_KINDS: usize = 16;

/// A sweep's estimate here is rough, so a sweep is tried before any long backtracking.
const WORK_LIMITS: WorkLimits =
    WorkLimits { before_method: 20.0 * SECONDS, without_method: HOPELESS, after_method: HOPELESS };

/// The work of one conflict of the SAT solver, in rough nanoseconds.
const CONFLICT_WORK: f64 = 2e4;
