//! Backtracking: estimating the size of a search tree, splitting it over threads and shards, and walking it.

#[cfg(feature = "system")]
mod resumable;
mod sinks;
mod subtrees;
mod walk;

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use num_bigint::BigUint;
use web_time::Instant;

use self::sinks::{Counter, Queue};
use self::subtrees::{split, split_for_shard, subtree_count, walk_bytes};
use self::walk::{advance, count_below, expand, first_below};
use super::pace::{SubtreePace, scattered};
use super::random::Random;
use super::shard::Shard;
use super::shortfall::{Measure, explain};
use super::threads::spread;
use super::tree::Tree;
use crate::budget::locked;
use crate::{Budget, Result};

const BRANCHES: Measure = Measure::Units("branches");

/// Solutions, one at a time.
pub(crate) type Solutions = Box<dyn Iterator<Item = Result<Vec<u32>>> + Send + Sync>;

/// What can be done with any [`Tree`].
pub(crate) trait Search {
    /// The likely work of walking the whole tree. It stops adding once past `enough`.
    fn estimate(&self, enough: f64, budget: &Budget) -> Result<f64>;
    /// The number of solutions in one shard.
    fn count(&self, shard: Shard, budget: &Budget) -> Result<BigUint>;
    /// A solution, the same for any number of threads.
    fn first(&self, budget: &Budget) -> Result<Option<Vec<u32>>>;
    /// Every solution, depth first.
    fn all(self: Box<Self>, budget: &Budget) -> Result<Solutions>;
}

impl<T: Tree> Search for T {
    /// Follows a random sample of each level down, and scales up (stochastic enumeration: Rubinstein, 2013).
    fn estimate(&self, enough: f64, budget: &Budget) -> Result<f64> {
        // About a millisecond of work for each level.
        let sample_size = (1e6 / self.work()).clamp(12.0, 256.0).min(4.0 + 4e6 / self.work()) as usize;
        let mut random = Random::new(1);
        let mut sample = vec![self.root()];
        // How many nodes of its level each node of the sample stands for.
        let mut scale = 1.0;
        let mut work = 0.0;
        while !sample.is_empty() && work <= enough {
            work += scale * sample.len() as f64 * self.work();
            let _memory = budget.reserve(2 * sample_size as u64 * self.node_bytes())?;
            let mut children = Vec::new();
            let mut children_seen = 0_u32;
            for node in std::mem::take(&mut sample) {
                budget.check()?;
                expand(self, node, &mut children, &mut Counter::default());
                // Reservoir sampling gives every child the same chance to be in the next sample.
                for child in children.drain(..) {
                    children_seen += 1;
                    if sample.len() < sample_size {
                        sample.push(child);
                    } else if let Some(slot) = sample.get_mut(random.below(children_seen) as usize) {
                        *slot = child;
                    }
                }
            }
            scale *= f64::from(children_seen) / sample.len().max(1) as f64;
        }
        Ok(work)
    }

    fn count(&self, shard: Shard, budget: &Budget) -> Result<BigUint> {
        // All shards must cut the tree alike whatever their memory, and so must all the runs in one folder.
        let memory_for_subtrees = if !shard.is_whole() {
            u64::MAX
        } else if budget.keeps_work() {
            1 << 20
        } else {
            budget.memory_left() / 4
        };
        let wanted = subtree_count(self, memory_for_subtrees);
        let _memory = budget.reserve(walk_bytes(self, wanted, budget))?;
        let mut above = Counter::default();
        let subtrees = split_for_shard(self, shard, wanted, &mut above, budget)?;
        let below = count_subtrees(self, subtrees, shard, budget).map_err(|error| explain(error, BRANCHES, budget))?;
        Ok(above.total(self) + below)
    }

    fn first(&self, budget: &Budget) -> Result<Option<Vec<u32>>> {
        let wanted = subtree_count(self, u64::MAX).min(256);
        let _memory = budget.reserve(walk_bytes(self, wanted, budget))?;
        let mut above = Queue::default();
        let subtrees = split(self, vec![self.root()], wanted, &mut above, budget)?;
        if let Some(solution) = above.pop(self) {
            return Ok(Some(solution));
        }
        budget.begin("searching", Some(subtrees.len() as u64));
        // A solution may turn up at any time.
        budget.expect(None);
        #[cfg(feature = "system")]
        if let Some(folder) = budget.folder() {
            return resumable::first(self, subtrees, folder, budget).map_err(|error| explain(error, BRANCHES, budget));
        }
        first_in_subtrees(self, subtrees, budget)
    }

    fn all(self: Box<Self>, budget: &Budget) -> Result<Solutions> {
        let memory = budget.reserve(self.waiting() * self.node_bytes())?;
        let budget = budget.clone();
        let mut stack = vec![self.root()];
        let mut queue = Queue::default();
        Ok(Box::new(std::iter::from_fn(move || {
            // The reservation lasts as long as the iterator.
            let _held = &memory;
            loop {
                if let Some(solution) = queue.pop(&*self) {
                    return Some(Ok(solution));
                }
                if stack.is_empty() {
                    return None;
                }
                if let Err(error) = budget.check() {
                    stack.clear();
                    return Some(Err(error));
                }
                advance(&*self, &mut stack, &mut queue, |queue| !queue.is_empty());
            }
        })))
    }
}

/// The number of solutions in the `subtrees`, which are those of `shard`.
#[cfg_attr(not(feature = "system"), expect(unused_variables, reason = "only a work folder needs the shard"))]
fn count_subtrees<T: Tree>(tree: &T, subtrees: Vec<T::Node>, shard: Shard, budget: &Budget) -> Result<BigUint> {
    budget.begin("counting", Some(subtrees.len() as u64));
    budget.expect(None);
    #[cfg(feature = "system")]
    if let Some(folder) = budget.folder() {
        return resumable::count(tree, subtrees, shard, folder, budget);
    }
    let order = scattered(0..subtrees.len());
    let start = Instant::now();
    let pace = Mutex::new(SubtreePace::new(subtrees.len() as u64));
    let mut counts = vec![BigUint::ZERO; budget.thread_count()];
    spread(&mut counts, order.len(), budget, |count, turn| {
        *count += count_below(tree, subtrees[order[turn]].clone(), budget)?;
        budget.expect(locked(&pace).record(1, start.elapsed()));
        budget.advance(1)
    })?;
    Ok(counts.into_iter().sum())
}

/// The first solution in the first of the `subtrees` that has one.
fn first_in_subtrees<T: Tree>(tree: &T, subtrees: Vec<T::Node>, budget: &Budget) -> Result<Option<Vec<u32>>> {
    // The index of the first subtree that is known to have a solution.
    let earliest = AtomicUsize::new(usize::MAX);
    // Each thread's solution, with its subtree. A thread takes ever later subtrees, so it finds at most one.
    let mut found = vec![None; budget.thread_count()];
    spread(&mut found, subtrees.len(), budget, |found, index| {
        let is_wanted = || index < earliest.load(Relaxed);
        if let Some(solution) = first_below(tree, subtrees[index].clone(), is_wanted, budget)? {
            earliest.fetch_min(index, Relaxed);
            *found = Some((index, solution));
        }
        budget.advance(1)
    })?;
    Ok(found.into_iter().flatten().min().map(|(_, solution)| solution))
}
