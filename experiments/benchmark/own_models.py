"""The outside projects, and training on several threads and ranks."""

import csv
import os
import sys
from pathlib import Path

from .figures import BRANCHER_TITLES, brancher_cells, branchers, mean_gap, table
from .runner import BIN, ROOT, SETTINGS, WORK, Suite, best_known, compare, graft, output


def dominating_table() -> str:
    """Trains the outside project's problem for two minutes, unless that was done before."""
    problem, policy = "dominating-set", WORK / "dominating-set.safetensors"
    families = ["er:n=50-100,p=0.08", "ba:n=50-100,m=3"]
    if not policy.exists():
        budget = ("--minutes", 2, "--threads", 1, "--validation", 300)
        graft("train", problem, "--family", "+".join(families), *budget, "-o", policy)
    SETTINGS.graft_options += ["--policy", str(policy)]
    rows = []
    for family, count, seconds in [
        *((f, 100, 0.05) for f in families),
        ("er:n=300,p=0.03", 20, 0.3),
    ]:
        suite = Suite(family, problem, family, count, reference_seconds=seconds)
        files = suite.files()
        runs = compare(problem, files, branchers(problem), "--search", "dive")
        longer = compare(problem, files, ["learned"], "--time-limit", seconds)
        best = best_known(suite, runs | {"longer": longer["learned"]})
        excess = {name: mean_gap(found, best) for name, found in runs.items()}
        shown = {name: f"{value:.1%}" for name, value in excess.items()}
        rows.append([f"`{family}`", count, *brancher_cells(excess, shown.__getitem__)])
    del SETTINGS.graft_options[-2:]
    return table(["Family", "Count", *BRANCHER_TITLES], rows)


def job_shops(size: int, count: int, seed: int) -> list[Path]:
    directory = WORK / f"job-shop-{size}-{seed}"
    generator = ROOT / "experiments" / "job-shop" / "generate.py"
    output(sys.executable, generator, size, size, directory, "--count", count, "--seed", seed)
    return sorted(directory.iterdir())[:count]


def job_shop_table() -> str:
    """Trains the three-line job shop for a minute, unless that was done before."""
    policy = WORK / "job-shop.policy"
    if not policy.exists():
        directory = job_shops(10, 20, 0)[0].parent
        budget = ("--minutes", 1, "--threads", 1, "--time-limit", 1)
        graft("train", "job-shop", "--instances", directory, *budget, "-o", policy)
    names = ["learned", "rule", "untrained", "as-written", "afc-restarts"]
    rows = []
    for size in (10, 15):
        files = job_shops(size, 10, SETTINGS.seed)
        runs = compare("job-shop", files, names, "--time-limit", 1, "--policy", policy)
        best = [
            min(row.objective or float("inf") for row in found)
            for found in zip(*runs.values(), strict=True)
        ]
        gaps = [f"{mean_gap(runs[name], best):.1%}" for name in names]
        rows.append([f"{size} jobs, {size} machines", len(files), *gaps])
    return table(["Job shops", "Count", *(f"`{name}`" for name in names)], rows)


def collection_table() -> str:
    policy = WORK / "collection.safetensors"
    train = [BIN / "graft", "train", "vertex-cover", "--family", "er:n=50-100,p=0.15"]
    train += ["--minutes", "0.3", "-o", policy, "--threads"]
    mpirun = ["mpirun", "-n", "2", *(["--allow-run-as-root"] if os.geteuid() == 0 else [])]
    commands = {"One thread": [*train, "1"], "Two threads": [*train, "2"]}
    commands["Two ranks"] = [*mpirun, *train, "1"]
    samples = {}
    for label, command in commands.items():
        output(*command)
        with open(f"{policy}.log.csv") as log:
            samples[label] = int(list(csv.DictReader(log))[-1]["samples"])
    rows = [
        [label, count, f"{count / samples['One thread']:.2f}"] for label, count in samples.items()
    ]
    return table(["Training", "Samples in 18 s", "Against one thread"], rows)
