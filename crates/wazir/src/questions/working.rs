//! The working of the two everyday questions, as a teacher would write it.

use crate::plural::counted;
use crate::sorting::StableSort;
use crate::{Board, Error, Mover, Notation, Offset, Outcome, Result, Square};

impl Board {
    /// How a [`shift`](Self::shift) is worked out: a line for the rows, one for the columns, and one for the end.
    ///
    /// ```
    /// use wazir::{Board, Notation};
    ///
    /// let working = Board::default().explain_shift("h5".parse()?, 11, 25, &Notation::default())?;
    /// assert!(working.contains("25 = 3 × 8 + 1"));
    /// # Ok::<(), wazir::Error>(())
    /// ```
    ///
    /// # Errors
    /// As [`shift`](Self::shift).
    pub fn explain_shift(&self, from: Square, rows: i64, columns: i64, notation: &Notation) -> Result<String> {
        let end = self.shift(from, rows, columns)?;
        let wrap = self.shift_wrap();
        let size = self.size();
        let up = AxisWords {
            noun: "row",
            directions: ["up", "down"],
            length: size.map(|(_, rows)| rows),
            is_joined: wrap.joins_rows(),
            label: &|row| notation.row_label(row),
        };
        let right = AxisWords {
            noun: "column",
            directions: ["right", "left"],
            length: size.map(|(columns, _)| columns),
            is_joined: wrap.joins_columns(),
            label: &|column| notation.column_label(column),
        };
        let mut lines = vec![up.working(from.row, rows), right.working(from.column, columns)];
        if let Some((width, _)) = size
            && wrap.is_twisted()
        {
            let crossings = (i128::from(from.column) - 1 + i128::from(columns)).div_euclid(width.into());
            lines.extend(twist(crossings));
        }
        lines.push(match end {
            Outcome::Found(end) => format!("So it lands on {}.", notation.write(end)),
            Outcome::Impossible(reason) => format!("So there is no answer: {}.", reason.message(notation)),
        });
        Ok(lines.join("\n"))
    }
}

/// The rows or the columns of a board, and the words for them.
struct AxisWords<'a> {
    /// "row" or "column".
    noun: &'static str,
    /// The words for forward and back.
    directions: [&'static str; 2],
    /// How many there are, unless the board is infinite.
    length: Option<i64>,
    /// Whether the last is joined to the first.
    is_joined: bool,
    /// The name of the one with a number.
    label: &'a dyn Fn(i64) -> String,
}

impl AxisWords<'_> {
    /// The sentence that tells where `amount` steps along this axis lead from `start`.
    fn working(&self, start: i64, amount: i64) -> String {
        let noun = self.noun;
        let [forward, _] = self.directions;
        let asked = amount_words(amount, self.directions);
        let from = (self.label)(start);
        let target = start.saturating_add(amount);
        match self.length.filter(|&length| !(1..=length).contains(&target)) {
            None if amount == 0 => format!("{asked} stays on {noun} {from}."),
            None => format!("{asked} goes from {noun} {from} to {noun} {}.", (self.label)(target)),
            Some(_) if !self.is_joined => format!("{asked} from {noun} {from} goes over an edge that is not joined."),
            Some(length) => {
                let laps = amount.div_euclid(length);
                let rest = amount.rem_euclid(length);
                let over = if start + rest > length { " over the edge" } else { "" };
                let to = (self.label)((start - 1 + rest) % length + 1);
                let way = format!("from {noun} {from}{over} to {noun} {to}");
                let division = format!("{amount} = {laps} × {length} + {rest}");
                match (laps, rest) {
                    (0, _) => format!("{asked} goes {way}."),
                    (_, 0) => format!("{division}, so {asked} comes back to {noun} {from}."),
                    _ => format!("{division}, so {asked} ends where {rest} {forward} does: {way}."),
                }
            }
        }
    }
}

/// The sentence on what so many `crossings` of a twisted edge do, unless there are none.
fn twist(crossings: i128) -> Option<String> {
    let effect =
        if crossings % 2 == 0 { "which leaves the rows as they were" } else { "which turns the rows upside down" };
    match crossings.unsigned_abs() {
        0 => None,
        1 => Some(format!("It crosses the twisted edge once, {effect}.")),
        times => Some(format!("It crosses the twisted edge {times} times, {effect}.")),
    }
}

