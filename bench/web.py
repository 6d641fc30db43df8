"""The playground's size and speed, measured in Chromium by web/scripts/measure.js."""

import json
import subprocess

from harness import ROOT, duration, heading, row

FRAME_MS = 1000 / 60


def timing(work: str, times: dict[str, float], most_ms: float) -> None:
    """A row that is judged by its median."""
    median, slowest = (duration(times[key] / 1000) for key in ("median", "slowest"))
    target = f"under {duration(most_ms / 1000)}"
    row(work, median, "", f"slowest: {slowest}", target, times["median"] < most_ms)


def main() -> None:
    """Builds the page, measures it and prints the table."""
    web = ROOT / "web"
    if not (web / "node_modules").is_dir():
        subprocess.run(["npm", "ci"], cwd=web, stdout=subprocess.DEVNULL, check=True)
    output = subprocess.check_output(["npm", "run", "--silent", "bench"], cwd=web, text=True)
    figures = json.loads(output.splitlines()[-1])

    heading(f"Playground (Chromium {figures['browser']})")
    kib = figures["bytes"] / 1024
    row(
        "the download: the module by xz, and the other files by gzip",
        f"{kib:.0f} KiB",
        target="under 750 KiB",
        met=kib < 750,
    )
    row("the judge, which the first test of a function fetches", f"{figures['testerBytes'] / 1024:.0f} KiB")
    for click in figures["clicks"]:
        timing(f"a click until painted: {click['name']}", click, FRAME_MS)
    timing("a closed 100x100 tour on screen", figures["tour"], 500)


if __name__ == "__main__":
    main()
