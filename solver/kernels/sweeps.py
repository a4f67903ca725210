"""The first run of line logic, eight lines at a time, for boards whose lines fit one word.

This is the method of line.py with a line in each lane of a vector. A new puzzle changes most
lines in every sweep, so whole sweeps beat the queue; later work changes few, and uses that.
A line with fewer blocks than its neighbours is padded with blocks of length 0, which do nothing.
"""

from solver.kernels.board import COLUMNS, EMPTY, FILLED, LANES, Board, length_of, mask_at
from solver.kernels.compiling import inlined, kernel
from solver.kernels.line import Mask, spread_left, spread_right
from solver.kernels.words import count_bits, in_every_lane, is_zero, load, smaller, store


@inlined
def _lane_at(axis: int, item: int, index: int) -> int:
    """The place of a line's mask in `board.lane_may`, or of its block in `board.lane_blocks`."""
    return ((2 * item + axis) * 64 + index) & 4095


@inlined
def _line_count(board: Board, axis: int) -> int:
    return length_of(board, (1 - axis) * COLUMNS)


@kernel
def _lay_out(board: Board, axis: int, first: int) -> None:
    """Copy a group of lines into lanes. A lane with no line has no margin, and stays blank."""
    most_blocks = 0
    real = min(LANES, _line_count(board, axis) - first)
    for index in range(first, first + real):
        most_blocks = max(most_blocks, board.block_count[axis * COLUMNS + index & 511])
    board.group_blocks[axis, first // LANES] = most_blocks
    for lane in range(LANES):
        index, exists = first + lane, lane < real
        line = axis * COLUMNS + index & 511
        board.lane_index[index] = index
        board.lane_margin[64 * axis + index] = exists << length_of(board, line)
        for value in range(2):
            board.lane_may[_lane_at(axis, value, index)] = board.may[mask_at(line, value)] * exists
        count = board.block_count[line] * exists
        for block in range(most_blocks):
            length = board.blocks[line, block] * (block < count)
            board.lane_blocks[_lane_at(axis, block, index)] = length


@inlined
def _starts_that_fit(room: Mask, extra: Mask) -> Mask:
    for step in range(6):
        shift = smaller(extra, in_every_lane(1 << step))
        room, extra = room & (room >> shift), extra - shift
    return room


@inlined
def _cells_covered(starts: Mask, extra: Mask) -> Mask:
    for step in range(6):
        shift = smaller(extra, in_every_lane(1 << step))
        starts, extra = starts | (starts << shift), extra - shift
    return starts


@inlined
def _settle_group(board: Board, axis: int, first: int, may_empty: Mask, may_fill: Mask) -> bool:
    zero, one = in_every_lane(0), in_every_lane(1)
    margin = load(board.lane_margin, 64 * axis + first, one)
    may_empty = may_empty | margin
    gap, edge = spread_right(one & may_empty, may_empty), one
    blocks = board.group_blocks[axis, first // LANES]
    for block in range(blocks):
        length = load(board.lane_blocks, _lane_at(axis, block, first), one)
        real = smaller(length, one)
        fit = _starts_that_fit(may_fill, length - real) | (real - one)
        ends = ((((gap << real) | (edge & real)) & fit) << length) & may_empty
        store(board.gaps, block * LANES, gap)
        store(board.ends, block * LANES, ends)
        gap, edge = spread_right(ends, may_empty), zero
    if not is_zero((gap & margin) ^ margin):
        return False
    gap = gap & spread_left(margin, may_empty)
    empty, filled = gap, zero
    for block in range(blocks - 1, -1, -1):
        length = load(board.lane_blocks, _lane_at(axis, block, first), one)
        real = smaller(length, one)
        starts = (load(board.ends, block * LANES, one) & gap) >> length
        filled = filled | _cells_covered(starts & (zero - real), length - real)
        gap = load(board.gaps, block * LANES, one) & spread_left(starts >> real, may_empty)
        empty = empty | gap
    store(board.lane_may, _lane_at(axis, EMPTY, first), empty ^ margin)
    store(board.lane_may, _lane_at(axis, FILLED, first), filled)
    return True


@inlined
def _from_crossing_lines(board: Board, axis: int, first: int) -> tuple[Mask, Mask]:
    """A group's two masks as the other axis has them: bit i of lane j is bit j of line i."""
    one = in_every_lane(1)
    index = load(board.lane_index, first, one)
    may_empty = may_fill = in_every_lane(0)
    for other in range(_line_count(board, 1 - axis) - 1, -1, -1):
        empty = in_every_lane(board.lane_may[_lane_at(1 - axis, EMPTY, other)])
        filled = in_every_lane(board.lane_may[_lane_at(1 - axis, FILLED, other)])
        may_empty = (may_empty << 1) | ((empty >> index) & one)
        may_fill = (may_fill << 1) | ((filled >> index) & one)
    return may_empty, may_fill


@inlined
def _differs(board: Board, axis: int, first: int, may_empty: Mask, may_fill: Mask) -> bool:
    empty = load(board.lane_may, _lane_at(axis, EMPTY, first), may_empty)
    filled = load(board.lane_may, _lane_at(axis, FILLED, first), may_fill)
    return not is_zero((empty ^ may_empty) | (filled ^ may_fill))


@kernel
def _copy_back(board: Board) -> None:
    twice_decided = 0
    for axis in range(2):
        for index in range(_line_count(board, axis)):
            empty = board.lane_may[_lane_at(axis, EMPTY, index)]
            filled = board.lane_may[_lane_at(axis, FILLED, index)]
            board.may[mask_at(axis * COLUMNS + index, EMPTY)] = empty
            board.may[mask_at(axis * COLUMNS + index, FILLED)] = filled
            twice_decided += count_bits(empty ^ filled)
    board.marked = twice_decided // 2


@kernel
def sweep_in_lanes(board: Board) -> bool:
    """Reach the fixed point, leaving no trail. On a contradiction, change nothing and say False."""
    for axis in range(2):
        for first in range(0, _line_count(board, axis), LANES):
            _lay_out(board, axis, first)
    sweep = board.sweeps = 0
    while sweep < 2 or board.sweeps == sweep:
        axis = sweep & 1
        sweep += 1
        for first in range(0, _line_count(board, axis), LANES):
            may_empty, may_fill = _from_crossing_lines(board, axis, first)
            if sweep > 2 and not _differs(board, axis, first, may_empty, may_fill):
                continue
            if not _settle_group(board, axis, first, may_empty, may_fill):
                return False
            if _differs(board, axis, first, may_empty, may_fill):
                board.sweeps = sweep
    _copy_back(board)
    return True
