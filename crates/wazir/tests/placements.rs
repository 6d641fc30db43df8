//! Placements and covers against brute force, published tables and their limits.

use std::collections::BTreeSet;
use std::time::Duration;

use wazir::checks::{CheckOptions, Fault, FaultKind};
use wazir::counts::Shard;
use wazir::placements::{CoverOptions, Pieces, PlaceOptions, Placement, Placements};
use wazir::{BigUint, Board, Budget, ErrorKind, Mover, Outcome, Position, Side, Square, Wrap};

const PIECES: &[&str] = &[
    "K", "N", "Q", "R", "B", "W", "F", "D", "NN", "DD", "BN", "QN", "R2", "Q3", "RF", "pawn", "lance", "gold", "mNcB",
    "fRbF", "fhN", "fBsW", "icRcF", "mK", "(0,4)0", "mnNcW",
];

fn mover(piece: &str, columns: i64, rows: i64, wrap: Wrap) -> Mover {
    Mover::new(piece.parse().unwrap(), Board::builder(columns, rows).wrap(wrap).build().unwrap()).unwrap()
}

fn squares(list: &str) -> Vec<Square> {
    list.split_whitespace().map(|square| square.parse().unwrap()).collect()
}

fn listed(placement: &Placement) -> Vec<Square> {
    placement.squares().iter().collect()
}

/// A small question, with its attacks found by trying each capture. A set of squares has a bit for each of `squares`.
struct Case {
    mover: Mover,
    squares: Vec<Square>,
    /// The set that a piece on each square attacks.
    attacks: Vec<u32>,
    given: u32,
    forbidden: u32,
}

impl Case {
    fn random(random: &mut fastrand::Rng) -> Self {
        let columns = random.i64(1..=6);
        let rows = random.i64(1..=(14 / columns).min(7));
        let mut all: Vec<_> = (1..=columns).flat_map(|x| (1..=rows).map(move |y| Square::new(x, y))).collect();
        let mut some = |one_in| all.extract_if(.., |_| random.u8(..one_in) == 0).collect::<Vec<_>>();
        let holes = some(12);
        let friends = some(30);
        let wrap = if random.bool() { Wrap::None } else { *random.choice(Wrap::ALL).unwrap() };
        let Ok(board) = Board::builder(columns, rows).wrap(wrap).holes(holes).build() else {
            return Self::random(random);
        };
        let piece = random.choice(PIECES).unwrap();
        let side = if random.bool() { Side::White } else { Side::Black };
        let among = |enemy: Option<Square>| {
            let position = Position::builder(board.clone()).side(side).friends(friends.clone()).enemies(enemy);
            Mover::new(piece.parse().unwrap(), position.build().unwrap()).unwrap()
        };
        let captures = |from, to| from != to && among(Some(to)).moves(from).unwrap().contains(to);
        let attacks =
            all.iter().map(|&from| (0..).zip(&all).map(|(bit, &to)| u32::from(captures(from, to)) << bit).sum());
        // A random set with one square in eight, or half of the time none.
        let mut sparse = || random.u32(..) & random.u32(..) & random.u32(..) & random.u32(..2).wrapping_neg();
        let given = sparse() % (1 << all.len());
        let forbidden = (sparse() % (1 << all.len())) & !given;
        let case = Self { mover: among(None), attacks: attacks.collect(), squares: all, given, forbidden };
        println!("{:?} with {:?} forbid {:?}", case.mover, case.list(given), case.list(forbidden));
        case
    }

    fn list(&self, set: u32) -> Vec<Square> {
        (0..).zip(&self.squares).filter(|(bit, _)| set >> bit & 1 == 1).map(|(_, &square)| square).collect()
    }

    fn set(&self, placement: &Placement) -> u32 {
        placement.squares().iter().map(|square| 1 << self.squares.binary_search(&square).unwrap()).sum()
    }

