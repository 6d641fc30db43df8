//! From a mover to the relation of who attacks whom.

use super::options::Constraints;
use crate::budget::Reservation;
use crate::error::Message;
use crate::graph::{Layout, Orbits, Relation};
use crate::mover::{Landing, Tracer};
use crate::piece::{Rule, Way};
use crate::questions::arena::{Arena, lines};
use crate::questions::lattice::Lattice;
use crate::questions::symmetry::{AnswerClasses, SymmetryOptions};
use crate::solvers::vertex_set::Size;
use crate::sorting::StableSort;
use crate::{Budget, Error, Mover, Offset, Outcome, Position, Reason, Result, Square, SquareSet, Wrap};

/// The bytes that a question holds at its peak for each square: in the relation, its copies and the first answer.
const SQUARE_BYTES: u64 = 112;
/// The further bytes for a square in each family of lines.
const LINE_BYTES: u64 = 24;
/// The bytes for each attack that lies in no line.
const ATTACK_BYTES: u64 = 17;

impl Mover {
    /// The rules by which the piece captures. It is refused if a move goes on from its victim.
    pub(crate) fn attack_rules(&self) -> Result<Vec<Rule>> {
        if self.for_one_move().rules().iter().any(Rule::captures_on_the_way) {
            return Err(Error::input(format!(
                "the {} captures by a move that goes on from its victim: placements and covers need a piece that \
                 captures where it lands",
                self.piece()
            )));
        }
        Ok(self.rules().iter().filter(|rule| rule.capture).cloned().collect())
    }

    /// Whether it captures only by plain leaps and rides, so that a graph can say which pieces clash.
    pub(crate) fn has_plain_attacks(&self) -> bool {
        self.for_one_move().rules().iter().all(|rule| rule.is_direct() || !rule.capture && !rule.captures_on_the_way())
    }

    /// The rules by which the piece captures, if they do not depend on where the others stand.
    pub(crate) fn captures(&self) -> Result<Vec<Rule>> {
        let rules = self.attack_rules()?;
        let Some(rule) = rules.iter().find(|rule| !rule.is_direct()) else { return Ok(rules) };
        let how = if rule.earlier_legs().iter().any(|leg| leg.hop) {
            "a hop, which needs another piece to jump"
        } else if rule.way == Way::Lame {
            "a lame move, which another piece can block"
        } else {
            "a bent move, which another piece can block"
        };
        Err(Error::input(format!(
            "the {} captures by {how}, so its attacks depend on where the others stand: \
             this question needs a piece that captures by plain leaps and rides",
            self.piece()
        )))
    }

    /// Calls `visit` with each of the `pieces` and the sorted squares that it attacks, while they and the `blockers`
    /// stand on the board. It stops at the first result.
    pub(crate) fn find_in_attacks<T>(
        &self,
        pieces: &[Square],
        blockers: &[Square],
        budget: &Budget,
        mut visit: impl FnMut(Square, &[Square]) -> Option<T>,
    ) -> Result<Option<T>> {
        let rules = self.attack_rules()?;
        let _memory = budget.reserve(96 * (pieces.len() + blockers.len()) as u64)?;
        let others = self.position().unsorted_occupants().map(|(square, _)| square);
        let all = others.chain(pieces.iter().chain(blockers).copied());
        let position = Position::builder(self.board().clone()).side(self.position().side()).friends(all).build()?;
        let mut targets = Vec::new();
        budget.begin("checking the pieces", Some(pieces.len() as u64));
        for &from in pieces {
            targets.clear();
            Tracer { position: &position.without(from), from, landing: Landing::Attack }.list(&rules, &mut targets)?;
            if let Some(found) = visit(from, &targets) {
                return Ok(Some(found));
            }
            budget.advance(1)?;
        }
        Ok(None)
    }

    /// Replaces `squares` with those that `rules` attack from `from`.
    pub(super) fn attacks_into(&self, rules: &[Rule], from: Square, squares: &mut Vec<Square>) -> Result<()> {
        squares.clear();
        Tracer { position: self.position(), from, landing: Landing::Attack }.list(rules, squares)
    }

    /// For each square of `lattice`, whether one of the pieces occupies or attacks it.
    pub(crate) fn covered(&self, pieces: &[Square], lattice: Lattice, budget: &Budget) -> Result<Vec<bool>> {
        let mut covered = self.attacked_by(pieces, lattice, budget)?;
        for &piece in pieces {
            covered[lattice.index(piece) as usize] = true;
        }
        Ok(covered)
    }

    /// For each square of `lattice`, whether a piece on another square attacks it.
    pub(crate) fn attacked_by(&self, pieces: &[Square], lattice: Lattice, budget: &Budget) -> Result<Vec<bool>> {
        let mut is_attacked = vec![false; lattice.len()];
        if !self.has_plain_attacks() {
            self.find_in_attacks(pieces, &[], budget, |_, targets| {
                targets.iter().for_each(|&target| is_attacked[lattice.index(target) as usize] = true);
                None::<()>
            })?;
            return Ok(is_attacked);
        }
        let rules = self.captures()?;
        let mut targets = Vec::new();
        budget.begin("checking the pieces", Some(pieces.len() as u64));
        for &piece in pieces {
            self.attacks_into(&rules, piece, &mut targets)?;
            for &target in targets.iter().filter(|&&target| target != piece) {
                is_attacked[lattice.index(target) as usize] = true;
            }
            budget.advance(1)?;
        }
        Ok(is_attacked)
    }

