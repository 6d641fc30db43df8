//! The harnesses: small programs in a solution's own language, which load it and call it or run it.
//!
//! # Protocol
//!
//! A harness is started with a folder as its last argument. That folder has the files `input`, `output` and `errors`.
//! The harness reads a request on each line of its standard input, with tabs between the words:
//!
//! - `describe` writes a [`Description`] to `output`, as JSON. That of a program may list no functions, unless the
//!   word `functions` follows.
//! - `call INDEX NAME` calls that function of the description on each line of `input`, which is a JSON array of
//!   arguments. After each call it writes a line to `output`, which [`Output::of_call`](wazir::testing::Output::of_call)
//!   reads.
//! - `run ARGUMENT...` runs the program with the three files as its standard streams.
//!
//! It then prints `wazir-status N` on a line, with the exit status or minus a signal's number, and waits for the next
//! request. It may end instead, and is then started again when it is needed.

use serde::Deserialize;
use wazir::testing::Signature;

pub const PYTHON: &str = include_str!("harness.py");
pub const JAVASCRIPT: &str = include_str!("harness.cjs");
/// The file that `harness.cjs` requires as `functions.cjs`.
pub const JAVASCRIPT_FUNCTIONS: &str = include_str!("functions.cjs");
pub const JAVA: &str = include_str!("Harness.java");

/// What begins the line with which a harness ends a request.
pub const STATUS_PREFIX: &str = "wazir-status ";

/// What a harness sees in a solution.
#[derive(Deserialize)]
pub struct Description {
    /// It reads its standard input or its arguments.
    pub is_program: bool,
    /// The harness can run it as a program. Otherwise it needs a process of its own for each run.
    pub can_rerun: bool,
    /// In Java, the class whose `main` starts it.
    pub main_class: Option<String>,
    pub functions: Vec<Signature>,
}
