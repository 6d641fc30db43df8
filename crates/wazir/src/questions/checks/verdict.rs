//! The verdict on all the answers in a text.

use super::answers::{Answer, Answers};
use super::squares::{PuzzleRule, wrong_start};
use super::{CheckOptions, Fault, FaultKind};
use crate::{Budget, Error, Mover, Notation, Result, Square};

/// What [`Mover::check_text`] finds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Verdict {
    answers: Answers,
    /// The index of the answer with the fault, or 0.
    index: usize,
    fault: Option<Fault>,
}

impl Verdict {
    /// The first fault of the first answer that has one, or `None` if all are right.
    pub fn fault(&self) -> Option<&Fault> {
        self.fault.as_ref()
    }

    /// The number of the answer with the fault, from 1; or 1 if all are right.
    pub fn answer(&self) -> usize {
        self.index + 1
    }

    /// The squares of that answer. If a move number is repeated or skipped, they are those before it.
    pub fn squares(&self) -> &[Square] {
        &self.answers.answers[self.index].squares
    }

    /// The same, without copying them.
    pub(crate) fn into_squares(mut self) -> Vec<Square> {
        self.answers.answers.swap_remove(self.index).squares
    }

    /// Whether that answer is a grid whose first move number is 0.
    pub(crate) fn counts_from_zero(&self) -> bool {
        self.answers.answers[self.index].counts_from_zero
    }

    /// All that was read.
    pub fn answers(&self) -> &Answers {
        &self.answers
    }
}

impl Mover {
    /// Reads the routes or placements in `text`, in any form of [`input`](crate::input), and checks each.
    ///
    /// ```
    /// use wazir::checks::{CheckOptions, FaultKind};
    /// use wazir::{Board, Budget, Mover, Notation, Piece};
    ///
    /// let knight = Mover::new(Piece::knight(), Board::new(4, 3)?)?;
    /// let grid = "1 4 7 10\n12 9 2 5\n3 6 11 7";
    /// let tour = CheckOptions::new().tour(true);
    /// let verdict = knight.check_text(grid, &Notation::default(), &tour, &Budget::default())?;
    /// assert_eq!(verdict.fault().map(|fault| fault.kind()), Some(FaultKind::RepeatedNumber));
    /// # Ok::<(), wazir::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the text cannot be read whole or has two readings that nothing decides, and as [`check`](Self::check).
    pub fn check_text(
        &self,
        text: &str,
        notation: &Notation,
        options: &CheckOptions,
        budget: &Budget,
    ) -> Result<Verdict> {
        self.check_text_with(text, notation, options, &|_| None, budget)
    }

    /// As [`check_text`](Self::check_text), and then by the rule of a puzzle.
    pub(crate) fn check_text_with(
        &self,
        text: &str,
        notation: &Notation,
        options: &CheckOptions,
        rule: PuzzleRule,
        budget: &Budget,
    ) -> Result<Verdict> {
        options.validate(self.board())?;
        if !options.name_column.is_empty() {
            return Err(Error::input("only a report has names: add --report, or leave out --name-column"));
        }
        let answers = self.answers_in(text, notation, options, budget)?;
        let in_answers_notation = |error: Error| Error::new(error.kind(), error.message(&answers.notation()));
        for (index, answer) in answers.answers.iter().enumerate() {
            let fault = self.check_answer(answer, options, rule, budget).map_err(in_answers_notation)?;
            if fault.is_some() {
                return Ok(Verdict { answers, index, fault });
            }
        }
        Ok(Verdict { answers, index: 0, fault: None })
    }

    /// The earliest fault of `answer`. A wrong move number comes after any fault of the moves before it.
    pub(super) fn check_answer(
        &self,
        answer: &Answer,
        options: &CheckOptions,
        rule: PuzzleRule,
        budget: &Budget,
    ) -> Result<Option<Fault>> {
        budget.check()?;
        let Some(misnumbered) = &answer.misnumbered else {
            return self.check_with(&answer.squares, options, rule, budget);
        };
        if options.is_placement() || answer.squares.is_empty() {
            return Ok(Some(misnumbered.clone()));
        }
        let is_of_a_move = |fault: &Fault| matches!(fault.kind(), FaultKind::IllegalMove | FaultKind::RepeatedSquare);
        let earlier = self.check_route(&answer.squares, options, budget)?.filter(is_of_a_move);
        Ok(wrong_start(&answer.squares, options).or(earlier).or_else(|| Some(misnumbered.clone())))
    }
}
