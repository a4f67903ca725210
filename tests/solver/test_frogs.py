from itertools import permutations, product

import numpy
import pytest

import solver
from benchmarks.frogs import breadth_first, every_move
from solver import frogs


def play(left, right, moves):
    position = frogs.start(left, right)
    for move in moves:
        assert move in every_move(position)
        position = frogs.after(position, move)
    return position


@pytest.mark.parametrize("left", range(9))
def test_the_moves_are_legal_and_as_few_as_breadth_first_search_finds(left):
    for right in range(9):
        moves = solver.frogs.solve(left, right)
        assert play(left, right, moves) == "<" * right + "_" + ">" * left
        assert len(moves) == left * right + left + right == breadth_first(left, right)[0]


def test_one_frog_a_side_slides_jumps_and_slides():
    assert frogs.solve(1, 1) == [(0, 1), (2, 0), (1, 2)]


def test_fifty_a_side_are_solved_with_hardly_a_wrong_turn():
    visited = []
    frogs.finish(frogs.start(50, 50), lambda at: visited.append(at) or frogs.promising_moves(at))
    assert len(visited) < 2 * 2600
    assert play(50, 50, frogs.solve(50, 50)) == frogs.start(50, 50)[::-1]


def test_pruning_loses_no_move_and_no_winnable_position():
    for left, right in product(range(4), repeat=2):
        for position in map("".join, set(permutations(frogs.start(left, right)))):
            assert set(frogs.moves_near_the_gap(position)) == set(every_move(position))
            winnable = frogs.finish(position, every_move) is not None
            assert (frogs.finish(position) is not None) == winnable


@pytest.mark.parametrize("count", [-1, 1.5, "3", None, True, 10**9])
def test_a_count_that_is_not_a_small_whole_number_is_refused_by_side(count):
    with pytest.raises(solver.PuzzleError, match="on the left"):
        frogs.solve(count, 3)
    with pytest.raises(solver.PuzzleError, match="on the right"):
        frogs.solve(3, count)


def test_numpy_integers_are_counts():
    assert frogs.solve(numpy.int8(20), numpy.int64(20)) == frogs.solve(20, 20)
