//! The deductions that solve a puzzle, in words, and its difficulty.

use std::fmt;

use super::clues::CluePuzzle;
use super::regions::RegionPuzzle;
use super::wording::{Names, sentences};
use crate::input::puzzle::{Clues, Regions};
use crate::questions::placements::PlaceOptions;
use crate::questions::tours::TourOptions;
use crate::solvers::deduction::{Difficulty, Step, explain, grade};
use crate::solvers::numbered_path::PathDeductions;
use crate::solvers::transversal::{ClassMarks, Conflicts};
use crate::{Budget, Error, Mover, Notation, Outcome, Result, Square};

/// Why a puzzle with stars has no steps and no difficulty.
pub(crate) const NO_DEDUCTIONS_FOR_STARS: &str = "the deductions and their difficulty are for one piece in each region, \
    and not for stars: for a Star Battle of one star, place the piece RF without stars";

/// How a person can solve a puzzle. It prints as numbered steps, and then the difficulty.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Explanation {
    steps: Vec<String>,
    filled: Vec<Option<Square>>,
    difficulty: Option<Difficulty>,
}

impl Explanation {
    fn new(steps: &[Step], names: &Names, difficulty: Option<Difficulty>) -> Self {
        let filled = |step: &Step| match *step {
            Step::Only { choice: (vertex, _), .. } | Step::WhatIf { right: (vertex, _), .. } => {
                Some(names.squares[vertex as usize])
            }
            _ => None,
        };
        Self { steps: sentences(steps, names), filled: steps.iter().map(filled).collect(), difficulty }
    }

    /// The deductions in order, as far as they go. A "what if" has a further line for each consequence.
    pub fn steps(&self) -> &[String] {
        &self.steps
    }

    /// For each of the [`steps`](Self::steps), the square that it fills with a number or a piece, if it fills one.
    pub fn filled(&self) -> &[Option<Square>] {
        &self.filled
    }

    /// The lowest level that solves the puzzle. `None` if it is past hard, or has not exactly one answer.
    pub fn difficulty(&self) -> Option<Difficulty> {
        self.difficulty
    }
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (number, step) in (1..).zip(&self.steps) {
            writeln!(f, "{number}. {}", step.replace('\n', "\n    "))?;
        }
        match self.difficulty {
            Some(difficulty) => write!(f, "difficulty: {difficulty}"),
            None => f.write_str("difficulty: none, since the deductions of a hard puzzle do not solve it"),
        }
    }
}

impl Mover {
    /// The deductions that number the blanks of `clues`, unless it is plain that the board has no tour at all.
    ///
    /// # Errors
    /// As for [`tour_by_clues`](Self::tour_by_clues), and if `options` ask for a symmetry.
    pub fn explain_clues(
        &self,
        clues: &Clues,
        options: &TourOptions,
        notation: &Notation,
        budget: &Budget,
    ) -> Result<Outcome<Explanation>> {
        refuse_symmetry(options.symmetry().is_plain())?;
        let puzzle = match CluePuzzle::new(self, clues, options, budget)? {
            Outcome::Found(puzzle) => puzzle,
            Outcome::Impossible(reason) => return Ok(Outcome::Impossible(reason)),
        };
        budget.begin("making deductions", None);
        let deductions = PathDeductions::new(&puzzle.moves, options.closed);
        let squares: Vec<_> = puzzle.moves.vertices().map(|vertex| puzzle.arena.square(vertex)).collect();
        let names = Names { notation, squares: &squares, regions: Vec::new(), families: &[], has_stars: false };
        let steps = deductions.explain(&puzzle.clues, budget)?;
        Ok(Outcome::Found(Explanation::new(&steps, &names, deductions.grade(&puzzle.clues, budget)?)))
    }

    /// The deductions that put a piece in each of the `regions`, unless `options` alone leave no answer.
    ///
    /// # Errors
    /// As for [`place_by_regions`](Self::place_by_regions), if `options` ask for a symmetry, and if the regions have
    /// stars.
    pub fn explain_regions(
        &self,
        regions: &Regions,
        options: &PlaceOptions,
        notation: &Notation,
        budget: &Budget,
    ) -> Result<Outcome<Explanation>> {
        refuse_symmetry(options.symmetry().is_plain())?;
        if regions.stars().is_some() {
            return Err(Error::input(NO_DEDUCTIONS_FOR_STARS));
        }
        let puzzle = match RegionPuzzle::new(self, regions, options, budget)? {
            Outcome::Found(puzzle) => puzzle,
            Outcome::Impossible(reason) => return Ok(Outcome::Impossible(reason)),
        };
        budget.begin("making deductions", None);
        let conflicts = Conflicts::new(&puzzle.relation);
        let marks = ClassMarks::new(&conflicts, &puzzle.classes);
        let regions = regions.iter().map(|(name, _)| name).collect();
        let families = &puzzle.relation.families;
        let names = Names { notation, squares: &puzzle.squares, regions, families, has_stars: false };
        let steps = explain(marks.clone(), budget)?;
        Ok(Outcome::Found(Explanation::new(&steps, &names, grade(marks, budget)?)))
    }
}

fn refuse_symmetry(is_plain: bool) -> Result<()> {
    if is_plain { Ok(()) } else { Err(Error::input("the deductions of a puzzle use no symmetry: leave it out")) }
}
