//! Solving, checking and making puzzles, against brute force on small boards.

mod difficulty;

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use fastrand::Rng;
use wazir::checks::{CheckOptions, FaultKind};
use wazir::counts::Shard;
use wazir::placements::{Pieces, PlaceOptions};
use wazir::puzzles::{Clues, Regions};
use wazir::tours::{Tour, TourOptions};
use wazir::{BigUint, Board, Budget, ErrorKind, Mover, Outcome, Position, Square, Wrap};

/// Leapers, riders, and pieces that cannot retrace their moves.
const PIECES: [&str; 11] = ["king", "wazir", "knight", "rook", "queen", "RF", "WN", "gold", "silver", "frlWbF", "fRbN"];

fn on(piece: &str, board: Board) -> Mover {
    Mover::new(piece.parse().unwrap(), board).unwrap()
}

fn squares(board: &Board) -> Vec<Square> {
    let (columns, rows) = board.size().unwrap();
    let all = (1..=columns).flat_map(|column| (1..=rows).map(move |row| Square::new(column, row)));
    all.filter(|&square| board.contains(square)).collect()
}

fn empty(mover: &Mover) -> Vec<Square> {
    squares(mover.board()).into_iter().filter(|&square| mover.position().occupant(square).is_none()).collect()
}

/// A piece on a board of at most `most` squares, with any wrap, and perhaps holes and a friend.
fn random_mover(random: &mut Rng, most: i64) -> Mover {
    let columns = random.i64(1..=5);
    let rows = (most / columns - random.i64(0..=1)).clamp(1, 5);
    let mut all = squares(&Board::new(columns, rows).unwrap());
    random.shuffle(&mut all);
    let holes = all.split_off((all.len() - random.usize(..3).min(all.len())).max(1));
    let wrap = if random.bool() { Wrap::None } else { *random.choice(Wrap::ALL).unwrap() };
    let board = Board::builder(columns, rows).wrap(wrap).holes(holes).build().unwrap();
    let friend = all.get(1).copied().filter(|_| random.u8(..5) == 0);
    let position = Position::builder(board).friends(friend).build().unwrap();
    Mover::new(random.choice(PIECES).unwrap().parse().unwrap(), position).unwrap()
}

/// The text of a puzzle on `board`, with `cell(square)` for each square that is no hole.
fn file(board: &Board, cell: impl Fn(Square) -> String) -> String {
    let (columns, rows) = board.size().unwrap();
    let cell = |square| if board.contains(square) { cell(square) } else { "#".to_owned() };
    let row = |row| Vec::from_iter((1..=columns).map(|column| cell(Square::new(column, row)))).join(" ");
    Vec::from_iter((1..=rows).rev().map(row)).join("\n")
}

/// The puzzle that has the `numbers` on their squares, as read from its file.
fn clues_of(board: &Board, numbers: &[(u64, Square)]) -> Clues {
    let cell = |square| match numbers.iter().find(|&&(_, clued)| clued == square) {
        Some((number, _)) => number.to_string(),
        None => ".".to_owned(),
    };
    file(board, cell).parse().unwrap()
}

/// Every numbering of the empty squares that follows the moves and has the `numbers`.
fn brute_tours(mover: &Mover, numbers: &[(u64, Square)], closed: bool) -> BTreeSet<Vec<Square>> {
    let all = empty(mover);
    let moves: BTreeMap<_, _> = all.iter().map(|&from| (from, mover.moves(from).unwrap())).collect();
    let mut found = BTreeSet::new();
    let mut stack = Vec::from_iter(all.iter().map(|&start| vec![start]));
    while let Some(route) = stack.pop() {
        let last = route[route.len() - 1];
        if numbers.iter().any(|&(number, square)| (number == route.len() as u64) != (square == last)) {
            continue;
        }
        let next = all.iter().filter(|next| moves[&last].contains(**next) && !route.contains(next));
        stack.extend(next.map(|&next| [&route[..], &[next]].concat()));
        if route.len() == all.len() && (!closed || route.len() >= 3 && moves[&last].contains(route[0])) {
            found.insert(route);
        }
    }
    found
}

fn route(tour: &Tour) -> Vec<Square> {
    tour.squares().collect()
}

