//! The sweeps that the rows of a table have made so far, and how a new one goes on from them.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard};

use rustc_hash::FxHashMap;

use super::counts::Counts;
use super::recording::{Children, Matrix, Recording, StateList};
use super::scores::best_transitions;
use super::steps::Steps;
use crate::engine::description::Description;
use crate::engine::rule::Rule;
use crate::engine::state::State;
use crate::engine::total::Total;
use crate::error::Shortage;
use crate::{Budget, Result};

/// How many sweeps are remembered. A row may take several, and odd rows may differ from even ones.
const REMEMBERED: usize = 32;

#[derive(Default)]
pub(super) struct SharedSweeps {
    /// A number for each kind of step that has come up.
    kinds: FxHashMap<StepKind, u32>,
    /// The latest first.
    sweeps: VecDeque<EarlierSweep>,
    recording: Recording,
    pub cut_hints: CutHints,
    /// Whether the memory has run out once. Later sweeps are left to the ordinary driver, which needs far less.
    is_too_wide: bool,
}

/// All that decides what a step does.
#[derive(PartialEq, Eq, Hash)]
struct StepKind {
    /// The name of the rule's type.
    rule: &'static str,
    /// For the first step, the state that the sweep starts with.
    start: Option<u128>,
    description: Description,
}

/// What earlier rows have shown about how to cut the next strip short. A *level* is a cross-section of the strip.
pub(super) struct CutHints {
    /// The most levels after which the sweep's steps are expected to repeat. A longer period needs a longer short strip.
    pub longest_period: u32,
    /// A multiple of each period that has been found. A cut removes a multiple of so many levels.
    pub period: u32,
    /// A strip with fewer plain levels than this is not cut, since cutting one of half its length did not pay.
    pub least_plain: u32,
}

impl Default for CutHints {
    fn default() -> Self {
        Self { longest_period: 2, period: 1, least_plain: 0 }
    }
}

struct EarlierSweep {
    steps: Steps,
    /// Its counts at the step where the next sweep was expected to differ from it.
    snapshot: Option<Snapshot>,
}

impl EarlierSweep {
    /// The step of its snapshot, if a sweep of `steps` has the same counts there.
    fn usable_step(&self, steps: &Steps) -> Option<usize> {
        let step = self.snapshot.as_ref()?.step;
        (step <= self.steps.common(steps)).then_some(step)
    }
}

/// The states before some step, and their counts.
#[derive(Clone)]
struct Snapshot {
    step: usize,
    layer: Arc<StateList>,
    counts: Arc<Counts>,
    /// The best score of each state, if the rule keeps scores. Only the runs that have it are counted.
    scores: Option<Arc<[i32]>>,
}

impl Snapshot {
    fn bytes(&self) -> u64 {
        let score_bytes = self.scores.as_deref().map_or(0, size_of_val);
        self.counts.bytes() + self.layer.bytes() + score_bytes as u64
    }

    /// The snapshot one step later, where that step is `matrix`.
    fn after(&self, matrix: &Matrix, budget: &Budget) -> Result<Self> {
        let (scores, best) = self.scores.as_ref().map(|scores| best_transitions(scores, matrix)).unzip();
        let transitions = best.as_ref().unwrap_or(&matrix.transitions);
        let counts = Arc::new(self.counts.times(transitions, matrix.next.len(), budget)?);
        Ok(Self { step: self.step + 1, layer: matrix.next.clone(), counts, scores: scores.map(Arc::from) })
    }

    /// The total of a sweep of `rule` that ends with this snapshot. With scores, only the best runs count.
    fn total<R: Rule>(&self, rule: &R, budget: &Budget) -> Result<Total> {
        let _memory = budget.reserve(self.counts.bytes() + 4 * self.layer.bytes())?;
        let score_of = |index: usize| self.scores.as_ref().map_or(0, |scores| scores[index]);
        let score = (0..self.layer.len()).map(score_of).max();
        let states = self.layer.states.iter().copied().map(unpack);
        let ends = states.zip(self.counts.numbers()).enumerate();
        let best_ends = ends.filter(|&(index, _)| Some(score_of(index)) == score).map(|(_, end)| end);
        Ok(Total { count: rule.meet(best_ends.collect(), budget)?, score })
    }
}

/// Given a step and a state, appends the state's viable children to a list.
type AddChildren<'a> = &'a dyn Fn(usize, u128, &mut Children);

/// Whether the steps of a rule can be recorded.
pub(super) const fn can_share<R: Rule>() -> bool {
    // The browser makes no tables, so its build leaves all this code out.
    !cfg!(target_family = "wasm") && size_of::<R::State>() <= size_of::<u128>()
}

/// The sweeps of the budget's strip, unless another thread is using them or they have run out of memory.
pub(super) fn with_shared(budget: &Budget) -> Option<MutexGuard<'_, SharedSweeps>> {
    let strip = budget.strip.as_ref()?.downcast_ref::<Mutex<SharedSweeps>>()?;
    strip.try_lock().ok().filter(|shared| !shared.is_too_wide)
}

