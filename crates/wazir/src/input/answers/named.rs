//! Answers and lists for a box or a graph, whose cells have names of their own and are never drawn in a text.
//!
//! - A list has spaces, commas, semicolons, brackets, dashes or arrows between its names. A name may be in quotes.
//! - A line may be one name with spaces in it, such as `New York` or `1 2 3`.
//! - `#` starts a comment.
//! - A table with commas has a column of cells or of whole answers, and a JSON object has a member with the answer.

use super::list::are_alternatives;
use super::reader::{Ambiguity, Goal, Group, InputFormat, Reader, Reading, Written, parts};
use crate::input::columns::{ANSWER, SQUARE, no_such_column};
use crate::input::fields::Splitter;
use crate::input::header::{Header, name_of};
use crate::input::json::{first_value, members};
use crate::input::text::{lines, starts_comment};
use crate::{Error, Geometry, Result, Square};

/// What may stand between two names, besides spaces.
const PUNCTUATION: &[char] = &[',', ';', '(', ')', '[', ']', '{', '}', '|', '-', '>', '→'];

/// No name is looked for beyond so many bytes, so that a long line without spaces takes linear time.
const LONGEST_BARE_NAME: usize = 1 << 10;

impl<'a> Reader<'a> {
    /// Reads `part` of the text. `heading` names the column or the member that holds the answers.
    pub(super) fn read_named(&self, part: &'a str, heading: Option<&str>) -> Result<Reading<'a>> {
        if let Some(format @ (InputFormat::Grid | InputFormat::Permutation)) = self.format {
            self.board.require_flat(&format!("the input format {format}"))?;
        }
        let _memory = self.budget.reserve(16 * part.len() as u64)?;
        let is_content = |line: &&str| !line.is_empty() && (!starts_comment(line) || self.starts_with_name(line));
        let lines: Vec<&str> = lines(part).map(str::trim).filter(is_content).collect();
        let Some(&first) = lines.first() else { return Ok(Reading::default()) };
        let is_list = self.allows(InputFormat::Text) && heading.is_none() && self.cells_on(first).is_ok();
        if !is_list && self.allows(InputFormat::Json) && first.starts_with('{') {
            return self.read_named_objects(self.text.span(first, lines[lines.len() - 1]), heading);
        }
        if !is_list
            && self.allows(InputFormat::Csv)
            && let Some(reading) = self.read_named_table(&lines, heading)?
        {
            return Ok(reading);
        }
        if let Some(heading) = heading {
            return Err(no_such_column(heading, "--column"));
        }
        if let Some(format) = self.format.filter(|&format| format != InputFormat::Text) {
            return Err(self.text.error(first, &format!("does not begin an answer in {format}")));
        }
        self.read_named_lines(&lines)
    }

    fn starts_with_name(&self, line: &str) -> bool {
        line.split_whitespace().next().is_some_and(|word| self.notation.is_square(word))
    }

    fn read_named_lines(&self, lines: &[&'a str]) -> Result<Reading<'a>> {
        let mut squares = Vec::new();
        let mut groups = Vec::new();
        for &line in lines {
            self.budget.check()?;
            let named = self.cells_on(line)?;
            if !named.is_empty() {
                squares.extend(named);
                groups.push(Group { end: squares.len(), line });
            }
        }
        if self.each_line || (self.goal == Goal::Route && are_alternatives(&squares, &groups)) {
            return Ok(Reading::of(parts(&squares, &groups).map(<[Square]>::to_vec)));
        }
        let ambiguity = if groups.len() < 2 { Ambiguity::None } else { Ambiguity::Groups(groups) };
        Ok(Reading { answers: vec![Written { ambiguity, ..Written::new(squares) }], ..Reading::default() })
    }

    /// `None` if the first line is no header.
    fn read_named_table(&self, lines: &[&'a str], heading: Option<&str>) -> Result<Option<Reading<'a>>> {
        let mut splitter = Splitter::new(b',');
        let header = Header::new(b',', splitter.fields(lines[0]).unwrap_or_default());
        let column = match heading {
            Some(heading) => header.find(&[&name_of(heading)]),
            None => header.find(ANSWER).or(header.find(SQUARE)).or(header.find(&["vertex", "node"])),
        };
        let Some(column) = column else { return Ok(None) };
        let move_column = header.find(&["move", "step"]);
        let mut rows = Vec::new();
        let mut first_move = None;
        for (index, &line) in (0..).zip(&lines[1..]) {
            self.budget.check()?;
            let fields = splitter.fields(line).filter(|fields| fields.len() == header.names.len());
            let advice = "does not fit the header: put a name that has commas in quotes";
            let fields = fields.ok_or_else(|| self.text.error(line, advice))?;
            if let Some(field) = move_column.map(|column| fields[column]) {
                let number = field.parse::<u32>().ok().map(u64::from);
                if number.is_none() || number != first_move.get_or_insert(number).map(|first| first + index) {
                    return Err(self.text.error(field, "is not the next move number: list the rows in order"));
                }
            }
            let cell = fields[column].replace("\"\"", "\"");
            rows.push(self.cells_in(&cell).map_err(|(_, error)| self.text.locate(error, fields[column]))?);
        }
        let is_answer_each = ANSWER.contains(&header.names[column].as_str()) || rows.iter().any(|row| row.len() > 1);
        Ok(Some(if is_answer_each { Reading::of(rows) } else { Reading::of([rows.concat()]) }))
    }

    fn read_named_objects(&self, mut rest: &'a str, heading: Option<&str>) -> Result<Reading<'a>> {
        let mut answers = Vec::new();
        while !rest.is_empty() {
            self.budget.check()?;
            let broken = |error| self.text.error(rest, &format!("is not a JSON object: {error}"));
            let object = first_value(rest).map_err(broken)?;
            let is_answer = |name: &str| match heading {
                Some(heading) => name_of(name) == name_of(heading),
                None => ANSWER.contains(&name_of(name).as_str()),
            };
            let mut found = members(object).map_err(broken)?;
            found.retain(|(name, value)| is_answer(name) && value.starts_with('['));
            let [(_, list)] = found[..] else {
                return Err(self
                    .text
                    .error(object, "needs one list of cells, under a name such as route or placement"));
            };
            answers.push(self.cells_on(list)?);
            rest = rest[object.len()..].trim_start();
        }
        Ok(Reading::of(answers))
    }

    /// The cells that `line`, a slice of the text, names.
    fn cells_on(&self, line: &str) -> Result<Vec<Square>> {
        self.cells_in(line).map_err(|(at, error)| self.text.locate(error, &line[at..]))
    }

    /// The cells that `list` names, or an error with its place in `list`.
    fn cells_in(&self, list: &str) -> Result<Vec<Square>, (usize, Error)> {
        let read = |name: &str| match self.goal {
            Goal::Set => self.notation.read_within(name, self.board),
            _ => self.notation.read(name, self.board),
        };
        let before_comment = list.split(" #").next().unwrap_or(list);
        if let Some(name) = [list, before_comment].into_iter().find(|name| self.notation.is_square(name)) {
            return read(name).map(|square| vec![square]).map_err(|error| (0, error));
        }
        if let Geometry::Box(shape) = self.board.geometry() {
            let numbers: Vec<&str> = before_comment.split_whitespace().take(shape.dimensions() + 1).collect();
            if numbers.len() == shape.dimensions() && numbers.iter().all(|number| number.parse::<i64>().is_ok()) {
                return read(&numbers.join(",")).map(|square| vec![square]).map_err(|error| (0, error));
            }
        }
        let mut squares = Vec::new();
        let mut rest = list.trim_start();
        while !rest.is_empty() {
            let (name, length) = match self.bare_name(rest) {
                Some(name) => (name.to_owned(), name.len()),
                None if rest.starts_with(PUNCTUATION) => {
                    rest = rest.strip_prefix(PUNCTUATION).unwrap_or(rest).trim_start();
                    continue;
                }
                None if starts_comment(rest) => break,
                None => self.quoted_name(rest).unwrap_or_else(|| (self.bad_name(rest).to_owned(), rest.len())),
            };
            squares.push(read(&name).map_err(|error| (list.len() - rest.len(), error))?);
            rest = rest[length..].trim_start();
        }
        Ok(squares)
    }

    /// The name without quotes at the start of `text`. Where several fit, it is the one that ends at a bracket, else
    /// at a space, else at other punctuation.
    fn bare_name<'t>(&self, text: &'t str) -> Option<&'t str> {
        let end = (0..=text.len().min(LONGEST_BARE_NAME)).rfind(|&end| text.is_char_boundary(end))?;
        let near = &text[..end];
        let bracketed =
            near.strip_prefix(['(', '[']).and_then(|inner| inner.find([')', ']'])).map(|at| &near[..at + 2]);
        let word = near.split(char::is_whitespace).next()?;
        let step = word.split("->").next()?.split([';', '→', '|']).next()?;
        let item = step.trim_end_matches([',', ')', ']', '}']);
        let field = item.split([',', ')', ']', '}']).next()?;
        let candidates = bracketed.into_iter().chain([word, step, item, field, field.split('-').next()?]);
        candidates.filter(|name| !name.is_empty()).find(|name| self.notation.is_square(name))
    }

    /// The name in quotes at the start of `text`, and its length as it is written. A quote in it is doubled as in
    /// CSV, or escaped as in JSON.
    fn quoted_name(&self, text: &str) -> Option<(String, usize)> {
        let quote = text.chars().next().filter(|&c| c == '"' || c == '\'')?;
        if let Ok(json) = first_value(text)
            && json.contains('\\')
            && let Ok(name) = serde_json::from_str::<String>(json)
            && self.notation.is_square(&name)
        {
            return Some((name, json.len()));
        }
        let mut name = String::new();
        let mut rest = &text[1..];
        loop {
            let (part, after) = rest.split_once(quote)?;
            name += part;
            let Some(after_doubled) = after.strip_prefix(quote) else { return Some((name, text.len() - after.len())) };
            name.push(quote);
            rest = after_doubled;
        }
    }

    /// What an error should quote of `text`, which starts with no name.
    fn bad_name<'t>(&self, text: &'t str) -> &'t str {
        let is_graph = matches!(self.board.geometry(), Geometry::Graph(_));
        let ends = |c: char| c.is_whitespace() || c == ';' || (is_graph && c == ',');
        text.split(ends).next().unwrap_or(text)
    }
}
