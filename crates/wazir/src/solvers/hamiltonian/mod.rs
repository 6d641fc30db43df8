//! Hamiltonian paths and cycles: finding one or the proof that there is none, counting them and
//! listing them. A *tour* is either.
//!
//! `survey` tries the proofs that take linear time: vertices out of reach, the counts of two colours, and
//! pockets behind one vertex. `reduction` turns what is left into a Hamiltonian cycle of an undirected
//! graph. `cycle` finds one, by patching the loops of a 2-factor together (Karp, 1979), and if there is
//! none, `explain` looks for a proof that can be checked by hand. `count` counts the cycles, and
//! `symmetric` does all this on a quotient graph.

mod count;
mod cycle;
mod explain;
mod find;
mod problem;
mod proof;
mod reduction;
mod survey;
mod symmetric;
#[cfg(test)]
mod tests;

pub(crate) use count::{Frontier, HeldKarp, Length, Noncrossing, Order, Slots, Sweep, Visits, ready};
pub(crate) use cycle::{Depth, Pair, follow, link, remove, unlink};
pub(crate) use problem::Hamiltonian;
pub(crate) use proof::{Colours, Pocket, Proof};
pub(crate) use reduction::Instance;
pub(crate) use symmetric::{Symmetric, moves};
