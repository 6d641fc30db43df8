//! The sweep for paths that cannot cross, on arrays in place of hash tables (after Iwashita, Nakazawa, Kawahara, Uno
//! and Minato, "Efficient computation of the number of paths in a grid graph with minimal perfect hash functions",
//! 2013). It counts paths, cycles and tours alike.
//!
//! The frontier is a line of vertices. If no step can make one path cross another, the ends of the paths nest like
//! brackets. A state is then a pattern and a word, and the words are few enough to be numbered.
//!
//! | word | meaning |
//! |---|---|
//! | end | a vertex of the frontier that has one edge |
//! | terminal | the first or the last vertex of an open route |
//! | pattern | the degree of each vertex of the frontier, and the number of terminals behind it |
//! | word | how the ends are joined: a pair of brackets for each path, and a *tail* for one that leads to a terminal |
//! | block | the counts of all the states of one pattern, in the order of their words |
//! | stage | consecutive steps that touch only a short stretch of the frontier, its *window* |
//! | group | the patterns that agree outside the window. They pass through a stage by themselves, in the cache |
//!
//! Most choices only move an end along, which changes the pattern and leaves the word. They add one whole block to
//! another, or just hand it on. The other choices change each word, by a table that all patterns share.

mod block;
mod choice;
mod driver;
mod group;
mod pattern;
mod plan;
mod stage;
#[cfg(test)]
mod tests;
mod words;

pub(crate) use choice::Noncrossing;
pub(crate) use plan::Visits;
