//! The end of a sweep: from its last states to a count.

use num_bigint::BigUint;

use super::step::Stepper;
use super::store::{Chunk, Layer, record_count};
use crate::Result;
use crate::engine::rule::Rule;
use crate::engine::shard::Shard;
use crate::engine::state::scramble;
use crate::engine::total::Total;

/// The total of the last states in `layer`, which are whole families.
pub(super) fn total<R: Rule, const CHOICES: bool>(
    stepper: &Stepper<R, CHOICES>,
    layer: Layer,
    shard: Shard,
) -> Result<Total> {
    let Stepper { rule, budget, store, .. } = stepper;
    let mut totals = vec![Total::default(); stepper.threads_for(&layer)];
    stepper.each_bucket(&mut totals, layer, rule.steps(), |total, bucket| {
        budget.check()?;
        if R::MEETS {
            total.merge::<CHOICES>(Total::unscored(join(stepper, &bucket, shard)?));
            budget.advance(record_count(&bucket) as u64)?;
        } else {
            for end in bucket.iter().flat_map(|chunk| store.read(chunk)) {
                let count = if CHOICES { end.value() } else { end.value() * rule.worth(end.state) };
                total.merge::<CHOICES>(Total { count, score: Some(end.score) });
            }
        }
        store.recycle_all(bucket);
        Ok(())
    })?;
    let mut total = Total::default();
    for part in totals {
        total.merge::<CHOICES>(part);
    }
    Ok(total)
}

/// The count that comes of joining the last states in `bucket` to each other, for the families that `shard` owns.
fn join<R: Rule, const CHOICES: bool>(
    stepper: &Stepper<R, CHOICES>,
    bucket: &[Chunk],
    shard: Shard,
) -> Result<BigUint> {
    let Stepper { rule, budget, store, .. } = stepper;
    // A growing list may have twice the room that it needs, and each count has its digits on the heap.
    let bytes_each = 2 * size_of::<(R::State, BigUint)>() + 32;
    let _memory = budget.reserve((record_count(bucket) * bytes_each) as u64)?;
    let ends = bucket.iter().flat_map(|chunk| store.read(chunk));
    let own = ends.filter(|end| shard.owns(scramble(rule.family(rule.steps(), end.state), 3)));
    rule.meet(own.map(|end| (end.state, end.value())).collect(), budget)
}
