//! The questions about several moves.

use crate::diagram::Diagram;
use crate::query::formats::Format;
use crate::query::given::Given;
use crate::query::parameter::{FROM, MODULO, MOVES, TO};
use crate::query::question::Question;
use crate::query::report::Report;
use crate::query::value::Value;
use crate::routes::{DistanceOptions, ReachOptions, WalkOptions};
use crate::{Budget, ErrorKind, Mover, Outcome, Result, Square, SquareSet};

impl Question {
    /// [`Mover::distance_with`]: it needs `from` and `to`, and takes the [`DistanceOptions`].
    pub const DISTANCE: Self =
        Self::new("distance PIECE", distance, draw_distance).needing(&[FROM, TO]).with_options::<DistanceOptions>();
    /// [`Mover::distances`]: it needs `from`, and takes the [`DistanceOptions`].
    pub const DISTANCES: Self = Self::new("distance PIECE", distances, draw_distances)
        .needing(&[FROM])
        .with_options::<DistanceOptions>()
        .also_as(&[Format::Grid]);
    /// [`Mover::histogram`]: it needs `from`, and takes the [`DistanceOptions`].
    pub const HISTOGRAM: Self = Self::new("distance PIECE --histogram", histogram, draw_distances)
        .needing(&[FROM])
        .with_options::<DistanceOptions>();
    /// [`Mover::path`]: it needs `from` and `to`.
    pub const PATH: Self = Self::new("path PIECE", path, draw_path).needing(&[FROM, TO]).also_as(&[Format::Grid]);
    /// [`Mover::count_paths`]: it needs `from` and `to`.
    pub const COUNT_PATHS: Self = Self::new("path PIECE --count", count_paths, draw_paths).needing(&[FROM, TO]);
    /// [`Mover::all_paths`]: it needs `from` and `to`.
    pub const ALL_PATHS: Self = Self::new("path PIECE --all", all_paths, draw_paths).needing(&[FROM, TO]);
    /// [`Mover::reach`]: it needs `from` and `moves`, and takes the [`ReachOptions`].
    pub const REACH: Self =
        Self::new("reach PIECE", reach, draw_reach).needing(&[FROM, MOVES]).with_options::<ReachOptions>();
    /// How many squares the [reach](Self::REACH) has.
    pub const COUNT_REACH: Self = Self { spelling: "reach PIECE --count", run: count_reach, ..Self::REACH };
    /// [`Mover::walks`]: it needs `moves`, and takes the [`WalkOptions`].
    pub const WALKS: Self = Self::new("walks PIECE", walks, draw_walks)
        .needing(&[MOVES])
        .with_options::<WalkOptions>()
        .repeating(&[FROM, TO, MOVES, MODULO]);
    /// [`Mover::graph`]. As text it is its summary.
    pub const GRAPH: Self =
        Self::new("graph PIECE", graph, draw_graph).also_as(&[Format::Dot, Format::GraphMl, Format::Dimacs]);
    /// [`MoveGraph::summary`](crate::routes::MoveGraph::summary).
    pub const GRAPH_SUMMARY: Self = Self::new("graph PIECE --summary", summary, draw_graph);
}

/// The mover and its first square.
fn start(given: &Given) -> Result<(&Mover, Square)> {
    Ok((given.mover()?, given.need(FROM, Given::square)?))
}

/// The mover, its first square and its last.
fn ends(given: &Given) -> Result<(&Mover, Square, Square)> {
    Ok((given.mover()?, given.need(FROM, Given::square)?, given.need(TO, Given::square)?))
}

fn distance(given: &Given, budget: &Budget) -> Result<Report> {
    let (mover, from, to) = ends(given)?;
    let moves = mover.distance_with(from, to, &given.options()?, budget)?;
    Ok(Report::new("distance", Value::of(moves, Value::number)))
}

/// A shortest route, or only the two ends if there is none or it is too long to list.
fn draw_distance(given: &Given, value: &Value, budget: &Budget) -> Result<Diagram> {
    if !matches!(value, Value::Number(_)) {
        return draw_path(given, value, budget);
    }
    match path(given, budget) {
        Ok(route) => draw_path(given, &route.value, budget),
        Err(error) if error.kind() == ErrorKind::Limit => draw_path(given, value, budget),
        Err(error) => Err(error),
    }
}

fn distances(given: &Given, budget: &Budget) -> Result<Report> {
    let (mover, from) = start(given)?;
    Ok(Report::new("distances", Value::Grid(mover.distances(from, &given.options()?, budget)?)))
}