    fn attacked(&self, set: u32) -> u32 {
        (0..).zip(&self.attacks).filter(|(bit, _)| set >> bit & 1 == 1).fold(0, |all, (_, attacks)| all | attacks)
    }

    fn is_peaceful(&self, set: u32) -> bool {
        self.attacked(set) & set == 0
    }

    fn is_cover(&self, set: u32) -> bool {
        (self.attacked(set) | set).count_ones() as usize == self.squares.len()
    }

    /// Every set that has the given squares and none of the forbidden ones.
    fn sets(&self) -> impl Iterator<Item = u32> {
        (0..1 << self.squares.len()).filter(|set| set & self.given == self.given && set & self.forbidden == 0)
    }

    /// `one` must be among the `expected` sets, and `all` must list each of them once.
    fn compare(&self, expected: &BTreeSet<u32>, one: Outcome<Placement>, all: Outcome<Placements>) {
        match one.found() {
            Some(placement) => assert!(expected.contains(&self.set(&placement))),
            None => assert!(expected.is_empty()),
        }
        let all = all.found().map(|all| all.map(|placement| self.set(&placement.unwrap())).collect::<Vec<_>>());
        assert_eq!(all.is_none(), expected.is_empty());
        let mut all = all.unwrap_or_default();
        all.sort_unstable();
        assert_eq!(all, Vec::from_iter(expected.iter().copied()));
    }
}

/// What checking `squares` as a peaceful placement gives.
fn check_peace(mover: &Mover, squares: &[Square]) -> wazir::Result<Option<Fault>> {
    mover.check(squares, &CheckOptions::new().peaceful(true), &Budget::default())
}

/// What checking `squares` as a cover gives.
fn check_cover(mover: &Mover, squares: &[Square]) -> wazir::Result<Option<Fault>> {
    mover.check(squares, &CheckOptions::new().cover(true), &Budget::default())
}

fn shards(parts: u32) -> impl Iterator<Item = Shard> {
    (1..=parts).map(move |index| Shard::new(index, parts).unwrap())
}

#[test]
fn placements_match_brute_force() {
    let mut random = fastrand::Rng::with_seed(1);
    let budget = &Budget::default();
    for _ in 0..600 {
        let case = Case::random(&mut random);
        let peaceful: Vec<u32> = case.sets().filter(|&set| case.is_peaceful(set)).collect();
        let most = peaceful.iter().map(|set| u64::from(set.count_ones())).max();
        let some = random.u64(..=most.unwrap_or(0) + 1);
        for (pieces, size) in [(Pieces::Most, most), (Pieces::Exactly(some), Some(some)), (Pieces::Any, None)] {
            let fits = |set: &u32| size.is_none_or(|size| size == u64::from(set.count_ones()));
            let expected: BTreeSet<u32> = peaceful.iter().copied().filter(fits).collect();
            let options =
                PlaceOptions::new().pieces(pieces).with(case.list(case.given)).forbid(case.list(case.forbidden));
            let one = case.mover.place(&options, budget);
            let all = case.mover.all_placements(&options, budget);
            case.compare(&expected, one.unwrap(), all.unwrap());
            let counts =
                shards(random.u32(1..4)).map(|shard| case.mover.count_placements(&options, shard, budget).unwrap());
            let total: BigUint =
                counts.inspect(|part| assert_eq!(part.pieces(), size)).map(|part| part.count().clone()).sum();
            assert_eq!(total, expected.len().into(), "{pieces:?}");
        }
    }
}

