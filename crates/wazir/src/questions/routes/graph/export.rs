//! The move graph in the formats of other programs. Except in DIMACS, it is always written as a directed graph.

use std::io::Write;

use super::MoveGraph;
use super::csv_field::quoted_as_text;
use crate::{Budget, Geometry, Notation, Result, Square};

/// The bytes that are gathered before they are handed over.
const BLOCK: usize = 1 << 16;

/// A file format for [`MoveGraph::export`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum GraphFormat {
    /// Graphviz's DOT. Each square is pinned to its place, so `neato` draws the board.
    Dot,
    /// GraphML, with each square's `label`, `column` and `row`. Its ids may hold no comma, so that
    /// of `3,2` is `3_2`.
    GraphMl,
    /// A row for each move, under the header `source,target`.
    Csv,
    /// The node-link JSON of networkx and D3.
    Json,
    /// DIMACS, which numbers the squares. It has undirected edges if every move can be retraced, and else arcs.
    Dimacs,
}

impl GraphFormat {
    /// The text before the squares, between the squares and the moves, and after the moves.
    fn frame(self) -> [&'static str; 3] {
        match self {
            Self::Dot => ["digraph moves {", "", "\n}\n"],
            Self::GraphMl => [
                concat!(
                    "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n",
                    "<graphml xmlns=\"http://graphml.graphdrawing.org/xmlns\">\n",
                    "  <key id=\"label\" for=\"node\" attr.name=\"label\" attr.type=\"string\"/>\n",
                    "  <key id=\"column\" for=\"node\" attr.name=\"column\" attr.type=\"int\"/>\n",
                    "  <key id=\"row\" for=\"node\" attr.name=\"row\" attr.type=\"int\"/>\n",
                    "  <graph edgedefault=\"directed\">",
                ),
                "",
                "\n  </graph>\n</graphml>\n",
            ],
            Self::Csv => ["source,target", "", "\n"],
            Self::Dimacs => [""; 3],
            Self::Json => [r#"{"directed":true,"multigraph":false,"graph":{},"nodes":["#, "\n],\"edges\":[", "\n]}\n"],
        }
    }

    /// Appends the record of a square, with its place unless the `geometry` is a graph.
    fn write_square(self, square: Square, geometry: &Geometry, notation: &Notation, text: &mut Vec<u8>) {
        let name = notation.write(square);
        let name = if notation.has_free_names() { self.escaped(name) } else { name };
        let Square { column, row } = square;
        let place = match self {
            _ if matches!(geometry, Geometry::Graph(_)) => String::new(),
            Self::Dot if *geometry == Geometry::Hexagons => {
                // Each file lies half a cell lower than the one before, and sin 60° further right.
                format!(" [pos=\"{:.3},{}!\"]", column as f64 * 0.866, row as f64 - column as f64 / 2.0)
            }
            Self::Dot => format!(" [pos=\"{column},{row}!\"]"),
            Self::GraphMl => format!("<data key=\"column\">{column}</data><data key=\"row\">{row}</data>"),
            _ => format!(",\"column\":{column},\"row\":{row}"),
        };
        let written = match self {
            Self::Dot => write!(text, "\n  \"{name}\"{place};"),
            Self::GraphMl => {
                text.extend_from_slice(b"\n    <node id=\"");
                self.write_id(square, notation, text);
                write!(text, "\"><data key=\"label\">{name}</data>{place}</node>")
            }
            Self::Csv | Self::Dimacs => Ok(()),
            Self::Json => write!(text, "\n{{\"id\":\"{name}\"{place}}}"),
        };
        written.expect("writing to a vector cannot fail");
    }

    /// `name` as text between the quotes of this format.
    fn escaped(self, name: String) -> String {
        match self {
            Self::Dot | Self::Json => name.replace('\\', "\\\\").replace('"', "\\\""),
            Self::GraphMl => {
                name.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
            }
            Self::Csv | Self::Dimacs => quoted_as_text(&name),
        }
    }

    /// Appends the name by which a move refers to a square.
    fn write_id(self, square: Square, notation: &Notation, text: &mut Vec<u8>) {
        if notation.has_free_names() {
            return text.extend_from_slice(self.escaped(notation.write(square)).as_bytes());
        }
        let start = text.len();
        notation.write_to(square, text);
        if self == Self::GraphMl {
            for comma in text[start..].iter_mut().filter(|byte| **byte == b',') {
                *comma = b'_';
            }
        }
    }

    /// The text before, between and after the two squares of a move.
    fn around_move(self, notation: &Notation) -> [&'static str; 3] {
        match self {
            Self::Dot => ["\n  \"", "\" -> \"", "\";"],
            Self::GraphMl => ["\n    <edge source=\"", "\" target=\"", "\"/>"],
            Self::Csv if notation.has_free_names() || notation.write(Square::new(1, 1)).contains(',') => {
                ["\n\"", "\",\"", "\""]
            }
            Self::Csv | Self::Dimacs => ["\n", ",", ""],
            Self::Json => ["\n{\"source\":\"", "\",\"target\":\"", "\"}"],
        }
    }
}

impl MoveGraph {
    /// Writes the graph in `format`, with its squares named in `notation`. It hands `write` the
    /// text a block at a time, and stops at its first error.
    ///
    /// ```
    /// use wazir::routes::GraphFormat;
    /// use wazir::{Board, Budget, Mover, Notation};
    ///
    /// let budget = Budget::default();
    /// let graph = Mover::new("wazir".parse()?, Board::new(2, 1)?)?.graph(&budget)?;
    /// let mut csv = Vec::new();
    /// graph.export(GraphFormat::Csv, &Notation::default(), &budget, |block| {
    ///     csv.extend_from_slice(block);
    ///     Ok::<(), wazir::Error>(())
    /// })?;
    /// assert_eq!(csv, b"source,target\na1,b1\nb1,a1\n");
    /// # Ok::<(), wazir::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// `write` fails, a square has too many moves to list, or the budget runs out.
    pub fn export<E: From<crate::Error>>(
        &self,
        format: GraphFormat,
        notation: &Notation,
        budget: &Budget,
        mut write: impl FnMut(&[u8]) -> Result<(), E>,
    ) -> Result<(), E> {
        let [head, middle, tail] = format.frame();
        let [before, between, after] = format.around_move(notation);
        let separator: &[u8] = if format == GraphFormat::Json { b"," } else { b"" };
        let mut text = Vec::from(head);
        let mut flush = |text: &mut Vec<u8>| -> Result<(), E> {
            if text.len() >= BLOCK {
                budget.check()?;
                write(text)?;
                text.clear();
            }
            Ok(())
        };
        if format == GraphFormat::Dimacs {
            self.write_dimacs(notation, budget, |line| {
                text.extend_from_slice(line.as_bytes());
                flush(&mut text)
            })?;
            return write(&text);
        }
        let geometry = self.mover.board().geometry();
        if format != GraphFormat::Csv {
            for (number, square) in self.squares().enumerate() {
                if number > 0 {
                    text.extend_from_slice(separator);
                }
                format.write_square(square, geometry, notation, &mut text);
                flush(&mut text)?;
            }
        }
        text.extend_from_slice(middle.as_bytes());
        let mut is_first = true;
        self.for_each_list(budget, |from, targets| -> Result<(), E> {
            for &to in targets {
                if !is_first {
                    text.extend_from_slice(separator);
                }
                is_first = false;
                for (part, square) in [(before, from), (between, to)] {
                    text.extend_from_slice(part.as_bytes());
                    format.write_id(square, notation, &mut text);
                }
                text.extend_from_slice(after.as_bytes());
                flush(&mut text)?;
            }
            Ok(())
        })?;
        text.extend_from_slice(tail.as_bytes());
        write(&text)
    }
}
