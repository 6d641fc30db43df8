"""Several pieces at once, beside CP-SAT with a plain model on all cores."""

import statistics
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from harness import SLOW, duration, faster, heading, row, timed, wazir
from ortools.sat.python import cp_model

Square = tuple[int, int]
SIDE = 8
SQUARES = [(x, y) for x in range(SIDE) for y in range(SIDE)]
DIRECTIONS = [(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1) if (x, y) != (0, 0)]
PEER_SECONDS = 600 if SLOW else 30


def ray(start: Square, direction: Square) -> Iterator[Square]:
    """The squares that a queen passes from `start` to the edge."""
    squares = ((start[0] + steps * direction[0], start[1] + steps * direction[1]) for steps in range(1, SIDE))
    return (square for square in squares if square in SQUARES)


def armies_of_queens() -> cp_model.CpModel:
    """A Boolean for each square and army, and a clause for each attack."""
    model = cp_model.CpModel()
    white = {square: model.new_bool_var("") for square in SQUARES}
    black = {square: model.new_bool_var("") for square in SQUARES}
    for square in SQUARES:
        for other in [square, *(other for direction in DIRECTIONS for other in ray(square, direction))]:
            model.add_bool_or([~white[square], ~black[other]])
    model.add(sum(white.values()) == sum(black.values()))
    model.maximize(sum(white.values()))
    return model


def queens_that_attack_one() -> cp_model.CpModel:
    """A Boolean for each square, and one for each of its rays that has a queen."""
    model = cp_model.CpModel()
    has = {square: model.new_bool_var("") for square in SQUARES}
    for square in SQUARES:
        hits = []
        for direction in DIRECTIONS:
            if passed := [has[other] for other in ray(square, direction)]:
                hits.append(model.new_bool_var(""))
                model.add_max_equality(hits[-1], passed)
        model.add(sum(hits) == 1).only_enforce_if(has[square])
    model.maximize(sum(has.values()))
    return model


def compare_best(arguments: str, model: cp_model.CpModel, expected: int) -> None:
    """A row for a best size and its proof. If CP-SAT gives up, its time so far stands in."""
    ours = wazir(f"{arguments} --size")
    solver = cp_model.CpSolver()
    solver.parameters.max_time_in_seconds = PEER_SECONDS
    seconds, status = timed(partial(solver.solve, model))
    is_proven = status == cp_model.OPTIMAL
    if ours.output != str(expected) or (is_proven and solver.objective_value != expected):
        raise RuntimeError(f"{arguments} gave {ours.output} and CP-SAT {solver.objective_value}, not {expected}")
    faster(f"`{arguments}`", ours.seconds, "CP-SAT" if is_proven else "CP-SAT, unfinished", seconds, 2)


def cp_sat_stars(rows: list[list[str]], stars: int) -> float:
    """The seconds in which CP-SAT finds the answer of a Star Battle, and then proves that there is no other."""
    model = cp_model.CpModel()
    has = {(x, y): model.new_bool_var("") for y, cells in enumerate(rows) for x in range(len(cells))}
    for region in sorted({cell for cells in rows for cell in cells}):
        model.add(sum(has[x, y] for x, y in has if rows[y][x] == region) == stars)
    for axis in (0, 1):
        for line in range(len(rows)):
            model.add(sum(has[square] for square in has if square[axis] == line) == stars)
    for x, y in has:
        if (x + 1, y + 1) in has:
            model.add_at_most_one(has[x + right, y + up] for right in (0, 1) for up in (0, 1))
    solver = cp_model.CpSolver()
    finding, found = timed(partial(solver.solve, model))
    model.add_bool_or([~star for star in has.values() if solver.value(star)])
    proving, proven = timed(partial(solver.solve, model))
    if (found, proven) != (cp_model.OPTIMAL, cp_model.INFEASIBLE):
        raise RuntimeError(f"CP-SAT finds that this has not exactly one answer: {rows}")
    return finding + proving


def compare_stars(side: int, stars: int) -> None:
    """Two rows: making Star Battles, and solving them. Our time is that of the whole process."""
    making = []
    ours = []
    theirs = []
    for seed in range(25 if SLOW else 7):
        made = wazir(f"place king --board {side} --puzzle --stars {stars} --seed {seed}")
        with tempfile.TemporaryDirectory() as folder:
            puzzle = Path(folder) / "puzzle.txt"
            puzzle.write_text(made.output)
            counted = wazir(f"place king --regions {puzzle} --count", repeat=3)
        if counted.output != "1":
            raise RuntimeError(f"the Star Battle of {side}x{side} with seed {seed} has {counted.output} answers")
        making.append(made.seconds)
        ours.append(counted.seconds)
        theirs.append(cp_sat_stars([line.split() for line in made.output.splitlines()[1:]], stars))
    work = f"{stars} stars, {side}x{side}"
    row(f"make: {work}", duration(statistics.median(making)), "", f"slowest: {duration(max(making))}")
    faster(f"solve and prove unique: {work}", statistics.median(ours), "CP-SAT", statistics.median(theirs), 2)


def conditions() -> None:
    """The rows of the model of clauses."""
    compare_stars(10, 2)
    compare_stars(14, 3)
    compare_best("place queen --armies 2", armies_of_queens(), 9)
    compare_best("place queen --attacks 1", queens_that_attack_one(), 10)


def colours_of_queens() -> cp_model.CpModel:
    """A Boolean for each square and each of 12 colours, and one for each colour that is in use."""
    model = cp_model.CpModel()
    used = [model.new_bool_var("") for _ in range(12)]
    has = {square: [model.new_bool_var("") for _ in used] for square in SQUARES}
    for colours in has.values():
        model.add_exactly_one(colours)
    for across, up in ((1, 0), (0, 1), (1, 1), (1, -1)):
        for number in {across * x + up * y for x, y in SQUARES}:
            line = [(x, y) for x, y in SQUARES if across * x + up * y == number]
            for colour, is_used in enumerate(used):
                model.add_at_most_one([~is_used, *(has[square][colour] for square in line)])
    model.minimize(sum(used))
    return model


def kinds() -> None:
    """The rows of a list of pieces and of a colouring."""
    arguments = "place '2 kings, 2 queens, 2 bishops, 1 knight' --board 7 --count"
    ours = wazir(arguments, repeat=5)
    if ours.output != "3063828":
        raise RuntimeError(f"{arguments} gave {ours.output}")
    row(f"`{arguments}`", duration(ours.seconds), "", ours.output, "50 ms", ours.seconds <= 0.05)
    compare_best("colour queen", colours_of_queens(), 9)


def main() -> None:
    """Prints the table."""
    heading("Several pieces")
    kinds()
    conditions()


if __name__ == "__main__":
    main()
