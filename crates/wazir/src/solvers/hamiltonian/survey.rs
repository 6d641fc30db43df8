//! Proofs in linear time that there is no tour, and what they tell about its ends otherwise.

use super::problem::{FINISH, Hamiltonian, START};
use super::proof::{Colours, Pocket, Proof};
use crate::graph::{Graph, NONE, strong_components};
use crate::sorting::StableSort;

/// What the proofs have found out.
pub(super) struct Survey {
    /// For each vertex, whether it can be the `START` and whether it can be the `FINISH`. Empty for a closed tour.
    ends: Vec<[bool; 2]>,
    /// For one-way moves, each vertex's *stage*: the number of its strongly connected component. A tour
    /// goes from the highest stage down to 0, one at a time. Empty if every move can be retraced.
    pub(super) stages: Vec<u32>,
    /// The colour of each vertex, if every move changes it.
    pub(super) colours: Option<Vec<bool>>,
    /// The moves in both directions, unless they can all be retraced anyway.
    pub(super) undirected: Option<Graph>,
}

impl Survey {
    /// What is known without any proof: the ends that are given.
    pub(super) fn blank(problem: &Hamiltonian) -> Self {
        let ends = vec![[true; 2]; if problem.closed { 0 } else { problem.len() }];
        let mut survey = Self { ends, stages: Vec::new(), colours: None, undirected: None };
        for (end, vertex) in problem.fixed_ends() {
            survey.restrict(end, |other| other == vertex as usize);
            survey.ends[vertex as usize][1 - end] = false;
        }
        survey
    }

    pub(super) fn may_start(&self, vertex: u32) -> bool {
        self.ends.get(vertex as usize).is_some_and(|ends| ends[START])
    }

    pub(super) fn may_end(&self, vertex: u32) -> bool {
        self.ends.get(vertex as usize).is_some_and(|ends| ends[FINISH])
    }

    /// Whether a move skips no stage.
    pub(super) fn may_move(&self, from: u32, to: u32) -> bool {
        self.stages.is_empty() || self.stages[from as usize] <= self.stages[to as usize] + 1
    }

    /// Leaves only the `allowed` vertices as candidates for `end`, which is `START` or `FINISH`.
    fn restrict(&mut self, end: usize, allowed: impl Fn(usize) -> bool) {
        for (vertex, ends) in self.ends.iter_mut().enumerate() {
            ends[end] &= allowed(vertex);
        }
    }
}

impl Hamiltonian {
    /// Runs the proofs. An open tour of one vertex must not get here.
    pub(super) fn survey(&self) -> Result<Survey, Proof> {
        if self.len() < self.fewest_vertices() {
            return Err(Proof::TooFew(self.len()));
        }
        if let Some(from) = self.from.filter(|&from| self.to == Some(from)) {
            return Err(Proof::SameEnds(from));
        }
        let undirected = self.reversed.as_ref().map(|reversed| self.moves.union(reversed));
        let graph = undirected.as_ref().unwrap_or(&self.moves);
        let (roots, depths) = graph.forest(&[]);
        if let [first, second, ..] = roots[..] {
            return Err(Proof::Apart(first, second));
        }
        let mut survey = Survey::blank(self);
        if self.reversed.is_some() {
            self.check_stages(&mut survey)?;
        }
        if let Some(colours) = graph.two_colouring(&depths) {
            self.check_colours(&colours, graph.targets(0)[0], &mut survey)?;
            survey.colours = Some(colours);
        }
        self.check_pockets(graph, &mut survey)?;
        Ok(Survey { undirected, ..survey })
    }

    /// The strongly connected components must form one chain, from that of the start to that of the end.
    fn check_stages(&self, survey: &mut Survey) -> Result<(), Proof> {
        let stages = strong_components(self.len(), |vertex, arc| self.moves.targets(vertex).get(arc).copied());
        let first = stages.iter().copied().max().unwrap_or(0);
        // For each stage, its lowest vertex, and whether a move leads from it to the next stage down.
        let mut samples = vec![NONE; first as usize + 1];
        let mut leads_on = vec![false; samples.len()];
        for vertex in self.moves.vertices().rev() {
            let stage = stages[vertex as usize];
            samples[stage as usize] = vertex;
            let onward = |&next: &u32| stages[next as usize] + 1 == stage;
            leads_on[stage as usize] |= self.moves.targets(vertex).iter().any(onward);
        }
        if self.closed && first > 0 {
            return Err(Proof::Unreachable(samples[0], samples[first as usize]));
        }
        if let Some(stage) = (1..samples.len()).rfind(|&stage| !leads_on[stage]) {
            return Err(Proof::Apart(samples[stage], samples[stage - 1]));
        }
        for (end, vertex) in self.fixed_ends() {
            match (end, stages[vertex as usize]) {
                (START, stage) if stage < first => return Err(Proof::Unreachable(vertex, samples[first as usize])),
                (FINISH, stage) if stage > 0 => return Err(Proof::Unreachable(samples[0], vertex)),
                _ => {}
            }
        }
        survey.restrict(START, |vertex| stages[vertex] == first);
        survey.restrict(FINISH, |vertex| stages[vertex] == 0);
        survey.stages = stages;
        Ok(())
    }

