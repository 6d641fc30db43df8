//! The two cases in which a matching gives a largest placement and its proof (König's theorem), and the proof that
//! a matching cannot take in a whole side (Hall's theorem).

use crate::graph::{Graph, NONE, Partition, Relation};
use crate::{Budget, Result};

/// A placement, and a partition into as many cliques as it has pieces, which proves that it is a largest one.
pub(super) struct Proof {
    pub placement: Vec<u32>,
    /// For each vertex, a number that names its clique.
    pub cliques: Vec<u32>,
}

/// A maximum matching of a bipartite graph, whose sides are called left and right.
struct Matching {
    /// The left partner of each right vertex, or [`NONE`].
    partner: Vec<u32>,
    /// The right vertices that an alternating path reaches from an unmatched left one.
    reached: Vec<bool>,
}

/// A left vertex on an alternating path.
struct PathStep {
    left: u32,
    /// How many of its edges have been tried.
    tried: usize,
    /// The right vertex through which the path came to it, or [`NONE`] at the start.
    through: u32,
}

impl Matching {
    /// Searches depth first for disjoint augmenting paths, looking one step ahead and changing direction
    /// each round (Pothen and Fan). The round that finds none leaves its marks in `reached`.
    ///
    /// `edges` lead from left to right, `unmatched` lists the left vertices, and the right ones are below `rights`.
    fn new(edges: &Graph, mut unmatched: Vec<u32>, rights: usize, budget: &Budget) -> Result<Self> {
        let mut matching = Self { partner: vec![NONE; rights], reached: vec![false; rights] };
        let mut path = Vec::new();
        let mut is_forward = true;
        loop {
            budget.check()?;
            matching.reached.fill(false);
            let before = unmatched.len();
            unmatched.retain(|&start| !matching.augment(edges, start, is_forward, &mut path));
            if unmatched.len() == before {
                return Ok(matching);
            }
            is_forward = !is_forward;
        }
    }

    /// Looks for an augmenting path from `start`, and tells whether it found and used one. Each list of edges
    /// is tried from its front if `is_forward`, and else from its back. `path` is empty before and after.
    fn augment(&mut self, edges: &Graph, start: u32, is_forward: bool, path: &mut Vec<PathStep>) -> bool {
        path.push(PathStep { left: start, tried: 0, through: NONE });
        while let Some(step) = path.last_mut() {
            let rights = edges.targets(step.left);
            if step.tried == 0
                && let Some(&end) = rights.iter().find(|&&right| self.partner[right as usize] == NONE)
            {
                let mut right = end;
                for step in path.drain(..).rev() {
                    self.partner[right as usize] = step.left;
                    right = step.through;
                }
                return true;
            }
            if step.tried == rights.len() {
                path.pop();
                continue;
            }
            let index = if is_forward { step.tried } else { rights.len() - 1 - step.tried };
            let right = rights[index];
            step.tried += 1;
            if !self.reached[right as usize] {
                self.reached[right as usize] = true;
                path.push(PathStep { left: self.partner[right as usize], tried: 0, through: right });
            }
        }
        false
    }
}

/// Some left vertices whose `edges` lead to fewer right ones, and those, both sorted. `None` if every left vertex can
/// be matched. The right ones are below `rights`.
pub(crate) fn hall_violator(edges: &Graph, rights: usize, budget: &Budget) -> Result<Option<(Vec<u32>, Vec<u32>)>> {
    let Matching { partner, .. } = Matching::new(edges, edges.vertices().collect(), rights, budget)?;
    // Alternating paths from an unmatched vertex reach one left vertex more than right ones.
    let reached_from = |start: u32| {
        let mut lefts = vec![start];
        let mut is_reached = vec![false; rights];
        let mut next = 0;
        while let Some(&left) = lefts.get(next) {
            next += 1;
            for &right in edges.targets(left) {
                if !std::mem::replace(&mut is_reached[right as usize], true) {
                    lefts.push(partner[right as usize]);
                }
            }
        }
        lefts.sort_unstable();
        let reached: Vec<u32> = (0..rights as u32).filter(|&right| is_reached[right as usize]).collect();
        (lefts, reached)
    };
    let unmatched = edges.vertices().filter(|left| !partner.contains(left));
    Ok(unmatched.map(reached_from).min_by_key(|(lefts, _)| lefts.len()))
}

/// For a piece with two lines and nothing else, a placement matches lines of one kind to the other.
pub(super) fn of_lines(rows: &Partition, columns: &Partition, budget: &Budget) -> Result<Proof> {
    let column = |vertex: &u32| columns.class_of[*vertex as usize];
    let edges: Graph = rows.classes.lists().map(|row| row.iter().map(column)).collect();
    let all = (0..edges.len() as u32).collect();
    let Matching { partner, reached } = Matching::new(&edges, all, columns.len(), budget)?;
    // The column that is matched to each row.
    let mut mate = vec![NONE; edges.len()];
    for (column, &row) in (0..).zip(&partner) {
        if row != NONE {
            mate[row as usize] = column;
        }
    }
    let crossing = |(row, mate): (&[u32], &u32)| row.iter().copied().find(|vertex| column(vertex) == *mate);
    let placement = rows.classes.lists().zip(&mate).filter_map(crossing).collect();
    // A vertex lies in a reached column, or else in a matched row whose column is not reached.
    let clique = |(&row, &column): (&u32, &u32)| if reached[column as usize] { column } else { mate[row as usize] };
    let cliques = rows.class_of.iter().zip(&columns.class_of).map(clique).collect();
    Ok(Proof { placement, cliques })
}

/// If every conflict joins a light vertex to a dark one, a piece is lost for each matched pair.
pub(super) fn of_colours(conflicts: &Relation, budget: &Budget) -> Result<Option<Proof>> {
    if !conflicts.families.is_empty() {
        return Ok(None);
    }
    let graph = &conflicts.others;
    let Some(dark) = graph.two_colouring(&graph.forest(&[]).1) else { return Ok(None) };
    let all = 0..conflicts.len() as u32;
    let lights = all.clone().filter(|&vertex| !dark[vertex as usize]).collect();
    let Matching { partner, reached } = Matching::new(&conflicts.others, lights, conflicts.len(), budget)?;
    let mut placed = vec![true; conflicts.len()];
    let mut cliques: Vec<u32> = all.clone().collect();
    for (dark, &light) in partner.iter().enumerate().filter(|&(_, &light)| light != NONE) {
        // Of each matched pair, the vertex in König's vertex cover stays empty.
        let empty = if reached[dark] { dark } else { light as usize };
        placed[empty] = false;
        cliques[dark] = light;
    }
    let placement = all.filter(|&vertex| placed[vertex as usize]).collect();
    Ok(Some(Proof { placement, cliques }))
}
