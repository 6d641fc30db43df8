//! The methods that a problem offers.

use num_bigint::BigUint;

use super::size::Size;
use super::transfer::{Orders, SweepPlan};
use crate::engine::Shard;
use crate::engine::backtrack::{Search, Solutions};
use crate::engine::choice::{self, Candidate, HOPELESS, Method, NEGLIGIBLE, Searches, WorkLimits};
use crate::graph::{Layout, Orbits, Symmetries};
use crate::{Budget, Result};

/// To find one answer, a sweep is preferred to backtracking if it needs less work than this: about a second.
const QUICK_SWEEP: f64 = 1e9;

/// The effort on the bound before a count: about 20 milliseconds, unless the bound is final sooner.
const BOUND_EFFORT: f64 = 2e7;

/// A problem of placing the most pieces or of covering with the fewest.
pub(crate) trait Problem {
    /// Whether more pieces are better, as in a placement. In a cover, fewer are.
    const MAXIMISES: bool;

    /// The number of vertices.
    fn len(&self) -> usize;

    /// Where the vertices lie.
    fn layout(&self) -> &Layout;

    /// Answers are unions of these orbits. Searches and sweeps give the numbers of orbits, and all other methods
    /// give vertices.
    fn orbits(&self) -> &Orbits;

    /// Whether some of the orbits that may take pieces have weights that add up to `pieces`.
    fn adds_up(&self, pieces: usize) -> bool;

    /// A first answer and bound, or `None` if there is no answer. It mostly takes time in proportion to the graph.
    fn start(&self, budget: &Budget) -> Result<Option<Status>>;

    /// The image in `other` of each vertex, if a turn or flip shows that to be the same problem.
    fn congruence(&self, other: &Self) -> Option<Vec<u32>>;

    /// Improves the `bound`, for about `effort`. It goes on from where the last call stopped.
    fn tighten(&self, bound: &mut usize, effort: f64, budget: &Budget) -> Result<()>;

    /// Improves the answer `best` by local search, until it has `goal` pieces or `effort` is spent.
    fn improve(&self, best: &mut Vec<u32>, goal: usize, effort: f64, budget: &Budget) -> Result<()>;

    /// Symmetries that map answers to answers.
    fn symmetries(&self) -> Symmetries;

    /// The backtracking searches for the answers of a `size`, the cheapest to set up first. They may skip the images
    /// of an answer under `symmetries`. There are none if the graph is too large.
    fn searches(&self, size: Size, symmetries: &Symmetries, budget: &Budget) -> Result<Searches>;

    /// A further search, which can count the answers but not list them.
    fn counter(&self, _size: Size, _budget: &Budget) -> Result<Option<Box<dyn Search>>> {
        Ok(None)
    }

    /// A way to count all answers of a `size` by algebra, if there is one.
    fn formula<'a>(&'a self, size: Size, budget: &'a Budget) -> Option<Method<'a>>;

    /// The steps of a frontier sweep in the best of some `orders`, unless the graph is too wide for one.
    fn sweep_plan_in(&self, orders: Orders, budget: &Budget) -> Result<Option<SweepPlan>>;

    /// The same, in the best order that the layout suggests.
    fn sweep_plan(&self, budget: &Budget) -> Result<Option<SweepPlan>> {
        self.sweep_plan_in(Orders::Of(self.layout()), budget)
    }

    /// Whether a bound proves that no answer has `pieces` pieces.
    fn is_past_bound(&self, pieces: usize, budget: &Budget) -> Result<bool> {
        let Some(Status { incumbent, mut bound, .. }) = self.start(budget)? else { return Ok(true) };
        let is_better_than = |size: usize| if Self::MAXIMISES { pieces > size } else { pieces < size };
        if is_better_than(incumbent.len()) && !is_better_than(bound) {
            self.tighten(&mut bound, BOUND_EFFORT, budget)?;
        }
        Ok(is_better_than(bound))
    }

    /// The number of answers of a `size` in a shard.
    fn count(&self, size: Size, shard: Shard, budget: &Budget) -> Result<BigUint> {
        if size.pieces().is_some_and(|pieces| !self.adds_up(pieces)) {
            return Ok(BigUint::ZERO);
        }
        let formula = match self.formula(size, budget) {
            // The other methods would cost more than this just to set up.
            Some(formula) if formula.work < NEGLIGIBLE + 2e4 * self.len() as f64 => {
                return (formula.repeated_in(shard).count)();
            }
            other => other.map(|formula| formula.repeated_in(shard)),
        };
        let sweep_plan = self.sweep_plan(budget)?;
        let sweep = sweep_plan.as_ref().and_then(|sweep_plan| sweep_plan.counter(size, shard, budget));
        let is_quick = [&formula, &sweep].into_iter().flatten().any(|method| method.work < NEGLIGIBLE);
        if !is_quick
            && let Size::Exactly(pieces) = size
            && self.is_past_bound(pieces, budget)?
        {
            return Ok(BigUint::ZERO);
        }
        let candidates = [formula, sweep].into_iter().flatten().map(Candidate::from);
        let searches = || {
            let mut searches = Searches::from_iter(self.counter(size, budget)?);
            searches.extend(self.searches(size, &Symmetries::default(), budget)?);
            Ok(searches)
        };
        let limits = WorkLimits { before_method: f64::INFINITY, without_method: HOPELESS, after_method: HOPELESS };
        choice::count(candidates, searches, limits, shard, budget)
    }
}

/// Every answer of a `size`.
pub(crate) fn all(problem: &impl Problem, size: Size, budget: &Budget) -> Result<Solutions> {
    let searches = problem.searches(size, &Symmetries::default(), budget)?;
    let orbits = problem.orbits().clone();
    let best = if searches.len() > 1 { choice::cheapest(&searches, HOPELESS, budget)?.1 } else { 0 };
    let all = searches.into_iter().nth(best).ok_or_else(choice::too_wide)?.all(budget)?;
    Ok(Box::new(all.map(move |answer| Ok(orbits.expand(answer?)))))
}

/// An answer of a `size`, if there is one, by a complete search.
pub(crate) fn find(problem: &impl Problem, size: Size, budget: &Budget) -> Result<Option<Vec<u32>>> {
    if size.pieces().is_some_and(|pieces| !problem.adds_up(pieces)) {
        return Ok(None);
    }
    let quick_sweep = problem.sweep_plan(budget)?.filter(|sweep_plan| sweep_plan.work() < QUICK_SWEEP);
    let answer = match quick_sweep {
        Some(sweep_plan) => sweep_plan.solution(size, budget)?,
        None => {
            let searches = problem.searches(size, &problem.symmetries(), budget)?;
            let search = searches.first().ok_or_else(choice::too_wide)?;
            search.first(budget)?
        }
    };
    Ok(answer.map(|answer| problem.orbits().expand(answer)))
}

/// What is known of a problem.
pub(crate) struct Status {
    /// The best answer so far.
    pub incumbent: Vec<u32>,
    /// No answer is better than this.
    pub bound: usize,
    /// The number of answers that meet the bound, once a sweep has shown that some do.
    pub ways: Option<BigUint>,
    /// Whether a sweep has run out of memory, so that none should be tried again.
    pub is_too_wide: bool,
}

impl Status {
    pub fn new(incumbent: Vec<u32>, bound: usize) -> Self {
        Self { incumbent, bound, ways: None, is_too_wide: false }
    }
}
