"""The examples of the docstrings, the manual and the notebook."""

import doctest
import importlib
import inspect
import pkgutil
from pathlib import Path

import nbclient
import nbformat
import pytest
import wazir

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def docstrings():
    """Every docstring with examples. doctest's own finder passes over classes that moved to the package."""
    modules = [importlib.import_module(found.name) for found in pkgutil.walk_packages(wazir.__path__, "wazir.")]
    values = [wazir, *(value for module in modules for value in vars(module).values())]
    ours = [value for value in values if value is wazir or str(getattr(value, "__module__", "")).startswith("wazir")]
    members = [member for value in ours if inspect.isclass(value) for member in vars(value).values()]
    members = [member.fget if isinstance(member, property) else member for member in members]
    documented = [value for value in ours + members if isinstance(value.__doc__, str) and ">>>" in value.__doc__]
    return {getattr(value, "__qualname__", value.__name__): value.__doc__ for value in documented}


def run_examples(name, text, names):
    report = []
    test = doctest.DocTestParser().get_doctest(text, names, name, name, 0)
    result = doctest.DocTestRunner(optionflags=FLAGS).run(test, out=report.append)
    assert result.attempted and not result.failed, "".join(report)


@pytest.mark.parametrize("name", docstrings())
def test_docstring(name):
    run_examples(name, docstrings()[name], {"wazir": wazir})


def test_every_question_has_an_example():
    # A method with two spellings, such as colour and color, has its examples under one of them.
    questions = {method for name, method in inspect.getmembers(wazir.Board, inspect.isfunction) if name[0] != "_"}
    shown = {name.rpartition(".")[2] for name in docstrings()}
    assert {method.__name__ for method in questions} - shown == {"diagram", "shift_diagram"}
    assert {"wazir", "Board", "Square", "chess_knight", "find_end_position"} <= shown


@pytest.mark.parametrize("page", [page for page in PAGES if "```pycon" in page.read_text(encoding="utf-8")], ids=str)
def test_manual(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run_examples(page.name, page.read_text(encoding="utf-8").replace("```", "\n"), {})


def test_notebook(tmp_path):
    notebook = nbformat.read(ROOT / "python/examples/tour.ipynb", as_version=4)
    nbclient.NotebookClient(notebook, timeout=120, resources={"metadata": {"path": tmp_path}}).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert sum("image/svg+xml" in output.get("data", {}) for output in outputs) == 7
