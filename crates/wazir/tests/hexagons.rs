//! Every question on small boards of hexagons, against brute force on moves that are made in cube coordinates.

use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;
use wazir::chance::{ChanceOptions, Fraction};
use wazir::checks::CheckOptions;
use wazir::counts::Shard;
use wazir::placements::{CoverOptions, PlaceOptions};
use wazir::routes::{DistanceOptions, ReachOptions, SimpleWalkOptions, WalkOptions};
use wazir::tours::TourOptions;
use wazir::{BigUint, Board, Budget, Cell, Mover, Notation, Outline, Position, Square, Wrap};

/// Three coordinates whose sum is zero.
type Cube = [i64; 3];

/// The two numbers of an atom, and the most leaps in a line.
type Ride = (i64, i64, usize);

const PIECES: [(&str, &[Ride]); 10] = [
    ("wazir", &[(1, 0, 1)]),
    ("ferz", &[(1, 1, 1)]),
    ("knight", &[(2, 1, 1)]),
    ("king", &[(1, 0, 1), (1, 1, 1)]),
    ("rook", &[(1, 0, 99)]),
    ("bishop", &[(1, 1, 99)]),
    ("queen", &[(1, 0, 99), (1, 1, 99)]),
    ("R2N", &[(1, 0, 2), (2, 1, 1)]),
    ("D", &[(2, 0, 1)]),
    ("W(1,3)", &[(1, 0, 1), (3, 1, 1)]),
];

fn cube(square: Square) -> Cube {
    [square.column(), -square.row(), square.row() - square.column()]
}

/// The images of `point` under the 12 turns and flips, which permute the coordinates and may negate them all.
fn images([x, y, z]: Cube) -> Vec<Cube> {
    let permuted = [[x, y, z], [y, z, x], [z, x, y], [x, z, y], [z, y, x], [y, x, z]];
    permuted.into_iter().flat_map(|point| [point, point.map(|coordinate| -coordinate)]).collect()
}

/// A piece on a board, with the moves that brute force finds between the cells' indices.
struct Case {
    mover: Mover,
    cells: Vec<Square>,
    moves: Vec<BTreeSet<usize>>,
}

impl Case {
    fn random(random: &mut Rng, most_cells: usize) -> Case {
        let outline = [Outline::Hexagon(2), Outline::Hexagon(3), Outline::Triangle(4), Outline::Triangle(5)];
        let bare = match outline.get(random.usize(..6)) {
            Some(&outline) => Board::of_outline(outline),
            None => {
                let wrap = [Wrap::None, Wrap::None, Wrap::Cylinder, Wrap::Torus][random.usize(..4)];
                Board::builder(random.i64(2..=4), random.i64(2..=4)).hexagons().wrap(wrap).build()
            }
        };
        let bare = bare.unwrap();
        let (columns, rows) = bare.size().unwrap();
        let is_inside = |square: &Square| match bare.outline() {
            Some(Outline::Hexagon(side)) => cube(*square)[2].abs() < side,
            Some(_) => cube(*square)[2] <= 0,
            None => true,
        };
        let frame = (1..=columns).flat_map(|column| (1..=rows).map(move |row| Square::new(column, row)));
        let mut cells: Vec<Square> = frame.filter(is_inside).collect();
        random.shuffle(&mut cells);
        let holes = cells.split_off((cells.len() - random.usize(..2)).min(most_cells));
        cells.sort_unstable();
        let board = bare.to_builder().holes(holes).build().unwrap();

        let (piece, rides) = PIECES[random.usize(..PIECES.len())];
        let step = |from: usize, leap: Cube| {
            let [x, y, _] = cube(cells[from]);
            let around =
                |line: i64, length: i64, joined: bool| if joined { (line - 1).rem_euclid(length) + 1 } else { line };
            let column = around(x + leap[0], columns, board.wrap() != Wrap::None);
            let row = around(-y - leap[1], rows, board.wrap() == Wrap::Torus);
            cells.binary_search(&Square::new(column, row)).ok()
        };
        let moves_from = |from: usize| {
            let mut moves = BTreeSet::new();
            for &(a, b, range) in rides {
                for leap in images([a + b, -a, -b]) {
                    let ride = std::iter::successors(step(from, leap), |&at| step(at, leap));
                    moves.extend(ride.take(range).take_while(|&at| at != from));
                }
            }
            moves
        };
        let moves = (0..cells.len()).map(moves_from).collect();
        Case { mover: Mover::new(piece.parse().unwrap(), board).unwrap(), cells, moves }
    }

