//! Finds a tour by the quickest method that applies, and verifies it.

use std::borrow::Cow;

use super::options::TourOptions;
use super::problem::{classes, problem};
use super::reasons::Wording;
use super::rectangle;
use super::tour::Tour;
use crate::checks::Referee;
use crate::error::Message;
use crate::error::refuse_in_browser;
use crate::questions::arena::Arena;
use crate::questions::lattice::Lattice;
use crate::solvers::hamiltonian::{Depth, Proof, Symmetric};
use crate::{Budget, Error, Geometry, Mover, Outcome, Reason, Result, Square};

impl Mover {
    /// A route that visits every empty square once, or the reason that there is none.
    ///
    /// A knight on a whole rectangle takes linear time. In general the problem is NP-complete,
    /// and only `budget` bounds the search.
    ///
    /// # Errors
    /// If the board is infinite or too large, an end is not an empty square of it, a closed tour is
    /// given a last square, the board lacks the symmetry that is asked, or `budget` runs out.
    #[doc(alias("Hamiltonian path", "Hamiltonian cycle", "knight tour"))]
    pub fn tour(&self, options: &TourOptions, budget: &Budget) -> Result<Outcome<Tour>> {
        let (mover, lattice) = start(self, options)?;
        if options.symmetric.is_some() {
            refuse_in_browser("symmetric tours")?;
            return verify(&mover, symmetric(&mover, lattice, options, budget)?, options, budget);
        }
        if let Some(reason) = rectangle::rule_out(&mover, lattice, options) {
            return Ok(Outcome::Impossible(reason));
        }
        let order = match rectangle::tour(&mover, lattice, options, budget)? {
            Some(order) => Outcome::Found(order),
            None => decide(&mover, lattice, &[], options, budget)?,
        };
        verify(&mover, order, options, budget)
    }

    /// A tour that begins with the squares of `route`, or the reason that there is none.
    ///
    /// ```
    /// use wazir::tours::TourOptions;
    /// use wazir::{Board, Budget, Mover, Piece};
    ///
    /// let knight = Mover::new(Piece::knight(), Board::default())?;
    /// let route = ["d4".parse()?, "e6".parse()?];
    /// let tour = knight.finish_tour(&route, &TourOptions::new(), &Budget::default())?.found();
    /// let hint = tour.and_then(|tour| tour.get(route.len())).expect("it can be finished");
    /// assert!(knight.moves(route[1])?.contains(hint));
    /// # Ok::<(), wazir::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`tour`](Self::tour), and if `route` has an illegal move or a repeated square, or a
    /// symmetry is asked.
    pub fn finish_tour(&self, route: &[Square], options: &TourOptions, budget: &Budget) -> Result<Outcome<Tour>> {
        let (Some(&first), Some(&last)) = (route.first(), route.last()) else { return self.tour(options, budget) };
        options.symmetry().for_one().refuse("a tour that is begun")?;
        if let Some(from) = options.from.filter(|&from| from != first) {
            return Err(Error::input(Message::with_squares(
                "the tour must start on {}, but the route starts on {}",
                &[from, first],
            )));
        }
        let options = &options.clone().from(first);
        if route.len() == 1 {
            return self.tour(options, budget);
        }
        let (mover, lattice) = start(self, options)?;
        for &square in route {
            self.board().require(square)?;
        }
        let mut referee = Referee::new(&mover, true, budget)?;
        if let Some(fault) = referee.follow(route.iter().copied())? {
            return Err(fault.into_error("the route cannot begin a tour"));
        }
        let is_whole = route.len() == mover.empty_squares(lattice);
        let ends_as_asked = is_whole && options.to == Some(last);
        if let Some(to) = options.to
            && route.contains(&to)
            && !ends_as_asked
        {
            return Ok(Outcome::impossible(Message::with_squares(
                "the route has already been to {}, where the tour must end",
                &[to],
            )));
        }
        if is_whole {
            return Ok(match referee.finish(route.iter().copied(), options.closed) {
                Some(fault) => Outcome::Impossible(fault.reason()),
                None => Outcome::Found(Tour::from_squares(self.board(), route, options.closed)),
            });
        }
        let order = complete(&mover, lattice, route, options, budget)?;
        verify(&mover, order, options, budget)
    }
}

/// Lattice indices in the order of a tour that begins with `route`, which has at least two squares and
/// leaves some to visit.
fn complete(
    mover: &Mover,
    lattice: Lattice,
    route: &[Square],
    options: &TourOptions,
    budget: &Budget,
) -> Result<Outcome<Vec<u32>>> {
    // What is left is an open tour from the route's last square, and to its first if the tour closes.
    let before_last = &route[..route.len() - 1];
    let last = route[route.len() - 1];
    let to = if options.closed { Some(route[0]) } else { options.to };
    let visited = if options.closed { &before_last[1..] } else { before_last };
    let rest = TourOptions { from: Some(last), to, closed: false, ..*options };
    let outcome = decide(mover, lattice, visited, &rest, budget)?;
    Ok(outcome.map(|mut order| {
        if options.closed {
            order.pop();
        }
        before_last.iter().map(|&square| lattice.index(square)).chain(order).collect()
    }))
}

/// The reason that there is no tour, if about linear time finds one.
pub(crate) fn rule_out(
    mover: &Mover,
    lattice: Lattice,
    options: &TourOptions,
    budget: &Budget,
) -> Result<Option<Reason>> {
    if let Some(reason) = rectangle::rule_out(mover, lattice, options) {
        return Ok(Some(reason));
    }
    Ok(match search(mover, lattice, &[], options, Depth::Quick, budget)? {
        Some(Outcome::Impossible(reason)) => Some(reason),
        _ => None,
    })
}

