//! The public class `Square`.

use pyo3::basic::CompareOp;
use pyo3::prelude::*;
use pyo3::types::PyTuple;
use wazir::{Board, Notation};

use crate::errors::{InputError, OrRaise};

/// A square: `Square("c2")`, or `Square(3, 2)` for its column and row.
///
/// It prints in the notation of the question that it answers. Squares are equal when they are the
/// same square, however they print, and sort by column and then row.
///
/// >>> square = wazir.Square("2C")
/// >>> str(square), square.column, square.row
/// ('2c', 3, 2)
/// >>> square == wazir.Square(3, 2)
/// True
#[pyclass(frozen, module = "wazir")]
#[derive(Clone, Copy)]
pub struct Square {
    pub square: wazir::Square,
    pub notation: Notation,
}

/// A square and its notation, as pickles hold them: the column, the row, how the notation writes a1, whether pairs
/// count from 0, and with `matrix` the board's number of rows.
type State = (i64, i64, String, bool, Option<i64>);

/// What a pickle holds of a square.
#[derive(FromPyObject, IntoPyObject)]
enum Pickled {
    Plain(State),
    /// With the side of the hexagon whose name it has.
    OnHexagon(State, u32),
    /// A cell of a box or a graph: its column and row in the frame, and its name.
    Cell(i64, i64, String),
}

impl Square {
    pub fn name(&self) -> String {
        self.notation.write(self.square)
    }

    /// Its coordinates.
    pub fn numbers(&self) -> PyResult<Vec<i64>> {
        if !self.notation.hides_frame() {
            return Ok(<[i64; 2]>::from(self.notation.pair_of_square(self.square)).into());
        }
        let name = self.name();
        let numbers = name.split(',').map(str::parse).collect::<Result<_, _>>();
        numbers.map_err(|_| InputError::new_err(format!("the vertex {name:?} has no coordinates: use its text")))
    }
}

#[pymethods]
impl Square {
    /// The column: 1 is `a`, on the left.
    #[getter]
    fn column(&self) -> i64 {
        self.square.column()
    }

    /// The row: 1 is at the bottom.
    #[getter]
    fn row(&self) -> i64 {
        self.square.row()
    }

    /// Its two numbers as its board takes them, which heeds `matrix` and `zero_based`.
    #[getter]
    fn pair(&self) -> PyResult<(i64, i64)> {
        if self.notation.hides_frame() {
            return Err(InputError::new_err(format!("{} is no pair: use its coordinates or its text", self.name())));
        }
        Ok(self.notation.pair_of_square(self.square))
    }

    /// Its numbers as its board takes them: its `pair`, or in a box a number for each axis.
    #[getter]
    fn coordinates<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, self.numbers()?)
    }

    fn __str__(&self) -> String {
        self.notation.write(self.square)
    }

    fn __format__<'py>(&self, spec: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        self.__str__().into_pyobject(spec.py())?.call_method1("__format__", (spec,))
    }

    fn __repr__(&self) -> String {
        let text = self.__str__();
        // The constructor would read the pair of a matrix or a zero-based board as another square.
        if !self.notation.hides_frame() && text.parse() == Ok(self.square) {
            format!("Square('{text}')")
        } else {
            format!("<Square {text}>")
        }
    }

    fn __hash__(&self) -> u64 {
        super::hash(self.square)
    }

    fn __richcmp__(&self, other: &Self, operator: CompareOp) -> bool {
        operator.matches(self.square.cmp(&other.square))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        if self.notation.hides_frame() {
            let state = Pickled::Cell(self.column(), self.row(), self.name());
            return Ok(py.import("wazir._stored")?.call_method1("store", ("Square", state))?.cast_into()?);
        }
        // A notation's fields are private, but its pairs for a1 and b1 show them. With `matrix`, those two share their
        // first number, and a1 is (rows, 1), or (rows - 1, 0) if pairs count from 0.
        let a1 = wazir::Square::new(1, 1);
        let b1 = wazir::Square::new(2, 1);
        let (first, second) = self.notation.pair_of_square(a1);
        let is_matrix = self.notation.pair_of_square(b1).0 == first;
        let matrix_rows = is_matrix.then_some(first + 1 - second);
        let is_zero_based = second == 0;
        let state: State = (self.column(), self.row(), self.notation.write(a1), is_zero_based, matrix_rows);
        let state = match self.notation.hexagon_side() {
            Some(side) => Pickled::OnHexagon(state, side),
            None => Pickled::Plain(state),
        };
        Ok(py.import("wazir._stored")?.call_method1("store", ("Square", state))?.cast_into()?)
    }

    #[staticmethod]
    fn _restore(state: Pickled) -> PyResult<Self> {
        let (state, plain) = match state {
            Pickled::Cell(column, row, name) => {
                let square = wazir::Square::new(column, row);
                return Ok(Self { square, notation: Notation::of_one_cell(square, &name) });
            }
            Pickled::Plain(state) => (state, Notation::default()),
            Pickled::OnHexagon(state, side) => (state, Notation::for_hexagon(side)),
        };
        let (column, row, example, zero_based, matrix_rows) = state;
        let notation = matrix_rows.map_or(Ok(plain), |rows| plain.matrix(&Board::new(1, rows)?)).or_raise(&plain)?;
        let notation = if zero_based { notation.zero_based() } else { notation };
        Ok(Self { square: wazir::Square::new(column, row), notation: notation.like(&example) })
    }
}