/// Random options for a tour in this `order`, the clues that their ends amount to, and whether it is closed.
fn random_ends(random: &mut Rng, order: &[Square]) -> (TourOptions, Vec<(u64, Square)>, bool) {
    let closed = random.u8(..4) == 0;
    let mut options = TourOptions::new().closed(closed).seed(random.u64(..));
    let mut ends = Vec::new();
    if random.u8(..4) == 0 {
        options = options.from(order[0]);
        ends.push((1, order[0]));
    }
    if !closed && random.u8(..4) == 0 {
        options = options.to(order[order.len() - 1]);
        ends.push((order.len() as u64, order[order.len() - 1]));
    }
    (options, ends, closed)
}

#[test]
fn clues_agree_with_brute_force() {
    let mut random = Rng::with_seed(1);
    let budget = Budget::default();
    // How many cases had no answer, one, and several, and how many had a clash that was named.
    let mut seen = [0; 4];
    for _ in 0..500 {
        let mover = random_mover(&mut random, 9);
        let tour = mover.tour(&TourOptions::new().seed(random.u64(..)), &budget).unwrap().found();
        let mut order = tour.as_ref().map_or_else(|| empty(&mover), route);
        let one = random.usize(..order.len());
        let other = random.usize(..order.len());
        order.swap(one, if random.bool() { one } else { other });
        let mut numbers: Vec<_> = (1..).zip(order.iter().copied()).collect();
        random.shuffle(&mut numbers);
        numbers.truncate(random.usize(order.len() / 4..=5));
        if random.u8(..8) == 0 {
            order.reverse();
        }
        let clues = clues_of(mover.board(), &numbers);
        let (options, ends, closed) = random_ends(&mut random, &order);
        let case = format!("{mover:?} {options:?}\n{clues}");
        let given = [&numbers[..], &ends].concat();
        let expected = brute_tours(&mover, &given, closed);
        let count = mover.count_tours_by_clues(&clues, &options, Shard::WHOLE, &budget).unwrap();
        assert_eq!(count, expected.len().into(), "{case}");
        seen[expected.len().min(2)] += 1;
        match mover.all_tours_by_clues(&clues, &options, &budget).unwrap() {
            Outcome::Found(all) => {
                let mut all: Vec<_> = all.map(|tour| route(&tour.unwrap())).collect();
                all.sort();
                assert_eq!(all, Vec::from_iter(expected), "{case}");
                let check = CheckOptions::new().closed(closed);
                assert_eq!(mover.check_by_clues(&all[0], &clues, &check, &budget).unwrap(), None, "{case}");
            }
            Outcome::Impossible(reason) => {
                assert!(expected.is_empty(), "{case}");
                if reason.to_string().contains(" clash: ") {
                    let is_named = |(number, square): &(u64, Square)| {
                        reason.to_string().contains(&format!(" {number} on {square}"))
                    };
                    let named: Vec<_> = given.into_iter().filter(is_named).collect();
                    assert!(brute_tours(&mover, &named, closed).is_empty(), "{case}\n{reason}");
                    seen[3] += 1;
                }
            }
        }
        if let Some(tour) = tour.as_ref().map(route) {
            let fits = numbers.iter().all(|&(number, square)| tour[number as usize - 1] == square);
            let fault = mover.check_by_clues(&tour, &clues, &CheckOptions::new(), &budget).unwrap();
            assert_eq!(fault.map(|fault| fault.kind()), (!fits).then_some(FaultKind::MissedClue), "{case}");
        }
    }
    assert!(seen.iter().all(|&cases| cases >= 20), "{seen:?}");
}

