//! The lists of the state, as squares of a board.
//!
//! A list holds names, and what a name means depends on the board: a hexagon has those of Gliński's chess. So a list
//! may hold names that the present board lacks, and they stay as they are until a board has them again.

use wazir::{Board, Notation, Square};

use crate::state::{State, build, parse, write_list};

pub struct Names {
    board: Board,
    notation: Notation,
}

impl Names {
    pub fn on(board: &Board) -> Self {
        Self { board: board.clone(), notation: Notation::for_board(board) }
    }

    /// The names on the board of `state`, with nothing painted on it.
    pub fn on_bare_board(state: &State) -> Result<Self, String> {
        Ok(Self::on(build(&state.bare_setup()?)?.0.board()))
    }

    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The square of this `name`, if the board has it. Text that names no square of any board is refused.
    pub fn square(&self, name: &str) -> Result<Option<Square>, String> {
        parse::<Square>(name)?;
        Ok(self.notation.read(name, &self.board).ok())
    }

    /// The squares of `list` that the board has.
    pub fn squares(&self, list: &str) -> Result<Vec<Square>, String> {
        list.split_whitespace().filter_map(|name| self.square(name).transpose()).collect()
    }

    pub fn list(&self, squares: &[Square]) -> String {
        write_list(squares.iter().copied(), &self.notation)
    }

    /// Keeps the names of `list` whose squares are `wanted`. That is given `None` for a name that the board lacks.
    pub fn retain(&self, list: &mut String, wanted: &dyn Fn(Option<Square>) -> bool) -> Result<(), String> {
        let mut kept = Vec::new();
        for name in list.split_whitespace() {
            if wanted(self.square(name)?) {
                kept.push(name);
            }
        }
        *list = kept.join(" ");
        Ok(())
    }
}
