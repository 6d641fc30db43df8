//! Writing items with a separator between them.

use std::io::{self, Write};

use crate::{Notation, Square};

/// Writes `items` with `separator` between them.
pub(super) fn join<W: Write, T>(
    out: &mut W,
    items: impl IntoIterator<Item = T>,
    separator: &str,
    mut write: impl FnMut(&mut W, T) -> io::Result<()>,
) -> io::Result<()> {
    for (index, item) in items.into_iter().enumerate() {
        if index > 0 {
            out.write_all(separator.as_bytes())?;
        }
        write(out, item)?;
    }
    Ok(())
}

/// Writes `squares` with `separator` between them. `append` writes each, as [`Notation::write_word_to`] does.
pub(super) fn join_squares(
    out: &mut impl Write,
    squares: impl Iterator<Item = Square>,
    separator: &str,
    notation: &Notation,
    append: impl Fn(&Notation, Square, &mut Vec<u8>),
) -> io::Result<()> {
    let mut text = Vec::new();
    join(out, squares, separator, |out, square| {
        text.clear();
        append(notation, square, &mut text);
        out.write_all(&text)
    })
}
