//! Which squares exist, and how the edges join.

mod builder;
mod circle;
#[cfg(feature = "maps")]
mod drawn;
mod fold;
mod geometry;
mod hexagons;
mod holes;
mod legend;
mod named_graph;
mod names;
mod outline;
mod shift;
mod shifter;
mod size;
mod wrap;

use std::sync::Arc;

pub use builder::BoardBuilder;
use circle::Circle;
pub use geometry::Geometry;
use holes::Holes;
pub(crate) use legend::Legend;
pub use named_graph::NamedGraph;
pub use outline::Outline;
pub(crate) use size::{read_box_sides, read_size};
pub use wrap::Wrap;

use crate::error::Message;
use crate::geometry::BoxShape;
use crate::limits::{MAX_COORDINATE, MAX_SIDE};
use crate::{Error, Result, Square};

/// A rectangle of squares or the infinite plane, with holes and joined edges. It is cheap to clone.
/// Its [`Geometry`] may make the squares stand for hexagons, the cells of a box or the vertices of a graph.
///
/// The default is the ordinary chessboard.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    /// The bottom left and top right squares; on the infinite board, the limits of coordinates.
    low: Square,
    high: Square,
    /// Arithmetic modulo the numbers of columns and of rows. `None` on the infinite board.
    circles: Option<[Circle; 2]>,
    wrap: Wrap,
    /// The wrap that shifts use: `wrap`, or a torus on a finite board that was given no wrap.
    shift_wrap: Wrap,
    holes: Option<Arc<Holes>>,
    /// The characters that its map has exactly once, sorted, with their squares.
    marks: Option<Arc<Vec<(char, Square)>>>,
    /// What the marks in its drawings mean, if the user has named any.
    legend: Option<Arc<Legend>>,
    geometry: Geometry,
    outline: Option<Outline>,
}

impl Board {
    /// A board of `columns` by `rows`, each from 1 to 10^9.
    ///
    /// # Errors
    ///
    /// A side is out of that range.
    pub fn new(columns: i64, rows: i64) -> Result<Self> {
        Self::builder(columns, rows).build()
    }

    /// A box with these `sides`: three to eight of them, with at most 10^9 cells in all.
    ///
    /// # Errors
    ///
    /// The sides are too few, too many or too long, or one is below 1.
    pub fn new_box(sides: &[i64]) -> Result<Self> {
        let size = sides.iter().map(i64::to_string).collect::<Vec<_>>().join("x");
        if sides.len() < 3 {
            return Err(Error::input(format!("a box has three or more sides, but {} were given", sides.len())));
        }
        if sides.len() > BoxShape::MAX_DIMENSIONS {
            return Err(Error::limit(format!("a box of {} dimensions is past the limit of 8", sides.len())));
        }
        if sides.iter().any(|&side| side < 1) {
            return Err(Error::input(format!("a box of {size} has no cells: each side is 1 or more")));
        }
        if sides.iter().fold(1, |cells: i64, &side| cells.saturating_mul(side)) > MAX_SIDE {
            return Err(Error::limit(format!("a box of {size} is past the limit of 1000000000 cells")));
        }
        let sides: Vec<u32> = sides.iter().map(|&side| side as u32).collect();
        let shape = BoxShape::new(&sides);
        let (columns, rows) = shape.frame_size();
        Ok(Self::new(columns, rows)?.with_geometry(Geometry::Box(shape)))
    }

    /// The board whose cells are the vertices of `graph`, which has at least one.
    pub(crate) fn of_graph(graph: NamedGraph) -> Self {
        let last = Square::new(graph.vertex_count() as i64, 1);
        Self::flat(Square::new(1, 1), last).with_geometry(Geometry::Graph(Arc::new(graph)))
    }

    /// The same frame, whose squares stand for the cells of `geometry`.
    pub(crate) fn with_geometry(self, geometry: Geometry) -> Self {
        Self { geometry, ..self }
    }

    /// What the cells are.
    #[inline]
    pub fn geometry(&self) -> &Geometry {
        &self.geometry
    }

    /// Whether the cells lie in a plane: see [`Geometry::is_flat`].
    #[inline]
    pub fn is_flat(&self) -> bool {
        self.geometry.is_flat()
    }

    /// Fails on a box or a graph. `what` needs a two-dimensional board, such as "a puzzle".
    ///
    /// # Errors
    ///
    /// The cells do not [lie in a plane](Self::is_flat).
    #[inline(always)]
    pub fn require_flat(&self, what: &str) -> Result<()> {
        if self.is_flat() { Ok(()) } else { Err(self.not_flat(what)) }
    }

    #[cold]
    fn not_flat(&self, what: &str) -> Error {
        Error::input(format!("{what} needs a two-dimensional board, not {}", self.geometry.noun()))
    }

    /// The endless plane, with coordinates up to ±10^18.
    pub fn infinite() -> Self {
        Self::flat(Square::new(-MAX_COORDINATE, -MAX_COORDINATE), Square::new(MAX_COORDINATE, MAX_COORDINATE))
    }

