//! Making connected regions whose quotas leave one solution.
//!
//! Random regions are drawn round a random solution. While there are other solutions, the *rivals*, a vertex on which
//! many of them have a piece moves to a neighbouring region, which spoils them and keeps the solution.

use std::cmp::Reverse;

use fastrand::Rng;

use super::encoding::Encoding;
use super::problem::{Problem, Quota};
use crate::graph::{Graph, NONE};
use crate::solvers::clauses::Solution;
use crate::solvers::sat::Answer;
use crate::{Budget, Result};

/// The conflicts that the solver may spend on a solution with one more random piece.
const CONFLICTS_FOR_A_PIECE: u64 = 200;
/// The most tries to share out the pieces among connected regions.
const GROUPINGS: usize = 200;
/// The most searches for rivals, for each vertex.
const ROUNDS: usize = 2;
/// The most rivals of one search.
const RIVALS: usize = 20;

/// A region for each vertex of `touching`, such that the regions are connected in it, and `blank` has one solution
/// with `pieces` pieces in each. `None` if a bounded search finds none.
///
/// That solution is one of `wanted`, which is `blank` with further conditions, and has a multiple of `pieces` pieces.
/// The vertices past those of the problems never hold a piece.
pub(crate) fn unique_regions(
    blank: &Problem,
    wanted: &Problem,
    pieces: usize,
    touching: &Graph,
    random: &mut Rng,
    budget: &Budget,
) -> Result<Option<Vec<u32>>> {
    let Some(solution) = random_solution(wanted, random, budget)? else { return Ok(None) };
    let drawn = (0..GROUPINGS).find_map(|_| random_regions(&solution, pieces, touching, random));
    let Some(region_of) = drawn else { return Ok(None) };
    let mut regions = Regions { touching, solution: &solution, pieces, region_of };
    for _ in 0..ROUNDS * touching.len() {
        let mut rivals = regions.rivals(blank, budget)?;
        if rivals.is_empty() {
            return Ok(Some(regions.region_of));
        }
        while !rivals.is_empty() {
            if !regions.spoil_some(&mut rivals, random) {
                return Ok(None);
            }
        }
    }
    Ok(None)
}

/// A solution that has pieces on as many random vertices as short searches allow.
fn random_solution(problem: &Problem, random: &mut Rng, budget: &Budget) -> Result<Option<Solution>> {
    let mut model = Encoding::new(problem, budget)?.model;
    let Some(mut solution) = model.solve(&[])? else { return Ok(None) };
    let mut choices = model.choices().to_vec();
    shuffle(&mut choices, random);
    let mut assumptions = Vec::new();
    for choice in choices {
        assumptions.push(choice);
        match model.solve_within(&assumptions, CONFLICTS_FOR_A_PIECE)? {
            Answer::Found(found) => solution = found,
            Answer::Refuted | Answer::Undecided => drop(assumptions.pop()),
        }
    }
    Ok(Some(solution))
}

/// Shuffles alike on machines of every word size.
fn shuffle<T>(items: &mut [T], random: &mut Rng) {
    for last in 1..items.len() {
        items.swap(last, random.u32(..=last as u32) as usize);
    }
}

/// Connected regions with so many `pieces` of `solution` each, unless a greedy choice comes to a dead end.
fn random_regions(solution: &Solution, pieces: usize, touching: &Graph, random: &mut Rng) -> Option<Vec<u32>> {
    let patch_of = patches(solution, touching, random)?;
    let borders = touching.edges().map(|(one, other)| (patch_of[one as usize], patch_of[other as usize]));
    let mut neighbours = vec![Vec::new(); solution.len()];
    for (one, other) in borders {
        if one != other && !neighbours[one as usize].contains(&(other as usize)) {
            neighbours[one as usize].push(other as usize);
        }
    }
    let mut region_of_patch = vec![NONE; solution.len()];
    for region in 0..(solution.len() / pieces) as u32 {
        for member in 0..pieces {
            let neighbours_in = |patch: usize, region: u32| {
                neighbours[patch].iter().filter(|&&other| region_of_patch[other] == region).count()
            };
            let free = (0..solution.len()).filter(|&patch| region_of_patch[patch] == NONE);
            let joinable = free.filter(|&patch| member == 0 || neighbours_in(patch, region) > 0);
            // The patch that is nearest to being cut off goes first.
            let patch = joinable.min_by_key(|&patch| (neighbours_in(patch, NONE), random.u32(..)))?;
            region_of_patch[patch] = region;
        }
    }
    Some(patch_of.iter().map(|&patch| region_of_patch[patch as usize]).collect())
}

