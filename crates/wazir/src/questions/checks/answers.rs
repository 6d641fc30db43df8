//! The answers in a text, once the piece's moves have settled what the text alone leaves open.

use super::ambiguity::Resolver;
use super::squares::no_piece;
use super::{CheckOptions, Fault, FaultKind};
use crate::input::{Ambiguity, Goal, Reader, Text, Written, parts};
use crate::{Budget, Mover, Notation, Result, Square};

/// The routes or placements in a text, from [`Verdict::answers`](super::Verdict::answers).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Answers {
    pub(super) answers: Vec<Answer>,
    notation: Notation,
    note: Option<String>,
    column: Option<String>,
}

/// One route or placement.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Answer {
    pub(super) squares: Vec<Square>,
    /// A move number that is repeated or left out. The squares are then those before it.
    pub(super) misnumbered: Option<Fault>,
    /// It is a grid whose first move number is 0.
    pub(super) counts_from_zero: bool,
}

impl Answers {
    /// The squares of each answer. There is always one: an empty text is an answer without squares.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &[Square]> {
        self.answers.iter().map(|answer| &answer.squares[..])
    }

    /// The notation of the first square, in which to answer.
    pub fn notation(&self) -> Notation {
        self.notation
    }

    /// Which lines were ignored, and how the text was taken if it could also be read another way.
    pub fn note(&self) -> Option<&str> {
        self.note.as_deref()
    }

    /// The heading of the column that was read, if the text is a table of several.
    pub fn column(&self) -> Option<&str> {
        self.column.as_deref()
    }
}

impl Mover {
    pub(super) fn answers_in(
        &self,
        text: &str,
        notation: &Notation,
        options: &CheckOptions,
        budget: &Budget,
    ) -> Result<Answers> {
        let _memory = budget.reserve(text.len() as u64)?;
        let text = &Text::new(text).with_framed_hexagons(self.board(), notation);
        let reader = Reader {
            text,
            board: self.board(),
            notation: *notation,
            goal: if options.is_placement() { Goal::Placement } else { Goal::Route },
            letters: &self.letters(),
            each_line: options.each_line,
            format: options.input_format,
            budget,
        };
        let mut reading = reader.read(options.skip as usize, options.column.as_deref())?;
        if reading.answers.is_empty() {
            if (options.peaceful || options.attacks.is_some()) && options.pieces != Some(0) {
                return Err(no_piece());
            }
            reading.answers.push(Written::default());
        }
        let notation = reading.notation.unwrap_or(*notation);
        let mut resolver = Resolver { mover: self, options, text, notation, budget, notes: reading.notes };
        for further in &reading.further_moves {
            resolver.require_harmless(further)?;
        }
        let mut answers = Vec::new();
        for written in reading.answers {
            budget.check()?;
            resolve(written, &mut resolver, &mut answers)?;
        }
        resolver.notes.dedup();
        let note = Some(resolver.notes.join("; ")).filter(|note| !note.is_empty());
        Ok(Answers { answers, notation, note, column: reading.column })
    }

    /// The marks that stand for the piece in a drawing: its initial, and its letter and symbols in chess.
    fn letters(&self) -> String {
        let name = self.piece().to_string();
        let mut letters = String::from(match name.as_str() {
            "king" => "♔♚",
            "queen" => "♕♛",
            "rook" => "♖♜",
            "bishop" => "♗♝",
            "knight" => "Nn♘♞",
            "pawn" => "♙♟",
            _ => "",
        });
        if let Some(initial) = name.chars().next().filter(char::is_ascii_alphabetic) {
            letters.extend([initial.to_ascii_uppercase(), initial.to_ascii_lowercase()]);
        }
        letters
    }
}

/// Adds to `answers` the one or more that are `written`.
fn resolve(written: Written, resolver: &mut Resolver, answers: &mut Vec<Answer>) -> Result<()> {
    let Written { mut squares, ambiguity, mut counts_from_zero } = written;
    let mut misnumbered = None;
    match ambiguity {
        Ambiguity::Unplaced(error) if resolver.mover.position().occupant_count() > 0 => return Err(error),
        Ambiguity::Blank(error) if resolver.options.pieces != Some(0) => return Err(error),
        Ambiguity::Groups(groups) if resolver.are_several(&squares, &groups)? => {
            answers.extend(parts(&squares, &groups).map(|part| Answer { squares: part.to_vec(), ..Answer::default() }));
            return Ok(());
        }
        Ambiguity::Zero(zero) if !resolver.zero_is_start(&squares, zero)? => {
            squares.remove(0);
            counts_from_zero = false;
        }
        Ambiguity::Repeated(number, both) => {
            let words = format!("the number {number} is on both {{}} and {{}}");
            misnumbered = Some(Fault::new(FaultKind::RepeatedNumber, Some(squares.len()), &both, &words));
        }
        Ambiguity::Skipped(number, next) => {
            let words = format!("the number {number} is on no square, but a higher one is on {{}}");
            misnumbered = Some(Fault::new(FaultKind::SkippedNumber, Some(squares.len()), &[next], &words));
        }
        _ => {}
    }
    answers.push(Answer { squares, misnumbered, counts_from_zero });
    Ok(())
}
