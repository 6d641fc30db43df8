//! Symmetric answers, answers up to symmetry, the other covers and counts by size, against brute force.

use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;
use wazir::counts::Shard;
use wazir::placements::{CoverOptions, Pieces, PlaceOptions, Placement};
use wazir::tours::{Tour, TourOptions};
use wazir::{BigUint, Board, Budget, ErrorKind, Geometry, Mover, Position, Square, Symmetry};

use self::shapes::{Isometry, RandomBoard, SYMMETRIES};

mod shapes;

/// The conditions on a set of pieces.
#[derive(Clone, Copy, Debug)]
struct Conditions {
    covers: bool,
    peaceful: bool,
    total: bool,
}

/// A placement comes twice, to be drawn more often. Then come the three kinds of cover.
const CONDITIONS: [Conditions; 5] = [
    Conditions { covers: false, peaceful: true, total: false },
    Conditions { covers: false, peaceful: true, total: false },
    Conditions { covers: true, peaceful: false, total: false },
    Conditions { covers: true, peaceful: true, total: false },
    Conditions { covers: true, peaceful: false, total: true },
];

/// A permutation of the numbers of a board's squares.
type Permutation = Vec<usize>;

/// A small board, with its squares numbered, and each one's moves or attacks as bits.
struct Case {
    mover: Mover,
    squares: Vec<Square>,
    reach: Vec<u32>,
    symmetric: Option<Symmetry>,
    distinct: bool,
}

fn members(set: u32) -> impl Iterator<Item = usize> + Clone {
    (0..u32::BITS - set.leading_zeros()).filter(move |bit| set >> bit & 1 == 1).map(|bit| bit as usize)
}

fn image_of(permutation: &Permutation, set: u32) -> u32 {
    members(set).map(|square| 1 << permutation[square]).sum()
}

impl Case {
    /// A board of at most `most` squares, for one of `pieces`, with its `attacks` or else its moves.
    fn random(random: &mut Rng, shape: RandomBoard, pieces: &[&str], most: usize, attacks: bool) -> Self {
        let whole = shape(random);
        let Some(board) = shapes::thinned(random, &whole, most) else {
            return Self::random(random, shape, pieces, most, attacks);
        };
        let squares = shapes::cells(&board);
        let piece = random.choice(pieces).unwrap();
        let among = |enemy: Option<Square>| {
            Mover::new(piece.parse().unwrap(), Position::builder(board.clone()).enemies(enemy).build().unwrap())
                .unwrap()
        };
        let mut reach = vec![0; squares.len()];
        for (bit, &to) in squares.iter().enumerate() {
            let mover = among(attacks.then_some(to));
            for (reach, &from) in reach.iter_mut().zip(&squares) {
                *reach |= u32::from(from != to && mover.moves(from).unwrap().contains(to)) << bit;
            }
        }
        // Mostly ask for a symmetry that the board's cells have.
        let may_ask = |&symmetry: &Symmetry| random.u8(..8) == 0 || shapes::named(&board, symmetry).is_some();
        let symmetries: Vec<Symmetry> = SYMMETRIES.into_iter().filter(may_ask).collect();
        let symmetric = random.choice(symmetries).filter(|_| random.u8(..3) > 0);
        Self { mover: among(None), reach, squares, symmetric, distinct: random.bool() }
    }

    fn number(&self, square: Square) -> usize {
        self.squares.binary_search(&square).unwrap()
    }

    fn identity(&self) -> Permutation {
        (0..self.squares.len()).collect()
    }

    /// The permutation that `isometry` makes, if it keeps the moves.
    fn automorphism(&self, isometry: &Isometry) -> Option<Permutation> {
        let permutation: Permutation = isometry.values().map(|&image| self.number(image)).collect();
        let keeps_moves = |at: usize| image_of(&permutation, self.reach[at]) == self.reach[permutation[at]];
        (0..self.squares.len()).all(keeps_moves).then_some(permutation)
    }

