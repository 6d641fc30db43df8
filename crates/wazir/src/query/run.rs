//! A question with all that it is given.

use std::sync::Arc;

use super::answer::Answer;
use super::given::Given;
use super::parameter::{Argument, DISTINCT, Parameter, SHARD, WITH};
use super::question::Question;
use super::value::Value;
use crate::diagram::Diagram;
use crate::error::quote;
use crate::questions::work_dir::Identity;
use crate::{Budget, Error, Mover, Notation, Position, Result, Square};

/// A [`Question`] about a piece in a position, with its arguments. It is cheap to clone.
#[derive(Clone, Debug)]
#[must_use]
pub struct Query {
    pub(super) question: Question,
    pub(super) given: Given,
}

impl Query {
    /// `question` about `mover`, with no arguments yet.
    pub fn new(question: Question, mover: &Mover) -> Self {
        let mut query = Self::without_piece(question, mover.position());
        query.given.mover = Some(mover.clone());
        query
    }

    /// For a shift, for attacks, and for the moves of a FEN's own piece.
    pub fn without_piece(question: Question, position: &Position) -> Self {
        let notation = Notation::for_board(position.board());
        let given = Given { position: position.clone(), mover: None, notation, arguments: Arc::default() };
        Self { question, given }
    }

    /// Gives `argument` to the parameter `name`, in place of any before.
    ///
    /// # Errors
    /// If the question has no such parameter, or that takes another kind of argument.
    pub fn with(mut self, name: &str, argument: Argument) -> Result<Self> {
        let fits = |parameter: &Parameter| parameter.name() == name && parameter.kind() == argument.kind();
        let Some(parameter) = self.question.parameters().find(fits) else {
            let question = self.question.spelling;
            return Err(Error::input(format!("`{question}` takes no {} of this kind", quote(name))));
        };
        Arc::make_mut(&mut self.given.arguments).push((parameter, argument));
        Ok(self)
    }

    /// Writes the squares of the answer and of its picture in `notation`.
    pub fn notation(mut self, notation: Notation) -> Self {
        self.given.notation = notation;
        self
    }

    /// What it asks.
    pub fn question(&self) -> Question {
        self.question
    }

    /// Ways in which it may not mean what its asker thinks. These are worth saying before a long search.
    pub fn warnings(&self) -> impl Iterator<Item = String> + use<> {
        let mut warnings = Vec::new();
        if let Some(mover) = &self.given.mover {
            warnings.extend(mover.piece().warning(mover.board().has_hexagons()));
        }
        if self.question.parameters().any(|parameter| parameter == WITH) {
            warnings.extend(standing_pieces(&self.given));
        }
        warnings.into_iter()
    }

    /// Answers it.
    ///
    /// # Errors
    /// If something that it needs is not given, if `budget` has a work folder that it would not use, or as the method
    /// of [`Mover`] that it stands for. A search that gives up with something in hand answers [`Value::Unproven`].
    pub fn run(&self, budget: &Budget) -> Result<Answer> {
        #[cfg(feature = "system")]
        if budget.has_unopened_folder() {
            self.question.refuse_work_dir()?;
        }
        let budget = match &self.given.mover {
            Some(mover) if self.question.keeps_work => &mover.asking(|| self.identity(), budget)?,
            _ => budget,
        };
        let budget = if self.given.flag(DISTINCT) { &budget.keeping_symmetries() } else { budget };
        let report = (self.question.run)(&self.given, budget)?.with_symmetries(budget.symmetries());
        #[cfg(feature = "system")]
        if let Some(folder) = budget.folder() {
            folder.check_resumed()?;
        }
        let mut given = self.given.clone();
        if let Some(notation) = report.notation {
            given.notation = notation;
        }
        Ok(Answer { question: self.question, given, report })
    }

    /// The question as a work folder knows it, whatever the notation.
    fn identity(&self) -> Identity {
        let mut identity = Identity::new(self.question.spelling);
        for parameter in self.question.parameters() {
            let text = self.given.get(parameter).and_then(|argument| argument.written(&Notation::default()));
            let is_whole_shard = parameter == SHARD && text.as_deref() == Some("1/1");
            if !is_whole_shard {
                identity = identity.option(&parameter.long_name(), text);
            }
        }
        identity
    }

    /// The picture of a `value` that answered it once, and was kept without its [`Answer`].
    ///
    /// # Errors
    /// As [`Answer::diagram`].
    pub fn diagram(&self, value: &Value, budget: &Budget) -> Result<Diagram> {
        self.question.picture(&self.given, value, budget)
    }
}

/// A warning if the FEN has pieces of the kind to be placed, since they are not among those.
fn standing_pieces(given: &Given) -> Option<String> {
    let piece = given.mover.as_ref()?.piece();
    let position = &given.position;
    let is_alike = |square: &Square| position.piece_on(*square).is_ok_and(|standing| standing == *piece);
    let first = position.occupants().into_iter().map(|(square, _)| square).find(is_alike)?;
    Some(format!(
        "the FEN's {piece} on {} only blocks, and attacks nothing: to have it among the pieces, give its square \
         to --with in place of the FEN",
        given.notation.write(first)
    ))
}
