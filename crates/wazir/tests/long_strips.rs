//! The rows of a table on long strips, which are counted from a short strip, against asking each row alone.

use fastrand::Rng;
use wazir::query::{Answer, Argument, Query, Question, Table, Value};
use wazir::{BigUint, Board, Budget, ErrorKind, Mover, Position, Square, Wrap};

/// Each piece with the widest strip that is quick.
const PIECES: &[(&str, i64)] =
    &[("wazir", 3), ("wazir", 4), ("king", 2), ("gold", 2), ("WD", 1), ("sWfFbW", 2), ("pawn", 3), ("bishop", 2)];

/// A square of a strip of any length: a place across it, and one along it. A negative one counts from the far end.
#[derive(Clone, Copy, Debug)]
struct Spot {
    across: i64,
    along: i64,
}

#[derive(Clone, Copy, Debug)]
enum Shape {
    Upright(Wrap),
    Lying(Wrap),
    Hexagons,
    /// Two squares deep.
    Box,
}

/// A question for each length of a strip.
#[derive(Debug)]
struct Family {
    piece: &'static str,
    width: i64,
    shape: Shape,
    hole: Option<Spot>,
    friend: Option<Spot>,
    question: Question,
    arguments: Vec<(&'static str, Argument)>,
    /// The arguments that are squares.
    spots: Vec<(&'static str, Spot)>,
}

impl Family {
    fn plain(piece: &'static str, width: i64, question: Question, arguments: &[(&'static str, Argument)]) -> Self {
        let shape = Shape::Upright(Wrap::None);
        Self { piece, width, shape, hole: None, friend: None, question, arguments: arguments.into(), spots: Vec::new() }
    }

    fn random(rng: &mut Rng) -> Self {
        let flag = |name| (name, Argument::Flag(true));
        let size = rng.choice([Some("any"), Some("3"), None]).unwrap();
        let pieces = Vec::from_iter(size.map(|size| ("pieces", Argument::Text(size.into()))));
        let kind_of_cover = flag(rng.choice(["total", "peaceful"]).unwrap());
        let any_length = ("moves", Argument::Text("any".into()));
        let (question, arguments, spot_names): (_, _, &[&str]) = match rng.u8(..9) {
            0 => (Question::COUNT_TOURS, vec![flag("closed")], &[]),
            1 | 2 => (Question::COUNT_TOURS, vec![], &["from", "to"]),
            3 => (Question::SIMPLE_WALKS, vec![any_length, flag("closed")], &[]),
            4 => (Question::SIMPLE_WALKS, vec![any_length], &["from", "to"]),
            5 | 6 => (Question::COUNT_PLACEMENTS, pieces, &["with", "forbid"]),
            7 => (Question::COUNT_COVERS, pieces, &["with", "forbid"]),
            _ => (Question::COUNT_COVERS, [pieces, vec![kind_of_cover]].concat(), &["forbid"]),
        };

        // These are quick for some questions only.
        let further_pieces: &[_] = if question == Question::COUNT_PLACEMENTS {
            &[("rook", 2), ("queen", 2)]
        } else if question == Question::COUNT_COVERS {
            &[]
        } else {
            &[("horse", 2)]
        };
        let (piece, widest) = rng.choice([PIECES, further_pieces].concat()).unwrap();
        let wrap = if rng.u8(..4) > 0 { Wrap::None } else { rng.choice(Wrap::ALL).unwrap().to_owned() };
        let (piece, width, shape) = match rng.u8(..8) {
            0 => ("wazir", 2, Shape::Hexagons),
            1 => ("wazir", 2, Shape::Box),
            _ => {
                let width = if wrap == Wrap::None { widest } else { widest.div_euclid(2).max(1) };
                (piece, width, if rng.bool() { Shape::Upright(wrap) } else { Shape::Lying(wrap) })
            }
        };
        let mut places = vec![1, 2, 4, 30, -1, -2, -5, -31];
        rng.shuffle(&mut places);
        let mut perhaps_spot = |rng: &mut Rng| {
            let spot = Spot { across: rng.i64(1..=width), along: places.pop().unwrap() };
            (rng.u8(..4) == 0).then_some(spot)
        };
        let spots = spot_names.iter().filter_map(|&name| Some((name, perhaps_spot(rng)?))).collect();
        Self { piece, width, shape, hole: perhaps_spot(rng), friend: perhaps_spot(rng), question, arguments, spots }
    }

