//! Graded puzzles and their explanations. Each sentence is read back, and held against every answer.

use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;
use wazir::placements::PlaceOptions;
use wazir::puzzles::{Clues, Difficulty, Explanation, Regions};
use wazir::query::quiz::{Quiz, QuizOptions};
use wazir::tours::TourOptions;
use wazir::{Board, Budget, ErrorKind, Mover, Notation, Square};

use super::{brute_placements, brute_tours, classes, clues_of, empty, file, is_connected, on, random_mover, route};

const LEVELS: [Difficulty; 3] = [Difficulty::Easy, Difficulty::Medium, Difficulty::Hard];

fn explain_clues(mover: &Mover, clues: &Clues, options: &TourOptions) -> Explanation {
    mover.explain_clues(clues, options, &Notation::default(), &Budget::default()).unwrap().found().unwrap()
}

fn explain_regions(mover: &Mover, regions: &Regions) -> Explanation {
    let explanation = mover.explain_regions(regions, &PlaceOptions::new(), &Notation::default(), &Budget::default());
    explanation.unwrap().found().unwrap()
}

/// The numbers and the squares that `words` name before any colon.
fn mentions(words: &str) -> (Vec<usize>, Vec<Square>) {
    let clause = words.split(':').next().unwrap();
    let words = clause.split([' ', ',', '.', '?']);
    let squares = words.clone().filter(|word| word.ends_with(char::is_numeric) && word.starts_with(char::is_lowercase));
    (words.filter_map(|word| word.parse().ok()).collect(), squares.filter_map(|word| word.parse().ok()).collect())
}

/// The kind of a step, and what it claims. That of a "what if" is its last line.
fn claim(step: &str) -> (&'static str, &str) {
    if step.contains("What if") {
        return ("what if", step.lines().last().unwrap());
    }
    let kinds = ["dead end", "corridor", "would leave", "no room", "The only", "No deduction", "No "];
    (kinds.into_iter().find(|kind| step.contains(kind)).unwrap(), step)
}

/// Asserts that each step holds in each of `tours`, and notes its kind in `seen`.
fn assert_true_of_tours(explanation: &Explanation, tours: &BTreeSet<Vec<Square>>, seen: &mut BTreeSet<&str>) {
    for (step, &filled) in explanation.steps().iter().zip(explanation.filled()) {
        let (kind, words) = claim(step);
        let (numbers, squares) = mentions(words);
        assert_eq!(filled, ["The only", "what if"].contains(&kind).then(|| squares[0]), "{step}");
        seen.insert(kind);
        for tour in tours {
            let has = |number: &usize| tour[number - 1] == squares[0];
            let place = |square: Square| tour.iter().position(|&other| other == square).unwrap();
            let is_next = |&other: &Square| [1, tour.len() - 1].contains(&place(other).abs_diff(place(squares[0])));
            let holds = match kind {
                "The only" | "what if" => has(&numbers[0]),
                "dead end" => !numbers.iter().any(has),
                "corridor" => squares[1..].iter().all(is_next),
                _ => kind == "No deduction",
            };
            assert!(holds, "{step} is false of {tour:?}");
        }
    }
    assert!(explanation.difficulty().is_none() || tours.len() == 1, "{explanation}");
}

/// Asserts that each step holds in each of `placements`, and notes its kind in `seen`.
fn assert_true_of_placements(
    explanation: &Explanation,
    placements: &BTreeSet<BTreeSet<Square>>,
    seen: &mut BTreeSet<&str>,
) {
    for (step, &filled) in explanation.steps().iter().zip(explanation.filled()) {
        let (kind, words) = claim(step);
        let (_, squares) = mentions(words);
        assert_eq!(filled, squares.last().copied().filter(|_| ["The only", "what if"].contains(&kind)), "{step}");
        seen.insert(kind);
        for placement in placements {
            let holds = match kind {
                "The only" | "what if" => placement.contains(squares.last().unwrap()),
                "would leave" | "no room" => !squares.iter().any(|square| placement.contains(square)),
                _ => kind == "No deduction",
            };
            assert!(holds, "{step} is false of {placement:?}");
        }
    }
    assert!(explanation.difficulty().is_none() || placements.len() == 1, "{explanation}");
}