    fn squares(&self, indices: impl IntoIterator<Item = usize>) -> Vec<Square> {
        indices.into_iter().map(|index| self.cells[index]).collect()
    }

    /// For 0, 1, 2 and more moves, the number of walks from `from` to each cell.
    fn walks(&self, from: usize) -> impl Iterator<Item = Vec<u128>> {
        let start = (0..self.cells.len()).map(|cell| u128::from(cell == from)).collect();
        std::iter::successors(Some(start), |counts: &Vec<u128>| {
            Some(self.moves.iter().map(|sources| sources.iter().map(|&source| counts[source]).sum()).collect())
        })
    }

    fn distance(&self, from: usize, to: usize) -> Option<usize> {
        self.walks(from).take(self.cells.len()).position(|counts| counts[to] > 0)
    }

    /// Calls `visit` with `route` and with every longer route that begins with it and repeats no cell.
    fn simple_routes(&self, route: &mut Vec<usize>, visit: &mut impl FnMut(&[usize])) {
        visit(route);
        for &next in &self.moves[route[route.len() - 1]] {
            if !route.contains(&next) {
                route.push(next);
                self.simple_routes(route, visit);
                route.pop();
            }
        }
    }

    fn subsets(&self) -> impl Iterator<Item = Vec<usize>> {
        let count = self.cells.len();
        (0..1_u32 << count).map(move |bits| (0..count).filter(|cell| bits >> cell & 1 == 1).collect())
    }

    fn is_peaceful(&self, pieces: &[usize]) -> bool {
        pieces.iter().all(|&piece| pieces.iter().all(|other| !self.moves[piece].contains(other)))
    }

    fn is_cover(&self, pieces: &[usize]) -> bool {
        (0..self.cells.len()).all(|cell| pieces.iter().any(|&piece| piece == cell || self.moves[piece].contains(&cell)))
    }
}

fn cases(count: u64, most_cells: usize) -> impl Iterator<Item = Case> {
    (0..count).map(move |seed| Case::random(&mut Rng::with_seed(seed), most_cells))
}

fn by_size(sets: impl Iterator<Item = Vec<usize>>) -> Vec<(usize, BigUint)> {
    let mut counts = BTreeMap::<usize, BigUint>::new();
    for set in sets {
        *counts.entry(set.len()).or_default() += 1_u8;
    }
    counts.into_iter().collect()
}

#[test]
fn moves_and_the_graph() {
    let budget = &Budget::default();
    for case in cases(80, 19) {
        let Case { mover, cells, moves } = &case;
        let mobility = mover.mobility(budget).unwrap();
        let mut edges = Vec::new();
        for (&from, targets) in cells.iter().zip(moves) {
            let expected = case.squares(targets.iter().copied());
            assert_eq!(Vec::from_iter(&mover.moves(from).unwrap()), expected, "{mover:?} from {from}");
            assert_eq!(mobility.get(from), Some(Cell::Number(expected.len() as u32)), "{mover:?}");
            edges.extend(expected.into_iter().map(|to| (from, to)));
        }
        let graph = mover.graph(budget).unwrap();
        assert_eq!(graph.moves().map(Result::unwrap).collect::<Vec<_>>(), edges, "{mover:?}");
        let summary = graph.summary(budget).unwrap();
        assert_eq!((summary.squares(), summary.moves()), (cells.len() as u64, edges.len() as u64), "{mover:?}");
        let pairs = (0..cells.len()).flat_map(|from| (0..from).map(move |to| (from, to)));
        let distances: Option<Vec<usize>> = pairs.map(|(from, to)| case.distance(from, to)).collect();
        let diameter = distances.map(|distances| distances.into_iter().max().unwrap_or(0) as u64);
        assert_eq!(summary.diameter(), diameter, "{mover:?}");
    }
}

