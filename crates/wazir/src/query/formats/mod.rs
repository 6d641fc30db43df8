//! Writing a value, a file for each format.

mod board;
mod cells;
mod csv;
mod format;
mod join;
mod json;
mod record;
mod recurrence;
mod shape;
mod text;

use std::io::{self, Write};
use std::time::Duration;

use web_time::Instant;

use cells::CellNumbers;
pub use format::Format;
pub use record::{Field, Records, write_csv_row};
use shape::OutputShape;

use super::value::{Each, Value};
use crate::{Error, Mover, Notation};

/// How long a list's answers may wait in a buffer.
const FLUSH_INTERVAL: Duration = Duration::from_millis(100);

/// All that decides how a value is written.
pub(super) struct Writer<'a> {
    pub format: Format,
    /// The piece, if the question has one.
    pub mover: Option<&'a Mover>,
    pub notation: &'a Notation,
    /// The text for "there is none".
    pub none: &'a str,
    /// The name of the value.
    pub key: &'static str,
    /// The decimal places of fractions, unless they are exact.
    pub places: Option<u32>,
}

impl Writer<'_> {
    /// Writes `value`. JSON and CSV have the `details` before it.
    pub fn write<E: From<Error> + From<io::Error>>(
        &self,
        out: &mut impl Write,
        details: &[(&str, Field)],
        value: &Value,
    ) -> Result<(), E> {
        let shape = OutputShape::of(value, self.notation, self.places);
        match (self.format, shape, self.mover) {
            (format, OutputShape::Grid(map), Some(mover)) if !mover.board().is_rectangle() => {
                let numbers = CellNumbers { board: mover.board(), map, notation: self.notation };
                numbers.write(out, format, details, self.key, self.none)?
            }
            (Format::Grid, OutputShape::Set(pieces), Some(mover)) => {
                writeln!(out, "{}", mover.placement_grid(pieces)?)?
            }
            (Format::Fen, OutputShape::Set(pieces), Some(mover)) => writeln!(out, "{}", mover.placement_fen(pieces)?)?,
            (Format::Grid, OutputShape::Kinds(pieces), Some(mover)) => {
                writeln!(out, "{}", pieces.grid(mover.board())?)?
            }
            (Format::Fen, OutputShape::Kinds(pieces), Some(mover)) => writeln!(out, "{}", pieces.fen(mover.board())?)?,
            (Format::Json, shape, _) => json::write(out, details, self.key, shape, self.notation)?,
            (Format::Csv, shape, _) => csv::write(out, details, self.key, shape, self.notation, self.none)?,
            (_, shape, _) => text::write(out, shape, self.notation, self.none)?,
        }
        Ok(())
    }

    /// Writes a line for each value as it is found.
    pub fn write_each<E: From<Error> + From<io::Error>>(&self, out: &mut impl Write, each: Each) -> Result<(), E> {
        let mut last_flush: Option<Instant> = None;
        for (index, value) in each.enumerate() {
            let value = value?;
            if self.format == Format::Csv {
                if index == 0 {
                    write_csv_row(out, [self.key])?;
                }
                let shape = OutputShape::of(&value, self.notation, self.places);
                write_csv_row(out, [text::to_string(shape, self.notation, self.none)?])?;
            } else {
                // An empty line parts one board from the next.
                if self.format == Format::Grid && index > 0 {
                    out.write_all(b"\n")?;
                }
                self.write::<E>(out, &[], &value)?;
            }
            if last_flush.is_none_or(|time| time.elapsed() >= FLUSH_INTERVAL) {
                out.flush()?;
                last_flush = Some(Instant::now());
            }
        }
        Ok(())
    }
}

/// `value` as a field of a record, if it is one number or word. Fractions are rounded to `places`, if there are any.
pub(super) fn number_field(value: &Value, places: Option<u32>) -> Field {
    match OutputShape::of(value, &Notation::default(), places) {
        OutputShape::Word(word) => Field::Text(word),
        _ => Field::Missing,
    }
}
