"""Routes that skip squares: self-avoiding walks beside Graphillion, and longest routes.

The argument `grids` runs only the large grids, which are compared with `WAZIR_BASELINE`.
"""

import random
import sys

from harness import Run, beside_baseline, duration, faster, heading, row, run, timed, wazir

# OEIS A007764.
CORNERS = {
    13: 64528039343270018963357185158482118,
    17: 68745445609149931587631563132489232824587945968099457285419306,
}
LOOPS_16 = 1157093265735985301622023713535739570361128480949044165  # OEIS A140517
TOURS_18 = 1733926377888966183927790794055670829347983946  # OEIS A003763


def graphillion(side: int) -> tuple[float, int]:
    """The seconds that Graphillion takes to count the paths between opposite corners, and its count."""
    from graphillion import GraphSet

    squares = range(side * side)
    edges = []
    for at in squares:
        if (at + 1) % side:
            edges.append((at, at + 1))
        if at + side in squares:
            edges.append((at, at + side))

    def count() -> int:
        # Row by row suits a grid better than its own order of the edges.
        GraphSet.set_universe(edges, traversal="as-is")
        return int(GraphSet.paths(0, squares[-1]).len())

    return timed(count)


def corners(side: int) -> str:
    return f"walks wazir any --simple --from 1,1 --to {side},{side} --board {side}"


def counted(work: str, question: str, count: int) -> Run:
    result = wazir(question)
    assert int(result.output) == count, result
    row(work, duration(result.seconds), "", f"{result.peak_mib:,.0f} MiB, {duration(result.cpu_seconds)} of CPU")
    return result


def grids() -> None:
    """Paths that cannot cross. Each target is twice the speed of GGCount, as a ratio to commit 724d93b."""
    heading("Large grids, on one thread")
    for work, question, count, at_least in [
        ("wazir, corner to corner, 17x17", corners(17), CORNERS[17], 4.7),
        ("wazir, all loops, 16x16", "walks wazir any --simple --closed --board 16", LOOPS_16, 3.4),
        ("wazir, closed tours, 18x18", "tour wazir --board 18 --closed --count", TOURS_18, 1.5),
    ]:
        arguments = f"{question} --threads 1"
        beside_baseline(arguments, counted(work, arguments, count), at_least)


def holes(side: int, count: int) -> str:
    """The options of a board with so many holes, the same every time."""
    squares = random.Random(side).sample(range(side * side), count)
    return f"--board {side} --holes '" + " ".join(f"{at % side + 1},{at // side + 1}" for at in squares) + "'"


def longest(work: str, question: str) -> None:
    result = wazir(f"tour {question} --longest --size --time-limit 20")
    row(work, duration(result.seconds), "", f"{result.output} squares, {'**not** ' if result.status else ''}proven")


def main() -> None:
    heading("Self-avoiding walks")
    ours = wazir(corners(13), repeat=3)
    # In a process of its own, which hands back its gigabytes before the next row.
    seconds, count = run([sys.executable, __file__, "graphillion", "13"]).output.split()
    assert int(ours.output) == int(count) == CORNERS[13]
    faster("wazir, corner to corner, 13x13", ours.seconds, "Graphillion", float(seconds), 20)
    # OEIS A140517 and A001411.
    counted("wazir, all loops, 11x11", "walks wazir any --simple --closed --board 11", 988808811046283595068099)
    counted("wazir, 22 moves, infinite board", "walks wazir 22 --simple --from 0,0 --board infinite", 6444560484)

    grids()

    heading("Longest routes")
    longest("knight, closed, 4x100", "knight --board 4x100 --closed")
    longest("knight, closed, 99x99", "knight --board 99 --closed")
    longest("knight, closed, 30x30 with 90 holes", f"knight {holes(30, 90)} --closed")
    longest("wazir, 12x12 with 15 holes", f"wazir {holes(12, 15)}")
    longest("wazir, closed, 30x30 with 45 holes", f"wazir {holes(30, 45)} --closed")
    for piece in ("camel", "zebra", "giraffe"):
        longest(f"{piece}, 8x8", piece)
        longest(f"{piece}, closed, 8x8", f"{piece} --closed")


if __name__ == "__main__":
    if sys.argv[1:2] == ["graphillion"]:
        print(*graphillion(int(sys.argv[2])))
    elif sys.argv[1:2] == ["grids"]:
        grids()
    else:
        main()
