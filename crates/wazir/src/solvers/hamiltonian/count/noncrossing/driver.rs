//! The sweep under way: its layer, the width of its counts, its threads and its progress.

use std::hash::BuildHasher;
use std::sync::Mutex;

use num_bigint::BigUint;
use rustc_hash::{FxBuildHasher, FxHashSet};
use web_time::Instant;

use super::block::Block;
use super::group::{Entry, Pass, Worker};
use super::pattern::Pattern;
use super::plan::Plan;
use super::stage::{Stage, stages};
use super::words::Dictionary;
use crate::budget::locked;
use crate::engine::pace::StepPace;
use crate::engine::threads::spread;
use crate::{Budget, Result};

/// A task is whole groups with about this many states.
const STATES_PER_TASK: usize = 1 << 14;

/// More tasks than this would not share the work any better.
const MOST_TASKS: usize = 1 << 10;

/// All the states between two stages.
struct Layer {
    entries: Vec<Entry>,
    /// The limbs of each count.
    limbs: usize,
    /// The sum of all the counts is less than 2 to this power.
    sum_bits: usize,
}

impl Layer {
    fn states(&self) -> usize {
        self.entries.iter().map(|entry| entry.block.len()).sum::<usize>() / self.limbs
    }

    fn bytes(&self) -> u64 {
        self.entries.iter().map(|entry| Block::bytes_for(entry.block.len())).sum()
    }
}

/// The number of routes that have an edge, where a route and its reverse are one. A stage's window holds at most
/// `widest_window` vertices.
pub(super) fn sweep(plan: &Plan, widest_window: usize, budget: &Budget) -> Result<BigUint> {
    let dictionary_bytes = plan.words() * Dictionary::bytes_per_word(plan.width) as f64;
    let _dictionary_memory = budget.reserve(dictionary_bytes as u64)?;
    let dictionary = Dictionary::new(plan.width, plan.enclosed);
    let mut layer_memory = budget.reserve(0)?;
    let start = Entry { pattern: Pattern::default(), block: Block::one() };
    let mut layer = Layer { entries: vec![start], limbs: 1, sum_bits: 1 };

    budget.begin("sweeping the board", Some(plan.steps.len() as u64));
    budget.expect(None);
    let began = Instant::now();
    let mut pace = StepPace::new();
    let stages = stages(&plan.steps, widest_window);
    for (index, stage) in stages.iter().enumerate() {
        layer = take_stage(layer, stage, plan, &dictionary, budget)?;
        layer_memory.resize(layer.bytes())?;
        pace.record(layer.states() as u64, began.elapsed());
        budget.expect(pace.time_for(stages.len() - index - 1));
        budget.advance(stage.steps.len() as u64)?;
    }
    Ok(layer.entries.iter().filter(|entry| entry.pattern.is_complete).map(|entry| entry.block.only_count()).sum())
}

/// The layer that `stage` makes of `layer`.
fn take_stage(layer: Layer, stage: &Stage, plan: &Plan, dictionary: &Dictionary, budget: &Budget) -> Result<Layer> {
    let task_count = layer.states().div_ceil(STATES_PER_TASK).min(MOST_TASKS);
    let mut tasks: Vec<Vec<Entry>> = (0..task_count).map(|_| Vec::new()).collect();
    let mut windows = FxHashSet::default();
    for entry in layer.entries {
        let (outside, window) = stage.split(entry.pattern);
        windows.insert(window);
        tasks[FxBuildHasher.hash_one(outside) as usize % task_count].push(entry);
    }
    let tasks: Vec<Mutex<Vec<Entry>>> = tasks.into_iter().map(Mutex::new).collect();

    let tables = &stage.tables(windows, plan.terminals);
    let limbs = (layer.sum_bits + tables.growth_bits).div_ceil(64).max(layer.limbs);
    let pass = Pass { stage, tables, dictionary, limbs_before: layer.limbs, limbs, budget };
    // Asking for the number of cores costs more than a small stage does.
    let threads = if task_count > 1 { budget.thread_count() } else { 1 };
    let mut workers: Vec<Worker> = (0..threads).map(|_| Worker::new(&pass)).collect::<Result<_>>()?;
    spread(&mut workers, task_count, budget, |worker, task| {
        let entries = std::mem::take(&mut *locked(&tasks[task]));
        worker.advance(entries)
    })?;

    let sum_bound: u128 = workers.iter().map(|worker| worker.sum_bound).sum();
    let sum_bits = 64 * (limbs - 1) + (u128::BITS - sum_bound.leading_zeros()) as usize;
    let mut entries = Vec::with_capacity(workers.iter().map(|worker| worker.finished.len()).sum());
    for worker in &mut workers {
        entries.append(&mut worker.finished);
    }
    Ok(Layer { entries, limbs, sum_bits })
}
