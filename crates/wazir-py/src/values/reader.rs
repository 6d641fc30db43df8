//! Reading the squares that Python passes: text, a pair of integers or a `Square`.

use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyBytes, PyString};
use wazir::{Board, Geometry, Notation};

use super::Square;
use crate::errors::{OrRaise, wrong_type};
use crate::numbers::whole;

/// A square as the caller gave it.
pub enum Given<'a> {
    Text(&'a str),
    Pair(i64, i64),
    Square(Square),
}

impl<'a> Given<'a> {
    pub fn of(value: &'a Bound<'_, PyAny>) -> PyResult<Self> {
        if let Ok(text) = value.cast::<PyString>() {
            return text.to_str().map(Self::Text);
        }
        if let Ok(square) = value.cast::<Square>() {
            return Ok(Self::Square(*square.get()));
        }
        // b"c2" is a sequence of two integers too.
        let is_bytes = value.is_instance_of::<PyBytes>() || value.is_instance_of::<PyByteArray>();
        match (value.len(), value.get_item(0), value.get_item(1)) {
            (Ok(2), Ok(first), Ok(second)) if !is_bytes => {
                Ok(Self::Pair(whole(&first, "a coordinate")?, whole(&second, "a coordinate")?))
            }
            _ => Err(wrong_type(value, "a square must be text such as \"c2\", a pair such as (3, 2) or a Square")),
        }
    }
}

/// A board, and the notation in which its squares are read and answered.
#[derive(Clone)]
pub struct Reader {
    pub board: Board,
    pub notation: Notation,
}

impl Reader {
    /// Reads `value` as the first square of a question, and gives the reader that answers in its notation.
    pub fn first(&self, value: &Bound<'_, PyAny>) -> PyResult<(wazir::Square, Self)> {
        let reader = self.like(Some(value))?;
        Ok((reader.read(value)?, reader))
    }

    /// The reader that answers in the notation of `example`, if there is one.
    pub fn like(&self, example: Option<&Bound<'_, PyAny>>) -> PyResult<Self> {
        if !self.board.is_flat() {
            return Ok(self.clone());
        }
        let notation = match example.map(Given::of).transpose()? {
            None => self.notation,
            Some(Given::Text(text)) => self.notation.like(text),
            Some(Given::Pair(..)) => self.notation.pairs(),
            Some(Given::Square(given)) => self.notation.like(&given.notation.write(given.square)),
        };
        Ok(Self { board: self.board.clone(), notation })
    }

    /// A square that a piece can stand on.
    pub fn read(&self, value: &Bound<'_, PyAny>) -> PyResult<wazir::Square> {
        if !self.board.is_flat() {
            return self.notation.read(&self.name_of_cell(value)?, &self.board).or_raise(&self.notation);
        }
        match Given::of(value)? {
            Given::Square(given) if given.notation.hides_frame() => self.notation.read(&given.name(), &self.board),
            Given::Text(text) => self.notation.read(text, &self.board),
            Given::Pair(first, second) => self.read_pair(first, second),
            Given::Square(given) if self.board.contains(given.square) => Ok(given.square),
            Given::Square(given) => self.notation.read(&self.notation.write(given.square), &self.board),
        }
        .or_raise(&self.notation)
    }

    /// The name of a box's cell, which may be given as its coordinates, or of a vertex, which may be any object.
    fn name_of_cell(&self, value: &Bound<'_, PyAny>) -> PyResult<String> {
        let Geometry::Box(shape) = self.board.geometry() else { return Ok(value.str()?.to_string()) };
        if let Ok(given) = value.cast::<Square>().map(Bound::get) {
            // A cell of the same box is the same cell, whether it counts from 0 or from 1.
            let from_one = Notation::for_board(&self.board);
            let is_own = [from_one, from_one.zero_based()].iter().any(|own| own.write(given.square) == given.name());
            return Ok(if is_own { self.notation.write(given.square) } else { given.name() });
        }
        if let Ok(text) = value.cast::<PyString>() {
            return Ok(text.to_str()?.to_owned());
        }
        let is_bytes = value.is_instance_of::<PyBytes>() || value.is_instance_of::<PyByteArray>();
        if is_bytes || value.len().is_err() {
            return Err(wrong_type(value, "a cell must be text such as \"1,2,3\", its coordinates or a Square"));
        }
        // One coordinate too many is enough for the error.
        let coordinates = value.try_iter()?.take(shape.dimensions() + 1);
        let coordinates = coordinates.map(|number| Ok(whole::<i64>(&number?, "a coordinate")?.to_string()));
        Ok(coordinates.collect::<PyResult<Vec<_>>>()?.join(","))
    }

    /// The sides of a box, or the number of a graph's vertices. `None` on a two-dimensional board.
    pub fn sides(&self) -> Option<Vec<u32>> {
        match self.board.geometry() {
            Geometry::Box(shape) => Some(shape.sides().to_vec()),
            Geometry::Graph(graph) => Some(vec![graph.vertex_count() as u32]),
            _ => None,
        }
    }

    #[inline]
    pub fn read_pair(&self, first: i64, second: i64) -> wazir::Result<wazir::Square> {
        let square = self.notation.square_of_pair(first, second);
        if self.board.contains(square) { Ok(square) } else { self.refuse_pair(first, second) }
    }

    /// Reads the pair as text, for the message that the command line gives.
    #[cold]
    fn refuse_pair(&self, first: i64, second: i64) -> wazir::Result<wazir::Square> {
        self.notation.read(&format!("{first},{second}"), &self.board)
    }

    /// The squares of a list in one string, or of an iterable.
    pub fn read_all(&self, values: &Bound<'_, PyAny>) -> PyResult<Vec<wazir::Square>> {
        match values.cast::<PyString>() {
            Ok(text) => self.notation.read_list(text.to_str()?, &self.board).or_raise(&self.notation),
            Err(_) => values.try_iter()?.map(|value| self.read(&value?)).collect(),
        }
    }

    /// `square` for Python.
    pub fn square(&self, square: wazir::Square) -> Square {
        Square { square, notation: self.notation }
    }
}

#[pymethods]
impl Square {
    #[new]
    #[pyo3(signature = (column, row=None))]
    fn new(column: &Bound<'_, PyAny>, row: Option<&Bound<'_, PyAny>>) -> PyResult<Self> {
        let reader = Reader { board: Board::infinite(), notation: Notation::default() };
        let Some(row) = row else {
            let (square, reader) = reader.first(column)?;
            return Ok(reader.square(square));
        };
        let pair = format!("{},{}", whole::<i64>(column, "column")?, whole::<i64>(row, "row")?);
        Ok(reader.square(pair.parse().or_raise(&reader.notation)?))
    }
}