#[test]
fn a_made_puzzle_has_one_answer_and_no_clue_to_spare() {
    let mut random = Rng::with_seed(2);
    let budget = Budget::default();
    let mut made = 0;
    for _ in 0..150 {
        let mover = random_mover(&mut random, 12);
        let mut order = empty(&mover);
        random.shuffle(&mut order);
        let (options, ends, closed) = random_ends(&mut random, &order);
        let Outcome::Found(clues) = mover.tour_puzzle(&options, &budget).unwrap() else {
            assert!(mover.tour(&options, &budget).unwrap().found().is_none());
            continue;
        };
        let numbers = Vec::from_iter(clues.iter());
        let case = format!("{mover:?} {options:?}\n{clues}");
        assert_eq!(clues.to_string().parse::<Clues>().unwrap(), clues, "{case}");
        assert!(ends.iter().all(|end| numbers.contains(end)), "{case}");
        assert_eq!((numbers[0].0, numbers[numbers.len() - 1].0), (1, order.len() as u64), "{case}");
        assert_eq!([false, closed].map(|closed| brute_tours(&mover, &numbers, closed).len()), [1, 1], "{case}");
        for spare in 1..numbers.len() - 1 {
            let fewer = [&numbers[..spare], &numbers[spare + 1..]].concat();
            assert!(brute_tours(&mover, &fewer, false).len() > 1, "{case}");
        }
        made += 1;
    }
    assert!(made >= 50, "{made}");
}

/// The sets of places are of one word, or of several.
#[test]
fn large_puzzles_have_one_answer() {
    let options = TourOptions::new().seed(1);
    let budget = Budget::default();
    for (piece, columns, rows) in
        [("knight", 6, 6), ("king", 9, 8), ("wazir", 4, 33), ("wazir", 2, 100), ("wazir", 2, 130)]
    {
        let mover = on(piece, Board::new(columns, rows).unwrap());
        let clues = mover.tour_puzzle(&options, &budget).unwrap().found().unwrap();
        let all: Vec<_> = mover.all_tours_by_clues(&clues, &options, &budget).unwrap().found().unwrap().collect();
        let [Ok(tour)] = &all[..] else { panic!("{clues}") };
        assert_eq!(mover.check_by_clues(&route(tour), &clues, &CheckOptions::new(), &budget).unwrap(), None);
    }
    let snake = on("wazir", Board::new(1024, 1).unwrap());
    let clues = clues_of(snake.board(), &[(1000, Square::new(25, 1))]);
    let tour = snake.tour_by_clues(&clues, &options, &budget).unwrap().found().unwrap();
    assert_eq!(tour.get(0), Some(Square::new(1024, 1)));
}

/// Such searches go deep and start again, which must neither lose a tour nor list one twice.
#[test]
fn puzzles_with_few_clues_are_solved_and_list_each_answer_once() {
    let king = on("king", Board::new(10, 10).unwrap());
    let budget = Budget::default();
    for seed in 0..4 {
        let options = TourOptions::new().seed(seed);
        let full = king.tour_puzzle(&options, &budget).unwrap().found().unwrap();
        let clues = clues_of(king.board(), &Vec::from_iter(full.iter().step_by(3)));
        let all = king.all_tours_by_clues(&clues, &options, &budget).unwrap().found().unwrap();
        let tours: BTreeSet<_> = all.take(50).map(|tour| route(&tour.unwrap())).collect();
        assert_eq!(tours.len(), 50, "{clues}");
        assert!(tours.iter().all(|tour| king.check_by_clues(tour, &clues, &CheckOptions::new(), &budget) == Ok(None)));
    }
}

/// This count is long enough to be cut into subtrees.
#[test]
fn the_shards_of_a_count_add_up_to_the_tours_from_its_one_clue() {
    let king = on("king", Board::new(4, 4).unwrap());
    let budget = Budget::default();
    let start = Square::new(2, 2);
    let options = TourOptions::new();
    let clues = clues_of(king.board(), &[(1, start)]);
    let part = |index| king.count_tours_by_clues(&clues, &options, Shard::new(index, 2).unwrap(), &budget).unwrap();
    assert_eq!(part(1) + part(2), king.count_tours(&options.clone().from(start), Shard::WHOLE, &budget).unwrap());
}

#[test]
fn a_long_count_gives_up_at_its_limit() {
    let king = on("king", Board::new(12, 12).unwrap());
    let clues = clues_of(king.board(), &[]);
    let budget = Budget::default().time_limit(Duration::from_millis(50));
    let count = king.count_tours_by_clues(&clues, &TourOptions::new(), Shard::WHOLE, &budget);
    assert_eq!(count.unwrap_err().kind(), ErrorKind::GaveUp);
}

