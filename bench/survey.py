"""`place` and `cover` for every named piece, a second each, and some of those that give up beside CP-SAT."""

import itertools
import json
import math

from harness import WAZIR, heading, row, run, wazir
from ortools.sat.python import cp_model

SIDES = (8, 12, 20, 30, 50)

Square = tuple[int, int]

LEAPS: dict[str, tuple[list[Square], bool]] = {
    "alfil": ([(2, 2), (2, -2)], False),
    "knight": ([(1, 2), (2, 1), (1, -2), (2, -1)], False),
    "nightrider": ([(1, 2), (2, 1), (1, -2), (2, -1)], True),
    "queen": ([(1, 0), (0, 1), (1, 1), (1, -1)], True),
}
"""A piece's leaps in one direction, and whether it rides."""

SAMPLE = [
    ("cover", "alfil", 50),
    ("cover", "knight", 30),
    ("cover", "queen", 30),
    ("cover", "nightrider", 50),
    ("place", "nightrider", 20),
    ("place", "nightrider", 50),
]


def pieces() -> list[str]:
    """A name for each named piece whose attacks do not depend on the others. Only those have a size on any board."""
    names: dict[str, str] = {}
    for line in wazir("pieces").output.splitlines():
        name, notation = line.split()[:2]
        if run([WAZIR, "place", name, "--board", "50", "--size", "--time-limit", "1"]).status != 2:
            names.setdefault(notation, name)
    return list(names.values())


def cliques(piece: str, side: int) -> list[list[Square]]:
    """Sets of squares that all attack each other: the lines of a rider, or the two ends of each leap."""
    leaps, rides = LEAPS[piece]
    squares = set(itertools.product(range(side), repeat=2))
    found = []
    for (x, y), (dx, dy) in itertools.product(sorted(squares), leaps):
        if not rides or (x - dx, y - dy) not in squares:
            ray = ((x + step * dx, y + step * dy) for step in range(side if rides else 2))
            found.append([square for square in ray if square in squares])
    return found


def cp_sat(command: str, piece: str, side: int, seconds: float) -> tuple[int, int]:
    """The size of CP-SAT's best answer, and its bound."""
    model = cp_model.CpModel()
    placed = {square: model.new_bool_var("") for square in itertools.product(range(side), range(side))}
    if command == "place":
        for clique in cliques(piece, side):
            model.add_at_most_one(placed[square] for square in clique)
        model.maximize(sum(placed.values()))
    else:
        coverers: dict[Square, set[Square]] = {square: set() for square in placed}
        for clique in cliques(piece, side):
            for square in clique:
                coverers[square].update(clique)
        for others in coverers.values():
            model.add_bool_or([placed[square] for square in sorted(others)])
        model.minimize(sum(placed.values()))
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 8
    solver.parameters.max_time_in_seconds = seconds
    if solver.solve(model) not in (cp_model.OPTIMAL, cp_model.FEASIBLE):
        return (0, side * side) if command == "place" else (side * side, 0)
    whole = math.floor if command == "place" else math.ceil
    return round(solver.objective_value), whole(round(solver.best_objective_bound, 6))


def compare(command: str, piece: str, side: int) -> None:
    """Our answer and bound after a second, beside CP-SAT's after ten."""
    arguments = f"{command} {piece} --board {side}"
    report = json.loads(wazir(f"{arguments} --size --time-limit 1 --format json").output)
    best, bound = (int(report.get(key, report.get("pieces"))) for key in ("best", "bound"))
    their_best, their_bound = cp_sat(command, piece, side, 10)
    sign = 1 if command == "place" else -1
    met = sign * best >= sign * their_best and sign * bound <= sign * their_bound
    theirs = f"CP-SAT in 10 s: {their_best}, bound {their_bound}"
    row(f"`{arguments}`", f"{best}, bound {bound}", theirs, "", "both as good", met)


def main() -> None:
    """Prints the table."""
    heading("Every piece for a second")
    names = pieces()
    for command in ("place", "cover"):
        boards = itertools.product(names, SIDES, ("none", "torus"))
        statuses = [
            wazir(f"{command} {name} --board {side} --wrap {wrap} --size --time-limit 1").status
            for name, side, wrap in boards
        ]
        row(f"`{command}` on {len(statuses)} boards", f"{statuses.count(3)} give up")
    for case in SAMPLE:
        compare(*case)


if __name__ == "__main__":
    main()
