"""Runs FlatZinc solvers as processes, and notes when each of their solutions comes."""

import json
import os
import re
import subprocess
import time
from dataclasses import dataclass, replace
from pathlib import Path

from .metrics import Run
from .minizinc import SOLVER
from .runner import BIN, WORK, output

FIRST = -1  # In place of a time: that of the first solution.


@dataclass(frozen=True)
class Solver:
    """A program, and the MiniZinc configuration whose library its FlatZinc is made with."""

    name: str
    words: tuple[str, ...]
    configuration: Path = SOLVER
    time_unit: float = 0.001  # Of its option -t, in seconds.
    lists_solutions: bool = False  # Whether it prints them all without the option -a.

    def for_family(self, family: str) -> "Solver":
        """Each family has a policy of its own, whose path has its name in place of FAMILY."""
        return replace(self, words=tuple(word.replace("FAMILY", family) for word in self.words))


def graft(name: str, *options: str) -> Solver:
    return Solver(name, (str(BIN / "fzn-graft"), "-f", *options))


def outside_solvers() -> list[Solver]:
    """Gecode's own solver, and the peers that the environment names."""
    solvers = [Solver("as written", ("fzn-gecode",))]
    if program := os.environ.get("GRAFT_YARDSTICK"):
        solvers.append(Solver("Yardstick", (program,), time_unit=1, lists_solutions=True))
    if path := os.environ.get("GRAFT_CP_SAT"):
        program = json.loads(Path(path).read_text())["executable"]
        solvers.append(Solver("CP-SAT", (str(Path(path).parent / program), "-f"), Path(path)))
    return solvers


def flatten(configuration: Path, model: Path, data: Path) -> Path:
    """The FlatZinc, in which the objective is among the variables that are printed."""
    flat = WORK / "flat" / f"{model.stem}-{data.stem}-{configuration.stem}.fzn"
    flat.parent.mkdir(exist_ok=True)
    options = ("--compile", "--no-output-ozn", "--output-fzn-to-stdout")
    text = output("minizinc", "--solver", configuration, *options, model, data)
    if goal := parse_objective(text):
        declared = rf"(?m)^(var [^\n]*?: {goal[1]})\b(?![^\n]*output_var)"
        text = re.sub(declared, r"\1 :: output_var", text, count=1)
    flat.write_text(text)
    return flat


def parse_objective(text: str) -> tuple[int, str] | None:
    found = re.search(r"(minimize|maximize) (\w+);\s*$", text[-200:])
    return None if found is None else (1 if found[1] == "minimize" else -1, found[2])


def run(solver: Solver, flat: Path, seconds: float, seed: int) -> Run:
    """Time runs from the start of the process. Objectives are negated if they are maximised."""
    goal = parse_objective(flat.read_text())
    limit = ["-t", f"{seconds / solver.time_unit:g}", "-r", str(seed)]
    listing = ["-a"] if goal and not solver.lists_solutions else []
    command = ["timeout", "-s", "KILL", f"{seconds + 0.2:g}", *solver.words, *limit, *listing]
    result = Run(seconds)
    start = time.perf_counter()
    with subprocess.Popen(
        [*command, str(flat)], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    ) as process:
        for line in process.stdout or []:
            now = time.perf_counter() - start
            if now > seconds:
                continue
            if goal and line.startswith(f"{goal[1]} = "):
                result.improvements.append((now, goal[0] * int(line.split("=")[1].strip(" ;\n"))))
            ends = ("==========", "=====UNSATISFIABLE") + (() if goal else ("----------",))
            if line.startswith(ends) and result.limited:
                result.seconds, result.limited = now, False
    if process.returncode not in (0, -9, 137):
        raise RuntimeError(f"{solver.name} ended with status {process.returncode} on {flat}")
    return result
