"""Whatever is passed, the result is an answer, `InputError`, `TypeError` or `GaveUpError`."""

import inspect
from pathlib import Path

import pytest
import wazir
from wazir import Board

ODD = [
    *(None, True, -1, 0, 2**63, -(2**63), 10**30, 1.5, float("nan"), object(), b"c2", {}, {0: 1, 1: 1}),
    *("", " ", "é", "\0", "z99", "a" * 5000, "1," + "9" * 40),
    *((), (1,), (0, 0), (1, 2, 3), (1.0, 2), (2**63 - 1, -(2**63)), [[]], [None], ["a1", 5]),
    *(wazir.Square(-5, 10**18), wazir.Piece("king")),
]
GOOD = {
    "piece": "knight",
    "from_": "a1",
    "to": "b3",
    "square": "a1",
    "moves": 2,
    "rows": 1,
    "columns": 1,
    "answer": "a1",
}
METHODS = [name for name, _ in inspect.getmembers(Board, inspect.isfunction) if name[0] != "_"]


def survives(call, *arguments, **keywords):
    """Whether the call was refused. Any other exception fails the test."""
    try:
        repr(call(*arguments, **keywords))
    except (wazir.InputError, TypeError, wazir.GaveUpError) as error:
        assert 0 < len(str(error)) < 6000
        return True
    return False


@pytest.mark.parametrize("method", METHODS)
def test_odd_arguments(method, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)  # Some of the odd texts are good names for a work folder.
    call = getattr(Board(4, 3), method)
    parameters = inspect.signature(call).parameters
    good = {
        name: GOOD[name]
        for name, parameter in parameters.items()
        if name in GOOD and parameter.default is parameter.empty
    }
    names = [*parameters.keys() - {"options"}, *(wazir.Options.__annotations__ if "options" in parameters else ())]
    refusals = [survives(call, **good | {name: odd}) for name in names for odd in ODD]
    assert any(refusals)


def test_odd_boards_squares_and_pieces():
    options = [
        name for name, option in inspect.signature(Board).parameters.items() if option.kind is option.KEYWORD_ONLY
    ]
    refusals = [survives(Board, **{name: odd}) for name in options for odd in ODD]
    for call in (Board, wazir.Square, wazir.Piece, wazir.chess_knight):
        refusals += [survives(call, odd) for odd in ODD] + [survives(call, 3, odd) for odd in ODD]
    refusals += [survives(wazir.find_end_position, "a1", odd, odd) for odd in ODD]
    assert sum(refusals) > len(refusals) / 2


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: Board(8, 8, "torus"), TypeError, "must be integers"),
        (lambda: Board(matrix="no"), TypeError, "True or False"),
        (lambda: Board().tour("knight", start="a1"), TypeError, "from_="),
        (lambda: Board().distance("knight", "a1"), TypeError, r"Board\.distance"),
        (lambda: Board().check("knight", " "), wazir.InputError, "no route"),
        (lambda: Board(8.0), TypeError, "integers"),
        (lambda: Board(holes=(1, 1)), TypeError, "a square must be"),
        (lambda: Board(holes=["a1", ""]), wazir.InputError, "not a square"),
        (lambda: Board().moves("knight", b"\1\1"), TypeError, "a square must be"),
        (lambda: Board().moves("rook", "e2", legal=True), wazir.InputError, "FEN"),
        (lambda: Board().attacks(), wazir.InputError, "fen="),
        (lambda: Board().reach("knight", "a1", -1), wazir.InputError, "moves cannot be -1"),
        (lambda: Board().reach("knight", "a1", 2.0), TypeError, "moves must be an integer, not 2.0"),
        (lambda: Board().tour("knight", timelimit=1), TypeError, "timelimit"),
        (lambda: Board().tour("knight", time_limit=-1), wazir.InputError, "seconds"),
        (lambda: Board().tour("knight", memory_limit="lots"), wazir.InputError, "500M"),
        (lambda: Board().tour("knight", to="a1", closed=True), wazir.InputError, "closed"),
        (lambda: Board().all_tours("knight", from_="z1"), wazir.InputError, "off the board"),
        (lambda: Board().check("knight", "a1", tour=True, cover=True), wazir.InputError, "choose one"),
        (lambda: Board().count_tours("knight", shards=4), wazir.InputError, "executor"),
        (lambda: Board().graph("knight").export("pdf"), wazir.InputError, "graphml"),
        (lambda: Board("infinite").graph("knight"), wazir.InputError, "finite"),
    ],
)
def test_the_message_says_what_is_right(call, error, words):
    with pytest.raises(error, match=words):
        call()


@pytest.mark.parametrize(
    ("saved", "label"), [("utf-8-sig", None), ("utf-16", None), ("utf-16-le", "utf-16le"), ("cp1252", "windows-1252")]
)
def test_files_read_as_on_the_command_line(saved, label, tmp_path):
    (tmp_path / "map").write_text("S.§\r\n§.E\r\n", encoding=saved)
    (tmp_path / "route").write_text("a2 \u2013 b2 \u2013 b1", encoding=saved)
    (tmp_path / "regions").write_text("Ä Ä\nÖ Ö", encoding=saved)
    maze = Board(map=tmp_path / "map", map_holes="§", encoding=label)
    assert maze.distance("wazir", "S", "E") == 3
    assert maze.check("wazir", tmp_path / "route")
    assert Board().check("wazir", tmp_path / "route", encoding=label)
    assert Board().count_placements("rook", regions=tmp_path / "regions", encoding=label) == 2


def test_an_encoding_is_never_guessed(tmp_path):
    (tmp_path / "class").write_text("name,answer\nŁucja,a1 b3\n", encoding="cp1250")
    (tmp_path / "map").write_text("S.§\n§.E\n", encoding="cp1252")
    with pytest.raises(wazir.InputError, match="encoding"):
        Board().report("knight", tmp_path / "class")
    with pytest.raises(wazir.InputError, match="encoding"):
        Board(map=tmp_path / "map", map_holes="§")
    with pytest.raises(wazir.InputError, match="klingon"):
        Board().report("knight", tmp_path / "class", encoding="klingon")
    assert [row.name for row in Board().report("knight", tmp_path / "class", encoding="windows-1250")] == ["Łucja"]


@pytest.mark.parametrize(
    ("path", "words"), [("missing.txt", "cannot read"), (".", "cannot read"), ("/dev/zero", "text")]
)
def test_a_file_that_cannot_be_read(path, words):
    with pytest.raises(wazir.InputError, match=words):
        Board(holes=Path(path))


def test_a_likely_misunderstanding_warns():
    with pytest.warns(UserWarning, match="is one piece"):
        assert Board().count_moves("KQ", "a1") == 21
