//! A board with its options.

use pyo3::prelude::*;
use pyo3::types::PyString;
use wazir::diagram::Diagram;
use wazir::input::Encoding;
use wazir::placements::{Arrangement, PieceKind};
use wazir::{Board, Geometry, Notation, Setup};

use super::Value;
use crate::errors::OrRaise;
use crate::running::unwatched;
use crate::values::{Content, Given, Picture, Reader, Square, Squares, hash};

#[pyclass(frozen, module = "wazir._native")]
pub struct Position {
    pub(super) position: wazir::Position,
    pub(super) reader: Reader,
}

#[pymethods]
impl Position {
    /// `options` maps the names of the fields of [`Setup`] to text and flags.
    #[new]
    fn new(options: &Value<'_>) -> PyResult<Self> {
        let plain = &Notation::default();
        let text = |name| options.call_method1("get", (name,))?.extract::<Option<String>>();
        // The package reads the files, but a wrong label must not pass for a fault of one of them.
        text("encoding")?.map(|label| label.parse::<Encoding>()).transpose().or_raise(plain)?;
        let mut setup = Setup::default();
        setup.board = text("board")?;
        setup.graph = read_graph(options)?;
        setup.wrap = text("wrap")?.map(|wrap| wrap.parse()).transpose().or_raise(plain)?;
        setup.holes = text("holes")?;
        setup.map = text("map")?;
        setup.map_holes = text("map_holes")?;
        setup.piece_mark = text("piece_mark")?;
        setup.clues = text("clues")?;
        setup.regions = text("regions")?;
        setup.friends = text("friends")?;
        setup.enemies = text("enemies")?;
        setup.fen = text("fen")?;
        setup.define = options.call_method1("get", ("define", ()))?.extract()?;
        setup.side = text("side")?.map(|side| side.parse()).transpose().or_raise(plain)?;
        setup.avoid_attacked = options.contains("avoid_attacked")?;
        setup.hex = options.contains("hex")?;
        setup.matrix = options.contains("matrix")?;
        setup.zero_based = options.contains("zero_based")?;
        let (position, notation) = unwatched(options.py(), plain, || Ok(setup.build()?))?;
        let reader = Reader { board: position.board().clone(), notation };
        Ok(Self { position, reader })
    }

