//! A problem as a model of clauses.

use super::problem::{Attacks, Problem};
use crate::graph::Relation;
use crate::solvers::clauses::{Count, Lit, Model};
use crate::{Budget, Result};

/// A model, and its literals for what stands on each vertex.
pub(super) struct Encoding<'a> {
    pub problem: &'a Problem,
    pub model: Model,
    /// For each army and vertex, whether one of its pieces stands there.
    pub armies: Vec<Vec<Lit>>,
    /// For each vertex, whether a piece of any army stands there.
    pub pieces: Vec<Lit>,
    /// For each vertex, whether a piece or a blocker stands there.
    pub occupied: Vec<Lit>,
}

impl<'a> Encoding<'a> {
    /// All the conditions of `problem`, but for those on the sizes of the armies.
    pub fn new(problem: &'a Problem, budget: &Budget) -> Result<Self> {
        let model = Model::new(problem.kinds().saturating_mul(problem.len()), budget)?;
        let mut encoding = Self { problem, model, armies: Vec::new(), pieces: Vec::new(), occupied: Vec::new() };
        encoding.fill_vertices()?;
        match &problem.attacks {
            Attacks::Pairs(relation) if problem.armies == 1 => encoding.keep_peace(relation)?,
            Attacks::Pairs(relation) => encoding.colour_lines(relation)?,
            Attacks::Rays { rays, .. } => encoding.follow_rays(rays)?,
        }
        for quota in &problem.quotas {
            let pieces = select(&encoding.pieces, &quota.vertices);
            encoding.model.exactly(&pieces, quota.pieces)?;
        }
        if let Some(kept) = &problem.kept {
            let choices = encoding.model.choices().to_vec();
            for (&choice, image) in choices.iter().zip(problem.on_choices(kept, &[])) {
                encoding.model.equal(choice, choices[image as usize])?;
            }
        }
        Ok(encoding)
    }

    /// Makes the armies equal and no larger than `most`, and returns their size.
    pub fn size(&mut self, most: usize) -> Result<Count> {
        let problem = self.problem;
        let mut sizes = Vec::new();
        for army in &self.armies {
            let mut counts = Vec::new();
            for group in problem.groups.classes.lists() {
                counts.push(self.model.count(&select(army, group), most + 1)?);
            }
            let size = self.model.sum(&counts, most + 1)?;
            sizes.push(self.model.limit(size, most)?);
        }
        let first = sizes.swap_remove(0);
        for other in &sizes {
            for least in 1..=most {
                self.model.equal(first.at_least(least), other.at_least(least))?;
            }
        }
        Ok(first)
    }

    /// Lets each vertex hold at most one thing, places the given pieces, and counts the blockers.
    fn fill_vertices(&mut self) -> Result<()> {
        let problem = self.problem;
        let model = &mut self.model;
        let of_kind = |kind: usize| model.choices()[kind * problem.len()..][..problem.len()].to_vec();
        let mut kinds: Vec<Vec<Lit>> = (0..problem.kinds()).map(of_kind).collect();
        for (vertex, &is_allowed) in problem.allowed.iter().enumerate() {
            let here: Vec<Lit> = kinds.iter().map(|kind| kind[vertex]).collect();
            model.at_most_one(&here)?;
            self.pieces.push(model.any(here[..problem.armies].iter().copied())?);
            let occupied = model.any(here)?;
            self.occupied.push(occupied);
            if !is_allowed {
                model.clause([!occupied])?;
            }
        }
        for &vertex in &problem.given {
            model.clause([self.pieces[vertex as usize]])?;
        }
        for blockers in kinds.split_off(problem.armies) {
            model.exactly(&blockers, problem.blockers)?;
        }
        self.armies = kinds;
        Ok(())
    }

    /// No two pieces are related.
    fn keep_peace(&mut self, relation: &Relation) -> Result<()> {
        for line in relation.families.iter().flat_map(|family| family.classes.lists()) {
            self.model.at_most_one(&select(&self.pieces, line))?;
        }
        for (one, other) in relation.others.edges().filter(|(one, other)| one < other) {
            self.model.clause([!self.pieces[one as usize], !self.pieces[other as usize]])?;
        }
        Ok(())
    }

    /// No two pieces of different armies are related. Each line belongs to one army, whose pieces alone may stand on it.
    fn colour_lines(&mut self, relation: &Relation) -> Result<()> {
        for line in relation.families.iter().flat_map(|family| family.classes.lists()) {
            let mut owners: Vec<Lit> = (1..self.armies.len()).map(|_| self.model.variable()).collect();
            self.model.at_most_one(&owners)?;
            owners.push(!self.model.any(owners.iter().copied())?);
            for (army, owner) in self.armies.iter().zip(owners) {
                for &vertex in line {
                    self.model.clause([!army[vertex as usize], owner])?;
                }
            }
        }
        for (one, other) in relation.others.edges().filter(|(one, other)| one < other) {
            for (index, army) in self.armies.iter().enumerate() {
                for (_, enemy) in self.armies.iter().enumerate().filter(|&(enemy, _)| enemy != index) {
                    self.model.clause([!army[one as usize], !enemy[other as usize]])?;
                }
            }
        }
        Ok(())
    }
}

/// The `literals` of some `vertices`.
pub(super) fn select(literals: &[Lit], vertices: &[u32]) -> Vec<Lit> {
    vertices.iter().map(|&vertex| literals[vertex as usize]).collect()
}
