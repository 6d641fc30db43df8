//! Pictures of placements and covers, with the squares that the pieces attack.

use crate::diagram::{Diagram, Mark};
use crate::placements::Placement;
use crate::plural::counted;
use crate::questions::lattice::Lattice;
use crate::{Budget, Mover, Notation, Square};

/// On a larger board a square's mark is too small to see.
const MOST_MARKS: usize = 1 << 20;

impl Diagram {
    /// The pieces of a placement or a cover, the squares that they attack, and the squares that
    /// were given or forbidden.
    pub(crate) fn placement(mover: &Mover, placement: &Placement, notation: &Notation) -> Self {
        let pieces: Vec<Square> = placement.squares().iter().collect();
        let given = Vec::from_iter(&placement.constraints.given);
        let forbidden = Vec::from_iter(&placement.constraints.forbidden);
        with_attacks(Self::placement_wanted(mover, &given, &forbidden, notation), mover, &pieces).0
    }

    /// The board with the pieces that are given and the squares that are forbidden.
    pub(crate) fn placement_wanted(mover: &Mover, given: &[Square], forbidden: &[Square], notation: &Notation) -> Self {
        Self::constraints(mover, given, forbidden, notation).asks(format!("Place the {}s", mover.piece()))
    }
}

/// `board` with the sorted `pieces` on it, and the squares that they leave uncovered.
pub(super) fn with_attacks(board: Diagram, mover: &Mover, pieces: &[Square]) -> (Diagram, Vec<Square>) {
    let count = counted(pieces.len(), "piece");
    let title = format!("{}: {count}, and the squares under attack", mover.piece());
    let diagram = board.pieces(mover, pieces.iter().copied()).titled(title);
    let lattice = Lattice::new(mover.board(), "a picture").ok().filter(|lattice| lattice.len() <= MOST_MARKS);
    let covered = lattice.and_then(|lattice| mover.covered(pieces, lattice, &Budget::default()).ok());
    let Some((lattice, covered)) = lattice.zip(covered) else { return (diagram, Vec::new()) };
    let reached = lattice.squares().zip(&covered).filter_map(|(square, &covered)| covered.then_some(square));
    let attacked =
        reached.filter(|&square| mover.position().is_empty(square) && pieces.binary_search(&square).is_err());
    (diagram.marks(Mark::Covered, attacked), mover.uncovered(&covered, lattice).collect())
}
