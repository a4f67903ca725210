from random import Random

import pytest

from generator.side_puzzles import islands
from generator.side_puzzles.givens import left_open
from generator.side_puzzles.maps import REGIONS, make_map
from generator.side_puzzles.sudokus import make_sudoku
from solver import Difficulty, Solutions, colouring, maps, sudoku

each_level = pytest.mark.parametrize("level", Difficulty)
some_seeds = pytest.mark.parametrize("seed", range(3))


@each_level
@some_seeds
def test_a_map_is_planar_and_has_one_colouring_that_deduction_reaches(level, seed):
    layout, givens = make_map(level, Random(seed))
    board = maps.board_of(layout)
    edges = [(a, b) for a, near in enumerate(board.neighbours) for b in near if a < b]
    assert len(givens) < len(board.neighbours) / 2 == REGIONS[level] / 2
    assert len(edges) <= 3 * REGIONS[level] - 6
    assert colouring.complete(edges, givens, 4).solutions is Solutions.ONE
    assert not left_open(board, givens, singles_only=False)
    assert bool(left_open(board, givens, singles_only=True)) == (level is not Difficulty.EASY)


@some_seeds
def test_every_border_is_long_enough_to_see(seed):
    land = maps.land_of(islands.make_island(34, Random(seed)))
    assert min(islands.borders_of(land).values()) >= 3


@each_level
@some_seeds
def test_a_sudoku_is_symmetric_and_has_one_solution_that_deduction_reaches(level, seed):
    givens = make_sudoku(level, Random(seed))
    text = "".join(str(givens.get(cell, -1) + 1) for cell in range(81))
    assert sudoku.solve(text).solutions is Solutions.ONE
    assert set(givens) == {80 - cell for cell in givens}
    assert len(givens) < 40
    assert not left_open(sudoku.BOARD, givens, singles_only=False)
    assert bool(left_open(sudoku.BOARD, givens, singles_only=True)) == (level is Difficulty.HARD)


@pytest.mark.parametrize("make", [make_map, make_sudoku])
def test_the_seed_decides_the_puzzle(make):
    first, again, other = (make(Difficulty.EASY, Random(seed)) for seed in (1, 1, 2))
    assert first == again != other
