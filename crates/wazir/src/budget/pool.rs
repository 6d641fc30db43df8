//! The pool of threads that a budget and its clones share.
//!
//! It starts when work is first shared, serves every later step, and ends with the budget. So a quick question starts
//! no thread, and one question never waits for the threads of another.

use std::sync::Mutex;

use rayon_core::{ThreadPool, ThreadPoolBuilder};

use super::mutex::locked;

/// Where a budget keeps its threads while they have no work.
#[derive(Default)]
pub(super) struct Pool {
    /// The threads, and the id of the process that started them.
    idle: Mutex<Option<(ThreadPool, u32)>>,
}

impl Pool {
    /// Takes out the idle threads, if there are at least `wanted`.
    fn take(&self, wanted: usize) -> Option<ThreadPool> {
        let (threads, process) = locked(&self.idle).take()?;
        if process != std::process::id() {
            // After a `fork`, the threads are in the parent alone. They can be neither used nor told to end.
            std::mem::forget(threads);
            return None;
        }
        (threads.current_num_threads() >= wanted).then_some(threads)
    }

    fn put_back(&self, threads: ThreadPool) {
        *locked(&self.idle) = Some((threads, std::process::id()));
    }

    /// Runs `lead` on this thread, and meanwhile `help` for each of the `helpers` on a thread of the pool.
    /// `most_threads` tells how many threads there may be in all, this one included.
    pub(super) fn run<H: Send, R>(
        &self,
        most_threads: impl FnOnce() -> usize,
        helpers: &mut [H],
        help: impl Fn(&mut H) + Sync,
        lead: impl FnOnce() -> R,
    ) -> R {
        if helpers.is_empty() {
            return lead();
        }
        let Some(threads) = self.take(helpers.len()).or_else(|| start_threads(helpers.len(), most_threads() - 1))
        else {
            return lead();
        };
        let result = threads.in_place_scope(|scope| {
            for helper in helpers {
                scope.spawn(|_| help(helper));
            }
            lead()
        });
        self.put_back(threads);
        result
    }
}

/// Starts at least `wanted` threads. Work tends to grow, so it starts up to twice as many if so many are `allowed`.
fn start_threads(wanted: usize, allowed: usize) -> Option<ThreadPool> {
    let count = allowed.clamp(wanted, 2 * wanted);
    ThreadPoolBuilder::new().num_threads(count).build().ok()
}

#[cfg(test)]
mod tests {
    use std::thread::{ThreadId, current};

    use super::*;
    use crate::Budget;

    /// The thread on which the one helper of `budget` runs.
    fn helper_thread(budget: &Budget) -> ThreadId {
        let mut helpers = [None];
        budget.with_helpers(&mut helpers, |id| *id = Some(current().id()), || ());
        helpers[0].unwrap()
    }

    #[test]
    fn the_threads_start_when_needed_and_last() {
        let budget = Budget::default().threads(2);
        assert_eq!(budget.with_helpers(&mut [(); 0], |()| (), || 7), 7);
        assert!(locked(&budget.shared.pool.idle).is_none());
        let first = helper_thread(&budget);
        assert_ne!(first, current().id());
        assert_eq!(helper_thread(&budget.clone()), first);
    }

    #[test]
    fn busy_threads_and_those_of_another_process_are_not_used() {
        let budget = Budget::default().threads(2);
        let mut busy = [None];
        let inner = budget.with_helpers(&mut busy, |id| *id = Some(current().id()), || helper_thread(&budget));
        assert_ne!(busy[0], Some(inner));
        locked(&budget.shared.pool.idle).as_mut().unwrap().1 += 1;
        assert_ne!(busy[0], Some(helper_thread(&budget)));
    }
}
