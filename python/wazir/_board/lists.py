"""A list of pieces in place of one piece."""

from .. import _native
from .base import BoardBase, PieceLike


def placed(board: BoardBase, piece: PieceLike) -> _native.Mover:
    """What `place` and `check` ask about: a list such as `"2 kings, 1 rook"`, or one piece."""
    of_list = _native.Mover.of_list(piece, board._position) if isinstance(piece, str) else None
    return board._mover(piece) if of_list is None else of_list
