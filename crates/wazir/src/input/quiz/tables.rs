//! The tables of a quiz, cut into cells.
//!
//! They are read as any table is: with any separator, and with titles above the header. The further leniencies:
//!
//! - the `'` that keeps a cell from being a spreadsheet's formula is taken off;
//! - question `3` may be headed `Q3`, `Question 3`, `3.` or `3.0`, or by its whole text, as in `3. Count the moves`;
//! - a row that ends early has blanks for the rest.

use unicode_normalization::UnicodeNormalization;

use crate::error::quote;
use crate::input::fields::unquoted;
use crate::input::header::name_of;
use crate::input::records::{Record, Sheet};
use crate::input::text::{Text, lines, starts_comment};
use crate::{Budget, Error, Result};

/// The most bytes of any file of a quiz.
const LONGEST_TEXT: usize = 16 << 20;
/// The headings that make the first row of a list of names a header, as [`name_of`] gives them.
const NAME_HEADINGS: &[&str] = &[
    "name",
    "names",
    "fullname",
    "firstname",
    "lastname",
    "surname",
    "givenname",
    "familyname",
    "yourname",
    "pupil",
    "pupils",
    "pupilname",
    "student",
    "students",
    "studentname",
];

/// A row of a key. A cell that it lacks is empty.
pub(crate) struct KeyRow {
    pub line: usize,
    pub name: String,
    pub question: String,
    pub command: String,
    pub answer: String,
    pub puzzle: String,
}

/// One pupil's row of replies.
pub(crate) struct ReplyRow {
    pub line: usize,
    /// It is empty if the row has none.
    pub name: String,
    /// For each question, the cell of each column that it heads. `None` if the row cannot be cut into its columns.
    pub cells: Option<Vec<Vec<String>>>,
}

/// A table of replies.
pub(crate) struct Replies {
    /// For each question, how many columns it heads.
    pub column_counts: Vec<usize>,
    /// The headings of the columns that are neither a question's nor a name's.
    pub ignored: Vec<String>,
    pub rows: Vec<ReplyRow>,
}

/// The pupils in `text`: a name on each line, or a table with a column such as `name`.
///
/// # Errors
/// If there is none, if a name could not be decoded, or if `text` is longer than 16 MiB.
pub fn read_names(text: &str) -> Result<Vec<String>> {
    let text = &clean(text)?;
    let budget = &Budget::default();
    let table =
        tables(text, budget).filter(|sheet| sheet.header.find(NAME_HEADINGS).is_some()).max_by_key(Sheet::width);
    let mut names = Vec::new();
    if let Some(sheet) = table.as_ref().filter(|sheet| sheet.width() > 1) {
        let columns: Vec<usize> = sheet.header.find_all(NAME_HEADINGS).collect();
        for record in sheet.records() {
            require_fit(text, sheet, &record)?;
            names.push(joined(&record, &columns));
        }
    } else {
        // A whole line is one name, even if it has a comma.
        let body_start = table.map_or(0, |sheet| sheet.above.len() + sheet.header_text.len());
        for line in lines(&text.all()[body_start..]).filter(|line| !starts_comment(line.trim_start())) {
            let line = line.trim_matches(|c: char| c.is_whitespace() || ",;".contains(c));
            names.push(unescaped(unquoted(line)));
        }
    }
    names.retain(|name| !name.is_empty());
    names.iter().try_for_each(|name| require_decoded(name))?;
    if names.is_empty() {
        return Err(Error::input("there are no names: write one on each line"));
    }
    Ok(names)
}

pub(crate) fn read_key(text: &str, most_rows: usize, budget: &Budget) -> Result<Vec<KeyRow>> {
    let text = &clean(text)?;
    let is_key = |sheet: &Sheet| ["question", "command"].iter().all(|name| sheet.header.find(&[name]).is_some());
    let Some(sheet) = tables(text, budget).find(is_key) else {
        return Err(Error::input("a key needs a header with the columns question and command, as `wazir quiz` prints"));
    };
    require_rows(&sheet, most_rows)?;
    let column = |name: &str| match sheet.header.find_all(&[name]).collect::<Vec<_>>()[..] {
        [] => Ok(None),
        [column] => Ok(Some(column)),
        _ => Err(Error::input(format!("two columns have the heading {}: keep one", quote(name)))),
    };
    let mut lines = LineCounter::new(text);
    let mut rows = Vec::new();
    for record in sheet.records() {
        require_fit(text, &sheet, &record)?;
        let cell_of =
            |name: &str| Ok::<_, Error>(column(name)?.map(|column| cell(&record, column)).unwrap_or_default());
        let row = KeyRow {
            line: lines.line_of(record.text),
            name: cell_of("name")?,
            question: cell_of("question")?,
            command: cell_of("command")?,
            answer: cell_of("answer")?,
            puzzle: cell_of("puzzle")?,
        };
        require_decoded(&row.name)?;
        require_decoded(&row.question)?;
        rows.push(row);
    }
    budget.check()?;
    Ok(rows)
}

