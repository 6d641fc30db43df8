//! The kinds of answer, apart from how they are written or drawn.

use std::fmt;
use std::iter::Peekable;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::chance::{Distribution, Fraction};
use crate::checks::Fault;
use crate::placements::{Arrangement, Placement};
use crate::routes::{GraphSummary, MoveGraph};
use crate::tours::Tour;
use crate::{BigUint, Error, Outcome, Reason, Result, Square, SquareMap, SquareSet};

/// What an [`Answer`](super::Answer) says.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Value {
    /// A count, a distance or a size.
    Number(BigUint),
    /// A chance or a mean.
    Fraction(Fraction),
    /// The chance of each square.
    Distribution(Distribution),
    /// A count or a mean that has no end.
    Infinite,
    /// Where a piece lands.
    Square(Square),
    /// A set of at least one square.
    Squares(SquareSet),
    /// A set of no squares, and why.
    Empty(Reason),
    /// A route from its first square to its last.
    Route(Vec<Square>),
    /// A route through every empty square.
    Tour(Tour),
    /// A peaceful placement or a cover.
    Placement(Placement),
    /// Pieces of several kinds, or a colouring.
    Arrangement(Arrangement),
    /// A number for each square.
    Grid(SquareMap),
    /// How many squares lie at each distance from 0.
    Histogram(Vec<u64>),
    /// How many answers there are of each size, from the least size to the greatest.
    BySize(Vec<(usize, BigUint)>),
    /// The file of a puzzle: a row on each line, with spaces between its cells.
    Puzzle(String),
    /// The move graph.
    Graph(MoveGraph),
    /// The main numbers of the move graph.
    Summary(GraphSummary),
    /// What was checked is all that it should be.
    Valid,
    /// What was checked is not.
    #[non_exhaustive]
    Invalid {
        /// The first fault.
        fault: Fault,
        /// Which of a text's answers has it, from 1.
        answer: usize,
        /// The squares of that answer.
        squares: Vec<Square>,
    },
    /// Every answer, found as it is asked for.
    Each(Each),
    /// It is proven that there is none.
    None(Reason),
    /// The search gave up, but had found something.
    #[non_exhaustive]
    Unproven {
        /// The best that it found. There may be a better.
        best: Box<Value>,
        /// It is proven that no answer is of a better size than this.
        bound: u64,
        /// Why it stopped.
        error: Error,
    },
}

impl Value {
    /// Why there is none, why the set is empty, or what the fault is. The command line exits with 1 for these.
    pub fn reason(&self) -> Option<Reason> {
        match self {
            Self::None(reason) | Self::Empty(reason) => Some(reason.clone()),
            Self::Invalid { fault, .. } => Some(fault.reason()),
            _ => None,
        }
    }

    pub(super) fn number(number: impl Into<BigUint>) -> Self {
        Self::Number(number.into())
    }

    /// What `found` makes of the answer, or `None` with its reason.
    pub(super) fn of<T>(outcome: Outcome<T>, found: impl FnOnce(T) -> Self) -> Self {
        match outcome {
            Outcome::Found(answer) => found(answer),
            Outcome::Impossible(reason) => Self::None(reason),
        }
    }

    /// The set, or `why` it is empty.
    pub(super) fn set(squares: SquareSet, why: impl FnOnce() -> String) -> Self {
        if squares.is_empty() { Self::Empty(why().into()) } else { Self::Squares(squares) }
    }

    /// Each of `answers`, as `wrap` makes it a value.
    pub(super) fn each<T: 'static>(
        answers: Outcome<impl Iterator<Item = Result<T>> + Send + 'static>,
        wrap: fn(T) -> Self,
    ) -> Self {
        Self::of(answers, |answers| {
            let values: Values = Box::new(answers.map(move |answer| answer.map(wrap)));
            Self::Each(Each(Arc::new(Mutex::new(values.peekable()))))
        })
    }

    /// The set, if this is one.
    pub(super) fn as_set(&self) -> Option<SquareSet> {
        match self {
            Self::Squares(squares) => Some(squares.clone()),
            Self::Empty(_) => Some(SquareSet::default()),
            _ => None,
        }
    }
}

type Values = Box<dyn Iterator<Item = Result<Value>> + Send>;

/// The values of [`Value::Each`], which are found on the budget that the query ran on. It ends after
/// an error. Clones share their place, so each value comes once.
#[derive(Clone)]
pub struct Each(Arc<Mutex<Peekable<Values>>>);

impl Each {
    fn lock(&self) -> MutexGuard<'_, Peekable<Values>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The next value, which is still to come afterwards.
    pub(super) fn upcoming(&self) -> Result<Option<Value>> {
        self.lock().peek().cloned().transpose()
    }

    /// The next `most` values, which are still to come afterwards.
    pub(super) fn ahead(&self, most: usize) -> Result<Vec<Value>> {
        let mut values = self.lock();
        // Take the iterator out, read ahead, and put it back behind what was read.
        let nothing: Values = Box::new(std::iter::empty());
        let mut rest = std::mem::replace(&mut *values, nothing.peekable());
        let ahead: Vec<_> = rest.by_ref().take(most).collect();
        let restored: Values = Box::new(ahead.clone().into_iter().chain(rest));
        *values = restored.peekable();
        ahead.into_iter().collect()
    }
}

impl Iterator for Each {
    type Item = Result<Value>;

    fn next(&mut self) -> Option<Self::Item> {
        self.lock().next()
    }
}

impl fmt::Debug for Each {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Each").finish_non_exhaustive()
    }
}
