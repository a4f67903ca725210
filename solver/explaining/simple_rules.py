"""The techniques that need only the numbers and what is in plain sight.

Each takes the open span of a line that has a legal layout, and gives a finding or None.
"""

from collections.abc import Callable
from functools import wraps
from itertools import pairwise

from solver.explaining import simple_reasons as why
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
        return Finding(filled, empty, lambda: why.both_ends(near.argument(), far.argument()))

    return both


def empty_line(span: Span) -> Finding | None:
    return None if span.clue else Finding([], span.unknown(), why.empty_line)


def full_line(span: Span) -> Finding | None:
    if span.clue != (len(span.marks),):
        return None
    return Finding(span.unknown(), [], lambda: why.full_line(span))


def line_complete(span: Span) -> Finding | None:
    if span.cells.count(FILLED) != sum(span.blocks):
        return None
    return Finding([], span.unknown(), lambda: why.line_complete(span))


def only_room_left(span: Span) -> Finding | None:
    if len(span.cells) - span.cells.count(EMPTY) != sum(span.blocks):
        return None
    return Finding(span.unknown(), [], lambda: why.only_room_left(span))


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
    return Finding(filled, empty, lambda: why.exact_fit(span))


@from_both_ends
def edge_anchor(span: Span) -> Finding | None:
    if span.cells[0] != FILLED:
        return None
    return Finding(
        span.unknown(0, span.blocks[0]),
        span.unknown(span.blocks[0], span.blocks[0] + 1),
        lambda: why.edge_anchor(span),
    )


def simple_overlap(span: Span) -> Finding | None:
    slack = len(span.cells) - span_of(span.blocks)
    if not (filled := _overlap(span, slack)):
        return None
    return Finding(filled, [], lambda: why.simple_overlap(span, slack))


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
        lambda: why.cap_longest(span, runs),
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
        lambda: why.gap_too_small(span, small),
    )


@from_both_ends
def glue(span: Span) -> Finding | None:
    length, first = span.blocks[0], span.cells.index(FILLED)
    if first >= length or not (filled := span.unknown(first, length)):
        return None
    return Finding(filled, [], lambda: why.glue(span, first))


def join(span: Span) -> Finding | None:
    first, last = span.cells.find(FILLED), span.cells.rfind(FILLED)
    if len(span.blocks) > 1 or not (filled := span.unknown(first, last)):
        return None
    return Finding(filled, [], lambda: why.join(span, first, last))


def out_of_reach(span: Span) -> Finding | None:
    if len(span.blocks) > 1:
        return _out_of_outer_reach(span)
    length, first, last = span.blocks[0], span.cells.find(FILLED), span.cells.rfind(FILLED)
    if first < 0 or not (
        empty := span.unknown(0, last + 1 - length) + span.unknown(first + length)
    ):
        return None
    return Finding([], empty, lambda: why.out_of_reach(span, first, last + 1))


@from_both_ends
def _out_of_outer_reach(span: Span) -> Finding | None:
    length, start = span.blocks[0], span.cells.index(FILLED)
    if UNKNOWN * length in span.cells[: max(start - 1, 0)]:
        return None
    _, end = span.run_through(start)
    if not (empty := span.unknown(0, end - length)):
        return None
    return Finding([], empty, lambda: why.out_of_outer_reach(span, start, end))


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
    return Finding([], list(numbers), lambda: why.split(span, numbers, lengths))
