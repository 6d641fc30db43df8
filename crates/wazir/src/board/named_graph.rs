//! A graph that serves as a board.

use std::fmt;
use std::hash::{Hash, Hasher};

use crate::Square;
use crate::graph::Graph;
use crate::notation::{Names, NamesId, VertexNames};

/// The names and edges of a graph. Vertex `i`, counted from 0, is the square in column `i + 1` of a frame of one row.
#[derive(Clone)]
pub struct NamedGraph {
    names: NamesId,
    /// Sorted lists without loops or repeats. An undirected edge is in the lists of both its ends.
    edges: Graph,
    is_directed: bool,
    notes: Vec<String>,
}

impl NamedGraph {
    /// The graph on `vertex_count` vertices with these `edges`, less loops and repeats.
    pub(crate) fn new(names: VertexNames, vertex_count: usize, edges: &[(u32, u32)], is_directed: bool) -> Self {
        let forwards = edges.iter().copied().filter(|(from, to)| from != to);
        let backwards = forwards.clone().filter(|_| !is_directed).map(|(from, to)| (to, from));
        let unsorted = Graph::from_edges(vertex_count, forwards.chain(backwards));
        let mut edges = Graph::with_capacity(vertex_count, unsorted.edge_count());
        for list in unsorted.lists() {
            edges.push_set(list.iter().copied());
        }
        Self { names: Names::Vertices(names).store(), edges, is_directed, notes: Vec::new() }
    }

    pub(crate) fn with_notes(self, notes: Vec<String>) -> Self {
        Self { notes, ..self }
    }

    /// What was left out or assumed when the graph was read, such as loops and repeated edges.
    pub fn notes(&self) -> impl Iterator<Item = &str> {
        self.notes.iter().map(String::as_str)
    }

    /// The vertices, in order.
    pub fn vertices(&self) -> impl Iterator<Item = Square> + use<> {
        self.edges.vertices().map(Square::of_vertex)
    }

    /// The edges in order, by the indices of their vertices. An undirected edge comes once, from its lower end.
    pub fn edge_list(&self) -> impl Iterator<Item = (u32, u32)> {
        self.edges.edges().filter(|(from, to)| self.is_directed || from < to)
    }

    /// The number of vertices.
    pub fn vertex_count(&self) -> usize {
        self.edges.len()
    }

    /// The number of edges. An undirected edge counts once.
    pub fn edge_count(&self) -> usize {
        if self.is_directed { self.edges.edge_count() } else { self.edges.edge_count() / 2 }
    }

    /// Whether an edge leads one way only.
    pub fn is_directed(&self) -> bool {
        self.is_directed
    }

    /// Where the edges from the vertex `from` lead, in order.
    pub(crate) fn targets(&self, from: Square) -> impl Iterator<Item = Square> {
        self.edges.targets(from.vertex()).iter().copied().map(Square::of_vertex)
    }

    pub(crate) fn names(&self) -> NamesId {
        self.names
    }
}

/// The notes do not count.
impl PartialEq for NamedGraph {
    fn eq(&self, other: &Self) -> bool {
        self.names == other.names && self.is_directed == other.is_directed && self.edges == other.edges
    }
}

impl Eq for NamedGraph {}

impl Hash for NamedGraph {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.names.hash(state);
        self.edges.all_targets().hash(state);
    }
}

impl fmt::Debug for NamedGraph {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("NamedGraph")
            .field("vertices", &self.vertex_count())
            .field("edges", &self.edge_count())
            .field("is_directed", &self.is_directed)
            .finish_non_exhaustive()
    }
}
