"""Thumbnails of search results: PNGs drawn in a child process, never the fetched file itself."""

import threading

from django.core.cache import cache

import generator
from catalog import media
from catalog.errors import Refusal
from catalog.search.client import CACHE_SECONDS
from catalog.search.providers import PROVIDERS

SIDE = 200
IDLE_SECONDS = 120  # then the child gives its memory back

_converter = generator.Converter(time_limit=5, memory_limit=512 * 2**20)
_idle_timers: list[threading.Timer] = []
_turn = threading.Lock()


def thumbnail(provider: str, id: str) -> bytes:
    key = "thumbnail:" + media.digest_of(ascii((provider, id)).encode())
    png: bytes | None = cache.get(key)
    if png is None:
        png = _draw(PROVIDERS[provider].download(id))
        cache.set(key, png, CACHE_SECONDS)
    return png


def close() -> None:
    with _turn:
        _converter.close()


def _draw(data: bytes) -> bytes:
    with _turn:
        while _idle_timers:
            _idle_timers.pop().cancel()
        try:
            return _converter.preview(data, side=SIDE)
        except (generator.ImageError, generator.ConverterCrashed) as error:
            raise Refusal(str(error)) from None
        finally:
            timer = threading.Timer(IDLE_SECONDS, close)
            timer.daemon = True
            timer.start()
            _idle_timers.append(timer)