/// Every peaceful choice of one of each of `classes`.
fn brute_placements(mover: &Mover, classes: &[Vec<Square>]) -> BTreeSet<BTreeSet<Square>> {
    let peaceful = CheckOptions::new().peaceful(true);
    let budget = Budget::default();
    let is_peaceful = |pieces: &Vec<Square>| mover.check(pieces, &peaceful, &budget).unwrap().is_none();
    let mut placements: Vec<Vec<Square>> = vec![Vec::new()];
    for class in classes {
        let longer =
            placements.iter().flat_map(|pieces| class.iter().map(move |&square| [&pieces[..], &[square]].concat()));
        placements = longer.filter(is_peaceful).collect();
    }
    placements.into_iter().map(BTreeSet::from_iter).collect()
}

/// The empty squares of each region.
fn classes(mover: &Mover, regions: &Regions) -> Vec<Vec<Square>> {
    let empty = empty(mover);
    regions
        .iter()
        .map(|(_, squares)| squares.iter().copied().filter(|square| empty.contains(square)).collect())
        .collect()
}

#[test]
fn regions_agree_with_brute_force() {
    let mut random = Rng::with_seed(3);
    let budget = Budget::default();
    // How many cases had no answer, one, and several, and how many had a clash that was named.
    let mut seen = [0; 4];
    for _ in 0..700 {
        let mover = random_mover(&mut random, 25);
        let count = random.u8(1..=5);
        let all = empty(&mover);
        let names: BTreeMap<_, _> =
            squares(mover.board()).into_iter().map(|at| (at, b'P' + random.u8(..count))).collect();
        let regions: Regions = file(mover.board(), |square| char::from(names[&square]).to_string()).parse().unwrap();
        let (with, forbid): (Vec<_>, Vec<_>) =
            all.iter().filter(|_| random.u8(..10) == 0).partition(|at| at.row() % 2 == 0);
        let options = PlaceOptions::new().with(with.clone()).forbid(forbid.clone());
        let case = format!("{mover:?} {options:?}\n{regions}");
        let classes = classes(&mover, &regions);
        let free = brute_placements(&mover, &classes);
        let fits = |pieces: &&BTreeSet<_>| {
            with.iter().all(|at| pieces.contains(at)) && !forbid.iter().any(|at| pieces.contains(at))
        };
        let expected: Vec<_> = free.iter().filter(fits).cloned().collect();
        let part =
            |index| mover.count_placements_by_regions(&regions, &options, Shard::new(index, 2).unwrap(), &budget);
        assert_eq!(part(1).unwrap() + part(2).unwrap(), BigUint::from(expected.len()), "{case}");
        seen[expected.len().min(2)] += 1;
        match mover.all_placements_by_regions(&regions, &options, &budget).unwrap() {
            Outcome::Found(all) => {
                let mut all: Vec<BTreeSet<_>> =
                    all.map(|placement| placement.unwrap().squares().iter().collect()).collect();
                all.sort();
                assert_eq!(all, expected, "{case}");
            }
            Outcome::Impossible(reason) => {
                assert!(expected.is_empty(), "{case}");
                let names_regions =
                    [" clash: ", " whole regions"].iter().any(|words| reason.to_string().contains(words));
                if names_regions && with.is_empty() && forbid.is_empty() {
                    let is_named = |(name, _): &((&str, _), _)| reason.to_string().contains(&format!(" {} at", name.0));
                    let named: Vec<_> = regions.iter().zip(classes).filter(is_named).map(|(_, class)| class).collect();
                    assert!(brute_placements(&mover, &named).is_empty(), "{case}\n{reason}");
                    seen[3] += 1;
                }
            }
        }
        let guess: BTreeSet<_> = (0..count).map(|_| *random.choice(&all).unwrap()).collect();
        for pieces in free.first().into_iter().chain([&guess]) {
            let fault =
                mover.check_by_regions(&Vec::from_iter(pieces.clone()), &regions, &CheckOptions::new(), &budget);
            assert_eq!(fault.unwrap().is_none(), free.contains(pieces), "{case}");
        }
    }
    assert!(seen.iter().all(|&cases| cases >= 20), "{seen:?}");
}