    /// The symmetries under which answers are one. They keep the squares, the moves and each of the `given` sets.
    fn group(&self, given: &[u32]) -> Vec<Permutation> {
        if !self.distinct {
            return vec![self.identity()];
        }
        let isometries = shapes::isometries(self.mover.board());
        let automorphisms = isometries.iter().filter_map(|isometry| self.automorphism(isometry));
        automorphisms.filter(|permutation| given.iter().all(|&set| image_of(permutation, set) == set)).collect()
    }

    /// The permutation that the answers must keep, or `None` if the board lacks the symmetry that is asked.
    fn kept(&self) -> Option<Permutation> {
        let Some(symmetry) = self.symmetric else { return Some(self.identity()) };
        self.automorphism(&shapes::named(self.mover.board(), symmetry)?)
    }

    fn list(&self, set: u32) -> Vec<Square> {
        members(set).map(|square| self.squares[square]).collect()
    }

    fn set(&self, placement: &Placement) -> u32 {
        placement.squares().iter().map(|square| 1 << self.number(square)).sum()
    }

    fn shards(&self, random: &mut Rng) -> impl Iterator<Item = Shard> + use<> {
        let parts = if self.distinct { 1 } else { random.u32(1..4) };
        (1..=parts).map(move |index| Shard::new(index, parts).unwrap())
    }
}

/// The `listed` answers must be `wanted` ones, one from each class, and as many as were `counted`. There must be
/// `one` wanted answer unless none is. It returns the number of classes.
fn assert_one_of_each<T: Ord + Clone + std::fmt::Debug, K: Ord>(
    wanted: &BTreeSet<T>,
    class: impl Fn(&T) -> K,
    one: Option<T>,
    listed: Vec<T>,
    counted: BigUint,
) -> usize {
    let classes: BTreeSet<K> = wanted.iter().map(&class).collect();
    assert_eq!(counted, classes.len().into());
    assert_eq!(one.is_some(), !wanted.is_empty());
    assert!(listed.iter().chain(&one).all(|answer| wanted.contains(answer)), "{listed:?} {one:?}");
    assert_eq!(
        (listed.len(), listed.iter().map(&class).collect::<BTreeSet<K>>().len()),
        (classes.len(), classes.len())
    );
    classes.len()
}

#[test]
fn placements_and_covers_match_brute_force_with_every_option() {
    let pieces =
        ["K", "N", "Q", "R", "B", "W", "F", "NN", "WD", "pawn", "gold", "fRbF", "fhN", "WfrFblF", "vRsW", "mK"];
    check_sets(shapes::rectangle, &pieces, 1200);
}

#[test]
fn placements_and_covers_of_hexagons_match_brute_force() {
    check_sets(shapes::hexagons, &["K", "N", "Q", "R", "B", "W", "W", "F", "WD", "fW", "hlN"], 300);
}

#[test]
fn placements_and_covers_of_boxes_match_brute_force() {
    check_sets(shapes::cuboid, &["K", "N", "Q", "R", "B", "W", "W", "F", "unicorn"], 200);
}

