//! The one definition of a move.
//!
//! `trace` follows each rule leg by leg, with a `ride` along each, and reports where it lands as segments:
//! evenly spaced squares in a line.
//! `list` lists their squares, and `count` and `union` count them without listing. On boards up to
//! 8x8, `bits` is a bitboard shortcut for plain pieces and `memo` keeps the answers. For methods that
//! take many squares at once, `shape` simplifies the rules for the position, `sets` moves a set of
//! squares by shifts of bits, and `lines` follows the rides across the board. In a box or on a graph,
//! `listed` takes the place of the rides, and none of the shortcuts applies. `rays` says which squares an
//! attack depends on.

mod bits;
mod count;
mod interior;
pub(crate) mod lines;
mod list;
mod listed;
mod memo;
mod obstacles;
mod paths;
mod rays;
mod ride;
mod rides;
mod rules;
mod segment;
pub(crate) mod sets;
mod shape;
mod threats;
mod trace;
mod tracer;
mod union;

use std::borrow::Cow;
use std::fmt;
use std::sync::{Arc, OnceLock};

use count::Counting;
pub use count::MoveCount;
use interior::Interior;
use memo::Memo;
pub(crate) use shape::Shape;
pub(crate) use tracer::{Landing, Tracer};

use crate::piece::Rule;
use crate::sorting::StableSort;
use crate::{Board, Error, Offset, Piece, Position, Result, Square, SquareSet};

/// A piece in a position. Every question about it is one of its methods.
///
/// It owns its data, is cheap to clone and can be shared between threads.
///
/// ```
/// use wazir::{Board, Mover};
///
/// let knight = Mover::new("knight".parse()?, Board::default())?;
/// let moves = knight.moves("a1".parse()?)?;
/// assert_eq!(moves.iter().map(|to| to.to_string()).collect::<Vec<_>>(), ["b3", "c2"]);
/// # Ok::<(), wazir::Error>(())
/// ```
#[derive(Clone)]
pub struct Mover {
    piece: Piece,
    position: Position,
    /// The piece's rules, turned for its side. A capture on the way would change the position, so routes do without
    /// it, and so do these rules, except in the mover that [`for_one_move`](Self::for_one_move) gives.
    rules: Arc<[Rule]>,
    /// The mover that also captures on the way, if the piece can and this one does not.
    with_all_captures: Option<Arc<Mover>>,
    cache: Arc<Cache>,
}

/// What a mover works out on first use, and shares with its clones.
#[derive(Default)]
struct Cache {
    /// The squares that enemies attack, if the piece avoids them.
    avoided: OnceLock<Result<SquareSet>>,
    shape: OnceLock<Shape>,
    counting: OnceLock<Counting>,
    /// It is set by the first count of moves on a board too large for the memo.
    interior: OnceLock<Option<Interior>>,
    memo: Memo,
}

impl Mover {
    /// `piece` on a [`Board`] or in a [`Position`].
    ///
    /// # Errors
    ///
    /// The piece is black and has a move from its second row, which the infinite board lacks. Or it can turn
    /// anywhere along a ride, and has too many paths on this board. Or its moves have no meaning for the board's
    /// [`Geometry`](crate::Geometry).
    pub fn new(piece: Piece, position: impl Into<Position>) -> Result<Self> {
        let whole = Self::with_all_rules(piece, position.into())?;
        if !whole.rules.iter().any(Rule::captures_on_the_way) {
            return Ok(whole);
        }
        let mut rules: Vec<Rule> = whole.rules.iter().filter_map(Rule::without_captures_on_the_way).collect();
        rules.sort_ascending();
        rules.dedup();
        Ok(Self {
            piece: whole.piece.clone(),
            position: whole.position.clone(),
            rules: rules.into(),
            with_all_captures: Some(Arc::new(whole)),
            cache: Arc::default(),
        })
    }

    fn with_all_rules(piece: Piece, position: Position) -> Result<Self> {
        let rules = rules::rules_for(&piece, &position)?;
        Ok(Self { piece, position, rules, with_all_captures: None, cache: Arc::default() })
    }

