//! The hot loop: answering a run of lines that need nothing but their own fields.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::case::{Case, Columns, Role};
use super::scanner::Scanner;
use crate::{Notation, Result};

/// How many lines are read before they are answered.
const GROUP: usize = 256;

/// One thread's answering function, and its room to read lines.
pub(super) struct Worker<A> {
    pub(super) answer: A,
    /// The questions of the latest group of lines.
    cases: [Case; GROUP],
}

/// How far a run of lines has been answered.
#[derive(Clone, Copy, Default)]
pub(super) struct Done {
    pub(super) bytes: usize,
    pub(super) lines: u64,
}

impl<A: FnMut(&Case, &mut Vec<u8>) -> Result<()>> Worker<A> {
    pub(super) fn new(answer: A) -> Self {
        Self { answer, cases: [Case::new(Notation::default()); GROUP] }
    }

    /// Answers the lines at the start of `text` until one is anything but a valid question, or the
    /// `answers` are longer than `room`, which another thread may lower.
    pub(super) fn run(
        &mut self,
        text: &[u8],
        columns: &Columns,
        separator: u8,
        answers: &mut Vec<u8>,
        room: &AtomicUsize,
    ) -> Done {
        // The scanner knows no other names.
        if !columns.notation.has_usual_names() {
            return Done::default();
        }
        let bare = Scanner::<true>::new(columns, separator);
        let any = Scanner::<false>::new(columns, separator);
        let roles = &columns.roles[..];
        // Scans the lines after those that are `done` into `cases`, and returns their number.
        let scan = |cases: &mut [Case], done: &mut Done| {
            // The bare scanner takes lines for as long as it can, and the other scanner the rest.
            let count = match roles {
                [Role::Start] => fill(
                    cases,
                    text,
                    done,
                    #[inline(always)]
                    move |text, case| bare.scan_everyday::<false>(text, case),
                ),
                [Role::Start, Role::Rows, Role::Columns] => fill(
                    cases,
                    text,
                    done,
                    #[inline(always)]
                    move |text, case| bare.scan_everyday::<true>(text, case),
                ),
                _ => fill(
                    cases,
                    text,
                    done,
                    #[inline(always)]
                    move |text, case| bare.scan(roles, text, case),
                ),
            };
            let more = fill(
                &mut cases[count..],
                text,
                done,
                #[inline(always)]
                move |text, case| any.scan(roles, text, case),
            );
            count + more
        };
        let mut done = Done::default();
        // Reading and answering take turns, since together they need more registers than a processor has.
        loop {
            let before = done;
            let scanned = scan(&mut self.cases, &mut done);
            let answered = self.answer_all(scanned, answers, room);
            if answered < scanned {
                // This is rare, so the lines are read again to find where the answered ones end.
                done = before;
                scan(&mut self.cases[..answered], &mut done);
            }
            if answered < GROUP {
                return done;
            }
        }
    }

    /// Answers the first `count` of the scanned lines, and returns how many it could.
    #[inline(never)]
    fn answer_all(&mut self, count: usize, answers: &mut Vec<u8>, room: &AtomicUsize) -> usize {
        let mut cases = self.cases[..count].iter();
        let is_unanswered = |case| answers.len() >= room.load(Relaxed) || (self.answer)(case, answers).is_err();
        cases.position(is_unanswered).unwrap_or(count)
    }
}

/// Scans the lines of `text` after those that are `done` into `cases`, adds them to `done`, and returns their number.
#[inline(never)]
fn fill<'t>(
    cases: &mut [Case],
    text: &'t [u8],
    done: &mut Done,
    scan: impl Fn(&'t [u8], &mut Case) -> Option<&'t [u8]>,
) -> usize {
    let mut rest = &text[done.bytes..];
    let mut count = 0;
    for case in cases {
        let Some(end) = scan(rest, case) else { break };
        rest = match end {
            // The usual cases, in which the next line is not empty.
            [b'\n', b' '..=u8::MAX, ..] => &end[1..],
            [b'\r', b'\n', b' '..=u8::MAX, ..] => &end[2..],
            _ if !matches!(end, [b'\n' | b'\r', ..]) => break,
            // Python on Windows leaves an empty line after each row.
            _ if matches!(after_break(end), [b'\n' | b'\r', ..]) => {
                done.lines += 1;
                after_break(after_break(end))
            }
            _ => after_break(end),
        };
        count += 1;
    }
    done.bytes = text.len() - rest.len();
    done.lines += count as u64;
    count
}

/// What follows the line break at the start of `text`.
#[inline(always)]
pub(super) fn after_break(text: &[u8]) -> &[u8] {
    match text {
        [b'\r', b'\n', rest @ ..] | [_, rest @ ..] => rest,
        [] => text,
    }
}
