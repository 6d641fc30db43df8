//! What a picture holds: marks, pieces, a route, the stages of a shift.

use std::collections::BTreeMap;
use std::fmt;

use crate::sorting::CollectSorted;
use crate::{Mover, Occupant, Piece, Position, Side, Square};

use super::legs::{DrawnLeg, DrawnMove, Tip};

/// What a picture says about a square. Later kinds are painted over earlier ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Mark {
    /// The pieces of a placement attack it. Most squares are, so it is drawn faintly.
    Covered,
    Attacked,
    Safe,
    /// No piece may be put here.
    Forbidden,
    /// A piece had to be put here.
    Given,
    /// The user picked it out.
    Chosen,
    Start,
    End,
    /// A quiet move ends here.
    Move,
    Capture,
    Fault,
}

/// How a route is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RouteStyle {
    /// Numbered arrows.
    Path,
    /// A line whose colour shows progress.
    Tour,
    /// The same, with a last move back to the first square.
    ClosedTour,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum PieceShape {
    King,
    Queen,
    Rook,
    Bishop,
    Knight,
    Pawn,
    /// The piece of a puzzle of regions, unless it is a chessman.
    Star,
    /// A shield with a capital letter, for every other piece.
    Lettered(char),
    /// A plain counter, for a piece that is known only as a friend or an enemy.
    Counter {
        friend: bool,
    },
}

/// A piece of ordinary chess, which has a drawing of its own.
struct Chessman {
    shape: PieceShape,
    letter: char,
    name: &'static str,
}

const CHESSMEN: [Chessman; 6] = [
    Chessman { shape: PieceShape::King, letter: 'K', name: "king" },
    Chessman { shape: PieceShape::Queen, letter: 'Q', name: "queen" },
    Chessman { shape: PieceShape::Rook, letter: 'R', name: "rook" },
    Chessman { shape: PieceShape::Bishop, letter: 'B', name: "bishop" },
    Chessman { shape: PieceShape::Knight, letter: 'N', name: "knight" },
    Chessman { shape: PieceShape::Pawn, letter: 'P', name: "pawn" },
];

impl PieceShape {
    /// The shape of a letter of a FEN.
    pub fn of_letter(letter: char) -> PieceShape {
        let letter = letter.to_ascii_uppercase();
        let standard = CHESSMEN.iter().find(|man| man.letter == letter);
        standard.map_or(PieceShape::Lettered(letter), |man| man.shape)
    }

    /// A piece with no shape of its own carries its initial, or an X if it has no name.
    pub fn of_piece(piece: &Piece) -> PieceShape {
        let name = piece.name().unwrap_or("x");
        let initial = name.chars().next().unwrap_or('x').to_ascii_uppercase();
        let standard = CHESSMEN.iter().find(|man| man.name == name);
        standard.map_or(PieceShape::Lettered(initial), |man| man.shape)
    }
}

/// A piece as it is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Figure {
    pub shape: PieceShape,
    pub black: bool,
}

impl Figure {
    pub fn of(mover: &Mover) -> Figure {
        Figure { shape: PieceShape::of_piece(mover.piece()), black: mover.position().side() == Side::Black }
    }

    /// Its letter as in a FEN: a capital for white.
    pub fn letter(self) -> char {
        let letter = match self.shape {
            PieceShape::Lettered(letter) => letter,
            PieceShape::Star => '*',
            PieceShape::Counter { .. } => return if self.black { '@' } else { 'O' },
            shape => CHESSMEN.iter().find(|man| man.shape == shape).map_or('X', |man| man.letter),
        };
        if self.black { letter.to_ascii_lowercase() } else { letter }
    }
}

impl fmt::Display for Figure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let PieceShape::Counter { friend } = self.shape {
            return f.write_str(if friend { "friend" } else { "enemy" });
        }
        f.write_str(if self.black { "black " } else { "white " })?;
        match CHESSMEN.iter().find(|man| man.shape == self.shape) {
            Some(man) => f.write_str(man.name),
            None if self.shape == PieceShape::Star => f.write_str("star"),
            None => write!(f, "piece {}", self.letter().to_ascii_uppercase()),
        }
    }
}

