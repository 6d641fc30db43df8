//! Peaceful placements, which are the independent sets of the graph of conflicts.

use std::sync::Arc;

use num_bigint::BigUint;

use super::answer::{Decoder, Placement, PlacementCount, Placements, Unfinished};
use super::arrangement::Arrangement;
use super::attacks::AttackGraph;
use super::conditions::Modelled;
use super::formula;
use super::options::{Constraints, Pieces, PlaceOptions};
use super::question::{self, Remainder, SetGraph, SetQuestion};
use crate::engine::Shard;
use crate::graph::{Layout, NONE, Orbits, Relation};
use crate::questions::symmetry::SymmetryOptions;
use crate::solvers::independent_set::IndependentSet;
use crate::solvers::vertex_set::{Parts, Size};
use crate::{Budget, Error, Mover, Outcome, Reason, Result};

impl Mover {
    /// A largest placement in which no piece attacks another, or one of the size that is asked.
    ///
    /// ```
    /// use wazir::placements::PlaceOptions;
    /// use wazir::{Board, Budget, Mover, Piece};
    ///
    /// let knight = Mover::new(Piece::knight(), Board::default())?;
    /// let placement = knight.place(&PlaceOptions::new(), &Budget::default())?.found();
    /// assert_eq!(placement.map(|placement| placement.len()), Some(32));
    /// # Ok::<(), wazir::Error>(())
    /// ```
    ///
    /// # Errors
    /// If a move of the piece goes on from its victim, the board is infinite or too large, a square of `options` can
    /// take no piece, the board lacks their symmetry, or they are for [`arrange`](Self::arrange). A search that gives
    /// up returns the best that it found and the bound that it proved.
    #[doc(alias("maximum independent set", "independence number", "n-queens", "non-attacking"))]
    pub fn place(&self, options: &PlaceOptions, budget: &Budget) -> Result<Outcome<Placement>, Unfinished> {
        options.require_one_kind()?;
        if options.needs_model(self) {
            return options.conditions()?.find(self, Modelled::placement, budget);
        }
        question::find(self, options, budget)
    }

    /// As [`place`](Self::place), for options with armies or blockers.
    ///
    /// ```
    /// use wazir::placements::PlaceOptions;
    /// use wazir::{Board, Budget, Mover};
    ///
    /// let queen = Mover::new("queen".parse()?, Board::new(5, 5)?)?;
    /// let armies = queen.arrange(&PlaceOptions::new().armies(2), &Budget::default())?.found();
    /// assert_eq!(armies.map(|armies| armies.len()), Some(4 + 4));
    /// # Ok::<(), wazir::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`place`](Self::place).
    #[doc(alias("peaceable armies", "N + k queens"))]
    pub fn arrange(
        &self,
        options: &PlaceOptions,
        budget: &Budget,
    ) -> Result<Outcome<Arrangement>, Unfinished<Arrangement>> {
        options.conditions()?.find(self, Modelled::arrangement, budget)
    }

    /// As [`all_placements`](Self::all_placements), for options with armies or blockers.
    ///
    /// # Errors
    /// As for [`place`](Self::place).
    pub fn all_arrangements(
        &self,
        options: &PlaceOptions,
        budget: &Budget,
    ) -> Result<Outcome<Placements<Arrangement>>> {
        options.conditions()?.list(self, Modelled::arrangement, budget)
    }

    /// How many peaceful placements there are of the size that is asked, or one shard of them. It counts
    /// armies and blockers too.
    ///
    /// # Errors
    /// As for [`place`](Self::place), and for a shard of a distinct count.
    #[doc(alias = "transfer matrix")]
    pub fn count_placements(&self, options: &PlaceOptions, shard: Shard, budget: &Budget) -> Result<PlacementCount> {
        let budget = &self.asking(|| options.identity("place PIECE --count").shard(shard), budget)?;
        if options.needs_model(self) {
            return options.conditions()?.count(self, shard, budget);
        }
        question::count(self, options, shard, budget)
    }

    /// Each size with its number of peaceful placements, from the least to the greatest that has any.
    /// The options' own number of pieces is not used.
    ///
    /// # Errors
    /// As for [`place`](Self::place).
    #[doc(alias("independence polynomial", "rook polynomial"))]
    pub fn placements_by_size(&self, options: &PlaceOptions, budget: &Budget) -> Result<Vec<(usize, BigUint)>> {
        let budget = &self.asking(|| options.identity("place PIECE --by-size"), budget)?;
        if options.needs_model(self) {
            return options.conditions()?.count_by_size(self, budget);
        }
        question::count_by_size(self, options, budget)
    }

