//! A function that answers from a record.
//!
//! The library waits for each call, and a browser cannot wait for another thread. But a test depends only on the
//! outputs that it gets. So it is run from its start for each round of calls, and cancelled at the first new round.

use std::time::Duration;

use serde::Deserialize;
use wazir::Budget;
use wazir::testing::{Call, Ending, Function, Output};

/// What came of one list of calls.
#[derive(Deserialize)]
pub struct Run {
    /// A line of JSON for each call that returned or threw.
    lines: Vec<String>,
    /// Why the next call gave no line, if there is one.
    stop: Option<Stop>,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Stop {
    Hang,
    Flood,
    Crash(String),
}

impl Run {
    fn outputs(self, calls: usize) -> Vec<Output> {
        let mut outputs: Vec<Output> = self.lines.iter().map_while(|line| Output::of_call(line)).take(calls).collect();
        if outputs.len() < calls {
            let ending = match self.stop {
                Some(Stop::Hang) => Ending::TimedOut,
                Some(Stop::Flood) => Ending::Flooded,
                Some(Stop::Crash(words)) => Ending::Crashed(words),
                None => Ending::Crashed("its value cannot be read".to_owned()),
            };
            outputs.push(Output { text: String::new(), ending });
        }
        outputs
    }
}

/// The calls that a test asks for at one time.
pub struct Round {
    pub lists: Vec<Vec<Call>>,
    pub timeout: Duration,
    outputs: Vec<Vec<Output>>,
}

impl Round {
    pub fn record(&mut self, runs: Vec<Run>) {
        self.outputs = runs.into_iter().zip(&self.lists).map(|(run, calls)| run.outputs(calls.len())).collect();
    }
}

pub struct Replay<'a> {
    rounds: std::slice::Iter<'a, Round>,
    budget: &'a Budget,
    /// The first round that is not in the record.
    new_round: Option<Round>,
    /// Whether the test has asked for other calls than it did before.
    has_strayed: bool,
}

impl<'a> Replay<'a> {
    /// Answers from `rounds`, and then cancels `budget`.
    pub fn new(rounds: &'a [Round], budget: &'a Budget) -> Self {
        Self { rounds: rounds.iter(), budget, new_round: None, has_strayed: false }
    }

    /// The round that the test needs next. Without one, its report is final.
    pub fn finish(self) -> Result<Option<Round>, String> {
        if self.has_strayed {
            return Err("the test could not be repeated: this is a bug in wazir, please report it".to_owned());
        }
        Ok(self.new_round)
    }
}

impl Function for Replay<'_> {
    fn call(&mut self, lists: &[Vec<Call>], timeout: Duration) -> Vec<Vec<Output>> {
        match self.rounds.next() {
            Some(round) if round.lists == lists => return round.outputs.clone(),
            Some(_) => self.has_strayed = true,
            None => {
                self.new_round.get_or_insert_with(|| Round { lists: lists.to_vec(), timeout, outputs: Vec::new() });
            }
        }
        self.budget.cancel();
        Vec::new()
    }
}
