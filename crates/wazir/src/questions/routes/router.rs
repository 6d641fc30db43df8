//! Many questions about one mover, with the work for each reused by the next.

use rustc_hash::FxHashMap;

use super::bfs::{Bfs, Layers};
use super::distance::{DistanceOptions, Finding, Pair, Shortcut};
use crate::budget::Meter;
use crate::graph::NONE;
use crate::questions::lattice::Lattice;
use crate::{Budget, Mover, Result, Square, Wrap};

/// A board of up to this many squares gets one table of all pairs, filled a start at a time.
const SMALL: usize = 1024;
/// The most bytes that are kept of searches.
const KEPT_BYTES: u64 = 1 << 30;
/// The most starts and ends that are remembered as having been asked about.
const MOST_ASKED: usize = 1 << 20;
/// The work of answering one pair, apart from any search, in squares searched.
const PAIR_WORK: u64 = 64;

/// In the table of pairs: the distance has not been asked for yet.
const UNKNOWN: u16 = u16::MAX;
/// In the table of pairs: there is no route.
const OUT_OF_REACH: u16 = u16::MAX - 1;

/// Answers many pairs of squares for one mover, and keeps its searches for later pairs.
///
/// Its answers are those of [`Mover::distance_with`] and [`Mover::path`], without the reasons.
///
/// ```
/// use wazir::routes::{DistanceOptions, Router};
/// use wazir::{Board, Budget, Mover};
///
/// let bishop = Mover::new("bishop".parse()?, Board::default())?;
/// let mut router = Router::new(&bishop, &DistanceOptions::new());
/// let budget = Budget::default();
/// assert_eq!(router.distance("a1".parse()?, "a3".parse()?, &budget)?, Some(2));
/// assert_eq!(router.distance("a1".parse()?, "a2".parse()?, &budget)?, None);
/// # Ok::<(), wazir::Error>(())
/// ```
pub struct Router {
    mover: Mover,
    /// A square that takes more moves than this is out of reach.
    most: u64,
    shortcut: Shortcut,
    /// The numbering of a board that can be searched.
    lattice: Option<Lattice>,
    pairs: PairTable,
    /// Whether a route between empty squares can be retraced.
    is_symmetric: bool,
    /// Whether the board looks the same from every square, so that one search from `a1` serves all pairs.
    is_uniform: bool,
    /// For each start that has no search yet, the work that its pairs have taken one at a time.
    work_by_start: FxHashMap<Square, u64>,
    /// The searches of the whole board, by their starts.
    searches: FxHashMap<Square, KeptSearch>,
    /// The bytes of `searches`.
    kept_bytes: u64,
    /// A cleared search, whose tiles need not be made again.
    spare: Option<Bfs>,
}

/// The distance for each start and end of a small board. For a larger board it has no rows and columns.
struct PairTable {
    columns: u64,
    rows: u64,
    /// A distance, [`UNKNOWN`] or [`OUT_OF_REACH`] for each pair.
    moves: Vec<u16>,
}

impl PairTable {
    fn new(lattice: Lattice) -> Self {
        Self { columns: lattice.columns.into(), rows: lattice.rows.into(), moves: vec![UNKNOWN; lattice.len().pow(2)] }
    }

    /// The index of a pair in `moves`, if both squares are in the table.
    #[inline]
    fn place(&self, from: Square, to: Square) -> Option<usize> {
        let number = |square: Square| {
            let column = square.column.wrapping_sub(1) as u64;
            let row = square.row.wrapping_sub(1) as u64;
            (column < self.columns && row < self.rows).then(|| row * self.columns + column)
        };
        Some((number(from)? * self.rows * self.columns + number(to)?) as usize)
    }
}

/// What a search of the whole board from one square has found.
struct KeptSearch {
    /// By lattice index, the distance or [`NONE`].
    distances: Vec<u32>,
    /// The fronts, if a route has been asked for.
    layers: Option<Layers>,
    _memory: Meter,
}

impl Router {
    /// Prepares to answer for `mover`. No search is made until a pair needs it.
    pub fn new(mover: &Mover, options: &DistanceOptions) -> Self {
        let lattice = Lattice::new(mover.board(), "").ok();
        let small = lattice.filter(|lattice| lattice.len() <= SMALL);
        Self {
            mover: mover.clone(),
            most: options.most(),
            shortcut: Shortcut::of(mover),
            lattice,
            pairs: PairTable::new(small.unwrap_or(Lattice { columns: 0, rows: 0 })),
            is_symmetric: mover.shape().is_symmetric(),
            is_uniform: mover.shape().is_homogeneous()
                && mover.shape().is_alone()
                && mover.board().wrap() == Wrap::Torus,
            work_by_start: FxHashMap::default(),
            searches: FxHashMap::default(),
            kept_bytes: 0,
            spare: None,
        }
    }

