//! `wazir table`

use std::io::Write;
use std::ops::RangeInclusive;

use clap::FromArgMatches;
use wazir::Budget;
use wazir::query::{self, Query, Question};

use crate::arguments::{Arguments, with_piece_of_graph};
use crate::failure::{Failure, Result, note, quote};
use crate::options::{LimitArgs, watch};
use crate::output::{Format, OutputArgs, formats};
use crate::session::Session;
use crate::template::Template;

const HELP: &str = "\
{n}, {2n}, {n+1} and {2n-1} may stand anywhere in the question.

Examples:
  wazir table 1..8 -- place queen --board {n} --pieces {n} --count
  wazir table 1..60 --recurrence -- tour knight --board 3x{2n} --closed --count
  wazir table 4..7 --time-limit 600 --format csv -- cover knight --board {n} --size";

#[derive(clap::Args)]
#[command(after_help = keep_braces(HELP))]
pub struct Table {
    /// The first and the last n, such as 1..8
    #[arg(value_parser = range, allow_hyphen_values = true)]
    range: RangeInclusive<i64>,
    /// The command for each row, without the word wazir
    #[arg(trailing_var_arg = true, required = true)]
    question: Vec<String>,
    /// Print instead the shortest linear recurrence that fits the terms from some n on
    #[arg(long)]
    recurrence: bool,
    /// text, json or csv
    #[arg(long, value_parser = formats(), ignore_case = true, hide_possible_values = true)]
    format: Option<Format>,
    /// What to print when there is none, such as -1 [default: none]
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    none: Option<String>,
    #[command(flatten)]
    limits: LimitArgs,
}

/// Runs a command that has been parsed.
type RunCommand = fn(&clap::ArgMatches, &mut Session) -> Result<()>;

impl Table {
    /// `wazir` parses the question, and `run` hands it to its command.
    pub fn run(self, session: &mut Session, mut wazir: clap::Command, run: RunCommand) -> Result<()> {
        let template = Template::read(&self.question)?;
        let mut table = query::Table::new();
        let mut format = Format::Text;
        for n in self.range.clone() {
            let at_row = |failure: Failure, session: &Session| failure.at(format_args!("n = {n}"), &session.notation);
            let row = read_row(session, &mut wazir, run, &template.fill(n), n);
            let Row { query, budget, output } = row.map_err(|failure| at_row(failure, session))?;
            // The question's own options serve where the table has none.
            format = self.format.unwrap_or(output.format);
            format.require(&[])?;
            let none = self.none.as_ref().unwrap_or(&output.none);
            let budget = self.limits.on(budget);
            let answer = watch(&budget, true, |budget| table.ask(n, &query, budget));
            let answer = answer.map_err(|error| at_row(error.into(), session))?;
            answer.warnings().for_each(note);
            let print = |session: &mut Session| {
                if !self.recurrence {
                    table.write_row(&mut session.out, &answer, format, none)?;
                }
                Ok(session.out.flush()?)
            };
            if output.diagram.is_some() {
                let draw = |_: &_| watch(&self.limits.on(budget.clone()), true, |budget| answer.diagram(budget));
                output.with_picture(session, false, draw, print)?;
            } else {
                print(session)?;
            }
        }
        if self.recurrence {
            let recurrence = watch(&self.limits.on(Budget::default()), true, |budget| table.recurrence(budget))?;
            recurrence.write(&mut session.out, format)?;
        }
        Ok(())
    }
}

/// The question of one row, with its own limits and output options.
struct Row {
    query: Query,
    budget: Budget,
    output: OutputArgs,
}

/// Lets the command of `words` read its question, as if it were to answer it.
fn read_row(
    session: &mut Session,
    wazir: &mut clap::Command,
    run: RunCommand,
    words: &[String],
    n: i64,
) -> Result<Row> {
    let no_question =
        || Failure::input(format!("{} is no question whose answer is one number", quote(&words.join(" "))));
    let command_line: Vec<_> =
        std::iter::once("wazir").chain(words.iter().map(String::as_str)).map(Into::into).collect();
    let matches = match wazir.try_get_matches_from_mut(with_piece_of_graph(&command_line)) {
        Ok(matches) => matches,
        Err(usage) if usage.use_stderr() => return Err(usage.into()),
        // The words ask for help or the version.
        Err(_) => return Err(no_question()),
    };
    let mut arguments = Arguments::of(&matches);
    let question = Question::find(&arguments.command, |name| arguments.has(name)).ok_or_else(no_question)?;
    if arguments.has("input") {
        return Err(Failure::input("a table needs one number for each row, and --input gives one for each line"));
    }
    query::Table::admit(question)?;
    // A work folder holds one question, so each row gets its own. An empty name stays empty, and is refused.
    if let Some(folder) = arguments.get("work_dir").filter(|folder| !folder.is_empty()) {
        arguments.set("work_dir", &format!("{folder}/{n}"));
    }
    session.begin_row(arguments);
    run(&matches, session)?;
    let (query, budget) = session.row.take().ok_or_else(no_question)?;
    let (_, own_matches) = matches.subcommand().ok_or_else(no_question)?;
    Ok(Row { query, budget, output: OutputArgs::from_arg_matches(own_matches)? })
}

/// `text` as clap must be given it in order to print `{n}`, for which it would start a new line. A code that changes
/// no style parts the brace from the letter.
fn keep_braces(text: &str) -> String {
    text.replace("{n}", &format!("{{{}n}}", clap::builder::styling::Reset))
}

fn range(text: &str) -> Result<RangeInclusive<i64>, &'static str> {
    let (first, last) = text.split_once("..").unwrap_or((text, text));
    match (first.trim().parse(), last.strip_prefix('=').unwrap_or(last).trim().parse()) {
        (Ok(first), Ok(last)) if first <= last => Ok(first..=last),
        (Ok(_), Ok(_)) => Err("it has no rows: give the least n first, as in 1..8"),
        _ => Err("give the first and the last n, as in 1..8"),
    }
}
