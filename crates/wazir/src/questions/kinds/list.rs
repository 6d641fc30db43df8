//! A list of pieces with their numbers, such as `2 kings, 1 rook`.

use std::fmt;
use std::str::FromStr;

use crate::error::quote;
use crate::placements::PieceKind;
use crate::solvers::kinds::MOST_KINDS;
use crate::{Error, Geometry, Mover, Piece, Position, Result};

/// The most characters of a list.
const LONGEST_LIST: usize = 4096;

const EXAMPLE: &str = "as in `2 kings, 1 rook`";

/// So many pieces of each of several kinds. Pieces of one kind are alike.
///
/// Commas or `and` part its entries. Each is a number, which may be left out for one piece, and then a name in the
/// singular or the plural, or Betza notation.
///
/// ```
/// use wazir::kinds::PieceList;
///
/// let list: PieceList = "2 ferzes, a rook and 3 (1,4)(2,3)".parse()?;
/// assert_eq!(list.to_string(), "2 ferz, 1 rook, 3 (1,4)(2,3)");
/// assert_eq!(list.total(), 6);
/// # Ok::<(), wazir::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct PieceList(Vec<(Piece, u32)>);

impl PieceList {
    /// Each piece with its number. The numbers of a piece that comes twice are added up.
    ///
    /// # Errors
    /// If there are no entries or more than 16 kinds, or two pieces of different names move alike.
    pub fn new(entries: impl IntoIterator<Item = (Piece, u32)>) -> Result<Self> {
        let mut kinds: Vec<(Piece, u32)> = Vec::new();
        for (piece, number) in entries {
            match kinds.iter_mut().find(|(known, _)| *known == piece) {
                Some((known, _)) if known.to_string() != piece.to_string() => {
                    let [known, piece] = [known, &piece].map(|piece| quote(&piece.to_string()));
                    return Err(Error::input(format!(
                        "{piece} moves as {known} does: give them one name and one number"
                    )));
                }
                Some((_, total)) => *total = total.checked_add(number).ok_or_else(too_many)?,
                None => kinds.push((piece, number)),
            }
            if kinds.len() > MOST_KINDS {
                return Err(Error::limit(format!("the list is past the limit of {MOST_KINDS} kinds of piece")));
            }
        }
        if kinds.is_empty() {
            return Err(Error::input(format!("the list has no pieces: write them {EXAMPLE}")));
        }
        Ok(Self(kinds))
    }

    /// Whether `text` is meant as a list and not as one piece: it begins with a number, or has several entries.
    pub fn is_list(text: &str) -> bool {
        let begins_with_number = text.trim_start().trim_start_matches('-').starts_with(|c: char| c.is_ascii_digit());
        begins_with_number || entries(text).len() > 1
    }

    /// Each kind with its number of pieces. There is at least one kind.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&Piece, u32)> {
        self.0.iter().map(|(piece, number)| (piece, *number))
    }

    /// The piece of the first entry.
    pub fn first(&self) -> &Piece {
        &self.0[0].0
    }

    /// The number of pieces of all kinds.
    pub fn total(&self) -> u64 {
        self.iter().map(|(_, number)| u64::from(number)).sum()
    }

    pub(crate) fn kinds(&self) -> Vec<PieceKind> {
        self.iter().map(|(piece, _)| PieceKind::Piece(piece.clone())).collect()
    }

    /// A mover for each kind, unless the attacks of one depend on where the other pieces stand.
    pub(crate) fn movers(&self, position: &Position) -> Result<Vec<Mover>> {
        if let Geometry::Graph(_) = position.board().geometry() {
            return Err(Error::input("a graph has only one kind of move, so it takes no list of pieces"));
        }
        let mover = |(piece, _): (&Piece, u32)| {
            let mover = Mover::new(piece.clone(), position.clone())?;
            mover.require_fixed_attacks("a list of pieces")?;
            Ok(mover)
        };
        self.iter().map(mover).collect()
    }
}

impl Mover {
    /// Refuses a piece such as the horse or the cannon for a `question` in which only pairs of pieces clash.
    pub(crate) fn require_fixed_attacks(&self, question: &str) -> Result<()> {
        self.captures().map(drop).map_err(|_| {
            Error::input(format!(
                "the attacks of the {} depend on where other pieces stand: {question} takes only pieces that capture \
                 by plain leaps and rides",
                self.piece()
            ))
        })
    }
}

impl FromStr for PieceList {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        if text.chars().nth(LONGEST_LIST).is_some() {
            return Err(Error::limit(format!(
                "the list {} is past the limit of {LONGEST_LIST} characters",
                quote(text)
            )));
        }
        let read = |entry: &str| {
            if entry.is_empty() {
                return Err(Error::input(format!("the list {} has an empty entry: write it {EXAMPLE}", quote(text))));
            }
            read_entry(entry).map_err(|error| error.at(format_args!("{} in the list of pieces", quote(entry))))
        };
        Self::new(entries(text).into_iter().map(read).collect::<Result<Vec<_>>>()?)
    }
}

impl fmt::Display for PieceList {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let entries: Vec<String> = self.iter().map(|(piece, number)| format!("{number} {piece}")).collect();
        f.write_str(&entries.join(", "))
    }
}

/// The entries of `text`. A comma within brackets, as in the leap `(1,4)`, ends none.
fn entries(text: &str) -> Vec<&str> {
    let mut depth = 0_usize;
    let ends_entry = |c: char| {
        match c {
            '(' | '[' => depth += 1,
            ')' | ']' => depth = depth.saturating_sub(1),
            _ => {}
        }
        c == ',' && depth == 0
    };
    let without_and = |entry| str::strip_prefix(entry, "and ").unwrap_or(entry);
    let between_commas = text.split(ends_entry).map(str::trim).map(without_and);
    between_commas.flat_map(|entries| entries.split(" and ")).map(str::trim).collect()
}

fn read_entry(entry: &str) -> Result<(Piece, u32)> {
    let digits = entry.len() - entry.trim_start_matches(|c: char| c.is_ascii_digit()).len();
    let (number, name) = entry.split_at(digits);
    let name = name.trim_start();
    if name.starts_with(['-', '+', '.', '/']) {
        return Err(Error::input(format!("a number of pieces is a whole number from 0, {EXAMPLE}")));
    }
    if name.is_empty() {
        return Err(Error::input(format!("the number needs a piece after it, {EXAMPLE}")));
    }
    let article = ["a ", "an "].into_iter().find_map(|article| entry.strip_prefix(article));
    let name = article.unwrap_or(name).trim_start();
    let singular = || ["s", "es", "S", "ES"].into_iter().find_map(|ending| name.strip_suffix(ending)?.parse().ok());
    let piece = match (name.parse(), singular()) {
        (Ok(piece), _) => piece,
        (Err(_), Some(_)) if number.is_empty() => return Err(Error::input(format!("say how many, {EXAMPLE}"))),
        (Err(_), Some(piece)) => piece,
        (Err(_), None) if name.contains(' ') && !name.contains('(') => {
            return Err(Error::input(format!("write a number in digits and one piece between commas, {EXAMPLE}")));
        }
        (Err(error), None) => return Err(error),
    };
    Ok((piece, if number.is_empty() { 1 } else { number.parse().map_err(|_| too_many())? }))
}

fn too_many() -> Error {
    Error::limit(format!("the number of pieces is past the limit of {}", u32::MAX))
}
