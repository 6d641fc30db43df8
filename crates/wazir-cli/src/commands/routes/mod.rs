//! The commands for distances, routes and the move graph.

mod distance;
mod graph;
mod pacer;
mod path;
mod reach;
mod walks;

use crate::failure::Result;
use crate::session::Session;

#[derive(clap::Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// The fewest moves to one square, or to all
    Distance(distance::Distance),
    /// A shortest route, their number, or all of them
    Path(path::Path),
    /// Where a piece can be after so many moves
    Reach(reach::Reach),
    /// How many routes have exactly so many moves
    ///
    /// A walk may revisit squares, unless it is --simple. The picture shows the two ends, or where the walks from one start
    /// can end, or else the move graph.
    Walks(walks::Walks),
    /// The move graph: its summary, or an export
    ///
    /// As text it is the numbers of squares, moves and components, and the diameter. As dot, graphml,
    /// dimacs, csv or json it is the whole graph.
    Graph(graph::Graph),
}

impl Command {
    pub fn run(self, session: &mut Session) -> Result<()> {
        match self {
            Self::Distance(command) => command.run(session),
            Self::Path(command) => command.run(session),
            Self::Reach(command) => command.run(session),
            Self::Walks(command) => command.run(session),
            Self::Graph(command) => command.run(session),
        }
    }
}
