//! The state, read into the library's values.

use wazir::checks::CheckOptions;
use wazir::placements::Pieces;
use wazir::puzzles::{Difficulty, Regions};
use wazir::{Board, Budget, Error, Mover, Notation, Occupant, Square, Wrap};

use crate::sheet::Sheet;
use crate::state::{Ask, State, given, number, parse, size, write_list};
use crate::words::grouped;

/// The largest board that a picture shows whole.
pub const MOST_DRAWN: i64 = 1 << 16;

/// The longest text that is pasted, which has to fit in an address.
const MOST_BYTES: usize = 100_000;

/// A state that has been checked, with its fields as the library's values.
pub struct Scene {
    /// The state, with each value in its usual form.
    pub state: State,
    /// The piece on the board that the question is asked of.
    pub mover: Mover,
    pub notation: Notation,
    pub square: Square,
    pub to: Option<Square>,
    pub rows: i64,
    pub columns: i64,
    pub seed: u64,
    pub step: Option<u64>,
    pub route: Vec<Square>,
    pub pieces: Pieces,
    pub with: Vec<Square>,
    pub forbid: Vec<Square>,
    pub sheet: Option<Sheet>,
    pub regions: Option<Regions>,
    /// How many each region, row and column of a Star Battle takes.
    pub stars: Option<u64>,
    /// The level of a puzzle that is made.
    pub difficulty: Difficulty,
}

impl Scene {
    pub fn read(state: State) -> Result<Self, String> {
        if state.text.len() > MOST_BYTES {
            return Err(format!("the text is past the page's limit of {} bytes: use the command", grouped(MOST_BYTES)));
        }
        let setup = state.setup()?;
        let asked = state.asked_setup()?;
        // `painted` is on the visitor's own board. `mover` differs from it for a shift or a puzzle.
        let (painted, plain) = state.mover(&setup)?;
        let (mover, notation) = if asked == setup { (painted.clone(), plain) } else { state.mover(&asked)? };
        if !["c2", "2c", "3,2"].contains(&state.notation.as_str()) {
            return Err("the notation must be c2, 2c or 3,2".to_owned());
        }
        let styled = plain.like(&state.notation);
        let words = |error: Error| error.message(&plain);
        let list = |text: &str, mover: &Mover| plain.read_list(text, mover.board()).map_err(words);

        let square = empty_square(&painted, &state.square, &styled)?;
        let to = given(&state.to).map(|text| plain.read(text, painted.board()).map_err(words)).transpose()?;
        let route = list(&state.route, &painted)?;
        if let Some((_, reason)) = first_fault(&painted, &route, &plain) {
            return Err(reason);
        }
        let signed = "from -9223372036854775808 to 9223372036854775807";
        let unsigned = "from 0 to 18446744073709551615";
        let rows: i64 = number(&state.rows, "a number of rows", signed)?;
        let columns: i64 = number(&state.columns, "a number of columns", signed)?;
        let seed: u64 = number(&state.seed, "a seed", unsigned)?;
        let step = given(&state.step).map(|text| number::<u64>(text, "a number of moves", unsigned)).transpose()?;
        let pieces = given(&state.pieces).map(parse).transpose()?.unwrap_or_default();
        let shift_wrap = given(&state.shift_wrap).map(parse::<Wrap>).transpose()?;
        let difficulty = given(&state.difficulty).map(parse::<Difficulty>).transpose()?;
        let with = list(&state.with, &mover)?;
        let forbid = list(&state.forbid, &mover)?;
        let puzzle = |ask| given(&state.text).filter(|_| state.ask == ask);
        let sheet =
            puzzle(Ask::Clues).map(|text| Sheet::read(parse(text)?, &state.numbers, &state.next)).transpose()?;
        let stars = given(&state.stars).map(|text| number(text, "a number of stars", "from 1")).transpose()?;
        let regions = puzzle(Ask::Regions).map(|text| read_regions(text, stars)).transpose()?;
        let stars = regions.as_ref().map_or(stars, Regions::stars);

        let board = painted.board();
        let occupants = painted.position().occupants();
        let wrap = if board.wrap() == Wrap::None { "" } else { board.wrap().name() };
        let write = |squares: &[Square]| write_list(squares.iter().copied(), &plain);
        let standing = |kind| write_list(occupants.iter().filter(|other| other.1 == kind).map(|other| other.0), &plain);
        let state = State {
            piece: state.piece.trim().to_owned(),
            square: styled.write(square),
            board: size(board),
            hex: board.has_hexagons() && board.outline().is_none(),
            wrap: wrap.to_owned(),
            shift_wrap: shift_wrap.map_or("", |wrap| wrap.name()).to_owned(),
            holes: write_list(board.inner_holes(), &plain),
            friends: standing(Occupant::Friend),
            enemies: standing(Occupant::Enemy),
            rows: rows.to_string(),
            columns: columns.to_string(),
            to: write_list(to, &styled),
            seed: seed.to_string(),
            step: step.map(|step| step.to_string()).unwrap_or_default(),
            route: write(&route),
            pieces: state.pieces.trim().to_lowercase(),
            difficulty: difficulty.map(|difficulty| difficulty.to_string()).unwrap_or_default(),
            stars: stars.map(|stars| stars.to_string()).unwrap_or_default(),
            with: write_list(with.iter().copied(), &notation),
            forbid: write_list(forbid.iter().copied(), &notation),
            ..state
        };
        // As on the command line, the answer is written as its square is.
        let notation = if state.ask.has_square() { styled } else { notation };
        Ok(Self {
            state,
            mover,
            notation,
            square,
            to,
            rows,
            columns,
            seed,
            step,
            route,
            pieces,
            with,
            forbid,
            sheet,
            regions,
            stars,
            difficulty: difficulty.unwrap_or(Difficulty::Easy),
        })
    }

