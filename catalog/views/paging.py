"""Pages of puzzles, without the count that would grow with the catalog."""

from dataclasses import dataclass

from django.http import Http404, HttpRequest

from catalog.models import Puzzle
from catalog.models.puzzles import PuzzleQuerySet


@dataclass(frozen=True)
class Page:
    puzzles: list[Puzzle]
    newer: int | None
    older: int | None


def page_of(request: HttpRequest, puzzles: PuzzleQuerySet, size: int) -> Page:
    asked = request.GET.get("page", "1")
    if not (asked.isdecimal() and len(asked) < 7 and (number := int(asked))):
        raise Http404
    found = list(puzzles[(number - 1) * size : number * size + 1])
    if number > 1 and not found:
        raise Http404
    return Page(found[:size], number - 1 or None, number + 1 if len(found) > size else None)
