//! Backtracking on bit masks, for covers of few pieces that each reach far.
//!
//! Some piece must cover the vertex with the fewest coverers, so the search tries each in turn.
//! Once all is covered, any of the pieces that are still allowed may join.

use std::collections::BTreeSet;

use num_bigint::BigUint;

use super::instance::Instance;
use crate::budget::Reservation;
use crate::engine::tree::{Sink, Tree};
use crate::graph::bits::Bits;
use crate::graph::{Graph, Group, Symmetries};
use crate::solvers::vertex_set::Size;
use crate::sorting::CollectSorted;
use crate::{Budget, Result};

/// The most bits of each field in the key under which a leaf is [tallied](Sink::tally). The lowest field is the pieces
/// so far. The others are the numbers of vertices that are still allowed, one for each weight.
const MOST_FIELD_BITS: usize = 24;

/// The search tree of the covers of a [`Size`]. Its vertices are the instance's orbits.
pub(super) struct CoverTree<B> {
    /// For each piece, the open vertices that it covers.
    covers: Vec<B>,
    /// For each vertex, the pieces that cover it.
    coverers: Vec<B>,
    /// For each piece, those that may not stand with it. It is empty unless the cover must be peaceful.
    conflicts: Vec<B>,
    /// The number of pieces that each vertex stands for.
    weights: Vec<usize>,
    /// Each weight that occurs, from the least, and the vertices that have it.
    by_weight: Vec<(usize, B)>,
    /// The bits of each field of a leaf's key. `None` if the weights are too many for their fields to fit.
    field_bits: Option<usize>,
    /// Whether every weight is 1.
    is_unweighted: bool,
    allowed: B,
    open: B,
    symmetries: Symmetries,
    size: Size,
    _memory: Reservation,
}

#[derive(Clone)]
pub(super) struct CoverNode<B> {
    /// The vertices that may still take a piece.
    allowed: B,
    /// The vertices that are still to be covered.
    open: B,
    chosen: B,
    /// The total weight of `chosen`.
    pieces: usize,
    /// The symmetries that fix each chosen vertex.
    group: Group,
}

impl<B: Bits> CoverTree<B> {
    pub fn new(instance: &Instance, size: Size, symmetries: Symmetries, budget: &Budget) -> Result<Self> {
        let count = instance.variant.orbits.count(instance.len());
        let memory = budget.reserve((count * (3 * count / 8 + 128)) as u64)?;
        let _lists = budget.reserve(instance.list_bytes())?;
        let lists = instance.lists(budget)?;
        let (allowed, open) = instance.sets();
        let masks = |lists: &Graph| lists.lists().map(|list| B::of(count, list.iter().copied())).collect();
        let having = |weight| B::of(count, (0..count as u32).filter(|&orbit| lists.weights[orbit as usize] == weight));
        let distinct_weights: BTreeSet<_> = lists.weights.iter().copied().collect_sorted();
        let field_bits = MOST_FIELD_BITS.min(u128::BITS as usize / (distinct_weights.len() + 1));
        Ok(Self {
            field_bits: (instance.len() < 1 << field_bits).then_some(field_bits),
            covers: masks(&lists.covers),
            coverers: masks(&lists.coverers),
            conflicts: lists.conflicts.as_ref().map(masks).unwrap_or_default(),
            by_weight: distinct_weights.into_iter().map(|weight| (weight, having(weight))).collect(),
            weights: lists.weights,
            is_unweighted: instance.variant.orbits.is_trivial(),
            allowed,
            open,
            symmetries,
            size,
            _memory: memory,
        })
    }

    /// The pieces of `allowed` that may stand beside `piece`.
    #[inline(always)]
    fn beside(&self, piece: u32, allowed: &B) -> B {
        match self.conflicts.get(piece as usize) {
            Some(conflicts) => allowed.without(conflicts),
            None => allowed.clone(),
        }
    }

    /// The most vertices of `allowed` whose weights add up to at most `left`. `None` if none fits, or if all of them
    /// together weigh less than `left`.
    #[inline(always)]
    fn most_that_fit(&self, allowed: &B, left: usize) -> Option<usize> {
        let mut most = 0;
        let mut taken = 0;
        let mut all = 0;
        for (weight, set) in &self.by_weight {
            let count = allowed.shared(set) as usize;
            let fit = count.min((left - taken) / weight);
            most += fit;
            taken += fit * weight;
            all += count * weight;
        }
        (all >= left && most > 0).then_some(most)
    }

