"""Counts on graphs that come with no drawing: shuffled boards beside the boards, and others beside Graphillion."""

import random
import resource
import sys
import tempfile
from pathlib import Path

from harness import duration, faster, heading, row, run, timed, wazir, within

Edges = list[tuple[int, int]]

BOARDS = [
    ("closed knight's tours, 6x8", "tour", "knight", (6, 8), "--closed --count"),
    ("closed wazir tours, 12x12", "tour", "wazir", (12, 12), "--closed --count"),
    ("the most kings, 16x16", "place", "king", (16, 16), "--count"),
    ("any number of kings, 16x16", "place", "king", (16, 16), "--pieces any --count"),
]
GRAPHILLION_SECONDS = 60
GRAPHILLION_BYTES = 4 << 30
"""Graphillion is stopped at either limit. On the larger graphs it would fill any memory."""

LEAPS = {"knight": {(1, 2)}, "wazir": {(0, 1)}, "king": {(0, 1), (1, 1)}}


def board_graph(piece: str, columns: int, rows: int) -> Edges:
    """The moves of a leaper on a rectangle."""
    squares = [(column, row) for row in range(rows) for column in range(columns)]
    return [
        (one, other)
        for one, (column, row) in enumerate(squares)
        for other, (to_column, to_row) in enumerate(squares)
        if one < other and tuple(sorted((abs(to_column - column), abs(to_row - row)))) in LEAPS[piece]
    ]


def petersen_graph(sides: int, stride: int) -> Edges:
    """The generalised Petersen graph: a polygon, a star polygon, and spokes between them."""
    polygon = [(corner, (corner + 1) % sides) for corner in range(sides)]
    star = [(sides + corner, sides + (corner + stride) % sides) for corner in range(sides)]
    return polygon + star + [(corner, sides + corner) for corner in range(sides)]


def cubic_graph(vertices: int, seed: int) -> Edges:
    """A random graph with three edges at each vertex, by pairing their ends until no pair is a loop or a repeat."""
    generator = random.Random(seed)
    ends = [vertex for vertex in range(vertices) for _ in range(3)]
    while True:
        generator.shuffle(ends)
        edges = {(min(pair), max(pair)) for pair in zip(ends[::2], ends[1::2], strict=True)}
        if 2 * len(edges) == len(ends) and all(one != other for one, other in edges):
            return sorted(edges)


def write_shuffled(edges: Edges, path: Path) -> None:
    """Writes a graph as DIMACS, with its vertices and its edges in a random order."""
    generator = random.Random(1)
    numbers = list(range(1, max(map(max, edges)) + 2))
    generator.shuffle(numbers)
    lines = [f"e {numbers[one]} {numbers[other]}\n" for one, other in edges]
    generator.shuffle(lines)
    path.write_text(f"p edge {len(numbers)} {len(edges)}\n" + "".join(lines))


def graphillion(path: Path) -> tuple[float, int]:
    """The seconds that Graphillion takes to count the Hamiltonian cycles of a file's graph, and its count."""
    from graphillion import GraphSet

    resource.setrlimit(resource.RLIMIT_CPU, (GRAPHILLION_SECONDS, GRAPHILLION_SECONDS))
    resource.setrlimit(resource.RLIMIT_AS, (GRAPHILLION_BYTES, GRAPHILLION_BYTES))
    edges = [tuple(map(int, line.split()[1:])) for line in path.read_text().splitlines()[1:]]

    def count() -> int:
        GraphSet.set_universe(edges, traversal="greedy")
        return int(GraphSet.cycles(is_hamilton=True).len())

    return timed(count)


def beside_boards(path: Path) -> None:
    """Each board's graph, shuffled, beside the board."""
    for work, command, piece, (columns, rows), options in BOARDS:
        write_shuffled(board_graph(piece, columns, rows), path)
        board = wazir(f"{command} {piece} --board {columns}x{rows} {options}", repeat=3)
        graph = wazir(f"{command} --graph {path} {options}", repeat=3)
        if graph.output != board.output:
            raise RuntimeError(f"{work}: the graph gave {graph.output}, and the board {board.output}")
        within(f"{work}, as a shuffled graph", graph.seconds, "the board", board.seconds, 5)


def beside_graphillion(path: Path) -> None:
    """Hamiltonian cycles of graphs that are no boards."""
    shapes = [(30, 5), (40, 6), (50, 7)]
    petersen = [(f"GP({sides}, {stride})", petersen_graph(sides, stride)) for sides, stride in shapes]
    cubic = [(f"a random cubic graph of {size} vertices", cubic_graph(size, size)) for size in (60, 80, 100)]
    for name, edges in petersen + cubic:
        write_shuffled(edges, path)
        ours = wazir(f"tour --graph {path} --closed --count", repeat=3)
        # In a process of its own, which hands back its memory before the next row.
        theirs = run([sys.executable, __file__, "graphillion", str(path)])
        work = f"Hamiltonian cycles of {name}"
        if theirs.status != 0:
            stopped = f"Graphillion: no count after {duration(theirs.seconds)} and {theirs.peak_mib:,.0f} MiB"
            row(work, duration(ours.seconds), stopped, target="10x", met=theirs.seconds >= 10 * ours.seconds)
            continue
        seconds, count = theirs.output.split()
        if ours.output != count:
            raise RuntimeError(f"{name}: wazir gave {ours.output}, and Graphillion {count}")
        faster(work, ours.seconds, "Graphillion", float(seconds), 10)


if __name__ == "__main__":
    if sys.argv[1:2] == ["graphillion"]:
        print(*graphillion(Path(sys.argv[2])))
    else:
        heading("Graphs")
        with tempfile.TemporaryDirectory() as folder:
            beside_boards(Path(folder) / "graph.col")
            beside_graphillion(Path(folder) / "graph.col")
