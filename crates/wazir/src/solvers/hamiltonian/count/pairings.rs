//! How many ways two pairings of the same points make one cycle, for many pairings at once.
//!
//! The second pairings are sorted by the partner of the last point. Those that share it lose that
//! pair, and in the first pairings it joins two pairs into one, where many of them become equal.
//! That leaves the same problem with two points fewer.

use std::sync::OnceLock;

use num_bigint::BigUint;

use crate::sorting::StableSort;
use crate::{Budget, Result};

/// The most points that a pairing can have.
pub(super) const POINTS: usize = 32;

/// Each point's partner, and then zeros.
pub(super) type Pairing = [u8; POINTS];

/// The most pairs for which an array with an entry for each pairing fits in the processor's cache.
const DENSE: usize = 6;

/// For each number `n` of pairs, how many pairings there are: 1 * 3 * ... * (2n - 1).
const PAIRINGS: [usize; DENSE + 1] = [1, 1, 3, 15, 105, 945, 10_395];

/// For each number of pairs, the work of [`dense`], in the steps of [`is_cycle`].
const WORK: [usize; DENSE + 1] = [0, 0, 200, 400, 2_000, 24_000, 300_000];

/// The sum, over the pairings from `one` and from `other` that make a single cycle of the first
/// `2 * pairs` points, of the product of their counts.
pub(super) fn cycles(
    pairs: usize,
    one: &[(Pairing, &BigUint)],
    other: &[(Pairing, &BigUint)],
    budget: &Budget,
) -> Result<BigUint> {
    let mut total = BigUint::ZERO;
    let other_limbs = limbs(other);
    for (shift, limb) in limbs(one) {
        for (other_shift, other_limb) in &other_limbs {
            total += BigUint::from(sparse(pairs, &limb, other_limb, budget)?) << (shift + other_shift);
        }
    }
    Ok(total)
}

/// The `counts`, cut into *limbs*: runs of bits so short that the sum over all the pairings fits in a word.
/// Each limb comes with the position of its lowest bit.
fn limbs(counts: &[(Pairing, &BigUint)]) -> Vec<(u64, Vec<(Pairing, u64)>)> {
    let bits = counts.iter().map(|(_, count)| count.bits()).max().unwrap_or(0);
    let width = (counts.len() as u64 | 1).leading_zeros();
    let limb = |count: &BigUint, shift: u64| {
        let mut words = count.iter_u64_digits().skip(shift as usize / 64).map(u128::from);
        let low = words.next().unwrap_or(0);
        let high = words.next().unwrap_or(0);
        ((low | high << 64) >> (shift % 64)) as u64 & ((1 << width) - 1)
    };
    let limbs = |shift| counts.iter().map(|&(pairing, count)| (pairing, limb(count, shift))).collect();
    (0..bits).step_by(width as usize).map(|shift| (shift, limbs(shift))).collect()
}

/// [`cycles`], for counts whose sum fits in a word.
fn sparse(pairs: usize, one: &[(Pairing, u64)], other: &[(Pairing, u64)], budget: &Budget) -> Result<u128> {
    let work_of_trying_all = one.len() as u64 * other.len() as u64 * 2 * pairs as u64;
    if work_of_trying_all <= WORK[pairs.min(DENSE)] as u64 {
        let matches =
            |first| other.iter().map(|(second, count)| u64::from(is_cycle(pairs, first, second)) * count).sum();
        return Ok(one.iter().map(|(first, count)| product(*count, matches(first))).sum());
    }
    if pairs <= DENSE {
        let [one, other] = [one, other].map(|list| {
            let mut counts = vec![0; PAIRINGS[pairs]];
            for &(pairing, count) in list.iter() {
                counts[rank(pairs, pairing)] += count;
            }
            counts
        });
        return Ok(dense(pairs, &one, &other, &mut vec![0; PAIRINGS[pairs]]));
    }
    let last = 2 * pairs - 1;
    let mut total = 0;
    for partner in 0..last {
        budget.check()?;
        let contracted = |list: &[(Pairing, u64)], has_pair: bool| -> Vec<_> {
            let fits = list.iter().filter(|(pairing, _)| (usize::from(pairing[last]) == partner) == has_pair);
            fits.map(|&(pairing, count)| (contract(pairs, pairing, partner), count)).collect()
        };
        let other = contracted(other, true);
        if other.is_empty() {
            continue;
        }
        let mut one = contracted(one, false);
        if pairs > DENSE + 1 {
            one = merge_equal(one);
        }
        total += sparse(pairs - 1, &one, &other, budget)?;
    }
    Ok(total)
}

/// The same list, with one entry for each pairing that holds the sum of its counts.
fn merge_equal(mut list: Vec<(Pairing, u64)>) -> Vec<(Pairing, u64)> {
    list.sort_unstable();
    let groups = list.chunk_by(|(one, _), (other, _)| one == other);
    groups.map(|equal| (equal[0].0, equal.iter().map(|(_, count)| count).sum())).collect()
}

