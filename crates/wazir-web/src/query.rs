//! The state as a query of the library, and as the command line that gives the same answer.

use wazir::placements::Pieces;
use wazir::query::{Argument, Query, Question};
use wazir::{MoveCount, Notation, Result, Setup, Square, Wrap};

use crate::scene::{MOST_DRAWN, Scene};
use crate::sheet::{MOST_NUMBERED, write};
use crate::state::{Ask, given};

impl Scene {
    /// What the page asks, or with `count`, how many answers that has.
    pub fn question(&self, count: bool) -> Question {
        // No picture has room for more moves, but they can still be counted.
        let is_unlisted = |moves| moves > MoveCount::Finite(MOST_DRAWN as u64);
        let has_text = given(&self.state.text).is_some();
        match self.state.ask {
            Ask::Moves if self.mover.count_moves(self.square).is_ok_and(is_unlisted) => Question::COUNT_MOVES,
            Ask::Moves => Question::MOVES,
            Ask::Shift => Question::SHIFT,
            Ask::Mobility => Question::MOBILITY,
            Ask::Distance if self.to.is_some() => Question::PATH,
            Ask::Distance => Question::DISTANCES,
            Ask::CheckTour | Ask::CheckPlace | Ask::CheckCover if has_text => Question::CHECK_TEXT,
            Ask::Tour if count => Question::COUNT_TOURS,
            Ask::Hand if !self.route.is_empty() => Question::CHECK,
            Ask::Tour | Ask::Hand | Ask::CheckTour | Ask::Clues => Question::TOUR,
            Ask::Place if count => Question::COUNT_PLACEMENTS,
            Ask::Place | Ask::CheckPlace | Ask::Regions => Question::PLACE,
            Ask::Cover if count => Question::COUNT_COVERS,
            Ask::Cover | Ask::CheckCover => Question::COVER,
        }
    }

    /// The option that takes the puzzle, and its text with the visitor's numbers.
    fn puzzle(&self) -> Option<(&'static str, String)> {
        match &self.sheet {
            Some(sheet) => Some(("clues", sheet.text())),
            None => Some(("regions", self.regions.as_ref()?.to_string())),
        }
    }

    /// `question` with the arguments that the state gives it.
    ///
    /// Puzzles are left out. Their questions would link code into the download that the page does not use.
    pub fn query(&self, question: Question) -> Result<Query> {
        let state = &self.state;
        let ask = state.ask;
        let is_tour = matches!(ask, Ask::Tour | Ask::CheckTour) || (ask == Ask::Hand && self.is_hand_a_tour());
        let is_sized = self.pieces != Pieces::Most && (self.pieces != Pieces::Any || question != Question::PLACE);
        let is_peaceful = ask == Ask::CheckPlace || (matches!(ask, Ask::Cover | Ask::CheckCover) && state.peaceful);
        let mut query = Query::new(question, &self.mover).notation(self.text_notation()?);
        for name in question.parameters().map(|parameter| parameter.name()) {
            let argument = match (name, self.to) {
                ("from", _) if ask.has_square() && question != Question::COUNT_TOURS => Argument::Square(self.square),
                ("to", Some(to)) if ask == Ask::Distance => Argument::Square(to),
                ("rows", _) => Argument::Integer(self.rows),
                ("columns", _) => Argument::Integer(self.columns),
                ("explain", _) => Argument::Flag(ask == Ask::Shift && state.explain),
                ("squares", _) => Argument::Squares(self.route.clone()),
                ("text", _) => Argument::Text(state.text.clone()),
                ("tour", _) => Argument::Flag(is_tour),
                ("closed", _) => Argument::Flag(is_tour && state.closed),
                ("cover", _) => Argument::Flag(ask == Ask::CheckCover),
                ("peaceful", _) => Argument::Flag(is_peaceful),
                ("distinct", _) => Argument::Flag(state.distinct),
                ("seed", _) if ask == Ask::Tour && self.seed != 0 => Argument::Natural(self.seed),
                ("pieces", _) if ask == Ask::Place && is_sized => Argument::Text(state.pieces.clone()),
                ("with", _) => Argument::Squares(self.with.clone()),
                ("forbid", _) => Argument::Squares(self.forbid.clone()),
                _ => continue,
            };
            query = query.with(name, argument)?;
        }
        Ok(query)
    }

