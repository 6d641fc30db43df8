//! What the reports of `check` and `test` share: their columns of text, their pictures and their last line.

use std::io::{self, Write};

use crate::failure::{Failure, Result, note};
use crate::output::{Gallery, OutputArgs};

/// Longer names stick out of their column.
const WIDEST_NAME: usize = 40;

/// One line of a report in text.
pub struct VerdictLine<'a> {
    pub name: &'a str,
    pub verdict: &'a str,
    /// Such as `60/64`, where there are cases to pass.
    pub score: Option<String>,
    pub message: String,
}

/// Writes the `lines` in columns.
pub fn write_columns(out: &mut impl Write, lines: &[VerdictLine]) -> io::Result<()> {
    let widest = |width: fn(&VerdictLine) -> usize| lines.iter().map(width).max().unwrap_or(0);
    let name_width = widest(|line| line.name.chars().count()).min(WIDEST_NAME);
    let verdict_width = widest(|line| line.verdict.len());
    let score_width = widest(|line| line.score.as_ref().map_or(0, String::len));
    for VerdictLine { name, verdict, score, message } in lines {
        let score = score.as_ref().map_or_else(String::new, |score| format!("{score:>score_width$}  "));
        let line = format!("{name:name_width$}  {verdict:verdict_width$}  {score}{message}");
        // A pupil's text must not steer the terminal.
        writeln!(out, "{}", line.replace(char::is_control, " ").trim_end())?;
    }
    Ok(())
}

/// The gallery for a picture of each row, if `--diagram` asks for one.
pub fn gallery(output: &OutputArgs) -> Result<Option<Gallery<'_>>> {
    let Some(target) = &output.diagram else { return Ok(None) };
    let caption = if output.look.hide_answer { "{}" } else { "{}: {verdict}\n{message}" };
    Ok(Some(Gallery::new(target, &output.look, "--report")?.with_caption(caption)))
}

/// Says how many of the `rows` are `right`, followed by `subject`, and fails unless all are.
pub fn conclude(right: usize, rows: usize, subject: &str) -> Result<()> {
    let summary = format!("{right} of {rows} ok{subject}");
    if right < rows {
        return Err(Failure::None(summary));
    }
    note(summary);
    Ok(())
}