/// Grows a connected patch from each of the `seeds`, a random vertex at a time. `None` if a vertex is out of reach.
fn patches(seeds: &[u32], touching: &Graph, random: &mut Rng) -> Option<Vec<u32>> {
    let mut patch_of = vec![NONE; touching.len()];
    let mut border = Vec::new();
    for (patch, &seed) in (0..).zip(seeds) {
        patch_of[seed as usize] = patch;
        border.extend(touching.targets(seed).iter().map(|&next| (next, patch)));
    }
    while !border.is_empty() {
        let (vertex, patch) = border.swap_remove(random.u32(..border.len() as u32) as usize);
        if patch_of[vertex as usize] == NONE {
            patch_of[vertex as usize] = patch;
            border.extend(touching.targets(vertex).iter().map(|&next| (next, patch)));
        }
    }
    Some(patch_of).filter(|patch_of| !patch_of.contains(&NONE))
}

/// Connected regions that each hold so many `pieces` of `solution`.
struct Regions<'a> {
    touching: &'a Graph,
    solution: &'a Solution,
    pieces: usize,
    region_of: Vec<u32>,
}

impl Regions<'_> {
    /// Some other solutions of `blank` in these regions. There are none only if that is proven.
    fn rivals(&self, blank: &Problem, budget: &Budget) -> Result<Vec<Solution>> {
        let mut quotas = vec![Quota { vertices: Vec::new(), pieces: self.pieces }; self.solution.len() / self.pieces];
        for vertex in 0..blank.len() as u32 {
            quotas[self.region_of[vertex as usize] as usize].vertices.push(vertex);
        }
        let mut problem = blank.clone();
        problem.quotas.extend(quotas);
        let solutions = problem.solutions(None, false, budget)?;
        solutions.filter(|found| found.as_ref() != Ok(self.solution)).take(RIVALS).collect()
    }

    /// Moves one vertex to another region, and drops the `rivals` that this spoils. False if no vertex can move.
    fn spoil_some(&mut self, rivals: &mut Vec<Solution>, random: &mut Rng) -> bool {
        let mut sizes = vec![0_i64; self.solution.len() / self.pieces];
        for &region in &self.region_of {
            sizes[region as usize] += 1;
        }
        let mut rivals_on = vec![0_i64; self.touching.len()];
        for &vertex in rivals.iter().flatten().filter(|vertex| !self.solution.contains(vertex)) {
            rivals_on[vertex as usize] += 1;
        }
        let mut moves = Vec::new();
        for (vertex, next) in self.touching.edges() {
            let from = self.region_of[vertex as usize];
            let to = self.region_of[next as usize];
            if from != to && rivals_on[vertex as usize] > 0 {
                // Regions of unequal sizes have fewer solutions.
                let gain = sizes[to as usize] - sizes[from as usize];
                let merit = rivals_on[vertex as usize] + gain + random.i64(0..8);
                moves.push((Reverse(merit), vertex, to));
            }
        }
        moves.sort_unstable();
        for (_, vertex, to) in moves {
            let Some(moved) = self.hanging_on(vertex) else { continue };
            for member in moved {
                self.region_of[member as usize] = to;
            }
            rivals.retain(|rival| !rival.contains(&vertex));
            return true;
        }
        false
    }

    /// `vertex`, and those of its region that reach its pieces only through it. `None` if it is between two pieces.
    fn hanging_on(&self, vertex: u32) -> Option<Vec<u32>> {
        let region = self.region_of[vertex as usize];
        let root = *self.solution.iter().find(|&&piece| self.region_of[piece as usize] == region)?;
        // A search enters only vertices whose depth is `NONE`, so a depth of 0 walls a vertex off.
        let mut depths: Vec<u32> = self.region_of.iter().map(|&own| if own == region { NONE } else { 0 }).collect();
        depths[vertex as usize] = 0;
        self.touching.breadth_first(root, &mut depths, &mut Vec::new());
        let is_cut_off = |&other: &u32| other == vertex || depths[other as usize] == NONE;
        let hanging: Vec<u32> = self.touching.vertices().filter(is_cut_off).collect();
        Some(hanging).filter(|hanging| !hanging.iter().any(|member| self.solution.contains(member)))
    }
}