#[test]
fn routes_walks_and_chances() {
    let budget = &Budget::default();
    for case in cases(60, 19) {
        let Case { mover, cells, moves } = &case;
        let start = cells.len() / 3;
        let from = cells[start];
        let distances = mover.distances(from, &DistanceOptions::new(), budget).unwrap();
        let walks: Vec<_> = case.walks(start).take(cells.len().max(4)).collect();
        for (end, &to) in cells.iter().enumerate() {
            let distance = case.distance(start, end);
            assert_eq!(
                mover.distance(from, to, budget).unwrap().found(),
                distance.map(|moves| moves as u64),
                "{mover:?}"
            );
            assert_eq!(distances.get(to), Some(distance.map_or(Cell::Unreached, |moves| Cell::Number(moves as u32))));
            let shortest = distance.map_or(0, |moves| walks[moves][end]);
            assert_eq!(mover.count_paths(from, to, budget).unwrap(), shortest.into(), "{mover:?}");
            assert_eq!(mover.walks(3, &WalkOptions::new().from(from).to(to), budget).unwrap(), walks[3][end].into());
            if let Some(route) = mover.path(from, to, budget).unwrap().found() {
                let indices: Vec<usize> = route.iter().map(|square| cells.binary_search(square).unwrap()).collect();
                assert_eq!(Some(indices.len() - 1), distance, "{mover:?}");
                assert!(indices.windows(2).all(|pair| moves[pair[0]].contains(&pair[1])), "{mover:?}");
            }
            let is_legal = mover.check(&[from, to], &CheckOptions::new(), budget).unwrap().is_none();
            assert_eq!(is_legal, moves[start].contains(&end), "{mover:?}");
            if !moves[start].is_empty() {
                let via = moves[start].iter().filter(|&&middle| moves[middle].contains(&end));
                let chance =
                    |&middle: &usize| Fraction::new(1_u8.into(), (moves[start].len() * moves[middle].len()).into());
                let expected: Fraction = via.map(chance).sum();
                assert_eq!(mover.chance(from, 2, &ChanceOptions::new().to(to), budget).unwrap(), expected, "{mover:?}");
            }
        }
        let reached = case.squares((0..cells.len()).filter(|&cell| walks[2][cell] > 0));
        assert_eq!(Vec::from_iter(&mover.reach(from, 2, &ReachOptions::new(), budget).unwrap()), reached, "{mover:?}");
    }
}

#[test]
fn tours_and_simple_walks() {
    let budget = &Budget::default();
    for case in cases(40, 7) {
        let Case { mover, cells, moves } = &case;
        let mut by_length = vec![0_u64; cells.len().max(4) + 1];
        let mut closing = 0_u64;
        for start in 0..cells.len() {
            case.simple_routes(&mut vec![start], &mut |route| {
                by_length[route.len()] += 1;
                closing += u64::from(route.len() == cells.len() && moves[route[route.len() - 1]].contains(&start));
            });
        }
        let open = by_length[cells.len()];
        let closed = closing / (2 * cells.len() as u64);
        for (options, count) in [(TourOptions::new(), open), (TourOptions::new().closed(true), closed)] {
            assert_eq!(mover.count_tours(&options, Shard::WHOLE, budget).unwrap(), count.into(), "{mover:?}");
            assert_eq!(mover.tour(&options, budget).unwrap().found().is_some(), count > 0, "{mover:?}");
        }
        let longest = mover.longest_tour(&TourOptions::new(), budget).unwrap().found().unwrap();
        assert_eq!(Some(longest.len()), by_length.iter().rposition(|&count| count > 0), "{mover:?}");
        let simple = mover.simple_walks(Some(3), &SimpleWalkOptions::new(), Shard::WHOLE, budget).unwrap();
        assert_eq!(simple, by_length[4].into(), "{mover:?}");
    }
}

