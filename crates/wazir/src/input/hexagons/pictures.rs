//! wazir's own picture of hexagons for a terminal, which has an outline round each cell.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::frame::Frame;
use crate::Square;
use crate::sorting::CollectSorted;

/// What each outline of a picture holds. The key is the outline's column in the text, and then its line counted
/// upward, which is the order of the squares.
type Contents = BTreeMap<(usize, Reverse<usize>), String>;

/// Replaces each picture of the whole board in `lines`, and the labels of its files, by the rows of the frame.
/// Returns whether there is one.
pub(super) fn replace(frame: &Frame, lines: &mut [String]) -> bool {
    let has_strokes = |line: &String| line.contains("___") || line.contains('/') && line.contains('\\');
    let is_file_label = |line: &String| line.starts_with(' ') && line.trim().chars().all(char::is_alphanumeric);
    let mut is_found = false;
    let mut start = 0;
    while start < lines.len() {
        let end = start + lines[start..].iter().take_while(|line| has_strokes(line)).count();
        if let Some(words) = words_by_square(frame, &lines[start..end]) {
            let end = end + usize::from(lines.get(end).is_some_and(is_file_label));
            lines[start..end].fill(String::new());
            for (line, row) in lines[start..end].iter_mut().rev().zip(1..=frame.rows) {
                let cells = frame.row(row).map(|square| words[&square].as_str());
                *line = frame.with_corners(row, cells).join(" ");
            }
            is_found = true;
        }
        start = end + 1;
    }
    is_found
}

/// What `picture` shows on each cell and hole. `None` unless its outlines lie as the board's cells do.
fn words_by_square(frame: &Frame, picture: &[String]) -> Option<BTreeMap<Square, String>> {
    let (before_corner, _) = picture.iter().rev().find_map(|line| line.rsplit_once("_/"))?;
    let width = 1 + before_corner.chars().rev().take_while(|&c| c == '_').count();
    let contents = contents(picture, width);
    // This comes first, since the board may have too many cells to list.
    if (contents.len() as u64) < frame.board.square_count() {
        return None;
    }
    let mut squares: Vec<Square> = (1..=frame.rows).flat_map(|row| frame.row(row)).collect();
    squares.sort_unstable();

    // The next file is one outline to the right and one line down. The next row is two lines up.
    let origin = |(square, &(column, Reverse(line))): (&Square, &(usize, Reverse<usize>))| {
        (column as i64 - square.column * (width as i64 + 1), line as i64 - square.column + 2 * square.row)
    };
    let mut origins = squares.iter().zip(contents.keys()).map(origin);
    let first_origin = origins.next()?;
    let fits = squares.len() == contents.len() && origins.all(|origin| origin == first_origin);
    fits.then(|| squares.into_iter().zip(contents.into_values()).collect_sorted())
}

/// The contents of the outlines that are `width` characters wide inside. An empty one holds `.`.
fn contents(picture: &[String], width: usize) -> Contents {
    let characters: Vec<Vec<char>> = picture.iter().map(|line| line.chars().collect()).collect();
    let mut contents = Contents::new();
    for (line, pair) in characters.windows(2).enumerate() {
        for (column, (upper, lower)) in pair[0].windows(width + 2).zip(pair[1].windows(width + 2)).enumerate() {
            if let (['/', inside @ .., '\\'], ['\\', '_', .., '/']) = (upper, lower) {
                let word: String = inside.iter().filter(|c| !c.is_whitespace()).collect();
                contents.insert((column, Reverse(line)), if word.is_empty() { ".".to_owned() } else { word });
            }
        }
    }
    contents
}
