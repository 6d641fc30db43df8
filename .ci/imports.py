"""Fails if source files or folders import each other in a circle, or if a layer uses one below it.

An import counts for the file that defines the name, however many re-exports lie between. Tests do not
count, nor do imports that only Python's type checker reads.
"""

import ast
import graphlib
import os
import re
import sys
from collections.abc import Iterator
from pathlib import Path

LAYERS = [
    {"geometry", "notation", "error", "outcome", "budget", "limits", "plural", "sorting"},
    {"graph"},
    {"engine"},
    {"solvers"},
    {"board", "piece", "position", "mover"},
    {"input", "setup"},
    {"questions", "everyday"},
    {"diagram"},
    {"query"},
    {"testing"},
    {"lib"},
]
"""The library's modules, as in docs/architecture.md. Each may use those of its own row and the rows above."""

LIBRARY = Path("crates/wazir/src")

Imports = dict[Path, set[Path]]
Name = tuple[str, ...]

_NOT_CODE = re.compile(r"""//[^\n]*|\br(#*)".*?"\1|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])'""", re.DOTALL)
_TESTS = re.compile(r"^#\[cfg\(test\)\]\n(?:pub\S* )?mod \w+ \{.*?^\}", re.DOTALL | re.MULTILINE)
_TEST_FILE = re.compile(r"#\[cfg\(test\)\]\n(?:pub\S* )?mod (\w+);")
_USE = re.compile(r"\buse ([^;]+);")


def use_tree(tree: str) -> Iterator[tuple[str, Name]]:
    """Each name that a Rust `use` binds, with its path."""
    prefixes: list[Name] = [()]
    for words, mark in re.findall(r"([^{},]*)([{},]|$)", tree):
        path, _, alias = words.strip().partition(" as ")
        name = prefixes[-1] + tuple(part for part in path.split("::") if part not in ("", "self"))
        if mark == "{":
            prefixes.append(name)
        elif path:
            yield alias or name[-1], name
        if mark == "}":
            prefixes.pop()


class Crate:
    """The modules of a Rust crate, and the names that each binds with `use`."""

    def __init__(self, source: Path) -> None:
        self.files: dict[Name, Path] = {}
        self.code: dict[Name, str] = {}
        self.uses: dict[Name, dict[str, Name]] = {}
        self.tests: list[Name] = []
        for file in sorted(source.rglob("*.rs"), key=lambda file: (len(file.parts), file.stem not in ("lib", "mod"))):
            module = tuple(
                part for part in file.relative_to(source).with_suffix("").parts if part not in ("lib", "mod")
            )
            if any(module[: len(test)] == test for test in self.tests):
                continue
            code = _TESTS.sub("", _NOT_CODE.sub("", file.read_text(encoding="utf-8")))
            self.tests += [(*module, name) for name in _TEST_FILE.findall(code)]
            self.files[module], self.code[module] = file, _USE.sub("", code)
            self.uses[module] = {name: path for tree in _USE.findall(code) for name, path in use_tree(tree)}

    def home(self, module: Name, path: Name) -> Name | None:
        """The module that defines what `path` names in `module`, or `None` if a test or another crate does."""
        for index, word in enumerate(path):
            used = self.uses[module].get(word)
            if word in ("crate", "super"):
                module = module[:-1] if word == "super" else ()
            elif (*module, word) in self.tests:
                return None
            elif (*module, word) in self.files:
                module = (*module, word)
            elif used and used[0] != word:
                return self.home(module, used + path[index + 1 :])
            else:
                return module if index else None
        return module

    def imports(self) -> Imports:
        found: Imports = {}
        for module, file in self.files.items():
            code, is_index = self.code[module], file.stem in ("lib", "mod")
            # What a module only passes on, it does not import.
            words = set(re.findall(r"\w+", code))
            paths = [path for name, path in self.uses[module].items() if not is_index or name in words]
            paths += [tuple(path.split("::")) for path in re.findall(r"\b\w+(?:::\w+)+", code)]
            homes = {self.home(module, path) for path in paths}
            found[file] = {self.files[home] for home in homes if home is not None and home != module}
        return found


def run_time_imports(node: ast.AST) -> Iterator[ast.ImportFrom]:
    if isinstance(node, ast.ImportFrom) and node.level:
        yield node
    if not (isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING"):
        for child in ast.iter_child_nodes(node):
            yield from run_time_imports(child)


def python_imports(package: Path) -> Imports:
    found: Imports = {}
    for file in package.rglob("*.py"):
        found[file] = set()
        for node in run_time_imports(ast.parse(file.read_bytes())):
            folder = file.parents[node.level - 1]
            for name in [node.module] if node.module else [alias.name for alias in node.names]:
                path = folder.joinpath(*name.split("."))
                found[file].add(path / "__init__.py" if path.is_dir() else path.with_suffix(".py"))
    return found


def typescript_imports(source: Path) -> Imports:
    def imported(file: Path) -> set[Path]:
        names = re.findall(r'\bfrom "(\.[^"]*)"', file.read_text(encoding="utf-8"))
        return {(file.parent / name).resolve().relative_to(Path.cwd()).with_suffix(".ts") for name in names}

    return {file: imported(file) for file in source.rglob("*.ts")}


def between_neighbours(imports: Imports) -> Imports:
    """The same imports, each between two entries of one folder: a subfolder stands for all its files.

    A circle of files is a circle here too. So are two folders that use each other through different files.
    """
    found: Imports = {}
    for file, others in imports.items():
        for other in others - {file}:
            shared = len(Path(os.path.commonpath([file, other])).parts)
            importer = Path(*file.parts[: shared + 1])
            imported = Path(*other.parts[: shared + 1])
            found.setdefault(importer, set()).add(imported)
    return found


def circles(imports: Imports) -> Iterator[str]:
    """Enough circles that none is left once the first import of each is gone."""
    left = {file: sorted(others) for file, others in sorted(imports.items())}
    while True:
        try:
            graphlib.TopologicalSorter(left).prepare()
            return
        except graphlib.CycleError as error:
            circle = error.args[1][::-1]
            left[circle[0]].remove(circle[1])
            yield "a circle: " + " imports ".join(map(str, circle))


def misplaced(imports: Imports) -> Iterator[str]:
    """The library's imports from a lower layer."""
    rows = {module: row for row, layer in enumerate(LAYERS) for module in layer}
    modules = {file: Path(file.relative_to(LIBRARY).parts[0]).stem for file in imports}
    yield from (f"{module} is in no layer" for module in sorted({*modules.values()} - {*rows}))
    for file, others in sorted(imports.items()):
        for other in sorted(others):
            if rows.get(modules[other], 0) > rows.get(modules[file], len(LAYERS)):
                yield f"a lower layer: {file} imports {other}"


def main() -> int:
    crates = {source: Crate(source).imports() for source in sorted(Path("crates").glob("*/src"))}
    parts = [*crates.values(), python_imports(Path("python/wazir")), typescript_imports(Path("web/src"))]
    faults = list(misplaced(crates[LIBRARY]))
    for imports in parts:
        faults += circles(between_neighbours(imports))
    print("\n".join(faults) or "no circles, and every layer keeps its place")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
