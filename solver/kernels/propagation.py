"""Line logic over the whole board: solve the lines that changed until none does."""

from solver.kernels.board import (
    COLUMNS,
    EMPTY,
    FILLED,
    LINES,
    PARTS,
    Board,
    bit_of,
    crossing,
    literal_of,
    mark,
    mask_at,
    part_of,
)
from solver.kernels.compiling import inlined, kernel
from solver.kernels.line import settle
from solver.kernels.words import lowest_bit


@inlined
def enqueue(board: Board, line: int, end: int) -> int:
    """Queue a line unless it is waiting already, and return the queue's new end."""
    # Always write and only sometimes advance: cheaper than a branch that cannot be predicted.
    board.queue[end & LINES - 1] = line
    waiting: int = board.queued[line & LINES - 1]
    board.queued[line & LINES - 1] = 1
    return end + 1 - waiting


@inlined
def _mark_settled(board: Board, line: int, part: int) -> None:
    """`mark` and `enqueue` for each cell that the line decided, with the shared work hoisted."""
    can_empty, can_fill = board.settled[part], board.settled[PARTS + part]
    empty_at, filled_at = mask_at(line, EMPTY) + part, mask_at(line, FILLED) + part
    decided = board.may[empty_at] & board.may[filled_at] & (can_empty ^ can_fill)
    board.may[empty_at], board.may[filled_at] = can_empty, can_fill
    marked, end = board.marked, board.queue_end
    while decided:
        bit = lowest_bit(decided)
        decided &= decided - 1
        literal = literal_of(line, 64 * part + bit, can_fill >> bit & 1)
        board.trail[marked] = literal
        marked += 1
        other = crossing(literal)
        board.may[part_of(other ^ 1)] ^= bit_of(other)
        end = enqueue(board, other >> 9, end)
    board.marked, board.queue_end = marked, end


@kernel
def propagate(board: Board) -> bool:
    """Empty the queue. False on a contradiction, which `board.failed_line` then names.

    Rows queue columns and columns queue rows, so the queue runs in sweeps.
    """
    consistent = True
    head, axis, sweep = 0, 0, 1
    while head < board.queue_end:
        line = board.queue[head & LINES - 1] & LINES - 1
        head += 1
        board.queued[line] = 0
        if not consistent:
            continue
        sweep += (line & COLUMNS) != axis
        axis = line & COLUMNS
        marked = board.marked
        consistent = settle(board, line)
        if consistent:
            _mark_settled(board, line, 0)
            for part in range(1, board.parts):
                _mark_settled(board, line, part)
        else:
            board.failed_line = line
        board.sweeps = sweep if board.marked > marked else board.sweeps
    board.queue_end = 0
    return consistent


@kernel
def assume(board: Board, literal: int) -> bool:
    """Mark an open cell and follow line logic from it. False on a contradiction."""
    mark(board, literal)
    board.queue_end = enqueue(board, crossing(literal) >> 9, enqueue(board, literal >> 9, 0))
    return propagate(board)


@kernel
def propagate_everywhere(board: Board) -> bool:
    board.sweeps = 0
    for row in range(board.height):
        board.queue_end = enqueue(board, row, board.queue_end)
    for column in range(board.width):
        board.queue_end = enqueue(board, COLUMNS + column, board.queue_end)
    return propagate(board)
