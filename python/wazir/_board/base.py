"""A board's options, and the board as a value."""

from __future__ import annotations

import operator
import os
import re
import warnings
from collections.abc import Iterable, Mapping
from typing import Any, Literal, Self, TypeAlias

from .. import _native
from .._cells import cells_or_text, cells_text, graph_data, is_graph_object, is_one_cell
from .._errors import InputError
from .._forms import ChessBoard, fen_text, map_text, puzzle_text, squares_or_text
from .._frames import many_squares
from .._native import Square
from .._options import Options
from .._piece import Piece, piece_text
from .._results.diagram import Drawable
from .._results.puzzle import Puzzle
from .._stored import Stored, store

SquareLike: TypeAlias = str | int | tuple[int, ...] | Square
SquaresLike: TypeAlias = str | Iterable[SquareLike] | Iterable[Iterable[object]] | os.PathLike[str] | ChessBoard
PieceLike: TypeAlias = str | Piece
PuzzleLike: TypeAlias = str | Puzzle | os.PathLike[str] | Iterable[Iterable[object]]
Attacks: TypeAlias = int | range | str | None
SymmetryOption: TypeAlias = (
    Literal["half-turn", "third-turn", "quarter-turn", "sixth-turn", "mirror", "flip", "diagonal"] | None
)

_KEPT_MOVERS = 64


