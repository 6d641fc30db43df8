//! The search tree: it branches on the class that has the fewest vertices left.
//!
//! The lines of a family, such as the rows, count as classes too if each of them must take a vertex. A vertex
//! that conflicts with all that is left of a class is ruled out.

use std::sync::Arc;

use crate::engine::backtrack::Search;
use crate::engine::tree::{Sink, Tree};
use crate::graph::Relation;
use crate::graph::bits::{self, Bits, NARROW, Narrow, Wide};
use crate::{Budget, Result};

/// A search stalls if so many nodes neither finish it nor give so many solutions.
const STALLING_NODES: u64 = 1000;
const SIGNS_OF_PROGRESS: u32 = 10;

/// The search for one vertex of each of the `classes`, no two of them in `relation`.
pub(crate) fn transversals(relation: &Relation, classes: &[Wide]) -> Box<dyn Search> {
    fn search<B: Bits>(relation: &Relation, classes: &[Wide]) -> Box<dyn Search> {
        let classes = classes.iter().map(|class| B::of(relation.len(), class.members())).collect();
        Box::new(Transversal::new(&Conflicts::new(relation), classes))
    }
    // The browser's build leaves the second copy out, for its size.
    let is_narrow = relation.len() <= NARROW && !cfg!(target_family = "wasm");
    if is_narrow { search::<Narrow>(relation, classes) } else { search::<Wide>(relation, classes) }
}

/// Which vertices cannot both be chosen.
pub(crate) struct Conflicts<B = Wide> {
    /// For each vertex, the set of those in conflict with it.
    pub(super) of: Vec<B>,
    /// Families of lines. The vertices of a line are all in conflict.
    pub(super) families: Vec<Vec<B>>,
}

impl<B: Bits> Conflicts<B> {
    /// `relation` must hold both ways.
    pub fn new(relation: &Relation) -> Arc<Self> {
        let set = |vertices: &[u32]| B::of(relation.len(), vertices.iter().copied());
        let families: Vec<Vec<B>> =
            relation.families.iter().map(|family| family.classes.lists().map(set).collect()).collect();
        let others = |vertex| {
            let mut others = set(relation.others.targets(vertex));
            for (family, lines) in relation.families.iter().zip(&families) {
                let line = &lines[family.class_of[vertex as usize] as usize];
                for (others, line) in others.as_mut().iter_mut().zip(line.as_ref()) {
                    *others |= line;
                }
            }
            others.remove(vertex);
            others
        };
        Arc::new(Self { of: relation.others.vertices().map(others).collect(), families })
    }

    /// The memory that [`new`](Self::new) takes, with room for as many classes as vertices.
    pub fn bytes(relation: &Relation) -> u64 {
        let lines: usize = relation.families.iter().map(|family| family.classes.len()).sum();
        ((2 * relation.len() + lines) * (24 + relation.len() / 8)) as u64
    }

    /// The number of vertices.
    pub fn len(&self) -> usize {
        self.of.len()
    }
}

/// The ways to choose one vertex of each class.
pub(crate) struct Transversal<B> {
    conflicts: Arc<Conflicts<B>>,
    classes: Vec<B>,
}

/// A choice for some of the classes.
#[derive(Clone)]
pub(crate) struct Node<B> {
    chosen: B,
    /// The vertices that may yet be chosen.
    open: B,
}

/// What the first nodes of a search came to.
#[derive(Default)]
struct Probe {
    solutions: u32,
    is_finished: bool,
}

impl Sink for Probe {
    fn one(&mut self, _chosen: &[u64]) {
        self.solutions += 1;
    }

    fn each(&mut self, _chosen: &[u64], last: &[u64]) {
        self.solutions += bits::size(last);
    }
}

impl<B: Bits> Transversal<B> {
    /// The `classes` share no vertex.
    pub fn new(conflicts: &Arc<Conflicts<B>>, classes: Vec<B>) -> Self {
        Self { conflicts: Arc::clone(conflicts), classes }
    }

    /// Whether a search of at most `nodes` nodes shows that there is no transversal.
    pub fn is_refuted_within(&self, nodes: u64, budget: &Budget) -> Result<bool> {
        let probe = self.probe(nodes, 1, budget)?;
        Ok(probe.is_finished && probe.solutions == 0)
    }

