//! The few shapes that all values have once they are written.

use super::record::Field;
use crate::chance::{Fraction, decimal};
use crate::placements::Arrangement;
use crate::query::value::Value;
use crate::{Notation, Reason, Square, SquareMap, SquareSet};

pub(super) enum OutputShape<'a> {
    /// A number of any size, or a word.
    Word(String),
    Square(Square),
    /// Squares whose order means nothing.
    Set(&'a SquareSet),
    /// A set of squares for each kind of piece.
    Kinds(&'a Arrangement),
    /// Squares in the order in which they are visited.
    Route(Box<dyn Iterator<Item = Square> + 'a>),
    Grid(&'a SquareMap),
    /// How many squares lie at each distance from 0.
    Histogram(&'a [u64]),
    /// Two named columns, of which the first has no entry twice.
    Pairs([&'static str; 2], Box<dyn Iterator<Item = (String, String)> + 'a>),
    /// Lines of words.
    Cells(&'a str),
    /// Named numbers, of which some may be missing.
    Facts(Vec<(&'static str, Field)>),
    /// There is no answer, for this reason.
    None(Reason),
}

impl<'a> OutputShape<'a> {
    /// Fractions are rounded to `places`, if there are any.
    pub fn of(value: &'a Value, notation: &'a Notation, places: Option<u32>) -> Self {
        let write = move |fraction: &Fraction| match places {
            Some(places) => decimal(fraction, places),
            None => fraction.to_string(),
        };
        match value {
            Value::Number(number) => Self::Word(number.to_string()),
            Value::Infinite => Self::Word("infinite".to_owned()),
            Value::Square(square) => Self::Square(*square),
            Value::Squares(squares) => Self::Set(squares),
            Value::Placement(placement) => Self::Set(placement.squares()),
            Value::Arrangement(arrangement) => Self::Kinds(arrangement),
            Value::Route(route) => Self::Route(Box::new(route.iter().copied())),
            Value::Tour(tour) => Self::Route(Box::new(tour.squares())),
            Value::Grid(map) => Self::Grid(map),
            Value::Histogram(counts) => Self::Histogram(counts),
            Value::BySize(counts) => Self::Pairs(
                ["size", "count"],
                Box::new(counts.iter().map(|(size, count)| (size.to_string(), count.to_string()))),
            ),
            Value::Fraction(fraction) => Self::Word(write(fraction)),
            Value::Distribution(chances) => Self::Pairs(
                ["square", "chance"],
                Box::new(chances.iter().map(move |(&square, chance)| (notation.write(square), write(chance)))),
            ),
            Value::Puzzle(text) => Self::Cells(text),
            Value::Summary(summary) => Self::Facts(vec![
                ("squares", summary.squares().to_string().into()),
                ("moves", summary.moves().to_string().into()),
                ("components", summary.components().to_string().into()),
                ("diameter", summary.diameter().map(|moves| moves.to_string()).into()),
            ]),
            Value::Empty(reason) | Value::None(reason) => Self::None(reason.clone()),
            Value::Valid => Self::Word("ok".to_owned()),
            Value::Invalid { fault, .. } => Self::None(fault.reason()),
            Value::Unproven { best, .. } => Self::of(best, notation, places),
            Value::Graph(_) | Value::Each(_) => unreachable!("`Answer::write` streams these itself"),
        }
    }
}
