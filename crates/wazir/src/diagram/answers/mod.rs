//! The picture of each question's result.

mod arrangements;
mod chance;
mod checks;
mod moves;
mod placements;
mod puzzles;
mod routes;
mod tours;
mod working;
