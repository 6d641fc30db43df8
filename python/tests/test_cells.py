"""Boxes and graphs as boards."""

import pickle
from pathlib import Path
from typing import Any

import networkx
import numpy as np
import pytest
import scipy.sparse
import wazir


def on_graph(graph: object, **options: Any) -> Any:
    """A board whose methods take no piece, which a type checker cannot know."""
    return wazir.Board(graph=graph, **options)


def test_a_box_takes_and_gives_coordinates() -> None:
    box = wazir.Board(2, 3, 4, holes=[(2, 1, 1)], friends="1,2,1")
    assert box.size == (2, 3, 4)
    assert [cell.coordinates for cell in box.moves("wazir", (1, 1, 1))] == [(1, 1, 2)]
    assert box.moves("rook", "1,1,1").to_numpy().tolist() == [[1, 1, 2], [1, 1, 3], [1, 1, 4]]
    assert box.check("wazir", [(1, 1, 1), (1, 1, 2)])
    assert wazir.Board("5x5x5", zero_based=True).count_moves("unicorn", (2, 2, 2)) == 16
    distances = wazir.Board(2, 3, 4).distances("wazir", (1, 1, 1))
    assert (distances.to_numpy() == np.indices((2, 3, 4)).sum(axis=0)).all()
    assert wazir.Board(2, 3, 4).distance("wazir", (1, 1, 1), np.array([[2, 3, 4], [1, 2, 1]])).tolist() == [6, 1]


def test_a_graph_comes_in_any_form(tmp_path: Path) -> None:
    petersen = networkx.petersen_graph()
    file = tmp_path / "petersen.g6"
    networkx.write_graph6(petersen, str(file))
    for graph in (petersen, file, file.read_text(), networkx.to_scipy_sparse_array(petersen)):
        board = on_graph(graph)
        assert board == wazir.Board(graph=petersen)
        assert board.count_tours() == 240
        assert board.tour(closed=True) is None
        assert board.distance(0, [1, 7]).tolist() == [1, 2]
        assert len(board.place()) == 4


def test_directions_and_nodes_are_those_of_networkx() -> None:
    graph = networkx.gnp_random_graph(12, 0.15, seed=1, directed=True)
    expected = networkx.single_source_shortest_path_length(graph, 0)
    for board in (on_graph(graph), on_graph(networkx.to_scipy_sparse_array(graph))):
        assert [board.distance(0, node) for node in graph] == [expected.get(node) for node in graph]
    grid = on_graph(networkx.grid_2d_graph(3, 3), holes=[(1, 1)])
    assert grid.distance((0, 1), (2, 1)) == 4
    assert on_graph([("a", "b")], directed=True).distance("b", "a") is None


def test_boards_and_answers_pickle() -> None:
    towns = on_graph([("Ayr", "New York"), ("New York", "Cork")])
    box = wazir.Board(2, 2, 2, zero_based=True)
    path = towns.path("Ayr", "Cork")
    assert str(path) == 'Ayr "New York" Cork'
    for value in (towns, path, path[1], towns.distances("Ayr"), box, box.tour("wazir"), box.square((1, 0, 1))):
        copy = pickle.loads(pickle.dumps(value))
        assert (copy, str(copy)) == (value, str(value))
    assert pickle.loads(pickle.dumps(towns)).distance("Ayr", pickle.loads(pickle.dumps(path[2]))) == 2


def test_what_has_no_meaning_is_refused() -> None:
    with pytest.raises(wazir.InputError, match="weights"):
        on_graph(scipy.sparse.csr_array(np.array([[0, 2], [2, 0]])))
    with pytest.raises(wazir.InputError, match="no meaning"):
        on_graph("a b").tour("knight")
    with pytest.raises(wazir.InputError, match="two vertices are named"):
        on_graph([(1, "1")])
    with pytest.raises(wazir.InputError, match="not a box"):
        wazir.Board(2, 2, 2).shift([(1, 1, 1)], 1, 1)
    with pytest.raises(wazir.InputError, match="not a cell"):
        wazir.Board(2, 2, 2).moves("wazir", wazir.Square("a1"))
    with pytest.warns(UserWarning, match="1 repeated edge"):
        on_graph("a b\nb a")
