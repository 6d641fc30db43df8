//! A first colouring, and a number of colours that no colouring can do without.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashSet;

use super::{Colouring, Colours};
use crate::budget::Meter;
use crate::graph::{NONE, Orbits};
use crate::solvers::independent_set::IndependentSet;
use crate::solvers::vertex_set::Problem;
use crate::{Budget, Result};

/// Cliques are grown from this many vertices.
const CLIQUE_STARTS: usize = 64;

/// Stripes are tried with up to this many colours more than the bound.
const SPARE_COLOURS: usize = 40;

/// With more conflicts than this, a graph that stripes have coloured is not coloured greedily too.
const MOST_GREEDY_PAIRS: u64 = 1 << 24;

impl Colouring {
    /// What can be known without a search.
    pub fn start(&self, budget: &Budget) -> Result<Colours> {
        let clique = self.clique(budget)?;
        let best = (0..self.len() as u32).collect();
        let mut known = Colours { best, used: self.len(), bound: clique.len(), clique };
        let stripes = self.stripes(known.bound, budget)?;
        let is_too_dense = stripes.is_some() && self.conflicts.pairs() > MOST_GREEDY_PAIRS;
        if let Some(stripes) = stripes {
            known.take(stripes);
        }
        if known.used > known.bound && !is_too_dense {
            let greedy = self.by_saturation(budget)?;
            let colours = greedy.iter().max().map_or(0, |&last| last as usize + 1);
            // That method needs no third colour on a graph that has no odd cycle.
            known.bound = known.bound.max(colours.min(3));
            if colours < known.used {
                known.take(greedy);
            }
        }
        if known.used > known.bound {
            // The vertices of one colour are an independent set.
            let sets = IndependentSet::new(self.conflicts.clone(), self.layout.clone(), Orbits::default(), budget)?;
            let largest = sets.start(budget)?.map_or(self.len(), |status| status.bound);
            known.bound = known.bound.max(self.len().div_ceil(largest.max(1)));
        }
        Ok(known)
    }

    /// No fewer than the number of vertices that conflict with `vertex`.
    fn degree(&self, vertex: u32) -> usize {
        let along_lines: usize = self.conflicts.families.iter().map(|family| family.through(vertex).len() - 1).sum();
        along_lines + self.conflicts.others.targets(vertex).len()
    }

    /// The longest line, or a larger clique that grows greedily from a vertex of many conflicts.
    fn clique(&self, budget: &Budget) -> Result<Vec<u32>> {
        let lines = self.conflicts.families.iter().flat_map(|family| family.classes.lists());
        let mut largest = lines.max_by_key(|line| line.len()).unwrap_or_default().to_vec();
        let mut starts: Vec<u32> = self.conflicts.others.vertices().collect();
        starts.sort_by_cached_key(|&vertex| Reverse(self.degree(vertex)));
        for &start in starts.iter().take(CLIQUE_STARTS) {
            let mut clique = vec![start];
            let mut candidates: Vec<u32> = self.conflicts.of(start).collect();
            candidates.sort_by_cached_key(|&vertex| self.degree(vertex));
            while let Some(member) = candidates.pop() {
                budget.check()?;
                clique.push(member);
                candidates.retain(|&candidate| self.conflicts.holds(member, candidate));
            }
            if clique.len() > largest.len() {
                largest = clique;
            }
        }
        Ok(largest)
    }

    /// A colouring of the form `(x + slope * y) mod colours` with the fewest colours from `least` on, if the layout has
    /// one. Rooks, kings and knights have one with the fewest of all, and so have queens if the side has no factor 2
    /// or 3.
    fn stripes(&self, least: usize, budget: &Budget) -> Result<Option<Vec<u32>>> {
        let vertices = self.conflicts.others.vertices();
        for colours in least.max(1) as u64..self.len().min(least + SPARE_COLOURS) as u64 {
            for slope in 0..colours {
                budget.check()?;
                let colour = |vertex: u32| {
                    let [x, y] = self.layout.points[vertex as usize].map(u64::from);
                    ((x + slope * y) % colours) as u32
                };
                let is_alone = |vertex: u32| self.conflicts.of(vertex).all(|other| colour(other) != colour(vertex));
                // Nearly all that fail do so at one of these.
                let samples = [vertices.start, vertices.end / 2, vertices.end - 1];
                if samples.into_iter().all(is_alone) && self.is_proper(colour, colours as usize) {
                    return Ok(Some(vertices.map(colour).collect()));
                }
            }
        }
        Ok(None)
    }

    /// Whether no two vertices that conflict have the same `colour`, which is below `colours`.
    fn is_proper(&self, colour: impl Fn(u32) -> u32, colours: usize) -> bool {
        // For each colour, the number of the latest line that had it.
        let mut latest_line = vec![usize::MAX; colours];
        let mut lines = self.conflicts.families.iter().flat_map(|family| family.classes.lists()).enumerate();
        let are_lines_proper = lines.all(|(number, line)| {
            line.iter().all(|&vertex| std::mem::replace(&mut latest_line[colour(vertex) as usize], number) != number)
        });
        are_lines_proper && self.conflicts.others.edges().all(|(one, other)| colour(one) != colour(other))
    }

    /// Gives the lowest free colour to a vertex that has the most colours among its neighbours, again and again
    /// (DSatur: Brélaz, "New methods to color the vertices of a graph", 1979).
    fn by_saturation(&self, budget: &Budget) -> Result<Vec<u32>> {
        let mut colouring = vec![NONE; self.len()];
        let mut saturation = vec![0_u32; self.len()];
        // Each vertex with each colour that a neighbour of it has.
        let mut barred: FxHashSet<(u32, u32)> = FxHashSet::default();
        let entry = |vertex: u32, saturation: u32| (saturation, self.degree(vertex) as u32, Reverse(vertex));
        let mut queue: BinaryHeap<_> = self.conflicts.others.vertices().map(|vertex| entry(vertex, 0)).collect();
        let mut meter = Meter::new(budget)?;
        budget.begin("colouring", Some(self.len() as u64));
        while let Some((_, degree, Reverse(vertex))) = queue.pop() {
            if colouring[vertex as usize] != NONE {
                continue;
            }
            let colour = (0..).find(|&colour| !barred.contains(&(vertex, colour))).unwrap_or(0);
            colouring[vertex as usize] = colour;
            for other in self.conflicts.of(vertex).filter(|&other| colouring[other as usize] == NONE) {
                if barred.insert((other, colour)) {
                    saturation[other as usize] += 1;
                    queue.push(entry(other, saturation[other as usize]));
                }
            }
            meter.done(1);
            meter.step(1 + u64::from(degree), (20 * barred.len() + 24 * queue.len()) as u64, budget)?;
        }
        Ok(colouring)
    }
}
