"""Numbers put into words."""

from collections.abc import Iterable, Sequence

from solver.explaining.steps import Cell
from solver.grids import FILLED


def listed(items: Sequence[object], conjunction: str = "and") -> str:
    *most, last = map(str, items)
    return f"{', '.join(most)} {conjunction} {last}" if most else last


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def cells(numbers: Iterable[int]) -> str:
    """For example "cell 4", or "cells 1, 2 and 5 to 9"."""
    ordered = sorted(set(numbers))
    if len(ordered) == 1:
        return f"cell {ordered[0]}"
    parts: list[object] = []
    start = 0
    for end, number in enumerate(ordered, 1):
        if end == len(ordered) or ordered[end] != number + 1:
            parts += [f"{ordered[start]} to {number}"] if end - start > 2 else ordered[start:end]
            start = end
    return f"cells {listed(parts)}"


def place(cell: Cell) -> str:
    return f"the cell at row {cell.row + 1}, column {cell.column + 1}"


def clue(blocks: Sequence[int]) -> str:
    return " ".join(map(str, blocks)) or "0"


def state(symbol: str) -> str:
    return "filled" if symbol == FILLED else "empty"


def outcome(filled: Sequence[int], empty: Sequence[int]) -> str:
    """For example "cells 1 to 3 must be filled and cell 4 empty"."""
    if filled and empty:
        return f"{cells(filled)} must be filled and {cells(empty)} empty"
    return f"{cells(filled or empty)} must be {'filled' if filled else 'empty'}"
