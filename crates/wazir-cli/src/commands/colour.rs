//! `wazir colour`

use crate::ask::ask;
use crate::failure::{Failure, Result};
use crate::options::{BoardArgs, LimitArgs, SplitArgs, SymmetryArgs};
use crate::output::OutputArgs;
use crate::session::Session;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  wazir colour king --board 2                      1: a1; 2: b1; 3: a2; 4: b2
  wazir colour queen --board 6 --size              7
  wazir colour wazir --board 5 --colours 3 --count  580986
  wazir colour queen --board 5 --format grid
  wazir colour knight --wrap torus --board 5 --diagram colours.svg")]
pub struct Colour {
    /// A name, such as queen, or Betza notation
    piece: String,
    /// So many colours, of which some may go unused [default: the fewest that will do]
    #[arg(long, alias = "colors", value_name = "K", allow_negative_numbers = true)]
    colours: Option<u64>,
    /// Squares that take no colour but, unlike holes, stop no ride; or @FILE
    #[arg(long, value_name = "SQUARES", allow_hyphen_values = true)]
    forbid: Vec<String>,
    // Those who know `place` will try it, and get the reason.
    #[arg(long, hide = true, allow_hyphen_values = true)]
    with: Vec<String>,
    /// Print the fewest colours
    #[arg(long)]
    size: bool,
    /// Print how many colourings there are; the colours are told apart
    #[arg(long)]
    count: bool,
    /// Print every colouring, a line each
    #[arg(long)]
    all: bool,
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

impl Colour {
    pub fn run(self, session: &mut Session) -> Result<()> {
        if !self.with.is_empty() {
            return Err(Failure::input("every square of a colouring has a colour: leave out --with"));
        }
        ask(session, &self.board, Some(&self.limits), &self.output)
    }
}
