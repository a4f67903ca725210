import math
from random import Random

import pytest

from generator.side_puzzles.maps import make_map
from generator.side_puzzles.sudokus import make_sudoku
from solver import Difficulty, maps, sudoku
from solver.colouring.deduction import Step, Technique, deduce, next_steps
from solver.colouring.encoding import completions
from solver.colouring.graphs import Board, number


def hard_puzzles():
    for seed in range(4):
        layout, givens = make_map(Difficulty.HARD, Random(seed))
        yield maps.board_of(layout), givens
        yield sudoku.BOARD, make_sudoku(Difficulty.HARD, Random(seed))


def assert_follows(board, options, step):
    """The step's claim holds of the options, by the rule that its technique names."""
    colours = set(step.colours)
    if step.group is None:
        assert all(options[vertex] == colours for vertex in step.vertices)
        assert len(colours) == len(step.vertices)
    else:
        places = [v for v in board.groups[step.group] if colours <= options.get(v, set())]
        assert places == list(step.vertices)
    for vertex, colour in step.struck:
        assert set(step.vertices) <= board.neighbours[vertex]
        assert colour in colours


def test_hints_alone_finish_a_puzzle_and_each_follows_from_the_steps_shown():
    used = set()
    for board, colouring in hard_puzzles():
        _, (solution,) = completions(board, colouring, math.inf)
        while steps := next_steps(board, colouring):
            options = board.options(colouring)
            for step in steps:
                assert_follows(board, options, step)
                for vertex, colour in step.struck:
                    options[vertex].remove(colour)
                used.add(step.technique)
            colouring[steps[-1].vertices[0]] = steps[-1].colours[0]
        assert colouring == solution
    assert used == set(Technique)


@pytest.fixture
def pair():
    """4 and 5 share the colours 2 and 3, and 6 touches both of them and colour 0."""
    _, neighbours = number(
        [(0, 1), (2, 3), (4, 5), (4, 6), (5, 6), (0, 4), (1, 4), (0, 5), (1, 5), (0, 6)]
    )
    return Board(neighbours, 4), {0: 0, 1: 1, 2: 0, 3: 1}


def test_a_pair_strikes_its_colours_from_what_touches_both(pair):
    assert next_steps(*pair) == [
        Step(Technique.PAIR, (4, 5), (2, 3), None, frozenset({(6, 2), (6, 3)})),
        Step(Technique.LAST_COLOUR, (6,), (1,)),
    ]


def test_deduction_stops_where_a_choice_is_left(pair):
    assert deduce(*pair) == pair[1] | {6: 1}
    assert deduce(*pair, singles_only=True) == pair[1]
    assert next_steps(pair[0], deduce(*pair)) == []
