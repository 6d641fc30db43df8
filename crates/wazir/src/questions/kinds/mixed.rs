//! Peaceful placements of a list of pieces.

use std::sync::Arc;

use num_bigint::BigUint;

use super::list::PieceList;
use crate::engine::Shard;
use crate::graph::{Orbits, Relation};
use crate::placements::{Arrangement, AttackGraph, Pieces, PlaceOptions, Placement};
use crate::questions::options::options;
use crate::questions::symmetry::{AnswerClasses, SymmetryOptions};
use crate::questions::work_dir::Identity;
use crate::solvers::kinds::MixedSet;
use crate::{Budget, Mover, Outcome, Position, Result, SquareSet, Symmetry};

/// What a message calls an answer.
const NAME: &str = "a placement";

options! {
    /// Options for the placements of a [`PieceList`]. By default its pieces may stand anywhere.
    pub struct MixedOptions {
        /// Squares that must hold a piece, of whatever kind.
        with: SquareSet,
        /// Squares that take no piece. Unlike holes, they stop no ride.
        forbid: SquareSet,
        /// Counts and lists as one those that a turn or flip makes equal, if that leaves the board, the attacks of
        /// each kind and the squares of these options as they are.
        distinct: bool,
        /// Only those that this symmetry leaves as they are.
        symmetric: Option<Symmetry>,
    }
}

impl MixedOptions {
    /// The same for so many `pieces` of one kind.
    fn of_one_kind(&self, pieces: u64) -> PlaceOptions {
        let options = PlaceOptions::new().with(&self.with).forbid(&self.forbid).pieces(Pieces::Exactly(pieces));
        PlaceOptions { distinct: self.distinct, symmetric: self.symmetric, ..options }
    }
}

impl PieceList {
    /// A placement of just these pieces in which none attacks another, or the reason that there is none.
    ///
    /// # Errors
    /// If a piece's attacks depend on where the others stand, the board is infinite or too large, a square of
    /// `options` can take no piece, the board lacks their symmetry, or the search gives up.
    pub fn place(&self, position: &Position, options: &MixedOptions, budget: &Budget) -> Result<Outcome<Arrangement>> {
        let movers = self.movers(position)?;
        if let [mover] = &movers[..] {
            let placement = mover.place(&options.of_one_kind(self.total()), budget)?;
            return Ok(placement.map(|placement| self.of_one_kind(&placement)));
        }
        let board = MixedBoard::new(self, &movers, options, budget)?;
        let classes = board.classes(board.options.symmetry().for_one(), budget)?;
        let orbits = classes.action.orbits(&classes.kept);
        let problem = board.problem(&orbits, budget)?;
        Ok(match problem.find(budget)? {
            Some(choices) => Outcome::Found(board.arrangement(&pieces(&choices, problem.len(), &orbits))),
            None => board.none_found(),
        })
    }

    /// How many such [placements](Self::place) there are, or one shard of them.
    ///
    /// # Errors
    /// As for [`place`](Self::place), and for a shard of a distinct count.
    pub fn count_placements(
        &self,
        position: &Position,
        options: &MixedOptions,
        shard: Shard,
        budget: &Budget,
    ) -> Result<BigUint> {
        let movers = self.movers(position)?;
        let identity = || Identity::new("place LIST --count").option("list", Some(self)).options(options).shard(shard);
        let budget = &movers[0].asking(identity, budget)?;
        if let [mover] = &movers[..] {
            return Ok(mover.count_placements(&options.of_one_kind(self.total()), shard, budget)?.count().clone());
        }
        let board = MixedBoard::new(self, &movers, options, budget)?;
        let symmetry = board.options.symmetry();
        symmetry.check(shard)?;
        let classes = board.classes(symmetry, budget)?;
        classes.count(budget, |subgroup| board.problem(&classes.action.orbits(subgroup), budget)?.count(shard, budget))
    }