/// Such as "3 down".
fn amount_words(amount: i64, [forward, back]: [&str; 2]) -> String {
    format!("{} {}", amount.unsigned_abs(), if amount < 0 { back } else { forward })
}

/// Such as "2 up, 1 left".
pub(crate) fn offset_words(offset: Offset) -> String {
    format!("{}, {}", amount_words(offset.rows, ["up", "down"]), amount_words(offset.columns, ["right", "left"]))
}

/// One leap from a square, and what comes of it.
pub(crate) struct ExplainedLeap {
    pub(crate) offset: Offset,
    /// Where it comes down, unless that is off the board.
    pub(crate) landing: Option<Square>,
    /// Whether the piece may make it.
    pub(crate) is_move: bool,
}

impl Mover {
    /// How a leaper's [`moves`](Self::moves) are worked out: a line for each leap, and one for the count.
    ///
    /// ```
    /// use wazir::{Board, Mover, Notation, Piece};
    ///
    /// let knight = Mover::new(Piece::knight(), Board::default())?;
    /// let working = knight.explain_moves("c2".parse()?, &Notation::default())?;
    /// assert!(working.contains("2 down, 1 left: off the board"));
    /// # Ok::<(), wazir::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the piece is not a leaper, or as [`moves`](Self::moves).
    pub fn explain_moves(&self, from: Square, notation: &Notation) -> Result<String> {
        let leaps = self.leaps_from(from)?;
        let mut moves = Vec::new();
        let mut lines = Vec::new();
        for leap in &leaps {
            let fate = match leap.landing {
                None => "off the board".to_owned(),
                Some(to) if !leap.is_move => format!("not {}, {}", notation.write(to), self.obstacle(from, to)),
                Some(to) if moves.contains(&to) => format!("{} again", notation.write(to)),
                Some(to) => {
                    moves.push(to);
                    notation.write(to) + if self.is_capture(from, to) { ", a capture" } else { "" }
                }
            };
            lines.push(format!("{}: {fate}", offset_words(leap.offset)));
        }
        let piece = self.piece();
        let start = notation.write(from);
        lines.push(format!("So the {piece} on {start} has {}.", counted(moves.len(), "move")));
        Ok(lines.join("\n"))
    }

    /// Each leap of a leaper, from the highest to the lowest and then from left to right.
    pub(crate) fn leaps_from(&self, from: Square) -> Result<Vec<ExplainedLeap>> {
        self.board().require_squares("an explanation of moves")?;
        let lifted = self.leaving(from)?;
        if !self.piece().rules().iter().all(|rule| rule.is_leap()) {
            return Err(Error::input(format!(
                "only a leaper's moves can be explained, such as a knight's or a king's: \
                 the {} rides, hops or can be blocked on its way",
                self.piece()
            )));
        }
        let moves = self.moves(from)?;
        let mut offsets: Vec<_> = lifted.rules().iter().map(|rule| rule.leap).collect();
        offsets.stable_sort_by_key(|offset| (-offset.rows, offset.columns));
        offsets.dedup();
        let leap = |offset| {
            let landing = self.board().fold(from, offset).map(|(to, _)| to);
            ExplainedLeap { offset, landing, is_move: landing.is_some_and(|to| moves.contains(to)) }
        };
        Ok(offsets.into_iter().map(leap).collect())
    }

    /// Why a leap that stays on the board is no move.
    fn obstacle(&self, from: Square, to: Square) -> &'static str {
        let Ok(lifted) = self.leaving(from) else { return "" };
        let is_avoided = lifted.avoided().ok().flatten().is_some_and(|avoided| avoided.contains(to));
        match lifted.position().occupant(to) {
            _ if to == from => "where it started",
            _ if self.board().is_hole(to) => "which is a hole",
            Some(other) if !lifted.position().is_enemy(other) => "where a friend stands",
            _ if is_avoided => "which an enemy attacks",
            Some(_) => "where it cannot capture",
            None => "since this leap is only for a capture or a first move",
        }
    }
}
