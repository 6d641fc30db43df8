//! One solution's whole test, from the probes to the verdict.

use std::time::Duration;

use super::asking::{Probed, Probing};
use super::case::Case;
use super::domain::Domain;
use super::examiner::{Examiner, Finding, Until};
use super::failure::Failure;
use super::oracle::{Answer, Oracle};
use super::plan::{Plan, PlanSize};
use super::probes;
use super::report::{TestReport, Verdict};
use super::search::Search;
use super::solution::Ending;
use crate::error::quote;
use crate::{Budget, ErrorKind, Result};

/// How a solution is judged. [`Test`](super::Test) has a method that explains each field.
#[derive(Clone, Debug)]
pub(super) struct Rules {
    pub(super) own_none: Option<String>,
    pub(super) timeout: Duration,
    pub(super) is_thorough: bool,
    pub(super) is_strict: bool,
    pub(super) is_scored: bool,
}

impl Default for Rules {
    fn default() -> Self {
        Self { own_none: None, timeout: Duration::from_secs(1), is_thorough: false, is_strict: false, is_scored: false }
    }
}

/// Tests the solution that `probe` tries on the probes.
pub(super) fn sit<'a>(
    domain: &Domain<'a>,
    rules: &'a Rules,
    budget: &'a Budget,
    probe: impl FnOnce(&mut Probing<'a, '_>) -> Result<Probed<'a>>,
) -> Result<TestReport> {
    let mut report =
        TestReport { verdict: Verdict::Ok { is_proof: false }, passed: 0, cases: 0, untried: 0, notes: Vec::new() };
    match fill_in(&mut report, domain, rules, budget, probe) {
        Ok(()) => {}
        Err(error) if error.kind() == ErrorKind::GaveUp => report.verdict = Verdict::Unfinished(error.to_string()),
        Err(error) => return Err(error),
    }
    Ok(report)
}

/// Fills in `report` as the test goes on, so that its counts are right wherever the time runs out.
fn fill_in<'a>(
    report: &mut TestReport,
    domain: &Domain<'a>,
    rules: &'a Rules,
    budget: &'a Budget,
    probe: impl FnOnce(&mut Probing<'a, '_>) -> Result<Probed<'a>>,
) -> Result<()> {
    let mut oracle = Oracle::new(domain.subject, budget);
    let probes = probes::choose(domain, &mut oracle)?;
    let probe_cases: Vec<Case> = probes.iter().map(|probe| probe.case).collect();
    let mut plan = Plan::new(domain, PlanSize::FULL, &probe_cases, &mut oracle)?;
    report.cases = plan.cases.len();

    budget.begin("finding how it reads and prints", None);
    let own_none = rules.own_none.as_deref();
    let mut probing = Probing { probes: &probes, oracle: &mut oracle, own_none, timeout: rules.timeout };
    let examinee = match probe(&mut probing)? {
        Probed::Understood(examinee) => examinee,
        Probed::Refused(reason) => {
            // A compiler that was stopped at the time limit has shown nothing about the solution.
            budget.check()?;
            report.verdict = Verdict::NotRun(reason);
            return Ok(());
        }
    };

    let mut examiner = Examiner::new(examinee, oracle, rules.is_strict);
    if domain.is_shift() && !rules.is_thorough && examiner.examinee.is_program() {
        let short = Plan::new(domain, PlanSize::SHORT, &probe_cases, &mut examiner.oracle)?;
        if needs_many_starts(&mut examiner, &short, rules)? {
            report.untried = plan.cases.len().saturating_sub(short.cases.len());
            report.cases = short.cases.len();
            plan = short;
        }
    }

    budget.begin("testing", Some(plan.cases.len() as u64));
    let outcome = try_plan(&mut examiner, &plan, rules);
    report.passed = plan.cases.iter().filter(|case| examiner.passed.contains(case)).count();
    outcome?;

    report.verdict = if let Some(reason) = examiner.breakdown.take() {
        Verdict::NotRun(reason)
    } else if examiner.failed.is_empty() {
        assert_eq!(report.passed, report.cases, "a case has neither passed nor failed");
        report.notes = notes_on_a_pass(&examiner, &probe_cases[0]);
        Verdict::Ok { is_proof: plan.is_complete }
    } else {
        budget.begin("looking for the smallest failure", None);
        blame(Search { domain, plan: &plan, examiner: &mut examiner }, rules)?
    };
    Ok(())
}

