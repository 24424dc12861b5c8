"""Problems on graphs, and timetables."""

import random

from .data import Data, graph_data, number_table, numbers, random_edges, table


def vertex_cover(rng: random.Random, n: int) -> Data:
    """A random graph with a mean degree of 10."""
    return graph_data(n, random_edges(rng, n, min(0.5, 10 / n)))


def colouring(rng: random.Random, n: int) -> Data:
    """G(n, 0.5), with the largest of many greedy cliques."""
    edges = random_edges(rng, n, 0.5)
    adjacent = set(edges)
    best: list[int] = []
    for _ in range(10 * n):
        clique: list[int] = []
        for v in rng.sample(range(1, n + 1), n):
            if all((min(u, v), max(u, v)) in adjacent for u in clique):
                clique.append(v)
        best = max(best, clique, key=len)
    return graph_data(n, edges) | {"clique": best}


def guards(rng: random.Random, n: int) -> Data:
    edges = random_edges(rng, n, min(0.5, 8 / n))
    return graph_data(n, edges) | {"wage": numbers(rng, n, 10, 30)}


def exams(rng: random.Random, n: int) -> Data:
    edges = random_edges(rng, n, min(0.5, 14 / n))
    return graph_data(n, edges) | {"slots": 9, "students": numbers(rng, len(edges), 1, 20)}


def roster(rng: random.Random, n: int) -> Data:
    """Two weeks, in which about two thirds of the staff work on each day."""
    days = 14
    needed = [[max(1, n // 5) + rng.randint(0, 1), n // 4, n // 6] for _ in range(days)]
    dislike = number_table(rng, n * days, 4, 0, 9)
    return {"n": n, "days": days, "needed": table(needed), "dislike": dislike}
