//! Counting the covers by a piece with two families of lines, such as the rook or the bishop, by
//! inclusion and exclusion. They are the sets that leave no empty row crossing an empty column.

use std::collections::BTreeMap;

use num_bigint::{BigInt, BigUint};

use super::instance::{Instance, Role};
use crate::budget::Meter;
use crate::graph::Partition;
use crate::solvers::vertex_set::{FerrersBoard, Size};
use crate::sorting::StableSort;
use crate::{Budget, Result};

/// The most kinds of line: there is a table with an entry for each set of them.
const MOST_KINDS: usize = 24;

/// The side k of the largest square in a Ferrers board (its Durfee square), which is the size of a smallest cover.
pub(super) fn durfee(board: &FerrersBoard) -> usize {
    board.rows.iter().rev().zip(1..).take_while(|&(&length, side)| length >= side).count()
}

/// The number of smallest covers of a Ferrers board.
///
/// Each has a piece in each of the k longest rows and leaves no column empty that is longer than k,
/// or is like that with rows and columns exchanged. The k! placements within the square are both.
pub(super) fn count_smallest_covers(board: &FerrersBoard, budget: &Budget) -> Result<BigUint> {
    let side = durfee(board);
    let mut meter = Meter::new(budget)?;
    let rows: Vec<usize> = board.rows.iter().rev().copied().collect();
    let columns: Vec<usize> = (0..rows[0]).map(|column| rows.partition_point(|&length| length > column)).collect();
    let mut total: BigInt = -(1..=side).map(BigInt::from).product::<BigInt>();
    for lines in [rows, columns] {
        // Inclusion and exclusion over the crossing lines that must not be empty.
        let needed = lines.get(side).copied().unwrap_or(0);
        for (empty, mut ways) in signed_binomials(needed).into_iter().enumerate() {
            meter.step((side * side / 8) as u64, 0, budget)?;
            for length in &lines[..side] {
                ways *= length - empty;
            }
            total += ways;
        }
    }
    Ok(total.into_parts().1 * BigUint::from(board.depth).pow(side as u32))
}

/// The coefficients of (1 - x)^n.
fn signed_binomials(n: usize) -> Vec<BigInt> {
    let mut row = vec![BigInt::from(1)];
    for k in 0..n {
        row.push(-(&row[k] * (n - k)) / (k + 1));
    }
    row
}

/// The rows and columns of an instance, sorted into kinds. Two lines are *twins*, and of one kind, if they
/// cross the same lines on vertices of the same roles. It then matters only how many lines of each kind are
/// empty. A few holes or constraints make few kinds.
pub(super) struct Twins {
    /// The number of rows of each kind.
    rows: Vec<usize>,
    /// The number of columns of each kind.
    columns: Vec<usize>,
    /// `crossings[r][c]` is where a row of kind `r` meets a column of kind `c`.
    crossings: Vec<Vec<Crossing>>,
}

/// The vertices that a row and a column share.
struct Crossing {
    /// How many of them may take a piece.
    allowed: usize,
    /// Whether one must be covered, so that the row and the column cannot both be empty.
    is_open: bool,
}

/// What makes the kind of a line: for each of its vertices, the line that crosses it there and its role, sorted.
type Signature = Vec<(u32, Role)>;

/// A choice of how many rows of each kind are empty, or how many columns.
struct EmptyLines {
    /// For each kind, how many lines are not chosen.
    left: Vec<usize>,
    /// The kinds of which some are chosen, as bits.
    kinds: usize,
    /// The ways to choose them, negated for each line after the first of its kind.
    ways: BigInt,
}

impl Twins {
    /// `None` unless the attacks are two families of lines, of few kinds.
    pub fn new(instance: &Instance) -> Option<Self> {
        let (rows, columns) = instance.attacks.as_grid()?;
        let row_kinds = kinds_of_line(instance, rows, columns)?;
        let column_kinds = kinds_of_line(instance, columns, rows)?;
        if row_kinds.len() + column_kinds.len() > MOST_KINDS {
            return None;
        }
        let crossing = |row: &Signature, column: u32| {
            let roles = || row.iter().filter(|&&(line, _)| line == column).map(|&(_, role)| role);
            Crossing {
                allowed: roles().filter(|role| role.is_allowed).count(),
                is_open: roles().any(|role| role.is_open),
            }
        };
        let crossings_of = |row| column_kinds.values().map(|twins| crossing(row, twins[0])).collect();
        Some(Self {
            rows: row_kinds.values().map(Vec::len).collect(),
            columns: column_kinds.values().map(Vec::len).collect(),
            crossings: row_kinds.keys().map(crossings_of).collect(),
        })
    }

    fn line_count(&self) -> usize {
        self.rows.iter().chain(&self.columns).sum()
    }

    /// The work of a count: that of one term, times the number of choices of empty lines.
    pub fn work(&self) -> f64 {
        let mut work = 40.0 + self.line_count() as f64 / 8.0;
        for &lines in self.rows.iter().chain(&self.columns) {
            work *= (lines + 1) as f64;
        }
        work
    }

    /// The number of covers of a `size`.
    pub fn count(&self, size: Size, budget: &Budget) -> Result<BigUint> {
        let weights = self.weights(budget)?;
        if let Some(pieces) = size.pieces() {
            return Ok(coefficient(&weights, pieces));
        }
        let _memory = budget.reserve(size.shift(weights.len()) as u64 / 2)?;
        // Horner's rule, at the x that packs the sizes into one number.
        let mut sum = BigInt::ZERO;
        for weight in weights.iter().rev() {
            budget.check()?;
            sum = (&sum << size.shift(1)) + sum + weight;
        }
        Ok(sum.into_parts().1)
    }

