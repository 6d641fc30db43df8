//! The fractional cover, and the bound that it proves.
//!
//! Give each uncovered vertex a price, and let a piece's *saving* be the prices of the vertices
//! that it covers, less its weight. A cover pays every price at least once, so it has at least as many
//! pieces as the sum of the prices less the sum of the positive savings. That holds for any
//! prices at all, and is worked out in whole numbers. The simplex method only suggests good ones.

use super::instance::{Instance, Lists};
use super::simplex::Tableau;
use crate::budget::Reservation;
use crate::graph::bits::{Bits, Wide, widest};
use crate::{Budget, Result};

/// The most vertices for which a dense tableau pays.
pub(super) const MOST_VERTICES: usize = 1024;
/// Prices are in fixed point, and this is the price of one piece.
pub(super) const UNIT: i64 = 1 << 20;

/// A problem with its fractional cover solved.
pub(super) struct Relaxation {
    pub lists: Lists,
    /// The orbits that may take pieces.
    pub allowed: Wide,
    /// The orbits that must be covered.
    pub open: Wide,
    pub tableau: Tableau,
    _memory: Reservation,
}

impl Relaxation {
    pub fn new(instance: &Instance, budget: &Budget) -> Result<Self> {
        let count = instance.variant.orbits.count(instance.len());
        let memory = budget.reserve(4 * (count as u64 + 8).pow(2) + instance.list_bytes())?;
        let lists = instance.lists(budget)?;
        let (allowed, open) = instance.sets();
        let mut tableau = Tableau::new(&lists.coverers, &lists.weights);
        for _ in 0..count {
            budget.check()?;
            let is_solved = widest(
                #[inline(always)]
                || tableau.solve(&allowed, &open, f32::INFINITY, 16),
            );
            if is_solved {
                break;
            }
        }
        Ok(Self { lists, allowed, open, tableau, _memory: memory })
    }

    /// No cover has fewer pieces.
    pub fn bound(&self) -> usize {
        let bound = self.price(&self.tableau, &self.open).bound(&self.allowed);
        (bound.max(0) as u64).div_ceil(UNIT as u64) as usize
    }

    /// What the `tableau`'s prices of the `open` vertices come to.
    #[inline(always)]
    pub fn price(&self, tableau: &Tableau, open: &Wide) -> Pricing {
        let mut savings: Vec<i64> = self.lists.weights.iter().map(|&weight| -UNIT * weight as i64).collect();
        let mut total = 0;
        for (vertex, price) in tableau.prices().filter(|&(vertex, _)| open.has(vertex)) {
            let price = ((price * UNIT as f32) as i64).clamp(0, UNIT << 10);
            total += price;
            for &piece in self.lists.coverers.targets(vertex) {
                savings[piece as usize] += price;
            }
        }
        Pricing { total, savings }
    }
}

/// The sum of some prices, and each piece's saving at those prices. Both are in [`UNIT`]s.
pub(super) struct Pricing {
    pub total: i64,
    pub savings: Vec<i64>,
}

impl Pricing {
    /// The fewest of the `allowed` pieces that a cover can have, in [`UNIT`]s.
    #[inline(always)]
    pub fn bound(&self, allowed: &Wide) -> i64 {
        self.total - allowed.members().map(|piece| self.savings[piece as usize].max(0)).sum::<i64>()
    }
}
