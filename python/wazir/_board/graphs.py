"""The methods of a board that is a graph, which take no piece."""

import functools
from collections.abc import Callable
from types import FunctionType
from typing import Any

from .._errors import InputError
from .._piece import Piece

ON_GRAPH = "piece"
"""The name of the piece that moves along edges. The package's own calls give it, and typed code may."""


def without_piece(board_class: type) -> dict[str, Any]:
    """Each public method of `board_class` whose first argument is a piece, as one that needs none."""
    methods = {}
    for name in dir(board_class):
        method = getattr(board_class, name)
        if isinstance(method, FunctionType) and method.__code__.co_varnames[1:2] == ("piece",) and name[0] != "_":
            methods[name] = _supplying_piece(method)
    return methods


def _supplying_piece(method: Callable[..., Any]) -> Callable[..., Any]:
    @functools.wraps(method)
    def ask(board: Any, /, *arguments: Any, **options: Any) -> Any:
        if "piece" in options or arguments and _is_piece(arguments[0], board):
            return method(board, *arguments, **options)
        return method(board, ON_GRAPH, *arguments, **options)

    return ask


def _is_piece(value: object, board: Any) -> bool:
    """Whether `value` is given as a piece, so that the library can say why one such as a knight has no meaning."""
    if not isinstance(value, str):
        return isinstance(value, Piece)
    try:
        return value == ON_GRAPH or value not in board and Piece(value).name == value
    except InputError:
        return False