    /// The mover for questions about a single move, which may capture on the way.
    #[inline]
    pub(crate) fn for_one_move(&self) -> &Self {
        self.with_all_captures.as_deref().unwrap_or(self)
    }

    /// The piece.
    pub fn piece(&self) -> &Piece {
        &self.piece
    }

    /// The position.
    #[inline]
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The board.
    #[inline]
    pub fn board(&self) -> &Board {
        self.position.board()
    }

    /// Where the piece can go from `from` in one move: at most 10 million squares.
    ///
    /// # Errors
    ///
    /// `from` is off the board, a hole or an enemy's square, or the moves are too many to list.
    #[inline]
    pub fn moves(&self, from: Square) -> Result<SquareSet> {
        match self.cache.memo.moves(from) {
            Some(moves) => Ok(moves),
            None => self.find_moves(from),
        }
    }

    /// How many moves the piece has from `from`. Rides are counted, not listed.
    ///
    /// # Errors
    ///
    /// `from` is off the board, a hole or an enemy's square, or a ride crosses the joined edges too often to count.
    #[inline]
    pub fn count_moves(&self, from: Square) -> Result<MoveCount> {
        let in_interior = || self.cache.interior.get()?.as_ref()?.count(from);
        match self.cache.memo.count(from).or_else(in_interior) {
            Some(count) => Ok(MoveCount::Finite(count)),
            None => self.find_count(from),
        }
    }

    fn find_moves(&self, from: Square) -> Result<SquareSet> {
        if let Some(whole) = &self.with_all_captures {
            return whole.moves(from);
        }
        let bits = match bits::moves(&self.position, &self.rules, from) {
            Some(bits) => bits,
            None => {
                let mut squares = Vec::new();
                self.leaving(from)?.moves_into(from, &mut squares)?;
                if !Memo::covers(self.board()) {
                    return Ok(squares.into());
                }
                SquareSet::bits_of(squares)
            }
        };
        self.cache.memo.store(from, bits);
        Ok(SquareSet::from_bits(bits))
    }

    fn find_count(&self, from: Square) -> Result<MoveCount> {
        if let Some(whole) = &self.with_all_captures {
            return whole.count_moves(from);
        }
        if Memo::covers(self.board()) {
            return Ok(MoveCount::Finite(self.find_moves(from)?.len() as u64));
        }
        self.cache.interior.get_or_init(|| {
            let shape = self.shape();
            let has_all_leaps = shape.is_alone() && self.counting() == Counting::Leaps;
            has_all_leaps.then(|| Interior::new(self.board(), shape.stride() as i64, shape.rules().len() as u64))?
        });
        self.leaving(from)?.count_from_empty(from, &mut Vec::new())
    }

