//! Breaking symmetries by lex-leader constraints (Crawford, Ginsberg, Luks and Roy, KR 1996).
//!
//! Of two solutions, the *first* is the one that has the lowest choice in which they differ. A symmetry keeps
//! the size of a solution, so that is the order of their lists.

use super::model::{Model, Solution};
use crate::Result;

/// Where a symmetry takes each choice.
pub(crate) type Permutation = Vec<u32>;

/// So many symmetries are broken, each on so many of the choices that it moves. More would cost more than they save.
const MOST_BROKEN: usize = 100;
const MOST_COMPARED: usize = 64;

impl Model {
    /// Rules out many solutions that one of the `symmetries` takes to an earlier one, and no others.
    pub fn break_symmetries(&mut self, symmetries: &[Permutation]) -> Result<()> {
        let choices = self.choices().to_vec();
        for symmetry in symmetries.iter().take(MOST_BROKEN) {
            let moved = (0..choices.len()).filter(|&choice| symmetry[choice] as usize != choice);
            let mut equal_so_far = self.constant(true);
            for choice in moved.take(MOST_COMPARED) {
                let own = choices[choice];
                let image = choices[symmetry[choice] as usize];
                self.clause([!equal_so_far, own, !image])?;
                let falls_behind = self.and(own, !image)?;
                equal_so_far = self.and(equal_so_far, !falls_behind)?;
            }
        }
        Ok(())
    }
}

/// `solution` and its images under the `symmetries`, each once, from the first.
pub(crate) fn images(solution: &Solution, symmetries: &[Permutation]) -> Vec<Solution> {
    let mut images = vec![solution.clone()];
    for symmetry in symmetries {
        let mut image: Solution = solution.iter().map(|&choice| symmetry[choice as usize]).collect();
        image.sort_unstable();
        images.push(image);
    }
    images.sort_unstable();
    images.dedup();
    images
}
