"""Boards of hexagons."""

import pickle

import pytest
import wazir


def test_a_hexagon_has_glinskis_names_and_no_holes() -> None:
    board = wazir.Board("hexagon:6")
    assert " ".join(map(str, board.moves("knight", "f6"))) == "c4 c5 d3 d7 e3 e8 g3 g8 h3 h7 i4 i5"
    assert board.holes == ()
    assert "a7" not in board
    assert repr(board) == "Board('hexagon:6')"


def test_hex_makes_hexagons_of_any_board() -> None:
    board = wazir.Board(3, hex=True)
    assert len(board.moves("wazir", "b2")) == 6
    assert board != wazir.Board(3)
    with pytest.raises(wazir.InputError, match="not a board of hexagons"):
        board.shift("a1", 1, 1)


def test_a_map_leaves_out_the_corners_of_the_frame() -> None:
    distances = wazir.Board("hexagon:2").distances("wazir", "b2")
    assert str(distances) == " 1 1\n1 0 1\n 1 1"
    assert len(distances) == len(list(distances)) == 7


def test_pickles_keep_the_cells_and_their_names() -> None:
    board = wazir.Board("hexagon:6", holes="g6")
    moves = board.moves("wazir", "k2")
    for value in [board, wazir.Board(4, hex=True), moves, board.square("l1"), board.square("1l")]:
        restored = pickle.loads(pickle.dumps(value))
        assert (restored, str(restored)) == (value, str(value))


def test_a_square_of_a_list_keeps_its_place() -> None:
    cell = wazir.Board("hexagon:6").square("k2")
    assert wazir.Board("hexagon:6", holes=[cell]).holes == (cell,)
    assert wazir.Board("hexagon:6", holes=[cell], zero_based=True).holes == (cell,)


def test_only_a_graph_is_drawn_as_dot() -> None:
    with pytest.raises(wazir.InputError, match="only the picture of a graph"):
        wazir.Board("hexagon:2").diagram().dot()
