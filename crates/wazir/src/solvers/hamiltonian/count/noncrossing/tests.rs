//! The sweep against backtracking and the general sweep, on seeded random boards with holes.

use num_bigint::BigUint;

use super::choice::Noncrossing;
use super::driver::sweep;
use super::plan::{Plan, Visits, WIDEST};
use super::words::{Dictionary, estimated_count};
use crate::engine::Shard;
use crate::engine::strip::Strip;
use crate::graph::{Graph, Layout};
use crate::solvers::hamiltonian::count::Order;
use crate::solvers::hamiltonian::{Hamiltonian, Instance};
use crate::{Budget, ErrorKind};

const SQUARES: &[[i32; 2]] = &[[1, 0], [0, 1]];
const TRIANGLES: &[[i32; 2]] = &[[1, 0], [0, 1], [1, 1]];
const OTHER_TRIANGLES: &[[i32; 2]] = &[[1, 0], [0, 1], [-1, 1]];
const DIAGONALS: &[[i32; 2]] = &[[1, 1], [-1, 1]];
const KING: &[[i32; 2]] = &[[1, 0], [0, 1], [1, 1], [-1, 1]];

/// A rectangle with these `leaps` and their reverses. Each square and each move is kept if `keep` says so.
fn board(leaps: &[[i32; 2]], size: [u32; 2], mut keep: impl FnMut() -> bool) -> (Graph, Layout) {
    let squares = (0..size[1]).flat_map(|y| (0..size[0]).map(move |x| [x, y]));
    let points: Vec<[u32; 2]> = squares.filter(|&point| point == [0, 0] || keep()).collect();
    let mut edges = Vec::new();
    for (from, &[x, y]) in (0..).zip(&points) {
        for &[dx, dy] in leaps {
            let target = [x.wrapping_add_signed(dx), y.wrapping_add_signed(dy)];
            if let Some(to) = points.iter().position(|&point| point == target).filter(|_| keep()) {
                edges.extend([(from, to as u32), (to as u32, from)]);
            }
        }
    }
    // Reversing an undirected graph only sorts the neighbours of each vertex.
    let graph = Graph::from_edges(points.len(), edges.into_iter()).reversed();
    (graph, Layout { size, period: size, points })
}

fn loops_of_grid(side: u32) -> (Hamiltonian, Layout) {
    let (moves, layout) = board(SQUARES, [side, side], || true);
    (Hamiltonian { closed: true, ..Hamiltonian::symmetric(moves) }, layout)
}

fn plan_by_rows(problem: &Hamiltonian, visits: Visits, layout: &Layout) -> Option<Plan> {
    Plan::new(problem, visits, &Vec::from_iter(problem.moves.vertices()), layout, WIDEST)
}

fn choose(problem: &Hamiltonian, layout: &Layout, shard: Shard, budget: &Budget) -> Option<Noncrossing> {
    let order = Order::best(&Instance::skipping(problem), layout, budget).unwrap();
    Noncrossing::new(problem, Visits::Any, layout, order.as_ref(), shard, budget).unwrap()
}

/// Loops or open routes, with none, one or two of their ends given, on a board whose sides are in `sides`.
fn random_problem(random: &mut fastrand::Rng, sides: std::ops::RangeInclusive<u32>) -> (Hamiltonian, Layout) {
    let leaps = random.choice([SQUARES, SQUARES, TRIANGLES, OTHER_TRIANGLES, DIAGONALS, KING]).unwrap();
    let size = [random.u32(sides.clone()), random.u32(sides)];
    let one_hole_in = random.choice([8, 20, 100]).unwrap();
    let (moves, layout) = board(leaps, size, || random.u32(..one_hole_in) > 0);
    let closed = random.u8(..3) == 0;
    let from = random.bool().then(|| random.u32(moves.vertices()));
    let to = random.bool().then(|| random.u32(moves.vertices())).filter(|&to| !closed && Some(to) != from);
    (Hamiltonian { from, to, closed, ..Hamiltonian::symmetric(moves) }, layout)
}

/// The plan for rows, columns or diagonals, from either end.
fn random_plan(random: &mut fastrand::Rng, problem: &Hamiltonian, visits: Visits, layout: &Layout) -> Option<Plan> {
    let direction = random.usize(..3);
    let mut order = Vec::from_iter(problem.moves.vertices());
    order.sort_by_key(|&vertex| {
        let [x, y] = layout.points[vertex as usize];
        [y, x, x + y][direction]
    });
    if random.bool() {
        order.reverse();
    }
    Plan::new(problem, visits, &order, layout, WIDEST)
}

/// The routes that go on from `route` and have an edge, in either direction if no end is given.
fn backtrack(problem: &Hamiltonian, visits: Visits, route: &mut Vec<u32>) -> u64 {
    let first = route[0];
    let last = route[route.len() - 1];
    let may_stop = if problem.closed {
        let begins_well = problem.from.is_some() || route.iter().min() == Some(&first);
        route.len() >= 3 && begins_well && route[1] < last && problem.moves.has_edge(last, first)
    } else {
        route.len() >= 2 && problem.to.is_none_or(|to| to == last)
    };
    let mut routes = u64::from(may_stop && (visits == Visits::Any || route.len() == problem.len()));
    for &next in problem.moves.targets(last) {
        if !route.contains(&next) {
            route.push(next);
            routes += backtrack(problem, visits, route);
            route.pop();
        }
    }
    routes
}

