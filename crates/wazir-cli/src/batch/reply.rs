//! The answers of a batch, written straight into a buffer as text, CSV or JSON.
//!
//! The lines are those that `wazir::query::Records` would write, but a batch has no time to allocate their fields.

use wazir::input::{Case, Fields};
use wazir::{Square, SquareSet};

use super::field::{FieldFormat, write_csv_field};
use super::memo::Memo;
use crate::output::{Format, OutputArgs};

/// How the lines of a batch are written.
pub(super) struct LineFormat {
    format: Format,
    fields: Fields,
    /// The names of the question's fields, then of the answer.
    names: Vec<String>,
    /// The field for an answer of none.
    none: Vec<u8>,
}

/// One thread's writer of lines.
pub(super) struct LineWriter<'a> {
    /// The whole line of output for each small square. There is none unless each question is a single square.
    lines: Option<Memo>,
    fields: FieldWriters<'a>,
}

/// Puts a line together from its fields.
struct FieldWriters<'a> {
    /// The fields of the question that a line repeats. Text repeats none.
    repeated: Option<Fields>,
    start: FieldWriter,
    /// For a second square, or for the rows of a shift.
    second: FieldWriter,
    /// For the columns of a shift.
    third: FieldWriter,
    answer: FieldWriter,
    none: &'a [u8],
}

/// Writes one field of each line.
struct FieldWriter {
    format: FieldFormat,
    memo: Memo,
}

/// Takes the answer to one line.
pub struct Reply<'a> {
    line: &'a mut Vec<u8>,
    field: &'a mut FieldWriter,
    none: &'a [u8],
    case: &'a Case,
}

impl LineFormat {
    pub(super) fn new(output: &OutputArgs, fields: Fields, key: &str) -> Self {
        let names: Vec<_> = fields.names().iter().chain([&key]).map(ToString::to_string).collect();
        let none = match output.format {
            Format::Json => b"null".to_vec(),
            Format::Csv => {
                let mut field = Vec::new();
                write_csv_field(&mut field, &output.none);
                field
            }
            _ => output.none.clone().into_bytes(),
        };
        Self { format: output.format, fields, names, none }
    }

    /// The line before the answers, which only CSV has.
    pub(super) fn header(&self) -> Vec<u8> {
        if self.format == Format::Csv { (self.names.join(",") + "\n").into_bytes() } else { Vec::new() }
    }

    /// The line that stands in for a bad question.
    pub(super) fn error(&self, message: &str) -> Vec<u8> {
        match self.format {
            Format::Json => format!("{}\n", serde_json::json!({ "error": message })),
            Format::Csv => ",".repeat(self.names.len() - 1) + "error\n",
            _ => "error\n".to_owned(),
        }
        .into_bytes()
    }

    pub(super) fn writer(&self) -> LineWriter<'_> {
        let last = self.names.len() - 1;
        let fields = FieldWriters {
            repeated: (self.format != Format::Text).then_some(self.fields),
            start: self.field_writer(0),
            second: self.field_writer(1),
            third: self.field_writer(last.min(2)),
            answer: self.field_writer(last),
            none: &self.none,
        };
        LineWriter { lines: (self.fields == Fields::Start).then(Memo::new), fields }
    }

    /// The writer of the field with this `index`.
    fn field_writer(&self, index: usize) -> FieldWriter {
        let name = &self.names[index];
        let opening = match (self.format, index) {
            (Format::Json, 0) => format!("{{\"{name}\":"),
            (Format::Json, _) => format!(",\"{name}\":"),
            (Format::Text, _) | (_, 0) => String::new(),
            (_, _) => ",".to_owned(),
        };
        let ending = match self.format {
            _ if index + 1 < self.names.len() => "",
            Format::Json => "}\n",
            _ => "\n",
        };
        FieldWriter { format: FieldFormat { format: self.format, opening, ending }, memo: Memo::new() }
    }
}

