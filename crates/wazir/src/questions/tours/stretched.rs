//! The Hamiltonian problem of a short strip, which stands for a long one in a table.

use super::find::start;
use super::options::TourOptions;
use super::problem::problem;
use crate::budget::Reservation;
use crate::engine::Shard;
use crate::engine::strip::Stretch;
use crate::questions::arena::Arena;
use crate::questions::lattice::Lattice;
use crate::questions::tables::ShortStrip;
use crate::solvers::hamiltonian::Hamiltonian;
use crate::{Budget, Mover, Result};

/// The moves between the empty squares of a short strip, with the ends of the routes that are asked for.
pub(crate) struct ShortProblem {
    pub problem: Hamiltonian,
    pub stretch: Stretch,
    _memory: Reservation,
}

/// The problem of `options` on a [`ShortStrip`], if there is one and the given ends differ.
pub(crate) fn on_short_strip(
    mover: &Mover,
    options: &TourOptions,
    shard: Shard,
    budget: &Budget,
) -> Result<Option<ShortProblem>> {
    if options.from.is_some() && options.from == options.to {
        return Ok(None);
    }
    let (mover, _) = start(mover, options)?;
    let ends = options.from.into_iter().chain(options.to);
    let Some(short) = ShortStrip::new(&mover, ends, shard, budget)? else { return Ok(None) };
    let mut options = options.clone();
    options.from = options.from.map(|from| short.square(from));
    options.to = options.to.map(|to| short.square(to));
    let lattice = Lattice::new(short.mover.board(), "a tour")?;
    let arena = Arena::new(&short.mover, lattice, &[], budget)?;
    let (problem, memory) = problem(&short.mover, &arena, u64::MAX, &options, budget)?;
    Ok(Some(ShortProblem { problem, stretch: short.stretch(&arena.layout()), _memory: memory }))
}
