//! Routes that repeat no square, and need not visit all.

use crate::diagram::Diagram;
use crate::error::quote;
use crate::plural::counted;
use crate::query::formats::Format;
use crate::query::given::Given;
use crate::query::parameter::{DISTINCT, FROM, MODULO, Parameter, ParameterKind, SHARD, SYMMETRIC, TO};
use crate::query::question::Question;
use crate::query::report::Report;
use crate::query::value::Value;
use crate::routes::SimpleWalkOptions;
use crate::tours::{Tour, TourOptions};
use crate::{Budget, Error, Outcome, Result};

/// The number of moves of a walk, as text, since it may be `any`.
const MOVES_OR_ANY: Parameter = Parameter::new("moves", ParameterKind::Text);

impl Question {
    /// [`Mover::simple_walks`](crate::Mover::simple_walks): it needs `moves`, as the text of a number or
    /// `any`, and takes the [`SimpleWalkOptions`] and `shard`.
    pub const SIMPLE_WALKS: Self = Self::new("walks PIECE --simple", count, draw_ends)
        .needing(&[MOVES_OR_ANY])
        .with_options::<SimpleWalkOptions>()
        .taking(&[SHARD])
        .repeating(&[FROM, TO, MOVES_OR_ANY, MODULO, SHARD])
        .keeping_work();
    /// [`Mover::longest_tour`](crate::Mover::longest_tour): it takes the [`TourOptions`] but `distinct` and `symmetric`.
    pub const LONGEST_TOUR: Self = Self::new("tour PIECE --longest", longest, draw_longest)
        .with_options::<TourOptions>()
        .leaving_out(&[DISTINCT, SYMMETRIC])
        .also_as(&[Format::Grid]);
    /// How many squares the [longest](Self::LONGEST_TOUR) has.
    pub const LONGEST_TOUR_SIZE: Self =
        Self { spelling: "tour PIECE --longest --size", run: longest_size, formats: &[], ..Self::LONGEST_TOUR };
}

/// The number of moves, or `None` for any number.
fn moves(given: &Given) -> Result<Option<u64>> {
    let text = given.need(MOVES_OR_ANY, Given::text)?;
    if text.trim().eq_ignore_ascii_case("any") {
        return Ok(None);
    }
    match text.trim().parse() {
        Ok(moves) => Ok(Some(moves)),
        Err(_) => {
            Err(Error::input(format!("{} is no number of moves: give a whole number, such as 6, or any", quote(text))))
        }
    }
}

fn count(given: &Given, budget: &Budget) -> Result<Report> {
    let count = given.mover()?.simple_walks(moves(given)?, &given.options()?, given.shard()?, budget)?;
    Ok(Report::new("count", Value::Number(count)))
}

/// The board with the ends that are given, or without any the move graph.
fn draw_ends(given: &Given, _: &Value, budget: &Budget) -> Result<Diagram> {
    let mover = given.mover()?;
    let SimpleWalkOptions { from, to, closed, .. } = given.options()?;
    if from.is_none() && to.is_none() {
        return Diagram::graph(&mover.graph(budget)?, &given.notation);
    }
    let question = format!("Count the routes of the {} that repeat no square", mover.piece());
    Ok(Diagram::tour_wanted(mover, from, to, closed, &given.notation).asks(question))
}

fn longest(given: &Given, budget: &Budget) -> Result<Report> {
    find_longest(given, "tour", |tour| Value::Tour(tour.clone()), budget)
}

fn longest_size(given: &Given, budget: &Budget) -> Result<Report> {
    find_longest(given, "squares", |tour| Value::number(tour.len()), budget)
}

/// Searches for a longest route. `value_of` makes the answer from it, and the route itself is the picture.
fn find_longest(given: &Given, key: &'static str, value_of: fn(&Tour) -> Value, budget: &Budget) -> Result<Report> {
    let options: TourOptions = given.options()?;
    let unfinished = match given.mover()?.longest_tour(&options, budget) {
        Ok(Outcome::Found(tour)) => {
            let report = Report::new(key, value_of(&tour));
            return Ok(Report { drawn: Some(Value::Tour(tour)), ..report });
        }
        Ok(Outcome::Impossible(reason)) => return Ok(Report::new(key, Value::None(reason))),
        Err(unfinished) => unfinished,
    };
    let (Some(best), Some(bound)) = (unfinished.best(), unfinished.bound()) else { return Err(unfinished.into()) };
    let unproven = |best| Value::Unproven { best: Box::new(best), bound, error: unfinished.error().clone() };
    let noun = route_or_loop(&options);
    let note = format!("the best found has {}; it is proven that no {noun} has more than {bound}", squares(best));
    // Another key keeps a program from taking this for a proven answer.
    let report = Report::new("best", unproven(value_of(best))).detail("bound", Some(bound)).note(note);
    Ok(Report { drawn: Some(unproven(Value::Tour(best.clone()))), ..report })
}

fn route_or_loop(options: &TourOptions) -> &'static str {
    if options.closed { "loop" } else { "route" }
}

/// The size of `tour` in words, such as "15 squares".
fn squares(tour: &Tour) -> String {
    counted(tour.len(), "square")
}

fn draw_longest(given: &Given, value: &Value, _: &Budget) -> Result<Diagram> {
    let mover = given.mover()?;
    let notation = &given.notation;
    let options: TourOptions = given.options()?;
    let noun = route_or_loop(&options);
    let question = Diagram::tour_wanted(mover, options.from, options.to, options.closed, notation)
        .asks(format!("Find a longest {noun} of the {} that repeats no square", mover.piece()));
    let (value, adjective) = match value {
        Value::Unproven { best, .. } => (&**best, "long"),
        _ => (value, "longest"),
    };
    Ok(match value {
        Value::Tour(tour) => {
            let title = format!("A {adjective} {noun} of the {}, of {}", mover.piece(), squares(tour));
            Diagram::tour(mover, tour, notation).titled(title).answers(question)
        }
        Value::None(reason) => question.titled(format!("There is no such {noun}: {}", reason.message(notation))),
        _ => question,
    })
}
