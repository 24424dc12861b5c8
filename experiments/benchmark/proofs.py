"""Time to prove: between branchers, against Cliquer, and on large graphs with simple structure."""

import json
import re
import subprocess
import time
from dataclasses import replace
from pathlib import Path
from statistics import geometric_mean

from .figures import format_time_ratio, mean_seconds, ranked_gecode, table
from .runner import BIN, Row, Suite, compare, graft, output

LIMIT = 10
WEIGHTS = ",vertex-weights=1-200"

# An easy and a hard suite for each problem. Gecode's branchers are ranked on the easy one.
SUITES = [
    (
        Suite("Colouring, G(55, 0.5)", "coloring", "er:n=55,p=0.5", 40),
        Suite("Colouring, G(67, 0.5)", "coloring", "er:n=67,p=0.5", 16),
    ),
    (
        Suite("TSP, 80 cities", "tsp", "uniform:n=80", 40),
        Suite("TSP, 130 cities", "tsp", "uniform:n=130", 20),
    ),
    (
        Suite("Max cut, G(65, 0.15)", "max-cut", "er:n=65,p=0.15", 40),
        Suite("Max cut, G(92, 0.15)", "max-cut", "er:n=92,p=0.15", 12),
    ),
    (
        Suite("Cover, G(190, 0.03)", "vertex-cover", "er:n=190,p=0.03", 40),
        Suite("Cover, G(240, 0.028)", "vertex-cover", "er:n=240,p=0.028", 12),
    ),
]


def prove(suite: Suite, path: Path, brancher: str, limit: float, threads: int = 1) -> Row:
    options = ("--search", "bab", "--time-limit", limit, "--threads", threads)
    return compare(suite.problem, [path], [brancher], *options)[brancher][0]


def proof_row(suite: Suite, baselines: list[str]) -> list[object]:
    files = suite.files()
    names = ["learned", "rule", *baselines]
    runs = compare(suite.problem, files, names, "--search", "bab", "--time-limit", LIMIT)
    gecode, learned = min(baselines, key=lambda name: mean_seconds(runs[name])), runs["learned"]
    untrained = [prove(suite, row.path, "untrained", 0.02 + 4 * row.seconds) for row in learned]
    return [
        suite.label,
        f"{sum(row.proved for row in learned)} of {len(learned)}",
        f"{mean_seconds(learned):.3f}",
        f"{format_time_ratio(learned, runs[gecode])} `{gecode}`",
        format_time_ratio(learned, runs["rule"]),
        format_time_ratio(learned, untrained),
        f"{sum(row.network_seconds for row in learned) / sum(row.seconds for row in learned):.0%}",
    ]


def proof_table() -> str:
    rows = []
    for easy, hard in SUITES:
        if easy.is_selected() or hard.is_selected():
            pilot = replace(easy, count=16).files()
            baselines = ranked_gecode(easy.problem, pilot, "--search", "bab", "--time-limit", 0.2)[
                :2
            ]
            rows += [proof_row(suite, baselines) for suite in (easy, hard)]
    titles = ["Instances", "Proved", "`learned`, s", "Over Gecode's best", "Over `rule`"]
    return table([*titles, "Over `untrained`", "Network's share of the time"], rows)


def thread_table() -> str:
    rows = []
    for suite in filter(Suite.is_selected, [hard for _, hard in SUITES]):
        files = suite.files()[:8]
        two, one = ([prove(suite, f, "learned", LIMIT, count) for f in files] for count in (2, 1))
        rows.append([suite.label, len(files), format_time_ratio(two, one)])
    return table(["Instances", "Count", "Speed-up"], rows)


def oracle_table() -> str:
    rows = []
    for suite in filter(
        Suite.is_selected,
        [
            Suite("Cover, G(100, 0.15)", "vertex-cover", "er:n=100,p=0.15", 12),
            Suite("Cover, G(180, 0.03)", "vertex-cover", "er:n=180,p=0.03", 12),
            Suite("Max cut, G(70, 0.15)", "max-cut", "er:n=70,p=0.15", 12),
            Suite("Max cut, G(32, 0.5)", "max-cut", "er:n=32,p=0.5,unit=1", 12),
        ],
    ):
        printed = [output(BIN / "graft-oracle", suite.problem, f).split() for f in suite.files()]
        means = [geometric_mean(map(int, column)) for column in zip(*printed, strict=True)]
        rows.append([suite.label, len(printed), *(f"{mean:.0f}" for mean in means)])
    return table(["Instances", "Count", "`rule`", "`learned`", "By bounds", "By subtrees"], rows)


def timed_clique(program: str, path: Path) -> Row:
    """The whole process, which includes reading the file."""
    command = ["cliquer", "-q", "-q", str(path)]
    if program == "graft":
        command = [str(BIN / "graft"), "solve", "clique", str(path), "--json", "--time-limit", "0"]
    start = time.perf_counter()
    try:
        done = subprocess.run(command, capture_output=True, text=True, timeout=LIMIT, check=True)
    except subprocess.TimeoutExpired:
        return Row(path, None, False, LIMIT)
    seconds = time.perf_counter() - start
    return Row(
        path, int(re.findall(r'(?:weight=|"objective":)(\d+)', done.stdout)[0]), True, seconds
    )


def clique_table() -> str:
    sizes = [(1000, 0.3), (400, 0.5), (190, 0.7), (105, 0.9)]
    weighted_sizes = [(1300, 0.3), (550, 0.5), (270, 0.7), (120, 0.9)]
    suites = [
        Suite(f"G({n}, {p}){label}", "clique", f"er:n={n},p={p}{weights}", 6)
        for label, weights, chosen in [("", "", sizes), (", weighted", WEIGHTS, weighted_sizes)]
        for n, p in chosen
    ]
    rows = []
    for suite in filter(Suite.is_selected, [*suites, Suite("DIMACS files", "clique", pattern=".")]):
        files = suite.files()
        ours, theirs = ([timed_clique(name, f) for f in files] for name in ("graft", "cliquer"))
        pairs = list(zip(ours, theirs, strict=True))
        if any(a.proved and b.proved and a.objective != b.objective for a, b in pairs):
            raise RuntimeError(f"graft and Cliquer disagree on {suite.label}")
        seconds = [f"{mean_seconds(ours):.3f}", f"{mean_seconds(theirs):.3f}"]
        min_ratio = min(b.seconds / a.seconds for a, b in pairs)
        proved = f"{sum(row.proved for row in ours)} of {len(files)}"
        rows.append(
            [suite.label, proved, *seconds, format_time_ratio(ours, theirs), f"{min_ratio:.2f}"]
        )
    return table(["Instances", "Proved", "graft, s", "Cliquer, s", "Speed-up", "Least"], rows)


def structure_table() -> str:
    """The slowest of three instances of about 100,000 vertices, as a whole process."""
    problems = [("vertex-cover", ""), ("vertex-cover", WEIGHTS), ("coloring", ""), ("max-cut", "")]
    rows = []
    for family in (
        "grid:side=316",
        "planted:n=100000,groups=2,p=0.0002",
        "er:n=10-30,p=0.3,copies=4900",
    ):
        rows.append([f"`{family}`"])
        for problem, weights in problems:
            slowest = (False, 0.0)
            for path in Suite("", problem, family + weights, 3).files():
                start = time.perf_counter()
                status = json.loads(graft("solve", problem, path, "--json"))["status"]
                slowest = max(slowest, (status != "optimal", time.perf_counter() - start))
            rows[-1].append("not proved" if slowest[0] else f"{slowest[1]:.2f}")
    return table(["Family", "Cover", "Weighted cover", "Colouring", "Max cut"], rows)
