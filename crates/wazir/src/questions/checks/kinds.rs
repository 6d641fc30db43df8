//! What a mixed set of pieces and a colouring must be.

use super::arrangement::ArrangementRule;
use super::{CheckOptions, Fault, FaultKind};
use crate::kinds::PieceList;
use crate::placements::{Arrangement, PieceKind};
use crate::questions::lattice::Lattice;
use crate::{Budget, Mover, Position, Result, Square, SquareSet};

impl PieceList {
    /// The first fault of `arrangement`, or `None` if it has just these pieces and none attacks another. Of `options`
    /// it takes `with` and `forbid`.
    ///
    /// # Errors
    /// If a piece's attacks depend on where the others stand, or a square can take no piece.
    pub fn check(
        &self,
        position: &Position,
        arrangement: &Arrangement,
        options: &CheckOptions,
        budget: &Budget,
    ) -> Result<Option<Fault>> {
        let mover = Mover::new(self.first().clone(), position.clone())?;
        self.rule(position)?.check(&mover, arrangement, &every_square(arrangement), options, budget)
    }

    pub(crate) fn rule(&self, position: &Position) -> Result<ArrangementRule> {
        let movers = self.movers(position)?;
        let list = self.clone();
        let find_fault = move |arrangement: &Arrangement, budget: &Budget| {
            Ok(clash(&movers, arrangement, budget)?.or_else(|| list.wrong_number(arrangement)))
        };
        Ok(ArrangementRule { kinds: Some(self.kinds()), find_fault: Box::new(find_fault) })
    }

    /// A kind of which `arrangement` has more or fewer pieces than this list.
    fn wrong_number(&self, arrangement: &Arrangement) -> Option<Fault> {
        let listed = self.kinds();
        let wanted = |kind: &PieceKind| {
            let entry = listed.iter().zip(self.iter()).find(|(listed, _)| *listed == kind);
            entry.map_or(0, |(_, (_, number))| number as usize)
        };
        let mut kinds = listed.iter().chain(arrangement.iter().map(|(kind, _)| kind));
        let wrong = kinds.find(|kind| squares_of(arrangement, kind).len() != wanted(kind))?;
        let count = squares_of(arrangement, wrong).len();
        let words = format!("the placement has {count} of the {wrong}, but should have {}", wanted(wrong));
        Some(Fault::new(FaultKind::WrongSize, None, &[], &words))
    }
}

impl Mover {
    /// The first fault of `colouring`, or `None` if it colours every empty square with at most so many `colours` and
    /// none attacks its own colour. Of `options` it takes `forbid`, the squares that have no colour.
    ///
    /// # Errors
    /// If the piece's attacks depend on where others stand, the board is infinite, or a square is not an empty one.
    pub fn check_colouring(
        &self,
        colouring: &Arrangement,
        colours: u64,
        options: &CheckOptions,
        budget: &Budget,
    ) -> Result<Option<Fault>> {
        let rule = self.colouring_rule(colours, &options.forbid)?;
        rule.check(self, colouring, &every_square(colouring), options, budget)
    }

    pub(crate) fn colouring_rule(&self, colours: u64, forbidden: &SquareSet) -> Result<ArrangementRule> {
        self.require_fixed_attacks("a colouring")?;
        let lattice = Lattice::new(self.board(), "a colouring")?;
        let avoided = self.avoided()?.into_iter().flatten();
        let exempt: SquareSet = forbidden.iter().chain(avoided).collect();
        let mover = self.clone();
        let find_fault = move |colouring: &Arrangement, budget: &Budget| {
            if let Some(fault) = mover.clash_of_colours(colouring, budget)? {
                return Ok(Some(fault));
            }
            let coloured = colouring.squares();
            let needs_colour = |&square: &Square| mover.position().is_empty(square) && !exempt.contains(square);
            if let Some(bare) = lattice.squares().filter(needs_colour).find(|&square| !coloured.contains(square)) {
                return Ok(Some(Fault::new(FaultKind::MissedSquare, None, &[bare], "square {} has no colour")));
            }
            let used = colouring.iter().filter(|(_, squares)| !squares.is_empty()).count() as u64;
            let words = format!("the colouring has {used} colours, but should have at most {colours}");
            Ok((used > colours).then(|| Fault::new(FaultKind::WrongSize, None, &[], &words)))
        };
        Ok(ArrangementRule { kinds: None, find_fault: Box::new(find_fault) })
    }

    fn clash_of_colours(&self, colouring: &Arrangement, budget: &Budget) -> Result<Option<Fault>> {
        for (index, (colour, _)) in colouring.iter().enumerate() {
            // A caller's own arrangement may list a colour twice.
            if colouring.iter().take(index).any(|(earlier, _)| earlier == colour) {
                continue;
            }
            let squares = squares_of(colouring, colour);
            if let Some(pair) = self.first_attack(&squares, &squares, budget)? {
                let words = format!("{{}} attacks {{}}, and both have colour {colour}");
                return Ok(Some(Fault::new(FaultKind::Clash, None, &pair, &words)));
            }
        }
        Ok(None)
    }
}

/// The first piece of `arrangement` that attacks another. There is a mover for each kind.
fn clash(movers: &[Mover], arrangement: &Arrangement, budget: &Budget) -> Result<Option<Fault>> {
    let pieces = every_square(arrangement);
    for mover in movers {
        let attackers = squares_of(arrangement, &PieceKind::Piece(mover.piece().clone()));
        if let Some([from, to]) = mover.first_attack(&attackers, &pieces, budget)? {
            let victim = arrangement.get(to).map_or_else(String::new, PieceKind::to_string);
            let words = format!("the {} on {{}} attacks the {victim} on {{}}", mover.piece());
            return Ok(Some(Fault::new(FaultKind::Clash, None, &[from, to], &words)));
        }
    }
    Ok(None)
}

/// The squares of `arrangement`, where one that has two kinds comes twice.
fn every_square(arrangement: &Arrangement) -> Vec<Square> {
    arrangement.iter().flat_map(|(_, squares)| squares).collect()
}

fn squares_of(arrangement: &Arrangement, wanted: &PieceKind) -> Vec<Square> {
    arrangement.iter().filter(|(kind, _)| *kind == wanted).flat_map(|(_, squares)| squares).collect()
}
