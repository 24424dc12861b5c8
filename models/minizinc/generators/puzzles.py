"""Satisfaction problems."""

import itertools
import random

from .data import Data, numbers, table


def latin_square(rng: random.Random, n: int) -> list[list[int]]:
    """Row by row, each a random perfect matching of columns and the symbols that they lack."""
    rows: list[list[int]] = []
    lacking = [set(range(1, n + 1)) for _ in range(n)]

    def match(column: int, owner: dict[int, int], tried: set[int]) -> bool:
        for symbol in rng.sample(sorted(lacking[column]), len(lacking[column])):
            if symbol not in tried:
                tried.add(symbol)
                if symbol not in owner or match(owner[symbol], owner, tried):
                    owner[symbol] = column
                    return True
        return False

    for _ in range(n):
        owner: dict[int, int] = {}
        for column in rng.sample(range(n), n):
            match(column, owner, set())
        rows.append(sorted(owner, key=owner.__getitem__))
        for symbol, column in owner.items():
            lacking[column].remove(symbol)
    return rows


def quasigroup(rng: random.Random, n: int) -> Data:
    """A Latin square with 1.7 n^1.55 holes, near the hardest number, evenly spread."""
    square, pattern = latin_square(rng, n), latin_square(rng, n)
    per_line = 1.7 * n**0.55
    for r, c in itertools.product(range(n), repeat=2):
        if pattern[r][c] <= per_line + rng.random():
            square[r][c] = 0
    return {"n": n, "given": table(square)}


def tiles(rng: random.Random, n: int) -> Data:
    """The shuffled tiles of a full board, with a few more colours than it has rows."""
    across = [numbers(rng, n + 1, 1, n + 1) for _ in range(n)]
    down = [numbers(rng, n, 1, n + 1) for _ in range(n + 1)]
    cells = rng.sample(list(itertools.product(range(n), repeat=2)), n * n)
    return {
        "n": n,
        "top": [down[r][c] for r, c in cells],
        "bottom": [down[r + 1][c] for r, c in cells],
        "left": [across[r][c] for r, c in cells],
        "right": [across[r][c + 1] for r, c in cells],
    }


def assembly_line(rng: random.Random, n: int) -> Data:
    """The cars of a valid line, which has most options nearly as often as it may."""
    limits = [(1, 2), (2, 3), (1, 3), (2, 5), (1, 5)]
    line: list[tuple[int, ...]] = []
    for _ in range(n):
        car = [
            int(sum(other[o] for other in line[1 - among :]) < most and rng.random() < 0.7)
            for o, (most, among) in enumerate(limits)
        ]
        line.append(tuple(car))
    kinds = sorted(set(line))
    return {
        "n": n,
        "ordered": [line.count(kind) for kind in kinds],
        "most": [most for most, _ in limits],
        "among": [among for _, among in limits],
        "has": table([list(option) for option in zip(*kinds, strict=True)]),
    }
