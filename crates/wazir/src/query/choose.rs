//! Which question a command asks, and refusing whatever is given that this question would not use.
//!
//! A name here is a parameter's, or a flag's with `_` for `-`.

use super::question::Question;
use crate::{Error, Result};

impl Question {
    /// The question that `command` asks, where `is_given` tells which flags and parameters it has.
    ///
    /// ```
    /// use wazir::query::Question;
    ///
    /// assert_eq!(Question::find("tour", |name| name == "count"), Some(Question::COUNT_TOURS));
    /// assert_eq!(Question::find("distance", |name| name == "from"), Some(Question::DISTANCES));
    /// assert_eq!(Question::find("dance", |_| true), None);
    /// ```
    pub fn find(command: &str, is_given: impl Fn(&str) -> bool) -> Option<Self> {
        let has_its_flags = |question: &Self| question.flag_names().all(|flag| is_given(&flag));
        // The most flags win. Among equals, a question that has all it needs wins, and then the one that needs most.
        let closeness = |question: &Self| {
            let is_complete = question.needs.iter().all(|needed| is_given(needed.name()));
            (question.flags().count(), is_complete, question.needs.len())
        };
        Self::of_command(command).filter(has_its_flags).max_by_key(closeness)
    }

    /// Checks that nothing is given in vain. `is_given` is asked about each flag and parameter that only the other
    /// questions of this command use. [`Query::run`](super::Query::run) does the same for a work folder.
    ///
    /// ```
    /// use wazir::query::Question;
    ///
    /// assert!(Question::COUNT_TOURS.refuse_unused(|name| name == "closed").is_ok());
    /// assert!(Question::COUNT_TOURS.refuse_unused(|name| name == "size").is_err());
    /// ```
    ///
    /// # Errors
    /// If one of them is given.
    pub fn refuse_unused(&self, is_given: impl Fn(&str) -> bool) -> Result<()> {
        let flags = Self::of_command(self.command()).flat_map(|question| question.flag_names());
        let parameters = Self::of_command(self.command()).flat_map(|question| question.parameters());
        let mut names = flags.chain(parameters.map(|parameter| parameter.name().to_owned()));
        match names.find(|name| !self.uses(name) && is_given(name)) {
            Some(name) => Err(self.refusal_of(&name)),
            None => Ok(()),
        }
    }

    /// Refuses a work folder, unless this question keeps its work in one.
    ///
    /// Its message names no other question, so that a program which only runs a query need not hold them all.
    #[cfg(feature = "system")]
    pub(super) fn refuse_work_dir(&self) -> Result<()> {
        if self.keeps_work {
            return Ok(());
        }
        Err(Error::input(format!(
            "`{}` does not use --work-dir, which is for counts of tours, placements, covers, colourings and simple \
             walks: leave it out",
            self.title()
        )))
    }

    /// The questions that `command` can ask.
    pub(super) fn of_command(command: &str) -> impl Iterator<Item = Self> {
        Self::ALL.iter().copied().filter(move |question| question.command() == command)
    }

    fn flag_names(&self) -> impl Iterator<Item = String> + use<> {
        self.flags().map(|flag| flag.replace('-', "_"))
    }

    fn uses(&self, name: &str) -> bool {
        self.flag_names().any(|flag| flag == name) || self.parameters().any(|parameter| parameter.name() == name)
    }

    /// Says that this question does not use `name`, and which of its command's questions do.
    fn refusal_of(&self, name: &str) -> Error {
        let users: Vec<Self> = Self::of_command(self.command()).filter(|question| question.uses(name)).collect();
        let has_list = |question: &Self| question.needs.iter().any(|needed| needed.name() == "list");
        let unfit = if name == "list" { self.flags().next() } else { Some(name) };
        if let Some(unfit) = unfit.filter(|_| name == "list" || has_list(self) && !users.iter().any(has_list)) {
            let unfit = unfit.replace('_', "-");
            return Error::input(format!(
                "a list asks for just its pieces, with none attacking another, so it does not go with --{unfit}: \
                 leave that out, or name one piece"
            ));
        }
        // The command line takes a needed parameter by its place, and its help writes that in capitals.
        let is_needed = users.iter().flat_map(|user| user.needs).any(|needed| needed.name() == name);
        let is_positional = is_needed && !users.iter().any(|user| user.flags().any(|flag| flag == name));
        let spelled = if is_positional { name.to_uppercase() } else { format!("--{}", name.replace('_', "-")) };
        let mut titles: Vec<String> = users.iter().map(|user| format!("`{}`", user.title())).collect();
        titles.dedup();
        Error::input(format!("`{}` does not use {spelled}: leave it out, or ask {}", self.title(), titles.join(" or ")))
    }
}
