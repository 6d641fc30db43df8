//! Lines that are all one board, of any size: from a list or rows, to cells, to the board inside its labels.

use super::alphabet::Alphabet;
use super::choice::{Candidate, Choice, empty, is_blank};
use super::cut::{Cut, Cutter, Gaps, compact, has_frame};
use super::labels::Labels;
use super::list::{List, looks_nested};
use super::margins::inside_labels;
use super::row::{Row, UsedCells, is_ruled};
use super::window::{Grid, used_columns};
use super::{maze, titles};
use crate::Result;
use crate::input::text::Text;
use crate::plural::counted;
use crate::sorting::StableSort;

const SECOND_BOARD: &str = "seems to start a second board: give one to a file, without empty lines in it";

/// The board that all of `lines` draw. Its cells may still be outside the alphabet, for the caller to refuse.
pub(super) fn lay_out<'a>(text: &'a Text<'a>, lines: &[&'a str], alphabet: Alphabet<'a>) -> Result<Grid<'a>> {
    let grid = match List::find(text, lines, alphabet).filter(|list| !list.has_other_lines) {
        Some(list) => lay_out_list(text, &list, alphabet)?,
        None => lay_out_lines(text, lines, alphabet)?,
    };
    text.require_decoded(grid.cells())?;
    Ok(grid)
}

fn lay_out_list<'a>(text: &'a Text<'a>, list: &List<'a>, alphabet: Alphabet<'a>) -> Result<Grid<'a>> {
    if let Some(row) = list.second_board {
        return Err(text.error(row, SECOND_BOARD));
    }
    let has_gaps = list.rows.iter().any(|row| row.trim().contains([',', ' ', '\n', '\r']));
    let gaps = Gaps { alphabet, is_framed: false };
    let choice = Choice { text, lines: &list.rows, gaps, are_cells_apart: has_gaps && !list.has_strings };
    let cutter = choice.best()?.cutter;
    let rows: Option<Vec<_>> = list.rows.iter().map(|row| Row::new(row, &cutter)).collect();
    let rows = rows.ok_or_else(empty)?;
    require_equal_lengths(text, &rows, usize::MAX)?;
    if rows[0].length == 0 {
        return Err(empty());
    }
    Ok(Grid::exact(rows, cutter))
}

fn lay_out_lines<'a>(text: &'a Text<'a>, lines: &[&'a str], alphabet: Alphabet<'a>) -> Result<Grid<'a>> {
    refuse_second_board(text, lines)?;
    let has_plain_rows = lines.iter().any(|line| !may_be_rule(line, alphabet) && !is_blank(line));
    // Lines of strokes have no say in how the rows are cut, unless there is nothing else.
    let is_stroked = |line: &str| has_plain_rows && may_be_rule(line, alphabet);
    let is_framed = !alphabet.marks_hole('|') && are_framed(lines.iter().copied().filter(|line| !is_stroked(line)));
    let lines: Vec<_> = lines.iter().copied().filter(|line| !(is_framed && is_lid(line))).collect();

    let plain: Vec<_> = lines.iter().copied().filter(|line| !is_stroked(line)).collect();
    let choice = Choice { text, lines: &plain, gaps: Gaps { alphabet, is_framed }, are_cells_apart: false };
    let Candidate { cutter, rows, .. } = choice.best()?;
    // Where brackets may be squares, a table with one in each cell is no list.
    let is_table = matches!(cutter.cut, Cut::Separated) && rows.iter().all(|row| row.strays == 0);
    if !(is_table && alphabet.has_any_character) {
        refuse_broken_list(text, &plain, alphabet)?;
    }
    let rows = with_rows_of_strokes(text, rows, &lines, &cutter);
    if rows.iter().all(Row::is_empty) {
        return Err(empty());
    }

    if let Some(grid) = inside_labels(text, &rows, &cutter)? {
        return Ok(grid);
    }
    refuse_doubtful_rows(text, &rows, &cutter)?;
    if let Cut::Aligned(_) | Cut::Literal { .. } = cutter.cut {
        require_equal_lengths(text, &rows, usize::MAX)?;
        return Ok(Grid::exact(rows, cutter));
    }
    let filled: Vec<_> = rows.iter().filter(|row| !row.is_empty()).cloned().collect();
    require_equal_lengths(text, &filled, used_columns(&filled).end)?;
    Ok(Grid::cropped(rows, cutter))
}

/// Whether `line` may be a rule. Strokes that mark holes make a row. So do those that may be squares in a row of
/// another length, which only a rule's corners or bars tell from a rule.
fn may_be_rule(line: &str, alphabet: Alphabet) -> bool {
    let has_holes = line.contains(|c| c != ' ' && alphabet.marks_hole(c));
    let has_joints = line.contains(['+', '|']);
    let may_be_squares = alphabet.has_any_character && (line.contains(['#', '*']) || alphabet.has_space_for_hole());
    is_ruled(line) && !has_holes && (has_joints || !may_be_squares)
}

