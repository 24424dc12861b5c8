"""Trains a policy for each family of other people's models, on files that are not for testing."""

import random
import shutil
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from . import peers
from .peers import Solver
from .runner import BIN, WORK, graft, output
from .suite import Family

DIRECTORY = WORK / "families"
MAX_FILE_COUNT = 20
# Most files of these families are solved at once, so 20 would have too few to learn from.
MAX_FILE_COUNT_BY_FAMILY = {"wwtpp-real": 120, "mrcpsp": 120}
# By the family's measure: the minutes of training on one thread, and its --time-limit.
BUDGETS = {"gap": (1.5, 2), "finish": (4, 5)}


def get_policy_path(family: str, kind: str) -> Path:
    return DIRECTORY / f"{family}.{kind}.policy"


def make_solver(name: str, kind: str) -> Solver:
    return peers.graft(name, "--policy", str(get_policy_path("FAMILY", kind)))


def train(family: Family, kind: str, options: Sequence[object]) -> None:
    """Unless that was done before."""
    if get_policy_path(family.name, kind).exists():
        return
    directory = DIRECTORY / family.name
    directory.mkdir(parents=True, exist_ok=True)
    count = min(MAX_FILE_COUNT_BY_FAMILY.get(family.name, MAX_FILE_COUNT), len(family.others))
    for path in random.Random(1).sample(family.others, count):
        shutil.copy(path, directory)
    minutes, limit = BUDGETS[family.measure]
    budget = ("--minutes", minutes, "--time-limit", limit, "--threads", 1, *options)
    graft(
        "train",
        family.model,
        "--instances",
        directory,
        *budget,
        "-o",
        get_policy_path(family.name, kind),
    )


def trained(name: str, chosen: Sequence[Family], kind: str = "whole", *options: object) -> Solver:
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(lambda family: train(family, kind, options), chosen))
    return make_solver(name, kind)


def without(name: str, chosen: Sequence[Family], *entries: str) -> Solver:
    """The trained policies, less these tables or options of their priors."""
    kind = name.replace(" ", "-")
    for family in chosen:
        source = get_policy_path(family.name, "whole")
        output(BIN / "graft-ablate", source, get_policy_path(family.name, kind), *entries)
    return make_solver(name, kind)
