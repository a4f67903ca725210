"""Pack -> SourceImage -> Candidate -> Puzzle -> Daily."""

from catalog.models.candidates import Candidate
from catalog.models.grids import Level, to_cells, to_grid
from catalog.models.milestones import Milestone
from catalog.models.puzzles import Daily, Puzzle
from catalog.models.sources import Pack, SourceImage

__all__ = [
    "Candidate",
    "Daily",
    "Level",
    "Milestone",
    "Pack",
    "Puzzle",
    "SourceImage",
    "to_cells",
    "to_grid",
]
