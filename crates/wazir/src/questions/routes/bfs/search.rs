//! A breadth-first search in progress.

use super::extent;
use crate::budget::Meter;
use crate::limits::MAX_SQUARES;
use crate::mover::sets::{Patch, SetMover, Stretches, Tiles, count};
use crate::questions::lattice::Lattice;
use crate::{Budget, Mover, Result, Square};

/// Which squares stay in the front after a move.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Keep {
    /// Those reached for the first time.
    New,
    /// Those reached for the first time after an odd, or after an even, number of moves.
    NewInParity,
    /// All of them.
    All,
}

/// Which way a search follows the moves. Only a [reversible](Bfs::is_reversible) one has the choice.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Direction {
    Forward,
    Backward,
    Both,
}

/// A search in progress: the squares that it has seen, and the *front* from which it goes on.
///
/// A move first gathers all its targets in each tile's `wave`. Those that are to be [kept](Keep) are the next front.
pub(crate) struct Bfs {
    /// The moves made since the start.
    pub moves: u64,
    pub direction: Direction,
    /// Makes the moves of a whole set of squares.
    sets: SetMover,
    /// A move may stop short once it has reached this square.
    goal: Option<Patch>,
    tiles: Tiles,
    front: Vec<Patch>,
    /// An upper bound on the squares that have not been seen and still can be.
    unseen: u64,
    /// What to call the search in an error.
    question: &'static str,
    meter: Meter,
}

impl Bfs {
    /// Prepares a search that is expected to make `moves` moves, or to cover the board. `mover`
    /// has left its start square. `question` is like "a histogram".
    pub fn new(mover: &Mover, moves: Option<u64>, question: &'static str, budget: &Budget) -> Result<Self> {
        budget.check()?;
        let dense = extent::check_extent(mover, moves, question)?;
        let mut meter = Meter::new(budget)?;
        meter.hold(Tiles::bytes_at_first(mover.position(), dense))?;
        let sets = SetMover::new(mover);
        let tiles = Tiles::new(mover.position(), mover.avoided()?, dense);
        let unseen = visitable(mover);
        let direction = Direction::Forward;
        budget.begin("searching", dense.then_some(unseen));
        Ok(Self { moves: 0, direction, sets, goal: None, tiles, front: Vec::new(), unseen, question, meter })
    }

    /// Whether it can follow the moves backwards, which needs that none is traced square by square.
    pub fn is_reversible(&self) -> bool {
        self.sets.is_reversible()
    }

    /// The work of the search since it was made or cleared, as the squares that it has seen and a square for each tile.
    pub fn work(&self) -> u64 {
        visitable(&self.sets.mover) - self.unseen + self.tiles.all.len() as u64
    }

    /// Forgets every square that has been seen.
    pub fn clear(&mut self) {
        for tile in &mut self.tiles.all {
            tile.seen = [0; 2];
            tile.wave = 0;
        }
        self.tiles.touched.clear();
        self.front.clear();
        self.unseen = visitable(&self.sets.mover);
    }

    /// Makes `from` the front, at no moves. What has been seen stays so.
    pub fn start(&mut self, from: Square) {
        let patch = self.tiles.patch(from);
        self.tiles.all[patch.tile].seen[0] |= patch.bits;
        self.front.clear();
        self.front.push(patch);
        self.moves = 0;
        self.unseen -= 1;
    }

    /// Makes one more move, and tells whether the front still has a square.
    pub fn advance(&mut self, keep: Keep, budget: &Budget) -> Result<bool> {
        // Which of a tile's two `seen` masks has the old front, and which gets the new one.
        let by_parity = keep == Keep::NewInParity;
        let done = if by_parity { self.moves as usize % 2 } else { 0 };
        let next = if by_parity { 1 - done } else { 0 };
        if keep != Keep::New || self.unseen > 0 {
            self.spread(done, keep, budget)?;
        }
        if keep == Keep::All {
            for patch in &self.front {
                self.tiles.all[patch.tile].seen[0] = 0;
            }
        }
        self.front.clear();
        for number in self.tiles.touched.drain(..) {
            let tile = &mut self.tiles.all[number];
            let bits = std::mem::take(&mut tile.wave) & !tile.seen[next];
            if bits != 0 {
                tile.seen[next] |= bits;
                self.front.push(Patch { tile: number, bits });
            }
        }
        self.moves += 1;
        if keep == Keep::New {
            let found = count(&self.front);
            self.unseen -= found;
            self.meter.done(found);
        }
        Ok(!self.front.is_empty())
    }

