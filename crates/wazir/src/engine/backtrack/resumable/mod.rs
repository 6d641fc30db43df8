//! Backtracking with a work folder, which keeps a bookmark for each subtree in `.marks` files.

mod bookmark;
mod probe;

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use num_bigint::BigUint;
use serde::{Deserialize, Serialize};

use self::bookmark::{Bookmark, Keeper, SubtreeWalk};
use crate::budget::folder::{Folder, Workers};
use crate::budget::locked;
use crate::engine::journal::{Ending, Journal, PROBATION, Sum, worker_mismatch};
use crate::engine::pace::{SubtreePace, scattered};
use crate::engine::shard::Shard;
use crate::engine::threads::spread;
use crate::engine::tree::Tree;
use crate::{Budget, ErrorKind, Result};

/// A count that is over in this time is not worth handing to workers.
const QUICK: Duration = Duration::from_millis(200);

/// The bookmarks by the index of their subtree, as a `.marks` file holds them.
type Bookmarks = BTreeMap<usize, Bookmark>;

/// Subtrees `offset`, `offset + stride`, and so on: the task of one worker.
#[derive(Clone, Copy, Serialize, Deserialize)]
struct Share {
    offset: usize,
    stride: usize,
}

const ALL: Share = Share { offset: 0, stride: 1 };

/// The number of solutions in the `subtrees`, which are those of `shard`.
pub(super) fn count<T: Tree>(
    tree: &T,
    subtrees: Vec<T::Node>,
    shard: Shard,
    folder: &Folder,
    budget: &Budget,
) -> Result<BigUint> {
    let search = ResumableSearch::open(tree, subtrees, Some(shard), folder, budget)?;
    search.journal.serve(|share| search.walk(share, budget))?;
    if let Some(Ending::Counted(Sum { count, .. })) = search.journal.ending()? {
        return Ok(count);
    }
    // A worker gets here on its way to a later count, so its coordinator has finished this one.
    if folder.is_worker() && !search.journal.list()?.is_empty() {
        return Err(worker_mismatch());
    }
    match search.journal.workers() {
        Some(workers) => search.walk_with(workers)?,
        None => search.walk(ALL, budget)?,
    }
    if search.subtrees_done() < search.subtrees.len() as u64 {
        return Err(worker_mismatch());
    }
    let count: BigUint = locked(&search.bookmarks).values().map(|bookmark| &bookmark.count).sum();
    search.end(count.clone())?;
    Ok(count)
}

/// The first solution in the `subtrees`. The folder records only where there is none.
pub(super) fn first<T: Tree>(
    tree: &T,
    subtrees: Vec<T::Node>,
    folder: &Folder,
    budget: &Budget,
) -> Result<Option<Vec<u32>>> {
    let search = ResumableSearch::open(tree, subtrees, None, folder, budget)?;
    if search.journal.ending()?.is_some() {
        return Ok(None);
    }
    search.walk(ALL, budget)?;
    if let Some((_, solution)) = locked(&search.solutions).pop_first() {
        return Ok(Some(solution));
    }
    search.end(BigUint::ZERO)?;
    Ok(None)
}

struct ResumableSearch<'a, T: Tree> {
    tree: &'a T,
    subtrees: Vec<T::Node>,
    budget: &'a Budget,
    journal: Journal<'a>,
    bookmarks: Mutex<Bookmarks>,
    /// Whether it looks for one solution, and does not count.
    wants_one: bool,
    /// The first solution of each subtree in which one was found.
    solutions: Mutex<BTreeMap<usize, Vec<u32>>>,
    /// The least index in `solutions`, which can be read without a lock.
    earliest: AtomicUsize,
    /// When this run had read the bookmarks of the runs before, and its pace since then.
    pace: Mutex<Option<(Instant, SubtreePace)>>,
    /// Whether a thread is in [`when_due`](Self::when_due).
    is_saving: AtomicBool,
}

impl<'a, T: Tree> ResumableSearch<'a, T> {
    /// A search that counts a `shard`, or with `None` looks for one solution.
    fn open(
        tree: &'a T,
        subtrees: Vec<T::Node>,
        shard: Option<Shard>,
        folder: &'a Folder,
        budget: &'a Budget,
    ) -> Result<Self> {
        let mut fingerprint = probe::fingerprint(tree, &subtrees, budget)?;
        fingerprint.add(match shard {
            Some(shard) => [shard.index().into(), shard.parts().into()],
            None => [0, 0],
        });
        Ok(Self {
            tree,
            subtrees,
            budget,
            journal: Journal::open(folder, fingerprint, budget)?,
            bookmarks: Mutex::default(),
            wants_one: shard.is_none(),
            solutions: Mutex::default(),
            earliest: AtomicUsize::new(usize::MAX),
            pace: Mutex::default(),
            is_saving: AtomicBool::new(false),
        })
    }

    fn subtrees_done(&self) -> u64 {
        locked(&self.bookmarks).values().filter(|bookmark| bookmark.done).count() as u64
    }

