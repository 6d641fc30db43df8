//! Reading a layer on disk in batches that fit in memory.
//!
//! A batch is some whole buckets. A bucket that does not fit is read in several *passes*, each of which keeps the
//! states of some of its families.

use std::ops::Range;

use super::file::StatesReader;
use super::layer_files::LayerFiles;
use crate::engine::journal::Journal;
use crate::engine::rule::Rule;
use crate::engine::state::scramble;
use crate::engine::sweep::driver::SweepDriver;
use crate::engine::sweep::step::Stepper;
use crate::engine::sweep::store::{BucketWriter, CHUNK_BYTES, Layer};
use crate::error::Shortage;
use crate::{Budget, Result};

/// A batch may take an eighth of the bytes of its task, or this many if that is more.
const SMALL_BATCH_BYTES: u64 = 32 << 20;

/// With up to this many passes, each family is in one pass.
const FAMILY_PASSES: u32 = 1 << 12;

/// Further passes divide the families. Equal children then stay apart until the next step merges their children.
const MOST_PASSES: u32 = FAMILY_PASSES << 8;

/// The states of some `buckets` that fall to pass number `pass` of `passes`, which is a power of two.
struct Batch {
    buckets: Range<usize>,
    pass: u32,
    passes: u32,
}

impl Batch {
    /// Two batches of half the size, which together have the same states.
    fn halves(self) -> [Self; 2] {
        let Self { buckets, pass, passes } = self;
        if buckets.len() > 1 {
            let middle = buckets.start + buckets.len() / 2;
            [buckets.start..middle, middle..buckets.end].map(|buckets| Self { buckets, pass, passes })
        } else {
            [pass, pass + passes].map(|pass| Self { buckets: buckets.clone(), pass, passes: 2 * passes })
        }
    }
}

/// A range of the buckets of a layer on disk.
pub(super) struct StoredBuckets<'j> {
    /// One for each file of the layer, since every file has a piece of every bucket.
    readers: Vec<StatesReader<'j>>,
    range: Range<usize>,
    /// The step that the layer comes before.
    step: usize,
}

impl<'j> StoredBuckets<'j> {
    pub fn open(journal: &Journal<'j>, budget: &Budget, layer: LayerFiles, range: Range<usize>) -> Result<Self> {
        let open = |name| StatesReader::open(journal.files, name, layer.buckets, range.clone(), budget);
        let readers = layer.names(journal).map(open).collect::<Result<_>>()?;
        Ok(Self { readers, range, step: layer.step })
    }

    /// The states and the bytes of the whole layer.
    pub fn layer_size(&self) -> (u64, u64) {
        let states = self.readers.iter().map(|reader| reader.states).sum();
        let bytes = self.readers.iter().map(|reader| reader.bytes).sum();
        (states, bytes)
    }

    pub fn load_all<R: Rule, const CHOICES: bool>(&self, stepper: &Stepper<R, CHOICES>) -> Result<Layer> {
        self.load_buckets(stepper, &self.range)
    }

    fn load_buckets<R: Rule, const CHOICES: bool>(
        &self,
        stepper: &Stepper<R, CHOICES>,
        buckets: &Range<usize>,
    ) -> Result<Layer> {
        let Stepper { store, budget, .. } = stepper;
        let mut layer = Layer { buckets: buckets.clone().map(|_| Vec::new()).collect(), states: 0 };
        for reader in &self.readers {
            reader.read(buckets, store, budget, |bucket, chunk| {
                layer.append(store, bucket, chunk);
                Ok(())
            })?;
        }
        Ok(layer)
    }

    fn load<R: Rule, const CHOICES: bool>(&self, stepper: &Stepper<R, CHOICES>, batch: &Batch) -> Result<Layer> {
        if batch.passes == 1 {
            return self.load_buckets(stepper, &batch.buckets);
        }
        let Stepper { store, budget, .. } = stepper;
        let mut writer = BucketWriter::new(stepper.threads);
        for reader in &self.readers {
            reader.read(&batch.buckets, store, budget, |_, chunk| {
                for record in store.read(&chunk) {
                    // The low 12 bits of this half of the hash pick the pass, and the others the new bucket.
                    let family = (stepper.family_hash(self.step, record.state) >> 32) as u32;
                    let member = scramble(record.state, 4) as u32;
                    let pass = (family % FAMILY_PASSES + member.wrapping_mul(FAMILY_PASSES)) % batch.passes;
                    if pass == batch.pass {
                        writer.push(store, family << 12, record)?;
                    }
                }
                store.recycle(chunk);
                Ok(())
            })?;
        }
        Ok(Layer::gather(&stepper.store, vec![writer]))
    }

    /// Hands all the states to `work`, in batches that should fit in `memory` bytes together with their children.
    ///
    /// `work` returns the bytes of the children. If it runs out of memory, it gets that batch again in two halves.
    pub fn each_batch<'s, 'a, R: Rule, const CHOICES: bool>(
        &self,
        driver: &mut SweepDriver<'s, 'a, R, CHOICES>,
        memory: u64,
        mut work: impl FnMut(&mut SweepDriver<'s, 'a, R, CHOICES>, Layer) -> Result<u64>,
    ) -> Result<()> {
        let all_bytes: u64 = self.readers.iter().map(|reader| reader.bytes_of(&self.range)).sum();
        let bucket_bytes = all_bytes as f64 / self.range.len() as f64;
        let batch_bytes = memory.min(SMALL_BATCH_BYTES.max(all_bytes / 8));
        // A state can only be joined to the other half if its whole family is at hand.
        let most_passes = if R::MEETS && driver.is_at_end() { FAMILY_PASSES } else { MOST_PASSES };
        // The bytes of the latest batch's children for each byte of its own, and at least 1.
        let mut growth = 1.5;
        let mut next_bucket = self.range.start;
        while next_bucket < self.range.end {
            let buckets_that_fit = batch_bytes as f64 / (bucket_bytes * growth + CHUNK_BYTES as f64);
            let length = (buckets_that_fit as usize).clamp(1, self.range.end - next_bucket);
            let buckets = next_bucket..next_bucket + length;
            next_bucket = buckets.end;
            let passes = ((1.0 / buckets_that_fit).ceil() as u32).clamp(1, FAMILY_PASSES).next_power_of_two();
            let mut waiting = Vec::from_iter((0..passes).map(|pass| Batch { buckets: buckets.clone(), pass, passes }));
            while let Some(batch) = waiting.pop() {
                match self.load(driver.stepper, &batch).and_then(|layer| work(driver, layer)) {
                    Ok(child_bytes) => {
                        let parent_bytes = bucket_bytes * batch.buckets.len() as f64 / f64::from(batch.passes);
                        growth = (child_bytes as f64 / parent_bytes).max(1.0);
                    }
                    Err(error) if error.shortage() == Some(Shortage::Memory) && batch.passes < most_passes => {
                        driver.free_memory();
                        waiting.extend(batch.halves());
                    }
                    Err(error) => return Err(error),
                }
            }
        }
        Ok(())
    }
}
