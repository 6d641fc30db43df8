//! Simple paths and cycles, which repeat no vertex but may skip some: counting them, and finding a longest.
//!
//! They are asked for as tours are, so a [`Hamiltonian`](super::hamiltonian::Hamiltonian) says which are wanted.

mod count;
mod longest;
mod part;
#[cfg(test)]
mod tests;
mod tree;

pub(crate) use count::{count, count_stretched};
pub(crate) use longest::{Longest, longest};
