//! Limits, cancellation and progress for all long work.

#[cfg(all(feature = "system", target_os = "linux"))]
mod cgroup;
#[cfg(feature = "system")]
pub(crate) mod folder;
mod machine;
mod memory;
mod meter;
mod mutex;
#[cfg(feature = "threads")]
mod pool;
mod progress;
mod size;
#[cfg(feature = "system")]
mod work_dir;

use std::any::Any;
use std::fmt;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use web_time::Instant;

pub(crate) use memory::{Reservation, write_bytes};
pub(crate) use meter::Meter;
pub(crate) use mutex::locked;
pub use progress::Progress;
use progress::{Forecast, Stage};

use crate::{Error, ErrorKind, Result};

/// What a search may spend, and a window on how far it has come.
///
/// Clones share their state, so one thread can [`cancel`](Self::cancel) or watch a search that
/// runs on another. The default has no time limit, uses every core and, with the `system` feature,
/// allows three quarters of the memory that the machine or its container has.
///
/// ```
/// use std::time::Duration;
///
/// let budget = wazir::Budget::default().time_limit(Duration::from_secs(5)).memory_limit(500 << 20);
/// assert!(budget.check().is_ok());
/// budget.clone().cancel();
/// assert_eq!(budget.check().unwrap_err().kind(), wazir::ErrorKind::Cancelled);
/// ```
#[derive(Clone, Default)]
pub struct Budget {
    /// When the time limit was set, and its length.
    clock: Option<(Instant, Duration)>,
    memory_limit: Option<u64>,
    /// The most threads, or 0 for one on each core.
    threads: usize,
    listener: Option<Arc<Listener>>,
    shared: Arc<Shared>,
    /// The path of a work folder that no question has opened yet.
    #[cfg(feature = "system")]
    work_dir: Option<Arc<(std::path::PathBuf, folder::Role)>>,
    /// The work folder of the question that is being answered.
    #[cfg(feature = "system")]
    folder: Option<Arc<folder::Folder>>,
    /// The sweeps that the rows of a table share. The type is in `engine/strip`, which this layer cannot name.
    pub(crate) strip: Option<Arc<dyn Any + Send + Sync>>,
    /// Where a question for distinct answers leaves the number of symmetries that it used, if that is wanted.
    symmetries: Option<Arc<AtomicU64>>,
}

type Listener = dyn Fn(Progress) + Send + Sync;

/// What the clones of a budget have in common.
#[derive(Default)]
struct Shared {
    cancelled: AtomicBool,
    memory_used: AtomicU64,
    /// The units of work done in the present stage.
    done: AtomicU64,
    stage: Mutex<Stage>,
    #[cfg(feature = "threads")]
    pool: pool::Pool,
}

impl Budget {
    /// Gives up once `limit` has passed, counted from this call.
    #[must_use]
    pub fn time_limit(mut self, limit: Duration) -> Self {
        self.clock = Some((Instant::now(), limit));
        self
    }

    /// Gives up rather than hold more than `bytes` of memory.
    #[must_use]
    pub fn memory_limit(mut self, bytes: u64) -> Self {
        self.memory_limit = Some(bytes);
        self
    }

    /// Uses at most `threads` threads; 0 is one for each core. No answer depends on it.
    #[must_use]
    pub fn threads(mut self, threads: usize) -> Self {
        self.threads = threads;
        self
    }

    /// Calls `listener` from the search's threads whenever it makes progress, which can be often.
    #[must_use]
    pub fn on_progress(mut self, listener: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        self.listener = Some(Arc::new(listener));
        self
    }

    /// This budget, which keeps the number of symmetries that a question [records](Self::record_symmetries).
    pub(crate) fn keeping_symmetries(&self) -> Self {
        Self { symmetries: Some(Arc::default()), ..self.clone() }
    }

    /// Notes that answers count as one under so many symmetries, in place of any earlier number.
    pub(crate) fn record_symmetries(&self, count: usize) {
        if let Some(symmetries) = &self.symmetries {
            symmetries.store(count as u64, Relaxed);
        }
    }

    /// The number of symmetries that was last recorded, if it was [kept](Self::keeping_symmetries).
    pub(crate) fn symmetries(&self) -> Option<u64> {
        Some(self.symmetries.as_ref()?.load(Relaxed)).filter(|&count| count > 0)
    }

