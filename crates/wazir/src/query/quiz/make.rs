//! Making up the questions of a quiz.

use std::collections::{HashSet, VecDeque};
use std::ops::RangeInclusive;
use std::sync::{Arc, OnceLock};

use fastrand::Rng;

use super::command::Command;
use super::key::{Entry, MOST_QUESTIONS, MOST_ROWS, Quiz, folded};
use super::mix::{Mix, too_few};
use super::problem::{Problem, single_spaced};
use crate::engine::threads::spread;
use crate::error::quote;
use crate::query::parameter::SEED;
use crate::query::value::Value;
use crate::{Budget, Error, Result};

/// So many seeds in a row may give a puzzle that a pupil has already.
const PUZZLE_TRIES: usize = 200;
/// Among the first so many of them, a puzzle that another pupil has is not taken either.
const TRIES_FOR_A_NEW_PUZZLE: usize = 5;

/// How many questions to make up, and for whom. By default there are ten, which are for everyone.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct QuizOptions {
    questions: usize,
    names: Vec<String>,
    seed: u64,
    amounts: Option<RangeInclusive<i64>>,
}

impl Default for QuizOptions {
    fn default() -> Self {
        Self { questions: 10, names: Vec::new(), seed: 0, amounts: None }
    }
}

impl QuizOptions {
    /// Every option at its default.
    pub fn new() -> Self {
        Self::default()
    }

    /// Each pupil has so many questions.
    pub fn questions(self, questions: usize) -> Self {
        Self { questions, ..self }
    }

    /// Each of these pupils has other questions.
    pub fn names(self, names: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        Self { names: names.into_iter().map(|name| single_spaced(name.as_ref())).collect(), ..self }
    }

    /// Picks among the quizzes.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// The rows and the columns of a shift lie in this range. By default it is from 1 to three times the longer side.
    pub fn amounts(self, amounts: RangeInclusive<i64>) -> Self {
        Self { amounts: Some(amounts), ..self }
    }

    fn validate(&self) -> Result<()> {
        if self.questions == 0 {
            return Err(Error::input("a quiz needs at least one question"));
        }
        if self.questions > MOST_QUESTIONS {
            return Err(Error::limit(format!("a quiz has at most {MOST_QUESTIONS} questions, not {}", self.questions)));
        }
        if self.questions.saturating_mul(self.names.len()) > MOST_ROWS {
            return Err(Error::limit(format!(
                "a quiz has at most {MOST_ROWS} questions in all, not {} for each of {} pupils",
                self.questions,
                self.names.len()
            )));
        }
        let mut seen = HashSet::new();
        for name in &self.names {
            if name.is_empty() {
                return Err(Error::input("a pupil's name is empty"));
            }
            if !seen.insert(folded(name)) {
                return Err(Error::input(format!("two pupils have the name {}: add an initial to one", quote(name))));
            }
        }
        Ok(())
    }
}

impl Quiz {
    /// Makes up questions of one kind. `question` is the words of a command without its squares and amounts: `shift`,
    /// `moves`, `distance` or `path`, or `tour` or `place` with `--puzzle`. One text may hold all the words.
    ///
    /// No pupil has a question twice, and all have the same mix of easier and harder ones.
    ///
    /// # Errors
    /// If `question` is none of those, if the board has too few questions, if two pupils have one name, if the quiz is
    /// past a limit, or if `budget` runs out.
    pub fn new(question: &[impl AsRef<str>], options: &QuizOptions, budget: &Budget) -> Result<Self> {
        options.validate()?;
        let command = match question {
            [line] => Command::parse(line.as_ref())?,
            words => Command::from_words(words)?,
        };
        if options.amounts.is_some() && command.name != "shift" {
            return Err(Error::input("--amounts is for a quiz of shifts: leave it out"));
        }
        let mix = if command.has("puzzle") { None } else { Some(Mix::new(&command, options.amounts.clone())?) };
        let everyone = [String::new()];
        let names = if options.names.is_empty() { &everyone[..] } else { &options.names };
        let mut seeds = Rng::with_seed(options.seed);
        let mut puzzles_of_class = HashSet::new();
        let mut entries = Vec::new();
        for name in names {
            let random = &mut seeds.fork();
            let problems = match &mix {
                Some(mix) => mix.problems(options.questions, random, budget)?,
                None => puzzles(&command, options.questions, &mut puzzles_of_class, random, budget)?,
            };
            for (number, problem) in (1_usize..).zip(problems) {
                entries.push(Entry { name: name.clone(), question: number.to_string(), problem: Arc::new(problem) });
            }
        }
        Ok(Self { entries })
    }
}

/// `count` different puzzles that `command` makes. They are added to those `of_class`, which they avoid if they can.
fn puzzles(
    command: &Command,
    count: usize,
    of_class: &mut HashSet<String>,
    random: &mut Rng,
    budget: &Budget,
) -> Result<Vec<Problem>> {
    // The command's own seed picks among the quizzes too.
    let own_seed = command.query(None)?.given.natural(SEED).unwrap_or(0);
    // The options that choose a puzzle are not needed to solve it.
    let option = if command.name == "tour" { "clues" } else { "regions" };
    let solving = command.clone().with_board_options_only().with(option, "-");
    let mut own = HashSet::new();
    let mut problems = Vec::new();
    let mut failed_tries = 0;
    let mut waiting = VecDeque::new();
    while problems.len() < count {
        if failed_tries == PUZZLE_TRIES {
            return Err(too_few(problems.len(), count));
        }
        if waiting.is_empty() {
            let seeds: Vec<u64> = (problems.len()..count).map(|_| own_seed.wrapping_add(random.u64(..))).collect();
            waiting = make_each(command, &seeds, budget)?.into();
        }
        let Some(puzzle) = waiting.pop_front() else { break };
        let is_new = of_class.insert(puzzle.clone());
        if (is_new || failed_tries >= TRIES_FOR_A_NEW_PUZZLE) && own.insert(puzzle.clone()) {
            problems.push(Problem::solve(&solving, &puzzle, budget)?);
            failed_tries = 0;
        } else {
            failed_tries += 1;
        }
    }
    Ok(problems)
}

/// The puzzle that `command` makes from each of `seeds`, on all threads. If several fail, the first one's error counts.
fn make_each(command: &Command, seeds: &[u64], budget: &Budget) -> Result<Vec<String>> {
    let make = |seed: u64, budget: &Budget| {
        let made = command.clone().with("seed", &seed.to_string()).query(None)?.run(budget)?;
        let Value::Puzzle(puzzle) = made.value() else {
            let reason = made.value().reason().map(|reason| reason.message(&made.notation())).unwrap_or_default();
            return Err(Error::input(format!("there is no such puzzle: {reason}")));
        };
        Ok(puzzle.clone())
    };
    let results = vec![OnceLock::new(); seeds.len()];
    let mut budgets = vec![budget.clone().threads(1); budget.thread_count()];
    let finished = spread(&mut budgets, seeds.len(), budget, |budget, task| {
        results[task].get_or_init(|| make(seeds[task], budget)).clone().map(drop)
    });
    let puzzles = results.into_iter().map_while(OnceLock::into_inner).collect::<Result<_>>()?;
    finished.map(|()| puzzles)
}
