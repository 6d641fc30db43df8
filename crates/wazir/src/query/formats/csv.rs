//! An answer as a table with a header. A grid is its rows alone.

use std::io::{self, Write};

use super::format::Format;
use super::record::{Field, Records, csv_field, write_csv_row};
use super::shape::OutputShape;
use super::text;
use crate::Notation;
use crate::input::puzzle::stars_in_title;

/// `key` names the answer. Where that is one cell, the `details` stand before it.
pub(super) fn write(
    out: &mut impl Write,
    details: &[(&str, Field)],
    key: &str,
    shape: OutputShape,
    notation: &Notation,
    none: &str,
) -> io::Result<()> {
    match shape {
        OutputShape::Set(squares) => {
            write_table(out, ["square"], squares.iter().map(|square| [notation.write(square)]))
        }
        OutputShape::Kinds(arrangement) => {
            let heading = if arrangement.is_colouring() { "colour" } else { "kind" };
            let rows = arrangement
                .iter()
                .flat_map(|(kind, squares)| squares.iter().map(|square| [notation.write(square), kind.to_string()]));
            write_table(out, ["square", heading], rows)
        }
        OutputShape::Route(squares) => {
            let rows = squares.enumerate().map(|(moves, square)| [moves.to_string(), notation.write(square)]);
            write_table(out, ["move", "square"], rows)
        }
        OutputShape::Grid(map) => {
            text::write_grid(out, map, ",", &csv_field(text::unreached_mark(none)))?;
            out.write_all(b"\n")
        }
        OutputShape::Histogram(counts) => {
            let rows = counts.iter().enumerate().map(|(distance, count)| [distance.to_string(), count.to_string()]);
            write_table(out, ["distance", "squares"], rows)
        }
        OutputShape::Pairs(names, pairs) => write_table(out, names, pairs.map(|(key, value)| [key, value])),
        OutputShape::Cells(text) => text.lines().try_for_each(|row| match stars_in_title(row) {
            Some(_) => write_csv_row(out, [row]),
            None => write_csv_row(out, row.split_whitespace()),
        }),
        OutputShape::Facts(facts) => write_record(out, facts, none),
        OutputShape::Word(_) | OutputShape::Square(_) | OutputShape::None(_) => {
            let mut fields = details.to_vec();
            fields.push((key, Field::Text(text::to_string(shape, notation, none)?)));
            write_record(out, fields, none)
        }
    }
}

fn write_table<const COLUMNS: usize>(
    out: &mut impl Write,
    names: [&str; COLUMNS],
    mut rows: impl Iterator<Item = [String; COLUMNS]>,
) -> io::Result<()> {
    write_csv_row(out, names)?;
    rows.try_for_each(|row| write_csv_row(out, row))
}

/// A header and one row.
fn write_record(out: &mut impl Write, fields: Vec<(&str, Field)>, none: &str) -> io::Result<()> {
    let (names, fields): (Vec<&str>, Vec<Field>) = fields.into_iter().unzip();
    let records = Records::new(Format::Csv, &names).missing_as(none);
    records.write_header(out)?;
    records.write(out, &fields)
}
