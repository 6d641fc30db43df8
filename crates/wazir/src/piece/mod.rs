//! Which leaps a piece makes: notation, names and plain words.

mod betza;
mod boxes;
mod describe;
mod directions;
mod hex_directions;
mod names;
mod paths;
mod rule;
mod tiling;
mod turns;

use std::collections::BTreeSet;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::str::FromStr;
use std::sync::Arc;

use boxes::BoxTerm;
pub(crate) use rule::{LandingLine, Leg, Rule, Way};
use tiling::Tiling;

use crate::error::quote;
use crate::limits::MAX_NOTATION;
use crate::sorting::{CollectSorted, StableSort};
use crate::{BoxShape, Error, Result};

/// The name and the notation of [`Piece::on_graph`].
const ON_GRAPH: &str = "piece";

/// A way of moving, parsed from a name or from Betza notation. It is cheap to clone.
///
/// Two pieces are equal when their notation spells out the same moves.
///
/// ```
/// use wazir::Piece;
///
/// let archbishop: Piece = "Archbishop".parse()?;
/// assert_eq!(archbishop.notation(), "BN");
/// assert_eq!(archbishop, "NFF".parse()?);
/// # Ok::<(), wazir::Error>(())
/// ```
#[derive(Clone)]
pub struct Piece {
    name: Option<&'static str>,
    notation: Arc<str>,
    rules: Arc<[Rule]>,
    /// Its terms of more than two dimensions, sorted and distinct. They have no `rules`.
    solid_terms: Arc<[BoxTerm]>,
    /// The first term whose directions leave out none of its atom's leaps, such as `vF`.
    term_with_idle_directions: Option<Arc<str>>,
}

impl Piece {
    /// The knight.
    pub fn knight() -> Self {
        "knight".parse().expect("the knight is a named piece")
    }

    /// The piece that moves along the edges of a [graph](crate::Board::from_graph), and on no other board. Its name
    /// is just `piece`.
    pub fn on_graph() -> Self {
        Self {
            name: Some(ON_GRAPH),
            notation: ON_GRAPH.into(),
            rules: [Rule::ALONG_AN_EDGE].into(),
            solid_terms: [].into(),
            term_with_idle_directions: None,
        }
    }

    pub(crate) fn is_on_graph(&self) -> bool {
        self.name == Some(ON_GRAPH)
    }

    /// The named pieces.
    pub fn named() -> impl Iterator<Item = Self> {
        names::NAMED.iter().filter_map(|(name, _)| name.parse().ok())
    }

    /// Its name, if it was given by one or by exactly the notation of one.
    pub fn name(&self) -> Option<&str> {
        self.name
    }

    /// Its Betza notation.
    pub fn notation(&self) -> &str {
        &self.notation
    }

    /// Whether it has a move of more than one leap in a line, as a rook or a nightrider has.
    pub fn is_rider(&self) -> bool {
        self.rules().iter().any(|rule| rule.longest_ride() > 1 || matches!(rule.way, Way::Zigzag(_)))
            || self.solid_terms.iter().any(|term| term.range > 1)
    }

    /// A warning for notation with a letter that changes nothing: a direction, as in `v[F?R]`, or one of what looks
    /// like a set of chessmen, as in `RR` or `KQ`.
    pub(crate) fn warning(&self, on_hexagons: bool) -> Option<String> {
        let idle_term = if on_hexagons {
            betza::parse(&self.notation, Tiling::Hexagons).ok()?.with_idle_directions.map(Arc::from)
        } else {
            self.term_with_idle_directions.clone()
        };
        if let Some(term) = &idle_term {
            return Some(format!("the direction in {} removes no move: every first leap goes that way", quote(term)));
        }
        let text = self.notation();
        let count = |letter| text.matches(letter).count();
        // Only a knight means more when doubled.
        let repeats_a_letter = "KQRB".chars().any(|letter| count(letter) > 1);
        let queen_covers_a_letter = count('Q') > 0 && text.contains(['K', 'R', 'B']);
        let has_only_chessmen = text.chars().all(|letter| "KQRBN".contains(letter));
        if has_only_chessmen && (repeats_a_letter || queen_covers_a_letter) {
            Some(format!("{} is one piece that has the moves of all these letters, not a set of pieces", quote(text)))
        } else {
            None
        }
    }

