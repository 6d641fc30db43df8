//! `wazir shift`

use wazir::input::{Batch, Case, Fields};

use crate::ask::{answer, read_query};
use crate::batch::{BatchArgs, Reply};
use crate::failure::{Failure, Result};
use crate::options::BoardArgs;
use crate::output::OutputArgs;
use crate::session::Session;

#[derive(clap::Args)]
#[command(
    override_usage = "wazir shift [OPTIONS] <SQUARE> <ROWS> <COLUMNS>\n       wazir shift [OPTIONS] --input <FILE>"
)]
#[command(after_help = "\
Examples:
  wazir shift 2b 3 2                      5d
  wazir shift b2 -3 0                     b7
  wazir shift h2 0 1 --wrap mobius        a7
  wazir shift 5h 11 25 --diagram a.svg    8a, and a picture
  wazir shift --input cases.csv           an answer for each line such as 2b,3,2")]
pub struct Shift {
    /// Where it starts: 2b, b2 or 2,2
    #[arg(id = "from", value_name = "SQUARE", allow_hyphen_values = true, conflicts_with = "BatchArgs")]
    square: Option<String>,
    /// Rows up; negative for down
    #[arg(allow_hyphen_values = true)]
    rows: Option<String>,
    /// Columns right; negative for left
    #[arg(allow_hyphen_values = true)]
    columns: Option<String>,
    /// Write the working to standard error
    #[arg(long, conflicts_with = "BatchArgs")]
    explain: bool,
    #[command(flatten)]
    board: BoardArgs,
    #[command(flatten)]
    batch: BatchArgs,
    #[command(flatten)]
    output: OutputArgs,
}

impl Shift {
    pub fn run(self, session: &mut Session) -> Result<()> {
        let position = session.position(&self.board)?;
        let board = position.board();
        board.require_squares("a shift")?;
        if self.batch.input.is_some() {
            return self.batch.run(session, &self.output, &position, (Fields::Shift, "end"), || {
                let shift = board.shifter();
                #[inline(always)]
                move |case: &Case, reply: Reply| {
                    match shift(case.start, case.rows, case.columns)? {
                        Some(end) => reply.square(end),
                        None => reply.none(),
                    }
                    Ok(())
                }
            });
        }
        let words: Vec<_> =
            [&self.square, &self.rows, &self.columns].into_iter().flatten().map(String::as_str).collect();
        match words[..] {
            [square, _, _] if !square.ends_with(',') => {}
            // The exercise writes the question as a line of a file: `2b, 3, 2`.
            _ if words.concat().matches([',', ';', ' ']).count() >= 2 => {
                let case = Batch::new(board, &session.notation, Fields::Shift).read_line(&words.join(" "))?;
                session.arguments.set("from", &case.notation.write(case.start));
                session.arguments.set("rows", &case.rows.to_string());
                session.arguments.set("columns", &case.columns.to_string());
            }
            _ => {
                return Err(Failure::input(
                    "give a square, rows and columns, as in `wazir shift 2b 3 2`, or --input FILE",
                ));
            }
        }
        let query = read_query(session, &position)?;
        answer(session, &query, None, &self.output)
    }
}