    /// Whether the route by hand is judged as a tour. One that is under way is only a route.
    fn is_hand_a_tour(&self) -> bool {
        let taken = self.route.len() + self.mover.position().occupants().len() + self.board().holes().count();
        self.route.is_empty() || self.is_within(taken as i64)
    }

    fn has_pasted_answer(&self) -> bool {
        self.state.ask.is_check() && given(&self.state.text).is_some()
    }

    /// Whether a pasted answer has its pairs as `row,column`. The infinite board has no top to count from.
    fn is_matrix(&self) -> bool {
        self.has_pasted_answer() && self.state.matrix && self.board().size().is_some()
    }

    /// The notation in which a pasted answer is read.
    fn text_notation(&self) -> Result<Notation> {
        let notation = if self.is_matrix() { self.notation.matrix(self.board())? } else { self.notation };
        Ok(if self.has_pasted_answer() && self.state.zero_based { notation.zero_based() } else { notation })
    }

    /// The command line that gives the same answer.
    pub fn command(&self) -> Result<String> {
        let command = self.command_of(self.question(self.state.count))?;
        match self.puzzle() {
            Some((option, text)) => Ok(piped(&command, option, &text)),
            None if self.state.ask.is_puzzle() => Ok(match self.stars {
                Some(stars) => format!("{command} --puzzle --stars {stars} --seed {}", self.seed),
                None => format!("{command} --puzzle --difficulty {} --seed {}", self.difficulty, self.seed),
            }),
            None => Ok(command),
        }
    }

    /// The command line that asks `question`, without any puzzle.
    pub fn command_of(&self, question: Question) -> Result<String> {
        Ok(self.query(question)?.command(&self.options()))
    }

    /// The command for a tour that begins with `route`, if the board is small enough to give that as clues.
    pub fn command_to_finish(&self, route: &[Square]) -> Option<String> {
        if !self.is_within(MOST_NUMBERED) || self.board().has_hexagons() {
            return None;
        }
        let clues = write(self.board(), &|square| Some(route.iter().position(|&other| other == square)? + 1));
        let query = Query::new(Question::TOUR, &self.mover).with("closed", Argument::Flag(self.state.closed)).ok()?;
        Some(piped(&query.command(&self.options()), "clues", &clues))
    }

    /// The board's options that are not the command's defaults.
    fn options(&self) -> Setup {
        let state = &self.state;
        let is_shift = state.ask == Ask::Shift;
        let usual_wrap = if is_shift && self.board().size().is_some() { Wrap::Torus } else { Wrap::None };
        let mut setup = state.asked_setup().unwrap_or_default();
        if let Some((columns, rows)) = self.board().size().filter(|_| self.is_matrix()) {
            setup.board = Some(format!("{rows}x{columns}"));
            setup.matrix = true;
        }
        if self.sheet.is_some() || self.regions.is_some() {
            // The puzzle brings them.
            setup.board = None;
            setup.holes = None;
        }
        setup.board.take_if(|board| board == "8x8");
        setup.wrap = Some(self.wrap()).filter(|&wrap| wrap != usual_wrap);
        setup.zero_based = self.has_pasted_answer() && state.zero_based;
        setup
    }
}

/// `command` with a puzzle on its standard input. No cell of a puzzle holds a quotation mark.
fn piped(command: &str, option: &str, puzzle: &str) -> String {
    format!(r"printf '%s\n' '{}' | {command} --{option} -", puzzle.replace('\n', "' '"))
}
