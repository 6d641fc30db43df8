//! Each question on random boxes and graphs, against its definition.

use fastrand::Rng;
use wazir::chance::{ChanceOptions, Fraction};
use wazir::checks::CheckOptions;
use wazir::counts::Shard;
use wazir::placements::{CoverOptions, Pieces, PlaceOptions};
use wazir::routes::{DistanceOptions, GraphFormat, ReachOptions, Router, SimpleWalkOptions, WalkOptions};
use wazir::tours::TourOptions;
use wazir::{BigUint, Board, Budget, Cell, MoveCount, Mover, Notation, Piece, Square};

use super::model::{Content, Model};

/// Runs `check` on `count` models of at most `most` cells.
fn for_models(count: u64, most: usize, check: impl Fn(&Model, &mut Rng, &Budget)) {
    for seed in 0..count {
        let mut random = Rng::with_seed(seed);
        let model = Model::random(most, &mut random);
        // The test runner shows this only if the test fails.
        println!("seed {seed}: {:?}", model.mover);
        check(&model, &mut random, &Budget::default().threads(1));
    }
}

fn is_route(model: &Model, route: &[Square]) -> bool {
    route.windows(2).all(|pair| model.moves[model.cell(pair[0])].contains(&model.cell(pair[1])))
}

#[test]
fn moves_and_mobility() {
    for_models(150, 80, |model, _, budget| {
        let mobility = model.mover.mobility(budget).unwrap();
        for from in model.empty_cells() {
            let square = model.squares[from];
            let moves: Vec<usize> = model.mover.moves(square).unwrap().iter().map(|to| model.cell(to)).collect();
            assert_eq!(moves, model.moves[from]);
            assert_eq!(model.mover.count_moves(square).unwrap(), MoveCount::Finite(moves.len() as u64));
            assert_eq!(mobility.get(square), Some(Cell::Number(moves.len() as u32)));
        }
    });
}

#[test]
fn distances_paths_reach_and_walks() {
    for_models(150, 60, |model, random, budget| {
        let mover = &model.mover;
        let from = random.choice(model.empty_cells()).unwrap();
        let start = model.squares[from];
        let distances = model.distances(from);
        let walks = model.walks(from, distances.iter().flatten().fold(5, |most, &moves| most.max(moves as usize)));
        let map = mover.distances(start, &DistanceOptions::new(), budget).unwrap();
        let mut router = Router::new(mover, &DistanceOptions::new());
        for to in model.cells() {
            let end = model.squares[to];
            assert_eq!(map.get(end), Some(distances[to].map_or(Cell::Unreached, |moves| Cell::Number(moves as u32))));
            assert_eq!(router.distance(start, end, budget).unwrap(), distances[to]);
            if model.is_empty(to) {
                assert_eq!(router.distance(end, start, budget).unwrap(), model.distances(to)[from]);
            }
        }
        for to in random.choose_multiple(model.cells(), 3) {
            let end = model.squares[to];
            assert_eq!(mover.distance(start, end, budget).unwrap().found(), distances[to]);
            let path = mover.path(start, end, budget).unwrap().found();
            assert_eq!(path.as_ref().map(|path| path.len() as u64 - 1), distances[to]);
            assert!(path.is_none_or(|path| is_route(model, &path)));
            let shortest = distances[to].map_or(0, |moves| walks[moves as usize][to]);
            assert_eq!(mover.count_paths(start, end, budget).unwrap(), shortest.into());
            let moves = random.usize(..=5);
            let between = WalkOptions::new().from(start).to(end);
            assert_eq!(mover.walks(moves as u64, &between, budget).unwrap(), walks[moves][to].into());
        }
        let moves = random.usize(..=5);
        let reach = mover.reach(start, moves as u64, &ReachOptions::new(), budget).unwrap();
        let reached = model.cells().into_iter().filter(|&to| walks[moves][to] > 0);
        assert!(reach.iter().map(|to| model.cell(to)).eq(reached));
        let from_start: u128 = walks[moves].iter().sum();
        assert_eq!(mover.walks(moves as u64, &WalkOptions::new().from(start), budget).unwrap(), from_start.into());
        let all: u128 = model.cells().into_iter().map(|from| model.walks(from, 3)[3].iter().sum::<u128>()).sum();
        assert_eq!(mover.walks(3, &WalkOptions::new(), budget).unwrap(), all.into());
    });
}

