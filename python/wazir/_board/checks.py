"""Checking someone's own answer."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, Unpack

from .._ask import ask
from .._forms import condition_arguments, is_permutation
from .._options import Options
from .._results.arrangement import Arrangement
from .._results.map import SquareMap
from .._results.verdict import Verdict
from .base import Attacks, BoardBase, PieceLike, PuzzleLike, SquareLike, SquaresLike
from .lists import placed


class Checks(BoardBase):
    __slots__ = ()

    def check(
        self,
        piece: PieceLike,
        answer: SquaresLike | Iterable[int] | Arrangement,
        *,
        tour: bool = False,
        closed: bool = False,
        shortest: bool = False,
        peaceful: bool = False,
        cover: bool = False,
        total: bool = False,
        clues: PuzzleLike | None = None,
        regions: PuzzleLike | None = None,
        stars: int | None = None,
        attacks: Attacks = None,
        armies: int | None = None,
        blockers: int | None = None,
        colours: int | None = None,
        pieces: int | None = None,
        with_: SquaresLike = (),
        forbid: SquaresLike = (),
        from_: SquareLike | None = None,
        to: SquareLike | None = None,
        each_line: bool = False,
        skip: int = 0,
        input_format: str | None = None,
        column: str | None = None,
        piece_mark: str | None = None,
        **options: Unpack[Options],
    ) -> Verdict:
        """Whether `answer` is a legal route, a `tour` or a `closed` one, or is `peaceful`, a `cover` or a `total` one.

        It is a list of squares, the rows of a grid of move numbers or of a drawn board, the row of the
        piece in each column, or any text or `Path` that the command line reads. Rows of two numbers are
        taken as pairs. With `each_line`, every line of a text is an answer of its own.

        A route must go `from_` and `to` those squares, and with `shortest` in the fewest moves. A placement
        must have so many `pieces`, a piece on each square of `with_`, and none on those of `forbid`.

        The first `skip` lines of a text are ignored. `column` is the heading of a table's answers, and
        `input_format` names the form: `text`, `grid`, `permutation`, `csv` or `json`.

        With `clues` it must be a tour that has them, and with `regions` a peaceful placement with one piece in
        each. `stars`, `attacks`, `armies` and `blockers` are as in `place`, and so is a list for `piece`. With
        `colours` it must be a colouring that has at most so many. `piece_mark` is the mark of a piece on a drawn board.

        >>> board = wazir.Board(4, 3)
        >>> board.check("knight", [[1, 4, 7, 10], [12, 9, 2, 5], [3, 6, 11, 8]], tour=True)
        <Verdict valid>
        >>> print(board.check("knight", "a1 -> b3 -> b2"))
        invalid: move 2, from b3 to b2, is illegal: the knight has no such move
        >>> print(board.check("king", "a1 a2 b2", shortest=True))
        invalid: the route from a1 to b2 takes 2 moves, but a shortest one takes 1
        >>> print(board.check("king", "a1 c1", peaceful=True, forbid="c1"))
        invalid: a piece is on c1, which is forbidden
        >>> board.check("knight", "a1 b3\\na1 c2", each_line=True)
        <Verdict valid>
        """
        board = self._under(options, clues=clues, regions=regions)._marked(piece_mark)
        peaceful = peaceful or regions is not None
        is_placement = peaceful or cover or total or attacks is not None
        if hasattr(answer, "board_fen") and not is_placement:
            raise TypeError("a python-chess board is a placement, and no route: give peaceful=True or cover=True")
        found = str(answer) if isinstance(answer, SquareMap | Arrangement) else self._squares_or_text(answer, options)
        if is_placement and is_permutation(found):
            found = " ".join(map(str, found))
            input_format = "permutation"
        mover = placed(board, piece)
        has_kinds = mover.has_list() or (armies, blockers, colours) != (None, None, None)
        if has_kinds and not isinstance(found, str):
            raise TypeError(
                "this answer has several kinds of piece or colour: give an Arrangement or text, not squares"
            )
        written = found if isinstance(found, str) else board._position.squares(found)
        given: dict[str, Any] = {
            "tour": tour,
            "closed": closed,
            "shortest": shortest,
            "peaceful": peaceful,
            "cover": cover,
            "total": total,
            "pieces": pieces,
            "with_": board._squares(with_, options),
            "forbid": board._squares(forbid, options),
            "from_": from_,
            "to": to,
            "each_line": each_line,
            "skip": skip,
            "input_format": input_format,
            "column": column,
        }
        given |= board._puzzle | condition_arguments(stars, attacks, armies, blockers)
        given |= {} if colours is None else {"colours": colours}
        keyword = "text" if isinstance(written, str) else "squares"
        fault, picture = ask(mover, "check", options, **{keyword: written}, **given)
        return Verdict(fault, picture, (self._marked(piece_mark), "check", (str(piece), written), given))