#[test]
fn covers_match_brute_force() {
    let mut random = fastrand::Rng::with_seed(2);
    let budget = &Budget::default();
    for _ in 0..600 {
        let case = Case::random(&mut random);
        let mut expected: BTreeSet<u32> = case.sets().filter(|&set| case.is_cover(set)).collect();
        let size = expected.iter().map(|set| u64::from(set.count_ones())).min();
        expected.retain(|set| Some(set.count_ones().into()) == size);
        let options = CoverOptions::new().with(case.list(case.given)).forbid(case.list(case.forbidden));
        let one = case.mover.cover(&options, budget);
        let all = case.mover.all_covers(&options, budget);
        case.compare(&expected, one.unwrap(), all.unwrap());
        let counts = shards(random.u32(1..4)).map(|shard| case.mover.count_covers(&options, shard, budget).unwrap());
        let total: BigUint =
            counts.inspect(|part| assert_eq!(part.pieces(), size)).map(|part| part.count().clone()).sum();
        assert_eq!(total, expected.len().into());
    }
}

#[test]
fn checks_match_brute_force() {
    let mut random = fastrand::Rng::with_seed(3);
    for _ in 0..600 {
        let case = Case::random(&mut random);
        let set = (random.u32(..) & random.u32(..)) % (1 << case.squares.len());
        let bit = |square: &Square| 1 << case.squares.binary_search(square).unwrap();
        match check_peace(&case.mover, &case.list(set)).unwrap() {
            Some(fault) => {
                let attacker = bit(&fault.squares()[0]) & set;
                let victim = bit(&fault.squares()[1]) & set;
                assert_ne!(case.attacked(attacker) & victim, 0);
            }
            None => assert!(case.is_peaceful(set)),
        }
        let first_bare = case.list(!(case.attacked(set) | set)).first().copied();
        let fault = check_cover(&case.mover, &case.list(set)).unwrap();
        assert_eq!(fault.map(|fault| fault.squares()[0]), first_bare);
    }
}

/// The ways to put a queen in each of the remaining rows, by plain recursion. `placed` has the column of each so far.
fn queens(columns: i64, rows: i64, wraps: bool, usable: &impl Fn(Square) -> bool, placed: &mut Vec<i64>) -> u64 {
    let row = placed.len() as i64;
    if row == rows {
        return 1;
    }
    let is_same_line = |gap: i64| if wraps { gap % columns == 0 } else { gap == 0 };
    let mut total = 0;
    for x in (0..columns).filter(|&x| usable(Square::new(x + 1, row + 1))) {
        if (0..)
            .zip(&*placed)
            .all(|(y, &at)| at != x && !is_same_line(x - at + row - y) && !is_same_line(x - at - row + y))
        {
            placed.push(x);
            total += queens(columns, rows, wraps, usable, placed);
            placed.pop();
        }
    }
    total
}

#[test]
fn queens_match_plain_recursion() {
    let mut random = fastrand::Rng::with_seed(4);
    let sizes = [(32, 4), (31, 4), (9, 9), (10, 10), (11, 11), (13, 6), (12, 7), (7, 5), (4, 4)];
    for ((columns, rows), wraps, barred) in
        sizes.into_iter().flat_map(|size| [(size, false, 0), (size, true, 0), (size, false, 5), (size, true, 2)])
    {
        let barred: Vec<_> = (0..barred).map(|_| Square::new(random.i64(1..=columns), random.i64(1..=rows))).collect();
        let expected = queens(columns, rows, wraps, &|square| !barred.contains(&square), &mut Vec::new());
        let options = PlaceOptions::new().pieces(Pieces::Exactly(rows as u64));
        let turned = barred.iter().map(|square| Square::new(square.row(), square.column()));
        let (across, along) = if wraps { (Wrap::Cylinder, Wrap::HorizontalCylinder) } else { (Wrap::None, Wrap::None) };
        for (queen, options) in [
            (mover("Q", columns, rows, across), options.clone().forbid(barred.clone())),
            (mover("Q", rows, columns, along), options.forbid(turned)),
        ] {
            let count = |shard| queen.count_placements(&options, shard, &Budget::default()).unwrap().count().clone();
            assert_eq!(shards(2).map(count).sum::<BigUint>(), expected.into(), "{queen:?} {barred:?}");
        }
    }
}

