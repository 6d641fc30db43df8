//! A number for each square.

use std::fmt::Write;

use numpy::{PyArray2, PyArrayMethods};
use pyo3::exceptions::PyKeyError;
use pyo3::prelude::*;
use wazir::{Cell, SquareMap};

use super::{Picture, Reader, Square};

/// What an array holds for a square that is out of reach.
pub const OUT_OF_REACH: i32 = -1;
/// What an array holds for a hole.
pub const HOLE: i32 = -2;

#[pyclass(frozen, module = "wazir._native")]
pub struct Map {
    map: SquareMap,
    reader: Reader,
    #[pyo3(get)]
    picture: Picture,
}

impl Map {
    pub fn new(map: SquareMap, reader: &Reader, picture: Picture) -> Self {
        Self { map, reader: reader.clone(), picture }
    }
}

#[pymethods]
impl Map {
    fn __len__(&self) -> usize {
        let (columns, rows) = self.map.size();
        columns * rows - self.reader.board.holes().filter(|&hole| self.map.get(hole).is_some()).count()
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.map == other.map
    }

    fn __hash__(&self) -> u64 {
        super::hash(&self.map)
    }

    /// The numbers of columns and rows.
    fn size(&self) -> (usize, usize) {
        self.map.size()
    }

    /// The sides of a box, or the number of a graph's vertices. `None` on a two-dimensional board.
    fn sides(&self) -> Option<Vec<u32>> {
        self.reader.sides()
    }

    /// The bottom left square.
    fn corner(&self) -> Square {
        self.reader.square(self.map.corner())
    }

    fn max(&self) -> Option<u32> {
        self.map.max()
    }

    fn get(&self, key: &Bound<'_, PyAny>) -> PyResult<Option<u32>> {
        match self.reader.read(key).ok().and_then(|square| self.map.get(square)) {
            Some(Cell::Number(number)) => Ok(Some(number)),
            Some(Cell::Unreached) => Ok(None),
            Some(Cell::Hole) | None => Err(PyKeyError::new_err((key.clone().unbind(),))),
        }
    }

    /// The squares of one column, upward. `column` is 0 for the leftmost.
    fn column(&self, column: u32) -> Vec<Square> {
        let corner = self.map.corner();
        let rows = 0..self.map.size().1 as i64;
        let squares = rows.map(|row| wazir::Square::new(corner.column() + i64::from(column), corner.row() + row));
        squares.filter(|&square| self.reader.board.contains(square)).map(|square| self.reader.square(square)).collect()
    }

    /// The grid, as the command line prints it.
    fn text(&self) -> String {
        if !self.reader.board.is_rectangle() {
            return self.reader.board.number_grid(&self.map, &self.reader.notation, "-");
        }
        let width = self.map.max().unwrap_or(0).to_string().len();
        let mut text = String::new();
        for row in self.map.rows() {
            for cell in row {
                // Writing to a string cannot fail.
                let _ = match cell {
                    Cell::Number(number) => write!(text, "{number:>width$} "),
                    Cell::Unreached => write!(text, "{:>width$} ", '-'),
                    Cell::Hole => write!(text, "{:>width$} ", '#'),
                };
            }
            text.pop();
            text.push('\n');
        }
        text.pop();
        text
    }

    /// Copies the numbers into `array`, top row first. They are below 2^30, so they fit.
    fn fill(&self, array: &Bound<'_, PyArray2<i32>>) -> PyResult<()> {
        let mut writable = array.try_readwrite()?;
        let values = writable.as_slice_mut()?;
        array.py().detach(|| {
            for (line, row) in values.chunks_mut(self.map.size().0).zip(self.map.rows()) {
                for (value, cell) in line.iter_mut().zip(row) {
                    *value = match cell {
                        Cell::Number(number) => number as i32,
                        Cell::Unreached => OUT_OF_REACH,
                        Cell::Hole => HOLE,
                    };
                }
            }
        });
        Ok(())
    }
}