    /// Makes every search on this budget or a clone of it stop soon.
    pub fn cancel(&self) {
        self.shared.cancelled.store(true, Relaxed);
    }

    /// Fails once the budget is cancelled or out of time. It reads the clock, so a tight loop calls
    /// it every few thousand steps.
    ///
    /// # Errors
    /// Of the kind `Cancelled` or `GaveUp`.
    pub fn check(&self) -> Result<()> {
        if self.shared.cancelled.load(Relaxed) {
            return Err(Error::new(ErrorKind::Cancelled, "stopped before the search had finished"));
        }
        match self.clock {
            Some((start, limit)) if start.elapsed() >= limit => {
                Err(Error::gave_up(format!("gave up at the time limit of {} s", limit.as_secs_f64())))
            }
            _ => Ok(()),
        }
    }

    /// How far the search has come.
    pub fn progress(&self) -> Progress {
        locked(&self.shared.stage).progress(self.shared.done.load(Relaxed))
    }

    /// Starts a stage of `total` units of work, which are taken to be alike unless the search calls
    /// [`expect`](Self::expect).
    pub(crate) fn begin(&self, stage: &'static str, total: Option<u64>) {
        let forecast =
            if total.is_some() { Forecast::EvenPace { start: Instant::now(), skipped: 0 } } else { Forecast::Unknown };
        *locked(&self.shared.stage) = Stage { name: stage, total, forecast };
        self.shared.done.store(0, Relaxed);
    }

    /// Records that an earlier run has done the first `units` of the stage, which tell nothing of this run's pace.
    #[cfg(feature = "system")]
    pub(crate) fn skip(&self, units: u64) {
        locked(&self.shared.stage).forecast = Forecast::EvenPace { start: Instant::now(), skipped: units };
        self.shared.done.store(units, Relaxed);
    }

    /// Says that the rest of the stage should take about `time_left`, or with `None` that this is unknown.
    pub(crate) fn expect(&self, time_left: Option<Duration>) {
        locked(&self.shared.stage).forecast = match time_left {
            Some(left) => Forecast::Estimated { at: Instant::now(), left },
            None => Forecast::Unknown,
        };
    }

    /// Records `units` more of the stage as done, then [checks](Self::check) the budget.
    pub(crate) fn advance(&self, units: u64) -> Result<()> {
        self.shared.done.fetch_add(units, Relaxed);
        if let Some(listener) = &self.listener {
            listener(self.progress());
        }
        self.check()
    }

    /// Whether a work folder is open.
    pub(crate) fn keeps_work(&self) -> bool {
        #[cfg(feature = "system")]
        return self.folder.is_some();
        #[cfg(not(feature = "system"))]
        false
    }

    /// The time that remains, if there is a limit.
    pub(crate) fn time_left(&self) -> Option<Duration> {
        self.clock.map(|(start, limit)| limit.saturating_sub(start.elapsed()))
    }

    /// How many threads a search may use: at least one, and at most four for each core.
    pub(crate) fn thread_count(&self) -> usize {
        if !cfg!(feature = "threads") {
            return 1;
        }
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        if self.threads == 0 { cores } else { self.threads.min(4 * cores) }
    }

    /// Runs `lead` on this thread, and meanwhile `help` for each of the `helpers` on a thread of the pool. Returns
    /// when all have ended.
    ///
    /// If the system refuses threads, `help` is not called. So `lead` must be able to do all the work.
    #[cfg(feature = "threads")]
    pub(crate) fn with_helpers<H: Send, R>(
        &self,
        helpers: &mut [H],
        help: impl Fn(&mut H) + Sync,
        lead: impl FnOnce() -> R,
    ) -> R {
        self.shared.pool.run(|| self.thread_count(), helpers, help, lead)
    }

    /// Without threads there is no pool, and `lead` does all the work.
    #[cfg(not(feature = "threads"))]
    pub(crate) fn with_helpers<H, R>(&self, _: &mut [H], _: impl Fn(&mut H), lead: impl FnOnce() -> R) -> R {
        lead()
    }
}

impl fmt::Debug for Budget {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Budget")
            .field("time_left", &self.time_left())
            .field("memory_limit", &self.memory_limit)
            .field("threads", &self.threads)
            .finish_non_exhaustive()
    }
}
