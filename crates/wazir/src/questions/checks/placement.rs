//! Whether someone's own placement is peaceful, and whether it covers the board.

use super::{Fault, FaultKind};
use crate::mover::{Landing, Tracer};
use crate::piece::Rule;
use crate::placements::AttackRange;
use crate::plural::counted;
use crate::questions::lattice::Lattice;
use crate::{Budget, Mover, Position, Result, Square};

impl Mover {
    /// The first of the pieces on `squares` that attacks another, or `None` if all are at peace.
    pub(crate) fn check_peaceful(&self, squares: &[Square], budget: &Budget) -> Result<Option<Fault>> {
        self.attack_rules()?;
        if let Some(fault) = self.repeated(squares)? {
            return Ok(Some(fault));
        }
        if !self.has_plain_attacks() {
            return self.check_victims(squares, &[], AttackRange::NONE, budget);
        }
        let words = format!("the {} on {{}} attacks the one on {{}}", self.piece());
        Ok(self.first_attack(squares, squares, budget)?.map(|pair| Fault::new(FaultKind::Clash, None, &pair, &words)))
    }

    /// The first of the `attackers` that attacks one of the pieces on `squares`, and that piece.
    pub(super) fn first_attack(
        &self,
        attackers: &[Square],
        squares: &[Square],
        budget: &Budget,
    ) -> Result<Option<[Square; 2]>> {
        let mut rules: Vec<Rule> = self.captures()?;
        let _memory = budget.reserve(96 * squares.len() as u64)?;
        // With the pieces as enemies and only captures listed, a ride of any length costs little.
        // They block each other then, but the nearest in a line is a clash as good as any.
        for rule in &mut rules {
            rule.quiet = false;
            rule.en_passant = false;
        }
        let others = self.position().unsorted_occupants().map(|(square, _)| square);
        let position = Position::builder(self.board().clone()).side(self.position().side());
        let position = position.friends(others).enemies(squares.iter().copied()).build()?;
        let mut victims = Vec::new();
        budget.begin("checking the pieces", Some(attackers.len() as u64));
        for &from in attackers {
            Tracer { position: &position, from, landing: Landing::Move }.list(&rules, &mut victims)?;
            if let Some(&victim) = victims.first() {
                return Ok(Some([from, victim]));
            }
            budget.advance(1)?;
        }
        Ok(None)
    }

    /// The first square that the pieces on `squares` neither occupy nor attack, or `None` if they
    /// cover the board. It does not ask whether fewer would do.
    pub(crate) fn check_cover(&self, squares: &[Square], budget: &Budget) -> Result<Option<Fault>> {
        self.attack_rules()?;
        let lattice = Lattice::new(self.board(), "a cover")?;
        let _memory = budget.reserve(lattice.len() as u64 + 16 * squares.len() as u64)?;
        if let Some(fault) = self.repeated(squares)? {
            return Ok(Some(fault));
        }
        let covered = self.covered(squares, lattice, budget)?;
        let mut bare = self.uncovered(&covered, lattice);
        let Some(mut first) = bare.next() else { return Ok(None) };
        let mut more = 0_u64;
        for square in bare {
            first = first.min(square);
            more += 1;
        }
        let words = match more {
            0 => "square {} is neither occupied nor attacked".to_owned(),
            _ => format!("square {{}} and {} are neither occupied nor attacked", counted(more, "other")),
        };
        Ok(Some(Fault::new(FaultKind::UncoveredSquare, None, &[first], &words)))
    }

    /// The first of the pieces on `squares` that no other attacks.
    pub(super) fn check_guarded(&self, squares: &[Square], budget: &Budget) -> Result<Option<Fault>> {
        let lattice = Lattice::new(self.board(), "a cover")?;
        let _memory = budget.reserve(lattice.len() as u64)?;
        let attacked = self.attacked_by(squares, lattice, budget)?;
        let alone = squares.iter().copied().filter(|&piece| !attacked[lattice.index(piece) as usize]).min();
        let words = format!("the {} on {{}} is attacked by no other, as a total cover needs", self.piece());
        Ok(alone.map(|piece| Fault::new(FaultKind::UncoveredSquare, None, &[piece], &words)))
    }

    /// Refuses a square that can take no piece, and finds one that is listed twice.
    pub(super) fn repeated(&self, squares: &[Square]) -> Result<Option<Fault>> {
        squares.iter().try_for_each(|&square| self.require_room(square))?;
        let mut sorted = squares.to_vec();
        sorted.sort_unstable();
        let twice = sorted.windows(2).find(|pair| pair[0] == pair[1]);
        Ok(twice.map(|pair| Fault::new(FaultKind::RepeatedSquare, None, &pair[..1], "two pieces stand on {}")))
    }
}
