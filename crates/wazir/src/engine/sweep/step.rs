//! One step of the sweep: from a layer of states to the next.
//!
//! Two states can have a common child only if they are of one family. So a bucket of whole families
//! is merged on its own, in a small table, with no lock. Only merged states go to main memory, and
//! they go into the chunks that their parents have left.

use std::sync::Mutex;

use super::store::{BucketWriter, Chunk, ChunkStore, Layer, Record, record_count};
use super::table::MergeTable;
use crate::budget::locked;
use crate::engine::rule::Rule;
use crate::engine::state::scramble;
use crate::engine::threads::spread;
use crate::{Budget, Result};

/// With this many states in a bucket, its table fits in the second-level cache.
const BUCKET_STATES: usize = 1024;

/// Writing to more buckets than this at once misses the cache. Larger layers have larger buckets,
/// which are divided again when their turn comes.
const MOST_BUCKETS: usize = 1024;

/// Waking a thread and waiting for it costs about as much as merging this many states.
const STATES_PER_THREAD: usize = 4 * BUCKET_STATES;

/// The number of buckets for a layer of about `states` states.
pub(super) fn buckets_for(states: usize) -> usize {
    (states / BUCKET_STATES).clamp(1, MOST_BUCKETS)
}

/// A rule, with the memory and the threads to take its steps.
pub(super) struct Stepper<'a, R: Rule, const CHOICES: bool> {
    pub rule: &'a R,
    pub budget: &'a Budget,
    pub store: ChunkStore<'a, R::State>,
    pub threads: usize,
}

/// What a thread keeps from one step to the next. It is written for every state, so the alignment keeps it out of the
/// cache lines of the next thread's.
#[repr(align(128))]
pub(super) struct Workspace<'a, S> {
    table: MergeTable<'a, S>,
    writer: BucketWriter,
}

impl<'a, R: Rule, const CHOICES: bool> Stepper<'a, R, CHOICES> {
    pub fn new(rule: &'a R, budget: &'a Budget) -> Self {
        Self { rule, budget, store: ChunkStore::new(rule.bits(), R::BEST, budget), threads: budget.thread_count() }
    }

    /// The layer before the first step.
    pub fn start(&self) -> Result<Layer> {
        let mut writer = BucketWriter::new(1);
        let record = Record { state: self.rule.start(), score: 0, low: u64::from(!CHOICES), high: &[] };
        writer.push(&self.store, 0, record)?;
        Ok(Layer::gather(&self.store, vec![writer]))
    }

    /// A hash of the family of `state` at `step`. Its low half picks a bucket, and its high half divides a large bucket.
    #[inline(always)]
    pub fn family_hash(&self, step: usize, state: R::State) -> u64 {
        let has_families = R::MEETS || step < self.rule.steps();
        let family = if has_families { self.rule.family(step, state) } else { state };
        scramble(family, 0)
    }

    /// A copy of the states of `layer`, which comes before `step`, that `keep` accepts. There are about `expected`.
    pub fn sample(
        &self,
        layer: &Layer,
        step: usize,
        expected: usize,
        keep: impl Fn(R::State) -> bool,
    ) -> Result<Layer> {
        let mut writer = BucketWriter::new(buckets_for(expected));
        for chunk in layer.chunks() {
            self.budget.check()?;
            for record in self.store.read(chunk).filter(|record| keep(record.state)) {
                writer.push(&self.store, self.family_hash(step, record.state) as u32, record)?;
            }
        }
        Ok(Layer::gather(&self.store, vec![writer]))
    }

    /// Takes `step` from those states of `layer` that `keep` accepts. Their children go into `buckets` buckets.
    pub fn advance(
        &self,
        workspaces: &mut Vec<Workspace<'a, R::State>>,
        layer: Layer,
        step: usize,
        buckets: usize,
        keep: Option<&(dyn Fn(R::State) -> bool + Sync)>,
    ) -> Result<Layer> {
        let threads = self.threads_for(&layer);
        while workspaces.len() < threads {
            workspaces.push(Workspace { table: MergeTable::new(self.budget), writer: BucketWriter::default() });
        }
        let workspaces = &mut workspaces[..threads];
        for workspace in workspaces.iter_mut() {
            workspace.writer = BucketWriter::new(buckets);
        }
        self.each_bucket(workspaces, layer, step, |workspace, bucket| self.merge(workspace, bucket, step, keep))?;
        let writers = workspaces.iter_mut().map(|workspace| std::mem::take(&mut workspace.writer));
        Ok(Layer::gather(&self.store, writers.collect()))
    }

