"""The board, whose methods are the questions: `base` has its options, and each other module an area."""

from types import FunctionType
from typing import Any

from .chance import Chance
from .colourings import Colourings
from .drawings import Drawings
from .graphs import without_piece
from .moves import Moves
from .placements import Placements
from .puzzles import Puzzles
from .reports import Reports
from .routes import Routes
from .testing import Solutions
from .tours import Tours


class Board(Moves, Routes, Chance, Tours, Placements, Colourings, Puzzles, Reports, Drawings, Solutions):
    """A board, with any other pieces on it. It never changes, and every question is one of its methods.

    The size is `Board(10, 8)` for columns and rows, `Board(12)`, `Board("10x8")` or
    `Board("infinite")`. Without one it is that of the map or the FEN, else 8x8. `Board(5, 5, 5)` is a box,
    whose cells are like `"3,3,3"` or `(3, 3, 3)`.

    A square is text (`"c2"`, `"2c"`, `"3,2"`), a pair `(3, 2)` or a `Square`. A list of squares is
    an iterable of those, one string such as `"a1 c1"`, or the `pathlib.Path` of a file. An answer
    uses the notation of the question's first square.

    - `hex`: the cells are hexagons, as they are on `Board("hexagon:6")` and `Board("triangle:5")`.
    - `wrap`: `none`, `cylinder`, `horizontal-cylinder`, `torus`, `mobius` or `klein`. The default is
      `none`, but `torus` for `shift`.
    - `graph`: a graph in place of the board: the text or `Path` of a file that the command line reads, a
      networkx graph, a SciPy sparse matrix or a list of edges. The methods then take no piece, and a
      vertex is its name or any object that prints as that. `directed` makes a list of edges one-way.
    - `holes`: squares that do not exist.
    - `map`: a drawn board, top row first, as text, lines or a `Path`: `.` is a square, and `#`, `X`,
      `*` or `@` a hole. `map_holes` names other characters for the holes; any other character that the map
      has only once then names its square. Without a map, they are the holes of `clues` and `regions`.
    - `piece_mark`: the mark of a piece on a drawn board, in a list of squares or an answer.
    - `friends`, `enemies`: squares of pieces that block. An enemy can be captured.
    - `fen`: a FEN or its first field. `define` gives its letters moves, as in `{"g": "gQ"}`.
    - `side`: `white` or `black`, for the moving piece.
    - `avoid_attacked`: never land where an enemy of the FEN attacks.
    - `matrix`: pairs are `(row, column)` from the top left, and the size is rows, then columns.
    - `zero_based`: pairs count from 0.
    - `encoding`: that of the files which it and its methods read, such as `"windows-1252"`. The default
      is UTF-8, or what a byte-order mark says.

    >>> board = wazir.Board(4, 4, wrap="torus", holes=["b3"])
    >>> board
    Board(4, 4, wrap='torus', holes='b3')
    >>> print(board.moves("knight", "a1"))
    c2 c4 d3
    """

    __slots__ = ()

    def _build(self, setup: dict[str, Any]) -> None:
        super()._build(setup)
        # Only a graph's methods look for a missing piece, so that those of other boards lose no time.
        if "graph" in setup and type(self) is Board:
            self.__class__ = _GraphBoard


# Python's own errors about a call name the method, and should name it as the caller knows it.
for _area in Board.__mro__:
    for _member in vars(_area).values():
        if _area.__module__.startswith(__name__) and isinstance(_member, FunctionType):
            _member.__qualname__ = f"Board.{_member.__name__}"

_GraphBoard = type("Board", (Board,), {"__slots__": (), "__doc__": Board.__doc__, **without_piece(Board)})
