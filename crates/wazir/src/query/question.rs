//! What makes a question: its spelling, its parameters, how it is answered and how that is drawn.

use std::fmt;

use super::formats::Format;
use super::given::Given;
use super::parameter::Parameter;
use super::report::Report;
use super::value::Value;
use crate::checks::ArrangementRule;
use crate::diagram::Diagram;
use crate::questions::options::Options;
use crate::{Budget, Result};

/// A function that answers a question.
type Solve = fn(&Given, &Budget) -> Result<Report>;
/// A function that draws the value that answered a question.
type Draw = fn(&Given, &Value, &Budget) -> Result<Diagram>;
/// A function that says what a check asks of pieces of several kinds.
type Judge = fn(&Given) -> Result<ArrangementRule>;

/// What a [`Query`](super::Query) asks. Finding, counting and listing are a question each.
///
/// A program holds the code of only those questions that it names, or of all if it calls
/// [`find`](Self::find).
#[derive(Clone, Copy)]
pub struct Question {
    /// Its command, `PIECE` if it takes one, and the flags that tell it from the command's other questions.
    pub(super) spelling: &'static str,
    /// The parameters that must be given.
    pub(super) needs: &'static [Parameter],
    /// The parameters of its struct of options.
    pub(super) options: &'static [Parameter],
    /// Those of `options` that mean nothing to this question.
    pub(super) left_out: &'static [Parameter],
    /// Its other optional parameters.
    pub(super) takes: &'static [Parameter],
    /// The parameters whose arguments JSON and CSV repeat beside the answer.
    pub(super) repeats: &'static [Parameter],
    /// The formats of its answer besides text, JSON and CSV.
    pub(super) formats: &'static [Format],
    /// Whether it is a count that can keep its work in a work folder.
    pub(super) keeps_work: bool,
    /// Set if it checks pieces of several kinds, so that a report reads and judges them as it does.
    pub(super) judge: Option<Judge>,
    pub(super) run: Solve,
    pub(super) draw: Draw,
}

impl Question {
    /// A question with no parameters yet.
    pub(super) const fn new(spelling: &'static str, run: Solve, draw: Draw) -> Self {
        Self {
            spelling,
            needs: &[],
            options: &[],
            left_out: &[],
            takes: &[],
            repeats: &[],
            formats: &[],
            keeps_work: false,
            judge: None,
            run,
            draw,
        }
    }

    /// Sets the parameters that must be given. They are repeated too, unless `repeating` then says otherwise.
    pub(super) const fn needing(self, needs: &'static [Parameter]) -> Self {
        Self { needs, repeats: needs, ..self }
    }

    /// Gives it a parameter for each field of `T`, which its functions read with [`Given::options`].
    pub(super) const fn with_options<T: Options>(self) -> Self {
        Self { options: T::PARAMETERS, ..self }
    }

    pub(super) const fn leaving_out(self, left_out: &'static [Parameter]) -> Self {
        Self { left_out, ..self }
    }

    pub(super) const fn taking(self, takes: &'static [Parameter]) -> Self {
        Self { takes, ..self }
    }

    pub(super) const fn repeating(self, repeats: &'static [Parameter]) -> Self {
        Self { repeats, ..self }
    }

    pub(super) const fn also_as(self, formats: &'static [Format]) -> Self {
        Self { formats, ..self }
    }

    pub(super) const fn keeping_work(self) -> Self {
        Self { keeps_work: true, ..self }
    }

    pub(super) const fn judging(self, judge: Judge) -> Self {
        Self { judge: Some(judge), ..self }
    }

    /// The picture of a `value` that answers it.
    pub(super) fn picture(&self, given: &Given, value: &Value, budget: &Budget) -> Result<Diagram> {
        let diagram = (self.draw)(given, value, budget)?;
        #[cfg(feature = "pdf")]
        if let Some(words) = super::wording::wording(self.spelling, self.parameters(), given) {
            return Ok(diagram.reworded(words));
        }
        Ok(diagram)
    }

    /// The command that asks it, such as `tour`.
    pub fn command(&self) -> &'static str {
        self.spelling.split(' ').next().unwrap_or_default()
    }

    /// The flags that tell it from the other questions of its command, such as `count`.
    pub(super) fn flags(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.spelling.split(" --").skip(1)
    }

    /// Its command and flags for a message, such as `tour --count`.
    pub(super) fn title(&self) -> String {
        self.spelling.replace(" PIECE", "")
    }

    /// Its parameters, with those that it needs first. An answer is best written in the notation of
    /// the first that is given a square.
    pub fn parameters(&self) -> impl Iterator<Item = Parameter> + use<> {
        self.needs.iter().copied().chain(self.optional_parameters())
    }

    /// The parameters that need not be given. Stored work folders depend on their order.
    pub(super) fn optional_parameters(&self) -> impl Iterator<Item = Parameter> + use<> {
        let left_out = self.left_out;
        let options = self.options.iter().filter(move |option| !left_out.contains(option));
        options.chain(self.takes).copied()
    }

    /// Whether it cannot be asked without `parameter`.
    pub fn needs(&self, parameter: Parameter) -> bool {
        self.needs.contains(&parameter)
    }

    /// The formats of its answer besides text, JSON and CSV.
    pub fn formats(&self) -> &'static [Format] {
        self.formats
    }
}

impl PartialEq for Question {
    fn eq(&self, other: &Self) -> bool {
        self.spelling == other.spelling && self.needs == other.needs
    }
}

impl Eq for Question {}

impl fmt::Debug for Question {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Question({})", self.spelling)
    }
}
