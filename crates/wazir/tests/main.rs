//! The library's integration tests, as one program so that they are linked once.

mod cells;
mod chance;
mod checks;
mod conditions;
mod counts;
mod crossing;
mod hexagons;
mod kinds;
mod maps;
mod moves;
mod mutations;
mod pieces;
mod placements;
mod puzzles;
mod query;
mod quiz;
mod reading;
mod routes;
mod routes_unbounded;
mod simple;
mod squares;
mod symmetry;
mod tables;
mod testing;
mod tours;
mod working;
