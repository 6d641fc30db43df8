//! The commands, a file each.

mod attacks;
mod chance;
mod check;
mod colour;
mod completions;
mod deadline;
mod draw;
mod help;
mod man;
mod mobility;
mod moves;
mod pieces;
mod placements;
mod quiz;
mod report;
mod routes;
mod shift;
mod table;
mod test;
mod tour;
mod verdicts;

use std::io::Write;

use clap::{CommandFactory, FromArgMatches};

use self::help::TWO_QUESTIONS;
use crate::failure::Result;
use crate::session::Session;

/// How pieces move on boards: exact, instant and drawn
#[derive(clap::Parser)]
#[command(name = "wazir", bin_name = "wazir", version, max_term_width = 100)]
pub struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

// Only the command that is given builds its arguments, which saves a fifth of the time of one question.
#[derive(clap::Subcommand)]
#[command(defer = true)]
enum Command {
    /// Where a piece lands after so many rows up and columns right
    ///
    /// A finite board wraps as a torus here, unless --wrap says otherwise. Other pieces are only drawn.
    Shift(shift::Shift),
    /// Where a piece can go in one move
    Moves(moves::Moves),
    /// Is my solution right? Run it on many cases, and explain the smallest that it fails
    Test(test::Test),
    /// The number of moves from every square
    Mobility(mobility::Mobility),
    /// The empty squares that the pieces of a FEN attack
    ///
    /// Both sides attack, unless --side names one.
    Attacks(attacks::Attacks),
    #[command(flatten)]
    Routes(routes::Command),
    /// The exact chances and mean times of a piece that moves at random
    ///
    /// The piece picks evenly among its moves, and stays put if it has none. The picture of a chance is
    /// a heat map of where the piece may be.
    Chance(chance::Chance),
    /// A route that visits every square once; also makes and solves Hidato puzzles
    Tour(tour::Tour),
    /// Whether a route, a tour or a placement is valid; also marks a class's answers
    Check(check::Check),
    /// Make up a quiz or a book of puzzles: its key, the sheets and their answers
    ///
    /// It prints the key, by which `wazir mark` marks the replies. No pupil has a question twice.
    Quiz(quiz::Quiz),
    /// Mark the replies to a quiz by its key
    ///
    /// Each reply is ok, wrong, blank or unreadable. Standard error names what a person should look at.
    Mark(quiz::Mark),
    /// The most pieces that leave each other in peace; also makes and solves region puzzles
    ///
    /// A piece attacks where it could capture on the otherwise empty board, and an attack one way
    /// breaks the peace. A search that gives up prints the best that it found, and exits 3.
    Place(placements::Place),
    /// The fewest pieces that occupy or attack every square
    ///
    /// A piece attacks where it could capture on the otherwise empty board. The cover is proven to be
    /// a smallest one. A search that gives up prints the best that it found, and exits 3.
    Cover(placements::Cover),
    /// The fewest colours with which no square attacks its own colour
    ///
    /// A piece attacks where it could capture on the otherwise empty board. A search that gives up
    /// prints the best that it found, and exits 3.
    #[command(alias = "color")]
    Colour(colour::Colour),
    /// Ask a question for each n, and print a sequence
    ///
    /// The question is any whose answer is one number. Each row is printed as it is found, and the text is
    /// an OEIS b-file. Limits are for each row.
    Table(table::Table),
    /// A board with marks, arrows and labels of your own
    Draw(draw::Draw),
    /// The named pieces, or how one moves
    Pieces(pieces::Pieces),
    /// A script that completes wazir's commands and options in a shell
    Completions(completions::Completions),
    /// Write the man pages into a folder
    Man(man::Man),
}

impl Cli {
    /// The parser of the whole command line, with its help.
    pub fn parser() -> clap::Command {
        help::with_groups(Self::command())
    }

    pub fn run(self, session: &mut Session) -> Result<()> {
        match self.command {
            Some(Command::Shift(command)) => command.run(session),
            Some(Command::Moves(command)) => command.run(session),
            Some(Command::Test(command)) => command.run(session),
            Some(Command::Mobility(command)) => command.run(session),
            Some(Command::Attacks(command)) => command.run(session),
            Some(Command::Routes(command)) => command.run(session),
            Some(Command::Chance(command)) => command.run(session),
            Some(Command::Tour(command)) => command.run(session),
            Some(Command::Check(command)) => command.run(session),
            Some(Command::Quiz(command)) => command.run(session),
            Some(Command::Mark(command)) => command.run(session),
            Some(Command::Place(command)) => command.run(session),
            Some(Command::Cover(command)) => command.run(session),
            Some(Command::Colour(command)) => command.run(session),
            Some(Command::Table(command)) => {
                command.run(session, Self::command(), |matches, session| Self::from_arg_matches(matches)?.run(session))
            }
            Some(Command::Draw(command)) => command.run(session),
            Some(Command::Pieces(command)) => command.run(session),
            Some(Command::Completions(command)) => command.run(session, Self::command()),
            Some(Command::Man(command)) => command.run(Self::parser()),
            None => Ok(writeln!(
                session.out,
                "{TWO_QUESTIONS}\n\nFor any piece on any board, and for tours, puzzles and marking: wazir --help"
            )?),
        }
    }
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;
    use wazir::query::Question;

    /// Arguments reach a question by name, so one that is misspelt on either side would be lost.
    #[test]
    fn every_parameter_is_an_argument_of_its_command() {
        let mut wazir = super::Cli::command();
        wazir.build();
        for question in Question::ALL {
            let command = wazir.find_subcommand(question.command()).unwrap();
            let is_from_a_file = |name: &str| question.command() == "check" && ["squares", "text"].contains(&name);
            // A list of pieces stands in place of PIECE.
            let has_own_argument = |&name: &&str| name != "list" && !is_from_a_file(name);
            for name in question.parameters().map(|parameter| parameter.name()).filter(has_own_argument) {
                assert!(command.get_arguments().any(|argument| argument.get_id() == name), "{question:?}: {name}");
            }
        }
    }
}