    /// Adds the targets of the front's moves to the wave. A ride may stop at a square in `seen[done]`.
    fn spread(&mut self, done: usize, keep: Keep, budget: &Budget) -> Result<()> {
        let Self { sets, tiles, meter, front, .. } = self;
        if !extent::is_searchable(sets.mover.board()) && tiles.all.len() as u64 > MAX_SQUARES / 64 {
            return Err(extent::too_wide(self.question));
        }
        if self.direction != Direction::Backward {
            sets.shift(front, false, tiles, done, meter, budget)?;
        }
        if self.direction != Direction::Forward {
            sets.shift(front, true, tiles, done, meter, budget)?;
        }
        if sets.is_reversible() { Ok(()) } else { self.trace(keep, budget) }
    }

    /// Adds to the wave the moves that are traced square by square. They are slow, so it pays to stop as soon
    /// as the wave is complete.
    fn trace(&mut self, keep: Keep, budget: &Budget) -> Result<()> {
        let mut added = Stretches::default();
        let mut unchecked = 0;
        for &patch in &self.front {
            for from in self.tiles.squares(self.sets.traced_among(patch, &self.tiles)) {
                let work = self.sets.trace(from, &mut self.tiles, &mut added)?;
                self.meter.step(work, self.tiles.bytes() + 64 * added.len() as u64, budget)?;
                unchecked += work;
                if keep == Keep::New && unchecked > 8 * self.tiles.touched.len() as u64 {
                    unchecked = 0;
                    if self.is_wave_complete() {
                        return Ok(());
                    }
                }
            }
        }
        Ok(())
    }

    /// Whether the wave holds the goal, or every square that has not been seen.
    fn is_wave_complete(&self) -> bool {
        let tiles = &self.tiles.all;
        if self.goal.is_some_and(|goal| tiles[goal.tile].wave & goal.bits != 0) {
            return true;
        }
        let new_in = |&tile: &usize| u64::from((tiles[tile].wave & !tiles[tile].seen[0]).count_ones());
        self.tiles.touched.iter().map(new_in).sum::<u64>() == self.unseen
    }

    /// Makes up to `most` moves until `to` is reached, and returns how many it took. It calls `visit` with each
    /// front before the one that has `to`.
    pub fn run_to(
        &mut self,
        to: Square,
        most: u64,
        budget: &Budget,
        mut visit: impl FnMut(&[Patch]) -> Result<()>,
    ) -> Result<Option<u64>> {
        let goal = *self.goal.insert(self.tiles.patch(to));
        while !self.has_seen(&[goal]) {
            visit(&self.front)?;
            if self.moves == most || !self.advance(Keep::New, budget)? {
                return Ok(None);
            }
        }
        Ok(Some(self.moves))
    }

    /// Gives `visit` the search at its start and after each of up to `most` moves.
    pub fn run(&mut self, most: u64, budget: &Budget, mut visit: impl FnMut(&Self) -> Result<()>) -> Result<()> {
        loop {
            visit(self)?;
            if self.moves == most || !self.advance(Keep::New, budget)? {
                return Ok(());
            }
        }
    }

    pub fn front(&self) -> &[Patch] {
        &self.front
    }

    /// Writes the number of moves on the squares of the front, by lattice index.
    pub fn record(&self, lattice: Lattice, distances: &mut [u32]) {
        let moves = self.moves as u32;
        self.squares(&self.front).for_each(|square| distances[lattice.index(square) as usize] = moves);
    }

    /// Whether all of `patches` have been seen. With [`Keep::All`] that means that they are in the front.
    pub fn has_seen(&self, patches: &[Patch]) -> bool {
        patches.iter().all(|patch| patch.bits & !self.tiles.all[patch.tile].seen[0] == 0)
    }

