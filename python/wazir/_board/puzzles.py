"""Making puzzles, and explaining how to solve them."""

from __future__ import annotations

from typing import Any, Literal, Unpack

from .._ask import ask
from .._forms import pieces_text
from .._native import Query
from .._options import Options
from .._results.puzzle import Puzzle
from .._results.squares import Source
from .._results.working import Working
from .base import BoardBase, PieceLike, PuzzleLike, SquareLike, SquaresLike, SymmetryOption


class Puzzles(BoardBase):
    __slots__ = ()

    def tour_puzzle(
        self,
        piece: PieceLike,
        *,
        from_: SquareLike | None = None,
        to: SquareLike | None = None,
        closed: bool = False,
        symmetric: SymmetryOption = None,
        seed: int = 0,
        difficulty: Literal["easy", "medium", "hard"] | None = None,
        **options: Unpack[Options],
    ) -> Puzzle | None:
        """Clues that exactly one tour fits, or `None` if there is no tour. Another `seed` gives another puzzle.

        They have the first and the last number, and none of the others can be left out. With a `difficulty` they
        need the deductions of that level, which can spare none of them.

        >>> board = wazir.Board(6, 6)
        >>> board.count_tours("king", clues=board.tour_puzzle("king", seed=3))
        1
        """
        given = {"from_": from_, "to": to, "closed": closed, "symmetric": symmetric, "seed": seed}
        return self._make(piece, "tour", "clues", {**given, "difficulty": difficulty}, options)

    def place_puzzle(
        self,
        piece: PieceLike,
        *,
        pieces: int | None = None,
        with_: SquaresLike = (),
        forbid: SquaresLike = (),
        symmetric: SymmetryOption = None,
        stars: int | None = None,
        seed: int = 0,
        difficulty: Literal["easy", "medium", "hard"] | None = None,
        **options: Unpack[Options],
    ) -> Puzzle | None:
        """Connected regions that exactly one placement fits, or `None` if there is no placement.

        That answer is one that `place` could give for `pieces`, `with_`, `forbid` and `symmetric`. With a
        `difficulty` the regions need the deductions of that level. With `stars` the puzzle asks for so many pieces in
        each region, row and column, and has no difficulty.

        >>> board = wazir.Board(8, 8)
        >>> board.count_placements("queen", regions=board.place_puzzle("queen"))
        1
        """
        given = {
            "pieces": pieces_text(pieces),
            "with_": self._squares(with_, options),
            "forbid": self._squares(forbid, options),
            "symmetric": symmetric,
            "stars": stars,
            "seed": seed,
            "difficulty": difficulty,
        }
        return self._make(piece, "place", "regions", given, options)

    def explain_clues(self, piece: PieceLike, clues: PuzzleLike) -> Working:
        """The deductions that solve a numbered puzzle, in order, and its difficulty.

        >>> print(wazir.Board().explain_clues("wazir", [[1, 2], [0, 3]]))
        1. The only place for 4 is a1.
        difficulty: easy
        """
        return self._explain(piece, "tour", "clues", clues)

    def explain_regions(self, piece: PieceLike, regions: PuzzleLike) -> Working:
        """The deductions that solve a puzzle of regions, in order, and its difficulty.

        >>> print(wazir.Board().explain_regions("rook", [["A", "B"], ["B", "B"]]))
        1. The only square left in region A is a2: put a piece there.
        2. The only square left in region B is b1: put a piece there.
        difficulty: easy
        """
        return self._explain(piece, "place", "regions", regions)

    def _explain(self, piece: PieceLike, command: str, kind: str, puzzle: PuzzleLike) -> Working:
        board = self._under({}, **{kind: puzzle})
        if kind not in board._puzzle:
            raise TypeError(f"{kind} must be a puzzle, its text or its path, not {puzzle!r}")
        query = Query(board._mover(piece), command, {"explain": True, **board._puzzle})
        return Working(query, (self, f"explain_{kind}", (str(piece), board._puzzle[kind]), {}))

    def _make(
        self, piece: PieceLike, command: str, kind: str, given: dict[str, Any], options: Options
    ) -> Puzzle | None:
        made = ask(self._mover(piece), command, options, puzzle=True, **given)
        if made is None:
            return None
        text, _ = made
        return Puzzle(text, Source(self._under(options, **{kind: text}), command, str(piece)))
