"""CP-SAT on the textbook model of a generated instance or a timetable. Needs ortools."""

import math
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from .runner import Row

AVAILABLE = find_spec("ortools") is not None


def numbers(path: Path) -> list[list[float]]:
    """The numbers on each line of a file that `graft generate` wrote."""
    lines = path.read_text().splitlines()
    return [[float(word) for word in line.split() if word[-1].isdigit()] for line in lines if line]


def post_route(model: Any, path: Path) -> None:  # noqa: ANN401
    count, *values = (int(word) for word in path.read_text().split())
    windows = values[count * count :]
    starts = [model.NewIntVar(*windows[2 * i : 2 * i + 2], "") for i in range(count)]
    arcs = [(i, j, model.NewBoolVar("")) for i in range(count) for j in range(count) if i != j]
    for i, j, taken in arcs:
        leaving = starts[i] if i > 0 else windows[0]
        model.Add(starts[j] >= leaving + values[i * count + j]).OnlyEnforceIf(taken)
    model.AddCircuit(arcs)
    model.Minimize(sum(values[i * count + j] * taken for i, j, taken in arcs))


def post(model: Any, problem: str, path: Path) -> float:  # noqa: ANN401
    """Posts the problem, and returns what its objective is multiplied by."""
    if problem == "tsptw":
        post_route(model, path)
        return 1
    (vertices, _), *edges = numbers(path)
    count = int(vertices)
    ends = [(int(edge[0]) - 1, int(edge[1]) - 1) for edge in edges]
    if problem == "coloring":
        max_colour = math.ceil(count / 4)
        colours = [model.NewIntVar(1, max_colour, "") for _ in range(count)]
        used = model.NewIntVar(1, max_colour, "")
        for u, v in ends:
            model.Add(colours[u] != colours[v])
        model.AddMaxEquality(used, colours)
        model.Minimize(used)
        return 1
    x = [model.NewBoolVar("") for _ in range(count)]
    if problem == "vertex-cover":
        for u, v in ends:
            model.AddBoolOr([x[u], x[v]])
        model.Minimize(sum(x))
        return 1
    if problem == "balanced-cut":
        model.AddLinearConstraint(sum(x), count // 2, (count + 1) // 2)
    cut = [model.NewBoolVar("") for _ in ends]
    for (u, v), is_cut in zip(ends, cut, strict=True):
        model.AddBoolXOr([x[u], x[v], is_cut.Not()])
    model.Maximize(sum(round(1000 * edge[2]) * y for edge, y in zip(edges, cut, strict=True)))
    return 1000


def solve(problem: str, path: Path, seconds: float, linearization_level: int) -> Row:
    cp_model = import_module("ortools.sat.python.cp_model")
    model = cp_model.CpModel()
    scale = post(model, problem, path)
    solver = cp_model.CpSolver()
    solver.parameters.max_time_in_seconds = seconds
    solver.parameters.num_workers = 1
    solver.parameters.linearization_level = linearization_level
    status = solver.Solve(model)
    found = status in (cp_model.OPTIMAL, cp_model.FEASIBLE)
    objective = solver.ObjectiveValue() / scale if found else None
    return Row(path, objective, status == cp_model.OPTIMAL, solver.WallTime())