#[test]
fn large_placements_are_peaceful_and_largest() {
    let budget = &Budget::default();
    let plain = (4..40).map(|side| (mover("Q", side, side + side % 3, Wrap::None), side as usize));
    let others = [
        (mover("amazon", 60, 60, Wrap::None), 60),
        (mover("Q", 101, 101, Wrap::Torus), 101),
        (mover("K", 51, 50, Wrap::None), 26 * 25),
        (mover("B", 70, 70, Wrap::None), 138),
        (mover("N", 41, 41, Wrap::None), 841),
        (mover("K", 7, 7, Wrap::Torus), 10),
        (mover("Q", 9, 9, Wrap::Torus), 7), // OEIS A085801
    ];
    for (mover, size) in plain.chain(others) {
        let placement = mover.place(&PlaceOptions::new(), budget).unwrap().found().unwrap();
        assert_eq!(placement.len(), size, "{mover:?}");
        assert_eq!(check_peace(&mover, &listed(&placement)), Ok(None), "{mover:?}");
    }
    let queen = mover("Q", 150, 150, Wrap::None);
    let placement = queen.place(&PlaceOptions::new().with(squares("a1 c2")), budget).unwrap().found().unwrap();
    assert_eq!(placement.len(), 150);
    assert_eq!(check_peace(&queen, &listed(&placement)), Ok(None));
    assert!(squares("a1 c2").iter().all(|&square| placement.squares().contains(square)));
}

#[test]
fn large_covers_cover_and_are_smallest() {
    let budget = &Budget::default();
    // Knights: OEIS A006075. A long board of four columns needs a wazir for each row.
    let cases = [
        ("R", 60, 50, 50),
        ("B", 200, 200, 200),
        ("B", 201, 201, 201),
        ("K", 40, 41, 196),
        ("N", 11, 11, 21),
        ("W", 10, 10, 24),
        ("W", 4, 150, 150),
    ];
    for (piece, columns, rows, size) in cases {
        let mover = mover(piece, columns, rows, Wrap::None);
        let cover = mover.cover(&CoverOptions::new(), budget).unwrap().found().unwrap();
        assert_eq!(cover.len(), size, "{mover:?}");
        assert_eq!(check_cover(&mover, &listed(&cover)), Ok(None), "{mover:?}");
    }
}

#[test]
fn rooks_and_bishops_are_counted_on_large_boards() {
    let count = |piece, side, pieces| {
        let options = PlaceOptions::new().pieces(pieces);
        mover(piece, side, side, Wrap::None).count_placements(&options, Shard::WHOLE, &Budget::default()).unwrap()
    };
    assert_eq!(count("R", 100, Pieces::Most).count(), &(1..=100_u32).product());
    assert_eq!(count("B", 90, Pieces::Most).count(), &(BigUint::from(1_u8) << 90));
    // Two bishops stand apart in n (n - 1) (3n^2 - n + 2) / 6 ways.
    assert_eq!(count("B", 200, Pieces::Exactly(2)).count(), &(200 * 199 * (120_000 - 198) / 6_u64).into());
}

#[test]
fn shards_are_of_similar_size() {
    let queen = mover("Q", 12, 12, Wrap::None);
    let count = |shard| queen.count_placements(&PlaceOptions::new(), shard, &Budget::default()).unwrap();
    let parts: Vec<u32> = shards(5).map(|shard| count(shard).count().try_into().unwrap()).collect();
    assert_eq!(parts.iter().sum::<u32>(), 14200);
    assert!(parts.iter().all(|part| (2300..3400).contains(part)), "{parts:?}");
}

#[test]
fn answers_do_not_depend_on_threads() {
    let answers = [1, 3].map(|threads| {
        let budget = &Budget::default().threads(threads);
        let cover = mover("Q", 11, 11, Wrap::None).cover(&CoverOptions::new(), budget).unwrap();
        let shard = Shard::new(2, 3).unwrap();
        let count = mover("amazon", 11, 11, Wrap::None).count_placements(&PlaceOptions::new(), shard, budget).unwrap();
        (cover, count)
    });
    assert_eq!(answers[0], answers[1]);
}

