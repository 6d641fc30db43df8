//! Finding, counting and listing peaceful placements and covers.

use super::moves::EXPLAIN;
use super::puzzles::{self, DIFFICULTY, Want};
use crate::checks::CheckOptions;
use crate::diagram::Diagram;
use crate::error::refuse_in_browser;
use crate::placements::{CoverOptions, Pieces, PlaceOptions, Placement, PlacementCount, Unfinished};
use crate::query::formats::Format;
use crate::query::given::Given;
use crate::query::parameter::{DISTINCT, FORBID, PIECES, REGIONS, SEED, SHARD, STARS, WITH};
use crate::query::question::Question;
use crate::query::report::Report;
use crate::query::value::Value;
use crate::{BigUint, Budget, Mover, Outcome, Result, SquareSet};

/// The formats that draw a placement on its board.
const BOARDS: &[Format] = &[Format::Grid, Format::Fen];

impl Question {
    /// [`Mover::place`](crate::Mover::place): it takes the [`PlaceOptions`] but `distinct`, the text of `regions`,
    /// and with those `stars`, and `explain` for the deductions as a note.
    pub const PLACE: Self = Self::new("place PIECE", place, draw_placement)
        .with_options::<PlaceOptions>()
        .leaving_out(&[DISTINCT])
        .taking(&[REGIONS, STARS, EXPLAIN])
        .also_as(BOARDS);
    /// How many pieces that [placement](Self::PLACE) has.
    pub const PLACEMENT_SIZE: Self =
        Self { spelling: "place PIECE --size", run: placement_size, formats: &[], ..Self::PLACE };
    /// How many [placements](Self::PLACE) there are. It takes `distinct` and `shard` too.
    pub const COUNT_PLACEMENTS: Self = Self::new("place PIECE --count", count_placements, draw_placement)
        .with_options::<PlaceOptions>()
        .taking(&[SHARD, REGIONS, STARS])
        .repeating(&[SHARD])
        .keeping_work();
    /// Every [placement](Self::PLACE). It takes `distinct` too.
    pub const ALL_PLACEMENTS: Self = Self::new("place PIECE --all", all_placements, draw_placement)
        .with_options::<PlaceOptions>()
        .taking(&[REGIONS, STARS])
        .also_as(BOARDS);
    /// [`Mover::placements_by_size`](crate::Mover::placements_by_size): it takes the [`PlaceOptions`] but `pieces`.
    pub const PLACEMENTS_BY_SIZE: Self = Self::new("place PIECE --by-size", placements_by_size, draw_placement)
        .with_options::<PlaceOptions>()
        .leaving_out(&[PIECES])
        .keeping_work();
    /// [`Mover::place_puzzle`](crate::Mover::place_puzzle): it takes the [`PlaceOptions`] but `distinct`, with `seed`,
    /// and `difficulty` or `stars`.
    pub const PLACE_PUZZLE: Self = Self::new("place PIECE --puzzle", puzzles::make_regions, draw_puzzle)
        .with_options::<PlaceOptions>()
        .leaving_out(&[DISTINCT])
        .taking(&[SEED, DIFFICULTY, STARS]);
    /// [`Mover::cover`](crate::Mover::cover): it takes the [`CoverOptions`] but `distinct`.
    pub const COVER: Self = Self::new("cover PIECE", cover, draw_cover)
        .with_options::<CoverOptions>()
        .leaving_out(&[DISTINCT])
        .also_as(BOARDS);
    /// How many pieces that [cover](Self::COVER) has.
    pub const COVER_SIZE: Self = Self { spelling: "cover PIECE --size", run: cover_size, formats: &[], ..Self::COVER };
    /// How many [covers](Self::COVER) there are. It takes `distinct` and `shard` too.
    pub const COUNT_COVERS: Self = Self::new("cover PIECE --count", count_covers, draw_cover)
        .with_options::<CoverOptions>()
        .taking(&[SHARD])
        .repeating(&[SHARD])
        .keeping_work();
    /// Every [cover](Self::COVER). It takes `distinct` too.
    pub const ALL_COVERS: Self =
        Self::new("cover PIECE --all", all_covers, draw_cover).with_options::<CoverOptions>().also_as(BOARDS);
    /// [`Mover::covers_by_size`](crate::Mover::covers_by_size): it takes the [`CoverOptions`] but `pieces`.
    pub const COVERS_BY_SIZE: Self = Self::new("cover PIECE --by-size", covers_by_size, draw_cover)
        .with_options::<CoverOptions>()
        .leaving_out(&[PIECES])
        .keeping_work();
}

