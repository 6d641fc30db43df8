//! Which symmetric tours are wanted.

use super::group::PermutationGroup;
use crate::graph::{Action, Layout, Subgroup};
use crate::solvers::hamiltonian::cycle::Pair;
use crate::solvers::hamiltonian::problem::Hamiltonian;

/// A problem, and the isometries that must leave its tours as they are.
pub(crate) struct Symmetric<'a> {
    pub(super) problem: &'a Hamiltonian,
    pub(super) layout: &'a Layout,
    pub(super) action: &'a Action,
    pub(super) group: PermutationGroup,
}

impl<'a> Symmetric<'a> {
    /// The tours of `problem` that `subgroup` leaves unchanged. Its isometries must be among those of `action`.
    pub fn new(problem: &'a Hamiltonian, layout: &'a Layout, action: &'a Action, subgroup: &Subgroup) -> Self {
        Self { problem, layout, action, group: PermutationGroup::new(action, subgroup) }
    }

    /// The image of each vertex under each member of the group.
    pub(super) fn permutations(&self) -> Vec<&'a [u32]> {
        self.group.isometries.iter().map(|&isometry| self.action.permutation(isometry)).collect()
    }
}

/// The moves of a tour, as `[from, to]`. A `closed` one ends with the move back to its start.
pub(crate) fn moves(tour: &[u32], closed: bool) -> impl Iterator<Item = Pair> + Clone {
    let last = tour.last().filter(|_| closed).map(|&last| [last, tour[0]]);
    tour.windows(2).map(|pair| [pair[0], pair[1]]).chain(last)
}
