"""Every command over a grid of pieces, wraps and obstacles: no question may take 100 times as long as its neighbour.

Two questions are neighbours if they differ only in the wrap, in the obstacles, or by a pair of pieces in `SIMILAR_PIECES`.
"""

import itertools
import math
import subprocess
import time
from collections.abc import Iterator
from typing import NamedTuple

from harness import SLOW, WAZIR, duration, heading, row, wazir, within

MOST_RATIO = 100
"""How many times slower than a neighbour a question may be."""
FIRST_LIMIT = 0.03
"""The seconds that each question gets at first. One that needs more is run again, with a longer limit."""

SIMILAR_PIECES = [
    ("knight", "camel"),
    ("knight", "horse"),
    ("knight", "moa"),
    ("knight", "nightrider"),
    ("king", "gold"),
    ("king", "queen"),
    ("rook", "cannon"),
    ("rook", "griffon"),
    ("rook", "queen"),
    ("queen", "amazon"),
    ("queen", "grasshopper"),
    ("queen", "bishop"),
    ("bishop", "rhinoceros"),
]
"""Pairs of pieces that move alike."""
PIECES = sorted({piece for pair in SIMILAR_PIECES for piece in pair})
RIDERS = {"amazon", "bishop", "cannon", "grasshopper", "griffon", "nightrider", "queen", "rhinoceros", "rook"}
BLOCKED_BY_PLACED_PIECES = {"cannon", "grasshopper", "griffon", "horse", "moa", "rhinoceros"}
WRAPS = ["none", "cylinder", "torus", "klein"]
OBSTACLES = {"nothing": "", "holes": "--holes 3,4 --holes 5,2", "pieces": "--friends 4,4 --enemies 2,5 --enemies 5,3"}

# The sides have no common factor, so that a diagonal winds over the whole of a torus.
LARGE = "--board 200x201"
COMMANDS = [
    f"shift 1,1 1000 1000 {LARGE}",
    "attacks --fen 7/7/7/7/7/7/7/X6 --define x=PIECE",
    f"moves PIECE 1,1 --count {LARGE}",
    f"mobility PIECE {LARGE}",
    f"distance PIECE 1,1 {LARGE}",
    f"distance PIECE 1,1 150,120 {LARGE}",
    f"path PIECE 1,1 150,120 {LARGE}",
    f"path PIECE 1,1 150,120 --count {LARGE}",
    f"reach PIECE 1,1 1000000 --count {LARGE}",
    f"walks PIECE 4 {LARGE}",
    f"walks PIECE 4 --from 1,1 --to 7,7 {LARGE}",
    f"graph PIECE {LARGE}",
    f"check PIECE {LARGE}",
    "tour PIECE --board 20x21",
    "place PIECE --count --board 6x7",
    "cover PIECE --count --board 6x7",
]
SAMPLES = [
    "distance horse 1,1 4000,4000 --board 4000 --holes 9,9",
    "distance knight 1,1 100000,100000 --board 1000000 --wrap torus",
    "mobility queen --board 100x101 --wrap torus",
    "mobility queen --board 1000 --wrap torus",
    "mobility queen --board 1000x1001 --wrap torus --holes c3",
    "walks rfNfrN 2000 --from 1,1 --to 3101,2901 --board 3101x2901 --modulo 1000000007",
    "walks rook 4 --board 100000 --from 1,1 --to 1,1 --modulo 1000000007",
]
WITHOUT_LIMIT = ("shift", "attacks", "moves")


class Case(NamedTuple):
    """One point of the grid."""

    command: str
    piece: str
    wrap: str
    obstacles: str

    def neighbours(self) -> Iterator["Case"]:
        yield from (self._replace(wrap=wrap) for wrap in WRAPS)
        yield from (self._replace(obstacles=obstacles) for obstacles in OBSTACLES)
        yield from (self._replace(piece=piece) for pair in SIMILAR_PIECES if self.piece in pair for piece in pair)

    def seconds(self, limit: float) -> float | None:
        """Infinite if it gives up, and None if the command does not take such a piece or position."""
        words = f"{self.command.replace('PIECE', self.piece)} --wrap {self.wrap} {OBSTACLES[self.obstacles]}".split()
        words += [] if self.command.startswith(WITHOUT_LIMIT) else ["--time-limit", f"{limit:.3f}"]
        start = time.perf_counter()
        done = subprocess.run([WAZIR, *words], input=b"1,1 2,3 4,2", capture_output=True, check=False)
        elapsed = time.perf_counter() - start
        if done.returncode == 2 and self.command.startswith("shift"):
            return None
        if done.returncode not in (0, 1, 3):
            raise RuntimeError(f"wazir {' '.join(words)}: {done.stderr.decode()}")
        return math.inf if done.returncode == 3 else elapsed


