//! Backtracking for colourings. It always colours the vertex that has the fewest colours left.

use num_bigint::BigUint;

use crate::engine::tree::{Sink, Tree};
use crate::graph::Relation;

/// The most colours in use, which are the bits of a word.
const MOST_IN_USE: usize = 64;

/// The most vertices. A node has two words for each.
const MOST_VERTICES: usize = 1 << 12;

/// The colour in a bit of a solution, which is `64 * vertex + colour`.
pub(super) fn colour_of(bit: u32) -> u32 {
    bit % u64::BITS
}

pub(super) struct ColourTree {
    conflicts: Relation,
    colours: usize,
    /// Only the first of the unused colours is tried, and a leaf counts for all the ways to rename its colours.
    is_for_counting: bool,
}

#[derive(Clone)]
pub(super) struct ColourNode {
    /// For each vertex, the bit of its colour, or 0 while it has none.
    chosen: Box<[u64]>,
    /// For each vertex, the colours of its neighbours.
    barred: Box<[u64]>,
    /// No vertex has this colour or a later one.
    in_use: usize,
}

impl ColourTree {
    /// `None` if the graph or the colours are too many.
    pub fn new(conflicts: &Relation, colours: usize, is_for_counting: bool) -> Option<Self> {
        let most_in_use = if is_for_counting { colours.min(conflicts.len()) } else { colours };
        let fits = most_in_use <= MOST_IN_USE && conflicts.len() <= MOST_VERTICES;
        fits.then(|| Self { conflicts: conflicts.clone(), colours, is_for_counting })
    }
}

impl Tree for ColourTree {
    type Node = ColourNode;

    fn root(&self) -> ColourNode {
        let none: Box<[u64]> = vec![0; self.conflicts.len()].into();
        ColourNode { chosen: none.clone(), barred: none, in_use: 0 }
    }

    #[inline(always)]
    fn expand(&self, node: ColourNode, children: &mut Vec<ColourNode>, found: &mut impl Sink) {
        let uncoloured = (0..node.chosen.len()).rev().filter(|&vertex| node.chosen[vertex] == 0);
        let Some(vertex) = uncoloured.max_by_key(|&vertex| node.barred[vertex].count_ones()) else {
            if !(self.is_for_counting && found.tally(node.in_use as u128)) {
                found.one(&node.chosen);
            }
            return;
        };
        let tried = if self.is_for_counting { self.colours.min(node.in_use + 1) } else { self.colours };
        for colour in (0..tried).filter(|colour| node.barred[vertex] >> colour & 1 == 0) {
            let mut child = node.clone();
            child.chosen[vertex] = 1 << colour;
            child.in_use = node.in_use.max(colour + 1);
            for other in self.conflicts.of(vertex as u32) {
                child.barred[other as usize] |= 1 << colour;
            }
            children.push(child);
        }
    }

    /// The ways to give names to the colours in use.
    fn worth(&self, in_use: u128) -> BigUint {
        (0..in_use as usize).map(|named| BigUint::from(self.colours - named)).product()
    }

    fn work(&self) -> f64 {
        60.0 + 3.0 * self.conflicts.len() as f64
    }

    fn node_bytes(&self) -> u64 {
        size_of::<ColourNode>() as u64 + 16 * self.conflicts.len() as u64
    }

    fn waiting(&self) -> u64 {
        (self.conflicts.len() * self.colours.min(MOST_IN_USE)) as u64 + 1
    }
}
