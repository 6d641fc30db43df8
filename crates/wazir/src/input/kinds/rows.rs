//! Rows of a square and its label, such as `a1,king`.

use super::reader::{KindsReader, Labelled, name_in, words_with_pairs};
use crate::input::fields::Splitter;
use crate::{Result, Square};

impl<'a> KindsReader<'a> {
    /// The answer that `rows` make. A further one begins where the first square comes again after an empty line.
    pub(super) fn read_rows(&self, rows: &[&'a str]) -> Result<Vec<Labelled>> {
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
    pub(super) fn read_row(&self, row: &'a str) -> Result<(Square, &'a str)> {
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
}
