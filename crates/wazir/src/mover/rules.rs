//! A piece's rules for one side on one board, or why it cannot move there.

use std::sync::Arc;

use num_integer::Integer;

use crate::error::refuse_in_browser;
use crate::limits::MAX_LIST;
use crate::piece::{Leg, Rule};
use crate::{Board, Error, Geometry, Offset, Piece, Position, Result, Side};

/// The rules of `piece`, turned for the side that moves in `position`.
pub(super) fn rules_for(piece: &Piece, position: &Position) -> Result<Arc<[Rule]>> {
    let board = position.board();
    match (board.geometry(), piece.is_on_graph()) {
        (Geometry::Graph(_), true) => return Ok(piece.rules().clone()),
        (Geometry::Graph(_), false) => {
            return Err(Error::input(format!("a move on a graph is an edge, so the {piece} has no meaning there")));
        }
        (_, true) => return Err(Error::input("only a graph needs no piece: name one, such as knight")),
        (Geometry::Box(shape), false) => {
            refuse_in_browser("boxes")?;
            // Each move in a box has its opposite, so both sides have the same.
            return piece.rules_in_box(shape);
        }
        _ => piece.require_flat()?,
    }
    let rules = if board.has_hexagons() { piece.rules_on_hexagons()? } else { piece.rules().clone() };
    let branching = rules.iter().filter(|rule| rule.earlier_legs().iter().any(Leg::branches));
    if branching.map(|rule| most_paths(rule, board)).fold(0, u64::saturating_add) > MAX_LIST {
        return Err(Error::limit(format!(
            "{piece} can turn anywhere along a ride, so on this board its paths from one square may be past the \
             limit of {MAX_LIST}: use a smaller board, or limit the ride, as in asR7"
        )));
    }
    match position.side() {
        Side::White => Ok(rules),
        Side::Black if board.size().is_none() && rules.iter().any(|rule| rule.initial) => Err(Error::input(format!(
            "{piece} has a move from its second row, and black has no second row on the infinite board: \
                 give the board a size, or leave out the move with the modifier i"
        ))),
        Side::Black => Ok(rules.iter().map(Rule::turned).collect()),
    }
}

/// An upper bound on the paths of `rule` from one square: the product of the ends that each leg can have.
fn most_paths(rule: &Rule, board: &Board) -> u64 {
    let ends = |leap, range: u64| range.min(longest_ride(leap, board)).max(1);
    let corners = rule.earlier_legs().iter().filter(|leg| leg.branches()).map(|leg| ends(leg.leap, leg.range));
    corners.fold(ends(rule.leap, rule.range), u64::saturating_mul)
}

/// An upper bound on the leaps of a ride before it leaves `board` or repeats itself.
fn longest_ride(leap: Offset, board: &Board) -> u64 {
    let Some((columns, rows)) = board.size() else { return Rule::UNLIMITED };
    let wrap = board.wrap();
    let lap = if wrap.is_twisted() { 2 * columns } else { columns };
    let mut period = 1;
    for (is_joined, side, step) in [(wrap.joins_columns(), lap, leap.columns), (wrap.joins_rows(), rows, leap.rows)] {
        if !is_joined && step != 0 {
            return ((side - 1) / step.abs()) as u64;
        }
        period = period.lcm(&(side / side.gcd(&step)));
    }
    period as u64
}
