//! Backtracking on bit masks, for the independent sets of any graph.
//!
//! A clique is a set of vertices that all conflict, so it holds one piece at most. With `k` pieces
//! to go, the search packs the free vertices into `k - 1` cliques: a piece must stand on one of the
//! vertices left over, and only those are tried.

use num_bigint::BigUint;

use crate::budget::Reservation;
use crate::engine::tree::{Sink, Tree};
use crate::graph::bits::Bits;
use crate::graph::{Graph, Group, Orbits, Relation, Symmetries};
use crate::solvers::vertex_set::Size;
use crate::{Budget, Result};

/// A node tries this many vertices and leaves the rest to a last child, to bound its memory.
const MOST_CHILDREN: usize = 32;

/// The search tree of the independent sets of a [`Size`]. It numbers the vertices by their place in `order`.
pub(super) struct PlacementTree<B> {
    /// The vertices, clique by clique. Packing them in this order never needs more cliques.
    order: Vec<u32>,
    /// For each vertex, those that it conflicts with.
    conflicts: Vec<B>,
    /// The pieces that each vertex stands for. It is empty if each stands for one.
    weights: Vec<u32>,
    symmetries: Symmetries,
    size: Size,
    /// The number of cliques in the partition, which bounds the depth.
    cliques: usize,
    _memory: Reservation,
}

#[derive(Clone)]
pub(super) struct PlacementNode<B> {
    /// The vertices that may still take a piece.
    free: B,
    /// The vertices that have one.
    chosen: B,
    /// The total weight of `chosen`.
    pieces: usize,
    /// The symmetries that fix each chosen vertex.
    group: Group,
}

impl<B: Bits> PlacementTree<B> {
    /// `relation` and `cliques` are on the numbers of the `orbits`.
    pub fn new(
        relation: &Relation,
        cliques: &Graph,
        orbits: &Orbits,
        size: Size,
        symmetries: &Symmetries,
        budget: &Budget,
    ) -> Result<Self> {
        let memory = budget.reserve((relation.len() * (relation.len() / 8 + 64)) as u64)?;
        let order = cliques.all_targets().to_vec();
        let mut rank = vec![0; order.len()];
        for (bit, &vertex) in (0..).zip(&order) {
            rank[vertex as usize] = bit;
        }
        let mask = |&vertex: &u32| B::of(order.len(), relation.of(vertex).map(|other| rank[other as usize]));
        let conflicts = order.iter().map(|vertex| budget.check().map(|()| mask(vertex))).collect::<Result<_>>()?;
        let symmetries = symmetries.renumbered(&order, &rank);
        let weights = if orbits.is_trivial() {
            Vec::new()
        } else {
            order.iter().map(|&orbit| orbits.weight(orbit) as u32).collect()
        };
        Ok(Self { order, conflicts, weights, symmetries, size, cliques: cliques.len(), _memory: memory })
    }

    #[inline(always)]
    fn weight(&self, vertex: u32) -> usize {
        self.weights.get(vertex as usize).map_or(1, |&weight| weight as usize)
    }

    /// A set of `free` vertices of which every placement of `left` more pieces uses one.
    ///
    /// It takes cliques out of `free` greedily, as long as they have room for fewer than `left` pieces.
    /// The vertices that remain are such a set.
    #[inline(always)]
    fn branching_set(&self, free: &B, left: usize) -> B {
        // The vertices in no clique yet, now and before the latest clique was taken out.
        let mut rest = free.clone();
        let mut rest_before = free.clone();
        // The vertices that can join the clique that is being grown.
        let mut candidates = free.clone();
        let mut smallest_clique = free.clone();
        let mut smallest_size = u32::MAX;
        let mut room = 0;
        while room < left {
            rest_before.as_mut().copy_from_slice(rest.as_ref());
            if rest.is_clear() {
                return rest;
            }
            candidates.as_mut().copy_from_slice(rest.as_ref());
            let mut size = 0;
            while let Some(vertex) = candidates.lowest() {
                candidates.keep(&self.conflicts[vertex as usize]);
                rest.remove(vertex);
                size += 1;
            }
            if self.weights.is_empty() {
                room += 1;
            } else {
                let clique = rest_before.without(&rest);
                room += clique.members().map(|vertex| self.weight(vertex)).max().unwrap_or(1);
            }
            if size < smallest_size {
                smallest_clique = rest_before.without(&rest);
                smallest_size = size;
            }
        }
        // With just as much room as pieces, every clique needs one.
        if rest.is_clear() && room == left { smallest_clique } else { rest_before }
    }
}

impl<B: Bits> Tree for PlacementTree<B> {
    type Node = PlacementNode<B>;

    fn root(&self) -> PlacementNode<B> {
        let vertices = self.order.len();
        let free = B::of(vertices, 0..vertices as u32);
        let chosen = B::empty(vertices);
        PlacementNode { free, chosen, pieces: 0, group: self.symmetries.whole() }
    }

    #[inline(always)]
    fn expand(&self, node: PlacementNode<B>, children: &mut Vec<PlacementNode<B>>, found: &mut impl Sink) {
        let PlacementNode { mut free, chosen, pieces, group } = node;
        let left = self.size.pieces().map(|all| all - pieces);
        let is_unweighted = self.weights.is_empty();
        let tries = match left {
            Some(0) => return found.one(chosen.as_ref()),
            Some(1) if is_unweighted => return found.each(chosen.as_ref(), free.as_ref()),
            Some(left) => self.branching_set(&free, left),
            None if !free.is_clear() => free.clone(),
            None if self.size != Size::ANY && found.tally(pieces as u128) => return,
            None => return found.one(chosen.as_ref()),
        };
        let mut tries = tries.members();
        for vertex in tries.by_ref().take(MOST_CHILDREN) {
            if !free.has(vertex) {
                continue;
            }
            free.remove(vertex);
            let rest = free.without(&self.conflicts[vertex as usize]);
            let chosen = chosen.plus(vertex);
            if left == Some(2) && is_unweighted {
                found.each(chosen.as_ref(), rest.as_ref());
            } else if left.is_none_or(|left| left >= self.weight(vertex)) {
                let group = self.symmetries.fixing(&group, vertex);
                children.push(PlacementNode { free: rest, chosen, pieces: pieces + self.weight(vertex), group });
            }
            self.symmetries.remove_orbit(&group, vertex, &mut free);
        }
        // The last child has the placements that use none of the vertices tried here.
        if left.is_none() || tries.next().is_some() {
            children.push(PlacementNode { free, chosen, pieces, group });
        }
    }

    fn worth(&self, pieces: u128) -> BigUint {
        self.size.with_any(pieces as usize, &[])
    }

    fn work(&self) -> f64 {
        // About so many vertices go into cliques at a node.
        let packed = self.order.len().min(self.size.pieces().unwrap_or(0) * self.order.len() / self.cliques.max(1));
        30.0 + (packed + MOST_CHILDREN) as f64 * self.order.len().div_ceil(64) as f64 / 4.0
    }

    fn node_bytes(&self) -> u64 {
        size_of::<PlacementNode<B>>() as u64 + self.order.len() as u64 / 4
    }

    fn waiting(&self) -> u64 {
        (self.size.pieces().unwrap_or(self.cliques) as u64 + 1) * (MOST_CHILDREN as u64 + 1)
    }

    fn vertex(&self, bit: u32) -> u32 {
        self.order[bit as usize]
    }
}