/// Whether numbers with one place and places with one number fill the board, found the slow way.
fn is_easy(mover: &Mover, clues: &Clues) -> bool {
    let all = empty(mover);
    let moves: BTreeMap<_, _> = all.iter().map(|&from| (from, mover.moves(from).unwrap())).collect();
    let mut written: BTreeMap<usize, Square> = clues.iter().map(|(number, at)| (number as usize - 1, at)).collect();
    while written.len() < all.len() {
        let blanks = Vec::from_iter(all.iter().copied().filter(|square| !written.values().any(|at| at == square)));
        let start = |index| written.get(&index).map_or(blanks.clone(), |&square| vec![square]);
        let mut places: Vec<Vec<Square>> = (0..all.len()).map(start).collect();
        for index in 1..all.len() {
            let before = places[index - 1].clone();
            places[index].retain(|&to| before.iter().any(|from| moves[from].contains(to)));
        }
        for index in (1..all.len()).rev() {
            let after = places[index].clone();
            places[index - 1].retain(|from| after.iter().any(|&to| moves[from].contains(to)));
        }
        let count = written.len();
        for (index, squares) in places.iter().enumerate() {
            for square in squares {
                if squares.len() == 1 || places.iter().filter(|other| other.contains(square)).count() == 1 {
                    written.insert(index, *square);
                }
            }
        }
        if written.len() == count {
            return false;
        }
    }
    true
}

#[test]
fn no_deduction_contradicts_any_tour() {
    let mut random = Rng::with_seed(1);
    let budget = Budget::default();
    let mut seen = BTreeSet::new();
    for _ in 0..400 {
        let mover = random_mover(&mut random, 9);
        let options = TourOptions::new().seed(random.u64(..));
        let closed = random.u8(..4) == 0;
        let Some(tour) = mover.tour(&options.clone().closed(closed), &budget).unwrap().found() else { continue };
        let mut order = route(&tour);
        if random.u8(..5) == 0 {
            random.shuffle(&mut order);
        }
        let numbers: Vec<_> = (1..).zip(order).filter(|_| random.u8(..5) < 2).collect();
        let clues = clues_of(mover.board(), &numbers);
        let tours = brute_tours(&mover, &numbers, closed);
        let explanation = explain_clues(&mover, &clues, &options.closed(closed));
        assert_true_of_tours(&explanation, &tours, &mut seen);
        if !closed && !tours.is_empty() {
            assert_eq!(explanation.difficulty() == Some(Difficulty::Easy), is_easy(&mover, &clues), "{clues}");
        }
    }
    assert!(seen.is_superset(&["The only", "dead end", "corridor", "No deduction", "No "].into()), "{seen:?}");
}

#[test]
fn graded_clues_have_one_answer_need_their_level_and_spare_nothing() {
    let budget = Budget::default();
    let plain = TourOptions::new();
    let mut seen = BTreeSet::new();
    for (piece, side, closed) in [("king", 4, false), ("wazir", 6, true), ("knight", 5, false), ("gold", 5, false)] {
        let mover = on(piece, Board::new(side, side).unwrap());
        for (seed, level) in (0..).zip(LEVELS) {
            let options = TourOptions::new().closed(closed).seed(seed);
            let clues = mover.graded_tour_puzzle(&options, level, &budget).unwrap().found().unwrap();
            let tours_of = |clues: &Clues| -> BTreeSet<_> {
                let tours = mover.all_tours_by_clues(clues, &plain, &budget).unwrap().found().unwrap();
                tours.take(50).map(|tour| route(&tour.unwrap())).collect()
            };
            let explanation = explain_clues(&mover, &clues, &plain);
            assert_eq!(explanation.difficulty(), Some(level), "{clues}");
            assert_eq!(is_easy(&mover, &clues), level == Difficulty::Easy, "{clues}");
            let what_ifs = explanation.steps().iter().filter(|step| step.contains("What if")).count();
            assert_eq!(what_ifs, usize::from(level == Difficulty::Hard), "{explanation}");
            assert_true_of_tours(&explanation, &tours_of(&clues), &mut seen);
            for dropped in clues.iter() {
                let fewer = clues_of(mover.board(), &Vec::from_iter(clues.iter().filter(|&clue| clue != dropped)));
                let explanation = explain_clues(&mover, &fewer, &plain);
                assert!(explanation.difficulty().is_none_or(|needed| needed > level), "{clues} spares {dropped:?}");
                assert_true_of_tours(&explanation, &tours_of(&fewer), &mut seen);
            }
        }
    }
    assert!(seen.is_superset(&["dead end", "corridor", "what if"].into()), "{seen:?}");
}