fn place(given: &Given, budget: &Budget) -> Result<Report> {
    if puzzles::is_given(given, REGIONS)? {
        return puzzles::placements(given, Want::One, budget);
    }
    puzzles::refuse_explain(given, REGIONS)?;
    let mover = given.mover()?;
    let options: PlaceOptions = given.options()?;
    if !options.has_kinds() {
        return report_best("placement", "more", mover.place(&options, budget));
    }
    refuse_in_browser("armies and blockers")?;
    let unfinished = match mover.arrange(&options, budget) {
        Ok(outcome) => return Ok(Report::new("placement", Value::of(outcome, Value::Arrangement))),
        Err(unfinished) => unfinished,
    };
    report_unproven("placement", "more", size_suffix(&options), unfinished, Value::Arrangement)
}

fn cover(given: &Given, budget: &Budget) -> Result<Report> {
    report_best("cover", "fewer", given.mover()?.cover(&given.options()?, budget))
}

fn placement_size(given: &Given, budget: &Budget) -> Result<Report> {
    place(given, budget).map(report_size)
}

fn cover_size(given: &Given, budget: &Budget) -> Result<Report> {
    cover(given, budget).map(report_size)
}

fn count_placements(given: &Given, budget: &Budget) -> Result<Report> {
    if puzzles::is_given(given, REGIONS)? {
        return puzzles::placements(given, Want::Count, budget);
    }
    let mover = given.mover()?;
    let options: PlaceOptions = given.options()?;
    let count = mover.count_placements(&options, given.shard()?, budget)?;
    let size = counted_size(&count, Some(options.pieces), size_suffix(&options));
    let clash = clash_of_given_pieces(given, mover, &options, budget);
    Ok(report_count(given, "placements", &count, size, clash))
}

/// In words, how the pieces of `--with` attack each other, if that rules out every placement.
fn clash_of_given_pieces(given: &Given, mover: &Mover, options: &PlaceOptions, budget: &Budget) -> Option<String> {
    if options.has_conditions() || !mover.has_plain_attacks() {
        return None;
    }
    // A count that is done stands, even if this check runs out of time.
    let clash = mover.check_peaceful(&Vec::from_iter(&options.with), budget).ok()??;
    Some(clash.reason().message(&given.notation))
}

fn count_covers(given: &Given, budget: &Budget) -> Result<Report> {
    let mover = given.mover()?;
    let options: CoverOptions = given.options()?;
    let count = mover.count_covers(&options, given.shard()?, budget)?;
    let size = counted_size(&count, options.pieces, "");
    Ok(report_count(given, "covers", &count, size, None))
}

fn placements_by_size(given: &Given, budget: &Budget) -> Result<Report> {
    let counts = given.mover()?.placements_by_size(&given.options()?, budget)?;
    report_by_size(counts, || place(given, budget))
}

fn covers_by_size(given: &Given, budget: &Budget) -> Result<Report> {
    let counts = given.mover()?.covers_by_size(&given.options()?, budget)?;
    report_by_size(counts, || cover(given, budget))
}

