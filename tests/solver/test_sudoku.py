from random import Random

import pytest

import solver
from solver import Solutions, sudoku

FULL = "".join(
    str((3 * row + row // 3 + column) % 9 + 1) for row in range(9) for column in range(9)
)
PUZZLE = "".join("." if cell % 4 == 0 else digit for cell, digit in enumerate(FULL))


def is_solution(grid, puzzle):
    groups = [{grid[cell] for cell in group} for group in sudoku.GROUPS]
    kept = all(given in (".", digit) for given, digit in zip(puzzle, grid, strict=True))
    return kept and groups == [set("123456789")] * 27


def count_by_trial(puzzle):
    if (cell := puzzle.find(".")) < 0:
        return 1
    free = set("123456789") - {puzzle[peer] for peer in sudoku.BOARD.neighbours[cell]}
    return sum(count_by_trial(puzzle.replace(".", digit, 1)) for digit in free)


def test_the_graph_has_81_vertices_and_810_edges():
    assert [len(near) for near in sudoku.BOARD.neighbours] == [20] * 81


@pytest.mark.parametrize(
    "text", [PUZZLE, FULL, PUZZLE.replace(".", "0"), " \t\r\n\N{NO-BREAK SPACE}".join(PUZZLE)]
)
def test_dots_and_zeros_are_blanks_and_white_space_is_ignored(text):
    assert solver.sudoku.solve(text) == sudoku.Result(Solutions.ONE, FULL)


def test_an_empty_sudoku_has_many_solutions_and_two_are_given():
    result = sudoku.solve("." * 81)
    assert result.solutions is Solutions.MANY
    assert result.grid != result.other
    assert is_solution(result.grid, "." * 81)
    assert is_solution(result.other, "." * 81)


@pytest.mark.parametrize(
    "text",
    [
        "11" + "." * 79,
        "2" + FULL[1:],
        "12345678." + "........9" + "." * 63,  # a cell with no digit left
        "1........" + "...1....." + "......234" + "." * 54,  # a digit with no cell left
    ],
)
def test_a_contradictory_sudoku_has_no_solution(text):
    assert sudoku.solve(text) == sudoku.Result(Solutions.NONE)


def test_verdicts_agree_with_plain_trial_and_error():
    seen = set()
    for random in map(Random, range(60)):
        puzzle = "".join("." if random.random() < 0.5 else digit for digit in FULL)
        result = sudoku.solve(puzzle)
        assert result.solutions == ("one" if count_by_trial(puzzle) == 1 else "many")
        assert is_solution(result.grid, puzzle)
        seen.add(result.solutions)
    assert len(seen) == 2


def test_a_byte_order_mark_is_not_a_cell():
    assert sudoku.solve("\ufeff" + FULL).grid == FULL


def test_a_spent_time_limit_is_undecided():
    assert sudoku.solve(PUZZLE, time_limit=0) == sudoku.Result(Solutions.UNDECIDED)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "has 0"),
        ("." * 82, "has 82"),
        ("..x" + "." * 78, "Cell 3 is 'x'"),
        ("\N{ARABIC-INDIC DIGIT THREE}" + "." * 80, "Cell 1"),
        (None, "not NoneType"),
        (b"." * 81, "not bytes"),
    ],
)
def test_malformed_text_is_refused_with_its_cause(text, cause):
    with pytest.raises(solver.PuzzleError, match=cause):
        sudoku.solve(text)
