//! Records: rows of named fields, each on one line of JSON, CSV or text.

use std::borrow::Cow;
use std::io::{self, Write};

use serde_json::Value as Json;

use super::format::Format;
use super::join::join;
pub(super) use crate::questions::routes::csv_field;

/// One value of a record.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Field {
    /// A string in JSON. Counts are text too, since many readers round numbers past 2^53.
    Text(String),
    /// A number in JSON.
    Integer(i64),
    /// An array of strings in JSON. Elsewhere its items have spaces between them.
    List(Vec<String>),
    /// `null` in JSON.
    Missing,
}

impl Field {
    /// The field outside JSON, where `missing` stands for no value.
    pub(in crate::query) fn text<'a>(&'a self, missing: &'a str) -> Cow<'a, str> {
        match self {
            Self::Text(text) => text.into(),
            Self::Integer(number) => number.to_string().into(),
            Self::List(items) => items.join(" ").into(),
            Self::Missing => missing.into(),
        }
    }

    /// Writes `"name":value`.
    pub(super) fn write_json(&self, out: &mut impl Write, name: &str) -> io::Result<()> {
        let value = match self {
            Self::Text(text) => Json::from(text.as_str()),
            Self::Integer(number) => Json::from(*number),
            Self::List(items) => Json::from(items.as_slice()),
            Self::Missing => Json::Null,
        };
        write!(out, "{}:{value}", Json::from(name))
    }
}

impl From<String> for Field {
    fn from(text: String) -> Self {
        Self::Text(text)
    }
}

impl From<&str> for Field {
    fn from(text: &str) -> Self {
        Self::Text(text.to_owned())
    }
}

impl<T: Into<Field>> From<Option<T>> for Field {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Missing, Into::into)
    }
}

/// A writer of records that all have the same fields.
///
/// ```
/// use wazir::query::{Field, Format, Records};
///
/// let mut file = Vec::new();
/// for format in [Format::Csv, Format::Json] {
///     let records = Records::new(format, &["name", "verdict"]);
///     records.write_header(&mut file)?;
///     records.write(&mut file, &["Ada".into(), Field::Missing])?;
/// }
/// assert_eq!(file, b"name,verdict\nAda,\n{\"name\":\"Ada\",\"verdict\":null}\n");
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Records<'a> {
    format: Format,
    names: &'a [&'a str],
    /// The text of a missing field, outside JSON.
    missing: &'a str,
}

impl<'a> Records<'a> {
    /// Records in `format` whose fields have these `names`.
    pub fn new(format: Format, names: &'a [&'a str]) -> Self {
        Self { format, names, missing: "" }
    }

    /// Outside JSON, writes a missing field as this text and not as an empty one.
    pub(in crate::query) fn missing_as(self, missing: &'a str) -> Self {
        Self { missing, ..self }
    }

    /// Writes the names, if the format is CSV.
    ///
    /// # Errors
    /// If `out` fails.
    pub fn write_header(&self, out: &mut impl Write) -> io::Result<()> {
        if self.format == Format::Csv { write_csv_row(out, self.names) } else { Ok(()) }
    }

    /// Writes a line of a field for each name: a JSON object, a row of CSV, or else the bare fields with spaces
    /// between them.
    ///
    /// # Errors
    /// If `out` fails.
    pub fn write(&self, out: &mut impl Write, fields: &[Field]) -> io::Result<()> {
        let texts = fields.iter().map(|field| field.text(self.missing));
        match self.format {
            Format::Json => write_json_object(out, self.names.iter().copied().zip(fields))?,
            Format::Csv => return write_csv_row(out, texts),
            _ => join(out, texts, " ", |out, text| out.write_all(text.as_bytes()))?,
        }
        out.write_all(b"\n")
    }
}

pub(super) fn write_json_object<'a>(
    out: &mut impl Write,
    fields: impl IntoIterator<Item = (&'a str, &'a Field)>,
) -> io::Result<()> {
    out.write_all(b"{")?;
    join(out, fields, ",", |out, (name, field)| field.write_json(out, name))?;
    out.write_all(b"}")
}

/// Writes one row of CSV, in which no field can become a spreadsheet's formula.
///
/// # Errors
/// If `out` fails.
pub fn write_csv_row(out: &mut impl Write, fields: impl IntoIterator<Item = impl AsRef<str>>) -> io::Result<()> {
    join(out, fields, ",", |out, text| out.write_all(csv_field(text.as_ref()).as_bytes()))?;
    out.write_all(b"\n")
}
