"""The techniques that need only the numbers and what is in plain sight.

Each takes the open span of a line that has a legal layout, and gives a finding or None.
"""

from collections.abc import Callable
from functools import wraps
from itertools import pairwise

from solver.explaining import wording
from solver.explaining.spans import Finding, Span
from solver.grids import EMPTY, FILLED, UNKNOWN, span_of

Rule = Callable[[Span], Finding | None]


def from_both_ends(rule: Rule) -> Rule:
    """For a rule about the first filled cell: apply it to the last one too."""

    @wraps(rule)
    def both(span: Span) -> Finding | None:
        if FILLED not in span.cells:
            return None
        near, far = rule(span), rule(span.mirrored())
        if not near or not far:
            return near or far
        filled, empty = list({*near.filled, *far.filled}), list({*near.empty, *far.empty})
        if len(filled) + len(empty) == len(near.filled) + len(near.empty):
            return near
        return Finding(
            filled, empty, lambda: f"{near.argument()}. At the other end, {far.argument()}"
        )

    return both


def _outer_block(span: Span) -> str:
    if len(span.blocks) == 1:
        return f"the {span.blocks[0]}"
    return f"the {'first' if span.step > 0 else 'last'} unfinished block (the {span.blocks[0]})"


def _room(span: Span) -> str:
    if span.cells == span.marks:
        return f"the line's {len(span.cells)} cells"
    return (
        f"the {len(span.cells)} cells from {span.number(0)} to {span.number(len(span.cells) - 1)}"
    )


def _packed(span: Span) -> str:
    gaps = "the gap" if len(span.blocks) == 2 else "the gaps"
    return f"the blocks {wording.listed(span.blocks)} and {gaps} between them"


def empty_line(span: Span) -> Finding | None:
    return None if span.clue else Finding([], span.unknown(), lambda: "the clue is 0")


def full_line(span: Span) -> Finding | None:
    if span.clue != (len(span.marks),):
        return None
    return Finding(span.unknown(), [], lambda: f"the {span.clue[0]} is as long as the line")


def line_complete(span: Span) -> Finding | None:
    if span.cells.count(FILLED) != sum(span.blocks):
        return None
    return Finding(
        [],
        span.unknown(),
        lambda: (
            f"the clue {wording.clue(span.clue)} already has its "
            f"{wording.counted(sum(span.clue), 'filled cell')}"
        ),
    )


def only_room_left(span: Span) -> Finding | None:
    if len(span.cells) - span.cells.count(EMPTY) != sum(span.blocks):
        return None
    return Finding(
        span.unknown(),
        [],
        lambda: (
            f"the clue {wording.clue(span.clue)} needs "
            f"{wording.counted(sum(span.clue), 'cell')} and the crosses leave just that many"
        ),
    )


def _overlap(span: Span, slack: int) -> list[int]:
    filled, start = [], 0
    for length in span.blocks:
        if length > slack:
            filled += span.unknown(start + slack, start + length)
        start += length + 1
    return filled


def exact_fit(span: Span) -> Finding | None:
    if span_of(span.blocks) != len(span.cells):
        return None
    filled = _overlap(span, 0)
    empty = [number for number in span.unknown() if number not in filled]
    return Finding(
        filled, empty, lambda: f"{_packed(span)} take all of {_room(span)}. Nothing can slide"
    )


@from_both_ends
def edge_anchor(span: Span) -> Finding | None:
    if span.cells[0] != FILLED:
        return None
    return Finding(
        span.unknown(0, span.blocks[0]),
        span.unknown(span.blocks[0], span.blocks[0] + 1),
        lambda: (
            f"cell {span.number(0)} is filled and {_outer_block(span)} has to "
            f"{'start' if span.step > 0 else 'end'} there"
        ),
    )


def simple_overlap(span: Span) -> Finding | None:
    slack = len(span.cells) - span_of(span.blocks)
    if not (filled := _overlap(span, slack)):
        return None
    return Finding(filled, [], lambda: _why_overlap(span, slack))


def _why_overlap(span: Span, slack: int) -> str:
    if len(span.blocks) == 1:
        length = span.blocks[0]
        return (
            f"the {length} has to lie in {_room(span)}. At one end it covers "
            f"{span.name(0, length)}, and at the other {span.name(slack, slack + length)}. "
            "The overlap is covered wherever it slides"
        )
    longer = sorted({length for length in span.blocks if length > slack})
    return (
        f"{_packed(span)} take {span_of(span.blocks)} of {_room(span)}, which leaves {slack} to "
        f"spare. A block of {wording.listed(longer, 'or')} can slide only "
        f"{wording.counted(slack, 'cell')} and always covers its middle"
    )


