//! The three ways to count tours, and what each is expected to cost.

use num_bigint::BigUint;

use super::frontier::Frontier;
use super::held_karp::HeldKarp;
use super::noncrossing::{Noncrossing, Visits};
use super::order::Order;
use super::slots::{Slots, WideSlots};
use super::sweeps::{Sweep, ready};
use super::tree::CycleTree;
use crate::engine::Shard;
use crate::engine::choice::{self, Candidate, HOURS, SECONDS, STATE_WORK, Searches, WorkLimits};
use crate::graph::Layout;
use crate::solvers::hamiltonian::problem::Hamiltonian;
use crate::solvers::hamiltonian::reduction::{Instance, Purpose};
use crate::{Budget, Result};

/// The states that a frontier could have, divided by those that do turn up: a typical ratio.
const REACHED: f64 = 30.0;

/// With fewer states than this, the halves meet in too few families to deal out evenly to shards.
const FEW_STATES: f64 = 1e7;

/// No memory holds the states of a wider frontier, unless there are very few moves.
const SWEEPABLE: usize = 20;

/// With both a wider frontier and more moves per vertex than these, the states pass 10^12 and multiply
/// so fast that they would fill the memory before any sample could warn of it.
const EXPLOSIVE_WIDTH: usize = 24;
const EXPLOSIVE_MOVES: usize = 8;

impl Hamiltonian {
    /// The number of tours in a shard. A closed tour and its reverse are one, if every move can be
    /// retraced.
    pub fn count(&self, layout: &Layout, shard: Shard, budget: &Budget) -> Result<BigUint> {
        if self.is_lone() {
            return Ok(u8::from(shard.owns(0)).into());
        }
        let Ok(survey) = self.survey() else { return Ok(BigUint::ZERO) };
        let _memory = budget.reserve(2 * self.own_bytes())?;
        let instance = Instance::new(self, &survey, Purpose::Count);
        let has_few_moves = self.moves.edge_count() <= EXPLOSIVE_MOVES * self.len();
        let order = Order::best(&instance, layout, budget)?;
        let order = order.filter(|order| order.width <= EXPLOSIVE_WIDTH || has_few_moves);
        let frontier_states = order.as_ref().map_or(f64::INFINITY, |order| order.states / REACHED);
        let subset_states = HeldKarp::tour_states(self.len());
        let noncrossing = Noncrossing::new(self, Visits::All, layout, order.as_ref(), shard, budget)?;
        let frontier_work = noncrossing.as_ref().map_or(STATE_WORK * frontier_states, Noncrossing::work);

        let frontier = Candidate::new(frontier_work, || {
            let Some(order) = &order else { return Ok(None) };
            let may_meet = shard.is_whole() || frontier_states >= FEW_STATES;
            let half = if may_meet { instance.sweep_half(order, layout, shard, budget)? } else { None };
            let general = if half.is_some() { half } else { by_frontier(&instance, &order.nodes, shard, budget)? };
            Ok(general.map(|general| Noncrossing::before(noncrossing, general, budget)))
        });
        let subsets =
            Candidate::new(STATE_WORK * subset_states, || Ok(Some(ready(HeldKarp::tours(self), shard, budget))));
        let searches = || -> Result<Searches> { Ok(vec![Box::new(CycleTree::new(&instance, budget)?)]) };

        let is_wide = order.as_ref().is_none_or(|order| order.width > SWEEPABLE);
        let is_unlikely_to_fit = is_wide && frontier_states.min(subset_states) > 1e10;
        let limits = WorkLimits {
            // A shard cannot fall back on backtracking once its sweep has failed.
            before_method: if is_unlikely_to_fit && !shard.is_whole() { HOURS } else { SECONDS },
            without_method: HOURS,
            // Where a little more memory would save hours, it is better to give up and say so.
            after_method: if is_unlikely_to_fit { HOURS } else { SECONDS },
        };
        let cycles = choice::count([frontier, subsets], searches, limits, shard, budget)?;
        Ok(cycles << u8::from(self.is_doubled()))
    }

    /// Whether each cycle stands for two tours: a route and its reverse.
    pub fn is_doubled(&self) -> bool {
        self.reversed.is_none() && !self.closed && self.fixed_ends().next().is_none()
    }
}

/// The frontier rule on the smallest state that has enough slots, if any has.
pub(super) fn by_frontier<'a>(
    instance: &Instance,
    order: &[u32],
    shard: Shard,
    budget: &'a Budget,
) -> Result<Option<Sweep<'a>>> {
    for in_state in [in_slots::<u64>, in_slots::<u128>, in_slots::<WideSlots>] {
        if let Some(sweep) = in_state(instance, order, shard, budget)? {
            return Ok(Some(sweep));
        }
    }
    Ok(None)
}

/// The frontier rule on states of type `S`, unless that has too few slots.
pub(super) fn in_slots<'a, S: Slots + 'a>(
    instance: &Instance,
    order: &[u32],
    shard: Shard,
    budget: &'a Budget,
) -> Result<Option<Sweep<'a>>> {
    Ok(Frontier::<S>::new(instance, order, budget)?.map(|rule| ready(rule, shard, budget)))
}
