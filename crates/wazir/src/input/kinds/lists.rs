//! Lists of squares after their labels, such as `king: a1 c1; rook: b3`.

use super::reader::{KindsReader, Labelled, words_with_pairs};
use super::vocabulary::Vocabulary;
use crate::input::fields::unquoted;
use crate::{Error, Result};

impl<'a> KindsReader<'a> {
    pub(super) fn starts_with_label(&self, line: &str) -> bool {
        let label = unquoted(line.trim()).split_once(':').map(|(label, _)| label.trim());
        label.is_some_and(|label| self.vocabulary.find(label).is_some())
    }

    pub(super) fn read_lists(&self, rows: &[&'a str]) -> Result<Vec<Labelled>> {
        let mut answers = Vec::new();
        // The label of each line that has only one.
        let mut sole_labels = Vec::new();
        for row in rows {
            self.budget.check()?;
            let (labels, answer) = self.read_list(unquoted(row.trim()))?;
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
}