pub(super) fn occupants(position: &Position) -> BTreeMap<Square, Figure> {
    let figure = |occupant: Occupant| {
        let shape = match occupant {
            Occupant::Letter(letter) => PieceShape::of_letter(letter),
            _ => PieceShape::Counter { friend: occupant == Occupant::Friend },
        };
        Figure { shape, black: occupant.side(position.side()) == Side::Black }
    };
    position.unsorted_occupants().map(|(square, occupant)| (square, figure(occupant))).collect_sorted()
}

/// A route of at least one square. It keeps its mover, so that only the moves
/// that get drawn are traced.
#[derive(Clone, Debug)]
pub(super) struct DrawnRoute {
    pub mover: Mover,
    /// Whether the board has joined edges.
    pub wrapped: bool,
    pub squares: Vec<Square>,
    pub kind: RouteStyle,
    /// The number on its first square.
    pub first_number: u64,
}

impl DrawnRoute {
    pub fn moves(&self) -> usize {
        if self.kind == RouteStyle::ClosedTour { self.squares.len() } else { self.squares.len() - 1 }
    }

    /// The number on its last square.
    pub fn last_number(&self) -> u64 {
        self.first_number + self.squares.len() as u64 - 1
    }

    /// The squares that the move `number`, counted from 0, starts and ends on.
    pub fn ends(&self, number: usize) -> (Square, Square) {
        (self.squares[number], self.squares[(number + 1) % self.squares.len()])
    }

    pub fn step(&self, number: usize) -> DrawnMove {
        let (from, to) = self.ends(number);
        step(&self.mover, self.wrapped, from, to)
    }

    pub fn steps(&self) -> impl Iterator<Item = DrawnMove> + '_ {
        (0..self.moves()).map(|number| self.step(number))
    }
}

/// The move from `from` to `to`. On a `wrapped` board, the mover says which edges it crosses.
pub(super) fn step(mover: &Mover, wrapped: bool, from: Square, to: Square) -> DrawnMove {
    DrawnMove { from, to, offset: if wrapped { mover.offset(from, to) } else { None } }
}

/// The part of a shift that goes along one axis.
#[derive(Clone, Debug)]
pub(super) struct ShiftStage {
    /// Rows up, or columns right.
    pub by: i64,
    pub vertical: bool,
    /// How many times it crosses a joined edge.
    pub crossings: u64,
    pub legs: Vec<DrawnLeg>,
}

/// Such as "3 up".
pub(super) fn amount(by: i64, vertical: bool) -> String {
    let direction = match (vertical, by >= 0) {
        (true, true) => "up",
        (true, false) => "down",
        (false, true) => "right",
        (false, false) => "left",
    };
    format!("{} {direction}", by.unsigned_abs())
}

impl ShiftStage {
    /// Such as "11 up, over the top edge once".
    pub fn description(&self) -> String {
        let edge = match (self.vertical, self.by >= 0) {
            (true, true) => "top",
            (true, false) => "bottom",
            (false, true) => "right",
            (false, false) => "left",
        };
        let words = amount(self.by, self.vertical);
        match self.crossings {
            0 if self.hits_a_wall() => format!("{words}, off the {edge} edge"),
            0 => words,
            1 => format!("{words}, over the {edge} edge once"),
            2 => format!("{words}, over the {edge} edge twice"),
            times => format!("{words}, over the {edge} edge {times} times"),
        }
    }

    pub fn hits_a_wall(&self) -> bool {
        self.legs.iter().any(|leg| leg.to.tip == Tip::Wall)
    }
}

/// Where the piece of a showcase stands: on the second row, so that a pawn's first move shows.
pub(super) const HOME: Square = Square::new(0, 2);

/// A picture of how a piece moves.
#[derive(Clone, Copy, Debug)]
pub(super) struct Showcase {
    /// How far the picture reaches on each side of the piece, unless its leaps are too long for that.
    pub radius: Option<i64>,
}
