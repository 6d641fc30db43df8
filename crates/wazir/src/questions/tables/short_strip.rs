//! A long strip with levels cut out of its middle, on which a row of a table is set up in constant time.

use std::ops::Range;

use crate::engine::Shard;
use crate::engine::order::WIDEST;
use crate::engine::strip::{Cut, Stretch};
use crate::geometry::{BoxShape, Point};
use crate::graph::Layout;
use crate::piece::{Rule, Way};
use crate::{Board, Budget, Geometry, Mover, Offset, Position, Result, Square, SquareSet, Wrap};

/// The same piece on a shorter board. What lies past the cut has moved up to it.
pub(crate) struct ShortStrip {
    pub mover: Mover,
    shortening: Shortening,
}

impl ShortStrip {
    /// The short strip for one `shard` of a count whose options name the `marked` squares, if the count is a row of
    /// a table and the board is long enough.
    pub fn new(
        mover: &Mover,
        marked: impl IntoIterator<Item = Square>,
        shard: Shard,
        budget: &Budget,
    ) -> Result<Option<Self>> {
        // The browser makes no tables, so its build leaves all this code out.
        if cfg!(target_family = "wasm") || budget.strip.is_none() || budget.keeps_work() || !shard.is_whole() {
            return Ok(None);
        }
        let Some(shortening) = Shortening::new(mover, marked, budget) else { return Ok(None) };
        let mover = Mover::new(mover.piece().clone(), shortening.position(mover.position())?)?;
        Ok(Some(Self { mover, shortening }))
    }

    /// Where a marked `square` of the long board is on the short one.
    pub fn square(&self, square: Square) -> Square {
        self.shortening.square(square)
    }

    pub fn squares(&self, squares: &SquareSet) -> SquareSet {
        squares.iter().map(|square| self.square(square)).collect()
    }

    /// How to sweep the vertices of the short board that are in `layout`.
    pub fn stretch(&self, layout: &Layout) -> Stretch {
        let Shortening { short, axis, cut, .. } = &self.shortening;
        let square = |&[x, y]: &[u32; 2]| Square::new(i64::from(x) + 1, i64::from(y) + 1);
        let levels: Vec<u32> = layout.points.iter().map(|point| short.point_of(square(point))[*axis] as u32).collect();
        Stretch::new(cut.clone(), &levels)
    }
}

/// The sides of a board before and after a cut. A rectangle counts as a box of two dimensions.
struct Shortening {
    long: BoxShape,
    short: BoxShape,
    /// The axis of the longest side. A square's *level* is its place along it, from 0.
    axis: usize,
    cut: Cut,
}

impl Shortening {
    fn new(mover: &Mover, marked: impl IntoIterator<Item = Square>, budget: &Budget) -> Option<Self> {
        let board = mover.board();
        let position = mover.position();
        let long = sides_of(board)?;
        let axis = (0..long.dimensions()).max_by_key(|&axis| long.sides()[axis])?;
        let length = long.sides()[axis];
        let cells: u64 = long.sides().iter().map(|&side| u64::from(side)).product();
        let is_narrow = cells / u64::from(length) <= WIDEST as u64;
        // A twisted seam turns the rows upside down, so it joins levels that are far apart if those are rows.
        let joins_far_levels = board.wrap().is_twisted() && axis == 1;
        if !is_narrow || joins_far_levels || position.avoids_attacked() || position.en_passant().is_some() {
            return None;
        }
        let mut reach = 0;
        for rule in mover.rules() {
            reach = reach.max(levels_spanned(rule, &long, axis, board.wrap())?);
        }
        let occupied = position.unsorted_occupants().map(|(square, _)| square);
        let special = board.holes().chain(occupied).chain(marked);
        let plain = longest_gap(special.map(|square| long.point_of(square)[axis] as u32).collect(), length);
        let cut = Cut::new(plain, reach.try_into().ok()?, budget)?;
        let mut sides = long.sides().to_vec();
        sides[axis] -= cut.levels.len() as u32;
        Some(Self { long, short: BoxShape::new(&sides), axis, cut })
    }

    /// Where `square` goes. It must not be cut out.
    fn square(&self, square: Square) -> Square {
        let mut point = self.long.point_of(square);
        if point[self.axis] >= self.cut.levels.end.into() {
            point[self.axis] -= self.cut.levels.len() as i64;
        }
        self.short.square_at(&point)
    }

    /// What is left of the `long` position.
    fn position(&self, long: &Position) -> Result<Position> {
        let (columns, rows) = self.short.frame_size();
        let geometry = match long.board().geometry() {
            Geometry::Box(_) => Geometry::Box(self.short),
            flat => flat.clone(),
        };
        let holes = long.board().holes().map(|hole| self.square(hole));
        let frame = Board::new(columns, rows)?.with_geometry(geometry);
        let board = frame.to_builder().wrap(long.board().wrap()).holes(holes).build()?;
        let mut position = Position::builder(board).side(long.side());
        for (square, occupant) in long.unsorted_occupants() {
            let square = [self.square(square)];
            position = if long.is_enemy(occupant) { position.enemies(square) } else { position.friends(square) };
        }
        position.build()
    }
}

/// The sides of a rectangle or a box.
fn sides_of(board: &Board) -> Option<BoxShape> {
    let (columns, rows) = board.size()?;
    match board.geometry() {
        Geometry::Squares | Geometry::Hexagons => Some(BoxShape::new(&[columns as u32, rows as u32])),
        Geometry::Box(shape) => Some(*shape),
        Geometry::Graph(_) => None,
    }
}

/// The most levels that a move by `rule` spans, or `None` if there is no such bound.
///
/// A plain ride along the whole strip counts as one leap. Either a sweep keeps it as a line, which is the same at
/// each level, or its steps never repeat.
fn levels_spanned(rule: &Rule, shape: &BoxShape, axis: usize, wrap: Wrap) -> Option<u64> {
    let distances = |leap: Offset| {
        let mut step = Point::default();
        if rule.way == Way::InBox {
            step = BoxShape::step_of(leap);
        } else {
            step[..2].copy_from_slice(&[leap.columns, leap.rows]);
        }
        step.map(i64::unsigned_abs)
    };
    let mut levels = if let Way::Zigzag(zig) = rule.way { distances(zig)[axis] } else { 0 };
    for (leap, range) in rule.rides() {
        let step = distances(leap);
        let mut leaps = range;
        if wrap == Wrap::None {
            for across in (0..shape.dimensions()).filter(|&across| across != axis && step[across] > 0) {
                leaps = leaps.min(u64::from(shape.sides()[across]).div_ceil(step[across]));
            }
        }
        if leaps == Rule::UNLIMITED && step[axis] == 1 && rule.is_direct() && !rule.initial && wrap == Wrap::None {
            leaps = 1;
        }
        levels = levels.checked_add(step[axis].checked_mul(leaps)?)?;
    }
    Some(levels)
}

/// The longest run of levels below `length` that has none of the `special` ones.
fn longest_gap(mut special: Vec<u32>, length: u32) -> Range<u32> {
    special.push(length);
    special.sort_unstable();
    let mut longest = 0..0;
    let mut start = 0;
    for level in special {
        if (start..level).len() > longest.len() {
            longest = start..level;
        }
        start = level + 1;
    }
    longest
}
