//! A file with a question on each line.
//!
//! | file | job |
//! |---|---|
//! | `stream` | goes through the input, and hands over the replies in order |
//! | `round`, `blocks` | what one read brings, and its parts, which the threads share |
//! | `layout` | the general reader, which finds the header and the separator, and alone says what is an error |
//! | `case` | a question, and how the fields of a record make one |
//! | `scanner`, `digits` | the fast reader of valid records, which is tested against `layout` |
//! | `worker` | the loop that scans and answers |

mod blocks;
mod case;
mod digits;
mod layout;
mod round;
mod scanner;
mod stream;
mod worker;

pub use case::{Case, Fields};
pub use stream::{Batch, Reply};
