//! The count of a long strip from the rule of a short one, so that a row of a table need not build a long graph.
//!
//! A *level* is a cross-section of the strip. The short strip is the long one with some levels cut out of its *plain*
//! part, in which every level is like the next. It is swept level by level. Once its steps repeat, the block that
//! repeats is taken again for the levels that were cut.
//!
//! That is the sweep of the long strip. No step depends on levels more than a *window* away, and the steps are seen to
//! repeat for a whole window. So each window of the stretched sweep is a window of the short one, moved along the strip.

use std::ops::Range;

use num_bigint::BigUint;
use num_integer::Integer;

use super::shared::{CutHints, SharedSweeps, can_share, with_shared};
use super::steps::Steps;
use crate::engine::rule::Rule;
use crate::engine::total::Total;
use crate::{Budget, Result};

/// Stretching saves the building of a graph, but loses what a solver learns from the whole of it, such as a narrower
/// order. So it pays only while the counts take at most this many bytes for each level of the long strip.
const BYTES_PER_LEVEL: u64 = 1024;

/// Which levels to cut out of a strip.
#[derive(Clone)]
pub(crate) struct Cut {
    /// The levels that go. The block that repeats ends just before them.
    pub levels: Range<u32>,
    /// The number of plain levels of the long strip.
    plain: u32,
    window: u32,
    longest_period: u32,
}

impl Cut {
    /// The cut of a strip with these `plain` levels, on which a move spans at most `reach` of them. There is none
    /// unless the count is a row of a table, and the cut takes at least half of those levels.
    pub fn new(plain: Range<u32>, reach: u32, budget: &Budget) -> Option<Self> {
        let &CutHints { longest_period, period, least_plain } = &with_shared(budget)?.cut_hints;
        // A step depends on vertices up to three moves away. Two more levels keep clear of a pawn's starting row.
        let window = reach.checked_mul(3)?.checked_add(2)?;
        // The block stays two windows away from the start of the plain part, and the steps after it three from the end.
        let before = window.checked_mul(2)?.checked_add(longest_period)?;
        let kept = before.checked_mul(2)?.checked_add(window)?;
        let plain_count = plain.len() as u32;
        let spare = plain_count.checked_sub(kept)?;
        let removed = spare - spare % period;
        let first = plain.start + before;
        let cut = Self { levels: first..first + removed, plain: plain_count, window, longest_period };
        (removed >= plain_count / 2 && plain_count >= least_plain).then_some(cut)
    }
}

/// A short strip that stands for a long one.
pub(crate) struct Stretch {
    cut: Cut,
    /// The vertices of the short strip, level by level.
    pub order: Vec<u32>,
    /// How many of them come before the cut.
    before_cut: usize,
    /// How many vertices a plain level has.
    width: usize,
}

impl Stretch {
    /// `levels` has the level of each vertex of the short strip.
    pub fn new(cut: Cut, levels: &[u32]) -> Self {
        let mut order: Vec<u32> = (0..levels.len() as u32).collect();
        order.sort_by_key(|&vertex| levels[vertex as usize]);
        let before_cut = levels.iter().filter(|&&level| level < cut.levels.start).count();
        let width = levels.iter().filter(|&&level| level == cut.levels.start).count();
        Self { cut, order, before_cut, width }
    }

    /// The number of vertices of the long strip.
    pub fn long_len(&self) -> usize {
        self.order.len() + self.width * self.cut.levels.len()
    }

    /// The count of the long strip, from a `rule` that takes `steps_per_vertex` steps for each vertex in
    /// [`order`](Self::order), and perhaps more after them. `None` leaves the row to be counted whole.
    pub fn count<R: Rule>(&self, rule: &R, steps_per_vertex: usize, budget: &Budget) -> Result<Option<BigUint>> {
        Ok(self.total(rule, steps_per_vertex, budget)?.map(|total| total.count))
    }

    /// As [`count`](Self::count), with the best score too. What a choice of `rule` adds to a run's score must not
    /// depend on the score so far.
    pub fn total<R: Rule>(&self, rule: &R, steps_per_vertex: usize, budget: &Budget) -> Result<Option<Total>> {
        if !can_share::<R>() || self.width == 0 {
            return self.decline(budget);
        }
        let Some(mut shared) = with_shared(budget) else { return Ok(None) };
        let Some(steps) = self.steps(rule, steps_per_vertex, &mut shared) else { return Ok(None) };
        let most_bytes = BYTES_PER_LEVEL * u64::from(self.cut.plain);
        let is_shared = shared.snapshot_step(&steps).is_some();
        let total = shared.total(rule, steps, most_bytes, budget)?;
        drop(shared);
        if is_shared && total.is_none() { self.decline(budget) } else { Ok(total) }
    }

    /// Leaves the row to be counted whole, and the next ones too until the strip is twice as long.
    pub fn decline<T>(&self, budget: &Budget) -> Result<Option<T>> {
        if let Some(mut shared) = with_shared(budget) {
            shared.cut_hints.least_plain = self.cut.plain.saturating_mul(2);
        }
        Ok(None)
    }

    /// The steps of the long strip. If the cut does not fit the period of `rule`, it mends the hints for the next row.
    fn steps(&self, rule: &impl Rule, steps_per_vertex: usize, shared: &mut SharedSweeps) -> Option<Steps> {
        let kinds = shared.kinds_of_steps(rule)?;
        let steps_of = |levels: u32| levels as usize * self.width * steps_per_vertex;
        let end = self.before_cut * steps_per_vertex;
        let window_from = |step: usize| &kinds[step..step + steps_of(self.cut.window)];
        let repeats_after = |&period: &u32| window_from(end - steps_of(period)) == window_from(end);

        let hints = &mut shared.cut_hints;
        let Some(period) = (1..=self.cut.longest_period).find(repeats_after) else {
            hints.longest_period = self.cut.longest_period.saturating_mul(2);
            return None;
        };
        let (repeats, left_over) = self.cut.levels.len().div_rem(&(period as usize));
        if left_over > 0 {
            hints.period = u32::try_from(u64::from(hints.period).lcm(&period.into())).unwrap_or(period);
            return None;
        }
        Some(Steps::repeating(kinds, end - steps_of(period)..end, repeats))
    }
}
