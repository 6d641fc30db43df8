//! Moves onto empty squares, listed for a whole board. Rides can be cut short, which leaves far fewer.

use super::Mover;
use crate::piece::Rule;
use crate::sorting::StableSort;
use crate::{Result, Square};

impl Mover {
    /// The most leaps of any plain ride.
    pub(crate) fn longest_plain_ride(&self) -> u64 {
        self.rules.iter().filter(|rule| rule.is_straight()).map(|rule| rule.range).max().unwrap_or(1)
    }

    /// Lists the moves whose plain rides have at most `reach` leaps. Unlike those of
    /// [`moves_into`](Self::moves_into), its lists may hold repeats and squares that are not empty.
    pub(crate) fn lister(&self, reach: u64) -> impl Fn(Square, &mut Vec<Square>) -> Result<()> {
        let cut = |rule: &Rule| rule.with_range(if rule.is_straight() { rule.range.min(reach) } else { rule.range });
        let rules: Vec<Rule> = self.rules.iter().map(cut).collect();
        let board = self.board();
        let mut leaps = self.leaps();
        // In this order, the leaps that cross no edge land row by row.
        if let Some(leaps) = &mut leaps {
            leaps.stable_sort_by_key(|leap| (leap.rows, leap.columns));
        }
        move |from, squares| {
            let Some(leaps) = &leaps else { return self.moves_by(&rules, from, squares) };
            squares.clear();
            for &leap in leaps {
                let to = from.plus(leap);
                if board.spans(to) {
                    squares.push(to);
                } else if let Some((folded, _)) = board.fold(from, leap)
                    && folded != from
                {
                    squares.push(folded);
                }
            }
            Ok(())
        }
    }

    /// Whether each ride could also be made a leap at a time, so that short rides reach as far.
    pub(crate) fn rides_by_steps(&self) -> bool {
        let is_ride = |rule: &&Rule| rule.is_straight() && rule.range > 1 && (rule.quiet || rule.en_passant);
        let is_twisted = self.board().wrap().is_twisted();
        let can_go_on = |rule: &Rule| {
            // Past a twisted seam, the ride goes on as its mirror image.
            let mirrored = rule.transformed(|leap| leap.mirrored_if(true));
            rule.quiet && !rule.initial && (!is_twisted || self.rules().contains(&mirrored))
        };
        !self.position().avoids_attacked() && self.rules().iter().filter(is_ride).all(can_go_on)
    }
}
