//! The pieces that have names.

use crate::Error;
use crate::error::quote;

/// Each name with its notation. Where two names share a notation, the first is the usual one.
pub(super) const NAMED: &[(&str, &str)] = &[
    ("king", "K"),
    ("queen", "Q"),
    ("rook", "R"),
    ("bishop", "B"),
    ("knight", "N"),
    ("pawn", "fmWfceFifmnD"),
    ("wazir", "W"),
    ("ferz", "F"),
    ("dabbaba", "D"),
    ("alfil", "A"),
    ("camel", "C"),
    ("zebra", "Z"),
    ("giraffe", "(1,4)"),
    ("antelope", "(3,4)"),
    ("nightrider", "NN"),
    ("archbishop", "BN"),
    ("chancellor", "RN"),
    ("amazon", "QN"),
    ("superqueen", "QN"),
    ("centaur", "KN"),
    ("grasshopper", "gQ"),
    ("cannon", "mRcpR"),
    ("horse", "nN"),
    ("elephant", "nA"),
    ("gold", "WfF"),
    ("silver", "FfW"),
    ("lance", "fR"),
    ("griffon", "[F?R]"),
    ("rhinoceros", "[W?B]"),
    ("moa", "[F-W]"),
    ("squirrel", "NAD"),
    ("champion", "WAD"),
    ("wizard", "FC"),
    ("phoenix", "WA"),
    ("kirin", "FD"),
    ("lion", "KNADcaKmcabK"),
    ("checker", "fmFfcafmF"),
    ("rose", "qN"),
];

/// Synonyms, rarer names and pieces that need a box. They are accepted as input,
/// but never listed or printed for a notation.
const OTHER_NAMES: &[(&str, &str)] = &[
    ("mao", "nN"),
    ("pao", "mRcpR"),
    ("vao", "mBcpB"),
    ("princess", "BN"),
    ("cardinal", "BN"),
    ("empress", "RN"),
    ("marshal", "RN"),
    ("mann", "K"),
    ("gryphon", "[F?R]"),
    ("unicorn", "(1,1,1)0"),
];

/// A name and its notation.
type Entry = (&'static str, &'static str);

fn entries() -> impl Iterator<Item = Entry> {
    NAMED.iter().chain(OTHER_NAMES).copied()
}

fn by_name(text: &str) -> Option<Entry> {
    entries().find(|(name, _)| name.eq_ignore_ascii_case(text))
}

/// The entry with this name in any letter case, or else with exactly this notation.
pub(super) fn find(text: &str) -> Option<Entry> {
    by_name(text).or_else(|| NAMED.iter().copied().find(|(_, notation)| *notation == text))
}

/// The error for text that is not valid notation and looks like a name, or like several.
pub(super) fn mistyped(text: &str) -> Option<Error> {
    let lower = text.to_lowercase();
    let distances = entries().map(|(name, _)| (strsim::damerau_levenshtein(&lower, name), name));
    let (distance, nearest) = distances.min_by_key(|(distance, _)| *distance)?;
    let words = text.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
    let names: Option<Vec<Entry>> = words.map(by_name).collect();
    let is_several_names = names.is_some_and(|names| names.len() > 1);
    let is_typo = distance <= 1 || (is_words(text) && distance <= 1 + nearest.len() / 4);
    let advice = if is_typo {
        format!("did you mean `{nearest}`?")
    } else if is_several_names {
        "a question is about one piece, and Betza notation such as QN gives one the moves of several".into()
    } else if is_words(text) {
        let listing = "`wazir pieces` lists the names, and Betza notation such as BN works too";
        let is_similar = 2 * distance <= lower.chars().count();
        if is_similar { format!("the nearest name is `{nearest}`; {listing}") } else { listing.to_owned() }
    } else {
        return None;
    };
    Some(Error::input(format!("there is no piece named {}: {advice}", quote(text))))
}

/// Whether `text` is more like words than like notation, whose modifiers come before a capital or a bracket.
fn is_words(text: &str) -> bool {
    let letters: Vec<char> = text.chars().filter(|&c| c.is_alphabetic() || !c.is_ascii()).collect();
    let trailing_small = letters.iter().rev().take_while(|letter| !letter.is_ascii_uppercase()).count();
    let is_short_word = trailing_small == 2 && letters.len() <= 3;
    let is_foreign_word = trailing_small == letters.len() && !text.is_ascii();
    let is_word = trailing_small >= 3 || is_short_word || is_foreign_word;
    // A word in capitals shows by its vowels: E, I, O and U are not atoms.
    let is_shouted =
        letters.len() > 3 && letters.iter().all(|c| c.is_uppercase()) && text.contains(['E', 'I', 'O', 'U']);
    (is_word || is_shouted) && !text.contains(['(', '['])
}
