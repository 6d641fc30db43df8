//! The deductions that solve a puzzle, one at a time and the easiest first.

use super::grade::{Ending, WhatIf, what_ifs};
use super::marks::{Choice, Elimination, Need, PencilMarks};
use crate::{Budget, Result};

/// One deduction.
pub(crate) enum Step {
    /// `need` has only this `choice`.
    Only {
        need: Need,
        choice: Choice,
    },
    Elimination(Elimination),
    /// `need` has two choices. The `wrong` one has `consequences` that end in a contradiction.
    WhatIf {
        need: Need,
        wrong: Choice,
        consequences: Vec<Step>,
        right: Choice,
    },
    /// This need has no choice left.
    Contradiction(Need),
    /// No deduction goes further.
    Stuck,
}

/// The steps as far as they go. They have more than one "what if" only if no single one is enough.
pub(crate) fn explain<M: PencilMarks>(mut marks: M, budget: &Budget) -> Result<Vec<Step>> {
    let mut steps = Vec::new();
    while follow(&mut marks, &mut steps, budget)? == Ending::Stuck {
        let best = what_ifs(&marks, budget)?.into_iter().max_by_key(|what_if| (what_if.is_enough, what_if.left));
        let Some(WhatIf { need, wrong, right, .. }) = best else {
            steps.push(Step::Stuck);
            break;
        };
        let mut trial = marks.clone();
        trial.take(wrong);
        let mut consequences = Vec::new();
        follow(&mut trial, &mut consequences, budget)?;
        steps.push(Step::WhatIf { need, wrong, consequences, right });
        marks.take(right);
    }
    Ok(steps)
}

/// The medium deductions that lead to an easy one, and then that one. If none do, all that can be made.
pub(crate) fn next_choice<M: PencilMarks>(mut marks: M, budget: &Budget) -> Result<Vec<Step>> {
    marks.tidy();
    let mut steps = if marks.scarce(1).is_empty() { medium_steps(&mut marks, budget)? } else { Vec::new() };
    steps.extend(easy_step(&mut marks));
    Ok(steps)
}

/// Makes easy and medium deductions, and adds them to `steps`.
fn follow<M: PencilMarks>(marks: &mut M, steps: &mut Vec<Step>, budget: &Budget) -> Result<Ending> {
    loop {
        budget.check()?;
        marks.tidy();
        if let Some(step) = easy_step(marks) {
            let is_contradiction = matches!(step, Step::Contradiction(_));
            steps.push(step);
            if is_contradiction {
                return Ok(Ending::Contradiction);
            }
        } else if marks.left() == 0 {
            return Ok(Ending::Solved);
        } else {
            steps.extend(medium_steps(marks, budget)?);
            if marks.scarce(1).is_empty() {
                return Ok(Ending::Stuck);
            }
        }
    }
}

/// Finds a need that has no choice, or else takes the only choice of a need, if there is one.
fn easy_step<M: PencilMarks>(marks: &mut M) -> Option<Step> {
    let need = marks.scarce(1).into_iter().min_by_key(|&need| marks.choices(need).len())?;
    let Some(&choice) = marks.choices(need).first() else { return Some(Step::Contradiction(need)) };
    marks.take(choice);
    Some(Step::Only { need, choice })
}

/// Makes the medium deductions at the [`useful_spots`].
fn medium_steps<M: PencilMarks>(marks: &mut M, budget: &Budget) -> Result<Vec<Step>> {
    let spots = useful_spots(marks, budget)?;
    Ok(eliminate_at(marks, &spots).into_iter().map(Step::Elimination).collect())
}

/// The spots of a few medium deductions that lead to an easy one. If none do, the spots of all that can be made.
fn useful_spots<M: PencilMarks>(marks: &M, budget: &Budget) -> Result<Vec<usize>> {
    let mut trial = marks.clone();
    let mut spots = Vec::new();
    let mut idle_spots = 0;
    for spot in (0..marks.spots()).cycle() {
        if idle_spots == marks.spots() {
            return Ok(spots);
        }
        if eliminate_at(&mut trial, &[spot]).is_empty() {
            idle_spots += 1;
            continue;
        }
        budget.check()?;
        idle_spots = 0;
        spots.push(spot);
        if !trial.scarce(1).is_empty() {
            break;
        }
    }
    // Leave out each deduction that the easy one does not rest on.
    for index in (0..spots.len()).rev() {
        budget.check()?;
        let others = [&spots[..index], &spots[index + 1..]].concat();
        trial = marks.clone();
        eliminate_at(&mut trial, &others);
        if !trial.scarce(1).is_empty() {
            spots = others;
        }
    }
    Ok(spots)
}

/// Makes the medium deduction at each of `spots` in turn, where there is one.
fn eliminate_at<M: PencilMarks>(marks: &mut M, spots: &[usize]) -> Vec<Elimination> {
    let mut made = Vec::new();
    for &spot in spots {
        if let Some(elimination) = marks.eliminate(spot) {
            marks.tidy();
            made.push(elimination);
        }
    }
    made
}
