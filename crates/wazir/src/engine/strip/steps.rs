//! The steps of a sweep, by the numbers of their kinds. A block of them may be repeated without being listed again.

use std::ops::Range;

/// The steps of a rule in order, where `block` is followed by `repeats` further copies of itself.
pub(super) struct Steps {
    /// The number of the kind of each of the rule's steps.
    kinds: Vec<u32>,
    block: Range<usize>,
    repeats: usize,
}

impl Steps {
    /// Each of the rule's steps once.
    pub fn plain(kinds: Vec<u32>) -> Self {
        Self { kinds, block: 0..0, repeats: 0 }
    }

    pub fn repeating(kinds: Vec<u32>, block: Range<usize>, repeats: usize) -> Self {
        Self { kinds, block, repeats }
    }

    pub fn len(&self) -> usize {
        self.kinds.len() + self.added()
    }

    /// How many steps the copies of the block add.
    fn added(&self) -> usize {
        self.repeats * self.block.len()
    }

    /// The step of the rule that `step` is a copy of.
    pub fn in_rule(&self, step: usize) -> usize {
        match step.checked_sub(self.block.end) {
            None => step,
            Some(past_block) if past_block < self.added() => self.block.start + past_block % self.block.len(),
            Some(_) => step - self.added(),
        }
    }

    pub fn kind(&self, step: usize) -> u32 {
        self.kinds[self.in_rule(step)]
    }

    /// How many of the first steps are of the same kinds as the first of `other`.
    pub fn common(&self, other: &Self) -> usize {
        let head = ..self.block.end;
        let has_same_head = self.block == other.block && self.kinds[head] == other.kinds[head];
        let known = if has_same_head { self.block.end + self.added().min(other.added()) } else { 0 };
        let shorter = self.len().min(other.len());
        (known..shorter).find(|&step| self.kind(step) != other.kind(step)).unwrap_or(shorter)
    }
}
