//! An answer in which each square has a kind of piece or a colour. Its *label* says which.
//!
//! A text has one of these forms, and may hold several answers of that form:
//!
//! - **Lists.** `king: a1 c1; rook: b3` on one line, or each kind once on a line of its own.
//! - **JSON.** An object of such lists, or one that gives each square its label. It may be the one object among the
//!   members of another.
//! - **Rows** of a square and its label, such as `a1,king` or `a1 3`.
//! - **Boards,** drawn, as nested lists or as a FEN, with a mark for each kind. Lists beside a drawn board are
//!   answers of their own.
//!
//! A header or a title is ignored if it names no square and has at most one number. All else is refused.

use std::borrow::Cow;

use super::cells::is_gap;
use super::fields::Splitter;
use super::grid::{Alphabet, Grid, Layout, List, find_all};
use super::json;
use super::line::after_lines;
use super::number::number;
use super::text::{Text, is_rule, lines};
use crate::error::quote;
use crate::{Board, Budget, Error, Geometry, Notation, Occupant, Piece, Position, Result, Square};

/// What may stand on an empty square of a drawn board. Pictures have `/` on a forbidden one.
const EMPTY_MARKS: [&str; 6] = ["", ".", "·", "-", "_", "/"];

/// The symbols of the chessmen, white and then black, and their letters.
const SYMBOLS: &str = "♔♕♖♗♘♙♚♛♜♝♞♟";
const SYMBOL_LETTERS: [&str; 12] = ["K", "Q", "R", "B", "N", "P", "k", "q", "r", "b", "n", "p"];

/// The labels that an answer may use.
pub(crate) enum Vocabulary {
    /// The name and the mark of each kind. A label is read as the index of its kind.
    Kinds(Vec<(String, String)>),
    /// Any number, which is read as itself.
    Numbers,
}

impl Vocabulary {
    /// What `label` stands for. Its case counts only where that tells two kinds apart.
    fn find(&self, label: &str) -> Option<u32> {
        let Self::Kinds(kinds) = self else { return number(label)?.try_into().ok() };
        let symbol = SYMBOLS.chars().position(|symbol| label.parse() == Ok(symbol));
        let label = symbol.map_or(label, |index| SYMBOL_LETTERS[index]);
        let only = |fits: &dyn Fn(&str, &str) -> bool| {
            let mut fitting = (0..).zip(kinds).filter(|(_, (name, mark))| fits(name, mark));
            let (index, _) = fitting.next()?;
            fitting.next().is_none().then_some(index)
        };
        let singular = label.strip_suffix('s').unwrap_or(label);
        only(&|name, _| name == label)
            .or_else(|| only(&|_, mark| mark == label))
            .or_else(|| only(&|name, mark| name.eq_ignore_ascii_case(singular) || mark.eq_ignore_ascii_case(label)))
            .or_else(|| {
                // A piece has many spellings, such as `fR` for the lance. One letter is only ever a mark.
                let piece: Piece = label.parse().ok().filter(|_| label.len() > 1)?;
                only(&|name, _| name == piece.to_string())
            })
    }

    /// What a cell of a drawn board stands for. A piece whose name is one letter is still drawn by its mark.
    fn find_mark(&self, cell: &str) -> Option<u32> {
        let Self::Kinds(kinds) = self else { return self.find(cell) };
        (0..).zip(kinds).find(|(_, (_, mark))| mark == cell).map(|(index, _)| index).or_else(|| self.find(cell))
    }

    /// The words that follow an unknown label in a message.
    fn refusal(&self) -> String {
        let Self::Kinds(kinds) = self else { return "is not a colour: write its number".to_owned() };
        let known: Vec<String> = kinds.iter().map(|(name, mark)| format!("{name} ({mark})")).collect();
        format!("is none of the kinds that are asked for: {}", known.join(", "))
    }

    fn example(&self) -> String {
        match self {
            Self::Kinds(kinds) => format!("{}: a1 c2", kinds.first().map_or("king", |(name, _)| name)),
            Self::Numbers => "1: a1 c2; 2: b1".to_owned(),
        }
    }
}

