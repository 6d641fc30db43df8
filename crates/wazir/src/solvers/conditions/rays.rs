//! The conditions on attacks that depend on where the other pieces stand.
//!
//! What a ray hits is worked out from its far end. The rays of a rider along one line then share their gates, so
//! that a line needs only as many as it has vertices.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::encoding::{Encoding, select};
use super::problem::Cover;
use crate::Result;
use crate::graph::Ray;
use crate::solvers::clauses::Lit;

impl Encoding<'_> {
    /// Adds the conditions on attacks, where a piece on each vertex has those `rays`.
    pub fn follow_rays(&mut self, rays: &[Vec<Ray>]) -> Result<()> {
        if self.problem.armies > 1 {
            self.part_armies(rays)?;
        }
        if let Some(victims) = &self.problem.victims {
            self.count_victims(rays, victims)?;
        }
        if let Some(cover) = self.problem.cover {
            self.cover(rays, cover)?;
        }
        Ok(())
    }

    /// No piece attacks one of another army.
    fn part_armies(&mut self, rays: &[Vec<Ray>]) -> Result<()> {
        let armies = self.armies.clone();
        for (index, victims) in armies.iter().enumerate() {
            for (vertex, rays) in rays.iter().enumerate() {
                for ray in rays {
                    let hits = self.hits(ray, victims)?;
                    for (_, attackers) in armies.iter().enumerate().filter(|&(other, _)| other != index) {
                        self.model.clause([!attackers[vertex], !hits])?;
                    }
                }
            }
        }
        Ok(())
    }

    /// The number of pieces that each one attacks is in `wanted`.
    fn count_victims(&mut self, rays: &[Vec<Ray>], wanted: &RangeInclusive<usize>) -> Result<()> {
        let pieces = self.pieces.clone();
        for (&piece, rays) in pieces.iter().zip(rays) {
            let mut victims = Vec::new();
            // A ray hits at most one piece, but two rays may hit the same one.
            if *wanted.end() == 0 || are_disjoint(rays) {
                for ray in rays {
                    victims.push(self.hits(ray, &pieces)?);
                }
            } else {
                for (vertex, is_attacked) in self.attacked(rays)? {
                    victims.push(self.model.and(is_attacked, pieces[vertex as usize])?);
                }
            }
            if *wanted.end() == 0 {
                for victim in victims {
                    self.model.clause([!piece, !victim])?;
                }
                continue;
            }
            let too_many = victims.len().min(*wanted.end()) + 1;
            let count = self.model.count(&victims, too_many)?;
            self.model.clause([!piece, count.at_least(*wanted.start())])?;
            self.model.clause([!piece, !count.at_least(too_many)])?;
        }
        Ok(())
    }

    /// Each vertex that `cover` names is attacked.
    fn cover(&mut self, rays: &[Vec<Ray>], cover: Cover) -> Result<()> {
        // For each vertex, the literals of which any one covers it.
        let mut ways: Vec<Vec<Lit>> = match cover {
            Cover::Empty => self.pieces.iter().map(|&piece| vec![piece]).collect(),
            Cover::All => vec![Vec::new(); self.pieces.len()],
        };
        for (from, rays) in rays.iter().enumerate() {
            for (vertex, is_attacked) in self.attacked(rays)? {
                ways[vertex as usize].push(self.model.and(self.pieces[from], is_attacked)?);
            }
        }
        ways.into_iter().try_for_each(|clause| self.model.clause(clause))
    }

    /// Whether `ray` attacks a vertex whose literal in `targets` is true. Such a vertex must be occupied.
    fn hits(&mut self, ray: &Ray, targets: &[Lit]) -> Result<Lit> {
        let mut hits = self.model.constant(false);
        for step in ray.steps.iter().rev() {
            let target = targets[step.to as usize];
            let occupied = self.occupied[step.to as usize];
            // Where only a target can stand in the way, the ray has a hit in either case.
            let hits_further = if target == occupied { hits } else { self.model.and(!occupied, hits)? };
            let hits_from_here = self.model.or(target, hits_further)?;
            let is_open = self.are_empty(&step.via)?;
            hits = self.model.and(is_open, hits_from_here)?;
        }
        let starts = self.starts(ray)?;
        self.model.and(starts, hits)
    }

    /// Each vertex that one of the `rays` can attack, with whether one does.
    fn attacked(&mut self, rays: &[Ray]) -> Result<BTreeMap<u32, Lit>> {
        let mut attacked = BTreeMap::new();
        for ray in rays {
            let mut goes_on = self.starts(ray)?;
            for (index, step) in ray.steps.iter().enumerate() {
                let is_open = self.are_empty(&step.via)?;
                let arrives = self.model.and(goes_on, is_open)?;
                let so_far = attacked.entry(step.to).or_insert(self.model.constant(false));
                *so_far = self.model.or(*so_far, arrives)?;
                if index + 1 < ray.steps.len() {
                    goes_on = self.model.and(arrives, !self.occupied[step.to as usize])?;
                }
            }
        }
        Ok(attacked)
    }

    /// Whether the conditions that `ray` has for all its steps hold.
    fn starts(&mut self, ray: &Ray) -> Result<Lit> {
        let is_clear = self.are_empty(&ray.empty)?;
        let has_hurdles = self.model.all(select(&self.occupied, &ray.occupied))?;
        self.model.and(is_clear, has_hurdles)
    }

    fn are_empty(&mut self, vertices: &[u32]) -> Result<Lit> {
        Ok(!self.model.any(select(&self.occupied, vertices))?)
    }
}

/// Whether no vertex is a landing of two steps of the `rays`.
fn are_disjoint(rays: &[Ray]) -> bool {
    let mut landings: Vec<u32> = rays.iter().flat_map(|ray| &ray.steps).map(|step| step.to).collect();
    landings.sort_unstable();
    landings.windows(2).all(|pair| pair[0] != pair[1])
}
