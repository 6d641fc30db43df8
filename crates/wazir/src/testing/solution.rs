//! What a front end provides so that a solution can be tested: a way to run a program, or to call a function.

use std::time::Duration;

use serde::Deserialize;
use serde_json::Value;

use super::case::Argument;

/// How one run of a program, or one call of a function, ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ending {
    /// By itself, and well.
    Finished,
    /// By itself, and badly. The text is its error message, or how it ended.
    Crashed(String),
    /// It was stopped, since it gave no further answer for its time limit.
    TimedOut,
    /// It was stopped, since it printed far more than answers.
    Flooded,
    /// It could not be started, for this reason.
    NotStarted(String),
}

impl Ending {
    /// Whether the solution came to an end without being stopped.
    pub(super) fn is_by_itself(&self) -> bool {
        matches!(self, Self::Finished | Self::Crashed(_))
    }
}

/// What a program is given for one run.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Input {
    /// Its arguments.
    pub arguments: Vec<String>,
    /// Its standard input.
    pub text: String,
    /// How many cases these hold, which bounds a sensible output.
    pub cases: usize,
}

/// What came of one run of a program, or of one call of a function.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Output {
    /// The program's standard output, or the function's value as text.
    pub text: String,
    /// How it ended.
    pub ending: Ending,
}

/// What came of one call of a function, as JSON has it.
#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Returned {
    Value(Value),
    /// It threw this.
    Error(String),
}

impl Output {
    /// The output of a call from a `line` of JSON: `{"value": 6}`, or `{"error": "…"}` if it threw.
    pub fn of_call(line: &str) -> Option<Self> {
        Some(match serde_json::from_str(line).ok()? {
            Returned::Value(Value::String(text)) => Self { text, ending: Ending::Finished },
            Returned::Value(value) => Self { text: value.to_string(), ending: Ending::Finished },
            Returned::Error(words) => Self { text: String::new(), ending: Ending::Crashed(words) },
        })
    }
}

/// The arguments of one call of a function.
pub type Call = Vec<Argument>;

/// A solution that reads text and prints text.
pub trait Program {
    /// Runs the program afresh for each of `inputs`, side by side if it can, and returns their outputs in order.
    ///
    /// A run is stopped once `timeout` passes, besides the time to start, without more output. After a run that
    /// was stopped, or when the test's budget has run out, the later inputs may be left out.
    fn run(&mut self, inputs: &[Input], timeout: Duration) -> Vec<Output>;

    /// The arguments that its user gave it. They may hold placeholders such as `{start}`.
    fn arguments(&self) -> &[String] {
        &[]
    }
}

/// A solution that is called with a case and returns the answer.
pub trait Function {
    /// Makes each list of calls in a fresh state if it can, and returns an output for each call.
    ///
    /// A call is stopped after `timeout`. A list ends early at a call that was stopped or that ended the
    /// process. After such a list, or when the test's budget has run out, the later lists may be left out.
    fn call(&mut self, lists: &[Vec<Call>], timeout: Duration) -> Vec<Vec<Output>>;
}