/// The mover once it has left its start, and the numbering of its board. Refuses a board or options
/// that make no sense for a tour.
pub(crate) fn start<'a>(mover: &'a Mover, options: &TourOptions) -> Result<(Cow<'a, Mover>, Lattice)> {
    let lattice = Lattice::new(mover.board(), "a tour")?;
    if options.closed && options.to.is_some() {
        return Err(Error::input(
            "a closed tour ends beside its start: ask for a last square or a closed tour, not both",
        ));
    }
    let mover = match options.from {
        Some(from) => mover.leaving(from)?,
        None => Cow::Borrowed(mover),
    };
    if let Some(to) = options.to {
        mover.board().require(to)?;
        if !mover.position().is_empty(to) {
            return Err(Error::input(Message::with_squares(
                "square {} is occupied, and a tour visits only empty squares",
                &[to],
            )));
        }
    }
    Ok((mover, lattice))
}

/// Lattice indices in the order of a symmetric tour.
fn symmetric(mover: &Mover, lattice: Lattice, options: &TourOptions, budget: &Budget) -> Result<Outcome<Vec<u32>>> {
    let arena = Arena::new(mover, lattice, &[], budget)?;
    let (problem, _memory) = problem(mover, &arena, u64::MAX, options, budget)?;
    let classes = classes(mover, &arena, &problem, &options.clone().distinct(false), budget)?;
    if let Some(reason) = rule_out(mover, lattice, options, budget)? {
        return Ok(Outcome::Impossible(reason));
    }
    budget.begin("looking for a tour", None);
    Ok(match Symmetric::new(&problem, &arena.layout(), &classes.action, &classes.kept).find(options.seed, budget)? {
        Some(order) => Outcome::Found(order.into_iter().map(|vertex| arena.cells[vertex as usize]).collect()),
        None => Outcome::impossible(format!(
            "there is no such tour{}: a complete search found none",
            options.symmetry().wording()
        )),
    })
}

/// The [`search`] that goes on until it has an answer.
fn decide(
    mover: &Mover,
    lattice: Lattice,
    visited: &[Square],
    options: &TourOptions,
    budget: &Budget,
) -> Result<Outcome<Vec<u32>>> {
    let outcome = search(mover, lattice, visited, options, Depth::Complete, budget)?;
    outcome.ok_or_else(|| Error::gave_up("the search ended without an answer"))
}

/// Lattice indices in the order of a tour of the squares not `visited`, or the reason that there is none.
/// `None` means that `depth` was not enough.
fn search(
    mover: &Mover,
    lattice: Lattice,
    visited: &[Square],
    options: &TourOptions,
    depth: Depth,
    budget: &Budget,
) -> Result<Option<Outcome<Vec<u32>>>> {
    let arena = Arena::new(mover, lattice, visited, budget)?;
    // A rider has too many moves to list on a large board, and short rides nearly always do.
    let longest = mover.longest_plain_ride().min(lattice.columns.max(lattice.rows).into());
    for reach in [1, 2, 8].into_iter().filter(|&reach| reach < longest).chain([u64::MAX]) {
        let has_every_move = reach == u64::MAX;
        let (problem, _memory) = problem(mover, &arena, reach, options, budget)?;
        budget.begin("looking for a tour", None);
        let depth = if has_every_move || depth == Depth::Quick { depth } else { Depth::Heuristic };
        let proof = match problem.find(options.seed, depth, budget)? {
            Some(Ok(mut order)) => {
                for vertex in &mut order {
                    *vertex = arena.cells[*vertex as usize];
                }
                return Ok(Some(Outcome::Found(order)));
            }
            Some(Err(proof)) if has_every_move => proof,
            // If each ride passes only squares that single steps reach, then longer rides reach nothing new.
            Some(Err(proof @ (Proof::Apart(..) | Proof::Unreachable(..))))
                if visited.is_empty() && mover.rides_by_steps() =>
            {
                proof
            }
            _ => continue,
        };
        let square = |vertex| arena.square(vertex);
        let is_dark = |vertex| (square(vertex).column + square(vertex).row) % 2 == 0;
        let chequered = matches!(proof, Proof::Colours(_))
            && *mover.board().geometry() == Geometry::Squares
            && problem.moves.edges().all(|(from, to)| is_dark(from) != is_dark(to));
        let wording =
            Wording { mover, square: &square, closed: options.closed, chequered, resumed: !visited.is_empty() };
        return Ok(Some(Outcome::Impossible(wording.reason(&proof))));
    }
    Ok(None)
}

/// Follows the tour move by move, with none of the code that made it.
fn verify(mover: &Mover, order: Outcome<Vec<u32>>, options: &TourOptions, budget: &Budget) -> Result<Outcome<Tour>> {
    let outcome = order.map(|order| Tour::from_indices(mover.board(), order, options.closed));
    if let Outcome::Found(tour) = &outcome {
        let mut referee = Referee::new(mover, true, budget)?;
        let fault = referee.follow(tour.squares())?.or_else(|| referee.finish(tour.squares(), options.closed));
        let starts_as_asked = options.from.is_none() || options.from == tour.squares().next();
        let ends_as_asked = options.to.is_none() || options.to == tour.squares().next_back();
        if fault.is_some() || !starts_as_asked || !ends_as_asked {
            return Err(Error::gave_up(
                "the tour that was found failed its check: this is a bug in wazir, please report it",
            ));
        }
    }
    Ok(outcome)
}
