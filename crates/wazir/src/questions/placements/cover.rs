//! Covers, which are the dominating sets of the graph of attacks.

use num_bigint::BigUint;

use super::answer::{Decoder, Placement, PlacementCount, Placements, Unfinished};
use super::attacks::AttackGraph;
use super::conditions::Modelled;
use super::options::{Constraints, CoverOptions, PEACEFUL_OR_TOTAL, Pieces};
use super::question::{self, Remainder, SetGraph, SetQuestion};
use crate::engine::Shard;
use crate::error::Message;
use crate::graph::Orbits;
use crate::questions::symmetry::SymmetryOptions;
use crate::questions::work_dir::Identity;
use crate::solvers::dominating_set::{DominatingSet, Instance, Variant};
use crate::solvers::vertex_set::{Parts, Problem, Size};
use crate::{Budget, Error, Mover, Outcome, Reason, Result};

impl Mover {
    /// The fewest pieces that occupy or attack every square, proven to be the fewest, or a cover of
    /// the size that is asked.
    ///
    /// ```
    /// use wazir::placements::CoverOptions;
    /// use wazir::{Board, Budget, Mover, Piece};
    ///
    /// let knight = Mover::new(Piece::knight(), Board::default())?;
    /// let size = |options| knight.cover(&options, &Budget::default()).map(|cover| cover.map(|cover| cover.len()));
    /// assert_eq!(size(CoverOptions::new())?.found(), Some(12));
    /// assert_eq!(size(CoverOptions::new().peaceful(true))?.found(), Some(14));
    /// # Ok::<(), wazir::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`place`](Self::place), and if the options contradict each other.
    #[doc(alias("minimum dominating set", "domination number", "independent domination", "total domination"))]
    pub fn cover(&self, options: &CoverOptions, budget: &Budget) -> Result<Outcome<Placement>, Unfinished> {
        validate(options)?;
        if !self.has_plain_attacks() {
            return options.conditions().find(self, Modelled::placement, budget);
        }
        question::find(self, options, budget)
    }

    /// How many covers there are of the size that is asked, or one shard of them.
    ///
    /// # Errors
    /// As for [`cover`](Self::cover), and for a shard of a distinct count.
    pub fn count_covers(&self, options: &CoverOptions, shard: Shard, budget: &Budget) -> Result<PlacementCount> {
        let budget = &self.asking(|| Identity::new("cover PIECE --count").options(options).shard(shard), budget)?;
        validate(options)?;
        if !self.has_plain_attacks() {
            return options.conditions().count(self, shard, budget);
        }
        question::count(self, options, shard, budget)
    }

    /// Each size with its number of covers, from the least to the greatest that has any. The options'
    /// own number of pieces is not used.
    ///
    /// # Errors
    /// As for [`cover`](Self::cover).
    #[doc(alias = "domination polynomial")]
    pub fn covers_by_size(&self, options: &CoverOptions, budget: &Budget) -> Result<Vec<(usize, BigUint)>> {
        let budget = &self.asking(|| Identity::new("cover PIECE --by-size").options(options), budget)?;
        validate(options)?;
        if !self.has_plain_attacks() {
            return options.conditions().count_by_size(self, budget);
        }
        question::count_by_size(self, options, budget)
    }

    /// Every cover of the size that is asked.
    ///
    /// # Errors
    /// As for [`cover`](Self::cover).
    pub fn all_covers(&self, options: &CoverOptions, budget: &Budget) -> Result<Outcome<Placements>> {
        validate(options)?;
        if !self.has_plain_attacks() {
            return options.conditions().list(self, Modelled::placement, budget);
        }
        question::list(self, options, budget)
    }
}

/// Refuses options that contradict each other.
fn validate(options: &CoverOptions) -> Result<()> {
    if options.peaceful && options.total {
        return Err(Error::input(PEACEFUL_OR_TOTAL));
    }
    if options.pieces == Some(Pieces::Most) {
        return Err(Error::input(
            "\"most\" is not a size of cover: write a number or any, or leave it out for the fewest",
        ));
    }
    Ok(())
}

impl SetQuestion for CoverOptions {
    type Graph = DominatingSet;

    const NAME: &str = "a cover";

    fn asked_pieces(&self) -> Pieces {
        self.pieces.unwrap_or(Pieces::Most)
    }

    fn asked_constraints(&self) -> Constraints {
        self.constraints()
    }

    fn asked_symmetry(&self) -> SymmetryOptions {
        self.symmetry()
    }

    fn constrained_by(&self, constraints: Constraints) -> Self {
        Self { with: constraints.given, forbid: constraints.forbidden, ..self.clone() }
    }

    fn remainder(
        &self,
        mover: &Mover,
        orbits: Orbits,
        size: Option<Size>,
        budget: &Budget,
    ) -> Result<Outcome<Remainder<DominatingSet>>> {
        let &Self { peaceful, total, .. } = self;
        let constraints = self.constraints();
        let mut attacks = AttackGraph::new(mover, &constraints, false, Self::NAME, budget)?;
        let more = match attacks.place_given(mover, &orbits, peaceful, size, budget)? {
            Outcome::Found(more) => more,
            Outcome::Impossible(reason) => return Ok(Outcome::Impossible(reason)),
        };
        let attacked = attacks.related_to_given(&attacks.relation, budget)?;
        let mut open: Vec<bool> = attacked.into_iter().map(|is_attacked| !is_attacked).collect();
        if !total {
            for &piece in &attacks.given {
                open[piece as usize] = false;
            }
        }
        let AttackGraph { squares, layout, relation, given, allowed, memory } = attacks;
        let instance = Instance::new(relation, layout, allowed, open, Variant { total, peaceful, orbits });
        if let Some(vertex) = instance.out_of_reach() {
            let words = if total {
                "no piece may stand on any square that attacks {}"
            } else {
                "no piece may stand on {} or on any square that attacks it"
            };
            return Ok(Outcome::impossible(Message::with_squares(words, &[squares[vertex as usize]])));
        }
        let decoder = Decoder::new(squares, given, None, constraints);
        Ok(Outcome::Found(Remainder { graph: DominatingSet::new(instance), decoder, more, _memory: memory }))
    }

    fn past_bound(&self, pieces: u64, bound: usize) -> Reason {
        Reason::new(format!("{pieces} cannot cover: it takes at least {bound}"))
    }

    fn none_found(&self) -> Reason {
        Reason::new("there is no such cover: a complete search found none")
    }
}

impl SetGraph for DominatingSet {
    type Problem = Self;

    fn parts(&self, budget: &Budget) -> Result<Option<Parts<Self>>> {
        self.split(budget)
    }

    fn into_problem(self, _budget: &Budget) -> Result<Self> {
        Ok(self)
    }

    fn rule_out(&self, pieces: usize) -> Option<Reason> {
        let words = "there is no such cover: the squares that may take a piece do not add up to so many";
        (!self.adds_up(pieces)).then(|| Reason::new(words))
    }

    fn resized(&self, answer: impl Iterator<Item = u32>, pieces: usize) -> Option<Vec<u32>> {
        self.padded(answer.collect(), pieces)
    }
}
