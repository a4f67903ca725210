"""Line logic over the whole board: solve the lines that changed until none does."""

from solver.kernels.board import (
    COLUMNS,
    LINES,
    PARTS,
    Board,
    crossing,
    literal_of,
    mark,
    mask_at,
)
from solver.kernels.compiling import inlined, kernel
from solver.kernels.line import settle
from solver.kernels.words import lowest_bit


@inlined
def enqueue(board: Board, line: int) -> None:
    # Always write and only sometimes advance: cheaper than a branch that cannot be predicted.
    board.queue[board.queue_end & LINES - 1] = line
    board.queue_end += 1 - board.queued[line & LINES - 1]
    board.queued[line & LINES - 1] = 1


@inlined
def _mark_settled(board: Board, line: int) -> None:
    for part in range(board.parts):
        can_fill = board.settled[PARTS + part]
        was_open = board.may[mask_at(line, 0) + part] & board.may[mask_at(line, 1) + part]
        decided = was_open & (board.settled[part] ^ can_fill)
        while decided:
            bit = lowest_bit(decided)
            decided &= decided - 1
            literal = literal_of(line, 64 * part + bit, can_fill >> bit & 1)
            mark(board, literal)
            enqueue(board, crossing(literal) >> 9)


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
            _mark_settled(board, line)
        else:
            board.failed_line = line
        board.sweeps = sweep if board.marked > marked else board.sweeps
    board.queue_end = 0
    return consistent


@kernel
def assume(board: Board, literal: int) -> bool:
    """Mark an open cell and follow line logic from it. False on a contradiction."""
    mark(board, literal)
    enqueue(board, literal >> 9)
    enqueue(board, crossing(literal) >> 9)
    return propagate(board)
