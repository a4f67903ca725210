"""The techniques that need only the numbers and what is in plain sight.

Each takes the open span of a line that has a legal layout, and gives a finding or None.
"""

from collections.abc import Callable
from functools import wraps
from itertools import pairwise

from solver.explaining import wording
from solver.explaining.spans import Finding, Span
from solver.grids import EMPTY, FILLED, span_of

Rule = Callable[[Span], Finding | None]


def conclude(argument: str, filled: list[int], empty: list[int]) -> Finding:
    return Finding(filled, empty, f"{argument}, so {wording.outcome(filled, empty)}.")


def from_both_ends(rule: Rule) -> Rule:
    @wraps(rule)
    def both(span: Span) -> Finding | None:
        if FILLED not in span.cells:
            return None
        near, far = rule(span), rule(span.mirrored())
        if not near or not far or {*near.states()} >= {*far.states()}:
            return near or far
        text = f"{near.text} {far.text}"
        return Finding(near.filled + far.filled, near.empty + far.empty, text)

    return both


def _outer_block(span: Span) -> str:
    if len(span.blocks) == 1:
        return f"the {span.blocks[0]}"
    return f"the {'first' if span.step > 0 else 'last'} open block, the {span.blocks[0]},"


def _room(span: Span) -> str:
    if span.cells == span.marks:
        return f"the line's {len(span.cells)}"
    return f"the {len(span.cells)} still open"


def _needs(span: Span) -> str:
    needed = wording.counted(span_of(span.blocks), "cell")
    if len(span.blocks) == 1:
        return f"The {span.blocks[0]} takes {needed} of {_room(span)}"
    gaps = "a gap" if len(span.blocks) == 2 else "a gap after all but the last"
    blocks = wording.listed(span.blocks)
    return f"The blocks {blocks}, with {gaps}, take {needed} of {_room(span)}"


def empty_line(span: Span) -> Finding | None:
    return None if span.clue else Finding([], span.unknown(), "The clue is 0, so all is empty.")


def full_line(span: Span) -> Finding | None:
    if span.clue != (len(span.marks),):
        return None
    text = f"The {span.clue[0]} is as long as the line, so every cell is filled."
    return Finding(span.unknown(), [], text)


def line_complete(span: Span) -> Finding | None:
    if span.cells.count(FILLED) != sum(span.blocks):
        return None
    total = wording.counted(sum(span.clue), "filled cell")
    return conclude(
        f"The clue {wording.clue(span.clue)} already has its {total}", [], span.unknown()
    )


def only_room_left(span: Span) -> Finding | None:
    if len(span.cells) - span.cells.count(EMPTY) != sum(span.blocks):
        return None
    total = wording.counted(sum(span.clue), "cell")
    argument = f"The clue {wording.clue(span.clue)} needs {total} and the crosses leave no more"
    return conclude(argument, span.unknown(), [])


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
    return conclude(f"{_needs(span)}: an exact fit", filled, empty)


@from_both_ends
def edge_anchor(span: Span) -> Finding | None:
    if span.cells[0] != FILLED:
        return None
    length, verb = span.blocks[0], "start" if span.step > 0 else "end"
    argument = f"Cell {span.number(0)} is filled and {_outer_block(span)} has to {verb} there"
    return conclude(argument, span.unknown(0, length), span.unknown(length, length + 1))


def simple_overlap(span: Span) -> Finding | None:
    slack = len(span.cells) - span_of(span.blocks)
    if not (filled := _overlap(span, slack)):
        return None
    argument = (
        f"{_needs(span)}, which leaves {slack} to spare. A block longer than {slack} "
        "covers its middle wherever it slides"
    )
    return conclude(argument, filled, [])


def cap_longest(span: Span) -> Finding | None:
    longest = max(span.blocks)
    if FILLED * longest not in span.cells:
        return None
    for start, end in span.runs():
        if end - start == longest and (empty := span.unknown(start - 1, end + 1)):
            run = wording.cells(span.numbers(start, end))
            argument = f"The run at {run} is {longest} long and no open block is longer"
            return conclude(argument, [], empty)
    return None


def gap_too_small(span: Span) -> Finding | None:
    shortest = min(span.blocks)
    small = [(start, end) for start, end in span.stretches() if end - start < shortest]
    if not (empty := [number for gap in small for number in span.unknown(*gap)]):
        return None
    widest = max(end - start for start, end in small)
    argument = f"The shortest open block is {shortest} long and cannot fit in a space of {widest}"
    return conclude(argument, [], empty)


@from_both_ends
def glue(span: Span) -> Finding | None:
    length, first = span.blocks[0], span.cells.index(FILLED)
    if not (filled := span.unknown(first, length)):
        return None
    argument = (
        f"Cell {span.number(first)} is so near the end that {_outer_block(span)} must cover it. "
        f"Even from cell {span.number(0)} that block reaches cell {span.number(length - 1)}"
    )
    return conclude(argument, filled, [])


def join(span: Span) -> Finding | None:
    first, last = span.cells.find(FILLED), span.cells.rfind(FILLED)
    if len(span.blocks) > 1 or not (filled := span.unknown(first, last)):
        return None
    argument = (
        f"Only the {span.blocks[0]} is left, and it has to cover both cell {span.number(first)} "
        f"and cell {span.number(last)}"
    )
    return conclude(argument, filled, [])


@from_both_ends
def out_of_reach(span: Span) -> Finding | None:
    length, (start, end) = span.blocks[0], span.runs()[0]
    room_before = max(map(len, span.cells[: max(start - 1, 0)].split(EMPTY)))
    if len(span.blocks) > 1 and room_before >= length:
        return None
    if not (empty := span.unknown(0, end - length)):
        return None
    side, way = ("before", "back") if span.step > 0 else ("after", "forward")
    why = "is the only block left" if len(span.blocks) == 1 else f"has no room {side} it"
    argument = (
        f"Cell {span.number(end - 1)} belongs to {_outer_block(span).rstrip(',')}, which {why} "
        f"and reaches {way} no further than cell {span.number(end - length)}"
    )
    return conclude(argument, [], empty)


def split(span: Span) -> Finding | None:
    longest = max(span.blocks)
    for (start, gap), (after, end) in pairwise(span.runs()):
        if after == gap + 1 and end - start > longest and (empty := span.unknown(gap, after)):
            argument = (
                f"Filling cell {empty[0]} would join two runs into one of {end - start}, "
                f"but the longest open block is {longest}"
            )
            return conclude(argument, [], empty)
    return None
