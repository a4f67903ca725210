"""Why each of the range rules holds, as a clause that "so ... must be filled" will end."""

from collections.abc import Iterable, Sequence

from solver.explaining import wording
from solver.explaining.language import gettext
from solver.explaining.spans import Span


def _name(span: Span, block: int) -> str:
    """For example "the 3", or "the second 3" when the clue has other 3s."""
    length = span.blocks[block]
    if span.clue.count(length) == 1:
        return wording.block(length)
    ordinals = gettext("first, second, third, fourth, fifth, sixth, seventh, eighth, ninth")
    words, place = ordinals.split(", "), span.clue[: span.first_block + block].count(length)
    if place < len(words):
        return gettext("the {ordinal} {length}", ordinal=words[place], length=length)
    number = span.first_block + block + 1
    return gettext("the {length} (block {number})", length=length, number=number)


def _place(span: Span, block: int) -> str:
    length, low, high = span.ranges()[block]
    values = {"block": _name(span, block), "cells": span.name(low, high)}
    if high - low == length:
        return gettext("{block} is at {cells}", **values)
    return gettext("{block} lies within {cells}", **values)


def _places(span: Span, blocks: Iterable[int]) -> str:
    return gettext(
        "with the clue {clue} and these marks, {places}",
        clue=wording.clue(span.clue),
        places=wording.all_of([_place(span, block) for block in sorted(blocks)]),
    )


def packed_overlap(span: Span, blocks: Sequence[int], *, slides: bool) -> str:
    places = _places(span, blocks)
    if not slides:
        return places
    return gettext("{places}. In so little room, a block always covers the middle", places=places)


def between_ranges(span: Span, blocks: Iterable[int]) -> str:
    return gettext("{places}. No block can reach further", places=_places(span, blocks))


def gap_fits_no_candidate(too_long: Iterable[int], empty: Sequence[int], width: int) -> str:
    return gettext(
        "only a block of {lengths} could reach {cells}, and the space there is just {width} wide",
        lengths=wording.one_of(sorted(too_long)),
        cells=wording.cells(empty),
        width=width,
    )


def shortest_owner(span: Span, run: tuple[int, int], length: int, left: int, right: int) -> str:
    return gettext(
        "the run at {cells} belongs to a block of at least {length}, which has to lie within "
        "cells {first} to {last}",
        cells=span.name(*run),
        length=length,
        first=span.number(left),
        last=span.number(right - 1),
    )


def longest_owner(span: Span, run: tuple[int, int], owners: set[int], empty: Sequence[int]) -> str:
    values = {"cells": span.name(*run), "lengths": wording.one_of(sorted(owners))}
    if owners == {run[1] - run[0]}:
        return gettext(
            "the run at {cells} can only belong to a block of {lengths}, and has that length "
            "already",
            **values,
        )
    return gettext(
        "the run at {cells} can only belong to a block of {lengths}. None can cover the run that "
        "filling {cell} would make",
        cell=wording.any_cell(empty),
        **values,
    )


def few_layouts(span: Span, layouts: Sequence[Sequence[int]]) -> str:
    starts, *others = map(wording.all_of, layouts)
    for other in others:
        starts = gettext("{some}; or {last}", some=starts, last=other)
    return gettext(
        "around these marks the unfinished blocks of {clue} can start only at cells {starts}",
        clue=wording.clue(span.clue),
        starts=starts,
    )


def no_other_layout(span: Span, filled: Sequence[int], empty: Sequence[int]) -> str:
    attempts = [gettext("{cell} were filled", cell=wording.any_cell(empty))] if empty else []
    attempts += [gettext("{cell} were empty", cell=wording.any_cell(filled))] if filled else []
    if len(attempts) > 1:
        attempts = [gettext("{some}, or {last}", some=attempts[0], last=attempts[1])]
    return gettext(
        "if {attempt}, the blocks {clue} would not fit around the marks",
        attempt=attempts[0],
        clue=wording.clue(span.clue),
    )
