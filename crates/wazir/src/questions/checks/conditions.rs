//! Whether someone's own pieces keep to a number of attacks, to their armies, and to their blockers.

use super::arrangement::ArrangementRule;
use super::puzzle::pieces_in_words;
use super::{CheckOptions, Fault, FaultKind};
use crate::placements::{Arrangement, AttackRange, PieceKind, kinds, require_armies, require_lines_to_block};
use crate::{Budget, Error, Mover, Result, Square, SquareSet};

impl Mover {
    /// The first fault of `arrangement`, or `None` if it has the armies and the blockers that `options` ask. Of those
    /// it also takes `attacks`, `pieces`, `with` and `forbid`.
    ///
    /// # Errors
    /// If the options contradict each other, `arrangement` has a kind that they do not ask for, a square can take no
    /// piece, or a move of the piece goes on from its victim.
    pub fn check_arrangement(
        &self,
        arrangement: &Arrangement,
        options: &CheckOptions,
        budget: &Budget,
    ) -> Result<Option<Fault>> {
        let rule = self.rule_of_conditions(options)?;
        if let Some((kind, _)) =
            arrangement.iter().find(|(kind, _)| !rule.kinds.iter().flatten().any(|own| own == *kind))
        {
            return Err(Error::input(format!("the answer has the kind {kind}, which the options do not ask for")));
        }
        let squares: Vec<Square> = arrangement.iter().flat_map(|(_, squares)| squares).collect();
        rule.check(self, arrangement, &squares, options, budget)
    }

    /// What `options` with armies or blockers ask of an arrangement.
    pub(crate) fn rule_of_conditions(&self, options: &CheckOptions) -> Result<ArrangementRule> {
        require_armies(options.armies, options.attacks)?;
        require_lines_to_block(self, options.blockers)?;
        options.refuse_peace_with_attacks()?;
        if options.peaceful && options.armies.is_some() {
            return Err(Error::input("the pieces of an army may attack each other: choose peaceful or armies"));
        }
        self.attack_rules()?;
        let kinds = kinds(self, options.armies, options.blockers);
        let mover = self.clone();
        let options = options.clone();
        let asked = kinds.clone();
        let find_fault = move |arrangement: &Arrangement, budget: &Budget| {
            let squares_of = |wanted: &PieceKind| -> SquareSet {
                arrangement.iter().filter(|(kind, _)| *kind == wanted).flat_map(|(_, squares)| squares).collect()
            };
            let armies = asked.iter().filter(|kind| **kind != PieceKind::Blocker);
            let armies: Vec<Army> = armies.map(|kind| Army { kind, squares: squares_of(kind) }).collect();
            mover.check_armies(&armies, &Vec::from_iter(&squares_of(&PieceKind::Blocker)), &options, budget)
        };
        Ok(ArrangementRule { kinds: Some(kinds), find_fault: Box::new(find_fault) })
    }

    /// The first of the `pieces` that attacks more or fewer of the others than is `allowed`, while they and the
    /// `blockers` stand in each other's way. No square may be listed twice.
    pub(super) fn check_victims(
        &self,
        pieces: &[Square],
        blockers: &[Square],
        allowed: AttackRange,
        budget: &Budget,
    ) -> Result<Option<Fault>> {
        let piece = self.piece();
        let occupied: SquareSet = pieces.iter().copied().collect();
        self.find_in_attacks(pieces, blockers, budget, |from, targets| {
            let victims: Vec<Square> = targets.iter().copied().filter(|&target| occupied.contains(target)).collect();
            if (allowed.least()..=allowed.most()).contains(&(victims.len() as u64)) {
                return None;
            }
            if allowed == AttackRange::NONE {
                let words = format!("the {piece} on {{}} attacks the one on {{}}");
                return Some(Fault::new(FaultKind::Clash, None, &[from, victims[0]], &words));
            }
            let wanted = allowed.to_string().replace("..", " to ");
            let words =
                format!("the {piece} on {{}} attacks {}, but should attack {wanted}", pieces_in_words(victims.len()));
            Some(Fault::new(FaultKind::WrongAttacks, None, &[from], &words))
        })
    }

    /// The first fault of one or more `armies` with their `blockers`.
    fn check_armies(
        &self,
        armies: &[Army],
        blockers: &[Square],
        options: &CheckOptions,
        budget: &Budget,
    ) -> Result<Option<Fault>> {
        let pieces: Vec<Square> = armies.iter().flat_map(|army| &army.squares).collect();
        let army_on = |square: Square| armies.iter().find(|army| army.squares.contains(square)).map(|army| army.kind);
        let fault = match armies {
            [_] => self.check_victims(&pieces, blockers, options.attacks.unwrap_or(AttackRange::NONE), budget)?,
            _ => self.find_in_attacks(&pieces, blockers, budget, |from, targets| {
                let own = army_on(from)?;
                let enemy_on =
                    |&target: &Square| army_on(target).filter(|&army| army != own).map(|army| (target, army));
                let (target, enemy) = targets.iter().find_map(enemy_on)?;
                let words = format!("the {own} {} on {{}} attacks the {enemy} one on {{}}", self.piece());
                Some(Fault::new(FaultKind::Clash, None, &[from, target], &words))
            })?,
        };
        let blocked_given = || {
            let square = blockers.iter().copied().find(|&square| options.with.contains(square))?;
            Some(Fault::new(FaultKind::MissingPiece, None, &[square], "a blocker is on {}, where a piece must be"))
        };
        Ok(fault.or_else(blocked_given).or_else(|| wrong_numbers(armies, blockers.len(), options)))
    }
}

/// The pieces of one kind that is no blocker.
struct Army<'a> {
    kind: &'a PieceKind,
    squares: SquareSet,
}

/// An army of the wrong size, or a wrong number of `blockers`.
fn wrong_numbers(armies: &[Army], blockers: usize, options: &CheckOptions) -> Option<Fault> {
    let first = armies.first()?;
    let size = options.pieces.unwrap_or(first.squares.len() as u64);
    let wanted_blockers = options.blockers.unwrap_or(0);
    let words = match armies.iter().find(|army| army.squares.len() as u64 != size) {
        Some(army) => {
            let name = if armies.len() == 1 { "the placement".to_owned() } else { army.kind.to_string() };
            let has = pieces_in_words(army.squares.len());
            match options.pieces {
                Some(_) => format!("{name} has {has}, but should have {size}"),
                None => format!("{name} has {has}, but {} has {size}", first.kind),
            }
        }
        None if blockers as u64 != wanted_blockers => {
            format!("the number of blockers is {blockers}, but should be {wanted_blockers}")
        }
        None => return None,
    };
    Some(Fault::new(FaultKind::WrongSize, None, &[], &words))
}