/// The replies to the `questions`, which are the cells of a key's column of that name.
pub(crate) fn read_replies(text: &str, questions: &[String], most_rows: usize, budget: &Budget) -> Result<Replies> {
    let text = &clean(text)?;
    let labels: Vec<String> = questions.iter().map(|question| label_of(question)).collect();
    let Some((sheet, columns)) = reply_table(text, &labels, budget) else {
        let example: Vec<&str> = questions.iter().take(3).map(String::as_str).collect();
        return Err(Error::input(format!(
            "no column is headed by a question of the key: start with a header such as {}",
            quote(&format!("name,{}", example.join(",")))
        )));
    };
    require_rows(&sheet, most_rows)?;
    let is_other = |column: &usize| !columns.iter().flatten().any(|own| own == column);
    let mut others: Vec<usize> = (0..sheet.width()).filter(is_other).collect();
    others.retain(|&column| !sheet.header.names[column].is_empty());
    let mut name_columns: Vec<usize> = sheet.name_columns().into_iter().filter(is_other).collect();
    if name_columns.is_empty() && others.len() == 1 {
        name_columns = others.clone();
    }
    others.retain(|column| !name_columns.contains(column));

    // A comma that is not quoted shifts the later cells, even where the last of them are empty. Only empty cells that
    // every row has are known to be padding.
    let narrowest = sheet.records().filter(|record| record.fields.is_some()).map(|record| record.width()).min();
    let widest_allowed = sheet.width().max(narrowest.unwrap_or(0));
    let named_width = sheet.header.names.iter().rposition(|name| !name.is_empty()).map_or(0, |last| last + 1);
    let mut lines = LineCounter::new(text);
    let mut rows = Vec::new();
    for record in sheet.records() {
        let is_whole = record.fields.is_some() && record.width() <= widest_allowed && !record.overflows(named_width);
        let name = if record.fields.is_some() {
            joined(&record, &name_columns)
        } else {
            // A quote is left open, but the name before it can still be found.
            let fields =
                record.text.split(char::from(sheet.header.separator)).map(|cell| cell.trim_matches(['"', ' ']));
            joined(&Record { text: record.text, fields: Some(fields.collect()) }, &name_columns)
        };
        require_decoded(&name)?;
        let cells_in = |own: &Vec<usize>| own.iter().map(|&column| cell(&record, column)).collect();
        let cells = is_whole.then(|| columns.iter().map(cells_in).collect());
        rows.push(ReplyRow { line: lines.line_of(record.text), name, cells });
    }
    budget.check()?;
    Ok(Replies {
        column_counts: columns.iter().map(Vec::len).collect(),
        ignored: others.iter().map(|&column| sheet.header.headings[column].clone()).collect(),
        rows,
    })
}

/// The table that has a column for the most questions, and the columns of each question.
///
/// A pupil's replies may look like the numbers of questions, so no row after a header with a name is tried.
fn reply_table<'a>(text: &'a Text, labels: &[String], budget: &'a Budget) -> Option<(Sheet<'a>, Vec<Vec<usize>>)> {
    let mut best: Option<(Sheet, Vec<Vec<usize>>)> = None;
    let found = |columns: &[Vec<usize>]| columns.iter().filter(|own| !own.is_empty()).count();
    for sheet in tables(text, budget) {
        if let Some((earlier, _)) = &best
            && earlier.above.len() < sheet.above.len()
            && earlier.width() > 1
            && earlier.header.names.iter().any(|name| !name.is_empty() && !labels.contains(&label_of(name)))
        {
            break;
        }
        let columns: Vec<Vec<usize>> = labels.iter().map(|label| columns_of(&sheet, label)).collect();
        if found(&columns) > best.as_ref().map_or(0, |(_, columns)| found(columns)) {
            best = Some((sheet, columns));
        }
    }
    best
}

