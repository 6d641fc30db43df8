//! Proofs in words.

use std::fmt::Write;

use crate::error::Message;
use crate::plural::counted;
use crate::solvers::hamiltonian::{Colours, Pocket, Proof};
use crate::sorting::StableSort;
use crate::{Mover, Reason, Square};

/// The most squares that a reason lists. A longer list is cut short.
const LONGEST_LIST: usize = 128;

/// The opening of every reason that rests on forced moves.
const FORCED: &str = "a square with only two moves left must use both, and that";

/// What it takes to word a proof.
pub(super) struct Wording<'a> {
    pub(super) mover: &'a Mover,
    /// The square of each vertex.
    pub(super) square: &'a dyn Fn(u32) -> Square,
    /// Whether the tour was to be closed.
    pub(super) closed: bool,
    /// Every move goes between a light square and a dark one.
    pub(super) chequered: bool,
    /// The proof is about what is left of a tour that has begun.
    pub(super) resumed: bool,
}

/// The squares of a message, collected as their places in it are written.
struct Names<'a> {
    square: &'a dyn Fn(u32) -> Square,
    named: Vec<Square>,
}

impl Names<'_> {
    /// The placeholder for the square of `vertex`. Placeholders must be made in the order in which they are written.
    fn one(&mut self, vertex: u32) -> &'static str {
        self.named.push((self.square)(vertex));
        "{}"
    }

    /// The placeholders for `vertices`, in their own order.
    fn route(&mut self, vertices: &[u32]) -> String {
        let shown: Vec<&str> = vertices.iter().take(LONGEST_LIST).map(|&vertex| self.one(vertex)).collect();
        let mut text = shown.join(" ");
        if vertices.len() > shown.len() {
            let _ = write!(text, " and {} more", vertices.len() - shown.len());
        }
        text
    }

    /// The placeholders for `vertices`, in the order of their squares.
    fn set(&mut self, vertices: &[u32]) -> String {
        let mut sorted = vertices.to_vec();
        sorted.stable_sort_by_key(|&vertex| (self.square)(vertex));
        self.route(&sorted)
    }
}

/// "1 square" or "2 dark squares". `kind` is empty, or an adjective and a space.
fn squares(count: impl Into<u64>, kind: &str) -> String {
    counted(count.into(), &format!("{kind}square"))
}

impl Wording<'_> {
    pub(super) fn reason(&self, proof: &Proof) -> Reason {
        let mut names = Names { square: self.square, named: Vec::new() };
        let words = self.words(proof, &mut names);
        let opening = if self.resumed { "on the squares that are left, " } else { "" };
        Reason::new(Message::with_squares(&format!("{opening}{words}"), &names.named))
    }

    /// The text of a proof, with placeholders for the squares that it adds to `names`.
    fn words(&self, proof: &Proof, names: &mut Names) -> String {
        let piece = self.mover.piece();
        match proof {
            Proof::TooFew(0) => "the board has no empty square".to_owned(),
            Proof::TooFew(count) => format!("a closed tour has at least 3 squares, and the board has {count} to visit"),
            Proof::SameEnds(end) => {
                format!(
                    "a tour visits {} once, so it cannot both start and end there; a closed tour returns to its start",
                    names.one(*end)
                )
            }
            Proof::Unreachable(from, to) => {
                format!("the {piece} can never get from {} to {}", names.one(*from), names.one(*to))
            }
            Proof::Apart(a, b) => {
                format!("the {piece} can never get from {} to {}, nor the other way", names.one(*a), names.one(*b))
            }
            Proof::Colours(colours) => self.colours(colours, names),
            Proof::Pockets(pockets) => self.pockets(pockets, names),
            Proof::Cut(cut, parts) => format!(
                "without the {} {} the board falls into {parts} parts that no move joins, too many to link through so \
                 few squares",
                squares(cut.len() as u64, ""),
                names.set(cut)
            ),
            Proof::Shortage { vertices: short, need, have } => format!(
                "the {} {} need {need} moves in and out, but the squares a move away, which have at most two each, \
                 can supply only {have}",
                squares(short.len() as u64, ""),
                names.set(short)
            ),
            Proof::Funnel { vertices: many, onward, others } => format!(
                "the {} {} {} only {}, and a tour uses each once",
                squares(many.len() as u64, ""),
                names.set(many),
                if *onward { "lead to" } else { "can be reached from" },
                squares(*others as u64, "")
            ),
            Proof::Starved(Some(square)) => format!("{FORCED} in the end leaves no way through {}", names.one(*square)),
            Proof::Starved(None) => format!("{FORCED} in the end leaves no square for the tour to start or end on"),
            Proof::Crowded(square, others) => {
                format!(
                    "{FORCED} in the end joins {} to each of {}, which is one move too many",
                    names.one(*square),
                    names.set(others)
                )
            }
            Proof::ShortLoop { vertices: few, closes } => format!(
                "{FORCED} in the end {} only {}: {}",
                if *closes { "closes a loop of" } else { "leads from start to end through" },
                squares(few.len() as u64, ""),
                names.route(few)
            ),
            Proof::Exhausted => "a complete search found none".to_owned(),
        }
    }

    fn colours(&self, colours: &Colours, names: &mut Names) -> String {
        let Colours { samples, counts, ends } = colours;
        let (more, fewer) = if counts[0] >= counts[1] { (0, 1) } else { (1, 0) };
        let piece = self.mover.piece();
        let kinds = if self.chequered {
            let first = (self.square)(samples[0]);
            let is_dark = (first.column + first.row) % 2 == 0;
            if is_dark { ["dark", "light"] } else { ["light", "dark"] }
        } else {
            ["even", "odd"]
        };
        let rule = if self.chequered {
            format!("the {piece} changes colour on every move")
        } else {
            let sample = names.one(samples[0]);
            format!(
                "call a square even or odd by its number of moves from {sample}: the {piece} changes kind on every move"
            )
        };
        let tally = format!(
            "there are {} but {} {}",
            squares(counts[more], &format!("{} ", kinds[more])),
            counts[fewer],
            kinds[fewer]
        );
        match ends[..] {
            [] if counts[more] == counts[fewer] + 1 => {
                format!("{rule}, so a closed tour needs as many of each, and {tally}")
            }
            [] => format!("{rule}, and {tally}"),
            [(end, _)] => {
                format!(
                    "{rule}, and {tally}, so a tour starts and ends on {} squares, but {} is {}",
                    kinds[more],
                    names.one(end),
                    kinds[fewer]
                )
            }
            [(from, kind), (to, _), ..] => format!(
                "{rule}, so the two ends of a tour of {} squares differ, but {} and {} are both {}",
                counts[0] + counts[1],
                names.one(from),
                names.one(to),
                kinds[kind]
            ),
        }
    }

    fn pockets(&self, pockets: &[Pocket], names: &mut Names) -> String {
        let describe = |pocket: &Pocket| {
            let verb = if pocket.inside.len() == 1 { "is" } else { "are" };
            format!("{} {verb} joined to the rest only through {}", names.set(&pocket.inside), names.one(pocket.gate))
        };
        let facts = pockets.iter().map(describe).collect::<Vec<_>>().join("; ");
        let moral = match pockets.len() {
            _ if self.closed => "so a closed tour would pass that square twice",
            1 => "so the tour must have an end there, and both its ends are elsewhere",
            2 => "so the tour must have an end in each place, and only one end is free",
            _ => "so a tour must have an end in each place, and it has only two",
        };
        format!("{facts}, {moral}")
    }
}
