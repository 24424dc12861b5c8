"""The gap to the best known value when `--search auto` runs out of time."""

from statistics import fmean

from . import cp_sat
from .figures import (
    BRANCHER_TITLES,
    OURS,
    best_gecode,
    brancher_cells,
    compute_gaps,
    format_lead,
    table,
)
from .runner import Row, Suite, best_known, compare, local_search

GSET = Suite("Max cut, Gset", "max-cut", pattern="/G[0-9]+[.]")
PURE = [
    Suite("Cover, G(500, 0.15)", "vertex-cover", "er:n=500,p=0.15", 8),
    Suite("Cover, G(1500, 0.3)", "vertex-cover", "er:n=1500,p=0.3", 8),
    Suite("Max cut, G(500, 0.15)", "max-cut", "er:n=500,p=0.15", 8),
    Suite("Max cut, BA 2000", "max-cut", "ba:n=2000,m=4", 8),
    GSET,
    Suite("Colouring, G(125, 0.5)", "coloring", "er:n=125,p=0.5", 8),
    Suite("Colouring, G(500, 0.5)", "coloring", "er:n=500,p=0.5", 8),
]
BY_BRANCHER = [
    Suite("Cover, G(500, 0.15)", "vertex-cover", "er:n=500,p=0.15", 8),
    GSET,
    Suite("Colouring, G(125, 0.5)", "coloring", "er:n=125,p=0.5", 8),
    Suite("TSP, TSPLIB from 200 cities", "tsp", pattern=r"[a-zA-Z]([2-9]\d\d|\d{4})[.]tsp"),
    Suite("Balanced cut, BA 500", "balanced-cut", "ba:n=500,m=4", 8, reference_seconds=1),
    Suite("TSP with time windows, Dumas", "tsptw", pattern="."),
]


def compute_suite_gaps(suite: Suite, runs: dict[str, list[Row]]) -> dict[str, list[float]]:
    """A run without a solution counts as 100%."""
    best = best_known(suite, runs)
    return {name: compute_gaps(rows, best) for name, rows in runs.items()}


def local_search_table() -> str:
    """The default search against the reference searches, with 2 s for each."""
    rows = []
    for suite in filter(Suite.is_selected, PURE):
        files = suite.files()
        runs = compare(suite.problem, files, ["learned"], "--time-limit", 2)
        runs["reference"] = [local_search(suite.problem, path, 2) for path in files]
        ours, theirs = compute_suite_gaps(suite, runs).values()
        signs = [(b > a + 1e-9) - (a > b + 1e-9) for a, b in zip(ours, theirs, strict=True)]
        counts = [signs.count(sign) for sign in (1, 0, -1)]
        rows.append([suite.label, f"{fmean(ours):.3%}", f"{fmean(theirs):.3%}", *counts])
    return table(["Instances", "graft", "Reference", "Won", "Tied", "Lost"], rows)


def anytime_row(suite: Suite) -> list[object]:
    files = suite.files()
    gecode = best_gecode(suite.problem, files[-2:], "--brancher-only", "--time-limit", 0.3)
    runs = compare(suite.problem, files, [*OURS, gecode], "--brancher-only", "--time-limit", 1)
    with_cp_sat = cp_sat.AVAILABLE and suite.problem != "tsp"
    for level in (1, 2) if with_cp_sat else ():
        runs[f"cp-sat {level}"] = [cp_sat.solve(suite.problem, path, 1, level) for path in files]
    found = compute_suite_gaps(suite, runs)
    means = {name: fmean(each) for name, each in found.items()}

    def shown(name: str) -> str:
        missing = sum(row.objective is None for row in runs[name])
        return f"{means[name]:.2%}" + (f", {missing} unsolved" if missing else "")

    peer = shown(min("cp-sat 1", "cp-sat 2", key=means.__getitem__)) if with_cp_sat else ""
    cells = brancher_cells(means, shown)
    return [suite.label, len(files), *cells, peer, format_lead(found["learned"], found["rule"])]


def anytime_table() -> str:
    titles = ["Instances", "Count", *BRANCHER_TITLES, "CP-SAT", "Lead over `rule`"]
    return table(titles, map(anytime_row, filter(Suite.is_selected, BY_BRANCHER)))
