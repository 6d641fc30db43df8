"""Lists of pieces and colourings."""

import pickle
from concurrent.futures import ThreadPoolExecutor

import pytest
import wazir

LIST = "2 kings, 1 rook"


def test_a_list_is_placed_counted_and_checked() -> None:
    board = wazir.Board(3)
    placement = board.place(LIST, with_="b3")
    assert isinstance(placement, wazir.Arrangement)
    assert placement == {"king": {"a1", "c1"}, "rook": {"b3"}}
    assert (placement.kind_on("b3"), placement.kind_on("b2"), placement.fen()) == ("rook", None, "1R1/3/K1K")
    assert len(set(board.all_placements(LIST))) == board.count_placements(LIST) == 4
    assert board.count_placements(LIST, distinct=True) == 1
    assert board.check(LIST, placement) and board.check(LIST, placement.grid())
    assert board.check(LIST, "king: a1 b1; rook: c3").kind == "clash"
    assert [row.verdict for row in board.report(LIST, {"Ada": placement, "Ben": "king: a1"})] == ["ok", "wrong-size"]
    assert board.place("3 kings, 1 rook") is None
    with pytest.raises(wazir.InputError, match="1 rok"):
        board.place("2 kings, 1 rok")
    with pytest.raises(TypeError, match="several kinds"):
        board.check(LIST, ["a1", "c1", "b3"])


def test_a_colouring_is_checked_and_counted_in_shards() -> None:
    board = wazir.Board(3)
    colouring = board.colour("king")
    assert colouring is not None and list(colouring) == ["1", "2", "3", "4"]
    assert board.check("king", colouring, colours=4)
    assert board.check("king", colouring, colours=3).kind == "wrong-size"
    assert board.check("wazir", [[1, 2, 1], [2, 1, 2], [1, 2, 1]], colours=2)
    assert board.colour("king", colours=3) is None
    with ThreadPoolExecutor(2) as executor:
        assert board.count_colourings("wazir", colours=3, executor=executor, shards=3) == 246


def test_an_arrangement_pickles_with_its_picture() -> None:
    board = wazir.Board(3)
    for answer in (board.place(LIST), board.colour("king")):
        assert answer is not None
        restored = pickle.loads(pickle.dumps(answer))
        assert (restored, str(restored)) == (answer, str(answer))
        assert restored.diagram().svg() == answer.diagram().svg()
