//! From a mover to the Hamiltonian problem.

use super::options::TourOptions;
use crate::budget::Reservation;
use crate::graph::Relation;
use crate::questions::arena::Arena;
use crate::questions::symmetry::AnswerClasses;
use crate::solvers::hamiltonian::Hamiltonian;
use crate::{Budget, Error, Mover, Offset, Result};

/// The tours of `arena` that `options` asks for, by plain rides of at most `reach` leaps, and the
/// memory that the moves hold.
pub(crate) fn problem(
    mover: &Mover,
    arena: &Arena,
    reach: u64,
    options: &TourOptions,
    budget: &Budget,
) -> Result<(Hamiltonian, Reservation)> {
    let leaps = mover.leaps();
    if let Some(leaps) = &leaps {
        // Refuse before anything is listed, if the leaps that stay on the board are too many.
        let moves = fewest_moves(arena, leaps);
        check_size(arena.len(), moves)?;
        drop(budget.reserve(Hamiltonian::bytes(arena.len(), moves as usize))?);
    }
    // The lists, and their reverse and union where moves are one-way.
    let (moves, memory) = arena.graph(12, budget, mover.lister(reach))?;
    check_size(arena.len(), moves.edge_count() as u64)?;
    // The way back across a twisted seam is upside down.
    let back = |&leap: &Offset| [-leap, -leap.mirrored_if(mover.board().wrap().is_twisted())];
    let symmetric = leaps.is_some_and(|leaps| leaps.iter().flat_map(back).all(|leap| leaps.contains(&leap)));
    let free = if symmetric { Hamiltonian::symmetric(moves) } else { Hamiltonian::new(moves) };
    let from = options.from.and_then(|square| arena.vertex(square));
    let to = options.to.and_then(|square| arena.vertex(square));
    Ok((Hamiltonian { from, to, closed: options.closed, ..free }, memory))
}

/// A lower bound on the number of moves that a leaper with these `leaps` has on `arena`.
fn fewest_moves(arena: &Arena, leaps: &[Offset]) -> u64 {
    let lattice = arena.lattice;
    let starts_along = |side: u32, leap: i64| (i64::from(side) - leap.abs()).max(0) as u64;
    let starts = |leap: &Offset| starts_along(lattice.columns, leap.columns) * starts_along(lattice.rows, leap.rows);
    let on_whole_board: u64 = leaps.iter().map(starts).sum();
    // A square that is missing takes away at most one move in and one move out for each leap.
    let missing_squares = (lattice.len() - arena.len()) as u64;
    on_whole_board.saturating_sub(2 * missing_squares * leaps.len() as u64)
}

/// The classes of tours that `options` asks for, of a `problem` that has every move.
pub(crate) fn classes(
    mover: &Mover,
    arena: &Arena,
    problem: &Hamiltonian,
    options: &TourOptions,
    budget: &Budget,
) -> Result<AnswerClasses> {
    if options.symmetry().is_plain() {
        return Ok(AnswerClasses::default());
    }
    let moves = Relation { families: Vec::new(), others: problem.moves.clone() };
    // A symmetry must leave each given end where it is.
    let alike = |one, other| one == other || ![problem.from, problem.to].contains(&Some(one));
    options.symmetry().classes(mover, &arena.layout(), &moves, alike, budget)
}

/// The solver numbers each move, and a few more for each square, in 32 bits.
fn check_size(squares: usize, moves: u64) -> Result<()> {
    if moves + 4 * squares as u64 >= 1 << 31 {
        return Err(Error::limit(
            "this tour needs a list of every move, and is past the limit of 2^31, counting 4 more for each square",
        ));
    }
    Ok(())
}
