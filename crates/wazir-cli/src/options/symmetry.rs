//! The options for symmetric and distinct answers.

use wazir::Symmetry;

#[derive(clap::Args)]
pub struct SymmetryArgs {
    /// Count or list as one the answers that a turn or flip of the board makes equal
    #[arg(long)]
    distinct: bool,
    /// Only answers that T leaves as they are: half-turn, quarter-turn, mirror (left and right), flip or diagonal;
    /// on hexagons also third-turn or sixth-turn
    #[arg(long, value_name = "T")]
    symmetric: Option<Symmetry>,
}
