//! The general reader of a batch. It takes one line at a time, and keeps what earlier lines have shown: the header,
//! the separator, and whether the questions have begun.
//!
//! It ignores empty lines, rules, comments, a repeated header, and up to [`MOST_TITLES`] lines above a header.
//! Every other line is a question or an error.

use std::collections::VecDeque;

use super::case::{Case, Columns, Fields, Role};
use crate::error::quote;
use crate::input::fields::{NO_SEPARATOR, SEPARATORS, Splitter};
use crate::input::header::{Header, MOST_TITLES};
use crate::input::json::members;
use crate::input::number::number;
use crate::input::text::{Text, is_rule, is_wrapping, starts_comment};
use crate::input::words::{WordKind, words};
use crate::{Error, Notation, Result};

/// The longest line, in bytes.
pub(super) const MAX_LINE: usize = 1 << 20;

/// The most ignored lines in a row, so that an endless stream of them is refused. A spreadsheet has fewer rows.
const MAX_IGNORED_LINES: u64 = 2_000_000;
/// The most bytes in such a run of lines.
const MAX_IGNORED_BYTES: usize = 64 << 20;

struct Line {
    /// Counted from 1.
    number: u64,
    text: String,
}

/// Consecutive lines that were ignored.
struct IgnoredRun {
    first_line: u64,
    last_line: u64,
    bytes: usize,
}

pub(super) struct Layout<'a> {
    pub(super) columns: Columns<'a>,
    pub(super) splitter: Splitter,
    /// The header, and its line, which files that were joined together repeat.
    header: Option<(Header, String)>,
    /// Whether it is too late for a header. Until then, the `pending` lines may turn out to be its title.
    has_begun: bool,
    /// Whether a valid question has been read, which fixes the columns.
    has_question: bool,
    /// The lines that [`next_case`](Self::next_case) has yet to read.
    pending: VecDeque<Line>,
    /// A row whose quoted field runs on into the next line.
    unfinished: Option<Line>,
    /// The latest run of ignored lines.
    ignored: IgnoredRun,
}

impl<'a> Layout<'a> {
    pub(super) fn new(columns: Columns<'a>) -> Self {
        Self {
            columns,
            splitter: Splitter::new(NO_SEPARATOR),
            header: None,
            has_begun: false,
            has_question: false,
            pending: VecDeque::new(),
            unfinished: None,
            ignored: IgnoredRun { first_line: 1, last_line: 0, bytes: 0 },
        }
    }

    /// Whether the next line can be read by its columns and separator alone.
    pub(super) fn is_settled(&self) -> bool {
        self.has_question && self.unfinished.is_none()
    }

    /// Takes the next line of the file.
    pub(super) fn accept(&mut self, number: u64, text: &str) -> Result<()> {
        let text = Text::new(text).all().replace(|c: char| c.is_whitespace() && c != '\t', " ");
        let mut line = Line { number, text };
        if let Some(row) = self.unfinished.take() {
            let may_close = line.text.contains('"');
            line = Line { number: row.number, text: row.text + " " + &line.text };
            if line.text.len() > MAX_LINE {
                return Err(line.error("opens a quote that is not closed within 1 MiB"));
            }
            if !may_close {
                self.unfinished = Some(line);
                return Ok(());
            }
        }
        if self.is_ignored(&line.text) {
            return self.count_ignored(&line);
        }
        if !self.has_begun {
            return self.accept_opening(line);
        }
        // Only a column that is ignored can hold a line break.
        if self.columns.has_others() && self.splitter.fields(&line.text).is_none() {
            self.unfinished = Some(line);
        } else {
            self.pending.push_back(line);
        }
        Ok(())
    }

    /// Takes the end of the file.
    pub(super) fn finish(&mut self) {
        self.has_begun = true;
        self.pending.extend(self.unfinished.take());
    }

