//! Counting the distinct squares of overlapping segments without listing them.
//!
//! Segments on one line are arithmetic progressions, whose union is counted by inclusion and exclusion.
//! Two lines share at most one square, which is then taken off once.

use std::collections::{BTreeMap, BTreeSet};

use num_integer::Integer;

use super::segment::Segment;
use crate::limits::MAX_LIST;
use crate::sorting::{CollectSorted, StableSort};
use crate::{Error, Offset, Result, Square};

/// The points `(x, y)` with `dx * y - dy * x = offset`. The direction is reduced, and points right or up.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct LatticeLine {
    dx: i128,
    dy: i128,
    offset: i128,
}

/// `first`, `first + stride` and so on up to `last`: columns of a line, or rows of an upright one.
#[derive(Clone, Copy)]
struct Progression {
    first: i128,
    stride: i128,
    last: i128,
}

/// The numbers that are `residue` modulo `modulus`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct ResidueClass {
    modulus: i128,
    residue: i128,
}

/// The number of distinct squares in finite `segments`. Points are taken from `origin`, so that
/// products stay below 10^37.
pub(super) fn count(segments: &[Segment], origin: Square) -> Result<u64> {
    let mut lines: BTreeMap<LatticeLine, Vec<Progression>> = BTreeMap::new();
    for segment in segments {
        let (line, progression) = locate(segment, origin);
        lines.entry(line).or_default().push(progression);
    }
    let mut work = WorkLimit(MAX_LIST);
    let mut total = 0;
    for progressions in lines.values_mut() {
        total += count_on_line(progressions, &mut work)?;
    }
    for (index, (line, progressions)) in lines.iter().enumerate() {
        work.spend(index)?;
        let shared = lines.iter().take(index).filter_map(|(earlier, theirs)| {
            let point = line.crossing(earlier)?;
            let holds =
                |line: &LatticeLine, all: &[Progression]| all.iter().any(|each| each.contains(line.along(point)));
            (holds(line, progressions) && holds(earlier, theirs)).then_some(point)
        });
        total -= shared.collect_sorted::<BTreeSet<_>>().len() as i128;
    }
    u64::try_from(total)
        .map_err(|_| Error::limit(format!("the piece has {total} moves, which is past the limit of 2^64 - 1")))
}

/// The line on which `segment` lies, and its squares along that line, both measured from `origin`.
fn locate(segment: &Segment, origin: Square) -> (LatticeLine, Progression) {
    let widen = |offset: Offset| (i128::from(offset.columns), i128::from(offset.rows));
    let start = widen(origin.to(segment.square(0)));
    let end = widen(origin.to(segment.square(segment.len - 1)));
    let step = widen(segment.step);
    let sign = if step < (0, 0) { -1 } else { 1 };
    let divisor = sign * segment.step.columns.gcd(&segment.step.rows);
    let dx = i128::from(segment.step.columns / divisor);
    let dy = i128::from(segment.step.rows / divisor);
    let line = LatticeLine { dx, dy, offset: dx * start.1 - dy * start.0 };
    let start = line.along(start);
    let end = line.along(end);
    (line, Progression { first: start.min(end), stride: line.along(step).abs(), last: start.max(end) })
}

impl LatticeLine {
    /// The coordinate that tells the line's points apart: `x`, or `y` on an upright line.
    fn along(&self, (x, y): (i128, i128)) -> i128 {
        if self.dx == 0 { y } else { x }
    }

    /// The square that both lines pass through, if there is one, by Cramer's rule.
    fn crossing(&self, other: &Self) -> Option<(i128, i128)> {
        let determinant = self.dx * other.dy - self.dy * other.dx;
        let x = self.offset * other.dx - other.offset * self.dx;
        let y = self.offset * other.dy - other.offset * self.dy;
        if determinant == 0 {
            None
        } else if determinant.abs() == 1 || (x, y) == (0, 0) {
            Some((x * determinant, y * determinant))
        } else {
            (x % determinant == 0 && y % determinant == 0).then(|| (x / determinant, y / determinant))
        }
    }
}

impl Progression {
    fn len(&self) -> i128 {
        (self.last - self.first) / self.stride + 1
    }

    fn contains(&self, value: i128) -> bool {
        (self.first..=self.last).contains(&value) && (self.stride == 1 || (value - self.first) % self.stride == 0)
    }

    /// The terms that are in `class`, by the Chinese remainder theorem.
    fn within(&self, class: ResidueClass) -> Option<Self> {
        let ResidueClass { modulus, residue } = class;
        let gap = (residue - self.first).rem_euclid(modulus);
        let bezout = (self.stride % modulus).extended_gcd(&modulus);
        let period = modulus / bezout.gcd;
        let first = self.first + (gap / bezout.gcd * bezout.x).rem_euclid(period) * self.stride;
        (gap % bezout.gcd == 0 && first <= self.last).then_some(Self {
            first,
            stride: self.stride * period,
            last: self.last,
        })
    }
}

/// The size of the union of `progressions`. The line is cut at their ends, so that the same residue
/// classes cover all of each stretch.
fn count_on_line(progressions: &mut [Progression], work: &mut WorkLimit) -> Result<i128> {
    // Most lines have one step, and that a single square: their progressions are intervals.
    if progressions.iter().all(|each| each.stride == 1) {
        progressions.sort_ascending_by_key(|each| each.first);
        let mut total = 0;
        let mut counted = i128::MIN;
        for each in progressions {
            total += (each.last + 1 - each.first.max(counted)).max(0);
            counted = counted.max(each.last + 1);
        }
        return Ok(total);
    }
    let mut cuts: Vec<_> = progressions.iter().flat_map(|each| [each.first, each.last + 1]).collect();
    cuts.sort_ascending();
    cuts.dedup();
    let mut total = 0;
    for cut in cuts.windows(2) {
        let stretch = Progression { first: cut[0], stride: 1, last: cut[1] - 1 };
        let present = progressions.iter().filter(|each| each.first <= stretch.first && stretch.last <= each.last);
        let class_of =
            |each: &Progression| ResidueClass { modulus: each.stride, residue: each.first.rem_euclid(each.stride) };
        let mut classes: Vec<_> = present.map(class_of).collect();
        classes.sort_ascending();
        classes.dedup();
        total += stretch.len() - count_outside(stretch, &classes, work)?;
    }
    Ok(total)
}

/// The number of `terms` that are in none of `classes`. Each level at least halves the terms, so the recursion
/// is shallow.
fn count_outside(terms: Progression, classes: &[ResidueClass], work: &mut WorkLimit) -> Result<i128> {
    work.spend(classes.len())?;
    let mut outside = terms.len();
    for (index, &class) in classes.iter().enumerate() {
        match terms.within(class) {
            Some(inside) if inside.len() == terms.len() => return Ok(0),
            Some(inside) => outside -= count_outside(inside, &classes[..index], work)?,
            None => {}
        }
    }
    Ok(outside)
}

/// The steps that counting may still take. Dozens of riders on one line would otherwise take exponential time.
struct WorkLimit(u64);

impl WorkLimit {
    fn spend(&mut self, steps: usize) -> Result<()> {
        self.0 = self.0.checked_sub(steps as u64).ok_or_else(|| {
            Error::limit(format!(
                "so many of the piece's rides overlap that counting them is past the limit of {MAX_LIST} steps"
            ))
        })?;
        Ok(())
    }
}
