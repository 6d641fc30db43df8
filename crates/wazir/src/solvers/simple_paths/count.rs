//! The three ways to count simple paths, and what each is expected to cost.

use num_bigint::BigUint;

use super::part::{among, edges_outside, within};
use super::tree::RouteTree;
use crate::engine::Shard;
use crate::engine::choice::{self, Candidate, HOURS, SECONDS, STATE_WORK, Searches, WorkLimits};
use crate::engine::strip::Stretch;
use crate::graph::{Layout, NONE};
use crate::solvers::hamiltonian::{Hamiltonian, HeldKarp, Instance, Length, Noncrossing, Order, Sweep, Visits, ready};
use crate::{Budget, Result};

/// The states that a frontier could have, divided by those that do turn up: a typical ratio.
const REACHED: f64 = 8.0;

/// With at most this many moves per vertex the paths can seldom cross, so far fewer states turn up.
const FLAT: usize = 4;

/// No memory holds the states of a wider frontier.
const SWEEPABLE: usize = 24;

/// The number of routes in a shard that have this number of `moves`, or any number. Loops have at least
/// three, and a loop and its reverse are one if every move can be retraced.
pub(crate) fn count(
    problem: &Hamiltonian,
    moves: Option<u32>,
    layout: &Layout,
    shard: Shard,
    budget: &Budget,
) -> Result<BigUint> {
    let _memory = budget.reserve(4 * problem.own_bytes())?;
    let kept = within(problem, moves.unwrap_or(NONE));
    let problem = &among(problem, &kept);
    let layout = &layout.among(&kept);
    let vertices = moves.map(|moves| moves as usize + usize::from(!problem.closed));
    let most_vertices = vertices.unwrap_or(problem.len());
    if most_vertices > problem.len() || most_vertices < problem.fewest_vertices() {
        return Ok(BigUint::ZERO);
    }
    let has_same_ends = problem.from.is_some() && problem.from == problem.to;
    if moves == Some(0) || has_same_ends {
        let routes = if matches!(moves, None | Some(0)) { lone_routes(problem, problem.len()) } else { 0 };
        return Ok(shard.share(routes.into()));
    }

    let instance = Instance::skipping(problem);
    let order = Order::best(&instance, layout, budget)?.filter(|order| order.width <= SWEEPABLE);
    let lengths = moves.map_or(1.0, |moves| f64::from(moves).sqrt());
    let frontier_states = order.as_ref().map_or(f64::INFINITY, |order| order.states * lengths / REACHED);
    let subset_states = HeldKarp::route_states(problem.len(), vertices);
    let noncrossing = match moves {
        None => Noncrossing::new(problem, Visits::Any, layout, order.as_ref(), shard, budget)?,
        Some(_) => None,
    };
    let frontier_work = noncrossing.as_ref().map_or(STATE_WORK * frontier_states, Noncrossing::work);

    let frontier = Candidate::new(frontier_work, || match &order {
        Some(order) => by_frontier(problem, &instance, (order, layout), noncrossing, moves, shard, budget),
        None => Ok(None),
    });
    let subsets = Candidate::new(STATE_WORK * subset_states, || Ok(Some(by_subsets(problem, vertices, shard, budget))));
    let searches = || -> Result<Searches> { Ok(vec![Box::new(RouteTree::new(problem, vertices, layout))]) };

    // On a narrow graph with few moves, the estimate of the states is likely to be far too high.
    let is_narrow = order.as_ref().is_some_and(|order| order.width <= 14);
    let is_flat = is_narrow && problem.moves.edge_count() <= FLAT * problem.len();
    let before_method = if is_flat { SECONDS } else { HOURS };
    let limits = WorkLimits { before_method, without_method: HOURS, after_method: HOURS };
    choice::count([frontier, subsets], searches, limits, shard, budget)
}

/// The number of routes of any length on the long strip that `problem` stands for, unless that is better counted
/// whole. The given ends must differ.
pub(crate) fn count_stretched(problem: &Hamiltonian, stretch: &Stretch, budget: &Budget) -> Result<Option<BigUint>> {
    // The sweep of one-way loops keeps their length, which a stretch does not.
    if problem.closed && problem.reversed.is_some() {
        return stretch.decline(budget);
    }
    let cycles = Instance::skipping(problem).count_stretched::<true>(stretch, budget)?;
    let doubled = u8::from(problem.is_doubled());
    Ok(cycles.map(|cycles| (cycles << doubled) + unseen_routes(problem, stretch.long_len())))
}

/// How many routes have no moves, in a graph of so many `vertices`.
fn lone_routes(problem: &Hamiltonian, vertices: usize) -> usize {
    match (problem.from, problem.to) {
        _ if problem.closed => 0,
        (None, None) => vertices,
        (Some(from), Some(to)) => usize::from(from == to),
        _ => 1,
    }
}

/// How many of the [`lone_routes`] are no cycles of the instance, and so must be added to a sweep's count.
fn unseen_routes(problem: &Hamiltonian, vertices: usize) -> usize {
    let has_lone_cycles = problem.reversed.is_some() && problem.fixed_ends().next().is_none();
    if has_lone_cycles { 0 } else { lone_routes(problem, vertices) }
}

/// The count by the Held-Karp rule.
pub(super) fn by_subsets<'a>(
    problem: &Hamiltonian,
    vertices: Option<usize>,
    shard: Shard,
    budget: &'a Budget,
) -> Sweep<'a> {
    let rule = HeldKarp::routes(problem, vertices);
    if !problem.closed || problem.reversed.is_some() {
        return ready(rule, shard, budget);
    }
    // The two directions of a loop could fall in different shards.
    let both_ways = ready(rule, Shard::WHOLE, budget);
    Box::new(move || Ok(shard.share(both_ways()? >> 1)))
}

/// The count by the frontier rule, or by the `noncrossing` sweep in its place, unless no state has enough slots.
pub(super) fn by_frontier<'a>(
    problem: &Hamiltonian,
    instance: &Instance,
    (order, layout): (&Order, &Layout),
    noncrossing: Option<Noncrossing>,
    moves: Option<u32>,
    shard: Shard,
    budget: &'a Budget,
) -> Result<Option<Sweep<'a>>> {
    let is_one_way = problem.reversed.is_some();
    let length = match moves {
        Some(moves) => Some(Length::Exactly(moves + edges_outside(problem))),
        // With one-way moves, a move and its reverse make a cycle too, but no loop.
        None => (problem.closed && is_one_way).then_some(Length::AtLeast(3)),
    };
    let unseen = if moves.is_none() { unseen_routes(problem, problem.len()) } else { 0 };
    let doubled = u8::from(problem.is_doubled());
    let half = if length.is_none() { instance.sweep_half(order, layout, shard, budget)? } else { None };
    let sweep = if half.is_some() { half } else { instance.sweep(&order.nodes, length, shard, budget)? };
    let sweep = sweep.map(|general| Noncrossing::before(noncrossing, general, budget));
    Ok(sweep.map(|cycles| -> Sweep { Box::new(move || Ok((cycles()? << doubled) + shard.share(unseen.into()))) }))
}
