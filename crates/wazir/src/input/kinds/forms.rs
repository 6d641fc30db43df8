//! Telling which form a text has, and which of its lines are only remarks.

use super::reader::{KindsReader, Labelled};
use crate::input::line::after_lines;
use crate::input::text::lines;
use crate::{Error, Geometry, Result};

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
}
