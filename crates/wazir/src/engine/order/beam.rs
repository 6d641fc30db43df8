//! Vertex orders of small frontier for a graph without a drawing, by beam search (after Inoue and Minato, 2016).
//!
//! The search extends many beginnings of an order by one vertex at a time, and keeps those whose frontiers have been
//! smallest. It looks no further ahead than that, so on a grid it grows a blob where a straight front would be
//! narrower. So it also starts from *cuts*, which take the half of the graph that is nearer to one far vertex than to
//! another. It finishes the order from there, and then makes the first half anew by working backwards.

use std::cmp::Reverse;

use rustc_hash::FxHashSet;

use crate::engine::choice::HOPELESS;
use crate::engine::state::scramble;
use crate::graph::bits::{Bits, Wide};
use crate::graph::{Graph, NONE};
use crate::{Budget, Result};

/// The widths of the beam, in the order in which they are tried.
const WIDTHS: [usize; 5] = [1, 8, 64, 512, 4096];

/// The share of the sweep's expected work that one width may take.
const SHARE: f64 = 0.25;

/// The most work for one width: about a quarter of a second.
const MOST_WORK: f64 = 2.5e8;

/// The most work for one width while no order promises a sweep that can finish.
const SPECULATIVE_WORK: f64 = 2e7;

/// How often each order is [turned round](BeamSearch::turn_round).
const TURNS: usize = 2;

/// The number of far-apart vertices between which cuts are made.
const LANDMARKS: usize = 5;

/// How often the distances from a landmark are averaged.
const SMOOTHINGS: usize = 32;

/// A beginning is ranked as if its frontier stayed as it is for this many more steps.
const LOOKAHEAD: f64 = 64.0;

/// The search for orders of one graph.
pub(super) struct BeamSearch<'a> {
    /// It is undirected, and has no loops or repeated edges.
    graph: &'a Graph,
    /// The vertices with which to begin a connected part, the most promising first.
    starts: &'a [u32],
    /// The most vertices that a frontier may have.
    widest: usize,
}

/// The beginning of an order.
#[derive(Clone)]
struct Beginning {
    /// The vertices that are taken or in the frontier.
    seen: Wide,
    /// The vertices that are not taken, but are next to one that is. The oldest is first.
    frontier: Vec<u32>,
    /// A hash of the set of the vertices that are taken.
    hash: u64,
    /// The sum of the [`states`] of its frontiers.
    cost: f64,
}

/// A beginning with one more vertex.
#[derive(Clone, Copy)]
struct Extension {
    /// The index of the beginning in its beam.
    parent: u32,
    vertex: u32,
}

/// A rough number of the states of a sweep whose frontier has `width` vertices.
fn states(width: usize) -> f64 {
    (1_u128 << width.min(127)) as f64
}

impl Beginning {
    fn empty(graph: &Graph) -> Self {
        Self { seen: Wide::empty(graph.len()), frontier: Vec::new(), hash: 0, cost: 0.0 }
    }

    /// How many vertices join the frontier if `vertex` is taken.
    fn newcomers(&self, graph: &Graph, vertex: u32) -> usize {
        graph.targets(vertex).iter().filter(|&&next| !self.seen.has(next)).count()
    }

    fn hash_with(&self, vertex: u32) -> u64 {
        self.hash ^ scramble(u64::from(vertex) + 1, 1)
    }

    fn take(&mut self, graph: &Graph, vertex: u32) {
        self.seen.insert(vertex);
        self.frontier.retain(|&other| other != vertex);
        for &next in graph.targets(vertex) {
            if !self.seen.has(next) {
                self.seen.insert(next);
                self.frontier.push(next);
            }
        }
        self.hash = self.hash_with(vertex);
        self.cost += states(self.frontier.len());
    }
}

impl<'a> BeamSearch<'a> {
    pub fn new(graph: &'a Graph, starts: &'a [u32], widest: usize) -> Self {
        Self { graph, starts, widest }
    }

    /// Offers orders to `consider`, from wider and wider beams for as long as that may pay. `consider` returns the
    /// least work so far of a sweep, which is `sweep_work` to begin with.
    pub fn run(&self, mut sweep_work: f64, budget: &Budget, consider: &mut dyn FnMut(&[u32]) -> f64) -> Result<()> {
        for width in WIDTHS {
            let cuts = if width == 1 { LANDMARKS * (LANDMARKS - 1) / 2 } else { 0 };
            let work = ((1 + cuts) * TURNS) as f64 * self.work(width);
            let affordable = if sweep_work < HOPELESS { MOST_WORK.min(SHARE * sweep_work) } else { SPECULATIVE_WORK };
            if work > affordable {
                continue;
            }
            let _memory = budget.reserve(self.bytes(width))?;
            let mut orders = if cuts > 0 { self.cuts() } else { Vec::new() };
            orders.extend(self.finish(&[], width));
            for mut order in orders {
                sweep_work = consider(&order);
                for _ in 0..TURNS {
                    budget.check()?;
                    let Some(turned) = self.turn_round(&order, width) else { break };
                    order = turned;
                    sweep_work = consider(&order);
                }
            }
        }
        Ok(())
    }

    /// The work of [`finish`](Self::finish) for a whole order and a beam of this `width`, in about nanoseconds.
    fn work(&self, width: usize) -> f64 {
        let len = self.graph.len();
        (width * (len * (200 + len / 64) + 16 * self.graph.edge_count())) as f64
    }

