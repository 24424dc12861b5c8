"""The metrics of src/graft/evaluation/metrics.hpp, through the program graft-evaluate."""

import json
import math
import subprocess
from collections.abc import Iterable
from dataclasses import asdict, dataclass, field
from functools import cache
from typing import Any, NamedTuple

from .runner import BIN


@dataclass
class Run:
    """A solver's run. Unless a limit ended it, it finished with a proof."""

    seconds: float
    limited: bool = True
    improvements: list[tuple[float, float]] = field(default_factory=list)  # Seconds and objective.


class PairedStatistics(NamedTuple):
    mean: float
    standard_error: float
    margin: float  # Half the width of the 95% confidence interval.


@cache
def start_evaluator() -> subprocess.Popen[str]:
    pipe = subprocess.PIPE
    return subprocess.Popen([BIN / "graft-evaluate"], stdin=pipe, stdout=pipe, text=True)


def evaluate(metric: str, **arguments: object) -> Any:  # noqa: ANN401
    process = start_evaluator()
    assert process.stdin and process.stdout
    print(json.dumps({"metric": metric, **arguments}), file=process.stdin, flush=True)
    return json.loads(process.stdout.readline())


def primal_gap(run: Run, best: float | None, seconds: float) -> float:
    return float(evaluate("primal_gap", run=asdict(run), best=best, seconds=seconds))


def objective_gap(objective: float | None, best: float | None) -> float:
    return primal_gap(Run(0, improvements=[] if objective is None else [(0, objective)]), best, 0)


def primal_integral(run: Run, best: float | None, seconds: float) -> float:
    return float(evaluate("primal_integral", run=asdict(run), best=best, seconds=seconds))


def speed_up(run: Run, baseline: Run, maximise: bool, seconds: float) -> float:
    runs = {"run": asdict(run), "baseline": asdict(baseline)}
    return float(evaluate("speed_up", **runs, maximise=maximise, seconds=seconds))


def paired_statistics(differences: Iterable[float]) -> PairedStatistics:
    values = evaluate("paired_statistics", differences=list(differences))
    return PairedStatistics(*(math.inf if value is None else value for value in values))
