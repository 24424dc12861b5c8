"""graft's search on other people's MiniZinc models, beside their own searches and other solvers."""

import math
from collections import defaultdict
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path
from statistics import fmean, geometric_mean, stdev

from . import peers, policies
from .figures import table
from .metrics import Run, paired_statistics, primal_gap, primal_integral, speed_up
from .peers import FIRST, Solver
from .suite import Family, families

SECONDS = 5
SEEDS = (1, 2, 3)
RULE = peers.graft("`rule`", "--brancher", "rule")
GENERAL = peers.graft("General")
UNTRAINED = peers.graft("`untrained`", "--brancher", "untrained")
ONE_SEED = {"as written", UNTRAINED.name, "Yardstick", "CP-SAT"}

flatten = cache(peers.flatten)
# Every run on a file so far. Gaps are to the best of these and of the listed value.
history: dict[Path, list[Run]] = defaultdict(list)
signs: dict[Path, int] = {}  # -1 if the objective is maximised.
Runs = dict[tuple[str, Path], list[Run]]


def run_all(
    chosen: Sequence[Family],
    solvers: Sequence[Solver],
    seconds: float,
    seeds: Sequence[int],
) -> Runs:
    """The solvers take turns on each file, so that a slow spell of the machine hits them alike."""
    jobs = [
        (
            solver.for_family(family.name),
            path,
            flatten(solver.configuration, family.model, path),
            seed,
        )
        for family in chosen
        for path in family.files
        for seed in seeds
        for solver in solvers
        if (seed == seeds[0] or solver.name not in ONE_SEED)
        and (family.measure == "gap" or solver.name != "Yardstick")
    ]
    with ThreadPoolExecutor(2) as pool:
        done = list(pool.map(lambda job: peers.run(job[0], job[2], seconds, job[3]), jobs))
    runs: Runs = defaultdict(list)
    for (solver, path, flat, _), result in zip(jobs, done, strict=True):
        runs[solver.name, path].append(result)
        history[path].append(result)
        if path not in signs:
            signs[path] = (peers.parse_objective(flat.read_text()) or (1, ""))[0]
    return runs


def find_best_cost(family: Family, path: Path) -> float | None:
    costs = [cost for run in history[path] for _, cost in run.improvements[-1:]]
    if path in family.listed:
        costs.append(signs[path] * family.listed[path])
    return min(costs, default=None)


def gap(family: Family, path: Path, run: Run, seconds: float) -> float:
    if seconds == FIRST:
        seconds = run.improvements[0][0] if run.improvements else run.seconds
    return primal_gap(run, find_best_cost(family, path), seconds)


def mean_primal_integral(chosen: Sequence[Family], runs: Runs, name: str) -> float:
    return fmean(
        fmean(
            primal_integral(run, find_best_cost(family, path), SECONDS)
            for path in family.files
            for run in runs[name, path]
        )
        for family in chosen
    )


def mean_speed_up(chosen: Sequence[Family], runs: Runs, name: str) -> float:
    return geometric_mean(
        geometric_mean(
            speed_up(run, rule, False, SECONDS)
            for path in family.files
            for run, rule in zip(runs[name, path], runs[RULE.name, path], strict=False)
        )
        for family in chosen
    )


def family_gap(family: Family, runs: Runs, name: str, seconds: float) -> float:
    return fmean(gap(family, f, run, seconds) for f in family.files for run in runs[name, f])


def mean_gap(chosen: Sequence[Family], runs: Runs, name: str, seconds: float) -> str:
    """With several seeds, the standard deviation of the seeds' means follows."""
    by_seed = [
        fmean(
            fmean(gap(family, f, runs[name, f][seed], seconds) for f in family.files)
            for family in chosen
        )
        for seed in range(len(runs[name, chosen[0].files[0]]))
    ]
    spread = f" ± {100 * stdev(by_seed):.1f}" if len(by_seed) > 1 else ""
    return f"{fmean(by_seed):.1%}{spread}"


