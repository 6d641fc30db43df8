//! The way from one square to another: worked out where that is possible, and otherwise searched for.

use std::borrow::Cow;
use std::cell::Cell;

use super::proofs::why_no_route;
use super::shortcut::{Finding, Shortcut};
use crate::questions::routes::bfs::extent::{check_extent, is_searchable};
use crate::questions::routes::bfs::{Bfs, Direction, Keep, Layers};
use crate::questions::routes::plane::LONGEST_LEAP;
use crate::{Board, Budget, Mover, Outcome, Result, Square};

const QUESTION: &str = "this route";

/// That search stops once its front has this many patches.
const WIDE_FRONT: usize = 4096;
/// The most moves of the search that tells whether a square is walled in.
const LOOK_AROUND: u64 = 256;

/// Two squares of the board, and the most moves that a route between them may make.
pub(crate) struct Pair<'a> {
    /// The mover, once its piece has left `from`.
    pub mover: Cow<'a, Mover>,
    pub from: Square,
    pub to: Square,
    most: u64,
    /// The [work](Bfs::work) of the latest search for this pair.
    work: Cell<u64>,
}

impl<'a> Pair<'a> {
    pub fn new(mover: &'a Mover, from: Square, to: Square, most: u64) -> Result<Self> {
        let mover = mover.leaving(from)?;
        mover.board().require(to)?;
        Ok(Self { mover, from, to, most, work: Cell::new(0) })
    }

    /// The [work](Bfs::work) of the latest search for this pair, or 0 if it has needed none.
    pub fn work(&self) -> u64 {
        self.work.get()
    }

    /// What is known without a search.
    pub fn examine(&self, budget: &Budget) -> Result<Finding> {
        Shortcut::of(&self.mover).examine(&self.mover, self.from, self.to, budget)
    }

    /// The answer, or the reason that there is none.
    pub fn outcome<T>(&self, answer: Option<T>) -> Outcome<T> {
        let why = || Outcome::Impossible(why_no_route(&self.mover, self.from, self.to, self.most));
        answer.map_or_else(why, Outcome::Found)
    }

    /// The distance, if it is within the most moves. `finding` is what [`examine`](Self::examine) gave.
    pub fn distance(&self, finding: Finding, budget: &Budget) -> Result<Option<u64>> {
        match finding {
            Finding::Moves(moves, _) => Ok(Some(moves).filter(|&moves| moves <= self.most)),
            Finding::AtLeast(least) => {
                let Some(mut search) = self.start_search(least, budget)? else { return Ok(None) };
                let moves = search.run_to(self.to, self.most, budget, |_| Ok(()))?;
                self.work.set(search.work());
                Ok(moves)
            }
            Finding::OutOfReach => Ok(None),
        }
    }

    /// A shortest route, if it is within the most moves. `finding` is what [`examine`](Self::examine) gave.
    pub fn path(&self, finding: Finding, budget: &Budget) -> Result<Option<Vec<Square>>> {
        let board = self.mover.board();
        let least = match finding {
            Finding::Moves(moves, recipe) if moves <= self.most => {
                return recipe.list(board, self.from, self.to, moves, budget).map(Some);
            }
            Finding::AtLeast(least) => least,
            _ => return Ok(None),
        };
        let Some((mut search, layers, moves)) = self.layers(least, budget)? else { return Ok(None) };
        let route = layers.trace(&mut search, self.to, moves, budget)?;
        if !route.iter().all(|&square| board.spans(square)) {
            return Err(Board::past_the_limit("a square of the route"));
        }
        Ok(Some(route))
    }

    /// Searches until it arrives, which takes at least `least` moves. It returns the search, cleared for further use,
    /// its fronts and the distance. `None` if there is no route.
    pub fn layers(&self, least: u64, budget: &Budget) -> Result<Option<(Bfs, Layers, u64)>> {
        let Some(mut search) = self.start_search(least, budget)? else { return Ok(None) };
        let mut layers = Layers::new(budget)?;
        let moves = search.run_to(self.to, self.most, budget, |front| layers.push(front))?;
        self.work.set(search.work());
        search.clear();
        Ok(moves.map(|moves| (search, layers, moves)))
    }

    /// A search that stands on `from`, and will need at least `least` moves. `None` if those are too many, or if an
    /// end is walled in.
    fn start_search(&self, least: u64, budget: &Budget) -> Result<Option<Bfs>> {
        let mover = &*self.mover;
        if least > self.most {
            return Ok(None);
        }
        // On a board too large to visit, a search from an open start would never run dry.
        if !is_searchable(mover.board()) && self.is_walled_in(budget)? {
            return Ok(None);
        }
        // A stride of `u64::MAX` is an endless ride, which has a message of its own.
        let has_long_leap = (LONGEST_LEAP + 1..u64::MAX).contains(&mover.shape().stride());
        if mover.board().size().is_none() && has_long_leap {
            let hint =
                format!("the piece moves further than the {LONGEST_LEAP} squares up to which no search is needed");
            check_extent(mover, Some(least), QUESTION).map_err(|error| error.at(hint))?;
        }
        let mut search = Bfs::new(mover, Some(least.max(1)), QUESTION, budget)?;
        search.start(self.from);
        Ok(Some(search))
    }

    /// Whether a short search from either end runs dry without meeting the other.
    fn is_walled_in(&self, budget: &Budget) -> Result<bool> {
        if check_extent(&self.mover, Some(LOOK_AROUND), QUESTION).is_err() {
            return Ok(false);
        }
        let mut search = Bfs::new(&self.mover, Some(LOOK_AROUND), QUESTION, budget)?;
        let mut ends = vec![(self.from, self.to, Direction::Forward)];
        if search.is_reversible() {
            ends.push((self.to, self.from, Direction::Backward));
        }
        for (start, other, direction) in ends {
            search.clear();
            search.direction = direction;
            search.start(start);
            while search.moves < LOOK_AROUND
                && search.front().len() < WIDE_FRONT
                && !search.squares(search.front()).any(|square| square == other)
            {
                if !search.advance(Keep::New, budget)? {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }
}
