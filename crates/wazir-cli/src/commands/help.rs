//! The text of `wazir --help`.

use std::fmt::Write;

use clap::Command;

pub const TWO_QUESTIONS: &str = "\
Where does a piece land after 3 rows up and 2 columns right, when the edges wrap?
  $ wazir shift 2b 3 2
  5d

How many moves has a knight on this square?
  $ wazir moves knight c2 --count
  6";

const EXIT_STATUS: &str = "\
Exit status:
  0  an answer
  1  there is none, and that is proven; or what was checked or tested has a fault
  2  bad input, or past a limit
  3  gave up at the time or memory limit";

/// Each heading with its commands. Any other command is listed under the last.
const GROUPS: &[(&str, &[&str])] = &[
    ("One move", &["shift", "moves", "mobility", "attacks"]),
    ("Several moves", &["distance", "path", "reach", "walks", "chance", "graph"]),
    ("Tours, placements and puzzles", &["tour", "place", "cover", "colour"]),
    ("Checking and marking", &["check", "test", "quiz", "mark"]),
    ("Other commands", &[]),
];

/// `wazir` with its commands listed under headings, which clap does not do.
pub fn with_groups(wazir: Command) -> Command {
    let styles = wazir.get_styles();
    let header = styles.get_header();
    let literal = styles.get_literal();
    let group_of = |name: &str| GROUPS.iter().position(|(_, names)| names.contains(&name)).unwrap_or(GROUPS.len() - 1);

    let mut template = String::from("{about-with-newline}\n{usage-heading} {usage}\n");
    for (group, (heading, _)) in GROUPS.iter().enumerate() {
        // Writing to a string cannot fail.
        let _ = writeln!(template, "\n{header}{heading}:{header:#}");
        for command in wazir.get_subcommands().filter(|command| group_of(command.get_name()) == group) {
            let name = command.get_name();
            let about = command.get_about().unwrap_or_default();
            let _ = writeln!(template, "  {literal}{name:11}{literal:#}  {about}");
        }
    }
    let _ = write!(template, "\n{header}Options:{header:#}\n{{options}}{{after-help}}");
    wazir.help_template(template).after_help(format!(
        "`wazir COMMAND --help` gives a command's options, with examples.\n\n{TWO_QUESTIONS}\n\n{EXIT_STATUS}"
    ))
}
