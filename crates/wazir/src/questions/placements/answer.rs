//! The answers: a placement, a count, a stream of placements, or the best that was found.

use std::fmt;
use std::sync::Arc;

use num_bigint::BigUint;

use super::options::Constraints;
use crate::engine::backtrack::Solutions;
use crate::questions::symmetry::AnswerClasses;
use crate::{Error, Result, Square, SquareSet};

/// Turns the vertices that a solver has chosen into an answer.
pub(super) struct Decoder {
    /// The square of each vertex of the whole board.
    squares: Vec<Square>,
    /// The vertices of the whole board that hold a piece in every answer.
    given: Vec<u32>,
    /// For each vertex of the solver, that of the whole board. `None` if they are the same.
    free: Option<Vec<u32>>,
    constraints: Arc<Constraints>,
}

impl Decoder {
    pub fn new(squares: Vec<Square>, given: Vec<u32>, free: Option<Vec<u32>>, constraints: Constraints) -> Self {
        Self { squares, given, free, constraints: Arc::new(constraints) }
    }

    /// The number of pieces that every answer has besides the chosen ones.
    pub fn given_count(&self) -> usize {
        self.given.len()
    }

    /// The vertex of the whole board that the solver calls `chosen`.
    fn vertex(&self, chosen: u32) -> u32 {
        self.free.as_ref().map_or(chosen, |free| free[chosen as usize])
    }

    /// Whether the answer with the `chosen` pieces is the one that stands for its class.
    fn stands_for_class(&self, chosen: &[u32], classes: &AnswerClasses) -> bool {
        let vertices = chosen.iter().map(|&chosen| self.vertex(chosen)).chain(self.given.iter().copied());
        classes.admits(vertices.map(|vertex| [vertex; 2]))
    }

    /// The answer that has the `chosen` pieces and the given ones.
    pub fn placement(&self, chosen: impl IntoIterator<Item = u32>) -> Placement {
        let vertices = chosen.into_iter().map(|chosen| self.vertex(chosen)).chain(self.given.iter().copied());
        Placement::new(vertices.map(|vertex| self.squares[vertex as usize]), &self.constraints)
    }
}

/// Where the pieces of a peaceful placement or of a cover stand.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Placement {
    squares: SquareSet,
    pub(crate) constraints: Arc<Constraints>,
}

impl Placement {
    /// The `chosen` squares and the given ones.
    pub(crate) fn new(chosen: impl IntoIterator<Item = Square>, constraints: &Arc<Constraints>) -> Self {
        Self { squares: constraints.given.iter().chain(chosen).collect(), constraints: Arc::clone(constraints) }
    }

    /// The squares that hold a piece.
    pub fn squares(&self) -> &SquareSet {
        &self.squares
    }

    /// The number of pieces.
    pub fn len(&self) -> usize {
        self.squares.len()
    }

    /// Whether there are no pieces.
    pub fn is_empty(&self) -> bool {
        self.squares.is_empty()
    }
}

/// How many placements or covers there are, and of what size.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct PlacementCount {
    count: BigUint,
    pieces: Option<u64>,
}

impl PlacementCount {
    pub(crate) fn new(count: BigUint, pieces: Option<u64>) -> Self {
        Self { count, pieces }
    }

    /// The exact number. Rotations and reflections count apart, unless distinct answers were asked for.
    pub fn count(&self) -> &BigUint {
        &self.count
    }

    /// The size that was counted. `None` if every size was, or if no size is possible.
    pub fn pieces(&self) -> Option<u64> {
        self.pieces
    }
}

/// Every placement or cover, in an order that depends on the question alone. It ends after an error.
pub struct Placements<T = Placement>(Box<dyn Iterator<Item = Result<T>> + Send + Sync>);

impl<T> Placements<T> {
    pub(crate) fn new(answers: impl Iterator<Item = Result<T>> + Send + Sync + 'static) -> Self {
        Self(Box::new(answers))
    }
}

impl Placements {
    /// One of the `solutions` from each of the `classes`.
    pub(super) fn of_classes(solutions: Solutions, decoder: Decoder, classes: AnswerClasses) -> Self {
        Self::new(solutions.filter_map(move |solution| match solution {
            Ok(chosen) => decoder.stands_for_class(&chosen, &classes).then(|| Ok(decoder.placement(chosen))),
            Err(error) => Some(Err(error)),
        }))
    }
}

impl<T> Iterator for Placements<T> {
    type Item = Result<T>;

    fn next(&mut self) -> Option<Self::Item> {
        self.0.next()
    }
}

impl<T> fmt::Debug for Placements<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Placements").finish_non_exhaustive()
    }
}

/// An [`Error`], with what the search had learnt by then. `?` turns it into the plain error.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Unfinished<T = Placement> {
    pub(crate) error: Error,
    /// The best answer and the bound, if the search had begun.
    pub(crate) known: Option<(T, u64)>,
}

impl<T> Unfinished<T> {
    /// Why the search stopped, or never began.
    pub fn error(&self) -> &Error {
        &self.error
    }

    /// The best answer that was found, such as the largest placement or the smallest cover. There may be a better.
    pub fn best(&self) -> Option<&T> {
        self.known.as_ref().map(|(best, _)| best)
    }

    /// It is proven that no answer is of a better size: no placement has more pieces, and no cover fewer.
    pub fn bound(&self) -> Option<u64> {
        self.known.as_ref().map(|&(_, bound)| bound)
    }
}

impl<T> From<Error> for Unfinished<T> {
    fn from(error: Error) -> Self {
        Self { error, known: None }
    }
}

impl<T> From<Unfinished<T>> for Error {
    fn from(unfinished: Unfinished<T>) -> Self {
        unfinished.error
    }
}

impl<T> fmt::Display for Unfinished<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.error.fmt(f)
    }
}

impl<T: fmt::Debug> std::error::Error for Unfinished<T> {}