def count_worse(
    chosen: Sequence[Family],
    runs: Runs,
    names: Sequence[str],
    loss: Callable[[Family, Path, Run], float],
    margin: float,
) -> list[object]:
    """For each solver, the families that are behind `rule` by the margin and two errors."""

    def is_worse(family: Family, name: str) -> bool:
        differences = [
            loss(family, path, run) - loss(family, path, rule)
            for path in family.files
            for run, rule in zip(runs[name, path], runs[RULE.name, path], strict=False)
        ]
        statistics = paired_statistics(differences)
        return statistics.mean > max(margin, 2 * statistics.standard_error)

    return [
        "" if name in ONE_SEED or name == RULE.name else sum(is_worse(f, name) for f in chosen)
        for name in names
    ]


def gap_rows(chosen: Sequence[Family], runs: Runs, names: Sequence[str]) -> list[list[object]]:
    gaps = {f.name: [family_gap(f, runs, name, SECONDS) for name in names] for f in chosen}
    worse = count_worse(chosen, runs, names, lambda f, path, run: gap(f, path, run, SECONDS), 0.005)
    proofs = [
        sum(fmean(not r.limited for r in runs[name, p]) for f in chosen for p in f.files)
        for name in names
    ]
    rows: list[list[object]] = [[name, *(f"{x:.1%}" for x in row)] for name, row in gaps.items()]
    return [
        *rows,
        ["**Mean gap**", *(f"**{mean_gap(chosen, runs, name, SECONDS)}**" for name in names)],
        ["Mean gap after 1 s", *(mean_gap(chosen, runs, name, 1) for name in names)],
        [
            "Mean gap of the first solution",
            *(mean_gap(chosen, runs, name, FIRST) for name in names),
        ],
        ["Primal integral", *(f"{mean_primal_integral(chosen, runs, name):.1%}" for name in names)],
        ["Speed-up over `rule`", *(f"{mean_speed_up(chosen, runs, name):.2f}" for name in names)],
        ["Families clearly worse than `rule`", *worse],
        [f"Files proved, of {sum(len(f.files) for f in chosen)}", *(f"{n:.1f}" for n in proofs)],
    ]


def finish_rows(chosen: Sequence[Family], runs: Runs, names: Sequence[str]) -> list[list[object]]:
    def seconds(family: Family, name: str) -> float:
        return geometric_mean(r.seconds for f in family.files for r in runs[name, f])

    def finished(family: Family, name: str) -> float:
        return sum(fmean(not r.limited for r in runs[name, f]) for f in family.files)

    def row(label: str, some: Sequence[Family]) -> list[object]:
        cells = [
            f"{geometric_mean(seconds(f, name) for f in some):.3f} s, "
            f"{sum(finished(f, name) for f in some):.1f}"
            if runs[name, some[0].files[0]]
            else ""
            for name in names
        ]
        return [f"{label}, {sum(len(f.files) for f in some)} files", *cells]

    worse = count_worse(
        chosen, runs, names, lambda _f, _path, run: math.log(run.seconds), math.log(1.1)
    )
    rows = [*(row(family.name, [family]) for family in chosen), row("**All**", chosen)]
    return [*rows, ["Families clearly slower than `rule`", *worse]]


def select_families(measure: str) -> list[Family]:
    return [family for family in families(every_file=True) if family.measure == measure]


def suite_table() -> str:
    trained = policies.trained("Trained", families(every_file=True))
    solvers = [trained, GENERAL, RULE, UNTRAINED, *peers.outside_solvers()]
    names = [solver.name for solver in solvers]
    rows: list[list[object]] = []
    for measure, make_rows in (("gap", gap_rows), ("finish", finish_rows)):
        if chosen := select_families(measure):
            rows += make_rows(chosen, run_all(chosen, solvers, SECONDS, SEEDS), names)
    return table(["Family", *names], rows)
