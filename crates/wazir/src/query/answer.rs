//! An answer, with its picture and its formats.

use std::io::{self, Write};

use super::formats::{Field, Format, Writer};
use super::given::Given;
use super::parameter::FROM;
use super::question::Question;
use super::report::{Detail, Report};
use super::value::Value;
use crate::diagram::Diagram;
use crate::routes::GraphFormat;
use crate::{Budget, Error, Notation, Result};

/// The answer to a [`Query`](super::Query).
#[derive(Clone, Debug)]
pub struct Answer {
    pub(super) question: Question,
    pub(super) given: Given,
    pub(super) report: Report,
}

impl Answer {
    /// What it says.
    pub fn value(&self) -> &Value {
        &self.report.value
    }

    /// What it says, without its picture and its words.
    pub fn into_value(self) -> Value {
        self.report.value
    }

    /// What the search found out besides, by its name in JSON: `pieces` is the size that was counted.
    pub fn detail(&self, name: &str) -> Option<String> {
        let (_, detail) = self.report.details.iter().find(|(key, _)| *key == name)?;
        Some(detail.text())
    }

    /// With `distinct`, the number of turns and flips under which answers count as one, the identity included: 8 on
    /// a plain square board. It is `None` if the lack of any answer was plain without them.
    pub fn symmetries(&self) -> Option<u64> {
        self.report.symmetries
    }

    /// What a person should know besides, which the command line writes to standard error.
    pub fn notes(&self) -> impl Iterator<Item = &str> {
        self.report.notes.iter().map(String::as_str)
    }

    /// Where its input may have been read otherwise than it was meant.
    pub fn warnings(&self) -> impl Iterator<Item = &str> {
        self.report.warnings.iter().map(String::as_str)
    }

    /// The notation that it is written in: the query's, or that of the text that was checked.
    pub fn notation(&self) -> Notation {
        self.given.notation
    }

    /// Its picture. That of a number shows what was counted or measured, which takes a search on `budget`.
    ///
    /// # Errors
    /// If that search fails, or the picture would be past a limit.
    pub fn diagram(&self, budget: &Budget) -> Result<Diagram> {
        let shown = self.report.drawn.as_ref().unwrap_or(self.value());
        Ok(self.question.picture(&self.given, shown, budget)?.counting_from_zero(self.report.counts_from_zero))
    }

    /// The pictures of the next `most` values of a [list](Value::Each), which are still to come
    /// afterwards. Any other answer has none.
    ///
    /// # Errors
    /// If the list runs out of its budget, or as [`diagram`](Self::diagram).
    pub fn diagrams(&self, most: usize, budget: &Budget) -> Result<Vec<Diagram>> {
        let Value::Each(each) = self.value() else { return Ok(Vec::new()) };
        let draw = |value: &Value| match value {
            // The question's own picture has all the routes at once.
            Value::Route(route) => Ok(Diagram::path(self.given.mover()?, route, &self.given.notation)),
            _ => (self.question.draw)(&self.given, value, budget),
        };
        each.ahead(most)?.iter().map(draw).collect()
    }

    /// Writes it as the command line prints it, with the text `none` where there is none.
    ///
    /// # Errors
    /// If its question has no such [format](Question::formats), if `out` fails, or if a list or a
    /// graph runs out of its budget on the way.
    pub fn write<E: From<Error> + From<io::Error>>(
        &self,
        out: &mut impl Write,
        format: Format,
        none: &str,
        budget: &Budget,
    ) -> Result<(), E> {
        format.require(self.question.formats)?;
        let notation = &self.given.notation;
        let writer = Writer {
            format,
            mover: self.given.mover.as_ref(),
            notation,
            none,
            key: self.report.key,
            places: self.report.places,
        };
        let value = match (self.value(), format) {
            (Value::Each(each), _) => return writer.write_each(out, each.clone()),
            (Value::Graph(graph), _) => match GraphFormat::of(format) {
                Some(format) => return graph.export(format, notation, budget, |block| Ok(out.write_all(block)?)),
                None => &Value::Summary(graph.summary(budget)?),
            },
            (Value::Tour(tour), Format::Grid) => &Value::Grid(tour.numbers()),
            (Value::Route(route), Format::Grid) => &Value::Grid(self.given.mover()?.path_numbers(route, budget)?),
            (value, _) => value,
        };
        writer.write(out, &self.details(), value)
    }

    /// What JSON and CSV have before the value: what the search found out, and then the arguments that they repeat.
    fn details(&self) -> Vec<(&'static str, Field)> {
        let mut details = Vec::new();
        for (name, detail) in &self.report.details {
            let field = match detail {
                Detail::Text(text) => Field::Text(text.clone()),
                Detail::List(items) => Field::List(items.clone()),
            };
            details.push((*name, field));
        }
        for &parameter in self.question.repeats {
            if let Some(text) = self.given.written(parameter) {
                let name = if parameter == FROM { "start" } else { parameter.name() };
                details.push((name, Field::Text(text)));
            }
        }
        details
    }
}

impl GraphFormat {
    fn of(format: Format) -> Option<Self> {
        match format {
            Format::Text | Format::Grid | Format::Fen | Format::Junit => None,
            Format::Json => Some(Self::Json),
            Format::Csv => Some(Self::Csv),
            Format::Dot => Some(Self::Dot),
            Format::GraphMl => Some(Self::GraphMl),
            Format::Dimacs => Some(Self::Dimacs),
        }
    }
}
