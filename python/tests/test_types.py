"""The types that a checker infers for answers. mypy checks each `assert_type`, and pytest checks the values."""

from typing import assert_type

import wazir
from wazir import Arrangement, Placement

BOARD = wazir.Board(3)


def test_one_piece_gives_a_placement() -> None:
    assert isinstance(assert_type(BOARD.place("queen"), Placement | None), Placement)
    assert isinstance(assert_type(BOARD.place(wazir.Piece("camel")), Placement | None), Placement)
    assert isinstance(assert_type(next(BOARD.all_placements("queen")), Placement), Placement)


def test_other_text_may_be_a_list_and_give_an_arrangement() -> None:
    pieces = "2 kings, 1 rook"
    assert isinstance(assert_type(BOARD.place(pieces), Placement | Arrangement | None), Arrangement)
    assert isinstance(assert_type(next(BOARD.all_placements(pieces)), Placement | Arrangement), Arrangement)


def test_armies_give_an_arrangement() -> None:
    assert isinstance(assert_type(BOARD.place("queen", armies=2), Arrangement | None), Arrangement)
