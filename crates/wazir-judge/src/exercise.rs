//! What the visitor's function is to answer, and on which board.

use serde::Deserialize;
use wazir::testing::Test;
use wazir::{Mover, Result, Setup};

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Question {
    Shift,
    Moves,
    CountMoves,
}

/// The options of `wazir test`, as text. The board's are written as in a link, whatever the function's notation.
#[derive(Deserialize)]
pub struct Exercise {
    question: Question,
    piece: String,
    board: String,
    hex: bool,
    wrap: Option<String>,
    holes: String,
    friends: String,
    enemies: String,
    /// A square in the form that the function takes.
    like: String,
    zero_based: bool,
    matrix: bool,
    has_negative_amounts: bool,
    /// The name of the function to test, if the visitor has chosen one.
    pub function: Option<String>,
}

impl Exercise {
    pub fn test(&self) -> Result<Test> {
        let mut setup = Setup::default();
        setup.board = Some(self.board.clone());
        setup.hex = self.hex;
        setup.wrap = self.wrap.as_deref().map(str::parse).transpose()?;
        setup.holes = Some(self.holes.clone());
        setup.friends = Some(self.friends.clone());
        setup.enemies = Some(self.enemies.clone());
        let (position, mut notation) = setup.build()?;
        if self.matrix {
            notation = notation.matrix(position.board())?;
        }
        if self.zero_based {
            notation = notation.zero_based();
        }
        let test = match self.question {
            Question::Shift if self.has_negative_amounts => Test::shift(position),
            Question::Shift => Test::shift(position).amounts(0..=i32::MAX.into()),
            Question::Moves => Test::moves(&Mover::new(self.piece.parse()?, position)?),
            Question::CountMoves => Test::count_moves(&Mover::new(self.piece.parse()?, position)?),
        };
        Ok(test.notation(notation).like(&self.like))
    }
}
