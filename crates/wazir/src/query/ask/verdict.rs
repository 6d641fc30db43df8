//! The report of a check.

use crate::checks::Fault;
use crate::query::report::{Detail, Report};
use crate::query::value::Value;
use crate::{Notation, Square};

/// The report on `squares`, which are those of the answer with this `number`.
pub(super) fn judged(squares: Vec<Square>, fault: Option<Fault>, number: usize, notation: Notation) -> Report {
    let mut report = Report::new("result", Value::Valid);
    report.notation = Some(notation);
    let Some(fault) = fault else {
        report.drawn = Some(Value::Route(squares));
        return report;
    };
    report = report.detail("answer", Some(number));
    report = report.detail("fault", Some(fault.kind().name()));
    report = report.detail("move", fault.move_number());
    let at_fault = fault.squares().iter().map(|&square| notation.write(square)).collect();
    report.details.push(("squares", Detail::List(at_fault)));
    report.value = Value::Invalid { fault, answer: number, squares };
    report
}
