"""What the generators share."""

import itertools
import math
import random

Data = dict[str, object]


def random_edges(rng: random.Random, n: int, density: float) -> list[tuple[int, int]]:
    return [pair for pair in itertools.combinations(range(1, n + 1), 2) if rng.random() < density]


def graph_data(n: int, edges: list[tuple[int, int]]) -> Data:
    return {"n": n, "from": [u for u, _ in edges], "to": [v for _, v in edges]}


def table(rows: list[list[int]]) -> str:
    return "[|" + "\n |".join(", ".join(map(str, row)) for row in rows) + "|]"


def numbers(rng: random.Random, count: int, low: int, high: int) -> list[int]:
    return [rng.randint(low, high) for _ in range(count)]


def number_table(rng: random.Random, rows: int, columns: int, low: int, high: int) -> str:
    return table([numbers(rng, columns, low, high) for _ in range(rows)])


def distances(rng: random.Random, n: int) -> list[list[int]]:
    """Between random points in a square of side 100."""
    points = [numbers(rng, 2, 0, 100) for _ in range(n)]
    return [[round(math.dist(a, b)) for b in points] for a in points]
