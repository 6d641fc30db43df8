//! Tours that have given numbers on given squares.

use num_bigint::BigUint;

use super::clash::{few, list};
use super::solutions::Solutions;
use super::symmetry;
use crate::budget::Reservation;
use crate::engine::Shard;
use crate::error::Message;
use crate::graph::{Graph, NONE};
use crate::input::puzzle::{Clues, require_puzzle_size};
use crate::questions::arena::Arena;
use crate::questions::tours::{self, Tour, TourOptions};
use crate::solvers::numbered_path::{Clue, NumberedPath, SearchStatus};
use crate::sorting::StableSort;
use crate::{Budget, Error, Mover, Outcome, Reason, Result, Square};

/// The most nodes of search to spend on showing that some of the clues clash.
const CLASH_NODES: u64 = 300;

impl Mover {
    /// A tour that has the numbers of `clues` on their squares, or the reason that there is none. That names the clues
    /// that clash, where a few do.
    ///
    /// # Errors
    /// As for [`tour`](Self::tour), and if the board is not that of `clues`, or a clue is past the last empty square
    /// or on none.
    #[doc(alias("Hidato", "Hidoku", "Numbrix"))]
    pub fn tour_by_clues(&self, clues: &Clues, options: &TourOptions, budget: &Budget) -> Result<Outcome<Tour>> {
        Ok(self.all_tours_by_clues(clues, options, budget)?.map(Solutions::first))
    }

    /// In how many ways the blanks of `clues` can be numbered, or one `shard` of that. A closed tour counts for each
    /// start and direction that fits the clues.
    ///
    /// # Errors
    /// As for [`tour_by_clues`](Self::tour_by_clues).
    pub fn count_tours_by_clues(
        &self,
        clues: &Clues,
        options: &TourOptions,
        shard: Shard,
        budget: &Budget,
    ) -> Result<BigUint> {
        if !options.symmetry().is_plain() {
            return symmetry::count(self.all_tours_by_clues(clues, options, budget)?, shard);
        }
        let Outcome::Found(puzzle) = CluePuzzle::new(self, clues, options, budget)? else { return Ok(BigUint::ZERO) };
        puzzle.paths.search(&puzzle.clues).count(shard, budget)
    }

    /// Every tour that [`count_tours_by_clues`](Self::count_tours_by_clues) counts, found as it is asked for.
    ///
    /// # Errors
    /// As for [`tour_by_clues`](Self::tour_by_clues).
    pub fn all_tours_by_clues(
        &self,
        clues: &Clues,
        options: &TourOptions,
        budget: &Budget,
    ) -> Result<Outcome<Solutions<Tour>>> {
        let puzzle = match CluePuzzle::new(self, clues, options, budget)? {
            Outcome::Found(puzzle) => puzzle,
            Outcome::Impossible(reason) => return Ok(Outcome::Impossible(reason)),
        };
        let keep = symmetry::of_tours(self, (&puzzle.arena, &puzzle.moves), clues, options, budget)?;
        budget.begin("solving the puzzle", None);
        let mut search = puzzle.paths.search(&puzzle.clues);
        let Some(first) = search.next_path(budget)? else {
            return puzzle.explain(budget).map(Outcome::Impossible);
        };
        let budget = budget.clone();
        let mut next_path = move || {
            budget.advance(1)?;
            search.next_path(&budget)
        };
        let paths = [Ok(first)].into_iter().chain(std::iter::from_fn(move || next_path().transpose()));
        let board = self.board().clone();
        let closed = options.closed;
        let tour = move |path: Vec<u32>| {
            let order = path.iter().map(|&vertex| puzzle.arena.cells[vertex as usize]).collect();
            Tour::from_indices(&board, order, closed)
        };
        Ok(match Solutions::new(paths, keep, tour)? {
            Some(tours) => Outcome::Found(tours),
            None => Outcome::impossible("there is no such tour among those that fit the clues"),
        })
    }

    /// How many squares a tour by `clues` has: the empty ones, and its start.
    pub(super) fn squares_to_number(&self, clues: &Clues) -> u64 {
        let leaves_start = start_of(clues).is_some_and(|start| self.position().occupant(start).is_some());
        let occupied = self.position().occupant_count() as u64;
        self.board().square_count() - occupied + u64::from(leaves_start)
    }

    /// Refuses clues that are not for this position. The piece may stand on the first of them.
    pub(crate) fn require_clues(&self, clues: &Clues) -> Result<()> {
        self.board().require_drawn_as(clues.board())?;
        let squares = self.squares_to_number(clues);
        for (number, square) in clues.iter() {
            let why = match self.position().occupant(square) {
                _ if self.board().is_hole(square) => "is on a hole".to_owned(),
                Some(_) if number > 1 => "is on an occupied square, and a tour visits only empty ones".to_owned(),
                _ if number > squares => format!("is past the last square: the tour has {squares}"),
                _ => continue,
            };
            return Err(Error::input(Message::with_squares(&format!("the clue {number} on {{}} {why}"), &[square])));
        }
        Ok(())
    }
}

