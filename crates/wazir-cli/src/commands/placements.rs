//! `wazir place` and `wazir cover`

use std::path::PathBuf;

use wazir::kinds::PieceList;
use wazir::placements::{AttackRange, Pieces};

use crate::ask::{answer, read_position, read_query};
use crate::failure::{Failure, Result, note};
use crate::options::{BoardArgs, LimitArgs, SplitArgs, SymmetryArgs};
use crate::output::OutputArgs;
use crate::session::Session;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  wazir place queen --board 4                 a2 b4 c1 d3
  wazir place queen --count                   92
  wazir place queen --count --distinct        12
  wazir place knight --size                   32
  wazir place bishop --pieces 8 --count       22522960
  wazir place queen --with a1 --all
  wazir place '2 kings, 1 rook' --board 3 --count   4
  wazir place queen --armies 2 --board 5
  wazir place queen --attacks 1 --size        10
  wazir place queen --puzzle --seed 7
  wazir place king --board 9 --puzzle --stars 2
  wazir place RF --board 6 --puzzle --difficulty medium
  wazir place amazon --board 10 --diagram amazons.svg")]
pub struct Place {
    /// A name, such as queen, or Betza notation; or a list, such as '2 kings, 1 rook'
    piece: String,
    /// A drawn board with a letter or number for each square's region; each region takes one piece
    #[arg(long, value_name = "FILE")]
    regions: Option<PathBuf>,
    /// With --regions or --puzzle, K pieces in each region, row and column; with the king, a Star Battle
    #[arg(long, value_name = "K", allow_negative_numbers = true)]
    stars: Option<u64>,
    /// K equal armies with no attack between them; --size and --pieces are of one army
    #[arg(long, value_name = "K", allow_negative_numbers = true)]
    armies: Option<u64>,
    /// Each piece attacks so many others, which block its rides
    #[arg(long, value_name = "K|0..K", allow_hyphen_values = true)]
    attacks: Option<AttackRange>,
    /// K further pieces that only block
    #[arg(long, value_name = "K", allow_negative_numbers = true)]
    blockers: Option<u64>,
    /// Print a file for --regions that has exactly one answer
    #[arg(long)]
    puzzle: bool,
    /// With --puzzle, the deductions that a person needs to solve it
    #[arg(long, value_name = "easy|medium|hard")]
    difficulty: Option<String>,
    /// With --regions, write the deductions in order, and the difficulty, to standard error
    #[arg(long)]
    explain: bool,
    /// With --puzzle, pick another; the same seed gives the same one
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    seed: Option<u64>,
    #[command(flatten)]
    question: QuestionArgs,
}

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  wazir cover king --board 6                  b2 b5 e2 e5
  wazir cover knight --size                   12
  wazir cover queen --count                   4860
  wazir cover queen --peaceful --count        728
  wazir cover wazir --board 3 --by-size
  wazir cover knight --all --distinct
  wazir cover queen --with a1 --forbid \"d4 e5\" --diagram queens.svg")]
pub struct Cover {
    /// A name, such as queen, or Betza notation
    piece: String,
    /// No piece may attack another (independent domination)
    #[arg(long)]
    peaceful: bool,
    /// The pieces' own squares must be attacked too (total domination)
    #[arg(long)]
    total: bool,
    #[command(flatten)]
    question: QuestionArgs,
}

// The options that `place` and `cover` share.
#[derive(clap::Args)]
struct QuestionArgs {
    /// So many pieces, or with --count and --all, any number [default: the best number]
    #[arg(long, value_name = "K|any", allow_negative_numbers = true)]
    pieces: Option<Pieces>,
    /// Squares that must be among the pieces, or @FILE
    #[arg(long, value_name = "SQUARES", allow_hyphen_values = true)]
    with: Vec<String>,
    /// Squares that take no piece but, unlike holes, stop no ride; or @FILE
    #[arg(long, value_name = "SQUARES", allow_hyphen_values = true)]
    forbid: Vec<String>,
    /// Print how many pieces
    #[arg(long)]
    size: bool,
    /// Print how many ways there are; rotations and reflections count apart
    #[arg(long)]
    count: bool,
    /// Print every way, a line each
    #[arg(long)]
    all: bool,
    /// Print each number of pieces, and how many ways have it
    #[arg(long)]
    by_size: bool,
    #[command(flatten)]
    symmetry: SymmetryArgs,
    #[command(flatten)]
    split: SplitArgs,
    #[command(flatten)]
    board: BoardArgs,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    output: OutputArgs,
}

impl Place {
    pub fn run(self, session: &mut Session) -> Result<()> {
        session.arguments.take_list()?;
        self.question.run(session, &self.piece)
    }
}

impl Cover {
    pub fn run(self, session: &mut Session) -> Result<()> {
        self.question.run(session, &self.piece)
    }
}

impl QuestionArgs {
    fn run(&self, session: &mut Session, piece: &str) -> Result<()> {
        if self.pieces == Some(Pieces::Any) && !self.count && !self.all {
            return Err(Failure::input("--pieces any goes with --count or --all: leave it out for the best number"));
        }
        let position = read_position(session, &self.board)?;
        let query = read_query(session, &position)?;
        // A judge's drawn board often means squares that take no piece, which rides pass over.
        let has_map_holes = session.arguments.has("map") && position.board().holes().next().is_some();
        let has_rider = piece.parse::<PieceList>().is_ok_and(|list| list.iter().any(|(piece, _)| piece.is_rider()));
        if has_map_holes && has_rider {
            note("the map's holes stop rides: for squares that only take no piece, give the drawing as --forbid @FILE");
        }
        answer(session, &query, Some(&self.limits), &self.output)
    }
}
