//! Numbering the places that a piece can reach, in breadth-first order. Unlike an [`Arena`](super::Arena) it needs
//! no finite board, and takes no memory for the squares that are out of reach.

use std::hash::Hash;

use rustc_hash::FxHashMap;

/// The places that have been reached so far. Each is a vertex, numbered in the order in which they were reached.
///
/// The caller takes each [layer](Self::next_layer) in turn, and [reaches](Self::reach) the places to which its
/// moves lead. Those that are new make the next layer.
pub(crate) struct Exploration<P> {
    places: Vec<P>,
    vertices: FxHashMap<P, u32>,
    /// How many places have been in a layer.
    visited: usize,
}

impl<P: Copy + Eq + Hash> Exploration<P> {
    /// `starts` are the first layer. They must differ.
    pub fn new(starts: Vec<P>) -> Self {
        Self { vertices: starts.iter().copied().zip(0..).collect(), places: starts, visited: 0 }
    }

    /// The vertices that have been reached since the last layer was taken, unless there are none.
    pub fn next_layer(&mut self) -> Option<std::ops::Range<usize>> {
        let layer = self.visited..self.places.len();
        self.visited = layer.end;
        (!layer.is_empty()).then_some(layer)
    }

    /// The vertex of `place`, which gets the next number if it is new. The caller keeps the places below 2^32.
    #[inline]
    pub fn reach(&mut self, place: P) -> u32 {
        *self.vertices.entry(place).or_insert_with(|| {
            self.places.push(place);
            self.places.len() as u32 - 1
        })
    }

    /// The vertex of `place`, if it has been reached.
    #[inline]
    pub fn vertex(&self, place: P) -> Option<u32> {
        self.vertices.get(&place).copied()
    }

    /// The place of each vertex.
    pub fn places(&self) -> &[P] {
        &self.places
    }

    /// The number of vertices.
    pub fn len(&self) -> usize {
        self.places.len()
    }
}
