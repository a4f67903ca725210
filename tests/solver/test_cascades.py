import random

import pytest

from solver import TECHNIQUES, PuzzleError, cascade, fixed_points, hint, is_fair
from solver.explaining.techniques import apply
from tests.solver import brute_force
from tests.solver.brute_force import ACROSS_LINES, DIAMOND, blank, clues, random_grid, with_cells

RANDOM = [random_grid(random.Random(seed), 7, 7, 0.45) for seed in range(80)]
FAIR = [DIAMOND, ACROSS_LINES]


def fair_grids():
    return FAIR + [grid for grid in RANDOM if is_fair(grid)]


def test_a_cascade_marks_every_cell_once_and_always_takes_the_easiest_tier():
    for grid in fair_grids():
        steps, marks = cascade(*clues(grid)), blank(grid)
        for step in steps:
            easiest = hint(*clues(grid), marks).technique
            assert TECHNIQUES.get(step.technique) == TECHNIQUES.get(easiest)
            marks = with_cells(marks, step.cells)
        assert marks == grid
        assert sum(len(step.cells) for step in steps) == len(grid) * len(grid[0])


def test_a_step_works_as_soon_as_its_opener_is_taken():
    for grid in fair_grids():
        steps = cascade(*clues(grid))

        def works_after(count, step, grid=grid, steps=steps):
            marks = with_cells(blank(grid), [cell for each in steps[:count] for cell in each.cells])
            across = step.line.axis == "row"
            line = (marks if across else brute_force.columns_of(marks))[step.line.index]
            finding = apply(step.technique, clues(grid)[not across][step.line.index], line)
            wanted = {(cell.column if across else cell.row, cell.state) for cell in step.cells}
            return bool(finding) and wanted <= set(finding.states())

        for index, step in enumerate(steps):
            if step.technique not in TECHNIQUES:
                continue
            if step.opened_by is None:
                assert works_after(0, step)
            else:
                assert step.opened_by < index
                assert works_after(step.opened_by + 1, step)


def test_the_diamond_opens_from_its_full_row():
    first, *rest = cascade(*clues(DIAMOND))
    assert (first.technique, first.opened_by) == ("full_line", None)
    assert 0 in [step.opened_by for step in rest]


def test_a_cascade_stops_where_logic_does():
    assert cascade([[1], [1]], [[1], [1]]) == []


def test_each_fixed_point_holds_the_one_before():
    for grid in FAIR + RANDOM:
        points = fixed_points(*clues(grid))
        assert points.line == brute_force.line_logic(*clues(grid), blank(grid))[0]
        assert points.multi_line == brute_force.two_sat_logic(*clues(grid), blank(grid))
        assert (points.multi_line == grid) == is_fair(grid)
        levels = ["".join(each) for each in (points.overlap, points.line, points.multi_line, grid)]
        for cells in zip(*levels, strict=True):
            assert set("".join(cells).lstrip("?")) == {cells[-1]}


def test_the_three_fixed_points_can_all_differ():
    points = fixed_points(*clues(DIAMOND))
    assert points.overlap != points.line == DIAMOND
    points = fixed_points(*clues(ACROSS_LINES))
    assert points.line != points.multi_line == ACROSS_LINES


@pytest.mark.parametrize("function", [cascade, fixed_points])
def test_impossible_clues_are_refused(function):
    with pytest.raises(PuzzleError, match="no solution"):
        function([[2], []], [[2], []])
