//! The fractional cover: a dense dual simplex that a search carries down its tree.
//!
//! It minimises the sum of the pieces `x ≥ 0` such that each vertex's surplus, the pieces that
//! cover it less one, is not negative. Single precision is enough, because nothing here is
//! trusted: the caller turns the dual values into a bound with whole numbers.

use crate::engine::random::Random;
use crate::graph::Graph;
use crate::graph::bits::{Bits, Wide};

/// Rows are padded to a multiple of this many entries, so that the compiler can use vector instructions.
const LANES: usize = 8;
/// Smaller entries may be rounding noise, and make bad pivots.
const LEAST_PIVOT: f32 = 2e-3;
/// A basic variable is feasible if it is within this of its bounds.
const TOLERANCE: f32 = 1e-4;

#[derive(Clone, Copy, PartialEq)]
enum Variable {
    /// The fraction of a piece on this vertex.
    Piece(u32),
    /// By how much this vertex is covered more than once.
    Surplus(u32),
    /// By how much the [added constraint](Tableau::add_constraint) with this number is exceeded.
    Excess(u32),
}

/// Each basic variable as `value + row · nonbasic`, and the objective as `total + costs · nonbasic`.
pub(super) struct Tableau {
    /// The distance between the starts of two rows in `cells`.
    stride: usize,
    /// The rows, one after another.
    cells: Vec<f32>,
    /// The variable of each row.
    basic: Vec<Variable>,
    /// The value of each row's variable.
    values: Vec<f32>,
    /// One more than the squared length of each row, for steepest-edge pricing.
    norms: Vec<f32>,
    /// The variable of each column. Its value is 0.
    nonbasic: Vec<Variable>,
    /// The reduced cost of each column.
    costs: Vec<f32>,
    /// The value of the objective.
    total: f32,
    /// Whether a constraint has been added, whose coefficients may be small or negative.
    has_added_constraints: bool,
}

impl Clone for Tableau {
    /// Leaves out the room of the columns that are gone.
    fn clone(&self) -> Self {
        let stride = self.width();
        let mut cells = Vec::with_capacity(stride * self.basic.len());
        for row in 0..self.basic.len() {
            cells.extend_from_slice(&self.cells[row * self.stride..][..stride]);
        }
        Self {
            stride,
            cells,
            basic: self.basic.clone(),
            values: self.values.clone(),
            norms: self.norms.clone(),
            nonbasic: self.nonbasic.clone(),
            costs: self.costs[..stride].to_vec(),
            total: self.total,
            has_added_constraints: self.has_added_constraints,
        }
    }
}

impl Tableau {
    /// Starts from no pieces at all. `coverers` lists the pieces that cover each vertex, and
    /// each piece costs its weight.
    pub fn new(coverers: &Graph, weights: &[usize]) -> Self {
        let vertices = coverers.len();
        let stride = vertices.next_multiple_of(LANES);
        let mut cells = vec![0.0; vertices * stride];
        for (row, pieces) in coverers.lists().enumerate() {
            for &piece in pieces {
                cells[row * stride + piece as usize] = 1.0;
            }
        }
        // Slightly unequal costs break the ties on which the simplex method stalls.
        let mut random = Random::new(1);
        let mut costs: Vec<f32> = weights.iter().map(|&weight| weight as f32 - random.fraction() * 2e-4).collect();
        costs.resize(stride, 0.0);
        Self {
            stride,
            cells,
            basic: (0..vertices as u32).map(Variable::Surplus).collect(),
            values: vec![-1.0; vertices],
            norms: coverers.lists().map(|pieces| 1.0 + pieces.len() as f32).collect(),
            nonbasic: (0..vertices as u32).map(Variable::Piece).collect(),
            costs,
            total: 0.0,
            has_added_constraints: false,
        }
    }

    /// Requires that the sum of `coefficient(piece)` times the fraction of each piece is not negative.
    pub fn add_constraint(&mut self, number: u32, coefficient: impl Fn(u32) -> f32) {
        let coefficient_of = |variable: Variable| match variable {
            Variable::Piece(piece) => coefficient(piece),
            _ => 0.0,
        };
        let mut cells: Vec<f32> = self.nonbasic.iter().copied().map(coefficient_of).collect();
        cells.resize(self.stride, 0.0);
        let mut value = 0.0;
        let mut squared_length = 0.0;
        for (row, row_cells) in self.cells.chunks_exact(self.stride.max(1)).enumerate() {
            let factor = coefficient_of(self.basic[row]);
            value += factor * self.values[row];
            squared_length = add_multiple(&mut cells, factor, row_cells);
        }
        self.cells.extend(cells);
        self.basic.push(Variable::Excess(number));
        self.values.push(value);
        self.norms.push(1.0 + squared_length);
        self.has_added_constraints = true;
    }

