//! The automorphisms of a graph that turn, flip or slide its drawing.
//!
//! They spare a search for one solution most of its tree: once the branch that takes a vertex has
//! failed, no solution holds any image of it under a symmetry that fixes the vertices taken so far
//! (orbital branching: Ostrowski, Linderoth, Rossi and Smriglio, 2011).
//!
//! The drawing only suggests candidates. Each is tested on every edge of the graph.

use std::sync::Arc;

use super::adjacency::NONE;
use super::bits::Bits;
use super::isometry::Isometry;
use super::layout::Layout;
use super::relation::Relation;

/// The most related pairs to test, over all candidates. More would cost a search more than it is likely to save.
const MOST_TESTS: u64 = 30_000_000;

/// No symmetries are looked for in a frame of more cells than this.
const MOST_CELLS: usize = 1 << 16;

/// A group of permutations of the vertices, without the identity. Each is the list of the vertices' images.
#[derive(Clone, Default)]
pub(crate) struct Symmetries(Arc<[Vec<u32>]>);

/// A subgroup of some [`Symmetries`], as the indices of its members there. The identity is left out.
pub(crate) type Group = Vec<u32>;

/// Which maps of a frame to try: each of some isometries, followed by each of some slides that wrap round it.
#[derive(Clone, Copy)]
struct Candidates {
    /// How many of [`Isometry::of_square`] to try: 8, or the 4 that do not swap the axes.
    isometries: usize,
    /// The slides are `0..slides`. Slide `s` moves by `s % width` columns and `s / width` rows.
    slides: u32,
}

impl Candidates {
    /// The eight turns and flips, and no slide.
    const ISOMETRIES: Self = Self { isometries: 8, slides: 1 };
}

/// A graph and its drawing.
type Drawn<'a> = (&'a Layout, &'a Relation);

impl Symmetries {
    /// The `candidates` that are automorphisms of `relation`, and for which `alike(vertex, image)` always holds.
    fn find(layout: &Layout, relation: &Relation, candidates: Candidates, alike: impl Fn(u32, u32) -> bool) -> Self {
        let drawn = (layout, relation);
        let mut found: Vec<Vec<u32>> = embeddings(drawn, drawn, candidates, alike).collect();
        // The only permutation in ascending order is the identity.
        found.retain(|images| !images.is_sorted());
        // On a thin drawing several isometries are one permutation.
        found.sort_unstable();
        found.dedup();
        Self(found.into())
    }

    /// The largest group that is cheap to find: with slides, without them, or the trivial one.
    /// `alike(vertex, image)` says whether a symmetry may take `vertex` to `image`.
    pub fn affordable(layout: &Layout, relation: &Relation, alike: impl Fn(u32, u32) -> bool) -> Self {
        let tests_per_slide = 8 * relation.pairs();
        if layout.area() > MOST_CELLS || tests_per_slide > MOST_TESTS {
            return Self::default();
        }
        let can_try_all_slides = layout.area() as u64 * tests_per_slide <= MOST_TESTS;
        let slides = if can_try_all_slides { layout.area() as u32 } else { 1 };
        Self::find(layout, relation, Candidates { isometries: 8, slides }, alike)
    }

    /// The larger of two groups: that of the turns and flips, and that of the flips and the slides along the rows.
    pub fn with_sideways_slides(layout: &Layout, relation: &Relation) -> Self {
        if layout.area() > MOST_CELLS {
            return Self::default();
        }
        let turning = Self::find(layout, relation, Candidates::ISOMETRIES, |_, _| true);
        let sliding = Self::find(layout, relation, Candidates { isometries: 4, slides: layout.size[0] }, |_, _| true);
        if turning.0.len() > sliding.0.len() { turning } else { sliding }
    }

    /// Where the symmetry with index `symmetry` takes `vertex`.
    #[inline]
    pub fn image(&self, symmetry: u32, vertex: u32) -> u32 {
        self.0[symmetry as usize][vertex as usize]
    }

