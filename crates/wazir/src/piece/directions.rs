//! Which of an atom's leaps the direction letters select on squares.

use super::tiling::Tiling;
use crate::Offset;

/// Direction letters that mean nothing together.
pub(super) struct Refusal {
    /// The index of the letter at fault.
    pub index: usize,
    pub why: String,
}

/// One direction letter, or two that are read together, as in `fs`.
type Direction = (char, Option<char>);

/// The leaps of `atom` that `letters` select. `compound` says that it is part of `K` or `Q`.
pub(super) fn select(atom: (i64, i64), letters: &[char], compound: bool) -> Result<Vec<Offset>, Refusal> {
    let mut leaps = Tiling::Squares.all_leaps(atom);
    if letters.is_empty() {
        return Ok(leaps);
    }
    let straight = atom.0 == 0 || atom.1 == 0;
    let oblique = !straight && atom.0 != atom.1;
    if oblique && let ['h', hand @ ('l' | 'r')] = letters {
        // Each of the four leaps of `hr` goes its long way and then turns right.
        let turns_right = |leap: &Offset| (leap.columns * leap.rows > 0) == (leap.rows.abs() > leap.columns.abs());
        leaps.retain(|leap| turns_right(leap) == (*hand == 'r'));
        return Ok(leaps);
    }
    let mut directions = Vec::new();
    let mut index = 0;
    while let Some(&first) = letters.get(index) {
        let pairs_with_first = |&second: &char| {
            let is_other_axis = is_vertical(first) != is_vertical(second);
            second == first || second == 'h' || (is_other_axis && (compound || !straight))
        };
        let second = letters.get(index + 1).copied().filter(pairs_with_first);
        // A doubled letter, as in `ffN`, means the same as a single one.
        let direction = (first, second.filter(|&second| second != first));
        if let Some(advice) = objection(direction, oblique, compound) {
            let written: String = [Some(first), second].into_iter().flatten().collect();
            return Err(Refusal {
                index: if first == 'h' { index } else { index + 1 },
                why: format!("the direction \"{written}\" has no agreed meaning here: {advice}"),
            });
        }
        directions.push(direction);
        index += if second.is_some() { 2 } else { 1 };
    }
    leaps.retain(|&leap| directions.iter().any(|&direction| selects(direction, leap, oblique)));
    Ok(leaps)
}

/// Advice if `direction` means nothing for the atom, which is `oblique` if neither straight nor diagonal.
fn objection(direction: Direction, oblique: bool, compound: bool) -> Option<&'static str> {
    match direction {
        ('h', _) => Some("h follows f, b, l or r, or stands alone with l or r before an oblique leap"),
        (_, None) => None,
        (_, Some('h')) if !oblique => Some("only oblique leaps such as N have halves"),
        _ if compound => Some("on K and Q, give the straight and the diagonal part their own directions, as in frWfrF"),
        ('f' | 'b', Some('l' | 'r')) | ('l' | 'r', Some('f' | 'b')) => None,
        ('f' | 'b', Some('s' | 'h')) | ('l' | 'r', Some('v' | 'h')) if oblique => None,
        _ if oblique => Some("oblique leaps take pairs such as fs, rv, fr, rf and fh"),
        _ => Some("a diagonal leap takes one direction, or a pair such as fl"),
    }
}

pub(super) fn is_vertical(letter: char) -> bool {
    matches!(letter, 'f' | 'b' | 'v')
}

/// Whether `leap` goes at all in the direction `letter`.
fn goes(letter: char, leap: Offset) -> bool {
    match letter {
        'f' => leap.rows > 0,
        'b' => leap.rows < 0,
        'v' => leap.rows != 0,
        'r' => leap.columns > 0,
        'l' => leap.columns < 0,
        _ => leap.columns != 0,
    }
}

/// Whether a direction selects `leap`. On an oblique atom the last letter names the longer side:
/// `rfN` goes mostly forward.
fn selects((first, second): Direction, leap: Offset, oblique: bool) -> bool {
    if !goes(first, leap) {
        return false;
    }
    let last = second.unwrap_or(first);
    if last == 'h' {
        return true;
    }
    let names_longer_side = is_vertical(last) == (leap.rows.abs() > leap.columns.abs());
    goes(last, leap) && (names_longer_side || !oblique)
}
