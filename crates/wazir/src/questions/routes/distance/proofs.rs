//! Lower bounds, and proofs that a square is out of reach, which need no search of the board.

use crate::error::Message;
use crate::plural::counted;
use crate::{MoveCount, Mover, Offset, Reason, Square};

/// Why no route leads from `from`, which the piece has left, to `to`, within `most` moves.
pub(super) fn why_no_route(mover: &Mover, from: Square, to: Square, most: u64) -> Reason {
    let piece = mover.piece();
    let say = |text: &str, squares: &[Square]| Reason::new(Message::with_squares(text, squares));
    if holds_friend(mover, to) {
        say("{} holds a friend, which cannot be captured", &[to])
    } else if is_of_other_colour(mover, from, to) {
        say(&format!("the {piece} keeps its colour, and {{}} and {{}} differ in colour"), &[from, to])
    } else if mover.count_moves(from) == Ok(MoveCount::Finite(0)) {
        say(&format!("the {piece} on {{}} has no move"), &[from])
    } else if mover.avoided().is_ok_and(|avoided| avoided.is_some_and(|avoided| avoided.contains(to))) {
        say("an enemy attacks {}", &[to])
    } else if most < u64::MAX {
        let moves = counted(most, "move");
        say(&format!("the {piece} cannot get from {{}} to {{}} within {moves}"), &[from, to])
    } else {
        say(&format!("no moves of the {piece} lead from {{}} to {{}}"), &[from, to])
    }
}

/// Whether `to` holds a friend, or has a colour that the piece cannot reach from `from`.
pub(crate) fn is_plainly_apart(mover: &Mover, from: Square, to: Square) -> bool {
    holds_friend(mover, to) || is_of_other_colour(mover, from, to)
}

fn holds_friend(mover: &Mover, square: Square) -> bool {
    mover.position().occupant(square).is_some_and(|occupant| !mover.position().is_enemy(occupant))
}

/// Whether the piece keeps its colour and `to` has another.
fn is_of_other_colour(mover: &Mover, from: Square, to: Square) -> bool {
    // A cell's colour is the sum of its column and row, modulo the number of colours.
    let colours = if mover.board().has_hexagons() { 3 } else { 2 };
    let joins_alike = |offset: Offset| (offset.columns + offset.rows) % colours == 0;
    let wrap = mover.board().wrap();
    // Whether the chequered pattern goes on across the joined edges.
    let colours_fit = mover.board().size().is_none_or(|(columns, rows)| {
        // A twist moves a square by an odd number of rows when their number is even.
        let twist = if wrap.is_twisted() { rows + 1 } else { 0 };
        (!wrap.joins_columns() || (columns + twist) % colours == 0) && (!wrap.joins_rows() || rows % colours == 0)
    });
    // A piece that cannot move at all has a better reason.
    let keeps_colour = || mover.shape().stride() > 0 && mover.shape().steps().all(joins_alike);
    !joins_alike(from.to(to)) && colours_fit && keeps_colour()
}

/// A lower bound on the distance: the columns or rows between the squares, divided by the longest move.
pub(crate) fn least_moves(mover: &Mover, from: Square, to: Square) -> u64 {
    let gap = from.to(to);
    let wrap = mover.board().wrap();
    let (columns, rows) = mover.board().size().unwrap_or_default();
    let apart = |gap: i64, joined: bool, side: i64| if joined { gap.abs().min(side - gap.abs()) } else { gap.abs() };
    let across = apart(gap.columns, wrap.joins_columns(), columns);
    let up = if wrap.is_twisted() { 0 } else { apart(gap.rows, wrap.joins_rows(), rows) };
    (across.max(up) as u64).div_ceil(mover.shape().stride().max(1))
}
