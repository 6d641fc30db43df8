//! The directions of a later leg, which are turns from the leg before it.

use super::directions::{Refusal, is_vertical};
use super::tiling::Tiling;
use crate::Offset;

/// A turn to the right, in eighths of a circle: 0 is straight on, 2 right, 4 back and 6 left. On hexagons it is
/// in twelfths.
pub(super) type Turn = usize;

/// The king's steps on squares, clockwise from forward, so that a [`Turn`] is an index.
const COMPASS: [(i64, i64); 8] = [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)];

/// The leap that follows `leap` after `turn`. An oblique leap becomes another of its atom's leaps. An odd turn
/// exchanges a straight leap with the diagonal one of the same length: W with F, D with A, and so on.
pub(super) fn turned(tiling: Tiling, leap: Offset, turn: Turn) -> Offset {
    let (long, short) = tiling.atom_of(leap);
    let is_oblique = short != 0 && short != long;
    let first_two = if is_oblique { [(long, short), (short, long)] } else { [(long, 0), (long, long)] };
    let [even, odd] = first_two.map(|(ahead, aside)| tiling.rotations(tiling.leap(ahead, aside)));
    let clockwise: Vec<Offset> = even.zip(odd).flat_map(|(even, odd)| [even, odd]).collect();
    let index = clockwise.iter().position(|&other| other == leap).expect("a leap is one of its atom's leaps");
    clockwise[(index + turn) % clockwise.len()]
}

/// The turns that `letters` select. Without letters, those are all but straight back that keep to the atom, whose
/// leaps are `least_turn` apart.
pub(super) fn select(tiling: Tiling, letters: &[char], least_turn: Turn) -> Result<Vec<Turn>, Refusal> {
    let back = tiling.symmetries() / 2;
    if letters.is_empty() {
        return Ok((0..tiling.symmetries()).step_by(least_turn).filter(|&turn| turn != back).collect());
    }
    if tiling == Tiling::Hexagons {
        if let Some(index) = letters.iter().position(|&letter| !is_vertical(letter)) {
            let why = "a later leg has no agreed turn to the side on hexagons: give it f, b or no direction, or write \
                       a bent move such as [W-F]";
            return Err(Refusal { index, why: why.into() });
        }
        let is_selected = |&(letter, _): &(char, Turn)| letters.contains(&letter) || letters.contains(&'v');
        return Ok([('f', 0), ('b', back)].into_iter().filter(is_selected).map(|(_, turn)| turn).collect());
    }
    if let Some(index) = letters.iter().position(|&letter| letter == 'h') {
        return Err(Refusal { index, why: "a later leg has no halves: name its turns, as in afsW".into() });
    }
    let mut turns = Vec::new();
    let mut index = 0;
    while let Some(&first) = letters.get(index) {
        // `fs` is the two diagonals between forward and sideways, while `sf` and `ffs` are those three directions.
        let pairs_with_first = |&second: &char| {
            second == first || (!matches!(first, 's' | 'v') && is_vertical(first) != is_vertical(second))
        };
        let second = letters.get(index + 1).copied().filter(pairs_with_first);
        let pair = [first, second.unwrap_or(first)];
        let vertical = pair.into_iter().find(|&letter| is_vertical(letter));
        let horizontal = pair.into_iter().find(|&letter| !is_vertical(letter));
        let is_selected = |&turn: &Turn| {
            let (right, forward) = COMPASS[turn];
            allows(horizontal, right) && allows(vertical, forward)
        };
        turns.extend((0..8).filter(is_selected));
        index += if second.is_some() { 2 } else { 1 };
    }
    turns.sort_unstable();
    turns.dedup();
    Ok(turns)
}

/// Whether the `letter` for an axis, or the lack of one, allows a step of `sign` along it.
fn allows(letter: Option<char>, sign: i64) -> bool {
    match letter {
        None => sign == 0,
        Some('f' | 'r') => sign > 0,
        Some('b' | 'l') => sign < 0,
        Some(_) => sign != 0,
    }
}
