"""The site's mark as bitmaps, for browsers and home screens that cannot use the pages' SVG."""

import io
from functools import cache

from django.http import HttpRequest, HttpResponse
from PIL import Image

from catalog.views.downloads import ACCENT, INK, PAPER
from catalog.views.serving import public

MARK = ("##.", "#o#", ".##")
COLOURS = {"#": INK, "o": ACCENT, ".": PAPER}


@public
def favicon(request: HttpRequest) -> HttpResponse:
    return HttpResponse(_mark("ICO", side=32, pitch=9, gap=1), "image/x-icon")


@public
def home_screen_icon(request: HttpRequest) -> HttpResponse:
    return HttpResponse(_mark("PNG", side=180, pitch=42, gap=6), "image/png")


@cache
def _mark(format: str, *, side: int, pitch: int, gap: int) -> bytes:
    image = Image.new("RGB", (side, side), PAPER)
    margin, cell = (side - len(MARK) * pitch + gap) // 2, pitch - gap
    for row, symbols in enumerate(MARK):
        for column, symbol in enumerate(symbols):
            left, top = margin + column * pitch, margin + row * pitch
            image.paste(COLOURS[symbol], (left, top, left + cell, top + cell))
    file = io.BytesIO()
    image.save(file, format)
    return file.getvalue()
