//! Opening the user's files, or standard input.

use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use wazir::input::Encoding;
use wazir::{Board, Geometry};

use crate::failure::{Failure, Result, note, quote};

thread_local! {
    /// Whether the command that is running has opened standard input.
    static STDIN_IS_TAKEN: Cell<bool> = const { Cell::new(false) };
    /// The `--encoding` of the command that is running.
    static ENCODING: Cell<Option<Encoding>> = const { Cell::new(None) };
    /// The canonical path of each file that the command that is running has opened.
    static OPENED: RefCell<BTreeSet<PathBuf>> = const { RefCell::new(BTreeSet::new()) };
}

/// Forgets what an earlier run in this process has opened.
pub fn begin_command() {
    STDIN_IS_TAKEN.set(false);
    OPENED.take();
}

/// Whether this command reads the file at `path`, by this name or another.
pub fn is_read(path: &Path) -> bool {
    fs::canonicalize(path).is_ok_and(|canonical| OPENED.with_borrow(|opened| opened.contains(&canonical)))
}

fn record_as_read(path: &Path) {
    if let Ok(canonical) = fs::canonicalize(path) {
        OPENED.with_borrow_mut(|opened| opened.insert(canonical));
    }
}

/// Says which encoding the files have that are opened from now on. `None` is UTF-8.
pub fn set_encoding(encoding: Option<Encoding>) {
    ENCODING.set(encoding);
}

/// The encoding that was named for this command's files, if any.
pub fn encoding() -> Option<Encoding> {
    ENCODING.get()
}

/// Opens `path`, or standard input for `-`, and says what to call it in a message.
pub fn open(path: &Path) -> Result<(String, Box<dyn Read>)> {
    let (name, bytes) = open_bytes(path)?;
    match ENCODING.get() {
        Some(encoding) => Ok((name, Box::new(encoding.to_utf8(bytes)))),
        None => Ok((name, bytes)),
    }
}

fn open_bytes(path: &Path) -> Result<(String, Box<dyn Read>)> {
    if path.as_os_str() != "-" {
        let name = format!("{:?}", path.display().to_string());
        let file = if path.is_dir() { Err(io::ErrorKind::IsADirectory.into()) } else { File::open(path) };
        let file = file.map_err(|error| Failure::input(format!("cannot read {name}: {error}")))?;
        record_as_read(path);
        Ok((name, Box::new(file)))
    } else if STDIN_IS_TAKEN.replace(true) {
        Err(Failure::input("standard input is named twice, but can be read only once: put one part in a file"))
    } else {
        // On Unix this leads to the file that the shell has opened for `<`.
        record_as_read(Path::new("/dev/stdin"));
        Ok(("standard input".to_owned(), Box::new(io::stdin())))
    }
}

/// The whole text of a file.
pub fn read_text(path: &Path) -> Result<String> {
    let (name, file) = open(path)?;
    wazir::input::read_text(file).map_err(|error| Failure::input(format!("{name}: {error}")))
}

/// The graph in a file. Its notes are printed once, however many rows of a table read it.
pub fn read_graph(path: &Path, is_directed: bool) -> Result<Board> {
    let is_first_reading = !is_read(path);
    let (name, file) = open(path)?;
    let board = wazir::input::read_text(file).and_then(|text| Board::from_graph(&text, is_directed));
    let board = board.map_err(|error| Failure::input(format!("{name}: {error}")))?;
    if let Geometry::Graph(graph) = board.geometry()
        && is_first_reading
    {
        graph.notes().for_each(|text| note(format_args!("{name}: {text}")));
    }
    Ok(board)
}

/// The text of an option's lists of squares: each argument itself, or the file that `@FILE` names.
pub fn list_text(arguments: &[String]) -> Result<Option<String>> {
    let mut lists = Vec::new();
    for argument in arguments {
        lists.push(match argument.strip_prefix('@') {
            Some("") => {
                return Err(Failure::input(format!("{} names no file: write it like @holes.txt", quote(argument))));
            }
            Some(path) => read_text(Path::new(path))?,
            None => argument.clone(),
        });
    }
    // The reader of lists takes a form feed as the end of one list and the start of the next.
    Ok((!lists.is_empty()).then(|| lists.join("\u{c}")))
}
