//! Groups of isometries, and Burnside's lemma.
//!
//! By that lemma, the number of answers up to symmetry is the mean, over the symmetries, of the number of
//! answers that each leaves unchanged. So a distinct count needs no list of the answers. Conjugate symmetries leave
//! equally many unchanged, so the 48 of a cube take 10 counts.

use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::hash::{Hash, Hasher};

use num_bigint::{BigInt, BigUint};
use rustc_hash::{FxHashMap, FxHashSet};

use super::isometry::Isometry;
use crate::sorting::StableSort;
use crate::{Budget, Result};

/// A set of isometries that is closed under composition. By default it is the identity alone.
#[derive(Clone, Debug)]
pub(crate) struct Subgroup {
    /// In ascending order, so that the identity is first.
    members: Vec<Isometry>,
    /// A few members, of which every member is a product.
    generators: Vec<Isometry>,
}

impl Default for Subgroup {
    fn default() -> Self {
        Self { members: vec![Isometry::IDENTITY], generators: Vec::new() }
    }
}

impl FromIterator<Isometry> for Subgroup {
    /// The subgroup that the isometries generate.
    fn from_iter<I: IntoIterator<Item = Isometry>>(isometries: I) -> Self {
        let mut group = Self::default();
        for isometry in isometries {
            group.insert(isometry);
        }
        group
    }
}

impl Subgroup {
    pub fn has(&self, isometry: Isometry) -> bool {
        self.members.binary_search(&isometry).is_ok()
    }

    /// The members, the identity first.
    pub fn members(&self) -> impl Iterator<Item = Isometry> + Clone {
        self.members.iter().copied()
    }

    /// The number of members.
    pub fn order(&self) -> usize {
        self.members.len()
    }

    /// Adds `isometry`, and all its products with the members.
    pub fn insert(&mut self, isometry: Isometry) {
        if !self.has(isometry) {
            self.generators.push(isometry);
            self.members = self.orbit(Isometry::IDENTITY, |member, generator| member.then(generator));
            self.members.sort_ascending();
        }
    }

    /// The subgroup that this one and `more` generate.
    fn with(&self, more: &[Isometry]) -> Self {
        let mut group = self.clone();
        for &isometry in more {
            group.insert(isometry);
        }
        group
    }

    /// All that this group makes of `start`, where `act(item, isometry)` is the image of an item.
    fn orbit<T: Clone + Eq + Hash>(&self, start: T, act: impl Fn(&T, Isometry) -> T) -> Vec<T> {
        let mut seen = FxHashSet::from_iter([start.clone()]);
        let mut orbit = vec![start];
        let mut visited = 0;
        while visited < orbit.len() {
            for &generator in &self.generators {
                let image = act(&orbit[visited], generator);
                if seen.insert(image.clone()) {
                    orbit.push(image);
                }
            }
            visited += 1;
        }
        orbit
    }

    /// The conjugates of `subgroup` by the members of this group, each once.
    fn conjugates(&self, subgroup: &Self) -> Vec<Self> {
        self.orbit(subgroup.clone(), |subgroup, by| {
            let conjugate = |isometries: &[Isometry]| isometries.iter().map(|each| each.conjugate(by)).collect();
            let mut members: Vec<Isometry> = conjugate(&subgroup.members);
            members.sort_ascending();
            Self { members, generators: conjugate(&subgroup.generators) }
        })
    }

    /// One member of each conjugacy class, with the size of the class.
    fn conjugacy_classes(&self) -> Vec<(Isometry, i64)> {
        let mut classes = Vec::new();
        let mut seen = FxHashSet::default();
        for member in self.members() {
            if !seen.contains(&member) {
                let class = self.orbit(member, |member, by| member.conjugate(by));
                classes.push((member, class.len() as i64));
                seen.extend(class);
            }
        }
        classes
    }

    /// Counts answers up to the symmetries of this group, by Burnside's lemma. Only the classes that have a
    /// member which the subgroup `kept` leaves unchanged are counted.
    ///
    /// `fixed(subgroup)` must count the answers that `subgroup` leaves unchanged. It is first asked about
    /// `kept` or a conjugate of it, and then about larger subgroups, once for each conjugacy class.
    pub fn count_classes(
        &self,
        kept: &Self,
        budget: &Budget,
        mut fixed: impl FnMut(&Self) -> Result<BigUint>,
    ) -> Result<BigUint> {
        // Conjugate subgroups fix equally many answers, so the least of them carries the weight of all.
        let mut weights = BTreeMap::<Self, i64>::new();
        let mut least_conjugates = FxHashMap::<Self, Self>::default();
        let classes = self.conjugacy_classes();
        for (term, coefficient) in self.inclusion_exclusion(kept, budget)? {
            for &(isometry, class_size) in &classes {
                budget.check()?;
                let subgroup = term.with(&[isometry]);
                if !least_conjugates.contains_key(&subgroup) {
                    let conjugates = self.conjugates(&subgroup);
                    let least = conjugates.iter().fold(&subgroup, Ord::min).clone();
                    least_conjugates.extend(conjugates.into_iter().map(|conjugate| (conjugate, least.clone())));
                }
                *weights.entry(least_conjugates[&subgroup].clone()).or_default() += coefficient * class_size;
            }
        }
        drop(least_conjugates);

        let mut total = BigInt::ZERO;
        for (subgroup, weight) in weights {
            if weight != 0 {
                total += BigInt::from(fixed(&subgroup)?) * weight;
            }
        }
        Ok(total.magnitude() / self.order())
    }

    /// The answers that some conjugate of `kept` fixes, by inclusion and exclusion: subgroups, each with a
    /// coefficient. For such an answer the coefficients of the subgroups that fix it add up to 1.
    fn inclusion_exclusion(&self, kept: &Self, budget: &Budget) -> Result<BTreeMap<Self, i64>> {
        let mut terms = BTreeMap::<Self, i64>::new();
        for conjugate in self.conjugates(kept) {
            // Add what this conjugate fixes, and take off the part of that which the terms so far have counted.
            for (term, coefficient) in terms.clone() {
                budget.check()?;
                *terms.entry(term.with(&conjugate.generators)).or_default() -= coefficient;
            }
            *terms.entry(conjugate).or_default() += 1;
            terms.retain(|_, coefficient| *coefficient != 0);
        }
        Ok(terms)
    }
}

impl PartialEq for Subgroup {
    fn eq(&self, other: &Self) -> bool {
        self.members == other.members
    }
}

impl Eq for Subgroup {}

impl Hash for Subgroup {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.members.hash(hasher);
    }
}

/// Smaller subgroups come first, and of equals the one with the lesser last members. This decides which of several
/// conjugates is counted, so stored work folders depend on it.
impl Ord for Subgroup {
    fn cmp(&self, other: &Self) -> Ordering {
        self.order().cmp(&other.order()).then_with(|| self.members.iter().rev().cmp(other.members.iter().rev()))
    }
}

impl PartialOrd for Subgroup {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}
