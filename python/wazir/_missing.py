"""Many questions of which some are missing, answered as masked arrays or pandas columns."""

from __future__ import annotations

import math
import re
import sys
from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, Any

from . import _arrays, _native
from ._errors import InputError
from ._extras import require
from ._frames import is_array, is_missing, pandas_index, to_numpy
from ._results.squares import Squares

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from ._types import Integers


class Questions:
    """Arguments that broadcast together. A question is asked only if none of its arguments is missing."""

    def __init__(self, position: _native.Position, squares: dict[str, Any], numbers: dict[str, Any]) -> None:
        require("numpy", "asking many questions at once")
        import numpy as np

        position.require_flat("masked=True or text=True")
        self._position = position
        # The first square that was given, whose notation the answers take as text.
        self._example: object = None
        read = [self._squares(value, name) for name, value in squares.items()]
        read += [_numbers(value, name) for name, value in numbers.items()]
        self._shape = _arrays.shape_of([values for values, _ in read])
        self._index = _index(squares | numbers, self._shape)
        # Whether each question has all its arguments.
        self._asked = np.ones(self._shape, dtype=bool)
        for _, missing in read:
            self._asked &= ~missing
        # Each argument with a row for each question that is asked.
        self._arguments = [np.broadcast_to(values, (*self._shape, values.shape[-1]))[self._asked] for values, _ in read]

    def numbers(self, answer: Callable[..., Any]) -> Any:
        """A masked array or a column of what `answer` gives for plain arrays."""
        import numpy as np

        answers = self._ask(answer)
        array = self._spread(answers, answers == _native.OUT_OF_REACH)
        if self._index is None:
            return array
        pandas = sys.modules["pandas"]
        return pandas.Series(pandas.arrays.IntegerArray(array.data, np.ma.getmaskarray(array)), index=self._index)

    def pairs(self, answer: Callable[..., Any], names: tuple[str, str]) -> Any:
        """As `numbers` for answers that are squares. A DataFrame's two columns have the `names`."""
        array = self._spread(*self._ask_squares(answer))
        if self._index is None:
            return array
        pandas = sys.modules["pandas"]
        columns = [pandas.arrays.IntegerArray(part.data.copy(), part.mask.copy()) for part in array.T]
        return pandas.DataFrame(dict(zip(names, columns, strict=True)), index=self._index)

    def texts(self, answer: Callable[..., Any]) -> Any:
        """As `pairs`, with each square as text in the notation of the first that was given."""
        import numpy as np

        answers, is_none = self._ask_squares(answer)
        found = ~is_none[:, 0]
        texts = np.full(len(answers), None, dtype=object)
        if found.any():
            ends = list(zip(*answers[found].T.tolist(), strict=True))
            example = ends[0] if self._example is None else self._example
            written = {end: str(self._position.square_like(end, example)) for end in set(ends)}
            texts[found] = [written[end] for end in ends]
        array = np.full(self._shape, None, dtype=object)
        array[self._asked] = texts
        return array if self._index is None else sys.modules["pandas"].Series(array, index=self._index, dtype="string")

    def _ask_squares(self, answer: Callable[..., Any]) -> tuple[Integers, NDArray[np.bool_]]:
        """The pairs, and where they stand for "none"."""
        answers = self._ask(answer)
        none = -(2**63) if self._position.size() is None else _native.OUT_OF_REACH
        return answers, answers == none

    def _ask(self, answer: Callable[..., Any]) -> Integers:
        import numpy as np

        try:
            answers: Integers = answer(*(array[:, 0] if array.shape[1] == 1 else array for array in self._arguments))
        except InputError as error:
            # The error counts only the questions that were asked.
            places = np.flatnonzero(self._asked)
            error.args = (re.sub(r"^index (\d+)", lambda found: f"index {places[int(found[1])]}", str(error)),)
            raise
        return answers

    def _spread(self, answers: Integers, is_none: NDArray[np.bool_]) -> Any:
        """The `answers` in their questions' places, masked where there was no question or there `is_none`."""
        import numpy as np

        shape = self._shape + answers.shape[1:]
        values = np.full(shape, _native.OUT_OF_REACH, dtype=np.int64)
        values[self._asked] = answers
        mask = np.ones(shape, dtype=bool)
        mask[self._asked] = is_none
        return np.ma.MaskedArray(values, mask, fill_value=_native.OUT_OF_REACH, shrink=False)

    def _squares(self, value: Any, name: str) -> tuple[Integers, NDArray[np.bool_]]:
        """The pairs, and where one is missing."""
        import numpy as np

        if isinstance(value, Squares | Mapping) or not is_array(value) or is_missing(value):
            is_many = _are_squares(value)
            items = list(value) if is_many else [value]
            array = np.fromiter(items, dtype=object, count=len(items)).reshape(-1 if is_many else ())
            missing = np.zeros(array.shape, dtype=bool)
        else:
            array, missing = _entries(value)
            # A table with two columns of numbers holds pairs, as does an array whose last axis has two.
            if _holds_pairs(array, missing):
                pairs = _arrays.pairs(self._position, _whole(array, missing, name), name)
                return pairs, np.asarray(missing.any(axis=-1))
        missing = np.asarray(missing | _each(_lacks_a_part, array))
        items = array[~missing].tolist()
        self._example = items[0] if items else None
        pairs = np.zeros((*array.shape, 2), dtype=np.int64)
        pairs[~missing] = np.array(self._position.pairs(items), dtype=np.int64).reshape(-1, 2)
        return pairs, missing


