//! Testing a Python function. The package calls it, and the library does the rest.

use std::time::Duration;

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};
use wazir::diagram::Diagram;
use wazir::testing::{Argument, Call, Ending, Function, Output, ParameterType, Signature, Test, TestReport};
use wazir::{Budget, Notation};

use super::{Mover, Position};
use crate::errors::{OrRaise, shielded};
use crate::numbers::whole;
use crate::running::Job;
use crate::values::Picture;

/// The case as a line and as arguments, what is right, what came, and the slip.
type Fault = (String, Py<PyTuple>, String, Option<String>, Option<&'static str>);

/// The verdict, the report in words, the cases passed and untried, the fault and the picture.
type Found = (&'static str, String, usize, usize, Option<Fault>, Picture);

/// A function's name, its number of parameters, how many of them are required, and whether it takes any more.
type Parameters = (String, usize, usize, bool);

/// What one call gave: its value as text, its error if it raised, and whether it was stopped.
type Outcome = (String, Option<String>, bool);

/// Tests a function through `call_each`, which takes a list of each call's arguments and the seconds that one call may
/// use, and returns an [`Outcome`] for each.
#[pyfunction]
pub fn test(
    question: &str,
    subject: &Bound<'_, PyAny>,
    call_each: Py<PyAny>,
    parameters: Parameters,
    given: &Bound<'_, PyDict>,
    job: &Job,
) -> PyResult<Found> {
    let py = subject.py();
    let (test, position, notation) = new_test(question, subject)?;
    let test = with_options(test.notation(notation), given, &position, &notation)?;
    let budget = job.budget();
    let (name, count, required, is_variadic) = parameters;
    let signature =
        Signature { name, parameters: vec![ParameterType::Any; count], required, is_variadic, uses: Vec::new() };

    let mut function = PythonFunction { call_each, job, budget: &budget, raised: None };
    let report = py.detach(|| shielded(|| Ok(test.run_function(&signature, &mut function, &budget)?)));
    if let Some(error) = function.raised {
        return Err(error);
    }
    let report = report.or_raise(&notation)?.finished().or_raise(&notation)?;
    job.report(py, &budget, true)?;
    if !report.is_ok() {
        job.explain(py, &report.to_string())?;
    }

    let fault = fault(py, &report, &signature)?;
    let diagram = report.failure().map_or_else(|| Diagram::new(&position, &notation), Diagram::failure);
    let picture = Picture::new(notation, move |_| Ok(diagram.clone()));
    Ok((report.verdict(), report.to_string(), report.passed(), report.untried(), fault, picture))
}

struct PythonFunction<'a> {
    call_each: Py<PyAny>,
    job: &'a Job,
    budget: &'a Budget,
    /// An exception that ends the whole test, such as `KeyboardInterrupt`.
    raised: Option<PyErr>,
}

impl PythonFunction<'_> {
    fn call_list(&self, py: Python<'_>, calls: &[Call], timeout: Duration) -> PyResult<Vec<Output>> {
        let calls = calls.iter().map(|call| tuple_of(py, call)).collect::<PyResult<Vec<_>>>()?;
        let outcomes: Vec<Outcome> = self.call_each.call1(py, (calls, timeout.as_secs_f64()))?.extract(py)?;
        self.job.report(py, self.budget, false)?;
        let output = |(text, error, was_stopped): Outcome| {
            let ending = if was_stopped { Ending::TimedOut } else { error.map_or(Ending::Finished, Ending::Crashed) };
            Output { text, ending }
        };
        Ok(outcomes.into_iter().map(output).collect())
    }
}

impl Function for PythonFunction<'_> {
    /// It makes only the first list of calls, so that the library looks at its budget between lists.
    fn call(&mut self, lists: &[Vec<Call>], timeout: Duration) -> Vec<Vec<Output>> {
        match Python::attach(|py| self.call_list(py, &lists[0], timeout)) {
            Ok(outputs) => vec![outputs],
            Err(error) => {
                self.raised = Some(error);
                self.budget.cancel();
                Vec::new()
            }
        }
    }
}

fn new_test(question: &str, subject: &Bound<'_, PyAny>) -> PyResult<(Test, wazir::Position, Notation)> {
    let Ok(Mover { mover, reader, .. }) = subject.cast::<Mover>().map(Bound::get) else {
        let Position { position, reader } = subject.cast::<Position>()?.get();
        return Ok((Test::shift(position.clone()), position.clone(), reader.notation));
    };
    let test = match question {
        "moves" => Test::moves(mover),
        "count" => Test::count_moves(mover),
        "path" => Test::path(mover),
        _ => Test::distance(mover),
    };
    Ok((test, mover.position().clone(), reader.notation))
}

fn with_options(
    mut test: Test,
    given: &Bound<'_, PyDict>,
    position: &wazir::Position,
    notation: &Notation,
) -> PyResult<Test> {
    for (name, value) in given.iter().filter(|(_, value)| !value.is_none()) {
        test = match name.extract::<&str>()? {
            "amounts" => test.amounts(whole(&value.get_item(0)?, "amounts")?..=whole(&value.get_item(1)?, "amounts")?),
            "from" => test.from(notation.read(value.extract()?, position.board()).or_raise(notation)?),
            "like" => test.like(value.extract::<String>()?),
            "none" => test.none(value.extract::<String>()?),
            "seed" => test.seed(whole(&value, "seed")?),
            "strict" => test.strict(value.extract()?),
            "timeout" => test.timeout(Duration::try_from_secs_f64(value.extract()?).unwrap_or(Duration::MAX)),
            _ => test.thorough(value.extract()?),
        };
    }
    Ok(test)
}

fn fault(py: Python<'_>, report: &TestReport, signature: &Signature) -> PyResult<Option<Fault>> {
    let Some(failure) = report.failure() else { return Ok(None) };
    let case = failure.case();
    let arguments = tuple_of(py, &case.arguments(signature.splits_pairs(case).unwrap_or(false)))?;
    Ok(Some((case.to_string(), arguments, failure.expected(), failure.got().map(str::to_owned), failure.slip())))
}

/// The arguments of a call. A pair is a tuple.
fn tuple_of(py: Python<'_>, call: &[Argument]) -> PyResult<Py<PyTuple>> {
    let convert = |argument: &Argument| match argument {
        Argument::Name(name) => name.into_py_any(py),
        Argument::Number(number) => number.into_py_any(py),
        Argument::Pair(first, second) => (first, second).into_py_any(py),
    };
    Ok(PyTuple::new(py, call.iter().map(convert).collect::<PyResult<Vec<_>>>()?)?.unbind())
}
