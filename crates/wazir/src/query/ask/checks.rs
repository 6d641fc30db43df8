//! Checking someone's own route or placement.

use super::arrangements;
use super::puzzles::{self, Puzzle};
use super::verdict::judged;
use crate::checks::{ArrangementRule, CheckOptions, Judgement, Standard, Verdict};
use crate::diagram::Diagram;
use crate::error::quote;
use crate::plural::counted;
use crate::query::given::Given;
use crate::query::parameter::{
    ARMIES, ATTACKS, BLOCKERS, CLUES, Parameter, ParameterKind, REGIONS, SQUARES, STARS, TEXT,
};
use crate::query::question::Question;
use crate::query::report::Report;
use crate::query::run::Query;
use crate::query::value::Value;
use crate::{Budget, Mover, Result, Square};

const PIECES: Parameter = Parameter::new("pieces", ParameterKind::Natural);

impl Question {
    /// [`Mover::check`]: it needs `squares`, and takes the [`CheckOptions`] but `armies` and `blockers`, the text
    /// of `clues` or `regions`, and with those `stars`.
    pub const CHECK: Self = Self::new("check PIECE", check, draw)
        .needing(&[SQUARES])
        .with_options::<CheckOptions>()
        .leaving_out(&[ARMIES, BLOCKERS])
        .taking(&[CLUES, REGIONS, STARS])
        .repeating(&[]);
    /// [`Mover::check_text`]: as a [check](Self::CHECK), but it needs `text`.
    pub const CHECK_TEXT: Self = Self { needs: &[TEXT], run: check_text, ..Self::CHECK };
    /// [`Mover::check_arrangement`] on the answers in `text`. It needs `armies`.
    pub const CHECK_ARMIES: Self = Self {
        needs: &[ARMIES, TEXT],
        options: &arrangements::CHECK_PARAMETERS,
        takes: &[BLOCKERS, PIECES, ATTACKS],
        ..Self::new("check PIECE --armies", check_kinds, draw_kinds).judging(rule_of_kinds)
    };
    /// The same for pieces of one army. It needs `blockers`.
    pub const CHECK_BLOCKERS: Self = Self {
        spelling: "check PIECE --blockers",
        needs: &[BLOCKERS, TEXT],
        takes: &[ARMIES, PIECES, ATTACKS],
        ..Self::CHECK_ARMIES
    };
}

impl Query {
    /// [`Mover::report`] on `text`, with the options of this [check](Question::CHECK_TEXT).
    ///
    /// # Errors
    /// If it has no piece, or as that method.
    pub fn report(&self, text: &str, budget: &Budget) -> Result<Vec<Judgement>> {
        let given = &self.given;
        let mover = given.mover()?;
        if let Some(judge) = self.question.judge {
            let options = arrangements::options(given)?;
            return mover.report_with(text, &given.notation, &options, Standard::Kinds(&judge(given)?), budget);
        }
        let puzzle = Puzzle::of(given)?;
        let find_fault = |answer: &[Square]| puzzle.fault(answer);
        mover.report_with(text, &given.notation, &options(given)?, Standard::Squares(&find_fault), budget)
    }

    /// Refuses the options of this check if they contradict each other, before any text is read.
    ///
    /// # Errors
    /// If they do, or if it has no piece or its puzzle cannot be read.
    pub fn validate_check(&self) -> Result<()> {
        if let Some(judge) = self.question.judge {
            judge(&self.given)?;
            return arrangements::options(&self.given).map(drop);
        }
        Puzzle::of(&self.given)?;
        options(&self.given)?.validate(self.given.mover()?.board())
    }

    /// The picture of a row of its [report](Self::report), with the clues or regions that it was checked against.
    ///
    /// # Errors
    /// If it has no piece, or its puzzle cannot be read.
    pub fn judgement_diagram(&self, judgement: &Judgement) -> Result<Diagram> {
        let diagram = Puzzle::of(&self.given)?.draw_on(Diagram::judgement(self.given.mover()?, judgement));
        Ok(diagram.counting_from_zero(judgement.counts_from_zero))
    }
}

