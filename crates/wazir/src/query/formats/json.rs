//! One JSON object on one line. Counts are strings, since many readers round numbers past 2^53.

use std::io::{self, Write};

use serde_json::Value as Json;

use super::join::{join, join_squares};
use super::record::{Field, write_json_object};
use super::shape::OutputShape;
use crate::input::puzzle::stars_in_title;
use crate::{Cell, Notation, Square};

/// The `details`, and then the answer under `key`.
pub(super) fn write(
    out: &mut impl Write,
    details: &[(&str, Field)],
    key: &str,
    shape: OutputShape,
    notation: &Notation,
) -> io::Result<()> {
    out.write_all(b"{")?;
    for (name, detail) in details {
        detail.write_json(out, name)?;
        out.write_all(b",")?;
    }
    write!(out, "\"{key}\":")?;
    match shape {
        OutputShape::Word(value) => write!(out, "{}", Json::from(value)),
        OutputShape::Square(square) => write!(out, "{}", Json::from(notation.write(square))),
        OutputShape::Set(squares) => write_squares(out, squares.iter(), notation),
        OutputShape::Kinds(arrangement) => {
            out.write_all(b"{")?;
            join(out, arrangement.iter(), ",", |out, (kind, squares)| {
                write!(out, "{}:", Json::from(kind.to_string()))?;
                write_squares(out, squares.iter(), notation)
            })?;
            out.write_all(b"}")
        }
        OutputShape::Route(squares) => write_squares(out, squares, notation),
        OutputShape::Grid(map) => {
            write_array(out, map.rows(), |out, row| {
                write_array(out, row, |out, cell| match cell {
                    Cell::Number(number) => write!(out, "{number}"),
                    Cell::Unreached => out.write_all(b"null"),
                    Cell::Hole => out.write_all(b"\"#\""),
                })
            })?;
            write!(out, ",\"bottom_left\":\"{}\"", notation.write(map.corner()))
        }
        OutputShape::Histogram(counts) => write_array(out, counts, |out, count| write!(out, "\"{count}\"")),
        OutputShape::Pairs(_, pairs) => {
            out.write_all(b"{")?;
            join(out, pairs, ",", |out, (key, value)| write!(out, "{}:\"{value}\"", Json::from(key)))?;
            out.write_all(b"}")
        }
        // The number of stars is among the details.
        OutputShape::Cells(text) => {
            write_array(out, text.lines().filter(|row| stars_in_title(row).is_none()), |out, row| {
                write_array(out, row.split_whitespace(), |out, cell| write!(out, "{}", Json::from(cell)))
            })
        }
        OutputShape::Facts(facts) => write_json_object(out, facts.iter().map(|(name, fact)| (*name, fact))),
        OutputShape::None(reason) => write!(out, "null,\"reason\":{}", Json::from(reason.message(notation))),
    }?;
    out.write_all(b"}\n")
}

fn write_array<W: Write, T>(
    out: &mut W,
    items: impl IntoIterator<Item = T>,
    write: impl FnMut(&mut W, T) -> io::Result<()>,
) -> io::Result<()> {
    out.write_all(b"[")?;
    join(out, items, ",", write)?;
    out.write_all(b"]")
}

fn write_squares(out: &mut impl Write, squares: impl Iterator<Item = Square>, notation: &Notation) -> io::Result<()> {
    let mut squares = squares.peekable();
    if squares.peek().is_none() {
        return out.write_all(b"[]");
    }
    out.write_all(b"[\"")?;
    join_squares(out, squares, "\",\"", notation, Notation::write_escaped_to)?;
    out.write_all(b"\"]")
}
