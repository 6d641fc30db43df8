//! From segments to a list of squares.

use super::ride::MAX_SEGMENTS;
use super::segment::Segment;
use super::tracer::{Landing, Tracer};
use super::union;
use crate::limits::MAX_LIST;
use crate::piece::Rule;
use crate::{Board, Error, Result, Square};

/// What the segments of a piece's rules are like.
pub(super) enum Survey {
    /// A ride on the infinite board never ends.
    Endless,
    /// They are too many to keep, since rides wind round the board or turn in many places.
    Many,
    /// They are few enough for arithmetic, and each has an end.
    Few(Vec<Segment>),
}

impl Tracer<'_> {
    /// Fills the empty `squares` with the sorted, distinct landings of `rules`.
    pub(crate) fn list(&self, rules: &[Rule], squares: &mut Vec<Square>) -> Result<()> {
        let board = self.position.board();
        let may_be_long = board.size().is_none_or(|(columns, rows)| (columns * rows) as u64 > MAX_LIST);
        if may_be_long && rules.iter().any(|rule| rule.range > 1) {
            self.refuse_long_list(rules)?;
        }
        for rule in rules {
            if rule.is_plain_leap() {
                squares.extend(self.leap(rule));
                continue;
            }
            let mut fits = true;
            self.trace(rule, &mut |segment, _, _| fits = fits && add_within_limit(squares, segment))?;
            if !fits {
                return Err(too_many("moves"));
            }
        }
        if board.size().is_none() && !squares.iter().all(|&square| board.spans(square)) {
            return Err(Board::past_the_limit("a square that it moves to"));
        }
        sort_within_limit(squares, "moves")
    }

    /// The landing of a [plain leap](Rule::is_plain_leap), without tracing a ride.
    #[inline(always)]
    pub(super) fn leap(&self, rule: &Rule) -> Option<Square> {
        let position = self.position;
        let mut to = self.from.plus(rule.leap);
        if !position.board().spans(to) {
            to = position.board().fold(self.from, rule.leap)?.0;
        }
        let is_open =
            self.landing == Landing::Attack || position.occupant(to).is_none_or(|other| position.is_enemy(other));
        (is_open && to != self.from && !position.board().is_hole(to)).then_some(to)
    }

    /// Fails before anything is listed, wherever the segments show that the list is too long.
    fn refuse_long_list(&self, rules: &[Rule]) -> Result<()> {
        let segments = match self.survey(rules)? {
            Survey::Few(segments) => segments,
            Survey::Many => return Ok(()),
            Survey::Endless => {
                return Err(Error::limit(
                    "a ride on the infinite board never ends, so its moves cannot be listed: \
                     count them, give the board a size, or limit the ride, as in R7",
                ));
            }
        };
        if Segment::total_length(&segments) > MAX_LIST && union::count(&segments, self.from)? > MAX_LIST {
            return Err(too_many("moves"));
        }
        Ok(())
    }

    /// Traces `rules` without listing their squares.
    pub(super) fn survey(&self, rules: &[Rule]) -> Result<Survey> {
        let most = MAX_SEGMENTS + 2 * rules.len();
        let mut segments = Vec::new();
        let mut is_endless = false;
        for rule in rules {
            self.trace(rule, &mut |segment, _, _| {
                is_endless |= segment.is_endless();
                if segments.len() <= most {
                    segments.push(segment);
                }
            })?;
        }
        if is_endless {
            return Ok(Survey::Endless);
        }
        Ok(if segments.len() <= most { Survey::Few(segments) } else { Survey::Many })
    }
}

/// Adds the squares of `segment`, and drops the repeats once they take much room. Returns `false` if the list is seen
/// to be past its limit.
#[inline]
fn add_within_limit(squares: &mut Vec<Square>, segment: Segment) -> bool {
    if segment.len > MAX_LIST {
        return false;
    }
    squares.extend(segment.squares());
    squares.len() as u64 <= 2 * MAX_LIST || sort_within_limit(squares, "moves").is_ok()
}

/// Sorts `squares` and drops the repeats. `what` names them if they are then too many.
pub(super) fn sort_within_limit(squares: &mut Vec<Square>, what: &str) -> Result<()> {
    squares.sort_unstable();
    squares.dedup();
    if squares.len() as u64 > MAX_LIST { Err(too_many(what)) } else { Ok(()) }
}

fn too_many(what: &str) -> Error {
    Error::limit(format!("the list of {what} is past the limit of {MAX_LIST} squares"))
}
