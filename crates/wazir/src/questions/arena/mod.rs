//! What lies between a mover and the solvers: the cells of any board as the vertices of a graph.
//!
//! An [`Arena`] numbers the empty cells of a finite board, lists their moves and lays them out. An [`Exploration`]
//! numbers only those that a piece reaches. `lines` keeps a rider's moves as cliques, and a [`BoundingBox`] has the
//! turns and flips of the board's shape.

mod bounding_box;
mod explore;
pub(crate) mod lines;
mod ride_cliques;

pub(crate) use bounding_box::BoundingBox;
pub(crate) use explore::Exploration;
pub(crate) use ride_cliques::RideCliques;

use super::lattice::Lattice;
use crate::budget::{Meter, Reservation};
use crate::graph::{Graph, Layout, NONE};
use crate::{Budget, Mover, Result, Square};

/// Some cells of a board as vertices, numbered row by row from the bottom of its frame.
#[derive(Debug)]
pub(crate) struct Arena {
    pub lattice: Lattice,
    /// The lattice index of each vertex.
    pub cells: Vec<u32>,
    /// The vertex of each lattice index, or [`NONE`].
    vertices: Vec<u32>,
    /// Whether the cells lie in a plane.
    is_flat: bool,
    _memory: Reservation,
}

impl Arena {
    /// The empty squares, less those in `without`.
    pub fn new(mover: &Mover, lattice: Lattice, without: &[Square], budget: &Budget) -> Result<Self> {
        let memory = budget.reserve(8 * lattice.len() as u64)?;
        let mut vertices = vec![0; lattice.len()];
        let occupied = mover.position().unsorted_occupants().map(|(square, _)| square);
        for square in mover.board().holes().chain(occupied).chain(without.iter().copied()) {
            vertices[lattice.index(square) as usize] = NONE;
        }
        let mut cells = Vec::with_capacity(mover.empty_squares(lattice));
        for (cell, vertex) in (0..).zip(&mut vertices).filter(|(_, vertex)| **vertex != NONE) {
            *vertex = cells.len() as u32;
            cells.push(cell);
        }
        Ok(Self { lattice, cells, vertices, is_flat: mover.board().is_flat(), _memory: memory })
    }

    pub fn len(&self) -> usize {
        self.cells.len()
    }

    #[inline]
    pub fn square(&self, vertex: u32) -> Square {
        self.lattice.square(self.cells[vertex as usize])
    }

    /// The vertex of a square of the board, if it has one.
    #[inline]
    pub fn vertex(&self, square: Square) -> Option<u32> {
        Some(self.vertices[self.lattice.index(square) as usize]).filter(|&vertex| vertex != NONE)
    }

    /// The square of each vertex.
    pub fn squares(&self) -> impl Iterator<Item = Square> {
        self.cells.iter().map(|&cell| self.lattice.square(cell))
    }

    /// The place of each vertex in the board's frame, counted from 0.
    pub fn layout(&self) -> Layout {
        let Lattice { columns, rows } = self.lattice;
        Layout {
            size: [columns, rows],
            period: if self.is_flat { [columns, rows] } else { Layout::NO_PERIOD },
            points: self.cells.iter().map(|cell| [cell % columns, cell / columns]).collect(),
        }
    }

    /// The graph with an edge from each square to each of its targets, in sorted lists. `list(square, targets)`
    /// replaces the contents of `targets`. It reserves `edge_bytes` for each edge, so that the caller has room
    /// for what it makes of them.
    pub fn graph(
        &self,
        edge_bytes: u64,
        budget: &Budget,
        mut list: impl FnMut(Square, &mut Vec<Square>) -> Result<()>,
    ) -> Result<(Graph, Reservation)> {
        let bytes = |edges: usize| 8 * self.len() as u64 + edge_bytes * edges as u64;
        let mut graph = Graph::with_capacity(self.len(), 0);
        let mut squares = Vec::new();
        let mut meter = Meter::new(budget)?;
        budget.begin("listing the moves", Some(self.len() as u64));
        for vertex in 0..self.len() as u32 {
            list(self.square(vertex), &mut squares)?;
            meter.done(1);
            meter.step(1 + squares.len() as u64, bytes(graph.edge_count() + squares.len()), budget)?;
            graph.push_set(squares.iter().filter_map(|&square| self.vertex(square)));
        }
        drop(meter);
        let memory = budget.reserve(bytes(graph.edge_count()))?;
        Ok((graph, memory))
    }
}
