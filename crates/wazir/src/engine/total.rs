//! The result of a sweep.

use std::cmp::Ordering;

use num_bigint::BigUint;

/// What a sweep counted.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Total {
    /// The number of runs that take every step, or of those with the best score. A sweep that looks for one
    /// run (`CHOICES`) keeps here the least of those runs' choices, as bits.
    pub count: BigUint,
    /// The best score, if there is any run.
    pub score: Option<i32>,
}

impl Total {
    /// The total of `count` runs of a rule that keeps no scores.
    pub(super) fn unscored(count: BigUint) -> Self {
        Self { score: (count != BigUint::ZERO).then_some(0), count }
    }

    /// Takes in the total of other runs.
    pub(super) fn merge<const CHOICES: bool>(&mut self, other: Self) {
        match other.score.cmp(&self.score) {
            Ordering::Less => {}
            Ordering::Greater => *self = other,
            Ordering::Equal if !CHOICES => self.count += other.count,
            Ordering::Equal if other.count < self.count => *self = other,
            Ordering::Equal => {}
        }
    }
}
