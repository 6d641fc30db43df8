//! The questions about a list of pieces, such as `2 kings, 1 rook`.

use super::arrangements;
use crate::checks::ArrangementRule;
use crate::diagram::Diagram;
use crate::kinds::{MixedOptions, PieceList};
use crate::query::formats::Format;
use crate::query::given::Given;
use crate::query::parameter::{Argument, DISTINCT, Parameter, ParameterKind, SHARD, TEXT};
use crate::query::question::Question;
use crate::query::report::Report;
use crate::query::run::Query;
use crate::query::value::Value;
use crate::{Budget, Mover, Position, Result};

/// A list of pieces, which stands in place of the one piece.
const LIST: Parameter = Parameter::new("list", ParameterKind::Text);

/// The formats that draw a placement on its board.
const BOARDS: &[Format] = &[Format::Grid, Format::Fen];

impl Question {
    /// [`PieceList::place`], for a [list](Query::of_list): it takes the [`MixedOptions`] but `distinct`.
    pub const PLACE_LIST: Self = Self::new("place LIST", place, draw)
        .needing(&[LIST])
        .with_options::<MixedOptions>()
        .leaving_out(&[DISTINCT])
        .repeating(&[])
        .also_as(BOARDS);
    /// How many pieces that [placement](Self::PLACE_LIST) has, if there is one.
    pub const LIST_SIZE: Self = Self { spelling: "place LIST --size", run: size, formats: &[], ..Self::PLACE_LIST };
    /// How many such [placements](Self::PLACE_LIST) there are. It takes `distinct` and `shard` too.
    pub const COUNT_LIST_PLACEMENTS: Self = Self::new("place LIST --count", count, draw)
        .needing(&[LIST])
        .with_options::<MixedOptions>()
        .taking(&[SHARD])
        .repeating(&[SHARD])
        .keeping_work();
    /// Every such [placement](Self::PLACE_LIST). It takes `distinct` too.
    pub const ALL_LIST_PLACEMENTS: Self =
        Self { spelling: "place LIST --all", run: all, left_out: &[], ..Self::PLACE_LIST };
    /// [`PieceList::check`] on the answers in `text`, for a [list](Query::of_list).
    pub const CHECK_LIST: Self = Self::new("check LIST", check, draw_checked)
        .needing(&[LIST, TEXT])
        .taking(&arrangements::CHECK_PARAMETERS)
        .repeating(&[])
        .judging(rule);
}

impl Query {
    /// A `question` that needs a `list`, in `position`.
    ///
    /// # Errors
    /// If the question takes no list, or as [`Mover::new`].
    pub fn of_list(question: Question, list: &PieceList, position: &Position) -> Result<Self> {
        let mover = Mover::new(list.first().clone(), position.clone())?;
        Self::new(question, &mover).with(LIST.name(), Argument::Text(list.to_string()))
    }
}

fn list(given: &Given) -> Result<PieceList> {
    given.need(LIST, Given::text)?.parse()
}

fn place(given: &Given, budget: &Budget) -> Result<Report> {
    let placement = list(given)?.place(&given.position, &given.options()?, budget)?;
    Ok(Report::new("placement", Value::of(placement, Value::Arrangement)))
}

fn size(given: &Given, budget: &Budget) -> Result<Report> {
    let placement = place(given, budget)?.value;
    let size = match &placement {
        Value::Arrangement(pieces) => Value::number(pieces.len()),
        none => none.clone(),
    };
    Ok(Report { drawn: Some(placement), ..Report::new("pieces", size) })
}

fn count(given: &Given, budget: &Budget) -> Result<Report> {
    let count = list(given)?.count_placements(&given.position, &given.options()?, given.shard()?, budget)?;
    Ok(Report::new("count", Value::Number(count)))
}

fn all(given: &Given, budget: &Budget) -> Result<Report> {
    let placements = list(given)?.all_placements(&given.position, &given.options()?, budget)?;
    Ok(Report::new("placement", Value::each(placements, Value::Arrangement)))
}

fn draw(given: &Given, value: &Value, budget: &Budget) -> Result<Diagram> {
    let list = list(given)?;
    let find_one = || list.place(&given.position, &given.options()?, budget);
    arrangements::draw(given, value, find_one, &format!("Place {list}"))
}

fn rule(given: &Given) -> Result<ArrangementRule> {
    list(given)?.rule(&given.position)
}

fn check(given: &Given, budget: &Budget) -> Result<Report> {
    arrangements::check_text(given, &rule(given)?, "placement", budget)
}

fn draw_checked(given: &Given, value: &Value, budget: &Budget) -> Result<Diagram> {
    arrangements::draw_checked(given, value, &rule(given)?, budget)
}
