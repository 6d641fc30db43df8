//! The paths of one graph under any clues: searching them, and choosing clues that leave just one.

use std::sync::Arc;

use fastrand::Rng;

use super::link_graph::LinkGraph;
use super::search::{Backtracker, Clue, PathSearch};
use crate::graph::Graph;
use crate::{Budget, Result};

/// A shuffle makes this number of backbite moves for each vertex.
const BACKBITES: usize = 400;

/// The Hamiltonian paths of a graph of 1 to 1,024 vertices.
pub(crate) struct NumberedPath(Arc<LinkGraph>);

impl NumberedPath {
    /// A `closed` path has a move from its last vertex to its first.
    pub fn new(moves: &Graph, closed: bool) -> Self {
        Self(Arc::new(LinkGraph::new(moves, closed)))
    }

    /// The paths that have all the `clues`.
    pub fn search(&self, clues: &[Clue]) -> Box<dyn PathSearch> {
        self.search_near(clues, None, &[])
    }

    /// The paths that have all the `clues` and lack the `barred` one. Unless `guide` is empty, it has a place
    /// for each vertex, and the search first tries the links of that path.
    fn search_near(&self, clues: &[Clue], barred: Option<Clue>, guide: &[u32]) -> Box<dyn PathSearch> {
        let words = self.0.len().div_ceil(64);
        // Each width is a copy of the whole search, which a browser would have to download.
        if cfg!(target_family = "wasm") {
            return Box::new(Backtracker::<16>::new(&self.0, clues, barred, guide));
        }
        match words {
            1 => Box::new(Backtracker::<1>::new(&self.0, clues, barred, guide)),
            2 => Box::new(Backtracker::<2>::new(&self.0, clues, barred, guide)),
            3 => Box::new(Backtracker::<3>::new(&self.0, clues, barred, guide)),
            4 => Box::new(Backtracker::<4>::new(&self.0, clues, barred, guide)),
            5..=8 => Box::new(Backtracker::<8>::new(&self.0, clues, barred, guide)),
            _ => Box::new(Backtracker::<16>::new(&self.0, clues, barred, guide)),
        }
    }

    /// Clues that only `path` has, of which none but the first and the last can be left out.
    ///
    /// Each clue is dropped in turn, unless some path has all the others and lacks it. Such a path also fits
    /// any smaller set of the others, so a clue that is needed once stays needed, and one pass is enough.
    pub fn clues_for(&self, path: &[u32], random: &mut Rng, budget: &Budget) -> Result<Vec<Clue>> {
        let mut clues: Vec<Clue> = path.iter().copied().zip(0..).collect();
        let mut guide = vec![0; path.len()];
        for &(vertex, place) in clues.iter() {
            guide[vertex as usize] = place;
        }
        let mut untried = clues.get(1..path.len() - 1).unwrap_or_default().to_vec();
        budget.begin("taking clues away", Some(untried.len() as u64));
        while !untried.is_empty() {
            let clue = untried.swap_remove(random.u32(..untried.len() as u32) as usize);
            let others: Vec<Clue> = clues.iter().copied().filter(|&other| other != clue).collect();
            let mut rivals = self.search_near(&others, Some(clue), &guide);
            if rivals.next_path(budget)?.is_none() {
                clues = others;
            }
            budget.advance(1)?;
        }
        Ok(clues)
    }

    /// Makes `path` a random one by backbite moves (Mansfield, J. Chem. Phys. 77, 1982): an end steps to a neighbour,
    /// and the part after that is turned round. `fixed` says whether the start must stay, and whether the end
    /// must. If some move of the graph is one-way, the path is left as it is.
    pub fn shuffle(&self, path: &mut [u32], fixed: [bool; 2], random: &mut Rng, budget: &Budget) -> Result<()> {
        let link_graph = &self.0;
        let last = path.len() - 1;
        if last < 2 || !link_graph.is_undirected() {
            return Ok(());
        }
        let mut trial = path.to_vec();
        let mut is_reversed = false;
        for step in 0..BACKBITES * path.len() {
            if step % 1024 == 0 {
                budget.check()?;
            }
            // A backbite moves the last vertex of `trial`, so turn a free end there.
            let should_turn = match fixed {
                [true, _] => false,
                [false, true] => !is_reversed,
                [false, false] => is_reversed || random.bool(),
            };
            if should_turn {
                trial.reverse();
                is_reversed = !is_reversed;
            }
            let neighbours = link_graph.graph.targets(trial[last]);
            let pivot = neighbours[random.u32(..neighbours.len() as u32) as usize];
            let after = trial.iter().position(|&vertex| vertex == pivot).map_or(last, |pivot| pivot + 1);
            trial[after..].reverse();
            let closes = !link_graph.closed || link_graph.graph.has_edge(trial[last], trial[0]);
            let keeps_ends = fixed != [true; 2] || trial[last] == path[last];
            if closes && keeps_ends {
                path.copy_from_slice(&trial);
                if is_reversed {
                    path.reverse();
                }
            }
        }
        Ok(())
    }
}
