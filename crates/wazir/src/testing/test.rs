//! A test's options, and the ways to run it.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

use super::asking::{Caller, Format, probe_function, probe_program};
use super::case::Case;
use super::domain::Domain;
use super::oracle::{Oracle, Subject};
use super::plan::{Plan, PlanSize};
use super::probes;
use super::report::{TestReport, Verdict};
use super::signature::{self, Signature};
use super::sitting::{Rules, sit};
use super::solution::{Call, Ending, Function, Output, Program};
use crate::error::quote;
use crate::{Budget, Error, Mover, Notation, Position, Result, Square};

/// A question, and how to put it to a solution.
#[derive(Clone, Debug)]
#[must_use]
pub struct Test {
    subject: Subject,
    notation: Notation,
    like: Option<String>,
    template: Option<String>,
    amounts: RangeInclusive<i64>,
    from: Option<Square>,
    seed: u64,
    rules: Rules,
}

impl Test {
    /// A test of [`Board::shift`](crate::Board::shift). Its squares are written like `2b`.
    pub fn shift(position: impl Into<Position>) -> Self {
        Self::new(Subject::Shift(position.into()))
    }

    /// A test of [`Mover::moves`]. A solution may list them in any order.
    pub fn moves(mover: &Mover) -> Self {
        Self::new(Subject::Moves(mover.clone()))
    }

    /// A test of [`Mover::count_moves`].
    pub fn count_moves(mover: &Mover) -> Self {
        Self::new(Subject::CountMoves(mover.clone()))
    }

    /// A test of [`Mover::distance`].
    pub fn distance(mover: &Mover) -> Self {
        Self::new(Subject::Distance(mover.clone()))
    }

    /// A test of [`Mover::path`]. Any shortest route is right.
    pub fn path(mover: &Mover) -> Self {
        Self::new(Subject::Path(mover.clone()))
    }

    fn new(subject: Subject) -> Self {
        Self {
            notation: Notation::for_board(subject.position().board()),
            subject,
            like: None,
            template: None,
            amounts: i32::MIN.into()..=i32::MAX.into(),
            from: None,
            seed: 0,
            rules: Rules::default(),
        }
    }

    /// Says what a pair of numbers means, in a case and in an answer. If it writes pairs, so do the cases.
    pub fn notation(self, notation: Notation) -> Self {
        Self { notation, ..self }
    }

    /// Writes the squares of a case in the form of the square `example`: `c2`, `2c`, `3,2` or `3 2`.
    pub fn like(self, example: impl Into<String>) -> Self {
        Self { like: Some(example.into()), ..self }
    }

    /// The text that a program reads for one case, such as `{start} {rows} {columns}`.
    pub fn case(self, template: impl Into<String>) -> Self {
        Self { template: Some(template.into()), ..self }
    }

    /// The rows and columns of a shift. The default is all that fit 32 bits.
    pub fn amounts(self, amounts: RangeInclusive<i64>) -> Self {
        Self { amounts, ..self }
    }

    /// Starts every distance or path on `square`. A solution is then given the goal alone.
    pub fn from(self, square: Square) -> Self {
        Self { from: Some(square), ..self }
    }

    /// Draws other large cases. The default is 0.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// The solution's own text for "there is none". `none`, `-1`, `null` and the like are always understood.
    pub fn none(mut self, text: impl Into<String>) -> Self {
        self.rules.own_none = Some(text.into());
        self
    }

    /// How long one case may take, besides the time to start. The default is one second.
    pub fn timeout(mut self, timeout: Duration) -> Self {
        self.rules.timeout = timeout;
        self
    }

    /// Gives the full plan of shifts even to a program that must be started for each.
    pub fn thorough(mut self, thorough: bool) -> Self {
        self.rules.is_thorough = thorough;
        self
    }

    /// Fails an answer that is not in the case's own notation.
    pub fn strict(mut self, strict: bool) -> Self {
        self.rules.is_strict = strict;
        self
    }

    /// Tries every planned case even after a failure, so that [`TestReport::passed`] is a true score.
    pub fn score(mut self, score: bool) -> Self {
        self.rules.is_scored = score;
        self
    }

