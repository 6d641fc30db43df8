//! A piece in a position, with the methods that work on squares which it has already found.

use pyo3::prelude::*;
use wazir::kinds::PieceList;

use super::Position;
use crate::errors::OrRaise;
use crate::running::{Job, unwatched};
use crate::values::{Content, Map, Picture, Piece, Reader, Squares};

#[pyclass(frozen, module = "wazir._native")]
pub struct Mover {
    pub(super) mover: wazir::Mover,
    pub(super) reader: Reader,
    /// The list of pieces that a query asks about, of which `mover` has the first.
    pub(super) list: Option<PieceList>,
}

#[pymethods]
impl Mover {
    #[new]
    fn new(piece: &Piece, position: &Position) -> PyResult<Self> {
        let reader = position.reader.clone();
        let mover = wazir::Mover::new(piece.0.clone(), position.position.clone()).or_raise(&reader.notation)?;
        Ok(Self { mover, reader, list: None })
    }

    /// The subject of a query about the list of pieces `text`. `None` if that is meant as one piece.
    #[staticmethod]
    fn of_list(text: &str, position: &Position) -> PyResult<Option<Self>> {
        if !PieceList::is_list(text) {
            return Ok(None);
        }
        let list: PieceList = text.parse().or_raise(&position.reader.notation)?;
        let first = Self::new(&Piece(list.first().clone()), position)?;
        Ok(Some(Self { list: Some(list), ..first }))
    }

    fn has_list(&self) -> bool {
        self.list.is_some()
    }

    /// The move numbers of a route or a tour, as a map that keeps the route's `picture`.
    fn numbers(&self, py: Python<'_>, route: &Squares, picture: &Picture, job: &Job) -> PyResult<Map> {
        let map = job.run(py, &route.reader.notation, |budget| match &*route.content {
            Content::Tour(tour) => Ok(tour.numbers()),
            content => Ok(self.mover.path_numbers(&Vec::from_iter(content.iter()), budget)?),
        })?;
        Ok(Map::new(map, &route.reader, picture.clone()))
    }

    /// Those of the `moves` from `start` that take a piece.
    fn captures(&self, start: &Bound<'_, PyAny>, moves: &Squares) -> PyResult<Squares> {
        let captures = self.mover.captures_among(self.reader.read(start)?, &moves.content.iter().collect());
        Ok(Squares::new(Content::Set(captures.iter().collect()), &moves.reader))
    }

    /// `pieces` on their board, as a FEN or else as a grid.
    fn write_board(&self, py: Python<'_>, pieces: &Squares, is_fen: bool) -> PyResult<String> {
        let pieces = pieces.content.iter().collect();
        let write = || Ok(if is_fen { self.mover.placement_fen(&pieces) } else { self.mover.placement_grid(&pieces) }?);
        unwatched(py, &self.reader.notation, write)
    }

    /// The tour along `route`, which may skip squares.
    fn restore_tour(&self, py: Python<'_>, route: &Squares, closed: bool) -> PyResult<Squares> {
        let squares: Vec<_> = route.content.iter().collect();
        let tour = unwatched(py, &route.reader.notation, || Ok(self.mover.partial_tour(&squares, closed)?))?;
        Ok(Squares::new(Content::Tour(tour), &route.reader))
    }
}
