//! Joins the loops of a 2-factor into one.

use super::constrained::ConstrainedGraph;
use super::links::follow;
use super::two_factor::{TwoFactor, adding, dropping, vertex_of};
use crate::graph::{NONE, UnionFind};
use crate::sorting::StableSort;
use crate::{Budget, Result};

/// Joins two loops wherever a link of one runs beside a link of the other, by swapping them for
/// the two edges across. Returns how many loops are left. On most graphs that is one.
pub(super) fn join_neighbours(graph: &ConstrainedGraph, factor: &mut TwoFactor, budget: &Budget) -> Result<usize> {
    // The number of each vertex's loop, before any are joined.
    let mut labels = vec![NONE; graph.len()];
    let mut loops = 0;
    for vertex in graph.vertices() {
        if labels[vertex as usize] == NONE {
            for member in follow(&factor.links, vertex) {
                labels[member as usize] = loops as u32;
            }
            loops += 1;
        }
    }
    let mut joined = UnionFind::new(loops);
    loop {
        let before = loops;
        for a in graph.vertices() {
            if loops == 1 {
                return Ok(1);
            }
            if a % 4096 == 0 {
                budget.check()?;
            }
            let mut own = joined.root(labels[a as usize]);
            for c in graph.neighbours(a) {
                let other = joined.root(labels[c as usize]);
                if own != other && swap_across(graph, factor, a, c) {
                    joined.join(own, other);
                    own = own.min(other);
                    loops -= 1;
                }
            }
        }
        if loops == before {
            return Ok(loops);
        }
    }
}

/// Swaps links `a`-`b` and `c`-`d` for `a`-`c` and `b`-`d`, if there are such `b` and `d`.
fn swap_across(graph: &ConstrainedGraph, factor: &mut TwoFactor, a: u32, c: u32) -> bool {
    for b in factor.links[a as usize] {
        for d in factor.links[c as usize] {
            if graph.joins(b, d) && !graph.is_fixed(a, b) && !graph.is_fixed(c, d) {
                factor.unlink(a, b);
                factor.unlink(c, d);
                factor.link(a, c);
                factor.link(b, d);
                return true;
            }
        }
    }
    false
}

/// A link that an alternating walk drops. Cuts sort by their loop, and then along it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct LoopCut {
    loop_index: u32,
    /// The place in the loop of the vertex just before the cut.
    place: u32,
    /// The index of that vertex in the walk. The vertex after the cut has the index `end ^ 1`.
    end: usize,
}

/// A random walk among 2-factors that leans towards fewer loops.
pub(super) struct RandomWalk {
    /// Each loop's vertices, in order.
    pub(super) loops: Vec<Vec<u32>>,
    /// For each vertex, the index of its loop in `loops`, and its place in that loop.
    places: Vec<(u32, u32)>,
}

impl RandomWalk {
    pub(super) fn new(graph: &ConstrainedGraph, factor: &TwoFactor) -> Self {
        let mut walk = Self { loops: Vec::new(), places: vec![(NONE, 0); graph.len()] };
        for vertex in graph.vertices() {
            walk.record(factor, vertex);
        }
        walk
    }

    /// Records the loop through `vertex`, unless it is known.
    fn record(&mut self, factor: &TwoFactor, vertex: u32) {
        if self.places[vertex as usize].0 == NONE {
            self.loops.push(follow(&factor.links, vertex).collect());
            self.label(self.loops.len() - 1);
        }
    }

    /// Sets the `places` of the vertices of `loops[index]`.
    fn label(&mut self, index: usize) {
        for (place, &member) in self.loops[index].iter().enumerate() {
            self.places[member as usize] = (index as u32, place as u32);
        }
    }

    /// Goes on until one loop is left, and returns true. Returns false once `effort` steps have passed
    /// with no new low in the number of loops.
    pub(super) fn run(
        &mut self,
        graph: &ConstrainedGraph,
        factor: &mut TwoFactor,
        effort: u64,
        budget: &Budget,
    ) -> Result<bool> {
        let mut fewest = self.loops.len();
        // The work at the time of the last new low, and of the last change.
        let mut improved_at = factor.work;
        let mut changed_at = factor.work;
        while self.loops.len() > 1 {
            if factor.work - improved_at > effort {
                return Ok(false);
            }
            budget.check()?;
            factor.work += 1;
            let Some((from, to)) = self.pick_edge(graph, factor) else { continue };
            if !factor.search(graph, dropping(to), |state, _| state == adding(from)) {
                continue;
            }
            factor.walk.push(dropping(to));
            if !factor.walk_is_simple() {
                continue;
            }
            let (touched, after) = self.foresee(&factor.walk);
            let cost: usize = touched.iter().map(|&index| self.loops[index].len()).sum();
            // Recording long loops again is dear, so a change that gains nothing must wait until
            // the search for a better one has cost about as much.
            let is_due = (factor.work - changed_at) * 8 >= cost as u64;
            let accept = match after.checked_sub(touched.len()) {
                None => true,
                Some(0) => is_due,
                Some(1) => is_due && factor.random.below(32) == 0,
                Some(_) => false,
            };
            if accept {
                self.apply(factor, &touched);
                factor.work += cost as u64 / 4;
                changed_at = factor.work;
                if self.loops.len() < fewest {
                    fewest = self.loops.len();
                    improved_at = factor.work;
                }
            }
        }
        Ok(true)
    }

