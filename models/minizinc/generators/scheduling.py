"""Scheduling and routing."""

import random

from .data import Data, distances, number_table, numbers, random_edges, table


def tardiness(rng: random.Random, n: int) -> Data:
    duration = numbers(rng, n, 1, 20)
    release = numbers(rng, n, 0, sum(duration) // 2)
    due = [r + d + rng.randint(0, 3 * n) for r, d in zip(release, duration, strict=True)]
    price = numbers(rng, n, 1, 9)
    return {"n": n, "duration": duration, "release": release, "due": due, "price": price}


def open_shop(rng: random.Random, n: int) -> Data:
    return {"n": n, "duration": number_table(rng, n, n, 20, 99)}


def job_shop(rng: random.Random, n: int) -> Data:
    routes = [rng.sample(range(1, n + 1), n) for _ in range(n)]
    return {**open_shop(rng, n), "route": table(routes)}


def crews(rng: random.Random, n: int) -> Data:
    pairs = random_edges(rng, n, min(0.5, 2.5 / n))
    return {
        "n": n,
        "duration": numbers(rng, n, 1, 15),
        "workers": numbers(rng, 3, 12, 24),
        "need": number_table(rng, 3, n, 0, 9),
        "before": [a for a, _ in pairs],
        "after": [b for _, b in pairs],
    }


def flow_line(rng: random.Random, n: int) -> Data:
    return {"n": n, "machines": 8, "duration": number_table(rng, 8, n, 1, 99)}


def tour(rng: random.Random, n: int) -> Data:
    return {"n": n, "distance": table(distances(rng, n))}


def repair_round(rng: random.Random, n: int) -> Data:
    return tour(rng, n)


def courier(rng: random.Random, n: int) -> Data:
    return tour(rng, n) | {"fee": numbers(rng, n, 1, 50), "range": rng.randint(200, 300)}
