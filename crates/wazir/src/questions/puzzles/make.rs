//! Making puzzles that have exactly one answer.

use std::sync::Arc;

use fastrand::Rng;

use super::clues::CluePuzzle;
use crate::budget::Reservation;
use crate::graph::Graph;
use crate::input::puzzle::{Clues, Regions, require_puzzle_size};
use crate::questions::placements::{AttackGraph, PlaceOptions};
use crate::questions::tours::TourOptions;
use crate::solvers::numbered_path::Clue;
use crate::solvers::transversal::{Conflicts, IsFair, grow_classes, random_independent_set};
use crate::sorting::StableSort;
use crate::{Board, Budget, Error, Mover, Outcome, Result, Square};

/// The most placements to try as the answer of a puzzle of regions.
const ATTEMPTS: usize = 40;

impl Mover {
    /// Clues that exactly one tour fits, or the reason that there is no tour. They have the first and the last number,
    /// and none of the others can be left out. The answer is as `options` ask, and their seed picks among the puzzles.
    ///
    /// # Errors
    /// As for [`tour`](Self::tour), and if the board has more than 1,024 squares.
    pub fn tour_puzzle(&self, options: &TourOptions, budget: &Budget) -> Result<Outcome<Clues>> {
        let board = drawn(self.board())?;
        let (blank, mut path) = match self.blank_puzzle(options, budget)? {
            Outcome::Found(found) => found,
            Outcome::Impossible(reason) => return Ok(Outcome::Impossible(reason)),
        };
        let mut random = Rng::with_seed(options.seed);
        blank.shuffle(&mut path, options, &mut random, budget)?;
        let clues = blank.paths.clues_for(&path, &mut random, budget)?;
        Ok(Outcome::Found(blank.written(board, &clues)))
    }

    /// The puzzle that has no clues, and the vertices of one tour as `options` ask.
    pub(super) fn blank_puzzle(
        &self,
        options: &TourOptions,
        budget: &Budget,
    ) -> Result<Outcome<(CluePuzzle, Vec<u32>)>> {
        let tour = match self.tour(options, budget)? {
            Outcome::Found(tour) => tour,
            Outcome::Impossible(reason) => return Ok(Outcome::Impossible(reason)),
        };
        let blank = CluePuzzle::new(self, &Clues::new(drawn(self.board())?, []), options, budget)?;
        Ok(blank.map(|blank| {
            let path = tour.squares().filter_map(|square| blank.arena.vertex(square)).collect();
            (blank, path)
        }))
    }

    /// Connected regions that exactly one placement fits, or the reason that there is no placement as `options` ask.
    /// That is the answer, though the regions need none of the options to have only one. `seed` picks among the
    /// puzzles.
    ///
    /// # Errors
    /// As for [`place`](Self::place), and if the board has more than 1,024 squares. It gives up if it finds no such
    /// regions, as where there are too few pieces to pin each other down.
    pub fn place_puzzle(&self, options: &PlaceOptions, seed: u64, budget: &Budget) -> Result<Outcome<Regions>> {
        let maker = match RegionMaker::new(self, options, budget)? {
            Outcome::Found(maker) => maker,
            Outcome::Impossible(reason) => return Ok(Outcome::Impossible(reason)),
        };
        let mut random = Rng::with_seed(seed);
        for _ in 0..ATTEMPTS {
            if let Some(regions) = maker.attempt(&|_| Ok(true), &mut random, budget)? {
                return Ok(Outcome::Found(regions));
            }
        }
        Err(Error::gave_up(format!(
            "gave up after {ATTEMPTS} placements: none led to connected regions with only one answer, and there may be \
             no such regions for this piece and board"
        )))
    }
}

impl CluePuzzle {
    /// Makes `path` a random one of those that `options` allow.
    pub(super) fn shuffle(
        &self,
        path: &mut [u32],
        options: &TourOptions,
        random: &mut Rng,
        budget: &Budget,
    ) -> Result<()> {
        if options.symmetric.is_some() {
            return Ok(());
        }
        self.paths.shuffle(path, [options.from.is_some(), options.to.is_some()], random, budget)
    }

    /// The solver's `clues` as numbers on `board`.
    pub(super) fn written(&self, board: Board, clues: &[Clue]) -> Clues {
        Clues::new(board, clues.iter().map(|&(vertex, place)| (u64::from(place) + 1, self.arena.square(vertex))))
    }
}

