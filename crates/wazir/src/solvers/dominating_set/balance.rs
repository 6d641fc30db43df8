//! Symmetry breaking for the branch and bound, by linear constraints.
//!
//! A cover exceeds the fractional optimum by its *waste*: the reduced costs of its pieces, and the price of each
//! vertex for every time that it is covered again. Take a wedge of the board, from the centre towards a corner.
//! Among the turns and flips of any cover, one has the least waste in the wedge, so the search may require that no
//! image of the wedge holds less. Those covers are a Dirichlet domain of the group (Verschae, Villagra and von
//! Niederhäusern, "On the geometry of symmetry breaking inequalities", 2021).
//!
//! The search then branches in the wedge first. Whatever it wastes there is wasted in each image too, so the bound
//! rises several times as fast. The constraints hold for any weights at all: the waste only makes them strong.

use std::ops::RangeInclusive;

use super::relaxation::{Pricing, Relaxation, UNIT};
use super::simplex::Tableau;
use crate::graph::bits::{Bits, Wide};
use crate::graph::{Layout, Symmetries};

/// The orders of the groups that a wedge suits: those of a rectangle, a square and a hexagon. With fewer symmetries
/// it pays to branch anywhere, and with more, as on a torus, orbital branching does better.
const GROUP_ORDERS: RangeInclusive<usize> = 4..=12;
/// The coefficients of the constraints are whole numbers, and this stands for 1.
const SCALE: i64 = 256;
/// The wedge fades out at this distance from its middle, measured between unit vectors: about a right angle.
const WEDGE_CHORD: f32 = 1.4;

/// The constraints that no image of the wedge holds less waste than the wedge.
pub(super) struct Balance {
    /// For each symmetry, a coefficient for each piece. Those of a cover's pieces must add up to 0 or more.
    constraints: Vec<Vec<i64>>,
    /// The factor by which each piece is preferred for branching.
    pub priorities: Vec<f32>,
    /// The solved relaxation, with the constraints added.
    pub tableau: Tableau,
}

impl Balance {
    /// The constraints for `symmetries`, if a wedge suits them.
    pub fn new(relaxation: &Relaxation, layout: &Layout, symmetries: &Symmetries) -> Option<Self> {
        let group = symmetries.whole();
        let order = group.len() + 1;
        if !GROUP_ORDERS.contains(&order) {
            return None;
        }
        let depths: Vec<f32> = layout.points.iter().map(|&point| depth_in_wedge(point, layout, order)).collect();
        let wastes = wastes(relaxation, symmetries, &depths);

        let mut tableau = relaxation.tableau.clone();
        let mut constraints = Vec::new();
        for (number, &symmetry) in (0..).zip(&group) {
            let gain = |piece: u32| wastes[symmetries.image(symmetry, piece) as usize] - wastes[piece as usize];
            let constraint: Vec<i64> = (0..wastes.len() as u32).map(gain).collect();
            tableau.add_constraint(number, |piece| constraint[piece as usize] as f32 / SCALE as f32);
            constraints.push(constraint);
        }
        let priority = |&depth: &f32| {
            let squared = (1.0 + depth) * (1.0 + depth);
            squared * squared
        };
        Some(Self { constraints, priorities: depths.iter().map(priority).collect(), tableau })
    }

    /// Adds the constraints to `pricing`, at the `tableau`'s prices, once the pieces `chosen` stand.
    #[inline(always)]
    pub fn charge(&self, tableau: &Tableau, chosen: &Wide, pricing: &mut Pricing) {
        for (number, price) in tableau.prices_of_added_constraints() {
            let price = ((price * (UNIT / SCALE) as f32).round() as i64).clamp(0, UNIT);
            let constraint = &self.constraints[number as usize];
            for (saving, coefficient) in pricing.savings.iter_mut().zip(constraint) {
                *saving += price * coefficient;
            }
            let so_far: i64 = chosen.members().map(|piece| constraint[piece as usize]).sum();
            pricing.total -= price * so_far;
        }
    }
}

/// How deep `point` is in the wedge: 1 on its middle line and 0 outside it. That line halves the part of the board
/// whose images under a group of this `order` fill the board: a quarter, or about an eighth.
fn depth_in_wedge(point: [u32; 2], layout: &Layout, order: usize) -> f32 {
    let unit_vector = |[x, y]: [f32; 2]| {
        let length = (x * x + y * y).sqrt().max(f32::EPSILON);
        [x / length, y / length]
    };
    let from_centre = [0, 1].map(|axis| (2 * point[axis] + 1) as f32 / layout.size[axis] as f32 - 1.0);
    let [x, y] = unit_vector(from_centre);
    let [middle_x, middle_y] = unit_vector([-1.0, if order == 4 { -1.0 } else { -0.4 }]);
    let chord = ((x - middle_x) * (x - middle_x) + (y - middle_y) * (y - middle_y)).sqrt();
    (1.0 - chord / WEDGE_CHORD).max(0.0)
}

/// What each piece adds to the waste in the wedge, in which each vertex counts by its depth. 1 is [`SCALE`].
fn wastes(relaxation: &Relaxation, symmetries: &Symmetries, depths: &[f32]) -> Vec<i64> {
    // The mean of the prices over the group is optimal too, and is symmetric.
    let group = symmetries.whole();
    let mut prices = vec![0.0; depths.len()];
    for (vertex, price) in relaxation.tableau.prices() {
        let images = group.iter().map(|&symmetry| symmetries.image(symmetry, vertex));
        for image in images.chain([vertex]) {
            prices[image as usize] += price / (group.len() + 1) as f32;
        }
    }
    let waste = |(covered, &own_depth): (&[u32], &f32)| {
        let mut reduced_cost = 1.0;
        let mut paid_in_wedge = 0.0;
        for &vertex in covered {
            reduced_cost -= prices[vertex as usize];
            paid_in_wedge += prices[vertex as usize] * depths[vertex as usize];
        }
        ((reduced_cost * own_depth + paid_in_wedge) * SCALE as f32).round() as i64
    };
    relaxation.lists.covers.lists().zip(depths).map(waste).collect()
}
