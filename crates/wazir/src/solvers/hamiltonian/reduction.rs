//! Any tour as a Hamiltonian cycle of an undirected graph, whose vertices are called *nodes*.
//!
//! Where moves cannot be retraced, each vertex becomes a way in and a way out, joined by a required
//! edge. An open tour is closed through *outside* nodes: a source that is joined to the possible
//! starts, and a sink that is joined to the possible ends.

use std::ops::Range;

use super::cycle::{ConstrainedGraph, Obstacle, Pair, other_link};
use super::problem::Hamiltonian;
use super::survey::Survey;
use crate::graph::{Graph, NONE};

/// What an instance is for, which decides how an open tour is closed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    /// A bipartite graph stays bipartite, where 2-factors are found exactly. The lists hold the
    /// required edges too.
    Find,
    /// Each outside node widens a sweep, so there are as few as can be: a given end is its own
    /// source or sink, and one node may be both. No node has two required edges.
    Count,
}

/// A Hamiltonian-cycle instance whose cycles stand for the tours.
pub(crate) struct Instance {
    /// Undirected, with sorted lists.
    pub graph: Graph,
    /// The edges that every cycle uses. The two ends of one are each other's *partners*.
    pub required: Vec<Pair>,
    /// Whether a cycle may skip each node, together with its partner. Empty for tours.
    pub optional: Vec<bool>,
    pub nodes: Nodes,
}

/// What the nodes stand for.
#[derive(Clone, Copy)]
pub(crate) struct Nodes {
    /// How many nodes stand for each vertex: 1, or 2 for a way in and a way out.
    width: u32,
    /// The first outside node.
    pub outside: u32,
    /// Where to begin to read a cycle.
    pub start: u32,
    /// The neighbour of `start` that comes last, if that is fixed.
    last: u32,
    closed: bool,
}

impl Nodes {
    /// The nodes of the vertices, and the start of a closed tour.
    pub fn new(problem: &Hamiltonian) -> Self {
        let width = problem.nodes_per_vertex();
        let outside = width * problem.len() as u32;
        let start = width * problem.from.unwrap_or(0);
        Self { width, outside, start, last: NONE, closed: problem.closed }
    }

    /// The vertex that a node stands for, if any.
    pub fn vertex(self, node: u32) -> Option<u32> {
        (node < self.outside).then_some(node >> (self.width - 1))
    }

    /// The node by which a tour enters `vertex`.
    pub fn way_in(self, vertex: u32) -> u32 {
        self.width * vertex
    }

    /// The node by which a tour leaves `vertex`. It is the way in, unless some move is one-way.
    pub fn way_out(self, vertex: u32) -> u32 {
        self.way_in(vertex) + self.width - 1
    }

    /// The nodes that stand for `vertex`.
    pub fn of(self, vertex: u32) -> Range<u32> {
        self.width * vertex..self.width * (vertex + 1)
    }

    /// The same, for a loop that is to be read from the vertex of `node`.
    pub fn starting_at(self, node: u32) -> Self {
        Self { start: node & !(self.width - 1), ..self }
    }

    /// Reads the route off a cycle, in the direction of the first link of `start` if either will do.
    pub fn tour(self, links: &[Pair]) -> Vec<u32> {
        // One-way moves must be read from the way in to the way out.
        let is_directed_loop = self.closed && self.width == 2;
        let mut node = self.start;
        let mut next = if is_directed_loop { node + 1 } else { other_link(links[node as usize], self.last) };
        let mut tour = Vec::with_capacity(links.len() / self.width as usize);
        for _ in 0..links.len() {
            let is_way_in = node & (self.width - 1) == 0;
            if is_way_in {
                tour.extend(self.vertex(node));
            }
            if next == self.start {
                break;
            }
            let after = other_link(links[next as usize], node);
            node = next;
            next = after;
        }
        tour
    }
}

impl Instance {
    /// The instance for the tours of `problem`, without the ends and moves that the `survey` rules out.
    pub(super) fn new(problem: &Hamiltonian, survey: &Survey, purpose: Purpose) -> Self {
        let mut nodes = Nodes::new(problem);
        let closure = closure(problem, survey, purpose, nodes.outside);
        let builder = Builder {
            problem,
            survey,
            purpose,
            nodes,
            source: closure.first().copied().unwrap_or(0),
            sink: closure.last().copied().unwrap_or(0),
        };
        let mut required = problem.required.clone();
        let slots = nodes.width as usize * problem.moves.edge_count() + 6 * problem.len();
        let mut graph = Graph::with_capacity(nodes.outside as usize + 3, slots);
        for vertex in problem.moves.vertices() {
            builder.push_vertex(vertex, &mut graph);
            if nodes.width == 2 {
                required.push([nodes.way_in(vertex), nodes.way_out(vertex)]);
            }
        }
        let closing_edges: Vec<Pair> = closure.windows(2).map(|pair| [pair[0], pair[1]]).collect();
        for node in (nodes.outside..).take_while(|node| closure.contains(node)) {
            builder.push_outside(node, &closing_edges, &mut graph);
        }
        required.extend(closing_edges);
        if !problem.closed {
            nodes.start = builder.source;
            nodes.last = closure.get(1).copied().unwrap_or(NONE);
        }
        Self { graph, required, optional: Vec::new(), nodes }
    }

    /// The cycles that stand for the routes of `problem`, if these may skip any vertex but the given
    /// ends, which must differ. If the moves are one-way, the loops of two vertices are among them, and
    /// so are the routes of one unless an end is given.
    pub fn skipping(problem: &Hamiltonian) -> Self {
        let mut instance = Self::new(problem, &Survey::blank(problem), Purpose::Count);
        let is_optional = |vertex| ![problem.from, problem.to].contains(&Some(vertex));
        instance.optional =
            instance.graph.vertices().map(|node| instance.nodes.vertex(node).is_some_and(is_optional)).collect();
        instance
    }