#[test]
fn the_move_graph_and_its_export() {
    for_models(120, 30, |model, _, budget| {
        let graph = model.mover.graph(budget).unwrap();
        let summary = graph.summary(budget).unwrap();
        let cells = model.cells();
        assert_eq!(summary.moves(), model.moves.iter().map(Vec::len).sum::<usize>() as u64);
        let mut labels: Vec<usize> = (0..model.squares.len()).collect();
        for (from, &to) in model.moves.iter().enumerate().flat_map(|(from, list)| list.iter().map(move |to| (from, to)))
        {
            let [old, new] = [labels[from], labels[to]];
            labels.iter_mut().filter(|label| **label == old).for_each(|label| *label = new);
        }
        assert_eq!(summary.components(), cells.iter().filter(|&&cell| labels[cell] == cell).count() as u64);
        let eccentricity = |&from: &usize| {
            let distances = model.distances(from);
            cells.iter().try_fold(0, |longest, &to| Some(distances[to]?.max(longest)))
        };
        let eccentricities: Option<Vec<u64>> = cells.iter().map(eccentricity).collect();
        assert_eq!(summary.diameter(), eccentricities.and_then(|all| all.into_iter().max()));

        let mut dimacs = Vec::new();
        let append = |block: &[u8]| {
            dimacs.extend_from_slice(block);
            Ok::<(), wazir::Error>(())
        };
        graph.export(GraphFormat::Dimacs, &Notation::for_board(model.mover.board()), budget, append).unwrap();
        let copy = Board::from_graph(str::from_utf8(&dimacs).unwrap(), false).unwrap();
        let copy = Mover::new(Piece::on_graph(), copy).unwrap().graph(budget).unwrap();
        let cell = |vertex: Square| cells[vertex.column() as usize - 1];
        let copied = copy.moves().map(Result::unwrap).map(|(from, to)| (cell(from), cell(to)));
        assert!(copied.eq(cells.iter().flat_map(|&from| model.moves[from].iter().map(move |&to| (from, to)))));
    });
}

#[test]
fn chances() {
    for_models(80, 24, |model, random, budget| {
        let is_blind = model.leaps.is_some() && random.bool();
        // Where each choice leaves the piece, with `None` for a fall.
        let choices = |from: usize| -> Vec<Option<usize>> {
            let blind = |leap: &Option<usize>| {
                let to = leap.filter(|&to| model.contents[to] != Content::Hole)?;
                Some(if model.moves[from].contains(&to) { to } else { from })
            };
            match &model.leaps {
                Some(leaps) if is_blind && model.is_empty(from) => leaps[from].iter().map(blind).collect(),
                _ if model.moves[from].is_empty() => vec![Some(from)],
                _ => model.moves[from].iter().copied().map(Some).collect(),
            }
        };
        let whole = |number: usize| Fraction::from_integer(number.into());
        let mut chances = vec![whole(0); model.squares.len()];
        chances[0] = whole(1);
        for _ in 0..3 {
            let mut next = vec![whole(0); chances.len()];
            for (from, chance) in chances.iter().enumerate().filter(|(_, chance)| **chance != whole(0)) {
                let choices = choices(from);
                let share = chance / whole(choices.len());
                choices.iter().flatten().for_each(|&to| next[to] += &share);
            }
            chances = next;
        }
        let found = model.mover.distribution(model.squares[0], 3, &ChanceOptions::new().blind(is_blind), budget);
        let expected = model.squares.iter().copied().zip(chances).filter(|(_, chance)| *chance != whole(0));
        assert_eq!(found.unwrap(), expected.collect());
    });
}

