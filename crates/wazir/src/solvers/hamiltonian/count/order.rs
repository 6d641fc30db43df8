//! What to expect of the frontier rule in some order.

use crate::engine::order::{self, Front, WIDEST};
use crate::graph::{Graph, Layout, Relation};
use crate::solvers::hamiltonian::reduction::Instance;
use crate::{Budget, Result};

/// An order for the frontier rule, and what it is expected to cost.
pub(crate) struct Order {
    /// The nodes, in the order of their steps.
    pub nodes: Vec<u32>,
    /// The most vertices in the frontier.
    pub width: usize,
    /// The states that the frontier could have, added up over the steps.
    pub states: f64,
}

impl Order {
    /// The order that promises the fewest states, unless all are too wide.
    pub fn best(instance: &Instance, layout: &Layout, budget: &Budget) -> Result<Option<Self>> {
        let Instance { graph, nodes, .. } = instance;
        // The order is chosen on the vertices, each with the edges of all its nodes.
        let edges = |vertex| nodes.of(vertex).flat_map(|node| graph.targets(node));
        let vertices = 0..layout.points.len() as u32;
        let degrees: Vec<usize> = vertices.clone().map(|vertex| edges(vertex).count()).collect();
        let others: Graph = vertices.map(|vertex| edges(vertex).filter_map(|&node| nodes.vertex(node))).collect();
        let relation = Relation { families: Vec::new(), others };
        let may_skip = !instance.optional.is_empty();
        order::best(&relation, layout, budget, |order| {
            let mut front = Front::new(&relation.others);
            let mut width = 0;
            let mut total = 0.0;
            for &vertex in order {
                let fits = front.take(vertex);
                if !fits {
                    return None;
                }
                width = width.max(front.members.len());
                total += states(&front, &degrees, may_skip);
            }
            Some((total, Self { nodes: instance.nodes_in(order), width, states: total }))
        })
    }
}

/// The states that the frontier could have: each vertex is bare, inner or an end, as far as its
/// edges behind and ahead allow, and the ends pair off in any way. If the cycle `may_skip` vertices, one
/// may also stay off the cycle, which is as good as inner once it has too few edges ahead.
fn states(front: &Front, degrees: &[usize], may_skip: bool) -> f64 {
    // `with_ends[k]` is the number of ways to give the members so far their degrees, such that k are ends.
    let mut with_ends = [0.0; WIDEST + 1];
    with_ends[0] = 1.0;
    for (index, &vertex) in front.members.iter().enumerate() {
        let degree = degrees[vertex as usize];
        let behind = front.behind[vertex as usize] as usize;
        let may_be_end = degree > behind;
        let may_be_bare = degree >= behind + 2;
        let may_be_inner = behind >= 2;
        let other_ways = (u8::from(may_be_bare) + u8::from(may_be_inner)).max(u8::from(may_skip));
        for ends in (0..=index).rev() {
            if may_be_end {
                with_ends[ends + 1] += with_ends[ends];
            }
            with_ends[ends] *= f64::from(other_ways);
        }
    }
    // An even number k of ends has 1 * 3 * ... * (k - 1) pairings.
    let mut states = 0.0;
    let mut pairings = 1.0;
    for ends in (0..=front.members.len()).step_by(2) {
        states += pairings * with_ends[ends];
        pairings *= (ends + 1) as f64;
    }
    states
}
