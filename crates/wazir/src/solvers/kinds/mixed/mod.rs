//! So many pieces of each kind, of which none attacks another.
//!
//! `tree` and `sweep` count them. To find one, a greedy pass comes first, and then `model`'s clauses take turns with
//! those two, which are the better at proving that there is none.

mod model;
mod sweep;
#[cfg(test)]
mod tests;
mod tree;

use std::cmp::Reverse;

use num_bigint::BigUint;

use self::sweep::MixedSweep;
use self::tree::MixedTree;
use super::{CONFLICT_WORK, WORK_LIMITS};
use crate::budget::Reservation;
use crate::engine::Shard;
use crate::engine::backtrack::{Search, Solutions};
use crate::engine::choice::{self, Candidate, HOPELESS, NEGLIGIBLE};
use crate::graph::bits::{NARROW, Narrow, Wide};
use crate::graph::{Graph, Layout, Orbits, Relation};
use crate::solvers::sat::Answer;
use crate::{Budget, ErrorKind, Result};

/// The most pairs of a vertex and a kind for which a search keeps a bit for every two.
const MOST_CHOICES: usize = 1 << 15;

/// One kind of piece.
struct Kind {
    /// For each vertex, those that a piece of this kind attacks from there.
    attacks: Relation,
    /// The same relation turned round.
    attackers: Relation,
    /// Whether each vertex may take a piece of this kind.
    allowed: Vec<bool>,
    quota: usize,
}

/// The problem. A *choice* is the number `kind * len() + vertex`, and a solution is a list of choices.
pub(crate) struct MixedSet {
    kinds: Vec<Kind>,
    /// The vertices that must take a piece, of whatever kind.
    required: Vec<u32>,
    /// How many pieces each vertex stands for.
    weights: Vec<usize>,
    layout: Layout,
    _memory: Reservation,
}

impl MixedSet {
    /// The problem whose vertices are the `orbits`. `kinds` has the attacks and the quota of each kind.
    pub fn new(
        kinds: &[(&Relation, usize)],
        allowed: &[bool],
        required: &[u32],
        layout: &Layout,
        orbits: &Orbits,
        budget: &Budget,
    ) -> Result<Self> {
        let leaders = orbits.leaders(allowed.len());
        let bytes = |attacks: &Relation| match orbits.is_trivial() {
            true => {
                8 * attacks.others.edge_count() as u64
                    + (32 + 24 * attacks.families.len() as u64) * attacks.len() as u64
            }
            false => 8 * attacks.pairs() / 2 + 32 * attacks.len() as u64,
        };
        let memory = budget.reserve(kinds.iter().map(|(attacks, _)| bytes(attacks)).sum())?;
        let on_orbits = |&(attacks, quota): &(&Relation, usize)| {
            budget.check()?;
            let is_allowed = |&leader: &u32| {
                let orbit = orbits.of(leader);
                let keeps_peace = orbits.is_trivial() || attacks.of(leader).all(|target| orbits.of(target) != orbit);
                keeps_peace && orbits.members(orbit).all(|vertex| allowed[vertex as usize])
            };
            let allowed = leaders.iter().map(is_allowed).collect();
            let attacks = if orbits.is_trivial() { attacks.clone() } else { quotient(attacks, orbits, &leaders) };
            Ok(Kind { attackers: attacks.reversed(), attacks, allowed, quota })
        };
        let mut required: Vec<u32> = required.iter().map(|&vertex| orbits.of(vertex)).collect();
        required.sort_unstable();
        required.dedup();
        Ok(Self {
            kinds: kinds.iter().map(on_orbits).collect::<Result<_>>()?,
            required,
            weights: (0..leaders.len() as u32).map(|orbit| orbits.weight(orbit)).collect(),
            layout: layout.among(&leaders),
            _memory: memory,
        })
    }

    /// The number of vertices.
    pub fn len(&self) -> usize {
        self.weights.len()
    }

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