/// Whether a line such as ` _ _ _` may be the top of a frame.
fn is_lid(line: &str) -> bool {
    line.chars().all(|c| matches!(c, ' ' | '_' | '-'))
}

/// Whether all of `lines` but the labels and the lids stand between bars.
fn are_framed<'a>(lines: impl Iterator<Item = &'a str>) -> bool {
    let is_label_line = |line: &str| !has_frame(line) && Labels::of(compact(line)).is_some();
    let mut rows = lines.filter(|line| !is_lid(line) && !is_label_line(line)).peekable();
    rows.peek().is_some() && rows.all(has_frame)
}

/// Refuses two blocks of as many rows with an empty line between them.
fn refuse_second_board(text: &Text, lines: &[&str]) -> Result<()> {
    let mut blocks = lines.split(|line| line.is_empty()).filter(|block| !block.is_empty());
    match (blocks.next(), blocks.next()) {
        (Some(first), Some(second)) if first.len() == second.len() && first.len() > 2 => {
            Err(text.error(second[0], SECOND_BOARD))
        }
        _ => Ok(()),
    }
}

/// Refuses a nested list that could not be read as one.
fn refuse_broken_list(text: &Text, lines: &[&str], alphabet: Alphabet) -> Result<()> {
    match lines.iter().find(|line| looks_nested(line, alphabet)) {
        Some(line) => Err(text.error(line, "is not rows of a list: write the list alone, as in [[0,1],[0,0]]")),
        None => Ok(()),
    }
}

/// Where each character is a cell, refuses a title or a line of numbers that happens to be as long as a row.
fn refuse_doubtful_rows(text: &Text, rows: &[Row], cutter: &Cutter) -> Result<()> {
    let alphabet = cutter.gaps.alphabet;
    if !matches!(cutter.cut, Cut::Compact | Cut::Literal { .. }) {
        return Ok(());
    }
    let lines: Vec<_> = rows.iter().map(|row| row.text).collect();
    if let Some(line) = titles::doubtful_row(&lines, alphabet) {
        return Err(text.error(line, "may be a title or a row: leave it out, or put spaces between all the cells"));
    }
    let may_be_maze = alphabet.has_any_character && !alphabet.has_space_for_hole();
    match maze::line_of_numbers(&lines).filter(|_| may_be_maze) {
        Some(line) => Err(text.error(line, "is numbers and not a row of squares: leave it out")),
        None => Ok(()),
    }
}

/// `rows`, and among them those other `lines` that look like rules but have a cell for each column.
fn with_rows_of_strokes<'a>(text: &Text, rows: Vec<Row<'a>>, lines: &[&'a str], cutter: &Cutter<'a>) -> Vec<Row<'a>> {
    let is_new = |line: &&&str| rows.binary_search_by_key(&text.offset(line), |row| text.offset(row.text)).is_err();
    let length = rows.get(rows.len() / 2).map(|row| row.length);
    let stroked = lines.iter().filter(|line| is_ruled(line)).filter(is_new);
    let mut added: Vec<_> = stroked.filter_map(|line| Row::new(line, cutter)).collect();
    added.retain(|row| Some(row.length) == length && row.strays == 0);
    if added.is_empty() {
        return rows;
    }
    // A rule is seldom just as long as a row, but one that has the rows' bars always is.
    if cutter.gaps.is_framed || matches!(cutter.cut, Cut::Separated) {
        let used = UsedCells::of(&rows, cutter);
        added.retain(|row| used.allow(row, cutter));
    }
    added.extend(rows);
    added.stable_sort_by_key(|row| text.offset(row.text));
    added
}

/// Refuses a row with more or fewer cells than most have. Cells from the index `end` on are padding.
fn require_equal_lengths(text: &Text, rows: &[Row], end: usize) -> Result<()> {
    let length = |row: &Row| row.length.min(end);
    if rows.iter().all(|row| length(row) == length(&rows[0])) {
        return Ok(());
    }
    let mut sorted: Vec<_> = rows.iter().collect();
    sorted.stable_sort_by_key(|row| length(row));
    let usual = sorted[sorted.len() / 2];
    let odd = rows.iter().find(|row| length(row) != length(usual)).unwrap_or(usual);
    let cells = counted(length(odd), "cell");
    let line = text.line_of(usual.text);
    let message = format!("has {cells}, but the row on line {line} has {}: all need the same number", length(usual));
    Err(text.error(odd.text, &message))
}
