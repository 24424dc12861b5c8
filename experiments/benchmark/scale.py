"""Time and memory of whole runs of `graft solve`, and how well it keeps a time limit."""

import csv
import json
import os
import tempfile
import time
from pathlib import Path

from .figures import table
from .runner import BIN, Suite, graft, output

DIVES = [
    ("vertex-cover", "ba:n=20,m=4"),
    *(("vertex-cover", f"ba:n={n},m=4") for n in (1000, 10_000, 100_000)),
    ("vertex-cover", "er:n=3000,p=0.5"),
    *(("max-cut", f"ba:n={n},m=4") for n in (1000, 10_000, 100_000)),
    *(("coloring", f"ba:n={n},m=4") for n in (1000, 10_000, 100_000)),
    *(("tsp", f"uniform:n={n}") for n in (100, 1000, 10_000)),
]


def scale_table() -> str:
    rows = []
    for problem, family in DIVES:
        suite = Suite(f"{problem} {family}", problem, family, 1)
        if not suite.is_selected():
            continue
        command = ("solve", problem, suite.files()[0], "--search", "dive", "--time-limit", 0)
        with tempfile.NamedTemporaryFile("r") as usage:
            start = time.monotonic()
            result = json.loads(
                output("time", "-f%M", "-o", usage.name, BIN / "graft", *command, "--json")
            )
            seconds = time.monotonic() - start
            megabytes = int(usage.read()) // 1024
        rows.append(
            [f"`{problem}`", f"`{family}`", f"{result['seconds']:.3f}", f"{seconds:.3f}", megabytes]
        )
    return table(["Problem", "Family", "Dive, s", "Process, s", "Memory, MB"], rows)


def limit_table() -> str:
    """The default search with a limit of 0.5 s on every public file."""
    if "GRAFT_DATA" not in os.environ:
        return ""
    limit = 0.5
    data = Path(os.environ["GRAFT_DATA"])
    with (data / "best.tsv").open() as file:
        listed = list(csv.DictReader(file, delimiter="\t"))
    overruns = {}
    for row in listed:
        printed = graft(
            "solve", row["problem"], data / row["file"], "--time-limit", limit, "--json"
        )
        overruns[row["file"]] = json.loads(printed)["seconds"] - limit
    worst = max(overruns, key=overruns.__getitem__)
    late = sum(overrun > 0.05 for overrun in overruns.values())
    figures = [len(listed), limit, f"{1000 * overruns[worst]:.0f} ms (`{Path(worst).name}`)", late]
    return table(["Files", "Limit, s", "Largest overrun", "Over by more than 50 ms"], [figures])