    /// The mover once it has left `from`, which is empty from then on and may have settled its
    /// side. Every search from a start square begins here. It fails if `from` is not on the board.
    #[inline]
    pub(crate) fn leaving(&self, from: Square) -> Result<Cow<'_, Self>> {
        self.board().require(from)?;
        let Some(occupant) = self.position.occupant(from) else { return Ok(Cow::Borrowed(self)) };
        let piece = self.piece.clone();
        let position = self.position.leaving(from, occupant)?;
        let is_for_routes = self.with_all_captures.is_some();
        let lifted = if is_for_routes { Self::new(piece, position) } else { Self::with_all_rules(piece, position) };
        lifted.map(Cow::Owned)
    }

    /// The piece's rules, turned for its side.
    pub(crate) fn rules(&self) -> &[Rule] {
        &self.rules
    }

    /// The piece's rules, simplified for this position.
    pub(crate) fn shape(&self) -> &Shape {
        self.cache.shape.get_or_init(|| Shape::new(&self.position, &self.rules))
    }

    /// Replaces `squares` with the sorted, distinct moves from `from`, which must be an empty
    /// square: see [`leaving`](Self::leaving). A move onto an occupied square is a capture.
    pub(crate) fn moves_into(&self, from: Square, squares: &mut Vec<Square>) -> Result<()> {
        self.moves_by(&self.rules, from, squares)
    }

    /// As [`moves_into`](Self::moves_into), by `rules` alone.
    pub(crate) fn moves_by(&self, rules: &[Rule], from: Square, squares: &mut Vec<Square>) -> Result<()> {
        squares.clear();
        self.tracer(from).list(rules, squares)?;
        if let Some(avoided) = self.avoided()? {
            squares.retain(|&square| !avoided.contains(square));
        }
        Ok(())
    }

    /// The number of moves from the empty square `from`. `scratch` saves an allocation.
    pub(crate) fn count_from_empty(&self, from: Square, scratch: &mut Vec<Square>) -> Result<MoveCount> {
        if let Some(count) = self.tracer(from).count(self.shape().rules(), self.counting(), self.avoided()?)? {
            return Ok(count);
        }
        self.moves_into(from, scratch)?;
        Ok(MoveCount::Finite(scratch.len() as u64))
    }

    fn counting(&self) -> Counting {
        *self.cache.counting.get_or_init(|| Counting::choose(&self.position, self.shape().rules()))
    }

    fn tracer(&self, from: Square) -> Tracer<'_> {
        Tracer { position: &self.position, from, landing: Landing::Move }
    }

    /// Those of the `moves` from `from` that can take a piece, en passant and on the way too.
    pub fn captures_among(&self, from: Square, moves: &SquareSet) -> SquareSet {
        let lifted = self.leaving(from);
        let lifted = lifted.as_deref().unwrap_or(self);
        let mut captures: Vec<Square> = moves.iter().filter(|&to| lifted.is_capture(from, to)).collect();
        lifted.for_captures_on_the_way(from, moves, |to, _| captures.push(to));
        captures.into_iter().collect()
    }

    /// Whether moving from `from` to `to` takes a piece as it lands, en passant too.
    pub(crate) fn is_capture(&self, from: Square, to: Square) -> bool {
        let Ok(mover) = self.leaving(from) else { return false };
        if mover.position.has_enemy_on(to) {
            return true;
        }
        let takes_en_passant = |rule: &Rule| rule.en_passant && mover.tracer(from).way_to(rule, to).is_some();
        mover.position.en_passant() == Some(to) && mover.rules.iter().any(takes_en_passant)
    }

    /// The move from `from` to `to` on the endless plane, before it is folded onto the board, or
    /// `None` if there is no such move. Of several ways there it is the shortest.
    pub(crate) fn offset(&self, from: Square, to: Square) -> Option<Offset> {
        let mover = self.leaving(from).ok()?;
        self.board().require(to).ok()?;
        if mover.avoided().ok()?.is_some_and(|avoided| avoided.contains(to)) {
            return None;
        }
        let ways = mover.rules.iter().filter_map(|rule| mover.tracer(from).way_to(rule, to));
        ways.min_by_key(|&offset| {
            let taxicab_length = offset.columns.unsigned_abs() + offset.rows.unsigned_abs();
            let crosses_an_edge = offset != from.to(to);
            (taxicab_length, crosses_an_edge)
        })
    }

    /// Whether there is a move from the empty square `from` to `to`.
    #[inline]
    pub(crate) fn can_move(&self, from: Square, to: Square) -> bool {
        (self.shape().always_leaps(from.to(to)) && self.position.is_empty(to)) || self.offset(from, to).is_some()
    }

    /// For a pure leaper, its distinct leaps: from any square it moves by each of them, folded,
    /// onto any other empty square, and in no other way. Captures are not described.
    pub(crate) fn leaps(&self) -> Option<Vec<Offset>> {
        self.shape().quiet_leaps()
    }

    /// The squares that it may not land on because an enemy attacks them, if it avoids any.
    pub(crate) fn avoided(&self) -> Result<Option<&SquareSet>> {
        if !self.position.avoids_attacked() {
            return Ok(None);
        }
        let enemy = self.position.side().opposite();
        let attacked = self.cache.avoided.get_or_init(|| self.position.threatened(Some(enemy)));
        attacked.as_ref().map(Some).map_err(Error::clone)
    }
}

impl fmt::Debug for Mover {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Mover").field("piece", &self.piece).field("position", &self.position).finish_non_exhaustive()
    }
}
