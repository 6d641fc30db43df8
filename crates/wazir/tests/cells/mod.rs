//! Boxes and graphs: every question against brute force, and the readers of graph files.

mod files;
mod model;
mod questions;
