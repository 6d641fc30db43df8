//! What a count that stops short says: how far it got, and what would finish it.

use crate::error::Shortage;
use crate::{Budget, Error, ErrorKind};

/// How to say how much of a stage is done.
#[derive(Clone, Copy)]
pub(crate) enum Measure {
    /// As in "3 of 40 steps", with this plural.
    Units(&'static str),
    /// As in "8% of the joining", with this name.
    PercentOf(&'static str),
}

/// Adds the progress of the present stage, and advice, to an `error` that gave up or was cancelled.
pub(crate) fn explain(error: Error, measure: Measure, budget: &Budget) -> Error {
    let progress = budget.progress();
    let Some(total) = progress.total else { return error };
    if !matches!(error.kind(), ErrorKind::GaveUp | ErrorKind::Cancelled) {
        return error;
    }
    #[cfg(feature = "system")]
    if budget.folder().is_some_and(|folder| folder.is_worker()) {
        // The coordinator explains it for all its workers.
        return error;
    }
    let mut words = match measure {
        Measure::Units(units) => format!(", after {} of {total} {units}", progress.done),
        Measure::PercentOf(stage) => format!(", after {}% of {stage}", (100 * progress.done / total.max(1)).min(99)),
    };
    let lacks_memory = error.shortage() == Some(Shortage::Memory);
    if let Some(left) = progress.time_left.filter(|_| !lacks_memory) {
        words += &format!("; at that pace the rest takes about {}", write_time(left.as_secs_f64()));
    }
    #[cfg(feature = "system")]
    {
        words += &match budget.folder() {
            Some(_) if lacks_memory => String::new(),
            Some(folder) => format!("; the same count goes on from the work in {}", folder.files.name()),
            None if lacks_memory => {
                "; allow more memory, or count with --work-dir, which moves the states to disk".into()
            }
            None if error.kind() == ErrorKind::Cancelled => "; a count with --work-dir keeps its work".into(),
            None => "; allow more time, or count with --work-dir, which keeps the work for the next run".into(),
        };
    }
    error.followed_by(&words)
}

/// A rough time, such as `40 s` or `3 days`.
pub(super) fn write_time(seconds: f64) -> String {
    let units = [(31_557_600.0, "years"), (86_400.0, "days"), (3600.0, "hours"), (60.0, "minutes")];
    let (size, unit) = units.into_iter().find(|(size, _)| seconds >= 2.0 * size).unwrap_or((1.0, "s"));
    let number = (seconds / size).round() as u64;
    format!("{} {unit}", number.max(1))
}
