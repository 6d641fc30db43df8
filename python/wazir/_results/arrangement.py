"""The answer where pieces are of several kinds."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any, Self

from .. import _native
from .._native import Square
from .._stored import Stored, store
from .diagram import Drawable
from .sets import SquareSet
from .squares import Source


class Arrangement(Drawable, Mapping[str, SquareSet]):
    """The squares of each kind of piece, army or colour, by the names that the command line prints.

    A piece has its own name. Armies are `"white"` and `"black"`, blockers `"blocker"`, and colours `"1"`, `"2"` and
    so on.
    """

    __slots__ = ("_parts", "_source", "_squares")

    def __init__(self, squares: _native.Squares, source: Source) -> None:
        self._squares = squares
        self._source = source
        self._parts = {
            name: SquareSet(part, Source(source.board, "place", piece or source.piece))
            for name, piece, _, part in squares.parts()
        }

    def _picture(self) -> _native.Picture:
        return self._source.board._position.draw_arrangement(self._squares)

    def __getitem__(self, kind: str) -> SquareSet:
        return self._parts[kind]

    def __iter__(self) -> Iterator[str]:
        return iter(self._parts)

    def __len__(self) -> int:
        return len(self._parts)

    def __hash__(self) -> int:
        return hash(frozenset(self._parts.items()))

    def __str__(self) -> str:
        return self._squares.text()

    def __repr__(self) -> str:
        return f"<Arrangement {self}>"

    def kind_on(self, square: object) -> str | None:
        """The name of what `square` holds, or `None` if it is empty."""
        read = self._squares.read(square)
        return next((name for name, part in self._parts.items() if read in part), None)

    def grid(self) -> str:
        """The board from its top row down, with a letter for each kind of piece or a number for each colour."""
        return self._source.board._position.write_arrangement(self._squares, False)

    def fen(self) -> str:
        """The first field of its FEN, with `*` for a hole."""
        return self._source.board._position.write_arrangement(self._squares, True)

    def __reduce__(self) -> Stored:
        parts = [(piece, number, part.dump()) for _, piece, number, part in self._squares.parts()]
        example = next(iter(self._squares.slice(0, 1)), None)
        return store("Arrangement", (tuple(self._source), parts, example))

    @classmethod
    def _restore(cls, state: tuple[tuple[Any, ...], list[tuple[str | None, int | None, bytes]], Square | None]) -> Self:
        source = Source(*state[0])
        return cls(source.board._position.load_arrangement(state[1], state[2]), source)
