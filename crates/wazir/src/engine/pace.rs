//! The time left in a count whose units of work differ widely. It is told only where the units done so far are a
//! fair guide to the rest.

use std::time::Duration;

use super::state::scramble;
use crate::sorting::StableSort;

/// Fewer subtrees than this say too little about the others.
const FEWEST_SUBTREES: u64 = 24;

/// The largest standard error of the mean time of a subtree, as a part of that mean.
const LARGEST_ERROR: f64 = 0.3;

/// A sweep's pace is taken over at least this many steps, since the steps along a row differ.
const FEWEST_STEPS: usize = 6;

/// Two stretches of a sweep are alike if neither has more than this many times the states of the other.
const STEADY: f64 = 1.25;

/// The pace of a search that walks its subtrees in a [`scattered`] order, so that those done are a fair sample.
pub(super) struct SubtreePace {
    done: u64,
    left: u64,
    /// When the latest subtree ended, in seconds since the start.
    elapsed: f64,
    /// The sum of the squares of the times between the ends of two subtrees.
    squares: f64,
}

impl SubtreePace {
    /// The pace of a search that has `left` subtrees to go.
    pub fn new(left: u64) -> Self {
        Self { done: 0, left, elapsed: 0.0, squares: 0.0 }
    }

    /// Records that one or more `subtrees` have ended, by the time `elapsed` since the start. Returns the time left,
    /// unless the subtrees so far are too few or too uneven to tell it.
    pub fn record(&mut self, subtrees: u64, elapsed: Duration) -> Option<Duration> {
        let gap = elapsed.as_secs_f64() - self.elapsed;
        self.done += subtrees;
        self.left = self.left.saturating_sub(subtrees);
        self.elapsed += gap;
        self.squares += gap * gap / subtrees as f64;

        let done = self.done as f64;
        let mean = self.elapsed / done;
        let variance = self.squares / done - mean * mean;
        if self.done < FEWEST_SUBTREES || variance / done > (LARGEST_ERROR * mean).powi(2) {
            return None;
        }
        Duration::try_from_secs_f64(mean * self.left as f64).ok()
    }
}

/// The `tasks` in a random order, which is the same on every run.
pub(super) fn scattered(tasks: impl Iterator<Item = usize>) -> Vec<usize> {
    let mut tasks = Vec::from_iter(tasks);
    tasks.stable_sort_by_key(|&task| scramble(task as u64, 5));
    tasks
}

/// The pace of a sweep. While its layers grow or shrink they do so exponentially, and nothing can be told. On a
/// long board they settle, and the steps left then cost what the latest did.
pub(crate) struct StepPace {
    /// At the start and after each step: the time since the start, and the states of all the layers so far.
    totals: Vec<(Duration, u64)>,
}

impl StepPace {
    pub fn new() -> Self {
        Self { totals: vec![(Duration::ZERO, 0)] }
    }

    /// Records a step that has made a layer of `states`, by the time `elapsed` since the start.
    pub fn record(&mut self, states: u64, elapsed: Duration) {
        let (_, before) = self.totals[self.totals.len() - 1];
        self.totals.push((elapsed, before + states));
    }

    /// The time for `steps` more, if the last third of the steps so far had about the states of the middle third.
    pub fn time_for(&self, steps: usize) -> Option<Duration> {
        let done = self.totals.len() - 1;
        let third = done / 3;
        if third < FEWEST_STEPS {
            return None;
        }
        let (_, after_first) = self.totals[done - 2 * third];
        let (middle_time, after_middle) = self.totals[done - third];
        let (now, after_last) = self.totals[done];
        let growth = (after_last - after_middle) as f64 / (after_middle - after_first) as f64;
        let is_steady = (1.0 / STEADY..=STEADY).contains(&growth);
        is_steady.then(|| (now - middle_time).mul_f64(steps as f64 / third as f64))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Asks for a `forecast` after each unit of work, which take these `times`. Asserts that each one given is right
    /// within a factor of 3, and returns how many were given.
    fn assert_fair(times: &[u64], mut forecast: impl FnMut(u64, Duration, usize) -> Option<Duration>) -> usize {
        let total: u64 = times.iter().sum();
        let mut elapsed = 0;
        let mut told = 0;
        for (index, &time) in times.iter().enumerate().take(times.len() * 9 / 10) {
            elapsed += time;
            if let Some(left) = forecast(time, Duration::from_micros(elapsed), times.len() - index - 1) {
                let ratio = left.as_micros() as f64 / (total - elapsed) as f64;
                assert!((0.33..3.0).contains(&ratio), "{ratio} after {index}");
                told += 1;
            }
        }
        told
    }

    fn forecasts_of_search(time_of: impl Fn(usize) -> u64) -> usize {
        let times = Vec::from_iter(scattered(0..2000).into_iter().map(time_of));
        let mut pace = SubtreePace::new(2000);
        assert_fair(&times, |_, elapsed, _| pace.record(1, elapsed))
    }

    fn forecasts_of_sweep(steps: u64, states_at: impl Fn(u64) -> u64) -> usize {
        let mut pace = StepPace::new();
        assert_fair(&Vec::from_iter((0..steps).map(states_at)), |states, elapsed, left| {
            pace.record(states, elapsed);
            pace.time_for(left)
        })
    }

    #[test]
    fn a_search_is_not_misled_by_its_first_subtrees() {
        assert!(forecasts_of_search(|subtree| if subtree < 200 { 5000 } else { 100 }) > 1500);
        assert!(forecasts_of_search(|subtree| if subtree < 1500 { 100 } else { 5000 }) > 1500);
    }

    #[test]
    fn a_sweep_tells_its_time_only_once_its_layers_have_settled() {
        assert_eq!(forecasts_of_sweep(30, |step| 1 << step), 0);
        assert_eq!(forecasts_of_sweep(40, |step| 1 << step.min(58 - step)), 0);
        assert!(forecasts_of_sweep(400, |step| (1 << step.min(18)) * (2 + step % 6)) > 250);
    }
}
