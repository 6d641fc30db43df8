//! The sweep for colourings. The colours are alike, so a state has their masks sorted, and leaves out empty ones.

use crate::engine::Shard;
use crate::engine::choice::{Method, STATE_WORK};
use crate::engine::sweep::{Rule, sweep};
use crate::graph::{Layout, Relation};
use crate::solvers::kinds::frontier::{BitField, Frontier, MOST_WORDS, Packing};
use crate::{Budget, Result};

/// The most masks in a state.
const MOST_MASKS: usize = 31;

/// A state's masks from the largest down, with room for one that a step adds.
type Masks = [u64; MOST_MASKS + 1];

/// What happens at one vertex.
struct ColourStep {
    slot: u64,
    /// The slots of its later neighbours.
    bars: u64,
}

pub(super) struct ColourSweep {
    steps: Vec<ColourStep>,
    colours: usize,
    /// Where a state keeps its masks. No more than these are ever other than empty.
    fields: Vec<BitField>,
    packing: Packing,
    /// A guess at the work.
    work: f64,
}

impl ColourSweep {
    /// `None` if its states would be too large.
    pub fn new(conflicts: &Relation, layout: &Layout, colours: usize, budget: &Budget) -> Result<Option<Self>> {
        let Some(frontier) = Frontier::narrowest(conflicts, layout, budget)? else { return Ok(None) };
        let _memory = budget.reserve(24 * conflicts.len() as u64)?;
        let mut steps = Vec::with_capacity(conflicts.len());
        // A vertex shows in its colour's mask until the step of its last neighbour.
        let mut leaving = vec![0; conflicts.len()];
        let mut showing = 0;
        let mut most_showing = 1;
        for (step, &vertex) in frontier.order.iter().enumerate() {
            let last = conflicts.of(vertex).map(|other| frontier.rank(other) as usize).fold(step, usize::max);
            leaving[last] += 1;
            showing = showing + 1 - leaving[step];
            most_showing = most_showing.max(showing);
            steps.push(ColourStep { slot: frontier.slot(vertex), bars: frontier.later(vertex, conflicts.of(vertex)) });
        }
        let masks = colours.clamp(1, most_showing);
        let mut packing = Packing::default();
        let fields = (0..masks.min(MOST_MASKS)).map(|_| packing.field(frontier.width)).collect();
        if masks > MOST_MASKS || packing.words() > MOST_WORDS {
            return Ok(None);
        }
        let showing = most_showing as f64;
        let states = ((colours as f64).min(2.0 + showing / 4.0) - 0.7).max(1.0).powf(showing);
        let work = steps.len() as f64 * (2.0 * STATE_WORK * colours as f64 * states + 1000.0);
        Ok(Some(Self { steps, colours, fields, packing, work }))
    }

    pub fn counter<'a>(&'a self, shard: Shard, budget: &'a Budget) -> Method<'a> {
        Method::new(self.work, move || {
            let total = match self.packing.words() {
                ..=2 => sweep(&ColourRule::<2>(self), shard, budget),
                _ => sweep(&ColourRule::<MOST_WORDS>(self), shard, budget),
            };
            Ok(total?.count)
        })
    }
}

/// The sweep with states of so many words.
struct ColourRule<'a, const WORDS: usize>(&'a ColourSweep);

impl<const WORDS: usize> ColourRule<'_, WORDS> {
    /// The masks of `state`, without the slots in `cleared`.
    #[inline(always)]
    fn unpack(&self, state: &[u64; WORDS], cleared: u64) -> Masks {
        let mut masks = [0; MOST_MASKS + 1];
        for (mask, field) in masks.iter_mut().zip(&self.0.fields) {
            *mask = field.get(state) & !cleared;
        }
        masks
    }

    #[inline(always)]
    fn pack(&self, mut masks: Masks) -> [u64; WORDS] {
        masks[..=self.0.fields.len()].sort_unstable_by(|one, other| other.cmp(one));
        let mut state = [0; WORDS];
        for (field, mask) in self.0.fields.iter().zip(masks) {
            field.set(&mut state, mask);
        }
        state
    }
}

impl<const WORDS: usize> Rule for ColourRule<'_, WORDS> {
    type State = [u64; WORDS];

    fn steps(&self) -> usize {
        self.0.steps.len()
    }

    fn start(&self) -> Self::State {
        [0; WORDS]
    }

    fn bits(&self) -> u32 {
        self.0.packing.bits
    }

    #[inline]
    fn advance(&self, step: usize, state: Self::State, _score: i32, mut next: impl FnMut(Self::State, i32)) {
        let ColourStep { slot, bars } = self.0.steps[step];
        let passed = self.unpack(&state, slot);
        let with_colour = |index: usize| {
            let mut masks = passed;
            masks[index] |= bars;
            self.pack(masks)
        };
        let mut showing = 0;
        for mask in self.0.fields.iter().map(|field| field.get(&state)).take_while(|&mask| mask != 0) {
            if mask & slot == 0 {
                next(with_colour(showing), 0);
            }
            showing += 1;
        }
        // Each colour with an empty mask leads to the same state.
        if showing < self.0.colours {
            let child = with_colour(showing);
            (showing..self.0.colours).for_each(|_| next(child, 0));
        }
    }

    #[inline]
    fn family(&self, step: usize, state: Self::State) -> Self::State {
        let ColourStep { slot, bars } = self.0.steps[step];
        self.pack(self.unpack(&state, slot | bars))
    }
}