/// Checks so many random `cases` of placements and covers, on boards of a `shape`.
fn check_sets(shape: RandomBoard, pieces: &[&str], cases: usize) {
    let mut random = Rng::with_seed(1);
    let budget = &Budget::default();
    let mut answered = 0;
    for _ in 0..cases {
        let case = Case::random(&mut random, shape, pieces, 13, true);
        let mover = &case.mover;
        let whole = (1 << case.squares.len()) - 1;
        let mut sparse =
            || if random.u8(..4) == 0 { random.u32(..) & random.u32(..) & random.u32(..) & whole } else { 0 };
        let given = sparse();
        let forbidden = sparse() & !given;
        let Conditions { covers, peaceful, total } = *random.choice(&CONDITIONS).unwrap();
        let asked =
            *random.choice(&[None, None, Some(Pieces::Any), Some(Pieces::Exactly(random.clone().u64(..8)))]).unwrap();
        println!(
            "{mover:?} {:?} {} {given:b} {forbidden:b} {covers} {peaceful} {total} {asked:?}",
            case.symmetric, case.distinct
        );
        let mut place = PlaceOptions::new().with(case.list(given)).forbid(case.list(forbidden)).distinct(case.distinct);
        let mut cover = CoverOptions::new().with(case.list(given)).forbid(case.list(forbidden)).distinct(case.distinct);
        cover = cover.peaceful(peaceful).total(total);
        if let Some(pieces) = asked {
            place = place.pieces(pieces);
            cover = cover.pieces(pieces);
        }
        if let Some(symmetry) = case.symmetric {
            place = place.symmetric(symmetry);
            cover = cover.symmetric(symmetry);
        }
        let one = if covers { mover.cover(&cover, budget) } else { mover.place(&place, budget) };
        let Some(kept) = case.kept() else {
            assert_eq!(one.unwrap_err().error().kind(), ErrorKind::Input);
            continue;
        };

        let is_valid = |&set: &u32| {
            let attacked = members(set).fold(0, |all, piece| all | case.reach[piece]);
            let covered = if total { attacked } else { attacked | set };
            (set & given == given && set & forbidden == 0)
                && (!peaceful || attacked & set == 0)
                && (!covers || covered == whole)
                && image_of(&kept, set) == set
        };
        let mut wanted: BTreeSet<u32> = (0..=whole).filter(is_valid).collect();
        let group = case.group(&[given, forbidden]);
        let class = |&set: &u32| group.iter().map(|permutation| image_of(permutation, set)).min().unwrap();
        let mut by_size = BTreeMap::<usize, BigUint>::new();
        for set in wanted.iter().map(class).collect::<BTreeSet<_>>() {
            *by_size.entry(set.count_ones() as usize).or_default() += 1_u8;
        }
        let least = by_size.keys().next().copied();
        let most = by_size.keys().last().copied();
        let rows = (least.unwrap_or(1)..=most.unwrap_or(0))
            .map(|size| (size, by_size.get(&size).cloned().unwrap_or_default()));
        let sizes =
            if covers { mover.covers_by_size(&cover, budget) } else { mover.placements_by_size(&place, budget) };
        assert_eq!(sizes.unwrap(), rows.collect::<Vec<_>>());

        let size = match asked {
            Some(Pieces::Exactly(pieces)) => Some(pieces as usize),
            Some(_) => None,
            None if covers => least,
            None => most,
        };
        wanted.retain(|set| size.is_none_or(|size| set.count_ones() as usize == size));
        let all = if covers { mover.all_covers(&cover, budget) } else { mover.all_placements(&place, budget) };
        let all = all.unwrap().found();
        assert_eq!(all.is_some(), !wanted.is_empty());
        let listed = all.into_iter().flatten().map(|placement| case.set(&placement.unwrap())).collect();
        let part = |shard| {
            if covers {
                mover.count_covers(&cover, shard, budget)
            } else {
                mover.count_placements(&place, shard, budget)
            }
            .unwrap()
        };
        let parts =
            case.shards(&mut random).map(part).inspect(|part| assert_eq!(part.pieces(), size.map(|size| size as u64)));
        let one = one.unwrap().found().map(|placement| case.set(&placement));
        let counted = parts.map(|part| part.count().clone()).sum();
        let classes = assert_one_of_each(&wanted, class, one, listed, counted);
        answered += usize::from(classes > 0);
    }
    assert!(answered > cases / 3, "only {answered} questions had answers");
}

/// Adds to `found` every route that goes on from `route` through all the squares `left`. `None` if the search
/// takes more than `room` steps.
fn routes(reach: &[u32], route: &mut Vec<usize>, left: u32, found: &mut Vec<Vec<usize>>, room: &mut u32) -> Option<()> {
    *room = room.checked_sub(1)?;
    if left == 0 {
        found.push(route.clone());
    }
    for next in members(left & route.last().map_or(left, |&last| reach[last])) {
        route.push(next);
        routes(reach, route, left & !(1 << next), found, room)?;
        route.pop();
    }
    Some(())
}

#[test]
fn tours_match_brute_force_with_every_option() {
    let pieces =
        ["W", "W", "K", "N", "WD", "WA", "WN", "WfF", "WfrFblF", "fsWbF", "frWblF", "gold", "silver", "vRsW", "WfN"];
    check_tours(shapes::rectangle, &pieces, 2000);
}

