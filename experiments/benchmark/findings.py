"""What `graft explain` finds in the shipped quality policies."""

import re
from functools import cache

from .figures import table
from .runner import SETTINGS, graft

GENERATED = {
    "vertex-cover": ("er:n=50-100,p=0.15", 1000),
    "max-cut": ("ba:n=50-100,m=4", 600),
    "coloring": ("er:n=125,p=0.5", 200),
    "tsp": ("uniform:n=50-100", 400),
}


@cache
def on_generated(problem: str) -> str:
    family, count = GENERATED[problem]
    options = ("--count", count, "--seed", SETTINGS.seed, "--node-limit", 500, "--time-limit", 0)
    return graft("explain", problem, "--family", family, *options)


def cells(text: str, title: str) -> list[str]:
    """The cells of the row of that title."""
    line = next(line for line in text.splitlines() if line.startswith(title + " "))
    return line.removeprefix(title).split()


def probe_table() -> str:
    """A row of `explain` has the fits of the policy and of an untrained network, then distances."""

    def pair(problem: str, title: str, column: int) -> str:
        trained, untrained = cells(on_generated(problem), title)[column : column + 2]
        return f"{trained} ({untrained})"

    columns = [("degree", 3), ("best solution", 3), ("degree", 0), ("best solution", 0)]
    rows = [[f"`{problem}`", *(pair(problem, *each) for each in columns)] for problem in GENERATED]
    titles = ["Distance follows the degree", "Distance follows the best solution"]
    return table(["Policy", *titles, "R² for the degree", "R² for the best solution"], rows)


def formula_table() -> str:
    rows = []
    for problem, (family, count) in GENERATED.items():
        text = on_generated(problem)
        agrees, chance, *_ = re.findall(r"-?\d+%", text.splitlines()[0])
        column = cells(text, "brancher").index("gap")
        gaps = [cells(text, name)[column] for name in ("learned", "formula", "rule")]
        terms = re.findall(r"^([-+]\S+) \* (.*)", text, re.MULTILINE)
        _, largest = max(terms, key=lambda term: abs(float(term[0])))
        label = f"`{problem}`, {count // 2} of `{family}`"
        rows.append([label, f"`{largest}`", f"{agrees} ({chance})", *gaps])
    titles = ["Held-out instances", "Term with the largest factor", "Same move (by chance)"]
    return table([*titles, "`learned`", "Formula", "`rule`"], rows)
