//! The moves that a walk can make, as a transfer matrix. It has a vertex for one of these:
//!
//! - each square that a walk from the start can visit (`around`);
//! - each class of squares that are known to have equal counts (`of_classes`);
//! - each square of the board, with a rider's lines as cliques (`of_cliques`).

use crate::budget::Meter;
use crate::limits::MAX_SQUARES;
use crate::questions::arena::{Exploration, RideCliques};
use crate::questions::classes::{SquareClasses, sample_moves};
use crate::questions::lattice::Lattice;
use crate::questions::routes::bfs::extent::check_extent;
use crate::questions::routes::distance::least_moves;
use crate::solvers::walks::TransferMatrix;
use crate::{Budget, Error, MoveCount, Mover, Result, Square};

/// Bytes for a square in the index of those that a walk can visit.
const INDEX_BYTES: u64 = 80;

/// Up to this many edges from one vertex are listed singly. Where there are more, parallel ones are bundled.
const SHORT_ROW: usize = 64;

/// The walks that are to be counted. The mover has left `from`.
pub(super) struct WalkQuestion<'a> {
    pub mover: &'a Mover,
    pub moves: u64,
    pub from: Option<Square>,
    pub to: Option<Square>,
}

impl WalkQuestion<'_> {
    /// Whichever matrix is likely to be the quickest to build and to count in.
    pub fn matrix(&self, budget: &Budget) -> Result<TransferMatrix> {
        let &Self { mover, moves, from, to } = self;
        let Some((columns, rows)) = mover.board().size() else {
            let endless =
                || Error::input("the infinite board has no end of squares to start a walk on: give the first square");
            return around(mover, from.ok_or_else(endless)?, to, moves, budget);
        };
        let classes = SquareClasses::new(mover, moves, to);
        let lattice = Lattice::new(mover.board(), "counting the walks from every start");
        let side = moves.saturating_mul(mover.shape().stride()).saturating_mul(2).saturating_add(1);
        let within_reach = side.min(columns as u64) * side.min(rows as u64);
        let are_few_classes = classes.len() <= (within_reach / 2).min(MAX_SQUARES) && (moves > 1 || classes.of_rook);
        match (from, lattice) {
            (_, Ok(lattice)) if self.is_quicker_by_cliques(lattice, &classes) => self.of_cliques(lattice, budget),
            (Some(from), _) if !are_few_classes => around(mover, from, to, moves, budget),
            (_, Err(too_large)) if classes.len() > MAX_SQUARES => Err(too_large),
            _ => self.of_classes(&classes, budget),
        }
    }

    /// Whether [`of_cliques`](Self::of_cliques) promises less work than a matrix that lists every move.
    fn is_quicker_by_cliques(&self, lattice: Lattice, classes: &SquareClasses) -> bool {
        let squares = lattice.len() as f64;
        let moves = self.moves as f64;
        if classes.of_rook
            || moves > 2.0 * squares
            || self.mover.position().avoids_attacked()
            || !RideCliques::suit(self.mover)
        {
            return false;
        }
        let choices = sample_moves(self.mover) as f64;
        let vertices = classes.len() as f64;
        let listed = if self.from.is_some() { vertices.min(choices.powf(moves - 1.0)) } else { vertices };
        let by_lists = listed * (16.0 * choices + moves * choices.min(vertices));
        let by_cliques = squares * (100.0 + 20.0 * moves);
        by_cliques < by_lists
    }

    /// A vertex for each square, and the long rides as cliques.
    fn of_cliques(&self, lattice: Lattice, budget: &Budget) -> Result<TransferMatrix> {
        let ride_cliques = RideCliques::new(self.mover, lattice, budget)?;
        let mut matrix = TransferMatrix::new(budget)?;
        let mut meter = Meter::new(budget)?;
        let mut moves = Vec::new();
        let mut row = Vec::new();
        budget.begin("listing the moves", Some(lattice.len() as u64));
        for square in lattice.squares() {
            meter.step(ride_cliques.other_moves(square, &mut moves)?, 0, budget)?;
            row.clear();
            row.extend(moves.iter().map(|&to| lattice.index(to)));
            self.push(&mut matrix, square, 1, &row, budget)?;
        }
        matrix.starts.extend(self.from.map(|from| (lattice.index(from), 1)));
        let pieces = self.mover.position().unsorted_occupants().map(|(square, _)| lattice.index(square));
        matrix.add_cliques(&ride_cliques.cliques, pieces.collect(), budget)?;
        Ok(matrix)
    }

    /// A vertex for each class, with the moves of its first square.
    fn of_classes(&self, classes: &SquareClasses, budget: &Budget) -> Result<TransferMatrix> {
        let mover = self.mover;
        let number = classes.numbering();
        drop(budget.reserve(TransferMatrix::bytes(classes.len(), 0))?);
        if classes.len() >= mover.board().square_count() {
            require_room_for_rides(mover, classes.iter().map(|(square, _)| square), budget)?;
        }
        let mut matrix = TransferMatrix::new(budget)?;
        let mut meter = Meter::new(budget)?;
        let mut moves = Vec::new();
        let mut row = Vec::new();
        budget.begin("listing the moves", Some(classes.len()));
        for (square, size) in classes.iter() {
            row.clear();
            if mover.position().is_empty(square) && classes.of_rook {
                for (to, times) in rooks_targets(classes, square) {
                    meter.step(16 + mover.position().obstacle_count(), 0, budget)?;
                    if !mover.can_move(square, to) {
                        continue;
                    }
                    if times == 1 {
                        row.push(number(to));
                    } else {
                        matrix.bundle(number(to), times);
                    }
                }
            } else if mover.position().is_empty(square) {
                mover.moves_into(square, &mut moves)?;
                meter.step(moves.len() as u64, 0, budget)?;
                row.extend(moves.iter().map(|&to| number(to)));
            }
            if row.len() > SHORT_ROW && classes.len() < mover.board().square_count() {
                row.sort_unstable();
                for parallel in row.chunk_by(u32::eq) {
                    matrix.bundle(parallel[0], parallel.len() as u64);
                }
                row.clear();
            }
            self.push(&mut matrix, square, size, &row, budget)?;
        }
        matrix.starts.extend(self.from.map(|from| (number(from), 1)));
        Ok(matrix)
    }

    /// Adds the vertex that stands for `square` and those like it, which are `size` in all.
    fn push(&self, matrix: &mut TransferMatrix, square: Square, size: u64, row: &[u32], budget: &Budget) -> Result<()> {
        if self.from.is_none() && self.mover.board().contains(square) {
            matrix.starts.push((matrix.len() as u32, size));
        }
        matrix.push(row, self.to.is_none_or(|to| to == square), budget)
    }
}

