//! The 2-factors of a graph, which are sets of loops: two links at every vertex.
//!
//! Two 2-factors differ by closed *alternating walks*, which add and drop edges in turn. So one
//! breadth-first search serves to complete a 2-factor, to change it, and to prove that it cannot be done.
//! Each vertex gives the search two *states*, [`adding`] and [`dropping`].

use std::cmp::Reverse;

use super::constrained::ConstrainedGraph;
use super::links::{Pair, link, unlink};
use super::random::Random;
use crate::graph::NONE;
use crate::sorting::StableSort;

/// The state at `vertex` from which a walk goes on by an edge that is not a link, and adds it.
pub(super) const fn adding(vertex: u32) -> u32 {
    2 * vertex
}

/// The state at `vertex` from which a walk goes on by a link, and drops it.
pub(super) const fn dropping(vertex: u32) -> u32 {
    2 * vertex + 1
}

pub(super) const fn is_adding(state: u32) -> bool {
    state & 1 == 0
}

/// The vertex of a state.
pub(super) const fn vertex_of(state: u32) -> u32 {
    state / 2
}

/// The vertices `0..SEEDED` choose their first links by the seed. The rest keep to a regular pattern,
/// which leaves far fewer gaps to fill.
const SEEDED: u32 = 32;

/// A 2-factor, or a part of one, and the last search for an alternating walk.
#[derive(Clone)]
pub(super) struct TwoFactor {
    /// The neighbours of each vertex in the 2-factor.
    pub(super) links: Vec<Pair>,
    /// The state from which the last search reached each state, or [`NONE`].
    parents: Vec<u32>,
    /// The states that the last search reached.
    pub(super) reached: Vec<u32>,
    /// The states of the walk that the last search found, from first to last.
    pub(super) walk: Vec<u32>,
    /// Steps taken so far: a clock that reads the same on every machine.
    pub(super) work: u64,
    pub(super) random: Random,
}

impl TwoFactor {
    /// The fixed edges alone.
    fn new(graph: &ConstrainedGraph, seed: u64) -> Self {
        Self {
            links: graph.fixed().to_vec(),
            parents: vec![NONE; 2 * graph.len()],
            reached: Vec::new(),
            walk: Vec::new(),
            work: 0,
            random: Random::new(seed),
        }
    }

    /// The fixed edges, joined into long paths that always go on to the vertex with the fewest
    /// ways left (Warnsdorff's rule). It suits one-way moves, whose short loops are hard to join.
    pub(super) fn by_paths(graph: &ConstrainedGraph, seed: u64) -> Self {
        let mut factor = Self::new(graph, seed);
        // For each vertex, how many of its neighbours are not visited yet.
        let mut ways: Vec<u32> = graph.vertices().map(|vertex| graph.degree(vertex)).collect();
        let mut visited = vec![false; graph.len()];
        let stage = |vertex: u32| Reverse(graph.stages.get(vertex as usize));
        let mut starts: Vec<u32> = graph.vertices().filter(|&vertex| !graph.is_full(vertex)).collect();
        starts.stable_sort_by_key(|&vertex| stage(vertex));
        for start in starts {
            let mut next = Some(start).filter(|&start| !visited[start as usize]);
            while let Some(here) = next {
                visited[here as usize] = true;
                for other in graph.neighbours(here) {
                    ways[other as usize] -= 1;
                }
                let is_new = |&other: &u32| other != NONE && !visited[other as usize];
                next = graph.fixed()[here as usize].into_iter().find(is_new);
                if next.is_none() {
                    let open = graph.neighbours(here).filter(is_new).filter(|&other| !graph.is_full(other));
                    next = open.min_by_key(|&other| (stage(other), ways[other as usize]));
                    if let Some(other) = next {
                        factor.link(here, other);
                    }
                }
            }
        }
        factor
    }

    /// The fixed edges, and as many more as one greedy pass finds.
    pub(super) fn greedy(graph: &ConstrainedGraph, seed: u64) -> Self {
        let mut factor = Self::new(graph, seed);
        for vertex in graph.vertices() {
            let slots = graph.slots(vertex);
            let skip = if vertex < SEEDED { factor.random.below(slots.len()) } else { 0 };
            for slot in (slots.start + skip..slots.end).chain(slots.start..slots.start + skip) {
                if factor.is_full(vertex) {
                    break;
                }
                let other = graph.target(slot);
                if !factor.is_full(other) && !graph.is_dead(slot) && !factor.has(vertex, other) {
                    factor.link(vertex, other);
                }
            }
        }
        factor
    }

