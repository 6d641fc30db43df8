//! A sweep under way: the step that it has come to, the states that its shard keeps, and its progress.

use web_time::Instant;

use super::estimate::Estimator;
use super::step::{Stepper, Workspace, buckets_for};
use super::store::Layer;
use super::total::total;
use crate::budget::write_bytes;
use crate::engine::pace::StepPace;
use crate::engine::rule::Rule;
use crate::engine::shard::Shard;
use crate::engine::state::scramble;
use crate::engine::total::Total;
use crate::error::Shortage;
use crate::{Error, Result};

/// The stage in which the last states of a rule that [`MEETS`](Rule::MEETS) are joined. Its units are states.
pub(super) const JOINING: &str = "joining the two halves";

/// With this many states for each shard, whole families can be dealt out evenly.
const STATES_TO_DEAL_FAMILIES: u64 = 4096;

pub(super) struct SweepDriver<'s, 'a, R: Rule, const CHOICES: bool> {
    pub stepper: &'s Stepper<'a, R, CHOICES>,
    pub shard: Shard,
    /// The step to take next.
    pub step: usize,
    /// Whether some layer has been large enough to deal the states to the shards by family, and not one by one.
    /// Fewer children are then in two shards.
    pub deals_families: bool,
    workspaces: Vec<Workspace<'a, R::State>>,
    estimator: Estimator,
    /// When the steps of `pace` began.
    start: Instant,
    pace: StepPace,
}

impl<'s, 'a, R: Rule, const CHOICES: bool> SweepDriver<'s, 'a, R, CHOICES> {
    pub fn new(stepper: &'s Stepper<'a, R, CHOICES>, shard: Shard) -> Self {
        Self {
            stepper,
            shard,
            step: 0,
            deals_families: false,
            workspaces: Vec::new(),
            estimator: Estimator::default(),
            start: Instant::now(),
            pace: StepPace::new(),
        }
    }

    /// Takes every step, with all the layers in memory.
    pub fn run_in_memory(mut self) -> Result<Total> {
        let Stepper { budget, store, .. } = self.stepper;
        let room = || budget.memory_left().saturating_add(store.held());
        self.begin_at(0)?;
        let mut layer = self.stepper.start()?;
        while !self.is_at_end() && layer.states > 0 {
            if let Some(need) = self.look_ahead(&layer, room)? {
                return Err(too_wide("the memory limit", room(), need));
            }
            layer = self.take_step(layer)?;
        }
        self.finish(layer)
    }

    /// Starts, or starts again, at `step`.
    pub fn begin_at(&mut self, step: usize) -> Result<()> {
        let Stepper { rule, budget, .. } = self.stepper;
        self.step = step;
        self.start = Instant::now();
        self.pace = StepPace::new();
        budget.begin("sweeping the board", Some(rule.steps() as u64));
        budget.expect(None);
        budget.advance(step as u64)
    }

    /// Whether every step is taken.
    pub fn is_at_end(&self) -> bool {
        self.step == self.stepper.rule.steps()
    }

    /// The step at which each shard keeps only its own states. Every run passes through one state there, so dealing
    /// out the states deals out the runs. There is none for a rule that meets, whose last states are dealt out.
    fn dealing_step(&self) -> Option<usize> {
        (!self.shard.is_whole() && !R::MEETS).then_some(self.stepper.rule.steps() / 2)
    }

    /// The bytes that a layer soon after `layer` will need, if samples show that they exceed the `room`.
    pub fn look_ahead(&mut self, layer: &Layer, room: impl FnOnce() -> u64) -> Result<Option<u64>> {
        // The samples know nothing of shards, so they stop where the states are dealt out.
        let dealing = self.dealing_step().filter(|&dealing| self.step <= dealing);
        let end = dealing.unwrap_or(self.stepper.rule.steps());
        self.estimator.look_ahead(self.stepper, layer, self.step..end, room)
    }

    /// Takes the next step from the whole `layer`, and returns the layer after it.
    pub fn take_step(&mut self, layer: Layer) -> Result<Layer> {
        let buckets = buckets_for(layer.states);
        let children = self.children(layer, buckets)?;
        self.record_step(children.states as u64)?;
        Ok(children)
    }

    /// The children at the next step of the `parents`, which are whole families, in a layer of `buckets` buckets.
    pub fn children(&mut self, parents: Layer, buckets: usize) -> Result<Layer> {
        let &mut Self { stepper, shard, step, deals_families, .. } = self;
        let is_own = |state| {
            let dealt = if deals_families { stepper.rule.family(step, state) } else { state };
            shard.owns(scramble(dealt, 3))
        };
        let keep = (self.dealing_step() == Some(step)).then_some(&is_own as _);
        stepper.advance(&mut self.workspaces, parents, step, buckets, keep)
    }

    /// Records that the next step has been taken, and has led to a layer of `states` states.
    pub fn record_step(&mut self, states: u64) -> Result<()> {
        let Stepper { rule, budget, .. } = self.stepper;
        self.step += 1;
        self.deals_families |= states / STATES_TO_DEAL_FAMILIES >= u64::from(self.shard.parts());
        self.pace.record(states, self.start.elapsed());
        // The steps tell nothing of the time that joining will take.
        if !R::MEETS {
            budget.expect(self.pace.time_for(rule.steps() - self.step));
        }
        budget.advance(1)
    }

    /// Starts the stage that turns the last layer, of `states` states, into a count.
    pub fn begin_finishing(&self, states: u64) {
        if R::MEETS {
            self.stepper.budget.begin(JOINING, Some(states));
        }
    }

    /// The total of the last `layer`.
    pub fn finish(&self, layer: Layer) -> Result<Total> {
        self.begin_finishing(layer.states as u64);
        total(self.stepper, layer, self.shard)
    }
}

#[cfg(feature = "system")]
impl<R: Rule, const CHOICES: bool> SweepDriver<'_, '_, R, CHOICES> {
    /// Whether the present layer may go to disk. That can change how many equal states stay unmerged, so it must
    /// wait while their number could still make this shard disagree with another on `deals_families`.
    pub fn may_spill(&self) -> bool {
        self.deals_families || self.dealing_step().is_none_or(|dealing| self.step > dealing)
    }

    /// Frees the tables, which a failed step leaves half filled, and the chunks of the layers that are dropped.
    pub fn free_memory(&mut self) {
        self.workspaces.clear();
        self.stepper.store.free_spare_chunks();
    }
}

/// The error of a sweep whose samples show that the states `need` more bytes than the `room` that `limit` leaves.
pub(super) fn too_wide(limit: &str, room: u64, need: u64) -> Error {
    let message = format!(
        "gave up early: this board is too wide for {limit}; there is room for {} of states, and samples show that it \
         needs more than {}",
        write_bytes(room),
        write_bytes(need)
    );
    Error::short_of(Shortage::Memory, message)
}
