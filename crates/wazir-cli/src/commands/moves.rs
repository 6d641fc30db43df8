//! `wazir moves`

use wazir::input::{Case, Fields};
use wazir::query::{Argument, Query, Question};
use wazir::{Budget, MoveCount, Mover, Outcome, Position, Square, SquareSet};

use crate::ask::ask;
use crate::batch::{BatchArgs, Reply};
use crate::failure::{Failure, Result};
use crate::options::BoardArgs;
use crate::output::OutputArgs;
use crate::session::Session;

#[derive(clap::Args)]
#[command(
    override_usage = "wazir moves [OPTIONS] <PIECE> <SQUARE>\n       wazir moves [OPTIONS] --fen <FEN> <SQUARE>\n       \
    wazir moves [OPTIONS] <PIECE> --input <FILE>"
)]
#[command(after_help = "\
Examples:
  wazir moves knight c2 --count                  6
  wazir moves knight c2                          a1 a3 b4 d4 e1 e3
  wazir moves C0 a1                              a camel rider: b4 c7 d2 g3
  wazir moves pawn e2 --enemies d3               d3 e3 e4
  wazir moves bishop c1 --wrap torus --diagram bishop.png
  wazir moves e1 --legal --fen '4k3/8/8/8/8/8/8/4K2R w K - 0 1'")]
pub struct Moves {
    /// A name or Betza notation; with --fen it can be left out
    #[arg(allow_hyphen_values = true)]
    piece: Option<String>,
    /// Where it stands: c2, 2c or 3,2
    #[arg(id = "from", value_name = "SQUARE", allow_hyphen_values = true, conflicts_with = "BatchArgs")]
    square: Option<String>,
    /// Print how many moves there are
    #[arg(long)]
    count: bool,
    /// Apply the laws of chess to a full 8x8 FEN: pins, checks, castling, en passant
    #[arg(long, requires = "fen")]
    legal: bool,
    /// For a leaper, write each leap to standard error, and draw those that leave the board
    #[arg(long, conflicts_with_all = ["BatchArgs", "legal"])]
    explain: bool,
    #[command(flatten)]
    board: BoardArgs,
    #[command(flatten)]
    batch: BatchArgs,
    #[command(flatten)]
    output: OutputArgs,
}

impl Moves {
    pub fn run(self, session: &mut Session) -> Result<()> {
        let has_input = self.batch.input.is_some();
        let has_fen = self.board.fen.is_some();
        match (&self.piece, &self.square) {
            (Some(_), Some(_)) => {}
            (piece, None) if has_input && (piece.is_some() || has_fen) => {
                let position = session.position(&self.board)?;
                let named = piece.as_ref().map(|piece| Mover::new(piece.parse()?, position.clone())).transpose()?;
                return self.run_batch(session, &position, named.as_ref());
            }
            // The one word is the square of the FEN's own piece.
            (Some(_), None) if has_fen => session.arguments.rename("piece", "from"),
            _ if self.board.graph.is_some() => return Err(Failure::input("give a vertex's name, or --input FILE")),
            _ => {
                return Err(Failure::input(
                    "give a piece and a square, as in `wazir moves knight c2`, or a piece and --input FILE",
                ));
            }
        }
        ask(session, &self.board, None, &self.output)
    }

    /// Answers each line of `--input` for the `named` piece, or else for the FEN's piece on that line's square.
    fn run_batch(&self, session: &mut Session, position: &Position, named: Option<&Mover>) -> Result<()> {
        let key = if self.count { "count" } else { "moves" };
        let has_pieces = !position.occupants().is_empty();
        let write_count = |count, reply: Reply| match count {
            MoveCount::Finite(count) => reply.number(count),
            MoveCount::Infinite => reply.text("infinite"),
        };
        // The plain count has a loop of its own, which is inlined.
        if let Some(mover) = named
            && self.count
            && !self.legal
        {
            return self.batch.run(session, &self.output, position, (Fields::Start, key), || {
                #[inline(always)]
                |case: &Case, reply: Reply| mover.count_moves(case.start).map(|count| write_count(count, reply))
            });
        }
        self.batch.run(session, &self.output, position, (Fields::Start, key), || {
            |case: &Case, reply: Reply| {
                let mover = self.mover_on(case, position, named)?;
                if self.count {
                    return self.count(&mover, case.start).map(|count| write_count(count, reply));
                }
                match self.moves(&mover, case.start)? {
                    Outcome::Found(moves) if !moves.is_empty() => {
                        let captures = || {
                            (mover.captures_among(case.start, &moves), mover.captured_on_the_way(case.start, &moves))
                        };
                        reply.moves(&moves, || has_pieces.then(captures))
                    }
                    _ => reply.none(),
                }
                Ok(())
            }
        })
    }

    /// The named piece, or else the FEN's. The laws of chess know only the FEN's.
    fn mover_on(&self, case: &Case, position: &Position, named: Option<&Mover>) -> wazir::Result<Mover> {
        if let Some(named) = named
            && !self.legal
        {
            return Ok(named.clone());
        }
        let standing = position.piece_on(case.start)?;
        if let Some(named) = named
            && *named.piece() != standing
        {
            // The single question refuses a named piece that is not the FEN's, so let it say why.
            let query = Query::new(Question::MOVES, named).notation(case.notation);
            let query = query.with("from", Argument::Square(case.start))?.with("legal", Argument::Flag(true))?;
            query.run(&Budget::default())?;
        }
        Mover::new(standing, position.clone())
    }

    fn moves(&self, mover: &Mover, from: Square) -> wazir::Result<Outcome<SquareSet>> {
        if self.legal {
            return mover.position().legal_moves(from);
        }
        mover.moves(from).map(Outcome::Found)
    }

    fn count(&self, mover: &Mover, from: Square) -> wazir::Result<MoveCount> {
        if !self.legal {
            return mover.count_moves(from);
        }
        Ok(MoveCount::Finite(self.moves(mover, from)?.found().map_or(0, |moves| moves.len() as u64)))
    }
}