    /// Whether the search is lost among dead ends, from which it learns nothing.
    pub fn stalls(&self, budget: &Budget) -> Result<bool> {
        let probe = self.probe(STALLING_NODES, SIGNS_OF_PROGRESS, budget)?;
        Ok(!probe.is_finished && probe.solutions < SIGNS_OF_PROGRESS)
    }

    /// Searches at most so many `nodes`, until it has `enough` solutions.
    fn probe(&self, nodes: u64, enough: u32, budget: &Budget) -> Result<Probe> {
        let mut stack = vec![self.root()];
        let mut probe = Probe::default();
        for _ in 0..nodes {
            if probe.solutions >= enough {
                break;
            }
            let Some(node) = stack.pop() else { break };
            budget.check()?;
            self.expand(node, &mut stack, &mut probe);
        }
        Ok(Probe { is_finished: stack.is_empty(), ..probe })
    }

    /// Closes the vertices that conflict with all that some class or needed line has left, and returns the smallest of
    /// those sets, which is empty at a dead end. `None` if every class has its vertex.
    #[inline(always)]
    fn narrow(&self, Node { chosen, open }: &mut Node<B>) -> Option<B> {
        // The sets that must each get a vertex: the classes that have none, and then some lines.
        let mut needed = Vec::with_capacity((self.classes.len() + 1) * (self.conflicts.families.len() + 1));
        needed.extend(self.classes.iter().filter(|class| !class.meets(chosen)));
        let classes = needed.len();
        // For one needed set: its open vertices, and the open vertices that conflict with all of those.
        let mut left = open.clone();
        let mut doomed = open.clone();
        loop {
            needed.truncate(classes);
            // A line takes at most one vertex, so where there are only just enough lines, each takes one.
            for family in &self.conflicts.families {
                let before = needed.len();
                needed.extend(family.iter().filter(|line| line.meets(open)).take(classes + 1));
                match needed.len() - before {
                    lines if lines < classes => return Some(B::empty(self.conflicts.len())),
                    lines if lines > classes => needed.truncate(before),
                    _ => {}
                }
            }
            let size = open.size();
            for set in &needed {
                doomed.clone_from(open);
                left.clone_from(open);
                left.keep(set);
                for vertex in left.members() {
                    doomed.keep(&self.conflicts.of[vertex as usize]);
                    if doomed.is_clear() {
                        break;
                    }
                }
                for (open, doomed) in open.as_mut().iter_mut().zip(doomed.as_ref()) {
                    *open &= !doomed;
                }
            }
            if open.size() == size {
                return needed.iter().min_by_key(|set| set.shared(open)).map(|set| set.and(open));
            }
        }
    }
}

impl<B: Bits> Tree for Transversal<B> {
    type Node = Node<B>;

    fn root(&self) -> Node<B> {
        let len = self.conflicts.len();
        let members = self.classes.iter().flat_map(Bits::members);
        Node { chosen: B::empty(len), open: B::of(len, members) }
    }

    #[inline(always)]
    fn expand(&self, mut node: Node<B>, children: &mut Vec<Node<B>>, found: &mut impl Sink) {
        if node.chosen.size() as usize + 1 == self.classes.len() {
            found.each(node.chosen.as_ref(), node.open.as_ref());
            return;
        }
        let Some(choices) = self.narrow(&mut node) else {
            found.one(node.chosen.as_ref());
            return;
        };
        for vertex in choices.members() {
            let mut open = node.open.without(&self.conflicts.of[vertex as usize]);
            if let Some(class) = self.classes.iter().find(|class| class.has(vertex)) {
                open = open.without(class);
            }
            children.push(Node { chosen: node.chosen.plus(vertex), open });
        }
    }

    fn work(&self) -> f64 {
        (100 + 20 * self.conflicts.len()) as f64
    }

    fn node_bytes(&self) -> u64 {
        64 + self.conflicts.len() as u64 / 4
    }

    fn waiting(&self) -> u64 {
        self.conflicts.len() as u64 + 1
    }
}
