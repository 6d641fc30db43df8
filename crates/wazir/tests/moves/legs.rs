//! Moves of several legs, and crooked and circular riders, against a generator that takes one leap at a time on the
//! endless plane.

use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;
use wazir::{Board, Budget, Cell, ErrorKind, MoveCount, Mover, Piece, Position, Square, SquareSet, Wrap};

use super::{Point, Thing, World, leaps};

/// The directions of a later leg, and the turns that they mean, in eighths of a circle to the right.
const TURNS: [(&str, &[usize]); 11] = [
    ("", &[]),
    ("f", &[0]),
    ("b", &[4]),
    ("r", &[2]),
    ("s", &[2, 6]),
    ("v", &[0, 4]),
    ("fs", &[1, 7]),
    ("sf", &[0, 2, 6]),
    ("fl", &[7]),
    ("rb", &[3]),
    ("ffrrbl", &[0, 2, 5]),
];

/// An atom's letter and its shapes.
const ATOMS: [(char, &[Point]); 6] = [
    ('W', &[(1, 0)]),
    ('F', &[(1, 1)]),
    ('K', &[(1, 0), (1, 1)]),
    ('K', &[(1, 0), (1, 1)]),
    ('D', &[(2, 0)]),
    ('N', &[(2, 1)]),
];

const ENDLESS: i64 = i64::MAX;

#[derive(Debug)]
struct Term {
    atom: (char, &'static [Point]),
    range: i64,
    /// It has only the first leaps that go forward.
    forward_half: bool,
    /// "z" if it is crooked, "q" if it is circular, or "". Such a term has one leg.
    curve: &'static str,
    /// The directions and the other modifiers of each leg.
    legs: Vec<((&'static str, &'static [usize]), &'static str)>,
}

/// A move in progress.
#[derive(Clone)]
struct Progress {
    /// On the endless plane.
    at: Point,
    captured: Vec<Point>,
}

/// Each destination, with what a move there captures on the way.
type Found = BTreeSet<(Point, Vec<Point>)>;

impl Term {
    fn random(random: &mut Rng) -> Self {
        let curve = ["z", "q", "", "", "", "", ""][random.usize(..7)];
        let mut legs = Vec::new();
        if curve.is_empty() {
            for _ in 0..random.usize(1..=2) {
                let modifiers = ["", "", "", "y", "c", "mc", "p", "g", "mp", "cp", "yc"][random.usize(..11)];
                legs.push((TURNS[random.usize(..TURNS.len())], modifiers));
            }
        }
        legs.push((TURNS[random.usize(..TURNS.len())], ["", "", "m", "c"][random.usize(..4)]));
        legs[0].0 = TURNS[0];
        let range = [1, 1, 2, 5, ENDLESS][random.usize(..5)];
        Self { atom: ATOMS[random.usize(..ATOMS.len())], range, forward_half: random.bool(), curve, legs }
    }

    fn notation(&self) -> String {
        let forward = match (self.forward_half, self.atom.0) {
            (false, _) => "",
            (true, 'N') => "fh",
            (true, _) => "f",
        };
        let legs: Vec<_> = self.legs.iter().map(|((turns, _), modifiers)| format!("{turns}{modifiers}")).collect();
        let range = if self.range == ENDLESS { 0 } else { self.range };
        format!("{forward}{}{}{}{range}", self.curve, legs.join("a"), self.atom.0)
    }

    fn leaps(&self) -> Vec<Point> {
        self.atom.1.iter().flat_map(|&shape| leaps(shape)).collect()
    }

    /// The leap that is `turn` places clockwise from `leap`, among the eight of its size.
    fn turned(&self, leap: Point, turn: usize) -> Point {
        let size = self.atom.1[0].0;
        let shapes = if self.atom.0 == 'N' { vec![(2, 1)] } else { vec![(size, 0), (size, size)] };
        let mut ring: Vec<Point> = shapes.into_iter().flat_map(leaps).collect();
        let bearing = |&(x, y): &Point| (x as f64).atan2(y as f64);
        ring.sort_by(|a, b| bearing(a).total_cmp(&bearing(b)));
        ring[(ring.iter().position(|&other| other == leap).unwrap() + turn) % 8]
    }
}

/// Generates the moves of `term` from `home`.
struct Naive<'a> {
    world: &'a World,
    term: &'a Term,
    home: Point,
    found: Found,
}

impl Naive<'_> {
    fn moves(world: &World, term: &Term, home: Point) -> Found {
        let mut naive = Naive { world, term, home, found: Found::new() };
        let forward = if world.black { -1 } else { 1 };
        for leap in term.leaps().into_iter().filter(|&(_, up)| !term.forward_half || up * forward > 0) {
            if term.curve.is_empty() {
                naive.leg(0, &Progress { at: home, captured: Vec::new() }, leap, term.range);
            } else {
                let least_turn = if term.leaps().len() == 8 { 1 } else { 2 };
                naive.curve(leap, least_turn);
                naive.curve(leap, 8 - least_turn);
            }
        }
        naive.found
    }

