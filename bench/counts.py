"""Counting tours, beside Graphillion. `--slow` adds the knight on 7x7 and 8x8."""

import sys

from harness import SLOW, Run, beside_baseline, duration, faster, heading, row, run, timed, wazir

KNIGHT = (1, 2)
WAZIR = (0, 1)

# Each with its source in the On-Line Encyclopedia of Integer Sequences.
KNIGHT_6X7 = ("tour knight --board 6x7 --closed --count", 1067638)  # A175881
WAZIR_14 = ("tour wazir --board 14 --closed --count", 56126499620491437281263608)  # A003763
KNIGHT_7X8 = ("tour knight --board 7x8 --closed --count", 34524432316)  # A193055
KNIGHT_6X8 = ("tour knight --board 6x8 --closed --count", 55488142)  # A175881
WAZIR_16 = ("tour wazir --board 16 --closed --count", 65882516522625836326159786165530572)  # A003763
KNIGHT_7_OPEN = ("tour knight --board 7 --count", 165575218320)  # A165134
KNIGHT_8 = ("tour knight --board 8 --closed --count", 13267364410532)  # A001230


def graphillion(leap: tuple[int, int], columns: int, rows: int) -> tuple[float, int]:
    """The seconds that Graphillion takes to count the closed tours, and its count."""
    from graphillion import GraphSet

    squares = [(column, row) for row in range(rows) for column in range(columns)]
    edges = [
        (one, other)
        for one, (column, row) in enumerate(squares)
        for other, (to_column, to_row) in enumerate(squares)
        if one < other and tuple(sorted((abs(to_column - column), abs(to_row - row)))) == leap
    ]

    def count() -> int:
        # Its own order of the edges runs out of memory on the wazir's grid, which suits row by row.
        GraphSet.set_universe(edges, traversal="as-is" if leap == WAZIR else "greedy")
        return int(GraphSet.cycles(is_hamilton=True).len())

    return timed(count)


def beside_graphillion(
    work: str, question: tuple[str, int], leap: tuple[int, int], size: tuple[int, int], target: int
) -> None:
    ours = counted(question, repeat=3)
    # In a process of its own, which hands back its gigabytes before the next row.
    seconds, count = run([sys.executable, __file__, "graphillion", *map(str, leap + size)]).output.split()
    assert ours.status == 0 and int(count) == question[1]
    faster(work, ours.seconds, "Graphillion", float(seconds), target)


def counted(question: tuple[str, int], options: str = "", repeat: int = 1) -> Run:
    """A run that gave the right count, or gave up."""
    result = wazir(f"{question[0]} {options}", repeat=repeat)
    assert result.status == 3 or int(result.output) == question[1], result
    return result


def alone(work: str, question: tuple[str, int], options: str = "", most_seconds: int | None = None) -> None:
    result = counted(question, options)
    outcome = f"{result.peak_mib:,.0f} MiB, {duration(result.cpu_seconds)} of CPU"
    target = f"{most_seconds} s, {options}" if most_seconds else ""
    met = result.status == 0 and result.seconds <= most_seconds if most_seconds else None
    row(work, duration(result.seconds), "", outcome if result.status == 0 else "**did not finish**", target, met)
    beside_baseline(question[0], result)


def shards(work: str, question: str, parts: int) -> None:
    whole = wazir(f"{question} --threads 1")
    runs = [wazir(f"{question} --threads 1 --shard {index}/{parts}") for index in range(1, parts + 1)]
    counts = [int(part.output) for part in runs]
    assert sum(counts) == int(whole.output)
    shares = f"parts hold {min(counts) / sum(counts):.0%} to {max(counts) / sum(counts):.0%}"
    slowest = max(part.seconds for part in runs)
    row(f"{work}, slowest of {parts} shards", duration(slowest), f"whole: {duration(whole.seconds)}", shares)


def two_cores() -> None:
    """A sweep of many short steps, in which whatever stays on one thread shows."""
    question = "place king --board 26 --pieces any --count"
    one = wazir(f"{question} --threads 1", repeat=3)
    two = wazir(f"{question} --threads 2", repeat=3)
    assert one.output == two.output
    faster(f"`{question}`, two threads", two.seconds, "one thread", one.seconds, 1.7)


def main() -> None:
    heading("Counting tours")
    beside_graphillion("closed knight's tours, 6x7", KNIGHT_6X7, KNIGHT, (6, 7), 50)
    beside_graphillion("closed wazir tours, 14x14", WAZIR_14, WAZIR, (14, 14), 20)
    alone("closed knight's tours, 7x8", KNIGHT_7X8, "--memory-limit 4G", most_seconds=120)
    alone("closed wazir tours, 16x16", WAZIR_16)
    shards("closed knight's tours, 6x8 (sweep)", KNIGHT_6X8[0], 8)
    shards("zebra tours a1 to b1, 10x10 (backtracking)", "tour zebra --board 10 --from a1 --to b1 --count", 8)
    two_cores()
    listing = wazir("tour knight --board 6x7 --closed --all", keep_output=False)
    row(f"listing the {KNIGHT_6X7[1]:,} closed knight's tours of 6x7", duration(listing.seconds))
    if SLOW:
        alone("open knight's tours, 7x7", KNIGHT_7_OPEN)
        alone("closed knight's tours, 8x8", KNIGHT_8)


if __name__ == "__main__":
    if sys.argv[1:2] == ["graphillion"]:
        short, long, columns, rows = map(int, sys.argv[2:])
        print(*graphillion((short, long), columns, rows))
    else:
        main()
