//! Testing a class's solutions: a row with a score for each.

use std::io::{self, Write};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use wazir::diagram::Diagram;
use wazir::query::{Field, Records};
use wazir::testing::{Test, TestReport};
use wazir::{Budget, Position};

use super::junit;
use super::options::Common;
use crate::commands::verdicts::{self, VerdictLine};
use crate::failure::Result;
use crate::options::watch;
use crate::output::Format;
use crate::session::Session;
use crate::solution::{Settings, signals, test_file};

const HEADINGS: [&str; 6] = ["name", "verdict", "passed", "cases", "case", "message"];

pub fn run(options: &Common, session: &mut Session, test: &Test, position: &Position) -> Result<()> {
    let output = &options.output;
    let gallery = verdicts::gallery(output)?;
    let reports = watch(&Budget::default(), false, |_| test_all(options, test))?;
    let names: Vec<String> = options.files.iter().map(|file| file.display().to_string()).collect();
    let rows: Vec<(&str, &TestReport)> = names.iter().map(String::as_str).zip(&reports).collect();
    write(&mut session.out, &rows, output.format)?;
    session.out.flush()?;

    if let Some(mut gallery) = gallery {
        for (name, report) in &rows {
            let diagram = report.failure().map_or_else(|| Diagram::new(position, &session.notation), Diagram::failure);
            let words = [("verdict", report.verdict().to_owned()), ("message", report.message())];
            gallery.add(name.to_string(), &words, diagram)?;
        }
        gallery.save()?;
    }
    let right = reports.iter().filter(|report| report.is_ok()).count();
    verdicts::conclude(right, reports.len(), "")
}

/// Tests the files side by side, and returns their reports in order. The limits are for each file.
fn test_all(options: &Common, test: &Test) -> Result<Vec<TestReport>> {
    let files = &options.files;
    let settings = options.settings();
    let files_at_once = settings.threads.min(files.len());
    let settings = Settings { threads: settings.threads / files_at_once, ..settings };

    let style =
        ProgressStyle::with_template("testing {bar:30} {pos} of {len} {elapsed}").expect("the template is valid");
    let bar = ProgressBar::new(files.len() as u64).with_style(style).with_finish(ProgressFinish::AndClear);
    let next = AtomicUsize::new(0);
    let take_files = || {
        let mut reports = Vec::new();
        loop {
            let index = next.fetch_add(1, Relaxed);
            let Some(file) = files.get(index) else { return reports };
            let budget = options.limits.on(Budget::default());
            if signals::has_come() {
                budget.cancel();
            }
            reports.push((index, test_file(test, file, settings, &budget)));
            bar.inc(1);
        }
    };
    let mut reports: Vec<(usize, Result<TestReport>)> = thread::scope(|scope| {
        let threads: Vec<_> = (0..files_at_once).map(|_| scope.spawn(take_files)).collect();
        threads.into_iter().flat_map(|thread| thread.join().expect("a test does not panic")).collect()
    });
    reports.sort_by_key(|(index, _)| *index);
    reports.into_iter().map(|(_, report)| report).collect()
}

fn write(out: &mut impl Write, rows: &[(&str, &TestReport)], format: Format) -> io::Result<()> {
    match format {
        Format::Junit => junit::write(out, rows),
        Format::Json | Format::Csv => {
            let records = Records::new(format, &HEADINGS);
            records.write_header(out)?;
            rows.iter().try_for_each(|(name, report)| records.write(out, &fields(name, report)))
        }
        _ => verdicts::write_columns(out, &Vec::from_iter(rows.iter().map(|(name, report)| line(name, report)))),
    }
}

/// The fields of a row, in the order of [`HEADINGS`].
fn fields(name: &str, report: &TestReport) -> [Field; 6] {
    [
        name.into(),
        report.verdict().into(),
        report.passed().to_string().into(),
        report.cases().to_string().into(),
        report.failure().map(|failure| failure.case().to_string()).into(),
        report.message().into(),
    ]
}

fn line<'a>(name: &'a str, report: &'a TestReport) -> VerdictLine<'a> {
    let message = match report.failure() {
        Some(failure) => format!("{}: {}", failure.case(), report.message()),
        None if report.is_ok() => String::new(),
        None => report.message(),
    };
    let score = format!("{}/{}", report.passed(), report.cases());
    VerdictLine { name, verdict: report.verdict(), score: Some(score), message }
}