    /// An iterable of squares as the text of a list, for a board that is not built yet.
    #[staticmethod]
    fn write_list(squares: &Value<'_>, zero_based: bool) -> PyResult<String> {
        let plain = Notation::default();
        // Letters mean the same on every board. Only the infinite one has squares without them.
        let letters = if zero_based { plain.zero_based().like("a1") } else { plain };
        let write = |value: PyResult<Value<'_>>| match Given::of(&value?)? {
            Given::Text(text) if plain.is_square(text) => Ok(text.replace(char::is_whitespace, "")),
            Given::Text(text) => plain.read(text, &Board::infinite()).map(|_| text.to_owned()).or_raise(&plain),
            Given::Pair(first, second) => Ok(format!("{first},{second}")),
            Given::Square(given) => Ok(letters.write(given.square)),
        };
        Ok(squares.try_iter()?.map(write).collect::<PyResult<Vec<_>>>()?.join(" "))
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.position == other.position && self.reader.notation == other.reader.notation
    }

    fn __hash__(&self) -> u64 {
        hash((&self.reader.board, self.position.occupants(), self.reader.notation))
    }

    fn size(&self) -> Option<(i64, i64)> {
        self.reader.board.size()
    }

    /// The sides of a box, or the number of a graph's vertices. `None` on a two-dimensional board.
    fn sides(&self) -> Option<Vec<u32>> {
        self.reader.sides()
    }

    fn require_flat(&self, what: &str) -> PyResult<()> {
        self.reader.board.require_flat(what).or_raise(&self.reader.notation)
    }

    /// What was left out or assumed when its graph was read.
    fn notes(&self) -> Vec<&str> {
        match self.reader.board.geometry() {
            Geometry::Graph(graph) => graph.notes().collect(),
            _ => Vec::new(),
        }
    }

    fn wrap(&self) -> &'static str {
        self.reader.board.wrap().name()
    }

    fn holes(&self) -> Vec<Square> {
        self.reader.board.inner_holes().map(|hole| self.reader.square(hole)).collect()
    }

    fn square(&self, value: &Value<'_>) -> PyResult<Square> {
        let (square, reader) = self.reader.first(value)?;
        Ok(reader.square(square))
    }

    /// As `square`, but in the notation of `example`.
    fn square_like(&self, value: &Value<'_>, example: &Value<'_>) -> PyResult<Square> {
        let reader = self.reader.like(Some(example))?;
        Ok(reader.square(reader.read(value)?))
    }

    /// The squares of a string or an iterable, each in its own notation where it has one.
    fn squares(&self, values: &Value<'_>) -> PyResult<Vec<Square>> {
        let Ok(text) = values.cast::<PyString>() else {
            return values.try_iter()?.map(|value| self.square(&value?)).collect();
        };
        let Reader { board, notation } = &self.reader;
        let (squares, like) = notation.read_list_like(text.to_str()?, board).or_raise(notation)?;
        Ok(squares.into_iter().map(|square| Square { square, notation: like.unwrap_or(*notation) }).collect())
    }

    /// The set or route that `Squares.dump` wrote, in the notation of `example`.
    fn load(&self, bytes: &[u8], is_set: bool, example: Option<&Value<'_>>) -> PyResult<Squares> {
        let content = if is_set { Content::Set } else { Content::Route };
        Ok(Squares::new(content(Squares::load(bytes)?), &self.reader.like(example)?))
    }

    /// The arrangement that has the pieces, numbers and dumped squares of `Squares.parts`.
    fn load_arrangement(
        &self,
        parts: Vec<(Option<String>, Option<u32>, Vec<u8>)>,
        example: Option<&Value<'_>>,
    ) -> PyResult<Squares> {
        let mut loaded = Vec::new();
        for (piece, number, bytes) in parts {
            let piece = piece.map(|piece| piece.parse()).transpose().or_raise(&self.reader.notation)?;
            let kind = match (piece, number) {
                (Some(piece), None) => PieceKind::Piece(piece),
                (Some(piece), Some(number)) => PieceKind::Army(piece, number),
                (None, Some(number)) => PieceKind::Colour(number),
                (None, None) => PieceKind::Blocker,
            };
            loaded.push((kind, Squares::load(&bytes)?.into()));
        }
        let arrangement = Arrangement::new(loaded);
        let content = Content::Arrangement(arrangement.squares().iter().collect(), arrangement);
        Ok(Squares::new(content, &self.reader.like(example)?))
    }

    /// An arrangement on this board, as a FEN or else as a grid.
    fn write_arrangement(&self, py: Python<'_>, pieces: &Squares, is_fen: bool) -> PyResult<String> {
        let pieces = pieces.arrangement()?;
        let board = self.position.board();
        unwatched(py, &self.reader.notation, || Ok(if is_fen { pieces.fen(board) } else { pieces.grid(board) }?))
    }

    fn draw_arrangement(&self, pieces: &Squares) -> PyResult<Picture> {
        let position = self.position.clone();
        let arrangement = pieces.arrangement()?.clone();
        let draw = move |notation: &_| Ok(Diagram::arrangement(&position, &arrangement, notation));
        Ok(Picture::new(pieces.reader.notation, draw))
    }

    fn picture(&self) -> Picture {
        let position = self.position.clone();
        Picture::new(self.reader.notation, move |notation| Ok(Diagram::new(&position, notation)))
    }

    /// The board with marked squares, arrows between pairs of squares, and labels on squares.
    fn draw(
        &self,
        mark: &Value<'_>,
        arrows: Vec<(Value<'_>, Value<'_>)>,
        labels: Vec<(Value<'_>, String)>,
    ) -> PyResult<Picture> {
        let Reader { notation, .. } = self.reader;
        let arrows = arrows.iter().map(|(from, to)| Ok((self.reader.read(from)?, self.reader.read(to)?)));
        let arrows: Vec<_> = arrows.collect::<PyResult<_>>()?;
        let labels = labels.into_iter().map(|(square, label)| Ok((self.reader.read(&square)?, label)));
        let labels: Vec<_> = labels.collect::<PyResult<_>>()?;
        let marked = Diagram::new(&self.position, &notation).mark(self.reader.read_all(mark)?);
        let diagram = marked.and_then(|diagram| diagram.arrows(arrows)?.labels(labels)).or_raise(&notation)?;
        Ok(Picture::new(notation, move |_| Ok(diagram.clone())))
    }

    /// The FEN's piece on `square`.
    fn piece_on(&self, square: &Value<'_>) -> PyResult<String> {
        let (square, reader) = self.reader.first(square)?;
        Ok(self.position.piece_on(square).or_raise(&reader.notation)?.to_string())
    }
}

/// The graph among the `options`: the text of a file, or names and the edges between their indices.
fn read_graph(options: &Value<'_>) -> PyResult<Option<Board>> {
    let graph = options.call_method1("get", ("graph",))?;
    if graph.is_none() {
        return Ok(None);
    }
    let is_directed = options.contains("directed")?;
    let plain = &Notation::default();
    if let Ok(text) = graph.cast::<PyString>() {
        let text = text.to_str()?;
        return unwatched(options.py(), plain, || Ok(Some(Board::from_graph(text, is_directed)?)));
    }
    let (names, edges): (Vec<String>, Vec<(u32, u32)>) = graph.extract()?;
    unwatched(options.py(), plain, || Ok(Some(Board::from_edges(&names, &edges, is_directed)?)))
}
