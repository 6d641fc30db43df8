//! The states of a sweep over kinds. For each kind, a state has a mask of the vertices to come that it is barred from.
//!
//! A vertex has a bit of each mask, its *slot*, from the step of its first neighbour to its own step.

use crate::engine::choice::STATE_WORK;
use crate::engine::order;
use crate::graph::{Layout, Relation};
use crate::{Budget, Result};

/// The most words of a state.
pub(super) const MOST_WORDS: usize = 8;

/// An order of the vertices, with the slot of each.
pub(super) struct Frontier {
    pub order: Vec<u32>,
    /// The place of each vertex in `order`.
    rank: Vec<u32>,
    /// The slot of each vertex as a mask, which is 0 if no neighbour comes before it.
    slots: Vec<u64>,
    /// The most slots that are in use at once.
    pub width: u32,
}

impl Frontier {
    /// The narrowest order found for the mutual relation `neighbours`, if its slots fit in a word.
    pub fn narrowest(neighbours: &Relation, layout: &Layout, budget: &Budget) -> Result<Option<Self>> {
        order::best(neighbours, layout, budget, |order| {
            let frontier = Self::new(neighbours, order)?;
            // Each slot has at least two values.
            let states = (1_u128 << frontier.width) as f64;
            Some((STATE_WORK * states * order.len() as f64, frontier))
        })
    }

    fn new(neighbours: &Relation, order: &[u32]) -> Option<Self> {
        let mut rank = vec![0; order.len()];
        for (place, &vertex) in (0..).zip(order) {
            rank[vertex as usize] = place;
        }
        let mut slots = vec![0; order.len()];
        let mut in_use = 0_u64;
        let mut width = 1;
        for &vertex in order {
            in_use &= !slots[vertex as usize];
            for later in neighbours.of(vertex).filter(|&other| rank[other as usize] > rank[vertex as usize]) {
                if slots[later as usize] == 0 {
                    slots[later as usize] = 1_u64.checked_shl(in_use.trailing_ones())?;
                    width = width.max(in_use.trailing_ones() + 1);
                    in_use |= slots[later as usize];
                }
            }
        }
        Some(Self { order: order.to_vec(), rank, slots, width })
    }

    pub fn slot(&self, vertex: u32) -> u64 {
        self.slots[vertex as usize]
    }

    pub fn rank(&self, vertex: u32) -> u32 {
        self.rank[vertex as usize]
    }

    /// The slots of those `neighbours` of `vertex` that come after it.
    pub fn later(&self, vertex: u32, neighbours: impl Iterator<Item = u32>) -> u64 {
        neighbours.filter(|&other| self.rank(other) > self.rank(vertex)).fold(0, |mask, other| mask | self.slot(other))
    }
}

/// Some bits within one word of a state.
#[derive(Clone, Copy)]
pub(super) struct BitField {
    word: usize,
    shift: u32,
    mask: u64,
}

impl BitField {
    #[inline(always)]
    pub fn get(self, state: &[u64]) -> u64 {
        state[self.word] >> self.shift & self.mask
    }

    #[inline(always)]
    pub fn set(self, state: &mut [u64], value: u64) {
        state[self.word] = state[self.word] & !(self.mask << self.shift) | value << self.shift;
    }
}

/// Gives out the bits of a state, from the lowest.
#[derive(Default)]
pub(super) struct Packing {
    /// How many bits are given out or skipped.
    pub bits: u32,
}

impl Packing {
    /// The next field of `width` bits, from 1 to 64.
    pub fn field(&mut self, width: u32) -> BitField {
        if self.bits % u64::BITS + width > u64::BITS {
            self.bits = self.bits.next_multiple_of(u64::BITS);
        }
        let word = (self.bits / u64::BITS) as usize;
        let field = BitField { word, shift: self.bits % u64::BITS, mask: u64::MAX >> (u64::BITS - width) };
        self.bits += width;
        field
    }

    /// The number of words that hold the fields.
    pub fn words(&self) -> usize {
        self.bits.div_ceil(u64::BITS) as usize
    }
}
