"""Measures the tables of the results and findings in docs/ and, with --write, puts them there."""

import argparse
import re
from collections.abc import Callable

from . import (
    ablation,
    any_model,
    anytime,
    chart,
    dives,
    findings,
    interfaces,
    minizinc,
    own_models,
    proofs,
    scale,
    suite,
    training,
    values,
)
from .runner import BIN, ROOT, SETTINGS, WORK, output

TABLES: dict[str, Callable[[], str]] = {
    "dives": lambda: dives.dive_table(dives.GENERATED, "Lost to `rule`", dives.losses),
    "public-dives": lambda: dives.dive_table(dives.PUBLIC, "Over 3% behind", dives.bad_losses),
    "weighted-dives": lambda: dives.dive_table(dives.WEIGHTED, "Best greedy", dives.best_greedy),
    "algorithms": training.algorithm_table,
    "proofs": proofs.proof_table,
    "oracle": proofs.oracle_table,
    "cliques": proofs.clique_table,
    "structure": proofs.structure_table,
    "threads": proofs.thread_table,
    "local-search": anytime.local_search_table,
    "anytime": anytime.anytime_table,
    "scale": scale.scale_table,
    "limits": scale.limit_table,
    "dominating-set": own_models.dominating_table,
    "job-shop": own_models.job_shop_table,
    "collection": own_models.collection_table,
    "minizinc-overhead": minizinc.overhead_table,
    "suite": any_model.suite_table,
    "ablation": ablation.ablation_table,
    "value-network": values.build_value_table,
    "node-cost": suite.node_cost_table,
    "model-graph": lambda: output(BIN / "discovery-benchmark"),
    "interfaces": interfaces.interface_table,
    "readers": interfaces.reader_table,
    "probes": findings.probe_table,
    "formulas": findings.formula_table,
    "chart": chart.readme_chart,
    "kernel": lambda: output(BIN / "kernel-benchmark"),
}


def write(name: str, text: str) -> None:
    marked = re.compile(rf"(<!-- {name} -->\n)(?:\|.*\n)*")
    for page in (ROOT / "docs" / "results.md", ROOT / "docs" / "findings.md"):
        if marked.search(page.read_text()):
            page.write_text(marked.sub(lambda found: found[1] + text, page.read_text()))


def main() -> None:
    parser = argparse.ArgumentParser(prog="experiments/run", description=__doc__)
    parser.add_argument("tables", nargs="*", help=f"any of {', '.join(TABLES)} (default: all)")
    parser.add_argument("--write", action="store_true", help="update the pages in docs/")
    parser.add_argument("--seed", type=int, default=SETTINGS.seed, help="tune on another seed")
    parser.add_argument("--only", default="", help="rows whose label matches this pattern")
    parser.add_argument("--share", type=float, default=1, help="use this share of the instances")
    parser.add_argument("--branchers", default="", help="e.g. learned,rule")
    parser.add_argument("--policy", help="a policy in place of the shipped one")
    arguments = parser.parse_args()
    if unknown := set(arguments.tables) - set(TABLES):
        parser.error(f"unknown tables: {', '.join(sorted(unknown))}")
    SETTINGS.seed, SETTINGS.only, SETTINGS.share = arguments.seed, arguments.only, arguments.share
    SETTINGS.write = arguments.write
    SETTINGS.branchers = arguments.branchers.split(",") if arguments.branchers else []
    SETTINGS.graft_options = ["--policy", arguments.policy] if arguments.policy else []
    WORK.mkdir(parents=True, exist_ok=True)
    for name in arguments.tables or TABLES:
        text = TABLES[name]()
        print(f"{name}\n\n{text}", flush=True)
        if arguments.write:
            write(name, text)


main()
