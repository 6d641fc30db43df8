//! Pieces on vertices under conditions that no graph of conflicts can state: armies, numbers of attacks, blockers,
//! quotas, and attacks that other pieces block or allow.
//!
//! `problem` states the conditions, `encoding` and `rays` write them as a model of [clauses](super::clauses), and
//! `search` finds, counts and lists its solutions. `regions` makes quotas that leave only one solution.

mod encoding;
mod problem;
mod rays;
mod regions;
mod search;

pub(crate) use problem::{Attacks, Cover, Problem, Quota};
pub(crate) use regions::unique_regions;
pub(crate) use search::Unproven;
