"""What the solver says about a puzzle."""

from dataclasses import dataclass
from enum import StrEnum


class Solutions(StrEnum):
    NONE = "none"
    ONE = "one"
    MANY = "many"
    UNDECIDED = "undecided"


class Tier(StrEnum):
    """The weakest reasoning that finishes a puzzle with one solution."""

    LINE = "line"
    TWO_SAT = "two_sat"
    GUESSING = "guessing"


@dataclass(frozen=True)
class Verdict:
    solutions: Solutions
    tier: Tier | None = None
    """None unless there is exactly one solution."""
    sweeps: int = 0
    """Passes over the rows or the columns until line logic finished or stalled."""
    grid: list[str] | None = None
    """A solution, if one was found."""
    other: list[str] | None = None
    """A second solution, if there are many."""
    reason: str = ""
    """The verdict in a sentence."""

    @property
    def fair(self) -> bool:
        """Whether there is one solution, and logic reaches it without guessing."""
        return self.solutions is Solutions.ONE and self.tier in (Tier.LINE, Tier.TWO_SAT)


@dataclass(frozen=True)
class Count:
    found: int
    exact: bool
    """False if the limit or the time ran out first: there may be more."""
