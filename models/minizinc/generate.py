#!/usr/bin/env python3
"""Writes random data files for the models in this folder."""

import argparse
import random
import sys
from collections.abc import Callable
from pathlib import Path

sys.dont_write_bytecode = True

from generators import graphs, packing, puzzles, scheduling  # noqa: E402
from generators.data import Data  # noqa: E402

GENERATORS: dict[str, Callable[[random.Random, int], Data]] = {
    model.stem: getattr(module, model.stem)
    for model in sorted(Path(__file__).parent.glob("*.mzn"))
    for module in (graphs, packing, puzzles, scheduling)
    if hasattr(module, model.stem)
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", choices=GENERATORS)
    parser.add_argument(
        "size", type=int, help="the number of vertices, jobs or items, or a square's side"
    )
    parser.add_argument("folder", type=Path)
    parser.add_argument("--count", type=int, default=10)
    parser.add_argument("--seed", type=int, default=1, help="use another for test data")
    arguments = parser.parse_args()
    if arguments.size < 1:
        parser.error("the size must be at least 1")
    arguments.folder.mkdir(parents=True, exist_ok=True)
    for index in range(1, arguments.count + 1):
        name = f"{arguments.model}-{arguments.size}-{arguments.seed}-{index:03}"
        data = GENERATORS[arguments.model](random.Random(name), arguments.size)
        text = "".join(f"{key} = {value};\n" for key, value in data.items())
        (arguments.folder / f"{name}.dzn").write_text(text)


if __name__ == "__main__":
    main()
