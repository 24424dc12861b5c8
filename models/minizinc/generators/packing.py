"""Packing and assignment."""

import random

from .data import Data, distances, number_table, numbers, table


def multi_knapsack(rng: random.Random, items: int) -> Data:
    """Ten dimensions, with profits that follow the weights, after Chu and Beasley (1998)."""
    weight = [[rng.randint(1, 1000) for _ in range(items)] for _ in range(10)]
    tightness = rng.choice([0.25, 0.5, 0.75])
    return {
        "items": items,
        "dimensions": len(weight),
        "profit": [
            sum(column) // len(weight) + rng.randint(0, 500) for column in zip(*weight, strict=True)
        ],
        "weight": table(weight),
        "capacity": [int(tightness * sum(row)) for row in weight],
    }


def lorries(rng: random.Random, crates: int) -> Data:
    return {"lorries": 1 + crates // 4, "weight": numbers(rng, crates, 100, 999)}


def strip(rng: random.Random, n: int) -> Data:
    return {"n": n, "width": 30, "w": numbers(rng, n, 2, 16), "h": numbers(rng, n, 2, 20)}


def agents(rng: random.Random, n: int) -> Data:
    """The agents have four fifths of the hours that a random assignment would take."""
    count = 2 + n // 10
    return {
        "n": n,
        "hours": [max(25, 12 * n // count)] * count,
        "work": number_table(rng, n, count, 5, 25),
        "cost": number_table(rng, n, count, 10, 50),
    }


def depots(rng: random.Random, n: int) -> Data:
    count = 1 + n // 3
    cost = [row[n:] for row in distances(rng, n + count)[:n]]
    return {"n": n, "rent": numbers(rng, count, 40, 160), "cost": table(cost)}


def offices(rng: random.Random, n: int) -> Data:
    meetings = [[rng.randint(1, 9) * (rng.random() < 0.4) for _ in range(n)] for _ in range(n)]
    return {"n": n, "distance": table(distances(rng, n)), "meetings": table(meetings)}


def buffers(rng: random.Random, n: int) -> Data:
    return {
        "n": n,
        "size": numbers(rng, n, 5, 120),
        "born": numbers(rng, n, 0, n),
        "life": numbers(rng, n, 2, 20),
    }
