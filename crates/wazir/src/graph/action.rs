//! The turns and flips of a board that are automorphisms of its graph. Unlike
//! [`Symmetries`](super::Symmetries), which only speed up a search, none is ever left out.

use std::collections::BTreeMap;

use super::isometry::Isometry;
use super::orbits::Orbits;
use super::partition::Partition;
use super::relation::Relation;
use super::subgroup::Subgroup;
use crate::budget::Meter;
use crate::{Budget, Result};

/// How the turns and flips that are automorphisms of a graph permute its vertices: a group action.
#[derive(Default)]
pub(crate) struct Action {
    /// For each isometry that is an automorphism, the image of each vertex.
    permutations: BTreeMap<Isometry, Vec<u32>>,
    _memory: Option<Meter>,
}

impl Action {
    /// The action of those `candidates` that are automorphisms of `relation`. The candidates must be a group.
    /// `permutation(isometry)` is the image of each vertex, or `None` if the isometry does not permute them.
    pub fn new(
        candidates: impl IntoIterator<Item = Isometry>,
        permutation: impl Fn(Isometry) -> Option<Vec<u32>>,
        relation: &Relation,
        budget: &Budget,
    ) -> Result<Self> {
        let mut meter = Meter::new(budget)?;
        let mut permutations = BTreeMap::new();
        // A product of automorphisms is one, so only a few need a test on every edge.
        let mut known = Subgroup::default();
        for isometry in candidates {
            let bytes = (permutations.len() as u64 + 1) * (4 * relation.len() as u64 + 64);
            meter.step(relation.len() as u64, bytes, budget)?;
            let Some(images) = permutation(isometry) else { continue };
            if known.has(isometry) || is_automorphism(relation, &images, budget)? {
                known.insert(isometry);
                permutations.insert(isometry, images);
            }
        }
        Ok(Self { permutations, _memory: Some(meter) })
    }

    /// Whether `isometry` is one of the automorphisms.
    pub fn has(&self, isometry: Isometry) -> bool {
        self.permutations.contains_key(&isometry)
    }

    /// The subgroup of the isometries for which `alike(vertex, image)` holds of every vertex.
    pub fn group(&self, alike: impl Fn(u32, u32) -> bool) -> Subgroup {
        let fits = |images: &[u32]| (0..).zip(images).all(|(vertex, &image)| alike(vertex, image));
        self.permutations.iter().filter(|(_, images)| fits(images)).map(|(&isometry, _)| isometry).collect()
    }

    /// The image of each vertex under one of the automorphisms. In the default action it is empty.
    pub fn permutation(&self, isometry: Isometry) -> &[u32] {
        self.permutations.get(&isometry).map_or(&[], Vec::as_slice)
    }

    /// Where one of the automorphisms takes `vertex`.
    pub fn image(&self, isometry: Isometry, vertex: u32) -> u32 {
        self.permutation(isometry).get(vertex as usize).copied().unwrap_or(vertex)
    }

    /// The image of a set of unordered `pairs`, as a sorted list of keys, so that equal sets give equal lists.
    /// A pair is the two ends of a move, or `[vertex, vertex]` for a piece.
    pub fn image_of(&self, isometry: Isometry, pairs: impl Iterator<Item = [u32; 2]>) -> Vec<u64> {
        let permutation = self.permutation(isometry);
        let image = |vertex: u32| u64::from(permutation.get(vertex as usize).copied().unwrap_or(vertex));
        let pairs = pairs.map(|pair| pair.map(image));
        let mut keys: Vec<u64> = pairs.map(|[one, other]| one.min(other) << 32 | one.max(other)).collect();
        keys.sort_unstable();
        keys
    }

    /// The orbits of the vertices under `subgroup`.
    pub fn orbits(&self, subgroup: &Subgroup) -> Orbits {
        if subgroup.order() == 1 {
            return Orbits::default();
        }
        let mut lowest_images = self.permutation(Isometry::IDENTITY).to_vec();
        for isometry in subgroup.members() {
            for (lowest, &image) in lowest_images.iter_mut().zip(self.permutation(isometry)) {
                *lowest = image.min(*lowest);
            }
        }
        Orbits::new(Partition::new(lowest_images))
    }
}

/// Whether the permutation `vertex -> images[vertex]` takes related vertices to related ones.
fn is_automorphism(relation: &Relation, images: &[u32], budget: &Budget) -> Result<bool> {
    let mut meter = Meter::new(budget)?;
    let image = |vertex: &u32| images[*vertex as usize];
    let mut all_hold = |from: &u32, to: &[u32]| -> Result<bool> {
        meter.step(1 + to.len() as u64, 0, budget)?;
        Ok(to.iter().all(|to| to == from || relation.holds(image(from), image(to))))
    };
    for line in relation.families.iter().flat_map(|family| family.classes.lists()) {
        // A line whose image lies within a line needs no test of each pair.
        let image_is_within_line = |family: &Partition| {
            let first = family.class_of[image(&line[0]) as usize];
            line.iter().all(|vertex| family.class_of[image(vertex) as usize] == first)
        };
        if relation.families.iter().any(image_is_within_line) {
            continue;
        }
        for from in line {
            if !all_hold(from, line)? {
                return Ok(false);
            }
        }
    }
    for (from, to) in (0..).zip(relation.others.lists()) {
        if !all_hold(&from, to)? {
            return Ok(false);
        }
    }
    Ok(true)
}
