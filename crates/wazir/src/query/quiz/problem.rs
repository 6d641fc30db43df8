//! One question of a quiz, with its right answer.

use super::command::Command;
use crate::query::answer::Answer;
use crate::query::formats::Format;
use crate::query::parameter::{ATTACKS, Argument};
use crate::query::question::Question;
use crate::query::run::Query;
use crate::query::value::Value;
use crate::{Budget, Error, Result};

/// What stands between the rows of a puzzle in a key.
pub(super) const ROW_SEPARATOR: &str = " / ";
/// The parameters of a search that only choose among its right answers.
const CHOICES: &[&str] = &["seed", "explain"];

#[derive(Debug)]
pub(super) struct Problem {
    /// The command, as a key holds it.
    pub command: String,
    /// The puzzle on one line, or nothing.
    pub puzzle: String,
    pub query: Query,
    pub answer: Answer,
    /// The answer as the command line prints it.
    pub answer_text: String,
    /// The check that a reply must pass, where several may be right. It lacks only the text.
    pub check: Option<Query>,
}

impl Problem {
    /// Answers `command`. The rows of its `puzzle`, if it has one, are on lines or between slashes.
    pub fn solve(command: &Command, puzzle: &str, budget: &Budget) -> Result<Self> {
        budget.check()?;
        let rows: Vec<String> = puzzle.trim().split(['/', '\n']).map(single_spaced).collect();
        let puzzle = rows.join(ROW_SEPARATOR);
        let query = command.query(Some(rows.join("\n").as_str()).filter(|_| !puzzle.is_empty()))?;
        let answer = query.run(budget)?;
        let check = match answer.value() {
            Value::Number(_) | Value::Fraction(_) | Value::Infinite => None,
            Value::Square(_) | Value::Squares(_) | Value::Empty(_) | Value::None(_) => None,
            Value::Route(_) if query.question == Question::PATH => Some(check(&query, "shortest")?),
            Value::Tour(_) => Some(check(&query, "tour")?),
            Value::Placement(placement) => {
                let kind = if command.name == "cover" { "cover" } else { "peaceful" };
                if command.value("pieces").is_some_and(|pieces| pieces.trim().parse::<u64>().is_err()) {
                    return Err(Error::input("a placement can be marked only if --pieces is one number"));
                }
                Some(check(&query, kind)?.with("pieces", Argument::Natural(placement.len() as u64))?)
            }
            Value::Unproven { error, .. } => return Err(error.clone()),
            Value::Puzzle(_) => {
                return Err(Error::input(
                    "another release may make another puzzle of it: put the puzzle itself in the key, as `wazir quiz` \
                     does",
                ));
            }
            _ => {
                return Err(Error::input(
                    "its answer cannot be marked: ask for a number, squares, a shortest route, a tour or a placement",
                ));
            }
        };
        let answer_text = written(&answer, budget)?;
        Ok(Self { command: command.to_string(), puzzle, query, answer, answer_text, check })
    }

    pub fn is_puzzle(&self) -> bool {
        !self.puzzle.is_empty()
    }

    /// The piece's name, or nothing for a question without one.
    pub fn piece_name(&self) -> &str {
        self.query.given.mover.as_ref().and_then(|mover| mover.piece().name()).unwrap_or_default()
    }

    /// How the answer is worked out, if that can be told in a few lines.
    pub fn working(&self, budget: &Budget) -> Option<String> {
        let question = self.query.question;
        if question == Question::DISTANCE {
            let path = Query { question: Question::PATH, given: self.query.given.clone() }.run(budget).ok()?;
            let route = written(&path, budget).ok()?;
            return matches!(self.answer.value(), Value::Number(_)).then(|| format!("A shortest route is {route}."));
        }
        if ![Question::SHIFT, Question::MOVES, Question::COUNT_MOVES].contains(&question) {
            return None;
        }
        // Only a leaper's moves can be explained, so a rider's are listed.
        match self.query.clone().with("explain", Argument::Flag(true)).and_then(|query| query.run(budget)) {
            Ok(explained) => explained.notes().next().map(str::to_owned),
            Err(_) if question == Question::COUNT_MOVES => {
                let moves = Query { question: Question::MOVES, given: self.query.given.clone() }.run(budget).ok()?;
                Some(format!("Its moves are {}.", written(&moves, budget).ok()?))
            }
            Err(_) => None,
        }
    }
}

/// The check of a reply to `query`, with its conditions and the `flag` that says what kind of answer is wanted.
fn check(query: &Query, flag: &str) -> Result<Query> {
    let mut check = Query::new(Question::CHECK_TEXT, query.given.mover()?).notation(query.given.notation);
    for (parameter, argument) in query.given.arguments.iter() {
        // The number of pieces is taken from the answer.
        if !CHOICES.contains(&parameter.name()) && parameter.name() != "pieces" {
            let unmarkable = |_| Error::input(format!("no reply can be checked for --{}", parameter.long_name()));
            check = check.with(parameter.name(), argument.clone()).map_err(unmarkable)?;
        }
    }
    // A number of attacks stands in place of peace.
    check.with(flag, Argument::Flag(query.given.get(ATTACKS).is_none()))
}

fn written(answer: &Answer, budget: &Budget) -> Result<String> {
    let mut bytes = Vec::new();
    match answer.write::<Box<dyn std::error::Error>>(&mut bytes, Format::Text, "none", budget) {
        Ok(()) => Ok(String::from_utf8_lossy(&bytes).trim_end().to_owned()),
        Err(error) => Err(Error::input(error.to_string())),
    }
}

/// `text` on one line, with one space between its words.
pub(super) fn single_spaced(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}