#[test]
fn regions_agree_with_brute_force_on_each_side_of_256_squares() {
    let mut random = Rng::with_seed(5);
    let budget = Budget::default();
    for (side, piece) in [(16, "queen"), (17, "queen"), (16, "RF"), (17, "RF")] {
        let mover = on(piece, Board::new(side, side).unwrap());
        let regions: Regions = file(mover.board(), |at| (at.column() / 4).to_string()).parse().unwrap();
        let forbid: Vec<_> = empty(&mover).into_iter().filter(|at| at.row() < 15 && random.u8(..20) > 0).collect();
        let mut classes = classes(&mover, &regions);
        for class in classes.iter_mut() {
            class.retain(|at| !forbid.contains(at));
        }
        let options = PlaceOptions::new().forbid(forbid);
        let count = mover.count_placements_by_regions(&regions, &options, Shard::WHOLE, &budget).unwrap();
        assert_eq!(count, BigUint::from(brute_placements(&mover, &classes).len()), "{piece} on {side}");
        assert!(count > BigUint::ZERO, "{piece} on {side}");
    }
}

fn is_connected(region: &[Square]) -> bool {
    let touch = |a: &Square, b: &Square| a.column().abs_diff(b.column()) + a.row().abs_diff(b.row()) == 1;
    let mut reached = vec![region[0]];
    for _ in region {
        reached = region.iter().copied().filter(|a| reached.iter().any(|b| a == b || touch(a, b))).collect();
    }
    reached.len() == region.len()
}

#[test]
fn made_regions_are_connected_and_have_one_answer() {
    let mut random = Rng::with_seed(4);
    let budget = Budget::default();
    let mut made = 0;
    let mut movers: Vec<_> = (0..40).map(|_| random_mover(&mut random, 20)).collect();
    movers.extend(["queen", "RF", "rook"].map(|piece| on(piece, Board::new(7, 7).unwrap())));
    for mover in movers {
        let given = Some(empty(&mover)[0]).filter(|_| random.bool());
        let regions = match mover.place_puzzle(&PlaceOptions::new().with(given), random.u64(..), &budget) {
            Ok(outcome) => outcome.found().unwrap(),
            Err(error) => {
                assert!(error.kind() == ErrorKind::GaveUp && empty(&mover).len() < 49, "{error}");
                continue;
            }
        };
        let case = format!("{mover:?}\n{regions}");
        assert_eq!(regions.to_string().parse::<Regions>().unwrap(), regions, "{case}");
        assert!(regions.iter().all(|(_, region)| is_connected(region)), "{case}");
        assert!(squares(mover.board()).into_iter().all(|square| regions.get(square).is_some()), "{case}");
        let answers = Vec::from_iter(brute_placements(&mover, &classes(&mover, &regions)));
        assert!(answers.len() == 1 && given.is_none_or(|given| answers[0].contains(&given)), "{case}");
        made += 1;
    }
    assert!(made >= 20, "{made}");
}

#[test]
fn a_puzzle_is_refused_on_another_board_and_has_no_answer_of_another_size() {
    let budget = Budget::default();
    let options = TourOptions::new();
    let refusal =
        |board, clues: &str| on("king", board).tour_by_clues(&clues.parse().unwrap(), &options, &budget).unwrap_err();
    let whole = Board::new(2, 2).unwrap();
    let holed = Board::builder(2, 2).holes([Square::new(1, 1)]).build().unwrap();
    assert!(refusal(Board::default(), "1 .\n. .").to_string().contains("2 columns by 2 rows"));
    assert!(refusal(whole.clone(), "1 .\n# .").to_string().contains("a hole on a1"));
    assert!(refusal(holed.clone(), "1 .\n2 .").to_string().contains("2 on a1 is on a hole"));
    assert!(refusal(holed, "1 4\n. .").to_string().contains("4 on b2 is past the last square"));
    let three = PlaceOptions::new().pieces(Pieces::Exactly(3));
    assert!(on("rook", whole).place_by_regions(&"AA\nBB".parse().unwrap(), &three, &budget).unwrap().found().is_none());
    assert_eq!(
        on("king", Board::new(33, 32).unwrap()).tour_puzzle(&options, &budget).unwrap_err().kind(),
        ErrorKind::Limit
    );
}

