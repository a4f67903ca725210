"""Clues in; verdicts, hints and grades out. See docs/solver.md."""

from solver import colouring, frogs, sudoku
from solver.engine import warm_up
from solver.errors import PuzzleError
from solver.explaining.cascades import cascade, fixed_points
from solver.explaining.hints import explain_line, hint, solve_line
from solver.explaining.steps import Cell, FixedPoints, Hint, Line, Step
from solver.explaining.techniques import TECHNIQUES
from solver.grading import Difficulty, Grade, grade
from solver.grids import MAX_SIDE, clues_of
from solver.proving import check, check_grid, count_solutions, is_fair, open_cells
from solver.verdicts import Count, Solutions, Tier, Verdict

__all__ = [
    "MAX_SIDE",
    "TECHNIQUES",
    "Cell",
    "Count",
    "Difficulty",
    "FixedPoints",
    "Grade",
    "Hint",
    "Line",
    "PuzzleError",
    "Solutions",
    "Step",
    "Tier",
    "Verdict",
    "cascade",
    "check",
    "check_grid",
    "clues_of",
    "colouring",
    "count_solutions",
    "explain_line",
    "fixed_points",
    "frogs",
    "grade",
    "hint",
    "is_fair",
    "open_cells",
    "solve_line",
    "sudoku",
    "warm_up",
]
