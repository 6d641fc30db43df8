//! Finding, counting, listing and checking colourings.

use super::arrangements;
use crate::checks::ArrangementRule;
use crate::diagram::Diagram;
use crate::kinds::ColourOptions;
use crate::placements::Arrangement;
use crate::plural::counted;
use crate::query::formats::Format;
use crate::query::given::Given;
use crate::query::parameter::{DISTINCT, FORBID, Parameter, ParameterKind, SHARD, TEXT, WITH};
use crate::query::question::Question;
use crate::query::report::Report;
use crate::query::value::Value;
use crate::{Budget, Error, Result};

const COLOURS: Parameter = Parameter::new("colours", ParameterKind::Natural);

impl Question {
    /// [`Mover::colour`](crate::Mover::colour): it takes the [`ColourOptions`] but `distinct`.
    pub const COLOUR: Self = Self::new("colour PIECE", colour, draw)
        .with_options::<ColourOptions>()
        .leaving_out(&[DISTINCT])
        .also_as(&[Format::Grid]);
    /// The fewest colours of a [colouring](Self::COLOUR).
    pub const FEWEST_COLOURS: Self = Self::new("colour PIECE --size", fewest, draw)
        .with_options::<ColourOptions>()
        .leaving_out(&[DISTINCT, COLOURS]);
    /// How many [colourings](Self::COLOUR) there are. It takes `distinct` and `shard` too.
    pub const COUNT_COLOURINGS: Self = Self::new("colour PIECE --count", count, draw)
        .with_options::<ColourOptions>()
        .taking(&[SHARD])
        .repeating(&[SHARD])
        .keeping_work();
    /// Every [colouring](Self::COLOUR). It takes `distinct` too.
    pub const ALL_COLOURINGS: Self =
        Self::new("colour PIECE --all", all, draw).with_options::<ColourOptions>().also_as(&[Format::Grid]);
    /// [`Mover::check_colouring`](crate::Mover::check_colouring) on the answers in `text`. It needs `colours`.
    pub const CHECK_COLOURING: Self = Self::new("check PIECE --colours", check, draw_checked)
        .needing(&[COLOURS, TEXT])
        .taking(&arrangements::CHECK_PARAMETERS)
        .repeating(&[])
        .judging(rule);
}

fn colour(given: &Given, budget: &Budget) -> Result<Report> {
    find(given, "colouring", Value::Arrangement, budget)
}

fn fewest(given: &Given, budget: &Budget) -> Result<Report> {
    find(given, "colours", |colouring| Value::number(colouring.iter().len()), budget)
}

/// What `value` makes of a colouring, under `key`. If the search gives up, it is the best that was found.
fn find(given: &Given, key: &'static str, value: fn(Arrangement) -> Value, budget: &Budget) -> Result<Report> {
    let unfinished = match given.mover()?.colour(&given.options()?, budget) {
        Ok(outcome) => {
            let drawn = Value::of(outcome.clone(), Value::Arrangement);
            return Ok(Report { drawn: Some(drawn), ..Report::new(key, Value::of(outcome, value)) });
        }
        Err(unfinished) => unfinished,
    };
    let Some((best, bound)) = unfinished.known else { return Err(unfinished.error) };
    let note = format!(
        "the best found has {} colours; it is proven that no colouring has fewer than {bound}",
        best.iter().len()
    );
    let unproven = Value::Unproven { best: Box::new(value(best.clone())), bound, error: unfinished.error };
    // Another key keeps a program from taking this for a proven answer.
    let report = Report::new("best", unproven).detail("bound", Some(bound)).note(note);
    Ok(Report { drawn: Some(Value::Arrangement(best)), ..report })
}

fn count(given: &Given, budget: &Budget) -> Result<Report> {
    let count = given.mover()?.count_colourings(&given.options()?, given.shard()?, budget)?;
    let report = Report::new("count", Value::Number(count.count().clone())).detail("colours", count.colours());
    let Some(colours) = count.colours() else { return Ok(report) };
    let distinct = if given.flag(DISTINCT) { "distinct " } else { "" };
    let remark = if colours == 1 { "" } else { ", which are told apart" };
    Ok(report.note(format!("counted the {distinct}colourings with {}{remark}", counted(colours, "colour"))))
}

fn all(given: &Given, budget: &Budget) -> Result<Report> {
    let colourings = given.mover()?.all_colourings(&given.options()?, budget)?;
    Ok(Report::new("colouring", Value::each(colourings, Value::Arrangement)))
}

fn draw(given: &Given, value: &Value, budget: &Budget) -> Result<Diagram> {
    let find_one = || Ok(given.mover()?.colour(&given.options()?, budget)?);
    arrangements::draw(given, value, find_one, "Colour the squares")
}

fn rule(given: &Given) -> Result<ArrangementRule> {
    if !given.squares(WITH).is_empty() {
        return Err(Error::input("every square of a colouring has a colour: leave out --with"));
    }
    given.mover()?.colouring_rule(given.need(COLOURS, Given::natural)?, &given.squares(FORBID).into())
}

fn check(given: &Given, budget: &Budget) -> Result<Report> {
    arrangements::check_text(given, &rule(given)?, "colouring", budget)
}

fn draw_checked(given: &Given, value: &Value, budget: &Budget) -> Result<Diagram> {
    arrangements::draw_checked(given, value, &rule(given)?, budget)
}
