//! Checks of answers whose pieces are of several kinds. Reading them is the same for every question, which adds only
//! its own rule.

use std::sync::Arc;

use super::squares::{no_piece, wrong_squares};
use super::{CheckOptions, Fault, FaultKind};
use crate::input::{KindsReader, Labelled, Text, Vocabulary};
use crate::placements::{Arrangement, PieceKind};
use crate::{Budget, Mover, Notation, Result, Square};

/// Finds the first fault of an arrangement whose pieces stand on empty squares of the board, one to a square.
pub(crate) type FindFault = Box<dyn Fn(&Arrangement, &Budget) -> Result<Option<Fault>>>;

/// What a question asks of an arrangement.
pub(crate) struct ArrangementRule {
    /// The kinds that it may have, or `None` for any colours.
    pub kinds: Option<Vec<PieceKind>>,
    pub find_fault: FindFault,
}

/// An arrangement as it was read, and its first fault.
pub(crate) type Checked = (Arrangement, Option<Fault>);

impl ArrangementRule {
    /// Reads each answer in `text`, and checks it by this rule and by the `with` and `forbid` of `options`.
    pub fn check_text(
        &self,
        mover: &Mover,
        text: &str,
        notation: &Notation,
        options: &CheckOptions,
        budget: &Budget,
    ) -> Result<Vec<Checked>> {
        // A square and its kind may take as little as one byte of the text.
        let _memory = budget.reserve(48 * text.len() as u64)?;
        let reader = KindsReader {
            text: &Text::new(text).with_framed_hexagons(mover.board(), notation),
            position: mover.position(),
            notation: *notation,
            vocabulary: &self.vocabulary(),
            each_line: options.each_line,
            budget,
        };
        let check = |answer: Labelled| {
            budget.check()?;
            let arrangement = self.arrangement(&answer);
            let has_no_piece = self.has_no_piece(&answer);
            let squares: Vec<Square> = answer.into_iter().map(|(square, _)| square).collect();
            let fault = self.check(mover, &arrangement, &squares, options, budget)?;
            if fault.is_none() && has_no_piece && options.pieces != Some(0) {
                return Err(no_piece());
            }
            Ok((arrangement, fault))
        };
        reader.read(options.skip as usize)?.into_iter().map(check).collect()
    }

    /// The first fault of `arrangement`, whose `squares` are listed as often as they were written.
    pub fn check(
        &self,
        mover: &Mover,
        arrangement: &Arrangement,
        squares: &[Square],
        options: &CheckOptions,
        budget: &Budget,
    ) -> Result<Option<Fault>> {
        let fault = match mover.repeated(squares)? {
            Some(twice) if self.kinds.is_none() => {
                Some(Fault::new(FaultKind::RepeatedSquare, None, twice.squares(), "square {} is coloured twice"))
            }
            None => wrong_squares(squares, options),
            fault => fault,
        };
        if fault.is_some() { Ok(fault) } else { (self.find_fault)(arrangement, budget) }
    }

    /// Whether `answer` is a placement of nothing, or of blockers alone.
    fn has_no_piece(&self, answer: &Labelled) -> bool {
        let Some(kinds) = &self.kinds else { return false };
        answer.iter().all(|&(_, kind)| matches!(kinds[kind as usize], PieceKind::Blocker))
    }

    fn vocabulary(&self) -> Vocabulary {
        let Some(kinds) = &self.kinds else { return Vocabulary::Numbers };
        Vocabulary::Kinds(kinds.iter().map(PieceKind::to_string).zip(PieceKind::marks(kinds)).collect())
    }

    fn arrangement(&self, answer: &Labelled) -> Arrangement {
        if let Some(kinds) = &self.kinds {
            let pieces = answer.iter().map(|&(square, kind)| (square, kind as usize));
            return Arrangement::of(kinds, pieces, &Arc::default());
        }
        let mut sorted = answer.clone();
        sorted.sort_unstable_by_key(|&(_, colour)| colour);
        let class = |class: &[(Square, u32)]| {
            let (_, colour) = class[0];
            (PieceKind::Colour(colour), class.iter().map(|&(square, _)| square).collect())
        };
        Arrangement::new(sorted.chunk_by(|one, other| one.1 == other.1).map(class))
    }
}
