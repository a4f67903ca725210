"""Complete line logic on bit masks: every cell on which all legal layouts agree.

Bit i is cell i. The examples are written as lines are, with cell 0 on the left. One bit past
the end is a margin that is always empty, so that every block is followed by a gap.
"""

from typing import Any

import numpy as np

from solver.kernels.board import (
    EMPTY,
    FILLED,
    LINES,
    PARTS,
    Board,
    block_length,
    length_of,
    mask_at,
)
from solver.kernels.compiling import inlined, kernel
from solver.kernels.words import is_wide, is_zero, load, narrow, store, wide

Mask = Any  # A `words.Word`.

# The shifts that stretch one cell to a block's length, doubling it while they can: for 11 they
# are 1, 2, 4, 3, 0... Always making the first four is quicker than a loop of uncertain length.
SHIFTS = np.array(
    [[min(1 << step, max(length - (1 << step), 0)) for step in range(8)] for length in range(256)],
    np.uint8,
)


@inlined
def spread_right(seeds: Mask, room: Mask) -> Mask:
    """Extend each seed to the end of its run of room. The carry of an addition does it:

    room 11110110, seeds 01000000: the sum is 10001110, and the cleared bits are 01110000.
    """
    return (((room + seeds) ^ room) & room) | seeds


@inlined
def spread_left(seeds: Mask, room: Mask) -> Mask:
    """Extend each seed to the start of its run of room, by 1, 2, 4... cells at a time.

    room 11110110, seeds 00010000: 00110000, then 11110000.
    """
    for power in range(8 if is_wide(room) else 6):
        seeds = seeds | (room & (seeds >> (1 << power)))
        room = room & (room >> (1 << power))
    return seeds


@inlined
def starts_that_fit(room: Mask, length: int) -> Mask:
    """Where `length` cells of room begin: 11110110 and 3 give 11000000."""
    for step in range(4):
        room = room & (room >> SHIFTS[length, step])
    if length > 16:
        for step in range(4, 8):
            room = room & (room >> SHIFTS[length, step])
    return room


@inlined
def cells_covered(starts: Mask, length: int) -> Mask:
    """The cells under a block at any of its starts: 11000000 and 3 give 11110000."""
    for step in range(4):
        starts = starts | (starts << SHIFTS[length, step])
    if length > 16:
        for step in range(4, 8):
            starts = starts | (starts << SHIFTS[length, step])
    return starts


@inlined
def _place_forwards(board: Board, line: int, may_empty: Mask, one: Mask) -> Mask:
    """Note where each block can end and each gap can lie, given only the blocks before."""
    may_fill = load(board.may, mask_at(line, FILLED), one)
    gap = spread_right(one & may_empty, may_empty)
    starts = (gap << 1) | one
    for block in range(board.block_count[line]):
        length = block_length(board, line, block)
        ends = ((starts & starts_that_fit(may_fill, length)) << length) & may_empty
        store(board.gaps, block * PARTS, gap)
        store(board.ends, block * PARTS, ends)
        gap = spread_right(ends, may_empty)
        starts = gap << 1
    return gap


@inlined
def _settle(board: Board, line: int, one: Mask) -> bool:
    line &= LINES - 1
    margin = one << length_of(board, line)
    may_empty = load(board.may, mask_at(line, EMPTY), one) | margin
    gap = _place_forwards(board, line, may_empty, one)
    if is_zero(gap & margin):
        return False
    # Going back, keep only the places from which the rest of the line can be finished.
    gap = gap & spread_left(margin, may_empty)
    empty, filled = gap ^ margin, one ^ one
    for block in range(board.block_count[line] - 1, -1, -1):
        length = block_length(board, line, block)
        starts = (load(board.ends, block * PARTS, one) & gap) >> length
        store(board.ends, block * PARTS, starts)
        filled = filled | cells_covered(starts, length)
        gap = load(board.gaps, block * PARTS, one) & spread_left(starts >> 1, may_empty)
        empty = empty | gap
    store(board.settled, EMPTY * PARTS, empty)
    store(board.settled, FILLED * PARTS, filled)
    return True


@kernel
def _settle_wide(board: Board, line: int) -> bool:
    return _settle(board, line, wide(1))


@kernel
def settle(board: Board, line: int) -> bool:
    """Put the line's two narrowed masks in `board.settled`. False if no layout is legal.

    Afterwards `board.ends` holds each block's legal starts.
    """
    board.work += 1
    if board.parts == 1:
        return _settle(board, line, narrow(1))
    return _settle_wide(board, line)
