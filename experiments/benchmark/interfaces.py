"""Whole processes: every command and reader, on a small input and on ones ten times apart."""

import gzip
import sys
from collections.abc import Callable
from math import isqrt
from pathlib import Path

from .figures import table
from .minizinc import MODELS, SOLVER
from .own_models import job_shops
from .runner import BIN, WORK, Suite, output, process_seconds

GRAFT = BIN / "graft"
SCRATCH = WORK / "scratch"
DIVE = ("--search", "dive", "--time-limit", 0)
ANY_SOLUTION = ("--search", "dive", "--time-limit", 60)


def graph_file(n: int) -> Path:
    return Suite("", "vertex-cover", f"ba:n={n},m=4", 1).files()[0]


def grid_file(n: int) -> Path:
    return Suite("", "vertex-cover", f"grid:side={isqrt(n)}", 1).files()[0]


def cover_data(n: int) -> Path:
    edges = [line.split()[1:] for line in graph_file(n).read_text().splitlines()[1:]]
    ends = [", ".join(end) for end in zip(*edges, strict=True)]
    path = WORK / "cover.dzn"
    path.write_text(f"n = {n}; from = [{ends[0]}]; to = [{ends[1]}];")
    return path


def knapsack_data(items: int) -> Path:
    directory = WORK / f"knapsack-{items}"
    output(sys.executable, MODELS / "generate.py", "multi_knapsack", items, directory, "--count", 1)
    return next(directory.iterdir())


def runs_file(count: int) -> Path:
    path = WORK / "runs.csv"
    runs = ("--family", "ba:n=30,m=4", "--count", count, "--branchers", "rule", "--csv", path)
    output(GRAFT, "compare", "coloring", *runs, *DIVE)
    return path


def first_solution(*arguments: object) -> list[object]:
    return ["minizinc", "--solver", SOLVER, "--fzn-flags", "-n 1", "-t", 60_000, *arguments]


def commands() -> list[tuple[str, list[int], Callable[[int], list[object]]]]:
    def family(n: int) -> tuple[str, str]:
        return "--family", f"ba:n={n},m=4"

    policy = WORK / "interfaces.policy"
    knapsack = MODELS / "multi_knapsack.mzn"
    data = knapsack_data(20).parent
    output(sys.executable, MODELS / "generate.py", "multi_knapsack", 20, data, "--count", 3)
    output(GRAFT, "train", knapsack, "--instances", data, "--updates", 20, "-o", policy)
    cover, large, medium = "vertex-cover", [20, 10_000, 100_000], [50, 500, 5000]
    training = ("--updates", 20, "--validation", 3, "--threads", 1, "-o", WORK / "scratch.policy")
    return [
        (
            "`generate`",
            large,
            lambda n: [GRAFT, "generate", cover, *family(n), "-o", WORK / f"{n}"],
        ),
        ("`embed`", large, lambda n: [GRAFT, "embed", cover, graph_file(n), "-o", SCRATCH]),
        (
            "`solve --draw`, a dive",
            [20, 2000, 20_000],
            lambda n: [GRAFT, "solve", cover, graph_file(n), *DIVE, "--draw", SCRATCH],
        ),
        (
            "`compare`, a dive of each brancher",
            [20, 1000, 10_000],
            lambda n: [GRAFT, "compare", cover, graph_file(n), *DIVE],
        ),
        (
            "`merge --report`, by runs",
            [10, 1000, 10_000],
            lambda n: [GRAFT, "merge", runs_file(n), "--report", SCRATCH],
        ),
        (
            "`explain`, one graph",
            medium,
            lambda n: [GRAFT, "explain", cover, graph_file(n), "--no-reductions"],
        ),
        (
            "`train`, 20 updates",
            [50, 100, 1000],
            lambda n: [GRAFT, "train", cover, *family(n), *training],
        ),
        (
            "`solve -o x.csv`, proof of a grid's cover",
            [100, 10_000, 100_000],
            lambda n: [GRAFT, "solve", cover, grid_file(n), "-o", WORK / "scratch.csv"],
        ),
        ("C++, `branch()` in a plain space", large, lambda n: [BIN / "branch-benchmark", n]),
        (
            "C++, three lines, first job shop, by tasks",
            [25, 225, 2500],
            lambda n: [BIN / "jobshop", "solve", job_shops(isqrt(n), 1, 1)[0], *ANY_SOLUTION],
        ),
        (
            "MiniZinc, `-f`, first cover",
            [20, 1000, 10_000],
            lambda n: first_solution("-f", MODELS / "vertex_cover.mzn", cover_data(n)),
        ),
        (
            "`solve MODEL.mzn -o x.csv`, first knapsack",
            [20, 1000, 10_000],
            lambda n: [
                GRAFT,
                "solve",
                knapsack,
                knapsack_data(n),
                *ANY_SOLUTION,
                "-o",
                WORK / "scratch.csv",
            ],
        ),
        (
            "MiniZinc, `learned_search`, first cover",
            [20, 1000, 10_000],
            lambda n: first_solution(MODELS / "vertex_cover.mzn", cover_data(n)),
        ),
        (
            "MiniZinc, `--policy`, first knapsack",
            [20, 1000, 10_000],
            lambda n: first_solution("--policy", policy, knapsack, knapsack_data(n)),
        ),
    ]


def interface_table() -> str:
    rows = [
        [label, *(f"{size:,}: {process_seconds(*command(size)):.2f}" for size in sizes)]
        for label, sizes, command in commands()
    ]
    return table(["Command", "Small", "Large", "Ten times that"], rows)


def convert_to_formats(path: Path) -> dict[str, str]:
    """A DIMACS file in each format, by extension."""
    header, *lines = path.read_text().splitlines()
    n, m = header.split()[2:]
    edges = [line.split()[1:] for line in lines]
    around: list[list[str]] = [[] for _ in range(int(n))]
    for u, v in edges:
        around[int(u) - 1].append(v)
        around[int(v) - 1].append(u)

    def each(pattern: str) -> str:
        return "".join(pattern.format(u, v) + "\n" for u, v in edges)

    return {
        "col": path.read_text(),
        "mc": f"{n} {m}\n" + each("{} {} 0.5"),
        "edges": each("{} {}"),
        "edges.gz": each("{} {}"),
        "csv": "source,target\n" + each("user {},user {}"),
        "graph": f"{n} {m}\n" + "".join(" ".join(row) + "\n" for row in around),
        "mtx": f"%%MatrixMarket matrix coordinate pattern symmetric\n{n} {n} {m}\n" + each("{} {}"),
        "graphml": "<graphml><graph>"
        + each('<edge source="{}" target="{}"/>')
        + "</graph></graphml>",
        "dot": "graph {\n" + each("{} -- {};") + "}",
    }


def reader_table() -> str:
    """`clique` refuses such large graphs as soon as it has read them."""
    rows = []
    for n in (25_000, 250_000):
        texts = convert_to_formats(graph_file(n))
        rows.append([f"{4 * n:,}"])
        for extension, text in texts.items():
            path = WORK / f"read.{extension}"
            path.write_bytes(
                gzip.compress(text.encode(), 1) if "gz" in extension else text.encode()
            )
            seconds = process_seconds(GRAFT, "solve", "clique", path, refusal="complement")
            rows[-1].append(f"{seconds:.2f}")
    return table(["Edges", *(f"`.{extension}`" for extension in texts)], rows)
