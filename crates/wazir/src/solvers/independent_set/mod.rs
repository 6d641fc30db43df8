//! Maximum independent sets, and the coefficients of the independence polynomial.
//!
//! A partition into cliques is the bound, as a colouring is in the search for a largest clique
//! (Tomita and Seki, 2003). `problem` offers these methods to [`vertex_set`](super::vertex_set):
//!
//! | module | for | method |
//! |---|---|---|
//! | `matching` | the most rooks or bishops, or leapers that change colour | a bipartite matching, which is also the proof |
//! | `rook_polynomial` | counts of rooks or bishops whose lines nest | a recurrence over the lines |
//! | `series` | counts of a few pieces in a large graph | the first terms of the independence polynomial |
//! | `rows` | counts with a piece in every clique, up to 32 cliques of 32 | a mask for each clique, many boards at a time |
//! | `tree` | any other count, list or proof | backtracking on bit masks |
//! | `local_search` | a large placement without a proof | tabu search |
//! | `bounds` | queens on a torus, and leaps that go round in an odd number of steps | theorems |

mod bounds;
mod local_search;
mod matching;
mod problem;
mod rook_polynomial;
mod rows;
mod series;
mod tree;

#[cfg(test)]
pub(crate) use bounds::toroidal_queens;
pub(crate) use matching::hall_violator;
pub(crate) use problem::IndependentSet;
