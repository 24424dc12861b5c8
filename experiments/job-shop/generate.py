#!/usr/bin/env python3
"""Writes random job shops, in which each job visits each machine once for 1 to 99 units of time."""

import argparse
import random
from pathlib import Path


def job_shop(jobs: int, machines: int, rng: random.Random) -> str:
    lines = [f"{jobs} {machines}"]
    for _ in range(jobs):
        order = rng.sample(range(machines), machines)
        lines.append("  ".join(f"{machine} {rng.randint(1, 99)}" for machine in order))
    return "\n".join(lines) + "\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("jobs", type=int)
    parser.add_argument("machines", type=int)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--count", type=int, default=20)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    rng = random.Random(options.seed)
    for number in range(1, options.count + 1):
        name = f"{options.jobs}x{options.machines}-{options.seed}-{number:02}.txt"
        (options.folder / name).write_text(job_shop(options.jobs, options.machines, rng))


if __name__ == "__main__":
    main()
