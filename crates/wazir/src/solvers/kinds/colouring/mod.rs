//! Colourings of a graph: the fewest colours, and the number of ways with so many.
//!
//! `bounds` gives a first colouring and a clique, which needs a colour for each vertex. The gap between them is closed
//! from above by the tabu search for an independent set on (vertex, colour), and from both sides by `model`'s
//! clauses. `tree` and `sweep` count. All three try only one of the colours that are not yet in use.

mod bounds;
mod model;
mod sweep;
#[cfg(test)]
mod tests;
mod tree;

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use num_bigint::BigUint;

use self::sweep::ColourSweep;
use self::tree::ColourTree;
use super::{CONFLICT_WORK, WORK_LIMITS};
use crate::engine::Shard;
use crate::engine::backtrack::{Search, Solutions};
use crate::engine::choice::{self, Candidate, NEGLIGIBLE};
use crate::graph::{Graph, Layout, Orbits, Partition, Relation};
use crate::solvers::clauses::Model;
use crate::solvers::independent_set::IndependentSet;
use crate::solvers::sat::Answer;
use crate::solvers::vertex_set::Problem;
use crate::{Budget, ErrorKind, Result};

/// The most pairs of a vertex and a colour that the tabu search takes.
const MOST_CHOICES: usize = 1 << 22;

/// A graph to colour, so that no two vertices that conflict have one colour.
pub(crate) struct Colouring {
    /// A mutual relation.
    conflicts: Relation,
    layout: Layout,
}

/// What is known of the fewest colours.
pub(crate) struct Colours {
    /// The colour of each vertex in the best colouring so far. They count from 0, in the order of their first use.
    pub best: Vec<u32>,
    /// How many colours that has.
    pub used: usize,
    /// No colouring has fewer.
    pub bound: usize,
    /// Vertices that all conflict.
    clique: Vec<u32>,
}

impl Colours {
    /// Takes `colouring` as the best one.
    fn take(&mut self, colouring: Vec<u32>) {
        let mut renamed = BTreeMap::new();
        let rename = |colour: u32| {
            let next = renamed.len() as u32;
            *renamed.entry(colour).or_insert(next)
        };
        self.best = colouring.into_iter().map(rename).collect();
        self.used = renamed.len();
    }
}

impl Colouring {
    /// The graph whose vertices are the `orbits`, or `None` if one of them holds a conflict.
    pub fn new(conflicts: &Relation, layout: &Layout, orbits: &Orbits, budget: &Budget) -> Result<Option<Self>> {
        if orbits.is_trivial() {
            return Ok(Some(Self { conflicts: conflicts.clone(), layout: layout.clone() }));
        }
        let leaders = orbits.leaders(conflicts.len());
        if !leaders.iter().all(|&leader| orbits.is_independent(conflicts, leader)) {
            return Ok(None);
        }
        drop(budget.reserve(4 * conflicts.pairs())?);
        Ok(Some(Self { conflicts: orbits.quotient(conflicts, budget)?, layout: layout.among(&leaders) }))
    }

    /// The number of vertices.
    pub fn len(&self) -> usize {
        self.conflicts.len()
    }

    /// Improves what is `known` until it settles whether so many colours are `enough`, or with `None` until its
    /// colouring is proven to have the fewest. What was learnt stays there after an error.
    pub fn narrow(&self, known: &mut Colours, enough: Option<usize>, budget: &Budget) -> Result<()> {
        let mut models: BTreeMap<usize, Model> = BTreeMap::new();
        let mut effort = NEGLIGIBLE / 10.0;
        loop {
            let fewest = enough.unwrap_or(known.bound);
            let most = enough.unwrap_or(known.used.saturating_sub(1));
            if known.used <= fewest || known.bound > most {
                return Ok(());
            }
            if let Some(colouring) = self.recolour(&known.best, most, effort, budget)? {
                known.take(colouring);
                continue;
            }
            models.retain(|&colours, _| colours == fewest || colours == most);
            let mut is_decided = false;
            for colours in if fewest == most { vec![most] } else { vec![fewest, most] } {
                let model = match models.entry(colours) {
                    Entry::Occupied(model) => model.into_mut(),
                    Entry::Vacant(place) => match self.model(colours, &known.clique, budget) {
                        Err(error) if error.kind() == ErrorKind::Limit => return Err(choice::too_wide()),
                        model => place.insert(model?),
                    },
                };
                budget.begin("looking for a proof or a better answer", None);
                match model.solve_within(&[], (effort / CONFLICT_WORK) as u64)? {
                    Answer::Found(choices) => known.take(self.decode(&choices, colours)),
                    Answer::Refuted => known.bound = colours + 1,
                    Answer::Undecided => continue,
                }
                is_decided = true;
                break;
            }
            if !is_decided {
                effort *= 2.0;
            }
        }
    }