    /// The empty squares that are not `covered`, which has an entry for each square of `lattice`.
    pub(crate) fn uncovered(&self, covered: &[bool], lattice: Lattice) -> impl Iterator<Item = Square> {
        let bare =
            lattice.squares().zip(covered).filter(|&(square, &covered)| !covered && self.position().is_empty(square));
        bare.map(|(square, _)| square)
    }

    /// Fails unless a piece can be put on `square`.
    pub(crate) fn require_room(&self, square: Square) -> Result<()> {
        self.board().require(square)?;
        if self.position().occupant(square).is_some() {
            let words = "square {} already holds another piece: choose an empty square";
            return Err(Error::input(Message::with_squares(words, &[square])));
        }
        Ok(())
    }
}

/// The empty squares of a board, row by row, and the attacks among them.
pub(crate) struct AttackGraph {
    /// The square of each vertex.
    pub squares: Vec<Square>,
    pub layout: Layout,
    /// For each vertex, those that a piece on it attacks.
    pub relation: Relation,
    /// The vertices that hold a piece in every answer.
    pub given: Vec<u32>,
    /// Whether each vertex may take a further piece: it is not given, forbidden or avoided.
    pub allowed: Vec<bool>,
    pub memory: [Reservation; 2],
}

impl AttackGraph {
    /// With `mutual`, an attack one way counts both ways. `question` is like "a cover".
    pub fn new(
        mover: &Mover,
        constraints: &Constraints,
        mutual: bool,
        question: &str,
        budget: &Budget,
    ) -> Result<Self> {
        Self::of_rules(mover, mover.captures()?, constraints, mutual, question, budget)
    }

    /// As [`new`](Self::new), by some plain leaps and rides of the piece.
    pub fn of_rules(
        mover: &Mover,
        rules: Vec<Rule>,
        constraints: &Constraints,
        mutual: bool,
        question: &str,
        budget: &Budget,
    ) -> Result<Self> {
        let (lines, rules) = split_off_lines(mover, rules, mutual);
        let lattice = Lattice::new(mover.board(), question)?;
        constraints.validate(mover)?;
        let memory = budget.reserve(lattice.len() as u64 * (SQUARE_BYTES + LINE_BYTES * lines.len() as u64))?;
        let arena = Arena::new(mover, lattice, &[], budget)?;
        let squares: Vec<Square> = arena.squares().collect();
        let step = |from: u32, leap| arena.vertex(mover.board().fold(squares[from as usize], leap)?.0);
        let family = |&leap: &Offset| lines::family(arena.len(), [leap, -leap], step, budget);
        let families = lines.iter().map(family).collect::<Result<_>>()?;
        let attacked = |from, squares: &mut _| mover.attacks_into(&rules, from, squares);
        let attack_bytes = if mutual { 2 * ATTACK_BYTES } else { ATTACK_BYTES };
        let (others, edge_memory) = arena.graph(attack_bytes, budget, attacked)?;
        let relation = Relation { families, others };
        let mut allowed = vec![true; arena.len()];
        let barred = mover.avoided()?.into_iter().chain([&constraints.given, &constraints.forbidden]).flatten();
        for vertex in barred.filter_map(|square| arena.vertex(square)) {
            allowed[vertex as usize] = false;
        }
        Ok(Self {
            layout: arena.layout(),
            relation: if mutual { relation.mutual() } else { relation },
            given: constraints.given.iter().filter_map(|square| arena.vertex(square)).collect(),
            squares,
            allowed,
            memory: [memory, edge_memory],
        })
    }

    /// The classes of answers that `symmetry` asks for. Where squares lie in a `region`, a symmetry must keep each
    /// in its own.
    pub(crate) fn classes(
        mover: &Mover,
        constraints: &Constraints,
        region: impl Fn(Square) -> Option<usize>,
        symmetry: SymmetryOptions,
        question: &str,
        budget: &Budget,
    ) -> Result<AnswerClasses> {
        if symmetry.is_plain() {
            return Ok(AnswerClasses::default());
        }
        let attacks = Self::new(mover, constraints, false, question, budget)?;
        let role = |vertex: u32| {
            let square = attacks.squares[vertex as usize];
            (attacks.allowed[vertex as usize], constraints.given.contains(square), region(square))
        };
        symmetry.classes(mover, &attacks.layout, &attacks.relation, |one, other| role(one) == role(other), budget)
    }

