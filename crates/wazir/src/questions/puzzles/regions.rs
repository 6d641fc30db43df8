//! Peaceful placements with one piece in each region.

use std::sync::Arc;

use num_bigint::BigUint;

use super::bands::crowded_band;
use super::clash::{few, list};
use super::solutions::Solutions;
use super::symmetry;
use crate::budget::Reservation;
use crate::engine::Shard;
use crate::error::Message;
use crate::graph::Relation;
use crate::graph::bits::{Bits, Wide};
use crate::input::puzzle::Regions;
use crate::questions::placements::{AttackGraph, Pieces, PlaceOptions, Placement};
use crate::solvers::transversal::{Conflicts, Transversal, transversals};
use crate::{Budget, Mover, Outcome, Reason, Result, Square};

/// The most nodes of search to spend on showing that some of the regions clash.
const CLASH_NODES: u64 = 2000;
/// Backtracking is always left to solve a puzzle of up to so many regions.
const FEW_REGIONS: usize = 12;

impl Mover {
    /// A peaceful placement with exactly one piece in each of the `regions`, or as many as their
    /// [stars](Regions::stars) ask. The reason that there is none names the regions that clash, where a few do, or
    /// those that lie in too few lines.
    ///
    /// ```
    /// use wazir::placements::PlaceOptions;
    /// use wazir::puzzles::Regions;
    /// use wazir::{Budget, Mover};
    ///
    /// let regions: Regions = "AABB\nABBB\nCCDB\nCDDD".parse()?;
    /// let queen = Mover::new("queen".parse()?, regions.board().clone())?;
    /// let placement = queen.place_by_regions(&regions, &PlaceOptions::new(), &Budget::default())?.found();
    /// assert!(placement.is_some_and(|placement| placement.squares().contains("b4".parse().unwrap())));
    /// # Ok::<(), wazir::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`place`](Self::place), and if the board is not that of `regions`.
    #[doc(alias("independent transversal", "Star Battle", "Queens"))]
    pub fn place_by_regions(
        &self,
        regions: &Regions,
        options: &PlaceOptions,
        budget: &Budget,
    ) -> Result<Outcome<Placement>> {
        Ok(self.all_placements_by_regions(regions, options, budget)?.map(Solutions::first))
    }

    /// How many peaceful placements have exactly one piece in each of the `regions`, or one `shard` of that.
    ///
    /// # Errors
    /// As for [`place_by_regions`](Self::place_by_regions).
    pub fn count_placements_by_regions(
        &self,
        regions: &Regions,
        options: &PlaceOptions,
        shard: Shard,
        budget: &Budget,
    ) -> Result<BigUint> {
        if !options.symmetry().is_plain() || self.needs_model_for(regions) {
            return symmetry::count(self.all_placements_by_regions(regions, options, budget)?, shard);
        }
        let Outcome::Found(puzzle) = RegionPuzzle::new(self, regions, options, budget)? else {
            return Ok(BigUint::ZERO);
        };
        if puzzle.crowded_band(regions, budget)?.is_some() {
            return Ok(BigUint::ZERO);
        }
        if puzzle.stalls(budget)? {
            return symmetry::count(self.modelled_placements_by_regions(regions, options, budget)?, shard);
        }
        transversals(&puzzle.relation, &puzzle.classes).count(shard, budget)
    }

    /// Every placement that [`count_placements_by_regions`](Self::count_placements_by_regions) counts.
    ///
    /// # Errors
    /// As for [`place_by_regions`](Self::place_by_regions).
    pub fn all_placements_by_regions(
        &self,
        regions: &Regions,
        options: &PlaceOptions,
        budget: &Budget,
    ) -> Result<Outcome<Solutions<Placement>>> {
        if self.needs_model_for(regions) {
            return self.modelled_placements_by_regions(regions, options, budget);
        }
        let puzzle = match RegionPuzzle::new(self, regions, options, budget)? {
            Outcome::Found(puzzle) => puzzle,
            Outcome::Impossible(reason) => return Ok(Outcome::Impossible(reason)),
        };
        let keep = symmetry::of_placements(self, regions, options, budget)?;
        if let Some(reason) = puzzle.crowded_band(regions, budget)? {
            return Ok(Outcome::Impossible(reason));
        }
        budget.begin("solving the puzzle", None);
        if puzzle.stalls(budget)? {
            return self.modelled_placements_by_regions(regions, options, budget);
        }
        let mut sets = transversals(&puzzle.relation, &puzzle.classes).all(budget)?;
        let Some(first) = sets.next().transpose()? else {
            return puzzle.explain(regions, budget).map(Outcome::Impossible);
        };
        let constraints = Arc::new(options.constraints());
        let placement = move |set: Vec<u32>| {
            Placement::new(set.iter().map(|&vertex| puzzle.squares[vertex as usize]), &constraints)
        };
        let placements = [Ok(first)].into_iter().chain(sets);
        Ok(match Solutions::new(placements, keep, placement)? {
            Some(placements) => Outcome::Found(placements),
            None => Outcome::impossible("there is no such placement among those that fit the regions"),
        })
    }
}

