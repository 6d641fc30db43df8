//! A few pieces in a large graph: the first terms of the independence polynomial I, from the
//! neighbourhood of each vertex alone.
//!
//! Let R(v) = x I(G - v - its neighbours) / I(G - v). Then I(G) = (1 + R(v)) I(G - v), and R(v) is
//! x over the product of 1 + R(u) for the neighbours u, as they are removed one by one (Weitz,
//! 2006). Each level of that needs a term fewer, and the last needs only a degree. So k pieces cost
//! about as much as the walks of k - 2 steps.

use std::num::Wrapping;

use num_bigint::{BigInt, BigUint};

use crate::budget::Meter;
use crate::engine::choice::Method;
use crate::engine::threads::spread;
use crate::graph::{Graph, Partition, Relation};
use crate::{Budget, Result};

/// Terms are added and multiplied modulo 2^128, and only used where the sums are known to fit.
type Term = Wrapping<i128>;

const ONE: Term = Wrapping(1);

/// The threads take this many vertices at a time.
const BATCH: usize = 16;

/// Counts the independent sets of `pieces` vertices, at least two, unless the terms could overflow.
pub(super) fn method<'a>(conflicts: &'a Relation, pieces: usize, budget: &'a Budget) -> Option<Method<'a>> {
    let vertices = conflicts.len() as f64;
    let longest_list = |graph: &Graph| graph.lists().map(<[u32]>::len).max().unwrap_or(0);
    let along_lines: usize = conflicts.families.iter().map(|family| longest_list(&family.classes)).sum();
    let max_degree = longest_list(&conflicts.others) + along_lines;
    // No root of I is nearer to 0 than 1 / (e (max_degree + 1)) (Shearer, 1985), which bounds the sums.
    let mut largest_sum = vertices;
    for _ in 0..pieces.min(128) {
        largest_sum = largest_sum * 2.72 * (max_degree + 1) as f64;
    }
    // The recursion visits about as many nodes as there are walks of `pieces - 2` steps.
    let mut walks = vertices;
    for _ in 2..pieces.min(128) {
        walks *= 1.0 + 0.55 * conflicts.pairs() as f64 / vertices;
    }
    let node_work = 20.0 + 3.0 * conflicts.families.len() as f64 + conflicts.others.edge_count() as f64 / vertices;
    (largest_sum < 1e38).then(|| Method::new(walks * node_work, move || count(conflicts, pieces, budget)))
}

/// The coefficient of x^`pieces` in I.
fn count(conflicts: &Relation, pieces: usize, budget: &Budget) -> Result<BigUint> {
    let degrees = Degrees::new(conflicts, budget)?;
    let mut workers =
        (0..budget.thread_count()).map(|_| SeriesWorker::new(&degrees, pieces, budget)).collect::<Result<Vec<_>>>()?;
    budget.begin("counting", Some(conflicts.len() as u64));
    spread(&mut workers, conflicts.len().div_ceil(BATCH), budget, |worker, batch| {
        let end = conflicts.len().min((batch + 1) * BATCH);
        (batch * BATCH..end).try_for_each(|root| worker.add_root(root as u32))
    })?;
    // Newton's identities lead from x I' / I back to I.
    let sums: Vec<i128> = (0..pieces).map(|at| workers.iter().map(|worker| worker.sums[at]).sum::<Term>().0).collect();
    let mut counts = vec![BigInt::from(1)];
    for size in 1..=pieces {
        let total: BigInt = counts.iter().rev().zip(&sums).map(|(count, sum)| count * sum).sum();
        counts.push(total / size);
    }
    Ok(counts.swap_remove(pieces).into_parts().1)
}

/// A way to count each neighbour once, without walking the lines.
struct Degrees<'a> {
    conflicts: &'a Relation,
    /// The families of lines and the meets (common refinements) of several, each with its sign in the
    /// inclusion-exclusion sum.
    meets: Vec<(Partition, i64)>,
    /// The edges that lie in no line.
    others: Graph,
    _memory: Meter,
}

impl<'a> Degrees<'a> {
    fn new(conflicts: &'a Relation, budget: &Budget) -> Result<Self> {
        let mut meets = Vec::<(Partition, i64)>::new();
        let mut meter = Meter::new(budget)?;
        let vertices = conflicts.len() as u64;
        let edges = conflicts.others.edge_count() as u64;
        for family in &conflicts.families {
            for earlier in 0..meets.len() {
                meter.step(vertices, 16 * vertices * (meets.len() as u64 + 2) + 4 * edges, budget)?;
                let (partition, sign) = &meets[earlier];
                let meet = partition.meet(family);
                // Where every class is a single vertex, there is no neighbour to correct for.
                if meet.len() < conflicts.len() {
                    meets.push((meet, -sign));
                }
            }
            meets.push((family.clone(), 1));
        }
        let share_no_line =
            |a: u32, b: u32| conflicts.families.iter().all(|of| of.class_of[a as usize] != of.class_of[b as usize]);
        let lists = (0..).zip(conflicts.others.lists());
        let others =
            lists.map(|(from, list)| list.iter().copied().filter(move |&to| share_no_line(from, to))).collect();
        Ok(Self { conflicts, meets, others, _memory: meter })
    }
}