/// The square that has the number 1, if that is a clue.
fn start_of(clues: &Clues) -> Option<Square> {
    let (lowest, square) = clues.iter().next()?;
    (lowest == 1).then_some(square)
}

/// A numbered puzzle in the solver's terms.
pub(super) struct CluePuzzle {
    pub arena: Arena,
    pub paths: NumberedPath,
    pub moves: Graph,
    /// In the order of their places. The ends that the options give are among them.
    pub clues: Vec<Clue>,
    _memory: [Reservation; 2],
}

impl CluePuzzle {
    /// The puzzle, unless it is plain that the board has no tour at all.
    pub fn new(mover: &Mover, clues: &Clues, options: &TourOptions, budget: &Budget) -> Result<Outcome<Self>> {
        require_puzzle_size(mover.board())?;
        let (mover, lattice) = tours::start(mover, options)?;
        mover.require_clues(clues)?;
        let mover = match start_of(clues) {
            Some(start) => mover.leaving(start)?,
            None => mover.clone(),
        };
        if let Some(reason) = tours::rule_out(&mover, lattice, options, budget)? {
            return Ok(Outcome::Impossible(reason));
        }
        let arena = Arena::new(&mover, lattice, &[], budget)?;
        let (moves, memory) = arena.graph(32, budget, mover.lister(u64::MAX))?;
        let mut given: Vec<(u64, Square)> = clues.iter().collect();
        given.extend(options.from.map(|from| (1, from)));
        given.extend(options.to.map(|to| (arena.len() as u64, to)));
        let as_clue = |(number, square): (u64, Square)| Some((arena.vertex(square)?, number as u32 - 1));
        let mut clues: Vec<Clue> = given.into_iter().filter_map(as_clue).collect();
        clues.stable_sort_by_key(|&(vertex, place)| (place, vertex));
        clues.dedup();
        let _memory = [memory, budget.reserve(512 * arena.len() as u64)?];
        Ok(Outcome::Found(Self { paths: NumberedPath::new(&moves, options.closed), arena, moves, clues, _memory }))
    }

    /// Why there is no answer, once the search has found none.
    fn explain(&self, budget: &Budget) -> Result<Reason> {
        budget.begin("looking for clues that clash", None);
        if let Some((pair, why)) = self.too_far() {
            return Ok(self.clash(pair, &why));
        }
        let refuted = |clues: &[Clue]| {
            budget.check()?;
            let mut nodes = CLASH_NODES;
            Ok(self.paths.search(clues).resume(&mut nodes, budget)? == SearchStatus::Finished)
        };
        Ok(match few(self.clues.clone(), refuted)?.as_deref() {
            None => Reason::new("no tour fits all the clues: a complete search found none"),
            Some([]) => Reason::new("there is no such tour, even without the clues: a complete search found none"),
            Some(&[(vertex, place)]) => {
                let words = format!("no tour fits the clue {} on {{}}, even without the others", place + 1);
                Reason::new(Message::with_squares(&words, &[self.arena.square(vertex)]))
            }
            Some(pair @ [_, _]) => self.clash(pair, "no tour fits both"),
            Some(clues) => self.clash(clues, "no tour fits them all"),
        })
    }

    /// Two clues in a row that are more moves apart than their numbers, and the words for that.
    fn too_far(&self) -> Option<(&[Clue], String)> {
        for pair in self.clues.windows(2) {
            let (from, from_place) = pair[0];
            let (to, to_place) = pair[1];
            if from_place == to_place || self.moves.has_edge(from, to) {
                continue;
            }
            let mut depths = vec![NONE; self.moves.len()];
            self.moves.breadth_first(from, &mut depths, &mut Vec::new());
            match depths[to as usize] {
                NONE => return Some((pair, "no moves lead from the one to the other".to_owned())),
                moves if moves > to_place - from_place => return Some((pair, format!("they are {moves} moves apart"))),
                _ => {}
            }
        }
        None
    }

    /// The reason that names `clues`, and says `why` they clash.
    fn clash(&self, clues: &[Clue], why: &str) -> Reason {
        let names = list(clues.iter().map(|(_, place)| format!("{} on {{}}", place + 1)));
        let squares: Vec<_> = clues.iter().map(|&(vertex, _)| self.arena.square(vertex)).collect();
        Reason::new(Message::with_squares(&format!("the clues {names} clash: {why}"), &squares))
    }
}