    /// The number of pieces in the fractional cover, as far as it has been solved.
    pub fn objective(&self) -> f32 {
        self.total
    }

    /// The entries of a row that are in use, with their padding.
    #[inline(always)]
    fn width(&self) -> usize {
        self.nonbasic.len().next_multiple_of(LANES)
    }

    /// Places a whole `piece`, by substituting `x + 1` for its variable `x`. The objective no longer counts its
    /// `weight`.
    pub fn take(&mut self, piece: u32, weight: usize) {
        let wanted = |&variable: &Variable| variable == Variable::Piece(piece);
        self.total -= weight as f32;
        if let Some(row) = self.basic.iter().position(wanted) {
            self.values[row] -= 1.0;
        } else if let Some(column) = self.nonbasic.iter().position(wanted) {
            self.total += self.costs[column];
            for (row, value) in self.values.iter_mut().enumerate() {
                *value += self.cells[row * self.stride + column];
            }
        }
    }

    /// Optimises with only the pieces `allowed` and the constraints of the vertices `open`. It returns true at the
    /// optimum or once the objective is past `limit`, and false if `pivots` pivots were not enough.
    #[inline(always)]
    pub fn solve(&mut self, allowed: &Wide, open: &Wide, limit: f32, pivots: usize) -> bool {
        let banned = |variable| matches!(variable, Variable::Piece(piece) if !allowed.has(piece));
        for column in (0..self.nonbasic.len()).rev() {
            if banned(self.nonbasic[column]) {
                self.remove_column(column);
            }
        }
        for row in (0..self.basic.len()).rev() {
            if matches!(self.basic[row], Variable::Surplus(vertex) if !open.has(vertex)) {
                self.remove_row(row);
            }
        }
        let mut scratch = vec![0.0; self.width()];
        for _ in 0..pivots {
            // The infeasible row with the steepest edge leaves the basis.
            let mut leaving = None;
            let mut steepest = 0.0;
            for (row, (&value, &norm)) in self.values.iter().zip(&self.norms).enumerate() {
                let is_infeasible = value < -TOLERANCE || (value > TOLERANCE && banned(self.basic[row]));
                if is_infeasible && value * value > steepest * norm {
                    leaving = Some(row);
                    steepest = value * value / norm;
                }
            }
            let row = match leaving {
                Some(row) if self.total <= limit => row,
                _ => return true,
            };
            let Some(column) = self.entering(row) else {
                // Dropping a constraint only weakens the bound.
                self.remove_row(row);
                continue;
            };
            if self.has_added_constraints {
                // Harris's test lets a cost fall just below 0, and a small pivot would magnify that (cost shifting).
                self.costs[column] = self.costs[column].max(0.0);
            }
            self.pivot(row, column, &mut scratch);
            if banned(self.nonbasic[column]) {
                self.remove_column(column);
            }
        }
        false
    }

    /// The column that enters the basis in place of `row`, by Harris's ratio test: the largest pivot among the
    /// columns that nearly tie for the least ratio. `None` if no entry is large enough.
    #[inline(always)]
    fn entering(&self, row: usize) -> Option<usize> {
        let sign = -self.values[row].signum();
        let cells = &self.cells[row * self.stride..][..self.width()];
        let mut least = [f32::INFINITY; LANES];
        for (cells, costs) in cells.as_chunks::<LANES>().0.iter().zip(self.costs.as_chunks::<LANES>().0) {
            for lane in 0..LANES {
                let cell = cells[lane] * sign;
                let cost = if costs[lane] > 0.0 { costs[lane] } else { 0.0 };
                let ratio = if cell > LEAST_PIVOT { (cost + 1e-5) / cell } else { f32::INFINITY };
                least[lane] = if ratio < least[lane] { ratio } else { least[lane] };
            }
        }
        let step = least.into_iter().fold(f32::INFINITY, f32::min);
        let mut best = None;
        let mut largest = LEAST_PIVOT;
        for (column, (&cell, &cost)) in cells.iter().zip(&self.costs).enumerate() {
            if (cell * sign > largest) & (cost <= step * cell * sign) {
                best = Some(column);
                largest = cell * sign;
            }
        }
        best
    }

