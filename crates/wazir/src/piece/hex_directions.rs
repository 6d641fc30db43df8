//! Which of an atom's leaps the direction letters select on hexagons, where forward is up a file.

use super::directions::{Refusal, is_vertical};
use super::tiling::Tiling;
use crate::Offset;

/// The leaps of `atom` that `letters` select.
///
/// One letter takes the leaps that are nearest to its direction, as on squares. A pair such as `fr` takes those that
/// go both ways, and one such as `fh` all that go the first way.
pub(super) fn select(atom: (i64, i64), letters: &[char]) -> Result<Vec<Offset>, Refusal> {
    let all = Tiling::Hexagons.all_leaps(atom);
    if letters.is_empty() {
        return Ok(all);
    }
    if let ['h', hand @ ('l' | 'r')] = letters {
        let long = atom.0.max(atom.1);
        let short = atom.0.min(atom.1);
        let (ahead, aside) = if *hand == 'r' { (long, short) } else { (short, long) };
        return Ok(Tiling::Hexagons.rotations(Tiling::Hexagons.leap(ahead, aside)).collect());
    }
    let mut selected = Vec::new();
    let mut index = 0;
    while let Some(&first) = letters.get(index) {
        if first == 'h' {
            return Err(Refusal { index, why: "h follows f, b, l or r, or stands alone with l or r".to_owned() });
        }
        let pairs_with_first =
            |&second: &char| second == first || second == 'h' || is_vertical(first) != is_vertical(second);
        let second = letters.get(index + 1).copied().filter(pairs_with_first);
        let furthest = all.iter().map(|&leap| progress(first, leap)).max().unwrap_or(0);
        let is_selected = |&leap: &Offset| match second {
            Some('h') => progress(first, leap) > 0,
            Some(second) if second != first => progress(first, leap) > 0 && progress(second, leap) > 0,
            _ => progress(first, leap) == furthest,
        };
        selected.extend(all.iter().copied().filter(is_selected));
        index += if second.is_some() { 2 } else { 1 };
    }
    selected.sort_unstable();
    selected.dedup();
    Ok(selected)
}

/// How far `leap` goes in the direction `letter`: in files to the side, or in half cells up and down.
fn progress(letter: char, leap: Offset) -> i64 {
    let up = 2 * leap.rows - leap.columns;
    match letter {
        'f' => up,
        'b' => -up,
        'v' => up.abs(),
        'r' => leap.columns,
        'l' => -leap.columns,
        _ => leap.columns.abs(),
    }
}
