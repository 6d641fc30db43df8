//! The questions. Each is a search over a [`Mover`](crate::Mover).

pub(crate) mod arena;
mod attacks;
pub mod chance;
pub mod checks;
mod classes;
pub mod counts;
pub mod kinds;
pub(crate) mod lattice;
mod mobility;
pub(crate) mod options;
pub(crate) mod parameter;
pub mod placements;
pub mod puzzles;
pub mod routes;
pub(crate) mod symmetry;
pub mod tables;
pub mod tours;
pub(crate) mod work_dir;
pub(crate) mod working;