fn histogram(given: &Given, budget: &Budget) -> Result<Report> {
    let (mover, from) = start(given)?;
    Ok(Report::new("histogram", Value::Histogram(mover.histogram(from, &given.options()?, budget)?)))
}

fn draw_distances(given: &Given, value: &Value, budget: &Budget) -> Result<Diagram> {
    let (mover, from) = start(given)?;
    let map = match value {
        Value::Grid(map) => map,
        _ => &mover.distances(from, &given.options()?, budget)?,
    };
    Ok(Diagram::distances(mover, from, map, &given.notation))
}

fn path(given: &Given, budget: &Budget) -> Result<Report> {
    let (mover, from, to) = ends(given)?;
    Ok(Report::new("path", Value::of(mover.path(from, to, budget)?, Value::Route)))
}

fn draw_path(given: &Given, value: &Value, _: &Budget) -> Result<Diagram> {
    match value {
        Value::Route(route) => Ok(Diagram::path(given.mover()?, route, &given.notation)),
        _ => {
            let (mover, from, to) = ends(given)?;
            Ok(Diagram::ends(mover, from, to, &given.notation))
        }
    }
}

fn count_paths(given: &Given, budget: &Budget) -> Result<Report> {
    let (mover, from, to) = ends(given)?;
    Ok(Report::new("count", Value::Number(mover.count_paths(from, to, budget)?)))
}

fn all_paths(given: &Given, budget: &Budget) -> Result<Report> {
    let (mover, from, to) = ends(given)?;
    Ok(Report::new("path", Value::each(mover.all_paths(from, to, budget)?, Value::Route)))
}

fn draw_paths(given: &Given, _: &Value, budget: &Budget) -> Result<Diagram> {
    let (mover, from, to) = ends(given)?;
    match mover.all_paths(from, to, budget)? {
        Outcome::Found(paths) => Diagram::paths(mover, &paths, &given.notation),
        Outcome::Impossible(_) => Ok(Diagram::ends(mover, from, to, &given.notation)),
    }
}

fn list_reach(given: &Given, budget: &Budget) -> Result<SquareSet> {
    let (mover, from) = start(given)?;
    let moves = given.need(MOVES, Given::natural)?;
    mover.reach(from, moves, &given.options()?, budget)
}

fn reach(given: &Given, budget: &Budget) -> Result<Report> {
    let (mover, from) = start(given)?;
    let moves = given.need(MOVES, Given::natural)?;
    let why_empty = || {
        let lack = if moves == 1 { "has no move" } else { &format!("cannot make {moves} moves in a row") };
        format!("the {} on {} {lack}", mover.piece(), given.notation.write(from))
    };
    Ok(Report::new("reach", Value::set(list_reach(given, budget)?, why_empty)))
}

fn count_reach(given: &Given, budget: &Budget) -> Result<Report> {
    let (mover, from) = start(given)?;
    let moves = given.need(MOVES, Given::natural)?;
    let count = mover.count_reach(from, moves, &given.options()?, budget)?;
    Ok(Report::new("count", Value::number(count)))
}

fn draw_reach(given: &Given, value: &Value, budget: &Budget) -> Result<Diagram> {
    let (mover, from) = start(given)?;
    let squares = match value.as_set() {
        Some(squares) => squares,
        None => list_reach(given, budget)?,
    };
    Ok(Diagram::reach(mover, from, &squares, &given.notation))
}

fn walks(given: &Given, budget: &Budget) -> Result<Report> {
    let moves = given.need(MOVES, Given::natural)?;
    let count = given.mover()?.walks(moves, &given.options()?, budget)?;
    Ok(Report::new("count", Value::Number(count)))
}

/// The two ends, or where the walks from one start can end, or else the move graph.
fn draw_walks(given: &Given, value: &Value, budget: &Budget) -> Result<Diagram> {
    match (given.square(FROM), given.square(TO)) {
        (Some(_), Some(_)) => draw_path(given, value, budget),
        (Some(_), None) => draw_reach(given, value, budget),
        (None, _) if given.position.board().size().is_none() => Ok(Diagram::new(&given.position, &given.notation)),
        (None, _) => draw_graph(given, value, budget),
    }
}

fn graph(given: &Given, budget: &Budget) -> Result<Report> {
    Ok(Report::new("graph", Value::Graph(given.mover()?.graph(budget)?)))
}

fn summary(given: &Given, budget: &Budget) -> Result<Report> {
    Ok(Report::new("graph", Value::Summary(given.mover()?.graph(budget)?.summary(budget)?)))
}

fn draw_graph(given: &Given, _: &Value, budget: &Budget) -> Result<Diagram> {
    Diagram::graph(&given.mover()?.graph(budget)?, &given.notation)
}
