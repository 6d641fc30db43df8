//! The orbits of the vertices under a group of isometries. A symmetric set is a union of orbits.
//!
//! So the usual methods find symmetric placements and covers on the orbits, each weighing its number of vertices.

use std::collections::BTreeMap;

use super::adjacency::{Graph, NONE};
use super::components::UnionFind;
use super::partition::Partition;
use super::relation::Relation;
use crate::budget::Meter;
use crate::{Budget, Result};

/// The orbits, numbered in the order of their first vertices, their *leaders*.
/// By default each vertex is an orbit, which takes no memory.
#[derive(Clone, Default)]
pub(crate) struct Orbits(Option<Partition>);

impl Orbits {
    /// The orbits that are the classes of `partition`.
    pub fn new(partition: Partition) -> Self {
        let is_trivial = partition.len() == partition.class_of.len();
        Self(if is_trivial { None } else { Some(partition) })
    }

    /// Whether each vertex is an orbit by itself.
    pub fn is_trivial(&self) -> bool {
        self.0.is_none()
    }

    /// The number of orbits, in a graph that has `vertices` vertices.
    pub fn count(&self, vertices: usize) -> usize {
        self.0.as_ref().map_or(vertices, Partition::len)
    }

    /// The orbit that holds `vertex`.
    #[inline]
    pub fn of(&self, vertex: u32) -> u32 {
        self.0.as_ref().map_or(vertex, |orbits| orbits.class_of[vertex as usize])
    }

    /// The lowest vertex of `orbit`.
    #[inline]
    pub fn leader(&self, orbit: u32) -> u32 {
        self.0.as_ref().map_or(orbit, |orbits| orbits.classes.targets(orbit)[0])
    }

    /// The lowest vertex of each orbit, in a graph that has `vertices` vertices.
    pub fn leaders(&self, vertices: usize) -> Vec<u32> {
        (0..self.count(vertices) as u32).map(|orbit| self.leader(orbit)).collect()
    }

    /// The vertices of `orbit`, in ascending order.
    #[inline]
    pub fn members(&self, orbit: u32) -> impl Iterator<Item = u32> + Clone {
        let listed = self.0.as_ref().map_or(&[][..], |orbits| orbits.classes.targets(orbit));
        listed.iter().copied().chain(listed.is_empty().then_some(orbit))
    }

    /// The number of vertices in an orbit.
    #[inline]
    pub fn weight(&self, orbit: u32) -> usize {
        self.0.as_ref().map_or(1, |orbits| orbits.classes.targets(orbit).len())
    }

    /// The number of vertices in the largest orbit.
    pub fn heaviest(&self) -> usize {
        self.0.iter().flat_map(|orbits| orbits.classes.lists()).map(<[u32]>::len).max().unwrap_or(1)
    }

    /// The vertices of some orbits.
    pub fn expand(&self, orbits: Vec<u32>) -> Vec<u32> {
        if self.is_trivial() { orbits } else { orbits.into_iter().flat_map(|orbit| self.members(orbit)).collect() }
    }

    /// The orbits of a symmetric set.
    pub fn within(&self, vertices: impl IntoIterator<Item = u32>) -> Vec<u32> {
        let is_leader = |&vertex: &u32| self.leader(self.of(vertex)) == vertex;
        vertices.into_iter().filter(is_leader).map(|leader| self.of(leader)).collect()
    }

    /// A symmetric part of a symmetric set that has exactly `size` vertices, if there is one. It has as many of the
    /// heaviest orbits as it can.
    pub fn fit(&self, vertices: impl IntoIterator<Item = u32>, size: usize) -> Option<Vec<u32>> {
        if self.is_trivial() {
            let chosen: Vec<u32> = vertices.into_iter().take(size).collect();
            return (chosen.len() == size).then_some(chosen);
        }
        let mut by_weight = BTreeMap::<usize, Vec<u32>>::new();
        for orbit in self.within(vertices) {
            by_weight.entry(self.weight(orbit)).or_default().push(orbit);
        }
        let total: usize = by_weight.iter().map(|(weight, orbits)| weight * orbits.len()).sum();
        if total < size {
            return None;
        }

        // A subset sum. `can_make[k][sum]` tells whether orbits of the `k` least weights can add up to `sum`.
        let mut can_make = vec![Vec::from_iter((0..=size).map(|sum| sum == 0))];
        for (&weight, orbits) in &by_weight {
            let mut sums = can_make[can_make.len() - 1].clone();
            // The fewest orbits of this weight that each sum needs.
            let mut needed = vec![0; size + 1];
            for sum in weight..=size {
                if !sums[sum] && sums[sum - weight] && needed[sum - weight] < orbits.len() {
                    sums[sum] = true;
                    needed[sum] = needed[sum - weight] + 1;
                }
            }
            can_make.push(sums);
        }

        let mut chosen = Vec::new();
        let mut room = size;
        for ((&weight, orbits), lighter) in by_weight.iter().zip(&can_make).rev() {
            let most = orbits.len().min(room / weight);
            let taken = (0..=most).rev().find(|taken| lighter[room - taken * weight])?;
            chosen.extend(&orbits[..taken]);
            room -= taken * weight;
        }
        (room == 0).then(|| self.expand(chosen))
    }

    /// Whether no two vertices in the orbit of `vertex` are related, either way.
    pub fn is_independent(&self, relation: &Relation, vertex: u32) -> bool {
        !self.members(self.of(vertex)).any(|other| relation.holds(vertex, other) || relation.holds(other, vertex))
    }

    /// The orbits of `kept`, an ascending symmetric list, renumbered from 0.
    pub fn among(&self, kept: &[u32]) -> Self {
        let leader = |&vertex: &u32| kept.partition_point(|&other| other < self.leader(self.of(vertex))) as u32;
        if self.is_trivial() { Self(None) } else { Self::new(Partition::new(kept.iter().map(leader).collect())) }
    }

    /// The connected components of `relation`, if the vertices of each orbit count as connected too.
    pub fn components(&self, relation: &Relation) -> Partition {
        let parts = relation.components();
        let Some(orbits) = &self.0 else { return parts };
        let mut joined = UnionFind::new(relation.len());
        for vertex in relation.others.vertices() {
            joined.join(vertex, parts.through(vertex)[0]);
            joined.join(vertex, orbits.through(vertex)[0]);
        }
        joined.into_partition()
    }

    /// A graph on the orbits: each one lists the orbits of the vertices in `related(leader)`.
    pub fn lists<I: Iterator<Item = u32>>(
        &self,
        vertices: usize,
        related: impl Fn(u32) -> I,
        budget: &Budget,
    ) -> Result<Graph> {
        let mut lists = Graph::default();
        let mut meter = Meter::new(budget)?;
        for orbit in 0..self.count(vertices) as u32 {
            lists.push_set(related(self.leader(orbit)).map(|vertex| self.of(vertex)));
            meter.step(1 + lists.targets(orbit).len() as u64, 0, budget)?;
        }
        Ok(lists)
    }

    /// The relation among the orbits, of which each must be [independent](Self::is_independent).
    pub fn quotient(&self, relation: &Relation, budget: &Budget) -> Result<Relation> {
        let families = relation.among(&self.leaders(relation.len()), &mut vec![NONE; relation.len()]).families;
        let line = |family: &Partition, vertex| family.class_of[self.of(vertex) as usize];
        let is_apart = |one, other| families.iter().all(|family| line(family, one) != line(family, other));
        let unlisted = |leader| relation.of(leader).filter(move |&other| is_apart(leader, other));
        Ok(Relation { others: self.lists(relation.len(), unlisted, budget)?, families })
    }
}
