//! Counting the cycles of a long strip from the instance of a short one.

use num_bigint::BigUint;

use super::frontier::Frontier;
use crate::engine::strip::Stretch;
use crate::solvers::hamiltonian::problem::Hamiltonian;
use crate::solvers::hamiltonian::reduction::{Instance, Purpose};
use crate::solvers::hamiltonian::survey::Survey;
use crate::{Budget, Result};

impl Hamiltonian {
    /// The number of tours of the long strip that this problem stands for, unless that is better counted whole.
    /// The given ends must differ.
    pub fn count_stretched(&self, stretch: &Stretch, budget: &Budget) -> Result<Option<BigUint>> {
        // What a survey proves of the short strip need not hold for the long one.
        let instance = Instance::new(self, &Survey::blank(self), Purpose::Count);
        let cycles = instance.count_stretched::<false>(stretch, budget)?;
        Ok(cycles.map(|cycles| cycles << u8::from(self.is_doubled())))
    }
}

impl Instance {
    /// The number of cycles of the long strip, unless that is better counted whole. `SKIPS` says whether some nodes
    /// are optional.
    pub fn count_stretched<const SKIPS: bool>(&self, stretch: &Stretch, budget: &Budget) -> Result<Option<BigUint>> {
        let order = self.nodes_in(&stretch.order);
        let steps_per_vertex = self.nodes.of(0).len();
        if let Some(rule) = Frontier::<u64, SKIPS>::new(self, &order, budget)? {
            return stretch.count(&rule, steps_per_vertex, budget);
        }
        match Frontier::<u128, SKIPS>::new(self, &order, budget)? {
            Some(rule) => stretch.count(&rule, steps_per_vertex, budget),
            None => stretch.decline(budget),
        }
    }
}