    /// Every such [placement](Self::place), in an order that depends on the question alone. It ends after an error.
    ///
    /// # Errors
    /// As for [`place`](Self::place).
    pub fn all_placements(
        &self,
        position: &Position,
        options: &MixedOptions,
        budget: &Budget,
    ) -> Result<Outcome<Box<dyn Iterator<Item = Result<Arrangement>> + Send>>> {
        let movers = self.movers(position)?;
        if let [mover] = &movers[..] {
            let list = self.clone();
            let arrange = move |placement: Result<Placement>| Ok(list.of_one_kind(&placement?));
            let placements = mover.all_placements(&options.of_one_kind(self.total()), budget)?;
            return Ok(placements.map(|placements| Box::new(placements.map(arrange)) as _));
        }
        let board = MixedBoard::new(self, &movers, options, budget)?;
        let classes = board.classes(board.options.symmetry(), budget)?;
        let orbits = classes.action.orbits(&classes.kept);
        let problem = board.problem(&orbits, budget)?;
        // A list is never empty, so first make sure that there is an answer.
        if problem.find(budget)?.is_none() {
            return Ok(board.none_found());
        }
        let vertices = problem.len();
        let placements = problem.all(budget)?.map(move |choices| Ok(pieces(&choices?, vertices, &orbits)));
        let listed =
            placements.filter(move |pieces| pieces.as_ref().map_or(true, |pieces| classes.admits_kinds(pieces)));
        Ok(Outcome::Found(Box::new(listed.map(move |pieces: Result<Vec<_>>| Ok(board.arrangement(&pieces?))))))
    }

    /// `placement` as an answer for this list, which has one kind.
    fn of_one_kind(&self, placement: &Placement) -> Arrangement {
        Arrangement::of(&self.kinds(), placement.squares().iter().map(|square| (square, 0)), &placement.constraints)
    }
}

/// The vertex and the kind of each piece, from the `choices` of a problem on so many `vertices`, which are `orbits`.
fn pieces(choices: &[u32], vertices: usize, orbits: &Orbits) -> Vec<(u32, u32)> {
    let vertices = vertices as u32;
    let of_choice = |&choice: &u32| orbits.members(choice % vertices).map(move |vertex| (vertex, choice / vertices));
    choices.iter().flat_map(of_choice).collect()
}

/// The attacks of each kind of a list. All number the squares alike.
struct MixedBoard {
    list: PieceList,
    movers: Vec<Mover>,
    graphs: Vec<AttackGraph>,
    options: PlaceOptions,
}

impl MixedBoard {
    fn new(list: &PieceList, movers: &[Mover], options: &MixedOptions, budget: &Budget) -> Result<Self> {
        let options = options.of_one_kind(list.total());
        let constraints = options.constraints();
        let graphs = movers.iter().map(|mover| AttackGraph::new(mover, &constraints, false, NAME, budget));
        Ok(Self { list: list.clone(), movers: movers.to_vec(), graphs: graphs.collect::<Result<_>>()?, options })
    }

    /// The classes of answers under the symmetries that all the kinds have.
    fn classes(&self, symmetry: SymmetryOptions, budget: &Budget) -> Result<AnswerClasses> {
        let constraints = self.options.constraints();
        let of_kind = |mover| AttackGraph::classes(mover, &constraints, |_| None, symmetry, NAME, budget);
        let mut classes = of_kind(&self.movers[0])?;
        for mover in &self.movers[1..] {
            classes = classes.shared_with(&of_kind(mover)?);
        }
        if symmetry.distinct {
            budget.record_symmetries(classes.symmetries());
        }
        Ok(classes)
    }

    /// The problem whose answers are unions of `orbits`.
    fn problem(&self, orbits: &Orbits, budget: &Budget) -> Result<MixedSet> {
        let quotas = self.list.iter().map(|(_, number)| number as usize);
        let kinds: Vec<(&Relation, usize)> = self.graphs.iter().map(|graph| &graph.relation).zip(quotas).collect();
        let AttackGraph { allowed, given, layout, .. } = &self.graphs[0];
        let mut allowed = allowed.clone();
        for &vertex in given {
            allowed[vertex as usize] = true;
        }
        MixedSet::new(&kinds, &allowed, given, layout, orbits, budget)
    }

    fn arrangement(&self, pieces: &[(u32, u32)]) -> Arrangement {
        let squares = &self.graphs[0].squares;
        let pieces = pieces.iter().map(|&(vertex, kind)| (squares[vertex as usize], kind as usize));
        Arrangement::of(&self.list.kinds(), pieces, &Arc::new(self.options.constraints()))
    }

    fn none_found<T>(&self) -> Outcome<T> {
        let given = if self.options.with.is_empty() { "" } else { " that fills the given squares" };
        let symmetric = self.options.symmetry().wording();
        Outcome::impossible(format!("these pieces have no peaceful placement{symmetric}{given}"))
    }
}