    /// The same symmetries, once vertex `order[i]` is called `i`. `rank` is the inverse of `order`.
    pub fn renumbered(&self, order: &[u32], rank: &[u32]) -> Self {
        let rename = |images: &Vec<u32>| order.iter().map(|&vertex| rank[images[vertex as usize] as usize]).collect();
        Self(self.0.iter().map(rename).collect())
    }

    /// The group of all the symmetries.
    pub fn whole(&self) -> Group {
        (0..self.0.len() as u32).collect()
    }

    /// The symmetries of `group` that leave `vertex` where it is: its stabiliser.
    #[inline(always)]
    pub fn fixing(&self, group: &Group, vertex: u32) -> Group {
        if group.is_empty() {
            return Group::new();
        }
        group.iter().copied().filter(|&symmetry| self.image(symmetry, vertex) == vertex).collect()
    }

    /// Removes `vertex` and its images under `group` from `set`.
    #[inline(always)]
    pub fn remove_orbit(&self, group: &Group, vertex: u32, set: &mut impl Bits) {
        set.remove(vertex);
        for &symmetry in group {
            set.remove(self.image(symmetry, vertex));
        }
    }
}

/// An isomorphism that turns or flips the `source` graph onto the `target`, as the image of each vertex, if
/// one is cheap to find. `alike(vertex, image)` must hold of every vertex.
pub(crate) fn congruence(source: Drawn, target: Drawn, alike: impl Fn(u32, u32) -> bool) -> Option<Vec<u32>> {
    let (source_layout, source_relation) = source;
    let (target_layout, target_relation) = target;
    let frames_are_small = source_layout.area().max(target_layout.area()) <= 64 * source_relation.len();
    if !frames_are_small || 8 * source_relation.pairs() > MOST_TESTS {
        return None;
    }
    let images = embeddings(source, target, Candidates::ISOMETRIES, alike).next()?;

    // The target may have more edges than the source, so the inverse must take edges to edges too.
    let mut inverse = vec![0; images.len()];
    for (vertex, &image) in (0..).zip(&images) {
        inverse[image as usize] = vertex;
    }
    for (image, &vertex) in (0..).zip(&inverse) {
        if !target_relation.of(image).all(|next| source_relation.holds(vertex, inverse[next as usize])) {
            return None;
        }
    }
    Some(images)
}

/// The `candidates` that take the vertices of the source one to one onto those of the target, each to one
/// that is `alike`, and edges to edges. Each comes as the list of the vertices' images.
fn embeddings<'a>(
    (source_layout, source): Drawn<'a>,
    (target_layout, target): Drawn<'a>,
    candidates: Candidates,
    alike: impl Fn(u32, u32) -> bool + 'a,
) -> impl Iterator<Item = Vec<u32>> + 'a {
    let [width, height] = target_layout.size;
    let vertex_at = target_layout.vertices_by_cell();
    let try_candidate = move |(isometry, slide): (Isometry, u32)| {
        if source.len() != target.len() || isometry.axes(source_layout.size) != [width, height] {
            return None;
        }
        let image = |vertex: u32| {
            let [x, y] = isometry.apply(source_layout.points[vertex as usize], [width, height]);
            let slid = [(x + slide) % width, (y + slide / width) % height];
            vertex_at[target_layout.cell(slid)]
        };
        for vertex in source.others.vertices() {
            let own_image = image(vertex);
            let keeps_edge = |next: u32| image(next) != NONE && target.holds(own_image, image(next));
            if own_image == NONE || !alike(vertex, own_image) || !source.of(vertex).all(keeps_edge) {
                return None;
            }
        }
        Some(source.others.vertices().map(image).collect())
    };
    let isometries = Isometry::of_square().take(candidates.isometries);
    let pairs = (0..candidates.slides).flat_map(move |slide| isometries.clone().map(move |isometry| (isometry, slide)));
    pairs.filter_map(try_candidate)
}