    /// The memory of a beam of this `width`.
    fn bytes(&self, width: usize) -> u64 {
        (width * (9 * self.graph.len() + 32 * self.widest)) as u64
    }

    /// The best order that begins with `prefix`, keeping `width` beginnings at each step. There is none if all
    /// their frontiers get too wide.
    fn finish(&self, prefix: &[u32], width: usize) -> Option<Vec<u32>> {
        let mut first = Beginning::empty(self.graph);
        for &vertex in prefix {
            first.take(self.graph, vertex);
        }
        // What the prefix costs is the same for all, and would drown the differences.
        first.cost = 0.0;
        let mut beam = vec![first];
        // For each step, how each beginning of its beam was made.
        let mut history: Vec<Vec<Extension>> = Vec::new();
        for _ in prefix.len()..self.graph.len() {
            let extensions = self.best_extensions(&beam, width);
            let extend = |&Extension { parent, vertex }: &Extension| {
                let mut beginning = beam[parent as usize].clone();
                beginning.take(self.graph, vertex);
                beginning
            };
            beam = extensions.iter().map(extend).collect();
            history.push(extensions);
        }

        // All that are left have taken the same vertices, so only the cheapest has been kept.
        let mut order = Vec::with_capacity(self.graph.len());
        let mut index = 0;
        for extensions in history.iter().rev() {
            let Extension { parent, vertex } = *extensions.get(index)?;
            order.push(vertex);
            index = parent as usize;
        }
        order.extend(prefix.iter().rev());
        order.reverse();
        Some(order)
    }

    /// The order that goes back through the second half of `order`, and then finds its own way.
    fn turn_round(&self, order: &[u32], width: usize) -> Option<Vec<u32>> {
        let prefix: Vec<u32> = order[order.len() / 2..].iter().rev().copied().collect();
        self.finish(&prefix, width)
    }

    /// At most `width` extensions of the beginnings in `beam`, the best first. No two have the same set of vertices.
    fn best_extensions(&self, beam: &[Beginning], width: usize) -> Vec<Extension> {
        let mut ranked: Vec<(f64, Extension)> = Vec::new();
        for (parent, beginning) in (0..).zip(beam) {
            let mut offer = |vertex: u32, frontier: usize| {
                if frontier <= self.widest {
                    ranked.push((beginning.cost + LOOKAHEAD * states(frontier), Extension { parent, vertex }));
                }
            };
            let newcomers = |vertex: u32| beginning.newcomers(self.graph, vertex);
            let Some(others) = beginning.frontier.len().checked_sub(1) else {
                let unseen = self.starts.iter().filter(|&&start| !beginning.seen.has(start));
                for &start in unseen.take(width.div_ceil(beam.len())) {
                    offer(start, newcomers(start));
                }
                continue;
            };
            // A vertex that does not widen the frontier can be taken at once, with no loss.
            let narrowest = beginning.frontier.iter().map(|&vertex| (newcomers(vertex), vertex));
            match narrowest.clone().min_by_key(|&(joining, _)| joining) {
                Some((joining @ ..=1, vertex)) => offer(vertex, others + joining),
                _ => narrowest.for_each(|(joining, vertex)| offer(vertex, others + joining)),
            }
        }
        ranked.sort_by(|one, other| one.0.total_cmp(&other.0));
        let mut hashes = FxHashSet::default();
        let is_new = |extension: &Extension| hashes.insert(beam[extension.parent as usize].hash_with(extension.vertex));
        ranked.into_iter().map(|(_, extension)| extension).filter(is_new).take(width).collect()
    }

    /// For each two of some far-apart vertices, the order from those that are much nearer to the one to those that
    /// are much nearer to the other.
    fn cuts(&self) -> Vec<Vec<u32>> {
        let graph = self.graph;
        // The distances from each landmark. Each is as far as can be from those before it, and of few edges.
        let mut distances: Vec<Vec<u32>> = Vec::new();
        while distances.len() < LANDMARKS.min(graph.len()) {
            let nearest = |vertex: u32| distances.iter().map(|from| from[vertex as usize]).min();
            let key = |&&vertex: &&u32| (Reverse(nearest(vertex)), graph.targets(vertex).len());
            let Some(&landmark) = self.starts.iter().min_by_key(key) else { break };
            let mut from_landmark = vec![NONE; graph.len()];
            graph.breadth_first(landmark, &mut from_landmark, &mut Vec::new());
            distances.push(from_landmark);
        }
        let smooth: Vec<Vec<f64>> = distances.iter().map(|distances| self.smoothed(distances)).collect();
        let mut cuts = Vec::new();
        for (index, one) in smooth.iter().enumerate() {
            for other in &smooth[..index] {
                let key = |vertex: u32| one[vertex as usize] - other[vertex as usize];
                let mut order = self.starts.to_vec();
                order.sort_by(|&left, &right| key(left).total_cmp(&key(right)));
                cuts.push(order);
            }
        }
        cuts
    }

    /// The `distances`, each averaged a few times with those of its neighbours. That breaks their ties and
    /// straightens their contours.
    fn smoothed(&self, distances: &[u32]) -> Vec<f64> {
        let mut values: Vec<f64> = distances.iter().map(|&distance| distance.into()).collect();
        for _ in 0..SMOOTHINGS {
            let sums = self.graph.sums(&values);
            for ((value, sum), neighbours) in values.iter_mut().zip(sums).zip(self.graph.lists()) {
                *value = (*value + sum) / (1 + neighbours.len()) as f64;
            }
        }
        values
    }
}