fn all_placements(given: &Given, budget: &Budget) -> Result<Report> {
    if puzzles::is_given(given, REGIONS)? {
        return puzzles::placements(given, Want::All, budget);
    }
    let mover = given.mover()?;
    let options: PlaceOptions = given.options()?;
    if options.has_kinds() {
        return Ok(Report::new(
            "placement",
            Value::each(mover.all_arrangements(&options, budget)?, Value::Arrangement),
        ));
    }
    let placements = mover.all_placements(&options, budget)?;
    Ok(Report::new("placement", Value::each(placements, Value::Placement)))
}

fn all_covers(given: &Given, budget: &Budget) -> Result<Report> {
    let covers = given.mover()?.all_covers(&given.options()?, budget)?;
    Ok(Report::new("cover", Value::each(covers, Value::Placement)))
}

/// The answer, or the best that was found. `better` says whether a better one has "more" or "fewer" pieces.
fn report_best(noun: &'static str, better: &str, result: Result<Outcome<Placement>, Unfinished>) -> Result<Report> {
    match result {
        Ok(Outcome::Found(placement)) if placement.is_empty() => {
            Ok(Report::new(noun, Value::Placement(placement)).note(format!("the {noun} has no pieces")))
        }
        Ok(outcome) => Ok(Report::new(noun, Value::of(outcome, Value::Placement))),
        Err(unfinished) => report_unproven(noun, better, "", unfinished, Value::Placement),
    }
}

/// The best answer that a search found before it gave up, as the value that `found` makes of it. `suffix` follows its
/// number of pieces.
fn report_unproven<T>(
    noun: &str,
    better: &str,
    suffix: &str,
    unfinished: Unfinished<T>,
    found: fn(T) -> Value,
) -> Result<Report> {
    let Unfinished { error, known } = unfinished;
    let Some((best, bound)) = known else { return Err(error) };
    let best = found(best);
    let size = pieces(size_of(&best).unwrap_or(0)) + suffix;
    let value = Value::Unproven { best: Box::new(best), bound, error };
    // Another key keeps a program from taking this for a proven answer.
    let report = Report::new("best", value).detail("bound", Some(bound));
    Ok(report.note(format!("the best found has {size}; it is proven that no {noun} has {better} than {bound}")))
}

/// The number of pieces of a placement, or of one of its armies. Blockers do not count.
fn size_of(value: &Value) -> Option<usize> {
    match value {
        Value::Placement(placement) => Some(placement.len()),
        Value::Arrangement(arrangement) => arrangement.iter().next().map(|(_, squares)| squares.len()),
        _ => None,
    }
}

/// `report` with the number of pieces in place of their squares, which stay in its picture.
fn report_size(report: Report) -> Report {
    fn size(value: Value) -> Value {
        match value {
            Value::Unproven { best, bound, error } => Value::Unproven { best: Box::new(size(*best)), bound, error },
            other => size_of(&other).map_or(other, Value::number),
        }
    }
    let key = if matches!(report.value, Value::Unproven { .. }) { report.key } else { "pieces" };
    Report { key, drawn: Some(report.value.clone()), value: size(report.value), ..report }
}

/// What follows a number of pieces in a note, to say that it is of one army.
fn size_suffix(options: &PlaceOptions) -> &'static str {
    if options.armies.is_some() { " per army" } else { "" }
}

/// The size that `count` is of, in words. `None` if the best size was `asked` for and no size is possible.
fn counted_size(count: &PlacementCount, asked: Option<Pieces>, suffix: &str) -> Option<String> {
    match (count.pieces(), asked) {
        (Some(size), _) | (None, Some(Pieces::Exactly(size))) => Some(pieces(size) + suffix),
        (None, Some(Pieces::Any)) => Some("every size".to_owned()),
        (None, _) => None,
    }
}

