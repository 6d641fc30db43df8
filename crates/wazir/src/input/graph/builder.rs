//! Collecting the edges that a reader finds, within the limits, and noting those that are left out.

use crate::board::NamedGraph;
use crate::input::text::Text;
use crate::limits::{MAX_EDGES, MAX_VERTICES};
use crate::notation::VertexNames;
use crate::plural::counted;
use crate::{Error, Result};

pub(super) struct GraphBuilder {
    /// The edges as they were given, loops and repeats included. Vertices count from 0.
    pub edges: Vec<(u32, u32)>,
    pub notes: Vec<String>,
    is_directed: bool,
}

impl GraphBuilder {
    pub fn new(is_directed: bool) -> Self {
        Self { edges: Vec::new(), notes: Vec::new(), is_directed }
    }

    #[inline]
    pub fn add(&mut self, from: u32, to: u32) -> Result<()> {
        require_few(self.edges.len() as u64 + 1, MAX_EDGES, "edges")?;
        self.edges.push((from, to));
        Ok(())
    }

    /// The graph whose `count` vertices are numbered from `first`.
    pub fn with_numbers(self, first: u32, count: u32) -> Result<NamedGraph> {
        self.finish(VertexNames::Numbers { first, count }, count as usize)
    }

    /// The graph whose vertices have these distinct `names`.
    pub fn with_names(self, names: &[&str]) -> Result<NamedGraph> {
        require_few(names.len() as u64, MAX_VERTICES, "vertices")?;
        let first = names.first().and_then(|name| plain_number(name));
        let is_numbered_from = |&first: &u32| {
            (u64::from(first)..).zip(names).all(|(n, name)| plain_number(name).map(u64::from) == Some(n))
        };
        match first.filter(is_numbered_from) {
            Some(first) => self.with_numbers(first, names.len() as u32),
            None => self.finish(VertexNames::Listed(names.iter().copied().collect()), names.len()),
        }
    }

    fn finish(mut self, names: VertexNames, count: usize) -> Result<NamedGraph> {
        if count == 0 {
            return Err(Error::input("the graph has no vertex: give an edge on each line, such as \"a b\""));
        }
        let graph = NamedGraph::new(names, count, &self.edges, self.is_directed);
        let loops = self.edges.iter().filter(|(from, to)| from == to).count();
        let repeats = self.edges.len() - loops - graph.edge_count();
        if loops > 0 {
            let edges = counted(loops, "edge");
            self.notes.push(format!("ignored {edges} from a vertex to itself: a loop is no move"));
        }
        if repeats > 0 {
            let edges = counted(repeats, "repeated edge");
            let either_way = if self.is_directed { "" } else { ", whichever way it is written" };
            self.notes.push(format!("ignored {edges}: an edge counts once{either_way}"));
        }
        Ok(graph.with_notes(self.notes))
    }
}

/// The number that `name` is, if it is written in the one usual way: `7`, but not `07` or `+7`.
pub(super) fn plain_number(name: &str) -> Option<u32> {
    name.parse().ok().filter(|_| name == "0" || !name.starts_with(['0', '+']))
}

/// Why `name` cannot be that of a vertex, in words that follow it.
pub(super) fn fault_of_name(name: &str) -> Option<&'static str> {
    if name.is_empty() {
        Some("is an empty name: give each vertex a name")
    } else if name.contains(char::is_control) {
        Some("cannot be a name, since it has a control character")
    } else if name.contains(char::REPLACEMENT_CHARACTER) {
        Some("cannot be a name")
    } else if name.trim() != name {
        Some("cannot be a name, since it begins or ends with a space")
    } else {
        None
    }
}

/// Fails if `count` of `what`, such as "edges", is more than `limit`.
#[inline]
pub(super) fn require_few(count: u64, limit: u64, what: &str) -> Result<()> {
    if count <= limit { Ok(()) } else { Err(Error::limit(format!("the graph is past the limit of {limit} {what}"))) }
}

/// Reads `word`, a header's number of `what`, which may be at most `limit`.
pub(super) fn read_count(text: &Text, word: &str, limit: u64, what: &str) -> Result<u32> {
    if word.is_empty() || !word.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(text.error(word, &format!("is not a number of {what}")));
    }
    let count = word.parse().unwrap_or(u64::MAX);
    require_few(count, limit, what).map_err(|error| text.locate(error, word))?;
    Ok(count as u32)
}

/// Reads `word` as one of `count` vertices that are numbered from 1, and returns its index from 0.
#[inline]
pub(super) fn read_vertex(text: &Text, word: &str, count: u32) -> Result<u32> {
    match word.parse::<u32>() {
        Ok(number) if (1..=count).contains(&number) => Ok(number - 1),
        _ => Err(text.error(word, &format!("is not a vertex: by the header, they run from 1 to {count}"))),
    }
}

/// What follows a weight in an error.
pub(super) const NO_WEIGHTS: &str = "every edge is one move, so weights cannot be used: take them out of the file";

/// Whether `word` is a weight that changes nothing.
pub(super) fn is_unit_weight(word: &str) -> bool {
    word.parse() == Ok(1.0)
}

/// Refuses to make the edges of `format` one-way.
pub(super) fn refuse_direction(is_directed: bool, format: &str) -> Result<()> {
    if !is_directed {
        return Ok(());
    }
    Err(Error::input(format!("the edges of {format} lead both ways: --directed is for an edge list")))
}
