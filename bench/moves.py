"""The two everyday questions beside `cut`, and one square's moves beside cozy-chess."""

import random
import subprocess
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path

from harness import RELEASE, WAZIR, faster, heading, rounded, row, run, timed, wazir, within

LINES = 10_000_000


def batch(work: str, arguments: str, line: Callable[[], str], at_least: float, header: str = "") -> float:
    """Times ten million lines, drawn from so many that no branch predictor can learn them. Returns the peak MiB."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "questions.csv"
        lines = [line() for _ in range(200_000)]
        path.write_bytes((header + "".join(random.choices(lines, k=LINES))).encode())
        peak_mib = wazir(f"{arguments} --input {path}", keep_output=False).peak_mib
        command = [WAZIR, *arguments.split(), "--input", str(path)]
        separator = next((mark for mark in ";\t" if mark in lines[0]), ",")
        ours, cut = processes(command, ["cut", f"-d{separator}", "-f1", str(path)], rounds=5)
    faster(work, ours, "`cut -f1`", cut, at_least)
    return peak_mib


def square(side: int = 8) -> str:
    """A random square such as `2b`."""
    column = random.randint(1, side)
    letters = ""
    while column:
        column, letter = divmod(column - 1, 26)
        letters = chr(ord("a") + letter) + letters
    return f"{random.randint(1, side)}{letters}"


def batches() -> None:
    """The files that people have, each beside `cut` on the same file."""

    def n(most: int = 100) -> int:
        return random.randint(-most, most)

    def name() -> str:
        return random.choice(["Ann", "Bartholomew", "Chloe", "Dev", "Esther"]) + str(random.randint(1, 999))

    def shift(side: int = 8) -> str:
        return f"{square(side)},{n()},{n()}\n"

    def pairs() -> str:
        return f"{random.randint(1, 8)},{random.randint(1, 8)},{n(10**9 - 1)},{n(10**9 - 1)}\n"

    def mixed() -> str:
        note = random.choice(["Zoë", '"Müller; Jörg"', '"a ""b"""', "", "José"])
        start = random.choice(["{}", '"{}"', " {}"]).format(square().upper())
        return f"{n()}; {note};{start}; {n()}\r\n"

    named = "name,start,rows,columns\n"
    count = "moves knight --count"
    large = "--board 1000"
    peaks = [
        batch("10 million shifts", "shift", shift, 2),
        batch("with a header and names", "shift", lambda: f"{name()},{shift()}", 2, named),
        batch("all quoted, with CRLF", "shift", lambda: f'"{name()}","{square()}","{n()}","{n()}"\r\n', 2, named),
        batch("on 20x20", "shift --board 20", lambda: shift(20), 2),
        batch("on 1000x1000", f"shift {large}", lambda: shift(1000), 2),
        batch("pairs, and amounts of nine digits", "shift", pairs, 2),
        batch("semicolons, some quotes, accents, another order", "shift", mixed, 2, "columns;note;start;rows\r\n"),
        batch("answered as CSV", "shift --format csv", shift, 1.5),
        batch("answered as JSON", "shift --format json", shift, 1.5),
        batch("10 million knight counts", count, lambda: f"{square()}\n", 2),
        batch("answered as CSV", f"{count} --format csv", lambda: f"{square()}\n", 1.5),
        batch("answered as JSON", f"{count} --format json", lambda: f"{square()}\n", 1.5),
        batch("on 1000x1000", f"{count} {large}", lambda: f"{square(1000)}\n", 2),
        batch("knight distances there", f"distance knight {large}", lambda: f"{square(1000)},{square(1000)}\n", 0.5),
    ]
    row("the most memory on any of those", f"{rounded(max(peaks))} MiB", target="under 40 MiB", met=max(peaks) < 40)


def processes(*commands: Sequence[str], rounds: int = 500) -> list[float]:
    """The seconds that each whole process takes. They take turns, so a busy moment slows them all alike."""

    def once(command: Sequence[str]) -> float:
        return timed(lambda: subprocess.run(command, stdout=subprocess.DEVNULL, check=True))[0]

    turns = [[once(command) for command in commands] for _ in range(rounds)]
    return [min(times) for times in zip(*turns, strict=True)]


def main() -> None:
    random.seed(1)
    heading("Shifts and moves")
    batches()
    ours, cat = processes([WAZIR, "shift", "2b", "3", "2"], ["cat", "/dev/null"])
    within("one question, whole process", ours, "`cat /dev/null`", cat, 3)

    queen = [WAZIR, "moves", "queen", "1,1", "--count", "--board"]
    small, flat, torus = processes([*queen, "8"], [*queen, "1000000000"], [*queen, "1000000000", "--wrap", "torus"])
    within("a queen's count, 10^9 a side", flat, "8x8", small, 1.1)
    within("the same on a torus", torus, "8x8", small, 1.1)

    lines = run([str(RELEASE / "moves")]).output.splitlines()
    seconds = {name: float(nanoseconds) / 1e9 for name, nanoseconds in map(str.split, lines)}
    within("knight count in the library", seconds["knight"], "cozy-chess", seconds["cozy-knight"], 2)
    within("queen's moves, occupied 8x8", seconds["queen"], "cozy-chess", seconds["cozy-queen"], 10)
    within("the same, the first time for each square", seconds["queen-first"], "cozy-chess", seconds["cozy-queen"], 10)
    within("the same with a new `Mover` each time", seconds["queen-afresh"], "cozy-chess", seconds["cozy-queen"])


if __name__ == "__main__":
    main()
