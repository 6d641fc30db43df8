//! Every method against trying every route, on random small graphs.

use num_bigint::BigUint;

use super::count::{by_frontier, by_subsets, count};
use super::tree::RouteTree;
use crate::Budget;
use crate::engine::Shard;
use crate::engine::backtrack::Search;
use crate::graph::{Graph, Layout};
use crate::solvers::hamiltonian::{Hamiltonian, Instance, Order};

/// Up to `most` vertices in rows of three. Some graphs are their own mirror image or half-turn.
pub(super) fn random_problem(random: &mut fastrand::Rng, most: u32) -> (Hamiltonian, Layout) {
    let len = random.u32(1..=most);
    let one_way = random.u8(..3) == 0;
    let symmetry = random.u8(..3);
    let image = |vertex: u32| match symmetry {
        0 if len.is_multiple_of(3) => len - 3 - vertex / 3 * 3 + vertex % 3,
        1 if len.is_multiple_of(3) => len - 1 - vertex,
        _ => vertex,
    };
    let mut lists = vec![Vec::new(); len as usize];
    let most_moves = if one_way { 3 * len } else { 2 * len };
    for _ in 0..random.u32(..=most_moves) {
        let one = random.u32(..len);
        let other = random.u32(..len);
        for (from, to) in [(one, other), (image(one), image(other))].into_iter().filter(|(from, to)| from != to) {
            lists[from as usize].push(to);
            if !one_way {
                lists[to as usize].push(from);
            }
        }
    }
    let mut moves = Graph::default();
    for list in lists {
        moves.push_set(list);
    }
    let closed = random.u8(..3) == 0;
    let from = random.bool().then(|| random.u32(..len));
    let mut to = None;
    if !closed && random.bool() {
        // Some routes end on the image of their start.
        let mirrored_start = from.filter(|_| random.bool());
        let any_vertex = random.u32(..len);
        to = Some(mirrored_start.map_or(any_vertex, image));
    }
    let size = [3, len.div_ceil(3)];
    let layout = Layout { size, period: size, points: (0..len).map(|at| [at % 3, at / 3]).collect() };
    (Hamiltonian { from, to, closed, ..Hamiltonian::new(moves) }, layout)
}

/// Every route, and each loop once.
pub(super) fn brute_force(problem: &Hamiltonian) -> Vec<Vec<u32>> {
    let graph = &problem.moves;
    let starts = graph.vertices().filter(|&start| problem.from.is_none_or(|from| from == start));
    let mut routes: Vec<Vec<u32>> = starts.map(|start| vec![start]).collect();
    let mut done = 0;
    while let Some(route) = routes.get(done).cloned() {
        let onward = graph.targets(route[route.len() - 1]).iter().filter(|next| !route.contains(next));
        routes.extend(onward.map(|&next| [&route, &[next][..]].concat()));
        done += 1;
    }
    routes.retain(|route| match (problem.closed, &route[..]) {
        (true, &[first, second, .., last]) => {
            graph.has_edge(last, first)
                && (problem.reversed.is_some() || second < last)
                && (problem.from.is_some() || route.iter().min() == Some(&first))
        }
        (closed, _) => !closed && problem.to.is_none_or(|to| route.last() == Some(&to)),
    });
    routes
}

#[test]
fn every_method_counts_what_brute_force_finds() {
    let mut random = fastrand::Rng::with_seed(16);
    let budget = &Budget::default().threads(1);
    let mut with_routes = 0;
    for seed in 0..1200 {
        let (problem, layout) = &random_problem(&mut random, 9);
        let moves = random.bool().then(|| random.u32(..=problem.len() as u32));
        let vertices = moves.map(|moves| moves as usize + usize::from(!problem.closed));
        let routes = brute_force(problem);
        let expected = routes.iter().filter(|route| vertices.is_none_or(|len| len == route.len())).count();
        let parts = 1 + seed % 3;
        let check = |name: &str, method: &dyn Fn(Shard) -> BigUint| {
            let total: BigUint = (1..=parts).map(|index| method(Shard::new(index, parts).unwrap())).sum();
            assert_eq!(total, expected.into(), "{name}, seed {seed}");
        };
        check("the choice", &|shard| count(problem, moves, layout, shard, budget).unwrap());
        let is_short = vertices.is_some_and(|len| len < 2 + usize::from(problem.closed));
        if is_short || problem.from.is_some() && problem.from == problem.to {
            continue;
        }
        with_routes += usize::from(expected > 1);
        check("subsets", &|shard| by_subsets(problem, vertices, shard, budget)().unwrap());
        check("backtracking", &|shard| RouteTree::new(problem, vertices, layout).count(shard, budget).unwrap());
        let instance = &Instance::skipping(problem);
        let mut order = Order::best(instance, layout, budget).unwrap().unwrap();
        for name in ["the frontier", "the frontier in any order"] {
            let sweep =
                |shard| by_frontier(problem, instance, (&order, layout), None, moves, shard, budget).unwrap().unwrap();
            check(name, &|shard| sweep(shard)().unwrap());
            random.shuffle(&mut order.nodes);
        }
    }
    assert!(with_routes > 200, "only {with_routes} graphs had several routes");
}
