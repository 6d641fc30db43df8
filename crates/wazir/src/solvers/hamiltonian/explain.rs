//! Turns what stopped the search into a proof that can be checked by hand, where there is one.
//!
//! Cuts and shortages are counted afresh on the moves as they are, so a guess that is wrong only
//! costs the better wording.

use super::cycle::{self, Obstacle};
use super::problem::Hamiltonian;
use super::proof::Proof;
use super::reduction::{Instance, Nodes, Purpose};
use super::survey::Survey;
use crate::graph::Graph;
use crate::sorting::StableSort;
use crate::{Budget, Result};

/// On graphs up to this size, every pair of vertices is tried as a cut.
const SMALL: usize = 64;

/// A cut or a shortage of more vertices than this is no easier to check than a chain of forced moves.
const LONG_LIST: usize = 32;

impl Hamiltonian {
    /// The simplest proof that there is no tour, given the `obstacle` that the search met.
    pub(super) fn explain(&self, survey: &Survey, obstacle: Obstacle, budget: &Budget) -> Result<Proof> {
        let graph = survey.undirected.as_ref().unwrap_or(&self.moves);
        let mut cuts = self.likely_cuts(graph);
        // The nodes that a search for a 2-factor finds to have too few neighbours.
        let mut short = None;
        if let Obstacle::Split(part) = &obstacle {
            if let Some(colours) = &survey.colours {
                cuts.extend(self.quarters(part, colours));
            }
        } else if let Ok(constrained) = Instance::new(self, survey, Purpose::Find).into_constrained(survey) {
            short = cycle::shortage(&constrained, budget)?;
        }
        if let Some(short) = &short {
            cuts.push(neighbourhood(graph, self.vertices(short)));
        }
        cuts.stable_sort_by_key(Vec::len);

        let by_cut = cuts.into_iter().find_map(|cut| self.cut(graph, cut));
        let counted = by_cut.or_else(|| self.shortage(survey, &short?));
        let is_long = match &counted {
            Some(Proof::Cut(vertices, _) | Proof::Shortage { vertices, .. }) => vertices.len() > LONG_LIST,
            _ => false,
        };
        let forced = self.forced(obstacle);
        let best = if is_long { forced.or(counted) } else { counted.or(forced) };
        Ok(best.unwrap_or(Proof::Exhausted))
    }

    /// Four sets to try as cuts: the vertices of each colour among the nodes of `part`, and those outside it.
    fn quarters(&self, part: &[u32], colours: &[bool]) -> [Vec<u32>; 4] {
        let mut inside = vec![false; self.len()];
        for vertex in self.vertices(part) {
            inside[vertex as usize] = true;
        }
        [(true, true), (true, false), (false, true), (false, false)].map(|(is_inside, colour)| {
            let belongs = |&vertex: &u32| inside[vertex as usize] == is_inside && colours[vertex as usize] == colour;
            self.moves.vertices().filter(belongs).collect()
        })
    }

    /// The vertices that `nodes` stand for. Outside nodes are left out.
    fn vertices<'a>(&'a self, nodes: &'a [u32]) -> impl Iterator<Item = u32> + 'a {
        nodes.iter().filter_map(|&node| Nodes::new(self).vertex(node))
    }

    /// Sets to try as cuts: the neighbours of the vertices of degree at most 2, and in a small graph each pair.
    fn likely_cuts(&self, graph: &Graph) -> Vec<Vec<u32>> {
        let narrow = graph.vertices().filter(|&vertex| graph.targets(vertex).len() <= 2);
        let mut cuts = vec![neighbourhood(graph, narrow)];
        if self.len() <= SMALL {
            cuts.extend(graph.vertices().flat_map(|b| (0..b).map(move |a| vec![a, b])));
        }
        cuts
    }