class BoardBase(Drawable):
    __slots__ = ("_movers", "_position", "_setup")

    def __init__(
        self,
        size: int | str | None = None,
        /,
        *sides: int,
        graph: object = None,
        directed: bool = False,
        hex: bool = False,
        wrap: str | None = None,
        holes: SquaresLike | None = None,
        map: str | Iterable[Iterable[object]] | os.PathLike[str] | None = None,
        map_holes: str | None = None,
        piece_mark: str | None = None,
        friends: SquaresLike | None = None,
        enemies: SquaresLike | None = None,
        fen: str | ChessBoard | None = None,
        define: Mapping[str, PieceLike] | None = None,
        side: str | None = None,
        avoid_attacked: bool = False,
        matrix: bool = False,
        zero_based: bool = False,
        encoding: str | None = None,
    ) -> None:
        if graph is None and is_graph_object(size):
            graph = size
            size = None
        size_text = _size_text(size, *sides)
        is_box = len(re.findall("[xX×]\\s*\\d", size_text or "")) > 1

        def list_text(squares: SquaresLike | None) -> str | None:
            if squares is not None and (is_box or graph is not None):
                return cells_text(squares, graph is not None, encoding) or None
            given = None if squares is None else squares_or_text(squares, _pair_order(matrix), encoding)
            if given is None or isinstance(given, str):
                return given
            if isinstance(size, str) and size.strip().lower().startswith("hexagon"):
                # A hexagon's letters are not those of its columns and rows, but its pairs are.
                base = int(bool(zero_based))
                given = [(item.column - base, item.row - base) if isinstance(item, Square) else item for item in given]
            return _native.Position.write_list(given, bool(zero_based)) or None

        texts = {
            "board": size_text,
            "wrap": wrap,
            "holes": list_text(holes),
            "map": map_text(map, encoding),
            "map_holes": map_holes,
            "piece_mark": piece_mark,
            "friends": list_text(friends),
            "enemies": list_text(enemies),
            "fen": fen_text(fen),
            "side": side,
            "encoding": encoding,
        }
        flags = {
            "hex": hex,
            "directed": directed,
            "avoid_attacked": avoid_attacked,
            "matrix": matrix,
            "zero_based": zero_based,
        }
        setup: dict[str, Any] = {name: text for name, text in texts.items() if text is not None}
        for name, text in setup.items():
            if not isinstance(text, str):
                raise TypeError(f"{name} must be text, not {text!r}")
        for name, flag in flags.items():
            if flag not in (True, False):
                raise TypeError(f"{name} must be True or False, not {flag!r}")
        if define is not None:
            if not isinstance(define, Mapping):
                raise TypeError(f'define must map letters to pieces, as in {{"g": "gQ"}}, not {define!r}')
            setup["define"] = [f"{letter}={piece_text(piece)}" for letter, piece in define.items()]
        if graph is not None:
            setup["graph"], flags["directed"] = graph_data(graph, directed, encoding)
        elif directed:
            raise InputError("directed is for the edges of a graph: give graph= too")
        self._build(setup | {name: True for name, flag in flags.items() if flag})
        for note in self._position.notes():
            warnings.warn(note, stacklevel=2)

    def _build(self, setup: dict[str, Any]) -> None:
        # Without a map, `map_holes` is kept for the puzzles that its methods are given.
        is_drawn = any(name in setup for name in ("map", "clues", "regions"))
        self._position = _native.Position(setup if is_drawn else setup | {"map_holes": None})
        self._setup = setup
        self._movers: dict[str, _native.Mover] = {}

    def _mover(self, piece: PieceLike) -> _native.Mover:
        """The piece on this board. It is kept, since it remembers its moves."""
        text = piece if type(piece) is str else piece_text(piece)
        mover = self._movers.get(text)
        if mover is None:
            if len(self._movers) >= _KEPT_MOVERS:
                self._movers.clear()
            mover = self._movers[text] = _native.Mover(_native.Piece(text), self._position)
        return mover

    def _under(self, options: Options, **puzzles: PuzzleLike | None) -> Self:
        """This board with the size and the holes of any `clues` or `regions`, whose text it keeps as its `_puzzle`.

        It takes on the call's `encoding` too, which refuses a wrong label before any answer is read.
        """
        texts = {
            name: str(puzzle) if isinstance(puzzle, Puzzle) else puzzle_text(puzzle, name, self._encoding(options))
            for name, puzzle in puzzles.items()
            if puzzle is not None
        }
        if (encoding := options.get("encoding")) is not None:
            texts["encoding"] = encoding
        return self._restore(self._setup | texts) if texts else self

    def _marked(self, piece_mark: str | None) -> Self:
        """This board, on whose drawings `piece_mark` is a piece if it is given."""
        return self if piece_mark is None else self._restore(self._setup | {"piece_mark": piece_mark})

    @property
    def _puzzle(self) -> dict[str, Any]:
        return {name: self._setup[name] for name in ("clues", "regions") if name in self._setup}

    @property
    def _pair_order(self) -> tuple[str, str]:
        return _pair_order("matrix" in self._setup)

    def _encoding(self, options: Options) -> str | None:
        return options.get("encoding") or self._setup.get("encoding")

    def _squares_or_text(self, squares: object, options: Options) -> str | list[Any]:
        if self._position.sides() is not None:
            cells = cells_or_text(squares, self._encoding(options))
            return cells if isinstance(cells, str) else self._position.squares(cells)
        return squares_or_text(squares, self._pair_order, self._encoding(options))

    def _squares(self, squares: SquaresLike, options: Options) -> list[Square]:
        return self._position.squares(self._squares_or_text(squares, options))

    def _many(self, squares: Any) -> Any:
        """An argument that takes one square or an array of them."""
        if self._position.sides() is not None:
            return (
                self._position.square(squares)
                if is_one_cell(squares, "graph" in self._setup)
                else self._squares(squares, {})
            )
        return many_squares(squares, self._pair_order)

    @property
    def size(self) -> tuple[int, ...] | None:
        """The numbers of columns and rows, a box's sides, a graph's number of vertices, or `None` if it is infinite."""
        sides = self._position.sides()
        return self._position.size() if sides is None else tuple(sides)

    @property
    def wrap(self) -> str:
        """How its edges join."""
        return self._position.wrap()

    @property
    def holes(self) -> tuple[Square, ...]:
        """The squares that do not exist, by column and then row."""
        return tuple(self._position.holes())

    def square(self, square: SquareLike) -> Square:
        """A square of this board, read in its notation.

        >>> wazir.Board(8, 8, matrix=True, zero_based=True).square((0, 0)) == wazir.Square("a8")
        True
        """
        return self._position.square(square)

    def __contains__(self, square: object) -> bool:
        try:
            self._position.square(square)
        except (InputError, TypeError):
            return False
        return True

    def _picture(self) -> _native.Picture:
        return self._position.picture()

    def __eq__(self, other: object) -> bool:
        return self._position == other._position if isinstance(other, BoardBase) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._position)

    def __repr__(self) -> str:
        options = {name: value for name, value in self._setup.items() if name not in ("board", "graph")}
        if "define" in options:
            options["define"] = dict(definition.split("=", 1) for definition in options["define"])
        words = [f"{name}={_shortened(value)!r}" for name, value in options.items()]
        if self.size is None:
            size = "'infinite'"
        elif "graph" in self._setup:
            size = f"graph=<{self.size[0]} vertices>"
        elif len(self.size) > 2:
            size = ", ".join(map(str, self.size))
        elif ":" in self._setup.get("board", ""):
            size = repr(self._setup["board"])
        else:
            columns, rows = self.size
            size = f"{rows}, {columns}" if "matrix" in options else f"{columns}, {rows}"
        return f"Board({', '.join([size, *words])})"

    def __reduce__(self) -> Stored:
        return store("Board", self._setup)

    @classmethod
    def _restore(cls, setup: dict[str, Any]) -> Self:
        board = cls.__new__(cls)
        board._build(setup)
        return board


def _shortened(value: object) -> object:
    return f"{value[:200]}..." if isinstance(value, str) and len(value) > 200 else value


def _size_text(size: Any, *further_sides: Any) -> str | None:
    if not further_sides and (size is None or isinstance(size, str)):
        return size
    sides = [size, *further_sides]
    if not all(hasattr(side, "__index__") and not isinstance(side, bool) for side in sides):
        given = ", ".join(map(repr, sides))
        raise TypeError(f'a size must be integers, or text such as "10x8" or "infinite", not {given}')
    return "x".join(str(operator.index(side)) for side in sides)


def _pair_order(matrix: bool) -> tuple[str, str]:
    """The names of a pair's two numbers."""
    return ("row", "column") if matrix else ("column", "row")