#[test]
fn easy_clues_have_one_answer_in_each_width_of_set() {
    for (columns, rows) in [(32, 2), (43, 3), (257, 1)] {
        let mover = on("wazir", Board::new(columns, rows).unwrap());
        let options = TourOptions::new();
        let budget = Budget::default();
        let tour = route(&mover.tour(&options, &budget).unwrap().found().unwrap());
        let numbers: Vec<_> = (1..).zip(tour.clone()).filter(|(number, _)| number % 4 != 0).collect();
        let explanation = explain_clues(&mover, &clues_of(mover.board(), &numbers), &options);
        assert_eq!((explanation.difficulty(), explanation.steps().len()), (Some(Difficulty::Easy), tour.len() / 4));
        assert_true_of_tours(&explanation, &[tour].into(), &mut BTreeSet::new());
    }
}

#[test]
fn no_deduction_contradicts_any_placement() {
    let mut random = Rng::with_seed(2);
    let mut seen = BTreeSet::new();
    for case in 0..400 {
        let mover = match case % 3 {
            0 => random_mover(&mut random, 20),
            1 => on("rook", Board::new(4, 4).unwrap()),
            _ => on("RF", Board::new(5, 5).unwrap()),
        };
        // Each square joins the nearest of a few random ones.
        let mut centres = empty(&mover);
        random.shuffle(&mut centres);
        centres.truncate(if case % 3 == 0 { random.usize(1..=5) } else { 3 + case % 3 });
        let region = |square: Square| {
            let distance =
                |centre: &Square| centre.column().abs_diff(square.column()) + centre.row().abs_diff(square.row());
            let (_, name) = centres.iter().zip('A'..).min_by_key(|(centre, _)| distance(centre)).unwrap();
            name.to_string()
        };
        let regions: Regions = file(mover.board(), region).parse().unwrap();
        let placements = brute_placements(&mover, &classes(&mover, &regions));
        assert_true_of_placements(&explain_regions(&mover, &regions), &placements, &mut seen);
    }
    assert!(seen.is_superset(&["The only", "would leave", "no room", "No deduction", "No "].into()), "{seen:?}");
}

#[test]
fn graded_regions_have_one_answer_and_need_their_level() {
    let mut seen = BTreeSet::new();
    for (piece, side) in [("RF", 6), ("RF", 7), ("queen", 7)] {
        let mover = on(piece, Board::new(side, side).unwrap());
        for (seed, level) in (0..).zip(LEVELS) {
            let made = mover.graded_place_puzzle(&PlaceOptions::new(), level, seed, &Budget::default());
            let regions = made.unwrap().found().unwrap();
            let explanation = explain_regions(&mover, &regions);
            assert_eq!(explanation.difficulty(), Some(level), "{regions}");
            assert_true_of_placements(&explanation, &brute_placements(&mover, &classes(&mover, &regions)), &mut seen);
            let is_all_singles = explanation.steps().iter().all(|step| step.starts_with("The only"));
            assert_eq!(is_all_singles, level == Difficulty::Easy, "{explanation}");
            for (_, squares) in regions.iter() {
                assert!(is_connected(squares) && (squares.len() > 1 || level == Difficulty::Easy), "{regions}");
            }
        }
    }
    assert!(seen.contains("what if"), "{seen:?}");
}

#[test]
fn a_level_that_a_board_is_too_small_for_is_given_up() {
    let budget = Budget::default();
    let wazir = on("wazir", Board::new(3, 1).unwrap());
    let error = wazir.graded_tour_puzzle(&TourOptions::new(), Difficulty::Hard, &budget).unwrap_err();
    assert!(error.kind() == ErrorKind::GaveUp && error.to_string().contains("easier than hard"), "{error}");
    let rook = on("rook", Board::new(2, 2).unwrap());
    let error = rook.graded_place_puzzle(&PlaceOptions::new(), Difficulty::Medium, 0, &budget).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::GaveUp);
}

#[test]
fn a_book_is_the_same_on_any_number_of_threads() {
    for question in
        ["tour king --board 4 --puzzle --difficulty medium", "place RF --board 5 --puzzle --difficulty easy"]
    {
        let key = |threads| {
            Quiz::new(&[question], &QuizOptions::new().questions(7), &Budget::default().threads(threads)).unwrap().key()
        };
        assert_eq!(key(1).lines().count(), 8);
        assert_eq!(key(1), key(3));
    }
}
