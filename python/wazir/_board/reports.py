"""Checking the answers of a whole class."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from typing import Any, Unpack

from .._errors import InputError
from .._forms import condition_arguments, csv_text, is_permutation
from .._frames import Frame, as_frame, is_missing, pandas_index, to_list
from .._native import Position, Query
from .._options import Options, job
from .._results.arrangement import Arrangement
from .._results.judgement import Judgement
from .._results.map import SquareMap
from .base import Attacks, PieceLike, PuzzleLike, SquareLike, SquaresLike
from .checks import Checks
from .lists import placed


class Reports(Checks):
    __slots__ = ()

    def report(
        self,
        piece: PieceLike,
        answer: str | os.PathLike[str] | Mapping[Any, Any] | Iterable[Any],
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
        name_column: str | Iterable[str] = (),
        piece_mark: str | None = None,
        **options: Unpack[Options],
    ) -> list[Judgement]:
        """A row for every answer, whatever is wrong with the others. The keywords are those of `check`.

        `answer` maps names to what `check` takes, or is a list of such answers, or is a table with a row
        for each pupil: its text, its `Path` or a DataFrame. `name_column` is the heading of the table's names,
        or a list of headings whose cells are joined.

        >>> wazir.Board(8, 8).report("knight", "name,route\\nAda,a1 b3\\nBen,a1 k9")
        [<Judgement Ada: ok>, <Judgement Ben: off-board>]
        >>> table = "who,key,reply\\nAda,a1 b3,a1 b2"
        >>> wazir.Board(8, 8).report("knight", table, column="reply", name_column="who")
        [<Judgement Ada: illegal-move>]
        """
        board = self._under(options, clues=clues, regions=regions)._marked(piece_mark)
        mover = placed(board, piece)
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
        }
        given |= {"text": "", **board._puzzle, **condition_arguments(stars, attacks, armies, blockers)}
        given |= {} if colours is None else {"colours": colours}
        work = job(options)
        # Keywords that contradict each other are no fault of any answer, so an empty one shows them up first.
        Query(mover, "check", given).report("", job({}))
        headings = [name_column] if isinstance(name_column, str) else list(name_column)
        if not all(isinstance(heading, str) for heading in headings):
            raise TypeError(f"name_column must be a heading or a list of headings, not {name_column!r}")
        names = "\n".join(heading.replace("\n", " ") for heading in headings)
        query = Query(mover, "check", {**given, "column": column, "name_column": names})
        if (frame := as_frame(answer)) is not None:
            answer = self._frame_text(frame, options)
        rows: list[Judgement] = []
        for owner, one in _owned(answer):
            try:
                text = self._as_text(one, options)
            except (InputError, TypeError) as error:
                rows.append(Judgement(owner or "1", "unreadable", str(error), board._picture()))
                continue
            try:
                found = query.report(text, work)
            except InputError as error:
                if owner is None:
                    raise
                rows.append(Judgement(owner, "unreadable", str(error), board._picture()))
                continue
            for number, (name, verdict, message, picture) in enumerate(found, 1):
                rows.append(Judgement(name or _row_name(owner, number, len(found)), verdict, message, picture))
        return rows

    def _as_text(self, answer: Any, options: Options) -> str:
        """One answer as text, even if it has squares that the board lacks."""
        found = str(answer) if isinstance(answer, SquareMap | Arrangement) else self._squares_or_text(answer, options)
        if isinstance(found, str):
            return found
        if is_permutation(found):
            return " ".join(map(str, found))
        return Position.write_list(found, "zero_based" in self._setup)

    def _frame_text(self, frame: Frame, options: Options) -> str:
        """A class's table as CSV. A pandas index that has a name is one of its columns."""
        if not any(isinstance(heading, str) for heading in frame.headings):
            raise TypeError('a frame of answers needs headings, such as "name" and "answer"')
        if getattr(frame.pandas_index, "name", None) is not None:
            frame = Frame([frame.pandas_index.name, *frame.headings], [frame.pandas_index, *frame.columns])

        def cell_text(cell: Any) -> Any:
            if isinstance(cell, str) or not isinstance(cell, Iterable) or is_missing(cell):
                return cell
            try:
                return self._as_text(cell, options)
            except (InputError, TypeError):
                # This pupil's row will be unreadable, unless the column is one that is ignored.
                return repr(cell)

        return csv_text(frame.headings, [list(map(cell_text, row)) for row in frame.rows()])


def _row_name(owner: str | None, number: int, count: int) -> str:
    """What to call answer `number` of the `count` that `owner` gave."""
    if owner is None:
        return str(number)
    return f"{owner}:{number}" if count > 1 else owner


def _owned(answers: Any) -> list[tuple[str | None, Any]]:
    """Each answer with its name. A text that stands alone has none."""
    if isinstance(answers, str | os.PathLike):
        return [(None, answers)]
    if isinstance(answers, Mapping) or getattr(pandas_index(answers), "name", None) is not None:
        return [(str(name), one) for name, one in answers.items()]
    numbered = enumerate(to_list(answers), 1)
    return [(str(one if isinstance(one, os.PathLike) else number), one) for number, one in numbered]