    /// The next question that is ready, with the number of its line.
    pub(super) fn next_case(&mut self) -> Option<(u64, Result<Case>)> {
        if !self.has_begun {
            return None;
        }
        let line = self.pending.pop_front()?;
        let mut case = self.read(&line.text);
        if line.number == 1 {
            case = case.map_err(|error| error.followed_by(&self.advice_on_first_line(&line.text)));
        }
        Some((line.number, case))
    }

    /// What to add to the error of a file's first line, which may not be meant as a question.
    fn advice_on_first_line(&self, line: &str) -> String {
        if number(line.trim()).is_some() {
            "; to pass over a case count, add --skip 1".to_owned()
        } else if line.contains('\0') {
            "; for UTF-16 without a byte-order mark, add --encoding utf-16le".to_owned()
        } else if self.is_shaped_like_a_question(line) {
            String::new()
        } else {
            format!("; a header must name {}", self.columns.fields.names().join(", "))
        }
    }

    /// Reads a line as a question. The first valid one that has several fields fixes the separator.
    pub(super) fn read(&mut self, line: &str) -> Result<Case> {
        let line = self.without_comment(line);
        if line.trim_start().starts_with('{') {
            return self.read_object(line);
        }
        let case = match self.splitter.separator() {
            NO_SEPARATOR => self.read_finding_separator(line),
            _ => read_with(&self.columns, &mut self.splitter, line),
        };
        let case = case.or_else(|error| match self.header {
            Some(_) => self.read_numbered_row(line).ok_or(error),
            None => self.read_move(line).ok_or(error),
        });
        self.has_question |= case.is_ok();
        case
    }

    /// Reads `line` with the first separator that makes it a question, and keeps that. Else it is one field.
    fn read_finding_separator(&mut self, line: &str) -> Result<Case> {
        let mut first_error = None;
        for mut splitter in separators_of(line) {
            match read_with(&self.columns, &mut splitter, line) {
                Ok(case) => {
                    self.splitter = splitter;
                    return Ok(case);
                }
                Err(error) if first_error.is_none() && !splits_inside_pairs(&mut splitter, line) => {
                    first_error = Some(error);
                }
                Err(_) => {}
            }
        }
        read_with(&self.columns, &mut self.splitter, line).map_err(|error| first_error.unwrap_or(error))
    }

    /// Reads two squares that are written as a move, such as `a1-h8` or `a1h8`.
    fn read_move(&self, line: &str) -> Option<Case> {
        if self.columns.fields != Fields::StartAndTo || line.contains([',', ';', '"']) {
            return None;
        }
        // A third word is taken too, so that it makes the line too long.
        let squares = words(line).take(3).map(|word| (word.kind == WordKind::Name).then_some(word.text));
        let squares: Vec<_> = squares.collect::<Option<_>>()?;
        self.columns.read(&squares, line, ' ').ok()
    }

    /// Reads the first row of a table as pandas and R print it, with a row number in a column that has no heading.
    /// All later rows must have one too.
    fn read_numbered_row(&mut self, line: &str) -> Option<Case> {
        let (header, _) = self.header.as_ref()?;
        if self.has_question || header.separator != b' ' {
            return None;
        }
        let row = self.splitter.fields(line)?;
        if !header.is_numbered(&row, 0) && !header.is_numbered(&row, 1) {
            return None;
        }
        let columns = self.columns.numbered();
        let case = read_with(&columns, &mut self.splitter, line).ok()?;
        self.columns = columns;
        Some(case)
    }

    /// Reads a JSON object, whose members are named as a header's columns are.
    fn read_object(&self, line: &str) -> Result<Case> {
        let members = members(line).map_err(|error| Error::input(format!("{} is not JSON: {error}", quote(line))))?;
        let header = Header::new(b',', members.iter().map(|(name, _)| name.as_str()));
        let values: Vec<_> = members.iter().map(|(_, value)| value.trim_matches('"')).collect();
        let names = self.columns.fields.names().join(", ");
        let columns = self.columns.under(&header)?;
        let columns = columns.ok_or_else(|| Error::input(format!("{} must have the members {names}", quote(line))))?;
        columns.read(&values, line, ',')
    }

