//! `wazir check --report`: a row and a picture for each answer.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use wazir::checks::Judgement;
use wazir::input::read_answer_text;
use wazir::query::{Format, Query, Records};
use wazir::{Board, Budget, ErrorKind, Notation};

use super::deadline::exit_at_deadline;
use super::verdicts::{self, VerdictLine};
use crate::failure::{Failure, Result, note};
use crate::files::open;
use crate::options::{LimitArgs, watch};
use crate::output::{Gallery, OutputArgs};
use crate::session::Session;

struct Row {
    name: String,
    judgement: Judgement,
}

pub fn report(
    session: &mut Session,
    board: &Board,
    query: &Query,
    files: &[PathBuf],
    limits: &LimitArgs,
    output: &OutputArgs,
) -> Result<()> {
    let gallery = verdicts::gallery(output)?;
    // Options that contradict each other are no fault of any file.
    query.validate_check()?;
    let mut budget = limits.on(Budget::default());
    let mut rows = Vec::new();
    for file in files {
        let is_alone = files.len() == 1;
        let judge_file = |budget: &Budget| judge(query, board, file, is_alone, &session.notation, budget);
        let judgements = exit_at_deadline(&budget, || watch(&budget, true, judge_file))?;
        rows.extend(named_rows(judgements, file, is_alone));
        if !is_alone {
            // Each of several files has the limits afresh, and so have their pictures.
            budget = limits.on(Budget::default());
        }
    }
    write(&mut session.out, &rows, output.format)?;
    session.out.flush()?;
    if let Some(gallery) = gallery {
        draw(gallery, query, &rows, &budget)?;
    }

    let columns: BTreeSet<&str> = rows.iter().filter_map(|row| row.judgement.column()).collect();
    for column in columns {
        note(format!("read the column {column:?}"));
    }
    let right = rows.iter().filter(|row| row.judgement.is_ok()).count();
    let piece = session.arguments.get("piece").unwrap_or_default();
    verdicts::conclude(right, rows.len(), &format!(" for the {piece}"))
}

/// The answers of one file. A file that cannot be read is one unreadable answer. So is a table whose columns are in
/// doubt, unless it `is_alone`: then there is nothing else to report, and it is refused.
fn judge(
    query: &Query,
    board: &Board,
    file: &Path,
    is_alone: bool,
    notation: &Notation,
    budget: &Budget,
) -> Result<Vec<Judgement>> {
    let text = open(file).and_then(|(_, file)| Ok(read_answer_text(file, board, budget)?));
    let failure = match text.map(|text| query.report(&text, budget)) {
        Ok(Ok(judgements)) => return Ok(judgements),
        Ok(Err(error)) if is_alone => return Err(error.into()),
        Ok(Err(error)) => Failure::from(error),
        Err(failure) => failure,
    };
    match failure {
        Failure::Library(error) if matches!(error.kind(), ErrorKind::GaveUp | ErrorKind::Cancelled) => {
            Err(error.into())
        }
        failure => Ok(vec![Judgement::unreadable(failure.message(notation), notation)]),
    }
}

/// Gives each answer of `file` that has no name of its own the file's name, its number, or both.
fn named_rows(judgements: Vec<Judgement>, file: &Path, is_alone: bool) -> impl Iterator<Item = Row> {
    let file = file.display().to_string();
    let has_several = judgements.len() > 1;
    (1..).zip(judgements).map(move |(number, judgement)| {
        let name = match judgement.name() {
            Some(name) => name.to_owned(),
            None if is_alone && (has_several || file == "-") => format!("{number}"),
            None if has_several => format!("{file}:{number}"),
            None => file.clone(),
        };
        Row { name, judgement }
    })
}

fn draw(mut gallery: Gallery, query: &Query, rows: &[Row], budget: &Budget) -> Result<()> {
    for Row { name, judgement } in rows {
        budget.check()?;
        let fields = [("verdict", judgement.verdict().to_owned()), ("message", judgement.message().to_owned())];
        let diagram = query.judgement_diagram(judgement)?;
        match name.parse() {
            Ok(number) if judgement.name().is_none() && format!("{number}") == *name => {
                gallery.add_numbered(number, &fields, diagram)?
            }
            _ => gallery.add(name.clone(), &fields, diagram)?,
        }
    }
    exit_at_deadline(budget, || gallery.within(budget).save())
}

fn write(out: &mut impl Write, rows: &[Row], format: Format) -> io::Result<()> {
    if !matches!(format, Format::Csv | Format::Json) {
        let lines = rows.iter().map(|Row { name, judgement }| VerdictLine {
            name,
            verdict: judgement.verdict(),
            score: None,
            message: judgement.message().to_owned(),
        });
        return verdicts::write_columns(out, &Vec::from_iter(lines));
    }
    let records = Records::new(format, &["name", "verdict", "message"]);
    records.write_header(out)?;
    for Row { name, judgement } in rows {
        records.write(out, &[name.as_str().into(), judgement.verdict().into(), judgement.message().into()])?;
    }
    Ok(())
}
