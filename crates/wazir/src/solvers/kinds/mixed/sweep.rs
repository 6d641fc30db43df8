//! The sweep for a mixed set. Beside each kind's mask, a state has the number of its pieces that are still to come.

use super::problem::MixedSet;
use crate::engine::Shard;
use crate::engine::choice::{Method, STATE_WORK};
use crate::engine::sweep::{Rule, sweep};
use crate::graph::{Graph, Relation};
use crate::solvers::kinds::frontier::{BitField, Frontier, MOST_WORDS, Packing};
use crate::{Budget, Result};

/// What happens at one vertex. The masks are of slots.
struct MixedStep {
    slot: u64,
    weight: u64,
    is_required: bool,
    /// The weight of the later vertices.
    room: u64,
    /// For each kind, `None` if it may not stand here, and else what it adds to the mask of each kind.
    bars: Vec<Option<Vec<u64>>>,
    /// The slots that this step may change.
    touched: u64,
}

/// Where a state keeps one kind.
struct KindFields {
    barred: BitField,
    left: BitField,
    quota: u64,
}

pub(super) struct MixedSweep {
    steps: Vec<MixedStep>,
    kinds: Vec<KindFields>,
    packing: Packing,
    /// A guess at the work.
    pub work: f64,
}

impl MixedSweep {
    /// `None` if its states would be too large.
    pub fn new(set: &MixedSet, budget: &Budget) -> Result<Option<Self>> {
        let kind_count = set.kinds.len();
        let _memory = budget.reserve((set.len() * (96 + kind_count * (24 + 8 * kind_count))) as u64)?;
        let Some(frontier) = Frontier::narrowest(&neighbours(set), &set.layout, budget)? else { return Ok(None) };
        let mut packing = Packing::default();
        let mut fields = |quota: u64| KindFields {
            barred: packing.field(frontier.width),
            left: packing.field(quota.max(1).ilog2() + 1),
            quota,
        };
        let kinds: Vec<KindFields> = set.kinds.iter().map(|kind| fields(kind.quota as u64)).collect();
        if packing.words() > MOST_WORDS {
            return Ok(None);
        }
        let mut room = set.weights.iter().sum::<usize>() as u64;
        let mut steps = Vec::with_capacity(set.len());
        for &vertex in &frontier.order {
            budget.check()?;
            let bars_of = |kind: usize| {
                let masks =
                    (0..kind_count).map(|other_kind| frontier.later(vertex, set.barred(kind, vertex, other_kind)));
                set.kinds[kind].allowed[vertex as usize].then(|| masks.collect())
            };
            let bars: Vec<Option<Vec<u64>>> = (0..kind_count).map(bars_of).collect();
            let slot = frontier.slot(vertex);
            let touched = bars.iter().flatten().flatten().fold(slot, |touched, mask| touched | mask);
            let weight = set.weights[vertex as usize] as u64;
            room -= weight;
            let is_required = set.required.binary_search(&vertex).is_ok();
            steps.push(MixedStep { slot, weight, is_required, room, bars, touched });
        }
        let work = steps.len() as f64 * (4.0 * STATE_WORK * states(set, frontier.width) + 1000.0);
        Ok(Some(Self { steps, kinds, packing, work }))
    }

    pub fn counter<'a>(&'a self, shard: Shard, budget: &'a Budget) -> Method<'a> {
        Method::new(self.work, move || {
            let total = match self.packing.words() {
                ..=2 => sweep(&MixedRule::<2>(self), shard, budget),
                _ => sweep(&MixedRule::<MOST_WORDS>(self), shard, budget),
            };
            Ok(total?.count)
        })
    }
}

/// The vertices between which a piece of any kind attacks, either way.
fn neighbours(set: &MixedSet) -> Relation {
    let mut others: Graph = (0..set.len()).map(|_| [0_u32; 0]).collect();
    let mut families = Vec::new();
    for kind in &set.kinds {
        others = others.union(&kind.attacks.others);
        families.extend_from_slice(&kind.attacks.families);
    }
    Relation { families, others }.mutual()
}

/// A guess at the most states of a layer. Only the pieces near the frontier show in the masks.
fn states(set: &MixedSet, width: u32) -> f64 {
    let width = f64::from(width);
    let arrangements =
        |quota: usize| (0..quota.min(64)).map(|placed| (width / (placed + 1) as f64).max(1.0)).product::<f64>();
    let few_pieces: f64 = set.kinds.iter().map(|kind| arrangements(kind.quota)).product();
    let many_pieces = (0.6 * width * (1.0 + set.kinds.len() as f64).log2()).exp2();
    let numbers: f64 = set.kinds.iter().map(|kind| (1.0 + kind.quota as f64).sqrt()).product();
    few_pieces.min(many_pieces) * numbers
}

/// The sweep with states of so many words.
struct MixedRule<'a, const WORDS: usize>(&'a MixedSweep);

impl<const WORDS: usize> Rule for MixedRule<'_, WORDS> {
    type State = [u64; WORDS];

    fn steps(&self) -> usize {
        self.0.steps.len()
    }

    fn start(&self) -> Self::State {
        let mut state = [0; WORDS];
        for kind in &self.0.kinds {
            kind.left.set(&mut state, kind.quota);
        }
        state
    }

    fn bits(&self) -> u32 {
        self.0.packing.bits
    }

    #[inline]
    fn advance(&self, step: usize, state: Self::State, _score: i32, mut next: impl FnMut(Self::State, i32)) {
        let step = &self.0.steps[step];
        let kinds = &self.0.kinds;
        let mut passed = state;
        let mut pieces_left = 0;
        for kind in kinds {
            kind.barred.set(&mut passed, kind.barred.get(&state) & !step.slot);
            pieces_left += kind.left.get(&state);
        }
        if !step.is_required && pieces_left <= step.room {
            next(passed, 0);
        }
        for (kind, bars) in kinds.iter().zip(&step.bars) {
            let Some(bars) = bars else { continue };
            let Some(left) = kind.left.get(&state).checked_sub(step.weight) else { continue };
            if kind.barred.get(&state) & step.slot != 0 || pieces_left - step.weight > step.room {
                continue;
            }
            let mut child = passed;
            kind.left.set(&mut child, left);
            for (other, bar) in kinds.iter().zip(bars) {
                // The mask of a kind that is used up would only keep equal states apart.
                let barred = if other.left.get(&child) == 0 { 0 } else { other.barred.get(&child) | bar };
                other.barred.set(&mut child, barred);
            }
            next(child, 0);
        }
    }

    #[inline]
    fn family(&self, step: usize, state: Self::State) -> Self::State {
        let mut family = [0; WORDS];
        for kind in &self.0.kinds {
            kind.barred.set(&mut family, kind.barred.get(&state) & !self.0.steps[step].touched);
        }
        family
    }
}