    /// Puts down the given pieces with their whole `orbits`, and allows only the orbits that can join them, in peace
    /// if `peaceful`. It returns what is left of the `size`, unless the given pieces alone rule out every answer.
    pub(super) fn place_given(
        &mut self,
        mover: &Mover,
        orbits: &Orbits,
        peaceful: bool,
        size: Option<Size>,
        budget: &Budget,
    ) -> Result<Outcome<Option<Size>>> {
        let without_images = self.given.len();
        if let Err(reason) = self.add_images_of_given(orbits) {
            return Ok(Outcome::Impossible(reason));
        }
        if peaceful && !self.given.is_empty() {
            let pieces: SquareSet = self.given.iter().map(|&piece| self.squares[piece as usize]).collect();
            if let Some(clash) = mover.check_peaceful(&Vec::from_iter(&pieces), budget)? {
                return Ok(Outcome::Impossible(clash.reason()));
            }
            self.bar_conflicts_with_given(budget)?;
        }
        if !orbits.is_trivial() {
            self.allow_only_whole_orbits(orbits, peaceful);
        }
        let Some(size) = size else { return Ok(Outcome::Found(None)) };
        let given = self.given.len();
        if let Some(more) = size.less(given) {
            return Ok(Outcome::Found(Some(more)));
        }
        let images = if given > without_images { ", with their images" } else { "" };
        let pieces = size.pieces().unwrap_or(0);
        Ok(Outcome::impossible(format!("more pieces are given ({given}{images}) than are asked for ({pieces})")))
    }

    /// Adds the rest of each given piece's orbit to the given ones, and sorts them. It fails if one may take no piece.
    fn add_images_of_given(&mut self, orbits: &Orbits) -> Result<(), Reason> {
        let mut given = self.given.clone();
        given.sort_unstable();
        for &piece in &given {
            for image in orbits.members(orbits.of(piece)).filter(|image| given.binary_search(image).is_err()) {
                if !self.allowed[image as usize] {
                    let words = "the symmetry takes the piece on {} to {}, where none may stand";
                    let squares = [piece, image].map(|vertex| self.squares[vertex as usize]);
                    return Err(Reason::new(Message::with_squares(words, &squares)));
                }
                self.given.push(image);
            }
        }
        self.given.sort_unstable();
        self.given.dedup();
        Ok(())
    }

    /// Allows no piece that a given one attacks, or that would attack a given one.
    fn bar_conflicts_with_given(&mut self, budget: &Budget) -> Result<()> {
        for relation in [&self.relation, &self.relation.reversed()] {
            let conflicts = self.related_to_given(relation, budget)?;
            for (allowed, is_conflict) in self.allowed.iter_mut().zip(conflicts) {
                *allowed &= !is_conflict;
            }
        }
        Ok(())
    }

    /// Allows a vertex only if its whole orbit is allowed and, if `peaceful`, has no attack within it.
    fn allow_only_whole_orbits(&mut self, orbits: &Orbits, peaceful: bool) {
        for orbit in 0..orbits.count(self.squares.len()) as u32 {
            let keeps_peace = !peaceful || orbits.is_independent(&self.relation, orbits.leader(orbit));
            let is_allowed = keeps_peace && orbits.members(orbit).all(|vertex| self.allowed[vertex as usize]);
            for vertex in orbits.members(orbit) {
                self.allowed[vertex as usize] = is_allowed;
            }
        }
    }

    /// For each vertex, whether `relation` leads to it from a given piece.
    pub(super) fn related_to_given(&self, relation: &Relation, budget: &Budget) -> Result<Vec<bool>> {
        let mut is_related = vec![false; self.squares.len()];
        for &piece in &self.given {
            budget.check()?;
            relation.of(piece).for_each(|vertex| is_related[vertex as usize] = true);
        }
        Ok(is_related)
    }
}

/// Splits `rules` into the directions along which the piece attacks a whole line, and the rules that are left.
/// With `mutual`, a ride one way is enough for a line.
///
/// A twisted seam can lead a ride across its own path, so there no ride makes a line.
pub(super) fn split_off_lines(mover: &Mover, mut rules: Vec<Rule>, mutual: bool) -> (Vec<Offset>, Vec<Rule>) {
    let board = mover.board();
    // A ride of at least this range crosses the whole board.
    let endless = match board.size() {
        Some((columns, rows)) if board.wrap() == Wrap::None => (columns.max(rows) as u64 - 1).max(2),
        _ => Rule::UNLIMITED,
    };
    let is_whole = |rule: &Rule| rule.range >= endless && !rule.initial && !board.wrap().is_twisted();
    let rides: Vec<Offset> = rules.iter().filter(|rule| is_whole(rule)).map(|rule| rule.leap).collect();
    let lines = rides.iter().filter(|&&leap| mutual || rides.contains(&-leap));
    let mut lines: Vec<Offset> = lines.map(|&leap| leap.max(-leap)).collect();
    // Rows come first, because the squares are numbered along them.
    lines.stable_sort_by_key(|leap| (leap.rows.abs(), *leap));
    lines.dedup();
    rules.retain(|rule| !lines.contains(&rule.leap.max(-rule.leap)));
    (lines, rules)
}
