//! A number or a mark for each cell of a board that is no rectangle: a hexagon, a triangle, a box or a graph.

use std::io::{self, Write};

use super::format::Format;
use super::join::join;
use super::record::{Field, Records};
use super::text::unreached_mark;
use crate::{Board, Cell, Geometry, Notation, Square, SquareMap};

impl Board {
    /// Whether its frame is all there is to it, so that a grid of it is plain rows and columns.
    pub fn is_rectangle(&self) -> bool {
        self.is_flat() && self.outline().is_none()
    }

    /// The numbers of `map` as they lie on this finite board, with `#` on a hole and `unreached` where there is none.
    ///
    /// The rows of a hexagon or a triangle are centred, and a box has its layers side by side. A graph has a line for
    /// each vertex, with its name in `notation` and its number.
    pub fn number_grid(&self, map: &SquareMap, notation: &Notation, unreached: &str) -> String {
        self.cell_grid(notation, |square| match map.get(square) {
            Some(Cell::Number(number)) => number.to_string(),
            Some(Cell::Hole) => "#".to_owned(),
            Some(Cell::Unreached) | None => unreached.to_owned(),
        })
    }

    /// As [`number_grid`](Self::number_grid), with the `text` of each cell.
    pub(super) fn cell_grid(&self, notation: &Notation, text: impl Fn(Square) -> String) -> String {
        if let Geometry::Graph(_) = self.geometry() {
            let line = |vertex| format!("{} {}", notation.write_word(vertex), text(vertex));
            return self.cells().map(line).collect::<Vec<_>>().join("\n");
        }
        let (columns, rows) = self.size().unwrap_or_default();
        let widest = self.cells().map(|square| text(square).chars().count()).max().unwrap_or(1);
        // With its space, a hexagon takes an even width, so that a row can start half a cell further on.
        let width = if self.outline().is_some() { widest | 1 } else { widest };
        let layer_columns = match self.geometry() {
            Geometry::Box(shape) => shape.layer_size().0,
            _ => columns,
        };
        let mut lines = Vec::new();
        for row in (1..=rows).rev() {
            let squares = (1..=columns).map(|column| Square::new(column, row));
            let cells =
                squares.filter(|&square| self.encloses(square)).map(|square| format!("{:>width$}", text(square)));
            let cells: Vec<String> = cells.collect();
            let indent = (columns as usize - cells.len()) * width.div_ceil(2);
            let layers: Vec<String> = cells.chunks(layer_columns as usize).map(|layer| layer.join(" ")).collect();
            lines.push(" ".repeat(indent) + &layers.join(" | "));
        }
        lines.join("\n")
    }

    /// The squares of a finite board in their order, with the holes within its edges.
    fn cells(&self) -> impl Iterator<Item = Square> {
        let (columns, rows) = self.size().unwrap_or_default();
        let squares = (1..=columns).flat_map(move |column| (1..=rows).map(move |row| Square::new(column, row)));
        squares.filter(|&square| self.encloses(square))
    }
}

/// A map of numbers on a board that is no [rectangle](Board::is_rectangle).
pub(super) struct CellNumbers<'a> {
    pub board: &'a Board,
    pub map: &'a SquareMap,
    pub notation: &'a Notation,
}

impl CellNumbers<'_> {
    /// Writes them as a grid, or in JSON and CSV by the cells' names. `key` names the numbers.
    pub fn write(
        &self,
        out: &mut impl Write,
        format: Format,
        details: &[(&str, Field)],
        key: &str,
        none: &str,
    ) -> io::Result<()> {
        match format {
            Format::Json => {
                out.write_all(b"{")?;
                for (name, detail) in details {
                    detail.write_json(out, name)?;
                    out.write_all(b",")?;
                }
                write!(out, "\"{key}\":{{")?;
                join(out, self.by_name(), ",", |out, (name, number)| number.write_json(out, &name))?;
                out.write_all(b"}}\n")
            }
            Format::Csv => {
                let names = ["square", key];
                let records = Records::new(Format::Csv, &names).missing_as(unreached_mark(none));
                records.write_header(out)?;
                self.by_name().try_for_each(|(name, number)| records.write(out, &[name.into(), number]))
            }
            _ => writeln!(out, "{}", self.board.number_grid(self.map, self.notation, unreached_mark(none))),
        }
    }

    /// The name and the number of each cell that is no hole.
    fn by_name(&self) -> impl Iterator<Item = (String, Field)> {
        let number = |square| match self.map.get(square) {
            Some(Cell::Number(number)) => Field::Integer(number.into()),
            _ => Field::Missing,
        };
        let cells = self.board.cells().filter(|&square| self.board.contains(square));
        cells.map(move |square| (self.notation.write(square), number(square)))
    }
}
