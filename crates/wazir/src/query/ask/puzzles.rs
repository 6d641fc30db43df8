//! Solving, making and drawing puzzles. The questions about tours and placements come here when they are given one.

use super::moves::EXPLAIN;
use crate::checks::Fault;
use crate::diagram::Diagram;
use crate::placements::PlaceOptions;
use crate::puzzles::{Clues, Difficulty, Explanation, NO_DEDUCTIONS_FOR_STARS, Regions};
use crate::query::given::Given;
use crate::query::parameter::{CLUES, Parameter, ParameterKind, REGIONS, SEED, STARS};
use crate::query::report::Report;
use crate::query::value::Value;
use crate::tours::TourOptions;
use crate::{Budget, Error, Mover, Outcome, Result, Square, SquareSet};

pub(super) const DIFFICULTY: Parameter = Parameter::new("difficulty", ParameterKind::Text);

/// What is wanted of a puzzle's answers.
#[derive(Clone, Copy)]
pub(super) enum Want {
    One,
    Count,
    All,
}

/// Whether a puzzle is given for `parameter`. It refuses stars without their regions.
///
/// Without the feature `maps` this is never true. Inlined, it lets the compiler drop all the code for puzzles.
#[inline(always)]
pub(super) fn is_given(given: &Given, parameter: Parameter) -> Result<bool> {
    if given.text(parameter).is_none() {
        if parameter == REGIONS && given.natural(STARS).is_some() {
            return Err(Error::input("--stars is for a puzzle: give --regions FILE, or leave it out"));
        }
        return Ok(false);
    }
    if cfg!(feature = "maps") { Ok(true) } else { Err(Error::input("a puzzle needs the feature `maps`")) }
}

/// Refuses `explain` in a question that was not given its `puzzle`.
pub(super) fn refuse_explain(given: &Given, puzzle: Parameter) -> Result<()> {
    if given.flag(EXPLAIN) {
        return Err(Error::input(format!("--explain is for a puzzle: give --{} FILE, or leave it out", puzzle.name())));
    }
    Ok(())
}

/// `report` with the deductions as a note, and their difficulty for JSON.
fn explained(report: Report, explanation: Outcome<Explanation>) -> Report {
    match explanation.found() {
        Some(explanation) => report.detail("difficulty", explanation.difficulty()).note(explanation.to_string()),
        None => report,
    }
}

fn clues(given: &Given) -> Result<Clues> {
    let holes = given.mover()?.board().puzzle_holes();
    Clues::read(given.need(CLUES, Given::text)?, holes).map_err(|error| error.at("clues"))
}

fn regions(given: &Given) -> Result<Regions> {
    let holes = given.mover()?.board().puzzle_holes();
    let regions = Regions::read(given.need(REGIONS, Given::text)?, holes).map_err(|error| error.at("regions"))?;
    match given.natural(STARS) {
        Some(stars) => regions.with_stars(stars),
        None => Ok(regions),
    }
}

/// The puzzle that an answer is checked against, if one is given.
///
/// Its methods test for the feature `maps` for the same reason as [`is_given`].
#[derive(Default)]
pub(super) struct Puzzle {
    clues: Option<Clues>,
    /// The regions, and the mover whose board has their rows and columns.
    regions: Option<(Regions, Mover)>,
}

impl Puzzle {
    #[inline(always)]
    pub fn of(given: &Given) -> Result<Self> {
        let mover = given.mover()?;
        let mut puzzle = Self::default();
        if is_given(given, CLUES)? {
            let clues = clues(given)?;
            mover.require_clues(&clues)?;
            puzzle.clues = Some(clues);
        }
        if is_given(given, REGIONS)? {
            let regions = regions(given)?;
            mover.require_regions(&regions)?;
            puzzle.regions = Some((regions, mover.clone()));
        }
        Ok(puzzle)
    }

    /// The first clue or region that `answer` does not keep to.
    pub fn fault(&self, answer: &[Square]) -> Option<Fault> {
        if !cfg!(feature = "maps") {
            return None;
        }
        let against_clues = self.clues.as_ref().and_then(|clues| clues.fault(answer));
        against_clues.or_else(|| self.regions.as_ref().and_then(|(regions, mover)| regions.fault(mover, answer)))
    }

    /// `report`, with any warning about how the puzzle was read.
    pub fn noted(&self, report: Report) -> Report {
        let about_clues = self.clues.as_ref().and_then(Clues::note);
        let about_regions = self.regions.as_ref().and_then(|(regions, _)| regions.note());
        with_warning(report, about_clues.or(about_regions))
    }

    pub fn draw_on(&self, diagram: Diagram) -> Diagram {
        if !cfg!(feature = "maps") {
            return diagram;
        }
        match (&self.clues, &self.regions) {
            (Some(clues), _) => diagram.with_clues(clues),
            (None, Some((regions, _))) => diagram.with_regions(regions),
            (None, None) => diagram,
        }
    }
}

fn with_warning(mut report: Report, warning: Option<&str>) -> Report {
    report.warnings.extend(warning.map(str::to_owned));
    report
}

