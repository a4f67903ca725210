"""The techniques that start from each block's range: its earliest start to its latest end."""

from solver.explaining import wording
from solver.explaining.spans import Finding, Span
from solver.grids import EMPTY, FILLED, UNKNOWN

LAYOUTS_TO_LIST = 3
ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth")


def _conclude(argument: str, filled: list[int], empty: list[int]) -> Finding:
    return Finding(filled, empty, lambda: argument)


def _name(span: Span, block: int) -> str:
    """For example "the 3", or "the second 3" when the clue has other 3s."""
    length = span.blocks[block]
    if span.clue.count(length) == 1:
        return f"the {length}"
    place = span.clue[: span.first_block + block].count(length)
    if place < len(ORDINALS):
        return f"the {ORDINALS[place]} {length}"
    return f"the {length} (block {span.first_block + block + 1})"


def _owners(ranges: list[tuple[int, int, int]], start: int, end: int) -> list[int]:
    """The lengths of the blocks that could cover a run."""
    return [
        size for size, low, high in ranges if size >= end - start and low <= start and end <= high
    ]


def _places(span: Span, blocks: list[int]) -> str:
    """For example "the 3 lies within cells 1 to 5 and the 1 is at cell 8"."""
    ranges, places = span.ranges(), []
    for block in blocks:
        length, low, high = ranges[block]
        verb = "is at" if high - low == length else "lies within"
        places.append(f"{_name(span, block)} {verb} {span.name(low, high)}")
    return f"With the clue {wording.clue(span.clue)} and these marks, {wording.listed(places)}"


def packed_overlap(span: Span) -> Finding | None:
    filled, blocks, slides = [], [], False
    for block, (length, low, high) in enumerate(span.ranges()):
        if found := span.unknown(high - length, low + length):
            filled += found
            blocks.append(block)
            slides |= high - low > length
    if not filled:
        return None
    overlap = ". In so little room, a block always covers the middle" if slides else ""
    return Finding(filled, [], lambda: _places(span, blocks) + overlap)


def between_ranges(span: Span) -> Finding | None:
    empty, beside, reached = [], set(), 0
    for block, (_, low, high) in enumerate(span.ranges()):
        if found := span.unknown(reached, low):
            empty += found
            beside |= {max(block - 1, 0), block}
        reached = high
    if found := span.unknown(reached):
        empty += found
        beside.add(len(span.blocks) - 1)
    if not empty:
        return None
    return Finding(
        [], empty, lambda: f"{_places(span, sorted(beside))}. No block can reach further"
    )


def gap_fits_no_candidate(span: Span) -> Finding | None:
    ranges = span.ranges()
    for start, end in span.stretches():
        empty, too_long = [], set()
        for cell in range(start, end):
            candidates = _owners(ranges, cell, cell + 1)
            if span.cells[cell] == UNKNOWN and candidates and min(candidates) > end - start:
                empty.append(span.number(cell))
                too_long.update(candidates)
        if empty:
            argument = (
                f"Only a block of {wording.listed(sorted(too_long), 'or')} could reach "
                f"{wording.cells(empty)}, and the space there is just {end - start} wide"
            )
            return _conclude(argument, [], empty)
    return None


def shortest_owner(span: Span) -> Finding | None:
    ranges = span.ranges()
    for start, end in span.runs():
        shortest = min(_owners(ranges, start, end))
        left = span.cells.rfind(EMPTY, 0, start) + 1
        right = (span.cells + EMPTY).index(EMPTY, end)
        if filled := span.unknown(end, left + shortest) + span.unknown(right - shortest, start):
            argument = (
                f"The run at {span.name(start, end)} belongs to a block of at "
                f"least {shortest}, which has to lie within cells {span.number(left)} to "
                f"{span.number(right - 1)}"
            )
            return _conclude(argument, filled, [])
    return None


def longest_owner(span: Span) -> Finding | None:
    ranges = span.ranges()
    for start, end in span.runs():
        empty = [
            span.number(cell)
            for cell in (start - 1, end)
            if span.unknown(cell, cell + 1) and not _owners(ranges, *span.run_through(cell))
        ]
        if empty:
            owners = sorted(set(_owners(ranges, start, end)))
            argument = (
                f"The run at {span.name(start, end)} can only belong to a block of "
                f"{wording.listed(owners, 'or')}"
            )
            if owners == [end - start]:
                argument += ", and has that length already"
            else:
                argument += f". None can cover the run that filling {_any_of(empty)} would make"
            return _conclude(argument, [], empty)
    return None


def all_placements(span: Span) -> Finding | None:
    after = span.settled.marks
    filled = [number for number in span.unknown() if after[number - 1] == FILLED]
    empty = [number for number in span.unknown() if after[number - 1] == EMPTY]
    if not filled and not empty:
        return None
    clue = wording.clue(span.clue)
    layouts = _first_layouts(span, LAYOUTS_TO_LIST + 1)
    if len(layouts) <= LAYOUTS_TO_LIST:
        starts = "; or ".join(wording.listed(layout) for layout in layouts)
        argument = (
            f"Around these marks the unfinished blocks of {clue} can start only at cells {starts}"
        )
    else:
        attempts = [f"{_any_of(empty)} were filled"] if empty else []
        attempts += [f"{_any_of(filled)} were empty"] if filled else []
        argument = f"If {', or '.join(attempts)}, the blocks {clue} would not fit around the marks"
    return _conclude(argument, filled, empty)


def _any_of(numbers: list[int]) -> str:
    return f"cell {wording.listed(numbers, 'or')}"


def _first_layouts(span: Span, limit: int) -> list[tuple[int, ...]]:
    """A few legal layouts, each as the numbers of the cells where the open blocks start."""
    cells = span.cells + EMPTY
    ending_at: dict[int, list[tuple[int, ...]]] = {0: [()]}
    for length, low, high in span.ranges():
        extended = {}
        for start in range(low, high - length + 1):
            if EMPTY in cells[start : start + length] or cells[start + length] == FILLED:
                continue
            free = range(cells.rfind(FILLED, 0, start) + 1, start + 1)
            earlier = [layout for end in free for layout in ending_at.get(end, ())][:limit]
            extended[start + length + 1] = [(*layout, span.number(start)) for layout in earlier]
        ending_at = extended
    whole = (layouts for end, layouts in ending_at.items() if FILLED not in cells[end:])
    return [layout for layouts in whole for layout in layouts][:limit]
