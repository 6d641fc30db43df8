//! A verdict on every answer of a text, whatever is wrong with the others.

use std::sync::Arc;

use super::answers::Answer;
use super::arrangement::{ArrangementRule, Checked};
use super::fault::Fault;
use super::options::CheckOptions;
use super::squares::PuzzleRule;
use crate::input::{ClassTable, Entry, InputFormat, Roster, Text};
use crate::placements::Arrangement;
use crate::{Budget, Error, ErrorKind, Mover, Notation, Result, Square};

/// One row of [`Mover::report`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Judgement {
    name: Option<String>,
    verdict: &'static str,
    message: String,
    squares: Vec<Square>,
    fault: Option<Fault>,
    column: Option<Arc<str>>,
    pub(crate) notation: Notation,
    /// What was asked of it, if it could be read.
    pub(crate) options: Option<Arc<CheckOptions>>,
    /// The answer is a grid whose first move number is 0.
    pub(crate) counts_from_zero: bool,
    /// The kind of piece on each square, if there are several.
    pub(crate) arrangement: Option<Arrangement>,
}

impl Judgement {
    /// The row of an answer that never became text, such as a missing file.
    pub fn unreadable(message: impl Into<String>, notation: &Notation) -> Self {
        Self {
            name: None,
            verdict: "unreadable",
            message: message.into(),
            squares: Vec::new(),
            fault: None,
            column: None,
            notation: *notation,
            options: None,
            counts_from_zero: false,
            arrangement: None,
        }
    }

    /// The row of an answer that is refused with `error`. Running out of budget is no verdict.
    fn refused(error: Error, notation: &Notation) -> Result<Self> {
        if !matches!(error.kind(), ErrorKind::Input | ErrorKind::Limit) {
            return Err(error);
        }
        let row = Self::unreadable(error.message(notation), notation);
        Ok(if error.is_off_board() { Self { verdict: "off-board", ..row } } else { row })
    }

    /// Whose answer it is, if the text says.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// `ok`, the [name](super::FaultKind::name) of its fault, `off-board` or `unreadable`.
    pub fn verdict(&self) -> &'static str {
        self.verdict
    }

    /// Whether the answer is right.
    pub fn is_ok(&self) -> bool {
        self.verdict == "ok"
    }

    /// What is wrong with it. For a right answer it is empty, or a note on how the text was read.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// Its squares, or none if it could not be read.
    pub fn squares(&self) -> &[Square] {
        &self.squares
    }

    /// Its first fault, if it could be read and has one.
    pub fn fault(&self) -> Option<&Fault> {
        self.fault.as_ref()
    }

    /// The heading of the column that was judged, if the answer came from a table.
    pub fn column(&self) -> Option<&str> {
        self.column.as_deref()
    }

    fn is_read(&self) -> bool {
        self.options.is_some()
    }
}

impl Mover {
    /// Judges each answer in `text`: the rows of a table with a `name` column, the lines with
    /// [`each_line`](CheckOptions::each_line), or else all that [`check_text`](Self::check_text) finds.
    ///
    /// ```
    /// use wazir::checks::CheckOptions;
    /// use wazir::{Board, Budget, Mover, Notation, Piece};
    ///
    /// let knight = Mover::new(Piece::knight(), Board::default())?;
    /// let class = "name,route\nAda,a1 b3\nBen,a1 b2\nCy,a1 k9\nDi,?";
    /// let report = knight.report(class, &Notation::default(), &CheckOptions::new(), &Budget::default())?;
    /// let verdicts: Vec<_> = report.iter().map(|row| row.verdict()).collect();
    /// assert_eq!(verdicts, ["ok", "illegal-move", "off-board", "unreadable"]);
    /// assert_eq!(report[1].name(), Some("Ben"));
    /// # Ok::<(), wazir::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the options contradict each other, `budget` runs out, the answers may be in either of two columns, or a name
    /// could not be decoded. What an answer holds is never an error.
    pub fn report(
        &self,
        text: &str,
        notation: &Notation,
        options: &CheckOptions,
        budget: &Budget,
    ) -> Result<Vec<Judgement>> {
        self.report_with(text, notation, options, Standard::Squares(&|_| None), budget)
    }

    /// As [`report`](Self::report), by a `standard`.
    pub(crate) fn report_with(
        &self,
        text: &str,
        notation: &Notation,
        options: &CheckOptions,
        standard: Standard,
        budget: &Budget,
    ) -> Result<Vec<Judgement>> {
        options.validate(self.board())?;
        // The text, and the same cut into entries.
        let _memory = budget.reserve(2 * text.len() as u64)?;
        let clean = Text::new(text);
        let roster = Roster::new(&clean, options.skip as usize, budget);
        let marker = Marker { mover: self, notation, options: Arc::new(options.clone()), standard, budget };
        let is_json = options.input_format == Some(InputFormat::Json) || roster.has_objects();
        // Without a heading to look for, rows of a square and its kind are one answer.
        let has_kinds = matches!(standard, Standard::Kinds(_)) && options.column.is_none();
        if has_kinds && !options.each_line {
            let whole = marker.mark_text(text)?;
            if whole.iter().all(Judgement::is_read) {
                return Ok(whole);
            }
        }
        let table = if is_json { None } else { roster.table(options.column.as_deref(), &options.name_column)? };
        let Some(table) = table else {
            let is_line_each = options.each_line && options.column.is_none();
            let lines = if is_line_each { roster.lines()? } else { Vec::new() };
            return if lines.is_empty() { marker.mark_text(text) } else { marker.for_one_pupil().mark_entries(lines) };
        };
        if table.has_several_columns {
            return marker.mark_table(table);
        }
        // A lone heading may be the title of one answer. It is a header if only that makes the lines readable.
        let whole = marker.mark_text(text)?;
        if whole.iter().all(Judgement::is_read) {
            return Ok(whole);
        }
        let rows = marker.mark_table(table)?;
        Ok(if rows.iter().any(|row| row.squares.len() > 1) { rows } else { whole })
    }
}

