"""Python's containers as the text that the library reads: nested lists, arrays, frames and chess boards."""

from __future__ import annotations

import io
import math
import operator
import os
from collections.abc import Iterable, Sized
from numbers import Integral, Real
from typing import Any, Protocol

from ._errors import InputError
from ._frames import Frame, as_frame, is_missing, refuse_index_arrays, to_list
from ._native import Square, read_file


class ChessBoard(Protocol):
    """A board of python-chess."""

    def board_fen(self) -> str: ...


def fen_text(fen: Any) -> Any:
    """A FEN as it is, or that of a python-chess board."""
    if not hasattr(fen, "board_fen"):
        return fen
    return fen.fen() if hasattr(fen, "fen") else fen.board_fen()


def map_text(drawn: Any, encoding: str | None) -> str | None:
    """The text of a map, given as text, a file, lines, or rows with a character or a digit in each cell."""
    if isinstance(drawn, os.PathLike):
        return read_file(drawn, encoding)
    if drawn is None or isinstance(drawn, str):
        return drawn
    rows = _rows(drawn, "a map")
    if all(isinstance(cell, str) for row in rows if not isinstance(row, str) for cell in row):
        return _join_lines(rows)
    # In brackets, a first row of digits cannot pass for the size that a judge writes above a map.
    return "\n".join(f"[{','.join(cells)}]" for cells in _cells(rows, is_map=True))


def puzzle_text(drawn: Any, name: str, encoding: str | None) -> str:
    """The text of clues or regions, given as text, a file, lines, or rows of cells."""
    if isinstance(drawn, os.PathLike):
        return read_file(drawn, encoding)
    if isinstance(drawn, str):
        return drawn
    rows = _rows(drawn, name)
    if all(isinstance(row, str) for row in rows):
        return _join_lines(rows)
    lists = [f"[{','.join(cells)}]" for cells in _cells(rows, is_map=False)]
    return f"[{','.join(lists)}]"


