"""One line, as the techniques see it."""

import re
from collections.abc import Callable
from typing import NamedTuple

from solver.explaining import wording
from solver.explaining.language import gettext
from solver.grids import EMPTY, FILLED, UNKNOWN, Clue
from solver.lines import Settled

RUN = re.compile(r"#+")
STRETCH = re.compile(r"[#?]+")


class Span:
    """The open part of a line: all but the crosses and finished blocks at its two ends.

    Positions are counted within the span; `number` gives the cell's number for a person.
    """

    __slots__ = ("blocks", "cells", "clue", "first_block", "marks", "origin", "settled", "step")

    def __init__(self, clue: Clue, marks: str, settled: Settled) -> None:
        self.clue, self.marks, self.settled = clue, marks, settled
        self.origin = marks.rfind(EMPTY, 0, marks.index(UNKNOWN)) + 1
        end = marks.find(EMPTY, marks.rindex(UNKNOWN))
        end = len(marks) if end < 0 else end
        self.first_block = marks.count("#.", 0, self.origin)
        self.blocks = clue[self.first_block : len(clue) - marks.count(".#", end)]
        self.cells = marks[self.origin : end]
        self.step = 1

    def mirrored(self) -> "Span":
        """The span read from its far end, for rules that need only `cells` and `blocks`."""
        mirror = Span.__new__(Span)
        mirror.cells, mirror.blocks = self.cells[::-1], self.blocks[::-1]
        mirror.origin, mirror.step = self.origin + len(self.cells) - 1, -1
        return mirror

    def number(self, position: int) -> int:
        return self.origin + self.step * position + 1

    def unknown(self, start: int = 0, end: int | None = None) -> list[int]:
        """The numbers of the unknown cells from `start` up to `end`."""
        start = max(start, 0)
        cells = self.cells[start : None if end is None else max(end, 0)]
        if UNKNOWN not in cells:
            return []
        first, step = self.number(start), self.step
        return [first + step * offset for offset, cell in enumerate(cells) if cell == UNKNOWN]

    def name(self, start: int, end: int) -> str:
        return wording.cells(map(self.number, range(start, end)))

    def runs(self) -> list[tuple[int, int]]:
        return [run.span() for run in RUN.finditer(self.cells)]

    def stretches(self) -> list[tuple[int, int]]:
        """The parts between crosses."""
        return [stretch.span() for stretch in STRETCH.finditer(self.cells)]

    def run_through(self, position: int) -> tuple[int, int]:
        """The run through a cell, if that cell is or were filled."""
        before, after = self.cells[:position], self.cells[position + 1 :]
        return len(before.rstrip(FILLED)), len(self.cells) - len(after.lstrip(FILLED))

    def ranges(self) -> list[tuple[int, int, int]]:
        """Each open block's length, earliest start and latest end."""
        _, earliest, latest = self.settled
        return [
            (length, earliest[block] - self.origin, latest[block] + length - self.origin)
            for block, length in enumerate(self.blocks, self.first_block)
        ]


class Finding(NamedTuple):
    """What a technique decides, as cell numbers, and why."""

    filled: list[int]
    empty: list[int]
    argument: Callable[[], str]
    """Put off until asked for, because grading needs no words."""

    @property
    def reasoning(self) -> str:
        """A sentence, but for its capital letter."""
        outcome = wording.outcome(self.filled, self.empty)
        return gettext("{argument}, so {outcome}.", argument=self.argument(), outcome=outcome)

    @property
    def text(self) -> str:
        return wording.capitalised(self.reasoning)

    def states(self) -> list[tuple[int, str]]:
        """Each cell's index in the line, with its state."""
        marks = [(number - 1, FILLED) for number in self.filled]
        return sorted(marks + [(number - 1, EMPTY) for number in self.empty])