    fn land(&mut self, square: Point, thing: Option<Thing>, captured: &[Point]) {
        let mode = self.term.legs.last().unwrap().1;
        let may_land = if thing.is_none() { mode != "c" } else { thing == Some(Thing::Enemy) && mode != "m" };
        if may_land && square != self.home {
            self.found.insert((square, captured.to_vec()));
        }
    }

    fn curve(&mut self, mut leap: Point, mut turn: usize) {
        let is_crooked = self.term.curve == "z";
        let lap = if is_crooked { 4 * self.world.columns * self.world.rows } else { self.term.leaps().len() as i64 };
        let mut at = self.home;
        for _ in 0..self.term.range.min(lap) {
            at = (at.0 + leap.0, at.1 + leap.1);
            let Some(square) = self.world.fold(at) else { return };
            let thing = self.world.things.get(&square).copied();
            self.land(square, thing, &[]);
            if thing.is_some() || (is_crooked && square == self.home) {
                return;
            }
            leap = self.term.turned(leap, turn);
            turn = if is_crooked { 8 - turn } else { turn };
        }
    }

    fn leg(&mut self, index: usize, before: &Progress, leap: Point, range: i64) {
        let world = self.world;
        let modifiers = self.term.legs[index].1;
        let mut now = before.clone();
        let mut seen = BTreeSet::new();
        for _ in 0..range {
            now.at = (now.at.0 + leap.0, now.at.1 + leap.1);
            let Some(square) = world.fold(now.at) else { return };
            let is_twisted = matches!(world.wrap, Wrap::Mobius | Wrap::Klein);
            let is_upside_down = is_twisted && (now.at.0 - 1).div_euclid(world.columns) % 2 != 0;
            let has_circled = !seen.insert((square, if is_upside_down { -leap.1 } else { leap.1 }));
            let has_come_round = range > 1 && square == self.home && now.at != self.home;
            let thing = world.things.get(&square).copied().filter(|_| !now.captured.contains(&square));
            if has_circled || has_come_round || thing == Some(Thing::Hole) {
                return;
            }
            if index + 1 == self.term.legs.len() {
                self.land(square, thing, &now.captured);
            } else {
                let hops = modifiers.contains(['p', 'g']);
                let moves = modifiers.contains('m') || !(hops || modifiers.contains('c'));
                let may_pass = if thing.is_some() { hops } else { moves };
                if may_pass {
                    self.turn(index + 1, &now, leap, range);
                }
                if thing == Some(Thing::Enemy) && modifiers.contains('c') {
                    let mut after = now.clone();
                    after.captured.push(square);
                    self.turn(index + 1, &after, leap, range);
                }
            }
            if thing.is_some() {
                return;
            }
        }
    }

    /// Starts leg `index` in each of its directions, after a leg by `leap` whose range was `range`.
    fn turn(&mut self, index: usize, now: &Progress, leap: Point, range: i64) {
        let term = self.term;
        let range = match (term.legs[index - 1].1.contains(['y', 'g']), range, term.range) {
            (false, _, _) => range,
            (true, 1, 1) => ENDLESS,
            (true, 1, written) => written,
            (true, _, _) => 1,
        };
        let (letters, turns) = term.legs[index].0;
        for turn in 0..8 {
            let next = term.turned(leap, turn);
            let is_default = turn != 4 && (turn % 2 == 0 || term.leaps().len() == 8);
            if turns.contains(&turn) || (letters.is_empty() && is_default) {
                self.leg(index, now, next, range);
            }
        }
    }
}

fn square((x, y): Point) -> Square {
    Square::new(x, y)
}

/// A random piece in a random position with `from` empty, or `None` if it has no move or too many paths there.
fn random_case(random: &mut Rng, longest_side: i64) -> Option<(World, Term, Point, Mover)> {
    let mut world = World::random(random, longest_side);
    let from = (random.i64(1..=world.columns), random.i64(1..=world.rows));
    world.things.remove(&from);
    let term = Term::random(random);
    let Ok(piece) = term.notation().parse::<Piece>() else {
        let flat = World { wrap: Wrap::None, ..world };
        assert_eq!(Naive::moves(&flat, &term, from), Found::new(), "{} was refused", term.notation());
        return None;
    };
    let mover = Mover::new(piece, world.position()).inspect_err(|error| assert_eq!(error.kind(), ErrorKind::Limit));
    Some((world, term, from, mover.ok()?))
}

