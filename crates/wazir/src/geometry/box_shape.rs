//! The sides of a box, and where its cells lie among the squares of a rectangle.

use std::fmt;

use super::{Offset, Square};

/// The base in which an [`Offset`] holds a step through a box.
const STEP_BASE: i64 = 1 << 15;

/// The sides of a box of three to eight dimensions.
///
/// Each cell is a [`Square`] of the box's *frame*, a rectangle in which its layers lie side by side. The last two
/// coordinates are the column and row within a layer, and the others choose the layer. So squares sort as their
/// coordinates do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct BoxShape {
    /// The sides, and then zeros.
    sides: [u32; Self::MAX_DIMENSIONS],
    dimensions: u8,
}

/// A place in a box or a step through it: a number for each axis, and then zeros. Places count from 0.
pub(crate) type Point = [i64; BoxShape::MAX_DIMENSIONS];

impl BoxShape {
    /// The most dimensions that a box may have.
    pub const MAX_DIMENSIONS: usize = 8;

    /// The caller has checked the number of `sides` and their product.
    pub(crate) fn new(sides: &[u32]) -> Self {
        let mut padded = [0; Self::MAX_DIMENSIONS];
        padded[..sides.len()].copy_from_slice(sides);
        Self { sides: padded, dimensions: sides.len() as u8 }
    }

    /// The number of cells along each axis.
    pub fn sides(&self) -> &[u32] {
        &self.sides[..self.dimensions()]
    }

    /// The number of axes.
    pub fn dimensions(&self) -> usize {
        self.dimensions.into()
    }

    /// The cell with these `coordinates`, which count from 1, or `None` if the box has no such cell.
    pub fn square(&self, coordinates: &[i64]) -> Option<Square> {
        if coordinates.len() != self.dimensions() {
            return None;
        }
        let mut point = Point::default();
        for (place, coordinate) in point.iter_mut().zip(coordinates) {
            *place = coordinate.checked_sub(1)?;
        }
        self.contains(&point).then(|| self.square_at(&point))
    }

    /// The coordinates of the cell `square`, which count from 1.
    pub fn coordinates(&self, square: Square) -> Vec<i64> {
        self.point_of(square)[..self.dimensions()].iter().map(|place| place + 1).collect()
    }

    /// The numbers of columns and rows of one layer.
    pub(crate) fn layer_size(&self) -> (i64, i64) {
        let last = self.dimensions() - 1;
        (self.sides[last - 1].into(), self.sides[last].into())
    }

    /// The numbers of columns and rows of the frame.
    pub(crate) fn frame_size(&self) -> (i64, i64) {
        let last = self.dimensions() - 1;
        let columns = self.sides[..last].iter().map(|&side| i64::from(side)).product();
        (columns, self.sides[last].into())
    }

    /// Whether `point` is within the box.
    #[inline]
    pub(crate) fn contains(&self, point: &Point) -> bool {
        self.sides().iter().zip(point).all(|(&side, place)| (0..side.into()).contains(place))
    }

    /// The cell at `point`, which must be within the box.
    #[inline]
    pub(crate) fn square_at(&self, point: &Point) -> Square {
        let last = self.dimensions() - 1;
        let mut column = 0;
        for (&side, place) in self.sides[..last].iter().zip(point) {
            column = column * i64::from(side) + place;
        }
        Square::new(column + 1, point[last] + 1)
    }

    /// A `step` through a box as an offset, which is what a rule and a line hold. Its columns have the first four
    /// axes and its rows the others, as signed digits of [`STEP_BASE`], so its negative is the opposite step.
    pub(crate) fn offset_of(step: &Point) -> Offset {
        let number = |digits: &[i64]| digits.iter().fold(0, |number, digit| number * STEP_BASE + digit);
        Offset::new(number(&step[..4]), number(&step[4..]))
    }

    /// The step of which [`offset_of`](Self::offset_of) made `offset`.
    #[inline]
    pub(crate) fn step_of(offset: Offset) -> Point {
        let mut step = Point::default();
        for (digits, mut number) in step.chunks_mut(4).zip([offset.columns, offset.rows]) {
            for digit in digits.iter_mut().rev() {
                *digit = (number + STEP_BASE / 2).rem_euclid(STEP_BASE) - STEP_BASE / 2;
                number = (number - *digit) / STEP_BASE;
            }
        }
        step
    }

    /// The cell that the step `offset` leads to from `from`. Past a face there is none, unless the box `wraps`.
    #[inline(never)]
    pub(crate) fn step_from(&self, from: Square, offset: Offset, wraps: bool) -> Option<Square> {
        let mut point = self.point_of(from);
        for ((place, step), &side) in point.iter_mut().zip(Self::step_of(offset)).zip(self.sides()) {
            *place += step;
            if wraps {
                *place = place.rem_euclid(side.into());
            }
        }
        self.contains(&point).then(|| self.square_at(&point))
    }

    /// Where the cell `square` is.
    #[inline]
    pub(crate) fn point_of(&self, square: Square) -> Point {
        let last = self.dimensions() - 1;
        let mut point = Point::default();
        point[last] = square.row.saturating_sub(1);
        let mut rest = square.column.saturating_sub(1);
        for axis in (1..last).rev() {
            let side = i64::from(self.sides[axis]);
            point[axis] = rest.rem_euclid(side);
            rest = rest.div_euclid(side);
        }
        point[0] = rest;
        point
    }
}

/// As in `5x5x5`.
impl fmt::Display for BoxShape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sides: Vec<String> = self.sides().iter().map(u32::to_string).collect();
        f.pad(&sides.join("x"))
    }
}