/// The squares of one answer as they were written, each with what its label stands for.
pub(crate) type Labelled = Vec<(Square, u32)>;

pub(crate) struct KindsReader<'a> {
    pub text: &'a Text<'a>,
    pub position: &'a Position,
    pub notation: Notation,
    pub vocabulary: &'a Vocabulary,
    /// Each line of lists is an answer, even if it has only one kind.
    pub each_line: bool,
    pub budget: &'a Budget,
}

impl<'a> KindsReader<'a> {
    /// The answers after the first `skip` lines. There is at least one.
    pub fn read(&self, skip: usize) -> Result<Vec<Labelled>> {
        let body = after_lines(self.text.all(), skip).trim();
        if body.starts_with('{') && body.contains(['"', '\'']) {
            return self.read_objects(body);
        }
        let rows: Vec<&str> =
            lines(after_lines(self.text.all(), skip)).filter(|line| !line.trim().is_empty()).collect();
        let rows: Vec<&str> = rows.into_iter().filter(|line| !self.is_remark(line)).collect();
        let Some(&first) = rows.first() else {
            return Err(Error::input(format!("it holds no answer: write one like `{}`", self.vocabulary.example())));
        };
        let (lists, others): (Vec<&str>, Vec<&str>) = rows.iter().partition(|row| self.starts_with_label(row));
        if !lists.is_empty()
            && !others.is_empty()
            && let Some(drawn) = self.read_boards(&others)?
        {
            return Ok([drawn, self.read_lists(&lists)?].concat());
        }
        if self.starts_with_label(first) {
            return self.read_lists(&rows);
        }
        // Such rows may have as many numbers as the board has columns, but no row of a board has a square's name.
        if self.read_row(first).map_or_else(|error| error.is_off_board(), |_| true) {
            return self.read_rows(&rows);
        }
        if let Some(answers) = self.read_fens(&rows)? {
            return Ok(answers);
        }
        if let Some(answers) = self.read_boards(&rows)? {
            return Ok(answers);
        }
        self.read_rows(&rows)
    }

    fn board(&self) -> &Board {
        self.position.board()
    }

    /// Whether `line` is prose, such as `Solution 1` or `square,kind`, that can be no part of an answer.
    fn is_remark(&self, line: &str) -> bool {
        // A picture's legend explains a spare letter, as in `X is the (1,5)`.
        if let Some((mark, name)) = line.trim().split_once(" is the ")
            && self.vocabulary.find_mark(mark).is_some_and(|kind| self.vocabulary.find(name) == Some(kind))
        {
            return true;
        }
        let words = || line.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
        let is_mark = |letter: char| self.vocabulary.find(letter.encode_utf8(&mut [0; 4])).is_some();
        let is_prose =
            |word: &str| word.len() >= 3 && word.chars().all(char::is_alphabetic) && !word.chars().all(is_mark);
        let fields = line.split(|c: char| c.is_whitespace() || ",;\"".contains(c));
        let numbers = words().filter(|word| word.contains(|c: char| c.is_ascii_digit())).count();
        // The vertices of a graph may have any names, so there only the headers that wazir writes are known to be none.
        let is_header = ["square,colour", "square,kind", "colouring", "placement"].contains(&line.trim());
        let may_have_names = matches!(self.board().geometry(), Geometry::Graph(_));
        let names_square = words().chain(fields).any(|word| self.notation.is_square(word));
        is_header
            || words().any(is_prose)
                && numbers <= 1
                && !names_square
                && !may_have_names
                && !self.starts_with_label(line)
    }

    fn starts_with_label(&self, line: &str) -> bool {
        let label = unquoted(line).split_once(':').map(|(label, _)| label.trim());
        label.is_some_and(|label| self.vocabulary.find(label).is_some())
    }

    /// The square that the slice `word` names.
    fn square(&self, word: &str) -> Result<Square> {
        self.notation.read(&name_in(word), self.board()).map_err(|error| self.text.locate(error, word))
    }

    fn is_square(&self, word: &str) -> bool {
        self.notation.is_square(&name_in(word))
    }

