//! All the cases that a question has, and the kinds of case that plans are made of.

use std::ops::RangeInclusive;

use fastrand::Rng;

use super::case::Case;
use super::oracle::Subject;
use crate::{Notation, Square};

/// A question with at most this many cases is tested on all of them.
pub(super) const MOST_FOR_A_PROOF: usize = 10_000;
/// On the infinite board, coordinates stay this small, so that a plain search can answer.
const HORIZON: i64 = 50;
/// How many holes and other pieces have their neighbours tried as edge cases.
const MOST_OBSTACLES: usize = 16;
/// Random cases take turns through the squares of a board that has at most so many.
const MOST_SHUFFLED: usize = 2500;

pub(super) struct Domain<'a> {
    pub(super) subject: &'a Subject,
    pub(super) notation: Notation,
    /// The rows and the columns that a shift may have.
    pub(super) amounts: RangeInclusive<i64>,
    /// The start of every distance or path, if it is fixed.
    pub(super) from: Option<Square>,
    pub(super) seed: u64,
}

impl Domain<'_> {
    /// The bottom left and top right of the squares that cases use.
    pub(super) fn corners(&self) -> (Square, Square) {
        match self.size() {
            Some((columns, rows)) => (Square::new(1, 1), Square::new(columns, rows)),
            None => (Square::new(-HORIZON, -HORIZON), Square::new(HORIZON, HORIZON)),
        }
    }

    /// The numbers of rows and of columns. They are what the rows and the columns of a shift wrap round.
    pub(super) fn sides(&self) -> [i64; 2] {
        self.size().map_or([1, 1], |(columns, rows)| [rows, columns])
    }

    pub(super) fn is_shift(&self) -> bool {
        matches!(self.subject, Subject::Shift(_))
    }

    /// The case with these fields. Those that the question lacks are dropped, and a fixed start replaces `start`.
    pub(super) fn case(&self, start: Square, to: Square, amounts: (i64, i64)) -> Case {
        Case {
            start: self.from.unwrap_or(start),
            to: self.subject.has_goal().then_some(to),
            amounts: self.is_shift().then_some(amounts),
            is_start_fixed: self.from.is_some(),
            notation: self.notation,
        }
    }

    /// Whether the squares of `case` are empty and its amounts in range.
    pub(super) fn allows(&self, case: &Case) -> bool {
        let is_in_range = |(rows, columns)| self.amounts.contains(&rows) && self.amounts.contains(&columns);
        self.is_empty(case.start) && self.is_empty(case.to()) && case.amounts.is_none_or(is_in_range)
    }

    pub(super) fn is_empty(&self, square: Square) -> bool {
        let position = self.subject.position();
        position.board().contains(square) && position.is_empty(square)
    }

    /// The amount in range that is nearest to 0.
    pub(super) fn least_amount(&self) -> i64 {
        0.clamp(*self.amounts.start(), *self.amounts.end())
    }

    /// The empty squares within `depth` lines of a corner, or on the infinite board of the origin, sorted.
    pub(super) fn near_corners(&self, depth: i64) -> Vec<Square> {
        let lines_near_ends = |last: i64| -> Vec<i64> {
            let low = 1..=depth.min(last);
            let high = (last - depth).max(depth) + 1..=last;
            low.chain(high).collect()
        };
        let lines_near_zero: Vec<i64> = (1 - depth..=depth).collect();
        let columns = self.size().map_or(lines_near_zero.clone(), |(columns, _)| lines_near_ends(columns));
        let rows = self.size().map_or(lines_near_zero, |(_, rows)| lines_near_ends(rows));
        let mut squares = Vec::new();
        for &column in &columns {
            squares.extend(rows.iter().map(|&row| Square::new(column, row)));
        }
        squares.retain(|&square| self.is_empty(square));
        squares
    }

    /// Every case, if there are at most [`MOST_FOR_A_PROOF`].
    pub(super) fn all(&self) -> Option<Vec<Case>> {
        // A board that is mostly holes may be much larger than its number of cases.
        let squares = self.whole_board(100 * MOST_FOR_A_PROOF)?;
        let has_free_goal = self.subject.has_goal() && self.from.is_none();
        let amounts = u128::from(self.amounts.start().abs_diff(*self.amounts.end())) + 1;
        let cases_for_each_square = match self.is_shift() {
            true => amounts.saturating_mul(amounts),
            false if has_free_goal => squares.len() as u128,
            false => 1,
        };
        if cases_for_each_square.saturating_mul(squares.len() as u128) > MOST_FOR_A_PROOF as u128 {
            return None;
        }
        let mut cases = Vec::new();
        for &square in &squares {
            if self.is_shift() {
                for rows in self.amounts.clone() {
                    cases.extend(self.amounts.clone().map(|columns| self.case(square, square, (rows, columns))));
                }
            } else if has_free_goal {
                cases.extend(squares.iter().map(|&to| self.case(square, to, (0, 0))));
            } else {
                cases.push(self.case(square, square, (0, 0)));
            }
        }
        Some(cases)
    }

    /// The squares that the small cases use, sorted: the whole of a small board, or else those near its corners.
    pub(super) fn small_squares(&self) -> Vec<Square> {
        let has_free_goal = self.subject.has_goal() && self.from.is_none();
        let (most, depth) = match self.is_shift() {
            true => (144, 4),
            false if has_free_goal => (100, 4),
            false => (MOST_SHUFFLED, 8),
        };
        self.whole_board(most).unwrap_or_else(|| self.near_corners(depth))
    }

    /// The small cases, in no order. Of shifts there are at most about `most_shifts`.
    pub(super) fn small(&self, most_shifts: usize) -> Vec<Case> {
        let squares = self.small_squares();
        let mut cases = Vec::new();
        if self.is_shift() {
            for amounts in self.small_amounts(most_shifts / squares.len().max(64)) {
                cases.extend(squares.iter().map(|&start| self.case(start, start, amounts)));
            }
        } else if self.subject.has_goal() && self.from.is_none() {
            for &start in &squares {
                let near = squares.iter().filter(|&&to| start.to(to).length() < 4);
                cases.extend(near.map(|&to| self.case(start, to, (0, 0))));
            }
        } else {
            cases.extend(squares.iter().map(|&square| self.case(square, square, (0, 0))));
        }
        cases
    }

    /// The cases on which solutions often go wrong, beyond the small ones.
    pub(super) fn edge_cases(&self) -> Vec<Case> {
        let mut cases = if self.is_shift() { self.edge_shifts() } else { self.cases_by_obstacles() };
        cases.retain(|case| self.allows(case));
        cases
    }

    /// Up to `count` random cases, whose amounts exceed the least by at most `reach`. On a small board the
    /// starts take turns, so that a short list has them all.
    pub(super) fn random(&self, count: usize, reach: u64, rng: &mut Rng) -> Vec<Case> {
        let (low, high) = self.corners();
        let mut shuffled = self.whole_board(MOST_SHUFFLED).unwrap_or_default();
        shuffle(&mut shuffled, rng);
        let square = |turn: usize, rng: &mut Rng| match shuffled.len() {
            0 => Square::new(rng.i64(low.column..=high.column), rng.i64(low.row..=high.row)),
            length => shuffled[turn % length],
        };
        let mut cases = Vec::new();
        for turn in 0..count {
            let start = square(turn, rng);
            let to = square(rng.u32(..) as usize, rng);
            let rows = self.random_amount(reach, rng);
            let columns = self.random_amount(reach, rng);
            cases.push(self.case(start, to, (rows, columns)));
        }
        cases.retain(|case| self.allows(case));
        cases
    }

    fn size(&self) -> Option<(i64, i64)> {
        self.subject.position().board().size()
    }

    /// The empty squares of a board that has at most `most` squares, sorted.
    fn whole_board(&self, most: usize) -> Option<Vec<Square>> {
        let (columns, rows) = self.size()?;
        (columns * rows <= most as i64).then(|| self.near_corners(columns.max(rows)))
    }

    /// At most `most` pairs of amounts: all that are within some distance of the least, counted as
    /// |rows| + |columns|.
    fn small_amounts(&self, most: usize) -> Vec<(i64, i64)> {
        let least = self.least_amount();
        let amount = |excess: i64| least.checked_add(excess).filter(|amount| self.amounts.contains(amount));
        let mut pairs = Vec::new();
        for size in 0..=100_i64 {
            let mut ring = Vec::new();
            for rows in -size..=size {
                let columns = size - rows.abs();
                ring.extend(amount(rows).zip(amount(-columns)));
                ring.extend(amount(rows).zip(amount(columns)));
            }
            ring.dedup();
            if pairs.len() + ring.len() > most {
                break;
            }
            pairs.extend(ring);
        }
        pairs
    }

    /// Each edge amount as the rows, as the columns and as both, from the first square and the last.
    fn edge_shifts(&self) -> Vec<Case> {
        let least = self.least_amount();
        let squares = self.small_squares();
        let ends = [squares.first(), squares.last()];
        let mut cases = Vec::new();
        for amount in self.edge_amounts() {
            for amounts in [(amount, least), (least, amount), (amount, amount)] {
                cases.extend(ends.iter().flatten().map(|&&start| self.case(start, start, amounts)));
            }
        }
        cases
    }

    /// Whole laps, powers of 2 and of 10 and the ends of the range, each with its neighbours.
    fn edge_amounts(&self) -> Vec<i64> {
        let mut round = Vec::new();
        for side in self.sides() {
            round.extend([1, 2, 3, 4, 10, 100].map(|laps| laps * side));
        }
        round.extend((4..63).map(|power| 1 << power));
        round.extend((1..19).map(|power| 10_i64.pow(power)));
        let mut centres = vec![*self.amounts.start(), *self.amounts.end()];
        centres.extend(round.iter().flat_map(|&amount| [amount, -amount]));

        let mut amounts = Vec::new();
        for centre in centres {
            amounts.extend([-1, 0, 1].map(|step| centre.saturating_add(step)));
        }
        amounts.retain(|amount| self.amounts.contains(amount));
        amounts.sort_unstable();
        amounts.dedup();
        amounts
    }

    /// Cases beside and across the corners, holes and other pieces, and from corner to corner.
    fn cases_by_obstacles(&self) -> Vec<Case> {
        let position = self.subject.position();
        let corners = self.near_corners(1);
        let occupied = position.occupants().into_iter().map(|(square, _)| square);
        let obstacles = position.board().holes().chain(occupied).take(MOST_OBSTACLES);

        let mut centres: Vec<(Square, i64)> = corners.iter().map(|&corner| (corner, 1)).collect();
        centres.extend(obstacles.map(|obstacle| (obstacle, 2)));
        let mut cases = Vec::new();
        for (centre, reach) in centres {
            for columns in -reach..=reach {
                for rows in -reach..=reach {
                    let beside = Square::new(centre.column + columns, centre.row + rows);
                    let opposite = Square::new(centre.column - columns, centre.row - rows);
                    cases.push(self.case(beside, centre, (0, 0)));
                    cases.push(self.case(beside, opposite, (0, 0)));
                }
            }
        }
        for &start in &corners {
            cases.extend(corners.iter().map(|&to| self.case(start, to, (0, 0))));
        }
        cases
    }

    /// Half of these are within a few laps, and the others have any number of digits.
    fn random_amount(&self, reach: u64, rng: &mut Rng) -> i64 {
        let least = self.least_amount();
        let first = *self.amounts.start();
        let last = *self.amounts.end();
        let widest = least.abs_diff(first).max(least.abs_diff(last)).min(reach);
        let [rows, columns] = self.sides();
        let reach = if rng.bool() {
            widest.min(4 * rows.max(columns) as u64)
        } else {
            widest >> rng.u32(0..=widest.max(1).ilog2())
        };
        let lowest = least.saturating_sub_unsigned(reach).max(first);
        let highest = least.saturating_add_unsigned(reach).min(last);
        rng.i64(lowest..=highest)
    }
}

/// As [`Rng::shuffle`] on a 64-bit machine. That draws a `usize`, and so would give a browser other cases.
pub(super) fn shuffle(squares: &mut [Square], rng: &mut Rng) {
    for index in 1..squares.len() {
        squares.swap(index, rng.u64(..=index as u64) as usize);
    }
}
