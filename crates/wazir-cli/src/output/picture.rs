//! The one picture of an answer: on the terminal, or in a file.

use std::io::{self, IsTerminal, Write};

use anstream::{AutoStream, ColorChoice};
use terminal_size::{Height, Width};
use wazir::diagram::Diagram;

use super::look::LookArgs;
use super::staged::Staged;
use super::target::Target;
use crate::failure::Result;

/// A picture that is drawn but not yet shown or saved.
#[derive(Default)]
pub struct Picture {
    /// What standard output is to show.
    text: Option<String>,
    /// The file of `--diagram`.
    file: Option<Staged>,
}

impl Picture {
    /// Draws for `target`, and for a terminal too if `beside_text` and the board fits.
    pub fn draw(
        target: Option<&Target>,
        look: &LookArgs,
        beside_text: bool,
        draw: impl FnOnce() -> wazir::Result<Diagram>,
    ) -> Result<Self> {
        look.check(target)?;
        let on_terminal = beside_text && !look.no_diagram && io::stdout().is_terminal();
        let diagram = match target {
            Some(_) => draw()?,
            None if on_terminal => match draw() {
                Ok(diagram) => diagram,
                // Nobody asked for this picture, so the answer goes without it.
                Err(_) => return Ok(Self::default()),
            },
            None => return Ok(Self::default()),
        };
        let diagram = look.apply(diagram).caption(look.caption.as_deref().unwrap_or_default());
        let in_colour = AutoStream::choice(&io::stdout()) != ColorChoice::Never;
        let text = match target {
            Some(Target::Text) => Some(diagram.text(in_colour)?),
            _ if on_terminal && fits_terminal(&diagram) => diagram.text(in_colour).ok(),
            _ => None,
        };
        let file = match target {
            Some(Target::Svg(path)) => Some(Staged::new(path, diagram.svg()?.as_bytes())?),
            Some(Target::Png(path)) => Some(Staged::new(path, &diagram.png()?)?),
            Some(Target::Pdf(path)) if look.asks_for_pages() => {
                Some(Staged::new(path, &look.pages(1)?.pdf(&[diagram])?)?)
            }
            Some(Target::Pdf(path)) => Some(Staged::new(path, &diagram.pdf()?)?),
            Some(Target::Dot(path)) => Some(Staged::new(path, diagram.dot()?.as_bytes())?),
            Some(Target::Text) | None => None,
        };
        Ok(Self { text, file })
    }

    pub fn has_text(&self) -> bool {
        self.text.is_some()
    }

    /// Prints the text, if there is any. On a console that knows no escape codes, anstream makes calls of them.
    pub fn show(&self) -> io::Result<()> {
        match &self.text {
            Some(text) => writeln!(anstream::stdout(), "{}", text.trim_end_matches('\n')),
            None => Ok(()),
        }
    }

    pub fn save(self) -> Result<()> {
        self.file.map_or(Ok(()), Staged::save)
    }
}

fn fits_terminal(diagram: &Diagram) -> bool {
    match terminal_size::terminal_size() {
        Some((Width(columns), Height(rows))) => diagram.fits(columns.into(), rows.into()),
        None => diagram.fits(80, 24),
    }
}