    /// Exchanges the variables of `row` and `column`. `scratch` has room for a row.
    #[inline(always)]
    fn pivot(&mut self, row: usize, column: usize, scratch: &mut [f32]) {
        let stride = self.stride;
        let width = self.width();
        let cells = &mut self.cells[row * stride..][..width];
        let new = &mut scratch[..width];
        let inverse = 1.0 / cells[column];
        for (new, cell) in new.iter_mut().zip(&*cells) {
            *new = -cell * inverse;
        }
        let value = -self.values[row] * inverse;
        // With these entries, adding a multiple of `new` leaves the right value in the pivot's
        // column too, and the pivot's own row needs no special case.
        new[column] = inverse - 1.0;
        cells.fill(0.0);
        cells[column] = 1.0;
        self.values[row] = 0.0;
        for other in 0..self.basic.len() {
            let cells = &mut self.cells[other * stride..][..width];
            let factor = cells[column];
            if factor.abs() > 1e-6 {
                self.norms[other] = 1.0 + add_multiple(cells, factor, new);
                self.values[other] += factor * value;
            }
        }
        let factor = self.costs[column];
        add_multiple(&mut self.costs[..width], factor, new);
        self.total += factor * value;
        std::mem::swap(&mut self.basic[row], &mut self.nonbasic[column]);
    }

    #[inline(always)]
    fn remove_column(&mut self, column: usize) {
        self.nonbasic.swap_remove(column);
        let last = self.nonbasic.len();
        let rows = self.cells.chunks_exact_mut(self.stride).zip(&mut self.norms);
        for (cells, norm) in rows {
            *norm = (*norm - cells[column] * cells[column]).max(1.0);
            cells[column] = cells[last];
            cells[last] = 0.0;
        }
        self.costs[column] = self.costs[last];
        self.costs[last] = 0.0;
    }

    fn remove_row(&mut self, row: usize) {
        self.basic.swap_remove(row);
        self.values.swap_remove(row);
        self.norms.swap_remove(row);
        let last = self.basic.len() * self.stride;
        self.cells.copy_within(last..last + self.stride, row * self.stride);
        self.cells.truncate(last);
    }

    /// The dual solution: a price for some of the vertices.
    pub fn prices(&self) -> impl Iterator<Item = (u32, f32)> {
        self.nonbasic.iter().zip(&self.costs).filter_map(|(variable, &cost)| match *variable {
            Variable::Surplus(vertex) => Some((vertex, cost)),
            _ => None,
        })
    }

    /// The rest of the dual solution: a price for some of the added constraints, by their numbers.
    pub fn prices_of_added_constraints(&self) -> impl Iterator<Item = (u32, f32)> {
        self.nonbasic.iter().zip(&self.costs).filter_map(|(variable, &cost)| match *variable {
            Variable::Excess(number) => Some((number, cost)),
            _ => None,
        })
    }

    /// Each basic piece, with its fraction and the squared norm of its row. The larger that norm, the more easily
    /// the fraction changes.
    pub fn fractions(&self) -> impl Iterator<Item = (u32, f32, f32)> {
        self.basic.iter().enumerate().filter_map(|(row, variable)| match *variable {
            Variable::Piece(piece) => Some((piece, self.values[row], self.norms[row])),
            _ => None,
        })
    }
}

/// Adds `factor` times `other` to `cells`, and returns their squared length.
#[inline(always)]
fn add_multiple(cells: &mut [f32], factor: f32, other: &[f32]) -> f32 {
    let mut sums = [0.0; LANES];
    let pairs = cells.as_chunks_mut::<LANES>().0.iter_mut().zip(other.as_chunks::<LANES>().0);
    for (cells, other) in pairs {
        let new: [f32; LANES] = std::array::from_fn(|lane| cells[lane] + factor * other[lane]);
        *cells = new;
        sums = std::array::from_fn(|lane| sums[lane] + new[lane] * new[lane]);
    }
    sums.iter().sum()
}
