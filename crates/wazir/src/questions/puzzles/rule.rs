//! The rule of a puzzle, as its page states it.

use crate::input::puzzle::{Clues, Regions};
use crate::{Mover, Piece, Wrap};

/// The pieces that a puzzle of regions calls by their names. Any other is a star.
const CHESSMEN: [&str; 6] = ["king", "queen", "rook", "bishop", "knight", "pawn"];

impl Mover {
    /// What a numbered puzzle asks, and how the piece moves.
    pub(crate) fn rule_of_clues(&self, clues: &Clues) -> String {
        let squares = self.squares_to_number(clues);
        let moves = movement(self.piece(), self.piece().name().unwrap_or("piece"));
        format!("Fill in 1 to {squares}, so that each number is one move from the one before. {moves}")
    }

    /// What a puzzle of `regions` calls the piece. The king of a Star Battle is a star too.
    pub(crate) fn name_in(&self, regions: &Regions) -> &str {
        let is_chessman = |name: &&str| CHESSMEN.contains(name) && (*name != "king" || regions.stars().is_none());
        self.piece().name().filter(is_chessman).unwrap_or("star")
    }

    /// What `regions` take, such as "one queen in each region" or "2 stars in each row, column and region".
    pub(crate) fn share_of(&self, regions: &Regions) -> String {
        let name = self.name_in(regions);
        match regions.stars() {
            None => format!("one {name} in each region"),
            Some(1) => format!("one {name} in each row, column and region"),
            Some(stars) => format!("{stars} {name}s in each row, column and region"),
        }
    }

    /// What a puzzle of `regions` asks, and how the piece moves.
    pub(crate) fn rule_of_regions(&self, regions: &Regions) -> String {
        let board = self.board();
        let side = regions.iter().len() as i64;
        let is_bare = board.wrap() == Wrap::None && board.hole_count() == 0 && self.position().occupant_count() == 0;
        let is_star_battle = "RF".parse::<Piece>().is_ok_and(|star| star.rules() == self.piece().rules());
        if is_star_battle && regions.stars().is_none() && is_bare && board.size() == Some((side, side)) {
            return "Put one star in each row, column and region. No two stars may touch, even diagonally.".to_owned();
        }
        let share = self.share_of(regions);
        if self.piece().name() == Some("king") && regions.stars().is_some() {
            return format!("Put {share}. No two stars may touch, even diagonally.");
        }
        format!("Put {share}, so that none attacks another. {}", movement(self.piece(), self.name_in(regions)))
    }
}

/// Such as "The king steps 1 square in a straight line. It also steps 1 square diagonally."
fn movement(piece: &Piece, name: &str) -> String {
    let mut kinds: Vec<String> = piece.describe().lines().map(str::to_owned).collect();
    for kind in &mut kinds {
        kind[..1].make_ascii_lowercase();
    }
    format!("The {name} {}", kinds.join(" It also "))
}