/// The count, with notes on the `size` that was counted and on `why_none` exist. `nouns` is "placements" or "covers".
fn report_count(
    given: &Given,
    nouns: &str,
    count: &PlacementCount,
    size: Option<String>,
    why_none: Option<String>,
) -> Report {
    let distinct = if given.flag(DISTINCT) { "distinct " } else { "" };
    let mut report = Report::new("count", Value::Number(count.count().clone())).detail("pieces", count.pieces());
    if let Some(size) = &size {
        report = report.note(format!("counted the {distinct}{nouns} of {size}"));
    }
    match why_none {
        Some(reason) => report.note(format!("there are none, since {reason}")),
        None if size.is_none() => report.note("there are none, whatever the number of pieces".to_owned()),
        None => report,
    }
}

/// The `counts`. If there are none, the search `find_one` gives the reason.
fn report_by_size(counts: Vec<(usize, BigUint)>, find_one: impl FnOnce() -> Result<Report>) -> Result<Report> {
    let value = if counts.is_empty() { find_one()?.value } else { Value::BySize(counts) };
    Ok(Report::new("counts", value))
}

/// A number of pieces in words, such as "8 pieces".
pub(super) fn pieces(count: impl ToString) -> String {
    match count.to_string().as_str() {
        "1" => "1 piece".to_owned(),
        count => format!("{count} pieces"),
    }
}

fn draw_puzzle(given: &Given, value: &Value, budget: &Budget) -> Result<Diagram> {
    match value {
        Value::Puzzle(_) => puzzles::draw_regions(given, value, budget),
        _ => draw_placement(given, value, budget),
    }
}

fn draw_placement(given: &Given, value: &Value, budget: &Budget) -> Result<Diagram> {
    if puzzles::is_given(given, REGIONS)? {
        return puzzles::draw_regions(given, value, budget);
    }
    let mover = given.mover()?;
    let options: PlaceOptions = given.options()?;
    let example = example(value, || match options.has_kinds() {
        true => Ok(Value::of(mover.arrange(&options, budget)?, Value::Arrangement)),
        false => Ok(Value::of(mover.place(&options, budget)?, Value::Placement)),
    })?;
    if let Value::Arrangement(arrangement) = &example {
        refuse_in_browser("armies and blockers")?;
        return Ok(Diagram::arrangement(&given.position, arrangement, &given.notation));
    }
    draw(given, &example, !options.has_conditions(), budget)
}

fn draw_cover(given: &Given, value: &Value, budget: &Budget) -> Result<Diagram> {
    let options: CoverOptions = given.options()?;
    let example = example(value, || Ok(Value::of(given.mover()?.cover(&options, budget)?, Value::Placement)))?;
    draw(given, &example, options.peaceful, budget)
}

/// The one answer that the picture of `value` shows. For a count, `find_one` searches for it.
fn example(value: &Value, find_one: impl FnOnce() -> Result<Value>) -> Result<Value> {
    Ok(match value {
        Value::Unproven { best, .. } => return example(best, find_one),
        Value::Each(each) => each.upcoming()?.unwrap_or_else(|| value.clone()),
        Value::Number(_) | Value::BySize(_) => find_one()?,
        _ => value.clone(),
    })
}

/// The pieces of `value`. Where there is no answer, it shows the given pieces, and any clash between them if they
/// `must_be_peaceful`.
fn draw(given: &Given, value: &Value, must_be_peaceful: bool, budget: &Budget) -> Result<Diagram> {
    let mover = given.mover()?;
    let notation = &given.notation;
    if let Value::Placement(placement) = value {
        return Ok(Diagram::placement(mover, placement, notation));
    }
    let with = given.squares(WITH);
    let shown = value.as_set().unwrap_or_else(|| SquareSet::from(with.clone()));
    let squares = Vec::from_iter(&shown);
    let peaceful = CheckOptions::new().peaceful(true);
    let clash = match value {
        Value::None(_) if must_be_peaceful && mover.has_plain_attacks() => mover.check(&squares, &peaceful, budget)?,
        _ => None,
    };
    let question = Diagram::placement_wanted(mover, &with, &given.squares(FORBID), notation);
    Ok(Diagram::check(mover, &squares, &peaceful, clash.as_ref(), notation).answers(question))
}
