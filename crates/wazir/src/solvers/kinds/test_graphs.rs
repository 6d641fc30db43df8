//! Random relations, on which the tests set each method against the others.

use fastrand::Rng;

use crate::graph::{Graph, Layout, Partition, Relation};

/// A relation on so many `vertices`, with a few one-way pairs and perhaps some families of lines.
pub(super) fn relation(vertices: u32, random: &mut Rng) -> Relation {
    let family_count = random.usize(..3);
    let mut family = |_| Partition::new((0..vertices).map(|_| random.u32(..vertices)).collect());
    let families = (0..family_count).map(&mut family).collect();
    let mut others = Graph::with_capacity(vertices as usize, 0);
    let one_in = random.u32(3..12);
    for from in 0..vertices {
        others.push_set((0..vertices).filter(|&to| to != from && random.u32(..one_in) == 0));
    }
    Relation { families, others }
}

/// So many `vertices` in rows of four.
pub(super) fn layout(vertices: u32) -> Layout {
    let size = [4, vertices.div_ceil(4)];
    Layout { size, period: size, points: (0..vertices).map(|vertex| [vertex % 4, vertex / 4]).collect() }
}
