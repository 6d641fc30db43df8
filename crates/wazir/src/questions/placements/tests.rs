//! Each method against the others. The public tests compare the chosen one with brute force.

use num_bigint::BigUint;

use super::attacks::AttackGraph;
use super::options::{Constraints, CoverOptions, Pieces, PlaceOptions};
use super::question::{Remainder, SetQuestion};
use crate::engine::Shard;
use crate::engine::backtrack::Search;
use crate::engine::tree::Tree;
use crate::graph::{Orbits, Symmetries};
use crate::solvers::dominating_set::DominatingSet;
use crate::solvers::independent_set::{IndependentSet, toroidal_queens};
use crate::solvers::vertex_set::{Need, Problem, Size};
use crate::{Board, Budget, Mover, Square, Wrap};

fn random_mover(random: &mut fastrand::Rng) -> Mover {
    let pieces = ["K", "N", "Q", "R", "B", "W", "NN", "BN", "WD", "R2", "fRbF", "fhN", "pawn", "FC", "RF"];
    let columns = random.i64(2..=6);
    let rows = random.i64(2..=6);
    let holes = if random.bool() { 0 } else { random.usize(..4) };
    let holes: Vec<_> = (0..holes).map(|_| Square::new(random.i64(1..=columns), random.i64(1..=rows))).collect();
    let wrap = if random.bool() { Wrap::None } else { *random.choice(Wrap::ALL).unwrap() };
    let board = Board::builder(columns, rows).wrap(wrap).holes(holes).build().unwrap();
    Mover::new(random.choice(pieces).unwrap().parse().unwrap(), board).unwrap()
}

fn shards() -> impl Iterator<Item = Shard> {
    (1..=3).map(|index| Shard::new(index, 3).unwrap())
}

/// Every method must find `ways` answers of `size` pieces, in shards too, and none of `better` pieces. An answer
/// must be `valid`. It returns whether the sweep was among the methods.
fn agree(
    problem: &impl Problem,
    size: usize,
    better: Option<usize>,
    ways: &BigUint,
    valid: impl Fn(&[u32]) -> bool,
) -> bool {
    let budget = &Budget::default().threads(2);
    let is_best = |answer: Vec<u32>| answer.len() == size && valid(&answer);
    for search in problem.searches(Size::Best(size), &Symmetries::default(), budget).unwrap() {
        let parts = shards().map(|shard| search.count(shard, budget).unwrap());
        assert_eq!(&parts.sum::<BigUint>(), ways);
    }
    for search in problem.searches(Size::Best(size), &problem.symmetries(), budget).unwrap() {
        assert!(is_best(search.first(budget).unwrap().unwrap()));
    }
    for search in
        better.into_iter().flat_map(|size| problem.searches(Size::Best(size), &problem.symmetries(), budget).unwrap())
    {
        assert_eq!(search.first(budget).unwrap(), None);
    }
    let mut bound = problem.start(budget).unwrap().unwrap().bound;
    problem.tighten(&mut bound, 1e7, budget).unwrap();
    assert!(bound == size || better.is_some_and(|better| (better > size) == (bound > size)), "{bound} for {size}");
    let Some(sweep_plan) = problem.sweep_plan(budget).unwrap().filter(|sweep_plan| sweep_plan.work() < 1e8) else {
        return false;
    };
    let parts = shards().filter_map(|shard| sweep_plan.best(size, shard, budget).unwrap());
    assert_eq!(&parts.inspect(|part| assert_eq!(part.0, size)).map(|part| part.1).sum::<BigUint>(), ways);
    assert!(is_best(sweep_plan.solution(Size::Best(size), budget).unwrap().unwrap()));
    true
}

/// The problem of placing the piece anywhere, and the square of each vertex.
fn placing(mover: &Mover) -> (IndependentSet, Vec<Square>) {
    let budget = &Budget::default();
    let attacks = AttackGraph::new(mover, &Constraints::default(), true, "", budget).unwrap();
    let problem = IndependentSet::new(attacks.relation, attacks.layout, Orbits::default(), budget).unwrap();
    (problem, attacks.squares)
}

