//! Counting true literals with clauses: the totalizer (Bailleux and Boufkhad, CP 2003), cut off at the highest
//! number that matters (Büttner and Rintanen, ICAPS 2005).

use batsat::Lit;

use super::model::Model;
use crate::Result;

/// Among up to so many literals, "at most one" is a clause for each pair.
const MOST_PAIRWISE: usize = 6;

/// A number in unary, which is exact up to the *cap* that it was made with.
#[derive(Clone)]
pub(crate) struct Count {
    /// `digits[k]` is true if and only if the number is more than `k`.
    digits: Vec<Lit>,
    truth: Lit,
}

impl Count {
    /// The literal that says that the number is `least` or more. `least` must not be past the cap.
    pub fn at_least(&self, least: usize) -> Lit {
        match least.checked_sub(1) {
            None => self.truth,
            Some(digit) => self.digits.get(digit).copied().unwrap_or(!self.truth),
        }
    }

    /// The highest number that it can show.
    pub fn most(&self) -> usize {
        self.digits.len()
    }
}

impl Model {
    /// How many of the `literals` are true, or `cap` if that is less. Neighbours in the list are added up first.
    pub fn count(&mut self, literals: &[Lit], cap: usize) -> Result<Count> {
        let truth = self.constant(true);
        let open = literals.iter().filter(|&&literal| literal != !truth);
        let ones: Vec<Count> = open.map(|&literal| Count { digits: vec![literal], truth }).collect();
        self.sum(&ones, cap)
    }

    /// The sum of the `counts`, or `cap` if that is less. Their own caps must not be lower.
    pub fn sum(&mut self, counts: &[Count], cap: usize) -> Result<Count> {
        let truth = self.constant(true);
        let (left, right) = match counts {
            [] => return Ok(Count { digits: Vec::new(), truth }),
            [only] => return Ok(only.clone()),
            _ => counts.split_at(counts.len() / 2),
        };
        let left = self.sum(left, cap)?;
        let right = self.sum(right, cap)?;
        let most = cap.min(left.most() + right.most());
        let sum = Count { digits: (0..most).map(|_| self.variable()).collect(), truth };
        for i in 0..=left.most().min(most) {
            for j in 0..=right.most().min(most - i) {
                if i + j > 0 {
                    self.clause([!left.at_least(i), !right.at_least(j), sum.at_least(i + j)])?;
                }
                if i + j < most {
                    self.clause([left.at_least(i + 1), right.at_least(j + 1), !sum.at_least(i + j + 1)])?;
                }
            }
        }
        Ok(sum)
    }

    /// Requires `count`, whose cap is past `most`, to be at most that. The result has no further digits.
    pub fn limit(&mut self, mut count: Count, most: usize) -> Result<Count> {
        self.clause([!count.at_least(most + 1)])?;
        count.digits.truncate(most);
        Ok(count)
    }

    /// Requires exactly `number` of the `literals` to be true.
    pub fn exactly(&mut self, literals: &[Lit], number: usize) -> Result<()> {
        if number > literals.len() {
            return self.clause([]);
        }
        let count = self.count(literals, number + 1)?;
        self.clause([count.at_least(number)])?;
        self.clause([!count.at_least(number + 1)])
    }

    /// Requires at most one of the `literals` to be true.
    pub fn at_most_one(&mut self, literals: &[Lit]) -> Result<()> {
        if literals.len() > MOST_PAIRWISE {
            let count = self.count(literals, 2)?;
            return self.clause([!count.at_least(2)]);
        }
        for (index, &one) in literals.iter().enumerate() {
            for &other in &literals[..index] {
                self.clause([!one, !other])?;
            }
        }
        Ok(())
    }
}