/// A puzzle of regions in the solver's terms.
pub(super) struct RegionPuzzle {
    /// The square of each vertex.
    pub squares: Vec<Square>,
    /// Which vertices attack each other.
    pub relation: Relation,
    /// The vertices that may take each region's piece.
    pub classes: Vec<Wide>,
    _memory: ([Reservation; 2], Reservation),
}

impl RegionPuzzle {
    /// The puzzle, unless the options alone leave no answer.
    pub fn new(mover: &Mover, regions: &Regions, options: &PlaceOptions, budget: &Budget) -> Result<Outcome<Self>> {
        options.require_peace()?;
        mover.board().require_drawn_as(regions.board())?;
        let AttackGraph { squares, relation, given, allowed, memory, .. } =
            AttackGraph::new(mover, &options.constraints(), true, "a placement", budget)?;
        let count = regions.iter().len();
        if let Pieces::Exactly(pieces) = options.pieces
            && pieces != count as u64
        {
            return Ok(Outcome::impossible(format!("each region takes one piece, which makes {count}, not {pieces}")));
        }
        let pieces = Vec::from_iter(&options.with);
        if let Some(fault) = mover.check_peaceful(&pieces, budget)?.or_else(|| regions.crowded(&pieces)) {
            return Ok(Outcome::Impossible(fault.reason()));
        }
        let _memory = (memory, budget.reserve(<Conflicts>::bytes(&relation))?);
        let len = squares.len();
        let region = |vertex: u32| regions.index(squares[vertex as usize]);
        let mut classes = vec![Wide::empty(len); count];
        for vertex in (0..len as u32).filter(|&vertex| allowed[vertex as usize]) {
            if let Some(region) = region(vertex) {
                classes[region].insert(vertex);
            }
        }
        for vertex in given {
            if let Some(region) = region(vertex) {
                classes[region] = Wide::of(len, [vertex]);
            }
        }
        Ok(Outcome::Found(Self { relation, squares, classes, _memory }))
    }

    /// Whether backtracking gets nowhere, so that the SAT solver should take over.
    fn stalls(&self, budget: &Budget) -> Result<bool> {
        if self.classes.len() <= FEW_REGIONS {
            return Ok(false);
        }
        Transversal::new(&Conflicts::new(&self.relation), self.classes.clone()).stalls(budget)
    }

    /// Why there is no answer, if the regions cannot be matched to the piece's lines.
    fn crowded_band(&self, regions: &Regions, budget: &Budget) -> Result<Option<Reason>> {
        let open = Wide::of(self.squares.len(), self.classes.iter().flat_map(Bits::members));
        crowded_band(regions, &self.squares, |vertex| open.has(vertex), &self.relation.families, budget)
    }

    /// Why there is no answer, once the search has found none.
    fn explain(&self, regions: &Regions, budget: &Budget) -> Result<Reason> {
        budget.begin("looking for regions that clash", None);
        let conflicts = Conflicts::new(&self.relation);
        let refuted = |parts: &[(_, &Wide)]| {
            let classes = parts.iter().map(|&(_, class)| class.clone()).collect();
            Transversal::new(&conflicts, classes).is_refuted_within(CLASH_NODES, budget)
        };
        let Some(clash) = few(regions.iter().zip(&self.classes).collect(), refuted)? else {
            return Ok(Reason::new("no peaceful placement has a piece in each region: a complete search found none"));
        };
        let names = list(clash.iter().map(|((name, _), _)| format!("{name} at {{}}")));
        let words = match clash.len() {
            1 => format!("the region {names} has no square that can take a piece"),
            _ => format!("the regions {names} clash: with a piece in each, one attacks another"),
        };
        let firsts: Vec<_> = clash.iter().map(|((_, squares), _)| squares[0]).collect();
        Ok(Reason::new(Message::with_squares(&words, &firsts)))
    }
}
