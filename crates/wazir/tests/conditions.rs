//! Armies, numbers of attacks, blockers, pieces that others block, and stars, against brute force.

use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;
use wazir::checks::CheckOptions;
use wazir::counts::Shard;
use wazir::placements::{Arrangement, AttackRange, CoverOptions, PieceKind, Pieces, PlaceOptions, Placement};
use wazir::puzzles::Regions;
use wazir::{Board, Budget, ErrorKind, Mover, Piece, Position, Side, Square, Symmetry, Wrap};

const PLAIN: &[&str] =
    &["K", "N", "Q", "R", "B", "NN", "R2", "RDD", "pawn", "lance", "gold", "fRbF", "fhN", "icRcF", "rfB"];
const BLOCKED: &[&str] =
    &["horse", "cannon", "grasshopper", "griffon", "moa", "nD", "nDD", "nNN", "zB", "fpR", "pR2", "pQW", "fhnNbR"];

/// The squares of each army, and then of any blockers.
type Answer = Vec<Vec<Square>>;

/// A small board, of whose squares only a few are free to choose.
struct Case {
    mover: Mover,
    friends: Vec<Square>,
    given: Vec<Square>,
    free: Vec<Square>,
    forbidden: Vec<Square>,
}

impl Case {
    fn random(pieces: &[&'static str], most_free: usize, may_wrap: bool, random: &mut Rng) -> Self {
        // A small, bare board keeps its symmetries.
        let is_bare = random.u8(..3) == 0;
        let columns = random.i64(1..=if is_bare { 3 } else { 5 });
        let rows = random.i64(1..=if is_bare { most_free as i64 / columns } else { 5 });
        let mut free: Vec<_> = (1..=columns).flat_map(|x| (1..=rows).map(move |y| Square::new(x, y))).collect();
        let mut some = |one_in| free.extract_if(.., |_| !is_bare && random.u8(..one_in) == 0).collect::<Vec<_>>();
        let holes = some(12);
        let friends = some(25);
        let mut given = some(12);
        free.extend(given.drain(given.len().min(1)..));
        random.shuffle(&mut free);
        let forbidden = free.split_off(free.len().min(most_free - given.len()));
        let wrap = if may_wrap && random.bool() { *random.choice(Wrap::ALL).unwrap() } else { Wrap::None };
        let Ok(board) = Board::builder(columns, rows).wrap(wrap).holes(holes).build() else {
            return Self::random(pieces, most_free, may_wrap, random);
        };
        let piece = *random.choice(pieces).unwrap();
        let side = if random.bool() { Side::White } else { Side::Black };
        let position = Position::builder(board).side(side).friends(friends.clone()).build().unwrap();
        let mover = Mover::new(piece.parse().unwrap(), position).unwrap();
        println!("{mover:?} with {given:?} forbid {forbidden:?}");
        Self { mover, friends, given, free, forbidden }
    }

    /// A few cells of a box, of hexagons, or of a graph.
    fn off_the_squares(most_free: usize, random: &mut Rng) -> Self {
        let wrap = if random.bool() { Wrap::None } else { Wrap::Torus };
        let (board, pieces): (Board, &[&str]) = match random.u8(..3) {
            0 => {
                let board = Board::new_box(&[random.i64(2..=4), 2, random.i64(2..=3)]).unwrap();
                (board.to_builder().wrap(wrap).build().unwrap(), &["R", "Q", "B", "N", "R2"])
            }
            1 => {
                let board = Board::builder(random.i64(2..=4), random.i64(2..=3)).hexagons().build().unwrap();
                (board, &["R", "Q", "K", "cannon", "horse", "fR"])
            }
            _ => {
                let edges: Vec<(u32, u32)> = (0..8).map(|_| (random.u32(..6), random.u32(..6))).collect();
                (Board::from_edges(&["u", "v", "w", "x", "y", "z"], &edges, random.bool()).unwrap(), &[])
            }
        };
        let piece = random.choice(pieces).map_or_else(Piece::on_graph, |piece| piece.parse().unwrap());
        let (columns, rows) = board.size().unwrap();
        let frame = (1..=columns).flat_map(|x| (1..=rows).map(move |y| Square::new(x, y)));
        let mut free: Vec<Square> = frame.filter(|&square| board.contains(square)).collect();
        random.shuffle(&mut free);
        let forbidden = free.split_off(free.len().min(most_free));
        let mover = Mover::new(piece, board).unwrap();
        println!("{mover:?} forbid {forbidden:?}");
        Self { mover, friends: Vec::new(), given: Vec::new(), free, forbidden }
    }

    /// Those of the `occupied` squares on which a piece on `from` can capture.
    fn victims(&self, from: Square, occupied: &[Square]) -> Vec<Square> {
        let others: Vec<Square> = occupied.iter().copied().filter(|&other| other != from).collect();
        let position = Position::builder(self.mover.board().clone()).side(self.mover.position().side());
        let position = position.friends(self.friends.clone()).enemies(others.clone()).build().unwrap();
        let moves = Mover::new(self.mover.piece().clone(), position).unwrap().moves(from).unwrap();
        others.into_iter().filter(|&other| moves.contains(other)).collect()
    }

    /// Every way to put so many `kinds` on the squares, with one of the first `armies` on each given square.
    fn all_ways(&self, kinds: usize, armies: usize) -> Vec<Answer> {
        let mut ways = vec![vec![Vec::new(); kinds]];
        let mut squares = [&self.given[..], &self.free].concat();
        squares.sort_unstable();
        for square in squares {
            let is_given = self.given.contains(&square);
            let before = if is_given { std::mem::take(&mut ways) } else { ways.clone() };
            for kind in 0..if is_given { armies } else { kinds } {
                for mut way in before.iter().cloned() {
                    way[kind].push(square);
                    ways.push(way);
                }
            }
        }
        ways
    }
}

fn of_placement(placement: Placement) -> Answer {
    vec![placement.squares().iter().collect()]
}

fn of_arrangement(arrangement: Arrangement) -> Answer {
    arrangement.iter().map(|(_, squares)| squares.iter().collect()).collect()
}

/// The `answers` that have so many `pieces` in an army, where `best` is the best number.
fn of_size(answers: &BTreeSet<Answer>, pieces: Pieces, best: Option<usize>) -> Vec<Answer> {
    let has_size = |answer: &&Answer| match pieces {
        Pieces::Exactly(pieces) => answer[0].len() as u64 == pieces,
        Pieces::Most => Some(answer[0].len()) == best,
        _ => true,
    };
    answers.iter().filter(has_size).cloned().collect()
}

fn sorted(answers: impl Iterator<Item = Answer>) -> Vec<Answer> {
    let mut answers: Vec<_> = answers.collect();
    answers.sort();
    answers
}

/// Compares every question about placements with brute force, and returns the number of answers.
fn compare_placements(
    case: &Case,
    armies: usize,
    attacks: Option<AttackRange>,
    blockers: usize,
    random: &mut Rng,
) -> usize {
    println!("armies {armies}, attacks {attacks:?}, blockers {blockers}");
    let budget = &Budget::default();
    let mover = &case.mover;
    let mut options = PlaceOptions::new().with(case.given.clone()).forbid(case.forbidden.clone());
    let mut check = CheckOptions::new().with(case.given.clone());
    if blockers > 0 {
        options = options.blockers(blockers as u64);
        check = check.blockers(blockers as u64);
    }
    if armies > 1 {
        options = options.armies(armies as u64);
        check = check.armies(armies as u64);
    }
    if let Some(attacks) = attacks {
        options = options.attacks(attacks);
        check = check.attacks(attacks);
    }
    let allowed = attacks.map_or(0..=0, |attacks| attacks.least()..=attacks.most());
    let piece = mover.piece();
    let mut kinds: Vec<PieceKind> = match armies {
        1 => vec![PieceKind::Piece(piece.clone())],
        _ => (1..=armies as u32).map(|number| PieceKind::Army(piece.clone(), number)).collect(),
    };
    kinds.push(PieceKind::Blocker);
    let mut known_victims = BTreeMap::new();
    let mut answers = BTreeSet::new();
    for way in case.all_ways(armies + usize::from(blockers > 0), armies) {
        let has_sizes = way[..armies].iter().all(|army| army.len() == way[0].len())
            && way[armies..].iter().all(|squares| squares.len() == blockers);
        let mut occupied = way.concat();
        occupied.sort_unstable();
        let pieces = way[..armies].concat();
        let mut is_content = |army: &Vec<Square>, from: Square| {
            let victims =
                known_victims.entry((from, occupied.clone())).or_insert_with(|| case.victims(from, &occupied));
            let mut victims = victims.iter().filter(|victim| pieces.contains(victim));
            if armies > 1 {
                victims.all(|victim| army.contains(victim))
            } else {
                allowed.contains(&(victims.count() as u64))
            }
        };
        let is_answer = has_sizes && way[..armies].iter().all(|army| army.iter().all(|&from| is_content(army, from)));
        if random.u8(..8) == 0 || is_answer && answers.len() < 10 {
            let fault = if way.len() == 1 {
                mover.check(&way[0], &check.clone().peaceful(attacks.is_none()), budget)
            } else {
                let squares = way.iter().map(|squares| squares.clone().into());
                mover.check_arrangement(&Arrangement::new(kinds.iter().cloned().zip(squares)), &check, budget)
            };
            assert_eq!(fault.unwrap().is_none(), is_answer, "{way:?}");
        }
        if is_answer {
            answers.insert(way);
        }
    }
    let best = answers.iter().map(|answer| answer[0].len()).max();
    for pieces in [Pieces::Most, Pieces::Any, Pieces::Exactly(random.u64(..4))] {
        let options = options.clone().pieces(pieces);
        let expected = of_size(&answers, pieces, best);
        let all = mover.all_arrangements(&options, budget).unwrap().found().into_iter().flatten();
        assert_eq!(sorted(all.map(|answer| of_arrangement(answer.unwrap()))), expected, "{pieces}");
        assert_eq!(*mover.count_placements(&options, Shard::WHOLE, budget).unwrap().count(), expected.len().into());
        let one = match armies == 1 && blockers == 0 {
            true => mover.place(&options, budget).unwrap().found().map(of_placement),
            false => mover.arrange(&options, budget).unwrap().found().map(of_arrangement),
        };
        assert!(one.map_or(expected.is_empty(), |one| expected.contains(&one)), "{pieces}");
    }
    for (size, count) in mover.placements_by_size(&options, budget).unwrap() {
        assert_eq!(count, of_size(&answers, Pieces::Exactly(size as u64), None).len().into());
    }
    answers.len()
}

#[test]
fn attacks_and_blockers_agree_with_brute_force() {
    let random = &mut Rng::with_seed(1);
    let mut answers = 0;
    for round in 0..120 {
        let case = Case::random([PLAIN, BLOCKED][round % 2], 7, true, random);
        let ranges = ["0", "1", "2", "0..1", "0..2", "1..3"];
        let attacks = random.choice(ranges).filter(|_| round % 4 != 1).map(|range| range.parse().unwrap());
        let blockers = if round % 3 == 0 { random.usize(1..=2) } else { 0 };
        answers += compare_placements(&case, 1, attacks, blockers, random);
    }
    assert!(answers > 1000, "{answers}");
}

#[test]
fn armies_agree_with_brute_force() {
    let random = &mut Rng::with_seed(2);
    let mut answers = 0;
    for round in 0..70 {
        let armies = if round % 5 == 0 { 3 } else { 2 };
        let blockers = usize::from(round % 7 == 0);
        let case = Case::random([PLAIN, PLAIN, BLOCKED][round % 3], 9 - armies - blockers, true, random);
        answers += compare_placements(&case, armies, None, blockers, random);
    }
    assert!(answers > 1000, "{answers}");
}

#[test]
fn boxes_hexagons_and_graphs_agree_with_brute_force() {
    let random = &mut Rng::with_seed(6);
    let mut answers = 0;
    for round in 0..48 {
        let case = Case::off_the_squares(if round % 2 == 0 { 8 } else { 6 }, random);
        let blockers = usize::from(round % 4 == 3 && *case.mover.piece() != Piece::on_graph());
        answers += match round % 4 {
            1 => compare_placements(&case, 2, None, 0, random),
            _ => compare_placements(&case, 1, Some(AttackRange::exactly(random.u64(..3))), blockers, random),
        };
    }
    assert!(answers > 300, "{answers}");
}

#[test]
fn covers_by_pieces_that_others_block_agree_with_brute_force() {
    let random = &mut Rng::with_seed(3);
    let budget = &Budget::default();
    let mut seen = 0;
    for round in 0..60 {
        // Round a small wrapped board, a piece that is put on a square can bar its own capture.
        let case = Case::random(BLOCKED, 7, false, random);
        let mover = &case.mover;
        let peaceful = round % 4 == 1;
        let total = round % 4 == 2;
        let squares = [&case.given[..], &case.free, &case.forbidden].concat();
        let mut answers = BTreeSet::new();
        for way in case.all_ways(1, 1) {
            let pieces = &way[0];
            let is_attacked = |square: Square| {
                let occupied: BTreeSet<Square> = pieces.iter().copied().chain([square]).collect();
                pieces.iter().any(|&from| case.victims(from, &Vec::from_iter(occupied.clone())).contains(&square))
            };
            let is_answer = squares.iter().all(|&square| !total && pieces.contains(&square) || is_attacked(square))
                && !(peaceful && pieces.iter().any(|&piece| is_attacked(piece)));
            let check = CheckOptions::new().cover(true).peaceful(peaceful).total(total);
            assert_eq!(mover.check(pieces, &check, budget).unwrap().is_none(), is_answer, "{pieces:?}");
            if is_answer {
                answers.insert(way);
            }
        }
        seen += answers.len();
        let best = answers.iter().map(|answer| answer[0].len()).min();
        let options = CoverOptions::new().with(case.given.clone()).forbid(case.forbidden.clone());
        let options = options.peaceful(peaceful).total(total);
        assert_eq!(mover.cover(&options, budget).unwrap().found().map(|cover| cover.len()), best);
        for (options, pieces) in [(options.clone(), Pieces::Most), (options.pieces(Pieces::Any), Pieces::Any)] {
            let expected = of_size(&answers, pieces, best);
            let all = mover.all_covers(&options, budget).unwrap().found().into_iter().flatten();
            assert_eq!(sorted(all.map(|answer| of_placement(answer.unwrap()))), expected);
            assert_eq!(*mover.count_covers(&options, Shard::WHOLE, budget).unwrap().count(), expected.len().into());
        }
    }
    assert!(seen > 50, "{seen}");
}

fn on_square_board(piece: &str, side: i64) -> Mover {
    Mover::new(piece.parse().unwrap(), Board::new(side, side).unwrap()).unwrap()
}

/// Plain peace has solvers of its own, which share no code with the model. So many answers also split the cubes.
#[test]
fn symmetric_and_distinct_answers_agree_with_the_solvers_of_plain_peace() {
    let budget = &Budget::default();
    for (piece, side) in [("K", 5), ("N", 3), ("gold", 4), ("Q", 5)] {
        let mover = on_square_board(piece, side);
        for symmetric in [None, Some(Symmetry::Mirror)] {
            for distinct in [false, true] {
                let mut options = PlaceOptions::new().pieces(Pieces::Any).distinct(distinct);
                if let Some(symmetry) = symmetric {
                    options = options.symmetric(symmetry);
                }
                let listed = mover.all_arrangements(&options, budget).unwrap().found().unwrap();
                let listed: Vec<Answer> = listed.map(|answer| of_arrangement(answer.unwrap())).collect();
                let expected = mover.count_placements(&options, Shard::WHOLE, budget).unwrap();
                assert_eq!(*expected.count(), listed.len().into(), "{piece} {options:?}");
                assert_eq!(BTreeSet::from_iter(&listed).len(), listed.len());
            }
        }
    }
}

/// The ways to put `stars` kings in each row and column of a square board, that begin with `pieces`.
fn star_placements(side: i64, stars: usize, pieces: &mut Vec<Square>, found: &mut Vec<Vec<Square>>) {
    if pieces.len() == side as usize * stars {
        found.push(BTreeSet::from_iter(pieces.iter().copied()).into_iter().collect());
        return;
    }
    let row = (pieces.len() / stars) as i64 + 1;
    let first = pieces.last().filter(|last| last.row() == row).map_or(1, |last| last.column() + 1);
    for column in first..=side {
        let touches = pieces.iter().any(|other| (other.column() - column).abs() <= 1 && row - other.row() <= 1);
        if !touches && pieces.iter().filter(|other| other.column() == column).count() < stars {
            pieces.push(Square::new(column, row));
            star_placements(side, stars, pieces, found);
            pieces.pop();
        }
    }
}

#[test]
fn stars_agree_with_brute_force() {
    let random = &mut Rng::with_seed(4);
    let budget = &Budget::default();
    let options = &PlaceOptions::new();
    let mut counts = BTreeSet::new();
    for (side, stars) in [(5, 1), (6, 1), (8, 2)] {
        let king = on_square_board("king", side);
        let mut ways = Vec::new();
        star_placements(side, stars, &mut Vec::new(), &mut ways);
        for seed in 0..12 {
            let made = king.star_puzzle(stars as u64, options, seed, budget).unwrap().found().unwrap();
            // Most rounds give a few squares to other regions.
            let mut cells: Vec<char> = made.to_string().chars().collect();
            let letters: Vec<usize> = (0..cells.len()).filter(|&at| cells[at].is_ascii_uppercase()).collect();
            for _ in 0..seed % 4 * 2 {
                cells[*random.choice(&letters).unwrap()] = cells[*random.choice(&letters).unwrap()];
            }
            let regions: Regions = String::from_iter(cells).parse().unwrap();
            let fits = |way: &&Vec<Square>| {
                regions.iter().all(|(_, squares)| way.iter().filter(|piece| squares.contains(piece)).count() == stars)
            };
            let expected = sorted(ways.iter().filter(fits).map(|way| vec![way.clone()]));
            assert!(seed % 4 != 0 || expected.len() == 1, "{regions}");
            let all = king.all_placements_by_regions(&regions, options, budget).unwrap().found().into_iter().flatten();
            assert_eq!(sorted(all.map(|answer| of_placement(answer.unwrap()))), expected, "{regions}");
            for way in &ways {
                let fault = king.check_by_regions(way, &regions, &CheckOptions::new(), budget).unwrap();
                assert_eq!(fault.is_none(), fits(&way), "{regions}");
            }
            counts.insert(expected.len().min(2));
        }
    }
    assert_eq!(counts.len(), 3);
}

#[test]
fn regions_with_holes_wraps_and_any_piece_agree_with_brute_force() {
    let random = &mut Rng::with_seed(5);
    let budget = &Budget::default();
    let mut solved = 0;
    for round in 0..200 {
        let stars = [None, Some(1), Some(2), Some(1)][round % 4];
        let cell = |_| if random.u8(..12) == 0 { '#' } else { *random.choice(&['A', 'B', 'C']).unwrap() };
        let cells: Vec<char> = (0..9).map(cell).collect();
        let drawn: Vec<String> = cells.chunks(3).map(String::from_iter).collect();
        let mut regions: Regions = drawn.join("\n").parse().unwrap();
        if let Some(stars) = stars {
            regions = regions.with_stars(stars as u64).unwrap();
        }
        let wrap = if random.bool() { Wrap::None } else { *random.choice(Wrap::ALL).unwrap() };
        let board = regions.board().to_builder().wrap(wrap).build().unwrap();
        let piece = random.choice(["horse", "cannon", "nD", "frN", "pawn", "fA", "lance"]).unwrap();
        let mover = Mover::new(piece.parse().unwrap(), board).unwrap();
        let free: Vec<Square> = regions.iter().flat_map(|(_, squares)| squares).copied().collect();
        let mut sets: Vec<Vec<Square>> = regions.iter().map(|(_, squares)| squares.to_vec()).collect();
        for &square in free.iter().filter(|_| stars.is_some()) {
            sets.push(free.iter().copied().filter(|other| other.row() == square.row()).collect());
            sets.push(free.iter().copied().filter(|other| other.column() == square.column()).collect());
        }
        let case = Case { mover, friends: Vec::new(), given: Vec::new(), free, forbidden: Vec::new() };
        let fits = |way: &Answer| {
            sets.iter().all(|set| way[0].iter().filter(|piece| set.contains(piece)).count() == stars.unwrap_or(1))
                && way[0].iter().all(|&from| case.victims(from, &way[0]).is_empty())
        };
        let expected = sorted(case.all_ways(1, 1).into_iter().filter(fits));
        let all = case.mover.all_placements_by_regions(&regions, &PlaceOptions::new(), budget).unwrap();
        let all = all.found().into_iter().flatten().map(|answer| of_placement(answer.unwrap()));
        assert_eq!(sorted(all), expected, "{:?}\n{regions}", case.mover);
        solved += usize::from(stars.is_some() && !expected.is_empty());
    }
    assert!(solved > 20, "{solved}");
}

#[test]
fn a_check_counts_the_stars_of_rows_and_columns() {
    let regions = "AABB\nAABB\nCCDD\nCCDD".parse::<Regions>().unwrap();
    let pieces = ["a1", "a4", "d1", "d4"].map(|square| square.parse().unwrap());
    let king = on_square_board("king", 4);
    let check = |regions: &Regions| king.check_by_regions(&pieces, regions, &CheckOptions::new(), &Budget::default());
    assert_eq!(check(&regions), Ok(None));
    let fault = check(&regions.with_stars(1).unwrap()).unwrap().unwrap();
    assert_eq!(fault.reason().to_string(), "the row of a1 has 2 pieces, but takes 1");
}

#[test]
fn a_file_states_its_stars() {
    let stars = |text: &str| text.parse::<Regions>().map(|regions| regions.stars());
    for text in ["2 stars\nAB\nAB", "2 Stars,\nA,B\nA,B", "2 2 2\nA B\nA B", r#"{"stars":"2","regions":[["A","B"]]}"#] {
        assert_eq!(stars(text), Ok(Some(2)), "{text}");
    }
    assert_eq!(stars("2 2 1\nA B\nA B"), Ok(None));
    assert!(stars("3 stars\n2 2 2\nA B\nA B").unwrap_err().to_string().contains("stars as 2, not 3"));
}

#[test]
fn a_search_out_of_memory_gives_up_with_its_best_and_its_bound() {
    let budget = Budget::default().memory_limit(4 << 20);
    let unfinished = on_square_board("queen", 9).arrange(&PlaceOptions::new().armies(2), &budget).unwrap_err();
    assert_eq!(unfinished.error().kind(), ErrorKind::GaveUp);
    // OEIS A250000 has 12.
    assert!(unfinished.best().is_some_and(|best| best.len() <= 2 * 12));
    assert!(unfinished.bound().is_some_and(|bound| bound >= 12));
}

#[test]
fn a_model_that_is_too_large_is_refused() {
    for side in [60, 1000] {
        let refused = on_square_board("queen", side).arrange(&PlaceOptions::new().armies(2), &Budget::default());
        assert_eq!(refused.unwrap_err().error().kind(), ErrorKind::Limit);
    }
}
