"""Answers that are a number for each square."""

from __future__ import annotations

import importlib
from collections.abc import Iterator, Mapping
from itertools import chain
from typing import TYPE_CHECKING, Any

from .. import _native
from .._extras import require
from .._native import Square
from .asked import Asked, Question
from .squares import as_array

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import DTypeLike, NDArray

    from .._board.base import SquareLike


class SquareMap(Asked, Mapping[Square, int | None]):
    """A mapping from each square to a number, or to `None` where it is out of reach.

    It takes squares in any form, iterates by column and then row, and leaves out the holes.

    >>> distances = wazir.Board(3, 3, holes="c1").distances("knight", "a1")
    >>> print(distances)
    2 1 4
    5 - 1
    0 3 #
    >>> distances["b3"], distances["b2"], len(distances)
    (1, None, 8)
    """

    __slots__ = ("_map",)

    def __init__(self, numbers: _native.Map, question: Question) -> None:
        self._map = numbers
        self._question = question

    @property
    def corner(self) -> Square:
        """The bottom left square, which is `a1` except on the infinite board."""
        return self._map.corner()

    @property
    def shape(self) -> tuple[int, ...]:
        """That of its array: the numbers of rows and columns, the sides of a box, or the number of vertices."""
        columns, rows = self._map.size()
        return tuple(self._map.sides() or (rows, columns))

    def max(self) -> int | None:
        """The largest number, if it has any."""
        return self._map.max()

    def to_numpy(self) -> NDArray[np.int32]:
        """A new array, laid out as the map prints: `[0, 0]` is the top left and `[-1, 0]` is `corner`.

        A square that is out of reach holds `wazir.OUT_OF_REACH` (-1), and a hole `wazir.HOLE` (-2).
        A box's array is indexed by the coordinates from 0, and a graph's has the vertices in their order.

        >>> wazir.Board(3, 2, holes="c1").distances("knight", "a1").to_numpy().tolist()
        [[-1, -1, 1], [0, -1, -2]]
        """
        require("numpy", "to_numpy")
        import numpy as np

        columns, rows = self._map.size()
        array = np.empty((rows, columns), dtype=np.int32)
        self._map.fill(array)
        return array if self._map.sides() is None else array[::-1].T.reshape(self.shape)

    def to_masked(self) -> np.ma.MaskedArray[Any, np.dtype[np.int32]]:
        """As `to_numpy`, with the holes and the squares out of reach masked, so that means and plots leave them out.

        >>> float(wazir.Board(3, 2, holes="c1").distances("knight", "a1").to_masked().mean())
        0.5
        """
        array = self.to_numpy()
        import numpy as np

        return np.ma.MaskedArray(array, array < 0, fill_value=_native.OUT_OF_REACH)

    def to_pandas(self) -> Any:
        """A `pandas.DataFrame` of floats, laid out as the map prints, with NaN where `to_masked` is masked.

        Its labels are each square's `row` and `column`, in any notation. For a box or a graph it is a `Series`
        under the names of the cells.

        >>> wazir.Board(3, 2, holes="c1").distances("knight", "a1").to_pandas()
        column    1   2    3
        row
        2       NaN NaN  1.0
        1       0.0 NaN  NaN
        """
        require("pandas", "to_pandas")
        pandas = importlib.import_module("pandas")
        if self._map.sides() is not None:
            return pandas.Series({str(square): number for square, number in self.items()}, dtype=float)
        (rows, columns) = self.shape
        corner = self.corner
        return pandas.DataFrame(
            self.to_masked() * 1.0,
            index=pandas.RangeIndex(corner.row + rows - 1, corner.row - 1, -1, name="row"),
            columns=pandas.RangeIndex(corner.column, corner.column + columns, name="column"),
        )

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        return as_array(self.to_numpy(), dtype, copy)

    def _picture(self) -> _native.Picture:
        return self._map.picture

    def __getitem__(self, square: SquareLike) -> int | None:
        return self._map.get(square)

    def __iter__(self) -> Iterator[Square]:
        return chain.from_iterable(map(self._map.column, range(self._map.size()[0])))

    def __len__(self) -> int:
        return len(self._map)

    def __eq__(self, other: object) -> bool:
        if isinstance(other, SquareMap):
            return self._map == other._map
        if not isinstance(other, dict):
            return NotImplemented
        return len(self) == len(other) and all(key in self and self[key] == other[key] for key in other)

    def __hash__(self) -> int:
        return hash(self._map)

    def __str__(self) -> str:
        return self._map.text()

    def __repr__(self) -> str:
        columns, rows = self._map.size()
        size = "x".join(map(str, self._map.sides() or (columns, rows)))
        return f"<SquareMap {size}" + (f"\n{self}>" if max(rows, columns) <= 26 else ">")
