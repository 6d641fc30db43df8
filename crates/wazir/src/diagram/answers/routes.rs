//! The pictures of distances, routes, reach and the move graph.

use crate::diagram::{Diagram, Mark, RouteStyle};
use crate::graph::UnionFind;
use crate::plural::counted;
use crate::routes::{MoveGraph, Paths};
use crate::{Error, Mover, Notation, Result, Square, SquareMap, SquareSet};

/// The most moves that a picture draws as lines.
const MOST_LINES: usize = 500_000;

impl Diagram {
    /// The [distances](Mover::distances) from `from`, as a heat map.
    pub(crate) fn distances(mover: &Mover, from: Square, distances: &SquareMap, notation: &Notation) -> Self {
        let numbers = format!("moves from {}", notation.write(from));
        let title = format!("The fewest {numbers} for the {}", mover.piece());
        let question = format!("Find the fewest {numbers} to each square for the {}", mover.piece());
        Self::new(mover.position(), notation).piece(mover, from).asks(question).heat(distances, numbers).titled(title)
    }

    /// A [route](Mover::path), with numbered arrows.
    pub(crate) fn path(mover: &Mover, route: &[Square], notation: &Notation) -> Self {
        let diagram = Self::new(mover.position(), notation).route(mover, route.iter().copied(), RouteStyle::Path);
        let (Some(&from), Some(&to)) = (route.first(), route.last()) else { return diagram };
        let diagram = diagram.answers(Self::ends(mover, from, to, notation));
        let from = notation.write(from);
        let to = notation.write(to);
        let moves = counted(route.len() - 1, "move");
        diagram.titled(format!("The {} goes from {from} to {to} in {moves}", mover.piece()))
    }

    /// The piece on `from` and the square `to` that it is bound for, with no route between them.
    pub(crate) fn ends(mover: &Mover, from: Square, to: Square, notation: &Notation) -> Self {
        let piece = mover.piece();
        let start = notation.write(from);
        let end = notation.write(to);
        Self::new(mover.position(), notation)
            .piece(mover, from)
            .marks(Mark::Start, [from])
            .marks(Mark::End, [to])
            .asks(format!("Take the {piece} from {start} to {end}"))
            .titled(format!("The {piece} on {start}, bound for {end}"))
    }

    /// A line for each move of [any shortest route](Mover::all_paths): at most 500,000.
    ///
    /// # Errors
    /// If the routes have more moves than that.
    pub(crate) fn paths(mover: &Mover, paths: &Paths, notation: &Notation) -> Result<Self> {
        let (from, to) = paths.ends();
        let moves = drawable(paths.moves(MOST_LINES + 1)?)?;
        let title = format!(
            "The shortest routes of the {} from {} to {}",
            mover.piece(),
            notation.write(from),
            notation.write(to)
        );
        let passed: Vec<_> = moves.iter().map(|&(_, square)| square).filter(|&square| square != to).collect();
        Ok(Self::ends(mover, from, to, notation)
            .links(&*mover.leaving(from)?, moves)
            .marks(Mark::Move, passed)
            .titled(title))
    }

    /// The piece on `from` and the squares that it [reaches](Mover::reach).
    pub(crate) fn reach(mover: &Mover, from: Square, squares: &SquareSet, notation: &Notation) -> Self {
        let is_quiet = |&square: &Square| square == from || mover.position().occupant(square).is_none();
        let (quiet, captures): (Vec<_>, Vec<_>) = squares.iter().partition(is_quiet);
        let title = format!("Where the {} can get to from {}", mover.piece(), notation.write(from));
        Self::new(mover.position(), notation)
            .piece(mover, from)
            .asks(format!("Find where the {} can get to from {}", mover.piece(), notation.write(from)))
            .marks(Mark::Move, quiet)
            .marks(Mark::Capture, captures)
            .titled(title)
    }

    /// A line for each pair of squares that a move joins, in a colour for each component. It takes at
    /// most 500,000 moves.
    ///
    /// # Errors
    /// If it has more, or a square's moves cannot be listed.
    pub(crate) fn graph(graph: &MoveGraph, notation: &Notation) -> Result<Self> {
        let mover = &graph.mover;
        let moves = drawable(graph.moves().take(MOST_LINES + 1).collect::<Result<_>>()?)?;
        let lines = moves.iter().copied().filter(|&(from, to)| from < to || moves.binary_search(&(to, from)).is_err());
        Ok(Self::new(mover.position(), notation)
            .asks(format!("Draw the moves of the {}", mover.piece()))
            .links(mover, lines)
            .with_components()
            .titled(format!("The moves of the {}", mover.piece())))
    }

    /// Numbers the components of the links, if there are several.
    fn with_components(mut self) -> Self {
        let mut ends: Vec<_> = self.links.iter().flat_map(|link| [link.from, link.to]).collect();
        ends.sort_unstable();
        ends.dedup();
        let vertex = |square| ends.partition_point(|&end| end < square) as u32;
        let mut sets = UnionFind::new(ends.len());
        for link in &self.links {
            sets.join(vertex(link.from), vertex(link.to));
        }
        let components = sets.into_partition();
        if components.len() > 1 {
            self.components = self.links.iter().map(|link| components.class_of[vertex(link.from) as usize]).collect();
            self.notes.push(format!("{} components that have moves", components.len()));
        }
        self
    }
}

fn drawable(moves: Vec<(Square, Square)>) -> Result<Vec<(Square, Square)>> {
    if moves.len() > MOST_LINES {
        return Err(Error::limit(format!("this picture is past the limit of {MOST_LINES} moves")));
    }
    Ok(moves)
}
