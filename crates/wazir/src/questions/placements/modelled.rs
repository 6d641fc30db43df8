//! Finding, counting and listing the answers under [conditions](super::conditions).

use std::collections::BTreeMap;

use num_bigint::BigUint;

use super::answer::{PlacementCount, Placements, Unfinished};
use super::conditions::{Conditions, Modelled};
use super::options::Pieces;
use crate::engine::Shard;
use crate::solvers::clauses::Solution;
use crate::solvers::conditions::Unproven;
use crate::{Budget, Error, Mover, Outcome, Reason, Result};

/// Turns a solution into an answer.
pub(super) type Decode<T> = fn(&Modelled, &Solution) -> T;

/// How many pieces the answers have.
#[derive(Clone, Copy)]
enum Sizes {
    Exactly(usize),
    Any,
    /// The best number was asked, but there is no answer of any.
    None,
}

impl Conditions {
    /// One answer: of the size that is asked, or else a best one.
    pub(super) fn find<T>(
        &self,
        mover: &Mover,
        decode: Decode<T>,
        budget: &Budget,
    ) -> Result<Outcome<T>, Unfinished<T>> {
        let modelled = Modelled::new(mover, self, budget)?;
        let unfinished = |Unproven { error, known }| {
            let known = known.map(|(best, bound)| (decode(&modelled, &best), bound as u64));
            Unfinished { error, known }
        };
        let solution = match self.pieces {
            Pieces::Exactly(pieces) => {
                modelled.problem.solutions(Some(size(pieces)), false, budget)?.next().transpose()?
            }
            Pieces::Most | Pieces::Any => modelled.problem.best(budget).map_err(unfinished)?,
        };
        Ok(match solution {
            Some(solution) => Outcome::Found(decode(&modelled, &solution)),
            None => Outcome::Impossible(self.why_none(&modelled)),
        })
    }

    /// Every answer of the size that is asked.
    pub(super) fn list<T: 'static>(
        &self,
        mover: &Mover,
        decode: Decode<T>,
        budget: &Budget,
    ) -> Result<Outcome<Placements<T>>> {
        let modelled = Modelled::new(mover, self, budget)?;
        let size = match self.sizes(&modelled, budget)? {
            Sizes::Exactly(size) => Some(size),
            Sizes::Any => None,
            Sizes::None => return Ok(Outcome::Impossible(self.why_none(&modelled))),
        };
        let mut solutions = modelled.problem.solutions(size, self.symmetry.distinct, budget)?;
        let Some(first) = solutions.next().transpose()? else {
            return Ok(Outcome::Impossible(self.why_none(&modelled)));
        };
        let solutions = [Ok(first)].into_iter().chain(solutions);
        Ok(Outcome::Found(Placements::new(solutions.map(move |solution| Ok(decode(&modelled, &solution?))))))
    }

    /// The number of answers of the size that is asked.
    pub(super) fn count(&self, mover: &Mover, shard: Shard, budget: &Budget) -> Result<PlacementCount> {
        refuse_split(shard, budget)?;
        let modelled = Modelled::new(mover, self, budget)?;
        let size = match self.sizes(&modelled, budget)? {
            Sizes::Exactly(size) => Some(size),
            Sizes::Any => None,
            Sizes::None => return Ok(PlacementCount::new(BigUint::ZERO, None)),
        };
        let mut count = 0_u64;
        modelled.problem.solutions(size, self.symmetry.distinct, budget)?.tally(|_, solutions| count += solutions)?;
        let pieces = match self.pieces {
            Pieces::Exactly(pieces) => Some(pieces),
            Pieces::Most | Pieces::Any => size.map(|size| size as u64),
        };
        Ok(PlacementCount::new(count.into(), pieces))
    }

    /// Each size with its number of answers, from the least to the greatest that has any.
    pub(super) fn count_by_size(&self, mover: &Mover, budget: &Budget) -> Result<Vec<(usize, BigUint)>> {
        refuse_split(Shard::WHOLE, budget)?;
        let Modelled { problem, .. } = &Modelled::new(mover, self, budget)?;
        let mut counts: BTreeMap<usize, u64> = BTreeMap::new();
        let solutions = problem.solutions(None, self.symmetry.distinct, budget)?;
        solutions.tally(|first, solutions| *counts.entry(problem.size_of(first)).or_default() += solutions)?;
        let Some((&least, &greatest)) = counts.keys().next().zip(counts.keys().next_back()) else {
            return Ok(Vec::new());
        };
        Ok((least..=greatest).map(|size| (size, counts.get(&size).copied().unwrap_or(0).into())).collect())
    }

    fn sizes(&self, modelled: &Modelled, budget: &Budget) -> Result<Sizes> {
        let problem = &modelled.problem;
        Ok(match self.pieces {
            Pieces::Exactly(pieces) => Sizes::Exactly(size(pieces)),
            Pieces::Any => Sizes::Any,
            Pieces::Most => match problem.best(budget).map_err(|unproven| unproven.error)? {
                Some(best) => Sizes::Exactly(problem.size_of(&best)),
                None => Sizes::None,
            },
        })
    }

    /// Why there is no answer, once the solver has proven that.
    fn why_none(&self, modelled: &Modelled) -> Reason {
        let symmetric = self.symmetry.wording();
        let bound = modelled.problem.size_bound();
        let noun = if self.cover.is_some() { "cover" } else { "placement" };
        let per_army = if self.armies.is_some() { " per army" } else { "" };
        match self.pieces {
            Pieces::Exactly(pieces) if pieces > bound as u64 => {
                Reason::new(format!("{pieces}{per_army} do not fit: no more than {bound} can"))
            }
            Pieces::Exactly(pieces) => Reason::new(format!(
                "there is no such {noun} of exactly {pieces}{per_army}{symmetric}: a complete search found none"
            )),
            _ => Reason::new(format!("there is no such {noun}{symmetric}: a complete search found none")),
        }
    }
}

/// A number of pieces, of which any past the squares of a board is as impossible as another.
fn size(pieces: u64) -> usize {
    pieces.min(u32::MAX.into()) as usize
}

/// Refuses a shard and a work folder.
fn refuse_split(shard: Shard, budget: &Budget) -> Result<()> {
    if shard.is_whole() && !budget.keeps_work() {
        return Ok(());
    }
    Err(Error::input(
        "this count is one search of a SAT solver, which can be neither split nor saved: leave out the shard and the \
         work folder",
    ))
}
