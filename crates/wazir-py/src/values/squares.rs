//! The squares of an answer. They become Python objects only as they are read.

use std::sync::Arc;

use numpy::{PyArray1, PyArray2, PyArrayMethods};
use pyo3::prelude::*;
use pyo3::types::PyBytes;
use wazir::placements::{Arrangement, PieceKind, Placement};
use wazir::query::Value;
use wazir::tours::Tour;

use super::{Reader, Square};
use crate::errors::InputError;

/// One kind of an arrangement: its name, its piece, the number of its army or colour, and its squares.
type Part = (String, Option<String>, Option<u32>, Squares);

/// An answer that is made of squares.
pub enum Content {
    Route(Vec<wazir::Square>),
    /// Sorted by column and then row.
    Set(Vec<wazir::Square>),
    Tour(Tour),
    /// The placement knows which squares were given or forbidden, which its picture shows.
    Placement(Vec<wazir::Square>, Placement),
    /// The squares of all kinds, sorted, and which kind each holds.
    Arrangement(Vec<wazir::Square>, Arrangement),
}

impl Content {
    /// The squares of `value`, if it is made of them.
    pub fn of(value: Value) -> Option<Self> {
        Some(match value {
            Value::Route(route) => Self::Route(route),
            Value::Squares(squares) => Self::Set(squares.iter().collect()),
            Value::Empty(_) => Self::Set(Vec::new()),
            Value::Tour(tour) => Self::Tour(tour),
            Value::Placement(placement) => Self::Placement(placement.squares().iter().collect(), placement),
            Value::Arrangement(pieces) => Self::Arrangement(pieces.squares().iter().collect(), pieces),
            _ => return None,
        })
    }

    pub fn value(&self) -> Value {
        match self {
            Self::Route(route) => Value::Route(route.clone()),
            Self::Set(squares) => Value::Squares(squares.clone().into()),
            Self::Tour(tour) => Value::Tour(tour.clone()),
            Self::Placement(_, placement) => Value::Placement(placement.clone()),
            Self::Arrangement(_, pieces) => Value::Arrangement(pieces.clone()),
        }
    }

    pub fn len(&self) -> usize {
        match self {
            Self::Route(squares) | Self::Set(squares) | Self::Placement(squares, _) | Self::Arrangement(squares, _) => {
                squares.len()
            }
            Self::Tour(tour) => tour.len(),
        }
    }

    fn get(&self, index: usize) -> Option<wazir::Square> {
        match self {
            Self::Route(squares) | Self::Set(squares) | Self::Placement(squares, _) | Self::Arrangement(squares, _) => {
                squares.get(index).copied()
            }
            Self::Tour(tour) => tour.get(index),
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = wazir::Square> {
        (0..self.len()).filter_map(|index| self.get(index))
    }
}

#[pyclass(frozen, module = "wazir._native")]
#[derive(Clone)]
pub struct Squares {
    pub content: Arc<Content>,
    pub reader: Reader,
}

impl Squares {
    pub fn new(content: Content, reader: &Reader) -> Self {
        Self { content: Arc::new(content), reader: reader.clone() }
    }

    /// The kind of piece on each of them.
    pub fn arrangement(&self) -> PyResult<&Arrangement> {
        match &*self.content {
            Content::Arrangement(_, arrangement) => Ok(arrangement),
            _ => Err(InputError::new_err("these squares hold only one kind of piece")),
        }
    }

    /// The squares that `dump` wrote.
    pub fn load(bytes: &[u8]) -> PyResult<Vec<wazir::Square>> {
        let (numbers, rest) = bytes.as_chunks();
        let (pairs, odd) = numbers.as_chunks();
        if !rest.is_empty() || !odd.is_empty() {
            return Err(InputError::new_err("the stored squares are damaged"));
        }
        Ok(pairs
            .iter()
            .map(|&[column, row]| wazir::Square::new(i64::from_le_bytes(column), i64::from_le_bytes(row)))
            .collect())
    }
}

#[pymethods]
impl Squares {
    fn __len__(&self) -> usize {
        self.content.len()
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.content.iter().eq(other.content.iter())
    }

    fn __hash__(&self) -> u64 {
        self.content.iter().fold(0, |hash, square| super::hash((hash, square)))
    }

    /// The squares from number `start` up to `stop`, or to the end.
    fn slice(&self, start: usize, stop: usize) -> Vec<Square> {
        (start..stop).map_while(|index| self.content.get(index)).map(|square| self.reader.square(square)).collect()
    }

    /// `value` as a square of their board.
    fn read(&self, value: &Bound<'_, PyAny>) -> PyResult<Square> {
        Ok(self.reader.square(self.reader.read(value)?))
    }

    /// Where `square` first is among them.
    fn find(&self, square: &Square) -> Option<usize> {
        match &*self.content {
            Content::Set(sorted) | Content::Placement(sorted, _) => sorted.binary_search(&square.square).ok(),
            content => content.iter().position(|other| other == square.square),
        }
    }

    /// The squares on one line, as the command line prints them.
    fn text(&self) -> String {
        if let Content::Arrangement(_, arrangement) = &*self.content {
            return arrangement.text(&self.reader.notation);
        }
        let mut text = Vec::new();
        for square in self.content.iter() {
            self.reader.notation.write_word_to(square, &mut text);
            text.push(b' ');
        }
        text.pop();
        String::from_utf8_lossy(&text).into_owned()
    }

    /// A row of coordinates for each square.
    fn coordinates<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<i64>>> {
        let Some(sides) = self.reader.sides() else {
            let pairs = self.content.iter().map(|square| self.reader.notation.pair_of_square(square));
            return PyArray1::from_iter(py, pairs.flat_map(<[i64; 2]>::from)).reshape([self.content.len(), 2]);
        };
        let rows = self.content.iter().map(|square| self.reader.square(square).numbers());
        let numbers = rows.collect::<PyResult<Vec<_>>>()?.concat();
        PyArray1::from_vec(py, numbers).reshape([self.content.len(), sides.len()])
    }

    /// The column and row of each square, as little-endian 64-bit integers.
    fn dump<'py>(&self, py: Python<'py>) -> Bound<'py, PyBytes> {
        let numbers = self.content.iter().flat_map(|square| [square.column(), square.row()]);
        PyBytes::new(py, &numbers.flat_map(i64::to_le_bytes).collect::<Vec<_>>())
    }

    /// Each kind of an arrangement, or nothing if they are another answer.
    fn parts(&self) -> Vec<Part> {
        let Content::Arrangement(_, arrangement) = &*self.content else { return Vec::new() };
        let part = |(kind, squares): (&PieceKind, &wazir::SquareSet)| {
            let (piece, number) = match kind {
                PieceKind::Piece(piece) => (Some(piece.to_string()), None),
                PieceKind::Army(piece, number) => (Some(piece.to_string()), Some(*number)),
                PieceKind::Colour(number) => (None, Some(*number)),
                _ => (None, None),
            };
            (kind.to_string(), piece, number, Self::new(Content::Set(squares.iter().collect()), &self.reader))
        };
        arrangement.iter().map(part).collect()
    }

    /// Whether they are a closed tour.
    fn is_closed(&self) -> bool {
        matches!(&*self.content, Content::Tour(tour) if tour.is_closed())
    }
}