    /// Removes from `allowed` the pieces that cannot be among `most` that cover all of `open`. A piece's *gain* is the
    /// open vertices that it covers, and the other pieces cover at most the `most - 1` largest gains.
    #[inline(always)]
    fn drop_weak(&self, allowed: &mut B, open: &B, most: usize) {
        let mut gains = Vec::with_capacity(self.covers.len());
        let mut largest = vec![0; most - 1];
        // The least of `largest`, which is in descending order.
        let mut least = if most > 1 { 0 } else { u32::MAX };
        for piece in allowed.members() {
            let gain = self.covers[piece as usize].shared(open);
            gains.push((piece, gain));
            if gain > least {
                largest.pop();
                largest.insert(largest.partition_point(|&other| other >= gain), gain);
                least = largest[most - 2];
            }
        }
        let needed = open.size().saturating_sub(largest.iter().sum());
        for (piece, gain) in gains {
            // A removal without a conditional jump, which would be hard to predict.
            allowed.as_mut()[piece as usize / 64] &= !(u64::from(gain < needed) << (piece % 64));
        }
    }

    /// All that the number of ways to pad `node` depends on, unless that does not fit in a key. Without fields,
    /// only a node that allows no more pieces has a key, which is its pieces.
    fn leaf_key(&self, node: &CoverNode<B>) -> Option<u128> {
        let Some(field_bits) = self.field_bits else { return node.allowed.is_clear().then_some(node.pieces as u128) };
        let mut key = 0;
        for (_, vertices) in self.by_weight.iter().rev() {
            key = key << field_bits | u128::from(node.allowed.shared(vertices));
        }
        Some(key << field_bits | node.pieces as u128)
    }

    /// The `allowed` pieces that cover the `open` vertex with the fewest coverers, each after the number of
    /// vertices that it leaves open, in ascending order. There are none if some vertex has no coverer.
    #[inline(always)]
    fn branches(&self, allowed: &B, open: &B) -> Vec<(u32, u32)> {
        let mut hardest = 0;
        let mut fewest = u32::MAX;
        for vertex in open.members() {
            let coverers = self.coverers[vertex as usize].shared(allowed);
            if coverers < fewest {
                if coverers == 0 {
                    return Vec::new();
                }
                hardest = vertex as usize;
                fewest = coverers;
            }
        }
        let mut branches = Vec::with_capacity(fewest as usize);
        for piece in self.coverers[hardest].and(allowed).members() {
            branches.push((open.without(&self.covers[piece as usize]).size(), piece));
        }
        branches.sort_unstable();
        branches
    }

    /// Expands a node that has covered all, by adding any of the pieces that are still allowed. They have no
    /// conflicts: in a peaceful cover, no vertex is still allowed by then.
    fn pad(
        &self,
        mut node: CoverNode<B>,
        left: Option<usize>,
        children: &mut Vec<CoverNode<B>>,
        found: &mut impl Sink,
    ) {
        if left == Some(0) {
            return found.one(node.chosen.as_ref());
        }
        if left.is_some_and(|left| self.most_that_fit(&node.allowed, left).is_none()) {
            return;
        }
        if self.leaf_key(&node).is_some_and(|key| found.tally(key)) {
            return;
        }
        let Some(piece) = node.allowed.lowest() else { return found.one(node.chosen.as_ref()) };
        node.allowed.remove(piece);
        if left.is_none_or(|left| left >= self.weights[piece as usize]) {
            let allowed = node.allowed.clone();
            let open = node.open.clone();
            let chosen = node.chosen.plus(piece);
            let pieces = node.pieces + self.weights[piece as usize];
            children.push(CoverNode { allowed, open, chosen, pieces, group: Group::new() });
        }
        children.push(node);
    }