#[test]
fn tours_of_hexagons_match_brute_force() {
    check_tours(shapes::hexagons, &["W", "W", "W", "K", "WN", "WD", "WhlN", "fWblWbrW", "fWblWbrWF", "WfF"], 600);
}

#[test]
fn tours_of_boxes_match_brute_force() {
    check_tours(shapes::cuboid, &["W", "W", "K", "N", "F", "WN", "WD"], 400);
}

/// Checks so many random `cases` of tours, on boards of a `shape`.
fn check_tours(shape: RandomBoard, pieces: &[&str], cases: usize) {
    let mut random = Rng::with_seed(2);
    let budget = &Budget::default();
    let mut answered = [0; 2];
    for _ in 0..cases {
        let case = Case::random(&mut random, shape, pieces, 20, false);
        let mover = &case.mover;
        let count = case.squares.len();
        let closed = random.u8(..3) > 0;
        let mut end = |one_in| (count > 0 && random.u8(..one_in) == 0).then(|| random.usize(..count));
        let from = end(4);
        let to = end(4).filter(|_| !closed);
        let mut options = TourOptions::new().closed(closed).distinct(case.distinct);
        if let Some(from) = from {
            options = options.from(case.squares[from]);
        }
        if let Some(to) = to {
            options = options.to(case.squares[to]);
        }
        if let Some(symmetry) = case.symmetric {
            options = options.symmetric(symmetry);
        }
        println!("{mover:?} {options:?}");
        let Some(kept) = case.kept() else {
            assert_eq!(mover.tour(&options, budget).unwrap_err().kind(), ErrorKind::Input);
            assert_eq!(mover.count_tours(&options, Shard::WHOLE, budget).unwrap_err().kind(), ErrorKind::Input);
            continue;
        };
        let mut all = Vec::new();
        let mut start = Vec::from_iter(from.or(closed.then_some(0)));
        let left = start.iter().fold((1 << count) - 1, |left, at| left & !(1 << at));
        if count == 0 || routes(&case.reach, &mut start, left, &mut all, &mut 60_000).is_none() {
            continue;
        }
        let leads = |from: usize, to: usize| case.reach[from] >> to & 1 == 1;
        let steps = |permutation: &Permutation, tour: &Vec<usize>| -> BTreeSet<_> {
            let pairs = tour.iter().zip(tour[1..].iter().chain(closed.then_some(&tour[0])));
            pairs.map(|(&from, &to)| 1_u32 << permutation[from] | 1 << permutation[to]).collect()
        };
        all.retain(|tour| {
            (!closed || count > 2 && leads(tour[count - 1], tour[0]))
                && to.is_none_or(|to| tour[count - 1] == to)
                && (case.symmetric.is_none() || steps(&kept, tour) == steps(&case.identity(), tour))
        });
        let is_undirected = (0..count).all(|from| members(case.reach[from]).all(|to| leads(to, from)));
        let group = case.group(&Vec::from_iter(from.iter().chain(&to).map(|at| 1 << at)));
        let class = |tour: &Vec<usize>| {
            let direction = (!(case.distinct || closed && is_undirected)).then(|| tour.clone());
            (group.iter().map(|permutation| steps(permutation, tour)).min(), direction)
        };
        let numbered = |tour: Tour| tour.squares().map(|square| case.number(square)).collect::<Vec<_>>();
        // A closed tour with no given start may begin anywhere.
        let turned = |mut tour: Vec<usize>| {
            let first = tour.iter().position(|&at| closed && from.is_none() && at == 0);
            tour.rotate_left(first.unwrap_or(0));
            tour
        };
        let one = mover.tour(&options, budget).unwrap().found().map(numbered).map(turned);
        let listed = mover.all_tours(&options, budget).unwrap().found().into_iter().flatten();
        let listed = listed.map(|tour| turned(numbered(tour.unwrap()))).collect();
        let counted = case.shards(&mut random).map(|shard| mover.count_tours(&options, shard, budget).unwrap()).sum();
        let classes = assert_one_of_each(&BTreeSet::from_iter(all), class, one, listed, counted);
        answered[usize::from(case.symmetric.is_some())] += usize::from(classes > 0 && count > 8);
    }
    assert!(answered.iter().all(|&count| count > cases / 64), "only {answered:?} questions had answers");
}

