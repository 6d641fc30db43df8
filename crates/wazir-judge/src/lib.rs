//! The judge of `wazir test`, for the playground. `web/src/tester/judge.ts` has the same shapes in TypeScript.
//!
//! It is a module of its own, so that only a visitor who tests a function has to fetch it. The function runs
//! elsewhere: [`Judge::next_step`] says which calls it needs, and [`Judge::record`] takes what came of them.

#![allow(clippy::missing_errors_doc, reason = "every call throws its message, as a string")]

mod exercise;
mod replay;

use serde::Serialize;
use wasm_bindgen::prelude::wasm_bindgen;
use wazir::Budget;
use wazir::diagram::{Diagram, Theme};
use wazir::testing::{Call, Signature, Test, TestReport};

use exercise::Exercise;
use replay::{Replay, Round};

/// What a test needs next, or how it has ended.
#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Step<'a> {
    Calls {
        /// The index of the function to call.
        function: usize,
        /// Each list is made in a fresh state.
        lists: &'a [Vec<Call>],
        /// How long one call may take.
        seconds: f64,
    },
    Report {
        verdict: &'static str,
        text: String,
        /// The SVG of the failing case, light and dark.
        pictures: Option<(String, String)>,
    },
}

/// One test of one function.
#[wasm_bindgen]
pub struct Judge {
    test: Test,
    /// The index of the function among those of the visitor's code.
    function: usize,
    signature: Signature,
    /// The calls that have been asked for. All but the last have their outputs.
    rounds: Vec<Round>,
}

#[wasm_bindgen]
impl Judge {
    /// The test of an `exercise`, for the one of these `functions` that fits it. Both are JSON.
    #[wasm_bindgen(constructor)]
    pub fn new(exercise: &str, functions: &str) -> Result<Judge, String> {
        let exercise: Exercise = serde_json::from_str(exercise).map_err(words)?;
        let mut functions: Vec<Signature> = serde_json::from_str(functions).map_err(words)?;
        let test = exercise.test().map_err(words)?;
        let function = test.choose_function(&functions, exercise.function.as_deref()).map_err(words)?;
        Ok(Self { test, function, signature: functions.swap_remove(function), rounds: Vec::new() })
    }

    /// The next step, as JSON.
    pub fn next_step(&mut self) -> Result<String, String> {
        let budget = Budget::default();
        let mut replay = Replay::new(&self.rounds, &budget);
        let report = self.test.run_function(&self.signature, &mut replay, &budget);
        let step = match replay.finish()? {
            Some(round) => {
                self.rounds.push(round);
                let Round { lists, timeout, .. } = &self.rounds[self.rounds.len() - 1];
                Step::Calls { function: self.function, lists, seconds: timeout.as_secs_f64() }
            }
            None => final_step(&report.map_err(words)?),
        };
        serde_json::to_string(&step).map_err(words)
    }

    /// Takes the `runs` of the calls that the last step asked for, as JSON.
    pub fn record(&mut self, runs: &str) -> Result<(), String> {
        let round = self.rounds.last_mut().ok_or("no call was asked for")?;
        round.record(serde_json::from_str(runs).map_err(words)?);
        Ok(())
    }
}

fn final_step(report: &TestReport) -> Step<'static> {
    let picture = |theme: Theme| Diagram::failure(report.failure()?).theme(theme).svg().ok();
    let pictures = picture(Theme::Light).zip(picture(Theme::Dark));
    Step::Report { verdict: report.verdict(), text: report.to_string(), pictures }
}

fn words(error: impl std::fmt::Display) -> String {
    error.to_string()
}
