//! Backtracking for a mixed set, on bit masks of the choices. It fills the required vertices, and then places one
//! kind after another.

use super::problem::MixedSet;
use crate::budget::Reservation;
use crate::engine::choice::too_wide;
use crate::engine::tree::{Sink, Tree};
use crate::graph::bits::Bits;
use crate::solvers::kinds::MOST_KINDS;
use crate::{Budget, Result};

/// A node tries this many choices and leaves the rest to a last child, to bound its memory.
const MOST_CHILDREN: usize = 32;

/// With up to this many choices, a node places the last three pieces itself.
const MOST_CHOICES_AT_ONCE: usize = 256;

pub(super) struct MixedTree<B> {
    vertices: usize,
    /// For each choice, those that it rules out, itself included.
    conflicts: Vec<B>,
    /// For each kind, its choices.
    of_kind: Vec<B>,
    /// The kinds, in the order in which they are placed.
    order: Vec<usize>,
    required: Vec<u32>,
    /// How many pieces each choice stands for.
    weights: Vec<u16>,
    heaviest: u32,
    root: MixedNode<B>,
    _memory: Reservation,
}

#[derive(Clone)]
pub(super) struct MixedNode<B> {
    /// The choices that may still be made.
    free: B,
    chosen: B,
    /// The pieces of each kind that are still to be placed.
    left: [u16; MOST_KINDS],
    /// How many of the required vertices are filled.
    filled: usize,
}

impl<B: Bits> MixedTree<B> {
    pub fn new(set: &MixedSet, budget: &Budget) -> Result<Self> {
        let kinds = set.kinds.len();
        let choices = kinds * set.len();
        let memory = budget.reserve((choices * (choices / 8 + 64)) as u64)?;
        let vertices = 0..set.len() as u32;
        let mut conflicts = Vec::with_capacity(choices);
        let mut free = B::empty(choices);
        let mut left = [0; MOST_KINDS];
        for (index, kind) in set.kinds.iter().enumerate() {
            left[index] = kind.quota.try_into().map_err(|_| too_wide())?;
            for vertex in vertices.clone() {
                budget.check()?;
                conflicts.push(B::of(choices, set.conflicts(index, vertex)));
                if kind.allowed[vertex as usize] {
                    free.insert(set.choice(index, vertex));
                }
            }
        }
        let of_kind = |kind| B::of(choices, vertices.clone().map(|vertex| set.choice(kind, vertex)));
        let weights: Vec<u16> = set.weights.iter().map(|&weight| weight.try_into().unwrap_or(u16::MAX)).collect();
        Ok(Self {
            vertices: set.len(),
            conflicts,
            of_kind: (0..kinds).map(of_kind).collect(),
            order: set.strongest_first(),
            required: set.required.clone(),
            heaviest: weights.iter().copied().max().unwrap_or(1).into(),
            weights: weights.repeat(kinds),
            root: MixedNode { free, chosen: B::empty(choices), left, filled: 0 },
            _memory: memory,
        })
    }

    /// Appends the child of `node` that makes `choice`, which is of `kind`, unless the rest cannot fit then.
    #[inline(always)]
    fn push_child(&self, node: &MixedNode<B>, kind: usize, choice: u32, children: &mut Vec<MixedNode<B>>) {
        let mut left = node.left;
        let Some(fewer) = left[kind].checked_sub(self.weights[choice as usize]) else { return };
        left[kind] = fewer;
        let free = node.free.without(&self.conflicts[choice as usize]);
        for (of_kind, &left) in self.of_kind.iter().zip(&left) {
            if free.shared(of_kind) * self.heaviest < left.into() {
                return;
            }
        }
        children.push(MixedNode { free, chosen: node.chosen.plus(choice), left, filled: node.filled });
    }

    /// Reports every way to add one piece of each of the `kinds`, which is quicker than a node for each. Two pieces of
    /// one kind are next to each other in the list, and take their choices in ascending order.
    #[inline(always)]
    fn finish(&self, node: &MixedNode<B>, kinds: [usize; 3], found: &mut impl Sink) {
        let [firsts, mut seconds, mut thirds] = kinds.map(|kind| node.free.and(&self.of_kind[kind]));
        for first in firsts.members() {
            seconds.remove(first);
            thirds.remove(first);
            let chosen = node.chosen.plus(first);
            let mut thirds = thirds.without(&self.conflicts[first as usize]);
            for second in seconds.without(&self.conflicts[first as usize]).members() {
                if kinds[1] == kinds[2] {
                    thirds.remove(second);
                }
                found.each(chosen.plus(second).as_ref(), thirds.without(&self.conflicts[second as usize]).as_ref());
            }
        }
    }
}

impl<B: Bits> Tree for MixedTree<B> {
    type Node = MixedNode<B>;

    fn root(&self) -> MixedNode<B> {
        self.root.clone()
    }

    #[inline(always)]
    fn expand(&self, mut node: MixedNode<B>, children: &mut Vec<MixedNode<B>>, found: &mut impl Sink) {
        if let Some(&vertex) = self.required.get(node.filled) {
            node.filled += 1;
            for &kind in &self.order {
                let choice = (kind * self.vertices) as u32 + vertex;
                if node.free.has(choice) {
                    self.push_child(&node, kind, choice, children);
                }
            }
            return;
        }
        let left = node.left;
        let mut unfinished = self.order.iter().copied().filter(|&kind| left[kind] > 0);
        let Some(kind) = unfinished.next() else { return found.one(node.chosen.as_ref()) };
        let last_kind = unfinished.next_back().unwrap_or(kind);
        let is_unweighted = self.heaviest == 1;
        let pieces_left: u32 = left.iter().copied().map(u32::from).sum();
        let tries = node.free.and(&self.of_kind[kind]);
        if is_unweighted && pieces_left == 1 {
            return found.each(node.chosen.as_ref(), tries.as_ref());
        }
        if is_unweighted && pieces_left == 3 && self.conflicts.len() <= MOST_CHOICES_AT_ONCE {
            let second_kind = if left[kind] > 1 { kind } else { unfinished.next().unwrap_or(last_kind) };
            return self.finish(&node, [kind, second_kind, last_kind], found);
        }
        let mut tries = tries.members();
        for choice in tries.by_ref().take(MOST_CHILDREN) {
            node.free.remove(choice);
            if is_unweighted && pieces_left == 2 {
                let last = node.free.and(&self.of_kind[last_kind]).without(&self.conflicts[choice as usize]);
                found.each(node.chosen.plus(choice).as_ref(), last.as_ref());
            } else {
                self.push_child(&node, kind, choice, children);
            }
        }
        // The last child has the solutions that make none of the choices tried here.
        if tries.next().is_some() {
            children.push(node);
        }
    }

    fn work(&self) -> f64 {
        let tries = if self.conflicts.len() <= MOST_CHOICES_AT_ONCE { 2 * MOST_CHILDREN } else { MOST_CHILDREN };
        40.0 + (tries * self.conflicts.len().div_ceil(64)) as f64
    }

    fn node_bytes(&self) -> u64 {
        size_of::<MixedNode<B>>() as u64 + self.conflicts.len() as u64 / 4
    }

    fn waiting(&self) -> u64 {
        let pieces: u64 = self.root.left.iter().copied().map(u64::from).sum();
        (pieces + 1) * (MOST_CHILDREN as u64 + 1)
    }
}