    /// In a bipartite graph a tour alternates between the `colours`. Vertex 0 has the first colour (false),
    /// and `other` has the second.
    fn check_colours(&self, colours: &[bool], other: u32, survey: &mut Survey) -> Result<(), Proof> {
        let of_second = colours.iter().filter(|&&colour| colour).count();
        let counts = [(self.len() - of_second) as u64, of_second as u64];
        let ends = self.fixed_ends().map(|(_, vertex)| (vertex, usize::from(colours[vertex as usize]))).collect();
        Colours::check([0, other], counts, self.closed, ends).map_err(Proof::Colours)?;

        let ends_differ = counts[0] == counts[1];
        let start_colour = match self.fixed_ends().next() {
            _ if !ends_differ => counts[1] > counts[0],
            Some((START, vertex)) => colours[vertex as usize],
            Some((_, vertex)) => !colours[vertex as usize],
            // A tour that starts on the other colour is one of these, read backwards.
            None if self.reversed.is_none() => false,
            None => return Ok(()),
        };
        let finish_colour = start_colour ^ ends_differ;
        survey.restrict(START, |vertex| colours[vertex] == start_colour);
        survey.restrict(FINISH, |vertex| colours[vertex] == finish_colour);
        Ok(())
    }

    /// Each pocket must hold an end of the tour.
    fn check_pockets(&self, graph: &Graph, survey: &mut Survey) -> Result<(), Proof> {
        // Seen from a gate, every pocket hangs below the root.
        let Some(root) = pockets(graph, 0).first().map(|pocket| pocket.gate) else { return Ok(()) };
        let mut without_end = pockets(graph, root);
        without_end.retain(|pocket| self.fixed_ends().all(|(_, end)| !pocket.inside.contains(&end)));
        let free_ends = if self.closed { 0 } else { 2 - self.fixed_ends().count() };
        if without_end.len() > free_ends {
            without_end.stable_sort_by_key(|pocket| (pocket.inside.len(), pocket.inside[0]));
            without_end.truncate(free_ends + 1);
            return Err(Proof::Pockets(without_end));
        }
        if without_end.len() == free_ends {
            let mut is_in_pocket = vec![false; self.len()];
            for &vertex in without_end.iter().flat_map(|pocket| &pocket.inside) {
                is_in_pocket[vertex as usize] = true;
            }
            for (end, given) in [(START, self.from), (FINISH, self.to)] {
                if given.is_none() {
                    survey.restrict(end, |vertex| is_in_pocket[vertex]);
                }
            }
        }
        Ok(())
    }
}

/// A call of the depth-first search of [`pockets`], which keeps its own stack.
struct Call {
    vertex: u32,
    /// The index of the vertex's neighbour to look at next.
    arc: u32,
    /// The low-link: the earliest time of a vertex that an edge of the subtree reaches.
    low: u32,
}

/// The smallest pockets of a connected graph that do not hold `root`, by Hopcroft and Tarjan's search
/// for cut vertices (1973).
fn pockets(graph: &Graph, root: u32) -> Vec<Pocket> {
    // The vertices in the order in which they are entered. A vertex's *time* is its place there.
    let mut order = vec![root];
    let mut times = vec![NONE; graph.len()];
    times[root as usize] = 0;
    let mut found = Vec::new();
    // The time of the first vertex inside the last pocket that was found.
    let mut latest_pocket = 0;
    let mut calls = vec![Call { vertex: root, arc: 0, low: 0 }];
    while let Some(call) = calls.last_mut() {
        let mut unseen = None;
        for &next in &graph.targets(call.vertex)[call.arc as usize..] {
            call.arc += 1;
            if times[next as usize] == NONE {
                unseen = Some(next);
                break;
            }
            call.low = call.low.min(times[next as usize]);
        }
        if let Some(next) = unseen {
            let time = order.len() as u32;
            times[next as usize] = time;
            calls.push(Call { vertex: next, arc: 0, low: time });
            order.push(next);
            continue;
        }
        let time = times[call.vertex as usize];
        let low = call.low;
        calls.pop();
        let Some(parent) = calls.last_mut() else { break };
        parent.low = parent.low.min(low);
        let is_cut_off = low >= times[parent.vertex as usize];
        let holds_smaller_pocket = latest_pocket >= time;
        let is_all_but_root = time == 1 && order.len() == graph.len();
        if is_cut_off && !holds_smaller_pocket && !is_all_but_root {
            latest_pocket = time;
            let mut inside = order[time as usize..].to_vec();
            inside.sort_unstable();
            found.push(Pocket { gate: parent.vertex, inside });
        }
    }
    found
}