def squares_or_text(squares: Any, pair_order: tuple[str, str], encoding: str | None) -> str | list[Any]:
    """The items of a list of squares, or the text of a file, a table or a drawn board.

    `pair_order` names the two numbers of a pair, as the board takes them.
    """
    if isinstance(squares, os.PathLike):
        return read_file(squares, encoding)
    if isinstance(squares, str):
        return squares
    is_chess_set = type(squares).__name__ == "SquareSet" and hasattr(squares, "carry_rippler")
    if is_chess_set or hasattr(squares, "board_fen"):
        mask = int(getattr(squares, "occupied", squares))
        return [Square(index % 8 + 1, index // 8 + 1) for index in range(64) if mask >> index & 1]
    if (frame := as_frame(squares)) is not None:
        return _frame_squares(frame, pair_order)
    refuse_index_arrays(squares)
    items = items_of(squares, "a list of squares")
    return _drawing(items) or items


def _frame_squares(frame: Frame, pair_order: tuple[str, str]) -> str | list[Any]:
    frame.require_one_reading(pair_order)
    rows = frame.rows()
    if frame.names_squares():
        # The library reads all of it, since another column may number the moves or the answers.
        return csv_text(frame.headings, [list(map(_pair_as_text, row)) for row in rows]) if rows else []
    if len(frame.columns) == 1 and not any(_is_bool(cell) for (cell,) in rows):
        return [cell for (cell,) in rows]
    return _drawing(rows) or rows


def _pair_as_text(cell: Any) -> Any:
    return ",".join(map(str, cell)) if _is_row(cell) else cell


def csv_text(headings: list[object], rows: list[list[Any]]) -> str:
    """A table as CSV, with an empty field for a missing value."""
    import csv

    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(headings)
    writer.writerows([None if is_missing(cell) else cell for cell in row] for row in rows)
    return text.getvalue()


def is_permutation(items: str | list[Any]) -> bool:
    """Whether `items` are bare numbers, as the row of the piece in each column is written."""
    return not isinstance(items, str) and bool(items) and all(isinstance(item, Integral) for item in items)


def pieces_text(pieces: Any) -> str:
    """A number of pieces as the library reads it."""
    if pieces is None:
        return "most"
    if isinstance(pieces, str):
        return pieces
    if isinstance(pieces, bool) or not hasattr(pieces, "__index__"):
        raise TypeError(f'pieces must be an integer or "any", not {pieces!r}')
    return str(operator.index(pieces))


def _attacks_text(attacks: Any) -> str | None:
    """A number or a range of attacks as the library reads it."""
    if attacks is None or isinstance(attacks, str):
        return attacks
    if isinstance(attacks, range) and attacks.step == 1:
        return f"{attacks.start}..{attacks.stop - 1}"
    if isinstance(attacks, bool) or not hasattr(attacks, "__index__"):
        raise TypeError(f'attacks must be an integer, a range or text such as "0..2", not {attacks!r}')
    return str(operator.index(attacks))


def condition_arguments(stars: Any, attacks: Any, armies: Any, blockers: Any) -> dict[str, Any]:
    """Those of these conditions on a placement that are given, as the library takes them."""
    conditions = {"stars": stars, "attacks": _attacks_text(attacks), "armies": armies, "blockers": blockers}
    return {name: value for name, value in conditions.items() if value is not None}


def items_of(value: Any, name: str) -> list[Any]:
    """The items of the iterable argument `name`. Those of a frame are its rows."""
    if (frame := as_frame(value)) is not None:
        return frame.rows()
    if not isinstance(value, Iterable):
        raise TypeError(f"{name} must be text or an iterable, not {value!r}")
    return to_list(value)


def _rows(drawn: Any, name: str) -> list[Any]:
    """The rows of a drawn board, each a string or a list of cells."""
    return [row if isinstance(row, str) else items_of(row, f"a row of {name}") for row in items_of(drawn, name)]


def _join_lines(rows: list[Any]) -> str:
    return "\n".join("".join(row).rstrip("\r\n") for row in rows)


def _is_row(item: object) -> bool:
    return isinstance(item, Sized) and not isinstance(item, str | bytes)


def _is_string_row(item: object) -> bool:
    """Whether `item` is like `".Q.."` or `"0100"`, and no square."""
    return isinstance(item, str) and len(item) > 1 and not set(item) & set("23456789,") and not _is_square(item)


def _is_square(text: str) -> bool:
    try:
        Square(text)
    except InputError:
        return False
    return True


def _plain(cell: Any) -> Any:
    """A NumPy scalar as Python's own value, and anything else as it is."""
    return cell.item() if getattr(cell, "ndim", None) == 0 and not is_missing(cell) else cell


def _is_bool(cell: object) -> bool:
    return isinstance(_plain(cell), bool)


def _drawing(items: list[Any]) -> str | None:
    """The text of one board or several, or `None` if `items` are squares. Rows of two numbers are pairs."""
    if items and all(_is_string_row(item) for item in items):
        return "\n".join(row.replace(" ", ".") if len(row) == len(items) else row for row in items)
    if not items or not all(map(_is_row, items)):
        return None
    rows = [to_list(row) for row in items]
    if all(row and (_is_row(row[0]) or _is_string_row(row[0])) for row in rows):
        boards = [_drawing(row) for row in rows]
        return "\n\n".join(filter(None, boards)) if all(boards) else None
    if all(_is_bool(cell) for row in rows for cell in row):
        # As ones and zeros, a mask of two columns would be read as pairs.
        return "\n".join(" ".join("x" if cell else "." for cell in row) for row in rows)
    if any(len(row) == 2 and not isinstance(row[0], str) for row in rows):
        return None
    return "\n".join(" ".join(cells) for cells in _cells(rows, is_map=False))


def _cells(rows: list[Any], *, is_map: bool) -> list[list[str]]:
    """Each cell as text. A missing value is a blank, which a map cannot have."""

    def write(cell: Any, row: int, column: int) -> str:
        place = f"row {row}, column {column} from the top left is {cell!r}"
        if isinstance(cell, str):
            text = cell.strip() or "-"
        elif is_missing(cell):
            text = "-"
        elif isinstance(cell, Real) and float(cell).is_integer():
            text = str(math.trunc(cell))
        else:
            raise TypeError(f"{place}: a cell must be a whole number or a character")
        is_blank = text == "-" and not (isinstance(cell, str) and cell == "-")
        if is_map and (len(text) > 1 or is_blank):
            raise InputError(f"{place}: a cell of a map must be one character or digit, as in `grid == 255`")
        return text

    return [
        [write(_plain(cell), row, column) for column, cell in enumerate(cells, 1)] for row, cells in enumerate(rows, 1)
    ]
