"""Colouring for any hashable vertices. Colours are whole numbers from 0."""

import operator
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from time import monotonic
from typing import Generic

from solver.colouring.encoding import completions
from solver.colouring.fewest import fewest_colours
from solver.colouring.graphs import Board, Vertex, cliques, number
from solver.colouring.heuristics import highest_degree_first
from solver.deadlines import TIME_LIMIT, deadline_after
from solver.errors import PuzzleError
from solver.verdicts import Solutions


@dataclass(frozen=True)
class Completion(Generic[Vertex]):
    solutions: Solutions
    colouring: dict[Vertex, int] | None = None
    """A solution, if one was found."""
    other: dict[Vertex, int] | None = None
    """A second solution, if there are many."""


def greedy(edges: Iterable[Iterable[Vertex]]) -> dict[Vertex, int]:
    """Colour the highest degrees first, and of those the vertex that sees the most colours."""
    numbers, neighbours = number(edges)
    colouring = highest_degree_first(neighbours)
    return {vertex: colouring[index] for vertex, index in numbers.items()}


def exact(edges: Iterable[Iterable[Vertex]]) -> dict[Vertex, int]:
    """Colour with the fewest colours possible, however long that takes to prove."""
    numbers, neighbours = number(edges)
    colouring = fewest_colours(neighbours)
    return {vertex: colouring[index] for vertex, index in numbers.items()}


def complete(
    edges: Iterable[Iterable[Vertex]],
    partial: Mapping[Vertex, int],
    colours: int,
    *,
    time_limit: float | None = TIME_LIMIT,
) -> Completion[Vertex]:
    """Extend `partial` with the colours in `range(colours)`, counting solutions up to two."""
    deadline = deadline_after(time_limit)
    numbers, neighbours = number(edges)
    _check_colours(partial, colours)
    for vertex in partial:
        if vertex not in numbers:
            numbers[vertex] = len(neighbours)
            neighbours.append(set())
    colours = operator.index(colours)
    groups = []
    for clique in cliques(neighbours):
        if len(clique) > colours:
            return Completion(Solutions.NONE)
        if monotonic() >= deadline:
            return Completion(Solutions.UNDECIDED)
        if len(clique) == colours:
            groups.append(clique)
    givens = {numbers[vertex]: operator.index(colour) for vertex, colour in partial.items()}
    solutions, found = completions(Board(neighbours, colours, groups), givens, deadline)
    named = [{vertex: each[index] for vertex, index in numbers.items()} for each in found]
    return Completion(solutions, *named)


def _check_colours(partial: Mapping[Vertex, int], colours: int) -> None:
    if not hasattr(colours, "__index__") or colours < 1:
        raise PuzzleError(
            f"The number of colours must be a whole number, 1 or more, not {colours!r}."
        )
    if not isinstance(partial, Mapping):
        raise PuzzleError("The partial colouring must be a dict from vertex to colour.")
    for vertex, colour in partial.items():
        if not hasattr(colour, "__index__") or not 0 <= colour < colours:
            raise PuzzleError(
                f"The colour of {vertex!r} must be from 0 to {colours - 1}, not {colour!r}."
            )
