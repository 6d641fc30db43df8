//! How many tours there are, exactly, and all of them in turn.
//!
//! ```
//! use wazir::counts::Shard;
//! use wazir::tours::TourOptions;
//! use wazir::{Board, Budget, Mover, Piece};
//!
//! let knight = Mover::new(Piece::knight(), Board::builder(6, 6).build()?)?;
//! let closed = TourOptions::new().closed(true);
//! assert_eq!(knight.count_tours(&closed, Shard::WHOLE, &Budget::default())?.to_string(), "9862");
//! assert_eq!(knight.all_tours(&closed, &Budget::default())?.found().map(Iterator::count), Some(9862));
//! # Ok::<(), wazir::Error>(())
//! ```

use std::fmt;
use std::iter::FusedIterator;

use num_bigint::BigUint;

use super::arena::Arena;
use super::symmetry::AnswerClasses;
use super::tours::{self, Tour, TourOptions};
use super::work_dir::Identity;
use crate::budget::Reservation;
pub use crate::engine::Shard;
use crate::engine::backtrack::Solutions;
use crate::solvers::hamiltonian::{Hamiltonian, Symmetric, moves};
use crate::{Board, Budget, Mover, Outcome, Result};

impl Mover {
    /// The number of tours of the empty squares, or one `shard` of it.
    ///
    /// Open tours are sequences of squares, so a route and its reverse are two. Closed tours are
    /// loops of at least three squares, wherever they start, and a loop and its reverse are one if
    /// the piece can retrace every move on this board.
    ///
    /// # Errors
    /// As for [`tour`](Self::tour), and for a shard of a distinct count. It gives up early if the board is too wide
    /// for any method.
    #[doc(alias("count Hamiltonian cycles", "transfer matrix", "frontier-based search"))]
    pub fn count_tours(&self, options: &TourOptions, shard: Shard, budget: &Budget) -> Result<BigUint> {
        options.symmetry().check(shard)?;
        // A count does not depend on the seed.
        let identity = || Identity::new("tour PIECE --count").options(&options.clone().seed(0)).shard(shard);
        let budget = &self.asking(identity, budget)?;
        if options.symmetry().is_plain()
            && let Some(short) = tours::on_short_strip(self, options, shard, budget)?
            && let Some(count) = short.problem.count_stretched(&short.stretch, budget)?
        {
            return Ok(count);
        }
        let Outcome::Found(Prepared { arena, problem, classes, memory: _memory }) = prepare(self, options, budget)?
        else {
            return Ok(BigUint::ZERO);
        };
        let layout = arena.layout();
        classes.count(budget, |subgroup| {
            let fixed = Symmetric::new(&problem, &layout, &classes.action, subgroup);
            if options.distinct { fixed.count_undirected(budget) } else { fixed.count(shard, budget) }
        })
    }

    /// Every tour that [`count_tours`](Self::count_tours) counts, found as it is asked for.
    ///
    /// The order is the same on every run and machine, but it is not sorted. A closed tour begins
    /// at the options' first square, or else at the first empty square of the bottom row that has one.
    ///
    /// # Errors
    /// As for [`tour`](Self::tour).
    pub fn all_tours(&self, options: &TourOptions, budget: &Budget) -> Result<Outcome<AllTours>> {
        let Prepared { arena, problem, classes, memory } = match prepare(self, options, budget)? {
            Outcome::Found(prepared) => prepared,
            Outcome::Impossible(reason) => return Ok(Outcome::Impossible(reason)),
        };
        let mut rest = Symmetric::new(&problem, &arena.layout(), &classes.action, &classes.kept).list(budget)?;
        if options.distinct {
            let is_first = move |tour: &Vec<u32>| {
                let _held = &memory;
                !problem.follows_its_reverse(tour) && classes.admits(moves(tour, problem.closed))
            };
            rest = Box::new(rest.filter(move |tour| tour.as_ref().map_or(true, &is_first)));
        }
        let Some(first) = rest.next().transpose()? else {
            let symmetric = options.symmetry().wording();
            return Ok(Outcome::impossible(format!("there is no such tour{symmetric}: a complete search found none")));
        };
        let tours: Solutions = Box::new([Ok(first)].into_iter().chain(rest));
        Ok(Outcome::Found(AllTours { board: self.board().clone(), closed: options.closed, arena, tours: Some(tours) }))
    }
}

/// A question about tours, as a graph problem.
struct Prepared {
    arena: Arena,
    problem: Hamiltonian,
    classes: AnswerClasses,
    /// The memory of `problem`.
    memory: Reservation,
}

/// The problem, unless about linear time shows that there is no tour.
fn prepare(mover: &Mover, options: &TourOptions, budget: &Budget) -> Result<Outcome<Prepared>> {
    let (mover, lattice) = tours::start(mover, options)?;
    options.symmetry().require_shape(mover.board())?;
    // A symmetry that the board lacks is refused even where there is no tour.
    let reason = match tours::rule_out(&mover, lattice, options, budget)? {
        Some(reason) if options.symmetric.is_none() => return Ok(Outcome::Impossible(reason)),
        reason => reason,
    };
    let arena = Arena::new(&mover, lattice, &[], budget)?;
    let (problem, memory) = tours::problem(&mover, &arena, u64::MAX, options, budget)?;
    let classes = tours::classes(&mover, &arena, &problem, options, budget)?;
    Ok(match reason {
        Some(reason) => Outcome::Impossible(reason),
        None => Outcome::Found(Prepared { arena, problem, classes, memory }),
    })
}

/// The tours of [`Mover::all_tours`]: at least one. If the budget runs out, the last item is that error.
pub struct AllTours {
    board: Board,
    closed: bool,
    arena: Arena,
    /// `None` once they have ended.
    tours: Option<Solutions>,
}

impl Iterator for AllTours {
    type Item = Result<Tour>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut order = match self.tours.as_mut()?.next() {
            Some(Ok(order)) => order,
            end => {
                self.tours = None;
                return end?.err().map(Err);
            }
        };
        for vertex in &mut order {
            *vertex = self.arena.cells[*vertex as usize];
        }
        Some(Ok(Tour::from_indices(&self.board, order, self.closed)))
    }
}

impl FusedIterator for AllTours {}

impl fmt::Debug for AllTours {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("AllTours").field("board", &self.board).field("closed", &self.closed).finish_non_exhaustive()
    }
}
