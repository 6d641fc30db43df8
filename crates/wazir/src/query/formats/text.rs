//! The bare answer.

use std::io::{self, Write};

use super::join::{join, join_squares};
use super::shape::OutputShape;
use crate::{Cell, Notation, SquareMap};

pub(super) fn write(out: &mut impl Write, shape: OutputShape, notation: &Notation, none: &str) -> io::Result<()> {
    match shape {
        OutputShape::Word(value) => out.write_all(value.as_bytes()),
        OutputShape::Square(square) => out.write_all(notation.write(square).as_bytes()),
        OutputShape::Set(squares) => join_squares(out, squares.iter(), " ", notation, Notation::write_word_to),
        OutputShape::Kinds(arrangement) => out.write_all(arrangement.text(notation).as_bytes()),
        OutputShape::Route(squares) => join_squares(out, squares, " ", notation, Notation::write_word_to),
        OutputShape::Grid(map) => write_grid(out, map, " ", unreached_mark(none)),
        OutputShape::Histogram(counts) => {
            join(out, counts.iter().enumerate(), "\n", |out, (distance, count)| write!(out, "{distance} {count}"))
        }
        OutputShape::Pairs(_, mut pairs) => return pairs.try_for_each(|(key, value)| writeln!(out, "{key} {value}")),
        OutputShape::Cells(text) => out.write_all(text.as_bytes()),
        OutputShape::Facts(facts) => {
            join(out, facts, "\n", |out, (name, fact)| write!(out, "{name}: {}", fact.text(none)))
        }
        OutputShape::None(_) => out.write_all(none.as_bytes()),
    }?;
    out.write_all(b"\n")
}

/// What [`write`] writes, without the last line break.
pub(super) fn to_string(shape: OutputShape, notation: &Notation, none: &str) -> io::Result<String> {
    let mut bytes = Vec::new();
    write(&mut bytes, shape, notation, none)?;
    bytes.pop();
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

/// What a grid has on a square that is out of reach: `-`, unless the user has chosen a text for `none`.
pub(super) fn unreached_mark(none: &str) -> &str {
    if none == "none" { "-" } else { none }
}

/// The rows of `map` from the top, without the last line break.
pub(super) fn write_grid(out: &mut impl Write, map: &SquareMap, separator: &str, unreached: &str) -> io::Result<()> {
    join(out, map.rows(), "\n", |out, row| {
        join(out, row, separator, |out, cell| match cell {
            Cell::Number(number) => out.write_all(itoa::Buffer::new().format(number).as_bytes()),
            Cell::Unreached => out.write_all(unreached.as_bytes()),
            Cell::Hole => out.write_all(b"#"),
        })
    })
}