/// The problem of covering with these `options`, unless it is plain that there is no cover.
fn covering(mover: &Mover, options: &CoverOptions) -> Option<Remainder<DominatingSet>> {
    options.remainder(mover, Orbits::default(), None, &Budget::default()).unwrap().found()
}

fn named(vertices: &[u32], squares: &[Square]) -> Vec<Square> {
    vertices.iter().map(|&vertex| squares[vertex as usize]).collect()
}

#[test]
fn the_methods_for_placements_agree() {
    let mut random = fastrand::Rng::with_seed(1);
    let budget = &Budget::default();
    let mut swept = 0;
    let mut sizes = 0;
    for _ in 0..150 {
        let mover = random_mover(&mut random);
        println!("{mover:?}");
        let count = mover.count_placements(&PlaceOptions::new(), Shard::WHOLE, budget).unwrap();
        let size = count.pieces().unwrap() as usize;
        let (whole, squares) = placing(&mover);
        let valid = |pieces: &[u32]| mover.check_peaceful(&named(pieces, &squares), budget) == Ok(None);
        if !agree(&whole, size, Some(size + 1), count.count(), valid) {
            continue;
        }
        swept += 1;
        let sweep_plan = whole.sweep_plan(budget).unwrap().unwrap();
        let any = (size <= 10).then_some(Size::ANY);
        for pieces in any.into_iter().chain([Size::Exactly(random.usize(..=size.min(5)))]) {
            let search = &whole.searches(pieces, &Symmetries::default(), budget).unwrap()[0];
            let part = |shard| (sweep_plan.counter(pieces, shard, budget).unwrap().count)().unwrap();
            let count: BigUint = shards().map(part).sum();
            assert_eq!(count, whole.count(pieces, Shard::WHOLE, budget).unwrap());
            assert_eq!(count, search.count(Shard::WHOLE, budget).unwrap());
            sizes += 1;
        }
    }
    assert!(swept >= 130 && sizes >= 240, "only {swept} boards were swept, for {sizes} sizes");
}

#[test]
fn the_methods_for_covers_agree() {
    let mut random = fastrand::Rng::with_seed(2);
    let budget = &Budget::default();
    let mut compared = 0;
    let mut swept = 0;
    for _ in 0..150 {
        let mover = random_mover(&mut random);
        println!("{mover:?}");
        let count = mover.count_covers(&CoverOptions::new(), Shard::WHOLE, budget).unwrap();
        let size = count.pieces().unwrap() as usize;
        let Remainder { graph: whole, decoder, .. } = covering(&mover, &CoverOptions::new()).unwrap();
        let valid = |pieces: &[u32]| {
            mover.check_cover(&Vec::from_iter(decoder.placement(pieces.to_vec()).squares()), budget) == Ok(None)
        };
        if count.count() < &20_000_u32.into() {
            compared += 1;
            swept += usize::from(agree(&whole, size, size.checked_sub(1), count.count(), valid));
        }
    }
    assert!(compared >= 140 && swept >= 120, "only {compared} boards were compared, and {swept} swept");
}

/// A few random squares of the board that are not holes.
fn some_squares(mover: &Mover, random: &mut fastrand::Rng) -> Vec<Square> {
    let (columns, rows) = mover.board().size().unwrap();
    let squares = (0..random.usize(..3)).map(|_| Square::new(random.i64(1..=columns), random.i64(1..=rows)));
    squares.filter(|&square| mover.board().contains(square)).collect()
}

/// Whether there is a formula for `pieces`, which must then agree with backtracking.
fn formula_agrees(problem: &impl Problem, pieces: usize) -> bool {
    let budget = &Budget::default().threads(2);
    let Some(formula) = problem.formula(Size::Exactly(pieces), budget).filter(|formula| formula.work < 3e7) else {
        return false;
    };
    let search = &problem.searches(Size::Exactly(pieces), &Symmetries::default(), budget).unwrap()[0];
    assert_eq!((formula.count)().unwrap(), search.count(Shard::WHOLE, budget).unwrap(), "{pieces} pieces");
    true
}

#[test]
fn the_formulas_for_a_few_pieces_agree_with_backtracking() {
    let mut random = fastrand::Rng::with_seed(3);
    let mut compared = 0;
    for _ in 0..200 {
        let mover = random_mover(&mut random);
        println!("{mover:?}");
        let (whole, _) = placing(&mover);
        compared += (2..=6).filter(|&pieces| formula_agrees(&whole, pieces)).count();
    }
    assert!(compared >= 900, "only {compared} counts were compared");
}

