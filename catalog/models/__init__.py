"""Pack -> SourceImage -> Candidate -> Puzzle -> Daily."""

from catalog.models.candidates import Candidate
from catalog.models.fingerprints import Fingerprint
from catalog.models.grids import Level, to_cells, to_grid
from catalog.models.jobs import SolverJob
from catalog.models.milestones import Milestone
from catalog.models.puzzles import Daily, Puzzle, Weekday
from catalog.models.sources import Pack, SourceImage
from catalog.more import models as side_puzzles  # noqa: F401 (importing it registers its model)

__all__ = [
    "Candidate",
    "Daily",
    "Fingerprint",
    "Level",
    "Milestone",
    "Pack",
    "Puzzle",
    "SolverJob",
    "SourceImage",
    "Weekday",
    "to_cells",
    "to_grid",
]
