//! A sweep with a work folder: external-memory breadth-first search, with duplicates found by hashing
//! (Korf, "Best-first frontier search with delayed duplicate detection", 2004).
//!
//! A layer that is small and quick stays in memory, and is saved now and then. Any other lies in files, and goes
//! through its step in parts, here or on workers. So resuming, spilling and spreading are one mechanism.

mod batches;
mod checkpoints;
mod division;
mod file;
mod layer_files;
mod probe;
mod task;

use self::batches::StoredBuckets;
use self::checkpoints::Checkpoints;
use self::division::{Divider, LayerSize};
use self::file::StatesWriter;
use self::layer_files::{LayerFiles, StoredLayer};
use self::task::Task;
use super::driver::{SweepDriver, too_wide};
use super::step::Stepper;
use super::store::{CHUNK_BYTES, Layer};
use crate::budget::folder::Folder;
use crate::engine::choice::STATE_WORK;
use crate::engine::journal::{Ending, Journal, Sum, worker_mismatch};
use crate::engine::rule::Rule;
use crate::engine::shard::Shard;
use crate::engine::total::Total;
use crate::error::Shortage;
use crate::{Error, ErrorKind, Result};

/// Where a sweep stands between two steps.
enum Standing {
    InMemory(Layer),
    OnDisk(StoredLayer),
    Ended(Ending),
}

/// Takes every step that the folder does not show as taken.
pub(super) fn run<'a, R: Rule, const CHOICES: bool>(
    stepper: &Stepper<'a, R, CHOICES>,
    shard: Shard,
    folder: &'a Folder,
) -> Result<Total> {
    stepper.budget.begin("", None);
    let journal = Journal::open(folder, probe::fingerprint(stepper, shard)?, stepper.budget)?;
    let mut driver = SweepDriver::new(stepper, shard);
    let memory = stepper.budget.memory_left();
    journal.serve(|task: Task| task.run(&journal, &mut driver, memory))?;
    if let Some(ending) = journal.ending()? {
        return outcome(ending);
    }
    let checkpoints = Checkpoints::read(&journal)?;
    if folder.is_worker() {
        // A worker gets here on its way to a later count. Its coordinator has finished this one, and recorded no
        // result, so it is quick to repeat.
        return if checkpoints.latest().is_none() { driver.run_in_memory() } else { Err(worker_mismatch()) };
    }
    let mut sweep = DiskSweep {
        journal: &journal,
        driver,
        checkpoints,
        divider: Divider::new(&journal, stepper, memory),
        memory,
        largest_in_memory: memory / 3,
        largest_worthwhile: largest_worthwhile(stepper, folder),
    };
    match sweep.run() {
        Ok(ending) => {
            journal.end(&ending)?;
            outcome(ending)
        }
        Err(error) if error.kind() == ErrorKind::Input => Err(error),
        Err(error) => {
            journal.check_probation()?;
            // If this fails too, the layer before is still there.
            let _ = sweep.checkpoints.commit();
            Err(error)
        }
    }
}

fn outcome(ending: Ending) -> Result<Total> {
    match ending {
        Ending::Counted(Sum { count, score }) => Ok(Total { count, score }),
        Ending::LeftToBacktracking => {
            Err(Error::short_of(Shortage::Memory, "gave up: this board is too wide for a sweep"))
        }
    }
}

fn counted(Total { count, score }: Total) -> Standing {
    Standing::Ended(Ending::Counted(Sum { count, score }))
}

/// If backtracking can replace the sweep: the bytes of a layer that, at every step, would be as much work as that.
fn largest_worthwhile<R: Rule, const CHOICES: bool>(stepper: &Stepper<R, CHOICES>, folder: &Folder) -> Option<u64> {
    let states = folder.session().fallback_work? / STATE_WORK / stepper.rule.steps() as f64;
    Some((states * stepper.store.record_bytes() as f64) as u64)
}

struct DiskSweep<'s, 'a, R: Rule, const CHOICES: bool> {
    journal: &'s Journal<'a>,
    driver: SweepDriver<'s, 'a, R, CHOICES>,
    checkpoints: Checkpoints<'s, 'a>,
    divider: Divider<'s, 'a>,
    /// The bytes of memory that the sweep has.
    memory: u64,
    /// The bytes of the largest layer to keep in memory. It is lowered whenever memory runs out all the same.
    largest_in_memory: u64,
    /// See [`largest_worthwhile`].
    largest_worthwhile: Option<u64>,
}

