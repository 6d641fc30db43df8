//! A square, and the step from one square to another.

use std::ops::{Add, Neg, Sub};

/// A column and a row, counted from 1 at the bottom left: `Square::new(3, 2)` is `c2`.
///
/// Squares sort by column, then row. They parse from and print as the default
/// [`Notation`](crate::Notation).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square {
    pub(crate) column: i64,
    pub(crate) row: i64,
}

impl Square {
    /// The square in `column` and `row`.
    #[inline]
    pub const fn new(column: i64, row: i64) -> Self {
        Self { column, row }
    }

    /// The column: 1 is `a`, on the left.
    #[inline]
    pub const fn column(self) -> i64 {
        self.column
    }

    /// The row: 1 is at the bottom.
    #[inline]
    pub const fn row(self) -> i64 {
        self.row
    }

    /// The square of a graph's `vertex`, counted from 0.
    #[inline]
    pub(crate) const fn of_vertex(vertex: u32) -> Self {
        Self::new(vertex as i64 + 1, 1)
    }

    /// The vertex that this square of a graph stands for, counted from 0.
    #[inline]
    pub(crate) const fn vertex(self) -> u32 {
        self.column.wrapping_sub(1) as u32
    }

    /// The square `offset` away on the endless plane. The limits keep this within `i64`.
    #[inline]
    pub(crate) const fn plus(self, offset: Offset) -> Self {
        Self::new(self.column + offset.columns, self.row + offset.rows)
    }

    /// The offset that leads from here to `other`.
    #[inline]
    pub(crate) const fn to(self, other: Self) -> Offset {
        Offset::new(other.column - self.column, other.row - self.row)
    }
}

/// A vector between squares: `columns` to the right and `rows` up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Offset {
    pub(crate) columns: i64,
    pub(crate) rows: i64,
}

impl Offset {
    pub(crate) const ZERO: Self = Self::new(0, 0);

    /// `columns` to the right and `rows` up.
    #[inline]
    pub const fn new(columns: i64, rows: i64) -> Self {
        Self { columns, rows }
    }

    #[inline]
    pub(crate) const fn times(self, factor: i64) -> Self {
        Self::new(self.columns * factor, self.rows * factor)
    }

    /// This offset upside down if `flipped`, as it is after crossing the twisted edge of a Möbius strip.
    #[inline]
    pub(crate) const fn mirrored_if(self, flipped: bool) -> Self {
        Self::new(self.columns, if flipped { -self.rows } else { self.rows })
    }

    /// The same with columns and rows exchanged.
    pub(crate) const fn transposed(self) -> Self {
        Self::new(self.rows, self.columns)
    }

    /// The cross product: positive when `other` lies anticlockwise of `self`, and zero when they are parallel.
    #[inline]
    pub(crate) fn cross(self, other: Self) -> i128 {
        i128::from(self.columns) * i128::from(other.rows) - i128::from(self.rows) * i128::from(other.columns)
    }

    /// Whether `other` points exactly the other way. Nothing is opposite to zero.
    #[inline]
    pub(crate) fn is_opposite_to(self, other: Self) -> bool {
        let signs = self.columns.signum() * other.columns.signum() + self.rows.signum() * other.rows.signum();
        signs < 0 && self.cross(other) == 0
    }

    /// How many of these steps fit into `gap` along their longer side, by Euclidean division.
    #[inline]
    pub(crate) fn whole_steps(self, gap: Self) -> i64 {
        if self.columns.abs() >= self.rows.abs() {
            gap.columns.div_euclid(self.columns)
        } else {
            gap.rows.div_euclid(self.rows)
        }
    }

    /// The Chebyshev length: `max(|columns|, |rows|)`.
    #[inline]
    pub(crate) fn length(self) -> i64 {
        self.columns.abs().max(self.rows.abs())
    }
}

impl Add for Offset {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.columns + other.columns, self.rows + other.rows)
    }
}

impl Sub for Offset {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self + -other
    }
}

impl Neg for Offset {
    type Output = Self;

    fn neg(self) -> Self {
        Self::new(-self.columns, -self.rows)
    }
}
