//! Sweeps of longer and longer strips, each going on from the one before (Knuth, *The Art of
//! Computer Programming*, pre-fascicle 8A).
//!
//! A rule [describes](Rule::describe) its steps. Two sweeps whose first steps are described alike have
//! the same counts up to there, so the second starts where the first left them. The steps of a strip
//! also repeat, so each is recorded once as a sparse matrix and replayed from then on. Nothing here
//! looks at a board: a sweep that has little in common with any before it is left to the ordinary driver.
//!
//! A long strip is not even described whole: `stretch` repeats the steps of a short one.

mod counts;
mod recording;
mod scores;
mod shared;
mod steps;
mod stretch;

use std::fmt;
use std::sync::{Arc, Mutex};

use num_bigint::BigUint;

use self::shared::{SharedSweeps, can_share, with_shared};
use self::steps::Steps;
pub(crate) use self::stretch::{Cut, Stretch};
use super::rule::Rule;
use super::shard::Shard;
use crate::{Budget, Result};

/// The work that counts share, so that a count on a longer board goes on from that on a shorter.
///
/// No answer depends on it, and counts that have nothing in common lose nothing by it. Clones share it.
#[derive(Clone, Default)]
pub struct Strip(Arc<Mutex<SharedSweeps>>);

impl Strip {
    /// A strip that has no sweeps yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// `budget`, with the work of its counts kept here. The work kept counts against its memory limit during a sweep.
    #[must_use]
    pub fn on(&self, mut budget: Budget) -> Budget {
        budget.strip = Some(self.0.clone());
        budget
    }
}

impl fmt::Debug for Strip {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Strip").finish_non_exhaustive()
    }
}

/// Whether a count on `budget` is a row of a table, on a board of a `size` at least twice as long as it is wide.
/// Such a count gains more by sharing its sweep than by sweeping only half of the board.
pub(crate) fn is_strip([width, height]: [u32; 2], budget: &Budget) -> bool {
    budget.strip.is_some() && width.max(height) / 2 >= width.min(height)
}

/// The count of `rule`, if the budget has a strip with earlier sweeps that help.
pub(crate) fn count<R: Rule>(rule: &R, shard: Shard, budget: &Budget) -> Result<Option<BigUint>> {
    // A rule that seeks the best runs drops some for their scores, so its steps cannot be replayed.
    if R::BEST || !can_share::<R>() || !shard.is_whole() {
        return Ok(None);
    }
    let Some(mut shared) = with_shared(budget) else { return Ok(None) };
    let Some(kinds) = shared.kinds_of_steps(rule) else { return Ok(None) };
    let total = shared.total(rule, Steps::plain(kinds), u64::MAX, budget)?;
    Ok(total.map(|total| total.count))
}