def cap_longest(span: Span) -> Finding | None:
    longest = max(span.blocks)
    runs = [
        (start, end)
        for start, end in span.runs()
        if end - start == longest and span.unknown(start - 1, end + 1)
    ]
    if not runs:
        return None
    return Finding(
        [],
        list({number for start, end in runs for number in span.unknown(start - 1, end + 1)}),
        lambda: (
            f"no unfinished block is longer than {longest}, and the run at "
            f"{' and that at '.join(span.name(*run) for run in runs)} "
            f"{'has' if len(runs) == 1 else 'have'} that length already"
        ),
    )


def gap_too_small(span: Span) -> Finding | None:
    shortest = min(span.blocks)
    if shortest == 1 or EMPTY not in span.cells:
        return None
    small = [(start, end) for start, end in span.stretches() if end - start < shortest]
    if not small:
        return None
    return Finding(
        [],
        [number for gap in small for number in span.unknown(*gap)],
        lambda: (
            f"the shortest unfinished block is {shortest} cells long and cannot fit in a space of "
            f"{wording.listed(sorted({end - start for start, end in small}), 'or')}"
        ),
    )


@from_both_ends
def glue(span: Span) -> Finding | None:
    length, first = span.blocks[0], span.cells.index(FILLED)
    if first >= length or not (filled := span.unknown(first, length)):
        return None
    return Finding(
        filled,
        [],
        lambda: (
            f"{_outer_block(span)} does not fit {'before' if span.step > 0 else 'after'} the "
            f"filled cell {span.number(first)} and has to cover it. Even pushed up to cell "
            f"{span.number(0)}, it reaches cell {span.number(length - 1)}"
        ),
    )


def join(span: Span) -> Finding | None:
    first, last = span.cells.find(FILLED), span.cells.rfind(FILLED)
    if len(span.blocks) > 1 or not (filled := span.unknown(first, last)):
        return None
    return Finding(
        filled,
        [],
        lambda: (
            f"only the {span.blocks[0]} is left, and it has to cover both cell "
            f"{span.number(first)} and cell {span.number(last)}"
        ),
    )


def out_of_reach(span: Span) -> Finding | None:
    if len(span.blocks) > 1:
        return _out_of_outer_reach(span)
    length, first, last = span.blocks[0], span.cells.find(FILLED), span.cells.rfind(FILLED)
    if first < 0 or not (
        empty := span.unknown(0, last + 1 - length) + span.unknown(first + length)
    ):
        return None
    return Finding(
        [],
        empty,
        lambda: (
            f"only the {length} is left. It has to cover {span.name(first, last + 1)} and "
            f"stretches at most {wording.counted(length - (last + 1 - first), 'cell')} further"
        ),
    )


@from_both_ends
def _out_of_outer_reach(span: Span) -> Finding | None:
    length, start = span.blocks[0], span.cells.index(FILLED)
    if UNKNOWN * length in span.cells[: max(start - 1, 0)]:
        return None
    _, end = span.run_through(start)
    if not (empty := span.unknown(0, end - length)):
        return None
    side, way = ("before", "back") if span.step > 0 else ("after", "forward")
    return Finding(
        [],
        empty,
        lambda: (
            f"{_outer_block(span)} does not fit {side} the run at {span.name(start, end)} and has "
            f"to cover it. From there it reaches {way} only to cell {span.number(end - length)}"
        ),
    )


def split(span: Span) -> Finding | None:
    if "#?#" not in span.cells:
        return None
    longest = max(span.blocks)
    joins = [
        (span.number(gap), end - start)
        for (start, gap), (after, end) in pairwise(span.runs())
        if span.cells[gap:after] == UNKNOWN and end - start > longest
    ]
    if not joins:
        return None
    numbers, lengths = zip(*joins, strict=True)
    return Finding(
        [],
        list(numbers),
        lambda: (
            f"filling cell {wording.listed(numbers, 'or')} would join two runs into one of "
            f"{wording.listed(sorted(set(lengths)), 'or')}, and no unfinished block is "
            f"longer than {longest}"
        ),
    )
