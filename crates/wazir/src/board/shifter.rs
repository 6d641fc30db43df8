//! Shifts for batches and arrays: no division, few branches, and no reason for an impossible shift.

use super::Board;
use super::circle::Circle;
use crate::{Notation, Outcome, Result, Square, Wrap};

impl Board {
    /// [`shift`](Self::shift) as a function of `from`, `rows` and `columns`, for many calls in a row.
    /// It gives `None` without a reason where `shift` is impossible.
    #[inline]
    pub fn shifter(&self) -> impl Fn(Square, i64, i64) -> Result<Option<Square>> {
        // The general shift refuses hexagons, a box or a graph.
        let circles = self.circles.filter(|_| self.require_squares("a shift").is_ok());
        let top = self.high.row;
        let joins_columns = self.shift_wrap.joins_columns();
        let joins_rows = self.shift_wrap.joins_rows();
        let twist = i64::from(self.shift_wrap.is_twisted());
        let is_whole_torus = self.shift_wrap == Wrap::Torus && self.holes.is_none();
        #[inline(always)]
        move |from, rows, columns| {
            let Some([across, up]) = &circles else {
                return self.shift_out_of_line(from, rows, columns);
            };
            let (Ok(short_rows), Ok(short_columns)) = (i32::try_from(rows), i32::try_from(columns)) else {
                return self.shift_out_of_line(from, rows, columns);
            };
            let is_in_frame = across.contains(from.column) && up.contains(from.row);
            if !is_in_frame || (!is_whole_torus && self.is_hole(from)) {
                return self.shift_out_of_line(from, rows, columns);
            }
            let (column, column_seams) = across.fold_short(from.column, short_columns);
            let (row, row_seams) = up.fold_short(from.row, short_rows);
            if is_whole_torus {
                return Ok(Some(Square::new(column, row)));
            }
            // `flipped` is 1 after an odd number of twisted seams, and the row then becomes `top + 1 - row`.
            let flipped = column_seams & twist;
            let to = Square::new(column, row + flipped * (top + 1 - 2 * row));
            let stays_on_board = (joins_columns | (column_seams == 0)) & (joins_rows | (row_seams == 0));
            Ok((stays_on_board & !self.is_hole(to)).then_some(to))
        }
    }

    /// Fills `ends` from `questions`, each a pair in `notation` with its rows and columns. It takes only the usual
    /// case, short shifts on a torus without holes, and returns false for any other.
    #[doc(hidden)]
    #[inline]
    pub fn shift_pairs(
        &self,
        notation: &Notation,
        questions: impl Iterator<Item = ([i64; 2], i64, i64)>,
        ends: &mut [[i64; 2]],
    ) -> bool {
        let Some([across, up]) = self.circles else { return false };
        if self.shift_wrap != Wrap::Torus || self.holes.is_some() || self.require_squares("a shift").is_err() {
            return false;
        }
        let base = notation.base();
        // On a torus, each number of a pair goes round its own circle, whichever way it counts.
        let turn = |circle: Circle, number: i64, step: i64| {
            let start = number.wrapping_add(base);
            let step = i32::try_from(step).ok()?;
            circle.contains(start).then(|| circle.fold_short(start, step).0 - base)
        };
        let mut cases = ends.iter_mut().zip(questions);
        let done = match notation.matrix_rows() {
            None => cases.try_for_each(|(end, ([column, row], rows, columns))| {
                *end = [turn(across, column, columns)?, turn(up, row, rows)?];
                Some(())
            }),
            Some(height) if height == self.high.row => cases.try_for_each(|(end, ([row, column], rows, columns))| {
                *end = [turn(up, row, rows.wrapping_neg())?, turn(across, column, columns)?];
                Some(())
            }),
            Some(_) => None,
        };
        done.is_some()
    }

    /// The general shift, never inlined into the caller's loop, so that the usual case stays in registers.
    #[inline(never)]
    fn shift_out_of_line(&self, from: Square, rows: i64, columns: i64) -> Result<Option<Square>> {
        self.shift(from, rows, columns).map(Outcome::found)
    }
}

#[cfg(test)]
mod tests {
    use crate::{Board, Notation, Outcome, Square, Wrap};

    #[test]
    fn agrees_with_shift() {
        let mut random = fastrand::Rng::with_seed(7);
        let sides = [1, 2, 3, 8, 1000, 1 << 29, 999_999_937, 1_000_000_000];
        for _ in 0..2000 {
            let width = sides[random.usize(..sides.len())];
            let height = sides[random.usize(..sides.len())];
            let wrap = Wrap::ALL[random.usize(..Wrap::ALL.len())];
            let holes = random.bool().then_some(Square::new(width, 1));
            let board = Board::builder(width, height).wrap(wrap).holes(holes).build().unwrap();
            let shifter = board.shifter();
            for _ in 0..50 {
                let mut near = |side: i64| [1, side, random.i64(0..=side)][random.usize(..3)];
                let from = Square::new(near(width), near(height));
                let mut amount = |side: i64| {
                    let marks =
                        [0, side, -side, 1 << 31, -(1 << 31), i32::MAX as i64 / side * side, random.i32(..).into()];
                    marks[random.usize(..marks.len())] + random.i64(-2..=2)
                };
                let rows = amount(height);
                let columns = amount(width);
                let expected = board.shift(from, rows, columns).map(Outcome::found);
                assert_eq!(shifter(from, rows, columns), expected, "{board:?} {from:?} {rows} {columns}");
            }
        }
    }

    #[test]
    fn pairs_agree_with_shift() {
        let mut random = fastrand::Rng::with_seed(8);
        let mut taken = 0;
        for _ in 0..40_000 {
            let sides = [1, 3, 8, 1_000_000_000];
            let width = sides[random.usize(..4)];
            let height = sides[random.usize(..4)];
            let wrap = if random.bool() { Wrap::Torus } else { Wrap::ALL[random.usize(..Wrap::ALL.len())] };
            let holes = (random.usize(..8) == 0).then_some(Square::new(width, 1));
            let board = Board::builder(width, height).wrap(wrap).holes(holes).build().unwrap();
            let notation = [Notation::default(), Notation::default().matrix(&board).unwrap()][random.usize(..2)];
            let notation = if random.bool() { notation.zero_based() } else { notation };
            let mut number = || {
                let far = [width, height, 1 << 31, -(1 << 31), i64::MAX, i64::MIN, random.i32(..).into()];
                far.get(random.usize(..20)).unwrap_or(&1).saturating_add(random.i64(-2..=2))
            };
            let pair = [number(), number()];
            let rows = number();
            let columns = number();
            let mut end = [[0; 2]];
            if board.shift_pairs(&notation, [(pair, rows, columns)].into_iter(), &mut end) {
                let to =
                    board.shift(notation.square_of_pair(pair[0], pair[1]), rows, columns).unwrap().found().unwrap();
                assert_eq!(notation.pair_of_square(to), end[0].into(), "{board:?} {pair:?} {rows} {columns}");
                taken += 1;
            }
        }
        assert!(taken > 2000, "{taken}");
    }
}
