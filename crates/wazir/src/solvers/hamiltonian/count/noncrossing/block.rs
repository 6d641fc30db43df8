//! Arrays of counts that all have the same number of 64-bit *limbs*, the lowest limb first.
//!
//! The sweep widens its counts before they could overflow, so nothing here carries out of a count.

use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::words::Ranks;
use crate::budget::Meter;
use crate::{Budget, Result};

/// The counts of the states of one pattern, by the rank of their words.
pub(super) struct Block(Box<[u64]>);

/// The memory of a block besides its counts: its entries in the lists of a layer, and the allocator's share.
pub(super) const OVERHEAD_BYTES: u64 = 128;

impl Block {
    /// The block of one count, which is 1.
    pub fn one() -> Self {
        Self(Box::new([1]))
    }

    /// The limbs of all the counts together.
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// The memory that a block takes if its [`len`](Self::len) is `len`.
    pub fn bytes_for(len: usize) -> u64 {
        OVERHEAD_BYTES + 8 * len as u64
    }

    /// Reads a limb of each cache line. No read waits for another, so this is the quick way to fetch the block.
    pub fn prefetch(&self) {
        std::hint::black_box(self.0.iter().step_by(8).fold(0, |all, limb| all | limb));
    }

    /// Adds each count of `other` to the count of the same rank.
    pub fn add(&mut self, other: &Self, limbs: usize) {
        with_constant(
            limbs,
            #[inline(always)]
            |limbs| {
                for (sum, count) in self.0.chunks_exact_mut(limbs).zip(other.0.chunks_exact(limbs)) {
                    add_count(sum, count);
                }
            },
        );
    }

    /// For each of the `ranks`, adds the count of `other` at the rank before to the count at the rank after.
    pub fn add_edited(&mut self, other: &Self, ranks: &[Ranks], limbs: usize) {
        with_constant(
            limbs,
            #[inline(always)]
            |limbs| {
                for &Ranks { before, after } in ranks {
                    let sum = &mut self.0[after as usize * limbs..][..limbs];
                    add_count(sum, &other.0[before as usize * limbs..][..limbs]);
                }
            },
        );
    }

    /// More than the sum of the counts, in units of their highest limb.
    pub fn sum_bound(&self, limbs: usize) -> u128 {
        self.0.chunks_exact(limbs).map(|count| u128::from(count[limbs - 1]) + 1).sum()
    }

    /// The count of a block that has just one.
    pub fn only_count(&self) -> BigUint {
        BigUint::from_bytes_le(&Vec::from_iter(self.0.iter().flat_map(|limb| limb.to_le_bytes())))
    }
}

/// Where a thread gets its blocks during a stage. It reuses those that are put back, which are still in the cache.
pub(super) struct Stock {
    /// By their [`len`](Block::len).
    spare: FxHashMap<usize, Vec<Block>>,
    /// The bytes of the blocks that it has made, less those of the blocks that it has freed.
    added_bytes: i64,
    meter: Meter,
}

impl Stock {
    pub fn new(budget: &Budget) -> Result<Self> {
        Ok(Self { spare: FxHashMap::default(), added_bytes: 0, meter: Meter::new(budget)? })
    }

    /// A block of `len` limbs that are all 0.
    pub fn zeros(&mut self, len: usize) -> Result<Block> {
        let mut block = self.take(len)?;
        block.0.fill(0);
        Ok(block)
    }

    pub fn copy(&mut self, original: &Block) -> Result<Block> {
        let mut block = self.take(original.len())?;
        block.0.copy_from_slice(&original.0);
        Ok(block)
    }

    /// The counts of `block`, which have `limbs` limbs, with `more_limbs` instead.
    pub fn widen(&mut self, block: Block, limbs: usize, more_limbs: usize) -> Result<Block> {
        if more_limbs == limbs {
            return Ok(block);
        }
        let mut wide = self.zeros(block.len() / limbs * more_limbs)?;
        for (wide, count) in wide.0.chunks_exact_mut(more_limbs).zip(block.0.chunks_exact(limbs)) {
            wide[..limbs].copy_from_slice(count);
        }
        self.added_bytes -= Block::bytes_for(block.len()) as i64;
        Ok(wide)
    }

    pub fn put_back(&mut self, block: Block) {
        self.spare.entry(block.len()).or_default().push(block);
    }

    /// A block of `len` limbs with any values.
    fn take(&mut self, len: usize) -> Result<Block> {
        if let Some(block) = self.spare.get_mut(&len).and_then(Vec::pop) {
            return Ok(block);
        }
        self.added_bytes += Block::bytes_for(len) as i64;
        self.meter.hold(self.added_bytes.max(0) as u64)?;
        Ok(Block(vec![0; len].into()))
    }
}

/// Calls `work` with `limbs`, which is a constant to the compiler if it is small. Loops over the limbs then unroll.
#[inline(always)]
fn with_constant(limbs: usize, mut work: impl FnMut(usize)) {
    match limbs {
        1 => work(1),
        2 => work(2),
        3 => work(3),
        4 => work(4),
        5 => work(5),
        6 => work(6),
        _ => work(limbs),
    }
}

#[inline(always)]
fn add_count(sum: &mut [u64], count: &[u64]) {
    let mut carry = false;
    for (sum, &limb) in sum.iter_mut().zip(count) {
        let (partial, first_carry) = sum.overflowing_add(limb);
        let (whole, second_carry) = partial.overflowing_add(u64::from(carry));
        *sum = whole;
        carry = first_carry | second_carry;
    }
    debug_assert!(!carry, "a count has overflowed");
}