impl<R: Rule, const CHOICES: bool> DiskSweep<'_, '_, R, CHOICES> {
    fn run(&mut self) -> Result<Ending> {
        let mut standing = self.resume()?;
        loop {
            standing = match standing {
                Standing::InMemory(layer) => self.go_on_from_memory(layer)?,
                Standing::OnDisk(layer) => self.go_on_from_disk(layer)?,
                Standing::Ended(ending) => return Ok(ending),
            };
        }
    }

    /// Goes back to the latest layer on disk, or to the start.
    fn resume(&mut self) -> Result<Standing> {
        let latest = self.checkpoints.latest();
        self.driver.deals_families = latest.is_some_and(|layer| layer.deals_families);
        self.driver.begin_at(latest.map_or(0, |layer| layer.files.step))?;
        self.journal.clear(|file| !file.ends_with(".tmp"))?;
        match latest {
            Some(layer) => Ok(Standing::OnDisk(layer)),
            None => self.driver.stepper.start().map(Standing::InMemory),
        }
    }

    /// Whether this process has the memory for a `layer`, and no workers to hand it to.
    fn may_stay_in_memory(&self, layer: LayerSize) -> bool {
        let fits = layer.bytes + (layer.buckets * CHUNK_BYTES) as u64 <= self.largest_in_memory;
        (fits && self.divider.worker_parts(layer) == 1) || !self.driver.may_spill()
    }

    /// Whether the step from `layer` takes so long that it should be saved in parts.
    fn is_long(&self, layer: LayerSize) -> bool {
        self.divider.own_parts(layer) > 1 && self.driver.may_spill()
    }

    /// Whether `error` is a lack of memory that moving to disk would mend.
    fn calls_for_disk(&self, error: &Error) -> bool {
        error.shortage() == Some(Shortage::Memory) && self.driver.may_spill()
    }

    /// Takes the next step in memory, or moves `layer` to disk.
    fn go_on_from_memory(&mut self, layer: Layer) -> Result<Standing> {
        if layer.states == 0 || (self.driver.is_at_end() && !R::MEETS) {
            return self.driver.finish(layer).map(counted);
        }
        let size = LayerSize {
            step: self.driver.step,
            states: layer.states as u64,
            bytes: layer.bytes(),
            buckets: layer.buckets.len(),
        };
        let may_stay = self.may_stay_in_memory(size);
        if may_stay && self.should_backtrack(&layer)? {
            return Ok(Standing::Ended(Ending::LeftToBacktracking));
        }
        if !may_stay || self.is_long(size) {
            let stored = self.write(&layer)?;
            drop(layer);
            self.driver.free_memory();
            return Ok(Standing::OnDisk(stored));
        }
        let next = if self.driver.is_at_end() {
            self.driver.finish(layer).map(counted)
        } else {
            self.step_in_memory(layer).map(Standing::InMemory)
        };
        match next {
            // The step has used up its layer. The next try will move to disk before it gets here.
            Err(error) if self.calls_for_disk(&error) => {
                self.largest_in_memory = self.largest_in_memory.min(size.bytes) / 2;
                self.driver.free_memory();
                self.resume()
            }
            next => next,
        }
    }

    /// Whether samples show that the layers after `layer` will outgrow the disk, or be more work than backtracking.
    /// That is an error if backtracking cannot take over.
    fn should_backtrack(&mut self, layer: &Layer) -> Result<bool> {
        let room = || {
            // A step on disk needs room for two layers.
            let on_disk = self.journal.files.free_space() / 2;
            on_disk.min(self.largest_worthwhile.unwrap_or(u64::MAX)).max(self.memory)
        };
        match self.driver.look_ahead(layer, room) {
            Ok(None) => Ok(false),
            Ok(Some(_)) if self.largest_worthwhile.is_some() => Ok(true),
            Ok(Some(need)) => Err(too_wide("the work folder's disk", room(), need)),
            // The sweep can go on even if there is no memory for samples.
            Err(error) if error.shortage().is_some() => Ok(false),
            Err(error) => Err(error),
        }
    }

    fn step_in_memory(&mut self, layer: Layer) -> Result<Layer> {
        let children = self.driver.take_step(layer)?;
        if self.journal.is_due() {
            self.write(&children)?;
            self.checkpoints.commit()?;
        }
        Ok(children)
    }

