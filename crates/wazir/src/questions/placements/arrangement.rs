//! The answer where pieces are of several kinds: mixed sets, armies, pieces with blockers, and colourings.

use std::fmt;
use std::sync::Arc;

use super::options::Constraints;
use crate::{Notation, Piece, Square, SquareSet};

/// What a square holds in an [`Arrangement`]. It displays as its name in an answer: `king`, `white`, `blocker` or `3`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PieceKind {
    /// A piece that is told from the others by its moves.
    Piece(Piece),
    /// A piece of the army with this number, from 1. The first two armies are `white` and `black`.
    Army(Piece, u32),
    /// A piece that only blocks.
    Blocker,
    /// The colour with this number, from 1.
    Colour(u32),
}

impl fmt::Display for PieceKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            // Spaces part the words of an answer, and mean nothing in a leap such as `(1, 2)`.
            Self::Piece(piece) => f.write_str(&piece.to_string().replace(char::is_whitespace, "")),
            Self::Army(_, 1) => f.write_str("white"),
            Self::Army(_, 2) => f.write_str("black"),
            Self::Army(_, number) => write!(f, "army{number}"),
            Self::Blocker => f.write_str("blocker"),
            Self::Colour(number) => write!(f, "{number}"),
        }
    }
}

impl PieceKind {
    /// The mark of each of `kinds` on a drawn board. No two are alike.
    ///
    /// A piece has its letter, or a spare one if that is taken. Of two armies the black one has the small letter, and
    /// more armies have their numbers, as colours do. A blocker is a black pawn, or an `x` if an army has that letter.
    pub(crate) fn marks(kinds: &[Self]) -> Vec<String> {
        let armies = kinds.iter().filter(|kind| matches!(kind, Self::Army(..))).count();
        let has_black_pawns = kinds.iter().any(|kind| matches!(kind, Self::Army(piece, 2) if letter(piece) == 'P'));
        // The chessmen keep their letters wherever they come in the list.
        let chessman_of = |kind: &Self| if let Self::Piece(piece) = kind { chessman_letter(piece) } else { None };
        let mut taken: Vec<char> = kinds.iter().filter_map(chessman_of).collect();
        let mut unused_letter = |wanted: char| {
            let mut letters = [wanted].into_iter().chain(SPARE_LETTERS.chars());
            let letter = letters.find(|letter| !taken.contains(letter)).unwrap_or(wanted);
            taken.push(letter);
            letter
        };
        let mark = |kind: &Self| match kind {
            Self::Piece(piece) => chessman_letter(piece).unwrap_or_else(|| unused_letter(letter(piece))).to_string(),
            Self::Army(piece, 1) if armies <= 2 => letter(piece).to_string(),
            Self::Army(piece, 2) if armies <= 2 => letter(piece).to_ascii_lowercase().to_string(),
            Self::Army(_, number) | Self::Colour(number) => number.to_string(),
            Self::Blocker if has_black_pawns => "x".to_owned(),
            Self::Blocker => "p".to_owned(),
        };
        kinds.iter().map(mark).collect()
    }
}

/// The letters that no chessman has, in the order in which they are given out.
const SPARE_LETTERS: &str = "XYZWVUTSMLJHGFEDCAIO";

fn chessman_letter(piece: &Piece) -> Option<char> {
    let names = ["king", "queen", "rook", "bishop", "knight", "pawn"];
    let index = names.iter().position(|&name| piece.name() == Some(name))?;
    "KQRBNP".chars().nth(index)
}

/// A chessman's letter, the initial of another name, or an X.
fn letter(piece: &Piece) -> char {
    let initial = piece.name().and_then(|name| name.chars().next()).unwrap_or('x');
    chessman_letter(piece).unwrap_or(initial.to_ascii_uppercase())
}

/// Squares that each hold one of several kinds of piece, or have one of several colours.
///
/// ```
/// use wazir::Notation;
/// use wazir::placements::{Arrangement, PieceKind};
///
/// let king = PieceKind::Piece("king".parse()?);
/// let squares = vec!["c1".parse()?, "a1".parse()?];
/// let arrangement = Arrangement::new([(king.clone(), squares.into()), (PieceKind::Blocker, vec!["b1".parse()?].into())]);
/// assert_eq!(arrangement.get("c1".parse()?), Some(&king));
/// assert_eq!(arrangement.text(&Notation::default()), "king: a1 c1; blocker: b1");
/// # Ok::<(), wazir::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Arrangement {
    parts: Vec<(PieceKind, SquareSet)>,
    /// The squares that were given or forbidden, which its picture shows.
    pub(crate) constraints: Arc<Constraints>,
}

impl Arrangement {
    /// Each kind with its squares, which may be none.
    pub fn new(parts: impl IntoIterator<Item = (PieceKind, SquareSet)>) -> Self {
        Self { parts: parts.into_iter().collect(), constraints: Arc::default() }
    }

    /// The `pieces`, each a square and the index of its kind in `kinds`, that answer a question with `constraints`.
    pub(crate) fn of(
        kinds: &[PieceKind],
        pieces: impl IntoIterator<Item = (Square, usize)>,
        constraints: &Arc<Constraints>,
    ) -> Self {
        let mut squares = vec![Vec::new(); kinds.len()];
        for (square, kind) in pieces {
            squares[kind].push(square);
        }
        let parts = kinds.iter().cloned().zip(squares.into_iter().map(SquareSet::from)).collect();
        Self { parts, constraints: Arc::clone(constraints) }
    }

    /// Each kind with its squares, in the order of the question.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&PieceKind, &SquareSet)> {
        self.parts.iter().map(|(kind, squares)| (kind, squares))
    }

    /// What `square` holds.
    pub fn get(&self, square: Square) -> Option<&PieceKind> {
        self.iter().find(|(_, squares)| squares.contains(square)).map(|(kind, _)| kind)
    }

    /// The squares of all kinds together.
    pub fn squares(&self) -> SquareSet {
        self.iter().flat_map(|(_, squares)| squares).collect()
    }

    /// The number of pieces, or of coloured squares.
    pub fn len(&self) -> usize {
        self.iter().map(|(_, squares)| squares.len()).sum()
    }

    /// Whether there are no pieces.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Its one line of text, such as `king: a1 c1; rook: b3`.
    pub fn text(&self, notation: &Notation) -> String {
        let write_part = |(kind, squares): (&PieceKind, &SquareSet)| {
            let squares: String = squares.iter().map(|square| format!(" {}", notation.write_word(square))).collect();
            format!("{kind}:{squares}")
        };
        self.iter().map(write_part).collect::<Vec<_>>().join("; ")
    }

    /// The [mark](PieceKind::marks) of each of its kinds.
    pub(crate) fn marks(&self) -> Vec<String> {
        let kinds: Vec<PieceKind> = self.iter().map(|(kind, _)| kind.clone()).collect();
        PieceKind::marks(&kinds)
    }

    pub(crate) fn is_colouring(&self) -> bool {
        self.iter().all(|(kind, _)| matches!(kind, PieceKind::Colour(_)))
    }
}
