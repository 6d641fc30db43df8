//! A colouring as clauses, with the variable `vertex * colours + colour`.

use super::Colouring;
use crate::solvers::clauses::{Lit, Model};
use crate::{Budget, Result};

impl Colouring {
    /// The colourings with so many `colours` in which the vertices of `clique` have the first ones, in order.
    pub(super) fn model(&self, colours: usize, clique: &[u32], budget: &Budget) -> Result<Model> {
        let clauses_of_a_colour =
            self.conflicts.others.edge_count() / 2 + 4 * self.len() * self.conflicts.families.len();
        Model::require_room(clauses_of_a_colour as u64 * colours as u64)?;
        let mut model = Model::new(self.len() * colours, budget)?;
        let choices = model.choices().to_vec();
        let has = |vertex: u32, colour: usize| choices[vertex as usize * colours + colour];
        for of_vertex in choices.chunks(colours) {
            model.clause(of_vertex.iter().copied())?;
            model.at_most_one(of_vertex)?;
        }
        for (colour, &vertex) in clique.iter().enumerate() {
            model.clause([has(vertex, colour)])?;
        }
        for colour in 0..colours {
            for (one, other) in self.conflicts.others.edges().filter(|(one, other)| one < other) {
                model.clause([!has(one, colour), !has(other, colour)])?;
            }
            for line in self.conflicts.families.iter().flat_map(|family| family.classes.lists()) {
                let on_line: Vec<Lit> = line.iter().map(|&vertex| has(vertex, colour)).collect();
                model.at_most_one(&on_line)?;
                // A line with as many vertices as there are colours has each, which the solver is slow to find out.
                if line.len() == colours {
                    model.clause(on_line)?;
                }
            }
        }
        Ok(model)
    }
}
