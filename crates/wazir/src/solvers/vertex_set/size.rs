//! Which sizes of set are counted, and how the counts of several sizes are packed into one number.

use num_bigint::BigUint;

/// The number of pieces in the answers that are wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Size {
    /// So many pieces, and it is known that no answer has a better size. Some methods need to know that.
    Best(usize),
    /// So many pieces, whether or not that is best.
    Exactly(usize),
    /// Any number of pieces. A set of `k` pieces counts as 2^(8 * `stride` * `k`). So a stride of 0 adds up the counts
    /// of all sizes, and a long one keeps each in `stride` bytes of its own (Kronecker substitution).
    Any { stride: usize },
}

impl Size {
    /// The total over all sizes.
    pub const ANY: Self = Self::Any { stride: 0 };

    /// Every size apart. The stride has room for more than 2^`vertices`. Burnside's sum may carry from one size into
    /// the next, but is an exact multiple of the packed mean.
    pub fn each(vertices: usize) -> Self {
        Self::Any { stride: (vertices + 4).div_ceil(8) }
    }

    /// The number of pieces, unless any will do.
    pub fn pieces(self) -> Option<usize> {
        match self {
            Self::Best(pieces) | Self::Exactly(pieces) => Some(pieces),
            Self::Any { .. } => None,
        }
    }

    /// The same kind of size, with another number of pieces.
    pub fn map(self, change: impl Fn(usize) -> usize) -> Self {
        match self {
            Self::Best(pieces) => Self::Best(change(pieces)),
            Self::Exactly(pieces) => Self::Exactly(change(pieces)),
            any => any,
        }
    }

    /// The size that is left to place once `pieces` stand. `None` if they are too many.
    pub fn less(self, pieces: usize) -> Option<Self> {
        self.pieces().is_none_or(|all| all >= pieces).then(|| self.map(|all| all - pieces))
    }

    /// The bits by which a packed count moves left when each of its sets gains `pieces`.
    pub fn shift(self, pieces: usize) -> usize {
        if let Self::Any { stride } = self { 8 * stride * pieces } else { 0 }
    }

    /// The count of the sets of this size that have `pieces` fixed pieces and any choice of some further orbits.
    /// Each entry of `orbits` is a weight and the number of orbits that have it.
    pub fn with_any(self, pieces: usize, orbits: &[(usize, usize)]) -> BigUint {
        let one = || BigUint::from(1_u8);
        let Some(wanted) = self.pieces() else {
            // The generating function is x^pieces times (1 + x^weight) for each orbit.
            let factor = |&(weight, count): &(usize, usize)| (one() + (one() << self.shift(weight))).pow(count as u32);
            return orbits.iter().map(factor).product::<BigUint>() << self.shift(pieces);
        };
        let Some((&(weight, count), rest)) = orbits.split_first() else {
            return if pieces == wanted { one() } else { BigUint::ZERO };
        };
        let mut total = BigUint::ZERO;
        let mut binomial = one();
        for taken in (0..=count).take_while(|taken| pieces + taken * weight <= wanted) {
            total += &binomial * self.with_any(pieces + taken * weight, rest);
            binomial = binomial * (count - taken) / (taken + 1);
        }
        total
    }

    /// The count for this size, where `counts[k]` sets have `k` pieces.
    pub fn pack(self, counts: Vec<BigUint>) -> BigUint {
        match self {
            Self::Best(pieces) | Self::Exactly(pieces) => counts.into_iter().nth(pieces).unwrap_or_default(),
            Self::ANY => counts.into_iter().sum(),
            Self::Any { stride } => {
                let padded = |count: BigUint| count.to_bytes_le().into_iter().chain(std::iter::repeat(0)).take(stride);
                BigUint::from_bytes_le(&counts.into_iter().flat_map(padded).collect::<Vec<_>>())
            }
        }
    }

    /// The reverse of [`pack`](Self::pack) for [`each`](Self::each): each size with its count, from the least to the
    /// greatest that has any.
    pub fn unpack(self, count: &BigUint) -> Vec<(usize, BigUint)> {
        let bytes = count.to_bytes_le();
        let counts = bytes.chunks((self.shift(1) / 8).max(1)).map(BigUint::from_bytes_le);
        counts.enumerate().skip_while(|(_, count)| *count == BigUint::ZERO).collect()
    }
}
