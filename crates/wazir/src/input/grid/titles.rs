//! The titles above and below a board of unknown size.

use std::collections::BTreeSet;

use super::alphabet::Alphabet;
use super::cut::compact;
use super::labels::Labels;
use super::row::is_ruled;
use crate::input::cells::spaced;
use crate::input::text::is_bar;

/// The lines from the last title above the board to the first below it, and the titles.
pub(super) fn split_off<'a, 'l>(lines: &'l [&'a str], alphabet: Alphabet) -> (&'l [&'a str], Vec<&'a str>) {
    let has_text = |line: &&str| spaced(line).next().is_some() && !is_ruled(line) || line.contains(['[', ']']);
    let filled: Vec<_> = lines.iter().copied().filter(has_text).collect();
    let unlike_prose: Vec<_> = filled.iter().copied().filter(|line| !is_sentence(line, alphabet)).collect();
    let Some(&middle) = unlike_prose.get(unlike_prose.len() / 2).or(filled.get(filled.len() / 2)) else {
        return (lines, Vec::new());
    };
    let board = Undivided { lines: &filled, middle, alphabet };

    let is_title = |line: &&str| has_text(line) && board.is_title(line);
    let is_row = |line: &&str| has_text(line) && !board.is_title(line);
    let Some((top, bottom)) = lines.iter().position(is_row).zip(lines.iter().rposition(is_row)) else {
        return (lines, Vec::new());
    };
    let start = lines[..top].iter().rposition(is_title).map_or(0, |title| title + 1);
    let end = lines[bottom..].iter().position(is_title).map_or(lines.len(), |title| bottom + title);
    let titles = lines[..top].iter().chain(&lines[bottom..]).copied().filter(is_title).collect();
    (&lines[start..end], titles)
}

/// The first or last of `rows`, if it is a word such as `DAILY` that may be a title just as well as a row.
pub(super) fn doubtful_row<'a>(rows: &[&'a str], alphabet: Alphabet) -> Option<&'a str> {
    if alphabet.has_any_character && names_every_square(rows, alphabet) {
        return None;
    }
    let ends = [*rows.first()?, *rows.last()?];
    ends.into_iter().find(|row| {
        let is_one_word = row.trim().chars().all(char::is_alphabetic) && is_cased_as_word(row.trim());
        is_one_word && rows.len() > 2 && has_foreign_letters(row, rows, alphabet)
    })
}

/// Whether the letters after the first are all in one case, as in `DAILY` or `Daily` but not `SabW`.
fn is_cased_as_word(letters: &str) -> bool {
    let later = || letters.chars().skip(1);
    !later().any(char::is_uppercase) || !later().any(char::is_lowercase)
}

/// Whether each square of a map has a character of its own, as on a keypad.
fn names_every_square(rows: &[&str], alphabet: Alphabet) -> bool {
    let mut seen = BTreeSet::new();
    rows.iter().flat_map(|row| compact(row)).all(|cell| alphabet.is_hole(cell) || seen.insert(cell))
}

/// The lines of a board, with its titles still among them.
struct Undivided<'a> {
    lines: &'a [&'a str],
    /// A line from the middle, which is taken for a row.
    middle: &'a str,
    alphabet: Alphabet<'a>,
}