#[test]
fn pieces_of_up_to_three_legs_agree_with_the_naive_generator() {
    let mut random = Rng::with_seed(29);
    let mut moves_seen = 0;
    let mut victims_seen = 0;
    for round in 0..3000 {
        let Some((world, term, from, mover)) = random_case(&mut random, [7, 7, 7, 11][round % 4]) else { continue };
        let case = format!("{} from {from:?} in {world:?}", term.notation());
        let found = Naive::moves(&world, &term, from);
        let expected: SquareSet = found.iter().map(|&(to, _)| square(to)).collect();
        let victims: SquareSet = found.iter().flat_map(|(_, captured)| captured.iter().copied().map(square)).collect();
        let captures = found.iter().filter(|(to, captured)| !captured.is_empty() || world.things.contains_key(to));
        let from = square(from);
        assert_eq!(mover.moves(from).unwrap(), expected, "{case}");
        assert_eq!(mover.count_moves(from).unwrap(), MoveCount::Finite(expected.len() as u64), "{case}");
        assert_eq!(mover.captured_on_the_way(from, &expected), victims, "{case}");
        assert_eq!(mover.captures_among(from, &expected), captures.map(|&(to, _)| square(to)).collect(), "{case}");
        moves_seen += expected.len();
        victims_seen += victims.len();
    }
    assert!(moves_seen > 5000 && victims_seen > 30, "{moves_seen} moves and {victims_seen} victims");
}

#[test]
fn mobility_has_the_captures_on_the_way_and_routes_do_not() {
    let mut random = Rng::with_seed(30);
    let budget = Budget::default();
    for _ in 0..300 {
        let Some((world, term, from, mover)) = random_case(&mut random, 6) else { continue };
        let case = format!("{} from {from:?} in {world:?}", term.notation());
        let mobility = mover.mobility(&budget).unwrap();
        let squares: Vec<Point> = (1..=world.columns).flat_map(|x| (1..=world.rows).map(move |y| (x, y))).collect();
        let mut onward = BTreeMap::new();
        for &at in squares.iter().filter(|at| !world.things.contains_key(at)) {
            let found = Naive::moves(&world, &term, at);
            let count = found.iter().map(|&(to, _)| to).collect::<BTreeSet<_>>().len();
            assert_eq!(mobility.get(square(at)), Some(Cell::Number(count as u32)), "{at:?} of {case}");
            onward.insert(at, found);
        }
        let mut distances = BTreeMap::from([(from, 0)]);
        let mut queue = std::collections::VecDeque::from([from]);
        while let Some(at) = queue.pop_front() {
            for (to, captured) in onward.get(&at).into_iter().flatten() {
                if captured.is_empty() && !distances.contains_key(to) {
                    distances.insert(*to, distances[&at] + 1);
                    queue.push_back(*to);
                }
            }
        }
        for &to in squares.iter().filter(|at| !world.things.contains_key(at)) {
            let distance = mover.distance(square(from), square(to), &budget).unwrap().found();
            assert_eq!(distance, distances.get(&to).copied(), "to {to:?} of {case}");
        }
    }
}

#[test]
fn legs_spell_the_same_pieces_as_the_older_notation() {
    let pairs = [
        ("afsW", "horse"),
        ("afsF", "moa"),
        ("afF", "elephant"),
        ("FyafsF", "griffon"),
        ("WyafsW", "rhinoceros"),
        ("gafQ", "grasshopper"),
        ("mRpafcR", "cannon"),
        ("fmWfceFifmafmW", "pawn"),
        ("asgR", "aspyafR"),
        ("zF", "zB"),
        ("qN1", "N"),
    ];
    for (legs, older) in pairs {
        assert_eq!(legs.parse::<Piece>().unwrap(), older.parse().unwrap(), "{legs}");
    }
}

#[test]
fn too_many_legs_turns_or_paths_are_refused() {
    assert!("afafafafafafafW".parse::<Piece>().is_ok());
    for (notation, limit) in [("afafafafafafafafW", "8 legs"), ("aaaaaaaK", "10000 ways")] {
        let error = notation.parse::<Piece>().unwrap_err();
        assert!(error.kind() == ErrorKind::Limit && error.to_string().contains(limit), "{error}");
    }
    let hook_mover = |board: Board| Mover::new("RasR".parse().unwrap(), board);
    assert_eq!(hook_mover(Board::infinite()).unwrap_err().kind(), ErrorKind::Limit);
    let moves = hook_mover(Board::builder(100, 100).build().unwrap()).unwrap().count_moves(Square::new(3, 4));
    assert_eq!(moves, Ok(MoveCount::Finite(100 * 100 - 1)));
}

#[test]
fn a_long_ride_is_noticed_among_many_bent_ones() {
    let mover = |board: Board| Mover::new("RasR777".parse().unwrap(), board).unwrap();
    let from = Square::new(1, 1);
    let endless = mover(Board::infinite());
    assert_eq!(endless.count_moves(from), Ok(MoveCount::Infinite));
    assert!(endless.moves(from).unwrap_err().to_string().contains("never ends"));
    let huge = mover(Board::new(1_000_000_000, 1_000_000_000).unwrap());
    assert_eq!(huge.moves(from).unwrap_err().kind(), ErrorKind::Limit);
    assert_eq!(huge.count_moves(from).unwrap_err().kind(), ErrorKind::Limit);
}

#[test]
fn a_crooked_ride_is_counted_by_arithmetic() {
    let side = 1_000_000_000;
    let position = Position::builder(Board::builder(side, 2).build().unwrap()).build().unwrap();
    let moves = Mover::new("zB".parse().unwrap(), position).unwrap().count_moves(Square::new(1, 1));
    assert_eq!(moves, Ok(MoveCount::Finite(side as u64 - 1)));
}
