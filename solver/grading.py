"""Easy, medium or hard."""

from dataclasses import dataclass
from enum import StrEnum

from solver.errors import PuzzleError
from solver.grids import Grid
from solver.proving import check_grid
from solver.verdicts import Tier


class Difficulty(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"


@dataclass(frozen=True)
class Grade:
    difficulty: Difficulty
    effort: int
    reasons: tuple[str, ...]


def grade(grid: Grid) -> Grade:
    """Estimate how hard a fair picture is for a person."""
    verdict = check_grid(grid)
    if not verdict.fair:
        raise PuzzleError("Only a fair puzzle can be graded.")
    effort = verdict.sweeps * (len(grid) + len(grid[0])) // 2
    reasons = (f"Line logic takes {verdict.sweeps} sweeps.",)
    if verdict.tier is Tier.TWO_SAT or effort >= 300:
        return Grade(Difficulty.HARD, effort, reasons)
    return Grade(Difficulty.MEDIUM if effort >= 160 else Difficulty.EASY, effort, reasons)
