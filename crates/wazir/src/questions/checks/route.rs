//! Whether a route is legal, and whether it is a tour.

use super::{CheckOptions, Fault, FaultKind};
use crate::budget::Reservation;
use crate::graph::bits::{Bits, Wide};
use crate::questions::lattice::Lattice;
use crate::{Budget, Error, Mover, Position, Result, Square};

impl Mover {
    /// The first illegal move of `route`, or what keeps it from being the tour that `options` may ask for.
    pub(super) fn check_route(
        &self,
        route: &[Square],
        options: &CheckOptions,
        budget: &Budget,
    ) -> Result<Option<Fault>> {
        route.iter().try_for_each(|&square| self.board().require(square))?;
        let Some(&start) = route.first() else {
            return Err(Error::input("there is no route: write its squares, as in a1 b3 d4"));
        };
        let mover = self.leaving(start)?;
        let mut referee = Referee::new(&mover, options.is_tour(), budget)?;
        // A whole tour may have its start again at its end.
        let has_extra_square = referee.tour_length.is_some_and(|length| length >= 3 && route.len() == length + 1);
        let returns = has_extra_square && route.last() == Some(&start);
        let squares = route[..route.len() - usize::from(returns)].iter().copied();
        Ok(referee.follow(squares.clone())?.or_else(|| referee.finish(squares, options.closed || returns)))
    }
}

/// Follows a route with a mover that has left its start square.
pub(crate) struct Referee<'a> {
    mover: &'a Mover,
    budget: &'a Budget,
    /// For a tour, the number of squares that it needs.
    tour_length: Option<usize>,
    lattice: Lattice,
    /// For a tour, the squares so far, by their indices in `lattice`.
    visited: Wide,
    _memory: Reservation,
}

impl<'a> Referee<'a> {
    pub(crate) fn new(mover: &'a Mover, tour: bool, budget: &'a Budget) -> Result<Self> {
        // A fault in the position itself must not pass for an illegal move.
        mover.avoided()?;
        let lattice = if tour { Lattice::new(mover.board(), "a tour")? } else { Lattice { columns: 0, rows: 0 } };
        let _memory = budget.reserve(lattice.len() as u64 / 8)?;
        let tour_length = tour.then(|| mover.empty_squares(lattice));
        Ok(Self { mover, budget, tour_length, lattice, visited: Wide::empty(lattice.len()), _memory })
    }

    /// Notes a visit on a tour, and says whether it is the first.
    #[inline]
    fn visit(&mut self, square: Square) -> bool {
        if self.tour_length.is_none() {
            return true;
        }
        let index = self.lattice.index(square);
        let first = !self.visited.has(index);
        self.visited.insert(index);
        first
    }

    /// The first illegal move or repeated square.
    pub(crate) fn follow(&mut self, route: impl ExactSizeIterator<Item = Square> + Clone) -> Result<Option<Fault>> {
        let mut rest = route.clone();
        let Some(mut from) = rest.next() else { return Ok(None) };
        self.visit(from);
        for (number, to) in (1..).zip(rest) {
            if number % 256 == 0 {
                self.budget.check()?;
            }
            let may_capture = self.tour_length.is_none() && number + 1 == route.len();
            if !(may_capture || self.mover.position().is_empty(to)) || !self.mover.can_move(from, to) {
                return Ok(Some(self.illegal(number, from, to)));
            }
            if !self.visit(to) {
                let when = match route.clone().position(|square| square == to) {
                    Some(0) | None => "the start".to_owned(),
                    Some(earlier) => format!("the square of move {earlier}"),
                };
                let words = format!("move {number}, from {{}} to {{}}, is a repeat: it comes back to {when}");
                return Ok(Some(Fault::new(FaultKind::RepeatedSquare, Some(number), &[from, to], &words)));
            }
            from = to;
        }
        Ok(None)
    }

    #[cold]
    fn illegal(&self, number: usize, from: Square, to: Square) -> Fault {
        let position = self.mover.position();
        let avoided = self.mover.avoided().ok().flatten().is_some_and(|avoided| avoided.contains(to));
        let why = match position.occupant(to) {
            _ if from == to => "it repeats the square without moving".to_owned(),
            Some(_) if self.tour_length.is_some() => {
                "that square is occupied, and a tour visits only empty ones".to_owned()
            }
            Some(other) if !position.is_enemy(other) => "a friend stands there".to_owned(),
            Some(_) if self.mover.can_move(from, to) => "it captures, which only the last move may".to_owned(),
            _ if avoided => "an enemy attacks that square".to_owned(),
            _ if self.mover.for_one_move().can_move(from, to) && !self.mover.can_move(from, to) => {
                "it captures on the way, which no move of a route may".to_owned()
            }
            _ => self.why_not(from, to),
        };
        let words = format!("move {number}, from {{}} to {{}}, is illegal: {why}");
        Fault::new(FaultKind::IllegalMove, Some(number), &[from, to], &words)
    }

    /// Why the piece cannot make a move: it is blocked if it could on a board with nothing else on it.
    fn why_not(&self, from: Square, to: Square) -> String {
        let board = self.mover.board();
        let position = self.mover.position();
        let unblocked = || -> Result<bool> {
            let bare = Position::builder(board.without_holes()).enemies(position.occupant(to).map(|_| to)).build()?;
            Ok(Mover::new(self.mover.piece().clone(), bare.for_side(position.side()))?.can_move(from, to))
        };
        let obstacle = match (position.occupant_count(), board.inner_holes().next()) {
            (0, None) => "the edge of the board",
            (0, _) => "a hole",
            (_, None) => "a piece",
            _ => "a piece or a hole",
        };
        match unblocked() {
            Ok(true) => format!("{obstacle} is in the way"),
            _ => format!("the {} has no such move", self.mover.piece()),
        }
    }

    /// What keeps a route that has been followed without fault from being a whole tour.
    pub(crate) fn finish(
        &self,
        mut route: impl ExactSizeIterator<Item = Square> + DoubleEndedIterator,
        closed: bool,
    ) -> Option<Fault> {
        let all = self.tour_length?;
        let len = route.len();
        if len < all {
            let is_visited = |square| self.visited.has(self.lattice.index(square));
            let column = |column| (1..=i64::from(self.lattice.rows)).map(move |row| Square::new(column, row));
            let mut squares = (1..=i64::from(self.lattice.columns)).flat_map(column);
            let missed = squares.find(|&square| !is_visited(square) && self.mover.position().is_empty(square))?;
            let words = format!("{{}} is missed: the route visits {len} of the {all} squares");
            return Some(Fault::new(FaultKind::MissedSquare, Some(len), &[missed], &words));
        }
        let first = route.next()?;
        let last = route.next_back().unwrap_or(first);
        let why = match len {
            _ if !closed => return None,
            ..3 => "a loop has at least three squares".to_owned(),
            _ if self.mover.can_move(last, first) => return None,
            _ => self.why_not(last, first),
        };
        let words = format!("the tour does not close from {{}} back to {{}}: {why}");
        Some(Fault::new(FaultKind::NotClosed, Some(len), &[last, first], &words))
    }
}