    /// The fewest moves from `from` to `to`, or `None` if it is out of reach.
    ///
    /// # Errors
    ///
    /// As [`Mover::distance`].
    #[inline]
    pub fn distance(&mut self, from: Square, to: Square, budget: &Budget) -> Result<Option<u64>> {
        match self.pairs.place(from, to).map(|place| self.pairs.moves[place]) {
            None | Some(UNKNOWN) => self.learn_distance(from, to, budget),
            Some(moves) => Ok((moves != OUT_OF_REACH).then_some(moves.into())),
        }
    }

    /// Finds a distance that is not in the table of pairs, and enters it there.
    fn learn_distance(&mut self, from: Square, to: Square, budget: &Budget) -> Result<Option<u64>> {
        let moves = self.find_distance(from, to, budget)?;
        if let Some(place) = self.pairs.place(from, to) {
            self.pairs.moves[place] = moves.map_or(OUT_OF_REACH, |moves| moves as u16);
        }
        Ok(moves)
    }

    /// A shortest route from `from` to `to`, or `None` if it is out of reach.
    ///
    /// # Errors
    ///
    /// As [`Mover::path`].
    pub fn path(&mut self, from: Square, to: Square, budget: &Budget) -> Result<Option<Vec<Square>>> {
        self.mover.board().require(from)?;
        self.mover.board().require(to)?;
        let finding = self.try_shortcut(from, to, budget)?;
        if let Some(Finding::AtLeast(_)) = finding
            && let Some(lattice) = self.lattice
            && self.prepare(from, true, budget)?
            && let Some(KeptSearch { distances, layers: Some(layers), .. }) = self.searches.get(&from)
            && let Some(search) = &mut self.spare
        {
            let moves = Some(distances[lattice.index(to) as usize]).filter(|&moves| moves != NONE);
            let route = moves.map(|moves| layers.trace(search, to, moves.into(), budget));
            return route.transpose().inspect_err(|_| search.clear());
        }
        let pair = Pair::new(&self.mover, from, to, self.most)?;
        let finding = finding.map_or_else(|| pair.examine(budget), Ok)?;
        let route = pair.path(finding, budget)?;
        self.charge(from, pair.work());
        Ok(route)
    }

    /// What `shortcut` knows without a search. `None` if `from` is occupied: a piece that leaves it changes the
    /// position, so neither the shortcut nor a kept search holds for it.
    fn try_shortcut(&self, from: Square, to: Square, budget: &Budget) -> Result<Option<Finding>> {
        let holds = self.mover.position().is_empty(from);
        holds.then(|| self.shortcut.examine(&self.mover, from, to, budget)).transpose()
    }

    fn find_distance(&mut self, from: Square, to: Square, budget: &Budget) -> Result<Option<u64>> {
        self.mover.board().require(from)?;
        self.mover.board().require(to)?;
        if let Shortcut::Knight = self.shortcut {
            return Ok(self.shortcut.at_least(&self.mover, from, to).filter(|&moves| moves <= self.most));
        }
        let equivalents = self.equivalent_pairs(from, to);
        if let Some(moves) = self.recall(&equivalents, budget)? {
            return Ok((moves != NONE).then_some(moves.into()));
        }
        let pair = Pair::new(&self.mover, from, to, self.most)?;
        let finding = self.try_shortcut(from, to, budget)?.map_or_else(|| pair.examine(budget), Ok)?;
        let moves = pair.distance(finding, budget)?;
        let work = pair.work();
        for (start, _) in equivalents.into_iter().flatten() {
            self.charge(start, work);
        }
        Ok(moves)
    }

    /// The starts and ends of one or two pairs that are as far apart as these. A start with a search comes first.
    fn equivalent_pairs(&self, mut from: Square, mut to: Square) -> [Option<(Square, Square)>; 2] {
        let position = self.mover.position();
        let origin = Square::new(1, 1);
        if self.is_uniform
            && let Some((moved, _)) = position.board().fold(to, from.to(origin))
        {
            from = origin;
            to = moved;
        }
        // Many starts for one end cost one search, as do many ends for one start.
        let can_reverse = self.is_symmetric && position.is_empty(from) && position.is_empty(to);
        if !can_reverse || self.searches.contains_key(&from) {
            [Some((from, to)), None]
        } else if self.searches.contains_key(&to) {
            [Some((to, from)), None]
        } else {
            [Some((from, to)), Some((to, from))]
        }
    }

