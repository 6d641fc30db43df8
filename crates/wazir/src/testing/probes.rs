//! The few easy cases on which wazir learns how a solution reads and prints.
//!
//! They serve two ends. Some differ from the first in one coordinate or amount only, which shows whether the
//! solution has read that part of the case. The others differ in everything, so that a part of the output that is
//! the same on all of them, or repeats the case on all of them, does not do so by chance.

use fastrand::Rng;

use super::case::Case;
use super::domain::{Domain, shuffle};
use super::oracle::{Answer, Oracle};
use crate::{Error, Result, Square};

/// How many probes there are, if the question has as many cases.
const PROBES: usize = 14;
/// How many random cases they are picked from.
const CANDIDATES: usize = 64;
/// How many probes vary each part of the first.
const VARIANTS: usize = 2;
/// The first probes lie within so many lines of a corner, where even a slow solution is quick.
const DEPTH: i64 = 4;

/// One number of a case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Part {
    StartColumn,
    StartRow,
    GoalColumn,
    GoalRow,
    Rows,
    Columns,
}

impl Part {
    const ALL: [Self; 6] =
        [Self::StartColumn, Self::StartRow, Self::GoalColumn, Self::GoalRow, Self::Rows, Self::Columns];

    pub(super) fn words(self) -> &'static str {
        match self {
            Self::StartColumn => "the start's column",
            Self::StartRow => "the start's row",
            Self::GoalColumn => "the goal's column",
            Self::GoalRow => "the goal's row",
            Self::Rows => "the number of rows",
            Self::Columns => "the number of columns",
        }
    }

    /// `case` with this part taken from `other`.
    fn replace(self, domain: &Domain, case: &Case, other: &Case) -> Case {
        let mut start = case.start;
        let mut to = case.to();
        let mut amounts = (case.rows(), case.columns());
        match self {
            Self::StartColumn => start.column = other.start.column,
            Self::StartRow => start.row = other.start.row,
            Self::GoalColumn => to.column = other.to().column,
            Self::GoalRow => to.row = other.to().row,
            Self::Rows => amounts.0 = other.rows(),
            Self::Columns => amounts.1 = other.columns(),
        }
        domain.case(start, to, amounts)
    }
}

#[derive(Clone)]
pub(super) struct Probe {
    pub(super) case: Case,
    pub(super) expected: Answer,
    /// The one part in which it differs from the first probe, if it is such a variant. Its answer differs too.
    pub(super) varies: Option<Part>,
}

/// The probes of `domain`. They are distinct, and at least one.
pub(super) fn choose(domain: &Domain, oracle: &mut Oracle) -> Result<Vec<Probe>> {
    let candidates = candidates(domain, oracle)?;
    let Some(first) = candidates.first() else {
        return Err(Error::input("no empty square was found, so there is no case to test"));
    };
    let mut probes = vec![Probe { case: first.case, expected: first.expected.clone(), varies: None }];

    for part in Part::ALL {
        let mut found = 0;
        for other in &candidates {
            let case = part.replace(domain, &first.case, &other.case);
            if found == VARIANTS || !domain.allows(&case) || probes.iter().any(|probe| probe.case == case) {
                continue;
            }
            let expected = oracle.answer(&case)?;
            if expected != first.expected && expected != Answer::None {
                probes.push(Probe { case, expected, varies: Some(part) });
                found += 1;
            }
        }
    }

    // An answer that no probe has yet tells the most, so those are taken first.
    for wants_new_answer in [true, false] {
        for candidate in &candidates {
            let is_known_case = probes.iter().any(|probe| probe.case == candidate.case);
            let is_known_answer = probes.iter().any(|probe| probe.expected == candidate.expected);
            let is_wanted = !(is_known_case || (wants_new_answer && is_known_answer));
            if probes.len() < PROBES && is_wanted {
                probes.push(Probe { case: candidate.case, expected: candidate.expected.clone(), varies: None });
            }
        }
    }
    Ok(probes)
}

/// Easy cases in a fixed random order, with those whose answer is ordinary first.
fn candidates(domain: &Domain, oracle: &mut Oracle) -> Result<Vec<Probe>> {
    let mut rng = Rng::with_seed(1);
    let mut squares = domain.near_corners(DEPTH);
    if squares.is_empty() {
        squares = domain.all().unwrap_or_default().iter().map(Case::to).collect();
    }
    let Some(&lowest) = squares.first() else { return Ok(Vec::new()) };
    // A shift from near the first square by a few steps crosses no edge, so most faulty solutions get it right.
    let is_near_lowest = |square: &Square| lowest.to(*square).length() < if domain.is_shift() { DEPTH } else { 8 };
    squares.retain(is_near_lowest);
    shuffle(&mut squares, &mut rng);

    let mut candidates = Vec::new();
    for turn in 0..CANDIDATES {
        let start = squares[turn % squares.len()];
        let to = squares[rng.u32(..) as usize % squares.len()];
        let amounts = (easy_amount(domain, &mut rng), easy_amount(domain, &mut rng));
        let case = domain.case(start, to, amounts);
        candidates.push(Probe { case, expected: oracle.answer(&case)?, varies: None });
    }
    candidates.sort_by_key(|probe| !is_ordinary(probe));
    Ok(candidates)
}

/// An amount from 1 to 4, or the nearest to those that is in range.
fn easy_amount(domain: &Domain, rng: &mut Rng) -> i64 {
    let least = domain.least_amount();
    let step = rng.i64(1..=4);
    let amount = if least < *domain.amounts.end() { least.saturating_add(step) } else { least.saturating_sub(step) };
    amount.clamp(*domain.amounts.start(), *domain.amounts.end())
}

/// Whether a solution is unlikely to treat the case as special, as it may "none" or a route of one move.
fn is_ordinary(probe: &Probe) -> bool {
    match &probe.expected {
        Answer::None => false,
        Answer::Route(route) => route.len() > 2,
        _ => probe.case.to != Some(probe.case.start),
    }
}
