//! So many pieces of each kind, of which none attacks another.
//!
//! `tree` and `sweep` count them. To find one, a greedy pass comes first, and then `model`'s clauses take turns with
//! those two, which are the better at proving that there is none.

mod model;
mod problem;
mod sweep;
#[cfg(test)]
mod tests;
mod tree;

use num_bigint::BigUint;

pub(crate) use self::problem::MixedSet;
use self::sweep::MixedSweep;
use self::tree::MixedTree;
use super::{CONFLICT_WORK, WORK_LIMITS};
use crate::engine::Shard;
use crate::engine::backtrack::{Search, Solutions};
use crate::engine::choice::{self, Candidate, HOPELESS, NEGLIGIBLE};
use crate::graph::bits::{NARROW, Narrow, Wide};
use crate::solvers::sat::Answer;
use crate::{Budget, ErrorKind, Result};

/// The most pairs of a vertex and a kind for which a search keeps a bit for every two.
const MOST_CHOICES: usize = 1 << 15;

impl MixedSet {
    /// The number of solutions in `shard`.
    pub fn count(&self, shard: Shard, budget: &Budget) -> Result<BigUint> {
        if self.is_overfull() {
            return Ok(BigUint::ZERO);
        }
        let sweep = MixedSweep::new(self, budget)?;
        let candidate = sweep.as_ref().map(|sweep| Candidate::from(sweep.counter(shard, budget)));
        choice::count(candidate, || Ok(Vec::from_iter(self.search(budget)?)), WORK_LIMITS, shard, budget)
    }

    /// Every solution.
    pub fn all(&self, budget: &Budget) -> Result<Solutions> {
        self.search(budget)?.ok_or_else(choice::too_wide)?.all(budget)
    }

    /// A solution, or `None` if it is proven that there is none.
    pub fn find(&self, budget: &Budget) -> Result<Option<Vec<u32>>> {
        if self.is_overfull() {
            return Ok(None);
        }
        if let Some(solution) = self.greedy(budget)? {
            return Ok(Some(solution));
        }
        let search = self.search(budget)?;
        let search_work = search.as_ref().map_or(Ok(f64::INFINITY), |search| search.estimate(HOPELESS, budget))?;
        let backtrack = || search.as_ref().ok_or_else(choice::too_wide)?.first(budget);
        if search_work < NEGLIGIBLE {
            return backtrack();
        }
        let mut model = match self.model(budget) {
            Err(error) if error.kind() == ErrorKind::Limit => return backtrack(),
            model => model?,
        };
        let mut sweep = MixedSweep::new(self, budget)?;
        let mut effort = NEGLIGIBLE;
        loop {
            budget.begin("searching", None);
            match model.solve_within(&[], (effort / CONFLICT_WORK) as u64)? {
                Answer::Found(solution) => return Ok(Some(solution)),
                Answer::Refuted => return Ok(None),
                Answer::Undecided => effort *= 3.0,
            }
            if search_work < 10.0 * effort {
                return backtrack();
            }
            if let Some(sweep) = sweep.take_if(|sweep| sweep.work < 10.0 * effort) {
                // A sweep that does not fit in memory leaves the other methods to go on.
                let count = (sweep.counter(Shard::WHOLE, budget).count)();
                if count.is_ok_and(|count| count == BigUint::ZERO) {
                    return Ok(None);
                }
            }
        }
    }

    /// The backtracking search, unless the problem is too large for it.
    fn search(&self, budget: &Budget) -> Result<Option<Box<dyn Search>>> {
        Ok(match self.len() * self.kinds.len() {
            ..=NARROW => Some(Box::new(MixedTree::<Narrow>::new(self, budget)?)),
            choices if choices > MOST_CHOICES => None,
            _ => Some(Box::new(MixedTree::<Wide>::new(self, budget)?)),
        })
    }
}
