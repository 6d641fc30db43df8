//! Every solution of a model, by blocking clauses (McMillan, CAV 2002).
//!
//! Each solution that is found gets a clause that rules it out. Those clauses slow the solver down, so once there
//! are many, the solutions are split on one choice into two *cubes*, each of which needs only its own clauses.

use batsat::Lit;

use super::model::{Model, Solution};
use crate::Result;

/// A cube is split once so many of its solutions are known.
const MOST_BLOCKED: usize = 512;

/// The solutions in which some choices have fixed values.
#[derive(Default)]
struct Cube {
    literals: Vec<Lit>,
    /// Those of its solutions that have been listed.
    listed: Vec<Solution>,
}

/// The solutions of a model, in an order that depends on the model alone. It ends after an error.
pub(crate) struct Solutions {
    model: Model,
    /// Whether all solutions have equally many choices, so that none contains another.
    has_one_size: bool,
    /// The cubes that are not finished. The last is being listed.
    cubes: Vec<Cube>,
    /// The literal that turns on the blocking clauses of the last cube, once they are added.
    switch: Option<Lit>,
}

impl Solutions {
    pub fn new(model: Model, has_one_size: bool) -> Self {
        Self { model, has_one_size, cubes: vec![Cube::default()], switch: None }
    }

    /// Lets the work so far not count towards giving up.
    pub fn renew_work_limit(&mut self) {
        self.model.renew_work_limit();
    }

    /// Ends the list.
    pub fn stop(&mut self) {
        self.cubes.clear();
    }

    fn find_next(&mut self) -> Result<Option<Solution>> {
        while let Some(mut cube) = self.cubes.pop() {
            let switch = match self.switch.take() {
                Some(switch) => switch,
                None => self.enter(&cube)?,
            };
            if cube.listed.len() >= MOST_BLOCKED {
                self.leave(switch)?;
                self.split(cube);
                continue;
            }
            let assumptions = [&[switch], &cube.literals[..]].concat();
            let Some(solution) = self.model.solve(&assumptions)? else {
                self.leave(switch)?;
                continue;
            };
            self.block(&solution, switch)?;
            cube.listed.push(solution.clone());
            self.cubes.push(cube);
            self.switch = Some(switch);
            return Ok(Some(solution));
        }
        Ok(None)
    }

    /// Adds the blocking clauses of `cube`, and returns their switch.
    fn enter(&mut self, cube: &Cube) -> Result<Lit> {
        let switch = self.model.variable();
        for solution in &cube.listed {
            self.block(solution, switch)?;
        }
        Ok(switch)
    }

    /// Drops the blocking clauses that have `switch`.
    fn leave(&mut self, switch: Lit) -> Result<()> {
        self.model.clause([!switch])
    }

    /// Rules `solution` out for as long as `switch` is true.
    fn block(&mut self, solution: &Solution, switch: Lit) -> Result<()> {
        let mut clause = vec![!switch];
        for (number, &choice) in (0..).zip(self.model.choices()) {
            if solution.binary_search(&number).is_ok() {
                clause.push(!choice);
            } else if !self.has_one_size {
                clause.push(choice);
            }
        }
        self.model.clause(clause)
    }

    /// Splits `cube` on the choice that divides its known solutions most evenly.
    fn split(&mut self, cube: Cube) {
        let mut times_chosen = vec![0_usize; self.model.choices().len()];
        for &choice in cube.listed.iter().flatten() {
            times_chosen[choice as usize] += 1;
        }
        let unevenness = |&choice: &usize| times_chosen[choice].abs_diff(cube.listed.len() / 2);
        let choice = (0..times_chosen.len()).min_by_key(unevenness).expect("solutions differ in some choice");
        let literal = self.model.choices()[choice];
        let (with, without) = cube.listed.into_iter().partition(|solution| solution.contains(&(choice as u32)));
        for (literal, listed) in [(!literal, without), (literal, with)] {
            self.cubes.push(Cube { literals: [&cube.literals[..], &[literal]].concat(), listed });
        }
    }
}

impl Iterator for Solutions {
    type Item = Result<Solution>;

    fn next(&mut self) -> Option<Self::Item> {
        self.find_next().inspect_err(|_| self.stop()).transpose()
    }
}