    /// What the slice `word` stands for.
    fn label(&self, word: &str) -> Result<u32> {
        self.vocabulary.find(word).ok_or_else(|| self.text.error(word, &self.vocabulary.refusal()))
    }

    fn read_lists(&self, rows: &[&'a str]) -> Result<Vec<Labelled>> {
        let mut answers = Vec::new();
        // The label of each line that has only one.
        let mut sole_labels = Vec::new();
        for row in rows {
            self.budget.check()?;
            let (labels, answer) = self.read_list(unquoted(row))?;
            if let [label] = labels[..] {
                sole_labels.push(label);
            }
            answers.push(answer);
        }
        let may_label_a_vertex =
            |row: &&str| row.split_once(':').is_some_and(|(label, _)| self.is_square(label.trim()));
        let has_one_word =
            |row: &&str| row.split_once(':').is_some_and(|(_, rest)| words_with_pairs(rest).count() == 1);
        if rows.len() > 1 && rows.iter().all(|row| may_label_a_vertex(row) && has_one_word(row)) {
            return Err(Error::input(
                "each line may be a vertex and its colour, or a colour and its vertex: write the vertex first with no \
                 colon, as in `3 1`",
            ));
        }
        if self.each_line || sole_labels.len() < rows.len() {
            return Ok(answers);
        }
        sole_labels.sort_unstable();
        sole_labels.dedup();
        let has_one_kind = matches!(self.vocabulary, Vocabulary::Kinds(kinds) if kinds.len() == 1);
        if sole_labels.len() == rows.len() {
            Ok(vec![answers.concat()])
        } else if has_one_kind {
            Ok(answers)
        } else {
            Err(Error::input(
                "several lines begin alike, so they may be one answer or several: write an answer on one line, with \
                 semicolons between its lists, or give --each-line",
            ))
        }
    }

    /// The labels of a line such as `king: a1 c1; rook: b3`, and its answer.
    fn read_list(&self, line: &'a str) -> Result<(Vec<u32>, Labelled)> {
        let mut labels = Vec::new();
        let mut answer = Vec::new();
        for word in words_with_pairs(line) {
            let is_name = |word: &str| !labels.is_empty() && self.is_square(word);
            let mut word = if is_name(word) { word } else { word.trim_end_matches([';', ',']) };
            if !is_name(word)
                && let Some((label, rest)) = word.split_once(':')
            {
                labels.push(self.label(label)?);
                word = rest;
            }
            let Some(&label) = labels.last() else {
                let advice = format!("has no kind before it: write each line like `{}`", self.vocabulary.example());
                return Err(self.text.error(word, &advice));
            };
            let squares = if self.is_square(word) { vec![word] } else { word.split(',').collect() };
            for square in squares.into_iter().filter(|square| !square.is_empty()) {
                answer.push((self.square(square)?, label));
            }
        }
        Ok((labels, answer))
    }

    /// The answer that `rows` make. A further one begins where the first square comes again after an empty line.
    fn read_rows(&self, rows: &[&'a str]) -> Result<Vec<Labelled>> {
        let mut answers = vec![Labelled::new()];
        let (first_square, _) = self.read_row(rows[0])?;
        for (index, row) in rows.iter().enumerate() {
            self.budget.check()?;
            // A spreadsheet saves an empty row as its separators alone.
            if row.trim_matches([',', ';', ' ']).is_empty() {
                continue;
            }
            let (square, cell) = self.read_row(row)?;
            let follows_gap = || self.text.span(rows[index - 1], row).matches('\n').count() > 1;
            if index > 0 && square == first_square && follows_gap() {
                answers.push(Labelled::new());
            }
            if let Some(answer) = answers.last_mut().filter(|_| !self.is_vacant(square, cell)) {
                answer.push((square, self.label(cell)?));
            }
        }
        Ok(answers)
    }

    /// The square and the label of a row such as `a1,king`, `"3,2",1` or `a1 3`.
    fn read_row(&self, row: &'a str) -> Result<(Square, &'a str)> {
        let spaced: Vec<&str> = words_with_pairs(row).collect();
        let separated = [b',', b';', b'\t'].map(|separator| Splitter::new(separator).fields(row).unwrap_or_default());
        for fields in [spaced].iter().chain(&separated) {
            // A name that could start a spreadsheet's formula has an apostrophe in front.
            if let [square, label, ref padding @ ..] = fields[..]
                && padding.iter().all(|field| field.is_empty())
                && let Some(square) =
                    [square, square.trim_start_matches('\'')].into_iter().find(|name| self.is_square(name))
            {
                let read = self.notation.read_within(&name_in(square), self.board());
                return Ok((read.map_err(|error| self.text.locate(error, square))?, label));
            }
        }
        let example = self.vocabulary.example();
        let advice =
            format!("is neither a square and what it holds, nor a row of the whole board, nor a list like `{example}`");
        Err(self.text.error(row.trim(), &advice))
    }

    /// One answer for each JSON object in `body`. Python's single quotes will do too.
    fn read_objects(&self, body: &str) -> Result<Vec<Labelled>> {
        let json = if body.contains('"') { body.to_owned() } else { body.replace('\'', "\"") };
        let mut rest = json.as_str();
        let mut answers = Vec::new();
        while !rest.is_empty() {
            self.budget.check()?;
            let object = json::first_value(rest).map_err(not_json)?;
            answers.push(self.read_object(object)?);
            rest = rest[object.len()..].trim_start();
        }
        Ok(answers)
    }

    fn read_object(&self, object: &str) -> Result<Labelled> {
        let mut members = json::members(object).map_err(not_json)?;
        let is_scalar = |value: &str| !value.starts_with(['{', '[']);
        if let Some(inner) = members.iter().position(|(_, value)| value.starts_with('{')) {
            let (_, answer) = members.remove(inner);
            let is_detail = |name: &str, value: &str| is_scalar(value) && self.vocabulary.find(name).is_none();
            if let Some((name, _)) = members.iter().find(|(name, value)| !is_detail(name, value)) {
                return Err(Error::input(format!(
                    "the member {} may be part of the answer: leave it out",
                    quote(name)
                )));
            }
            members = json::members(answer).map_err(not_json)?;
        }
        let label = |text: &str| {
            self.vocabulary
                .find(text)
                .ok_or_else(|| Error::input(format!("{} {}", quote(text), self.vocabulary.refusal())))
        };
        let mut answer = Vec::new();
        for (name, value) in members {
            if is_scalar(value) {
                answer.push((self.notation.read(&name, self.board())?, label(&scalar(value))?));
                continue;
            }
            let label = label(&name)?;
            for item in json::items(value).map_err(not_json)? {
                answer.push((self.notation.read(&scalar(item), self.board())?, label));
            }
        }
        Ok(answer)
    }

    /// `None` unless every row is a FEN of the board's size.
    fn read_fens(&self, rows: &[&'a str]) -> Result<Option<Vec<Labelled>>> {
        let mut answers = Vec::new();
        for row in rows {
            self.budget.check()?;
            let ranks = row.trim();
            let has_letters = matches!(self.vocabulary, Vocabulary::Kinds(_)) && !ranks.contains(char::is_whitespace);
            let fen = has_letters.then(|| Position::from_fen(ranks).ok()).flatten();
            let Some(fen) = fen.filter(|fen| fen.board().size() == self.board().size()) else { return Ok(None) };
            let mut answer = Vec::new();
            for (square, occupant) in fen.occupants() {
                let Occupant::Letter(letter) = occupant else { continue };
                let at = ranks.find(letter).unwrap_or(0);
                answer.push((square, self.mark(&ranks[at..at + letter.len_utf8()])?));
            }
            if fen.board().holes().any(|hole| self.board().contains(hole)) {
                return Err(self.text.error(ranks, "has a hole where the board has a square"));
            }
            answers.push(answer);
        }
        Ok(Some(answers))
    }

    /// What the slice `cell` of a drawn board stands for.
    fn mark(&self, cell: &str) -> Result<u32> {
        self.vocabulary.find_mark(cell).ok_or_else(|| self.text.error(cell, &self.vocabulary.refusal()))
    }

    /// `None` unless the rows are those of whole boards, and of the rules between them.
    fn read_boards(&self, rows: &[&'a str]) -> Result<Option<Vec<Labelled>>> {
        let is_graph = matches!(self.board().geometry(), Geometry::Graph(_));
        let Some((columns, height)) = self.board().size().filter(|_| !is_graph) else { return Ok(None) };
        let alphabet = match self.vocabulary {
            Vocabulary::Kinds(_) => Alphabet::new(is_one_mark, "#"),
            Vocabulary::Numbers => Alphabet::new(|cell| is_one_mark(cell) || number(cell).is_some(), "#"),
        };
        let takes_all_rows = |layout: Layout<'a>| (marks_in(&layout.rows) == marks_in(rows)).then_some(layout.grids);
        let size = (columns as usize, height as usize);
        let in_brackets = || {
            let list = List::find(self.text, rows, alphabet).filter(|list| marks_in(&list.rows) == marks_in(rows))?;
            find_all(self.text, &list.rows, size, alphabet, takes_all_rows)
        };
        let grids = find_all(self.text, rows, size, alphabet, takes_all_rows).or_else(in_brackets);
        grids.map(|grids| grids.iter().map(|grid| self.read_board(grid)).collect()).transpose()
    }

    fn read_board(&self, grid: &Grid<'a>) -> Result<Labelled> {
        self.budget.check()?;
        let (_, height) = grid.size();
        let mut answer = Vec::new();
        for (row, cells) in (1..=height as i64).rev().zip(grid.rows()) {
            for (column, cell) in (1..).zip(cells) {
                let square = Square::new(column, row);
                if !self.is_vacant(square, cell) {
                    answer.push((square, self.mark(cell)?));
                }
            }
        }
        Ok(answer)
    }

    /// Whether `cell` shows `square` as it is before the answer is put on the board.
    fn is_vacant(&self, square: Square, cell: &str) -> bool {
        let shows_position = match self.position.occupant(square) {
            Some(Occupant::Letter(letter)) => cell.parse() == Ok(letter),
            Some(_) => ["O", "@"].contains(&cell),
            None => cell == "#" && !self.board().contains(square),
        };
        let is_zero = cell == "0" && matches!(self.vocabulary, Vocabulary::Kinds(_));
        shows_position || is_zero || EMPTY_MARKS.contains(&cell)
    }
}

/// How many characters of `rows` are neither rules nor what sets cells apart.
fn marks_in(rows: &[&str]) -> usize {
    rows.iter().filter(|row| !is_rule(row)).flat_map(|row| row.chars()).filter(|&c| !is_gap(c)).count()
}

fn is_one_mark(cell: &str) -> bool {
    cell.parse().is_ok_and(|mark: char| mark.is_alphanumeric() || SYMBOLS.contains(mark) || mark == '@')
        || EMPTY_MARKS.contains(&cell)
}

/// `line` without the quotes that CSV puts round it.
fn unquoted(line: &str) -> &str {
    let line = line.trim();
    line.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(line)
}

/// The name that `word` stands for. One with a space is written in quotes, and its own quotes are then doubled.
fn name_in(word: &str) -> Cow<'_, str> {
    // A field of CSV comes without its outer quotes, but with the doubled ones.
    let name = unquoted(word);
    if name.contains('"') { name.replace("\"\"", "\"").into() } else { name.into() }
}

/// The words of `line`. A space within brackets or quotes, as in `(3, 2)` or `"New York"`, ends none.
fn words_with_pairs(line: &str) -> impl Iterator<Item = &str> {
    let mut is_in_brackets = false;
    let mut is_in_quotes = false;
    let ends_word = move |c: char| {
        is_in_quotes ^= c == '"';
        is_in_brackets = !is_in_quotes && (c == '(' || is_in_brackets && c != ')');
        c.is_whitespace() && !is_in_brackets && !is_in_quotes
    };
    line.split(ends_word).filter(|word| !word.is_empty())
}

/// What a JSON string holds, or the text of any other value.
fn scalar(value: &str) -> String {
    serde_json::from_str(value).unwrap_or_else(|_| value.to_owned())
}

fn not_json(error: serde_json::Error) -> Error {
    Error::input(format!("it is not the JSON of an answer: {error}"))
}
