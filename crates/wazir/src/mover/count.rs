//! How many moves there are, without listing them wherever that is quicker.

use std::fmt;

use super::list::Survey;
use super::segment::Segment;
use super::tracer::Tracer;
use super::union;
use crate::graph::bits::{Bits, Wide};
use crate::limits::MAX_SIDE;
use crate::piece::{LandingLine, Rule};
use crate::{Position, Result, Square, SquareSet, Wrap};

/// Up to this many squares, listing is quicker than the arithmetic of counting.
const SHORT_LIST: u64 = 64;
/// The most squares of a board that gets a bit for each, when rides wind round it.
const MOST_MARKS: u64 = 1 << 25;

/// How many moves a piece has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum MoveCount {
    /// This many moves.
    Finite(u64),
    /// A ride on the infinite board never ends.
    Infinite,
}

impl fmt::Display for MoveCount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Finite(count) => count.fmt(f),
            Self::Infinite => f.pad("infinite"),
        }
    }
}

/// The method that counts the moves, so that a square that two rules reach counts once.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Counting {
    /// Add up the segments' lengths: the board is flat, and no two rules can land on one square.
    Sum,
    /// Set a bit for each square reached: the board is at most 64x64.
    Marks,
    /// Count the union of the segments by arithmetic.
    Union,
    /// Count the leaps that land: all are plain, and the board is too wide for two to land together.
    Leaps,
    /// List the moves: the piece only leaps, so the list is short, or the board is a box or a graph.
    List,
}

impl Counting {
    pub(super) fn choose(position: &Position, rules: &[Rule]) -> Self {
        let Some((columns, rows)) = position.board().size() else { return Self::Union };
        if !position.board().is_flat() {
            return Self::List;
        }
        let wrap = position.board().wrap();
        let is_plain_leap = |rule: &Rule| {
            let fits = |is_joined: bool, leap: i64, side: i64| !is_joined || 2 * leap.abs() < side;
            let is_short =
                fits(wrap.joins_columns(), rule.leap.columns, columns) && fits(wrap.joins_rows(), rule.leap.rows, rows);
            rule.is_plain_leap() && is_short
        };
        if rules.iter().all(is_plain_leap) && !position.avoids_attacked() {
            Self::Leaps
        } else if rules.iter().all(|rule| rule.longest_ride() == 1) {
            Self::List
        } else if wrap == Wrap::None && !position.avoids_attacked() && are_disjoint(rules) {
            Self::Sum
        } else if columns <= 64 && rows <= 64 {
            Self::Marks
        } else {
            Self::Union
        }
    }
}

impl Tracer<'_> {
    /// The number of landings of `rules` that are not `avoided`, or `None` where they are best listed.
    pub(super) fn count(
        &self,
        rules: &[Rule],
        counting: Counting,
        avoided: Option<&SquareSet>,
    ) -> Result<Option<MoveCount>> {
        let count = match counting {
            Counting::Leaps => rules.iter().filter(|rule| self.leap(rule).is_some()).count() as u64,
            Counting::List => return Ok(None),
            Counting::Marks => self.count_marked(rules, avoided)?,
            Counting::Sum => {
                let mut count = 0;
                for rule in rules {
                    self.trace(rule, &mut |segment, _, _| count += segment.len)?;
                }
                count
            }
            Counting::Union => return self.count_union(rules, avoided),
        };
        Ok(Some(MoveCount::Finite(count)))
    }

    /// [`count`](Self::count) by [`Counting::Union`].
    fn count_union(&self, rules: &[Rule], avoided: Option<&SquareSet>) -> Result<Option<MoveCount>> {
        let size = self.position.board().size();
        let can_mark = size.is_some_and(|(columns, rows)| (columns * rows) as u64 <= MOST_MARKS);
        let segments = match self.survey(rules)? {
            Survey::Few(segments) => segments,
            Survey::Endless => return Ok(Some(MoveCount::Infinite)),
            Survey::Many if can_mark => return Ok(Some(MoveCount::Finite(self.count_marked(rules, avoided)?))),
            Survey::Many => return Ok(None),
        };
        if size.is_some() && Segment::total_length(&segments) <= SHORT_LIST {
            return Ok(None);
        }
        let landings = union::count(&segments, self.from)?;
        let is_landing = |&square: &Square| segments.iter().any(|segment| segment.index_of(square).is_some());
        let avoided_landings = avoided.into_iter().flatten().filter(is_landing).count() as u64;
        Ok(Some(MoveCount::Finite(landings - avoided_landings)))
    }

    /// [`count`](Self::count) by [`Counting::Marks`], on a finite board.
    fn count_marked(&self, rules: &[Rule], avoided: Option<&SquareSet>) -> Result<u64> {
        let (columns, rows) = self.position.board().size().unwrap_or_default();
        let bit = |square: Square| ((square.row - 1) * columns + square.column - 1) as u32;
        let mut marks = Wide::empty((columns * rows) as usize);
        for rule in rules {
            self.trace(rule, &mut |segment, _, _| segment.squares().for_each(|square| marks.insert(bit(square))))?;
        }
        for square in avoided.into_iter().flatten() {
            marks.remove(bit(square));
        }
        Ok(marks.size().into())
    }
}

/// Whether there are few rules, and no two of them share a square of the empty plane that both may land on.
fn are_disjoint(rules: &[Rule]) -> bool {
    let origin = Square::new(0, 0);
    let segment = |LandingLine { corner, leap, range }| Segment {
        first: origin.plus(corner + leap),
        step: leap,
        len: range.min((MAX_SIDE / leap.length()).max(1) as u64),
    };
    let are_apart = |lands: fn(&&Rule) -> bool| {
        let segments = rules.iter().filter(lands).map(|rule| rule.landing_line().map(segment));
        let Some(segments) = segments.collect::<Option<Vec<Segment>>>() else { return false };
        union::count(&segments, origin) == Ok(Segment::total_length(&segments))
    };
    rules.len() <= 32 && are_apart(|rule| rule.quiet || rule.en_passant) && are_apart(|rule| rule.capture)
}
