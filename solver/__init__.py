"""Clues in; verdicts, hints and grades out. See docs/solver.md."""

from solver.engine import warm_up
from solver.errors import PuzzleError
from solver.grading import Difficulty, Grade, grade
from solver.grids import MAX_SIDE, clues_of
from solver.proving import check, check_grid, count_solutions, is_fair, open_cells
from solver.verdicts import Count, Solutions, Tier, Verdict

__all__ = [
    "MAX_SIDE",
    "Count",
    "Difficulty",
    "Grade",
    "PuzzleError",
    "Solutions",
    "Tier",
    "Verdict",
    "check",
    "check_grid",
    "clues_of",
    "count_solutions",
    "grade",
    "is_fair",
    "open_cells",
    "warm_up",
]
