//! `--input`: a question on each line, an answer on each line.

mod field;
mod memo;
mod pictures;
mod reply;

use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use reply::LineFormat;
pub use reply::Reply;
use wazir::Position;
use wazir::input::{self, Batch, Case, Fields};

use crate::failure::{Failure, Result, note};
use crate::files::open;
use crate::output::{Gallery, OutputArgs};
use crate::session::Session;

#[derive(clap::Args)]
#[command(next_help_heading = "Many questions")]
pub struct BatchArgs {
    /// Read a question from each line of FILE, or of standard input for -
    #[arg(long, value_name = "FILE")]
    pub input: Option<PathBuf>,
    /// Ignore the first N lines, such as a judge's case count
    #[arg(long, value_name = "N", requires = "input")]
    skip: Option<u64>,
    /// Print "error" for a bad line and go on
    #[arg(long, requires = "input")]
    keep_going: bool,
}

impl BatchArgs {
    /// Answers each line of `--input`. `answerer` makes a function for each thread, which calls one
    /// method of the [`Reply`]. `key` names the answer in JSON and CSV.
    pub fn run<A: FnMut(&Case, Reply) -> wazir::Result<()> + Send>(
        &self,
        session: &mut Session,
        output: &OutputArgs,
        position: &Position,
        (fields, key): (Fields, &str),
        answerer: impl Fn() -> A,
    ) -> Result<()> {
        output.allow(&[])?;
        let path =
            self.input.as_deref().ok_or_else(|| Failure::input("give the question's squares, or --input FILE"))?;
        let gallery =
            output.diagram.as_ref().map(|target| Gallery::new(target, &output.look, "--input")).transpose()?;
        let (name, file) = open(path)?;
        let format = &LineFormat::new(output, fields, key);
        let batch = Batch::new(position.board(), &session.notation, fields).skip(self.skip.unwrap_or(0));
        // On Unix this leads to the file that the shell has opened for `<`.
        let source = if path.as_os_str() == "-" { Path::new("/dev/stdin") } else { path };
        let batch = batch.read_ahead(source.is_file());
        let bad_lines = match gallery {
            None => self.answer(session, &batch, file, format, answerer)?,
            Some(gallery) => {
                let input = pictures::read_whole(&name, file)?;
                let cases = pictures::cases(&batch, &input)?;
                let bad_lines = self.answer(session, &batch, Box::new(&input[..]), format, answerer)?;
                pictures::draw(session, position, fields, &cases, gallery)?;
                bad_lines
            }
        };
        match bad_lines {
            0 => Ok(()),
            1 => Err(Failure::input("1 line had an error")),
            count => Err(Failure::input(format!("{count} lines had errors"))),
        }
    }

    /// Prints the answers, and returns how many lines were bad.
    fn answer<A: FnMut(&Case, Reply) -> wazir::Result<()> + Send>(
        &self,
        session: &mut Session,
        batch: &Batch,
        file: Box<dyn Read + '_>,
        format: &LineFormat,
        answerer: impl Fn() -> A,
    ) -> Result<u64> {
        let out = &mut session.out;
        let mut bad_lines = 0;
        out.write_all(&format.header())?;
        out.flush()?;
        let answerer = || {
            let mut answer = answerer();
            let mut writer = format.writer();
            #[inline(always)]
            move |case: &Case, line: &mut Vec<u8>| writer.write(case, line, &mut answer)
        };
        batch.run(file, answerer, |reply| {
            match reply {
                input::Reply::Answers(answers) => out.write_all(answers)?,
                input::Reply::BadLine(error) if !self.keep_going => return Err(Failure::from(error)),
                input::Reply::BadLine(error) => {
                    note(format_args!("error: {error}"));
                    bad_lines += 1;
                    out.write_all(&format.error(&error.to_string()))?;
                }
            }
            Ok(out.flush()?)
        })?;
        Ok(bad_lines)
    }
}
