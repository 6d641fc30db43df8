//! Numbered tasks, shared among threads.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use crate::{Budget, Result};

/// Runs `work` for each task in `0..tasks`. The calling thread has the first of the `workspaces`, and each of the others
/// goes to a thread of the `budget`'s pool.
///
/// Tasks are handed out in order to whichever thread is free. The first error stops the rest.
pub(crate) fn spread<W: Send>(
    workspaces: &mut [W],
    tasks: usize,
    budget: &Budget,
    work: impl Fn(&mut W, usize) -> Result<()> + Sync,
) -> Result<()> {
    let next_task = AtomicUsize::new(0);
    let first_error = OnceLock::new();
    let take_tasks = |workspace: &mut W| {
        while first_error.get().is_none() {
            let task = next_task.fetch_add(1, Ordering::Relaxed);
            if task >= tasks {
                break;
            }
            if let Err(error) = work(workspace, task) {
                first_error.get_or_init(|| error);
            }
        }
    };
    let threads = workspaces.len().min(tasks.max(1));
    let (own, others) = workspaces[..threads].split_first_mut().expect("at least one workspace");
    budget.with_helpers(others, take_tasks, || take_tasks(own));
    first_error.into_inner().map_or(Ok(()), Err)
}
