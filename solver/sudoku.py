"""Sudoku as graph colouring: 81 vertices, 810 edges and nine colours."""

from dataclasses import dataclass

from solver.colouring.encoding import completions
from solver.colouring.graphs import Board, Colouring
from solver.deadlines import TIME_LIMIT, deadline_after
from solver.errors import PuzzleError
from solver.verdicts import Solutions

__all__ = ["Result", "solve"]

CELLS = range(81)
DIGITS, BLANKS = "123456789", ".0"
BOXES = [[cell for cell in CELLS if cell // 27 * 3 + cell % 9 // 3 == box] for box in range(9)]
ROWS = [list(CELLS[9 * row : 9 * row + 9]) for row in range(9)]
COLUMNS = [list(CELLS[column::9]) for column in range(9)]
GROUPS = [*BOXES, *ROWS, *COLUMNS]  # Boxes first: that is where people find a digit most easily.
BOARD = Board(
    [{peer for group in GROUPS if cell in group for peer in group} - {cell} for cell in CELLS],
    len(DIGITS),
    GROUPS,
)


@dataclass(frozen=True)
class Result:
    solutions: Solutions
    grid: str | None = None
    """A solution as 81 digits, row by row, if one was found."""
    other: str | None = None
    """A second solution, if there are many."""


def solve(text: str, *, time_limit: float | None = TIME_LIMIT) -> Result:
    """Judge 81 cells, row by row: `.` or `0` is a blank, and white space is ignored."""
    solutions, found = completions(BOARD, read(text), deadline_after(time_limit))
    return Result(solutions, *("".join(DIGITS[each[cell]] for cell in CELLS) for each in found))


def read(text: str) -> Colouring:
    if not isinstance(text, str):
        raise PuzzleError(f"A Sudoku must be text, not {type(text).__name__}.")
    cells = "".join(text.removeprefix("\ufeff").split())
    for number, cell in enumerate(cells, 1):
        if cell not in DIGITS + BLANKS:
            raise PuzzleError(f"Cell {number} is {cell!a}: write 1 to 9, or . or 0 for a blank.")
    if len(cells) != len(CELLS):
        raise PuzzleError(f"A Sudoku has 81 cells, but this has {len(cells)}.")
    return {index: DIGITS.index(cell) for index, cell in enumerate(cells) if cell in DIGITS}