/// For each class in the row or the column of `from`, one of its other squares there, and how many they are.
fn rooks_targets(classes: &SquareClasses, from: Square) -> impl Iterator<Item = (Square, u64)> {
    let others = |own: i64, (first, size): (i64, u64)| if first == own { (first + 1, size - 1) } else { (first, size) };
    let across = classes.columns.classes().map(move |class| others(from.column, class));
    let up = classes.rows.classes().map(move |class| others(from.row, class));
    let across = across.map(move |(column, size)| (Square::new(column, from.row), size));
    across.chain(up.map(move |(row, size)| (Square::new(from.column, row), size))).filter(|&(_, squares)| squares > 0)
}

/// A vertex for each square that a walk of `moves` moves from `from` can visit, in breadth-first order. It leaves
/// out those from which `to` is plainly too far. The piece has left `from`.
fn around(mover: &Mover, from: Square, to: Option<Square>, moves: u64, budget: &Budget) -> Result<TransferMatrix> {
    check_extent(mover, Some(moves), "counting these walks")?;
    let mut matrix = TransferMatrix::new(budget)?;
    let mut index = Meter::new(budget)?;
    matrix.starts.push((0, 1));
    let mut reached = Exploration::new(vec![from]);
    let mut onward = Vec::new();
    let mut row = Vec::new();
    let to_go = |square| to.map_or(0, |to| least_moves(mover, square, to));
    budget.begin("listing the moves", None);
    while let Some(layer) = reached.next_layer() {
        let left = moves - matrix.within.len() as u64;
        matrix.within.push(layer.end);
        // Every move from such a square will be listed, since it leaves the time to arrive.
        let keeps_all = |&square: &Square| to_go(square) + u64::from(to.is_some()) < left;
        require_room_for_rides(mover, reached.places()[layer.clone()].iter().copied().filter(keeps_all), budget)?;
        for vertex in layer {
            let square = reached.places()[vertex];
            onward.clear();
            if left > 0 && mover.position().is_empty(square) {
                mover.moves_into(square, &mut onward)?;
            }
            if u32::try_from(reached.len() + onward.len()).is_err() {
                return Err(Error::limit("these walks visit more than the limit of 2^32 squares"));
            }
            row.clear();
            row.extend(onward.iter().filter(|&&next| to_go(next) < left).map(|&next| reached.reach(next)));
            index.step(onward.len() as u64, reached.len() as u64 * INDEX_BYTES, budget)?;
            matrix.push(&row, to.is_none_or(|to| to == square), budget)?;
        }
    }
    Ok(matrix)
}

/// Gives up at once if the moves from `squares` will not fit. Rides are far quicker to count than to list.
fn require_room_for_rides(mover: &Mover, squares: impl Iterator<Item = Square>, budget: &Budget) -> Result<()> {
    if mover.shape().longest_ride() <= 1 {
        return Ok(());
    }
    let mut meter = Meter::new(budget)?;
    let mut moves = 0u64;
    let mut scratch = Vec::new();
    for square in squares.filter(|&square| mover.position().is_empty(square)) {
        if let MoveCount::Finite(count) = mover.count_from_empty(square, &mut scratch)? {
            moves = moves.saturating_add(count);
            meter.step(count.saturating_add(64), TransferMatrix::bytes(0, moves), budget)?;
        }
    }
    Ok(())
}