    /// Tests a closure. Its result is read as text, and a panic fails its case. Nothing can stop a closure that
    /// never returns.
    ///
    /// # Errors
    /// If the options make no sense, if the budget runs out, or if the closure never gives an answer that can be read.
    pub fn function<T: Display>(&self, mut function: impl FnMut(&Case) -> T, budget: &Budget) -> Result<TestReport> {
        let mut call_once = |case: &Case| match catch_unwind(AssertUnwindSafe(|| function(case).to_string())) {
            Ok(text) => Output { text, ending: Ending::Finished },
            Err(panic) => {
                let words = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref().copied());
                let ending = Ending::Crashed(format!("panic: {}", words.unwrap_or("no message")));
                Output { text: String::new(), ending }
            }
        };
        let call = move |lists: &[&[Case]], _| {
            let mut call_list =
                |cases: &[Case]| cases.iter().take_while(|_| budget.check().is_ok()).map(&mut call_once).collect();
            lists.iter().map(|cases| call_list(cases)).collect()
        };
        let caller =
            Caller { name: "function".to_owned(), splits_pairs: false, advice: String::new(), call: Box::new(call) };
        let report = sit(&self.domain()?, &self.rules, budget, |probing| probe_function(caller, probing))?;
        // A caller that looks only at `failure` must not take these for a pass.
        match report.verdict {
            Verdict::NotRun(reason) => Err(Error::input(reason)),
            _ => report.finished(),
        }
    }

    /// The index of the solution among a file's `functions`: the one named `wanted`, or else the only one whose
    /// parameters fit a case and that no other calls.
    ///
    /// # Errors
    /// If there is none, or several.
    pub fn choose_function(&self, functions: &[Signature], wanted: Option<&str>) -> Result<usize> {
        signature::choose(functions, wanted, &any_case(&self.domain()?))
    }

    /// Tests a `function` that has this `signature`.
    ///
    /// # Errors
    /// If the options make no sense, or if the test is cancelled.
    pub fn run_function(
        &self,
        signature: &Signature,
        function: &mut dyn Function,
        budget: &Budget,
    ) -> Result<TestReport> {
        let domain = self.domain()?;
        if let Err(misfit) = self.choose_function(std::slice::from_ref(signature), Some(&signature.name)) {
            return self.not_run(misfit.to_string(), budget);
        }
        let splits_pairs = signature.splits_pairs(&any_case(&domain)).unwrap_or(false);
        let call = move |lists: &[&[Case]], timeout| {
            let calls =
                |cases: &&[Case]| -> Vec<Call> { cases.iter().map(|case| case.arguments(splits_pairs)).collect() };
            function.call(&Vec::from_iter(lists.iter().map(calls)), timeout)
        };
        let advice = if signature.uses.is_empty() {
            ""
        } else {
            "\nIf another function is the solution, name it with --function"
        };
        let caller =
            Caller { name: signature.name.clone(), splits_pairs, advice: advice.to_owned(), call: Box::new(call) };
        sit(&domain, &self.rules, budget, |probing| probe_function(caller, probing))
    }

    /// Tests a `program`, in whichever layout it reads.
    ///
    /// # Errors
    /// If the options or its arguments make no sense, or if the test is cancelled.
    pub fn run_program(&self, program: &mut dyn Program, budget: &Budget) -> Result<TestReport> {
        let domain = self.domain()?;
        for argument in program.arguments() {
            any_case(&domain).check_template(argument)?;
        }
        sit(&domain, &self.rules, budget, |probing| probe_program(program, &self.format(), probing))
    }

    /// The report on a solution that cannot be built or started, for this `reason`.
    ///
    /// # Errors
    /// If the options make no sense, or if the test is cancelled.
    pub fn not_run(&self, reason: String, budget: &Budget) -> Result<TestReport> {
        sit(&self.domain()?, &self.rules, budget, |_| Ok(super::asking::Probed::Refused(reason)))
    }

    /// The input and the right output of each case that a program gets if it is started for each.
    ///
    /// # Errors
    /// If the options make no sense, or if the budget runs out.
    pub fn written_cases(&self, budget: &Budget) -> Result<Vec<(String, String)>> {
        let domain = self.domain()?;
        let format = self.format();
        let mut oracle = Oracle::new(&self.subject, budget);
        let probes: Vec<Case> = probes::choose(&domain, &mut oracle)?.iter().map(|probe| probe.case).collect();
        let size = if self.rules.is_thorough { PlanSize::FULL } else { PlanSize::SHORT };
        let mut written = Vec::new();
        for case in Plan::new(&domain, size, &probes, &mut oracle)?.cases {
            let answer = match oracle.answer(&case)? {
                super::oracle::Answer::None => self.rules.own_none.as_deref().unwrap_or("none").to_owned(),
                answer => answer.write(&case.notation).replace(',', format.pair_separator.unwrap_or(",")),
            };
            written.push((format.write(&case), answer + "\n"));
        }
        Ok(written)
    }

    /// Checks the options, which every other method does too.
    ///
    /// # Errors
    /// If they make no sense.
    pub fn check(&self) -> Result<()> {
        self.domain().map(drop)
    }

    fn domain(&self) -> Result<Domain<'_>> {
        self.subject.position().board().require_squares("a test of a solution")?;
        let first = self.amounts.start();
        let last = self.amounts.end();
        if first > last {
            return Err(Error::input(format!("there are no amounts from {first} to {last}: give the least first")));
        }
        if self.rules.timeout.is_zero() {
            return Err(Error::input("no case can be answered in no time: give a timeout such as 1 or 0.5 seconds"));
        }
        let notation = self.case_notation()?;
        let domain = Domain {
            subject: &self.subject,
            notation,
            amounts: self.amounts.clone(),
            from: self.from,
            seed: self.seed,
        };
        if self.from.is_some() && !self.subject.has_goal() {
            return Err(Error::input("only a test of distance or path can have a fixed start"));
        }
        if let Some(from) = self.from.filter(|&from| !domain.is_empty(from)) {
            return Err(Error::input(format!("the start {} is not an empty square", notation.write(from))));
        }
        self.check_template(&any_case(&domain))?;
        Ok(domain)
    }

    /// Refuses a template that lacks a field of `case`, or has one too many.
    fn check_template(&self, case: &Case) -> Result<()> {
        let Some(template) = &self.template else { return Ok(()) };
        let fields = case.placeholders();
        match fields.iter().find(|field| !template.contains(**field)) {
            None => case.check_template(template),
            Some(field) => Err(Error::input(format!(
                "--case {} has no {field}: write it like '{}'",
                quote(template),
                fields.join(" ")
            ))),
        }
    }

    /// Whether `like` is two numbers with only spaces between them.
    fn is_like_a_spaced_pair(&self) -> bool {
        let words: Vec<&str> = self.like.as_deref().unwrap_or_default().split_whitespace().collect();
        words.len() == 2 && words.iter().all(|word| word.parse::<i64>().is_ok())
    }

    fn format(&self) -> Format {
        Format { template: self.template.clone(), pair_separator: self.is_like_a_spaced_pair().then_some(" ") }
    }

    fn case_notation(&self) -> Result<Notation> {
        match (&self.like, &self.subject) {
            _ if self.is_like_a_spaced_pair() => Ok(self.notation.pairs()),
            (Some(example), _) if self.notation.is_square(example) => Ok(self.notation.like(example)),
            (Some(example), _) => {
                Err(Error::input(format!("cases cannot be written like {}: give c2, 2c, 3,2 or '3 2'", quote(example))))
            }
            (None, Subject::Shift(_)) if self.notation == Notation::default() => Ok(self.notation.like("2b")),
            (None, _) => Ok(self.notation),
        }
    }
}

/// A case that has the fields of every case of `domain`, though its squares need not be empty.
fn any_case(domain: &Domain) -> Case {
    domain.case(Square::new(2, 2), Square::new(3, 4), (3, 2))
}
