import dataclasses
import random
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from solver import PuzzleError, check, check_grid, clues_of, is_fair, open_cells
from tests.solver import brute_force
from tests.solver.brute_force import ACROSS_LINES, DIAMOND, blank, clues, dominoes, random_grid


@pytest.mark.parametrize(
    ("side", "unique", "by_lines", "most_sweeps"), [(3, 384, 384, 3), (4, 52_362, 51_234, 9)]
)
def test_all_small_grids_match_the_published_counts(side, unique, by_lines, most_sweeps):
    verdicts = [check_grid(grid) for grid in brute_force.all_grids(side, side)]
    assert sum(verdict.solutions == "one" for verdict in verdicts) == unique
    sweeps = [verdict.sweeps for verdict in verdicts if verdict.tier == "line"]
    assert (len(sweeps), max(sweeps)) == (by_lines, most_sweeps)
    assert sum(verdict.fair for verdict in verdicts) == unique


def test_the_diamond_is_found():
    verdict = check([[1], [3], [5], [3], [1]], [[1], [3], [5], [3], [1]])
    assert (verdict.solutions, verdict.tier, verdict.grid) == ("one", "line", DIAMOND)
    assert verdict.fair
    assert verdict.other is None


def test_line_logic_needs_no_exact_fit_to_start_from():
    verdict = check([[2, 1], [1, 1], [2], [2], [1, 1]], [[1, 2], [1, 2], [2], [1], [2]])
    assert (verdict.tier, verdict.grid) == ("line", ["##..#", "..#.#", ".##..", "##...", "#..#."])


@pytest.mark.parametrize(
    ("grid", "tier", "fair"), [(ACROSS_LINES, "two_sat", True), (dominoes(5), "guessing", False)]
)
def test_the_tier_is_the_weakest_reasoning_that_finishes(grid, tier, fair):
    for verdict in (check_grid(grid), check(*clues(grid))):
        assert (verdict.solutions, verdict.tier, verdict.grid) == ("one", tier, grid)
        assert verdict.fair is is_fair(grid) is fair


def test_verdicts_on_mismatched_clues_agree_with_brute_force():
    rng, seen = random.Random(1), Counter()
    groups = brute_force.grids_by_clues(3, 4)
    for rows, columns in groups:
        shuffled = tuple(rng.sample(columns, len(columns)))
        for each in (columns, shuffled):
            expected, verdict = groups.get((rows, each), []), check(rows, each)
            assert verdict.solutions == ["none", "one", "many"][min(len(expected), 2)]
            found = {tuple(grid) for grid in (verdict.grid, verdict.other) if grid}
            assert len(found & set(map(tuple, expected))) == min(len(expected), 2) == len(found)
            seen[verdict.solutions] += 1
    assert len(seen) == 3


@pytest.mark.parametrize("length", [1, 7, 8, 9, 17, 62, 63, 64, 65, 66, 129, 200])
def test_sweeps_and_pictures_match_brute_force_at_every_word_size(length):
    rng = random.Random(length)
    for _ in range(4):
        starts = [rng.randint(0, length // 3) for _ in range(4)]
        wide = [
            ("." * at + "#" * rng.randint(0, length)).ljust(length, ".")[:length] for at in starts
        ]
        for grid in (wide, brute_force.columns_of(wide)):
            reached, sweeps = brute_force.line_logic(*clues(grid), blank(grid))
            verdict = check(*clues(grid))
            assert (verdict.tier == "line", verdict.sweeps) == (reached == grid, sweeps)
            assert clues(verdict.grid) == clues(grid)


@pytest.mark.parametrize("margin", [9, 58, 62, 126, 190])
def test_an_empty_margin_changes_no_verdict(margin):
    rng = random.Random(margin)
    for grid in [ACROSS_LINES, *(random_grid(rng, 8, 8, 0.4) for _ in range(40))]:
        wide = ["." * margin + row for row in grid]
        expected = check(*clues(grid))
        for padded in (wide, brute_force.columns_of(wide)):
            for verdict in (check(*clues(padded)), check_grid(padded)):
                assert (verdict.solutions, verdict.tier) == (expected.solutions, expected.tier)


def test_the_largest_puzzle_is_solved():
    grid = ["#" * row + "." * (200 - row) for row in range(1, 201)]
    assert check(*clues(grid)).grid == grid


def test_open_cells_are_those_that_logic_cannot_settle():
    assert open_cells(["#..", ".#.", "...", "###"]) == [(0, 0), (0, 1), (1, 0), (1, 1)]
    assert open_cells(ACROSS_LINES) == []


@pytest.mark.parametrize(
    ("rows", "columns", "reason"),
    [
        ([[1], [1, 1]], [[1], [2]], "Row 2 needs 3 cells"),
        ([[1], [2]], [[3], []], "Column 1 needs 3 cells"),
        ([[10**5000]], [[1]], "Row 1 needs"),
        ([[1], [1]], [[1], [2]], "row clues total 2 cells, but the column clues total 3"),
        ([[2], []], [[2], []], "Column 1 cannot fit"),
    ],
    ids=range(5),
)
def test_impossible_clues_name_what_is_at_fault(rows, columns, reason):
    verdict = check(rows, columns)
    assert (verdict.solutions, verdict.tier, verdict.grid) == ("none", None, None)
    assert reason in verdict.reason


@pytest.mark.parametrize(
    "clue", [1, "1", b"\x01", None, [1.0], ["1"], [True], [-1], [0, 1], [[1]], {1}, object()]
)
def test_a_malformed_clue_is_refused_by_name(clue):
    with pytest.raises(PuzzleError, match="row 2"):
        check([[], clue], [[1]])


@pytest.mark.parametrize(
    "grid", [[], [""], "#.", None, ["#", "##"], ["##", "", "####"], ["#?"], ["é"], ["#\n#"], [1]]
)
def test_a_malformed_grid_is_refused(grid):
    for function in (check_grid, is_fair, clues_of):
        with pytest.raises(PuzzleError):
            function(grid)


def test_more_than_200_cells_a_side_is_refused():
    with pytest.raises(PuzzleError, match="201 rows; the limit is 200"):
        check([[1]] * 201, [[201]])
    with pytest.raises(PuzzleError, match="201 columns"):
        check_grid(["#" * 201])


@pytest.mark.parametrize("limit", [-1, float("nan"), "1"])
def test_a_meaningless_time_limit_is_refused(limit):
    with pytest.raises(PuzzleError, match="time limit"):
        check_grid(DIAMOND, time_limit=limit)


def test_clues_may_be_arrays_and_an_empty_line_may_be_zero():
    assert check(np.array([[2], [0]]), [np.array([1]), (np.int8(1),)]).grid == ["##", ".."]


def test_a_picture_may_be_any_iterable_and_a_time_limit_any_number():
    assert check_grid(iter(DIAMOND), time_limit=np.int64(1)).grid == DIAMOND


def test_a_verdict_is_frozen():
    with pytest.raises(dataclasses.FrozenInstanceError):
        check_grid(DIAMOND).tier = None


def test_threads_do_not_disturb_each_other():
    rng = random.Random(2)
    grids = [random_grid(rng, 16, 16) for _ in range(200)] + [dominoes(8)] * 4
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(check_grid, grids)) == list(map(check_grid, grids))
