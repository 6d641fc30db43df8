//! A mixed set's conditions, and what can be said of it without a search.

use std::cmp::Reverse;

use crate::budget::Reservation;
use crate::graph::{Graph, Layout, Orbits, Relation};
use crate::{Budget, Result};

/// One kind of piece.
pub(super) struct Kind {
    /// For each vertex, those that a piece of this kind attacks from there.
    pub(super) attacks: Relation,
    /// The same relation turned round.
    attackers: Relation,
    /// Whether each vertex may take a piece of this kind.
    pub(super) allowed: Vec<bool>,
    pub(super) quota: usize,
}

/// The problem. A *choice* is the number `kind * len() + vertex`, and a solution is a list of choices.
pub(crate) struct MixedSet {
    pub(super) kinds: Vec<Kind>,
    /// The vertices that must take a piece, of whatever kind.
    pub(super) required: Vec<u32>,
    /// How many pieces each vertex stands for.
    pub(super) weights: Vec<usize>,
    pub(super) layout: Layout,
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

    pub(super) fn choice(&self, kind: usize, vertex: u32) -> u32 {
        (kind * self.len()) as u32 + vertex
    }

    /// The choices that a piece of `kind` on `vertex` rules out, itself included. Some come twice.
    pub(super) fn conflicts(&self, kind: usize, vertex: u32) -> impl Iterator<Item = u32> {
        (0..self.kinds.len()).flat_map(move |other_kind| {
            let barred = self.barred(kind, vertex, other_kind).chain([vertex]);
            barred.map(move |other| self.choice(other_kind, other))
        })
    }

    /// The other vertices from which a piece of `kind` on `vertex` bars a piece of `other_kind`.
    pub(super) fn barred(&self, kind: usize, vertex: u32, other_kind: usize) -> impl Iterator<Item = u32> {
        self.kinds[kind].attacks.of(vertex).chain(self.kinds[other_kind].attackers.of(vertex))
    }

    /// The kinds in the order in which they are best placed: those that attack the most come first.
    pub(super) fn strongest_first(&self) -> Vec<usize> {
        let mut order: Vec<usize> = (0..self.kinds.len()).collect();
        order.sort_by_cached_key(|&kind| Reverse(self.kinds[kind].attacks.pairs()));
        order
    }

    /// Whether there are plainly too many pieces: more than the vertices, or more riders along a family of lines than
    /// it has lines.
    pub(super) fn is_overfull(&self) -> bool {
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
    pub(super) fn greedy(&self, budget: &Budget) -> Result<Option<Vec<u32>>> {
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
}

/// The `attacks` between different `orbits`. A symmetry keeps them, so each orbit's leader shows them all.
fn quotient(attacks: &Relation, orbits: &Orbits, leaders: &[u32]) -> Relation {
    let mut others = Graph::with_capacity(leaders.len(), 0);
    for &leader in leaders {
        others.push_set(attacks.of(leader).map(|target| orbits.of(target)).filter(|&orbit| orbit != orbits.of(leader)));
    }
    Relation { families: Vec::new(), others }
}