/// The tours that keep to the given clues.
pub(super) fn tours(given: &Given, want: Want, budget: &Budget) -> Result<Report> {
    let mover = given.mover()?;
    let options: TourOptions = given.options()?;
    if options.seed != 0 {
        return Err(Error::input("`tour --clues` does not use --seed: leave it out"));
    }
    let clues = clues(given)?;
    let report = match want {
        Want::One => {
            let tour = mover.tour_by_clues(&clues, &options, budget)?;
            let report = Report::new("tour", Value::of(tour, Value::Tour));
            if given.flag(EXPLAIN) {
                explained(report, mover.explain_clues(&clues, &options, &given.notation, budget)?)
            } else {
                report
            }
        }
        Want::Count => {
            let count = mover.count_tours_by_clues(&clues, &options, given.shard()?, budget)?;
            Report::new("count", Value::Number(count))
        }
        Want::All => {
            let tours = mover.all_tours_by_clues(&clues, &options, budget)?;
            Report::new("tour", Value::each(tours, Value::Tour))
        }
    };
    Ok(with_warning(report, clues.note()))
}

/// The placements with one piece in each of the given regions.
pub(super) fn placements(given: &Given, want: Want, budget: &Budget) -> Result<Report> {
    let mover = given.mover()?;
    let options: PlaceOptions = given.options()?;
    let regions = regions(given)?;
    let report = match want {
        Want::One => {
            let placement = mover.place_by_regions(&regions, &options, budget)?;
            let report = Report::new("placement", Value::of(placement, Value::Placement));
            if given.flag(EXPLAIN) {
                explained(report, mover.explain_regions(&regions, &options, &given.notation, budget)?)
            } else {
                report
            }
        }
        Want::Count => {
            let count = mover.count_placements_by_regions(&regions, &options, given.shard()?, budget)?;
            let pieces = regions.iter().len() as u64 * regions.stars().unwrap_or(1);
            Report::new("count", Value::Number(count)).detail("pieces", Some(pieces))
        }
        Want::All => {
            let placements = mover.all_placements_by_regions(&regions, &options, budget)?;
            Report::new("placement", Value::each(placements, Value::Placement))
        }
    };
    Ok(with_warning(report, regions.note()))
}

fn difficulty(given: &Given) -> Result<Difficulty> {
    given.need(DIFFICULTY, Given::text)?.parse()
}

pub(super) fn make_clues(given: &Given, budget: &Budget) -> Result<Report> {
    let mover = given.mover()?;
    let options = given.options()?;
    let made = if given.text(DIFFICULTY).is_some() {
        mover.graded_tour_puzzle(&options, difficulty(given)?, budget)?
    } else {
        mover.tour_puzzle(&options, budget)?
    };
    Ok(Report::new("clues", Value::of(made, |clues| Value::Puzzle(clues.to_string()))))
}

pub(super) fn make_regions(given: &Given, budget: &Budget) -> Result<Report> {
    let seed = given.natural(SEED).unwrap_or(0);
    let mover = given.mover()?;
    let options = given.options()?;
    let stars = given.natural(STARS);
    let made = match (stars, given.text(DIFFICULTY)) {
        (None, None) => mover.place_puzzle(&options, seed, budget)?,
        (None, Some(_)) => mover.graded_place_puzzle(&options, difficulty(given)?, seed, budget)?,
        (Some(stars), None) => mover.star_puzzle(stars, &options, seed, budget)?,
        (Some(_), Some(_)) => return Err(Error::input(NO_DEDUCTIONS_FOR_STARS)),
    };
    let report = Report::new("regions", Value::of(made, |regions| Value::Puzzle(regions.to_string())));
    Ok(if stars.is_some() { report.detail("stars", stars) } else { report })
}

/// The clues that were given or made, with an answer or why there is none.
pub(super) fn draw_clues(given: &Given, value: &Value, budget: &Budget) -> Result<Diagram> {
    let mover = given.mover()?;
    let notation = &given.notation;
    let clues = match value {
        Value::Puzzle(made) => made.parse()?,
        _ => clues(given)?,
    };
    let solve = || Ok(Value::of(mover.tour_by_clues(&clues, &given.options()?, budget)?, Value::Tour));
    Ok(match example(value, solve)? {
        Value::None(reason) => Diagram::clues(mover, &clues, None, notation).unsolved(&reason),
        Value::Tour(tour) => Diagram::clues(mover, &clues, Some(&tour), notation),
        _ => Diagram::clues(mover, &clues, None, notation),
    })
}

/// The regions that were given or made, with an answer or why there is none.
pub(super) fn draw_regions(given: &Given, value: &Value, budget: &Budget) -> Result<Diagram> {
    let mover = given.mover()?;
    let options: PlaceOptions = given.options()?;
    let (regions, options_shown) = match value {
        // A puzzle that was made needs none of the options, which would give its answer away.
        Value::Puzzle(made) => (made.parse()?, &PlaceOptions::new()),
        _ => (regions(given)?, &options),
    };
    let solve = || Ok(Value::of(mover.place_by_regions(&regions, &options, budget)?, Value::Placement));
    let draw = |pieces: Option<&SquareSet>| Diagram::regions(mover, &regions, options_shown, pieces, &given.notation);
    Ok(match example(value, solve)? {
        Value::None(reason) => draw(None).unsolved(&reason),
        Value::Placement(placement) => draw(Some(placement.squares())),
        other => draw(other.as_set().as_ref()),
    })
}

/// The answer that the picture of `value` shows. `solve` finds one where `value` holds none.
fn example(value: &Value, solve: impl FnOnce() -> Result<Value>) -> Result<Value> {
    match value {
        Value::Each(each) => each.upcoming()?.map_or_else(solve, Ok),
        Value::Number(_) | Value::Puzzle(_) => solve(),
        _ => Ok(value.clone()),
    }
}
