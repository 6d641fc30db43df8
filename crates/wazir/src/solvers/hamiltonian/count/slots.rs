//! The state of the frontier, packed: a small code for each of its slots.

use crate::engine::state::State;

/// The code of a node with no edge yet, and of a slot with no node.
pub(super) const BARE: usize = 0;

/// The code of a node with both its edges.
pub(super) const INNER: usize = 1;

/// A node with one edge is the end of a path. Its code is this plus the slot of the other end.
pub(super) const END: usize = 2;

/// A state of the frontier: a code for each slot.
pub(crate) trait Slots: State {
    /// The bits of a code.
    const BITS: usize;

    /// How many slots there are.
    const SLOTS: usize;

    /// The state with `code` in `slot`, and nothing else.
    fn only(slot: usize, code: usize) -> Self;

    /// The state with the two ends of a path, and nothing else.
    fn path(one: usize, other: usize) -> Self {
        Self::only(one, END + other).xor(Self::only(other, END + one))
    }

    /// The code in `slot`.
    fn code(self, slot: usize) -> usize;

    /// The exclusive or, which writes codes into blank slots and erases equal ones.
    fn xor(self, other: Self) -> Self;

    /// How many edges each node has, but not where its path ends, for the slots whose bits are set in `mask`.
    fn degrees(self, mask: Self) -> Self;

    /// Makes inner each bare node whose slot has the code [`INNER`] in `slots`.
    fn fade(self, slots: Self) -> Self;

    /// The inner nodes and the ends, as sets in which each slot has a bit of its own.
    fn sets(self) -> (u64, u64);
}

/// The lowest bit of each code of `$bits` bits in a word.
macro_rules! low_bits {
    ($integer:ty, $bits:expr) => {
        (<$integer>::MAX >> (<$integer>::BITS % $bits)) / ((1 << $bits) - 1)
    };
}

/// Turns each code of `$bits` bits in a word into 0 (bare), 1 (inner) or its top bit (an end).
macro_rules! degrees {
    ($word:expr, $integer:ty, $bits:expr) => {{
        const LOW: $integer = low_bits!($integer, $bits);
        const TOP: $integer = LOW << ($bits - 1);
        // A code of `END` or more is not zero once halved, and so carries into its top bit when all ones are added.
        let ends = ((($word >> 1) & (TOP - LOW)) + (TOP - LOW)) & TOP;
        ends | ($word & LOW & !(ends >> ($bits - 1)))
    }};
}

/// Turns each code of `$bits` bits in a word into 1 if it is bare, and else into 0.
macro_rules! bare {
    ($word:expr, $integer:ty, $bits:expr) => {{
        let degrees = degrees!($word, $integer, $bits);
        !(degrees | degrees >> ($bits - 1)) & low_bits!($integer, $bits)
    }};
}

/// Implements [`Slots`] for an `$integer`, as `$slots` codes of `$bits` bits.
macro_rules! integer_slots {
    ($integer:ty, $bits:expr, $slots:expr) => {
        impl Slots for $integer {
            const BITS: usize = $bits;
            const SLOTS: usize = $slots;

            fn only(slot: usize, code: usize) -> Self {
                (code as Self) << ($bits * slot)
            }

            #[inline(always)]
            fn code(self, slot: usize) -> usize {
                (self >> ($bits * slot)) as usize & ((1 << $bits) - 1)
            }

            #[inline(always)]
            fn xor(self, other: Self) -> Self {
                self ^ other
            }

            #[inline(always)]
            fn degrees(self, mask: Self) -> Self {
                degrees!(self, $integer, $bits) & mask
            }

            #[inline(always)]
            fn fade(self, slots: Self) -> Self {
                self | bare!(self, $integer, $bits) & slots
            }

            #[inline(always)]
            fn sets(self) -> (u64, u64) {
                let degrees = self.degrees(Self::MAX);
                // 64 is not a multiple of 5, so the slots of a high word fall between the others.
                let fold = |set: Self| set as u64 | set.unbounded_shr(64) as u64;
                let low = low_bits!($integer, $bits);
                (fold(degrees & low), fold(degrees >> ($bits - 1) & low))
            }
        }
    };
}

integer_slots!(u64, 4, 14);
integer_slots!(u128, 5, 25);

/// The state for the widest frontiers, with a byte for each slot.
#[cfg(not(target_family = "wasm"))]
pub(super) type WideSlots = [u64; 8];
/// A browser has no memory for a wider frontier, and is spared a copy of the sweep.
#[cfg(target_family = "wasm")]
pub(super) type WideSlots = u128;

#[cfg(not(target_family = "wasm"))]
impl Slots for WideSlots {
    const BITS: usize = 8;
    const SLOTS: usize = 62;

    fn only(slot: usize, code: usize) -> Self {
        let mut state = Self::ZERO;
        state[slot / 8] = (code as u64) << (8 * (slot % 8));
        state
    }

    #[inline(always)]
    fn code(self, slot: usize) -> usize {
        usize::from((self[slot / 8] >> (8 * (slot % 8))) as u8)
    }

    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        std::array::from_fn(|word| self[word] ^ other[word])
    }

    #[inline(always)]
    fn degrees(self, mask: Self) -> Self {
        std::array::from_fn(|word| degrees!(self[word], u64, 8) & mask[word])
    }

    #[inline(always)]
    fn fade(self, slots: Self) -> Self {
        std::array::from_fn(|word| self[word] | bare!(self[word], u64, 8) & slots[word])
    }

    #[inline(always)]
    fn sets(self) -> (u64, u64) {
        let degrees = self.degrees(Self::ONES);
        let low = low_bits!(u64, 8);
        let bits = |word: usize, bit: u32| (degrees[word] >> bit) & low;
        let set = |bit| (0..8).fold(0, |set, word| set | (bits(word, bit) << word));
        (set(0), set(7))
    }
}