/// Whether a program would have to be started for a great many cases of the full plan.
fn needs_many_starts(examiner: &mut Examiner, short: &Plan, rules: &Rules) -> Result<bool> {
    if !examiner.examinee.takes_many() {
        return Ok(true);
    }
    if !rules.is_scored {
        return Ok(false);
    }
    // A true score needs every case, and each one that crashes or goes unanswered needs a start of its own.
    examiner.examine(&short.cases, Until::End)?;
    let breaks_its_run = |ending: &Ending, has_answer: bool| *ending != Ending::Finished || !has_answer;
    let mut responses = examiner.failed.values().map(|finding| &finding.response);
    Ok(responses.any(|response| breaks_its_run(&response.output.ending, response.reply.answer.is_some())))
}

fn try_plan(examiner: &mut Examiner, plan: &Plan, rules: &Rules) -> Result<()> {
    let until = if rules.is_scored { Until::End } else { Until::FirstFailure };
    examiner.examine(plan.small(), until)?;
    if rules.is_scored || examiner.failed.is_empty() {
        examiner.examine(plan.large(), until)?;
    }
    Ok(())
}

fn notes_on_a_pass(examiner: &Examiner, example: &Case) -> Vec<String> {
    let mut notes = vec![examiner.examinee.manner(example)];
    if let Some((case, response)) = &examiner.other_notation {
        let line = response.output.text.lines().nth(response.reply.lines.start).unwrap_or_default();
        let own = case.notation.write(case.start);
        notes.push(format!(
            "its answers, such as {}, are not written like {own}; --strict refuses that",
            quote(line.trim())
        ));
    }
    if examiner.examinee.frame().omits_start() {
        notes.push("its routes leave out their start".to_owned());
    }
    notes
}

/// The verdict on a solution that has failed some case.
fn blame(mut search: Search, rules: &Rules) -> Result<Verdict> {
    let failed: Vec<Case> = search.examiner.failed.keys().copied().collect();
    let mut smallest = search.examiner.oracle.sorted(failed, None)?[0];
    // A failure that is in hand stands, even if the time runs out while it is looked into.
    unless_out_of_time(search.minimise(&mut smallest))?;

    let finding = search.examiner.failed[&smallest].clone();
    let manner = search.examiner.examinee.manner(&smallest);
    if let Some(reason) = reason_not_to_blame(&finding, &mut search.examiner.oracle)? {
        let label = if search.examiner.examinee.is_program() { "printed:" } else { "returned:" };
        let output = quote(finding.response.output.text.trim());
        return Ok(Verdict::NotRun(format!("its answer to {smallest} cannot be told: {reason}\n{label:10}{output}")));
    }
    let mut failure = Failure::new(search.domain.subject, finding, rules.timeout)?;
    failure.slip = unless_out_of_time(search.slip(&smallest))?.flatten();
    failure.notes.extend(unless_out_of_time(search.advice_on_amounts(&smallest))?.flatten());
    if failure.slip.is_none() && failure.notes.is_empty() {
        failure.manner = Some(manner);
    }
    Ok(Verdict::Failed(Box::new(failure)))
}

/// Why the output of `finding` might be a right answer in a form that is not understood, if it might.
fn reason_not_to_blame(finding: &Finding, oracle: &mut Oracle) -> Result<Option<&'static str>> {
    let reply = &finding.response.reply;
    let is_special = match oracle.answer(&finding.case)? {
        Answer::None | Answer::Infinite | Answer::Number(0) => true,
        Answer::Route(route) => route.len() == 1,
        _ => false,
    };
    Ok(if !finding.response.output.ending.is_by_itself() {
        None
    } else if reply.is_ambiguous {
        Some("more than one thing that it returned could be the answer, so return the answer alone")
    } else if reply.is_unclear || (reply.is_unusual && reply.has_rivals) {
        Some("this output has something in or after the answer that the others lack")
    } else if reply.is_unusual && is_special {
        Some("it is in words of its own; --none names its text for \"there is none\"")
    } else {
        None
    })
}

/// The value of `result`, or `None` if it gave up.
fn unless_out_of_time<T>(result: Result<T>) -> Result<Option<T>> {
    match result {
        Ok(value) => Ok(Some(value)),
        Err(error) if error.kind() == ErrorKind::GaveUp => Ok(None),
        Err(error) => Err(error),
    }
}
