"""The questions about tours."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Unpack

from .._ask import ask
from .._errors import GaveUpError
from .._options import Options
from .._results.routes import Tour, tour
from .._results.squares import Source
from .._shards import Count, total
from .base import BoardBase, PieceLike, PuzzleLike, SquareLike, SymmetryOption

if TYPE_CHECKING:
    from concurrent.futures import Executor


class Tours(BoardBase):
    __slots__ = ()

    def tour(
        self,
        piece: PieceLike,
        *,
        from_: SquareLike | None = None,
        to: SquareLike | None = None,
        closed: bool = False,
        symmetric: SymmetryOption = None,
        clues: PuzzleLike | None = None,
        seed: int = 0,
        **options: Unpack[Options],
    ) -> Tour | None:
        """A route that visits every empty square once, or `None` if it is proven that there is none.

        A `closed` tour can go on from its last square to its first. The same `seed` gives the same tour.
        A `symmetric` one has the same set of moves after a `"half-turn"` or `"quarter-turn"` of the board, or
        in its `"mirror"`, `"flip"` or `"diagonal"` image. Hexagons have `"third-turn"` and `"sixth-turn"`.

        `clues` are a drawn board of move numbers that the tour must have: text, a `Path`, rows of numbers with 0 or
        `None` for a blank, or a `Puzzle`. They set the size of a `Board()` that has none, and add their holes.

        >>> tour = wazir.Board(8, 8).tour("knight", from_="a1", to="h1")
        >>> len(tour), tour[0], tour[-1]
        (64, Square('a1'), Square('h1'))
        >>> wazir.Board(5, 5).tour("knight", closed=True) is None
        True
        """
        board = self._under(options, clues=clues)
        given = {"from_": from_, "to": to, "closed": closed, "seed": seed, "symmetric": symmetric, **board._puzzle}
        squares = ask(board._mover(piece), "tour", options, **given)
        return None if squares is None else tour(squares, board._tour_source(piece, from_, to))

    def longest_tour(
        self,
        piece: PieceLike,
        *,
        from_: SquareLike | None = None,
        to: SquareLike | None = None,
        closed: bool = False,
        seed: int = 0,
        **options: Unpack[Options],
    ) -> Tour | None:
        """A longest route, or `closed` loop, that repeats no square; `None` if there is none at all.

        A `GaveUpError` has the `best` that was found, and a `bound` on the squares of any.

        >>> len(wazir.Board(4, 4).longest_tour("knight"))
        15
        """
        source = self._tour_source(piece, from_, to)._replace(question="longest tour")
        given = {"from_": from_, "to": to, "closed": closed, "seed": seed}
        try:
            squares = ask(self._mover(piece), "tour", options, longest=True, **given)
        except GaveUpError as error:
            if known := vars(error).pop("_known", None):
                best, error.bound = known
                error.best = tour(best, source)
            raise
        return None if squares is None else tour(squares, source)

    def count_tours(
        self,
        piece: PieceLike,
        *,
        from_: SquareLike | None = None,
        to: SquareLike | None = None,
        closed: bool = False,
        distinct: bool = False,
        symmetric: SymmetryOption = None,
        clues: PuzzleLike | None = None,
        shard: tuple[int, int] | str | None = None,
        executor: Executor | None = None,
        shards: int | None = None,
        **options: Unpack[Options],
    ) -> int:
        """How many tours there are.

        An open tour and its reverse are two. Closed tours are loops, wherever they start, and a loop
        and its reverse are one if the piece can retrace every move. With `clues`, each way to number the
        blanks counts. With `distinct`, a tour, its reverse and their images under the board's symmetries are one.

        `shard=(i, n)` counts part `i` of `n`, from 1. `executor` counts all the parts, `shards` of them.

        >>> wazir.Board(6, 6).count_tours("knight", closed=True)
        9862
        >>> sum(wazir.Board(5, 5).count_tours("knight", shard=(i, 3)) for i in (1, 2, 3))
        1728
        """
        board = self._under(options, clues=clues)
        ends = {name: board.square(square) for name, square in (("from_", from_), ("to", to)) if square is not None}
        given = {**ends, "closed": closed, "distinct": distinct, "symmetric": symmetric, **board._puzzle}
        count = Count(self, "count_tours", str(piece), given)
        return total(count, board._mover(piece), "tour", shard, executor, shards, options)

    def all_tours(
        self,
        piece: PieceLike,
        *,
        from_: SquareLike | None = None,
        to: SquareLike | None = None,
        closed: bool = False,
        distinct: bool = False,
        symmetric: SymmetryOption = None,
        clues: PuzzleLike | None = None,
        **options: Unpack[Options],
    ) -> Iterator[Tour]:
        """An iterator over the tours that `count_tours` counts, which finds them as they are asked for.

        >>> len(list(wazir.Board(3, 4).all_tours("knight")))
        16
        """
        board = self._under(options, clues=clues)
        given = {"from_": from_, "to": to, "closed": closed, "distinct": distinct, "symmetric": symmetric}
        stream = ask(board._mover(piece), "tour", options, all=True, **given, **board._puzzle)
        source = board._tour_source(piece, from_, to)
        return (tour(squares, source) for squares in stream or ())

    def _tour_source(self, piece: PieceLike, from_: SquareLike | None, to: SquareLike | None) -> Source:
        start = None if from_ is None else self.square(from_)
        end = None if to is None else self.square(to)
        return Source(self, "tour", str(piece), start, end)