    pub fn board(&self) -> &Board {
        self.mover.board()
    }

    /// How the edges join for the question that is asked.
    pub fn wrap(&self) -> Wrap {
        if self.state.ask == Ask::Shift { self.board().shift_wrap() } else { self.board().wrap() }
    }

    /// Whether the board is finite and has at most so many `squares`.
    pub fn is_within(&self, squares: i64) -> bool {
        is_within(self.board(), squares)
    }

    pub fn name(&self, square: Square) -> String {
        self.notation.write(square)
    }

    pub fn list(&self, squares: impl IntoIterator<Item = Square>) -> String {
        write_list(squares, &self.notation)
    }
}

/// The regions of `text`, with so many `stars` unless the text has its own number.
fn read_regions(text: &str, stars: Option<u64>) -> Result<Regions, String> {
    let regions: Regions = parse(text)?;
    match stars.filter(|_| regions.stars().is_none()) {
        Some(stars) => regions.with_stars(stars).map_err(|error| error.to_string()),
        None => Ok(regions),
    }
}

/// Whether the board is finite and has at most `squares`, holes included.
fn is_within(board: &Board, squares: i64) -> bool {
    board.size().is_some_and(|(columns, rows)| columns * rows <= squares)
}

/// The square that `text` names, if the piece can stand there.
pub fn empty_square(mover: &Mover, text: &str, notation: &Notation) -> Result<Square, String> {
    let square = notation.read(text, mover.board()).map_err(|error| error.message(notation))?;
    match mover.position().occupant(square) {
        Some(occupant) => {
            Err(format!("{} stands on {}: choose an empty square", noun(occupant), notation.write(square)))
        }
        None => Ok(square),
    }
}

/// If no tour can begin with `route`: how many of its first squares are legal, and what is wrong with the next.
pub fn first_fault(mover: &Mover, route: &[Square], notation: &Notation) -> Option<(usize, String)> {
    let first = *route.first()?;
    if !is_within(mover.board(), MOST_DRAWN) {
        return Some((0, format!("a tour by hand needs a board of at most {} squares", grouped(MOST_DRAWN))));
    }
    if let Some(occupant) = mover.position().occupant(first) {
        return Some((0, format!("{} stands on {}: start on an empty square", noun(occupant), notation.write(first))));
    }
    match mover.check(route, &CheckOptions::new().tour(true), &Budget::default()) {
        Ok(fault) => fault.and_then(|fault| {
            let legal_squares = fault.move_number().filter(|&legal_squares| legal_squares < route.len())?;
            Some((legal_squares, fault.reason().message(notation)))
        }),
        Err(error) => Some((0, error.message(notation))),
    }
}

pub fn noun(occupant: Occupant) -> &'static str {
    if occupant == Occupant::Friend { "a friend" } else { "an enemy" }
}
