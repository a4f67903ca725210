"""An unsaved grid, carried in a link's `draft` so that it can be test-played or exported."""

import re

from django.http import HttpRequest
from django.utils.translation import gettext as _

from catalog.errors import Refusal
from catalog.models import Candidate
from catalog.models.grids import MAX_SIDE

CELLS = str.maketrans("10", "#.")


def grid_asked_for(request: HttpRequest, candidate: Candidate) -> list[str]:
    return _unpack(request.GET["draft"]) if "draft" in request.GET else candidate.grid


def pack(grid: list[str]) -> str:
    """The width, then each row as a hexadecimal number: short enough for a URL."""
    rows = (int(row.replace("#", "1").replace(".", "0"), 2) for row in grid)
    return "-".join(f"{number:x}" for number in (len(grid[0]), *rows))


def _unpack(draft: str) -> list[str]:
    if re.fullmatch("[0-9a-f]+(-[0-9a-f]+)+", draft):
        width, *rows = (int(number, 16) for number in draft.split("-"))
        if 0 < width <= MAX_SIDE and len(rows) <= MAX_SIDE and not max(rows) >> width:
            return [f"{row:0{width}b}".translate(CELLS) for row in rows]
    raise Refusal(_("The grid in that link is damaged."))
