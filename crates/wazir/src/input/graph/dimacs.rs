//! DIMACS and PACE: a header such as `p edge 10 15`, and then an edge on each line. Vertices count from 1.
//!
//! An edge is `e 1 2` in DIMACS and `1 2` in PACE. Under the header `p sp` it is the one-way arc `a 1 2 1`. Lines that
//! start with `c`, `#` or `%` are comments. The header may count an edge that is listed both ways once or twice.

use super::builder::{GraphBuilder, NO_WEIGHTS, is_unit_weight, read_count, read_vertex, refuse_direction};
use crate::board::NamedGraph;
use crate::input::text::{Text, all_lines};
use crate::limits::{MAX_EDGES, MAX_VERTICES};
use crate::{Error, Result};

/// The lines that are neither blank nor comments.
fn content<'a>(text: &'a Text) -> impl Iterator<Item = &'a str> {
    all_lines(text.all()).map(str::trim).filter(|line| !line.is_empty() && !line.starts_with(['c', '#', '%']))
}

/// Whether `text` has the header. An edge list may begin with `p` too, but its lines have two words.
pub(super) fn is_dimacs(text: &Text) -> bool {
    let words: Vec<&str> = content(text).next().unwrap_or("").split_whitespace().take(4).collect();
    matches!(words[..], ["p", _, _, _] | ["p", "edge" | "edges" | "col" | "tw" | "sp", _])
}

pub(super) fn read(text: &Text, is_directed: bool) -> Result<NamedGraph> {
    let mut lines = content(text);
    let header = lines.next().unwrap_or(text.all());
    let ["p", problem, vertices, edges] = header.split_whitespace().collect::<Vec<_>>()[..] else {
        return Err(text.error(header, "is not a header: give the numbers of vertices and edges, as in p edge 10 15"));
    };
    if ["cnf", "wcnf", "hs", "max", "min"].contains(&problem) {
        return Err(text.error(problem, "is no plain graph: the header of one is like p edge 10 15"));
    }
    let vertex_count = read_count(text, vertices, MAX_VERTICES, "vertices")?;
    let edge_count = read_count(text, edges, MAX_EDGES, "edges")? as usize;
    let has_arcs = problem == "sp";
    if !has_arcs {
        refuse_direction(is_directed, "DIMACS and PACE")?;
    }

    let mut builder = GraphBuilder::new(has_arcs);
    let letter = if has_arcs { "a" } else { "e" };
    for line in lines {
        let mut words = line.split_ascii_whitespace().peekable();
        words.next_if_eq(&letter);
        let is_number = |word: &&str| word.starts_with(|c: char| c.is_ascii_digit() || c == '-');
        let (Some(from), Some(to)) = (words.next().filter(is_number), words.next()) else {
            return Err(text.error(line, &format!("is not an edge: write it like {letter} 1 2")));
        };
        let from = read_vertex(text, from, vertex_count)?;
        let to = read_vertex(text, to, vertex_count)?;
        words.next_if(|weight| is_unit_weight(weight));
        if let Some(extra) = words.next() {
            return Err(text.error(extra, &format!("follows the two ends of an edge; {NO_WEIGHTS}")));
        }
        builder.add(from, to)?;
    }

    let listed = builder.edges.len();
    let graph = builder.with_numbers(1, vertex_count)?;
    let is_listed_both_ways = !has_arcs && listed == 2 * edge_count && graph.edge_count() == edge_count;
    if listed != edge_count && !is_listed_both_ways {
        let message = format!("the header counts {edge_count} edges, but the file lists {listed}");
        return Err(text.locate(Error::input(message), edges));
    }
    Ok(graph)
}