    /// `line` without a closing ` # comment`. In JSON, or where there are ignored columns, a `#` is part of a field.
    fn without_comment<'l>(&self, line: &'l str) -> &'l str {
        if self.columns.has_others() || line.starts_with('{') {
            return line;
        }
        match line.split_once('#') {
            Some((before, _)) if before.ends_with([' ', '\t']) => before,
            _ => line,
        }
    }

    /// Whether `line` is neither a question nor an error.
    fn is_ignored(&mut self, line: &str) -> bool {
        if self.header.as_ref().is_some_and(|(_, header)| header == line) {
            return true;
        }
        let text = line.trim_start_matches([' ', '\t', '"']);
        // A vertex may have a name that looks like a comment or a rule.
        if self.columns.notation.has_free_names() && !text.starts_with(char::is_alphanumeric) && self.read(line).is_ok()
        {
            return false;
        }
        if starts_comment(text) {
            // `#` may head a column of labels.
            let may_be_header = !self.has_begun && text[1..].trim_start_matches('"').starts_with([',', ';', '\t']);
            let is_header = may_be_header && matches!(self.header_in(line), Ok(Some(_)));
            return !is_header && !self.is_labelled_row(line);
        }
        text.chars().all(|c| " \t,;\"".contains(c)) || is_wrapping(line) || is_rule(line)
    }

    /// Whether a `line` that starts with `#` is a row with a label such as `#2` or `"#b"`, and no comment.
    ///
    /// Only its form counts. Whether the row is a valid question must not, or a bad row would vanish.
    fn is_labelled_row(&mut self, line: &str) -> bool {
        let is_quoted = line.trim_start().starts_with('"');
        let after_hash = &line.trim_start_matches([' ', '\t', '"'])[1..];
        let is_numbered = after_hash.starts_with(|c: char| c.is_ascii_digit());
        let Some(fields) = self.splitter.fields(line) else {
            // A quoted field goes on in the next line.
            return (is_quoted || is_numbered) && self.columns.roles[0] == Role::Other;
        };
        let column = fields.iter().take_while(|field| field.is_empty()).count();
        let [label, later @ ..] = &fields[column..] else { return false };
        if self.columns.roles.get(column) != Some(&Role::Other) {
            return false;
        }
        let has_values = later.iter().any(|field| !field.is_empty());
        let is_bare_number = label.strip_prefix('#').and_then(number).is_some();
        is_bare_number || has_values && (is_numbered || is_quoted || column > 0)
    }

    /// Adds `line` to the run of ignored lines, and refuses a stream that never comes to a question.
    fn count_ignored(&mut self, line: &Line) -> Result<()> {
        let run = &mut self.ignored;
        if line.number != run.last_line + 1 {
            run.first_line = line.number;
            run.bytes = 0;
        }
        if line.number - run.first_line >= MAX_IGNORED_LINES || run.bytes > MAX_IGNORED_BYTES {
            return Err(Error::limit(format!(
                "line {}: there has been no question since line {}, which is past the limit of {MAX_IGNORED_LINES} \
                 lines or {} MiB",
                line.number,
                run.first_line,
                MAX_IGNORED_BYTES >> 20
            )));
        }
        run.last_line = line.number;
        run.bytes += line.text.len();
        Ok(())
    }

    /// Takes a line before the questions have begun: a title, the header or the first question.
    fn accept_opening(&mut self, line: Line) -> Result<()> {
        let is_first = self.pending.is_empty() && self.header.is_none();
        if self.read(&line.text).is_ok() || is_first && self.is_shaped_like_a_question(&line.text) {
            self.has_begun = true;
        } else if let Some((header, columns)) = self.header_ending_at(&line)? {
            // Words with spaces between them, such as "moves from each corner", may be a title that happens to name
            // a column. Then a later line can still be the header.
            self.has_begun = header.separator != b' ' || !columns.has_others();
            if header.names.len() > 1 {
                self.splitter = Splitter::new(header.separator);
            }
            self.columns = columns;
            self.header = Some((header, line.text));
            self.pending.clear();
            return Ok(());
        }
        self.pending.push_back(line);
        self.has_begun |= self.pending.len() > MOST_TITLES;
        Ok(())
    }

    /// The header on `last`, or one that ends there because a quoted cell has a line break.
    fn header_ending_at(&self, last: &Line) -> Result<Option<(Header, Columns<'a>)>> {
        let alone = self.header_in(&last.text).map_err(|error| error.at(format_args!("line {}", last.number)))?;
        if alone.is_some() || !last.text.contains('"') {
            return Ok(alone);
        }
        let mut joined = last.text.clone();
        for earlier in self.pending.iter().rev() {
            joined = format!("{} {joined}", earlier.text);
            let opens_quote = earlier.text.matches('"').count() % 2 == 1;
            if let (true, Ok(Some(found))) = (opens_quote, self.header_in(&joined)) {
                return Ok(Some(found));
            }
        }
        Ok(None)
    }

    /// `line` as a header with its columns, under the first separator with which it names every field.
    fn header_in(&self, line: &str) -> Result<Option<(Header, Columns<'a>)>> {
        for header in Header::readings(line) {
            if let Some(columns) = self.columns.under(&header)? {
                return Ok(Some((header, columns)));
            }
        }
        Ok(None)
    }

    /// Whether `line` is meant as a question, valid or not, rather than as a title.
    fn is_shaped_like_a_question(&self, line: &str) -> bool {
        let line = self.without_comment(line);
        let splitters = separators_of(line).chain([Splitter::new(b' ')]);
        splitters.filter_map(|mut splitter| splitter.fields(line)).any(|mut fields| {
            fields.retain(|field| !field.is_empty());
            self.are_values_of_a_question(&fields)
        })
    }

    fn are_values_of_a_question(&self, fields: &[&str]) -> bool {
        // "Sheet1" has the form of a square too, but is far likelier a title.
        let is_square =
            |text: &&str| Notation::default().is_square(text) && text.matches(char::is_alphabetic).count() <= 2;
        let is_value = |text: &&str| is_square(text) || number(text).is_some();
        let needed = self.columns.fields.names().len();
        match fields {
            [only] => is_square(only) && (needed == 1 || self.columns.has_square(only)),
            [first, rest @ ..] if self.columns.has_square(first) => rest.iter().any(is_value),
            all => all.len() >= needed && all.iter().all(is_value),
        }
    }
}

