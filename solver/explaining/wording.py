"""Numbers put into words."""

from collections.abc import Iterable, Sequence

from solver.explaining.language import gettext, ngettext
from solver.explaining.steps import Cell, Line
from solver.grids import FILLED


def capitalised(text: str) -> str:
    return text[0].upper() + text[1:]


def all_of(items: Sequence[object]) -> str:
    *most, last = map(str, items)
    return gettext("{some} and {last}", some=", ".join(most), last=last) if most else last


def one_of(items: Sequence[object]) -> str:
    *most, last = map(str, items)
    return gettext("{some} or {last}", some=", ".join(most), last=last) if most else last


def counted(count: int, noun: str) -> str:
    """In English only, for grades and the command line."""
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def cell_count(count: int) -> str:
    return ngettext("{count} cell", "{count} cells", count)


def any_cell(numbers: Sequence[int]) -> str:
    return gettext("cell {number}", number=one_of(numbers))


def cells(numbers: Iterable[int]) -> str:
    """For example "cell 4", or "cells 1, 2 and 5 to 9"."""
    ordered = sorted(set(numbers))
    if len(ordered) == 1:
        return any_cell(ordered)
    parts: list[object] = []
    start = 0
    for end, number in enumerate(ordered, 1):
        if end == len(ordered) or ordered[end] != number + 1:
            if end - start > 2:
                parts.append(gettext("{first} to {last}", first=ordered[start], last=number))
            else:
                parts += ordered[start:end]
            start = end
    return gettext("cells {numbers}", numbers=all_of(parts))


def line(line: Line) -> str:
    if line.axis == "row":
        return gettext("row {number}", number=line.index + 1)
    return gettext("column {number}", number=line.index + 1)


def place(cell: Cell) -> str:
    return gettext(
        "the cell at row {row}, column {column}", row=cell.row + 1, column=cell.column + 1
    )


def block(length: int) -> str:
    # Translators: a block, named by its number in the clue.
    return gettext("the {length}", length=length)


def clue(blocks: Sequence[int]) -> str:
    return " ".join(map(str, blocks)) or "0"


def state(symbol: str) -> str:
    return gettext("filled") if symbol == FILLED else gettext("empty")


def outcome(filled: Sequence[int], empty: Sequence[int]) -> str:
    """For example "cells 1 to 3 must be filled and cell 4 empty"."""
    if not empty:
        return ngettext(
            "{cells} must be filled", "{cells} must be filled", len(filled), cells=cells(filled)
        )
    if not filled:
        return ngettext(
            "{cells} must be empty", "{cells} must be empty", len(empty), cells=cells(empty)
        )
    return ngettext(
        "{cells} must be filled and {others} empty",
        "{cells} must be filled and {others} empty",
        len(filled),
        cells=cells(filled),
        others=cells(empty),
    )
