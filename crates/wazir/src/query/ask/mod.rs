//! The questions, a family to a file. Each calls the library, and says how its answer is drawn.

mod arrangements;
mod chance;
mod checks;
mod colourings;
mod mixed;
mod moves;
mod placements;
mod puzzles;
mod routes;
mod simple;
mod tours;
mod verdict;

use super::question::Question;

impl Question {
    /// Every question.
    pub const ALL: &[Self] = &[
        Self::SHIFT,
        Self::MOVES,
        Self::COUNT_MOVES,
        Self::MOBILITY,
        Self::ATTACKS,
        Self::COUNT_ATTACKS,
        Self::DISTANCES,
        Self::DISTANCE,
        Self::HISTOGRAM,
        Self::PATH,
        Self::COUNT_PATHS,
        Self::ALL_PATHS,
        Self::REACH,
        Self::COUNT_REACH,
        Self::WALKS,
        Self::SIMPLE_WALKS,
        Self::CHANCE,
        Self::DISTRIBUTION,
        Self::EXPECTED_MOVES,
        Self::GRAPH,
        Self::GRAPH_SUMMARY,
        Self::TOUR,
        Self::COUNT_TOURS,
        Self::ALL_TOURS,
        Self::LONGEST_TOUR,
        Self::LONGEST_TOUR_SIZE,
        Self::TOUR_PUZZLE,
        Self::CHECK,
        Self::CHECK_TEXT,
        Self::CHECK_LIST,
        Self::CHECK_ARMIES,
        Self::CHECK_BLOCKERS,
        Self::CHECK_COLOURING,
        Self::PLACE,
        Self::PLACEMENT_SIZE,
        Self::COUNT_PLACEMENTS,
        Self::ALL_PLACEMENTS,
        Self::PLACEMENTS_BY_SIZE,
        Self::PLACE_PUZZLE,
        Self::COVER,
        Self::COVER_SIZE,
        Self::COUNT_COVERS,
        Self::ALL_COVERS,
        Self::COVERS_BY_SIZE,
        Self::PLACE_LIST,
        Self::LIST_SIZE,
        Self::COUNT_LIST_PLACEMENTS,
        Self::ALL_LIST_PLACEMENTS,
        Self::COLOUR,
        Self::FEWEST_COLOURS,
        Self::COUNT_COLOURINGS,
        Self::ALL_COLOURINGS,
    ];
}
