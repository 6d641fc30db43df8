//! Running a solution on a list of cases, and keeping a record of which it passes.
//!
//! A run of many cases that goes wrong seldom says where. Output is lost in a buffer when a program crashes or
//! hangs, and a missing line puts every later answer beside the wrong case. So such a run is split into pieces,
//! down to single cases.

use std::collections::VecDeque;
use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::asking::{Examinee, MOST_HANGS, Response, RunResult};
use super::case::Case;
use super::oracle::Oracle;
use super::solution::Ending;
use crate::Result;

/// A list of cases is dealt into about so many runs, and a tangled run is split into as many pieces.
const PIECES: usize = 8;
/// Up to so many cases go in one run, so that what a solution wrongly keeps from case to case is seen.
const NARROWEST_RUN: usize = 256;
/// A run asks for about this many cases at most, or for lists of so many squares.
const WIDEST_RUN: usize = 20_000;
/// Runs are handed over in waves, for the front end to share among its cores. The first wave is small, so that an
/// early failure is found soon, and each is twice the last up to the largest.
const FIRST_WAVE: usize = 16;
const LARGEST_WAVE: usize = 256;

/// When to stop going through a list of cases.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Until {
    /// Once it is known which case is the first to fail.
    FirstFailure,
    /// At its end, or after [`MOST_HANGS`].
    End,
}

/// A case that a solution has failed, and what was seen of it.
#[derive(Clone, Debug)]
pub(super) struct Finding {
    pub(super) case: Case,
    pub(super) response: Response,
    /// The solution passes this case alone, and fails it after others.
    pub(super) needs_earlier_cases: bool,
}

pub(super) struct Examiner<'a> {
    pub(super) examinee: Box<dyn Examinee<'a> + 'a>,
    pub(super) oracle: Oracle<'a>,
    /// An answer in another notation is wrong.
    is_strict: bool,
    pub(super) passed: FxHashSet<Case>,
    pub(super) failed: FxHashMap<Case, Finding>,
    /// A response that passed, though it is in another notation.
    pub(super) other_notation: Option<(Case, Response)>,
    /// Why the solution could no longer be started, if so. Nothing more is asked then.
    pub(super) breakdown: Option<String>,
    hangs: usize,
}

impl<'a> Examiner<'a> {
    pub(super) fn new(examinee: Box<dyn Examinee<'a> + 'a>, oracle: Oracle<'a>, is_strict: bool) -> Self {
        Self {
            examinee,
            oracle,
            is_strict,
            passed: FxHashSet::default(),
            failed: FxHashMap::default(),
            other_notation: None,
            breakdown: None,
            hangs: 0,
        }
    }

    /// The first of `cases` that fails.
    pub(super) fn first_failure(&mut self, cases: &[Case]) -> Result<Option<Case>> {
        self.examine(cases, Until::FirstFailure)?;
        Ok(cases.iter().copied().find(|case| self.failed.contains_key(case)))
    }

    /// Tries those of `cases` that have not been tried, in their order.
    pub(super) fn examine(&mut self, cases: &[Case], until: Until) -> Result<()> {
        let cases = self.untried(cases, until);
        let width = self.width(&cases)?;
        let mut queue: VecDeque<Range<usize>> = split(0..cases.len(), width).collect();
        let mut wave = FIRST_WAVE;
        while !queue.is_empty() && self.breakdown.is_none() && (until != Until::End || self.hangs < MOST_HANGS) {
            let runs: Vec<&[Case]> = queue.iter().take(wave).map(|run| &cases[run.clone()]).collect();
            let results = self.examinee.ask(&runs);
            self.oracle.budget.check()?;
            wave = (2 * wave).min(LARGEST_WAVE);

            let asked: Vec<Range<usize>> = queue.drain(..results.len()).collect();
            let mut retries = Vec::new();
            for (run, result) in asked.into_iter().zip(results) {
                retries.extend(self.settle(&cases, run.clone(), result)?);
                let failure = run.into_iter().find(|&index| self.failed.contains_key(&cases[index]));
                if let Some(index) = failure.filter(|_| until == Until::FirstFailure) {
                    retries.retain(|retry| retry.start < index);
                    queue.clear();
                    break;
                }
            }
            for retry in retries.into_iter().rev() {
                queue.push_front(retry);
            }
        }
        Ok(())
    }

    /// The cases that have no result yet, without repeats, up to a known failure if that is where to stop.
    fn untried(&self, cases: &[Case], until: Until) -> Vec<Case> {
        let wanted = cases.iter().take_while(|case| until == Until::End || !self.failed.contains_key(case));
        let mut seen = FxHashSet::default();
        let is_new = |case: &Case| !self.passed.contains(case) && !self.failed.contains_key(case) && seen.insert(*case);
        wanted.copied().filter(is_new).collect()
    }