#[test]
fn giving_up_keeps_the_best_found_and_a_true_bound() {
    // Stopping at a stage, not at a time, keeps the test exact.
    let budget = Budget::default();
    let handle = budget.clone();
    let budget = budget.on_progress(move |progress| {
        if progress.stage == "searching" {
            handle.cancel();
        }
    });
    let queen = mover("Q", 12, 12, Wrap::Torus);
    let unfinished = queen.place(&PlaceOptions::new(), &budget).unwrap_err();
    assert_eq!(unfinished.error().kind(), ErrorKind::Cancelled);
    let best = unfinished.best().unwrap();
    assert_eq!(check_peace(&queen, &listed(best)), Ok(None));
    assert!((8..=10).contains(&best.len()) && (11..=12).contains(&unfinished.bound().unwrap()));

    let knight = mover("N", 14, 14, Wrap::None);
    let unfinished = knight.cover(&CoverOptions::new(), &Budget::default().memory_limit(400 << 10)).unwrap_err();
    assert_eq!(unfinished.error().kind(), ErrorKind::GaveUp);
    assert_eq!(check_cover(&knight, &listed(unfinished.best().unwrap())), Ok(None));
    assert!((22..32).contains(&unfinished.bound().unwrap()));
}

#[test]
fn hopeless_counts_give_up_at_once() {
    let budget = &Budget::default().time_limit(Duration::from_secs(600));
    for (piece, pieces) in [("Q", Pieces::Most), ("N", Pieces::Any), ("amazon", Pieces::Exactly(20))] {
        let count = mover(piece, 30, 30, Wrap::None).count_placements(
            &PlaceOptions::new().pieces(pieces),
            Shard::WHOLE,
            budget,
        );
        assert!(count.unwrap_err().to_string().contains("too wide"), "{piece}");
    }
}

#[test]
fn bad_questions_are_refused() {
    let budget = &Budget::default();
    for (piece, word) in [("caF", "goes on from its victim")] {
        let mover = mover(piece, 8, 8, Wrap::None);
        for error in [
            mover.place(&PlaceOptions::new(), budget).unwrap_err().into(),
            mover.cover(&CoverOptions::new(), budget).unwrap_err().into(),
            check_peace(&mover, &[]).unwrap_err(),
            check_cover(&mover, &[]).unwrap_err(),
        ] {
            assert!(error.kind() == ErrorKind::Input && error.to_string().contains(word), "{error}");
        }
    }
    let queen = mover("Q", 8, 8, Wrap::None);
    let refusal = |options| queen.place(&options, budget).unwrap_err().to_string();
    assert!(refusal(PlaceOptions::new().with(squares("a1")).forbid(squares("a1"))).contains("a1 is both"));
    assert!(refusal(PlaceOptions::new().forbid(squares("j9"))).contains("j9 is off the board"));
    assert!("-1".parse::<Pieces>().unwrap_err().to_string().contains("\"-1\""));
    assert_eq!(check_cover(&queen, &squares("a1 a1")).unwrap().unwrap().kind(), FaultKind::RepeatedSquare);
}

#[test]
fn peace_is_checked_on_the_infinite_board_but_not_sought() {
    let queen = Mover::new("Q".parse().unwrap(), Board::infinite()).unwrap();
    let budget = &Budget::default();
    let far = 10_i64.pow(17);
    assert_eq!(check_peace(&queen, &[Square::new(0, 0), Square::new(far, far + 1)]), Ok(None));
    let fault = check_peace(&queen, &[Square::new(0, 0), Square::new(far, -far)]).unwrap();
    assert_eq!(fault.unwrap().kind(), FaultKind::Clash);
    assert_eq!(queen.place(&PlaceOptions::new(), budget).unwrap_err().error().kind(), ErrorKind::Input);
}
