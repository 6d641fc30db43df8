//! The `wazir` command as a function. The questions themselves are in the `wazir` crate.

mod allocator;
mod arguments;
mod ask;
mod batch;
mod commands;
mod failure;
mod files;
mod interrupt;
mod options;
mod output;
mod session;
mod solution;
mod suggest;
mod template;

use std::ffi::OsString;
use std::io::Write;

use clap::FromArgMatches;

pub use allocator::GivingUp;
use arguments::{Arguments, has_graph_for_piece, with_piece_of_graph};
use commands::Cli;
use failure::{BAD_INPUT, Failure, Result, note};
use session::Session;

/// Runs the command line `args`, whose first item is the program's name, and returns its exit status.
/// Ctrl-C on a terminal ends the whole process, as it would any other command.
pub fn run(args: impl IntoIterator<Item = impl Into<OsString>>) -> u8 {
    allocator::begin_command();
    files::begin_command();
    let args: Vec<OsString> = args.into_iter().map(Into::into).collect();
    let mut session = Session::new();
    let result = match parse(&args, &mut session) {
        Ok(cli) => cli.run(&mut session),
        Err(usage) if usage.use_stderr() => {
            report_usage(&usage, &args);
            return BAD_INPUT;
        }
        Err(help) => print_help(&help),
    };
    // An answer that could not be written is the worse failure, unless its reader has only gone away.
    let result = match session.out.flush() {
        Err(error) if error.kind() != std::io::ErrorKind::BrokenPipe => Err(Failure::from(error)),
        _ => result,
    };
    let status = match result {
        Ok(()) => 0,
        Err(failure) => failure.report(&session.notation),
    };
    if status == BAD_INPUT
        && let Some(suggestion) = suggestion(&args)
    {
        note(suggestion);
    }
    interrupt::pass_on();
    status
}

/// Parses `args`, and leaves them in `session` by name.
fn parse(args: &[OsString], session: &mut Session) -> Result<Cli, clap::Error> {
    let mut matches = Cli::parser().try_get_matches_from(with_piece_of_graph(args))?;
    session.arguments = Arguments::of(&matches);
    Cli::from_arg_matches_mut(&mut matches)
}

/// Prints clap's refusal of `args`. A suggestion of our own takes the place of its advice.
fn report_usage(usage: &clap::Error, args: &[OsString]) {
    match suggestion(args) {
        Some(suggestion) => {
            let message = usage.to_string();
            note(message.split("\n\n").next().unwrap_or_default());
            note(suggestion);
        }
        // There is nowhere left to report a failure to write an error.
        None => drop(usage.print()),
    }
}

fn suggestion(args: &[OsString]) -> Option<String> {
    if has_graph_for_piece(args) {
        if args[2].to_str().is_some_and(|word| word.contains(' ') && wazir::kinds::PieceList::is_list(word)) {
            return Some("a graph has only one kind of move, so it takes no list of pieces".to_owned());
        }
        let word = args[2]
            .to_str()
            .filter(|word| word.parse::<wazir::Piece>().is_ok_and(|piece| piece.name() == Some(word)))?;
        return Some(format!(
            "--graph takes no PIECE, since a move is an edge: leave out `{word}`, unless it is a vertex"
        ));
    }
    let typed: Vec<String> = args.iter().skip(1).map(|word| word.to_string_lossy().into_owned()).collect();
    let meant = suggest::suggest(Cli::parser(), &typed)?;
    Some(format!("did you mean `{meant}`?"))
}

fn print_help(help: &clap::Error) -> Result<()> {
    help.print()?;
    Ok(std::io::stdout().flush()?)
}
