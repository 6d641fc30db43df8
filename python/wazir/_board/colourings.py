"""The questions about colourings."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, Unpack

from .._ask import ask
from .._errors import GaveUpError
from .._options import Options
from .._results.arrangement import Arrangement
from .._results.squares import Source
from .._shards import Count
from .._shards import total as sum_of_shards
from .base import BoardBase, PieceLike, SquaresLike, SymmetryOption

if TYPE_CHECKING:
    from concurrent.futures import Executor


class Colourings(BoardBase):
    __slots__ = ()

    def colour(
        self,
        piece: PieceLike,
        *,
        colours: int | None = None,
        forbid: SquaresLike = (),
        symmetric: SymmetryOption = None,
        **options: Unpack[Options],
    ) -> Arrangement | None:
        """A colouring in which no square attacks its own colour; `None` if so many `colours` are too few.

        Without `colours` it has the fewest, and its `len` is their number. The squares `forbid` take no colour.
        A `GaveUpError` has the `best` that was found. `symmetric` is as in `tour`.

        >>> print(wazir.Board(3, 2).colour("wazir").grid())
        2 1 2
        1 2 1
        >>> len(wazir.Board(4, 4).colour("queen"))
        5
        """
        source = Source(self, "colour", str(piece))
        given = self._colouring(options, colours, forbid, symmetric=symmetric)
        try:
            squares = ask(self._mover(piece), "colour", options, **given)
        except GaveUpError as error:
            if known := vars(error).pop("_known", None):
                best, error.bound = known
                error.best = Arrangement(best, source)
            raise
        return None if squares is None else Arrangement(squares, source)

    color = colour

    def count_colourings(
        self,
        piece: PieceLike,
        *,
        colours: int | None = None,
        forbid: SquaresLike = (),
        distinct: bool = False,
        symmetric: SymmetryOption = None,
        shard: tuple[int, int] | str | None = None,
        executor: Executor | None = None,
        shards: int | None = None,
        **options: Unpack[Options],
    ) -> int:
        """How many ways there are to `colour`, with the colours told apart: the chromatic polynomial.

        The further keywords are as in `count_placements`.

        >>> wazir.Board(5, 5).count_colourings("wazir", colours=3)
        580986
        """
        given = self._colouring(options, colours, forbid, distinct=distinct, symmetric=symmetric)
        count = Count(self, "count_colourings", str(piece), given)
        return sum_of_shards(count, self._mover(piece), "colour", shard, executor, shards, options)

    def all_colourings(
        self,
        piece: PieceLike,
        *,
        colours: int | None = None,
        forbid: SquaresLike = (),
        distinct: bool = False,
        symmetric: SymmetryOption = None,
        **options: Unpack[Options],
    ) -> Iterator[Arrangement]:
        """An iterator over the colourings that `count_colourings` counts.

        >>> list(wazir.Board(2, 1).all_colourings("rook"))
        [<Arrangement 1: a1; 2: b1>, <Arrangement 1: b1; 2: a1>]
        """
        source = Source(self, "colour", str(piece))
        given = self._colouring(options, colours, forbid, distinct=distinct, symmetric=symmetric)
        stream = ask(self._mover(piece), "colour", options, all=True, **given)
        return (Arrangement(squares, source) for squares in stream or ())

    def _colouring(
        self, options: Options, colours: int | None, forbid: SquaresLike, **others: object
    ) -> dict[str, Any]:
        """The arguments of a colouring, as the library takes them."""
        return {"colours": colours, "forbid": self._squares(forbid, options), **others}
