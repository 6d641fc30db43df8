//! From a tour of the quotient to the symmetric tours that lie over it.
//!
//! A *selection* picks one orbit of moves over each move of the tour below. Its *number* has a digit for
//! each pick. The moves of a selection are one tour, or else several loops.

use num_bigint::BigUint;

use super::problem::moves;
use super::quotient::{Lift, Quotient};
use crate::engine::backtrack::Solutions;
use crate::graph::NONE;
use crate::solvers::hamiltonian::cycle::{Pair, link};
use crate::{Budget, Result};

impl Quotient {
    /// The lifts of each move of a tour `below`. The moves whose lifts differ in their labels come first.
    fn choices(&self, below: &[u32]) -> Vec<&[Lift]> {
        let choices = moves(below, self.problem.closed).map(|step| self.lifts(step));
        let has_one_label = |lifts: &&[Lift]| lifts.iter().all(|lift| lift.label == lifts[0].label);
        let (uniform, mixed): (Vec<_>, Vec<_>) = choices.partition(has_one_label);
        [mixed, uniform].concat()
    }

    /// How many selections over a tour `below` are single tours.
    pub fn ways(&self, below: &[u32]) -> BigUint {
        let sums = 0..self.labels.sum_count();
        // For each sum of labels, the selections so far that have it.
        let mut ways: Vec<BigUint> = sums.clone().map(|sum| u8::from(sum == 0).into()).collect();
        for lifts in self.choices(below) {
            if matches!(lifts, [Lift { label: 0, .. }]) {
                continue;
            }
            let mut longer = vec![BigUint::ZERO; ways.len()];
            for (sum, ways) in sums.clone().zip(&ways) {
                for lift in lifts {
                    longer[usize::from(self.labels.add(sum, lift.label))] += ways;
                }
            }
            ways = longer;
        }
        sums.zip(ways).filter(|&(sum, _)| self.labels.is_wanted(sum)).map(|(_, ways)| ways).sum()
    }

    /// Finds the first selection over `below` that is a single tour and has at least the number `first`.
    /// Returns its [`tours`](Self::tours), and the number to go on from.
    pub fn lift(&self, below: &[u32], first: u64) -> Option<(Vec<Vec<u32>>, u64)> {
        if first == 0 && self.ways(below) == BigUint::ZERO {
            return None;
        }
        let choices = self.choices(below);
        let selections = choices.iter().map(|lifts| lifts.len() as u64).fold(1, u64::saturating_mul);
        let mut steps = Vec::with_capacity(choices.len());
        for number in first..selections {
            steps.clear();
            let mut sum = 0;
            let mut digits = number;
            for lifts in &choices {
                let base = lifts.len() as u64;
                let lift = lifts[(digits % base) as usize];
                digits /= base;
                sum = self.labels.add(sum, lift.label);
                steps.push(lift.step);
            }
            if self.labels.is_wanted(sum) {
                return Some((self.tours(&steps), number + 1));
            }
        }
        None
    }

    /// The links of each vertex along the moves `steps` and their images. If the quotient's moves are one-way,
    /// a vertex is linked only to its successor.
    fn links(&self, steps: &[Pair]) -> Vec<Pair> {
        let mut links = vec![[NONE; 2]; self.images[0].len()];
        for step in steps {
            for image in &self.images {
                let [from, to] = step.map(|vertex| image[vertex as usize]);
                if self.problem.reversed.is_some() {
                    links[from as usize][0] = to;
                } else if !links[from as usize].contains(&to) {
                    link(&mut links, from, to);
                }
            }
        }
        links
    }

    /// The tour that has the moves `steps` and their images, and its reverse if that counts too.
    fn tours(&self, steps: &[Pair]) -> Vec<Vec<u32>> {
        let links = self.links(steps);
        let [from, to] = self.ends;
        let first_free_end = || links.iter().position(|own| own.contains(&NONE) && !self.closed).unwrap_or(0) as u32;
        let mut vertex = from.or(to).unwrap_or_else(first_free_end);
        let mut previous = NONE;
        let mut tour = vec![vertex];
        // Where it could go either way, it goes on to the lower neighbour.
        while tour.len() < links.len()
            && let Some(next) = links[vertex as usize].into_iter().filter(|&next| next != previous).min()
        {
            tour.push(next);
            previous = vertex;
            vertex = next;
        }
        if from.is_none() && to.is_some() {
            tour.reverse();
        }
        if !self.doubled {
            return vec![tour];
        }
        // The reverse of a loop keeps its start.
        let mut reverse = tour.clone();
        reverse[usize::from(self.closed)..].reverse();
        vec![tour, reverse]
    }

    /// Every symmetric tour that lies over this quotient.
    pub fn list(self, budget: &Budget) -> Result<Solutions> {
        let mut tours_below = self.problem.list(&self.layout, budget)?;
        let budget = budget.clone();
        // The current tour below, and the number of its next selection.
        let mut current: Option<Vec<u32>> = None;
        let mut number = 0;
        let mut next_lift = move || loop {
            budget.check()?;
            if let Some(below) = &current
                && let Some((tours, next_number)) = self.lift(below, number)
            {
                number = next_number;
                return Ok(Some(tours));
            }
            current = tours_below.next().transpose()?;
            number = 0;
            if current.is_none() {
                return Ok(None);
            }
        };
        let lifts = std::iter::from_fn(move || next_lift().transpose());
        Ok(Box::new(lifts.flat_map(|tours: Result<Vec<_>>| match tours {
            Ok(tours) => tours.into_iter().map(Ok).collect(),
            Err(error) => vec![Err(error)],
        })))
    }
}
