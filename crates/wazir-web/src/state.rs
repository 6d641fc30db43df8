//! What the page keeps, as text.

use std::str::FromStr;

use serde::{Deserialize, Serialize};
use wazir::puzzles::{Clues, Regions};
use wazir::{Board, Error, Geometry, Mover, Notation, Position, Setup, Square};

/// The questions of the page.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Ask {
    Moves,
    Shift,
    Mobility,
    Distance,
    Tour,
    /// A tour that the visitor makes.
    Hand,
    CheckTour,
    /// A numbered puzzle.
    Clues,
    Place,
    CheckPlace,
    /// A puzzle of regions.
    Regions,
    Cover,
    CheckCover,
}

impl Ask {
    /// Whether it is asked of the piece on its square.
    pub fn has_square(self) -> bool {
        matches!(self, Self::Moves | Self::Shift | Self::Mobility | Self::Distance | Self::Tour)
    }

    pub fn is_check(self) -> bool {
        matches!(self, Self::CheckTour | Self::CheckPlace | Self::CheckCover)
    }

    pub fn is_puzzle(self) -> bool {
        matches!(self, Self::Clues | Self::Regions)
    }
}

/// Everything that a link holds. `docs/playground.md` explains each field; an empty one is not given.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub struct State {
    pub ask: Ask,
    pub piece: String,
    pub square: String,
    pub notation: String,
    pub board: String,
    pub hex: bool,
    pub wrap: String,
    pub shift_wrap: String,
    pub holes: String,
    pub friends: String,
    pub enemies: String,
    pub rows: String,
    pub columns: String,
    pub explain: bool,
    pub to: String,
    pub closed: bool,
    pub seed: String,
    pub step: String,
    pub route: String,
    pub hint: bool,
    pub pieces: String,
    pub with: String,
    pub forbid: String,
    pub peaceful: bool,
    pub text: String,
    pub zero_based: bool,
    pub matrix: bool,
    pub numbers: String,
    pub next: String,
    pub difficulty: String,
    pub stars: String,
    pub answer: bool,
    pub count: bool,
    pub distinct: bool,
    /// The own fields of the questions that are not shown, kept for a return to them. Only the page reads it.
    pub shelf: String,
}

impl State {
    /// The board of the right size and wrap, with nothing on it.
    pub fn bare_setup(&self) -> Result<Setup, String> {
        let mut setup = Setup::default();
        setup.board = Some(self.board.clone());
        setup.hex = self.hex;
        setup.wrap = given(&self.wrap).map(parse).transpose()?;
        Ok(setup)
    }

    /// The board with its holes and other pieces.
    pub fn setup(&self) -> Result<Setup, String> {
        let mut setup = self.bare_setup()?;
        setup.holes = Some(self.holes.clone());
        setup.friends = Some(self.friends.clone());
        setup.enemies = Some(self.enemies.clone());
        Ok(setup)
    }

    /// What the question is asked of. A shift may have a wrap of its own, and a puzzle brings its board.
    pub fn asked_setup(&self) -> Result<Setup, String> {
        let mut setup = self.setup()?;
        if self.ask == Ask::Shift || self.ask.is_puzzle() {
            setup.friends = None;
            setup.enemies = None;
        }
        let drawn = match (self.ask, given(&self.shift_wrap), given(&self.text)) {
            (Ask::Shift, Some(wrap), _) => {
                setup.wrap = Some(parse(wrap)?);
                return Ok(setup);
            }
            (Ask::Clues, _, Some(text)) => parse::<Clues>(text)?.board().clone(),
            (Ask::Regions, _, Some(text)) => parse::<Regions>(text)?.board().clone(),
            // A puzzle has squares, whatever the other questions have.
            (Ask::Clues | Ask::Regions, ..) if build(&setup)?.0.board().has_hexagons() => Board::default(),
            _ => return Ok(setup),
        };
        setup.hex = false;
        setup.board = Some(size(&drawn));
        setup.holes = Some(write_list(drawn.holes(), &Notation::default()));
        Ok(setup)
    }

    /// The state's piece in the position of `setup`.
    pub fn mover(&self, setup: &Setup) -> Result<(Mover, Notation), String> {
        let (position, notation) = build(setup)?;
        let mover = Mover::new(parse(&self.piece)?, position).map_err(|error| error.message(&notation))?;
        Ok((mover, notation))
    }
}

pub fn build(setup: &Setup) -> Result<(Position, Notation), String> {
    let (position, notation) = setup.build().map_err(|error| error.to_string())?;
    match position.board().geometry() {
        Geometry::Squares | Geometry::Hexagons => Ok((position, notation)),
        _ => Err("the page draws only two-dimensional boards: for a box, use the command".to_owned()),
    }
}

/// The size as `--board` takes it.
pub fn size(board: &Board) -> String {
    if let Some(outline) = board.outline() {
        return outline.to_string();
    }
    board.size().map_or("infinite".to_owned(), |(columns, rows)| format!("{columns}x{rows}"))
}

pub fn write_list(squares: impl IntoIterator<Item = Square>, notation: &Notation) -> String {
    squares.into_iter().map(|square| notation.write(square)).collect::<Vec<_>>().join(" ")
}

/// `text`, unless it is blank.
pub fn given(text: &str) -> Option<&str> {
    Some(text).filter(|text| !text.trim().is_empty())
}

pub fn parse<T: FromStr<Err = Error>>(text: &str) -> Result<T, String> {
    text.parse().map_err(|error: Error| error.to_string())
}

/// `text` as a whole number. The error says `what` was wanted, and in what `range`.
pub fn number<T: FromStr>(text: &str, what: &str, range: &str) -> Result<T, String> {
    text.trim().parse().map_err(|_| {
        let start: String = text.chars().take(60).collect();
        format!("{start:?} is not {what}: write a whole number {range}")
    })
}