    /// An edge to bring into the 2-factor: mostly one that leaves a short loop.
    fn pick_edge(&self, graph: &ConstrainedGraph, factor: &mut TwoFactor) -> Option<(u32, u32)> {
        let count = self.loops.len();
        let first = factor.random.below(count);
        let second = (first + 1 + factor.random.below(count - 1)) % count;
        let index = if self.loops[first].len() <= self.loops[second].len() { first } else { second };
        let members = &self.loops[index];
        let start = factor.random.below(members.len());
        let leaves = |other: &u32| self.places[*other as usize].0 != index as u32;
        let mut from = *members[start..].iter().chain(&members[..start]).find(|&&member| {
            factor.work += 1;
            graph.neighbours(member).any(|other| leaves(&other))
        })?;
        let mut choices: Vec<u32> = graph.neighbours(from).filter(leaves).collect();
        if factor.random.below(2) == 0 {
            // What blocks a join may lie some way off, so stir the surroundings too.
            while factor.random.below(8) != 0 {
                let skip = factor.random.below(graph.degree(from) as usize);
                from = graph.neighbours(from).nth(skip)?;
            }
            choices = graph.neighbours(from).filter(|&other| !factor.has(from, other)).collect();
        }
        Some((from, *choices.get(factor.random.below(choices.len()))?))
    }

    /// The indices of the loops that a closed alternating `walk` would cut, and how many loops it would make
    /// of their pieces.
    fn foresee(&self, walk: &[u32]) -> (Vec<usize>, usize) {
        // The walk drops the link between its states 2i and 2i + 1, which become loose ends.
        let end_count = walk.len() - 1;
        let mut cuts: Vec<LoopCut> = (0..end_count).step_by(2).map(|end| self.cut(walk, end)).collect();
        cuts.sort_ascending();

        // Each piece runs from one cut to the next on its loop. `far_ends` pairs its two loose ends.
        let mut touched = Vec::new();
        let mut far_ends = vec![usize::MAX; end_count];
        for on_one_loop in cuts.chunk_by(|a, b| a.loop_index == b.loop_index) {
            touched.push(on_one_loop[0].loop_index as usize);
            for (cut, next) in on_one_loop.iter().zip(on_one_loop.iter().cycle().skip(1)) {
                far_ends[cut.end ^ 1] = next.end;
                far_ends[next.end] = cut.end ^ 1;
            }
        }

        // Go along pieces and added edges in turn. An added edge joins the ends 2i + 1 and 2i + 2.
        let mut loops = 0;
        for mut end in 0..end_count {
            if far_ends[end] != usize::MAX {
                loops += 1;
            }
            while far_ends[end] != usize::MAX {
                let far = far_ends[end];
                far_ends[end] = usize::MAX;
                far_ends[far] = usize::MAX;
                let across = if far % 2 == 1 { far + 1 } else { far + end_count - 1 };
                end = across % end_count;
            }
        }
        (touched, loops)
    }

    /// The cut of the link between the states `end` and `end + 1` of `walk`.
    fn cut(&self, walk: &[u32], end: usize) -> LoopCut {
        let (loop_index, first) = self.places[vertex_of(walk[end]) as usize];
        let (_, second) = self.places[vertex_of(walk[end + 1]) as usize];
        let goes_forward = (first + 1) % self.loops[loop_index as usize].len() as u32 == second;
        if goes_forward {
            LoopCut { loop_index, place: first, end }
        } else {
            LoopCut { loop_index, place: second, end: end + 1 }
        }
    }

    /// Flips the factor's walk, and records the loops that replace the `touched` ones.
    fn apply(&mut self, factor: &mut TwoFactor, touched: &[usize]) {
        factor.flip();
        for &index in touched.iter().rev() {
            for member in self.loops.swap_remove(index) {
                self.places[member as usize].0 = NONE;
            }
            if index < self.loops.len() {
                self.label(index);
            }
        }
        for &state in &factor.walk {
            self.record(factor, vertex_of(state));
        }
    }
}
