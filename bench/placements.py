"""Placements and covers, beside the textbook queens counter in C and beside CP-SAT."""

import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path

from harness import ROOT, SLOW, Run, beside_baseline, duration, faster, heading, row, run, timed, wazir
from ortools.sat.python import cp_model

Attacks = Callable[[int, int], bool]
"""Whether a piece attacks the square so many columns and rows away."""

COVERERS: dict[str, Attacks] = {
    "queen": lambda columns, rows: columns == 0 or rows == 0 or columns == rows,
    "knight": lambda columns, rows: columns * rows == 2,
}

PEER_SECONDS = 600 if SLOW else 90

PUBLISHED = [
    ("place queen --board 1000 --size", "1000", "OEIS A000170"),
    ("place knight --board 200 --size", "20000", "OEIS A030978"),
    ("place knight --board 12 --pieces any --count", "375615195988659173454092", "OEIS A141243"),
    ("cover knight --board 14 --size", "32", "OEIS A006075"),
    ("cover knight --board 16 --size", "40", "OEIS A006075"),
    ("cover knight --board 17 --size", "46", "OEIS A006075"),
    ("place queen --board 22 --wrap torus --pieces 22 --count", "0", "Pólya"),
    ("place queen --board 182 --pieces 2 --count", "538601700", "OEIS A036464"),
    ("place queen --board 30 --pieces 4 --count", "13604287706", "backtracking"),
    ("place knight --board 100 --pieces 3 --count", "166228933780", "inclusion and exclusion"),
    ("cover rook --board 12 --count", "17831721894912", "OEIS A248744"),
    ("place queen --board 18 --wrap torus --size", "16", "OEIS A085801"),
    ("place archbishop --board 50 --size", "98", "CP-SAT"),
]

PUBLISHED_SLOW = [
    ("cover queen --board 15 --size", "9", "OEIS A075458"),
    ("cover queen --board 16 --size", "9", "OEIS A075458"),
    ("cover queen --board 17 --size", "9", "OEIS A075458"),
    ("cover knight --board 18 --size", "52", "OEIS A006075"),
]

# These are compared with `WAZIR_BASELINE`. The last number is how many times as fast as commit 724d93b one should be.
SEARCHES = [
    ("place queen --board 17 --count", "95815104", "OEIS A000170", None),
    ("place amazon --board 17 --count", "1330622", "OEIS A051223", None),
    ("place queen --board 19 --wrap torus --count", "820496", "OEIS A051906", None),
    ("cover queen --board 14 --size", "8", "OEIS A075458", None),
    ("cover knight --board 15 --size", "36", "OEIS A006075", 2),
]


def expect(work: str, got: object, expected: str) -> None:
    """A wrong answer makes its time worthless."""
    if str(got) != expected:
        raise RuntimeError(f"{work} gave {got}, not {expected}")


def textbook_queens(side: int) -> Run:
    """Builds the C counter for this processor, and runs it."""
    with tempfile.TemporaryDirectory() as folder:
        program = str(Path(folder) / "queens")
        subprocess.run(["cc", "-O3", "-march=native", "-o", program, str(ROOT / "bench" / "queens.c")], check=True)
        return run([program, str(side)])


def cp_sat_cover(attacks: Attacks, side: int) -> int | None:
    """The size of a smallest cover, if CP-SAT proves it in time."""
    model = cp_model.CpModel()
    pieces = {(x, y): model.new_bool_var(f"{x},{y}") for x in range(side) for y in range(side)}
    for x, y in pieces:
        model.add_bool_or(
            [piece for (a, b), piece in pieces.items() if (a, b) == (x, y) or attacks(abs(a - x), abs(b - y))]
        )
    model.minimize(sum(pieces.values()))
    solver = cp_model.CpSolver()
    # Eight workers bring in its full mix of methods. With two it stalls even on the 8x8 knights.
    solver.parameters.num_workers = 8
    solver.parameters.max_time_in_seconds = PEER_SECONDS
    return round(solver.objective_value) if solver.solve(model) == cp_model.OPTIMAL else None


def compare_queens() -> None:
    """The count of 16 queens, on every core and on one."""
    peer = textbook_queens(16)
    expect("the C counter", peer.output, "14772512")
    for work, options, target in (("16 queens", "", 4), ("16 queens, one thread", "--threads 1", None)):
        ours = wazir(f"place queen --board 16 --count {options}", repeat=3)
        expect(work, ours.output, peer.output)
        faster(work, ours.seconds, "textbook C", peer.seconds, target)


def compare_cover(piece: str, side: int, size: str) -> None:
    """A smallest cover with its proof."""
    work = f"smallest {piece} cover, {side}x{side}"
    ours = wazir(f"cover {piece} --board {side} --size", repeat=3)
    seconds, theirs = timed(lambda: cp_sat_cover(COVERERS[piece], side))
    expect(work, ours.output if ours.status == 0 else "no proof", size)
    if theirs is not None:
        expect("CP-SAT", theirs, size)
    faster(work, ours.seconds, "CP-SAT" if theirs else "CP-SAT, stopped without a proof", seconds, 10)


def published(arguments: str, expected: str, source: str) -> Run:
    """A row for a question whose answer is known."""
    ours = wazir(f"{arguments} --time-limit 600")
    result = f"{ours.output}, in {ours.peak_mib:.0f} MiB" if ours.status == 0 else "did not finish"
    met = ours.status == 0 and ours.output == expected
    row(f"`{arguments}`", duration(ours.seconds), source, result, "as published", met)
    return ours


def main() -> None:
    """Prints the table."""
    heading("Placements and covers")
    compare_queens()
    compare_cover("queen", 12, "6")
    compare_cover("knight", 13, "28")
    for arguments, expected, source, at_least in SEARCHES:
        beside_baseline(arguments, published(arguments, expected, source), at_least)
    for question in PUBLISHED + (PUBLISHED_SLOW if SLOW else []):
        published(*question)


if __name__ == "__main__":
    main()
