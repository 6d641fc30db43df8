"""How pieces move on boards: moves, distances, paths, tours and placements, exact and drawn.

The two everyday questions are one line each:

>>> import wazir
>>> wazir.find_end_position("5h", 11, 25)
'8a'
>>> wazir.chess_knight("c2")
6

Every other question is a method of `Board`:

>>> board = wazir.Board(8, 8)
>>> print(board.moves("knight", "a1"))
b3 c2
>>> board.distance("knight", "a1", "h8")
6
"""

from ._board import Board
from ._errors import Error, GaveUpError, InputError, LimitError
from ._native import HOLE, OUT_OF_REACH, VERSION, Square, chess_knight, find_end_position
from ._options import Options
from ._piece import Piece, pieces
from ._quiz import Marks, Pupil, Quiz, mark, quiz
from ._results.arrangement import Arrangement
from ._results.diagram import Diagram, Drawing, pdf
from ._results.distribution import Distribution
from ._results.graph import GraphSummary, MoveGraph
from ._results.judgement import Judgement
from ._results.map import SquareMap
from ._results.puzzle import Puzzle
from ._results.report import TestReport
from ._results.routes import Paths, Route, Tour
from ._results.sets import Placement, SquareSet
from ._results.verdict import Verdict
from ._results.working import Working
from ._stored import restore as _restore
from ._table import Recurrence, Row, Table, table
from ._testing import test

__all__ = [
    "HOLE",
    "OUT_OF_REACH",
    "Arrangement",
    "Board",
    "Diagram",
    "Distribution",
    "Drawing",
    "Error",
    "GaveUpError",
    "GraphSummary",
    "InputError",
    "Judgement",
    "LimitError",
    "Marks",
    "MoveGraph",
    "Options",
    "Paths",
    "Piece",
    "Placement",
    "Pupil",
    "Puzzle",
    "Quiz",
    "Recurrence",
    "Route",
    "Row",
    "Square",
    "SquareMap",
    "SquareSet",
    "Table",
    "TestReport",
    "Tour",
    "Verdict",
    "Working",
    "chess_knight",
    "find_end_position",
    "mark",
    "pdf",
    "pieces",
    "quiz",
    "table",
    "test",
]
__version__: str = VERSION

# Tracebacks, help and pickles then name the package, so that its private modules are free to move.
for _value in [globals()[name] for name in __all__]:
    if getattr(_value, "__module__", __name__) != __name__:
        _value.__module__ = __name__
_restore.__module__, _restore.__qualname__ = __name__, "_restore"
del VERSION, _value