/// What the answers of a report are, and the rule that they must keep besides the options.
#[derive(Clone, Copy)]
pub(crate) enum Standard<'a> {
    Squares(PuzzleRule<'a>),
    Kinds(&'a ArrangementRule),
}

/// All that the answers of a report are judged by.
#[derive(Clone)]
struct Marker<'a> {
    mover: &'a Mover,
    notation: &'a Notation,
    options: Arc<CheckOptions>,
    standard: Standard<'a>,
    budget: &'a Budget,
}

impl Marker<'_> {
    /// The same for a text that has been cut out of the class's.
    fn for_one_pupil(&self) -> Self {
        let options = CheckOptions { each_line: false, skip: 0, column: None, ..(*self.options).clone() };
        Self { options: Arc::new(options), ..self.clone() }
    }

    fn mark_table(&self, table: ClassTable) -> Result<Vec<Judgement>> {
        let mut marker = self.for_one_pupil();
        let options = Arc::make_mut(&mut marker.options);
        if table.has_square_per_row {
            options.column.clone_from(&table.heading);
        } else {
            // The table is CSV, but its cells are not.
            options.input_format = options.input_format.filter(|&format| format != InputFormat::Csv);
        }
        let mut rows = marker.mark_entries(table.entries)?;
        let column = table.heading.map(Arc::from);
        for row in &mut rows {
            row.column.clone_from(&column);
        }
        Ok(rows)
    }

    /// A row for each pupil: the first of their answers that is wrong, if they give several.
    fn mark_entries(&self, entries: Vec<Entry>) -> Result<Vec<Judgement>> {
        let mut bytes = entries.len() * (size_of::<Entry>() + size_of::<Judgement>());
        let mut memory = self.budget.reserve(bytes as u64)?;
        let mut rows = Vec::with_capacity(entries.len());
        for entry in entries {
            self.budget.check()?;
            let mut own = match entry.answer {
                Ok(text) => self.mark_text(&text)?,
                Err(error) => vec![Judgement::refused(error, self.notation)?],
            };
            let first_wrong = own.iter().position(|row| !row.is_ok()).unwrap_or(0);
            let row = Judgement { name: entry.name, ..own.swap_remove(first_wrong) };
            bytes += size_of_val(&row.squares[..]) + row.message.len();
            memory.resize(bytes as u64)?;
            rows.push(row);
        }
        Ok(rows)
    }

    /// A row for each answer in `text`, of which there is at least one.
    fn mark_text(&self, text: &str) -> Result<Vec<Judgement>> {
        match self.standard {
            Standard::Squares(rule) => self.mark_squares(text, rule),
            Standard::Kinds(rule) => self.mark_kinds(text, rule),
        }
    }

    fn mark_kinds(&self, text: &str, rule: &ArrangementRule) -> Result<Vec<Judgement>> {
        let mark = |(arrangement, fault): Checked| Judgement {
            verdict: fault.as_ref().map_or("ok", |fault| fault.kind().name()),
            message: fault.as_ref().map_or_else(String::new, |fault| fault.reason().message(self.notation)),
            squares: arrangement.squares().iter().collect(),
            fault,
            options: Some(self.options.clone()),
            arrangement: Some(arrangement),
            ..Judgement::unreadable("", self.notation)
        };
        match rule.check_text(self.mover, text, self.notation, &self.options, self.budget) {
            Ok(answers) => Ok(answers.into_iter().map(mark).collect()),
            Err(error) => Ok(vec![Judgement::refused(error, self.notation)?]),
        }
    }

    fn mark_squares(&self, text: &str, rule: PuzzleRule) -> Result<Vec<Judgement>> {
        let read = match self.mover.answers_in(text, self.notation, &self.options, self.budget) {
            Ok(read) => read,
            Err(error) => return Ok(vec![Judgement::refused(error, self.notation)?]),
        };
        let notation = read.notation();
        let note = read.note().unwrap_or_default().to_owned();
        let column: Option<Arc<str>> = read.column().map(Arc::from);
        let mark = |answer: Answer| {
            let fault = match self.mover.check_answer(&answer, &self.options, rule, self.budget) {
                Ok(fault) => fault,
                Err(error) => return Judgement::refused(error, &notation),
            };
            Ok(Judgement {
                name: None,
                verdict: fault.as_ref().map_or("ok", |fault| fault.kind().name()),
                message: fault.as_ref().map_or_else(|| note.clone(), |fault| fault.reason().message(&notation)),
                squares: answer.squares,
                fault,
                column: column.clone(),
                notation,
                options: Some(self.options.clone()),
                counts_from_zero: answer.counts_from_zero,
                arrangement: None,
            })
        };
        read.answers.into_iter().map(mark).collect()
    }
}
