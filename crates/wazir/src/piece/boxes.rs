//! A piece in a box of three or more dimensions, where each atom is padded with zeros.

use std::collections::BTreeSet;

use super::{Rule, Way};
use crate::geometry::{BoxShape, Point};
use crate::limits::{MAX_BOX_DIRECTIONS, MAX_BOX_LEAP};
use crate::{Error, Result};

/// A leap or ride in all its directions, which is all that has a meaning in a box.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct BoxTerm {
    /// The atom's numbers without its zeros, the largest first. `None` is the king's step, to any cell that touches.
    pub numbers: Option<Vec<i64>>,
    pub range: u64,
    pub quiet: bool,
    pub capture: bool,
}

impl BoxTerm {
    /// The fewest dimensions that it needs.
    pub fn dimensions(&self) -> usize {
        self.numbers.as_ref().map_or(1, Vec::len)
    }

    /// Its numbers, as in `(2,1,1)`.
    pub fn leap(&self) -> String {
        let numbers: Vec<String> = self.numbers.iter().flatten().map(i64::to_string).collect();
        format!("({})", numbers.join(","))
    }

    /// A rule for each of its directions in `shape`.
    pub fn rules(&self, shape: &BoxShape) -> Result<Vec<Rule>> {
        let dimensions = shape.dimensions();
        if self.dimensions() > dimensions {
            return Err(Error::input(format!(
                "the leap {} needs {} dimensions, but the box has {dimensions}",
                self.leap(),
                self.dimensions()
            )));
        }
        let steps = match &self.numbers {
            Some(numbers) if numbers[0] > MAX_BOX_LEAP => {
                return Err(Error::limit(format!(
                    "in a box, the leap {} is past the limit of {MAX_BOX_LEAP}",
                    self.leap()
                )));
            }
            Some(numbers) => signed_permutations(numbers, dimensions)?,
            None => {
                let diagonals = (1..=dimensions).map(|axes| signed_permutations(&vec![1; axes], dimensions));
                diagonals.collect::<Result<Vec<_>>>()?.into_iter().flatten().collect()
            }
        };
        let rule = |step| Rule {
            leap: BoxShape::offset_of(&step),
            range: self.range,
            way: Way::InBox,
            quiet: self.quiet,
            capture: self.capture,
            ..Rule::ALONG_AN_EDGE
        };
        Ok(steps.into_iter().map(rule).collect())
    }
}

/// The steps that have each of `numbers`, none of which is 0, on an axis of its own and with either sign.
fn signed_permutations(numbers: &[i64], dimensions: usize) -> Result<BTreeSet<Point>> {
    let mut steps = BTreeSet::from([Point::default()]);
    for &number in numbers {
        let mut longer = BTreeSet::new();
        for step in steps {
            for axis in (0..dimensions).filter(|&axis| step[axis] == 0) {
                for signed in [number, -number] {
                    let mut step = step;
                    step[axis] = signed;
                    longer.insert(step);
                }
            }
            require_few_directions(longer.len())?;
        }
        steps = longer;
    }
    Ok(steps)
}

pub(super) fn require_few_directions(count: usize) -> Result<()> {
    if count <= MAX_BOX_DIRECTIONS {
        return Ok(());
    }
    Err(Error::limit(format!("in this box, the piece is past the limit of {MAX_BOX_DIRECTIONS} directions")))
}
