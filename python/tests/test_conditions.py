"""Armies, numbers of attacks, blockers and stars."""

import pickle

import pytest
import wazir


def test_armies_are_an_arrangement_that_check_takes() -> None:
    board = wazir.Board(5, 5)
    armies = board.place("queen", armies=2)
    assert armies is not None
    assert {kind: len(squares) for kind, squares in armies.items()} == {"white": 4, "black": 4}
    assert pickle.loads(pickle.dumps(armies)) == armies
    assert board.check("queen", armies, armies=2, pieces=4)
    assert board.check("queen", "white: a1; black: e5", armies=2).kind == "clash"
    rows = board.report("queen", {"Ada": armies, "Ben": "white: a1 a2; black: e3"}, armies=2)
    assert [row.verdict for row in rows] == ["ok", "wrong-size"]
    with pytest.raises(TypeError, match="several kinds"):
        board.check("queen", ["a1"], armies=2)


def test_blockers_are_counted_and_listed() -> None:
    board = wazir.Board(3, 1)
    assert [str(way) for way in board.all_placements("rook", blockers=1)] == ["rook: a1 c1; blocker: b1"]
    assert board.placements_by_size("rook", blockers=1) == {0: 3, 1: 6, 2: 1}


def test_attacks_are_a_number_a_range_or_text() -> None:
    board = wazir.Board(3, 1)
    assert board.count_placements("rook", attacks=1) == 3
    assert board.count_placements("rook", attacks=range(2), pieces="any") == 7
    assert board.count_placements("rook", attacks="1..2", pieces="any") == 5
    assert board.check("rook", ["a1", "b1", "c1"], attacks=1).kind == "wrong-attacks"


def test_a_star_battle_keeps_its_stars() -> None:
    board = wazir.Board(9, 9)
    puzzle = board.place_puzzle("king", stars=2)
    assert board.count_placements("king", regions=puzzle) == 1
    bare = str(puzzle).removeprefix("2 stars\n")
    stars = board.place("king", regions=bare, stars=2)
    assert stars is not None
    assert board.check("king", stars, regions=bare, stars=2)
    assert board.check("king", stars, regions=bare).kind == "crowded-region"
    assert "2 stars in each row" in stars.diagram().svg()
