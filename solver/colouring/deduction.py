"""The reasoning that a person uses on a map or a Sudoku. None of it guesses."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from itertools import chain

from solver.colouring.graphs import Board, Colouring

Options = dict[int, set[int]]
Option = tuple[int, int]  # a vertex and a colour


class Technique(StrEnum):
    LAST_PLACE = "last_place"  # a group has one place left for a colour
    LAST_COLOUR = "last_colour"  # a vertex has one colour left
    CONFINED = "confined"  # a group's places for a colour all touch some other vertex
    PAIR = "pair"  # two neighbours share their last two colours, so what touches both has neither


@dataclass(frozen=True)
class Step:
    """Either colours its one vertex, or strikes options out."""

    technique: Technique
    vertices: tuple[int, ...]
    colours: tuple[int, ...]
    group: int | None = None
    struck: frozenset[Option] = frozenset()

    def premises(self, board: Board) -> set[Option]:
        """The options that must be gone for the step to hold."""
        if self.group is None:
            others = set(range(board.colours)).difference(self.colours)
            return {(vertex, colour) for vertex in self.vertices for colour in others}
        elsewhere = set(board.groups[self.group]).difference(self.vertices)
        return {(vertex, self.colours[0]) for vertex in elsewhere}


def deduce(board: Board, givens: Colouring, *, singles_only: bool = False) -> Colouring:
    """Colour all that deduction reaches from givens that have a solution."""
    colouring, options = dict(givens), board.options(givens)
    while options:
        if singles := list(_last_colours(options)) or list(_last_places(board, options)):
            for step in singles:
                _place(board, options, colouring, step.vertices[0], step.colours[0])
        elif not singles_only and (strike := next(_strikes(board, options), None)):
            options = _without(options, strike)
        else:
            break
    return colouring


def next_steps(board: Board, colouring: Colouring) -> list[Step]:
    """The easiest way to colour one more vertex: any strikes it needs, then the colour itself."""
    options = board.options(colouring)
    strikes: list[Step] = []
    while not (single := _single(board, options)):
        if not (possible := list(_strikes(board, options))):
            return []
        decisive = (step for step in possible if _single(board, _without(options, step)))
        strikes.append(next(decisive, possible[0]))
        options = _without(options, strikes[-1])
    steps, needed = [single], single.premises(board)
    for strike in reversed(strikes):
        if strike.struck & needed:
            steps.insert(0, strike)
            needed |= strike.premises(board)
    return steps


def _place(board: Board, options: Options, colouring: Colouring, vertex: int, colour: int) -> None:
    colouring[vertex] = colour
    options.pop(vertex, None)
    for other in board.neighbours[vertex]:
        if other in options:
            options[other].discard(colour)


def _without(options: Options, strike: Step) -> Options:
    fewer = dict(options)
    for vertex, colour in strike.struck:
        fewer[vertex] = fewer[vertex] - {colour}
    return fewer


def _single(board: Board, options: Options) -> Step | None:
    return next(chain(_last_places(board, options), _last_colours(options)), None)


def _last_colours(options: Options) -> Iterator[Step]:
    for vertex, colours in options.items():
        if len(colours) == 1:
            yield Step(Technique.LAST_COLOUR, (vertex,), tuple(colours))


def _last_places(board: Board, options: Options) -> Iterator[Step]:
    for group, colour, places in _places(board, options):
        if len(places) == 1:
            yield Step(Technique.LAST_PLACE, tuple(places), (colour,), group)


def _strikes(board: Board, options: Options) -> Iterator[Step]:
    for group, colour, places in _places(board, options):
        if struck := _touching_all(board, options, places, {colour}):
            yield Step(Technique.CONFINED, tuple(places), (colour,), group, struck)
    for vertex, colours in options.items():
        if len(colours) != 2:
            continue
        for other in sorted(board.neighbours[vertex]):
            twins = other > vertex and options.get(other) == colours
            if twins and (struck := _touching_all(board, options, [vertex, other], colours)):
                yield Step(Technique.PAIR, (vertex, other), tuple(sorted(colours)), None, struck)


def _places(board: Board, options: Options) -> Iterator[tuple[int, int, list[int]]]:
    """For each group and each colour that it lacks, the vertices that may take it."""
    for index, group in enumerate(board.groups):
        places = defaultdict(list)
        for vertex in group:
            for colour in options.get(vertex, ()):
                places[colour].append(vertex)
        for colour, vertices in places.items():
            yield index, colour, vertices


def _touching_all(
    board: Board, options: Options, vertices: list[int], colours: set[int]
) -> frozenset[Option]:
    first, *rest = (board.neighbours[vertex] for vertex in vertices)
    common = set(first).intersection(*rest)
    return frozenset(
        (vertex, colour)
        for vertex in common
        for colour in colours
        if colour in options.get(vertex, ())
    )