    /// The proof by `cut`, if it holds. Taking k vertices out of a loop leaves at most k pieces. Out of an open
    /// route it leaves one more, less one for each end that is taken.
    fn cut(&self, graph: &Graph, cut: Vec<u32>) -> Option<Proof> {
        let (roots, _) = graph.forest(&cut);
        let ends_taken = self.fixed_ends().filter(|(_, end)| cut.contains(end)).count();
        let has_too_many_parts = roots.len() + ends_taken > cut.len() + usize::from(!self.closed);
        (!cut.is_empty() && has_too_many_parts).then_some(Proof::Cut(cut, roots.len()))
    }

    /// The proof that the vertices of the nodes `short` have too few neighbours, if they do.
    fn shortage(&self, survey: &Survey, short: &[u32]) -> Option<Proof> {
        let mut vertices: Vec<u32> = self.vertices(short).collect();
        vertices.sort_unstable();
        vertices.dedup();
        if self.reversed.is_some() {
            return self.funnel(vertices);
        }
        // Each vertex needs two moves, but an end of the tour only one.
        let may_hold_start = vertices.iter().any(|&vertex| survey.may_start(vertex));
        let may_hold_end = vertices.iter().any(|&vertex| survey.may_end(vertex));
        let need = (2 * vertices.len()).saturating_sub(usize::from(may_hold_start) + usize::from(may_hold_end));
        let mut gives = vec![0; self.len()];
        for &other in vertices.iter().flat_map(|&vertex| self.moves.targets(vertex)) {
            let is_end = self.fixed_ends().any(|(_, end)| end == other);
            let most: u8 = if is_end { 1 } else { 2 };
            gives[other as usize] = most.min(gives[other as usize] + 1);
        }
        let have = gives.into_iter().map(usize::from).sum();
        (have < need).then_some(Proof::Shortage { vertices, need, have })
    }

    /// For one-way moves, the proof that `vertices` have too few successors or predecessors, if they do.
    fn funnel(&self, vertices: Vec<u32>) -> Option<Proof> {
        for (onward, moves, end) in [(true, &self.moves, self.to), (false, self.backward_moves(), self.from)] {
            let others = neighbourhood(moves, vertices.iter().copied()).len();
            // The vertex where the tour ends needs no successor, and that where it starts no predecessor.
            let may_hold_end = !self.closed && end.is_none_or(|end| vertices.contains(&end));
            if others + usize::from(may_hold_end) < vertices.len() {
                return Some(Proof::Funnel { vertices, onward, others });
            }
        }
        None
    }

    /// The `obstacle` in terms of vertices, if it is a contradiction of forced moves.
    fn forced(&self, obstacle: Obstacle) -> Option<Proof> {
        Some(match obstacle {
            Obstacle::Starved(node) => Proof::Starved(Nodes::new(self).vertex(node)),
            Obstacle::Crowded(node, others) => {
                let vertex = Nodes::new(self).vertex(node)?;
                Proof::Crowded(vertex, self.vertices(&others).filter(|&other| other != vertex).collect())
            }
            Obstacle::ShortLoop(mut nodes) => {
                let first_outside = nodes.iter().position(|&node| Nodes::new(self).vertex(node).is_none());
                nodes.rotate_left(first_outside.unwrap_or(0));
                let mut vertices: Vec<u32> = self.vertices(&nodes).collect();
                vertices.dedup();
                if vertices.len() > 1 && vertices.first() == vertices.last() {
                    vertices.pop();
                }
                Proof::ShortLoop { vertices, closes: first_outside.is_none() }
            }
            Obstacle::Split(_) | Obstacle::Exhausted => return None,
        })
    }
}

/// The vertices that these lead to, sorted.
fn neighbourhood(moves: &Graph, vertices: impl Iterator<Item = u32>) -> Vec<u32> {
    let mut others: Vec<u32> = vertices.flat_map(|vertex| moves.targets(vertex)).copied().collect();
    others.sort_unstable();
    others.dedup();
    others
}