impl Line {
    fn error(&self, why: &str) -> Error {
        Error::input(format!("line {}: {} {why}", self.number, quote(&self.text)))
    }
}

/// Reads `line` as a question that has these `columns` and the separator of `splitter`.
fn read_with(columns: &Columns, splitter: &mut Splitter, line: &str) -> Result<Case> {
    let Some(fields) = splitter.fields(line) else {
        return Err(Error::input(format!("{} opens a quote that is not closed", quote(line))));
    };
    let separator = if splitter.separator() == NO_SEPARATOR { b',' } else { splitter.separator() };
    columns.read(&fields, line, separator.into())
}

/// A splitter for each separator that gives `line` more than one field.
fn separators_of(line: &str) -> impl Iterator<Item = Splitter> {
    SEPARATORS.into_iter().filter(|&separator| line.trim().contains(char::from(separator))).filter_map(|separator| {
        let mut splitter = Splitter::new(separator);
        (splitter.fields(line.trim())?.len() > 1).then_some(splitter)
    })
}

/// Whether `splitter` cuts a line such as `1,1 8,8` at its commas, which would give a confusing error.
fn splits_inside_pairs(splitter: &mut Splitter, line: &str) -> bool {
    splitter.separator() == b',' && splitter.fields(line).is_some_and(|all| all.iter().any(|field| field.contains(' ')))
}