#[test]
fn the_formulas_for_covers_by_two_lines_agree_with_backtracking() {
    let mut random = fastrand::Rng::with_seed(4);
    let budget = &Budget::default();
    let mut compared = 0;
    for _ in 0..300 {
        let board = random_mover(&mut random).board().clone();
        let mover = Mover::new(random.choice(["R", "B", "DD"]).unwrap().parse().unwrap(), board).unwrap();
        let given = some_squares(&mover, &mut random);
        let mut forbidden = some_squares(&mover, &mut random);
        forbidden.retain(|square| !given.contains(square));
        let options =
            if random.bool() { CoverOptions::new() } else { CoverOptions::new().with(given).forbid(forbidden) };
        println!("{mover:?} {options:?}");
        let Some(Remainder { graph: whole, .. }) = covering(&mover, &options) else { continue };
        let has_cover = |&pieces: &usize| {
            whole.searches(Size::Exactly(pieces), &Symmetries::default(), budget).unwrap()[0]
                .first(budget)
                .unwrap()
                .is_some()
        };
        let mut parts = whole.split(budget).unwrap().unwrap();
        parts.optimise(Need::Size, budget).unwrap();
        if parts.bound() <= 7 {
            assert_eq!(Some(parts.bound()), (0..).find(has_cover));
            compared += usize::from(formula_agrees(&whole, parts.bound()));
        }
    }
    assert!(compared >= 100, "only {compared} counts were compared");
}

#[test]
fn a_piece_in_every_row_is_counted_alike_in_lanes_of_any_width() {
    let mut random = fastrand::Rng::with_seed(5);
    let budget = &Budget::default();
    let wide = [(4, 30), (21, 5), (9, 9), (10, 10), (11, 11)].map(|(columns, rows)| Board::new(columns, rows).unwrap());
    let torus = Board::builder(13, 13).wrap(Wrap::Torus).build().unwrap();
    let large = wide.into_iter().chain([torus]).map(|board| Mover::new("Q".parse().unwrap(), board).unwrap());
    let mut compared = 0;
    for mover in large.chain(std::iter::repeat_with(|| random_mover(&mut random)).take(200)) {
        println!("{mover:?}");
        let (whole, _) = placing(&mover);
        let rows = |pieces| Some((whole.rows(Size::Exactly(pieces), budget).unwrap()?, Size::Exactly(pieces)));
        let Some((mut rows, size)) = (1..=32).find_map(rows) else { continue };
        let count =
            whole.searches(size, &Symmetries::default(), budget).unwrap()[0].count(Shard::WHOLE, budget).unwrap();
        assert_eq!(shards().map(|shard| rows.count(shard, budget).unwrap()).sum::<BigUint>(), count);
        for lanes in [1, 8, 16] {
            rows.lanes = lanes;
            assert_eq!(BigUint::from(rows.count_below(&rows.root(), budget).unwrap().unwrap()), count, "{lanes} lanes");
        }
        compared += usize::from(count > BigUint::ZERO);
    }
    assert!(compared >= 100, "only {compared} boards had placements");
}

fn plain(piece: &str, side: i64, wrap: Wrap) -> Mover {
    Mover::new(piece.parse().unwrap(), Board::builder(side, side).wrap(wrap).build().unwrap()).unwrap()
}

#[test]
fn the_bound_for_toroidal_queens_is_what_the_search_finds() {
    let budget = &Budget::default();
    for side in 3..=12 {
        let attacks =
            AttackGraph::new(&plain("Q", side, Wrap::Torus), &Constraints::default(), true, "", budget).unwrap();
        let bound = toroidal_queens(&attacks.relation, &attacks.layout).unwrap_or(side as usize);
        let whole = IndependentSet::new(attacks.relation, attacks.layout, Orbits::default(), budget).unwrap();
        let fit = |pieces| {
            whole.searches(Size::Exactly(pieces), &whole.symmetries(), budget).unwrap()[0].first(budget).unwrap()
        };
        assert!(fit(bound).is_some() && fit(bound + 1).is_none(), "{side}");
    }
}

