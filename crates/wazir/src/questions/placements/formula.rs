//! Queens and rooks on a plain rectangle, placed without a search.

use super::attacks::split_off_lines;
use super::options::Constraints;
use crate::questions::lattice::Lattice;
use crate::{Mover, Offset, Result, Square, Wrap};

/// A piece in every line across the board's short side. `None` unless the board is an empty, flat rectangle, the
/// piece attacks at least like a rook and at most like a queen, and there are no `constraints`.
///
/// The queens climb two staircases, first the even rows and then the odd. Those share a diagonal
/// when the side leaves 2 or 3 on division by six, and moving a few rows mends that.
pub(super) fn staircases(mover: &Mover, constraints: &Constraints) -> Result<Option<Vec<Square>>> {
    let board = mover.board();
    let position = mover.position();
    let (lines, rest) = split_off_lines(mover, mover.captures()?, true);
    let lattice = Lattice::new(board, "a placement")?;
    let side = i64::from(lattice.columns.min(lattice.rows));
    let is_plain = board.is_flat() && board.wrap() == Wrap::None && board.hole_count() + position.occupant_count() == 0;
    let has_rook_lines = [Offset::new(1, 0), Offset::new(0, 1)].iter().all(|line| lines.contains(line));
    let is_within_queen = rest.is_empty() && lines.iter().all(|line| line.length() == 1);
    if !(is_plain && has_rook_lines && is_within_queen && side >= 4 && *constraints == Constraints::default()) {
        return Ok(None);
    }
    let mut evens: Vec<i64> = (2..=side).step_by(2).collect();
    let mut odds: Vec<i64> = (1..=side).step_by(2).collect();
    if side % 6 == 2 {
        odds.swap(0, 1);
        odds[2..].rotate_left(1);
    } else if side % 6 == 3 {
        evens.rotate_left(1);
        odds.rotate_left(2);
    }
    Ok(Some((1..).zip(evens.into_iter().chain(odds)).map(|(column, row)| Square::new(column, row)).collect()))
}
