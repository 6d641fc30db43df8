//! A solution in which a count is highest or lowest, with the proof of that.
//!
//! Short searches first narrow the gap between the best solution and the bound, from both ends, so that a search
//! which gives up has both to show. Then each search asks for a better solution than the last, until there is none.

use batsat::Lit;

use super::cardinality::Count;
use super::model::{Model, Solution};
use crate::Result;
use crate::solvers::sat::Answer;

/// The conflicts of each short search.
const SHORT_SEARCH: u64 = 300;

/// What is known of the best value of a count.
pub(crate) struct Optimum {
    count: Count,
    maximises: bool,
    /// The best solution so far.
    pub best: Option<Solution>,
    /// The score of `best`. A *score* is the count, or if that is minimised, how far it is below its highest value.
    score: usize,
    /// No solution has a higher score.
    score_bound: usize,
}

impl Optimum {
    /// No solution may be past the cap of `count`.
    pub fn new(count: Count, maximises: bool) -> Self {
        Self { score_bound: count.most(), count, maximises, best: None, score: 0 }
    }

    /// No solution has a better count than this.
    pub fn bound(&self) -> usize {
        if self.maximises { self.score_bound } else { self.count.most() - self.score_bound }
    }

    /// Searches until the best solution meets the bound, or it is proven that there is no solution.
    pub fn search(&mut self, model: &mut Model) -> Result<()> {
        let Some(first) = model.solve(&[])? else { return Ok(()) };
        self.improve(first, model);
        // The step to the next target doubles after a success, and is halved after a failure.
        let mut step = 1;
        while step > 0 && self.score < self.score_bound {
            let target = self.score_bound.min(self.score + step);
            step = if self.try_briefly(target, model)? { 2 * step } else { step / 2 };
        }
        // The lowest score that a short search may yet refute.
        let mut refutable = self.score + 2;
        while refutable <= self.score_bound {
            let target = (refutable + self.score_bound).div_ceil(2);
            self.try_briefly(target, model)?;
            if self.score_bound >= target {
                refutable = target.max(self.score) + 1;
            }
        }
        while self.score < self.score_bound {
            match model.solve(&[self.scores(self.score + 1)])? {
                Some(solution) => self.improve(solution, model),
                None => self.score_bound = self.score,
            }
        }
        Ok(())
    }

    /// Whether a short search finds a solution that scores `target` or more.
    fn try_briefly(&mut self, target: usize, model: &mut Model) -> Result<bool> {
        match model.solve_within(&[self.scores(target)], SHORT_SEARCH)? {
            Answer::Found(solution) => self.improve(solution, model),
            Answer::Refuted => self.score_bound = target - 1,
            Answer::Undecided => {}
        }
        Ok(self.score >= target)
    }

    /// Takes the `solution` that `model` has just found as the best.
    fn improve(&mut self, solution: Solution, model: &Model) {
        self.score = (1..=self.count.most()).take_while(|&score| model.is_true(self.scores(score))).count();
        self.best = Some(solution);
    }

    /// The literal that says that the score is `least` or more.
    fn scores(&self, least: usize) -> Lit {
        if self.maximises { self.count.at_least(least) } else { !self.count.at_least(self.count.most() - least + 1) }
    }
}