/// [`cycles`], for arrays that hold the count of each pairing at its [`rank`].
fn dense(pairs: usize, one: &[u64], other: &[u64], scratch: &mut [u64]) -> u128 {
    match (one, other) {
        (&[a], &[x]) => return product(a, x),
        (&[a, b, c], &[x, y, z]) => return product(a, y + z) + product(b, x + z) + product(c, x + y),
        _ => {}
    }
    let (contracted, scratch) = scratch.split_at_mut(PAIRINGS[pairs - 1]);
    let parts = other.chunks_exact(contracted.len()).zip(sources(pairs));
    let mut total = 0;
    for (other, sources) in parts.filter(|(other, _)| other.iter().any(|&count| count != 0)) {
        for (count, sources) in contracted.iter_mut().zip(sources.chunks_exact(2 * pairs - 2)) {
            *count = sources.iter().map(|&source| one[usize::from(source)]).sum();
        }
        total += dense(pairs - 1, contracted, other, scratch);
    }
    total
}

/// For each partner of the last point, the pairings that lack that pair, in the order of what they contract to.
fn sources(pairs: usize) -> &'static [Vec<u16>] {
    static TABLES: [OnceLock<Vec<Vec<u16>>>; DENSE + 1] = [const { OnceLock::new() }; DENSE + 1];
    TABLES[pairs].get_or_init(|| {
        let all: Vec<Pairing> = (0..PAIRINGS[pairs]).map(|index| unrank(pairs, index)).collect();
        let table = |partner: usize| {
            let lacks = |&index: &u16| usize::from(index) / PAIRINGS[pairs - 1] != partner;
            let mut sources: Vec<u16> = (0..all.len() as u16).filter(lacks).collect();
            sources.stable_sort_by_key(|&index| rank(pairs - 1, contract(pairs, all[usize::from(index)], partner)));
            sources
        };
        (0..2 * pairs - 1).map(table).collect()
    })
}

fn product(one: u64, other: u64) -> u128 {
    u128::from(one) * u128::from(other)
}

/// Whether the two pairings make a single cycle: going by each in turn must not come back to point 0 early.
#[inline(always)]
fn is_cycle(pairs: usize, one: &Pairing, other: &Pairing) -> bool {
    let mut at = 0;
    let mut is_long = true;
    for _ in 1..pairs {
        // The remainders change nothing, but spare the checks of bounds.
        at = other[usize::from(one[usize::from(at) % POINTS]) % POINTS];
        is_long &= at != 0;
    }
    is_long
}

/// Takes out the last point and `partner`, and pairs their own partners. The new last point fills the gap.
#[inline(always)]
fn contract(pairs: usize, mut pairing: Pairing, partner: usize) -> Pairing {
    let last = 2 * pairs - 1;
    let one = pairing[last];
    let other = pairing[partner];
    pairing[usize::from(one)] = other;
    pairing[usize::from(other)] = one;
    if partner != last - 1 {
        let moved = pairing[last - 1];
        pairing[partner] = moved;
        pairing[usize::from(moved)] = partner as u8;
    }
    pairing[last - 1] = 0;
    pairing[last] = 0;
    pairing
}

/// A number whose digits are the partners of the last point, as one pair after another is taken out.
fn rank(pairs: usize, mut pairing: Pairing) -> usize {
    let mut rank = 0;
    for pairs in (2..=pairs).rev() {
        let partner = usize::from(pairing[2 * pairs - 1]);
        rank += partner * PAIRINGS[pairs - 1];
        pairing = contract(pairs, pairing, partner);
    }
    rank
}

/// The pairing that has this [`rank`].
fn unrank(pairs: usize, rank: usize) -> Pairing {
    let mut pairing = [0; POINTS];
    for pairs in 1..=pairs {
        let last = 2 * pairs - 1;
        let partner = rank % PAIRINGS[pairs] / PAIRINGS[pairs - 1];
        if partner != last - 1 {
            let moved = pairing[partner];
            pairing[last - 1] = moved;
            pairing[usize::from(moved)] = last as u8 - 1;
        }
        pairing[last] = partner as u8;
        pairing[partner] = last as u8;
    }
    pairing
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::graph::UnionFind;

    #[test]
    fn the_sum_is_that_over_each_two_pairings() {
        let mut random = fastrand::Rng::with_seed(18);
        for (pairs, len, bits) in (1..=9).flat_map(|pairs| [(pairs, 3, 200), (pairs, 400, 5), (pairs, 250, 70)]) {
            let mut list = || -> Vec<(Pairing, BigUint)> {
                let entry = |_| {
                    let mut points = Vec::from_iter(0..2 * pairs as u8);
                    let mut pairing = [0; POINTS];
                    random.shuffle(&mut points);
                    for at in 0..points.len() {
                        pairing[usize::from(points[at])] = points[at ^ 1];
                    }
                    (pairing, (BigUint::from(random.u8(..)) << bits) + random.u8(..))
                };
                (0..len).map(entry).collect()
            };
            let one = list();
            let other = list();
            let joins = |first: &Pairing, second: &Pairing| {
                let mut parts = UnionFind::new(2 * pairs);
                let edges = [first, second].into_iter().flat_map(|pairing| (0..).zip(&pairing[..2 * pairs]));
                edges.filter(|&(point, &partner)| parts.join(point, partner.into())).count() == 2 * pairs - 1
            };
            let row =
                |first| other.iter().filter(|other| joins(first, &other.0)).map(|other| &other.1).sum::<BigUint>();
            let expected: BigUint = one.iter().map(|(first, count)| count * row(first)).sum();
            let [one, other] = [&one, &other].map(|list| Vec::from_iter(list.iter().map(|(at, count)| (*at, count))));
            assert_eq!(cycles(pairs, &one, &other, &Budget::default()).unwrap(), expected, "{pairs} pairs");
        }
    }
}
