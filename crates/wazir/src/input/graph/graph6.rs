//! Brendan McKay's graph6: one line that holds the number of vertices and the upper triangle of the adjacency
//! matrix, column by column. Each character is 63 plus six bits. Vertices count from 0.

use super::builder::{GraphBuilder, require_few};
use crate::Result;
use crate::board::NamedGraph;
use crate::input::text::{Text, all_lines};
use crate::limits::MAX_VERTICES;

const HEADER: &str = ">>graph6<<";
/// The character whose six bits are 0.
const ZERO: u8 = b'?';
/// The character whose six bits are 1. It also announces a number of vertices that takes several characters.
const LAST: u8 = b'~';

fn content<'a>(text: &'a Text) -> impl Iterator<Item = &'a str> {
    let lines = all_lines(text.all()).map(|line| line.trim().trim_start_matches(HEADER));
    lines.filter(|line| !line.is_empty() && !line.starts_with('#'))
}

/// Whether `text` has the header, or only lines of graph6's characters. A line such as `a|b` is an edge, though,
/// unless it has just the length of a graph.
pub(super) fn is_graph6(text: &Text) -> bool {
    let has_its_characters = |line: &str| line.bytes().all(|byte| (ZERO..=LAST).contains(&byte));
    let may_be_graph = |line: &str| has_its_characters(line) && (line.matches('|').count() != 1 || is_whole(line));
    let has_header = text.all().trim_start().starts_with(HEADER);
    has_header || (content(text).next().is_some() && content(text).all(may_be_graph))
}

/// The number of vertices, and the characters of the matrix.
fn split(line: &str) -> Option<(u64, &[u8])> {
    let (digits, matrix) = match line.as_bytes() {
        [LAST, LAST, rest @ ..] => rest.split_at_checked(6)?,
        [LAST, rest @ ..] => rest.split_at_checked(3)?,
        all => all.split_at_checked(1)?,
    };
    Some((digits.iter().fold(0, |count, digit| count << 6 | u64::from(digit - ZERO)), matrix))
}

/// The number of characters in the matrix of `count` vertices.
fn matrix_length(count: u64) -> u64 {
    (count.saturating_mul(count.saturating_sub(1)) / 2).div_ceil(6)
}

fn is_whole(line: &str) -> bool {
    split(line).is_some_and(|(count, matrix)| matrix.len() as u64 == matrix_length(count))
}

pub(super) fn read(text: &Text) -> Result<NamedGraph> {
    let mut lines = content(text);
    let line = lines.next().unwrap_or(text.all());
    if let Some(at) = line.find(|c: char| !('?'..='~').contains(&c)) {
        return Err(text.error(&line[at..], "is not graph6, whose characters run from ? to ~"));
    }
    let (count, matrix) = split(line).ok_or_else(|| text.error(line, "is too short for graph6"))?;
    require_few(count, MAX_VERTICES, "vertices").map_err(|error| text.locate(error, line))?;
    if !is_whole(line) {
        let needed = matrix_length(count);
        let why = format!("{count} vertices need {needed} more characters, not {}", matrix.len());
        return Err(text.error(line, &format!("is neither an edge of two names nor graph6, where {why}")));
    }
    if let Some(second) = lines.next() {
        return Err(text.error(second, "is a second graph: give a file with one"));
    }

    let mut builder = GraphBuilder::new(false);
    let pairs = (1..count as u32).flat_map(|to| (0..to).map(move |from| (from, to)));
    let bits = matrix.iter().flat_map(|byte| (0..6).rev().map(move |bit| (byte - ZERO) >> bit & 1 == 1));
    for ((from, to), is_edge) in pairs.zip(bits) {
        if is_edge {
            builder.add(from, to)?;
        }
    }
    builder.with_numbers(0, count as u32)
}
