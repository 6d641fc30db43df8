//! Graphs as boards. The text itself says which format it has, so a file's name does not matter.

mod builder;
mod dimacs;
mod edge_list;
mod graph6;
mod hcp;

use builder::{GraphBuilder, refuse_direction};

use super::text::{Text, all_lines};
use crate::error::quote;
use crate::{Board, Error, Result};

/// How files begin that hold a graph in some other format, and the name of each format.
const OTHER_FORMATS: [(&str, &str); 12] = [
    ("%%MatrixMarket", "Matrix Market"),
    ("<?xml", "XML"),
    ("<graphml", "GraphML"),
    ("{\"", "JSON"),
    ("[[", "JSON"),
    ("*Vertices", "Pajek"),
    ("*vertices", "Pajek"),
    ("graph [", "GML"),
    ("digraph ", "DOT"),
    ("strict ", "DOT"),
    (">>sparse6<<", "sparse6"),
    (">>digraph6<<", "digraph6"),
];

impl Board {
    /// The graph in `text`: an edge list with names, DIMACS or PACE, TSPLIB's HCP, or graph6. With `is_directed`,
    /// each edge of an edge list leads only from its first name to its second.
    ///
    /// Loops and repeated edges are left out, and get a [note](crate::NamedGraph::notes).
    ///
    /// ```
    /// use wazir::{Board, Budget, Mover, Notation, Piece};
    ///
    /// let board = Board::from_graph("Ayr Bath\nBath Cork\n", false)?;
    /// let names = Notation::for_board(&board);
    /// let from = names.read("Ayr", &board)?;
    /// let to = names.read("Cork", &board)?;
    /// let mover = Mover::new(Piece::on_graph(), board)?;
    /// assert_eq!(mover.distance(from, to, &Budget::default())?.found(), Some(2));
    /// # Ok::<(), wazir::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// A line is malformed, the header's counts are wrong, the edges have weights, or the graph is past the limit of
    /// 10 million vertices or 50 million edges.
    pub fn from_graph(text: &str, is_directed: bool) -> Result<Self> {
        let text = &Text::new(text);
        refuse_other_formats(text)?;
        let graph = if dimacs::is_dimacs(text) {
            dimacs::read(text, is_directed)?
        } else if hcp::is_hcp(text) {
            refuse_direction(is_directed, "HCP")?;
            hcp::read(text)?
        } else if graph6::is_graph6(text) {
            refuse_direction(is_directed, "graph6")?;
            graph6::read(text)?
        } else {
            edge_list::read(text, is_directed)?
        };
        Ok(Self::of_graph(graph))
    }

    /// The graph whose vertices have these `names`. Each of the `edges` joins two of them, by their indices.
    ///
    /// # Errors
    ///
    /// A name is empty, repeated, padded with spaces or has a control character, an index is too large, or the graph
    /// is empty or past the limits of [`from_graph`](Self::from_graph).
    pub fn from_edges(names: &[impl AsRef<str>], edges: &[(u32, u32)], is_directed: bool) -> Result<Self> {
        let names: Vec<&str> = names.iter().map(AsRef::as_ref).collect();
        let mut seen = rustc_hash::FxHashSet::default();
        for name in &names {
            if let Some(fault) = builder::fault_of_name(name) {
                return Err(Error::input(format!("{} {fault}", quote(name))));
            }
            if !seen.insert(name) {
                return Err(Error::input(format!("two vertices are named {}: rename one", quote(name))));
            }
        }
        let mut builder = GraphBuilder::new(is_directed);
        for &(from, to) in edges {
            if from.max(to) as usize >= names.len() {
                let count = names.len();
                return Err(Error::input(format!("the edge ({from}, {to}) is not among {count} vertices from 0")));
            }
            builder.add(from, to)?;
        }
        builder.with_names(&names).map(Self::of_graph)
    }
}

fn refuse_other_formats(text: &Text) -> Result<()> {
    let Some(first) = all_lines(text.all()).map(str::trim).find(|line| !line.is_empty()) else { return Ok(()) };
    let format = match OTHER_FORMATS.iter().find(|(opening, _)| first.starts_with(opening)) {
        Some((_, format)) => format,
        None if first == "{" || first == "[" => "JSON",
        None if first.starts_with("graph") && first.contains('{') => "DOT",
        None if first.starts_with(':') && !first.contains([' ', '\t', ',']) => "sparse6",
        None if first.starts_with('&') && !first.contains([' ', '\t', ',']) => "digraph6",
        None => return Ok(()),
    };
    Err(text.error(first, &format!("begins {format}: save the graph as an edge list, DIMACS, PACE, HCP or graph6")))
}