def _are_squares(value: Any) -> bool:
    """As `_arrays.are_squares`, where the first may be missing."""
    if isinstance(value, tuple | list) and value and is_missing(value[0]):
        return all(map(is_missing, value)) or any(isinstance(item, Iterable | _native.Square) for item in value)
    return not is_missing(value) and _arrays.are_squares(value)


def _holds_pairs(array: NDArray[Any], missing: NDArray[np.bool_]) -> bool:
    """Whether the entries of `array` are the numbers of squares, rather than whole squares."""
    if missing.all():
        return array.ndim > 1 and array.shape[-1] == 2 and array.dtype.kind not in "TU"
    return array.dtype.kind not in "OTU" or not any(isinstance(x, Iterable | _native.Square) for x in array[~missing])


def _lacks_a_part(square: object) -> bool:
    if isinstance(square, tuple | list) and len(square) == 2:
        return any(map(is_missing, square))
    return is_missing(square)


def _each(test: Callable[[object], bool], array: NDArray[Any]) -> NDArray[np.bool_]:
    import numpy as np

    return np.fromiter(map(test, array.flat), dtype=bool, count=array.size).reshape(array.shape)


def _entries(value: Any) -> tuple[NDArray[Any], NDArray[np.bool_]]:
    """A plain array, and where its entries are missing."""
    import numpy as np

    array = to_numpy(value) if is_array(value) else np.asarray(value, dtype=object)
    missing = np.ma.getmaskarray(array)
    array = np.asarray(array)
    if array.dtype.kind == "f":
        missing = missing | np.isnan(array)
    elif array.dtype.kind in "OT":
        missing = missing | _each(is_missing, array)
    return array, np.asarray(missing)


def _whole(array: NDArray[Any], missing: NDArray[np.bool_], name: str) -> Integers:
    """Integers, with 0 where one is missing. Whole floats count, since a NaN makes floats of its column."""
    import numpy as np

    def whole(item: Any) -> Any:
        if not isinstance(item, float | np.floating):
            return int(item) if isinstance(item, np.integer) else item
        first_inexact = 2 ** (np.finfo(type(item)).nmant + 1)
        if not (math.isfinite(item) and item == int(item) and abs(int(item)) < first_inexact):
            raise InputError(f"{name} has {item}: a float must be a whole number that is too small to be rounded")
        return int(item)

    given = array[~missing]
    if given.dtype.kind in "fO":
        given = np.fromiter(map(whole, given), dtype=object, count=given.size)
    values = np.zeros(array.shape, dtype=np.int64)
    values[~missing] = _arrays.numbers(given, name)
    return values


def _numbers(value: Any, name: str) -> tuple[Integers, NDArray[np.bool_]]:
    array, missing = _entries(value)
    return _whole(array, missing, name)[..., None], missing


def _index(arguments: dict[str, Any], shape: tuple[int, ...]) -> Any:
    """The index that the pandas arguments share, if there are any."""
    indexes = {name: index for name, value in arguments.items() if (index := pandas_index(value)) is not None}
    if not indexes:
        return None
    (first, index), *others = indexes.items()
    for name, other in others:
        if not index.equals(other):
            raise InputError(f"{first} and {name} have different indexes: align them, or pass one as an array")
    if shape != (len(index),):
        raise InputError(f"questions of the shape {shape} do not fit the index of {first}: pass it as an array")
    return index
