//! `wazir check`

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use wazir::checks::InputFormat;
use wazir::input::read_answer_text;
use wazir::placements::AttackRange;
use wazir::query::Argument;
use wazir::{Budget, ErrorKind};

use super::deadline::exit_at_deadline;
use super::report::report;
use crate::ask::{print, read_position, read_query};
use crate::failure::{Failure, Result, note};
use crate::files::open;
use crate::options::{BoardArgs, LimitArgs, watch};
use crate::output::OutputArgs;
use crate::session::Session;

#[derive(clap::Args)]
#[command(after_help = "\
The input is squares in any notation (a1 b3, a1-b3, a1 -> b3), a list of pairs as Python or JSON
prints it, a table, or a grid of move numbers from 0 or from 1. A placement may also be drawn (.Q..
or 0 1 0 0), or be the row of the piece in each column (2 4 1 3). Text round the answer is ignored
if it names no other square. Where two readings differ, the refusal names the option that settles it.

Examples:
  echo a1 b3 d4 | wazir check knight             are these moves legal?
  wazir check knight grid.txt --board 5 --tour   is it a tour?
  echo a1 b3 d4 | wazir check knight --shortest  is there no shorter way?
  wazir place queen | wazir check queen --peaceful
  wazir colour king | wazir check king --colours 4
  python solve.py | wazir check knight --closed --matrix --zero-based --diagram fault.svg
  wazir check knight *.txt --tour --diagram marked.pdf   a verdict and a picture for each pupil")]
pub struct Check {
    /// A name or Betza notation; or a list, such as '2 kings, 1 rook', for a peaceful placement of just those
    piece: String,
    /// The answer to check, or - for standard input; several files get a report
    #[arg(value_name = "FILE", default_value = "-")]
    files: Vec<PathBuf>,
    /// It must visit every empty square once
    #[arg(long)]
    tour: bool,
    /// It must be a tour that ends one move from its start, which it may repeat
    #[arg(long)]
    closed: bool,
    /// It must be a shortest route between its ends
    #[arg(long)]
    shortest: bool,
    /// The squares are pieces, none of which may attack another
    #[arg(long, conflicts_with_all = ["tour", "closed"])]
    peaceful: bool,
    /// The squares are pieces that must occupy or attack every square
    #[arg(long, conflicts_with_all = ["tour", "closed"])]
    cover: bool,
    /// The squares are a cover in which each piece is attacked too
    #[arg(long, conflicts_with_all = ["tour", "closed", "clues"])]
    total: bool,
    /// It must be a tour with the move numbers of this drawn board
    #[arg(long, value_name = "FILE", conflicts_with_all = ["peaceful", "cover", "regions"])]
    clues: Option<PathBuf>,
    /// It must be a peaceful placement with one piece in each region of this drawn board
    #[arg(long, value_name = "FILE", conflicts_with_all = ["tour", "closed"])]
    regions: Option<PathBuf>,
    /// With --regions, K pieces in each region, row and column
    #[arg(long, value_name = "K")]
    stars: Option<u64>,
    /// The squares are pieces, each of which must attack so many others
    #[arg(long, value_name = "K|0..K", conflicts_with_all = ["tour", "closed", "clues"])]
    attacks: Option<AttackRange>,
    /// It must be K equal armies with no attack between them, as in "white: a1; black: b3"
    #[arg(long, value_name = "K")]
    armies: Option<u64>,
    /// It must be a placement with K blockers, as in "queen: a1 a3; blocker: a2"
    #[arg(long, value_name = "K")]
    blockers: Option<u64>,
    /// It must be a colouring with at most K colours, in which no square attacks its own colour
    #[arg(long, alias = "colors", value_name = "K")]
    colours: Option<u64>,
    /// The placement, or each army, must have exactly K pieces
    #[arg(long, value_name = "K")]
    pieces: Option<u64>,
    /// Squares that must be among the pieces, or @FILE
    #[arg(long, value_name = "SQUARES", allow_hyphen_values = true)]
    with: Vec<String>,
    /// Squares that must not be among the pieces, or @FILE
    #[arg(long, value_name = "SQUARES", allow_hyphen_values = true)]
    forbid: Vec<String>,
    /// The route must start there
    #[arg(long, value_name = "SQUARE", allow_hyphen_values = true)]
    from: Option<String>,
    /// The route must end there
    #[arg(long, value_name = "SQUARE", allow_hyphen_values = true)]
    to: Option<String>,
    /// Each line of squares is an answer of its own
    #[arg(long)]
    each_line: bool,
    /// Give every answer a row with its name and verdict, such as each row of a table of name,answer
    #[arg(long)]
    report: bool,
    /// The column of a table that holds the answers
    #[arg(long, value_name = "HEADING")]
    column: Option<String>,
    /// The column of a table that holds the names; repeat it to join several
    #[arg(long, value_name = "HEADING")]
    name_column: Vec<String>,
    /// Ignore the first N lines
    #[arg(long, value_name = "N")]
    skip: Option<u64>,
    /// The form of the input, so that it is not inferred: text, grid, permutation, csv or json
    #[arg(long, value_name = "FORMAT")]
    input_format: Option<InputFormat>,
    #[command(flatten)]
    board: BoardArgs,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    output: OutputArgs,
}

impl Check {
    pub fn run(self, session: &mut Session) -> Result<()> {
        self.output.allow(&[])?;
        let position = read_position(session, &self.board)?;
        // The text is read last, so that a bad option waits for no input.
        session.arguments.set("text", "");
        if !self.name_column.is_empty() {
            let headings: Vec<String> = self.name_column.iter().map(|heading| heading.replace('\n', " ")).collect();
            session.arguments.set("name_column", &headings.join("\n"));
        }
        session.arguments.take_list()?;
        let query = read_query(session, &position)?;
        // A report's summary names the whole list.
        session.arguments.set("piece", &self.piece);
        if self.files.iter().any(|file| file.as_os_str() == "-") && io::stdin().is_terminal() {
            note("reading from the terminal: type or paste the squares, then press Ctrl-D");
        }
        if self.report || self.files.len() > 1 {
            return report(session, position.board(), &query, &self.files, &self.limits, &self.output);
        }
        let (name, file) = open(&self.files[0])?;
        let budget = self.limits.on(Budget::default());
        let read_and_check = |budget: &Budget| {
            let text = read_answer_text(file, position.board(), budget)?;
            query.with("text", Argument::Text(text))?.run(budget)
        };
        let answer = exit_at_deadline(&budget, || watch(&budget, true, read_and_check));
        let answer = answer.map_err(|error| match error.kind() {
            ErrorKind::Input | ErrorKind::Limit => {
                Failure::input(format!("{name}: {}", error.message(&session.notation)))
            }
            _ => error.into(),
        })?;
        let mut print_answer = || print(session, &answer, &budget, Some(&self.limits), &self.output);
        if self.output.diagram.is_some() { exit_at_deadline(&budget, print_answer) } else { print_answer() }
    }
}
