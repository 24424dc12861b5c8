"""What fzn-graft costs over Gecode's own solver when it follows a model's search annotation."""

import re
import sys
from statistics import median

from .figures import table
from .runner import BIN, ROOT, SETTINGS, WORK, output, process_seconds

MODELS = ROOT / "models" / "minizinc"
SOLVER = BIN.parent / "share" / "minizinc" / "solvers" / "graft.msc"
# A model, its size, the annotation that replaces learned_search, and the nodes of a long search.
EXAMPLES = [
    ("vertex_cover", 300, "bool_search(chosen", 100_000),
    ("multi_knapsack", 100, "int_search(take", 100_000),
    ("colouring", 62, "int_search(colour", 100_000),
    ("quasigroup", 29, "int_search(array1d(cell)", 10_000),
]


def overhead_table() -> str:
    """Whole processes on the same FlatZinc, with a node limit."""
    rows = []
    for name, size, search, node_limit in EXAMPLES:
        directory, model, flat = WORK / f"{name}-{size}", WORK / f"{name}.mzn", WORK / f"{name}.fzn"
        options = ("--count", 1, "--seed", SETTINGS.seed)
        output(sys.executable, MODELS / "generate.py", name, size, directory, *options)
        annotation = f"{search}, first_fail, indomain_min) "
        model.write_text(
            re.sub(r"learned_search\(.*?\)+ ", annotation, (MODELS / model.name).read_text())
        )
        data = next(directory.iterdir())
        output("minizinc", "--solver", SOLVER, "-c", "--no-output-ozn", model, data, "--fzn", flat)
        cells = []
        for nodes in (10, node_limit):
            ratios = [
                process_seconds(BIN / "fzn-graft", "-node", nodes, flat)
                / process_seconds("fzn-gecode", "-node", nodes, flat)
                for _ in range(9)
            ]
            cells.append(f"{median(ratios):.2f}")
        rows.append([f"`{name}`, {size}", *cells])
    return table(["Model, size", "Start-up and 10 nodes", "A long search"], rows)
