//! Processes as the programs and functions that the library tests.

use std::sync::Arc;
use std::time::Duration;

use wazir::testing::{Call, Ending, Function, Input, Output, Program};

use super::job::{Finished, Job, Launch, Role, printable};
use super::pool::Pool;

/// How many bytes of output each case may add to a program's run, and to a function's.
const PROGRAM_BYTES_PER_CASE: u64 = 512;
const FUNCTION_BYTES_PER_CASE: u64 = 4096;
/// A run of many cases is stopped after so many timeouts even if it prints, and is then split.
const MOST_TIMEOUTS_IN_A_RUN: u32 = 10;

/// A solution that is ready to run, and how long it takes to start.
struct Runner<'a> {
    pool: &'a mut Pool,
    launch: Arc<Launch>,
    /// The time of its first run that ended by itself. A harness adds the time that it took to start.
    start_up: Option<Duration>,
}

impl Runner<'_> {
    /// How long it may go without an answer.
    fn patience(&self, timeout: Duration) -> Duration {
        timeout.saturating_add(2 * (self.start_up.unwrap_or_default() + self.pool.harness_start_up()))
    }

    fn run(&mut self, jobs: Vec<Job>) -> Vec<Finished> {
        let finished = self.pool.run(jobs);
        let has_ended = |run: &&Finished| matches!(run.ending, Ending::Finished | Ending::Crashed(_));
        self.start_up = self.start_up.or(finished.iter().find(has_ended).map(|run| run.time));
        finished
    }
}

pub struct RunningProgram<'a> {
    runner: Runner<'a>,
    arguments: Vec<String>,
}

impl<'a> RunningProgram<'a> {
    /// `arguments` are those that its user gave it, after the ones of `launch`.
    pub fn new(pool: &'a mut Pool, launch: Arc<Launch>, arguments: Vec<String>) -> Self {
        Self { runner: Runner { pool, launch, start_up: None }, arguments }
    }
}

impl Program for RunningProgram<'_> {
    fn run(&mut self, inputs: &[Input], timeout: Duration) -> Vec<Output> {
        let launch = &self.runner.launch;
        let patience = self.runner.patience(timeout);
        let request = (launch.role != Role::Plain).then(|| "run".to_owned());
        let job = |input: &Input| Job {
            launch: launch.clone(),
            arguments: request.iter().chain(&input.arguments).cloned().collect(),
            input: input.text.clone(),
            patience,
            longest: if input.cases == 1 { patience } else { patience.saturating_mul(MOST_TIMEOUTS_IN_A_RUN) },
            most_output: Job::room_for(input.cases, PROGRAM_BYTES_PER_CASE),
        };
        let finished = self.runner.run(inputs.iter().map(job).collect());
        finished.into_iter().map(|run| Output { ending: run.explained_ending(), text: run.output }).collect()
    }

    fn arguments(&self) -> &[String] {
        &self.arguments
    }
}

pub struct RunningFunction<'a> {
    runner: Runner<'a>,
    /// The words of the harness's request.
    request: Vec<String>,
}

impl<'a> RunningFunction<'a> {
    /// The function that has this `index` and `name` in the description by the harness of `launch`.
    pub fn new(pool: &'a mut Pool, launch: Arc<Launch>, index: usize, name: &str) -> Self {
        let request = vec!["call".to_owned(), index.to_string(), name.to_owned()];
        Self { runner: Runner { pool, launch, start_up: None }, request }
    }
}

impl Function for RunningFunction<'_> {
    fn call(&mut self, lists: &[Vec<Call>], timeout: Duration) -> Vec<Vec<Output>> {
        let patience = self.runner.patience(timeout);
        let line = |call: &Call| serde_json::to_string(call).expect("arguments are strings and numbers") + "\n";
        let job = |calls: &Vec<Call>| Job {
            launch: self.runner.launch.clone(),
            arguments: self.request.clone(),
            input: calls.iter().map(line).collect(),
            patience,
            longest: Duration::MAX,
            most_output: Job::room_for(calls.len(), FUNCTION_BYTES_PER_CASE),
        };
        let jobs = lists.iter().map(job).collect();
        let finished = self.runner.run(jobs);
        lists.iter().zip(finished).map(|(calls, run)| outputs_of(&run, calls.len())).collect()
    }
}

/// What each of a run's `count` calls returned, and how the run ended if that was before the last.
fn outputs_of(run: &Finished, count: usize) -> Vec<Output> {
    let read = |line: &str| {
        let mut output = Output::of_call(line)?;
        if let Ending::Crashed(words) = &mut output.ending {
            *words = Vec::from_iter(words.lines().map(printable)).join("\n");
        }
        Some(output)
    };
    let mut outputs: Vec<Output> = run.output.lines().map_while(read).take(count).collect();
    if outputs.len() < count {
        let ending = match run.explained_ending() {
            Ending::Finished => Ending::Crashed("it ended the process".to_owned()),
            ending => ending,
        };
        outputs.push(Output { text: String::new(), ending });
    }
    outputs
}