/// What is left of the graph, for one thread.
struct SeriesWorker<'a> {
    degrees: &'a Degrees<'a>,
    /// Whether each vertex is still in the graph.
    present: Vec<bool>,
    /// How many vertices are present in each class of each meet.
    tallies: Vec<Vec<u32>>,
    /// The vertices below this number are gone for good.
    next: u32,
    /// The vertices that the recursion has removed and will put back.
    removed: Vec<u32>,
    /// This thread's share of the coefficients of x, x^2, ... in x I' / I.
    sums: Vec<Term>,
    meter: Meter,
    budget: &'a Budget,
}

impl<'a> SeriesWorker<'a> {
    fn new(degrees: &'a Degrees<'a>, pieces: usize, budget: &'a Budget) -> Result<Self> {
        let vertices = degrees.conflicts.len();
        let mut meter = Meter::new(budget)?;
        meter.hold((vertices * (5 + 4 * degrees.meets.len())) as u64)?;
        let sizes = |(meet, _): &(Partition, i64)| meet.classes.lists().map(|class| class.len() as u32).collect();
        let present = vec![true; vertices];
        let tallies = degrees.meets.iter().map(sizes).collect();
        Ok(Self {
            degrees,
            present,
            tallies,
            next: 0,
            removed: Vec::new(),
            sums: vec![Wrapping(0); pieces],
            meter,
            budget,
        })
    }

    /// Puts `vertex` back if `present`, and else removes it.
    #[inline]
    fn set(&mut self, vertex: u32, present: bool) {
        self.present[vertex as usize] = present;
        for ((meet, _), tallies) in self.degrees.meets.iter().zip(&mut self.tallies) {
            let tally = &mut tallies[meet.class_of[vertex as usize] as usize];
            *tally = if present { *tally + 1 } else { *tally - 1 };
        }
    }

    /// How many neighbours of the removed `vertex` are present.
    #[inline]
    fn degree(&self, vertex: u32) -> i64 {
        let meets = self.degrees.meets.iter().zip(&self.tallies);
        let along =
            meets.map(|((meet, sign), tallies)| sign * i64::from(tallies[meet.class_of[vertex as usize] as usize]));
        let others = self.degrees.others.targets(vertex).iter().filter(|&&other| self.present[other as usize]);
        along.sum::<i64>() + others.count() as i64
    }

    /// Adds x R' / (1 + R) for `root`, in the graph of the vertices from it on. Roots must ascend.
    fn add_root(&mut self, root: u32) -> Result<()> {
        for vertex in self.next..=root {
            self.set(vertex, false);
        }
        self.next = root + 1;
        let terms = self.sums.len();
        let mut scratch = vec![ONE; terms * (terms + 1)];
        self.ratio(root, terms, &mut scratch)?;
        let (ratio, rest) = scratch.split_at_mut(terms);
        for at in 0..terms {
            rest[at] = ratio[at] * Wrapping(at as i128 + 1);
        }
        divide(&mut rest[..terms], ratio);
        for (sum, term) in self.sums.iter_mut().zip(rest) {
            *sum += *term;
        }
        self.meter.done(1);
        self.meter.step(8, 0, self.budget)
    }

    /// Writes the first `terms` coefficients of R(`vertex`) / x at the start of `scratch`, and uses the rest of
    /// that for the recursion. The vertex has been removed.
    fn ratio(&mut self, vertex: u32, terms: usize, scratch: &mut [Term]) -> Result<()> {
        let (own, rest) = scratch.split_at_mut(terms);
        own.fill(Wrapping(0));
        own[0] = ONE;
        if terms == 2 {
            own[1] = Wrapping((-self.degree(vertex)).into());
            return Ok(());
        }
        let before = self.removed.len();
        let conflicts = self.degrees.conflicts;
        let lines = conflicts.families.iter().map(|family| family.through(vertex));
        for list in lines.chain([self.degrees.others.targets(vertex)]) {
            self.meter.step(1 + list.len() as u64, 0, self.budget)?;
            for &other in &list[list.partition_point(|&other| other < self.next)..] {
                if self.present[other as usize] {
                    self.set(other, false);
                    self.removed.push(other);
                    self.ratio(other, terms - 1, rest)?;
                    divide(own, rest);
                }
            }
        }
        for index in before..self.removed.len() {
            self.set(self.removed[index], true);
        }
        self.removed.truncate(before);
        Ok(())
    }
}

/// Divides a power series by 1 + x `other`.
#[inline]
fn divide(series: &mut [Term], other: &[Term]) {
    for at in 1..series.len() {
        let (lower, rest) = series.split_at_mut(at);
        rest[0] -= lower.iter().rev().zip(other).map(|(a, b)| a * b).sum::<Term>();
    }
}
