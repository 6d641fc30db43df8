//! LP branch and bound, on the fractional cover, for pieces that cover few vertices each.

use std::sync::Arc;

use super::balance::Balance;
use super::relaxation::{Pricing, Relaxation, UNIT};
use super::simplex::Tableau;
use crate::engine::tree::{Sink, Tree};
use crate::graph::bits::{Bits, Wide};
use crate::graph::{Group, Layout, Symmetries};

/// A tableau whose objective is further than this from the bound that its prices prove has lost its precision.
const MOST_DRIFT: f32 = 0.05;

/// The search tree of the covers of `pieces` pieces. It assumes that no cover has fewer.
pub(super) struct BranchAndBound {
    relaxation: Arc<Relaxation>,
    /// The constraints that break the symmetries, where they suit.
    balance: Option<Balance>,
    /// The symmetries that orbital branching breaks instead.
    symmetries: Symmetries,
    pieces: usize,
}

#[derive(Clone)]
pub(super) struct RelaxedNode {
    /// The vertices that may still take a piece.
    allowed: Wide,
    /// The vertices that are still to be covered.
    open: Wide,
    chosen: Wide,
    /// How many more pieces there are to place.
    left: i64,
    /// The symmetries that fix each piece that was chosen by branching.
    group: Group,
    /// The relaxation as the parent left it, from which a few pivots lead to this node's optimum.
    tableau: Tableau,
}

impl BranchAndBound {
    /// The tree that may skip the images of a cover under `symmetries`.
    pub fn new(relaxation: Arc<Relaxation>, layout: &Layout, symmetries: &Symmetries, pieces: usize) -> Self {
        let balance = Balance::new(&relaxation, layout, symmetries);
        let symmetries = if balance.is_some() { Symmetries::default() } else { symmetries.clone() };
        Self { relaxation, balance, symmetries, pieces }
    }

    fn first_tableau(&self) -> &Tableau {
        self.balance.as_ref().map_or(&self.relaxation.tableau, |balance| &balance.tableau)
    }

    /// Solves the relaxation of `node`, until it is optimal or needs more pieces than are left.
    #[inline(always)]
    fn relax(&self, node: &mut RelaxedNode) -> Pricing {
        let limit = node.left as f32 + 0.01;
        let mut pivots = self.relaxation.lists.covers.len();
        let mut can_restart = true;
        loop {
            node.tableau.solve(&node.allowed, &node.open, limit, pivots);
            let mut pricing = self.relaxation.price(&node.tableau, &node.open);
            let Some(balance) = &self.balance else { return pricing };
            balance.charge(&node.tableau, &node.chosen, &mut pricing);

            // Rounding errors grow faster with these constraints, and a spoilt tableau would prune nothing below.
            let bound = pricing.bound(&node.allowed);
            let objective = node.tableau.objective();
            let is_precise = objective <= limit && (objective - bound as f32 / UNIT as f32).abs() < MOST_DRIFT;
            if bound > node.left * UNIT || is_precise || !can_restart {
                return pricing;
            }
            node.tableau = balance.tableau.clone();
            for piece in node.chosen.members() {
                node.tableau.take(piece, self.relaxation.lists.weights[piece as usize]);
            }
            pivots *= 4;
            can_restart = false;
        }
    }

    /// Places `piece` in `node`.
    fn take(&self, node: &mut RelaxedNode, piece: u32) {
        let lists = &self.relaxation.lists;
        let weight = lists.weights[piece as usize];
        node.allowed.remove(piece);
        for &rival in lists.conflicts(piece) {
            node.allowed.remove(rival);
        }
        node.chosen.insert(piece);
        node.left -= weight as i64;
        node.tableau.take(piece, weight);
        for &vertex in lists.covers.targets(piece) {
            node.open.remove(vertex);
        }
    }

    /// Places each piece that is the only coverer of an open vertex. It returns false if a vertex has no coverer.
    #[inline(always)]
    fn take_forced(&self, node: &mut RelaxedNode) -> bool {
        for vertex in node.open.clone().members() {
            if !node.open.has(vertex) {
                continue;
            }
            let pieces = self.relaxation.lists.coverers.targets(vertex).iter().copied();
            let mut pieces = pieces.filter(|&piece| node.allowed.has(piece));
            match (pieces.next(), pieces.next()) {
                (None, _) => return false,
                (Some(piece), None) => self.take(node, piece),
                _ => {}
            }
        }
        true
    }

    /// The piece to branch on: the one whose fraction is hardest to move to 0 or 1, so that both bounds rise.
    #[inline(always)]
    fn branch(&self, node: &RelaxedNode) -> Option<u32> {
        let mut best = None;
        let mut highest = f32::MIN;
        for (piece, fraction, norm) in node.tableau.fractions() {
            let priority = self.balance.as_ref().map_or(1.0, |balance| balance.priorities[piece as usize]);
            let score = priority * (fraction * (1.0 - fraction) / norm);
            if score > highest && node.allowed.has(piece) {
                best = Some(piece);
                highest = score;
            }
        }
        best.or_else(|| node.allowed.lowest())
    }
}

impl Tree for BranchAndBound {
    type Node = RelaxedNode;

    fn root(&self) -> RelaxedNode {
        RelaxedNode {
            allowed: self.relaxation.allowed.clone(),
            open: self.relaxation.open.clone(),
            chosen: Wide::empty(self.relaxation.lists.covers.len()),
            left: self.pieces as i64,
            group: self.symmetries.whole(),
            tableau: self.first_tableau().clone(),
        }
    }

    #[inline(always)]
    fn expand(&self, mut node: RelaxedNode, children: &mut Vec<RelaxedNode>, found: &mut impl Sink) {
        if !self.take_forced(&mut node) || node.left < 0 {
            return;
        }
        if node.open.is_clear() {
            return found.one(&node.chosen);
        }
        let pricing = self.relax(&mut node);
        let slack = node.left * UNIT - pricing.bound(&node.allowed);
        if slack < 0 || node.left == 0 {
            return;
        }
        // Reduced-cost fixing: a piece that loses more than the slack would lift the bound past the pieces left.
        for piece in node.allowed.clone().members() {
            if -pricing.savings[piece as usize] > slack {
                node.allowed.remove(piece);
            }
        }
        let Some(piece) = self.branch(&node) else { return };
        let mut with_piece = node.clone();
        with_piece.group = self.symmetries.fixing(&node.group, piece);
        self.take(&mut with_piece, piece);
        self.symmetries.remove_orbit(&node.group, piece, &mut node.allowed);
        children.extend([with_piece, node]);
    }

    fn work(&self) -> f64 {
        // Pieces that cover more than a knight does make for more pivots, and for a longer tail of the tree.
        let pieces = self.relaxation.lists.covers.len() as f64;
        let pairs = self.relaxation.lists.covers.edge_count() as f64;
        pieces.powf(2.5) / 10.0 * (pairs / pieces / 9.0).max(1.0).powf(1.5) + 1000.0
    }

    fn node_bytes(&self) -> u64 {
        4 * (self.relaxation.lists.covers.len() as u64 + 16).pow(2)
    }

    fn waiting(&self) -> u64 {
        self.pieces as u64 + 2
    }
}