#[test]
fn the_bound_for_queens_on_an_odd_side_is_what_the_search_finds() {
    let budget = &Budget::default();
    for side in (1..=13).step_by(2) {
        let whole = covering(&plain("Q", side, Wrap::None), &CoverOptions::new()).unwrap().graph;
        let half = side as usize / 2;
        let bound = whole.start(budget).unwrap().unwrap().bound;
        let cover = whole.searches(Size::Exactly(half), &whole.symmetries(), budget).unwrap()[0].first(budget).unwrap();
        assert_eq!(bound, half + usize::from(cover.is_none()), "{side}");
    }
}

#[test]
fn local_search_meets_the_bound_for_grids_and_cannot_pass_it() {
    let budget = &Budget::default();
    for side in [16, 17] {
        let whole = covering(&plain("W", side, Wrap::None), &CoverOptions::new()).unwrap().graph;
        let mut status = whole.start(budget).unwrap().unwrap();
        whole.improve(&mut status.incumbent, 0, 1e8, budget).unwrap();
        assert_eq!(status.incumbent.len(), status.bound, "{side}");
    }
}

#[test]
fn the_lagrangian_comes_to_the_bound_of_the_simplex_method() {
    let budget = &Budget::default();
    for piece in ["N", "silver", "NN"] {
        let options = CoverOptions::new().with([Square::new(3, 4)]).forbid([Square::new(2, 2), Square::new(9, 9)]);
        let whole = covering(&plain(piece, 17, Wrap::None), &options).unwrap().graph;
        let mut bound = 0;
        whole.tighten(&mut bound, 5e7, budget).unwrap();
        let exact = whole.simplex_bound(budget).unwrap();
        assert!(bound == exact || bound + 1 == exact, "{piece}: {bound} against {exact}");
    }
}

#[test]
fn breaking_symmetries_by_a_wedge_loses_no_smallest_cover() {
    let mut random = fastrand::Rng::with_seed(6);
    let budget = &Budget::default();
    let mut compared = 0;
    for _ in 0..60 {
        let columns = random.i64(4..=8);
        let rows = if random.bool() { columns } else { random.i64(4..=8) };
        let [column, row] = [columns, rows].map(|side| random.i64(1..=side));
        let images =
            [column, columns + 1 - column].map(|column| [row, rows + 1 - row].map(|row| Square::new(column, row)));
        let holes = images.into_iter().flatten().filter(|_| column % 2 == 0);
        let board = Board::builder(columns, rows).holes(holes).build().unwrap();
        let mover = Mover::new(random.choice(["N", "W", "K", "Z", "WD"]).unwrap().parse().unwrap(), board).unwrap();
        let options = CoverOptions::new().peaceful(random.bool());
        println!("{mover:?} {options:?}");
        let Some(Remainder { graph: whole, .. }) = covering(&mover, &options) else { continue };
        let has_cover = |pieces: usize, symmetries: &Symmetries| {
            let branch_and_bound = whole.searches(Size::Best(pieces), symmetries, budget).unwrap().pop().unwrap();
            branch_and_bound.first(budget).unwrap().is_some()
        };
        let fewest = (1..).find(|&pieces| has_cover(pieces, &Symmetries::default())).unwrap();
        assert!(has_cover(fewest, &whole.symmetries()));
        assert!(!has_cover(fewest - 1, &whole.symmetries()));
        compared += usize::from(whole.symmetries().whole().len() >= 3);
    }
    assert!(compared >= 50, "only {compared} boards had the symmetries");
}

#[test]
fn a_count_past_the_bound_is_zero_without_a_search() {
    let budget = &Budget::default();
    let queens = plain("Q", 22, Wrap::Torus).count_placements(
        &PlaceOptions::new().pieces(Pieces::Exactly(22)),
        Shard::WHOLE,
        budget,
    );
    assert_eq!(queens.unwrap().count(), &BigUint::ZERO);
    let knights =
        plain("N", 16, Wrap::None).count_covers(&CoverOptions::new().pieces(Pieces::Exactly(33)), Shard::WHOLE, budget);
    assert_eq!(knights.unwrap().count(), &BigUint::ZERO);
}
