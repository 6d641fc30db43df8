//! Any one question: from keyword arguments to the library's query, and from its answer to Python.

use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict};
use wazir::chance::Fraction;
use wazir::checks::Judgement;
use wazir::query::{self, Answer, Argument, Parameter, ParameterKind, Question, Value};
use wazir::{Budget, Notation};

use super::table::{Rows, fraction};
use super::{Mover, Position};
use crate::errors::{Failure, InputError, OrRaise};
use crate::numbers::whole;
use crate::running::{Job, unwatched};
use crate::values::{Content, Map, Picture, Reader, Squares, Stream};

/// A row of a report: the pupil's name, the verdict, the message and the picture.
type ReportRow = (Option<String>, &'static str, String, Picture);

#[pyclass(frozen, module = "wazir._native")]
pub struct Query {
    query: query::Query,
    reader: Reader,
}

#[pymethods]
impl Query {
    /// `command` for a `Mover` or a `Position`. `given` has its flags and parameters by name, where
    /// `from` and `with` end in `_`.
    #[new]
    fn new(subject: &Bound<'_, PyAny>, command: &str, given: &Bound<'_, PyDict>) -> PyResult<Self> {
        let get = |name: &str| match name {
            "from" | "with" => given.get_item(format!("{name}_")),
            _ => given.get_item(name),
        };
        let has_list = subject.cast::<Mover>().is_ok_and(|subject| subject.get().list.is_some());
        let is_list = |name: &str| has_list && name == "list";
        let question = Question::find(command, |name| is_list(name) || matches!(get(name), Ok(Some(_))))
            .ok_or_else(|| InputError::new_err(format!("there is no command {command:?}")))?;
        // A keyword that is left at its default comes as `None` or `False`.
        let is_default = |value: &Bound<'_, PyAny>| value.is_none() || matches!(value.extract(), Ok(false));
        let is_set = |name: &str| is_list(name) || matches!(get(name), Ok(Some(value)) if !is_default(&value));
        question.refuse_unused(is_set).or_raise(&Notation::default())?;
        let (mut query, reader) = match subject.cast::<Mover>().map(Bound::get) {
            Ok(Mover { mover, reader, list: Some(list) }) => {
                (query::Query::of_list(question, list, mover.position()).or_raise(&reader.notation)?, reader)
            }
            Ok(Mover { mover, reader, list: None }) => (query::Query::new(question, mover), reader),
            Err(_) => {
                let Position { position, reader } = subject.cast::<Position>()?.get();
                (query::Query::without_piece(question, position), reader)
            }
        };
        // The answer is written in the notation of the question's first square.
        let mut like_first = None;
        for parameter in question.parameters() {
            let value = get(parameter.name())?.filter(|value| !value.is_none() || question.needs(parameter));
            let Some(value) = value else { continue };
            if let (None, Some(square)) = (&like_first, first_square(parameter, &value)) {
                like_first = Some(reader.like(Some(&square))?);
            }
            let argument = read_argument(parameter, &value, like_first.as_ref().unwrap_or(reader))?;
            query = query.with(parameter.name(), argument).or_raise(&reader.notation)?;
        }
        let reader = like_first.unwrap_or_else(|| reader.clone());
        Ok(Self { query: query.notation(reader.notation), reader })
    }

    /// The answer. If it gives up with something in hand, the exception's `_known` has that and the bound.
    fn run(&self, job: &Bound<'_, Job>) -> PyResult<Py<PyAny>> {
        let py = job.py();
        let Reader { board, notation } = &self.reader;
        warn(py, self.query.warnings())?;
        let rows = Rows::current();
        let work = |budget: &Budget| {
            let shared = rows.as_ref().map(|rows| rows.share_sweep(budget));
            Ok((self.query.run(shared.as_ref().unwrap_or(budget))?, budget.clone()))
        };
        let (answer, budget) = match self.query.question().command() {
            "shift" | "moves" | "attacks" => {
                let budget = job.get().budget();
                unwatched(py, notation, || work(&budget))
            }
            "distance" | "path" => job.get().search(py, board, notation, work),
            _ => job.get().run(py, notation, work),
        }?;
        warn(py, answer.warnings().chain(rows.and_then(|rows| rows.notice(&answer))))?;
        let reader = &Reader { board: board.clone(), notation: answer.notation() };
        match answer.value() {
            Value::Grid(map) => Map::new(map.clone(), reader, picture_of(answer)).into_py_any(py),
            Value::Puzzle(text) => (text.clone(), picture_of(answer)).into_py_any(py),
            Value::Distribution(chances) => {
                let entry = |(&square, chance): (_, &Fraction)| {
                    Ok((reader.square(square), fraction(py, chance.clone().into_raw())?))
                };
                let entries: Vec<_> = chances.iter().map(entry).collect::<PyResult<_>>()?;
                (entries, picture_of(answer)).into_py_any(py)
            }
            Value::Valid => (py.None(), picture_of(answer)).into_py_any(py),
            Value::Invalid { fault, answer: number, .. } => {
                let squares: Vec<_> = fault.squares().iter().map(|&square| reader.square(square)).collect();
                let words = fault.reason().message(&reader.notation);
                let finding = (fault.kind().name(), words, squares, *number, fault.move_number());
                (finding, picture_of(answer)).into_py_any(py)
            }
            _ => self.to_python(answer.into_value(), job, budget),
        }
    }

    /// The notes beside the answer to a question that is no search.
    fn notes(&self, py: Python<'_>) -> PyResult<Vec<String>> {
        unwatched(py, &self.reader.notation, || {
            Ok(self.query.run(&Budget::default())?.notes().map(str::to_owned).collect())
        })
    }

    /// The name, verdict, message and picture of each answer in `text`.
    fn report(&self, py: Python<'_>, text: &str, job: &Job) -> PyResult<Vec<ReportRow>> {
        let rows = job.run(py, &self.reader.notation, |budget| Ok(self.query.report(text, budget)?))?;
        let row = |row: Judgement| {
            let name = row.name().map(str::to_owned);
            let verdict = row.verdict();
            let message = row.message().to_owned();
            let query = self.query.clone();
            (name, verdict, message, Picture::new(self.reader.notation, move |_| query.judgement_diagram(&row)))
        };
        Ok(rows.into_iter().map(row).collect())
    }

    /// The picture of an answer that was found earlier, or without `squares` of the answer that it finds when drawn.
    fn picture(&self, squares: Option<&Squares>) -> Picture {
        let query = self.query.clone();
        let Some(Squares { content, reader }) = squares.cloned() else {
            let draw = move |_: &_| query.run(&Budget::default())?.diagram(&Budget::default());
            return Picture::new(self.reader.notation, draw);
        };
        let query = query.notation(reader.notation);
        Picture::new(reader.notation, move |_| query.diagram(&content.value(), &Budget::default()))
    }
}

impl Query {
    /// The Python form of any `value` that `run` does not pair with a picture.
    fn to_python(&self, value: Value, job: &Bound<'_, Job>, budget: Budget) -> PyResult<Py<PyAny>> {
        let py = job.py();
        let reader = &self.reader;
        match value {
            Value::Number(number) => number.into_py_any(py),
            Value::Fraction(exact) => fraction(py, exact.into_raw()),
            Value::Infinite => f64::INFINITY.into_py_any(py),
            Value::Square(square) => reader.square(square).into_py_any(py),
            Value::Histogram(counts) => counts.into_py_any(py),
            Value::BySize(counts) => counts.into_py_dict(py)?.into_py_any(py),
            Value::Summary(graph) => {
                (graph.squares(), graph.moves(), graph.components(), graph.diameter()).into_py_any(py)
            }
            Value::Each(each) => Stream::new(each, job, budget, reader).into_py_any(py),
            Value::None(reason) => job.get().explain(py, &reason.message(&reader.notation)).map(|()| py.None()),
            Value::Unproven { best, bound, error, .. } => {
                let error = Failure::from(error).exception(&reader.notation);
                error.value(py).setattr("_known", (self.to_python(*best, job, budget)?, bound))?;
                Err(error)
            }
            value => match Content::of(value) {
                Some(content) => Squares::new(content, reader).into_py_any(py),
                None => Err(PyRuntimeError::new_err("a bug in wazir: this answer has no form in Python")),
            },
        }
    }
}

fn picture_of(answer: Answer) -> Picture {
    Picture::new(answer.notation(), move |_| answer.diagram(&Budget::default()))
}

fn warn(py: Python<'_>, mut warnings: impl Iterator<Item = impl AsRef<str>>) -> PyResult<()> {
    warnings.try_for_each(|warning| py.import("warnings")?.call_method1("warn", (warning.as_ref(),)).map(drop))
}

fn first_square<'py>(parameter: Parameter, value: &Bound<'py, PyAny>) -> Option<Bound<'py, PyAny>> {
    match parameter.kind() {
        ParameterKind::Square => Some(value.clone()),
        ParameterKind::Squares => value.get_item(0).ok(),
        _ => None,
    }
}

fn read_argument(parameter: Parameter, value: &Bound<'_, PyAny>, reader: &Reader) -> PyResult<Argument> {
    Ok(match parameter.kind() {
        ParameterKind::Flag => Argument::Flag(value.extract()?),
        ParameterKind::Square => Argument::Square(reader.read(value)?),
        ParameterKind::Squares => Argument::Squares(reader.read_all(value)?),
        ParameterKind::Integer => Argument::Integer(whole(value, parameter.name())?),
        ParameterKind::Natural => Argument::Natural(whole(value, parameter.name())?),
        _ => Argument::Text(value.extract()?),
    })
}
