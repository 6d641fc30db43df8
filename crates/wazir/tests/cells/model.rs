//! Random small boxes and graphs, with their moves worked out from coordinates and edges alone.

use fastrand::Rng;
use wazir::{Board, Mover, Notation, Piece, Position, Square, Wrap};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Content {
    Empty,
    Hole,
    Friend,
    Enemy,
}

/// A position twice over: as a mover, and as lists. A cell is its index in `squares`.
#[derive(Debug)]
pub struct Model {
    pub mover: Mover,
    pub squares: Vec<Square>,
    pub contents: Vec<Content>,
    /// For each empty cell, the sorted cells that it can move to.
    pub moves: Vec<Vec<usize>>,
    /// For each empty cell, the empty cells on which it could capture.
    pub attacks: Vec<Vec<usize>>,
    /// For a leaper in a box, where each of its leaps ends from each cell, or `None` outside the box.
    pub leaps: Option<Vec<Vec<Option<usize>>>>,
}

/// An atom's numbers, or none for the king's step; its range; and whether it moves and whether it captures.
type Term = (&'static [i64], usize, bool, bool);

const FAR: usize = usize::MAX;
const PIECES: &[(&str, &[Term])] = &[
    ("wazir", &[(&[1], 1, true, true)]),
    ("ferz", &[(&[1, 1], 1, true, true)]),
    ("knight", &[(&[2, 1], 1, true, true)]),
    ("king", &[(&[], 1, true, true)]),
    ("rook", &[(&[1], FAR, true, true)]),
    ("bishop", &[(&[1, 1], FAR, true, true)]),
    ("queen", &[(&[], FAR, true, true)]),
    ("unicorn", &[(&[1, 1, 1], FAR, true, true)]),
    ("NN", &[(&[2, 1], FAR, true, true)]),
    ("R2(1,2,1)", &[(&[1], 2, true, true), (&[2, 1, 1], 1, true, true)]),
    ("mWcF", &[(&[1], 1, true, false), (&[1, 1], 1, false, true)]),
    ("cRm(1,0,2)", &[(&[1], FAR, false, true), (&[2, 1], 1, true, false)]),
];

/// Every point whose coordinates lie in these `ranges`, in order.
fn points(ranges: &[std::ops::RangeInclusive<i64>]) -> Vec<Vec<i64>> {
    let Some((first, rest)) = ranges.split_first() else { return vec![Vec::new()] };
    let tails = points(rest);
    first.clone().flat_map(|place| tails.iter().map(move |tail| [&[place], &tail[..]].concat())).collect()
}

fn steps(numbers: &[i64], dimensions: usize) -> Vec<Vec<i64>> {
    let is_step = |step: &Vec<i64>| {
        let mut lengths: Vec<i64> = step.iter().map(|place| place.abs()).filter(|&length| length > 0).collect();
        lengths.sort_by_key(|length| -length);
        if numbers.is_empty() { lengths.first() == Some(&1) } else { lengths == numbers }
    };
    points(&vec![-2..=2; dimensions]).into_iter().filter(is_step).collect()
}

/// What stands on `count` cells. Half of the positions are empty, and the first cell always is.
fn random_contents(count: usize, random: &mut Rng) -> Vec<Content> {
    let is_bare = random.bool();
    let kinds = [Content::Hole, Content::Friend, Content::Enemy];
    let content = |cell| if is_bare || cell == 0 { None } else { kinds.get(random.usize(..14)).copied() };
    (0..count).map(content).map(|content| content.unwrap_or(Content::Empty)).collect()
}

impl Model {
    /// A box or a graph of at most `most` cells.
    pub fn random(most: usize, random: &mut Rng) -> Self {
        if random.bool() { Self::random_box(most, random) } else { Self::random_graph(most, random) }
    }

    fn random_box(most: usize, random: &mut Rng) -> Self {
        let dimensions = [3, 3, 3, 4, 5][random.usize(..5)];
        let sides = loop {
            let sides: Vec<i64> = (0..dimensions).map(|_| random.i64(1..=5)).collect();
            if (most as i64 / 2..=most as i64).contains(&sides.iter().product()) {
                break sides;
            }
        };
        let wraps = random.usize(..3) == 0;
        let (name, terms) = PIECES[random.usize(..PIECES.len())];
        let cells = points(&sides.iter().map(|&side| 1..=side).collect::<Vec<_>>());
        let step_from = |from: usize, step: &[i64]| {
            let moved = cells[from].iter().zip(step).zip(&sides);
            let to: Vec<i64> = moved
                .map(|((at, by), side)| if wraps { (at + by - 1).rem_euclid(*side) + 1 } else { at + by })
                .collect();
            cells.binary_search(&to).ok()
        };
        let board = Board::new_box(&sides).unwrap();
        let board = board.to_builder().wrap(if wraps { Wrap::Torus } else { Wrap::None }).build().unwrap();
        let names = cells.iter().map(|cell| cell.iter().map(i64::to_string).collect::<Vec<_>>().join(","));
        let mut model = Self::without_moves(name.parse().unwrap(), &board, names.collect(), random);
        let mut all_steps = Vec::new();
        for &(numbers, range, is_quiet, captures) in terms {
            for step in steps(numbers, dimensions) {
                for from in 0..cells.len() {
                    let ride = std::iter::successors(step_from(from, &step), |&at| step_from(at, &step));
                    model.add_ride(from, ride.take(range).take_while(|&to| to != from), is_quiet, captures);
                }
                all_steps.push(step);
            }
        }
        if terms.iter().all(|&(_, range, ..)| range == 1) {
            let leaps = |from| all_steps.iter().map(|step| step_from(from, step)).collect();
            model.leaps = Some((0..cells.len()).map(leaps).collect());
        }
        model
    }

    fn random_graph(most: usize, random: &mut Rng) -> Self {
        let count = random.usize(1..=most);
        let is_directed = random.bool();
        let vertex = |random: &mut Rng| random.u32(..count as u32);
        let edges: Vec<(u32, u32)> =
            (0..random.usize(..=3 * count)).map(|_| (vertex(random), vertex(random))).collect();
        let names: Vec<String> = (0..count).map(|vertex| format!("v {vertex}")).collect();
        let board = Board::from_edges(&names, &edges, is_directed).unwrap();
        let mut model = Self::without_moves(Piece::on_graph(), &board, names, random);
        for (from, to) in edges.into_iter().map(|(from, to)| (from as usize, to as usize)).filter(|(a, b)| a != b) {
            model.add_ride(from, [to], true, true);
            if !is_directed {
                model.add_ride(to, [from], true, true);
            }
        }
        model
    }

    fn without_moves(piece: Piece, board: &Board, names: Vec<String>, random: &mut Rng) -> Self {
        let notation = Notation::for_board(board);
        let squares: Vec<Square> = names.iter().map(|name| notation.read(name, board).unwrap()).collect();
        assert!(squares.is_sorted());
        assert!(squares.iter().zip(&names).all(|(&square, name)| notation.write(square) == *name));
        let contents = random_contents(squares.len(), random);
        let with =
            |kind| squares.iter().zip(&contents).filter(move |(_, content)| **content == kind).map(|(&at, _)| at);
        let board = board.to_builder().holes(with(Content::Hole)).build().unwrap();
        let position = Position::builder(board).friends(with(Content::Friend)).enemies(with(Content::Enemy));
        let mover = Mover::new(piece, position.build().unwrap()).unwrap();
        let lists = vec![Vec::new(); squares.len()];
        Self { mover, squares, contents, moves: lists.clone(), attacks: lists, leaps: None }
    }

    /// Adds the moves from `from` along `ride`, as far as the first cell that is not empty.
    fn add_ride(&mut self, from: usize, ride: impl IntoIterator<Item = usize>, is_quiet: bool, captures: bool) {
        let insert = |list: &mut Vec<usize>, to| {
            if let Err(place) = list.binary_search(&to) {
                list.insert(place, to);
            }
        };
        if !self.is_empty(from) {
            return;
        }
        for to in ride {
            if (self.is_empty(to) && is_quiet) || (self.contents[to] == Content::Enemy && captures) {
                insert(&mut self.moves[from], to);
            }
            if !self.is_empty(to) {
                break;
            }
            if captures {
                insert(&mut self.attacks[from], to);
            }
        }
    }

    pub fn is_empty(&self, cell: usize) -> bool {
        self.contents[cell] == Content::Empty
    }

    pub fn empty_cells(&self) -> Vec<usize> {
        (0..self.squares.len()).filter(|&cell| self.is_empty(cell)).collect()
    }

    /// The cells that are no holes.
    pub fn cells(&self) -> Vec<usize> {
        (0..self.squares.len()).filter(|&cell| self.contents[cell] != Content::Hole).collect()
    }

    pub fn cell(&self, square: Square) -> usize {
        self.squares.binary_search(&square).unwrap()
    }

    /// For each number of moves up to `most`, the number of walks from `from` to each cell.
    pub fn walks(&self, from: usize, most: usize) -> Vec<Vec<u128>> {
        let mut counts = vec![vec![0u128; self.squares.len()]; most + 1];
        counts[0][from] = 1;
        for moves in 0..most {
            for (at, targets) in self.moves.iter().enumerate() {
                for &to in targets {
                    counts[moves + 1][to] = counts[moves][at].saturating_add(counts[moves + 1][to]);
                }
            }
        }
        counts
    }

    /// The fewest moves from `from` to each cell.
    pub fn distances(&self, from: usize) -> Vec<Option<u64>> {
        let mut distances = vec![None; self.squares.len()];
        distances[from] = Some(0);
        let mut queue = std::collections::VecDeque::from([from]);
        while let Some(at) = queue.pop_front() {
            for &to in &self.moves[at] {
                if distances[to].is_none() {
                    distances[to] = distances[at].map(|moves| moves + 1);
                    queue.push_back(to);
                }
            }
        }
        distances
    }

    /// Calls `visit` with `route` and with each longer route that begins with it and repeats no cell.
    pub fn simple_routes(&self, route: &mut Vec<usize>, visit: &mut impl FnMut(&[usize])) {
        visit(route);
        for &next in &self.moves[route[route.len() - 1]] {
            if !route.contains(&next) {
                route.push(next);
                self.simple_routes(route, visit);
                route.pop();
            }
        }
    }

    /// Whether every move between empty cells can be retraced.
    pub fn is_symmetric(&self) -> bool {
        let leads_back = |from: usize, to: usize| !self.is_empty(to) || self.moves[to].contains(&from);
        self.moves.iter().enumerate().all(|(from, targets)| targets.iter().all(|&to| leads_back(from, to)))
    }
}