#[test]
fn symmetric_tours_of_large_boards_are_found_or_ruled_out() {
    let tour = |side, symmetry| {
        let knight = Mover::new("knight".parse().unwrap(), Board::new(side, side).unwrap()).unwrap();
        knight.tour(&TourOptions::new().closed(true).symmetric(symmetry), &Budget::default()).unwrap().found()
    };
    for (side, symmetry, turn) in [(20, Symmetry::HalfTurn, 2), (22, Symmetry::QuarterTurn, 4)] {
        let squares: Vec<Square> = tour(side, symmetry).unwrap().squares().collect();
        let later = squares.iter().cycle().skip(squares.len() / turn);
        let isometry = shapes::named(&Board::new(side, side).unwrap(), symmetry).unwrap();
        let mut pairs = squares.iter().zip(later);
        let turns_forwards = pairs.clone().all(|(one, other)| isometry[one] == *other);
        assert!(turns_forwards || pairs.all(|(one, other)| isometry[other] == *one));
    }
    // A quarter turn changes colour, so a quarter of the tour must have an odd number of moves.
    assert_eq!(tour(20, Symmetry::QuarterTurn), None);
    assert_eq!(tour(20, Symmetry::Mirror), None);
}

#[test]
fn classes_of_symmetric_tours_agree_with_their_list() {
    let budget = &Budget::default();
    for (piece, side) in [("W", 6), ("K", 4), ("N", 6), ("WfF", 4)] {
        let mover = Mover::new(piece.parse().unwrap(), Board::new(side, side).unwrap()).unwrap();
        for symmetry in SYMMETRIES.into_iter().take(if piece == "WfF" { 1 } else { 5 }) {
            let options = TourOptions::new().closed(true).distinct(true).symmetric(symmetry);
            let listed = mover.all_tours(&options, budget).unwrap().found().map_or(0, Iterator::count);
            assert_eq!(mover.count_tours(&options, Shard::WHOLE, budget).unwrap(), listed.into(), "{piece} {symmetry}");
        }
    }
}

/// The moves of a closed tour after an `isometry`, each as its two squares in ascending order.
fn moves_after(isometry: &Isometry, tour: &[Square]) -> BTreeSet<[Square; 2]> {
    let pairs = tour.iter().zip(tour.iter().cycle().skip(1)).map(|(from, to)| [isometry[from], isometry[to]]);
    pairs.map(|[from, to]| [from.min(to), from.max(to)]).collect()
}

#[test]
fn loops_round_a_ring_of_hexagons_have_the_symmetries_of_their_list() {
    let budget = &Budget::default();
    // The cells two and three steps from the centre.
    let frame = Board::builder(7, 7).hexagons().build().unwrap();
    let is_hole = |cell: &Square| {
        let steps = [cell.column() - 4, cell.row() - 4, cell.column() - cell.row()].map(i64::abs);
        !(2..=3).contains(&steps.into_iter().max().unwrap())
    };
    let board = frame.to_builder().holes(shapes::cells(&frame).into_iter().filter(is_hole)).build().unwrap();
    let wazir = Mover::new("W".parse().unwrap(), board.clone()).unwrap();
    let list = |options: &TourOptions| -> Vec<Vec<Square>> {
        let tours = wazir.all_tours(options, budget).unwrap().found().into_iter().flatten();
        tours.map(|tour| tour.unwrap().squares().collect()).collect()
    };
    let closed = TourOptions::new().closed(true);
    let all = list(&closed);
    let group = shapes::isometries(&board);
    assert_eq!(group.len(), 12);
    for symmetry in SYMMETRIES {
        let Some(isometry) = shapes::named(&board, symmetry) else { continue };
        let is_kept = |tour: &&Vec<Square>| moves_after(&isometry, tour) == moves_after(&group[0], tour);
        let wanted: BTreeSet<Vec<Square>> = all.iter().filter(is_kept).cloned().collect();
        assert!(symmetry != Symmetry::SixthTurn || !wanted.is_empty());
        for distinct in [false, true] {
            let options = closed.clone().symmetric(symmetry).distinct(distinct);
            let same = if distinct { &group[..] } else { &group[..1] };
            let class = |tour: &Vec<Square>| same.iter().map(|isometry| moves_after(isometry, tour)).min();
            let moves = |tour: &Vec<Square>| moves_after(&group[0], tour);
            let classes: BTreeSet<_> = wanted.iter().map(class).collect();
            let listed = list(&options);
            assert_eq!(wazir.count_tours(&options, Shard::WHOLE, budget).unwrap(), classes.len().into(), "{symmetry}");
            assert_eq!(listed.len(), classes.len());
            assert_eq!(listed.iter().map(class).collect::<BTreeSet<_>>(), classes);
            let one = wazir.tour(&options, budget).unwrap().found().map(|tour| moves(&tour.squares().collect()));
            assert!(one.map_or(wanted.is_empty(), |one| wanted.iter().any(|tour| moves(tour) == one)));
        }
    }
}