    /// The distance of the `pairs`, or [`NONE`], if a search that is kept or worth keeping has it.
    fn recall(&mut self, pairs: &[Option<(Square, Square)>], budget: &Budget) -> Result<Option<u32>> {
        let Some(lattice) = self.lattice else { return Ok(None) };
        for &(start, end) in pairs.iter().flatten() {
            if self.prepare(start, false, budget)?
                && let Some(kept_search) = self.searches.get(&start)
            {
                return Ok(Some(kept_search.distances[lattice.index(end) as usize]));
            }
        }
        Ok(None)
    }

    /// Notes that a pair with this `start` was answered by itself, with a search of so much `work`.
    fn charge(&mut self, start: Square, work: u64) {
        if self.lattice.is_none() {
            return;
        }
        if self.work_by_start.len() == MOST_ASKED {
            self.work_by_start.clear();
        }
        *self.work_by_start.entry(start).or_default() += PAIR_WORK + work;
    }

    /// Tells whether a search of the whole board from `start` is kept. It makes one, if there is room, once the
    /// pairs with that start have taken as much work one at a time. So the work is at most about twice the least
    /// possible, however many pairs follow (the ski rental rule).
    fn prepare(&mut self, start: Square, with_layers: bool, budget: &Budget) -> Result<bool> {
        let Some(lattice) = self.lattice else { return Ok(false) };
        if self.searches.get(&start).is_some_and(|search| search.layers.is_some() || !with_layers) {
            return Ok(true);
        }
        let work_so_far = self.work_by_start.get(&start).copied().unwrap_or(0);
        if lattice.len() > SMALL && work_so_far < lattice.len() as u64 {
            return Ok(false);
        }
        // The distances, the search itself and, at the very worst, a layer for every square.
        let bytes = lattice.len() as u64 * if with_layers { 64 } else { 12 };
        let room = KEPT_BYTES.min(budget.memory_left().saturating_add(self.kept_bytes) / 2);
        if bytes > room {
            return Ok(false);
        }
        if self.kept_bytes + bytes > room {
            // Starts tend to come in runs, so the newest are the ones to keep.
            self.forget();
        }
        let search = self.search(lattice, start, with_layers, budget)?;
        self.kept_bytes += size_of_val(&search.distances[..]) as u64 + search.layers.as_ref().map_or(0, Layers::bytes);
        self.searches.insert(start, search);
        Ok(true)
    }

    fn forget(&mut self) {
        self.searches.clear();
        self.work_by_start.clear();
        self.kept_bytes = 0;
    }

    /// Searches the whole board from `start`.
    fn search(&mut self, lattice: Lattice, start: Square, with_layers: bool, budget: &Budget) -> Result<KeptSearch> {
        let reusable = self.mover.position().is_empty(start);
        let mut search = match self.spare.take_if(|_| reusable) {
            Some(spare) => spare,
            None => Bfs::new(&*self.mover.leaving(start)?, None, "a distance", budget)?,
        };
        let mut memory = Meter::new(budget)?;
        memory.hold(4 * lattice.len() as u64)?;
        let mut distances = vec![NONE; lattice.len()];
        let mut layers = with_layers.then(|| Layers::new(budget)).transpose()?;
        search.start(start);
        search.run(self.most, budget, |search| {
            search.record(lattice, &mut distances);
            layers.as_mut().map_or(Ok(()), |layers| layers.push(search.front()))
        })?;
        if reusable {
            search.clear();
            self.spare = Some(search);
        }
        Ok(KeptSearch { distances, layers, _memory: memory })
    }
}

impl std::fmt::Debug for Router {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Router").field("mover", &self.mover).finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use super::{DistanceOptions, Router};
    use crate::{Board, Budget, Mover, Square};

    #[test]
    fn the_whole_board_is_searched_only_once_that_pays() {
        let board = Board::builder(200, 200).holes([Square::new(2, 2)]).build().unwrap();
        let mut router = Router::new(&Mover::new("W".parse().unwrap(), board).unwrap(), &DistanceOptions::new());
        let mut searches_after = |ends: &[(i64, i64)]| {
            for &(column, row) in ends {
                let moves = router.distance(Square::new(1, 1), Square::new(column, row), &Budget::default());
                assert_eq!(moves, Ok(Some((column + row - 2) as u64)));
            }
            router.searches.len()
        };
        assert_eq!(searches_after(&[(2, 1), (3, 1), (3, 3), (5, 4)]), 0);
        let far_side: Vec<_> = (1..=200).flat_map(|row| (196..=200).map(move |column| (column, row))).collect();
        assert_eq!(searches_after(&far_side), 1);
    }
}
