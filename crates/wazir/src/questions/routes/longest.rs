//! A longest route or loop that repeats no square.

use std::fmt;

use crate::checks::Referee;
use crate::error::Message;
use crate::questions::arena::Arena;
use crate::questions::tours::{self, Tour, TourOptions};
use crate::solvers::hamiltonian::Depth;
use crate::solvers::simple_paths::{self, Longest};
use crate::{Budget, Error, Mover, Outcome, Reason, Result, Square};

/// An [`Error`] of [`Mover::longest_tour`], with what the search had learnt by then. `?` turns it into the plain error.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnfinishedTour {
    error: Error,
    /// The best route and the bound, if a route was found.
    known: Option<Box<(Tour, u64)>>,
}

impl UnfinishedTour {
    /// Why the search stopped, or never began.
    pub fn error(&self) -> &Error {
        &self.error
    }

    /// The longest route that was found. There may be a longer.
    pub fn best(&self) -> Option<&Tour> {
        self.known.as_deref().map(|(best, _)| best)
    }

    /// It is proven that no route has more squares than this.
    pub fn bound(&self) -> Option<u64> {
        self.known.as_deref().map(|&(_, bound)| bound)
    }
}

impl From<Error> for UnfinishedTour {
    fn from(error: Error) -> Self {
        Self { error, known: None }
    }
}

impl From<UnfinishedTour> for Error {
    fn from(unfinished: UnfinishedTour) -> Self {
        unfinished.error
    }
}

impl fmt::Display for UnfinishedTour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.error.fmt(f)
    }
}

impl std::error::Error for UnfinishedTour {}

impl Mover {
    /// A route or loop through as many empty squares as can be, each once. There is none only if
    /// no route joins the given ends, or there is no loop of three squares or more.
    ///
    /// ```
    /// use wazir::tours::TourOptions;
    /// use wazir::{Board, Budget, Mover, Piece};
    ///
    /// let knight = Mover::new(Piece::knight(), Board::new(4, 4)?)?;
    /// let route = knight.longest_tour(&TourOptions::new(), &Budget::default())?.found();
    /// assert_eq!(route.map(|route| route.len()), Some(15));
    /// # Ok::<(), wazir::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`tour`](Self::tour). If `budget` runs out, the error has the best route so far and a bound.
    #[doc(alias("longest path", "longest cycle", "circumference"))]
    pub fn longest_tour(&self, options: &TourOptions, budget: &Budget) -> Result<Outcome<Tour>, UnfinishedTour> {
        options.symmetry().for_one().refuse("a longest route")?;
        let (mover, lattice) = tours::start(self, options)?;
        let arena = Arena::new(&mover, lattice, &[], budget)?;
        let (Longest { mut route, bound }, finished) = search(&mover, &arena, options, budget)?;
        if route.is_empty() {
            finished?;
            return Ok(Outcome::Impossible(why_none(options)));
        }
        for vertex in &mut route {
            *vertex = arena.cells[*vertex as usize];
        }
        let tour = Tour::from_indices(self.board(), route, options.closed);
        let starts_right = options.from.is_none_or(|from| tour.get(0) == Some(from));
        let ends_right = options.to.is_none_or(|to| tour.get(tour.len() - 1) == Some(to));
        if !is_route(&mover, &tour)? || !starts_right || !ends_right {
            let words = "the route that was found failed its check: this is a bug in wazir, please report it";
            return Err(Error::gave_up(words).into());
        }
        match finished {
            Err(error) if tour.len() < bound => {
                Err(UnfinishedTour { error, known: Some(Box::new((tour, bound as u64))) })
            }
            _ => Ok(Outcome::Found(tour)),
        }
    }

    /// The [`Tour`] along `squares`, which need not be all the empty ones. It restores an answer of
    /// [`tour`](Self::tour) or [`longest_tour`](Self::longest_tour) that was kept as its squares.
    ///
    /// # Errors
    /// If they are no route that repeats no square, or with `closed` no such loop.
    pub fn partial_tour(&self, squares: &[Square], closed: bool) -> Result<Tour> {
        let refusal = || Error::input("these squares are not a route of the piece that visits each of them once");
        let (mover, _) = tours::start(self, &TourOptions::new().from(*squares.first().ok_or_else(refusal)?))?;
        squares.iter().try_for_each(|&square| self.board().require(square))?;
        let tour = Tour::from_squares(self.board(), squares, closed);
        if is_route(&mover, &tour)? { Ok(tour) } else { Err(refusal()) }
    }
}

/// The longest route that was found, with a bound, and the error that stopped the search if it did not finish.
fn search(mover: &Mover, arena: &Arena, options: &TourOptions, budget: &Budget) -> Result<(Longest, Result<()>)> {
    // A rider has too many moves to list on a large board, and short rides often make a whole tour.
    let reaches: &[u64] = if mover.longest_plain_ride() > 2 { &[1, 2] } else { &[1] };
    for &reach in reaches {
        let (problem, _memory) = tours::problem(mover, arena, reach, options, budget)?;
        budget.begin("looking for a tour", None);
        let depth = if mover.longest_plain_ride() > 1 { Depth::Heuristic } else { Depth::Quick };
        if let Some(Ok(route)) = problem.find(options.seed, depth, budget)? {
            return Ok((Longest { bound: route.len(), route }, Ok(())));
        }
    }
    let (problem, _memory) = tours::problem(mover, arena, u64::MAX, options, budget)?;
    budget.begin("looking for a longest route", None);
    Ok(simple_paths::longest(&problem, &arena.layout(), options.seed, budget))
}

fn why_none(options: &TourOptions) -> Reason {
    Reason::new(match (options.closed, options.from, options.to) {
        (false, Some(from), Some(to)) => Message::with_squares("no route leads from {} to {}", &[from, to]),
        (false, ..) => "the board has no empty square".into(),
        (true, Some(from), _) => Message::with_squares("no loop of three squares or more passes through {}", &[from]),
        (true, None, _) => "the piece has no loop of three squares or more".into(),
    })
}

/// Whether the piece can follow `tour`, checked move by move with none of the code that made it. It has a budget of
/// its own, since the search may have used up the caller's.
fn is_route(mover: &Mover, tour: &Tour) -> Result<bool> {
    let fault = Referee::new(mover, true, &Budget::default())?.follow(tour.squares())?;
    let ends = tour.get(tour.len() - 1).zip(tour.get(0));
    let closes = || tour.len() >= 3 && ends.is_some_and(|(last, first)| mover.can_move(last, first));
    Ok(fault.is_none() && (!tour.is_closed() || closes()))
}