#[test]
fn placements_and_covers() {
    let budget = &Budget::default();
    for case in cases(40, 10) {
        let mover = &case.mover;
        let without_zeros = |counts: Vec<(usize, BigUint)>| -> Vec<_> {
            counts.into_iter().filter(|(_, count)| *count != BigUint::ZERO).collect()
        };
        let peaceful = by_size(case.subsets().filter(|pieces| case.is_peaceful(pieces)));
        assert_eq!(
            without_zeros(mover.placements_by_size(&PlaceOptions::new(), budget).unwrap()),
            peaceful,
            "{mover:?}"
        );
        let most = mover.place(&PlaceOptions::new(), budget).unwrap().found().unwrap();
        assert_eq!(most.squares().len(), peaceful[peaceful.len() - 1].0, "{mover:?}");
        let covers = by_size(case.subsets().filter(|pieces| case.is_cover(pieces)));
        assert_eq!(without_zeros(mover.covers_by_size(&CoverOptions::new(), budget).unwrap()), covers, "{mover:?}");
        let fewest = mover.cover(&CoverOptions::new(), budget).unwrap().found().unwrap();
        assert_eq!(fewest.squares().len(), covers[0].0, "{mover:?}");
    }
}

#[test]
fn every_cell_of_a_hexagon_has_a_name_that_reads_back() {
    let board = Board::of_outline(Outline::Hexagon(15)).unwrap();
    for example in ["a1", "1a", "1,1"] {
        let notation = Notation::for_board(&board).like(example);
        let frame = (1..=29).flat_map(|column| (1..=29).map(move |row| Square::new(column, row)));
        for cell in frame.filter(|&square| board.contains(square)) {
            let name = notation.write(cell);
            assert!(!name.contains('j'));
            assert_eq!(notation.read(&name, &board), Ok(cell), "{name}");
        }
    }
    assert_eq!(Notation::for_board(&board).write(Square::new(29, 15)), "ad1");
}

#[test]
fn modifiers_have_their_meaning() {
    let board = Board::of_outline(Outline::Hexagon(6)).unwrap();
    let notation = Notation::for_board(&board);
    for (piece, friends, enemies, expected) in [
        ("fW", "", "", "f7"),
        ("fF", "", "", "e7 g7"),
        ("rF", "", "", "h5"),
        ("fhN", "", "", "c5 d7 e8 g8 h7 i5"),
        ("fmWfscW", "", "e6 f7 g5", "e6"),
        ("hrN", "", "", "c4 d7 e3 g8 h3 i5"),
        ("nN", "f7 e6 e5 f5 g5", "", "h7 i5"),
        ("[W-F]", "f7 e6 e5 f5 g5", "", "h7 i5"),
        ("fnD", "f7", "", ""),
        ("f[W?B]", "", "", "d9 e8 f7 g8 h9"),
        ("fcpR", "f8", "f10", "f10"),
        ("gB", "h5", "", "k4"),
        ("fcafmF", "", "g7", "h8"),
        ("fqW3", "", "", "d6 e7 f7 g7 h6"),
        ("fzW3", "", "", "e7 e8 f7 g7 g8"),
    ] {
        let list = |names| notation.read_list(names, &board).unwrap();
        let position = Position::builder(board.clone()).friends(list(friends)).enemies(list(enemies)).build().unwrap();
        let moves = Mover::new(piece.parse().unwrap(), position).unwrap().moves(Square::new(6, 6)).unwrap();
        let names: Vec<String> = moves.iter().map(|square| notation.write(square)).collect();
        assert_eq!(names.join(" "), expected, "{piece}");
    }
}
