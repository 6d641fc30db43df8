//! Graphs on vertices numbered from 0. Nothing here knows of squares.

mod action;
mod adjacency;
pub(crate) mod bits;
mod components;
mod isometry;
mod layout;
mod orbits;
mod partition;
mod ray;
mod relation;
mod subgroup;
mod symmetry;

pub(crate) use action::Action;
pub(crate) use adjacency::{Graph, NONE};
pub(crate) use components::{UnionFind, strong_components};
pub(crate) use isometry::{AXES, Isometry};
pub(crate) use layout::Layout;
pub(crate) use orbits::Orbits;
pub(crate) use partition::Partition;
pub(crate) use ray::{Ray, RayStep};
pub(crate) use relation::Relation;
pub(crate) use subgroup::Subgroup;
pub(crate) use symmetry::{Group, Symmetries, congruence};