/// The columns that the question with this `label` heads.
fn columns_of(sheet: &Sheet, label: &str) -> Vec<usize> {
    let heads = |heading: &str| {
        let before_words = [". ", ") ", ": "].iter().filter_map(|mark| heading.find(mark)).min();
        // A form's export adds columns such as `3. Count the moves [Score]`.
        let is_whole_question = before_words.is_some_and(|end| label_of(&heading[..end]) == label);
        label_of(heading) == label || is_whole_question && !heading.ends_with(']')
    };
    (0..sheet.width()).filter(|&column| heads(&sheet.header.headings[column])).collect()
}

/// What two ways to write one question's number have in common: `3` for `Q3`, `Question 3`, `3.` and `3.0`.
pub(crate) fn label_of(question: &str) -> String {
    let name = name_of(&question.nfkc().collect::<String>());
    let number = ["question", "q", "#"].iter().find_map(|word| name.strip_prefix(word));
    let label = number.filter(|number| number.starts_with(|c: char| c.is_ascii_digit())).unwrap_or(&name);
    label.strip_suffix(".0").unwrap_or(label).trim_end_matches(['.', ')', ':']).to_owned()
}

fn clean(text: &str) -> Result<Text<'_>> {
    if text.len() > LONGEST_TEXT {
        return Err(Error::limit(format!("a file of a quiz has at most {} MiB", LONGEST_TEXT >> 20)));
    }
    Ok(Text::list(text))
}

/// Each way to take `text` as a table. Spaces separate no columns here, since names and replies have them.
fn tables<'a>(text: &'a Text, budget: &'a Budget) -> impl Iterator<Item = Sheet<'a>> {
    Sheet::candidates(text.all(), budget).filter(|sheet| !sheet.is_spaced())
}

fn require_rows(sheet: &Sheet, most: usize) -> Result<()> {
    if sheet.records().nth(most).is_some() {
        return Err(Error::limit(format!("a table of a quiz has at most {most} rows")));
    }
    Ok(())
}

fn require_fit(text: &Text, sheet: &Sheet, record: &Record) -> Result<()> {
    if record.fields.is_none() {
        return Err(text.error(record.text, "leaves a quote open"));
    }
    if record.overflows(sheet.width()) {
        return Err(
            text.error(record.text, "has more cells than the header: put quotes around a cell that has a comma")
        );
    }
    Ok(())
}

/// Refuses a name with bytes that could not be decoded, since it would be printed wrong.
fn require_decoded(name: &str) -> Result<()> {
    if name.contains(char::REPLACEMENT_CHARACTER) {
        return Err(Error::input(format!("the name {} cannot be read", quote(name))));
    }
    Ok(())
}

fn cell(record: &Record, column: usize) -> String {
    record.field(column).map(unescaped).unwrap_or_default()
}

/// The cells of `record` in `columns`, joined by spaces.
fn joined(record: &Record, columns: &[usize]) -> String {
    columns.iter().filter_map(|&column| record.field(column)).map(unescaped).collect::<Vec<_>>().join(" ")
}

/// `field` with its doubled quotes made single, and without each `'` that only keeps it from being a formula.
fn unescaped(field: &str) -> String {
    let starts_formula =
        |part: &&str| part.trim_start_matches([' ', '"']).starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    let parts = field.split_inclusive([';', '\t', '\n', '\r']);
    let unguarded: String = parts.map(|part| part.strip_prefix('\'').filter(starts_formula).unwrap_or(part)).collect();
    unguarded.replace("\"\"", "\"").trim().to_owned()
}

/// Finds the lines of slices that come in order, without counting from the start for each.
struct LineCounter<'a> {
    text: &'a Text<'a>,
    offset: usize,
    line: usize,
}

impl<'a> LineCounter<'a> {
    fn new(text: &'a Text) -> Self {
        Self { text, offset: 0, line: 1 }
    }

    fn line_of(&mut self, part: &str) -> usize {
        let offset = self.text.offset(part);
        let passed = &self.text.all()[self.offset..offset];
        self.line += passed.matches(['\n', '\r']).count() - passed.matches("\r\n").count();
        self.offset = offset;
        self.line
    }
}
