//! Tells the forms of an answer apart: a table, objects, FENs, drawn boards, permutations and lists, in that order.

use super::reader::{Goal, InputFormat, Reader, Reading};
use super::rows::Cells;
use crate::input::cells::spaced;
use crate::input::columns::no_such_column;
use crate::input::line::{Line, after_lines};
use crate::input::text::lines;
use crate::input::words::{WordKind, words};
use crate::{Error, Result};

/// What reading takes in memory for each byte of a text that is no table: the squares, or the cells of a grid.
const BYTES_PER_BYTE: usize = 3;
/// What it takes for each line: the line taken apart, in up to three lists.
const BYTES_PER_LINE: usize = 3 * size_of::<Line>();

impl<'a> Reader<'a> {
    /// Reads the answers in the text after its first `skip` lines. `heading` names the column of a table, or the member
    /// of an object, that holds them.
    pub(crate) fn read(&self, skip: usize, heading: Option<&str>) -> Result<Reading<'a>> {
        // The page has only two-dimensional boards, and is smaller without this reader.
        if cfg!(feature = "maps") && !self.board.is_flat() {
            return self.read_named(after_lines(self.text.all(), skip), heading);
        }
        let reading = self.read_any_form(after_lines(self.text.all(), skip), heading);
        // Long passes end early when the budget runs out, so what they led to counts only if it has not.
        self.budget.check()?;
        let reading = reading?;
        self.require_no_other_square(&reading)?;
        Ok(reading.finished(self.text))
    }

    fn read_any_form(&self, part: &'a str, heading: Option<&str>) -> Result<Reading<'a>> {
        if self.allows(InputFormat::Csv)
            && let Some(reading) = self.read_table(part, heading, Self::read_plain)?
        {
            return Ok(reading);
        }
        let line_count = lines(part).count();
        let _memory = self.budget.reserve((BYTES_PER_BYTE * part.len() + BYTES_PER_LINE * line_count) as u64)?;
        let mut all = Vec::with_capacity(line_count);
        for line in lines(part) {
            self.budget.check()?;
            all.push(Line::new(line));
        }
        let lines = self.without_picture(&all);
        if self.allows(InputFormat::Json)
            && let Some(reading) = self.read_objects(lines, heading, Self::read_plain)?
        {
            return Ok(reading);
        }
        if let Some(heading) = heading {
            return Err(no_such_column(heading, "--column"));
        }
        self.read_plain(lines)
    }

    /// Reads lines that are neither a table nor objects.
    fn read_plain(&self, lines: &[Line<'a>]) -> Result<Reading<'a>> {
        let mut reading = self.read_drawn_or_listed(lines)?;
        reading.labels.extend(lines.iter().map(|line| line.label).filter(|label| !label.is_empty()));
        Ok(reading)
    }

    fn read_drawn_or_listed(&self, lines: &[Line<'a>]) -> Result<Reading<'a>> {
        if self.goal == Goal::Route && self.allows(InputFormat::Text) && starts_with_two_names(lines) {
            return self.read_listing(lines);
        }
        let may_be_drawn = self.allows(InputFormat::Grid);
        let size = self.board.size().map(|(columns, rows)| (columns as usize, rows as usize));
        if self.goal == Goal::Placement
            && may_be_drawn
            && let Some(reading) = self.read_fens(lines)?
        {
            return Ok(reading);
        }
        if self.goal != Goal::Route
            && may_be_drawn
            && let Some(boards) = size.and_then(|size| self.find_boards(lines, size, Cells::Marks))
            && let Some(reading) = self.read_marked(&boards.drawings)?
        {
            return self.with_others(reading, &boards.others);
        }
        if self.goal == Goal::Set {
            return self.read_listed_set(lines);
        }
        if self.goal == Goal::Placement
            && self.allows(InputFormat::Permutation)
            && let Some(reading) = self.read_permutations(lines)?
        {
            return Ok(reading);
        }
        self.budget.check()?;
        let size = size.or_else(|| self.size_of_grid(lines)).filter(|_| may_be_drawn);
        let boards = size.and_then(|size| self.find_boards(lines, size, Cells::Numbers));
        self.budget.check()?;
        match (self.format, boards) {
            (None, boards) => self.grid_or_list(lines, boards),
            (Some(InputFormat::Text), _) => self.read_listing(lines),
            (Some(_), Some(boards)) => self.with_others(self.read_numbered(&boards.drawings)?, &boards.others),
            (Some(format), None) => Err(match &self.rows_of_numbers(lines)[..] {
                rows @ [_, ..] if format == InputFormat::Grid => self.misfit(rows),
                _ => Error::input(format!("it holds no answer in the format {format} that fits the board")),
            }),
        }
    }

    /// On the infinite board a grid has any size, but numbers with commas are pairs.
    fn size_of_grid(&self, lines: &[Line<'a>]) -> Option<(usize, usize)> {
        let has_commas = |line: &Line<'a>| line.data.contains(',') && self.form(line).is_empty();
        if self.format.is_none() && lines.iter().any(has_commas) {
            return None;
        }
        let rows = self.rows_of_numbers(lines);
        Some((spaced(rows.first()?).count(), rows.len()))
    }

    /// Ignores the lines round drawn boards or permutations. A list of as many squares beside them is checked too.
    pub(super) fn with_others(&self, mut reading: Reading<'a>, others: &[Line<'a>]) -> Result<Reading<'a>> {
        let Err(error) = self.pass_beside(others, &mut reading) else { return Ok(reading) };
        let lengths = |reading: &Reading| reading.answers.iter().map(|answer| answer.squares.len()).collect::<Vec<_>>();
        match self.read_listing(others) {
            Ok(list) if lengths(&list) == lengths(&reading) => reading.append(list),
            _ => return Err(error),
        }
        Ok(reading)
    }

    /// What follows wazir's own picture of a route, which ends with an indented legend. Lines that list squares above
    /// the legend are no picture, and so all the lines are kept.
    fn without_picture<'l>(&self, lines: &'l [Line<'a>]) -> &'l [Line<'a>] {
        let Some(legend) = lines.iter().position(|line| line.whole.trim_start().starts_with("( ) start")) else {
            return lines;
        };
        // The rows of a picture may be bare numbers, but have neither names of squares nor commas.
        let has_squares = |line: &Line| words(line.data).any(|word| word.kind == WordKind::Name || word.after_comma);
        if lines[..legend].iter().any(|line| self.is_plain(line) && has_squares(line)) {
            return lines;
        }
        let legend_length = lines[legend..].iter().take_while(|line| line.whole.starts_with(' ')).count();
        &lines[legend + legend_length..]
    }

    /// Reads the listed squares of an option. A drawing of the wrong size whose rows all start with `#` is refused,
    /// since it would pass for comments and so for no squares at all.
    fn read_listed_set(&self, lines: &[Line<'a>]) -> Result<Reading<'a>> {
        let lines: Vec<_> = lines.iter().map(|line| Line::with_any_comment(line.whole)).collect();
        let reading = self.read_listing(&lines)?;
        let is_empty = reading.answers.iter().all(|answer| answer.squares.is_empty());
        let is_row = |text: &&str| text.contains(['.', '0', '_']) && text.chars().all(|c| "#.0_, \t".contains(c));
        match lines.iter().map(|line| line.whole.trim()).find(is_row).filter(|_| is_empty) {
            Some(row) => Err(self.text.error(row, "is a row of a drawing that does not have the board's size")),
            None => Ok(reading),
        }
    }
}

/// Whether the text is one line such as `a1 b3 …`, in which there is no need to look for a grid.
fn starts_with_two_names(lines: &[Line]) -> bool {
    let [only] = lines else { return false };
    words(only.data).take(2).filter(|word| word.kind == WordKind::Name).count() == 2
}
