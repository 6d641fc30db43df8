//! A value with the words that go beside it.

use super::value::Value;
use crate::Notation;

/// What running a question yields.
#[derive(Clone, Debug)]
pub(super) struct Report {
    /// The name of the value in JSON and CSV.
    pub key: &'static str,
    pub value: Value,
    /// The decimal places to which its fractions are written, unless they are exact.
    pub places: Option<u32>,
    /// What the picture shows, where that is not the value.
    pub drawn: Option<Value>,
    /// The picture numbers a tour from 0, as the grid that was checked does.
    pub counts_from_zero: bool,
    /// What JSON and CSV have before the value.
    pub details: Vec<(&'static str, Detail)>,
    /// The number of symmetries under which distinct answers count as one.
    pub symmetries: Option<u64>,
    /// What a person should know besides.
    pub notes: Vec<String>,
    /// How the input was read, where it may have been meant another way.
    pub warnings: Vec<String>,
    /// The notation to answer in, where only running the question tells it.
    pub notation: Option<Notation>,
}

/// The value of a field that JSON and CSV have beside the answer.
#[derive(Clone, Debug)]
pub(super) enum Detail {
    Text(String),
    /// An array in JSON, and one field in CSV.
    List(Vec<String>),
}

impl Detail {
    pub fn text(&self) -> String {
        match self {
            Self::Text(text) => text.clone(),
            Self::List(items) => items.join(" "),
        }
    }
}

impl Report {
    pub fn new(key: &'static str, value: Value) -> Self {
        Self {
            key,
            value,
            places: None,
            drawn: None,
            counts_from_zero: false,
            details: Vec::new(),
            symmetries: None,
            notes: Vec::new(),
            warnings: Vec::new(),
            notation: None,
        }
    }

    /// Adds a field for JSON and CSV, if it has a `value`.
    pub fn detail(mut self, name: &'static str, value: Option<impl ToString>) -> Self {
        if let Some(value) = value {
            self.details.push((name, Detail::Text(value.to_string())));
        }
        self
    }

    /// Adds the number of `symmetries` that were used, if any were looked for, and a note of it.
    pub fn with_symmetries(self, symmetries: Option<u64>) -> Self {
        let note = match symmetries {
            None => return self,
            Some(1) => "used 1 symmetry: no turn or flip keeps the board, the moves and all that is given".to_owned(),
            Some(count) => format!("used {count} symmetries"),
        };
        Self { symmetries, ..self.note(note) }
    }

    pub fn note(mut self, note: String) -> Self {
        self.notes.push(note);
        self
    }
}