#[test]
fn covers_of_one_orbit_of_48_cells_are_counted_up_to_symmetry() {
    let budget = &Budget::default();
    let cube = Board::new_box(&[6, 6, 6]).unwrap();
    let Geometry::Box(shape) = cube.geometry() else { panic!("a cube is a box") };
    // A cell that lies on no plane of symmetry is at three different depths from the faces.
    let is_hole = |&cell: &Square| {
        let depths = shape.coordinates(cell).into_iter().map(|coordinate| coordinate.min(7 - coordinate));
        BTreeSet::from_iter(depths).len() < 3
    };
    let board = cube.to_builder().holes(shapes::cells(&cube).into_iter().filter(is_hole)).build().unwrap();
    let group = shapes::isometries(&board);
    assert_eq!((shapes::cells(&board).len(), group.len()), (48, 48));
    let king = Mover::new("K".parse().unwrap(), board).unwrap();
    for pieces in [44, 46, 48] {
        let options = CoverOptions::new().pieces(Pieces::Exactly(pieces)).symmetric(Symmetry::Diagonal);
        let class = |cover: wazir::Result<Placement>| {
            let cover = cover.unwrap();
            let empty: Vec<&Square> = group[0].keys().filter(|&&cell| !cover.squares().contains(cell)).collect();
            group.iter().map(|isometry| BTreeSet::from_iter(empty.iter().map(|&cell| isometry[cell]))).min()
        };
        let classes: BTreeSet<_> = king.all_covers(&options, budget).unwrap().found().unwrap().map(class).collect();
        let count = king.count_covers(&options.distinct(true), Shard::WHOLE, budget).unwrap();
        assert_eq!(count.count(), &classes.len().into(), "{pieces} pieces");
    }
}

#[test]
fn a_box_with_too_many_symmetries_is_refused() {
    let refusal = |board: Board, options: PlaceOptions| {
        let wazir = Mover::new("W".parse().unwrap(), board).unwrap();
        wazir.count_placements(&options, Shard::WHOLE, &Budget::default()).unwrap_err().to_string()
    };
    let distinct = PlaceOptions::new().distinct(true);
    assert!(refusal(Board::new_box(&[2; 7]).unwrap(), distinct.clone()).contains("645120 turns and flips"));
    let both = distinct.symmetric(Symmetry::Flip);
    assert!(refusal(Board::new_box(&[2; 6]).unwrap(), both).contains("limit of 3840"));
}

#[test]
fn the_first_distinct_tours_of_the_chessboard_come_without_a_long_search() {
    let knight = Mover::new("knight".parse().unwrap(), Board::default()).unwrap();
    for closed in [false, true] {
        let options = TourOptions::new().closed(closed).distinct(true);
        let tours = knight.all_tours(&options, &Budget::default()).unwrap().found().unwrap();
        assert_eq!(tours.take(100).map(Result::unwrap).count(), 100);
    }
}