    /// The nodes of the vertices in `order`. The outside is next to every vertex, so its nodes come last.
    pub(super) fn nodes_in(&self, order: &[u32]) -> Vec<u32> {
        let outside = self.nodes.outside..self.graph.len() as u32;
        order.iter().flat_map(|&vertex| self.nodes.of(vertex)).chain(outside).collect()
    }

    /// Whether a cycle may skip `node`.
    pub fn is_optional(&self, node: u32) -> bool {
        self.optional.get(node as usize) == Some(&true)
    }

    /// The graph with its required edges fixed, unless they already rule out a Hamiltonian cycle.
    pub(super) fn into_constrained(self, survey: &Survey) -> Result<ConstrainedGraph, Obstacle> {
        let mut graph = ConstrainedGraph::new(self.graph);
        graph.stages = survey.stages.iter().flat_map(|&stage| [stage; 2]).collect();
        for [a, b] in self.required {
            graph.require(a, b)?;
        }
        Ok(graph)
    }

    /// For each node, the other end of its required edge.
    pub fn partners(&self) -> Vec<Option<u32>> {
        let mut partners = vec![None; self.graph.len()];
        for &[one, other] in &self.required {
            partners[one as usize] = Some(other);
            partners[other as usize] = Some(one);
        }
        partners
    }
}

/// Writes the lists of an instance's graph.
struct Builder<'a> {
    problem: &'a Hamiltonian,
    survey: &'a Survey,
    purpose: Purpose,
    nodes: Nodes,
    /// The first and the last node of the [`closure`]. Each is an outside node or a given end.
    source: u32,
    sink: u32,
}

impl Builder<'_> {
    /// Whether `vertex` is joined to an outside source.
    fn joins_source(&self, vertex: u32) -> bool {
        self.source >= self.nodes.outside && self.survey.may_start(vertex)
    }

    /// Whether `vertex` is joined to an outside sink that is not the source too.
    fn joins_sink(&self, vertex: u32) -> bool {
        self.sink >= self.nodes.outside && self.sink != self.source && self.survey.may_end(vertex)
    }

    /// The `partner` of a node, if the lists hold the required edges.
    fn listed(&self, partner: u32) -> Option<u32> {
        (self.purpose == Purpose::Find).then_some(partner)
    }

    /// Whether a one-way move gets an edge.
    fn keeps_move(&self, from: u32, to: u32) -> bool {
        // A search sees for itself that nothing else arrives at a given start or leaves a given end.
        let is_wasted = !self.problem.closed && (self.problem.from == Some(to) || self.problem.to == Some(from));
        self.survey.may_move(from, to) && !(is_wasted && self.purpose == Purpose::Count)
    }

    /// Adds the one or two nodes of `vertex`.
    fn push_vertex(&self, vertex: u32, graph: &mut Graph) {
        let nodes = self.nodes;
        let source = self.joins_source(vertex).then_some(self.source);
        let sink = self.joins_sink(vertex).then_some(self.sink);
        let successors = self.problem.moves.targets(vertex).iter().copied();
        let Some(reversed) = &self.problem.reversed else {
            graph.push(successors.chain(source).chain(sink));
            return;
        };
        let predecessors = reversed.targets(vertex).iter().copied();
        let arriving = predecessors.filter(|&from| self.keeps_move(from, vertex)).map(|from| nodes.way_out(from));
        graph.push_set(arriving.chain(self.listed(nodes.way_out(vertex))).chain(source));
        let leaving = successors.filter(|&to| self.keeps_move(vertex, to)).map(|to| nodes.way_in(to));
        graph.push_set(leaving.chain(self.listed(nodes.way_in(vertex))).chain(sink));
    }

    /// Adds the outside `node`. The `closing_edges` are those of the [`closure`].
    fn push_outside(&self, node: u32, closing_edges: &[Pair], graph: &mut Graph) {
        let mut neighbours = Vec::new();
        for vertex in self.problem.moves.vertices() {
            if node == self.source && self.joins_source(vertex) {
                neighbours.push(self.nodes.way_in(vertex));
            }
            if node == self.sink && self.joins_sink(vertex) {
                neighbours.push(self.nodes.way_out(vertex));
            }
        }
        for &edge in closing_edges.iter().filter(|edge| edge.contains(&node)) {
            neighbours.extend(self.listed(other_link(edge, node)));
        }
        graph.push_set(neighbours);
    }
}

/// The path of required edges from the source to the sink, which closes an open tour. New nodes are
/// numbered from `outside`.
fn closure(problem: &Hamiltonian, survey: &Survey, purpose: Purpose, outside: u32) -> Vec<u32> {
    if problem.closed {
        return Vec::new();
    }
    if problem.reversed.is_some() {
        return vec![outside, outside + 1];
    }
    let has_given_end = problem.from.is_some() || problem.to.is_some();
    let ends_are_alike = || problem.moves.vertices().all(|vertex| survey.may_start(vertex) == survey.may_end(vertex));
    match purpose {
        // A third node gives the cycle an even length.
        Purpose::Find if problem.len() % 2 == 1 => vec![outside, outside + 2, outside + 1],
        Purpose::Count if has_given_end => vec![problem.from.unwrap_or(outside), problem.to.unwrap_or(outside)],
        Purpose::Count if ends_are_alike() => vec![outside],
        Purpose::Find | Purpose::Count => vec![outside, outside + 1],
    }
}
