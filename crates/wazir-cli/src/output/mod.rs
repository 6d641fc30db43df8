//! The format that is asked for, and the picture around an answer.

mod file_names;
mod gallery;
mod look;
mod picture;
mod staged;
mod target;

use std::io::{self, IsTerminal, Write};

use clap::builder::{PossibleValuesParser, TypedValueParser};

pub use gallery::{Gallery, MOST_PICTURES, too_many};
pub use look::LookArgs;
pub use picture::Picture;
pub use staged::{Staged, require_replaceable};
pub use target::Target;
use wazir::Notation;
use wazir::diagram::Diagram;
pub use wazir::query::Format;

use crate::failure::Result;
use crate::session::Session;

#[derive(clap::Args)]
#[command(next_help_heading = "Output")]
pub struct OutputArgs {
    /// text, json or csv; also grid for a route, grid or fen for a placement, dot, graphml or dimacs for a graph, and junit for a test
    #[arg(long, value_parser = formats(), default_value = "text", ignore_case = true, hide_possible_values = true)]
    pub format: Format,
    /// Draw the answer to FILE.svg, FILE.png or FILE.pdf, on a graph to FILE.dot, or as text for -
    #[arg(long, value_name = "FILE", value_parser = Target::parse)]
    pub diagram: Option<Target>,
    /// What to print when there is none, such as -1
    #[arg(long, value_name = "TEXT", default_value = "none", allow_hyphen_values = true)]
    pub none: String,
    #[command(flatten)]
    pub look: LookArgs,
}

impl OutputArgs {
    /// Refuses a format other than text, JSON, CSV and `extra`. Call it before a long search.
    pub fn allow(&self, extra: &[Format]) -> Result<()> {
        self.look.check(self.diagram.as_ref())?;
        Ok(self.format.require(extra)?)
    }

    /// The picture as text for standard error, unless standard output shows it or it is turned off.
    pub fn board_for_a_note(&self, diagram: &Diagram) -> Option<String> {
        let is_on_terminal = self.format == Format::Text && io::stdout().is_terminal();
        if is_on_terminal || self.look.no_diagram || matches!(self.diagram, Some(Target::Text)) {
            return None;
        }
        Some(diagram.text(false).ok()?.trim_end().to_owned())
    }

    /// Draws the picture that is wanted, if any, around whatever `print` writes. A file is replaced only once all
    /// else has worked. If the answer `is_grid`, a terminal shows only the board, which has the same numbers.
    pub fn with_picture(
        &self,
        session: &mut Session,
        is_grid: bool,
        draw: impl FnOnce(&Notation) -> wazir::Result<Diagram>,
        print: impl FnOnce(&mut Session) -> Result<()>,
    ) -> Result<()> {
        let target = self.diagram.as_ref();
        let picture = Picture::draw(target, &self.look, self.format == Format::Text, || draw(&session.notation))?;
        let board_replaces_answer =
            is_grid && picture.has_text() && !self.look.hide_answer && !matches!(target, Some(Target::Text));
        let show_and_print = || -> Result<()> {
            picture.show()?;
            if !board_replaces_answer {
                print(session)?;
            }
            Ok(session.out.flush()?)
        };
        let printed = show_and_print();
        match &printed {
            Err(failure) if failure.status() != 0 => {}
            // Status 0 is a reader that has closed the pipe, which is no reason to lose the picture.
            _ => picture.save()?,
        }
        printed
    }
}

/// The parser of `--format`.
pub fn formats() -> impl TypedValueParser<Value = Format> {
    let named = |name: String| Format::ALL.iter().copied().find(|format| format.name().eq_ignore_ascii_case(&name));
    PossibleValuesParser::new(Format::ALL.iter().map(|format| format.name()))
        .map(move |name| named(name).unwrap_or(Format::Text))
}
