"""What the sets and the routes have in common."""

from __future__ import annotations

from collections.abc import Iterator
from collections.abc import Set as AbstractSet
from itertools import chain
from typing import TYPE_CHECKING, Any, NamedTuple, Self

from .. import _native
from .._errors import InputError
from .._extras import require
from .._native import Square
from .._stored import Stored, store
from .diagram import Drawable

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import DTypeLike, NDArray

    from .._board.base import BoardBase

_BLOCK = 4096
"""So many squares become Python objects at a time."""

_SHOWN = 64
"""A longer answer is cut in its `repr`."""


class Source(NamedTuple):
    """The question that some squares answer, with as many of its arguments as their picture needs."""

    board: BoardBase
    question: str
    """A command, or `safe`, `longest tour`, `closed tour` or `closed longest tour`. Pickles hold these words."""
    piece: str = ""
    start: Any = None
    end: Any = None
    stars: int | None = None

    def mover(self) -> _native.Mover:
        return self.board._mover(self.piece)

    def query(self, **given: object) -> _native.Query:
        command = {"safe": "attacks", "closed tour": "tour"}.get(self.question, self.question)
        if self.start is not None:
            given["from_"] = self.start
        if self.end is not None:
            given["to"] = self.end
        if self.stars is not None:
            given["stars"] = self.stars
        subject = self.mover() if self.piece else self.board._position
        return _native.Query(subject, command, {"safe": self.question == "safe", **self.board._puzzle, **given})


class Squares(Drawable):
    """The squares of an answer."""

    __slots__ = ("_source", "_squares")

    def __init__(self, squares: _native.Squares, source: Source) -> None:
        self._squares = squares
        self._source = source

    def _picture(self) -> _native.Picture:
        return self._source.query().picture(self._squares)

    def __len__(self) -> int:
        return len(self._squares)

    def __iter__(self) -> Iterator[Square]:
        return chain.from_iterable(self._squares.slice(at, at + _BLOCK) for at in range(0, len(self), _BLOCK))

    def __contains__(self, square: object) -> bool:
        return self._find(square) is not None

    def _find(self, square: object) -> int | None:
        try:
            return self._squares.find(self._squares.read(square))
        except (InputError, TypeError):
            return None

    def __str__(self) -> str:
        return self._squares.text()

    def __repr__(self) -> str:
        if len(self) <= _SHOWN:
            return f"<{type(self).__name__} {self or 'of no squares'}>"
        first = self._squares.slice(0, 8)
        last = self._squares.slice(len(self) - 2, len(self))
        return f"<{type(self).__name__} of {len(self)} squares: {' '.join(map(str, [*first, '...', *last]))}>"

    def to_numpy(self) -> NDArray[np.int64]:
        """The squares as an array of shape `(len(self), 2)`, each a pair as its board takes them.

        In a box each row is a cell's coordinates, and on a graph of numbered vertices it is one number.

        >>> wazir.Board(8, 8).moves("knight", "a1").to_numpy().tolist()
        [[2, 3], [3, 2]]
        """
        require("numpy", "to_numpy")
        return self._squares.coordinates()

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        return as_array(self.to_numpy(), dtype, copy)

    def __reduce__(self) -> Stored:
        example = next(iter(self._squares.slice(0, 1)), None)
        return store(type(self).__name__, (tuple(self._source), self._squares.dump(), example))

    @classmethod
    def _restore(cls, state: tuple[tuple[Any, ...], bytes, Square | None]) -> Self:
        source = Source(*state[0])
        return cls(source.board._position.load(state[1], issubclass(cls, AbstractSet), state[2]), source)


def as_array(array: NDArray[Any], dtype: DTypeLike | None, copy: bool | None) -> NDArray[Any]:
    """What `__array__` returns, for a new `array`."""
    if copy is False:
        raise ValueError("an answer cannot become an array without a copy")
    return array if dtype is None else array.astype(dtype, copy=False)