    /// Whether `a` and `b` are linked.
    pub(super) fn has(&self, a: u32, b: u32) -> bool {
        self.links[a as usize].contains(&b)
    }

    /// Whether `vertex` has both its links.
    pub(super) fn is_full(&self, vertex: u32) -> bool {
        self.links[vertex as usize][1] != NONE
    }

    pub(super) fn link(&mut self, a: u32, b: u32) {
        link(&mut self.links, a, b);
    }

    pub(super) fn unlink(&mut self, a: u32, b: u32) {
        unlink(&mut self.links, a, b);
    }

    /// Brings in the edges that have been fixed, and drops those that have died or are in the way.
    pub(super) fn conform(&mut self, graph: &ConstrainedGraph) {
        let old = std::mem::replace(&mut self.links, graph.fixed().to_vec());
        for (a, pair) in graph.vertices().zip(old) {
            for b in pair.into_iter().filter(|&b| graph.joins(a, b)) {
                if !self.has(a, b) && !self.is_full(a) && !self.is_full(b) {
                    self.link(a, b);
                }
            }
        }
    }

    /// Whether the last search reached `state`.
    pub(super) fn has_reached(&self, state: u32) -> bool {
        self.parents[state as usize] != NONE
    }

    /// Looks for a shortest alternating walk from the state `start` to one for which `goal(state, its links)`
    /// holds, and breaks ties at random. Returns whether there is one, and leaves it in `walk`.
    pub(super) fn search(&mut self, graph: &ConstrainedGraph, start: u32, goal: impl Fn(u32, Pair) -> bool) -> bool {
        let Self { links, parents, reached, .. } = self;
        for state in reached.drain(..) {
            parents[state as usize] = NONE;
        }
        parents[start as usize] = start;
        reached.push(start);
        let mut head = 0;
        let mut found = None;
        while found.is_none() && head < reached.len() {
            let state = reached[head];
            head += 1;
            let vertex = vertex_of(state);
            let pair = links[vertex as usize];
            let known = reached.len();
            let mut visit = |next: u32| {
                if parents[next as usize] == NONE {
                    parents[next as usize] = state;
                    reached.push(next);
                }
            };
            if is_adding(state) {
                let unused = graph.neighbours(vertex).filter(|other| !pair.contains(other));
                for other in unused {
                    visit(dropping(other));
                }
            } else {
                let loose = |&other: &u32| other != NONE && !graph.is_fixed(vertex, other);
                for other in pair.into_iter().filter(loose) {
                    visit(adding(other));
                }
            }
            let new = &mut reached[known..];
            if new.len() > 1 {
                new.swap(0, self.random.below(new.len()));
            }
            found = new.iter().copied().find(|&next| goal(next, links[vertex_of(next) as usize]));
        }
        self.work += reached.len() as u64;
        self.walk.clear();
        let back = |&state: &u32| (state != start).then(|| parents[state as usize]);
        self.walk.extend(std::iter::successors(found, back));
        self.walk.reverse();
        found.is_some()
    }

    /// Whether the walk takes no edge twice. It can do that only in a graph with odd cycles.
    pub(super) fn walk_is_simple(&self) -> bool {
        // To take an edge back the other way, it must pass both states of some vertex.
        if !self.walk.iter().any(|state| self.has_reached(state ^ 1)) {
            return true;
        }
        let edge = |step: &[u32]| (vertex_of(step[0].min(step[1])), vertex_of(step[0].max(step[1])));
        let mut edges: Vec<(u32, u32)> = self.walk.windows(2).map(edge).collect();
        edges.sort_unstable();
        edges.windows(2).all(|pair| pair[0] != pair[1])
    }

    /// Drops and adds the edges of the walk.
    pub(super) fn flip(&mut self) {
        let walk = std::mem::take(&mut self.walk);
        for step in walk.windows(2).filter(|step| !is_adding(step[0])) {
            self.unlink(vertex_of(step[0]), vertex_of(step[1]));
        }
        for step in walk.windows(2).filter(|step| is_adding(step[0])) {
            self.link(vertex_of(step[0]), vertex_of(step[1]));
        }
        self.walk = walk;
    }
}
