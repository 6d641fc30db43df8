"""What the benchmarks share: timing a process or a call, and printing rows of one table."""

import os
import shlex
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

ROOT = Path(__file__).resolve().parent.parent
TARGET = Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target"))
RELEASE = TARGET / ("debug" if os.environ.get("WAZIR_PROFILE") == "dev" else "release")
WAZIR = str(RELEASE / "wazir")
SLOW = "--slow" in sys.argv
"""Whether to run the rows that take many minutes."""

T = TypeVar("T")


@dataclass(frozen=True)
class Run:
    """One run of a process."""

    seconds: float
    cpu_seconds: float
    peak_mib: float
    status: int
    output: str


def run(command: Sequence[str], *, repeat: int = 1, keep_output: bool = True) -> Run:
    """The fastest of `repeat` runs. GNU time measures the memory, so Python's is not counted."""

    def once() -> Run:
        with tempfile.NamedTemporaryFile("r") as usage:
            timed = ["/usr/bin/time", "-o", usage.name, "-f", "%U %S %M", *command]
            start = time.perf_counter()
            done = subprocess.run(
                timed,
                stdout=subprocess.PIPE if keep_output else subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                text=True,
                check=False,
            )
            seconds = time.perf_counter() - start
            user, system, kib = map(float, usage.read().split()[-3:])
        return Run(seconds, user + system, kib / 1024, done.returncode, (done.stdout or "").strip())

    return min((once() for _ in range(repeat)), key=lambda result: result.seconds)


def wazir(arguments: str, *, repeat: int = 1, keep_output: bool = True) -> Run:
    """Runs the release build with shell-quoted arguments. Bad input is a fault of the benchmark."""
    result = run([WAZIR, *shlex.split(arguments)], repeat=repeat, keep_output=keep_output)
    if result.status not in (0, 1, 3):
        raise RuntimeError(f"wazir {arguments} ended with status {result.status}")
    return result


def timed(call: Callable[[], T], *, repeat: int = 1) -> tuple[float, T]:
    """The seconds that the fastest of `repeat` calls takes, and its result."""

    def once() -> tuple[float, T]:
        start = time.perf_counter()
        result = call()
        return time.perf_counter() - start, result

    return min((once() for _ in range(repeat)), key=lambda pair: pair[0])


def rounded(number: float) -> str:
    """A number to two digits."""
    number = float(f"{number:.2g}")
    return f"{number:,.0f}" if number >= 10 else f"{number:#.2g}"


def duration(seconds: float) -> str:
    """A time to two digits, with a fitting unit."""
    for unit, size in (("s", 1.0), ("ms", 1e-3), ("µs", 1e-6)):
        if seconds >= 0.995 * size:
            return f"{rounded(seconds / size)} {unit}"
    return f"{rounded(seconds / 1e-9)} ns"


def heading(title: str) -> None:
    """Starts a table."""
    print(f"\n## {title}\n\n| work | wazir | beside | result |\n|---|---|---|---|", flush=True)


def row(work: str, ours: str, beside: str = "", result: str = "", target: str = "", met: bool | None = None) -> None:
    """Prints a row of the table, and on standard error the target if it was missed. `met` is None without one."""
    print(f"| {work} | {ours} | {beside} | {result} |", flush=True)
    if met is not None and not met:
        print(f"missed the target ({target}): {work}", file=sys.stderr, flush=True)


def faster(work: str, ours: float, peer: str, theirs: float, at_least: float | None = None) -> None:
    """A row for a target such as "2x as fast as the peer"."""
    target = "" if at_least is None else f"{at_least:g}x"
    met = None if at_least is None else theirs / ours >= at_least
    row(work, duration(ours), f"{peer}: {duration(theirs)}", f"{rounded(theirs / ours)}x as fast", target, met)


def within(work: str, ours: float, peer: str, theirs: float, at_most: float | None = None) -> None:
    """A row for a target such as "at most 3x the peer's time"."""
    target = "" if at_most is None else f"at most {at_most:g}x"
    met = None if at_most is None else ours / theirs <= at_most
    row(work, duration(ours), f"{peer}: {duration(theirs)}", f"{rounded(ours / theirs)}x the time", target, met)


def beside_baseline(arguments: str, ours: Run, at_least: float | None = None) -> None:
    """A row beside another build of the command, if WAZIR_BASELINE is the path of one."""
    if baseline := os.environ.get("WAZIR_BASELINE"):
        theirs = run([baseline, *shlex.split(arguments)], repeat=3 if ours.seconds < 0.05 else 1)
        if (ours.status, ours.output) != (theirs.status, theirs.output):
            raise RuntimeError(f"{arguments} gave {ours.output}, but {theirs.output} in the baseline")
        faster(f"`{arguments}`", ours.seconds, "the baseline", theirs.seconds, at_least)