impl LineWriter<'_> {
    /// Appends the line that `answer` gives for `case`, or nothing if it fails.
    #[inline(always)]
    pub(super) fn write(
        &mut self,
        case: &Case,
        line: &mut Vec<u8>,
        answer: &mut impl FnMut(&Case, Reply) -> wazir::Result<()>,
    ) -> wazir::Result<()> {
        let Some(kept) = self.lines.as_mut().and_then(|lines| lines.entry_of_square(case.start, case.style_index()))
        else {
            return self.fields.write(case, line, answer);
        };
        // An answer that fails appends nothing, so nothing is kept and the square fails again next time.
        let mut outcome = Ok(());
        kept.append(line, |line| outcome = self.fields.write(case, line, answer));
        outcome
    }
}

impl FieldWriters<'_> {
    /// As [`LineWriter::write`].
    #[inline(always)]
    fn write(
        &mut self,
        case: &Case,
        line: &mut Vec<u8>,
        answer: &mut impl FnMut(&Case, Reply) -> wazir::Result<()>,
    ) -> wazir::Result<()> {
        let line_start = line.len();
        if let Some(fields) = self.repeated {
            self.start.square(line, case.start, case);
            match fields {
                Fields::StartAndTo => self.second.square(line, case.to, case),
                Fields::Shift => {
                    self.second.number(line, case.rows);
                    self.third.number(line, case.columns);
                }
                _ => {}
            }
        }
        let reply = Reply { line, field: &mut self.answer, none: self.none, case };
        answer(case, reply).inspect_err(|_| line.truncate(line_start))
    }
}

impl FieldWriter {
    #[inline(always)]
    fn number(&mut self, line: &mut Vec<u8>, number: i64) {
        let format = &self.format;
        self.memo.number(number, line, move |line| format.write_number(line, number));
    }

    #[inline(always)]
    fn square(&mut self, line: &mut Vec<u8>, square: Square, case: &Case) {
        let format = &self.format;
        self.memo
            .square(square, case.style_index(), line, move |line| format.write_square(line, square, case.notation));
    }
}

impl Reply<'_> {
    #[inline(always)]
    pub fn number(self, number: u64) {
        match i64::try_from(number) {
            Ok(digit @ 0..=9) if self.field.format.format == Format::Text => {
                self.line.extend_from_slice(&[b'0' + digit as u8, b'\n']);
            }
            Ok(number) => self.field.number(self.line, number),
            Err(_) => self.field.format.write_number(self.line, number),
        }
    }

    /// A number of any size, or a word.
    #[inline(always)]
    pub fn text(self, text: &str) {
        self.field.format.write_text(self.line, text);
    }

    #[inline(always)]
    pub fn square(self, square: Square) {
        self.field.square(self.line, square, self.case);
    }

    pub fn squares(self, squares: impl IntoIterator<Item = Square>) {
        let format = &self.field.format;
        format.write(self.line, |line| format.write_list(line, squares, self.case.notation));
    }

    /// A piece's `moves`. In JSON, `captures` gives those that capture, and the pieces captured on the way.
    pub fn moves(self, moves: &SquareSet, captures: impl FnOnce() -> Option<(SquareSet, SquareSet)>) {
        let format = &self.field.format;
        format.write(self.line, |line| {
            format.write_list(line, moves, self.case.notation);
            if format.format != Format::Json {
                return;
            }
            let Some((captures, victims)) = captures() else { return };
            line.extend_from_slice(b",\"captures\":");
            if captures.is_empty() {
                line.extend_from_slice(b"[]");
            } else {
                format.write_list(line, &captures, self.case.notation);
            }
            if !victims.is_empty() {
                line.extend_from_slice(b",\"captured_on_the_way\":");
                format.write_list(line, &victims, self.case.notation);
            }
        });
    }

    #[inline(always)]
    pub fn none(self) {
        self.field.format.write(self.line, |line| line.extend_from_slice(self.none));
    }
}
