//! Straight rides followed across the whole board, so that all the squares of a line share the work.

use super::Mover;
use super::count::Counting;
use crate::piece::Rule;
use crate::{Offset, Result, Square};

/// Whether [`count_line`] counts each of the moves exactly once.
pub(crate) fn can_count_lines(mover: &Mover) -> bool {
    mover.counting() == Counting::Sum && mover.shape().rules().iter().all(Rule::is_ordinary)
}

/// Reports each empty square's moves by `rule` on the line that ends at `last`, in one walk back along it.
pub(crate) fn count_line(
    mover: &Mover,
    rule: &Rule,
    last: Square,
    mut report: impl FnMut(Square, u64) -> Result<()>,
) -> Result<()> {
    let board = mover.board();
    let position = mover.position();
    let mut at = last;
    // The empty squares ahead of `at` before the next obstacle, and whether that is an enemy.
    let mut free = 0;
    let mut ends_at_enemy = false;
    while board.spans(at) {
        let occupant = position.occupant(at);
        if occupant.is_some() || board.is_hole(at) {
            free = 0;
            ends_at_enemy = occupant.is_some_and(|other| position.is_enemy(other));
        } else {
            let quiet_moves = if rule.quiet { rule.range.min(free) } else { 0 };
            let captures = rule.capture && ends_at_enemy && free < rule.range;
            report(at, quiet_moves + u64::from(captures))?;
            free += 1;
        }
        at = at.plus(-rule.leap);
    }
    Ok(())
}

/// An endless straight ride that goes both ways.
pub(crate) struct Slide {
    /// The greater of its two leaps.
    pub leap: Offset,
    /// Whether it captures at both ends of its line.
    captures: bool,
}

/// The piece's slides, and the rules for the rest of its moves.
pub(crate) fn split(mover: &Mover) -> (Vec<Slide>, Vec<Rule>) {
    let shape = mover.shape();
    let fits_seams = !mover.board().wrap().is_twisted() || shape.is_unchanged_by(|leap| leap.mirrored_if(true));
    let mut slides = Vec::<Slide>::new();
    let mut rest = Vec::new();
    for rule in shape.rules() {
        let is_ride = rule.is_ordinary() && rule.quiet && rule.range == Rule::UNLIMITED;
        if !(fits_seams && is_ride && shape.slides(rule.leap)) {
            rest.push(rule.clone());
            continue;
        }
        let captures = rule.capture && shape.rules().contains(&rule.turned());
        if rule.capture && !captures {
            rest.push(Rule { quiet: false, ..rule.clone() });
        }
        match slides.iter_mut().find(|slide| slide.leap == Slide::line_of(rule.leap)) {
            Some(slide) => slide.captures |= captures,
            None => slides.push(Slide { leap: Slide::line_of(rule.leap), captures }),
        }
    }
    (slides, rest)
}

impl Slide {
    /// The leap that names the line along `leap`.
    fn line_of(leap: Offset) -> Offset {
        leap.max(-leap)
    }

    /// Whether `leap` is along its line, and captures at the end of it.
    pub fn captures_by(&self, leap: Offset) -> bool {
        self.captures && self.leap == Self::line_of(leap)
    }
}