    /// Every peaceful placement of the size that is asked.
    ///
    /// # Errors
    /// As for [`place`](Self::place).
    pub fn all_placements(&self, options: &PlaceOptions, budget: &Budget) -> Result<Outcome<Placements>> {
        options.require_one_kind()?;
        if options.needs_model(self) {
            return options.conditions()?.list(self, Modelled::placement, budget);
        }
        question::list(self, options, budget)
    }
}

impl PlaceOptions {
    /// Whether the question is more than a graph of conflicts can state.
    fn needs_model(&self, mover: &Mover) -> bool {
        self.has_conditions() || !mover.has_plain_attacks()
    }

    fn require_one_kind(&self) -> Result<()> {
        if self.has_kinds() {
            return Err(Error::input(
                "armies and blockers are pieces of several kinds, which this question cannot place",
            ));
        }
        Ok(())
    }
}

impl SetQuestion for PlaceOptions {
    type Graph = ConflictGraph;

    const NAME: &str = "a placement";

    fn asked_pieces(&self) -> Pieces {
        self.pieces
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
    ) -> Result<Outcome<Remainder<ConflictGraph>>> {
        let constraints = self.constraints();
        let mut attacks = AttackGraph::new(mover, &constraints, true, Self::NAME, budget)?;
        let more = match attacks.place_given(mover, &orbits, true, size, budget)? {
            Outcome::Found(more) => more,
            Outcome::Impossible(reason) => return Ok(Outcome::Impossible(reason)),
        };
        let AttackGraph { squares, layout, relation, given, allowed, memory } = attacks;
        let free: Vec<u32> = (0..squares.len() as u32).filter(|&square| allowed[square as usize]).collect();
        let mut graph = ConflictGraph { conflicts: relation, layout, orbits: orbits.among(&free) };
        let free = (free.len() < squares.len()).then_some(free);
        if let Some(free) = &free {
            graph.conflicts = graph.conflicts.among(free, &mut vec![NONE; squares.len()]);
            graph.layout = graph.layout.among(free);
        }
        let decoder = Decoder::new(squares, given, free, constraints);
        Ok(Outcome::Found(Remainder { graph, decoder, more, _memory: memory }))
    }

    fn by_formula(&self, mover: &Mover) -> Result<Option<Outcome<Placement>>> {
        let constraints = Arc::new(self.constraints());
        let Some(mut squares) = formula::staircases(mover, &constraints)? else { return Ok(None) };
        if self.symmetric.is_some() {
            return Ok(None);
        }
        if let Pieces::Exactly(pieces) = self.pieces {
            if pieces > squares.len() as u64 {
                return Ok(Some(Outcome::Impossible(self.past_bound(pieces, squares.len()))));
            }
            squares.truncate(pieces as usize);
        }
        Ok(Some(Outcome::Found(Placement::new(squares, &constraints))))
    }

    fn past_bound(&self, pieces: u64, bound: usize) -> Reason {
        let symmetric = self.symmetry().wording();
        Reason::new(format!("{pieces} do not fit{symmetric}: at most {bound} can"))
    }

    fn none_found(&self) -> Reason {
        let symmetric = self.symmetry().wording();
        Reason::new(format!("there is no placement of exactly {}{symmetric}", self.pieces))
    }
}

/// The squares that may still take a piece, and which of them conflict.
pub(super) struct ConflictGraph {
    conflicts: Relation,
    layout: Layout,
    orbits: Orbits,
}

impl SetGraph for ConflictGraph {
    type Problem = IndependentSet;

    fn parts(&self, budget: &Budget) -> Result<Option<Parts<IndependentSet>>> {
        let members = self.orbits.components(&self.conflicts).classes;
        Parts::new(&self.conflicts, &self.layout, &members, budget, |conflicts, layout, part| {
            IndependentSet::new(conflicts, layout, self.orbits.among(members.targets(part)), budget)
        })
    }

    fn into_problem(self, budget: &Budget) -> Result<IndependentSet> {
        IndependentSet::new(self.conflicts, self.layout, self.orbits, budget)
    }

    fn resized(&self, answer: impl Iterator<Item = u32>, pieces: usize) -> Option<Vec<u32>> {
        self.orbits.fit(answer, pieces)
    }
}
