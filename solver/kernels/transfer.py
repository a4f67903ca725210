"""Puzzles into the board and pictures out of it, as bytes: Python objects cost too much."""

import numpy as np

from solver.kernels.board import (
    COLUMNS,
    EMPTY,
    FILLED,
    NARROW,
    PARTS,
    SIDE,
    Board,
    length_of,
    literal_of,
    mark,
    mask_at,
)
from solver.kernels.compiling import inlined, kernel
from solver.kernels.words import lowest_bit, store_bytes

HASH, DOT, QUESTION, NEWLINE = b"#.?\n"
LIST, TUPLE, INTEGER = b"[(i"
ITEM = 5  # Bytes in an item of marshal's version 2: a type code and a 32-bit number.
# Each bit of a byte in a byte of its own: 0b101 gives the bytes 1, 0, 1, 0, 0, 0, 0, 0.
BYTE_PER_BIT = np.unpackbits(np.arange(256, dtype=np.uint8), bitorder="little").view(np.int64)


@kernel
def clear(board: Board) -> None:
    """Make every cell unknown."""
    board.parts = 1 if max(board.height, board.width) <= NARROW else PARTS
    board.marked = board.work = board.depth = 0
    for index in range(board.height + board.width):
        line = index if index < board.height else COLUMNS + index - board.height
        for part in range(board.parts):
            cells = length_of(board, line) - 64 * part
            everything = -1 if cells >= 64 else (1 << max(cells, 0)) - 1
            board.may[mask_at(line, EMPTY) + part] = everything
            board.may[mask_at(line, FILLED) + part] = everything


@inlined
def _number(data: bytes, at: int, code: int, other_code: int) -> int:
    """An item's number, or -1 if the item is of another type or the number is over 255."""
    if at + ITEM > len(data) or (data[at] != code and data[at] != other_code):
        return -1
    return -1 if data[at + 2] | data[at + 3] | data[at + 4] else data[at + 1] + 0


@kernel
def read_clues(board: Board, data: bytes) -> bool:
    """Read `marshal.dumps((rows, columns), 2)`. False unless they are plain, plausible clues."""
    at, balance = ITEM, 0
    longest_row = longest_column = 0
    for axis in range(2):
        lines = _number(data, at, LIST, TUPLE)
        at += ITEM
        if not 0 < lines <= SIDE:
            return False
        longest = 0
        for line in range(axis * COLUMNS, axis * COLUMNS + lines):
            count = _number(data, at, LIST, TUPLE)
            at += ITEM
            if not 0 <= count <= SIDE // 2:
                return False
            board.block_count[line] = count
            total = 0
            for block in range(count):
                length = _number(data, at, INTEGER, INTEGER)
                at += ITEM
                if length <= 0:
                    return False
                board.blocks[line, block] = length
                total += length
            longest = max(longest, total + count - 1)
            balance += total if axis else -total
        if axis:
            board.width, longest_column = lines, longest
        else:
            board.height, longest_row = lines, longest
    return bool(balance == 0 and longest_row <= board.width and longest_column <= board.height)


@inlined
def _count_blocks(board: Board, line: int, data: bytes, first: int, stride: int) -> None:
    count = run = 0
    for position in range(length_of(board, line)):
        if data[first + position * stride] == HASH:
            count += run == 0
            run += 1
            board.blocks[line, count - 1] = run
        else:
            run = 0
    board.block_count[line] = count


@kernel
def read_picture(board: Board, data: bytes, height: int) -> bool:
    """Take the clues of rows joined by newlines. False unless they are a finished grid."""
    if not 0 < height <= SIDE:
        return False
    width = (len(data) + 1) // height - 1
    if not 0 < width <= SIDE or height * (width + 1) != len(data) + 1:
        return False
    board.height, board.width = height, width
    # Joining put in height - 1 newlines. With none in the cells, each is at the end of its row.
    for row in range(height):
        for at in range(row * (width + 1), row * (width + 1) + width):
            if data[at] != HASH and data[at] != DOT:
                return False
        _count_blocks(board, row, data, row * (width + 1), 1)
    for column in range(width):
        _count_blocks(board, COLUMNS + column, data, column, width + 1)
    return True


@kernel
def read_marks(board: Board, data: bytes) -> None:
    """Mark a cleared board from rows joined by newlines."""
    for row in range(board.height):
        for column in range(board.width):
            cell = data[row * (board.width + 1) + column]
            if cell != QUESTION:
                mark(board, literal_of(row, column, FILLED if cell == HASH else EMPTY))


@kernel
def read_line(board: Board, clue: bytes, marks: bytes) -> None:
    """Make a lone line the first row of the board."""
    board.parts = 1 if len(marks) <= NARROW else PARTS
    board.height, board.width = 1, len(marks)
    board.block_count[0] = len(clue)
    for block in range(len(clue)):
        board.blocks[0, block] = clue[block]
    for part in range(2 * PARTS):
        board.may[part] = 0
    for cell in range(len(marks)):
        board.may[mask_at(0, EMPTY) + (cell >> 6)] |= (marks[cell] != HASH) << (cell & 63)
        board.may[mask_at(0, FILLED) + (cell >> 6)] |= (marks[cell] != DOT) << (cell & 63)


@kernel
def draw_line(board: Board) -> int:
    """Write the settled lone line, then each block's earliest and latest start, a byte each."""
    for part in range(2 * PARTS):
        board.may[part] = board.settled[part]
    at = draw(board)
    for block in range(board.block_count[0]):
        earliest, latest = SIDE, 0
        for part in range(board.parts):
            starts = board.ends[block * PARTS + part]
            while starts:
                latest = 64 * part + lowest_bit(starts)
                earliest = min(earliest, latest)
                starts &= starts - 1
        board.text[at], board.text[at + 1] = earliest, latest
        at += 2
    return at


@kernel
def draw(board: Board) -> int:
    """Write the rows to `board.text`, joined by newlines, and return the length."""
    at = 0
    for row in range(board.height):
        for first in range(0, board.width, 8):
            empty = board.may[mask_at(row, EMPTY) + (first >> 6)] >> (first & 63) & 255
            filled = board.may[mask_at(row, FILLED) + (first >> 6)] >> (first & 63) & 255
            # Eight characters at once. What spills past the row's end is overwritten by the next.
            letters = BYTE_PER_BIT[255] * HASH + BYTE_PER_BIT[empty] * (DOT - HASH)
            letters += BYTE_PER_BIT[empty & filled] * (QUESTION - DOT)
            store_bytes(board.text, at + first, letters)
        at += board.width + 1
        board.text[at - 1] = NEWLINE
    return at - 1
