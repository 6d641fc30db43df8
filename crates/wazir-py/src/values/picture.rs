//! An answer's diagram, which is not made until someone looks.

use std::sync::Arc;

use pyo3::prelude::*;
use wazir::Notation;
use wazir::diagram::{Diagram, Pages, Theme};

use crate::errors::OrRaise;
use crate::numbers::whole;
use crate::running::unwatched;

type Draw = dyn Fn(&Notation) -> wazir::Result<Diagram> + Send + Sync;

#[pyclass(frozen, module = "wazir._native")]
#[derive(Clone)]
pub struct Picture {
    draw: Arc<Draw>,
    notation: Notation,
}

impl Picture {
    pub fn new(notation: Notation, draw: impl Fn(&Notation) -> wazir::Result<Diagram> + Send + Sync + 'static) -> Self {
        Self { draw: Arc::new(draw), notation }
    }

    fn render<T: Send>(&self, py: Python<'_>, finish: impl FnOnce(Diagram) -> wazir::Result<T> + Send) -> PyResult<T> {
        unwatched(py, &self.notation, || Ok(finish((self.draw)(&self.notation)?)?))
    }
}

#[pymethods]
impl Picture {
    fn styled(&self, theme: &str, animate: bool, caption: String, hide_answer: bool, legend: bool) -> PyResult<Self> {
        let theme = theme.parse::<Theme>().or_raise(&self.notation)?;
        let draw = self.draw.clone();
        Ok(Self::new(self.notation, move |notation| {
            let diagram = draw(notation)?.theme(theme).animate(animate).caption(&caption).legend(legend);
            Ok(if hide_answer { diagram.hide_answer() } else { diagram })
        }))
    }

    fn svg(&self, py: Python<'_>) -> PyResult<String> {
        self.render(py, |diagram| diagram.svg())
    }

    fn png(&self, py: Python<'_>) -> PyResult<Vec<u8>> {
        self.render(py, |diagram| diagram.png())
    }

    fn pdf(&self, py: Python<'_>) -> PyResult<Vec<u8>> {
        self.render(py, |diagram| diagram.pdf())
    }

    fn text(&self, py: Python<'_>) -> PyResult<String> {
        self.render(py, |diagram| diagram.text(false))
    }

    fn dot(&self, py: Python<'_>) -> PyResult<String> {
        self.render(py, |diagram| diagram.dot())
    }

    /// One PDF of all the `pictures`. `caption` is the template for those that have none.
    #[staticmethod]
    fn pages(
        py: Python<'_>,
        pictures: Vec<Bound<'_, Self>>,
        paper: &str,
        per_page: &Bound<'_, PyAny>,
        caption: &str,
    ) -> PyResult<Vec<u8>> {
        let pictures: Vec<_> = pictures.iter().map(|picture| picture.get().clone()).collect();
        let per_page = usize::try_from(whole::<u64>(per_page, "per_page")?).unwrap_or(usize::MAX);
        unwatched(py, &Notation::default(), || {
            let pages = Pages::new().paper(paper.parse()?).per_page(per_page)?;
            let mut diagrams = Vec::new();
            for (number, picture) in (1_usize..).zip(&pictures) {
                let diagram = (picture.draw)(&picture.notation)?;
                let template =
                    if diagram.caption_text().is_empty() { caption } else { diagram.caption_text() }.to_owned();
                diagrams.push(diagram.caption_from(&template, &number.to_string(), &[]));
            }
            Ok(pages.pdf(&diagrams)?)
        })
    }
}
