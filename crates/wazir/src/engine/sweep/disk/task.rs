//! A task: one part of a layer on disk, taken through one step. It may be done any number of times.

use serde::{Deserialize, Serialize};

use super::batches::StoredBuckets;
use super::file::{StatesReader, StatesWriter};
use super::layer_files::LayerFiles;
use crate::Result;
use crate::engine::journal::{Journal, Sum};
use crate::engine::rule::Rule;
use crate::engine::sweep::driver::SweepDriver;
use crate::engine::sweep::step::Stepper;
use crate::engine::sweep::total::total;
use crate::engine::total::Total;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Task {
    pub parents: LayerFiles,
    pub children: LayerFiles,
    /// Which of the files of the `children` it writes.
    pub part: usize,
    /// The value for the driver's field of this name.
    pub deals_families: bool,
}

impl Task {
    /// Writes the task's file, using at most `memory` bytes.
    pub fn run<R: Rule, const CHOICES: bool>(
        &self,
        journal: &Journal,
        driver: &mut SweepDriver<R, CHOICES>,
        memory: u64,
    ) -> Result<()> {
        let stepper = driver.stepper;
        let name = self.children.name(journal, self.part);
        let parents = StoredBuckets::open(journal, stepper.budget, self.parents, self.children.parents_of(self.part))?;
        driver.step = self.parents.step;
        driver.deals_families = self.deals_families;

        if self.children.holds_sums() {
            let mut sum = Total::default();
            parents.each_batch(driver, memory / 2, |driver, batch| {
                sum.merge::<CHOICES>(total(stepper, batch, driver.shard)?);
                Ok(0)
            })?;
            return journal.files.write_note(&name, &Sum { count: sum.count, score: sum.score });
        }

        let failure = |error| journal.files.failure("write", &name, &error);
        journal.files.write(&name, |file| {
            let mut writer = StatesWriter::new(file, &name, stepper.budget)?;
            parents.each_batch(driver, memory / 2, |driver, batch| {
                writer.reserve_segment(self.children.buckets)?;
                let children = driver.children(batch, self.children.buckets)?;
                writer.add_segment(&children).map_err(failure)?;
                let bytes = children.bytes();
                stepper.store.recycle_all(children.buckets.into_iter().flatten());
                Ok(bytes)
            })?;
            writer.finish().map_err(failure)
        })
    }

    /// Whether the file that an earlier run wrote for this task can be read to its end. It may not have been synced
    /// before a power cut.
    pub fn is_whole<R: Rule, const CHOICES: bool>(
        &self,
        journal: &Journal,
        stepper: &Stepper<R, CHOICES>,
    ) -> Result<bool> {
        let Stepper { store, budget, .. } = stepper;
        let name = self.children.name(journal, self.part);
        let read = || {
            if self.children.holds_sums() {
                return journal.files.read_note::<Sum>(&name).map(drop);
            }
            let all = 0..self.children.buckets;
            let reader = StatesReader::open(journal.files, name, self.children.buckets, all.clone(), budget)?;
            reader.read(&all, store, budget, |_, chunk| {
                store.recycle(chunk);
                Ok(())
            })
        };
        let is_whole = read().is_ok();
        budget.check()?;
        Ok(is_whole)
    }
}