#[test]
fn tours_and_simple_walks() {
    for_models(100, 8, |model, _, budget| {
        let mover = &model.mover;
        let empty = model.empty_cells();
        // By the number of cells: the routes from the first cell, the routes over empty cells, and those that close.
        let mut from_first = [0u64; 9];
        let mut open = [0u64; 9];
        let mut closed = [0u64; 9];
        for &from in &empty {
            model.simple_routes(&mut vec![from], &mut |route| {
                let last = route[route.len() - 1];
                from_first[route.len()] += u64::from(from == 0);
                open[route.len()] += u64::from(model.is_empty(last));
                closed[route.len()] += u64::from(route.len() >= 3 && model.moves[last].contains(&from));
            });
        }
        let directions = if model.is_symmetric() { 2 } else { 1 };
        let loops = |cells: usize| closed[cells] / (cells as u64 * directions);

        for (is_closed, count) in [(false, open[empty.len()]), (true, loops(empty.len()))] {
            let options = TourOptions::new().closed(is_closed);
            assert_eq!(mover.count_tours(&options, Shard::WHOLE, budget).unwrap(), count.into());
            let tour = mover.tour(&options, budget).unwrap().found();
            assert_eq!(tour.is_some(), count > 0);
            let squares = tour.map_or(empty.iter().map(|&cell| model.squares[cell]).collect(), |tour| {
                let squares: Vec<Square> = tour.squares().collect();
                assert!(is_route(model, &squares));
                squares
            });
            let fault = mover.check(&squares, &CheckOptions::new().tour(true).closed(is_closed), budget).unwrap();
            assert_eq!(fault.is_none(), count > 0);
        }
        let longest = mover.longest_tour(&TourOptions::new(), budget).unwrap().found();
        assert_eq!(longest.map(|tour| tour.len()), open.iter().rposition(|&routes| routes > 0));

        let count = |moves, options| mover.simple_walks(moves, &options, Shard::WHOLE, budget).unwrap();
        let from_start = SimpleWalkOptions::new().from(model.squares[0]);
        assert_eq!(count(Some(3), from_start), from_first[4].into());
        assert_eq!(count(None, from_start), from_first.iter().sum::<u64>().into());
        assert_eq!(count(None, SimpleWalkOptions::new().closed(true)), (3..9).map(loops).sum::<u64>().into());
    });
}

#[test]
fn placements_and_covers() {
    for_models(100, 12, |model, random, budget| {
        let mover = &model.mover;
        let bits = |cells: &[usize]| cells.iter().fold(0usize, |bits, cell| bits | 1 << cell);
        let empty = bits(&model.empty_cells());
        let attacks: Vec<usize> = model.attacks.iter().map(|cells| bits(cells)).collect();
        let members = |set: usize| (0..attacks.len()).filter(move |cell| set >> cell & 1 == 1);
        let attacked = |set: usize| members(set).fold(0, |bits, cell| bits | attacks[cell]);
        let is_peaceful = |set: usize| attacked(set) & set == 0;
        let is_cover = |set: usize| attacked(set) | set == empty;
        let by_size = |is_answer: &dyn Fn(usize) -> bool| {
            let mut counts = vec![0u32; attacks.len() + 1];
            for set in (0..=empty).filter(|&set| set & !empty == 0 && is_answer(set)) {
                counts[set.count_ones() as usize] += 1;
            }
            let sizes = counts.into_iter().enumerate().filter(|&(_, count)| count > 0);
            sizes.map(|(size, count)| (size, BigUint::from(count))).collect::<Vec<_>>()
        };
        let set_of = |squares: &wazir::SquareSet| bits(&Vec::from_iter(squares.iter().map(|at| model.cell(at))));

        let peaceful = by_size(&is_peaceful);
        assert_eq!(mover.placements_by_size(&PlaceOptions::new(), budget).unwrap(), peaceful);
        let (most, count) = peaceful.last().unwrap();
        let placement = mover.place(&PlaceOptions::new(), budget).unwrap().found().unwrap();
        assert!(placement.len() == *most && is_peaceful(set_of(placement.squares())));
        assert_eq!(mover.count_placements(&PlaceOptions::new(), Shard::WHOLE, budget).unwrap().count(), count);
        let too_many = PlaceOptions::new().pieces(Pieces::Exactly(*most as u64 + 1));
        assert!(mover.place(&too_many, budget).unwrap().found().is_none());

        let covers = by_size(&is_cover);
        assert_eq!(mover.covers_by_size(&CoverOptions::new(), budget).unwrap(), covers);
        let (fewest, count) = &covers[0];
        let cover = mover.cover(&CoverOptions::new(), budget).unwrap().found().unwrap();
        assert!(cover.len() == *fewest && is_cover(set_of(cover.squares())));
        assert_eq!(mover.count_covers(&CoverOptions::new(), Shard::WHOLE, budget).unwrap().count(), count);

        let set = random.usize(..) & random.usize(..) & empty;
        let squares: Vec<Square> = members(set).map(|cell| model.squares[cell]).collect();
        let is_valid = |options| mover.check(&squares, &options, budget).unwrap().is_none();
        assert_eq!(is_valid(CheckOptions::new().peaceful(true)), is_peaceful(set));
        assert_eq!(is_valid(CheckOptions::new().cover(true)), is_cover(set));
    });
}
