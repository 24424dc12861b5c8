"""The quality of the first solution: `--search dive` with the shipped policies."""

from collections.abc import Callable, Sequence
from pathlib import Path
from statistics import fmean

from .figures import BRANCHER_TITLES, brancher_cells, branchers, compute_gaps, format_lead, table
from .runner import Row, Suite, best_known, compare

STRUCTURED = "geometric:n=200-300,degree=20{0}+small-world:n=200-300,m=5,p=0.2{0}"
STRUCTURED += "+community:n=200-300,groups=20,p=0.8,q=0.05{0}+planted:n=200-300,groups=8,p=0.2{0}"
CITIES = "lines:n=200-300+grid:n=200-300+clustered:n=200-300,clusters=8,spread=0.2"
GENERATED = [
    Suite("Cover, BA 50-100", "vertex-cover", "ba:n=50-100,m=4", 300, reference_seconds=0.1),
    Suite("Cover, ER 50-100", "vertex-cover", "er:n=50-100,p=0.15", 300, reference_seconds=0.1),
    Suite("Cover, structured", "vertex-cover", STRUCTURED.format(""), 60, reference_seconds=0.05),
    Suite("Cover, ER 1000", "vertex-cover", "er:n=1000,p=0.15", 15, reference_seconds=0.3),
    Suite("Max cut, BA 50-100", "max-cut", "ba:n=50-100,m=4", 200, reference_seconds=0.01),
    Suite("Max cut, structured", "max-cut", STRUCTURED.format(",unit=1"), 60, "", 0.05),
    Suite("Max cut, BA 1000", "max-cut", "ba:n=1000,m=4", 15, reference_seconds=0.3),
    Suite("Colouring, G(250, 0.5)", "coloring", "er:n=250,p=0.5", 30, reference_seconds=0.2),
    Suite("Colouring, structured", "coloring", STRUCTURED.format(""), 60, reference_seconds=0.1),
    Suite("TSP, clustered 50-100", "tsp", "clustered:n=50-100", 100, reference_seconds=0.1),
    Suite("TSP, uniform 200-300", "tsp", "uniform:n=200-300", 25, reference_seconds=0.4),
    Suite("TSP, lines, grids and tight clusters", "tsp", CITIES, 30, reference_seconds=0.4),
]
PUBLIC = [
    Suite(label, problem, pattern=pattern)
    for label, problem, pattern in [
        ("Vertex cover", "vertex-cover", r"^(?!.*karate[.](graphml|mtx))"),  # Those are copies.
        ("Independent set", "independent-set", "."),
        ("Clique", "clique", "."),
        ("Max cut", "max-cut", "."),
        ("Colouring", "coloring", r"^(?!.*(header|myciel5g))"),
        ("TSP", "tsp", "."),
    ]
]
WEIGHTED = [
    Suite(f"{title}, {label}", problem, family, 60, reference_seconds=0.08)
    for title, problem in [("Cover", "vertex-cover"), ("Independent set", "independent-set")]
    for label, family in [
        ("ER 200-300", "er:n=200-300,p=0.05-0.2,vertex-weights=1-200"),
        ("BA 300-500", "ba:n=300-500,m=6,vertex-weights=1-200"),
        ("structured", STRUCTURED.format(",vertex-weights=1-200")),
    ]
]


def dive_gaps(suite: Suite) -> dict[str, list[float]]:
    """A dive that times out counts as 100%."""
    options = ("--search", "dive", "--time-limit", 2)
    runs = compare(suite.problem, suite.files(), branchers(suite.problem), *options)
    if suite in WEIGHTED:
        runs |= greedy_runs(suite)
    best = best_known(suite, runs)
    return {name: compute_gaps(rows, best) for name, rows in runs.items()}


def dive_cells(suite: Suite, found: dict[str, list[float]]) -> list[object]:
    def shown(name: str) -> str:
        missing = found[name].count(1)
        return f"{fmean(found[name]):.2%}" + (f", {missing} timed out" if missing else "")

    cells = brancher_cells({name: fmean(each) for name, each in found.items()}, shown)
    return [suite.label, len(found["rule"]), *cells, format_lead(found["learned"], found["rule"])]


def dive_table(
    suites: Sequence[Suite], title: str, cell: Callable[[Suite, dict[str, list[float]]], object]
) -> str:
    rows = []
    for suite in filter(Suite.is_selected, suites):
        found = dive_gaps(suite)
        rows.append([*dive_cells(suite, found), cell(suite, found)])
    return table(["Instances", "Count", *BRANCHER_TITLES, "Lead over `rule`", title], rows)


def losses(_suite: Suite, found: dict[str, list[float]]) -> int:
    return sum(a > b for a, b in zip(found["learned"], found["rule"], strict=True))


def bad_losses(suite: Suite, found: dict[str, list[float]]) -> str:
    pairs = zip(suite.files(), found["learned"], found["rule"], strict=True)
    lost = [
        f"`{path.stem}` {(1 - b) / (1 - a) - 1:.0%}"
        for path, a, b in pairs
        if 1 - b > 1.03 * (1 - a)
    ]
    return ", ".join(lost) or "none"


# The vertex of the highest score is left out of the cover (Sakai et al., 2003), or that of the
# lowest is taken. A score is given the vertex's weight, its degree, and its neighbours' weight.
GREEDY_RULES: dict[str, tuple[bool, Callable[[int, int, int], float]]] = {
    "GWMIN": (True, lambda own, degree, _around: own / (degree + 1)),
    "GWMIN2": (True, lambda own, _degree, around: own / (own + around)),
    "GWMAX": (False, lambda own, degree, _around: own / (degree * (degree + 1) + 1e-9)),
}


def greedy_objective(path: Path, rule: str, of_cover: bool) -> int:
    lines = [line.split() for line in path.read_text().splitlines()]
    weights = dict.fromkeys(range(1, int(lines[0][2]) + 1), 1)
    weights |= {int(words[1]): int(words[2]) for words in lines if words[0] == "n"}
    near: dict[int, set[int]] = {v: set() for v in weights}
    for u, v in ((int(words[1]), int(words[2])) for words in lines if words[0] == "e"):
        near[u].add(v)
        near[v].add(u)
    around = {v: sum(weights[u] for u in near[v]) for v in near}
    leaves_out, score = GREEDY_RULES[rule]
    cover = 0
    while open_vertices := [v for v in near if near[v]]:
        pick = max if leaves_out else min
        v = pick(open_vertices, key=lambda v: score(weights[v], len(near[v]), around[v]))
        for taken in list(near[v]) if leaves_out else [v]:
            cover += weights[taken]
            for u in near.pop(taken):
                near[u].remove(taken)
                around[u] -= weights[taken]
    return cover if of_cover else sum(weights.values()) - cover


def greedy_runs(suite: Suite) -> dict[str, list[Row]]:
    files, of_cover = suite.files(), suite.problem == "vertex-cover"
    return {
        rule: [Row(path, greedy_objective(path, rule, of_cover), False, 0) for path in files]
        for rule in GREEDY_RULES
    }


def best_greedy(_suite: Suite, found: dict[str, list[float]]) -> str:
    gap, rule = min((fmean(found[rule]), rule) for rule in GREEDY_RULES)
    return f"{gap:.2%} ({rule})"
