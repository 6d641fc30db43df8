//! All the moves of a rider, captures included, as the cliques of its [lines](super::lines) and a few others.

use super::lines::{self, Landing};
use crate::budget::Meter;
use crate::graph::Graph;
use crate::mover::lines::split;
use crate::piece::Rule;
use crate::questions::lattice::Lattice;
use crate::solvers::walks::Cliques;
use crate::{Budget, Mover, Offset, Result, Square};

/// The moves of a board, in space that grows with its squares and not with the length of the rides.
pub(crate) struct RideCliques<'a> {
    mover: &'a Mover,
    lattice: Lattice,
    /// By lattice index, the squares of each stretch, with the enemies that can be captured at its ends.
    pub cliques: Cliques,
    /// The rules for the other moves.
    rest: Vec<Rule>,
    _meter: Meter,
}

impl<'a> RideCliques<'a> {
    /// Whether the piece has an endless ride that goes both ways, without which there are no cliques.
    pub fn suit(mover: &Mover) -> bool {
        !split(mover).0.is_empty()
    }

    pub fn new(mover: &'a Mover, lattice: Lattice, budget: &Budget) -> Result<Self> {
        let (slides, rest) = split(mover);
        let mut meter = Meter::new(budget)?;
        let entries = (lattice.len() * slides.len()) as u64;
        meter.hold(16 * entries + 32 * lattice.len() as u64)?;
        budget.begin("following the lines", Some(entries));
        let position = mover.position();
        let leap_from = |cell: u32, leap: Offset| {
            let Some((to, is_flipped)) = mover.board().fold(lattice.square(cell), leap) else {
                return Landing::Blocked;
            };
            if position.is_empty(to) {
                Landing::Free(lattice.index(to), leap.mirrored_if(is_flipped))
            } else if position.has_enemy_on(to) && slides.iter().any(|slide| slide.captures_by(leap)) {
                Landing::Capture(lattice.index(to))
            } else {
                Landing::Blocked
            }
        };
        let directions: Vec<[Offset; 2]> = slides.iter().map(|slide| [slide.leap, -slide.leap]).collect();
        let is_free = |cell: u32| position.is_empty(lattice.square(cell));
        let mut members = Graph::default();
        lines::follow(lattice.len(), &directions, is_free, leap_from, budget, |stretch| {
            if stretch.len() > 1 {
                members.push_set(stretch.iter().copied());
            }
        })?;
        Ok(Self { mover, lattice, cliques: Cliques::new(members, lattice.len()), rest, _meter: meter })
    }

    /// Replaces `squares` with the moves from `from` that are in none of its cliques, and returns the work done.
    pub fn other_moves(&self, from: Square, squares: &mut Vec<Square>) -> Result<u64> {
        squares.clear();
        if self.rest.is_empty() || !self.mover.position().is_empty(from) {
            return Ok(1);
        }
        self.mover.moves_by(&self.rest, from, squares)?;
        let work = squares.len() as u64 + 64;
        squares.retain(|&to| !self.cliques.are_adjacent(self.lattice.index(from), self.lattice.index(to)));
        Ok(work)
    }
}
