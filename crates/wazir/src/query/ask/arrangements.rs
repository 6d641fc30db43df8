//! What the questions about several kinds of piece share: their pictures, and their checks, to which each gives only
//! its [`ArrangementRule`].

use super::verdict::judged;
use crate::checks::{ArrangementRule, CheckOptions, Checked};
use crate::diagram::{Diagram, Mark};
use crate::placements::Arrangement;
use crate::plural::counted;
use crate::query::given::Given;
use crate::query::parameter::{FORBID, Parameter, ParameterKind, TEXT, WITH};
use crate::query::report::Report;
use crate::query::value::Value;
use crate::{Budget, Error, Outcome, Result};

/// Those of the [`CheckOptions`] that such a check takes.
pub(super) const CHECK_PARAMETERS: [Parameter; 7] = [
    Parameter::new("peaceful", ParameterKind::Flag),
    WITH,
    FORBID,
    Parameter::new("each_line", ParameterKind::Flag),
    Parameter::new("skip", ParameterKind::Natural),
    Parameter::new("column", ParameterKind::Text),
    Parameter::new("name_column", ParameterKind::Text),
];

/// The picture of `value`, whose question has the title `words`. For a count, `find_one` searches for an example.
pub(super) fn draw(
    given: &Given,
    value: &Value,
    find_one: impl FnOnce() -> Result<Outcome<Arrangement>>,
    words: &str,
) -> Result<Diagram> {
    let example = match value {
        Value::Each(each) => each.upcoming()?,
        Value::Number(_) => find_one()?.found().map(Value::Arrangement),
        _ => Some(value.clone()),
    };
    let board = Diagram::new(&given.position, &given.notation);
    let question =
        board.marks(Mark::Given, given.squares(WITH)).marks(Mark::Forbidden, given.squares(FORBID)).titled(words);
    Ok(match example {
        Some(Value::Arrangement(answer)) => {
            Diagram::arrangement(&given.position, &answer, &given.notation).answers(question)
        }
        _ => question,
    })
}

/// The options of such a check. It is of a placement, whether or not `peaceful` says so.
pub(super) fn options(given: &Given) -> Result<CheckOptions> {
    let options = given.options::<CheckOptions>()?.peaceful(true);
    options.validate(given.position.board())?;
    Ok(options)
}

/// The verdict of `rule` on the answers in the text. `noun` is what a note calls one of them.
pub(super) fn check_text(given: &Given, rule: &ArrangementRule, noun: &str, budget: &Budget) -> Result<Report> {
    let options = options(given)?;
    if options.column.is_some() || !options.name_column.is_empty() {
        return Err(Error::input("only a report reads such answers from a column of a table: add --report"));
    }
    let answers = check_all(given, rule, budget)?;
    let count = answers.len();
    let index = answers.iter().position(|(_, fault)| fault.is_some()).unwrap_or(0);
    let (arrangement, fault) = &answers[index];
    let note = match (fault, count) {
        (None, 1) => Some(format!("checked a {noun} on {}", counted(arrangement.len(), "square"))),
        (None, _) => Some(format!("checked {count} {noun}s, each on its own")),
        (Some(_), 1) => None,
        (Some(_), _) => Some(format!("in {noun} {} of {count}:", index + 1)),
    };
    let mut report = judged(arrangement.squares().iter().collect(), fault.clone(), index + 1, given.notation);
    report.notes.extend(note);
    Ok(report)
}

/// The picture of the answer that the verdict `value` is about.
pub(super) fn draw_checked(given: &Given, value: &Value, rule: &ArrangementRule, budget: &Budget) -> Result<Diagram> {
    let index = if let Value::Invalid { answer, .. } = value { answer - 1 } else { 0 };
    let Some((arrangement, fault)) = check_all(given, rule, budget)?.into_iter().nth(index) else {
        return Ok(Diagram::new(&given.position, &given.notation));
    };
    Ok(Diagram::checked_arrangement(&given.position, &arrangement, fault.as_ref(), &given.notation))
}

fn check_all(given: &Given, rule: &ArrangementRule, budget: &Budget) -> Result<Vec<Checked>> {
    let text = given.need(TEXT, Given::text)?;
    rule.check_text(given.mover()?, text, &given.notation, &options(given)?, budget)
}