def is_known_loss(case: Case) -> bool:
    """Whether "Where wazir loses" in docs/benchmarks.md lists it."""
    command = case.command.split()[0]
    winds = case.piece in ("grasshopper", "rhinoceros") and case.wrap in ("torus", "klein")
    is_bent = case.piece in ("griffon", "rhinoceros")
    has_hard_summary = {
        "nothing": is_bent or case.piece == "nightrider" or (case.piece, case.wrap) == ("gold", "klein"),
        "holes": case.piece in RIDERS or case.wrap != "none",
        "pieces": case.piece == "grasshopper",
    }[case.obstacles]
    return (
        (winds and command in ("mobility", "walks", "graph"))
        or (winds and command == "reach" and case.wrap == "klein")
        or (is_bent and command == "walks")
        or (command == "graph" and has_hard_summary)
        or (command in ("place", "cover") and case.piece in BLOCKED_BY_PLACED_PIECES)
    )


def quickest(case: Case, times: dict[Case, float]) -> float:
    """The seconds of its quickest neighbour."""
    return min(times.get(other, math.inf) for other in case.neighbours())


def measure(cases: list[Case]) -> dict[Case, float]:
    """The seconds of each case, or infinity where it is over `MOST_RATIO` times its quickest neighbour's."""
    times = {case: seconds for case in cases if (seconds := case.seconds(FIRST_LIMIT)) is not None}
    for case, seconds in times.items():
        allowed = MOST_RATIO * quickest(case, times)
        if allowed < seconds or seconds == math.inf:
            times[case] = case.seconds(min(allowed, MOST_RATIO * FIRST_LIMIT)) or 0
    return times


def samples() -> None:
    """Questions that are one small change away from an instant one."""
    heading("Hard neighbours of easy questions")
    for work, kin, rest in (
        ("cannon", "rook", "a1 --board 1000 --histogram --enemies c3"),
        ("griffon", "rook", "a1 --board 1000 --histogram --enemies c3"),
        ("horse", "knight", "a1 --board 4000 --histogram --holes 9,9"),
    ):
        ours, theirs = (wazir(f"distance {piece} {rest}", repeat=5).seconds for piece in (work, kin))
        within(f"`distance {work} {rest}`", ours, f"the {kin}", theirs, 5)
    for arguments in SAMPLES:
        seconds = wazir(arguments, repeat=3, keep_output=False).seconds
        row(f"`{arguments}`", duration(seconds), target="under 1 s", met=seconds < 1)


def grid() -> None:
    heading("The steepest step between neighbours")
    for command in COMMANDS:
        pieces = PIECES if "PIECE" in command else PIECES[:1]
        every = [Case(command, *rest) for rest in itertools.product(pieces, WRAPS, OBSTACLES)]
        cases = [case for case in every if SLOW or not is_known_loss(case)]
        times = measure(cases)
        ratios = {case: times[case] / quickest(case, times) for case in times if quickest(case, times) < math.inf}
        steep = [case for case in times if ratios.get(case, math.inf) > MOST_RATIO]
        worst = max(ratios, key=ratios.__getitem__)
        result = f"{ratios[worst]:.0f}x: {worst.piece}, {worst.wrap}, {worst.obstacles}"
        left_out = f", and {len(every) - len(cases)} known losses" if len(cases) < len(every) else ""
        row(
            f"`{command}`", duration(times[worst]), f"{len(times)} cases{left_out}", result, f"{MOST_RATIO}x", not steep
        )
        for case in steep:
            row("", "over its limit" if times[case] == math.inf else duration(times[case]), "", ", ".join(case[1:]))


if __name__ == "__main__":
    samples()
    grid()
