"""Other people's MiniZinc models, unchanged: what a search node costs under the general encoding.

GRAFT_SUITE names a table of families and files, and GRAFT_MODELS a copy of the repository
MiniZinc/minizinc-benchmarks. Another seed than the default takes files that are not for testing.
"""

import csv
import os
import random
import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean, geometric_mean

from .figures import table
from .runner import SETTINGS, Row, Settings, compare

SECONDS = 1
FILES = 3
BRANCHERS = ["afc", "rule", "untrained"]


@dataclass(frozen=True)
class Family:
    name: str
    model: Path
    files: list[Path]
    measure: str  # "gap" or "finish".
    listed: dict[Path, int]  # The best known objectives.
    others: list[Path]  # Those that are not measured, to train on.


def families(every_file: bool = False) -> list[Family]:
    if "GRAFT_SUITE" not in os.environ or "GRAFT_MODELS" not in os.environ:
        return []
    with Path(os.environ["GRAFT_SUITE"]).open() as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    found = []
    for name, row in {row["family"]: row for row in rows}.items():
        directory = Path(os.environ["GRAFT_MODELS"]) / name
        tests = {directory / each["test"]: each["best"] for each in rows if each["family"] == name}
        listed = {path: int(best) for path, best in tests.items() if best}
        files = list(tests)
        if SETTINGS.seed != Settings.seed:
            files = sorted(set(directory.glob(row["files"])) - set(files))
            random.Random(SETTINGS.seed).shuffle(files)
        if re.search(SETTINGS.only, name):
            files = files[: max(1, round((len(tests) if every_file else FILES) * SETTINGS.share))]
            others = sorted(set(directory.glob(row["files"])) - set(tests) - set(files))
            found.append(
                Family(name, directory / row["model"], files, row["measure"], listed, others)
            )
    return found


def node_seconds(rows: Iterable[Row]) -> float:
    """Pooled over the files, since a run of a few nodes mostly times the parser."""
    seconds, nodes = zip(*((row.seconds, row.nodes) for row in rows), strict=True)
    return float(sum(seconds) / max(1, sum(nodes)))


def node_cost_table() -> str:
    ratios: dict[str, list[float]] = {"rule": [], "untrained": []}
    shares = []
    for family in families():
        limits = ("--search", "bab", "--time-limit", SECONDS)
        runs = compare(str(family.model), family.files, BRANCHERS, *limits)
        afc = node_seconds(runs["afc"])
        for name, values in ratios.items():
            values.append(node_seconds(runs[name]) / afc)
        network = runs["untrained"]
        shares.append(sum(r.network_seconds for r in network) / sum(r.seconds for r in network))
    if not shares:
        return ""
    rows = [
        [f"`{name}`", f"{geometric_mean(values):.2f}", f"{min(values):.2f} to {max(values):.2f}"]
        for name, values in ratios.items()
    ]
    rows[0].append("")
    rows[1].append(f"{fmean(shares):.0%} ({min(shares):.0%} to {max(shares):.0%})")
    titles = [
        "Brancher",
        "Time of a node over that under `afc`",
        f"Range over {len(shares)} families",
    ]
    return table([*titles, "Network's share of the time"], rows)
