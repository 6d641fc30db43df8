//! From the command line to a query, and from its answer to the output.
//!
//! A command declares its arguments, and a question takes those that have its parameters' names.

use std::io::{self, IsTerminal, Write};
use std::path::Path;
use std::time::Duration;

use wazir::diagram::Diagram;
use wazir::input::read_amount;
use wazir::query::{Answer, Argument, Parameter, ParameterKind, Query, Question, Value};
use wazir::{Board, Budget, Geometry, Mover, Notation, Position, Square};

use crate::arguments::Arguments;
use crate::failure::{Failure, Result, note};
use crate::files::{list_text, read_text};
use crate::options::{BoardArgs, LimitArgs, watch};
use crate::output::{Gallery, MOST_PICTURES, OutputArgs, Target};
use crate::session::Session;

/// Reads the question, and prints its answer. A command without `limits` does no search.
pub fn ask(session: &mut Session, board: &BoardArgs, limits: Option<&LimitArgs>, output: &OutputArgs) -> Result<()> {
    let position = read_position(session, board)?;
    let query = read_query(session, &position)?;
    answer(session, &query, limits, output)
}

/// The position of the board options and of any puzzle, whose text then stands in place of its file's name.
pub fn read_position(session: &mut Session, board: &BoardArgs) -> Result<Position> {
    refuse_unused_piece_mark(&session.arguments)?;
    let mut setup = board.setup()?;
    setup.clues = read_puzzle(session, "clues")?;
    setup.regions = read_puzzle(session, "regions")?;
    let (position, notation) = setup.build()?;
    session.notation = notation;
    refuse_unfit_picture(session, &position)?;
    Ok(position)
}

/// Refuses DOT on a board and any other picture on a graph, before a long search, by drawing the bare board so.
fn refuse_unfit_picture(session: &Session, position: &Position) -> Result<()> {
    let Some(Ok(target)) = session.arguments.get("diagram").map(Target::parse) else { return Ok(()) };
    let is_graph = matches!(position.board().geometry(), Geometry::Graph(_));
    let bare = || Diagram::new(position, &session.notation);
    match target {
        Target::Dot(_) if is_graph => {}
        Target::Dot(_) => drop(bare().dot()?),
        _ if is_graph => drop(bare().svg()?),
        _ => {}
    }
    Ok(())
}

/// Refuses `--piece-mark` where no drawn board can be read: there is no placement to check, and no list in a file.
fn refuse_unused_piece_mark(arguments: &Arguments) -> Result<()> {
    let is_placement = ["peaceful", "cover", "total", "regions", "attacks"].iter().any(|name| arguments.has(name));
    let has_drawn_list = ["holes", "friends", "enemies", "with", "forbid", "mark"]
        .iter()
        .flat_map(|name| arguments.all(name))
        .any(|list| list.starts_with('@') || list.contains(['\n', '[']));
    if !arguments.has("piece_mark") || arguments.command == "check" && is_placement || has_drawn_list {
        return Ok(());
    }
    Err(Failure::input("--piece-mark is for a drawn board: a placement to check, or a list such as --holes @FILE"))
}

/// The text of the file that the option `name` gives, which also becomes that option's value.
fn read_puzzle(session: &mut Session, name: &str) -> Result<Option<String>> {
    let Some(file) = session.arguments.get(name) else { return Ok(None) };
    let text = read_text(Path::new(file))?;
    session.arguments.set(name, &text);
    Ok(Some(text))
}

/// The question that the arguments ask about `position`.
pub fn read_query(session: &mut Session, position: &Position) -> Result<Query> {
    read_open_query(session, position, &[])
}

/// As [`read_query`], for a question whose parameters `to_come` are yet to be given.
pub fn read_open_query(session: &mut Session, position: &Position, to_come: &[&str]) -> Result<Query> {
    let arguments = &session.arguments;
    let question = Question::find(&arguments.command, |name| arguments.has(name) || to_come.contains(&name))
        .ok_or_else(|| Failure::input(format!("{} is no question", arguments.command)))?;
    question.refuse_unused(|name| arguments.has(name))?;
    let piece = session.arguments.get("piece").map(str::parse).transpose()?;
    let mut query = match piece {
        Some(piece) => Query::new(question, &Mover::new(piece, position.clone())?),
        None => Query::without_piece(question, position),
    };
    for parameter in question.parameters() {
        if let Some(argument) = read_argument(session, parameter, position.board())? {
            query = query.with(parameter.name(), argument)?;
        }
    }
    let query = query.notation(session.notation);
    // A table says them once for all its rows.
    if !session.is_in_table {
        query.warnings().for_each(note);
    }
    Ok(query)
}

fn read_argument(session: &mut Session, parameter: Parameter, board: &Board) -> Result<Option<Argument>> {
    let name = parameter.name();
    let texts = session.arguments.all(name);
    let Some(text) = texts.first() else { return Ok(None) };
    Ok(Some(match parameter.kind() {
        ParameterKind::Flag => Argument::Flag(true),
        ParameterKind::Square => Argument::Square(session.square(text, board)?),
        ParameterKind::Squares => Argument::Squares(read_lists(session, name, &texts, board)?),
        ParameterKind::Integer => Argument::Integer(read_amount(text, name)?),
        ParameterKind::Natural => Argument::Natural(whole_number(text).map_err(Failure::input)?),
        _ => Argument::Text(text.clone()),
    }))
}