impl SharedSweeps {
    /// The total after these `steps` of `rule`, unless no earlier sweep is much like it, or the counts of a step take
    /// over `most_bytes`, or the memory runs out.
    pub fn total<R: Rule>(
        &mut self,
        rule: &R,
        steps: Steps,
        most_bytes: u64,
        budget: &Budget,
    ) -> Result<Option<Total>> {
        let add_children = |step, state: u128, children: &mut Children| {
            rule.advance(step, unpack(state), 0, |child, gain| {
                if rule.viable(step, child) {
                    children.states.push(pack(child));
                    children.gains.extend(R::BEST.then_some(gain));
                }
            });
        };
        let beginning = Snapshot {
            step: 0,
            layer: self.recording.start(pack(rule.start())),
            counts: Arc::new(Counts::one()),
            scores: R::BEST.then(|| Arc::from([0])),
        };
        let total = match self.sweep(steps, beginning, &add_children, most_bytes, budget) {
            Ok(Some(end)) => end.total(rule, budget),
            Ok(None) => return Ok(None),
            Err(error) => Err(error),
        };
        match total {
            Err(error) if error.shortage() == Some(Shortage::Memory) => {
                *self = Self { is_too_wide: true, ..Self::default() };
                Ok(None)
            }
            total => total.map(Some),
        }
    }

    /// The number of the kind of each step, unless `rule` cannot describe its steps.
    pub fn kinds_of_steps<R: Rule>(&mut self, rule: &R) -> Option<Vec<u32>> {
        let mut steps = Vec::new();
        for step in 0..rule.steps() {
            let mut description = Description::default();
            if !rule.describe(step, &mut description) {
                return None;
            }
            let start = (step == 0).then(|| pack(rule.start()));
            let kind = StepKind { rule: std::any::type_name::<R>(), start, description };
            let new_number = self.kinds.len() as u32;
            steps.push(*self.kinds.entry(kind).or_insert(new_number));
        }
        Some(steps)
    }

    /// The counts after the last of `steps`, unless no earlier sweep is much like this one or they grow past
    /// `most_bytes`.
    fn sweep(
        &mut self,
        steps: Steps,
        beginning: Snapshot,
        children: AddChildren,
        most_bytes: u64,
        budget: &Budget,
    ) -> Result<Option<Snapshot>> {
        self.sweeps.truncate(REMEMBERED);
        let Some(snapshot_step) = self.snapshot_step(&steps) else {
            self.sweeps.push_front(EarlierSweep { steps, snapshot: None });
            return Ok(None);
        };
        let mut now = self.furthest_snapshot(&steps).unwrap_or(beginning);

        let snapshots = self.sweeps.iter().filter_map(|earlier| earlier.snapshot.as_ref());
        let snapshot_bytes: u64 = snapshots.map(Snapshot::bytes).sum();
        let mut memory = budget.reserve(0)?;
        let mut snapshot = None;
        budget.begin("sweeping the board", Some((steps.len() - now.step) as u64));
        // A step that is replayed takes a small part of the time of one that is recorded.
        budget.expect(None);
        while now.step < steps.len() && now.layer.len() > 0 {
            if now.counts.bytes() > most_bytes {
                return Ok(None);
            }
            let step = now.step;
            if step == snapshot_step {
                snapshot = Some(now.clone());
            }
            memory.resize(snapshot_bytes + self.recording.bytes() + 2 * now.bytes())?;
            let children_now = |state, list: &mut Children| children(steps.in_rule(step), state, list);
            let matrix = self.recording.matrix(&now.layer, steps.kind(step), &children_now, budget)?;
            now = now.after(&matrix, budget)?;
            budget.advance(1)?;
        }
        self.sweeps.push_front(EarlierSweep { steps, snapshot });
        Ok(Some(now))
    }

    /// The step at which the next sweep should begin to differ from a sweep of `steps`: as far from the end as this
    /// one begins to differ from the most alike before it. There is none if no sweep has over half its steps in common.
    pub fn snapshot_step(&self, steps: &Steps) -> Option<usize> {
        let overlaps =
            self.sweeps.iter().map(|earlier| (earlier.steps.common(steps), earlier.steps.len().min(steps.len())));
        let (common, shorter) = overlaps.filter(|&(common, shorter)| 2 * common > shorter).max()?;
        Some(steps.len() - (shorter - common))
    }

    /// The furthest snapshot that a sweep of `steps` can go on from. The others that it could use are dropped.
    fn furthest_snapshot(&mut self, steps: &Steps) -> Option<Snapshot> {
        let furthest_step = self.sweeps.iter().filter_map(|earlier| earlier.usable_step(steps)).max()?;
        let mut furthest = None;
        for earlier in &mut self.sweeps {
            match earlier.usable_step(steps) {
                Some(step) if step == furthest_step => furthest = earlier.snapshot.clone(),
                Some(_) => earlier.snapshot = None,
                None => {}
            }
        }
        furthest
    }
}

fn pack<S: State>(state: S) -> u128 {
    let mut bytes = [0; 16];
    state.write(&mut bytes);
    u128::from_le_bytes(bytes)
}

fn unpack<S: State>(state: u128) -> S {
    S::read(&state.to_le_bytes(), S::ONES)
}
