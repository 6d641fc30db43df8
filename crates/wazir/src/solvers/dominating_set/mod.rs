//! Dominating sets, plain, independent and total, as set covers.
//!
//! A vertex is *allowed* if it may take a piece, and *open* if it is still to be covered. Its *coverers* are
//! the allowed vertices from which a piece covers it. `problem` offers these methods to
//! [`vertex_set`](super::vertex_set):
//!
//! | module | for | method |
//! |---|---|---|
//! | `lines` | counts of covers by rooks or bishops | inclusion and exclusion over the empty lines |
//! | `tree` | a few far-reaching pieces, and more than the fewest pieces | backtracking on the vertex with the fewest coverers |
//! | `branch_and_bound` | leapers, up to 1,024 vertices | branch and bound on the linear `relaxation` (Land and Doig, 1960), with the symmetry breaking of `balance` |
//! | `local_search` | a small cover without a proof | row weighting |
//! | `instance`, `bounds` | a first cover and lower bounds | greedy choice, counting, and theorems on rectangles |

mod balance;
mod bounds;
mod branch_and_bound;
mod instance;
mod lines;
mod local_search;
mod problem;
mod relaxation;
mod simplex;
mod tree;

pub(crate) use instance::{Instance, Variant};
pub(crate) use problem::DominatingSet;