    /// Writes the present `layer` to disk, unless it is there.
    fn write(&mut self, layer: &Layer) -> Result<StoredLayer> {
        let SweepDriver { stepper, step, deals_families, .. } = self.driver;
        if let Some(stored) = self.checkpoints.latest().filter(|stored| stored.files.step == step) {
            return Ok(stored);
        }
        let files = LayerFiles { step, parent_buckets: 0, parts: 1, buckets: layer.buckets.len() };
        let name = files.name(self.journal, 0);
        let failure = |error| self.journal.files.failure("write", &name, &error);
        self.journal.files.write(&name, |file| {
            let mut writer = StatesWriter::new(file, &name, stepper.budget)?;
            writer.add_segment(layer).map_err(failure)?;
            writer.finish().map_err(failure)
        })?;
        let stored = StoredLayer { files, states: layer.states as u64, bytes: layer.bytes(), deals_families };
        self.checkpoints.add(stored);
        Ok(stored)
    }

    /// Takes the next step on disk, or moves `layer` to memory.
    fn go_on_from_disk(&mut self, layer: StoredLayer) -> Result<Standing> {
        let may_stay = self.may_stay_in_memory(layer.into());
        if may_stay && !self.is_long(layer.into()) {
            return self.load(layer);
        }
        if layer.states == 0 {
            return Ok(counted(Total::default()));
        }
        let least_bytes = layer.states * self.driver.stepper.store.record_bytes() as u64;
        if !may_stay && self.largest_worthwhile.is_some_and(|largest| least_bytes > largest) {
            return Ok(Standing::Ended(Ending::LeftToBacktracking));
        }
        if self.driver.is_at_end() {
            return self.finish_on_disk(layer).map(counted);
        }
        self.step_on_disk(layer).map(Standing::OnDisk)
    }

    /// Reads `layer` into memory, unless it turns out not to fit.
    fn load(&mut self, layer: StoredLayer) -> Result<Standing> {
        let stepper = self.driver.stepper;
        let buckets = StoredBuckets::open(self.journal, stepper.budget, layer.files, 0..layer.files.buckets);
        match buckets.and_then(|buckets| buckets.load_all(stepper)) {
            Err(error) if self.calls_for_disk(&error) => {
                self.largest_in_memory /= 2;
                self.driver.free_memory();
                Ok(Standing::OnDisk(layer))
            }
            loaded => loaded.map(Standing::InMemory),
        }
    }

    fn step_on_disk(&mut self, parents: StoredLayer) -> Result<StoredLayer> {
        let files = self.do_parts(parents)?;
        let (states, bytes) = StoredBuckets::open(self.journal, self.driver.stepper.budget, files, 0..0)?.layer_size();
        // The new layer is kept even if the budget has just run out.
        let within_budget = self.driver.record_step(states);
        let children = StoredLayer { files, states, bytes, deals_families: self.driver.deals_families };
        self.checkpoints.add(children);
        within_budget?;
        if self.journal.is_due() {
            self.checkpoints.commit()?;
        } else {
            self.checkpoints.delete_older()?;
        }
        Ok(children)
    }

    fn finish_on_disk(&mut self, last: StoredLayer) -> Result<Total> {
        self.driver.begin_finishing(last.states);
        let files = self.journal.files;
        let mut total = Total::default();
        for name in self.do_parts(last)?.names(self.journal) {
            let Sum { count, score } = files.read_note(&name)?.ok_or_else(|| files.refusal(&name, "missing"))?;
            total.merge::<CHOICES>(Total { count, score });
        }
        Ok(total)
    }

    /// Makes the files of the step from `parents`, except those that an earlier run has made.
    fn do_parts(&mut self, parents: StoredLayer) -> Result<LayerFiles> {
        let stepper = self.driver.stepper;
        let children = self.divider.files_after(parents.into())?;
        // The parts of a long step help the next run only if it finds their parents too.
        if self.is_long(parents.into()) {
            self.checkpoints.commit()?;
        }
        let found = self.journal.list()?;
        let mut tasks = Vec::new();
        for part in 0..children.parts {
            let task = Task { parents: parents.files, children, part, deals_families: parents.deals_families };
            let is_done = found.contains(&children.name(self.journal, part)) && task.is_whole(self.journal, stepper)?;
            if !is_done {
                tasks.push(task);
            }
        }
        if R::MEETS && children.holds_sums() {
            let parts_done = (children.parts - tasks.len()) as u64;
            stepper.budget.skip(parents.states * parts_done / children.parts as u64);
        }
        match self.journal.workers() {
            Some(workers) if children.parts > 1 => self.journal.delegate(workers, tasks, || Ok(()))?,
            _ => tasks.iter().try_for_each(|task| task.run(self.journal, &mut self.driver, self.memory))?,
        }
        Ok(children)
    }
}