#[test]
fn clues_are_read_as_people_write_them() {
    for text in [
        "1 . #\n. . 4\n10 . .\n. . 11\n",
        "\u{feff}1,,#\r\n,,4\r\n10,,\r\n,,11\r\n",
        "sep=;\nPuzzle 7;;;\n;;;\n1;;#;\n;;4;\n10;;;\n;;11;\n;;;\n",
        "\t\t\t\n\t1\t.\t#\n\t.\t.\t4\n\t10\t.\t.\n\t.\t.\t11",
        "\"1\",\"\",\"#\"\n\"\",\"\",\"4\"\n\"10.0\",\"\",\"\"\n\"\",\"\",\"11\"",
        "+--+--+--+\n| 1|  |##|\n+--+--+--+\n|  |  | 4|\n+--+--+--+\n|10|  |  |\n+--+--+--+\n|  |  |11|\n+--+--+--+",
        "| 1 | . | # |\n|-|-|-|\n| . | . | 4 |\n| 10 | . | . |\n| . | . | 11 |",
        "```\n01 __ ##\n\n__ __ 04\n\n10 __ __\n\n__ __ 11\n```",
        "grid = [[1, 0, '#'], [0, 0, 4],\n  [10, 0, 0], [0, 0, 11]]",
        r##"{"clues":[["1",".","#"],[".",".","4"],["10",".","."],[".",".","11"]]}"##,
        "4  1 . #\n3  . . 4\n2 10 . .\n1  . . 11\n   a b c",
        ",0,1,2\n0,1,,#\n1,,,4\n2,10,,\n3,,,11",
        "4 3\n1 ? @\n? ? 4\n10 ? ?\n? ? 11",
        "# Monday\n3x4\n1 - *\n- - 4\n10 - -\n- - 11",
        "A,B,C\n1,,#\n,,4\n10,,\n,,11",
        "Monday's puzzle\n\n1 - #\n- - 4\n10 - -\n- - 11\nGood luck!",
    ] {
        let clues: Clues = text.parse().unwrap_or_else(|error| panic!("{text:?}: {error}"));
        assert_eq!(clues.to_string(), " 1  .  #\n .  .  4\n10  .  .\n .  . 11", "{text:?}");
    }
    for (text, read) in [
        ("1..\n###\n..6", "1 . .\n# # #\n. . 6"),
        ("[[0,1,2],[0,0,0]]", ". 1 2\n. . ."),
        (",,\n1,,\n,9,", ". . .\n1 . .\n. 9 ."),
        ("1 2 3\n. . .\n. . .", "1 2 3\n. . .\n. . ."),
        ("1,2,3\n,,\n7,,9", "1 2 3\n. . .\n7 . 9"),
    ] {
        assert_eq!(text.parse::<Clues>().unwrap().to_string(), read);
    }
    let note = "Monday\n1 .\n. 4".parse::<Clues>().unwrap().note().map(str::to_owned);
    assert_eq!(note.as_deref(), Some("ignored line 1 of the puzzle, \"Monday\""));
}

#[test]
fn regions_are_read_as_people_write_them() {
    for text in [
        "0,1,2\n🟥,🟥,🟦\n🟩,🟥,🟦\n🟩,🟩,#",
        "AAB\nCAB\nCC#",
        "DAILY\nAAB\nCAB\nCC#",
        "3 3 1\nA A B\nC A B\nC C *",
        "Queens\nAAB\nCAB\nCC#\n",
        "Queens for Monday\naab\ncab\ncc#\n",
        "a a b\nc a b\nc c #",
        "1,1,12,,\n3.0,1,12,,\n3,3,#,,\n,,,,",
        "🟥🟥🟦\n⬛\u{fe0f}🟥🟦\n⬛⬛#",
        "🟥;🟥;🟦\n🟩;🟥;🟦\n🟩;🟩;#",
        "['AAB', 'CAB', 'CC#']",
        "[[0 0 1]\n [2 0 1]\n [2 2 #]]",
        ",0,1,2\n0,A,A,B\n1,C,A,B\n2,C,C,#",
    ] {
        let regions: Regions = text.parse().unwrap_or_else(|error| panic!("{text:?}: {error}"));
        let parts = regions.iter().map(|(_, squares)| Vec::from_iter(squares.iter().map(Square::to_string)).join(" "));
        assert_eq!(Vec::from_iter(parts), ["a3 b3 b2", "c3 c2", "a2 a1 b1"], "{text:?}");
    }
}

