//! Whether a list of squares is all that the options ask.

use super::{CheckOptions, Fault, FaultKind};
use crate::plural::counted;
use crate::{Budget, Error, Mover, Result, Square, SquareSet};

/// Finds a fault, such as a missed clue, in an answer that is all that the options ask.
pub(crate) type PuzzleRule<'a> = &'a dyn Fn(&[Square]) -> Option<Fault>;

impl Mover {
    /// The first fault of `squares`, or `None` if they are all that `options` ask.
    ///
    /// A route may capture on its last move, and a tour not at all.
    ///
    /// ```
    /// use wazir::checks::CheckOptions;
    /// use wazir::{Board, Budget, Mover};
    ///
    /// let queen = Mover::new("queen".parse()?, Board::default())?;
    /// let pieces = ["a1".parse()?, "h8".parse()?];
    /// let fault = queen.check(&pieces, &CheckOptions::new().peaceful(true), &Budget::default())?;
    /// assert_eq!(fault.unwrap().reason().to_string(), "the queen on a1 attacks the one on h8");
    /// # Ok::<(), wazir::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the options contradict each other, a route is empty, a square is not on the board, or `budget` runs out.
    pub fn check(&self, squares: &[Square], options: &CheckOptions, budget: &Budget) -> Result<Option<Fault>> {
        options.validate(self.board())?;
        options.refuse_peace_with_attacks()?;
        if options.armies.or(options.blockers).is_some() {
            return Err(Error::input(
                "armies and blockers are pieces of several kinds, so check them as an arrangement",
            ));
        }
        if options.is_placement() {
            let fault = self.check_attacks(squares, options, budget)?;
            return Ok(fault.or_else(|| wrong_squares(squares, options)).or_else(|| wrong_size(squares, options)));
        }
        let fault = self.check_route(squares, options, budget)?;
        match wrong_start(squares, options).or(fault).or_else(|| wrong_end(squares, options)) {
            None if options.shortest => self.check_shortest(squares, budget),
            fault => Ok(fault),
        }
    }

    /// As [`check`](Self::check), and then by the rule of a puzzle.
    pub(crate) fn check_with(
        &self,
        squares: &[Square],
        options: &CheckOptions,
        rule: PuzzleRule,
        budget: &Budget,
    ) -> Result<Option<Fault>> {
        Ok(self.check(squares, options, budget)?.or_else(|| rule(squares)))
    }

    /// Whether the pieces on `squares` attack each other and cover the board as `options` ask.
    pub(super) fn check_attacks(
        &self,
        squares: &[Square],
        options: &CheckOptions,
        budget: &Budget,
    ) -> Result<Option<Fault>> {
        let mut fault = if options.peaceful { self.check_peaceful(squares, budget)? } else { None };
        if let Some(attacks) = options.attacks.filter(|_| fault.is_none()) {
            fault = match self.repeated(squares)? {
                None => self.check_victims(squares, &[], attacks, budget)?,
                twice => twice,
            };
        }
        if fault.is_none() && (options.cover || options.total) {
            fault = self.check_cover(squares, budget)?;
        }
        if fault.is_none() && options.total {
            fault = self.check_guarded(squares, budget)?;
        }
        Ok(fault)
    }

    /// Whether a legal `route` has no more moves than its ends need.
    fn check_shortest(&self, route: &[Square], budget: &Budget) -> Result<Option<Fault>> {
        let [start, .., end] = *route else { return Ok(None) };
        let moves = route.len() as u64 - 1;
        let fewest = self.distance(start, end, budget)?.found().unwrap_or(moves);
        let words = format!("the route from {{}} to {{}} takes {moves} moves, but a shortest one takes {fewest}");
        Ok((fewest < moves).then(|| Fault::new(FaultKind::NotShortest, None, &[start, end], &words)))
    }
}

pub(super) fn wrong_start(route: &[Square], options: &CheckOptions) -> Option<Fault> {
    let start = *route.first()?;
    let wanted = options.from?;
    let words = "the route starts on {}, but should start on {}";
    (start != wanted).then(|| Fault::new(FaultKind::WrongStart, None, &[start, wanted], words))
}

fn wrong_end(route: &[Square], options: &CheckOptions) -> Option<Fault> {
    let end = *route.last()?;
    let wanted = options.to?;
    let returns_to_start = options.is_tour() && route.len() > 1 && route[0] == end;
    let is_right = end == wanted || returns_to_start && route[route.len() - 2] == wanted;
    let words = "the route ends on {}, but should end on {}";
    (!is_right).then(|| Fault::new(FaultKind::WrongEnd, None, &[end, wanted], words))
}

/// A piece on a forbidden square, or a given square without one.
pub(super) fn wrong_squares(pieces: &[Square], options: &CheckOptions) -> Option<Fault> {
    if let Some(&square) = pieces.iter().find(|&&square| options.forbid.contains(square)) {
        return Some(Fault::new(FaultKind::ForbiddenSquare, None, &[square], "a piece is on {}, which is forbidden"));
    }
    if options.with.is_empty() {
        return None;
    }
    let occupied: SquareSet = pieces.iter().copied().collect();
    let missing = options.with.iter().find(|&square| !occupied.contains(square))?;
    Some(Fault::new(FaultKind::MissingPiece, None, &[missing], "no piece is on {}, where one must be"))
}

fn wrong_size(pieces: &[Square], options: &CheckOptions) -> Option<Fault> {
    let count = pieces.len() as u64;
    let wanted = options.pieces?;
    let words = format!("the placement has {}, but should have {wanted}", counted(count, "piece"));
    (count != wanted).then(|| Fault::new(FaultKind::WrongSize, None, &[], &words))
}

/// The refusal of a placement with no piece, which is more often a text that was not understood than an answer.
pub(super) fn no_piece() -> Error {
    Error::input("it holds no piece: if the empty placement is meant, give --pieces 0")
}
