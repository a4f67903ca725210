"""Graphs whose vertices are numbered from 0, and the cliques in them."""

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass
from typing import TypeVar

from solver.errors import PuzzleError

Vertex = TypeVar("Vertex", bound=Hashable)
Neighbours = Sequence[Set[int]]
Colouring = dict[int, int]


@dataclass(frozen=True)
class Board:
    """A graph to be coloured with the colours from 0 up to, but not including, `colours`."""

    neighbours: Neighbours
    colours: int
    groups: Sequence[Sequence[int]] = ()
    """Cliques with as many vertices as there are colours: each holds every colour once."""

    def options(self, colouring: Colouring) -> dict[int, set[int]]:
        """For each vertex without a colour, those that none of its neighbours has."""
        palette = set(range(self.colours))
        return {
            vertex: palette.difference(map(colouring.get, near))
            for vertex, near in enumerate(self.neighbours)
            if vertex not in colouring
        }

    def clashes(self, colouring: Colouring) -> Iterator[tuple[int, int]]:
        for vertex, colour in colouring.items():
            for other in self.neighbours[vertex]:
                if colouring.get(other) == colour:
                    yield vertex, other


def number(edges: Iterable[Iterable[Vertex]]) -> tuple[dict[Vertex, int], list[set[int]]]:
    """Each vertex's number, in order of appearance, and each number's neighbours."""
    if not isinstance(edges, Iterable):
        raise PuzzleError(f"The edges must be pairs of vertices, not {edges!r}.")
    # The keys of {"WA": ["NT"]} would pass for pairs. A dict from edge to weight is welcome.
    if isinstance(edges, Mapping) and any(
        isinstance(v, list | tuple | Set) for v in edges.values()
    ):
        raise PuzzleError("The edges must be pairs of vertices, not a dict of neighbours.")
    numbers: dict[Vertex, int] = {}
    neighbours: list[set[int]] = []
    for edge in edges:
        try:
            first, second = (numbers.setdefault(vertex, len(numbers)) for vertex in edge)
        except (TypeError, ValueError):
            raise PuzzleError(f"An edge must be two hashable vertices, not {edge!r}.") from None
        if first == second:
            raise PuzzleError(f"The edge {edge!r} is a loop: no vertex can differ from itself.")
        neighbours += [set() for _ in range(len(numbers) - len(neighbours))]
        neighbours[first].add(second)
        neighbours[second].add(first)
    return numbers, neighbours


def by_degree(neighbours: Neighbours, vertices: Iterable[int]) -> list[int]:
    return sorted(vertices, key=lambda vertex: -len(neighbours[vertex]))


def cliques(neighbours: Neighbours) -> Iterator[list[int]]:
    """Maximal cliques, found greedily, that between them cover every edge."""
    covered: list[set[int]] = [set() for _ in neighbours]
    for vertex in by_degree(neighbours, range(len(neighbours))):
        for other in sorted(neighbours[vertex]):
            if other in covered[vertex]:
                continue
            clique, common = [vertex, other], neighbours[vertex] & neighbours[other]
            for candidate in by_degree(neighbours, sorted(common)):
                if candidate in common:
                    clique.append(candidate)
                    common &= neighbours[candidate]
            for member in clique:
                covered[member].update(clique)
            yield clique


def components(neighbours: Neighbours, vertices: Set[int]) -> Iterator[list[int]]:
    """The connected parts of the graph on `vertices` alone."""
    unseen = set(vertices)
    while unseen:
        part = [unseen.pop()]
        for vertex in part:
            part += (found := neighbours[vertex] & unseen)
            unseen -= found
        yield part
