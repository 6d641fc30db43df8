//! Many questions in one call, from and to NumPy's memory.
//!
//! The package broadcasts and flattens the arrays. An input has an entry for each question, or one
//! for all of them, and a square is two numbers.

use numpy::{PyReadonlyArray1, PyReadwriteArray1};
use pyo3::prelude::*;
use wazir::routes::{DistanceOptions, Router};
use wazir::{Budget, ErrorKind, MoveCount, Notation};

use super::{Mover, Position, Value};
use crate::errors::{Failure, InputError, OrRaise, exception};
use crate::numbers::optional;
use crate::running::Job;
use crate::values::OUT_OF_REACH;

type Input<'py> = PyReadonlyArray1<'py, i64>;
type Output<'py> = PyReadwriteArray1<'py, i64>;

/// The budget is checked after every so many questions.
const BLOCK: usize = 1024;

/// An input with `N` numbers to an entry.
#[derive(Clone, Copy)]
struct Entries<'a, const N: usize> {
    entries: &'a [[i64; N]],
    /// Question `index` has entry `index * stride`. It is 1, or 0 if one entry serves all questions.
    stride: usize,
}

impl<'a, const N: usize> Entries<'a, N> {
    fn new(input: &'a Input<'_>, questions: usize) -> PyResult<Self> {
        match input.as_slice()?.as_chunks() {
            (entries @ [_], []) => Ok(Self { entries, stride: 0 }),
            (entries, []) if entries.len() == questions => Ok(Self { entries, stride: 1 }),
            _ => Err(InputError::new_err("the arrays must be equally long")),
        }
    }

    #[inline]
    fn get(self, index: usize) -> [i64; N] {
        self.entries[index * self.stride]
    }
}

/// Fills `answers` in order. A bad question stops it, and the error says which one it was.
#[inline]
fn answer_each<T>(
    answers: &mut [T],
    budget: &Budget,
    notation: &Notation,
    mut answer: impl FnMut(usize) -> wazir::Result<T>,
) -> Result<(), Failure> {
    for (block, answers) in answers.chunks_mut(BLOCK).enumerate() {
        budget.check()?;
        for (index, slot) in (block * BLOCK..).zip(answers) {
            *slot = answer(index).map_err(|error| failure_at(index, error, notation))?;
        }
    }
    Ok(())
}

/// `error`, with the `index` of its question if that question is to blame.
#[cold]
fn failure_at(index: usize, error: wazir::Error, notation: &Notation) -> Failure {
    match error.kind() {
        kind @ (ErrorKind::Input | ErrorKind::Limit) => {
            exception(kind, format!("index {index}: {}", error.message(&notation.pairs()))).into()
        }
        _ => error.into(),
    }
}

#[pymethods]
impl Position {
    /// An iterable of squares as their numbers, one after the other.
    fn pairs(&self, squares: &Value<'_>) -> PyResult<Vec<i64>> {
        let squares = self.reader.read_all(squares)?.into_iter();
        Ok(squares.flat_map(|square| <[i64; 2]>::from(self.reader.notation.pair_of_square(square))).collect())
    }

    fn shift_array(
        &self,
        starts: Input<'_>,
        rows: Input<'_>,
        columns: Input<'_>,
        mut answers: Output<'_>,
        job: &Job,
    ) -> PyResult<()> {
        let py = starts.py();
        let reader = &self.reader;
        reader.board.require_flat("a shift").or_raise(&reader.notation)?;
        let (answers, _) = answers.as_slice_mut()?.as_chunks_mut();
        let starts = Entries::<2>::new(&starts, answers.len())?;
        let rows = Entries::<1>::new(&rows, answers.len())?;
        let columns = Entries::<1>::new(&columns, answers.len())?;
        // -1 is a coordinate on the infinite board.
        let none = if reader.board.size().is_some() { OUT_OF_REACH.into() } else { i64::MIN };
        job.run(py, &reader.notation, |budget| {
            let question = move |index| (starts.get(index), rows.get(index)[0], columns.get(index)[0]);
            let mut blocks = answers.chunks_mut(BLOCK).zip((0..).step_by(BLOCK));
            let fast_path_did_all = blocks.all(|(ends, first)| {
                budget.check().is_ok() && reader.board.shift_pairs(&reader.notation, (first..).map(question), ends)
            });
            if fast_path_did_all {
                return Ok(());
            }
            // The general loop starts again, and reports a bad question or a spent budget.
            let shift = reader.board.shifter();
            answer_each(answers, budget, &reader.notation, move |index| {
                let ([first, second], up, right) = question(index);
                let to = shift(reader.read_pair(first, second)?, up, right)?;
                Ok(to.map_or([none; 2], |to| reader.notation.pair_of_square(to).into()))
            })
        })
    }
}

#[pymethods]
impl Mover {
    fn count_moves_array(&self, starts: Input<'_>, mut answers: Output<'_>, job: &Job) -> PyResult<()> {
        let py = starts.py();
        let reader = &self.reader;
        let answers = answers.as_slice_mut()?;
        let starts = Entries::new(&starts, answers.len())?;
        job.run(py, &reader.notation, |budget| {
            answer_each(answers, budget, &reader.notation, |index| {
                let [first, second] = starts.get(index);
                match self.mover.count_moves(reader.read_pair(first, second)?)? {
                    MoveCount::Finite(count) => Ok(array_entry(Some(count))),
                    _ => Ok(array_entry(None)),
                }
            })
        })
    }

    fn distance_array(
        &self,
        starts: Input<'_>,
        ends: Input<'_>,
        max_moves: Option<&Value<'_>>,
        mut answers: Output<'_>,
        job: &Job,
    ) -> PyResult<()> {
        let py = starts.py();
        let reader = &self.reader;
        let answers = answers.as_slice_mut()?;
        let starts = Entries::new(&starts, answers.len())?;
        let ends = Entries::new(&ends, answers.len())?;
        let options =
            optional(max_moves, "max_moves")?.into_iter().fold(DistanceOptions::new(), DistanceOptions::max_moves);
        let read = |[first, second]: [i64; 2]| reader.read_pair(first, second);
        job.run(py, &reader.notation, |budget| {
            let mut router = Router::new(&self.mover, &options);
            answer_each(answers, budget, &reader.notation, |index| {
                let from = read(starts.get(index))?;
                let to = read(ends.get(index))?;
                Ok(array_entry(router.distance(from, to, budget)?))
            })
        })
    }
}

/// A count of moves or a distance as an array holds it. The limits on coordinates keep both below 2^63.
#[inline]
fn array_entry(value: Option<u64>) -> i64 {
    value.map_or(OUT_OF_REACH.into(), u64::cast_signed)
}
