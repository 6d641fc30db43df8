//! The many pictures of `--input`, `--all` and `--report`: one PDF, or a file for each.

use std::fs;
use std::path::Path;

use wazir::Budget;
use wazir::diagram::Diagram;

use super::file_names::file_names;
use super::look::LookArgs;
use super::staged::{Staged, require_replaceable};
use super::target::Target;
use crate::failure::{Failure, Result, note};

/// The most pictures of one run.
pub const MOST_PICTURES: usize = 5000;

pub struct Gallery<'a> {
    target: &'a Target,
    look: &'a LookArgs,
    /// The caption where the user gives none.
    caption: &'static str,
    /// The name or number of each picture.
    names: Vec<String>,
    /// Whether any of `names` comes from the data, so that the user has not chosen the files.
    has_names_from_data: bool,
    diagrams: Vec<Diagram>,
    /// No further file is begun once this has run out.
    budget: Budget,
}

impl<'a> Gallery<'a> {
    /// An empty gallery for the pictures of the option `source`, if `target` can hold many.
    pub fn new(target: &'a Target, look: &'a LookArgs, source: &str) -> Result<Self> {
        look.check(Some(target))?;
        if !target.holds_many() {
            return Err(Failure::input(format!(
                "{source} draws many pictures: name a PDF, or put {{}} for each one's name or number in the name of an SVG or PNG"
            )));
        }
        let caption = if matches!(target, Target::Pdf(_)) { Diagram::NUMBERED_CAPTION } else { "" };
        Ok(Self {
            target,
            look,
            caption,
            names: Vec::new(),
            has_names_from_data: false,
            diagrams: Vec::new(),
            budget: Budget::default(),
        })
    }

    pub fn within(self, budget: &Budget) -> Self {
        Self { budget: budget.clone(), ..self }
    }

    pub fn with_caption(self, caption: &'static str) -> Self {
        Self { caption, ..self }
    }

    /// Adds a picture whose `name` comes from the data, such as a pupil's. Its caption may have `{}`, `{title}` and
    /// the `fields` by their names.
    pub fn add(&mut self, name: String, fields: &[(&str, String)], diagram: Diagram) -> Result<()> {
        self.has_names_from_data = true;
        self.push(name, fields, diagram)
    }

    /// As [`add`](Self::add), for a picture that has only its place in a list.
    pub fn add_numbered(&mut self, number: usize, fields: &[(&str, String)], diagram: Diagram) -> Result<()> {
        self.push(number.to_string(), fields, diagram)
    }

    fn push(&mut self, name: String, fields: &[(&str, String)], diagram: Diagram) -> Result<()> {
        if self.diagrams.len() == MOST_PICTURES {
            return Err(too_many());
        }
        let template = self.look.caption.as_deref().unwrap_or(self.caption);
        self.diagrams.push(self.look.apply(diagram).caption_from(template, &name, fields));
        self.names.push(name);
        Ok(())
    }

    pub fn save(self) -> Result<()> {
        if self.diagrams.is_empty() {
            note("there is nothing to draw, so no file was written");
            return Ok(());
        }
        match self.target {
            Target::Pdf(path) => {
                let pdf = self.look.pages(self.diagrams.len())?.pdf(&self.diagrams)?;
                Staged::new(path, &pdf)?.save()
            }
            Target::Svg(pattern) => self.save_each(pattern, |diagram| diagram.svg().map(String::into_bytes)),
            Target::Png(pattern) => self.save_each(pattern, Diagram::png),
            Target::Dot(pattern) => self.save_each(pattern, |diagram| diagram.dot().map(String::into_bytes)),
            Target::Text => Ok(()),
        }
    }

    /// Writes a file for each picture, or none at all if one of them may not be written.
    fn save_each(&self, pattern: &Path, render: impl Fn(&Diagram) -> wazir::Result<Vec<u8>>) -> Result<()> {
        let paths = file_names(pattern, &self.names);
        let may_replace = self.look.force || !self.has_names_from_data;
        for path in &paths {
            require_replaceable(path)?;
            if !may_replace && fs::symlink_metadata(path).is_ok() {
                return Err(Failure::input(format!(
                    "{:?} exists, and its name comes from the data, so no picture was written: name another folder, \
                     or add --force to replace it",
                    path.display().to_string()
                )));
            }
        }
        for (path, diagram) in paths.iter().zip(&self.diagrams) {
            let bytes = render(diagram)?;
            self.budget.check()?;
            let staged = Staged::new(path, &bytes)?;
            if may_replace { staged.save()? } else { staged.save_as_new()? }
        }
        Ok(())
    }
}

pub fn too_many() -> Failure {
    Failure::input(format!("one run draws at most {MOST_PICTURES} pictures: ask for fewer, or leave out --diagram"))
}
