//! The algorithms: a graph in, vertices and numbers out. Nothing here knows of squares.

pub(crate) mod clauses;
pub(crate) mod conditions;
pub(crate) mod deduction;
pub(crate) mod dominating_set;
pub(crate) mod hamiltonian;
pub(crate) mod independent_set;
pub(crate) mod kinds;
pub(crate) mod markov_chain;
pub(crate) mod numbered_path;
mod sat;
pub(crate) mod simple_paths;
pub(crate) mod transversal;
pub(crate) mod vertex_set;
pub(crate) mod walks;