    /// White's moves on squares, sorted and distinct.
    pub(crate) fn rules(&self) -> &Arc<[Rule]> {
        &self.rules
    }

    /// White's moves on hexagons, sorted and distinct, or why the notation has no meaning there.
    pub(crate) fn rules_on_hexagons(&self) -> Result<Arc<[Rule]>> {
        Ok(betza::parse(&self.notation, Tiling::Hexagons)?.all_rules().into())
    }

    /// The moves in a box of `shape`, sorted and distinct, or why the notation has no meaning there.
    pub(crate) fn rules_in_box(&self, shape: &BoxShape) -> Result<Arc<[Rule]>> {
        let terms = betza::parse(&self.notation, Tiling::Squares)?;
        if let Some(term) = terms.only_flat {
            return Err(Error::input(format!(
                "the {self} cannot move in a box: {} has a direction, turns, hops or can be blocked on its way, and \
                 a box has only leaps and rides in all directions, with m or c",
                quote(&term)
            )));
        }
        let mut rules = Vec::new();
        for term in &terms.in_boxes {
            rules.extend(term.rules(shape)?);
            rules.sort_ascending();
            rules.dedup();
            boxes::require_few_directions(rules.len())?;
        }
        Ok(rules.into())
    }

    /// Fails if it has a leap of more than two dimensions.
    pub(crate) fn require_flat(&self) -> Result<()> {
        let Some(term) = self.solid_terms.first() else { return Ok(()) };
        let size = vec!["5"; term.dimensions()].join("x");
        Err(Error::input(format!(
            "the leap {} does not lie in a plane: give a box, such as --board {size}",
            term.leap()
        )))
    }

    /// The same name for other `rules`: a picture cuts endless rides short.
    pub(crate) fn with_rules(&self, rules: Arc<[Rule]>) -> Self {
        Self { rules, ..self.clone() }
    }
}

impl FromStr for Piece {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        if text.chars().nth(MAX_NOTATION).is_some() {
            return Err(Error::limit(format!("piece {} is past the limit of {MAX_NOTATION} characters", quote(text))));
        }
        let text = text.trim();
        if text == ON_GRAPH {
            return Ok(Self::on_graph());
        }
        let named = names::find(text);
        let notation = named.map_or(text, |(_, notation)| notation);
        let terms = betza::parse(notation, Tiling::Squares).map_err(|fault| names::mistyped(text).unwrap_or(fault))?;
        let rules = terms.all_rules();
        let solid_terms: BTreeSet<BoxTerm> =
            terms.in_boxes.into_iter().filter(|term| term.dimensions() > 2).collect_sorted();
        if rules.is_empty() && solid_terms.is_empty() {
            let why = "always ends where it started, which is no move here: add one that goes somewhere";
            return Err(Error::input(format!("piece {} {why}", quote(text))));
        }
        Ok(Self {
            name: named.map(|(name, _)| name),
            notation: notation.into(),
            rules: rules.into(),
            solid_terms: solid_terms.into_iter().collect(),
            term_with_idle_directions: terms.with_idle_directions.map(Arc::from),
        })
    }
}

impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name.unwrap_or(&self.notation))
    }
}

impl fmt::Debug for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Piece({self})")
    }
}

impl PartialEq for Piece {
    fn eq(&self, other: &Self) -> bool {
        self.rules == other.rules && self.solid_terms == other.solid_terms
    }
}

impl Eq for Piece {}

impl Hash for Piece {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.rules.hash(state);
    }
}
