//! The tours whose set of moves a group of isometries leaves as it is, through the quotient graph.
//!
//! The group acts on such a tour as on a polygon. If it only *turns* it, the tour lies over a
//! Hamiltonian cycle of the quotient whose voltages add up to a generator (Gross and Tucker,
//! "Topological Graph Theory", 1987). If it also *reverses* it, the tour lies over a Hamiltonian
//! path, which ends where the tour crosses an axis: on a vertex, or in the middle of a move.
//!
//! The quotient is the graph divided by the group's order, and is searched or swept like any other.
//! Its tours are said to lie *below* the symmetric tours, which are their *lifts*.

mod group;
mod labelled;
mod lift;
mod problem;
mod quotient;
mod search;
mod solve;

pub(crate) use problem::{Symmetric, moves};