    /// The size of a smallest cover, which is at least `bound`.
    pub fn fewest(&self, bound: usize, budget: &Budget) -> Result<usize> {
        let weights = self.weights(budget)?;
        Ok((bound..weights.len()).find(|&pieces| coefficient(&weights, pieces) != BigUint::ZERO).unwrap_or(bound))
    }

    /// The domination polynomial, as the weight of each power of 1 + x. A choice of empty lines that leaves
    /// v allowed vertices adds to the weight of (1 + x)^v.
    fn weights(&self, budget: &Budget) -> Result<Vec<BigInt>> {
        let mut meter = Meter::new(budget)?;
        meter.hold(self.bytes())?;
        let moebius = self.moebius(budget)?;
        let column_choices = choices_of_empty_lines(&self.columns);
        let mut weights = Vec::new();
        for rows in choices_of_empty_lines(&self.rows) {
            // The allowed vertices of a column of each kind, in the rows that are not chosen.
            let height =
                |kind: usize| rows.left.iter().zip(&self.crossings).map(|(left, row)| left * row[kind].allowed).sum();
            let heights: Vec<usize> = (0..self.columns.len()).map(height).collect();
            for columns in &column_choices {
                meter.step(8, 0, budget)?;
                let factor = moebius[rows.kinds << self.columns.len() | columns.kinds];
                if factor != 0 {
                    let vertices: usize = columns.left.iter().zip(&heights).map(|(left, height)| left * height).sum();
                    weights.resize(weights.len().max(vertices + 1), BigInt::ZERO);
                    weights[vertices] += &rows.ways * &columns.ways * factor;
                }
            }
        }
        Ok(weights)
    }

    /// The memory of [`weights`](Self::weights): the choices, the result and the Möbius table.
    fn bytes(&self) -> u64 {
        let choices = |kinds: &[usize]| kinds.iter().map(|&lines| (lines + 1) as f64).product::<f64>();
        let powers = self.rows.iter().sum::<usize>() * self.line_count();
        let numbers = choices(&self.rows) + choices(&self.columns) + powers as f64;
        let number_bytes = 256 + self.line_count() / 8;
        (numbers * number_bytes as f64) as u64 + (4 << (self.rows.len() + self.columns.len()))
    }

    /// The Möbius inverse of the function that is 1 on a set of kinds if lines of all those kinds may be empty at
    /// once. The index has a bit for each kind of column, and above those a bit for each kind of row.
    fn moebius(&self, budget: &Budget) -> Result<Vec<i32>> {
        let rows = self.rows.len();
        let columns = self.columns.len();
        // For each kind of row, the kinds of column that cross it on an open vertex, as bits.
        let mut open = vec![0; rows];
        for (row, crossings) in self.crossings.iter().enumerate() {
            for (column, crossing) in crossings.iter().enumerate() {
                open[row] |= usize::from(crossing.is_open) << column;
            }
        }
        let mut table = Vec::with_capacity(1 << (rows + columns));
        for empty_rows in 0..1_usize << rows {
            let mut needed_columns = 0;
            for row in (0..rows).filter(|row| empty_rows >> row & 1 == 1) {
                needed_columns |= open[row];
            }
            table.extend((0..1_usize << columns).map(|empty_columns| i32::from(empty_columns & needed_columns == 0)));
        }
        for bit in 0..rows + columns {
            budget.check()?;
            for block in table.chunks_mut(2 << bit) {
                let (without, with) = block.split_at_mut(1 << bit);
                for (with, without) in with.iter_mut().zip(without) {
                    *with -= *without;
                }
            }
        }
        Ok(table)
    }
}

/// The `lines` of each kind, where the `others` cross them. `None` if the kinds are too many.
fn kinds_of_line(instance: &Instance, lines: &Partition, others: &Partition) -> Option<BTreeMap<Signature, Vec<u32>>> {
    let mut kinds = BTreeMap::<Signature, Vec<u32>>::new();
    for (line, members) in (0..).zip(lines.classes.lists()) {
        let describe = |&vertex: &u32| (others.class_of[vertex as usize], instance.role(vertex));
        let mut signature: Signature = members.iter().map(describe).collect();
        signature.sort_ascending();
        kinds.entry(signature).or_default().push(line);
        if kinds.len() >= MOST_KINDS {
            return None;
        }
    }
    Some(kinds)
}

/// Every choice of empty lines, where kind `k` has `sizes[k]` lines.
fn choices_of_empty_lines(sizes: &[usize]) -> Vec<EmptyLines> {
    let mut choices = vec![EmptyLines { left: Vec::new(), kinds: 0, ways: 1.into() }];
    for (kind, &size) in sizes.iter().enumerate() {
        let binomials = signed_binomials(size);
        let extend = |choice: &EmptyLines, empty: usize| EmptyLines {
            left: [&choice.left[..], &[size - empty]].concat(),
            kinds: choice.kinds | usize::from(empty > 0) << kind,
            ways: &choice.ways * &binomials[empty] * if empty > 0 { -1 } else { 1 },
        };
        choices = choices.iter().flat_map(|choice| (0..=size).map(move |empty| extend(choice, empty))).collect();
    }
    choices
}

/// The coefficient of x^`pieces` in the sum of `weights[v]` (1 + x)^v.
fn coefficient(weights: &[BigInt], pieces: usize) -> BigUint {
    let mut total = BigInt::ZERO;
    let mut ways = BigInt::from(1);
    for (vertices, weight) in weights.iter().enumerate().skip(pieces) {
        total += weight * &ways;
        ways = ways * (vertices + 1) / (vertices + 1 - pieces);
    }
    total.into_parts().1
}