    /// Takes the furthest bookmark of each subtree from all the files, whichever process wrote them.
    fn read_bookmarks(&self) -> Result<()> {
        for file in self.journal.list()?.iter().filter(|file| file.ends_with(".marks")) {
            let saved: Bookmarks = self.journal.files.read_note(file)?.unwrap_or_default();
            let mut bookmarks = locked(&self.bookmarks);
            for (subtree, bookmark) in saved.into_iter().filter(|&(subtree, _)| subtree < self.subtrees.len()) {
                let known = bookmarks.entry(subtree).or_default();
                if bookmark > *known {
                    *known = bookmark;
                }
            }
        }
        let done = self.subtrees_done();
        let newly_done = done.saturating_sub(self.budget.progress().done);
        self.report(newly_done)?;
        let left = self.subtrees.len() as u64 - done;
        locked(&self.pace).get_or_insert_with(|| (Instant::now(), SubtreePace::new(left)));
        Ok(())
    }

    /// Reports that `newly_done` more subtrees are done, and the time left.
    fn report(&self, newly_done: u64) -> Result<()> {
        if newly_done > 0
            && !self.wants_one
            && let Some((start, pace)) = &mut *locked(&self.pace)
        {
            self.budget.expect(pace.record(newly_done, start.elapsed()));
        }
        self.budget.advance(newly_done)
    }

    fn write_bookmarks(&self, share: Share) -> Result<()> {
        // A worker writes nothing of a search that it only repeats on the way to its task.
        let folder = self.journal.folder;
        if folder.is_worker() && (self.wants_one || folder.session().waiting_task.is_some()) {
            return Ok(());
        }
        let mut bookmarks = locked(&self.bookmarks).clone();
        bookmarks.retain(|subtree, _| subtree % share.stride == share.offset);
        self.journal.save(&format!("{}of{}.marks", share.offset + 1, share.stride), &bookmarks)
    }

    /// Does `chore` if it is time to save. Of several threads, one does it and the others go on.
    fn when_due(&self, chore: impl FnOnce() -> Result<()>) -> Result<()> {
        if !self.journal.is_due() || self.is_saving.swap(true, Relaxed) {
            return Ok(());
        }
        let result = chore();
        self.journal.mark_saved();
        self.is_saving.store(false, Relaxed);
        result
    }

    fn end(&self, count: BigUint) -> Result<()> {
        if self.journal.folder.is_worker() {
            return Ok(());
        }
        self.journal.end(&Ending::Counted(Sum { count, score: None }))
    }

    /// Walks what is left of the subtrees of `share`. If that fails, it saves the bookmarks first.
    fn walk(&self, share: Share, budget: &Budget) -> Result<()> {
        self.read_bookmarks()?;
        let subtrees = (share.offset..self.subtrees.len()).step_by(share.stride);
        let order = if self.wants_one { subtrees.collect() } else { scattered(subtrees) };
        let keeper = ShareKeeper { search: self, share };
        let mut were_long = vec![false; budget.thread_count()];
        let walked = spread(&mut were_long, order.len(), budget, |was_long, turn| {
            let subtree = order[turn];
            let bookmark = locked(&self.bookmarks).get(&subtree).cloned().unwrap_or_default();
            if bookmark.done || !keeper.is_wanted(subtree) {
                return Ok(());
            }
            let mut walk = SubtreeWalk { tree: self.tree, keeper: &keeper, subtree, bookmark, budget };
            if !walk.below(self.subtrees[subtree].clone(), 0, was_long)? {
                return Ok(());
            }
            walk.bookmark.done = true;
            keeper.record(subtree, &walk.bookmark)?;
            self.report(1)
        });
        // A search that finds a solution has no result file, so its bookmarks lead the next run to the solution.
        let may_have_found = self.wants_one && self.journal.is_worth_recording();
        if walked.is_err() || may_have_found || self.journal.folder.is_worker() {
            self.write_bookmarks(share)?;
        }
        walked
    }

    /// Walks all the subtrees: here if that is quick, and else on the `workers`.
    fn walk_with(&self, workers: &Workers) -> Result<()> {
        let quick = self.budget.within(if self.journal.is_on_probation() { PROBATION } else { QUICK });
        match self.walk(ALL, &quick) {
            Err(error) if error.kind() != ErrorKind::Input && quick.check().is_err() => self.budget.check()?,
            walked => return walked,
        }
        let stride = workers.most_tasks.min(self.subtrees.len());
        let shares = (0..stride).map(|offset| Share { offset, stride });
        self.journal.delegate(workers, shares, || self.when_due(|| self.read_bookmarks()))?;
        self.read_bookmarks()
    }
}

/// A search, as the walks of one `share` of its subtrees see it.
struct ShareKeeper<'s, 'a, T: Tree> {
    search: &'s ResumableSearch<'a, T>,
    share: Share,
}

impl<T: Tree> Keeper for ShareKeeper<'_, '_, T> {
    fn wants_one(&self) -> bool {
        self.search.wants_one
    }

    fn interval(&self) -> Duration {
        self.search.journal.interval()
    }

    fn record(&self, subtree: usize, bookmark: &Bookmark) -> Result<()> {
        locked(&self.search.bookmarks).insert(subtree, bookmark.clone());
        self.search.when_due(|| self.search.write_bookmarks(self.share))
    }

    fn found(&self, subtree: usize, solution: Vec<u32>) {
        locked(&self.search.solutions).insert(subtree, solution);
        self.search.earliest.fetch_min(subtree, Relaxed);
    }

    fn is_wanted(&self, subtree: usize) -> bool {
        subtree < self.search.earliest.load(Relaxed)
    }
}