    /// Goes over from [`Keep::All`] to [`Keep::NewInParity`], given the `previous` front.
    pub fn split_by_parity(&mut self, previous: &[Patch]) {
        let parity = self.moves as usize % 2;
        for patch in &self.front {
            self.tiles.all[patch.tile].seen.swap(0, parity);
        }
        for patch in previous {
            self.tiles.all[patch.tile].seen[1 - parity] = patch.bits;
        }
    }

    /// The squares that have been seen: with [`Keep::NewInParity`], after moves of this `parity`.
    pub fn seen(&self, parity: usize) -> Vec<Patch> {
        let patches = self.tiles.all.iter().enumerate().map(|(tile, known)| Patch { tile, bits: known.seen[parity] });
        patches.filter(|patch| patch.bits != 0).collect()
    }

    /// The first empty square that has not been seen, in the tiles from `*tile` on. It moves `*tile` up to that
    /// square's.
    pub fn next_unseen(&self, tile: &mut usize) -> Option<Square> {
        let unseen = |tile: usize| Patch { tile, bits: !(self.tiles.all[tile].solid | self.tiles.all[tile].seen[0]) };
        *tile = (*tile..self.tiles.all.len()).find(|&tile| unseen(tile).bits != 0)?;
        self.tiles.squares(unseen(*tile)).next()
    }

    pub fn squares<'a>(&'a self, patches: &'a [Patch]) -> impl Iterator<Item = Square> + 'a {
        patches.iter().flat_map(|&patch| self.tiles.squares(patch))
    }

    /// The first `most` of the squares of `among` that have a move to one of the sorted `targets`.
    ///
    /// The search must be [clear](Self::clear), and stays so.
    pub fn origins(
        &mut self,
        targets: &[Square],
        among: &[Patch],
        most: usize,
        budget: &Budget,
    ) -> Result<Vec<Square>> {
        let Self { sets, tiles, meter, .. } = self;
        let patches: Vec<Patch> = targets.iter().map(|&target| tiles.patch(target)).collect();
        for patch in &patches {
            tiles.all[patch.tile].seen[0] |= patch.bits;
        }
        // Going backwards from the targets finds the origins of all moves but the traced ones.
        sets.shift(&patches, true, tiles, 0, meter, budget)?;
        let mut origins = Vec::new();
        let mut traced = Vec::new();
        for &Patch { tile, bits } in among {
            let wave = tiles.all[tile].wave;
            if bits & wave != 0 {
                origins.extend(tiles.squares(Patch { tile, bits: bits & wave }));
            }
            if !sets.is_reversible() {
                traced.extend(tiles.squares(sets.traced_among(Patch { tile, bits: bits & !wave }, tiles)));
            }
        }
        for patch in &patches {
            tiles.all[patch.tile].seen[0] = 0;
        }
        for tile in tiles.touched.drain(..) {
            tiles.all[tile].wave = 0;
        }
        traced.sort_unstable();
        origins.extend(origins_among(&sets.mover, &traced, targets, most, meter, budget)?);
        origins.sort_unstable();
        origins.truncate(most);
        Ok(origins)
    }
}

/// The first `most` of `squares` that have a move to one of the sorted `targets`.
pub(crate) fn origins_among(
    mover: &Mover,
    squares: &[Square],
    targets: &[Square],
    most: usize,
    meter: &mut Meter,
    budget: &Budget,
) -> Result<Vec<Square>> {
    let mut origins = Vec::new();
    let mut moves = Vec::new();
    for &from in squares.iter().filter(|&&from| mover.position().is_empty(from)) {
        let has_move = if let &[to] = targets {
            mover.can_move(from, to)
        } else {
            mover.moves_into(from, &mut moves)?;
            moves.iter().any(|to| targets.binary_search(to).is_ok())
        };
        meter.step(moves.len() as u64 + 64, 0, budget)?;
        if has_move {
            origins.push(from);
        }
        if origins.len() == most {
            break;
        }
    }
    Ok(origins)
}

/// The number of squares that exist and hold no friend.
fn visitable(mover: &Mover) -> u64 {
    let position = mover.position();
    let friends = position.unsorted_occupants().filter(|&(_, occupant)| !position.is_enemy(occupant));
    mover.board().square_count() - friends.count() as u64
}