impl Undivided<'_> {
    /// Whether `line` is a title, and not a row that has a damaged cell.
    fn is_title(&self, line: &str) -> bool {
        let alphabet = self.alphabet;
        let mut words = spaced(line.trim_start().strip_prefix("# ").unwrap_or(line));
        let starts_with_cell = words.next().is_some_and(|word| alphabet.accepts(word) && !is_letters(word));
        let is_labels = Labels::of(compact(line)).is_some();
        if starts_with_cell
            || is_labels
            || line.contains(['[', '{'])
            || !spaced(line).any(|word| is_word(word, alphabet))
        {
            return false;
        }

        let width = spaced(self.middle).count();
        let has_separator = self.middle.contains([',', ';', '\t']) || self.middle.contains(is_bar);
        let are_cells_apart = (width > 1 || has_separator) && spaced(self.middle).all(|cell| alphabet.accepts(cell));
        if are_cells_apart {
            let cells = spaced(line).filter(|word| alphabet.accepts(word)).count();
            return cells + 1 < width.max(3);
        }

        // Each character is a cell, so the rows may be words themselves.
        let length = compact(line).count();
        let strays = compact(line).filter(|cell| !alphabet.accepts(cell)).count();
        if self.has_size_line_below(line) {
            return true;
        }
        if self.holds_row(line) {
            return false;
        }
        if 2 * strays > length {
            return true;
        }
        let has_several_words = line.contains(char::is_uppercase) && spaced(line).nth(1).is_some();
        let differs_in_case =
            line.contains(char::is_lowercase) && (has_several_words || !self.middle.contains(char::is_lowercase));
        // In a map, the spaces of a line would be squares if the other rows have none between their cells.
        let are_spaces_cells = alphabet.has_any_character && width == 1 && has_several_words;
        let has_as_many_cells = !are_spaces_cells && length == compact(self.middle).count();
        let is_as_long = has_as_many_cells || line.chars().count() == self.middle.chars().count();
        if is_as_long && strays == 0 {
            return differs_in_case && !alphabet.has_any_character;
        }
        differs_in_case || has_foreign_letters(line, self.lines, alphabet)
    }

    /// Whether `line` holds a word that is as long as a row and has the other rows' characters. That word may stand
    /// alone, before a remark as in `..#. top`, or after a label as in `Map: ..#.`.
    fn holds_row(&self, line: &str) -> bool {
        let width = compact(self.middle).count();
        let fits = |word: &str| compact(word).count() == width && compact(word).all(|cell| self.alphabet.accepts(cell));
        let after_label = line.split_once(':').map(|(_, rest)| rest);
        let first_words = [Some(line), after_label].into_iter().flatten().filter_map(|text| spaced(text).next());
        // A banner such as `### Maze ###` starts with marks of holes alone.
        let has_square = |word: &str| compact(word).any(|cell| !self.alphabet.is_hole(cell));
        let is_one_word = |line: &str| spaced(line).nth(1).is_none();
        first_words.filter(|word| fits(word) && has_square(word)).any(|word| {
            let others = self.lines.iter().filter(|other| other.as_ptr() != line.as_ptr());
            let other_rows = others.filter(|other| is_one_word(other) && fits(other));
            let mut used = BTreeSet::new();
            used.extend(other_rows.flat_map(|row| compact(row)));
            let unused: Vec<_> = compact(word).filter(|cell| !used.contains(cell)).collect();
            let adds_one_mark = is_one_word(line) && unused.iter().all(|cell| *cell == unused[0]);
            2 * unused.len() < width || adds_one_mark
        })
    }

    /// Whether `line` is the first, and the second is several numbers.
    fn has_size_line_below(&self, line: &str) -> bool {
        let [first, second, _, ..] = self.lines else { return false };
        let are_numbers = spaced(second).all(|word| word.parse::<u64>().is_ok());
        *first == line && are_numbers && spaced(second).nth(1).is_some()
    }
}

/// Whether `line` brings in letters that the board seems better without. That is so if the other `lines` are a square
/// puzzle with a region for each row, if only without it the letters run from A with no gap, or if they are a map that
/// has none of its letters.
fn has_foreign_letters(line: &str, lines: &[&str], alphabet: Alphabet) -> bool {
    let is_letter = |c: &char| c.is_alphabetic() && !alphabet.marks_hole(*c);
    let own: BTreeSet<_> = line.chars().filter(is_letter).collect();
    if own.len() < 3 {
        return false;
    }
    let others = || lines.iter().filter(|other| other.as_ptr() != line.as_ptr());
    let mut used = BTreeSet::new();
    used.extend(others().flat_map(|other| other.chars()).filter(is_letter));
    if own.is_subset(&used) {
        return false;
    }
    let height = others().count();
    let is_square = used.len() == height && others().all(|other| compact(other).count() == height);
    let breaks_alphabet = runs_from_a(&used) && !runs_from_a(&(&used | &own));
    is_square || breaks_alphabet || alphabet.has_any_character && own.is_disjoint(&used)
}

fn runs_from_a(letters: &BTreeSet<char>) -> bool {
    let run_from = |first: char| letters.iter().copied().eq((first..).take(letters.len()));
    run_from('A') || run_from('a')
}

/// Whether `line` is plainly prose: it has a word, and lower case or spaces.
fn is_sentence(line: &str, alphabet: Alphabet) -> bool {
    let has_both_cases = line.contains(char::is_lowercase) && line.contains(char::is_uppercase);
    spaced(line).any(|word| is_word(word, alphabet)) && (has_both_cases || spaced(line).nth(1).is_some())
}

/// Whether `word` starts with three letters, not all the same, and is no cell.
fn is_word(word: &str, alphabet: Alphabet) -> bool {
    // A byte that could not be decoded is most often an accented letter.
    let letters = || word.chars().take_while(|&c| c.is_alphabetic() || c == char::REPLACEMENT_CHARACTER);
    let are_different = letters().any(|c| !word.starts_with(c));
    letters().nth(2).is_some() && are_different && !alphabet.accepts(word)
}

fn is_letters(word: &str) -> bool {
    word.chars().all(char::is_alphabetic)
}
