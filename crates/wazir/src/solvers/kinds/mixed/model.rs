//! A mixed set as clauses, with a variable for each choice.

use std::iter::repeat_n;

use super::problem::{Kind, MixedSet};
use crate::solvers::clauses::{Lit, Model};
use crate::{Budget, Result};

impl MixedSet {
    pub(super) fn model(&self, budget: &Budget) -> Result<Model> {
        let clauses = |kind: &Kind| kind.attacks.others.edge_count() + self.len() * (1 + kind.quota);
        Model::require_room(self.kinds.iter().map(clauses).sum::<usize>() as u64)?;
        let mut model = Model::new(self.len() * self.kinds.len(), budget)?;
        let choices = model.choices().to_vec();
        let mut occupied = Vec::new();
        for vertex in 0..self.len() {
            let on_vertex: Vec<Lit> = choices.iter().copied().skip(vertex).step_by(self.len()).collect();
            model.at_most_one(&on_vertex)?;
            occupied.push(model.any(on_vertex)?);
        }
        for &vertex in &self.required {
            model.clause([occupied[vertex as usize]])?;
        }
        for (kind, pieces) in self.kinds.iter().zip(choices.chunks(self.len().max(1))) {
            for (&piece, _) in pieces.iter().zip(&kind.allowed).filter(|(_, is_allowed)| !**is_allowed) {
                model.clause([!piece])?;
            }
            for (from, to) in kind.attacks.others.edges() {
                model.clause([!pieces[from as usize], !occupied[to as usize]])?;
            }
            // A line that holds a rider holds no second piece.
            for line in kind.attacks.families.iter().flat_map(|family| family.classes.lists()) {
                let on_line = |literals: &[Lit]| Vec::from_iter(line.iter().map(|&vertex| literals[vertex as usize]));
                let has_rider = model.any(on_line(pieces))?;
                let count = model.count(&on_line(&occupied), 2)?;
                model.clause([!has_rider, !count.at_least(2)])?;
            }
            let weighted: Vec<Lit> =
                pieces.iter().zip(&self.weights).flat_map(|(&piece, &weight)| repeat_n(piece, weight)).collect();
            model.exactly(&weighted, kind.quota)?;
        }
        Ok(model)
    }
}
