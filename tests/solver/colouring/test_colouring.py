from itertools import combinations, product
from random import Random

import pytest

import solver
from benchmarks.colouring import mycielski, petersen, queens, sudoku
from solver import Solutions
from solver.colouring import complete, exact, fewest, greedy

TRIANGLE = [("a", "b"), ("b", "c"), ("c", "a")]


def colours_in(colouring, edges):
    assert set(colouring) == {vertex for edge in edges for vertex in edge}
    assert all(colouring[a] != colouring[b] for a, b in edges)
    assert set(colouring.values()) == set(range(len(set(colouring.values()))))
    return len(set(colouring.values()))


def random_graph(random, size):
    density = random.random()
    return [edge for edge in combinations(range(size), 2) if random.random() < density]


def every_colouring(edges, colours):
    found = [{}]
    for vertex in sorted({vertex for edge in edges for vertex in edge}):
        earlier = [a for a, b in edges if b == vertex]
        found = [
            each | {vertex: colour}
            for each, colour in product(found, range(colours))
            if all(each[other] != colour for other in earlier)
        ]
    return found


@pytest.mark.parametrize(
    ("edges", "needed"),
    [(petersen(), 3), (mycielski(4), 4), (mycielski(5), 5), (queens(5), 5), (queens(8), 9)],
)
def test_exact_gives_the_known_chromatic_numbers(edges, needed):
    assert colours_in(solver.colouring.exact(edges), edges) == needed


def test_sudokus_graph_needs_nine_colours_and_greedy_can_need_eleven():
    edges = sudoku()
    assert (len(exact(edges)), len(edges), colours_in(exact(edges), edges)) == (81, 810, 9)
    orders = (Random(seed).sample(edges, len(edges)) for seed in range(200))
    assert 11 in (colours_in(greedy(order), edges) for order in orders)


def test_exact_agrees_with_brute_force_even_from_the_worst_first_colouring(monkeypatch):
    monkeypatch.setattr(fewest, "dsatur", lambda graph: {v: v for v in range(len(graph))})
    for seed in range(150):
        edges = random_graph(Random(seed), 7)
        used = colours_in(exact(edges), edges)
        assert not edges or not every_colouring(edges, used - 1)


def test_separate_parts_are_each_coloured_with_the_fewest():
    edges = queens(5) + [(f"m{a}", f"m{b}") for a, b in mycielski(5)] + TRIANGLE
    assert colours_in(exact(edges), edges) == 5


def test_greedy_colours_the_highest_degree_first_and_counts_an_edge_once():
    edges = [("x", "y")] * 5 + [("y", "x"), ("y", "hub"), ("hub", 1), ("hub", 2)]
    assert greedy(edges) == {"hub": 0, "y": 1, "x": 0, 1: 1, 2: 1}


@pytest.mark.parametrize("colour", [greedy, exact])
class TestAnyEdges:
    def test_no_edges_need_no_colours(self, colour):
        assert colour([]) == {}

    def test_vertices_need_only_be_hashable_and_edges_only_iterable(self, colour):
        edges = list(combinations([None, "a", (1, 2), 3.5, frozenset(), len], 2))
        assert colours_in(colour(iter(edge) for edge in edges), edges) == 6

    def test_a_long_odd_cycle_overflows_no_stack(self, colour):
        edges = [(vertex, (vertex + 1) % 5001) for vertex in range(5001)]
        assert colours_in(colour(edges), edges) == 3

    @pytest.mark.parametrize(
        ("edges", "cause"),
        [
            ([(1, 2), (2, 2)], "loop"),
            ([(1, 2, 3)], "two hashable"),
            ([([], 2)], "two hashable"),
            ([7], "two hashable"),
            (None, "pairs"),
            ({"WA": ["NT"], "NT": ["WA"]}, "dict of neighbours"),
        ],
    )
    def test_what_is_no_graph_is_refused(self, colour, edges, cause):
        with pytest.raises(solver.PuzzleError, match=cause):
            colour(edges)


def test_completions_are_counted_as_brute_force_counts_them():
    seen = set()
    for random in map(Random, range(400)):
        edges, colours = random_graph(random, 6), random.randint(2, 4)
        vertices = sorted({vertex for edge in edges for vertex in edge})
        partial = {v: random.randrange(colours) for v in vertices if random.random() < 0.5}
        truth = [e for e in every_colouring(edges, colours) if partial.items() <= e.items()]
        result = complete(edges, partial, colours)
        assert result.solutions == ["none", "one", "many"][min(len(truth), 2)]
        found = [each for each in (result.colouring, result.other) if each is not None]
        assert len(found) == min(len(truth), 2)
        assert all(each in truth for each in found)
        assert not found or result.colouring != result.other
        seen.add(result.solutions)
    assert len(seen) == 3


def test_a_given_vertex_without_edges_is_kept():
    result = complete(TRIANGLE, {"a": 0, "b": 1, "alone": 1}, 3)
    assert result.colouring == {"a": 0, "b": 1, "c": 2, "alone": 1}


def test_a_vast_palette_costs_nothing():
    hub = [("b", leaf) for leaf in range(3000)]
    result = complete(TRIANGLE + hub, {"a": 10**11}, 10**12)
    assert (result.solutions, result.colouring["a"]) == (Solutions.MANY, 10**11)


@pytest.mark.parametrize("seconds", [0, 0.05])
def test_a_spent_time_limit_is_undecided(seconds):
    assert complete(mycielski(7), {}, 6, time_limit=seconds).solutions is Solutions.UNDECIDED


@pytest.mark.parametrize(
    ("partial", "colours", "cause"),
    [
        ({"a": 3}, 3, "from 0 to 2"),
        ({"a": "red"}, 3, "'red'"),
        ({}, 0, "1 or more"),
        ([], 3, "dict"),
    ],
)
def test_unusable_colours_are_refused(partial, colours, cause):
    with pytest.raises(solver.PuzzleError, match=cause):
        complete(TRIANGLE, partial, colours)
