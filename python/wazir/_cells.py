"""Boxes and graphs, and their cells, as the extension takes them."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable
from typing import Any, TypeAlias

from ._errors import InputError
from ._forms import items_of
from ._native import Square, read_file

GraphData: TypeAlias = str | tuple[list[str], list[tuple[int, int]]]
"""The text of a graph file, or the names of the vertices and the edges between their indices."""


def is_graph_object(value: object) -> bool:
    """Whether `value` is a networkx graph or a SciPy sparse matrix."""
    return hasattr(value, "is_directed") or hasattr(value, "tocoo")


def graph_data(graph: Any, is_directed: bool, encoding: str | None) -> tuple[GraphData, bool]:
    """The data of any kind of graph, and whether it is directed."""
    if isinstance(graph, os.PathLike):
        return read_file(graph, encoding), is_directed
    if isinstance(graph, str):
        if re.fullmatch(r"[^\s,;|]*\.\w+", graph):
            raise InputError(f"graph is the text of a graph: for a file, give pathlib.Path({graph!r})")
        return graph, is_directed
    if hasattr(graph, "is_directed"):
        if is_directed and not graph.is_directed():
            raise InputError("this networkx graph is undirected: for one-way edges, give a DiGraph")
        return _numbered(graph.nodes, graph.edges()), graph.is_directed()
    if hasattr(graph, "tocoo"):
        return _from_matrix(graph, is_directed)
    if hasattr(graph, "shape"):
        raise TypeError("an array may be a matrix or a list of edges: give scipy.sparse.csr_array(it), or a list")
    edges = items_of(graph, "a graph")
    for edge in edges:
        if not (isinstance(edge, tuple | list) and len(edge) == 2):
            raise TypeError(f"each edge must be a pair of vertices, not {edge!r}")
    return _numbered(dict.fromkeys(end for edge in edges for end in edge), edges), is_directed


def _numbered(vertices: Iterable[object], edges: Iterable[Any]) -> GraphData:
    indices = {vertex: index for index, vertex in enumerate(vertices)}
    return [str(vertex) for vertex in indices], [(indices[start], indices[end]) for start, end in edges]


def _from_matrix(matrix: Any, is_directed: bool) -> tuple[GraphData, bool]:
    """An adjacency matrix, which is directed unless it is symmetric. Its vertices count from 0."""
    if len(matrix.shape) != 2 or matrix.shape[0] != matrix.shape[1]:
        raise InputError(f"an adjacency matrix is square, but this has the shape {matrix.shape}")
    entries = matrix.tocoo(copy=True)
    entries.sum_duplicates()
    entries.eliminate_zeros()
    if (entries.data != 1).any():
        raise InputError("every edge is one move, so weights cannot be used: give matrix != 0")
    edges = list(zip(entries.row.tolist(), entries.col.tolist(), strict=True))
    is_directed = is_directed or (entries != entries.T).nnz > 0
    if not is_directed:
        edges = [(start, end) for start, end in edges if start <= end]
    return ([str(vertex) for vertex in range(matrix.shape[0])], edges), is_directed


def cells_or_text(cells: Any, encoding: str | None) -> str | list[Any]:
    """The items of a list of cells, or its text. Unlike squares, they are never a drawn board."""
    if isinstance(cells, os.PathLike):
        return read_file(cells, encoding)
    if isinstance(cells, str):
        return cells
    return items_of(cells.tolist() if hasattr(cells, "tolist") else cells, "a list of cells")


def cells_text(cells: Any, is_graph: bool, encoding: str | None) -> str:
    """A list of cells as text, for a board that is not built yet."""
    items = cells_or_text(cells, encoding)
    if isinstance(items, str):
        return items
    is_coordinates = [not is_graph and isinstance(item, tuple | list) for item in items]
    names = [",".join(map(str, item)) if flag else str(item) for item, flag in zip(items, is_coordinates, strict=True)]
    return " ".join('"' + name.replace('"', '""') + '"' for name in names)


def is_one_cell(value: Any, is_graph: bool) -> bool:
    """Whether `value` is one cell, and no collection of them. On a graph a tuple is one, as networkx has them."""
    if isinstance(value, str | Square) or not isinstance(value, Iterable):
        return True
    if is_graph:
        return isinstance(value, tuple | frozenset)
    first = next(iter(value), ()) if hasattr(value, "__len__") else ()
    return not isinstance(first, Iterable | Square)
