//! Models of clauses and cardinalities, for the SAT solver batsat.
//!
//! `model` has the variables, the clauses and one call of the solver. `cardinality` turns counts into clauses, and
//! `symmetry` rules out all but the first of the solutions that a symmetry exchanges. `optimum` and `solutions` call
//! the solver again and again, for a best solution and for all of them.

mod cardinality;
mod model;
mod optimum;
mod solutions;
mod symmetry;

pub(crate) use batsat::Lit;
pub(crate) use cardinality::Count;
pub(crate) use model::{Model, Solution};
pub(crate) use optimum::Optimum;
pub(crate) use solutions::Solutions;
pub(crate) use symmetry::{Permutation, images};
