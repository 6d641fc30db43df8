//! The turns and flips of a board's shape, as the isometries of a box around its cells.

use crate::graph::{AXES, Isometry};
use crate::questions::lattice::Lattice;
use crate::{Board, Geometry, Square};

/// The coordinates of a cell, and then zeros.
type Coordinates = [i64; AXES];

/// A box around the cells of a board. Its first two axes are the column and the row, of a box those within a layer.
///
/// Around hexagons it is the least box in cube coordinates, wherever the cells lie in their frame. Around the cells
/// of any other board it is the whole frame, whatever the holes.
pub(crate) struct BoundingBox<'a> {
    board: &'a Board,
    /// The least coordinates.
    corner: Coordinates,
    /// The number of cells along each axis, and then zeros.
    sides: [u32; AXES],
}

impl<'a> BoundingBox<'a> {
    /// `lattice` is the frame of `board`, which is no graph.
    pub fn new(board: &'a Board, lattice: Lattice) -> Self {
        let mut bounds = Self { board, corner: [0; AXES], sides: [0; AXES] };
        match board.geometry() {
            Geometry::Hexagons => {
                let cells = || lattice.squares().filter(|&square| board.contains(square));
                for axis in 0..3 {
                    let along = || cells().map(|square| cube_coordinates(square)[axis]);
                    bounds.corner[axis] = along().min().unwrap_or(0);
                    bounds.sides[axis] = (along().max().unwrap_or(0) - bounds.corner[axis] + 1) as u32;
                }
            }
            Geometry::Box(shape) => {
                let sides = &mut bounds.sides[..shape.dimensions()];
                sides.copy_from_slice(shape.sides());
                sides.rotate_right(2);
            }
            Geometry::Squares | Geometry::Graph(_) => {
                bounds.corner[..2].fill(1);
                bounds.sides[..2].copy_from_slice(&[lattice.columns, lattice.rows]);
            }
        }
        bounds
    }

    /// The number of cells along each axis.
    pub fn sides(&self) -> &[u32] {
        &self.sides[..self.sides.partition_point(|&side| side > 0)]
    }

    /// Whether `isometry` takes the box onto itself.
    pub fn is_kept_by(&self, isometry: Isometry) -> bool {
        isometry.axes(self.sides) == self.sides
    }

    /// The number of turns and flips of the box: 2 for each axis, times the orders of the axes of each length.
    pub fn isometry_count(&self) -> u64 {
        let sides = self.sides();
        let equals_so_far = |axis: usize| sides[..=axis].iter().filter(|&&side| side == sides[axis]).count() as u64;
        (0..sides.len()).map(|axis| 2 * equals_so_far(axis)).product()
    }

    /// The turns and flips that take the box onto itself, and cells to cells.
    pub fn isometries(&self) -> Vec<Isometry> {
        if *self.board.geometry() != Geometry::Hexagons {
            return Isometry::of_box(self.sides());
        }
        // Cube coordinates add up to 0, so either all are reversed or none is.
        let permutations = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
        let with_reversal = |sources: [u8; 3]| [0, 0b111].map(|reversed| Isometry::new(&sources, reversed));
        permutations.into_iter().flat_map(with_reversal).filter(|&isometry| self.is_kept_by(isometry)).collect()
    }

    /// Where `isometry`, which [keeps](Self::is_kept_by) the box, takes the board's cell `square`. `None` if the
    /// board has no cell there.
    pub fn image(&self, isometry: Isometry, square: Square) -> Option<Square> {
        let coordinates = self.coordinates(square);
        let point = std::array::from_fn(|axis| (coordinates[axis] - self.corner[axis]) as u32);
        let moved = isometry.apply(point, self.sides);
        let image = self.square(std::array::from_fn(|axis| i64::from(moved[axis]) + self.corner[axis]))?;
        self.board.contains(image).then_some(image)
    }

    fn coordinates(&self, square: Square) -> Coordinates {
        let mut coordinates = Coordinates::default();
        match self.board.geometry() {
            Geometry::Hexagons => coordinates[..3].copy_from_slice(&cube_coordinates(square)),
            Geometry::Box(shape) => {
                coordinates = shape.point_of(square);
                coordinates[..shape.dimensions()].rotate_right(2);
            }
            Geometry::Squares | Geometry::Graph(_) => coordinates[..2].copy_from_slice(&[square.column, square.row]),
        }
        coordinates
    }

    /// The inverse of [`coordinates`](Self::coordinates), for a point of the box.
    fn square(&self, mut coordinates: Coordinates) -> Option<Square> {
        let [x, y, z, ..] = coordinates;
        match self.board.geometry() {
            Geometry::Hexagons => (x + y + z == 0).then(|| Square::new(x, -y)),
            Geometry::Box(shape) => {
                coordinates[..shape.dimensions()].rotate_left(2);
                Some(shape.square_at(&coordinates))
            }
            Geometry::Squares | Geometry::Graph(_) => Some(Square::new(x, y)),
        }
    }
}

/// The three coordinates of a hexagon, which add up to 0. The first is the same all along a file.
fn cube_coordinates(square: Square) -> [i64; 3] {
    [square.column, -square.row, square.row - square.column]
}
