"""An easiest-first solve that only counts its steps, in the order of `cascades.line_steps`."""

from solver.kernels.board import (
    COLUMNS,
    EMPTY,
    FILLED,
    PARTS,
    TECHNIQUES,
    Board,
    crossing,
    length_of,
    literal_of,
    mark,
    mask_at,
)
from solver.kernels.compiling import inlined, kernel
from solver.kernels.line import settle
from solver.kernels.techniques import Span, between, tier_four, tier_one, tier_three, tier_two
from solver.kernels.words import count_bits, highest_bit, lowest_bit

# A line's turn is its tier * TIER plus a ticket, so the lowest turn is the line to try next.
TIER = 1 << 32
NEVER = 6 * TIER


@inlined
def _open_span(board: Board, line: int, unknown: int) -> Span:
    crossed = between(0, length_of(board, line)) & ~board.may[mask_at(line, FILLED)]
    filled = between(0, length_of(board, line)) & ~board.may[mask_at(line, EMPTY)]
    start = highest_bit((crossed & between(0, lowest_bit(unknown))) << 1 | 1)
    end = lowest_bit(crossed & (-1 << highest_bit(unknown)) | 1 << length_of(board, line))
    runs = filled & ~(filled << 1)
    first_block = count_bits(runs & between(0, start))
    end_block = board.block_count[line] - count_bits(runs & between(end, 63))
    return Span(line, start, end, first_block, end_block, filled & between(start, end), unknown)


@inlined
def _try_tier(board: Board, line: int, tier: int) -> tuple[int, int]:
    """A technique's place in the order, and the cells that it decides."""
    unknown = board.may[mask_at(line, EMPTY)] & board.may[mask_at(line, FILLED)]
    if not unknown or not settle(board, line):
        return 0, 0
    forced = unknown & (board.settled[0] ^ board.settled[PARTS])
    if not forced or tier == 5:
        return TECHNIQUES - 1, forced
    span = _open_span(board, line, unknown)
    if tier <= 2:
        place, cells = tier_one(board, span) if tier == 1 else tier_two(board, span)
    else:
        place, cells = tier_three(board, span) if tier == 3 else tier_four(board, span)
    return place, cells & forced


@inlined
def _send_to_tier(board: Board, line: int, tier: int) -> None:
    index = line if line < COLUMNS else board.height + line - COLUMNS
    if board.turn[index] // TIER != tier:
        board.turn[index] = tier * TIER + board.ticket
        board.ticket += 1


@kernel
def count_steps(board: Board) -> None:
    """Go on until line logic stalls, counting the uses of each technique in `board.uses`."""
    board.ticket = lines = board.height + board.width
    for index in range(lines):
        board.turn[index] = TIER + index
    for place in range(TECHNIQUES):
        board.uses[place] = 0
    while True:
        index, turn = 0, NEVER
        for other in range(lines):
            if board.turn[other] < turn:
                index, turn = other, board.turn[other]
        if turn == NEVER:
            return
        line = index if index < board.height else COLUMNS + index - board.height
        place, cells = _try_tier(board, line, turn // TIER)
        next_tier = 1 if cells else turn // TIER + 1
        board.uses[place] += cells != 0
        while cells:
            cell = lowest_bit(cells)
            cells &= cells - 1
            literal = literal_of(line, cell, board.settled[PARTS] >> cell & 1)
            mark(board, literal)
            _send_to_tier(board, crossing(literal) >> 9, 1)
        _send_to_tier(board, line, next_tier)