    const fn flat(low: Square, high: Square) -> Self {
        let is_finite = low.column == 1;
        let circles = if is_finite { Some([Circle::new(high.column), Circle::new(high.row)]) } else { None };
        let shift_wrap = if is_finite { Wrap::Torus } else { Wrap::None };
        let geometry = Geometry::Squares;
        Self {
            low,
            high,
            circles,
            wrap: Wrap::None,
            shift_wrap,
            holes: None,
            marks: None,
            legend: None,
            geometry,
            outline: None,
        }
    }

    /// The infinite board whose limits are ±10^18 when coordinates count from 0.
    pub(crate) fn infinite_from_zero() -> Self {
        let Self { low, high, .. } = Self::infinite();
        let step = crate::Offset::new(1, 1);
        Self::flat(low.plus(step), high.plus(step))
    }

    /// The numbers of columns and rows, or `None` for the infinite board. For a box or a graph they are those of its
    /// frame.
    #[inline]
    pub fn size(&self) -> Option<(i64, i64)> {
        self.circles.is_some().then_some((self.high.column, self.high.row))
    }

    /// How the edges join.
    #[inline]
    pub fn wrap(&self) -> Wrap {
        self.wrap
    }

    /// How the edges join for a [`shift`](Self::shift): a finite board is a torus, unless it was
    /// given a wrap.
    #[inline]
    pub fn shift_wrap(&self) -> Wrap {
        self.shift_wrap
    }

    /// Whether `square` is on the board and not a hole.
    #[inline(always)]
    pub fn contains(&self, square: Square) -> bool {
        self.spans(square) && !self.is_hole(square)
    }

    /// The holes, by column and then row. They include the corners that an [`Outline`] cuts from the frame.
    pub fn holes(&self) -> impl Iterator<Item = Square> {
        self.holes.iter().flat_map(|holes| holes.iter())
    }

    /// The number of squares that exist, or `u64::MAX` on the infinite board.
    pub(crate) fn square_count(&self) -> u64 {
        self.size().map_or(u64::MAX, |(columns, rows)| (columns * rows) as u64 - self.hole_count() as u64)
    }

    pub(crate) fn hole_count(&self) -> usize {
        self.holes.as_ref().map_or(0, |holes| holes.len())
    }

    /// The cost of iterating over [`holes`](Self::holes), in steps.
    pub(crate) fn hole_scan_cost(&self) -> usize {
        self.holes.as_ref().map_or(0, |holes| holes.scan_cost())
    }

    /// Whether `square` is within the edges, hole or not.
    #[inline(always)]
    pub(crate) fn spans(&self, square: Square) -> bool {
        (self.low.column..=self.high.column).contains(&square.column)
            && (self.low.row..=self.high.row).contains(&square.row)
    }

    #[inline(always)]
    pub(crate) fn is_hole(&self, square: Square) -> bool {
        self.holes.as_ref().is_some_and(|holes| holes.contains(square))
    }

    /// Fails unless a piece can stand on `square`.
    #[inline(always)]
    pub(crate) fn require(&self, square: Square) -> Result<()> {
        if self.contains(square) { Ok(()) } else { Err(self.no_such_square(square).off_board()) }
    }

    #[cold]
    fn no_such_square(&self, square: Square) -> Error {
        if self.encloses(square) {
            Error::input(Message::with_squares("square {} is a hole: no piece can stand there", &[square]))
        } else if let Some(outline) = self.outline {
            Error::input(Message::with_squares(&format!("square {{}} is off the board {outline}"), &[square]))
        } else if self.size().is_some() {
            let squares = [square, self.low, self.high];
            Error::input(Message::with_squares("square {} is off the board, which runs from {} to {}", &squares))
        } else {
            Self::past_the_limit("a square")
        }
    }

    /// The error for `what` lying beyond the coordinates of the infinite board.
    #[cold]
    pub(crate) fn past_the_limit(what: &str) -> Error {
        Error::limit(format!("{what} is past the limit: coordinates run from -10^18 to 10^18"))
    }

    /// The characters that its map has exactly once, with their squares.
    pub(crate) fn marks(&self) -> &[(char, Square)] {
        self.marks.as_deref().map_or(&[], Vec::as_slice)
    }

    /// The same board, in whose drawings the marks mean what `legend` says.
    pub(crate) fn with_legend(self, legend: Legend) -> Self {
        Self { legend: (legend != Legend::default()).then(|| Arc::new(legend)), ..self }
    }

    /// The mark that the user has named as a piece.
    pub(crate) fn piece_mark(&self) -> Option<char> {
        self.legend.as_ref()?.piece
    }

    /// The marks that the user has named as a puzzle's holes.
    pub(crate) fn puzzle_holes(&self) -> Option<&str> {
        self.legend.as_ref()?.puzzle_holes.as_deref()
    }
}

impl Default for Board {
    fn default() -> Self {
        Self::flat(Square::new(1, 1), Square::new(8, 8))
    }
}
