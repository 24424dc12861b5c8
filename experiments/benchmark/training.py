"""The paper's way of training against graft's, in the same time."""

from .dives import GENERATED
from .figures import mean_gap, table
from .runner import WORK, best_known, compare, graft

MINUTES = 0.5
SET_UPS = {
    "The paper's: `dqn`, width 64, 5 rounds, batches of 64, rate 0.0001": (
        "--algorithm dqn --width 64 --rounds 5 --batch 64 --learning-rate 0.0001"
    ),
    "`dqn`, width 16, 2 rounds": "--algorithm dqn",
    "The default: `rollout`, width 16, 2 rounds": "",
}


def algorithm_table() -> str:
    suite = next(suite for suite in GENERATED if suite.label == "Cover, ER 50-100")
    policy = WORK / "algorithm.safetensors"
    rows = []
    for label, options in SET_UPS.items():
        budget = ("--minutes", MINUTES, "--threads", 1)
        graft(
            "train",
            suite.problem,
            "--family",
            suite.family,
            *budget,
            *options.split(),
            "-o",
            policy,
        )
        tested = ("--search", "dive", "--policy", policy)
        runs = compare(suite.problem, suite.files(), ["learned"], *tested)
        rows.append([label, f"{mean_gap(runs['learned'], best_known(suite, runs)):.2%}"])
    return table(["Training", "Gap of a dive"], rows)
