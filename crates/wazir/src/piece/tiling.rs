//! What an atom and a turn are on squares, and on hexagons.
//!
//! Offsets on hexagons are axial: the six neighbours are at ±(1, 0), ±(0, 1) and ±(1, 1), and (0, 1) is forward.

use crate::Offset;

/// The shape of the cells that a piece's notation is read for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Tiling {
    Squares,
    Hexagons,
}

impl Tiling {
    /// The number of the tiling's turns and flips about a cell. It is also the number of the king's steps, and of
    /// the leaps of an oblique atom.
    pub fn symmetries(self) -> usize {
        match self {
            Self::Squares => 8,
            Self::Hexagons => 12,
        }
    }

    /// The leap that goes `ahead` cells forward, turns to the next neighbour on the right, and goes `aside` cells.
    pub fn leap(self, ahead: i64, aside: i64) -> Offset {
        match self {
            Self::Squares => Offset::new(aside, ahead),
            Self::Hexagons => Offset::new(aside, ahead + aside),
        }
    }

    /// The longer and the shorter number of the atom that has `leap`.
    pub fn atom_of(self, leap: Offset) -> (i64, i64) {
        let columns = leap.columns.abs();
        let rows = leap.rows.abs();
        match self {
            Self::Squares => (columns.max(rows), columns.min(rows)),
            Self::Hexagons => {
                // The largest of the three cube coordinates is the sum of the other two.
                let mut cube = [columns, rows, (leap.columns - leap.rows).abs()];
                cube.sort_unstable();
                (cube[1], cube[0])
            }
        }
    }

    /// `leap` and its other rotations, clockwise.
    pub fn rotations(self, leap: Offset) -> impl Iterator<Item = Offset> {
        let rotated = move |leap: &Offset| match self {
            Self::Squares => Some(Offset::new(leap.rows, -leap.columns)),
            Self::Hexagons => Some(Offset::new(leap.rows, leap.rows - leap.columns)),
        };
        std::iter::successors(Some(leap), rotated).take(self.symmetries() / 2)
    }

    /// The distinct leaps of the atom `(a, b)`, sorted.
    pub fn all_leaps(self, (a, b): (i64, i64)) -> Vec<Offset> {
        let mut leaps: Vec<_> = self.rotations(self.leap(a, b)).chain(self.rotations(self.leap(b, a))).collect();
        leaps.sort_unstable();
        leaps.dedup();
        leaps
    }

    /// The dot product of two leaps as they lie in the plane, times a constant.
    pub fn dot(self, u: Offset, v: Offset) -> i128 {
        let product = |a: i64, b: i64| i128::from(a) * i128::from(b);
        let along = product(u.columns, v.columns) + product(u.rows, v.rows);
        match self {
            Self::Squares => along,
            Self::Hexagons => 2 * along - product(u.columns, v.rows) - product(u.rows, v.columns),
        }
    }
}
