//! Symmetric closed tours by backtracking on the whole graph, where each move brings all its images with it.
//!
//! It serves the groups that a quotient does not: those with too few orbits to have a cycle, and the dihedral groups
//! whose order is no power of two, where the order of the voltages matters.

use super::problem::Symmetric;
use crate::budget::Meter;
use crate::engine::choice::too_wide;
use crate::graph::NONE;
use crate::solvers::hamiltonian::cycle::{Pair, link};
use crate::{Budget, Result};

/// With more orbits than this, there are too many routes to go through.
pub(super) const MOST_ORBITS: usize = 64;

/// The moves that a route and its images make.
struct Links<'a> {
    /// The permutation of each member of the group.
    permutations: Vec<&'a [u32]>,
    /// The two neighbours of each vertex, or [`NONE`].
    neighbours: Vec<Pair>,
    /// The links, in the order in which they were made.
    made: Vec<Pair>,
}

impl Links<'_> {
    /// Links the two ends of `step` and of each of its images. It stops and returns `false` if a vertex would have
    /// three neighbours.
    fn add_orbit(&mut self, step: Pair) -> bool {
        for permutation in &self.permutations {
            let [from, to] = step.map(|vertex| permutation[vertex as usize]);
            if self.neighbours[from as usize].contains(&to) {
                continue;
            }
            if ![from, to].iter().all(|&end| self.neighbours[end as usize].contains(&NONE)) {
                return false;
            }
            link(&mut self.neighbours, from, to);
            self.made.push([from, to]);
        }
        true
    }

    /// Takes back all but the first `count` links.
    fn truncate(&mut self, count: usize) {
        for [one, other] in self.made.drain(count..).rev() {
            for (end, far_end) in [(one, other), (other, one)] {
                for neighbour in &mut self.neighbours[end as usize] {
                    if *neighbour == far_end {
                        *neighbour = NONE;
                    }
                }
            }
        }
    }
}

/// What is left to try at one vertex of the route.
struct Choices<'a> {
    untried: std::slice::Iter<'a, u32>,
    /// The number of links when the route came here.
    links: usize,
}

impl Symmetric<'_> {
    /// Calls `visit` with each closed tour that [`count`](Self::count) counts.
    pub(super) fn search(&self, budget: &Budget, mut visit: impl FnMut(&[u32])) -> Result<()> {
        let moves = &self.problem.moves;
        let permutations = self.permutations();
        // A symmetry of a polygon leaves at most two corners in place.
        let fixed = |permutation: &[u32]| moves.vertices().filter(|&at| permutation[at as usize] == at).count();
        if permutations[1..].iter().any(|permutation| fixed(permutation) > 2) || self.problem.survey().is_err() {
            return Ok(());
        }
        if moves.len() > MOST_ORBITS * permutations.len() {
            return Err(too_wide());
        }

        let mut meter = Meter::new(budget)?;
        let mut links = Links { permutations, neighbours: vec![[NONE; 2]; moves.len()], made: Vec::new() };
        let start = self.problem.from.unwrap_or(0);
        let mut route = vec![start];
        let mut is_visited = vec![false; moves.len()];
        is_visited[start as usize] = true;
        let mut stack = vec![Choices { untried: moves.targets(start).iter(), links: 0 }];
        while let Some(choices) = stack.last_mut() {
            meter.step(8, 0, budget)?;
            links.truncate(choices.links);
            let here = route[route.len() - 1];
            let Some(&next) = choices.untried.next() else {
                is_visited[here as usize] = false;
                route.pop();
                stack.pop();
                continue;
            };
            let closes = next == start && route.len() == moves.len();
            if (is_visited[next as usize] && !closes) || !links.add_orbit([here, next]) {
                continue;
            }
            if !closes {
                is_visited[next as usize] = true;
                route.push(next);
                stack.push(Choices { untried: moves.targets(next).iter(), links: links.made.len() });
            } else if self.problem.reversed.is_some() || route[1] < here {
                // Where every move can be retraced, a tour and its reverse are one.
                visit(&route);
            }
        }
        Ok(())
    }
}
