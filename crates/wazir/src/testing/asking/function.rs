//! Probing and asking a function. Only the value that it returns counts.

use std::time::Duration;

use super::trial::{Trial, in_other_order, other_order_refusal};
use super::{Examinee, FIRST_RUN_PATIENCE, MOST_HANGS, Probed, Probing, Response, RunResult};
use crate::Result;
use crate::testing::case::Case;
use crate::testing::probes::Probe;
use crate::testing::reading::Frame;
use crate::testing::signature::write_call;
use crate::testing::solution::{Ending, Output};

/// Calls the function on lists of cases, as [`Function::call`](crate::testing::Function::call) does.
type CallLists<'a> = dyn FnMut(&[&[Case]], Duration) -> Vec<Vec<Output>> + 'a;

/// A function, and how it takes a case.
pub(in crate::testing) struct Caller<'a> {
    pub(in crate::testing) name: String,
    /// It takes a pair as two numbers.
    pub(in crate::testing) splits_pairs: bool,
    /// What a refusal ends with.
    pub(in crate::testing) advice: String,
    pub(in crate::testing) call: Box<CallLists<'a>>,
}

impl Caller<'_> {
    fn describe(&self, case: &Case) -> String {
        format!("{}{}", self.name, write_call(&case.arguments(self.splits_pairs)))
    }
}

struct FunctionExaminee<'a> {
    caller: Caller<'a>,
    frame: Frame<'a>,
    timeout: Duration,
}

/// Calls the function on the probes, to see whether and how it answers.
pub(in crate::testing) fn probe_function<'a>(
    mut caller: Caller<'a>,
    probing: &mut Probing<'a, '_>,
) -> Result<Probed<'a>> {
    let probes = probing.probes;
    let mut hangs = 0;
    let trial = try_probes(&mut caller, probing, probes, &mut hangs)?;

    if !trial.is_mostly_right()
        && hangs < MOST_HANGS
        && let Some(other) = in_other_order(probes)
        && try_probes(&mut caller, probing, &other, &mut hangs)?.right == other.len()
    {
        return Ok(Probed::Refused(other_order_refusal(probes, &other)));
    }
    if let Some(objection) = trial.objection {
        let refusal = trial.refusal(objection, &caller.describe(&probes[0].case), "returned");
        return Ok(Probed::Refused(refusal + &caller.advice));
    }
    Ok(Probed::Understood(Box::new(FunctionExaminee { caller, frame: trial.frame, timeout: probing.timeout })))
}

fn try_probes<'a>(
    caller: &mut Caller,
    probing: &mut Probing<'a, '_>,
    probes: &[Probe],
    hangs: &mut usize,
) -> Result<Trial<'a>> {
    let cases: Vec<Case> = probes.iter().map(|probe| probe.case).collect();
    let mut outputs: Vec<Output> = Vec::new();
    while outputs.len() < cases.len() && *hangs < MOST_HANGS {
        // The first call goes alone, so that only it has the longer wait.
        let (untried, patience) = match outputs.len() {
            0 => (&cases[..1], FIRST_RUN_PATIENCE),
            tried => (&cases[tried..], 1),
        };
        let lists = (caller.call)(&[untried], probing.timeout.saturating_mul(patience));
        probing.oracle.budget.check()?;
        outputs.extend(lists.into_iter().flatten());
        match outputs.last().map(|output| &output.ending) {
            Some(Ending::TimedOut) => *hangs += 1,
            Some(Ending::NotStarted(_)) => break,
            _ => {}
        }
    }
    Trial::new(probing, probes, outputs, true)
}

impl<'a> Examinee<'a> for FunctionExaminee<'a> {
    fn ask(&mut self, runs: &[&[Case]]) -> Vec<RunResult> {
        let lists = (self.caller.call)(runs, self.timeout);
        let respond = |(case, output): (&Case, Output)| {
            let mut reply = self.frame.read(case, &output);
            let is_structure = output.text.ends_with([']', ')', '}']);
            // A second answer where the probes had one is a fault of its own.
            reply.is_ambiguous = is_structure && reply.has_rivals && !reply.is_doubled;
            Response { reply, output }
        };
        let read = |(cases, outputs): (&&[Case], Vec<Output>)| cases.iter().zip(outputs).map(respond).collect();
        runs.iter().zip(lists).map(read).map(RunResult::Apart).collect()
    }

    fn takes_many(&self) -> bool {
        true
    }

    fn is_program(&self) -> bool {
        false
    }

    fn frame(&self) -> &Frame<'a> {
        &self.frame
    }

    fn manner(&self, case: &Case) -> String {
        format!("it was called like {}", self.caller.describe(case))
    }
}
