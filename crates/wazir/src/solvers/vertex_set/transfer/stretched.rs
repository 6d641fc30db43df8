//! Counting the answers on a long strip from the plan of a short one.

use num_bigint::BigUint;

use super::{CountRule, SweepPlan};
use crate::engine::description::Description;
use crate::engine::strip::Stretch;
use crate::engine::sweep::Rule;
use crate::solvers::vertex_set::size::Size;
use crate::{Budget, Result};

impl SweepPlan {
    /// The number of answers on the long strip that this plan stands for, and their size, unless they are better
    /// counted on the whole strip. They have the given `size`, or with `None` the best one.
    pub fn count_stretched(
        self,
        size: Option<Size>,
        stretch: &Stretch,
        budget: &Budget,
    ) -> Result<Option<(BigUint, Size)>> {
        // The cliques of the short strip need not bound the room on the long one.
        let plan = self.with_room(|orbit| orbit);
        let rule = CountRule::new(&plan, size.unwrap_or(Size::ANY));
        if rule.bits() >= u64::BITS {
            return stretch.decline(budget);
        }
        if let Some(size) = size {
            return Ok(stretch.count(&rule, 1, budget)?.map(|count| (count, size)));
        }
        let Some(total) = stretch.total(&Scored(rule), 1, budget)? else { return Ok(None) };
        Ok(total.score.map(|score| (total.count, Size::Best(score.unsigned_abs() as usize))))
    }
}

/// The rule for answers of any size, with a point for each piece of a placement and a point off for each of a cover.
/// It drops no run for its score, since no size is known for the long strip.
struct Scored<'a>(CountRule<'a>);

impl Rule for Scored<'_> {
    type State = u64;
    const BEST: bool = true;

    fn steps(&self) -> usize {
        self.0.steps()
    }

    fn start(&self) -> u64 {
        self.0.start()
    }

    fn bits(&self) -> u32 {
        self.0.bits()
    }

    fn advance(&self, step: usize, state: u64, score: i32, mut next: impl FnMut(u64, i32)) {
        let plan = self.0.plan;
        let points_per_piece = if plan.covers { -1 } else { 1 };
        plan.steps[step].choices(state, |state, placed| next(state, score + points_per_piece * placed as i32));
    }

    fn describe(&self, step: usize, into: &mut Description) -> bool {
        into.flag(self.0.plan.covers);
        self.0.describe(step, into)
    }

    fn family(&self, step: usize, state: u64) -> u64 {
        self.0.family(step, state)
    }
}