/// The options, with those that a puzzle implies.
fn options(given: &Given) -> Result<CheckOptions> {
    let mut options: CheckOptions = given.options()?;
    options.tour |= puzzles::is_given(given, CLUES)?;
    options.peaceful |= puzzles::is_given(given, REGIONS)?;
    options.refuse_peace_with_attacks()?;
    Ok(options)
}

fn check(given: &Given, budget: &Budget) -> Result<Report> {
    let squares = given.squares(SQUARES);
    let puzzle = Puzzle::of(given)?;
    let fault = given.mover()?.check_with(&squares, &options(given)?, &|answer| puzzle.fault(answer), budget)?;
    Ok(puzzle.noted(judged(squares, fault, 1, given.notation)))
}

fn check_text(given: &Given, budget: &Budget) -> Result<Report> {
    let mover = given.mover()?;
    let options = options(given)?;
    let text = given.need(TEXT, Given::text)?;
    let puzzle = Puzzle::of(given)?;
    let verdict = mover.check_text_with(text, &given.notation, &options, &|answer| puzzle.fault(answer), budget)?;

    let notes = what_was_checked(&verdict, mover, &options);
    let warning = verdict.answers().note().map(str::to_owned);
    let notation = verdict.answers().notation();
    let fault = verdict.fault().cloned();
    let number = verdict.answer();
    let counts_from_zero = verdict.counts_from_zero();
    let mut report = puzzle.noted(judged(verdict.into_squares(), fault, number, notation));
    report.counts_from_zero = counts_from_zero;
    report.warnings.extend(warning);
    report.notes.extend(notes);
    Ok(report)
}

/// The notes that say which column and piece were judged, and which of several answers has the fault.
fn what_was_checked(verdict: &Verdict, mover: &Mover, options: &CheckOptions) -> Vec<String> {
    let answers = verdict.answers();
    let count = answers.iter().len();
    let piece = mover.piece();
    let noun = if options.is_placement() { "placement" } else { "route" };
    let length = if options.is_placement() {
        counted(verdict.squares().len(), "piece")
    } else {
        counted(verdict.squares().len().saturating_sub(1), "move")
    };
    let mut notes = Vec::from_iter(answers.column().map(|column| format!("read the column {}", quote(column))));
    match (verdict.fault(), count) {
        (None, 1) => notes.push(format!("checked a {noun} of {length} for the {piece}")),
        (None, _) => notes.push(format!("checked {count} {noun}s for the {piece}, each on its own")),
        (Some(_), 1) => {}
        (Some(_), _) => notes.push(format!("in {noun} {} of {count}:", verdict.answer())),
    }
    notes
}

fn draw(given: &Given, value: &Value, _: &Budget) -> Result<Diagram> {
    let (squares, fault) = match value {
        Value::Invalid { squares, fault, .. } => (squares, Some(fault)),
        Value::Route(squares) => (squares, None),
        _ => (&given.squares(SQUARES), None),
    };
    let diagram = Diagram::check(given.mover()?, squares, &options(given)?, fault, &given.notation);
    Ok(Puzzle::of(given)?.draw_on(diagram))
}

/// What armies or blockers must be.
fn rule_of_kinds(given: &Given) -> Result<ArrangementRule> {
    given.mover()?.rule_of_conditions(&given.options::<CheckOptions>()?)
}

fn check_kinds(given: &Given, budget: &Budget) -> Result<Report> {
    arrangements::check_text(given, &rule_of_kinds(given)?, "placement", budget)
}

fn draw_kinds(given: &Given, value: &Value, budget: &Budget) -> Result<Diagram> {
    arrangements::draw_checked(given, value, &rule_of_kinds(given)?, budget)
}