/// The squares of all the `lists` that the option `name` was given.
fn read_lists(session: &mut Session, name: &str, lists: &[String], board: &Board) -> Result<Vec<Square>> {
    let text = list_text(lists)?.unwrap_or_default();
    let (squares, notation_of_list) = session
        .notation
        .read_list_like(&text, board)
        .map_err(|error| Failure::input(format!("--{name}: {}", error.message(&session.notation))))?;
    if let Some(notation) = notation_of_list {
        session.write_like(&notation.write(Square::new(1, 1)));
    }
    Ok(squares)
}

/// Reads a number of moves, or a modulus.
pub fn whole_number(text: &str) -> Result<u64, String> {
    text.trim().parse().map_err(|error: std::num::ParseIntError| match error.kind() {
        std::num::IntErrorKind::PosOverflow => format!("it is past the limit of {}", u64::MAX),
        _ => "give a whole number that is not negative, in digits, such as 6".to_owned(),
    })
}

/// Runs `query`, and prints its answer. In a table it leaves the query in the session instead.
pub fn answer(session: &mut Session, query: &Query, limits: Option<&LimitArgs>, output: &OutputArgs) -> Result<()> {
    output.allow(query.question().formats())?;
    let budget = read_budget(&session.arguments, limits);
    if session.is_in_table {
        session.row = Some((query.clone(), budget));
        return Ok(());
    }
    let answer = watch_search(limits, &budget, |budget| query.run(budget))?;
    print(session, &answer, &budget, limits, output)
}

/// The budget of the limits, `--threads` and `--work-dir`.
fn read_budget(arguments: &Arguments, limits: Option<&LimitArgs>) -> Budget {
    let mut budget = Budget::default();
    if let Some(limits) = limits {
        budget = limits.on(budget);
    }
    if let Some(threads) = arguments.get("threads").and_then(|threads| threads.trim().parse().ok()) {
        budget = budget.threads(threads);
    }
    if let Some(folder) = arguments.get("work_dir") {
        budget = budget.work_dir(folder);
    }
    budget
}

/// Prints `answer` with its picture and its notes. A list goes on searching on `budget`, which found it.
pub fn print(
    session: &mut Session,
    answer: &Answer,
    budget: &Budget,
    limits: Option<&LimitArgs>,
    output: &OutputArgs,
) -> Result<()> {
    session.notation = answer.notation();
    answer.warnings().for_each(note);
    // What was checked is said before the verdict on it. Other notes follow the answer.
    let is_verdict = matches!(answer.value(), Value::Valid | Value::Invalid { .. });
    if is_verdict {
        answer.notes().for_each(note);
    }

    match &output.diagram {
        Some(target) if session.arguments.has("all") && target.holds_many() => {
            let mut gallery = Gallery::new(target, &output.look, "--all")?;
            watch(budget, true, |budget| draw_each(answer, &mut gallery, budget))?;
            // The pictures are all there, even if the reader of the list goes away.
            gallery.save()?;
            write_answer(session, answer, budget, output)?;
            session.out.flush()?;
        }
        _ => {
            let animate = session.arguments.has("animate");
            let draw = |_: &Notation| match output.diagram {
                Some(_) => Ok(draw_asked(answer, budget, limits)?.animate(animate)),
                None => draw_unasked(answer),
            };
            let is_grid = matches!(answer.value(), Value::Grid(_));
            output.with_picture(session, is_grid, draw, |session| write_answer(session, answer, budget, output))?;
        }
    }

    if !is_verdict {
        answer.notes().for_each(note);
    }
    if session.arguments.has("explain")
        && let Some(board) = output.board_for_a_note(&answer.diagram(budget)?)
    {
        note(board);
    }
    if let Value::Unproven { error, .. } = answer.value() {
        return Err(error.clone().into());
    }
    match answer.value().reason() {
        Some(reason) => Err(Failure::None(reason.message(&session.notation))),
        None => Ok(()),
    }
}

fn write_answer(session: &mut Session, answer: &Answer, budget: &Budget, output: &OutputArgs) -> Result<()> {
    let mut write = |budget: &Budget| answer.write(&mut session.out, output.format, &output.none, budget);
    match answer.value() {
        // These search as they are written. There is no progress bar where it would mix with the answers.
        Value::Each(_) | Value::Graph(_) => watch(budget, !io::stdout().is_terminal(), write),
        _ => write(budget),
    }
}

/// The picture for `--diagram`. Its own search has the limits afresh.
fn draw_asked(answer: &Answer, budget: &Budget, limits: Option<&LimitArgs>) -> wazir::Result<Diagram> {
    let budget = match limits {
        Some(limits) => limits.on(budget.clone()),
        None => budget.clone(),
    };
    watch_search(limits, &budget, |budget| answer.diagram(budget))
}

/// The picture that a terminal shows without being asked. It is left out rather than waited for.
fn draw_unasked(answer: &Answer) -> wazir::Result<Diagram> {
    let budget = Budget::default().time_limit(Duration::from_millis(200)).memory_limit(16 << 20);
    let diagram = answer.diagram(&budget)?;
    Ok(if matches!(answer.value(), Value::Puzzle(_)) { diagram.hide_answer() } else { diagram })
}

fn draw_each(answer: &Answer, gallery: &mut Gallery, budget: &Budget) -> Result<()> {
    // One more than fit, so that the gallery refuses a list that is too long.
    let diagrams = answer.diagrams(MOST_PICTURES + 1, budget)?;
    for (number, diagram) in (1..).zip(diagrams) {
        gallery.add_numbered(number, &[], diagram)?;
    }
    Ok(())
}

/// Does `work`, with a progress bar and Ctrl-C if the command has `limits`. Those that have none are never slow.
fn watch_search<T>(limits: Option<&LimitArgs>, budget: &Budget, work: impl FnOnce(&Budget) -> T) -> T {
    if limits.is_some() { watch(budget, true, work) } else { work(budget) }
}
