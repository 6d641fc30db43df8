//! The questions about a list of pieces, such as `2 kings, 1 rook`.

use super::arrangements;
use crate::checks::ArrangementRule;
use crate::diagram::Diagram;
use crate::kinds::PieceList;
use crate::query::given::Given;
use crate::query::parameter::{Argument, Parameter, ParameterKind, TEXT};
use crate::query::question::Question;
use crate::query::report::Report;
use crate::query::run::Query;
use crate::query::value::Value;
use crate::{Budget, Mover, Position, Result};

/// A list of pieces, which stands in place of the one piece.
const LIST: Parameter = Parameter::new("list", ParameterKind::Text);

impl Question {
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

fn rule(given: &Given) -> Result<ArrangementRule> {
    list(given)?.rule(&given.position)
}

fn check(given: &Given, budget: &Budget) -> Result<Report> {
    arrangements::check_text(given, &rule(given)?, "placement", budget)
}

fn draw_checked(given: &Given, value: &Value, budget: &Budget) -> Result<Diagram> {
    arrangements::draw_checked(given, value, &rule(given)?, budget)
}
