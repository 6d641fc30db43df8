//! Counting and listing the cycles of an instance, and so the tours.
//!
//! Every question becomes the Hamiltonian cycles of one undirected graph. An open tour gets a node that joins its
//! ends, and a piece that cannot retrace its moves gets two nodes for each square.
//!
//! `choice` picks among three ways to count: the `frontier` rule (perhaps on `half` of a symmetric graph),
//! the `held_karp` rule, and backtracking over edges (`tree`). Where the paths cannot cross, the `noncrossing` sweep
//! stands in for the first. `list` goes through the cycles by backtracking, or through the frontier's states
//! if the graph is `narrow`.

mod choice;
mod frontier;
mod half;
mod held_karp;
mod length;
mod list;
mod meeting;
mod narrow;
mod noncrossing;
mod order;
mod pairings;
mod skipping;
mod slots;
mod steps;
mod stretched;
mod sweeps;
#[cfg(test)]
mod tests;
mod tree;

pub(crate) use frontier::Frontier;
pub(crate) use held_karp::HeldKarp;
pub(crate) use length::Length;
pub(crate) use noncrossing::{Noncrossing, Visits};
pub(crate) use order::Order;
pub(crate) use slots::Slots;
pub(crate) use sweeps::{Sweep, ready};
