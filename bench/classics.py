"""Random walks, and tables of strips beside their last row alone."""

from fractions import Fraction

from harness import duration, heading, row, wazir, within


def chance(work: str, arguments: str, seconds: float | None = None) -> Fraction:
    """A row for a question of chance, and its answer to 30 places."""
    ours = wazir(f"chance {arguments} --decimal 30", repeat=3 if seconds else 1)
    assert ours.status == 0
    target = "" if seconds is None else f"under {seconds:g} s"
    met = None if seconds is None else ours.seconds < seconds
    row(work, duration(ours.seconds), "", f"{float(ours.output):.6g}", target, met)
    return Fraction(ours.output)


def strip(work: str, question: str, last: int, at_most: float | None = None) -> None:
    """A row for the table of `question` from 1 to `last`, in which the last row must be as it is alone."""
    table = wazir(f"table 1..{last} -- {question}", repeat=3)
    alone = wazir(question.replace("{n}", str(last)).replace("{2n}", str(2 * last)), repeat=3)
    assert (table.status, alone.status) == (0, 0) and table.output.splitlines()[-1] == f"{last} {alone.output}"
    within(f"{work} ({table.peak_mib:.0f} MiB)", table.seconds, "the last row alone", alone.seconds, at_most)


def main() -> None:
    heading("Chance")
    # By Kac's lemma, the time to return is all the moves of the board over those of the start.
    mean = chance("the knight's mean time from a1 back to a1, on 20x20", "knight a1 --expected --to a1 --board 20", 2)
    assert mean == 1368
    chance("the knight's mean time from a1 to t19, on 20x20", "knight a1 --expected --to t19 --board 20", 2)
    chance("the queen's mean time from a1 to t19, on 20x20", "queen a1 --expected --to t19 --board 20", 2)
    chance("the knight's mean time from a1 to t19, on 50x50", "knight a1 --expected --to t19 --board 50")
    chance("1,000 moves of the knight from a2 to m12, on 25x25", "knight a2 1000 --to m12 --board 25", 1)
    chance("1,000 blind moves of the knight from m13, on 25x25", "knight m13 1000 --blind --board 25", 1)
    chance("1,000 moves of the king from a2 to m12, on 25x25", "king a2 1000 --to m12 --board 25", 1)
    chance("1,000 moves of the queen from a2 to m12, on 25x25", "queen a2 1000 --to m12 --board 25", 1)

    heading("Tables")
    strip("closed knight's tours of 5x1 to 5x100", "tour knight --board 5x{n} --closed --count", 100, 2)
    strip("closed knight's tours of 5x2 to 5x200", "tour knight --board 5x{2n} --closed --count", 100, 2)
    strip("open knight's tours of 4x1 to 4x100", "tour knight --board 4x{n} --count", 100)
    strip("closed wazir's tours of 10x1 to 10x100", "tour wazir --board 10x{n} --closed --count", 100)
    strip("placements of kings on 16x1 to 16x100", "place king --board 16x{n} --pieces any --count", 100)
    strip("closed wazir's tours of 4x1 to 4x2000", "tour wazir --board 4x{n} --closed --count", 2000)
    strip("smallest covers by wazirs of 3x1 to 3x2000", "cover wazir --board 3x{n} --count", 2000)
    fitted = wazir("table 1..60 --recurrence -- tour knight --board 3x{2n} --closed --count", repeat=3)
    assert "of order 21" in fitted.output  # A070030
    row("the recurrence of the closed knight's tours of 3x2 to 3x120", duration(fitted.seconds), "", "order 21")


if __name__ == "__main__":
    main()