    /// How many of `cases` go in one run.
    fn width(&mut self, cases: &[Case]) -> Result<usize> {
        let Some(first) = cases.first().filter(|_| self.examinee.takes_many()) else { return Ok(1) };
        let answer_length = self.oracle.answer(first)?.squares().len().max(1);
        let widest = (WIDEST_RUN / answer_length).max(1);
        Ok(cases.len().div_ceil(PIECES).max(NARROWEST_RUN).min(widest))
    }

    /// Records what `result` shows of the cases of `run`, and returns the parts of it that must be run again.
    fn settle(&mut self, cases: &[Case], run: Range<usize>, result: RunResult) -> Result<Vec<Range<usize>>> {
        let responses = match result {
            RunResult::Apart(responses) => responses,
            RunResult::Tangled { reached } => return Ok(pieces(run, reached)),
        };
        let own_cases = &cases[run.clone()];
        let mut are_right = Vec::new();
        for (case, response) in own_cases.iter().zip(&responses) {
            are_right.push(self.is_right(case, response)?);
        }
        let answered = responses.len();

        // The first fault of a run is tried again, to see whether it is the case's own.
        let mut needs_earlier_cases = false;
        if let Some(index) = are_right.iter().position(|is_right| !is_right).filter(|&index| index > 0)
            && self.passes_last(&own_cases[index..=index])? == Some(true)
        {
            let has_hung = responses[index].output.ending == Ending::TimedOut;
            match self.passes_last(&own_cases[..=index])? {
                // Its answers are not all of one length, and only happened to add up.
                None => return Ok(pieces(run, None)),
                // The machine was busy.
                Some(true) if has_hung => are_right[index] = true,
                Some(_) => needs_earlier_cases = true,
            }
        }
        for ((&case, response), is_right) in own_cases.iter().zip(responses).zip(are_right) {
            self.record(Finding { case, response, needs_earlier_cases }, is_right);
        }
        self.oracle.budget.advance(answered as u64)?;
        let rest = run.start + answered..run.end;
        Ok(if rest.is_empty() { Vec::new() } else { vec![rest] })
    }

    /// Whether the last of `cases` is answered rightly in a run of just these. It is `None` if that run is tangled.
    fn passes_last(&mut self, cases: &[Case]) -> Result<Option<bool>> {
        let result = self.examinee.ask(&[cases]).pop();
        self.oracle.budget.check()?;
        let Some(RunResult::Apart(responses)) = result else { return Ok(None) };
        let last = cases.len() - 1;
        responses.get(last).map(|response| self.is_right(&cases[last], response)).transpose()
    }

    fn is_right(&mut self, case: &Case, response: &Response) -> Result<bool> {
        let reply = &response.reply;
        let is_in_doubt = reply.is_doubled || reply.is_unclear || reply.is_ambiguous;
        let is_badly_written = is_in_doubt || (self.is_strict && reply.is_in_another_notation);
        match &reply.answer {
            Some(answer) if response.output.ending.is_by_itself() && !is_badly_written => {
                self.oracle.accepts(case, answer)
            }
            _ => Ok(false),
        }
    }

    fn record(&mut self, finding: Finding, is_right: bool) {
        if is_right {
            self.passed.insert(finding.case);
            if finding.response.reply.is_in_another_notation && self.other_notation.is_none() {
                self.other_notation = Some((finding.case, finding.response));
            }
        } else if let Ending::NotStarted(reason) = finding.response.output.ending {
            self.breakdown = Some(reason);
        } else {
            self.hangs += usize::from(finding.response.output.ending == Ending::TimedOut);
            self.failed.insert(finding.case, finding);
        }
    }
}

/// `run` in pieces of `width` cases.
fn split(run: Range<usize>, width: usize) -> impl Iterator<Item = Range<usize>> {
    let end = run.end;
    run.step_by(width.max(1)).map(move |start| start..end.min(start + width))
}

/// The pieces of a tangled `run`. If it seems to have stopped after `reached` cases, the next case goes alone.
fn pieces(run: Range<usize>, reached: Option<usize>) -> Vec<Range<usize>> {
    let mut pieces = Vec::new();
    let mut rest = run.clone();
    if let Some(reached) = reached {
        let suspect = run.start + reached;
        pieces.push(run.start..suspect);
        pieces.push(suspect..suspect + 1);
        rest.start = suspect + 1;
    }
    let width = rest.len().div_ceil(PIECES);
    pieces.extend(split(rest, width));
    pieces.retain(|piece| !piece.is_empty());
    pieces
}