#[test]
fn it_counts_what_backtracking_finds() {
    let mut random = fastrand::Rng::with_seed(27);
    let budget = &Budget::default().threads(1);
    let mut with_routes = [0; 2];
    for seed in 0..700 {
        let (problem, layout) = &random_problem(&mut random, 2..=4);
        let visits = [Visits::All, Visits::Any][seed % 2];
        let Some(plan) = random_plan(&mut random, problem, visits, layout) else { continue };
        if problem.moves.edge_count() > 52 {
            continue;
        }
        let starts = problem.moves.vertices().filter(|&start| problem.from.is_none_or(|from| from == start));
        let expected: u64 = starts.map(|start| backtrack(problem, visits, &mut vec![start])).sum();
        let count = sweep(&plan, random.usize(1..=6), budget).unwrap();
        assert_eq!(count << u8::from(problem.is_doubled()), expected.into(), "seed {seed}");
        with_routes[seed % 2] += usize::from(expected > 1);
    }
    assert!(with_routes.iter().all(|&boards| boards > 50), "only {with_routes:?} boards had several routes");
}

#[test]
fn it_counts_what_the_general_sweep_does() {
    let mut random = fastrand::Rng::with_seed(28);
    let budget = &Budget::default().threads(1);
    let mut with_routes = [0; 2];
    for seed in 0..160 {
        let (problem, layout) = &random_problem(&mut random, 5..=6);
        let visits = [Visits::All, Visits::Any][seed % 2];
        let Some(plan) = random_plan(&mut random, problem, visits, layout) else { continue };
        let mut instance = Instance::skipping(problem);
        if visits == Visits::All {
            instance.optional.fill(false);
        }
        let order = Order::best(&instance, layout, budget).unwrap().unwrap();
        let expected = instance.sweep(&order.nodes, None, Shard::WHOLE, budget).unwrap().unwrap()().unwrap();
        assert_eq!(sweep(&plan, random.usize(3..=5), budget).unwrap(), expected, "seed {seed}");
        with_routes[seed % 2] += usize::from(expected > BigUint::from(100u8));
    }
    assert!(with_routes.iter().all(|&boards| boards > 12), "only {with_routes:?} boards had many routes");
}

#[test]
fn counts_grow_through_many_limbs() {
    let budget = &Budget::default().threads(1);
    let (moves, layout) = board(SQUARES, [4, 260], || true);
    let problem = Hamiltonian { from: Some(0), to: Some(1001), ..Hamiltonian::symmetric(moves) };
    let order = Vec::from_iter(problem.moves.vertices());
    let expected = Instance::skipping(&problem).sweep(&order, None, Shard::WHOLE, budget).unwrap().unwrap()().unwrap();
    assert!(expected.bits() > 7 * 64);
    assert_eq!(sweep(&plan_by_rows(&problem, Visits::Any, &layout).unwrap(), 4, budget).unwrap(), expected);
}

#[test]
fn threads_share_the_groups() {
    let (moves, layout) = board(SQUARES, [11, 11], || true);
    let problem = Hamiltonian { from: Some(0), to: Some(120), ..Hamiltonian::symmetric(moves) };
    let plan = plan_by_rows(&problem, Visits::Any, &layout).unwrap();
    // OEIS A007764.
    assert_eq!(sweep(&plan, 6, &Budget::default().threads(3)).unwrap().to_string(), "1568758030464750013214100");
}

#[test]
fn it_is_taken_only_where_it_applies_and_gains() {
    let budget = &Budget::default().memory_limit(1 << 30);
    let is_taken = |(problem, layout): &(Hamiltonian, Layout), shard, budget: &Budget| {
        choose(problem, layout, shard, budget).is_some()
    };
    let grid = loops_of_grid(14);
    assert!(is_taken(&grid, Shard::WHOLE, budget));
    assert!(!is_taken(&grid, Shard::new(1, 2).unwrap(), budget));
    assert!(!is_taken(&loops_of_grid(8), Shard::WHOLE, budget));
    assert!(!is_taken(&loops_of_grid(22), Shard::WHOLE, budget));

    let (moves, layout) = board(KING, [14, 14], || true);
    assert!(!is_taken(&(Hamiltonian::symmetric(moves), layout), Shard::WHOLE, budget));

    let (moves, layout) = board(SQUARES, [14, 28], || true);
    let strip = (Hamiltonian::symmetric(moves), layout);
    assert!(is_taken(&strip, Shard::WHOLE, budget));
    assert!(!is_taken(&strip, Shard::WHOLE, &Strip::new().on(budget.clone())));
}

#[test]
fn it_keeps_to_its_budget() {
    let (problem, layout) = &loops_of_grid(14);
    let budget = Budget::default().threads(1);
    let count = |budget: &Budget| {
        let chosen = choose(problem, layout, Shard::WHOLE, &Budget::default());
        Noncrossing::before(chosen, Box::new(|| Ok(7u8.into())), budget)()
    };

    let cramped = budget.clone().memory_limit(400_000);
    assert_eq!(count(&cramped).unwrap(), 7u8.into());
    assert_eq!(cramped.memory_left(), 400_000);

    let handle = budget.clone();
    let error = count(&budget.on_progress(move |progress| {
        if progress.done > 0 {
            handle.cancel();
        }
    }));
    let error = error.unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Cancelled);
    assert!(error.to_string().contains(" of 196 steps"), "{error}");
}

#[test]
fn the_estimate_of_the_words_is_close_and_never_low() {
    for (tails, enclosed) in [(0, 0), (1, 0), (1, 1), (2, 0), (2, 1), (2, 2)] {
        let dictionary = Dictionary::new(10, [enclosed; 3]);
        for len in 0..=10 {
            let count = dictionary.count(len, tails) as f64;
            let estimate = estimated_count(len, tails, enclosed).round();
            assert!((count..=2.0 * count).contains(&estimate), "{estimate} for {count}: {len}, {tails}, {enclosed}");
        }
    }
}