/// What each attempt at a puzzle of regions starts from.
pub(super) struct RegionMaker {
    board: Board,
    /// The square of each vertex, and then the occupied squares.
    squares: Vec<Square>,
    pub conflicts: Arc<Conflicts>,
    /// Which of `squares` share a side.
    touching: Graph,
    /// The vertices that hold a piece in every answer.
    given: Vec<u32>,
    /// The vertices that may hold the other pieces.
    free: Vec<u32>,
    /// The vertices of one placement, for when no random one is found.
    known: Vec<u32>,
    _memory: ([Reservation; 2], Reservation),
}

impl RegionMaker {
    /// The maker, unless there is no placement as `options` ask.
    pub fn new(mover: &Mover, options: &PlaceOptions, budget: &Budget) -> Result<Outcome<Self>> {
        options.require_peace()?;
        mover.captures()?;
        let board = drawn(mover.board())?;
        let placement = match mover.place(options, budget)? {
            Outcome::Found(placement) if placement.is_empty() => {
                return Ok(Outcome::impossible("a puzzle of regions needs at least one piece"));
            }
            Outcome::Found(placement) => placement,
            Outcome::Impossible(reason) => return Ok(Outcome::Impossible(reason)),
        };
        let AttackGraph { mut squares, relation, given, allowed, memory, .. } =
            AttackGraph::new(mover, &options.constraints(), true, "a placement", budget)?;
        let bytes = 2 * <Conflicts>::bytes(&relation) + (placement.len() * squares.len()) as u64;
        let _memory = (memory, budget.reserve(bytes)?);
        let conflicts = Conflicts::new(&relation);
        let vertices = 0..squares.len() as u32;
        let is_free =
            |&vertex: &u32| allowed[vertex as usize] && !given.iter().any(|&piece| relation.holds(piece, vertex));
        let free = vertices.clone().filter(is_free).collect();
        let known = vertices.filter(|&vertex| placement.squares().contains(squares[vertex as usize])).collect();
        // An occupied square takes no piece, but it must be in some region.
        squares.extend(mover.position().occupants().into_iter().map(|(square, _)| square));
        let touching = side_by_side(&squares);
        budget.begin("growing regions", None);
        Ok(Outcome::Found(Self { board, squares, conflicts, touching, given, free, known, _memory }))
    }

    /// Grows regions from a random placement. `None` if they come to a stop before they fill the board.
    pub fn attempt(&self, is_fair: IsFair, random: &mut Rng, budget: &Budget) -> Result<Option<Regions>> {
        let wanted = self.known.len() - self.given.len();
        let roots = match random_independent_set(&self.conflicts, &self.free, wanted, random, budget)? {
            Some(more) => [more, self.given.clone()].concat(),
            None => self.known.clone(),
        };
        let classes = grow_classes(&self.conflicts, &self.touching, &roots, is_fair, random, budget)?;
        Ok(classes.map(|classes| named(self.board.clone(), self.squares.iter().copied().zip(classes).collect())))
    }
}

/// The board as a puzzle's file shows it: its size and its holes.
pub(super) fn drawn(board: &Board) -> Result<Board> {
    require_puzzle_size(board)?;
    let (columns, rows) = board.size().unwrap_or_default();
    Board::builder(columns, rows).holes(board.holes()).build()
}

/// Which of `squares` share a side on paper.
pub(super) fn side_by_side(squares: &[Square]) -> Graph {
    let touch = |a: &Square, b: &Square| a.column.abs_diff(b.column) + a.row.abs_diff(b.row) == 1;
    squares.iter().map(|a| (0..).zip(squares).filter(move |(_, b)| touch(a, b)).map(|(vertex, _)| vertex)).collect()
}

/// The regions, given the class of each square. They are lettered from the top left, or numbered if there are
/// too many, so that a name tells nothing of the answer.
pub(super) fn named(board: Board, mut classes: Vec<(Square, u32)>) -> Regions {
    classes.stable_sort_by_key(|(square, _)| (-square.row, square.column));
    let has_letters = classes.iter().all(|&(_, class)| class < 26);
    let mut seen = Vec::new();
    let mut names = Vec::new();
    for (square, class) in classes {
        let index = seen.iter().position(|&other| other == class).unwrap_or(seen.len());
        if index == seen.len() {
            seen.push(class);
        }
        let name = if has_letters { char::from(b'A' + index as u8).to_string() } else { (index + 1).to_string() };
        names.push((square, name));
    }
    Regions::new(board, names)
}