#[test]
fn numbered_regions_may_begin_as_a_size_line_does() {
    let regions: Regions = "3 4 1 2\n3 4 1 2\n3 4 1 2\n3 4 4 2".parse().unwrap();
    assert_eq!(regions.board().size(), Some((4, 4)));
}

#[test]
fn a_faulty_file_is_refused_with_its_place() {
    for (text, message) in [
        ("1 . .\n. 1 .", "line 2, column 3: \"1\" is given twice: it is also at line 1, column 1"),
        ("1 . #\n. 6 .", "line 2, column 3: \"6\" is past the last square: the puzzle has 5"),
        ("1 . .\n. 99999999999999999999999 .", "is past the last square"),
        ("1 . x\n. . .", "line 1, column 5: \"x\" is no clue"),
        ("1 . -1\n. . .", "\"-1\" is no clue"),
        ("1 . .\n. .\n. . 9", "line 2, column 1: \". .\" has 2 cells, but the row on line"),
        ("1,.,\n.,.,6", "line 1, column 5: this cell is empty"),
        ("1,,\n,3,\n,,", "may be blanks or padding"),
        ("0,1,2\n0,0,0\n0,0,6", "may label the columns"),
        ("1 .\n. .\n. .\n\n. .\n. .\n. 6", "line 5, column 1: \". .\" seems to start a second board"),
        ("1 . .\n_ _ 4", "line 2, column 1: \"_\" and \".\" are two marks for a blank"),
        ("[[1, None], [0, 4]]", "--map-holes"),
        ("1 * #\n* * 2", "may not both be holes"),
        ("3 3\n1 . .\n. . 6", "gives the size 3x3, but 2 rows of 3"),
        ("2 3 1\n1 . .\n. . 6", "clues need no other number"),
        ("{{1,0,0},{0,0,0},{0,0,9}", "write the list alone"),
        ("[[[1,0],[0,4]],[[1,0],[0,3]]]", "second board"),
        ("1,,\n,about 4,\n,,9", "line 2, column 1: \",about 4,\" is not a row like the others"),
        ("one . . .\n. . . .\n. . 8 .", "\"one\" is no clue"),
        ("x = 1, 0], [0, 4", "write the list alone"),
        ("# #", "all holes"),
        ("\n", "is empty"),
        (&". ".repeat(1025), "past the limit of 1024 squares"),
        (&" ".repeat(2 << 20), "past the limit of 1 MiB"),
    ] {
        let error = text.parse::<Clues>().unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
    for (text, message) in [
        ("AAB\nA.B", "line 2, column 2: \".\" names no region"),
        ("aab\nccdd\ncddd", "line 1, column 1: \"aab\" has 3 cells"),
        ("a a b\nA B B", "line 1, column 1: \"a\" is also there in capitals"),
        ("V1,V2\n1,2\n1,2", "\"V1\" names no region"),
        ("0,1,2\n5,5,6\n5,7,6\n7,7,6", "may label the columns"),
        ("DAILY\nAABBB\nACCBB\nACDDB\nACDEE\nAADEE", "\"DAILY\" may be a title or a row"),
        ("RRGG\nRRGG\nBBYY\nBBYY\nEASY", "\"EASY\" may be a title or a row"),
        ("2 2 0\nA B\nA B", "line 1, column 5: \"0\" is not a number of stars"),
        ("A,,B\nA,B,B", "line 1, column 3: this cell is empty"),
    ] {
        let error = text.parse::<Regions>().unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn a_top_row_that_looks_like_a_size_line_is_kept() {
    for clues in ["2 3\n. .\n. .\n. .", "1 3 4\n. . 6"] {
        assert_eq!(clues.parse::<Clues>().unwrap().to_string(), clues);
    }
    for regions in ["1 2\n1 2", "1 2\n2 c", "2 2\n1 2\n1 2"] {
        assert_eq!(regions.parse::<Regions>().unwrap().to_string(), regions);
    }
    assert_eq!("2 2\nA B\nA B".parse::<Regions>().unwrap().to_string(), "A B\nA B");
}