    /// Those of the `pieces` that cover all of `open` alone, if there are any.
    #[inline(always)]
    fn finishers(&self, mut pieces: B, open: &B) -> Option<B> {
        // Vertices far apart have few coverers in common, so start with the first and last of each word.
        for (word, base) in open.as_ref().iter().zip((0..).step_by(64)) {
            if *word != 0 {
                pieces.keep(&self.coverers[base + word.trailing_zeros() as usize]);
                pieces.keep(&self.coverers[base + word.ilog2() as usize]);
            }
        }
        for vertex in open.members() {
            if pieces.is_clear() {
                return None;
            }
            pieces.keep(&self.coverers[vertex as usize]);
        }
        Some(pieces)
    }

    /// Reports the ways to cover `open` with two more pieces.
    #[inline(always)]
    fn finish_with_two(&self, mut allowed: B, open: &B, chosen: &B, found: &mut impl Sink) {
        let Some(vertex) = open.lowest() else { return };
        for piece in self.coverers[vertex as usize].and(&allowed).members() {
            allowed.remove(piece);
            let still_open = open.without(&self.covers[piece as usize]);
            if let Some(last) = self.finishers(self.beside(piece, &allowed), &still_open) {
                found.each(chosen.plus(piece).as_ref(), last.as_ref());
            }
        }
    }
}

impl<B: Bits> Tree for CoverTree<B> {
    type Node = CoverNode<B>;

    fn root(&self) -> CoverNode<B> {
        CoverNode {
            allowed: self.allowed.clone(),
            open: self.open.clone(),
            chosen: B::empty(self.covers.len()),
            pieces: 0,
            group: self.symmetries.whole(),
        }
    }

    #[inline(always)]
    fn expand(&self, node: CoverNode<B>, children: &mut Vec<CoverNode<B>>, found: &mut impl Sink) {
        let left = self.size.pieces().map(|all| all - node.pieces);
        if node.open.is_clear() {
            return self.pad(node, left, children, found);
        }
        let CoverNode { mut allowed, open, chosen, pieces, group } = node;
        match left {
            Some(1) if self.is_unweighted => {
                if let Some(last) = self.finishers(allowed, &open) {
                    found.each(chosen.as_ref(), last.as_ref());
                }
                return;
            }
            Some(2) if self.is_unweighted => return self.finish_with_two(allowed, &open, &chosen, found),
            _ => {}
        }
        if let Some(left) = left {
            let Some(most) = self.most_that_fit(&allowed, left) else { return };
            self.drop_weak(&mut allowed, &open, most);
        }
        for (_, piece) in self.branches(&allowed, &open) {
            if !allowed.has(piece) {
                continue;
            }
            let open = open.without(&self.covers[piece as usize]);
            let chosen = chosen.plus(piece);
            allowed.remove(piece);
            let weight = self.weights[piece as usize];
            if left == Some(3) && self.is_unweighted && !open.is_clear() {
                self.finish_with_two(self.beside(piece, &allowed), &open, &chosen, found);
            } else if left.is_none_or(|left| left >= weight) {
                let allowed = self.beside(piece, &allowed);
                let group = self.symmetries.fixing(&group, piece);
                children.push(CoverNode { allowed, open, chosen, pieces: pieces + weight, group });
            }
            self.symmetries.remove_orbit(&group, piece, &mut allowed);
        }
    }

    fn worth(&self, key: u128) -> BigUint {
        let Some(field_bits) = self.field_bits else { return self.size.with_any(key as usize, &[]) };
        let field = |index: usize| (key >> (field_bits * index)) as usize % (1 << field_bits);
        let orbits: Vec<_> =
            self.by_weight.iter().zip(1..).map(|(&(weight, _), index)| (weight, field(index))).collect();
        self.size.with_any(field(0), &orbits)
    }

    fn work(&self) -> f64 {
        self.covers.len() as f64 * self.open.as_ref().len() as f64 * 2.0 + 100.0
    }

    fn node_bytes(&self) -> u64 {
        size_of::<CoverNode<B>>() as u64 + 24 * self.open.as_ref().len() as u64
    }

    fn waiting(&self) -> u64 {
        let depth = self.size.pieces().unwrap_or(self.covers.len()) as u64;
        let most_children = 1 + self.coverers.iter().map(B::size).max().unwrap_or(0);
        depth * u64::from(most_children) + 1
    }
}
