"""Runs graft and the reference search on suites of instances."""

import csv
import hashlib
import json
import os
import re
import subprocess
import tempfile
import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BIN = Path(os.environ.get("GRAFT_BIN", ROOT / "build" / "bin"))
WORK = ROOT / "build" / "experiments"
MAXIMISED = {"max-cut", "balanced-cut", "independent-set", "clique"}


@dataclass
class Settings:
    """What the command line may change. The defaults give the published tables."""

    seed: int = 2027
    write: bool = False
    only: str = ""
    share: float = 1.0
    branchers: list[str] = field(default_factory=list)
    graft_options: list[str] = field(default_factory=list)


SETTINGS = Settings()


@dataclass(frozen=True)
class Suite:
    """Instances of a family, or public files whose listed names match a pattern."""

    label: str
    problem: str
    family: str = ""
    count: int = 0
    pattern: str = ""
    reference_seconds: float = 0

    def name(self) -> str:
        return f"{self.problem}-{hashlib.sha256(self.family.encode()).hexdigest()[:12]}"

    def is_selected(self) -> bool:
        has_files = bool(self.family) or "GRAFT_DATA" in os.environ
        return has_files and re.search(SETTINGS.only, self.label) is not None

    def files(self) -> list[Path]:
        if self.pattern:
            listed = listed_values(self.problem)
            return [path for path in listed if re.search(self.pattern, str(path))]
        count = max(1, round(self.count * SETTINGS.share))
        directory = WORK / f"{self.name()}-{SETTINGS.seed}"
        graft(
            "generate",
            self.problem,
            *("--family", self.family, "--count", count, "--seed", SETTINGS.seed, "-o", directory),
        )
        return sorted(directory.iterdir())[:count]


@dataclass(frozen=True)
class Row:
    """One run of one brancher on one file."""

    path: Path
    objective: float | None
    proved: bool
    seconds: float
    nodes: int = 0
    network_seconds: float = 0


def output(*command: object) -> str:
    done = subprocess.run([str(word) for word in command], capture_output=True, text=True)
    if done.returncode != 0:
        raise RuntimeError(f"{command[0]} failed: {done.stderr}")
    return done.stdout


def process_seconds(*command: object, refusal: str = "") -> float:
    """The time of a process that succeeds, or fails with that word."""
    start = time.perf_counter()
    try:
        output(*command)
    except RuntimeError as error:
        if not refusal or refusal not in str(error):
            raise
    return time.perf_counter() - start


def graft(*arguments: object) -> str:
    """Runs graft or, for an outside project's problem, that project's program."""
    if "job-shop" in arguments:
        return output(BIN / "jobshop", *(word for word in arguments if word != "job-shop"))
    if "dominating-set" not in arguments:
        return output(BIN / "graft", *arguments)
    words = (word for word in arguments if word != "dominating-set")
    return output("env", "DOMINATE_VERTEX_STATES=1", BIN / "dominate-refined", *words)


def listed_values(problem: str) -> dict[Path, float]:
    data = Path(os.environ["GRAFT_DATA"]).resolve()
    with (data / "best.tsv").open() as file:
        rows = csv.DictReader(file, delimiter="\t")
        return {
            data / row["file"]: float(row["value"]) for row in rows if row["problem"] == problem
        }


def compare(
    problem: str, files: Sequence[Path], branchers: Sequence[str], *options: object
) -> dict[str, list[Row]]:
    """Each brancher's rows, in the order of the files, from one run of `graft compare`."""
    runs: dict[str, list[Row]] = {name: [] for name in branchers}
    with tempfile.NamedTemporaryFile("r") as result:
        chosen = ("--branchers", ",".join(branchers), "--csv", result.name)
        graft("compare", problem, *files, *chosen, *options, *SETTINGS.graft_options)
        for row in csv.DictReader(Path(result.name).read_text().splitlines()):
            runs[row["brancher"]].append(
                Row(
                    Path(row["instance"]),
                    float(row["objective"]) if row["objective"] else None,
                    row["status"] == "optimal",
                    float(row["seconds"]),
                    int(row["nodes"]),
                    float(row["network_seconds"]),
                )
            )
    return runs


def local_search(problem: str, path: Path, seconds: float) -> Row:
    """A run of the reference search, which shares no code with graft's own."""
    return Row(path, float(output(BIN / "graft-reference", problem, path, seconds)), False, seconds)


def best_known(suite: Suite, runs: dict[str, list[Row]]) -> list[float]:
    """For each file its listed value or, if generated, the best that any run has ever reached.

    A generated file also gets `reference_seconds` of the default search.
    """
    paths = [row.path for row in next(iter(runs.values()))]
    if suite.pattern:
        listed = listed_values(suite.problem)
        return [listed[path] for path in paths]
    store = WORK / f"best-{suite.name()}.json"
    known: dict[str, float] = json.loads(store.read_text()) if store.exists() else {}
    pick = max if suite.problem in MAXIMISED else min
    values = []
    for index, path in enumerate(paths):
        key = hashlib.sha256(path.read_bytes()).hexdigest()
        found = [rows[index].objective for rows in runs.values()] + [known.get(key)]
        if key not in known and suite.reference_seconds > 0:
            limit = ("--time-limit", suite.reference_seconds)
            found.append(compare(suite.problem, [path], ["rule"], *limit)["rule"][0].objective)
        known[key] = pick(value for value in found if value is not None)
        values.append(known[key])
    store.write_text(json.dumps(known))
    return values
