//! The steps of sweeps as sparse matrices, from one set of states to the next.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::counts::Transition;
use crate::budget::Meter;
use crate::engine::state::{State, scramble};
use crate::graph::NONE;
use crate::{Budget, Result};

/// The states before some step, in the order of their counts.
pub(super) struct StateList {
    pub states: Vec<u128>,
    /// A number that no other list has.
    number: usize,
}

impl StateList {
    pub fn len(&self) -> usize {
        self.states.len()
    }

    pub fn bytes(&self) -> u64 {
        size_of_val(&self.states[..]) as u64
    }
}

/// What one kind of step does to one layer.
pub(super) struct Matrix {
    pub next: Arc<StateList>,
    pub transitions: Vec<Transition>,
    /// What each transition adds to a score. It is empty for a rule that keeps no scores.
    pub gains: Vec<i32>,
}

/// The children of some states, in the order of their parents.
#[derive(Default)]
pub(super) struct Children {
    pub states: Vec<u128>,
    /// What the step to each child adds to a score. It is empty for a rule that keeps no scores.
    pub gains: Vec<i32>,
}

/// The steps that have been taken, as many as fit in half the memory.
#[derive(Default)]
pub(super) struct Recording {
    /// The layers, by a hash that does not depend on the order of the states.
    layers: FxHashMap<u64, Arc<StateList>>,
    /// The matrices, by the number of their layer and the kind of their step.
    matrices: FxHashMap<(usize, u32), Arc<Matrix>>,
    /// How many layers have been numbered.
    layers_made: usize,
    /// The memory that the layers and matrices take.
    bytes: u64,
}

/// The bytes that a state takes while it is being recorded, and those of a transition.
const STATE_BYTES: u64 = 80;
const TRANSITION_BYTES: u64 = 16;

/// The children of this many states are looked up together, so that their waits for memory overlap.
const BATCH: usize = 64;

impl Recording {
    pub fn bytes(&self) -> u64 {
        self.bytes
    }

    /// The layer of one state.
    pub fn start(&mut self, state: u128) -> Arc<StateList> {
        let mut numbering = Numbering::new(1);
        numbering.number(state);
        self.layer(numbering, &mut [], true)
    }

    /// The matrix of a step of some `kind` from `layer`. If it is not recorded, it is made with `children`, which
    /// appends the children of a state to a list.
    pub fn matrix(
        &mut self,
        layer: &StateList,
        kind: u32,
        children: &dyn Fn(u128, &mut Children),
        budget: &Budget,
    ) -> Result<Arc<Matrix>> {
        if let Some(matrix) = self.matrices.get(&(layer.number, kind)) {
            return Ok(matrix.clone());
        }
        let mut meter = Meter::new(budget)?;
        meter.hold(STATE_BYTES * layer.len() as u64)?;
        let mut numbering = Numbering::new(layer.len());
        let mut transitions = Vec::new();
        let mut found = Children::default();
        for (first, states) in (0..).step_by(BATCH).zip(layer.states.chunks(BATCH)) {
            let batch_start = transitions.len();
            for (parent, &state) in (first..).zip(states) {
                children(state, &mut found);
                transitions.resize(batch_start + found.states.len(), Transition { parent, child: NONE });
            }
            let bytes = STATE_BYTES * (numbering.states.len() + found.states.len()) as u64
                + TRANSITION_BYTES * transitions.len() as u64
                + (size_of::<i32>() * found.gains.capacity()) as u64;
            // More transitions than 32 bits can number count as a lack of memory, on any machine.
            let bytes = if transitions.len() < 1 << 31 { bytes } else { u64::MAX };
            meter.step(4 * BATCH as u64, bytes, budget)?;
            for (transition, child) in transitions[batch_start..].iter_mut().zip(found.states.drain(..)) {
                transition.child = numbering.number(child);
            }
        }
        transitions.shrink_to_fit();
        let has_room = self.bytes < budget.memory_left();
        let next = self.layer(numbering, &mut transitions, has_room);
        let matrix = Arc::new(Matrix { next, transitions, gains: found.gains });
        if has_room {
            self.bytes += size_of_val(&matrix.transitions[..]) as u64;
            self.bytes += (size_of::<i32>() * matrix.gains.capacity()) as u64;
            self.matrices.insert((layer.number, kind), matrix.clone());
        }
        Ok(matrix)
    }

    /// The layer of the states in `numbering`. If it was recorded in another order, the `transitions` into it are
    /// renumbered to that order. If it is new, it is recorded if `may_keep`.
    fn layer(&mut self, numbering: Numbering, transitions: &mut [Transition], may_keep: bool) -> Arc<StateList> {
        let hash = numbering.states.iter().fold(0, |sum: u64, &state| sum.wrapping_add(scramble(state, 0)));
        if let Some(known) = self.layers.get(&hash)
            && let Some(numbers) = numbering.numbers_in(&known.states)
        {
            for transition in transitions {
                transition.child = numbers[transition.child as usize];
            }
            return known.clone();
        }
        self.layers_made += 1;
        let mut states = numbering.states;
        states.shrink_to_fit();
        let layer = Arc::new(StateList { states, number: self.layers_made });
        if may_keep {
            self.bytes += layer.bytes();
            self.layers.insert(hash, layer.clone());
        }
        layer
    }
}

/// Numbers states as they come. Its table holds only the numbers, and so is an eighth the size of a map.
struct Numbering {
    states: Vec<u128>,
    /// Open addressing, at most half full.
    slots: Vec<u32>,
}

impl Numbering {
    fn new(expected: usize) -> Self {
        Self { states: Vec::with_capacity(expected), slots: vec![NONE; (3 * expected + 2).next_power_of_two()] }
    }

    /// The slot that has `state`, or is free for it.
    #[inline]
    fn slot(&self, state: u128) -> usize {
        let mut slot = (state.hash() >> (64 - self.slots.len().trailing_zeros())) as usize;
        while self.slots[slot] != NONE && self.states[self.slots[slot] as usize] != state {
            slot = (slot + 1) & (self.slots.len() - 1);
        }
        slot
    }

    /// The number of `state`, which gets the next one if it is new.
    #[inline]
    fn number(&mut self, state: u128) -> u32 {
        if 2 * self.states.len() >= self.slots.len() {
            self.slots = vec![NONE; 2 * self.slots.len()];
            for (number, &state) in (0..).zip(&self.states) {
                let slot = self.slot(state);
                self.slots[slot] = number;
            }
        }
        let slot = self.slot(state);
        if self.slots[slot] == NONE {
            self.slots[slot] = self.states.len() as u32;
            self.states.push(state);
        }
        self.slots[slot]
    }

    /// Where each state is among `others`, if they are the same states.
    fn numbers_in(&self, others: &[u128]) -> Option<Vec<u32>> {
        let mut numbers = vec![NONE; self.states.len()];
        for (number, &state) in (0..).zip(others) {
            let own_number = self.slots[self.slot(state)];
            *numbers.get_mut(own_number as usize)? = number;
        }
        (others.len() == numbers.len()).then_some(numbers)
    }
}
