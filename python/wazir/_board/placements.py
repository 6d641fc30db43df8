"""The questions about peaceful placements and covers."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, Literal, TypeAlias, Unpack, overload

from .. import _native
from .._ask import ask
from .._errors import GaveUpError
from .._forms import condition_arguments, pieces_text
from .._options import Options
from .._piece import Piece
from .._results.arrangement import Arrangement
from .._results.sets import Placement
from .._results.squares import Source
from .._shards import Count
from .._shards import total as sum_of_shards
from .base import Attacks, BoardBase, PieceLike, PuzzleLike, SquaresLike, SymmetryOption
from .lists import placed

if TYPE_CHECKING:
    from concurrent.futures import Executor

Pieces: TypeAlias = int | Literal["any"] | None
# What a type checker can tell is one piece. Any other text may be a list such as "2 kings, 1 rook".
OnePiece: TypeAlias = Piece | Literal["king", "queen", "rook", "bishop", "knight", "pawn", "wazir"]


class PlaceKeywords(Options, total=False):
    """The keywords of `place` that have no bearing on the type of its answer."""

    pieces: Pieces
    with_: SquaresLike
    forbid: SquaresLike
    symmetric: SymmetryOption
    regions: PuzzleLike | None
    stars: int | None
    attacks: Attacks


def _answer(squares: _native.Squares, source: Source) -> Any:
    """An `Arrangement` if the squares are of several kinds, and otherwise a `Placement`."""
    return Arrangement(squares, source) if squares.parts() else Placement(squares, source)


class Placements(BoardBase):
    __slots__ = ()

    @overload
    def place(
        self, piece: OnePiece, *, armies: None = None, blockers: None = None, **keywords: Unpack[PlaceKeywords]
    ) -> Placement | None: ...

    @overload
    def place(
        self, piece: str, *, armies: None = None, blockers: None = None, **keywords: Unpack[PlaceKeywords]
    ) -> Placement | Arrangement | None: ...

    @overload
    def place(
        self, piece: PieceLike, *, armies: int, blockers: int | None = None, **keywords: Unpack[PlaceKeywords]
    ) -> Arrangement | None: ...

    @overload
    def place(
        self, piece: PieceLike, *, armies: None = None, blockers: int, **keywords: Unpack[PlaceKeywords]
    ) -> Arrangement | None: ...

    def place(
        self,
        piece: PieceLike,
        *,
        pieces: Pieces = None,
        with_: SquaresLike = (),
        forbid: SquaresLike = (),
        symmetric: SymmetryOption = None,
        regions: PuzzleLike | None = None,
        stars: int | None = None,
        attacks: Attacks = None,
        armies: int | None = None,
        blockers: int | None = None,
        **options: Unpack[Options],
    ) -> Placement | Arrangement | None:
        """The most pieces that leave each other in peace, or so many `pieces`; `None` if they do not fit.

        A piece attacks where it could capture on the otherwise empty board. The squares `with_` must
        take a piece, and the squares `forbid` must not. A `GaveUpError` has the `best` that was found.
        `symmetric` is as in `tour`.

        `regions` are a drawn board whose regions take one piece each: text, a `Path`, rows of letters or numbers,
        or a `Puzzle`. They set the size of a `Board()` that has none, and add their holes. With `stars`, each region,
        row and column takes so many.

        Each piece `attacks` so many others: a number, a `range`, or text such as `"0..2"`. `armies` are equal and
        have no attack between them, and `pieces` is then of one army. `blockers` are further pieces that only block.
        With `armies` or `blockers` the answer is an `Arrangement`. So it is where `piece` is a list of just the pieces
        to place, such as `"2 kings, 1 rook"`.

        >>> print(wazir.Board(4, 4).place("queen", with_="a2"))
        a2 b4 c1 d3
        >>> wazir.Board(3, 3).place("queen", pieces=3) is None
        True
        >>> len(wazir.Board(5, 5).place("queen", armies=2)["black"])
        4
        """
        board = self._under(options, regions=regions)
        given = board._given(options, pieces, with_, forbid, symmetric=symmetric)
        given |= condition_arguments(stars, attacks, armies, blockers)
        answer: Placement | Arrangement | None = board._find("place", piece, given, options)
        return answer

    def count_placements(
        self,
        piece: PieceLike,
        *,
        pieces: Pieces = None,
        with_: SquaresLike = (),
        forbid: SquaresLike = (),
        distinct: bool = False,
        symmetric: SymmetryOption = None,
        regions: PuzzleLike | None = None,
        stars: int | None = None,
        attacks: Attacks = None,
        armies: int | None = None,
        blockers: int | None = None,
        shard: tuple[int, int] | str | None = None,
        executor: Executor | None = None,
        shards: int | None = None,
        **options: Unpack[Options],
    ) -> int:
        """How many ways there are to `place` the most pieces, so many `pieces`, or `"any"` number.

        Rotations and reflections count apart, unless only `distinct` ways are wanted. `shard`, `executor` and
        `shards` are as in `count_tours`.

        >>> wazir.Board(8, 8).count_placements("queen")
        92
        >>> wazir.Board(8, 8).count_placements("queen", distinct=True)
        12
        >>> wazir.Board(3, 3).count_placements("king", pieces="any")
        35
        """
        board = self._under(options, regions=regions)
        given = board._given(options, pieces, with_, forbid, distinct=distinct, symmetric=symmetric)
        given |= condition_arguments(stars, attacks, armies, blockers)
        count = Count(self, "count_placements", str(piece), given)
        return sum_of_shards(count, placed(board, piece), "place", shard, executor, shards, options)

    @overload
    def all_placements(
        self,
        piece: OnePiece,
        *,
        distinct: bool = False,
        armies: None = None,
        blockers: None = None,
        **keywords: Unpack[PlaceKeywords],
    ) -> Iterator[Placement]: ...

    @overload
    def all_placements(
        self,
        piece: str,
        *,
        distinct: bool = False,
        armies: None = None,
        blockers: None = None,
        **keywords: Unpack[PlaceKeywords],
    ) -> Iterator[Placement | Arrangement]: ...

    @overload
    def all_placements(
        self,
        piece: PieceLike,
        *,
        distinct: bool = False,
        armies: int,
        blockers: int | None = None,
        **keywords: Unpack[PlaceKeywords],
    ) -> Iterator[Arrangement]: ...

    @overload
    def all_placements(
        self,
        piece: PieceLike,
        *,
        distinct: bool = False,
        armies: None = None,
        blockers: int,
        **keywords: Unpack[PlaceKeywords],
    ) -> Iterator[Arrangement]: ...

    def all_placements(
        self,
        piece: PieceLike,
        *,
        pieces: Pieces = None,
        with_: SquaresLike = (),
        forbid: SquaresLike = (),
        distinct: bool = False,
        symmetric: SymmetryOption = None,
        regions: PuzzleLike | None = None,
        stars: int | None = None,
        attacks: Attacks = None,
        armies: int | None = None,
        blockers: int | None = None,
        **options: Unpack[Options],
    ) -> Iterator[Placement | Arrangement]:
        """An iterator over the placements that `count_placements` counts.

        >>> sorted(map(str, wazir.Board(4, 4).all_placements("queen")))
        ['a2 b4 c1 d3', 'a3 b1 c4 d2']
        """
        board = self._under(options, regions=regions)
        given = board._given(options, pieces, with_, forbid, distinct=distinct, symmetric=symmetric)
        given |= condition_arguments(stars, attacks, armies, blockers)
        return board._list("place", piece, given, options)

    def placements_by_size(
        self,
        piece: PieceLike,
        *,
        with_: SquaresLike = (),
        forbid: SquaresLike = (),
        distinct: bool = False,
        symmetric: SymmetryOption = None,
        attacks: Attacks = None,
        armies: int | None = None,
        blockers: int | None = None,
        **options: Unpack[Options],
    ) -> dict[int, int]:
        """How many peaceful placements there are of each size: the coefficients of the independence polynomial.

        >>> wazir.Board(3, 3).placements_by_size("king")
        {0: 1, 1: 9, 2: 16, 3: 8, 4: 1}
        """
        given = self._given(options, None, with_, forbid, distinct=distinct, symmetric=symmetric)
        given |= condition_arguments(None, attacks, armies, blockers)
        return ask(placed(self, piece), "place", options, by_size=True, **given) or {}

    def cover(
        self,
        piece: PieceLike,
        *,
        pieces: Pieces = None,
        with_: SquaresLike = (),
        forbid: SquaresLike = (),
        peaceful: bool = False,
        total: bool = False,
        symmetric: SymmetryOption = None,
        **options: Unpack[Options],
    ) -> Placement | None:
        """The fewest pieces that occupy or attack every square, or so many `pieces`; `None` if there is no way.

        No piece of a `peaceful` cover is attacked, and every piece of a `total` one is. The other keywords are as
        in `place`. A `GaveUpError` has the `best` that was found.

        >>> len(wazir.Board(8, 8).cover("queen")), len(wazir.Board(8, 8).cover("knight", total=True))
        (5, 14)
        """
        given = self._given(options, pieces, with_, forbid, peaceful=peaceful, total=total, symmetric=symmetric)
        cover: Placement | None = self._find("cover", piece, given, options)
        return cover

    def count_covers(
        self,
        piece: PieceLike,
        *,
        pieces: Pieces = None,
        with_: SquaresLike = (),
        forbid: SquaresLike = (),
        peaceful: bool = False,
        total: bool = False,
        distinct: bool = False,
        symmetric: SymmetryOption = None,
        shard: tuple[int, int] | str | None = None,
        executor: Executor | None = None,
        shards: int | None = None,
        **options: Unpack[Options],
    ) -> int:
        """How many ways there are to `cover`. The further keywords are as in `count_placements`.

        >>> wazir.Board(4, 4).count_covers("queen")
        12
        """
        given = self._given(
            options, pieces, with_, forbid, peaceful=peaceful, total=total, distinct=distinct, symmetric=symmetric
        )
        count = Count(self, "count_covers", str(piece), given)
        return sum_of_shards(count, self._mover(piece), "cover", shard, executor, shards, options)

    def all_covers(
        self,
        piece: PieceLike,
        *,
        pieces: Pieces = None,
        with_: SquaresLike = (),
        forbid: SquaresLike = (),
        peaceful: bool = False,
        total: bool = False,
        distinct: bool = False,
        symmetric: SymmetryOption = None,
        **options: Unpack[Options],
    ) -> Iterator[Placement]:
        """An iterator over the covers that `count_covers` counts.

        >>> list(wazir.Board(3, 3).all_covers("king"))
        [<Placement b2>]
        """
        given = self._given(
            options, pieces, with_, forbid, peaceful=peaceful, total=total, distinct=distinct, symmetric=symmetric
        )
        return self._list("cover", piece, given, options)

    def covers_by_size(
        self,
        piece: PieceLike,
        *,
        with_: SquaresLike = (),
        forbid: SquaresLike = (),
        peaceful: bool = False,
        total: bool = False,
        distinct: bool = False,
        symmetric: SymmetryOption = None,
        **options: Unpack[Options],
    ) -> dict[int, int]:
        """How many covers there are of each size: the coefficients of the domination polynomial.

        >>> wazir.Board(2, 2).covers_by_size("wazir")
        {2: 6, 3: 4, 4: 1}
        """
        given = self._given(
            options, None, with_, forbid, peaceful=peaceful, total=total, distinct=distinct, symmetric=symmetric
        )
        return ask(self._mover(piece), "cover", options, by_size=True, **given) or {}

    def _given(
        self, options: Options, pieces: Pieces, with_: SquaresLike, forbid: SquaresLike, **others: object
    ) -> dict[str, Any]:
        """The arguments of a placement or a cover, as the library takes them."""
        squares = {"with_": self._squares(with_, options), "forbid": self._squares(forbid, options)}
        return {"pieces": None if pieces is None else pieces_text(pieces), **squares, **self._puzzle, **others}

    def _subject(self, command: str, piece: PieceLike) -> _native.Mover:
        return placed(self, piece) if command == "place" else self._mover(piece)

    def _find(self, command: str, piece: PieceLike, given: dict[str, Any], options: Options) -> Any:
        source = Source(self, "place", str(piece), stars=given.get("stars"))
        try:
            squares = ask(self._subject(command, piece), command, options, **given)
        except GaveUpError as error:
            if known := vars(error).pop("_known", None):
                best, error.bound = known
                error.best = _answer(best, source)
            raise
        return None if squares is None else _answer(squares, source)

    def _list(self, command: str, piece: PieceLike, given: dict[str, Any], options: Options) -> Iterator[Any]:
        source = Source(self, "place", str(piece), stars=given.get("stars"))
        stream = ask(self._subject(command, piece), command, options, all=True, **given)
        return (_answer(squares, source) for squares in stream or ())
