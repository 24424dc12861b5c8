"""Policies with a value network, trained on small files and run on large ones."""

import csv
import math
import re
import sys
from pathlib import Path
from statistics import fmean, geometric_mean

from .figures import table
from .metrics import Run, objective_gap, speed_up
from .minizinc import MODELS
from .runner import SETTINGS, WORK, graft, output

TIME_LIMIT = 10
BRANCHERS = ["learned", "rule", "as-written"]
# A model, the size of its training files, and the size of its test files.
FAMILIES = [
    ("agents", 50, 300),
    ("depots", 60, 450),
    ("roster", 15, 100),
    ("guards", 200, 2000),
    ("exams", 150, 1500),
    ("tour", 40, 300),
]


def generate_files(name: str, size: int, count: int, seed: int) -> list[Path]:
    directory = WORK / f"{name}-{size}-{seed}-{count}"
    options = ("--count", count, "--seed", seed)
    output(sys.executable, MODELS / "generate.py", name, size, directory, *options)
    return sorted(directory.iterdir())


def parse_run(row: dict[str, str]) -> Run:
    numbers = [float(word) for word in row["improvements"].split()]
    improvements = list(zip(numbers[::2], numbers[1::2], strict=True))
    return Run(float(row["seconds"]), row["limited"] == "1", improvements)


def measure_family(name: str, training_size: int, test_size: int) -> list[object]:
    model, policy, result = MODELS / f"{name}.mzn", WORK / f"{name}.policy", WORK / f"{name}.csv"
    if not policy.exists():
        directory = generate_files(name, training_size, 30, 1)[0].parent
        budget = ("--minutes", 1, "--threads", 1)
        graft("train", model, "--instances", directory, *budget, "-o", policy)
    files = generate_files(name, test_size, math.ceil(3 * SETTINGS.share), SETTINGS.seed)
    options = ("--branchers", ",".join(BRANCHERS), "--time-limit", TIME_LIMIT, "--csv", result)
    graft("compare", model, *files, "--policy", policy, *options)
    rows = list(csv.DictReader(result.read_text().splitlines()))
    maximise = rows[0]["maximise"] == "1"
    speed_ups: list[float] = []
    gaps: dict[str, list[float]] = {brancher: [] for brancher in BRANCHERS}
    for path in files:
        runs = {row["brancher"]: parse_run(row) for row in rows if row["instance"] == str(path)}
        speed_ups.append(speed_up(runs["learned"], runs["rule"], maximise, TIME_LIMIT))
        finals = {key: run.improvements[-1][1] for key, run in runs.items() if run.improvements}
        best = (max if maximise else min)(finals.values(), default=None)
        for brancher in BRANCHERS:
            gaps[brancher].append(objective_gap(finals.get(brancher), best))
    return [
        f"`{name}`, {training_size} and {test_size}",
        f"{geometric_mean(speed_ups):.2f} ({min(speed_ups):.2f} to {max(speed_ups):.2f})",
        *(f"{fmean(gaps[brancher]):.1%}" for brancher in BRANCHERS),
    ]


def build_value_table() -> str:
    """Trains each family for a minute, unless that was done before."""
    rows = [measure_family(*family) for family in FAMILIES if re.search(SETTINGS.only, family[0])]
    titles = ["Model, training and test size", "Speed-up over `rule`"]
    return table([*titles, *(f"Gap of `{brancher}`" for brancher in BRANCHERS)], rows)