    fn square(&self, Spot { across, along }: Spot, length: i64) -> Square {
        let along = if along < 0 { length + 1 + along } else { along };
        if matches!(self.shape, Shape::Upright(_)) { Square::new(across, along) } else { Square::new(along, across) }
    }

    fn query(&self, length: i64) -> Query {
        let square = |spot| self.square(spot, length);
        let board = match self.shape {
            Shape::Upright(wrap) => Board::builder(self.width, length).wrap(wrap),
            Shape::Lying(wrap) => Board::builder(length, self.width).wrap(wrap),
            Shape::Hexagons => Board::builder(length, self.width).hexagons(),
            Shape::Box => Board::new_box(&[length, self.width, 2]).unwrap().to_builder(),
        };
        let board = board.holes(self.hole.map(square)).build().unwrap();
        let position = Position::builder(board).friends(self.friend.map(square)).build().unwrap();
        let mover = Mover::new(self.piece.parse().unwrap(), position).unwrap();
        let mut query = Query::new(self.question, &mover);
        for (name, argument) in &self.arguments {
            query = query.with(name, argument.clone()).unwrap();
        }
        for &(name, spot) in &self.spots {
            let is_set = name == "with" || name == "forbid";
            let argument = if is_set { Argument::Squares(vec![square(spot)]) } else { Argument::Square(square(spot)) };
            query = query.with(name, argument).unwrap();
        }
        query
    }
}

/// The count, and the number of pieces if the answer gives one.
fn counted(answer: wazir::Result<Answer>) -> (BigUint, Option<String>) {
    let answer = answer.unwrap();
    let Value::Number(count) = answer.value() else { panic!("a count is a number") };
    (count.clone(), answer.detail("pieces"))
}

#[test]
fn long_rows_are_what_each_is_alone() {
    let mut rng = Rng::with_seed(1);
    let mut with_answers = 0;
    for _ in 0..80 {
        let family = Family::random(&mut rng);
        let mut table = Table::new();
        let first = rng.i64(200..230);
        // The first rows show how to cut the later ones.
        for length in first..first + 9 {
            let query = family.query(length);
            let in_table = counted(table.ask(length, &query, &Budget::default()));
            if length >= first + 7 {
                assert_eq!(in_table, counted(query.run(&Budget::default())), "{family:?} of length {length}");
                with_answers += usize::from(in_table.0 != BigUint::ZERO);
            }
        }
    }
    assert!(with_answers > 80, "only {with_answers} rows have any answers");
}

#[test]
fn a_long_row_builds_no_long_graph() {
    let text = |text: &str| Argument::Text(text.into());
    let closed = ("closed", Argument::Flag(true));
    for family in [
        Family::plain("wazir", 4, Question::COUNT_TOURS, std::slice::from_ref(&closed)),
        Family::plain("wazir", 3, Question::SIMPLE_WALKS, &[("moves", text("any")), closed]),
        Family::plain("king", 4, Question::COUNT_PLACEMENTS, &[("pieces", text("any"))]),
        Family::plain("king", 4, Question::COUNT_PLACEMENTS, &[]),
        Family::plain("wazir", 2, Question::COUNT_COVERS, &[("pieces", text("any"))]),
        Family::plain("wazir", 2, Question::COUNT_COVERS, &[]),
    ] {
        let mut table = Table::new();
        for length in 200..210 {
            table.ask(length, &family.query(length), &Budget::default()).unwrap();
        }
        let query = family.query(6000);
        let little_memory = || Budget::default().memory_limit(512 << 10);
        assert_eq!(query.run(&little_memory()).unwrap_err().kind(), ErrorKind::GaveUp, "{family:?}");
        let in_table = counted(table.ask(6000, &query, &little_memory()));
        assert_eq!(in_table, counted(query.run(&Budget::default())), "{family:?}");
    }
}
