//! What independent and dominating sets share: finding a best set of vertices, with its proof, and
//! counting such sets. A *piece* is a vertex of the set, and an *answer* is a set that meets the conditions.
//!
//! `parts` splits the graph into its connected parts, and solves congruent parts once. Each gets a greedy
//! answer, its *incumbent*, and a *bound* that no answer can beat. Then the parts take turns in rounds of
//! growing effort (`optimum`): local search improves the incumbent and the linear relaxation the bound, until
//! the method with the least estimated work can close the gap. That is backtracking or, on a narrow board,
//! the frontier sweep of `transfer`.
//!
//! The relaxation is solved in floating point, by the simplex method or, on large boards, by the gradient
//! method of `lagrangian`. Either only suggests prices, from which the bound is worked out afresh. A search
//! for one answer skips the images of a failed choice under the board's symmetries.
//!
//! Where only symmetric sets are wanted, the methods choose whole orbits. The *weight* of an orbit is its
//! number of vertices. Work and effort are in rough nanoseconds of one core.

mod ferrers;
mod lagrangian;
mod optimum;
mod parts;
mod problem;
mod size;
mod sparse_set;
mod transfer;

pub(super) use ferrers::FerrersBoard;
pub(super) use lagrangian::{ConstraintMatrix, Lagrangian, Program};
pub(crate) use optimum::Need;
pub(crate) use parts::Parts;
pub(crate) use problem::{Problem, Status, all, find};
pub(crate) use size::Size;
pub(super) use sparse_set::SparseSet;
pub(crate) use transfer::{Orders, SweepPlan};
