//! The order in which a sweep takes the vertices. It decides how wide the frontier gets.

mod beam;

use self::beam::BeamSearch;
use crate::graph::{Graph, Layout, NONE, Relation};
use crate::{Budget, Result};

/// No sweep has room for a frontier of more vertices than this.
pub(crate) const WIDEST: usize = 64;

/// The lines along which an order takes the vertices.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Direction {
    Rows,
    Columns,
    Antidiagonals,
    Diagonals,
    /// The lines of the relation's family with this index, the shortest first.
    Family(usize),
}

/// Tries several orders, and returns what `measure` makes of the cheapest.
///
/// `measure` returns the cost of an order, which is roughly the work of its sweep, and a value. It returns `None` to
/// refuse the order. The orders go in each [`Direction`] from either end, one connected part after another. Two more
/// follow the edges, for graphs with corridors. Where the layout is no plane drawing, a search adds others.
pub(crate) fn best<T>(
    relation: &Relation,
    layout: &Layout,
    budget: &Budget,
    mut measure: impl FnMut(&[u32]) -> Option<(f64, T)>,
) -> Result<Option<T>> {
    let _memory = budget.reserve(48 * relation.len() as u64)?;
    let parts = relation.components();
    let mut best: Option<(f64, T)> = None;
    let mut consider = |order: &[u32]| {
        if let Some((cost, value)) = measure(order)
            && best.as_ref().is_none_or(|&(least, _)| cost < least)
        {
            best = Some((cost, value));
        }
        best.as_ref().map_or(f64::INFINITY, |&(least, _)| least)
    };
    let straight = [Direction::Rows, Direction::Columns, Direction::Antidiagonals, Direction::Diagonals];
    // The rows and columns of a box's frame go layer by layer, and its diagonals mean nothing.
    let straight = if layout.is_plane() { &straight[..] } else { &straight[..2] };
    let mut least_cost = f64::INFINITY;
    for direction in straight.iter().copied().chain((0..relation.families.len()).map(Direction::Family)) {
        let mut order: Vec<u32> = relation.others.vertices().collect();
        order.sort_by_cached_key(|&vertex| {
            (parts.class_of[vertex as usize], sort_key(vertex, direction, relation, layout))
        });
        for _ in 0..2 {
            budget.check()?;
            least_cost = consider(&order);
            if direction == Direction::Rows
                && relation.families.is_empty()
                && let Some(greedy) = greedy_order(&relation.others, &order)
            {
                least_cost = consider(&greedy);
            }
            order.reverse();
        }
    }
    if !layout.is_plane() && relation.families.is_empty() {
        search(&relation.others, least_cost, budget, &mut consider)?;
    }
    Ok(best.map(|(_, value)| value))
}

/// Offers `consider` the orders that the edges of `graph` alone suggest. It returns the least cost so far, which is
/// `least_cost` to begin with.
fn search(graph: &Graph, mut least_cost: f64, budget: &Budget, consider: &mut dyn FnMut(&[u32]) -> f64) -> Result<()> {
    // A vertex's edges to later ones lead into the frontier, and an edge is listed at most twice.
    if graph.edge_count() > 2 * WIDEST * graph.len() {
        return Ok(());
    }
    let _memory = budget.reserve(12 * graph.edge_count() as u64)?;
    let mut undirected = Graph::with_capacity(graph.len(), graph.edge_count());
    for ((vertex, onward), back) in (0..).zip(graph.lists()).zip(graph.reversed().lists()) {
        undirected.push_set(onward.iter().chain(back).copied().filter(|&next| next != vertex));
    }
    let mut starts = far_ends_first(&undirected);
    if let Some(greedy) = greedy_order(&undirected, &starts) {
        least_cost = consider(&greedy);
    }
    starts.sort_by_key(|&vertex| undirected.targets(vertex).len());
    BeamSearch::new(&undirected, &starts, WIDEST).run(least_cost, budget, consider)
}

/// The vertices of each connected part of an undirected graph, those furthest from its lowest vertex first.
fn far_ends_first(graph: &Graph) -> Vec<u32> {
    let mut depths = vec![NONE; graph.len()];
    let mut part = Vec::new();
    let mut vertices = Vec::with_capacity(graph.len());
    for root in graph.vertices() {
        if depths[root as usize] == NONE {
            graph.breadth_first(root, &mut depths, &mut part);
            vertices.extend(part.iter().rev());
        }
    }
    vertices
}

fn sort_key(vertex: u32, direction: Direction, relation: &Relation, layout: &Layout) -> (u32, u32) {
    let [x, y] = layout.points[vertex as usize];
    match direction {
        Direction::Rows => (y, x),
        Direction::Columns => (x, y),
        Direction::Antidiagonals => (x + y, y),
        Direction::Diagonals => (x + layout.size[1] - y, y),
        Direction::Family(index) => {
            let family = &relation.families[index];
            (family.through(vertex).len() as u32, family.class_of[vertex as usize])
        }
    }
}

/// The order that always takes the vertex of the frontier that adds the fewest vertices to it, the oldest of equals.
/// When the frontier is empty it takes the next of `starts`. There is no order if the frontier gets too wide.
fn greedy_order(graph: &Graph, starts: &[u32]) -> Option<Vec<u32>> {
    let mut front = Front::new(graph);
    let mut starts = starts.iter().copied();
    let mut order = Vec::with_capacity(graph.len());
    while order.len() < graph.len() {
        let is_new = |vertex: u32| !front.seen[vertex as usize];
        let new_neighbours = |&vertex: &u32| graph.targets(vertex).iter().filter(|&&next| is_new(next)).count();
        let vertex = match front.members.iter().copied().min_by_key(new_neighbours) {
            Some(vertex) => vertex,
            None => starts.find(|&start| is_new(start))?,
        };
        if !front.take(vertex) {
            return None;
        }
        order.push(vertex);
    }
    Some(order)
}

/// The frontier of an order: the vertices that are not taken, but are next to one that is.
pub(crate) struct Front<'a> {
    graph: &'a Graph,
    /// Whether each vertex is taken or in the frontier.
    seen: Vec<bool>,
    /// For each vertex, how many edges come from vertices that are taken.
    pub behind: Vec<u32>,
    /// The vertices of the frontier, the oldest first.
    pub members: Vec<u32>,
}

impl<'a> Front<'a> {
    pub fn new(graph: &'a Graph) -> Self {
        Self { graph, seen: vec![false; graph.len()], behind: vec![0; graph.len()], members: Vec::new() }
    }

    /// Takes the next vertex, and returns whether the frontier still has at most [`WIDEST`] vertices.
    pub fn take(&mut self, vertex: u32) -> bool {
        self.seen[vertex as usize] = true;
        self.members.retain(|&other| other != vertex);
        for &next in self.graph.targets(vertex) {
            self.behind[next as usize] += 1;
            if !self.seen[next as usize] {
                self.seen[next as usize] = true;
                self.members.push(next);
            }
        }
        self.members.len() <= WIDEST
    }
}
