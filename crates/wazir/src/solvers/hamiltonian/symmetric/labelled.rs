//! Counting the lifts of a quotient's tours: the frontier rule, with the labels so far in a spare slot.

use num_bigint::BigUint;

use super::group::Labels;
use super::quotient::{Domain, Quotient};
use super::search::MOST_ORBITS;
use crate::engine::Shard;
use crate::engine::choice::too_wide;
use crate::engine::sweep::{Rule, sweep};
use crate::solvers::hamiltonian::count::{Frontier, Order, Slots};
use crate::solvers::hamiltonian::reduction::{Instance, Purpose};
use crate::{Budget, Result};

/// Where a frontier could have more states than this, a sweep would hardly fit in any memory.
const MOST_STATES: f64 = 1e13;

/// A quotient, made ready for a sweep.
struct OrderedQuotient {
    quotient: Quotient,
    instance: Instance,
    /// The best order of its nodes, unless all have too many states.
    order: Option<Order>,
}

impl OrderedQuotient {
    fn states(&self) -> f64 {
        self.order.as_ref().map_or(f64::INFINITY, |order| order.states)
    }

    /// The number of lifts in a shard, by a sweep on states of type `S`. `None` if there is no order, or
    /// `S` has too few slots.
    fn sweep_in<S: Slots>(&self, shard: Shard, budget: &Budget) -> Result<Option<BigUint>> {
        let Some(order) = &self.order else { return Ok(None) };
        let Some(rule) = Frontier::<S>::new(&self.instance, &order.nodes, budget)? else { return Ok(None) };
        let mut labelled_edges = Vec::new();
        for step in 0..rule.steps() {
            let mut of_step = Vec::new();
            for slot_bit in (0..rule.slots()).map(|slot| 1 << slot) {
                if let Some(edge) = rule.edges(step, slot_bit).next()
                    && let Some(labels) = self.labels(edge)
                    && labels != [0]
                {
                    of_step.push(LabelledEdge { slot_bit, labels });
                }
            }
            labelled_edges.push(of_step);
        }
        let labelled = Labelled { label_slot: rule.slots(), rule, labelled_edges, labels: self.quotient.labels };
        if labelled.bits() as usize > 8 * size_of::<S>() {
            return Ok(None);
        }
        Ok(Some(sweep(&labelled, shard, budget)?.count))
    }

    /// The label of each lift of the edge between two nodes, unless one of them is outside.
    fn labels(&self, (one, other): (u32, u32)) -> Option<Vec<u8>> {
        let nodes = self.instance.nodes;
        let one_vertex = nodes.vertex(one)?;
        let other_vertex = nodes.vertex(other)?;
        let leaves_by_one = nodes.way_out(one_vertex) == one;
        let step = if leaves_by_one { [one_vertex, other_vertex] } else { [other_vertex, one_vertex] };
        Some(self.quotient.lifts(step).iter().map(|lift| lift.label).collect())
    }

    /// The number of lifts in a shard, by going through the quotient's tours.
    fn count_by_listing(&self, shard: Shard, budget: &Budget) -> Result<BigUint> {
        let quotient = &self.quotient;
        if quotient.problem.len() > MOST_ORBITS {
            return Err(too_wide());
        }
        let mut total = BigUint::ZERO;
        for below in quotient.problem.list(&quotient.layout, budget)? {
            total += quotient.ways(&below?);
        }
        Ok(shard.share(total))
    }
}

/// The number of tours in a shard that lie over the `quotient`. It sweeps the domain with the fewest states.
pub(super) fn count(
    quotient: impl Fn(Domain) -> Result<Option<Quotient>>,
    shard: Shard,
    budget: &Budget,
) -> Result<BigUint> {
    let mut best: Option<OrderedQuotient> = None;
    for domain in Domain::ALL {
        let Some(quotient) = quotient(domain)? else { return Ok(BigUint::ZERO) };
        let Ok(survey) = quotient.problem.survey() else { return Ok(BigUint::ZERO) };
        let instance = Instance::new(&quotient.problem, &survey, Purpose::Count);
        let order = Order::best(&instance, &quotient.layout, budget)?.filter(|order| order.states < MOST_STATES);
        let ordered = OrderedQuotient { quotient, instance, order };
        if best.as_ref().is_none_or(|best| ordered.states() < best.states()) {
            best = Some(ordered);
        }
    }
    let Some(best) = best else { return Ok(BigUint::ZERO) };
    let count = if let Some(count) = best.sweep_in::<u64>(shard, budget)? {
        count
    } else if let Some(count) = best.sweep_in::<u128>(shard, budget)? {
        count
    } else {
        best.count_by_listing(shard, budget)?
    };
    Ok(if best.quotient.doubled { count * 2_u8 } else { count })
}

/// An edge of a step that has several lifts, or one whose label is not 0.
struct LabelledEdge {
    /// `1 << slot`, for the slot that the edge leads to.
    slot_bit: u64,
    /// The label of each lift.
    labels: Vec<u8>,
}

/// The frontier rule, with a run for each choice of lifts.
struct Labelled<S> {
    rule: Frontier<S>,
    /// The spare slot, which holds the sum of the labels so far.
    label_slot: usize,
    /// The labelled edges of each step.
    labelled_edges: Vec<Vec<LabelledEdge>>,
    labels: Labels,
}

impl<S: Slots> Labelled<S> {
    /// The state without the sum of its labels.
    #[inline(always)]
    fn unlabelled(&self, state: S) -> S {
        state.xor(S::only(self.label_slot, state.code(self.label_slot)))
    }
}

impl<S: Slots> Rule for Labelled<S> {
    type State = S;

    fn steps(&self) -> usize {
        self.rule.steps()
    }

    fn start(&self) -> S {
        S::ZERO
    }

    fn bits(&self) -> u32 {
        self.rule.bits() + self.labels.bits()
    }

    #[inline(always)]
    fn advance(&self, step: usize, state: S, _: i32, mut next: impl FnMut(S, i32)) {
        let sum = state.code(self.label_slot) as u8;
        let state = self.unlabelled(state);
        let edges = &self.labelled_edges[step];
        self.rule.choose(
            step,
            state,
            #[inline(always)]
            |child, slots| {
                // A step chooses two edges at most.
                let mut chosen = edges.iter().filter(|edge| slots & edge.slot_bit != 0).map(|edge| &edge.labels[..]);
                let first = chosen.next().unwrap_or(&[0]);
                let second = chosen.next().unwrap_or(&[0]);
                for &one in first {
                    for &other in second {
                        let sum = self.labels.add(self.labels.add(sum, one), other);
                        next(child.xor(S::only(self.label_slot, sum.into())), 0);
                    }
                }
            },
        );
    }

    #[inline(always)]
    fn viable(&self, step: usize, state: S) -> bool {
        self.rule.viable(step, self.unlabelled(state))
    }

    #[inline(always)]
    fn family(&self, step: usize, state: S) -> S {
        self.rule.family(step, self.unlabelled(state))
    }

    fn worth(&self, end: S) -> BigUint {
        u8::from(self.labels.is_wanted(end.code(self.label_slot) as u8)).into()
    }
}
