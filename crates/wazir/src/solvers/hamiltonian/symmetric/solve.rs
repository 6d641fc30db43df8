//! Counting, listing and finding the symmetric tours: those that the group turns, and those that it reverses.

use num_bigint::BigUint;

use super::labelled;
use super::problem::{Symmetric, moves};
use super::quotient::{Domain, Effect, Quotient};
use crate::engine::Shard;
use crate::engine::backtrack::Solutions;
use crate::graph::{Graph, Isometry};
use crate::solvers::hamiltonian::cycle::Depth;
use crate::solvers::hamiltonian::problem::Hamiltonian;
use crate::{Budget, Result};

/// With no more vertices than this, a quotient may be too small to have cycles, so tours are listed.
const SMALL: usize = 8;

/// How many tours of a quotient are tried before all are gone through. About half of them lift. Under a
/// sixth of a turn only one in six does, so such a group has more tries.
const TRIES: u64 = 24;

impl Symmetric<'_> {
    /// The number of tours in a shard, as [`Hamiltonian::count`] counts them.
    pub fn count(&self, shard: Shard, budget: &Budget) -> Result<BigUint> {
        if self.group.order() == 1 {
            return self.problem.count(self.layout, shard, budget);
        }
        if self.problem.len() <= SMALL {
            return Ok(shard.share(self.list_by_filtering(budget)?.len().into()));
        }
        if self.lacks_quotient() {
            let mut tours = 0_u64;
            self.search(budget, |_| tours += 1)?;
            return Ok(shard.share(tours.into()));
        }
        let mut total = BigUint::ZERO;
        for effect in Effect::BOTH {
            total += labelled::count(|domain| Quotient::new(self, effect, domain, budget), shard, budget)?;
        }
        Ok(total)
    }

    /// The number of tours, where a tour and its reverse are one.
    pub fn count_undirected(&self, budget: &Budget) -> Result<BigUint> {
        let problem = self.problem;
        let all = self.count(Shard::WHOLE, budget)?;
        if problem.reversed.is_none() || problem.fixed_ends().next().is_some() {
            return Ok(if problem.is_doubled() && !problem.is_lone() { all >> 1 } else { all });
        }
        // The tours that were counted in both directions are those whose moves can all be retraced.
        let retraceable = Hamiltonian { closed: problem.closed, ..Hamiltonian::symmetric(problem.retraceable()) };
        let counted_twice = Symmetric { problem: &retraceable, group: self.group.clone(), ..*self };
        Ok(all - counted_twice.count_undirected(budget)?)
    }

    /// The tours that [`count`](Self::count) counts.
    pub fn list(&self, budget: &Budget) -> Result<Solutions> {
        if self.group.order() == 1 {
            return self.problem.list(self.layout, budget);
        }
        if self.problem.len() <= SMALL {
            return Ok(Box::new(self.list_by_filtering(budget)?.into_iter().map(Ok)));
        }
        if self.lacks_quotient() {
            let mut tours = Vec::new();
            self.search(budget, |tour| tours.push(Ok(tour.to_vec())))?;
            return Ok(Box::new(tours.into_iter()));
        }
        let mut lists = Vec::new();
        for effect in Effect::BOTH {
            if let Some(quotient) = Quotient::new(self, effect, Domain::Lowest, budget)? {
                lists.push(quotient.list(budget)?);
            }
        }
        Ok(Box::new(lists.into_iter().flatten()))
    }

    /// Whether the tours are closed and need a [search](Self::search), because no quotient serves them.
    fn lacks_quotient(&self) -> bool {
        let group = &self.group;
        let has_few_orbits = self.problem.len() <= 2 * group.rotations;
        let has_labels = group.is_cyclic() || group.order().is_power_of_two();
        let may_have_tours = self.problem.closed && (group.is_cyclic() || group.is_dihedral());
        may_have_tours && (has_few_orbits || !has_labels)
    }

    /// The symmetric tours, picked out of all the tours.
    fn list_by_filtering(&self, budget: &Budget) -> Result<Vec<Vec<u32>>> {
        let mut kept = Vec::new();
        for tour in self.problem.list(self.layout, budget)? {
            let tour = tour?;
            let image = |isometry| self.action.image_of(isometry, moves(&tour, self.problem.closed));
            if self.group.isometries.iter().all(|&isometry| image(isometry) == image(Isometry::IDENTITY)) {
                kept.push(tour);
            }
        }
        Ok(kept)
    }

    /// One tour, unless there is none.
    pub fn find(&self, seed: u64, budget: &Budget) -> Result<Option<Vec<u32>>> {
        if self.group.order() == 1 {
            return Ok(self.problem.find(seed, Depth::Complete, budget)?.and_then(Result::ok));
        }
        if self.problem.len() <= SMALL || self.lacks_quotient() {
            return self.list(budget)?.next().transpose();
        }
        let tries = if self.group.order().is_power_of_two() { TRIES } else { 4 * TRIES };
        'effects: for effect in Effect::BOTH {
            let Some(quotient) = Quotient::new(self, effect, Domain::Lowest, budget)? else { continue };
            for seed in (0..tries).map(|turn| seed.wrapping_mul(tries).wrapping_add(turn)) {
                let Some(Ok(below)) = quotient.problem.find(seed, Depth::Complete, budget)? else { continue 'effects };
                if let Some((mut tours, _)) = quotient.lift(&below, 0) {
                    return Ok(Some(tours.swap_remove(0)));
                }
            }
            if let Some(tour) = quotient.list(budget)?.next() {
                return tour.map(Some);
            }
        }
        Ok(None)
    }
}

impl Hamiltonian {
    /// The moves that can be retraced.
    fn retraceable(&self) -> Graph {
        let retraceable_from =
            |from: u32| self.moves.targets(from).iter().copied().filter(move |&to| self.moves.has_edge(to, from));
        self.moves.vertices().map(retraceable_from).collect()
    }

    /// Whether the reverse of `tour` is counted too, and sorts before it.
    pub fn follows_its_reverse(&self, tour: &[u32]) -> bool {
        let has_reverse = if self.closed { self.reversed.is_some() } else { self.fixed_ends().next().is_none() };
        has_reverse
            && tour[tour.len() - 1] < tour[usize::from(self.closed)]
            && moves(tour, self.closed).all(|[from, to]| self.moves.has_edge(to, from))
    }
}
