"""The exceptions."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ._results.arrangement import Arrangement
    from ._results.routes import Tour
    from ._results.sets import Placement
    from ._table import Table


class Error(Exception):
    """The base of the package's exceptions."""


class InputError(Error, ValueError):
    """The question is malformed or contradicts itself.

    >>> wazir.chess_knight("z9")
    Traceback (most recent call last):
    wazir.InputError: square "z9" is off the board: columns run from a to h, rows from 1 to 8
    """


class LimitError(InputError):
    """The question is past a stated limit, such as 10^9 squares a side."""


class GaveUpError(Error):
    """The search reached its time or memory limit, or foresaw that it would. Nothing is proven."""

    best: Placement | Arrangement | Tour | None = None
    """From `Board.place`, `cover` and `longest_tour`: the best that was found, if any. There may be a better."""

    bound: int | None = None
    """With `best`: no placement has more pieces than this, no cover has fewer, or no route has more squares."""

    table: Table | None = None
    """From `wazir.table`: the rows before the one that gave up."""
