//! The move graph.

use pyo3::prelude::*;
use pyo3::types::PyBytes;
use wazir::Budget;
use wazir::routes::{GraphFormat, MoveGraph};

use super::Mover;
use crate::errors::{InputError, OrRaise};
use crate::running::Job;
use crate::values::{Content, Reader, Squares};

#[pyclass(frozen, module = "wazir._native")]
pub struct Graph {
    graph: MoveGraph,
    reader: Reader,
}

#[pymethods]
impl Graph {
    #[new]
    fn new(mover: &Mover) -> PyResult<Self> {
        let graph = mover.mover.graph(&Budget::default()).or_raise(&mover.reader.notation)?;
        Ok(Self { graph, reader: mover.reader.clone() })
    }

    fn squares(&self, py: Python<'_>, job: &Job) -> PyResult<Squares> {
        job.run(py, &self.reader.notation, |budget| {
            let mut squares = Vec::new();
            for square in self.graph.squares() {
                job.extend(&mut squares, &[square])?;
                if squares.len().is_multiple_of(4096) {
                    budget.check()?;
                }
            }
            Ok(Squares::new(Content::Set(squares), &self.reader))
        })
    }

    /// For each move, the indices of its two squares in `squares`, as native 32-bit integers.
    fn moves<'py>(&self, py: Python<'py>, job: &Job) -> PyResult<Bound<'py, PyBytes>> {
        let board = &self.reader.board;
        let bytes = job.run(py, &self.reader.notation, |budget| {
            let holes: Vec<_> = board.holes().collect();
            let rows = board.size().map_or(0, |(_, rows)| rows);
            // Squares are listed by column and then row, and there are at most 2^30.
            let index_bytes = |square: wazir::Square| {
                let cells_before = (square.column() - 1) * rows + square.row() - 1;
                let holes_before = holes.partition_point(|&hole| hole < square);
                (cells_before as i32 - holes_before as i32).to_ne_bytes()
            };
            let mut bytes = Vec::new();
            for step in self.graph.moves() {
                let (from, to) = step?;
                job.extend(&mut bytes, [index_bytes(from), index_bytes(to)].as_flattened())?;
                if bytes.len().is_multiple_of(1 << 15) {
                    budget.check()?;
                }
            }
            Ok(bytes)
        })?;
        copy(py, &bytes)
    }

    fn export<'py>(&self, py: Python<'py>, format: &str, job: &Job) -> PyResult<Bound<'py, PyBytes>> {
        let format = match format.to_lowercase().as_str() {
            "dot" => GraphFormat::Dot,
            "graphml" => GraphFormat::GraphMl,
            "dimacs" => GraphFormat::Dimacs,
            "csv" => GraphFormat::Csv,
            "json" => GraphFormat::Json,
            _ => {
                return Err(InputError::new_err(format!(
                    "{format:?} is not a format: choose dot, graphml, dimacs, csv or json"
                )));
            }
        };
        let notation = &self.reader.notation;
        let text = job.run(py, notation, |budget| {
            let mut text = Vec::new();
            self.graph.export(format, notation, budget, |block| job.extend(&mut text, block))?;
            Ok(text)
        })?;
        copy(py, &text)
    }
}

/// `bytes` as Python's. Without the memory for them this raises `MemoryError`, where `PyBytes::new` would panic.
fn copy<'py>(py: Python<'py>, bytes: &[u8]) -> PyResult<Bound<'py, PyBytes>> {
    PyBytes::new_with(py, bytes.len(), |target| {
        target.copy_from_slice(bytes);
        Ok(())
    })
}
