//! When this sweep is taken, and what it is expected to cost.

use super::block::OVERHEAD_BYTES;
use super::driver::sweep;
use super::plan::{Plan, Size, Visits};
use crate::engine::choice::Count;
use crate::engine::shortfall::{self, Measure};
use crate::engine::strip::is_strip;
use crate::engine::{Shard, order};
use crate::error::Shortage;
use crate::graph::{Layout, Relation};
use crate::solvers::hamiltonian::count::order::Order;
use crate::solvers::hamiltonian::problem::Hamiltonian;
use crate::{Budget, Result};

/// The browser's build leaves this sweep out, for its size.
const IS_BUILT: bool = !cfg!(target_family = "wasm");

/// On a narrower frontier, or with fewer states in the mean block, the general sweep is about as quick.
const NARROWEST: usize = 10;
const SHORTEST_MEAN_BLOCK: f64 = 2.5;

/// The general sweep may have a narrower frontier, since its order can wind among holes. Each further vertex triples
/// the states, so this sweep gains only if its frontier has at most this many more.
const EXTRA_WIDTH: usize = 2;

/// The work for one state at one step, and the further work for one pattern.
const STATE_WORK: f64 = 2.0;
const PATTERN_WORK: f64 = 50.0;

/// The most vertices in the window of a stage. A group of a grid then fits in the cache.
const WIDEST_WINDOW: usize = 9;

/// The sweep for paths that cannot cross, planned for one problem.
pub(crate) struct Noncrossing {
    plan: Plan,
}

impl Noncrossing {
    /// The sweep for the routes of `problem`, if it applies and should beat the general sweep in its
    /// `general_order`.
    ///
    /// Only the general sweep can keep its work in a folder, be cut into shards, or share its steps with the rows
    /// of a table.
    pub fn new(
        problem: &Hamiltonian,
        visits: Visits,
        layout: &Layout,
        general_order: Option<&Order>,
        shard: Shard,
        budget: &Budget,
    ) -> Result<Option<Self>> {
        let general_width = general_order.map_or(0, |order| order.width);
        let needs_general = budget.keeps_work() || !shard.is_whole() || is_strip(layout.size, budget);
        if !IS_BUILT || needs_general || problem.reversed.is_some() || general_width < NARROWEST {
            return Ok(None);
        }
        let relation = Relation { families: Vec::new(), others: problem.moves.clone() };
        let plan = order::best(&relation, layout, budget, |order| {
            let plan = Plan::new(problem, visits, order, layout, general_width + EXTRA_WIDTH)?;
            Some((work(plan.total), plan))
        })?;
        let gains = |plan: &Plan| plan.total.states >= SHORTEST_MEAN_BLOCK * plan.total.patterns;
        let may_fit = |plan: &Plan| least_bytes(plan, problem, visits) <= budget.memory_left() as f64;
        Ok(plan.filter(gains).filter(may_fit).map(|plan| Self { plan }))
    }

    pub fn work(&self) -> f64 {
        work(self.plan.total)
    }

    /// The count by the `noncrossing` sweep, if there is one, and by the `general` sweep otherwise. That also takes over
    /// if the memory runs out, since it keeps only the states that turn up. Both count the routes that have an edge,
    /// where a route and its reverse are one.
    pub fn before<'a>(noncrossing: Option<Self>, general: Count<'a>, budget: &'a Budget) -> Count<'a> {
        let Some(Self { plan }) = noncrossing.filter(|_| IS_BUILT) else { return general };
        // A window has tables of its own, which pay only if many groups use them.
        let widest_window = plan.width.saturating_sub(5).clamp(5, WIDEST_WINDOW);
        Box::new(move || match sweep(&plan, widest_window, budget) {
            Err(error) if error.shortage() == Some(Shortage::Memory) => general(),
            counted => counted.map_err(|error| shortfall::explain(error, Measure::Units("steps"), budget)),
        })
    }
}

fn work(layers: Size) -> f64 {
    STATE_WORK * layers.states + PATTERN_WORK * layers.patterns
}

/// A low estimate of the memory that the sweep needs, so that a hopeless one is not begun.
fn least_bytes(plan: &Plan, problem: &Hamiltonian, visits: Visits) -> f64 {
    // The cycles of a graph are at most 2 to the power of its circuit rank.
    let circuit_rank = (problem.moves.edge_count() / 2).saturating_sub(problem.len());
    let limbs = (circuit_rank / 2).div_ceil(64).max(1);
    let bytes = plan.largest.states * (8 * limbs) as f64 + plan.largest.patterns * OVERHEAD_BYTES as f64;
    // A tour of a bipartite graph has a fixed balance of colours among its ends, which rules out most patterns.
    if visits == Visits::All { bytes / 3.0 } else { bytes }
}