    /// The number of colourings in `shard` that have some of so many `colours`, which are told apart.
    pub fn count(&self, colours: usize, shard: Shard, budget: &Budget) -> Result<BigUint> {
        if self.conflicts.families.iter().flat_map(|family| family.classes.lists()).any(|line| line.len() > colours) {
            return Ok(BigUint::ZERO);
        }
        let sweep = ColourSweep::new(&self.conflicts, &self.layout, colours, budget)?;
        let candidate = sweep.as_ref().map(|sweep| Candidate::from(sweep.counter(shard, budget)));
        let searches = || {
            let tree = ColourTree::new(&self.conflicts, colours, true);
            Ok(Vec::from_iter(tree.map(|tree| Box::new(tree) as Box<dyn Search>)))
        };
        choice::count(candidate, searches, WORK_LIMITS, shard, budget)
    }

    /// Each of those colourings, as the colour of each vertex.
    pub fn all(&self, colours: usize, budget: &Budget) -> Result<Solutions> {
        let tree = ColourTree::new(&self.conflicts, colours, false).ok_or_else(choice::too_wide)?;
        let colourings = Box::new(tree).all(budget)?;
        Ok(Box::new(colourings.map(|choices| Ok(choices?.into_iter().map(tree::colour_of).collect()))))
    }

    /// The colour of each vertex, from `choices` that are each `vertex * colours + colour`.
    fn decode(&self, choices: &[u32], colours: usize) -> Vec<u32> {
        let mut colouring = vec![0; self.len()];
        for &choice in choices {
            colouring[choice as usize / colours] = choice % colours as u32;
        }
        colouring
    }

    /// A colouring with so many `colours`, if a tabu search from the colouring `start` finds one within `effort`.
    fn recolour(&self, start: &[u32], colours: usize, effort: f64, budget: &Budget) -> Result<Option<Vec<u32>>> {
        let choices = self.len() * colours;
        let edges = self.conflicts.others.edge_count() * colours;
        if choices > MOST_CHOICES || edges > 8 * MOST_CHOICES {
            return Ok(None);
        }
        let _memory = budget.reserve((choices * (64 + 16 * self.conflicts.families.len()) + 8 * edges) as u64)?;
        let width = colours as u32;
        let vertex_of: Vec<u32> = (0..choices as u32).map(|choice| choice / width).collect();
        let with_colour_of = |choice: u32, number: u32| number * width + choice % width;
        let mut families = vec![Partition::new(vertex_of.clone())];
        for family in &self.conflicts.families {
            let lines =
                (0..).zip(&vertex_of).map(|(choice, &vertex)| with_colour_of(choice, family.class_of[vertex as usize]));
            families.push(Partition::new(lines.collect()));
        }
        let mut others = Graph::with_capacity(choices, edges);
        for (choice, &vertex) in (0..).zip(&vertex_of) {
            others.push(self.conflicts.others.targets(vertex).iter().map(|&other| with_colour_of(choice, other)));
        }
        let problem = IndependentSet::new(
            Relation { families, others },
            self.layout.among(&vertex_of),
            Orbits::default(),
            budget,
        )?;
        let kept = (0..).zip(start).filter(|&(_, &colour)| colour < width);
        let mut chosen: Vec<u32> = kept.map(|(vertex, colour)| vertex * width + colour).collect();
        problem.improve(&mut chosen, self.len(), effort, budget)?;
        Ok((chosen.len() == self.len()).then(|| self.decode(&chosen, colours)))
    }
}
