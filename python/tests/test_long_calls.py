"""Limits, progress, Ctrl-C and the GIL. Each search here would run for hours if it were not stopped."""

import io
import multiprocessing
import pickle
import signal
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
import wazir
from tqdm import tqdm
from wazir import Board

ENDLESS = {
    "count": lambda **options: Board(20).count_placements("queen", threads=2, **options),
    "cover": lambda **options: Board(30).cover("queen", threads=1, **options),
    "list": lambda **options: sum(1 for _ in Board(20).all_placements("queen", **options)),
}


@pytest.mark.parametrize("name", ENDLESS)
def test_time_limit(name):
    with pytest.raises(wazir.GaveUpError, match="time limit") as raised:
        ENDLESS[name](time_limit=0.2)
    assert not isinstance(raised.value, ValueError)


@pytest.mark.parametrize("name", ENDLESS)
def test_ctrl_c(name, ctrl_c):
    # The timer's thread can only run because the search has released the GIL.
    with pytest.raises(KeyboardInterrupt):
        threading.Timer(0.2, signal.raise_signal, [signal.SIGINT]).start()
        ENDLESS[name]()


@pytest.mark.parametrize("name", ENDLESS)
def test_an_exception_from_progress_stops_the_search(name):
    threads = []

    def progress(done, total):
        threads.append(threading.current_thread())
        if len(threads) == 3:
            raise ZeroDivisionError

    with pytest.raises(ZeroDivisionError):
        ENDLESS[name](progress=progress)
    assert threads == [threading.current_thread()] * 3


@pytest.mark.parametrize("limit", [1 << 20, "1M", "1.0 MiB"])
def test_memory_limit(limit):
    with pytest.raises(wazir.GaveUpError, match="memory limit of 1 MiB"):
        Board(2000).distances("knight", "a1", memory_limit=limit)
    graph = Board(200).graph("knight")
    for call in (graph.to_scipy, graph.to_networkx, lambda **options: graph.export("csv", **options)):
        with pytest.raises(wazir.GaveUpError, match="memory limit"):
            call(memory_limit=limit)


def test_arrays_heed_the_time_limit():
    with pytest.raises(wazir.GaveUpError):
        Board().distance("knight", np.ones((5000, 2), dtype=int), "h8", time_limit=0)


def test_giving_up_keeps_the_best_so_far():
    def attempt(seconds):
        with pytest.raises(wazir.GaveUpError) as raised:
            ENDLESS["cover"](time_limit=seconds)
        return raised.value if raised.value.best else attempt(2 * seconds)

    error = attempt(0.2)
    assert Board(30).check("queen", error.best, cover=True) and error.bound < len(error.best)
    twin = pickle.loads(pickle.dumps(error))
    assert (str(twin), twin.best, twin.bound) == (str(error), error.best, error.bound)


@pytest.mark.parametrize("give", [lambda bar: bar, lambda bar: bar.update])
def test_a_tqdm_bar_ends_full(give):
    with tqdm(file=io.StringIO()) as bar:
        assert Board(100).mobility("knight", progress=give(bar)).max() == 8
        assert bar.n == bar.total == 10_000


def test_progress_stays_within_its_total():
    reports = []
    assert Board(5, 20).count_tours("knight", closed=True, progress=lambda *report: reports.append(report)) > 2**53
    assert all(total is None or done <= total for done, total in reports)
    assert reports[-1][0] == reports[-1][1]


def test_an_iterator_ends_once_it_has_raised():
    placements = Board(20).all_placements("queen", time_limit=0.2)
    with pytest.raises(wazir.GaveUpError):
        list(placements)
    assert list(placements) == []


def test_threads_share_a_board():
    board = Board(20)
    squares = list(board.mobility("king"))
    with ThreadPoolExecutor(4) as pool:
        moves = list(pool.map(lambda square: board.distance("knight", "a1", square), squares))
    assert moves == list(board.distances("knight", "a1").values())


def count_queens_on_two_threads():
    return Board(12).count_placements("queen", threads=2)


@pytest.mark.skipif("fork" not in multiprocessing.get_all_start_methods(), reason="needs fork")
@pytest.mark.filterwarnings("ignore:.*multi-threaded:DeprecationWarning")
def test_a_forked_process_does_not_wait_for_its_parents_threads():
    assert count_queens_on_two_threads() == 14200
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(count_queens_on_two_threads).get(timeout=200) == 14200


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("limit", [np.float16(60), np.float32(60), np.int8(60), 10**400, float("inf")])
def test_a_time_limit_may_be_any_real_number(limit):
    assert Board().count_placements("queen", time_limit=limit) == 92
