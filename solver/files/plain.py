"""The formats without keywords: `.nin` and JSON."""

import json
import re

from solver.errors import PuzzleError
from solver.files.drawn import cells_of
from solver.files.puzzle import (
    NumberedLines,
    PuzzleFile,
    at_line,
    broken,
    checked,
    clue_lines,
    with_lost_blanks,
)
from solver.grids import EMPTY, FILLED, check_size, clues_of

SIZE = re.compile(r"([0-9]{1,9})[\s,;x]+([0-9]{1,9})[\s,;]*")
JSON_DETAILS = {
    "title": ("title", "id"),
    "author": ("author", "by"),
    "licence": ("licence", "license"),
    "copyright": ("copyright",),
    "source": ("source",),
}


def _without_preamble(lines: NumberedLines) -> NumberedLines:
    """Drop the blank lines and worded comments at the top."""
    for index, (_, text) in enumerate(lines):
        if text and not (text.startswith("#") and cells_of(text).strip(FILLED + EMPTY)):
            return lines[index:]
    return lines


def looks_like_nin(lines: NumberedLines) -> bool:
    """It starts with a width and a height, and is not a grid of ones and zeros two wide."""
    written = [text for _, text in _without_preamble(lines) if text]
    if not SIZE.fullmatch(written[0]):
        return False
    return len(written) == 1 or not all(re.fullmatch(r"[01][\s,;]+[01]", text) for text in written)


def read_nin(lines: NumberedLines) -> PuzzleFile:
    """Jakub Wilk's format: the width and the height, the row clues, then the column clues."""
    (number, header), *body = _without_preamble(lines)
    width, height = map(int, re.findall("[0-9]+", header))
    with at_line(number):
        check_size(height, width)
    clues = clue_lines(body, height + width)
    rows, columns = clues[:height], clues[height:]
    columns = with_lost_blanks(columns, width, rows)
    if (len(rows), len(columns)) != (height, width):
        last = max(number for number, text in lines if text)
        complaint = f"{height} rows and {width} columns need {height + width} clues"
        raise broken(last, f"{complaint}, but the file has {len(clues)}.")
    return PuzzleFile(rows, columns)


def read_json(text: str) -> list[PuzzleFile]:
    """Objects one after another, on a line each or spread over many, or a list of them."""
    decoder, space = json.JSONDecoder(), re.compile(r"\s*")
    puzzles, start, number = [], 0, 1
    end = 0
    while (gap := space.match(text, end)) and gap.end() < len(text):
        number += text.count("\n", start, gap.end())
        start = gap.end()
        try:
            value, end = decoder.raw_decode(text, start)
        except json.JSONDecodeError as error:
            # A line that is cut short is noticed only at the start of the next.
            line = text.count("\n", 0, len(text[: error.pos].rstrip())) + 1
            line = line if text[error.pos : error.pos + 1] in "{" else error.lineno
            raise broken(line, f"this is not valid JSON ({error.msg}).") from None
        except (ValueError, RecursionError):
            raise broken(number, "this JSON is nested too deeply or holds a huge number.") from None
        with at_line(number):
            items = value if isinstance(value, list) and value else [value]
            puzzles += [_from_json(item) for item in items]
    return puzzles


def _from_json(item: object) -> PuzzleFile:
    if not isinstance(item, dict) or not ({"rows", "columns"} <= item.keys() or "grid" in item):
        raise PuzzleError("A puzzle must be an object with 'rows' and 'columns', or a 'grid'.")
    grid = item.get("grid")
    has_clues = "rows" in item and "columns" in item
    rows, columns = (item["rows"], item["columns"]) if has_clues else clues_of(item["grid"])
    details = {
        name: next((item[key] for key in keys if isinstance(item.get(key), str)), "")
        for name, keys in JSON_DETAILS.items()
    }
    return checked(PuzzleFile(rows, columns, grid, **details))
