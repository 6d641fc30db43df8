//! The frontier sweep, or transfer-matrix method: one number per state, a step at a time (Kawahara,
//! Inoue, Iwashita and Minato, "Frontier-based search", 2017).
//!
//! A [`Rule`] says how a state leads to others. The sweep adds up the runs that reach each state, in exact arithmetic
//! and on every thread, within the budget's memory. Sums do not depend on their order, so neither does the answer.
//!
//! | word | meaning |
//! |---|---|
//! | layer | all the states before one step |
//! | record | a state with its score and its value, which is the number of runs that reach it |
//! | family | states that agree in a part which the step leaves unchanged. Only they can have a child in common |
//! | bucket | some whole families of a layer, picked by a hash |
//! | chunk | a block of memory with records of one bucket |
//!
//! The constant `CHOICES` of many types here turns a count into a search for one best run. A record's value is then
//! the choices of one run that reaches its state: a bit for each step, set where the run took the second child.

#[cfg(feature = "system")]
mod disk;
mod driver;
mod estimate;
mod step;
mod store;
mod table;
#[cfg(test)]
mod tests;
mod total;

use num_bigint::BigUint;

use self::driver::{JOINING, SweepDriver};
use self::step::Stepper;
pub(crate) use super::rule::Rule;
use super::shard::Shard;
use super::shortfall::{self, Measure};
use super::strip;
use super::total::Total;
use crate::{Budget, Result};

/// Counts the runs of `rule` that belong to `shard`.
pub(crate) fn sweep<R: Rule>(rule: &R, shard: Shard, budget: &Budget) -> Result<Total> {
    if !budget.keeps_work()
        && let Some(count) = strip::count(rule, shard, budget)?
    {
        return Ok(Total::unscored(count));
    }
    // The one run of no steps passes no step at which the shards could divide it.
    if !R::MEETS && rule.steps() == 0 && !shard.owns(0) {
        return Ok(Total::default());
    }
    take_steps(&Stepper::<R, false>::new(rule, budget), shard)
}

fn take_steps<R: Rule, const CHOICES: bool>(stepper: &Stepper<R, CHOICES>, shard: Shard) -> Result<Total> {
    let budget = stepper.budget;
    let explain = |error| {
        let is_joining = budget.progress().stage == JOINING;
        let measure = if is_joining { Measure::PercentOf(JOINING) } else { Measure::Units("steps") };
        shortfall::explain(error, measure, budget)
    };
    #[cfg(feature = "system")]
    if let Some(folder) = budget.folder() {
        return disk::run(stepper, shard, folder).map_err(explain);
    }
    SweepDriver::new(stepper, shard).run_in_memory().map_err(explain)
}

/// The state and the score after each step of a run.
pub(crate) type Trace<S> = Vec<(S, i32)>;

/// One run with the best score, the same one every time. No state may have more than two children.
pub(crate) fn best_run<R: Rule>(rule: &R, budget: &Budget) -> Result<Option<Trace<R::State>>> {
    let total = take_steps(&Stepper::<R, true>::new(rule, budget), Shard::WHOLE)?;
    Ok(total.score.map(|_| replay(rule, &total.count)))
}

/// The run that takes the second child at each step whose bit is set in `choices`.
fn replay<R: Rule>(rule: &R, choices: &BigUint) -> Trace<R::State> {
    let mut trace = Vec::with_capacity(rule.steps());
    for step in 0..rule.steps() {
        let (state, score) = trace.last().copied().unwrap_or((rule.start(), 0));
        let mut children = Vec::with_capacity(2);
        rule.advance(step, state, score, |child, score| children.push((child, score)));
        assert!(children.len() <= 2, "a run is kept as one bit per step");
        trace.push(children[usize::from(choices.bit(step as u64))]);
    }
    trace
}
