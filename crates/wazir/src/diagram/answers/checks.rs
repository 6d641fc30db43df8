//! The picture of an answer that has been checked.

use super::placements::with_attacks;
use crate::checks::{CheckOptions, Fault, FaultKind, Judgement};
use crate::diagram::{Diagram, Mark, RouteStyle};
use crate::{Budget, Mover, Notation, Square};

impl Diagram {
    /// Someone's own route or placement, with the `fault` that [`Mover::check`] found in it.
    pub fn check(
        mover: &Mover,
        squares: &[Square],
        options: &CheckOptions,
        fault: Option<&Fault>,
        notation: &Notation,
    ) -> Self {
        if options.is_placement() {
            Self::checked_placement(mover, squares, fault, notation)
        } else {
            Self::checked_route(mover, squares, options, fault, notation)
        }
    }

    /// A row of a [report](Mover::report). An answer that could not be read has the bare board.
    pub fn judgement(mover: &Mover, judgement: &Judgement) -> Self {
        if let Some(arrangement) = &judgement.arrangement {
            return Self::checked_arrangement(mover.position(), arrangement, judgement.fault(), &judgement.notation);
        }
        match &judgement.options {
            Some(options) => Self::check(mover, judgement.squares(), options, judgement.fault(), &judgement.notation),
            None => {
                Self::new(mover.position(), &judgement.notation).asks("Check this answer").titled(judgement.message())
            }
        }
    }

    /// A route up to its fault, and that fault.
    fn checked_route(
        mover: &Mover,
        route: &[Square],
        options: &CheckOptions,
        fault: Option<&Fault>,
        notation: &Notation,
    ) -> Self {
        let is_tour = options.is_tour();
        let sound_length = sound_length(mover, route, is_tour, fault);
        let mut sound = &route[..sound_length];
        let returns = is_tour && sound.len() > 1 && sound.first() == sound.last();
        if returns {
            sound = &sound[..sound_length - 1];
        }
        let kind = match (is_tour, fault) {
            (false, _) => RouteStyle::Path,
            (true, None) if returns || options.closed => RouteStyle::ClosedTour,
            (true, _) => RouteStyle::Tour,
        };
        let board = Self::new(mover.position(), notation);
        let as_written = route.iter().copied().filter(|&square| mover.board().contains(square));
        let question =
            board.clone().route(mover, as_written, if is_tour { RouteStyle::Tour } else { RouteStyle::Path });
        let diagram = board.route(mover, sound.iter().copied(), kind).answers(question.titled("Check this route"));
        let Some(fault) = fault else { return diagram.titled(format!("A valid route of the {}", mover.piece())) };
        let is_misnumbered = matches!(fault.kind(), FaultKind::RepeatedNumber | FaultKind::SkippedNumber);
        let goes_on = is_misnumbered || sound_length < route.len();
        let diagram = if goes_on { diagram.unfinished() } else { diagram };
        let diagram = match (fault.kind(), fault.squares()) {
            (FaultKind::MissedSquare, first) => {
                diagram.marks(Mark::Fault, missed(mover, sound).chain(first.iter().copied()))
            }
            (FaultKind::IllegalMove | FaultKind::RepeatedSquare | FaultKind::NotClosed, &[from, to]) if from != to => {
                diagram.fault_arrow(from, to).marks(Mark::Fault, [to])
            }
            (_, squares) => diagram.marks(Mark::Fault, squares.iter().copied()),
        };
        diagram.titled(format!("A fault: {}", fault.reason().message(notation)))
    }

    /// Someone's own pieces, the squares that they attack, and what a check found wrong.
    fn checked_placement(mover: &Mover, squares: &[Square], fault: Option<&Fault>, notation: &Notation) -> Self {
        let mut pieces = squares.to_vec();
        pieces.retain(|&square| mover.board().contains(square));
        pieces.sort_unstable();
        pieces.dedup();
        let question = Self::new(mover.position(), notation).pieces(mover, pieces.iter().copied());
        let (diagram, uncovered) = with_attacks(question.asks("Check this placement"), mover, &pieces);
        let Some(fault) = fault else { return diagram };
        let diagram =
            diagram.marks(Mark::Fault, fault.squares().iter().copied()).titled(fault.reason().message(notation));
        match (fault.kind(), fault.squares()) {
            (FaultKind::Clash, &[from, to]) => diagram.fault_arrow(from, to),
            (FaultKind::UncoveredSquare, &[first]) => {
                diagram.marks(Mark::Fault, uncovered.into_iter().filter(|&square| square != first))
            }
            _ => diagram,
        }
    }
}

/// How many squares of `route` come before its first bad move.
fn sound_length(mover: &Mover, route: &[Square], is_tour: bool, fault: Option<&Fault>) -> usize {
    let mut bad_move = fault.and_then(Fault::move_number);
    // A wrong start is reported in place of any bad move, so it says nothing of the moves.
    if fault.is_some_and(|fault| fault.kind() == FaultKind::WrongStart) {
        bad_move = match mover.check(route, &CheckOptions::new().tour(is_tour), &Budget::default()) {
            Ok(later) => later.and_then(|later| later.move_number()),
            Err(_) => Some(1),
        };
    }
    bad_move.unwrap_or(route.len()).min(route.len())
}

/// On a larger board only the first missed square is marked.
const MOST_MARKED: i64 = 1 << 16;

/// The empty squares that `route` does not visit, or none on a board of more than [`MOST_MARKED`] squares.
fn missed<'a>(mover: &'a Mover, route: &[Square]) -> impl Iterator<Item = Square> + 'a {
    let size = mover.board().size().filter(|(columns, rows)| columns * rows <= MOST_MARKED);
    let (columns, rows) = size.unwrap_or_default();
    let mut visited = if size.is_some() { route.to_vec() } else { Vec::new() };
    visited.sort_unstable();
    let squares = (1..=columns).flat_map(move |column| (1..=rows).map(move |row| Square::new(column, row)));
    squares.filter(move |square| mover.position().is_empty(*square) && visited.binary_search(square).is_err())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Board;

    #[test]
    fn a_route_with_a_wrong_start_is_drawn_only_as_far_as_its_moves_are_sound() {
        let knight = Mover::new("knight".parse().unwrap(), Board::default()).unwrap();
        for (text, is_tour, wanted) in
            [("a1 b3 c4 e5", false, 2), ("a1 b3 a1 c2", true, 2), ("a1 b3 a1 c2", false, 4), ("a1 a2", false, 1)]
        {
            let route: Vec<Square> = text.split(' ').map(|name| name.parse().unwrap()).collect();
            let options = CheckOptions::new().tour(is_tour).from(Square::new(8, 8));
            let fault = knight.check(&route, &options, &Budget::default()).unwrap().unwrap();
            assert_eq!(fault.kind(), FaultKind::WrongStart);
            assert_eq!(sound_length(&knight, &route, is_tour, Some(&fault)), wanted, "{text}");
        }
    }
}
