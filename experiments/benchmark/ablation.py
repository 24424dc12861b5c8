"""What each learned decision adds, and what message passing adds."""

from . import policies
from .any_model import RULE, SEEDS, mean_gap, run_all, select_families
from .figures import table
from .peers import FIRST

SECONDS = 1
FAMILIES = {"rcpsp-wet", "tpp", "vrp", "mario", "gbac", "carpet-cutting"}
NETWORK_REPAIRS = "repair/quality network"
REGION_NETWORK = "shape/region network"
NETWORK_SEARCHES = [
    f"{topic}/{network} network"
    for topic in ("opener", "first_solution", "proof")
    for network in ("quality", "proof")
]


def ablation_table() -> str:
    chosen = [family for family in select_families("gap") if family.name in FAMILIES]
    if not chosen:
        return ""
    everything = [NETWORK_REPAIRS, REGION_NETWORK, *NETWORK_SEARCHES]
    solvers = [
        policies.trained("The trained policy", chosen),
        policies.without("without its opener", chosen, "opener"),
        policies.without("without repairs by the network", chosen, NETWORK_REPAIRS),
        policies.without("without the region network", chosen, REGION_NETWORK),
        policies.without("without its weights for searches", chosen, "first_solution", "proof"),
        policies.without("without any network", chosen, *everything),
        policies.trained("Trained without message passing", chosen, "head", "--rounds", 0),
        RULE,
    ]
    runs = run_all(chosen, solvers, SECONDS, SEEDS)
    times = (FIRST, SECONDS / 4, SECONDS)
    rows = [[s.name, *(mean_gap(chosen, runs, s.name, at) for at in times)] for s in solvers]
    return table(["Search", "First solution", *(f"After {at:g} s" for at in times[1:])], rows)
