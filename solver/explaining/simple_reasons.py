"""Why each of the simple rules holds, as a clause that "so ... must be filled" will end."""

from collections.abc import Sequence

from solver.explaining import wording
from solver.explaining.language import gettext, ngettext
from solver.explaining.spans import Span
from solver.grids import span_of


def _outer_block(span: Span) -> str:
    length = span.blocks[0]
    if len(span.blocks) == 1:
        return wording.block(length)
    if span.step > 0:
        return gettext("the first unfinished block (the {length})", length=length)
    return gettext("the last unfinished block (the {length})", length=length)


def _room(span: Span) -> str:
    count = len(span.cells)
    if span.cells == span.marks:
        return ngettext("the line's {count} cell", "the line's {count} cells", count)
    return ngettext(
        "the {count} cell from {first} to {last}",
        "the {count} cells from {first} to {last}",
        count,
        first=span.number(0),
        last=span.number(count - 1),
    )


def _packed(span: Span) -> str:
    return ngettext(
        "the blocks {lengths} and the gap between them",
        "the blocks {lengths} and the gaps between them",
        len(span.blocks) - 1,
        lengths=wording.all_of(span.blocks),
    )


def both_ends(near: str, far: str) -> str:
    return gettext("{near}. At the other end, {far}", near=near, far=far)


def empty_line() -> str:
    return gettext("the clue is 0")


def full_line(span: Span) -> str:
    return gettext("the {length} is as long as the line", length=span.clue[0])


def line_complete(span: Span) -> str:
    return ngettext(
        "the clue {clue} already has its {count} filled cell",
        "the clue {clue} already has its {count} filled cells",
        sum(span.clue),
        clue=wording.clue(span.clue),
    )


def only_room_left(span: Span) -> str:
    return gettext(
        "the clue {clue} needs {cells} and the crosses leave just that many",
        clue=wording.clue(span.clue),
        cells=wording.cell_count(sum(span.clue)),
    )


def exact_fit(span: Span) -> str:
    return gettext(
        "{blocks} take all of {room}. Nothing can slide", blocks=_packed(span), room=_room(span)
    )


def edge_anchor(span: Span) -> str:
    values = {"number": span.number(0), "block": _outer_block(span)}
    if span.step > 0:
        return gettext("cell {number} is filled and {block} has to start there", **values)
    return gettext("cell {number} is filled and {block} has to end there", **values)


def simple_overlap(span: Span, slack: int) -> str:
    if len(span.blocks) == 1:
        length = span.blocks[0]
        return gettext(
            "the {length} has to lie in {room}. At one end it covers {near}, and at the other "
            "{far}. The overlap is covered wherever it slides",
            length=length,
            room=_room(span),
            near=span.name(0, length),
            far=span.name(slack, slack + length),
        )
    return gettext(
        "{blocks} take {needed} of {room}, which leaves {spare} to spare. A block of {lengths} "
        "can slide only {cells} and always covers its middle",
        blocks=_packed(span),
        needed=span_of(span.blocks),
        room=_room(span),
        spare=slack,
        lengths=wording.one_of(sorted({length for length in span.blocks if length > slack})),
        cells=wording.cell_count(slack),
    )


def cap_longest(span: Span, runs: Sequence[tuple[int, int]]) -> str:
    places, *others = (span.name(*run) for run in runs)
    for other in others:
        places = gettext("{cells} and that at {others}", cells=places, others=other)
    return ngettext(
        "no unfinished block is longer than {length}, and the run at {cells} has that length "
        "already",
        "no unfinished block is longer than {length}, and the run at {cells} have that length "
        "already",
        len(runs),
        length=max(span.blocks),
        cells=places,
    )


def gap_too_small(span: Span, gaps: Sequence[tuple[int, int]]) -> str:
    return gettext(
        "the shortest unfinished block is {cells} long and cannot fit in a space of {widths}",
        cells=wording.cell_count(min(span.blocks)),
        widths=wording.one_of(sorted({end - start for start, end in gaps})),
    )


def glue(span: Span, first: int) -> str:
    values = {
        "block": _outer_block(span),
        "filled": span.number(first),
        "edge": span.number(0),
        "reach": span.number(span.blocks[0] - 1),
    }
    if span.step > 0:
        return gettext(
            "{block} does not fit before the filled cell {filled} and has to cover it. Even "
            "pushed up to cell {edge}, it reaches cell {reach}",
            **values,
        )
    return gettext(
        "{block} does not fit after the filled cell {filled} and has to cover it. Even pushed up "
        "to cell {edge}, it reaches cell {reach}",
        **values,
    )


def join(span: Span, first: int, last: int) -> str:
    return gettext(
        "only the {length} is left, and it has to cover both cell {first} and cell {last}",
        length=span.blocks[0],
        first=span.number(first),
        last=span.number(last),
    )


def out_of_reach(span: Span, start: int, end: int) -> str:
    return gettext(
        "only the {length} is left. It has to cover {cells} and stretches at most {spare} further",
        length=span.blocks[0],
        cells=span.name(start, end),
        spare=wording.cell_count(span.blocks[0] - (end - start)),
    )


def out_of_outer_reach(span: Span, start: int, end: int) -> str:
    values = {
        "block": _outer_block(span),
        "cells": span.name(start, end),
        "reach": span.number(end - span.blocks[0]),
    }
    if span.step > 0:
        return gettext(
            "{block} does not fit before the run at {cells} and has to cover it. From there it "
            "reaches back only to cell {reach}",
            **values,
        )
    return gettext(
        "{block} does not fit after the run at {cells} and has to cover it. From there it "
        "reaches forward only to cell {reach}",
        **values,
    )


def split(span: Span, numbers: Sequence[int], lengths: Sequence[int]) -> str:
    return gettext(
        "filling {cell} would join two runs into one of {lengths}, and no unfinished block is "
        "longer than {longest}",
        cell=wording.any_cell(numbers),
        lengths=wording.one_of(sorted(set(lengths))),
        longest=max(span.blocks),
    )