    fn choice(&self, kind: usize, vertex: u32) -> u32 {
        (kind * self.len()) as u32 + vertex
    }

    /// The choices that a piece of `kind` on `vertex` rules out, itself included. Some come twice.
    fn conflicts(&self, kind: usize, vertex: u32) -> impl Iterator<Item = u32> {
        (0..self.kinds.len()).flat_map(move |other_kind| {
            let barred = self.barred(kind, vertex, other_kind).chain([vertex]);
            barred.map(move |other| self.choice(other_kind, other))
        })
    }

    /// The other vertices from which a piece of `kind` on `vertex` bars a piece of `other_kind`.
    fn barred(&self, kind: usize, vertex: u32, other_kind: usize) -> impl Iterator<Item = u32> {
        self.kinds[kind].attacks.of(vertex).chain(self.kinds[other_kind].attackers.of(vertex))
    }

    /// The kinds in the order in which they are best placed: those that attack the most come first.
    fn strongest_first(&self) -> Vec<usize> {
        let mut order: Vec<usize> = (0..self.kinds.len()).collect();
        order.sort_by_cached_key(|&kind| Reverse(self.kinds[kind].attacks.pairs()));
        order
    }

    /// Whether there are plainly too many pieces: more than the vertices, or more riders along a family of lines than
    /// it has lines.
    fn is_overfull(&self) -> bool {
        let total: usize = self.kinds.iter().map(|kind| kind.quota).sum();
        let required: usize = self.required.iter().map(|&vertex| self.weights[vertex as usize]).sum();
        let mut families = self.kinds.iter().flat_map(|kind| &kind.attacks.families);
        let lacks_lines = families.any(|family| {
            let rides_along = |kind: &&Kind| kind.attacks.families.iter().any(|own| own.class_of == family.class_of);
            let riders: usize = self.kinds.iter().filter(rides_along).map(|kind| kind.quota).sum();
            // Any other piece takes up a further line.
            riders + usize::from(total > riders) > family.len()
        });
        lacks_lines || total < required || total > self.weights.iter().sum()
    }

    /// Fills the required vertices and then places each kind in turn, on the first vertices that are free.
    fn greedy(&self, budget: &Budget) -> Result<Option<Vec<u32>>> {
        let order = self.strongest_first();
        let mut is_free: Vec<bool> = self.kinds.iter().flat_map(|kind| kind.allowed.iter().copied()).collect();
        let mut left: Vec<usize> = self.kinds.iter().map(|kind| kind.quota).collect();
        let mut solution = Vec::new();
        // Places a piece if it fits, and tells whether it did.
        let mut place = |kind: usize, vertex: u32| {
            let weight = self.weights[vertex as usize];
            let fits = left[kind] >= weight && is_free[self.choice(kind, vertex) as usize];
            if fits {
                left[kind] -= weight;
                solution.push(self.choice(kind, vertex));
                self.conflicts(kind, vertex).for_each(|choice| is_free[choice as usize] = false);
            }
            fits
        };
        if !self.required.iter().all(|&vertex| order.iter().rev().any(|&kind| place(kind, vertex))) {
            return Ok(None);
        }
        for &kind in &order {
            for vertex in 0..self.len() as u32 {
                if place(kind, vertex) {
                    budget.check()?;
                }
            }
        }
        Ok(left.iter().all(|&left| left == 0).then_some(solution))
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

/// The `attacks` between different `orbits`. A symmetry keeps them, so each orbit's leader shows them all.
fn quotient(attacks: &Relation, orbits: &Orbits, leaders: &[u32]) -> Relation {
    let mut others = Graph::with_capacity(leaders.len(), 0);
    for &leader in leaders {
        others.push_set(attacks.of(leader).map(|target| orbits.of(target)).filter(|&orbit| orbit != orbits.of(leader)));
    }
    Relation { families: Vec::new(), others }
}
