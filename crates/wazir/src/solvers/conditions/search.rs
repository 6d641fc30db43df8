//! Finding, listing and counting the solutions of a problem.
//!
//! The solver sees only the first solution of each class under the symmetries. The others are its images.

use super::encoding::Encoding;
use super::problem::Problem;
use crate::budget::Reservation;
use crate::solvers::clauses::{Model, Optimum, Permutation, Solution, Solutions, images};
use crate::{Budget, Error, Result};

/// The most symmetries to keep, with the exchanges of armies.
const MOST_SYMMETRIES: usize = 6000;

/// Why a search for the best size stopped, and what it knew by then.
pub(crate) struct Unproven {
    pub error: Error,
    /// The best solution so far, and a size that none is better than.
    pub known: Option<(Solution, usize)>,
}

impl From<Error> for Unproven {
    fn from(error: Error) -> Self {
        Self { error, known: None }
    }
}

impl Problem {
    /// A solution of the best size, if there is any.
    pub fn best(&self, budget: &Budget) -> Result<Option<Solution>, Unproven> {
        self.require_room_to_count(self.size_bound())?;
        let mut encoding = Encoding::new(self, budget)?;
        let size = encoding.size(self.size_bound())?;
        let mut model = encoding.model;
        Group::new(self, false, budget)?.break_in(&mut model)?;
        let mut optimum = Optimum::new(size, self.cover.is_none());
        budget.begin("searching", None);
        match optimum.search(&mut model) {
            Ok(()) => Ok(optimum.best),
            Err(error) => {
                let bound = optimum.bound();
                Err(Unproven { error, known: optimum.best.map(|best| (best, bound)) })
            }
        }
    }

    /// The solutions of one `size`, or with `None` of any. If `distinct`, one of each class under the symmetries and
    /// the exchanges of armies.
    pub fn solutions(&self, size: Option<usize>, distinct: bool, budget: &Budget) -> Result<ProblemSolutions> {
        let group = Group::new(self, distinct, budget)?;
        if distinct {
            budget.record_symmetries(self.symmetries.len() + 1);
        }
        let mut model = self.model(size, budget)?;
        group.break_in(&mut model)?;
        budget.begin("searching", None);
        let solutions = Solutions::new(model, size.is_some() || !self.quotas.is_empty());
        Ok(ProblemSolutions { solutions, group, distinct, waiting: Vec::new(), budget: budget.clone() })
    }

    /// The number of pieces in one army of `solution`.
    pub fn size_of(&self, solution: &Solution) -> usize {
        solution.partition_point(|&choice| (choice as usize) < self.len())
    }

    fn model(&self, size: Option<usize>, budget: &Budget) -> Result<Model> {
        let most = self.size_bound();
        match size {
            Some(size) if size > most => {
                let mut model = Model::new(self.kinds() * self.len(), budget)?;
                model.clause([])?;
                return Ok(model);
            }
            Some(size) => self.require_room_to_count(size)?,
            None if self.armies > 1 => self.require_room_to_count(most)?,
            None => {}
        }
        let mut encoding = Encoding::new(self, budget)?;
        match size {
            Some(size) => {
                let count = encoding.size(size)?;
                encoding.model.clause([count.at_least(size)])?;
            }
            None if self.armies > 1 => drop(encoding.size(most)?),
            None => {}
        }
        Ok(encoding.model)
    }

    /// Refuses to count the pieces of each army up to `most`, if that alone would make the model too large.
    fn require_room_to_count(&self, most: usize) -> Result<()> {
        Model::require_room(self.len() as u64 * (self.armies * most + self.blockers) as u64)
    }
}

/// The symmetries of the choices that a search uses.
struct Group {
    /// With the identity they are a group.
    permutations: Vec<Permutation>,
    /// The permutation that must leave a solution as it is.
    kept: Option<Permutation>,
    _memory: Reservation,
}

impl Group {
    /// It may be a subgroup, unless the solutions are to be `distinct`.
    fn new(problem: &Problem, distinct: bool, budget: &Budget) -> Result<Self> {
        let kept = problem.kept.as_ref().map(|kept| problem.on_choices(kept, &[]));
        let order = problem.group_order();
        if order > MOST_SYMMETRIES && distinct {
            return Err(Error::limit(format!(
                "the board's symmetries and the exchanges of armies are past the limit of {MOST_SYMMETRIES} for \
                 distinct answers"
            )));
        }
        if order > MOST_SYMMETRIES || kept.is_some() && !distinct {
            return Ok(Self { permutations: Vec::new(), kept, _memory: budget.reserve(0)? });
        }
        // Each permutation may also give one image of a solution.
        let _memory = budget.reserve(8 * (order * problem.kinds() * problem.len()) as u64)?;
        Ok(Self { permutations: problem.symmetries_of_choices(), kept, _memory })
    }

    fn break_in(&self, model: &mut Model) -> Result<()> {
        // The first of a class need not have the symmetry that is asked.
        if self.kept.is_some() { Ok(()) } else { model.break_symmetries(&self.permutations) }
    }

    /// The solutions in the class of `solution`, from the first.
    fn class_of(&self, solution: &Solution) -> Vec<Solution> {
        let mut class = images(solution, &self.permutations);
        class.retain(|image| images(image, self.kept.as_slice()).len() == 1);
        class
    }
}

/// The solutions of a problem, in an order that depends on the problem alone. It ends after an error.
pub(crate) struct ProblemSolutions {
    solutions: Solutions,
    group: Group,
    distinct: bool,
    /// The solutions of the last class that are yet to be listed, the next one last.
    waiting: Vec<Solution>,
    budget: Budget,
}

impl ProblemSolutions {
    /// The wanted solutions of the next class.
    fn next_class(&mut self) -> Result<Option<Vec<Solution>>> {
        while let Some(solution) = self.solutions.next().transpose()? {
            let mut class = self.group.class_of(&solution);
            if class[0] != solution {
                continue;
            }
            if self.distinct {
                class.truncate(1);
            }
            self.budget.advance(class.len() as u64)?;
            return Ok(Some(class));
        }
        Ok(None)
    }

    /// Calls `visit` with each class, as its first solution and its number of solutions.
    pub fn tally(mut self, mut visit: impl FnMut(&Solution, u64)) -> Result<()> {
        while let Some(class) = self.next_class()? {
            visit(&class[0], class.len() as u64);
        }
        Ok(())
    }
}

impl Iterator for ProblemSolutions {
    type Item = Result<Solution>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.waiting.is_empty() {
            // A list may go on for as long as it finds solutions.
            self.solutions.renew_work_limit();
            match self.next_class() {
                Ok(class) => self.waiting.extend(class?.into_iter().rev()),
                Err(error) => {
                    self.solutions.stop();
                    return Some(Err(error));
                }
            }
        }
        self.waiting.pop().map(Ok)
    }
}
