//! On Linux, the processes that outlive the family that started them.
//!
//! This process is a subreaper, so it becomes the parent of each when its own parent ends.

use std::os::unix::process::CommandExt;
use std::process::{Child, Command};
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError, RwLock};
use std::{fs, io};

use rustix::process::{self, Pid, Signal, WaitOptions};

/// The children that are no strays: the heads of live families, and those that this process had before the first
/// family, as it can after a shell's `exec`.
static KNOWN: LazyLock<Mutex<Vec<Pid>>> = LazyLock::new(|| {
    // Where a sandbox refuses this, the process group still serves.
    let _ = process::set_child_subreaper(Some(process::getpid()));
    Mutex::new(children().into_iter().map(|child| child.pid).collect())
});

/// Starts share this lock and a sweep holds it alone, so that a new head is never taken for a stray.
static STARTING: RwLock<()> = RwLock::new(());

struct ChildProcess {
    pid: Pid,
    group: Option<Pid>,
}

fn known() -> MutexGuard<'static, Vec<Pid>> {
    KNOWN.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Starts `command` as the head of a family. It is killed if the thread that starts it ends.
#[expect(unsafe_code, reason = "a call between fork and exec")]
pub fn spawn(command: &mut Command) -> io::Result<Child> {
    let die_with_parent = || process::set_parent_process_death_signal(Some(Signal::KILL)).or(Ok(()));
    // SAFETY: it makes one system call, and neither allocates nor takes a lock.
    unsafe { command.pre_exec(die_with_parent) };

    LazyLock::force(&KNOWN);
    let _starting = STARTING.read().unwrap_or_else(PoisonError::into_inner);
    let head = command.spawn()?;
    known().push(Pid::from_child(&head));
    Ok(head)
}

/// Notes that the family of `head` has ended.
pub fn forget(head: &Child) {
    known().retain(|&pid| pid != Pid::from_child(head));
}

/// Ends the strays a generation at a time, since each hands its own children up.
pub fn end_all() {
    let _alone = STARTING.write().unwrap_or_else(PoisonError::into_inner);
    loop {
        let known = known().clone();
        let is_stray = |child: &ChildProcess| {
            !known.contains(&child.pid) && child.group.is_none_or(|group| !known.contains(&group))
        };
        let mut has_ended_any = false;
        for stray in children().into_iter().filter(is_stray) {
            if process::kill_process(stray.pid, Signal::KILL).is_ok() {
                has_ended_any |= process::waitpid(Some(stray.pid), WaitOptions::empty()).is_ok();
            }
        }
        if !has_ended_any {
            return;
        }
    }
}

fn children() -> Vec<ChildProcess> {
    let child = |entry: fs::DirEntry| {
        let pid = read_pid(entry.file_name().to_str()?)?;
        // The line is `pid (name) state parent group ...`, and a name can hold anything.
        let stat = fs::read(entry.path().join("stat")).ok()?;
        let stat = String::from_utf8_lossy(&stat);
        let mut fields = stat.rsplit(')').next()?.split_whitespace().skip(1);
        let parent = read_pid(fields.next()?)?;
        let group = read_pid(fields.next()?);
        (parent == process::getpid()).then_some(ChildProcess { pid, group })
    };
    fs::read_dir("/proc").into_iter().flatten().flatten().filter_map(child).collect()
}

/// The id of a process or a group. Linux gives -1 for the group of a process that is just ending.
fn read_pid(text: &str) -> Option<Pid> {
    let number: i32 = text.parse().ok()?;
    if number > 0 { Pid::from_raw(number) } else { None }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_positive_number_is_an_id() {
        assert_eq!(["-1", "0", "self", "1"].map(read_pid), [None, None, None, Some(Pid::INIT)]);
    }
}
