//! Numbered paths that a person can deduce: their steps, their difficulty, and clues for a difficulty.

use fastrand::Rng;

use super::link_graph::LinkGraph;
use super::pencil::PathMarks;
use super::search::Clue;
use crate::graph::Graph;
use crate::solvers::deduction::{Difficulty, Step, explain, grade, solves};
use crate::sorting::StableSort;
use crate::{Budget, Result};

/// Calls `$function` with the narrowest pencil marks that hold the graph, and then the other arguments.
macro_rules! with_marks {
    ($function:ident($link_graph:expr, $clues:expr, $($argument:expr),*)) => {
        match $link_graph.len().div_ceil(64) {
            // Each width is a copy of all the deductions, which a browser would have to download.
            ..=2 if !cfg!(target_family = "wasm") => $function(PathMarks::<2>::new($link_graph, $clues), $($argument),*),
            3..=4 if !cfg!(target_family = "wasm") => $function(PathMarks::<4>::new($link_graph, $clues), $($argument),*),
            _ => $function(PathMarks::<16>::new($link_graph, $clues), $($argument),*),
        }
    };
}

/// The Hamiltonian paths of a graph of 1 to 1,024 vertices, as a person finds them.
pub(crate) struct PathDeductions(LinkGraph);

impl PathDeductions {
    /// A `closed` path has a move from its last vertex to its first.
    pub fn new(moves: &Graph, closed: bool) -> Self {
        Self(LinkGraph::new(moves, closed))
    }

    pub fn grade(&self, clues: &[Clue], budget: &Budget) -> Result<Option<Difficulty>> {
        with_marks!(grade(&self.0, clues, budget))
    }

    pub fn explain(&self, clues: &[Clue], budget: &Budget) -> Result<Vec<Step>> {
        with_marks!(explain(&self.0, clues, budget))
    }

    /// Clues from which the deductions of `level` find `path`, and of which they can spare none. The two ends are the
    /// last to be dropped, and with `keeps_start` the start stays.
    pub fn clues_for(
        &self,
        path: &[u32],
        level: Difficulty,
        keeps_start: bool,
        random: &mut Rng,
        budget: &Budget,
    ) -> Result<Vec<Clue>> {
        let mut clues: Vec<Clue> = path.iter().copied().zip(0..).collect();
        let mut untried = clues[usize::from(keeps_start)..].to_vec();
        let is_end = |place: u32| place == 0 || place as usize == path.len() - 1;
        untried.stable_sort_by_key(|&(_, place)| (is_end(place), random.u32(..)));
        budget.begin("taking clues away", Some(untried.len() as u64));
        for clue in untried {
            let others: Vec<Clue> = clues.iter().copied().filter(|&other| other != clue).collect();
            if with_marks!(solves(&self.0, &others, level, budget))? {
                clues = others;
            }
            budget.advance(1)?;
        }
        Ok(clues)
    }
}