    /// How many threads are worth waking for `layer`.
    pub fn threads_for(&self, layer: &Layer) -> usize {
        (layer.states / STATES_PER_THREAD).min(layer.buckets.len()).clamp(1, self.threads)
    }

    /// Calls `work` with the states of `layer`, which comes before `step`, in small buckets of whole families. There
    /// is a thread for each of the `workspaces`.
    pub fn each_bucket<W: Send>(
        &self,
        workspaces: &mut [W],
        layer: Layer,
        step: usize,
        work: impl Fn(&mut W, Vec<Chunk>) -> Result<()> + Sync,
    ) -> Result<()> {
        let buckets: Vec<_> = layer.buckets.into_iter().map(Mutex::new).collect();
        spread(workspaces, buckets.len(), self.budget, |workspace, index| {
            let bucket = std::mem::take(&mut *locked(&buckets[index]));
            if record_count(&bucket) <= 4 * BUCKET_STATES {
                return work(workspace, bucket);
            }
            self.divide(bucket, step)?.buckets.into_iter().try_for_each(|small| work(workspace, small))
        })
    }

    /// Divides a large bucket into small ones.
    fn divide(&self, bucket: Vec<Chunk>, step: usize) -> Result<Layer> {
        let mut writer = BucketWriter::new(buckets_for(record_count(&bucket)));
        for chunk in bucket {
            for record in self.store.read(&chunk) {
                writer.push(&self.store, (self.family_hash(step, record.state) >> 32) as u32, record)?;
            }
            writer.recycle(&self.store, chunk);
        }
        Ok(Layer::gather(&self.store, vec![writer]))
    }

    /// Merges the children of a bucket's states, and writes them out by their next family.
    fn merge(
        &self,
        Workspace { table, writer }: &mut Workspace<'a, R::State>,
        bucket: Vec<Chunk>,
        step: usize,
        keep: Option<&(dyn Fn(R::State) -> bool + Sync)>,
    ) -> Result<()> {
        table.prepare_for(record_count(&bucket))?;
        let mut high_words = Vec::new();
        for chunk in bucket {
            self.budget.check()?;
            // A rule cannot pass on an error, so the first one waits here.
            let mut failure = None;
            for parent in self.store.read(&chunk) {
                if keep.is_some_and(|keep| !keep(parent.state)) {
                    continue;
                }
                let mut is_second = false;
                self.rule.advance(
                    step,
                    parent.state,
                    parent.score,
                    #[inline(always)]
                    |state, score| {
                        if failure.is_some() {
                            return;
                        }
                        let child = Record { state, score, ..parent };
                        let added = if !CHOICES {
                            table.add(child, R::BEST)
                        } else if is_second {
                            table.choose(with_bit(child, step, &mut high_words))
                        } else {
                            table.choose(child)
                        };
                        is_second = true;
                        if let Err(error) = added {
                            failure = Some(error);
                        }
                    },
                );
            }
            if let Some(error) = failure {
                return Err(error);
            }
            writer.recycle(&self.store, chunk);
        }
        table.drain(
            #[inline(always)]
            |child| {
                if !self.rule.viable(step, child.state) {
                    return Ok(());
                }
                writer.push(&self.store, self.family_hash(step + 1, child.state) as u32, child)
            },
        )
    }
}

/// `record` with `bit` set in its value, which has no higher bit set. `words` is room for the new high words.
fn with_bit<'a, S>(record: Record<'a, S>, bit: usize, words: &'a mut Vec<[u8; 8]>) -> Record<'a, S> {
    if bit < 64 {
        return Record { low: record.low | (1 << bit), ..record };
    }
    words.clear();
    words.extend_from_slice(record.high);
    words.resize(bit / 64, [0; 8]);
    words[bit / 64 - 1][bit % 64 / 8] |= 1 << (bit % 8);
    Record { high: words, ..record }
}
