"""Turns runs into the figures and Markdown of the tables."""

import math
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from statistics import fmean, geometric_mean

from .metrics import objective_gap, paired_statistics
from .runner import MAXIMISED, SETTINGS, Row, compare

OURS = ["learned", "rule", "untrained"]
GECODE = ["input-order", "random", "size", "degree", "size-degree", "afc", "action", "chb"]


def gecode_branchers(problem: str) -> list[str]:
    """Gecode's selections, less those that equal another on Boolean variables."""
    return [name for name in GECODE if problem in {"coloring", "tsptw"} or name != "size-degree"]


def branchers(problem: str) -> list[str]:
    return SETTINGS.branchers or OURS + gecode_branchers(problem)


def mean_seconds(rows: Sequence[Row]) -> float:
    return geometric_mean(row.seconds for row in rows)


def ranked_gecode(problem: str, pilot: Sequence[Path], *options: object) -> list[str]:
    """Gecode's branchers by their objectives, and then times, in a pilot run of them all."""
    runs = compare(problem, pilot, gecode_branchers(problem), *options)
    sign = -1 if problem in MAXIMISED else 1

    def sort_key(name: str) -> tuple[int, float, float]:
        found = [row.objective for row in runs[name] if row.objective is not None]
        return -len(found), sign * sum(found), mean_seconds(runs[name])

    return sorted(runs, key=sort_key)


def best_gecode(problem: str, pilot: Sequence[Path], *options: object) -> str:
    return ranked_gecode(problem, pilot, *options)[0]


def compute_gaps(rows: Sequence[Row], best: Sequence[float]) -> list[float]:
    return [objective_gap(row.objective, value) for row, value in zip(rows, best, strict=True)]


def mean_gap(rows: Sequence[Row], best: Sequence[float]) -> float:
    return fmean(compute_gaps(rows, best))


def format_lead(ours: Sequence[float], theirs: Sequence[float]) -> str:
    """The mean of paired differences in percentage points, positive if ours are lower."""
    lead = paired_statistics(100 * (b - a) for a, b in zip(ours, theirs, strict=True))
    return f"{lead.mean:.2f} ± {lead.margin:.2f}"


def format_time_ratio(ours: Sequence[Row], theirs: Sequence[Row]) -> str:
    """Their time over ours as a geometric mean, with its interval, losses and time-outs."""
    logs = [math.log(b.seconds / a.seconds) for a, b in zip(ours, theirs, strict=True)]
    lead = paired_statistics(logs)
    low, mean, high = map(math.exp, (lead.mean - lead.margin, lead.mean, lead.mean + lead.margin))
    timeouts = sum(not row.proved for row in theirs)
    notes = f"{sum(log < 0 for log in logs)} lost" + (f", {timeouts} timed out" if timeouts else "")
    return f"{mean:.2f} ({low:.2f} to {high:.2f}; {notes})"


def brancher_cells(scores: dict[str, float], show: Callable[[str], str]) -> list[str]:
    """Cells for learned, rule, untrained and the Gecode brancher with the lowest score."""
    cells = [show(name) if name in scores else "" for name in OURS]
    gecode = min((name for name in scores if name in GECODE), key=scores.__getitem__, default=None)
    return [*cells, f"{show(gecode)} (`{gecode}`)" if gecode else ""]


BRANCHER_TITLES = ["`learned`", "`rule`", "`untrained`", "Gecode's best"]


def table(titles: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [titles, ["---"] * len(titles), *rows]
    return "".join("| " + " | ".join(str(cell) for cell in line) + " |\n" for line in lines)
