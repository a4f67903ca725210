"""Converts pictures in a command, for a person who is watching. The queue may help meanwhile."""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from queue import SimpleQueue
from threading import Event

from django.conf import settings
from django.db import connection

import generator
from catalog import conversion
from catalog.models import SourceImage

UNFINISHED = (SourceImage.State.QUEUED, SourceImage.State.WORKING)


def convert_now(ids: Sequence[int]) -> Iterator[SourceImage]:
    """Yields each picture once it is done, refused or failed."""
    workers = max(1, min(len(ids), settings.QUEUE_WORKERS))
    idle: SimpleQueue[generator.Converter] = SimpleQueue()
    stopping = Event()

    def finish(pk: int) -> SourceImage:
        converter = idle.get()
        try:
            conversion.convert(pk, converter)
            while (source := SourceImage.objects.get(pk=pk)).state in UNFINISHED:
                if stopping.wait(0.5):  # a worker has it, or it crashed and has another try
                    break
                conversion.retry_expired_claims()
                conversion.convert(pk, converter)
            return source
        finally:
            idle.put(converter)
            connection.close()

    # The converters are closed first, so that Ctrl-C does not wait for a slow picture.
    with ThreadPoolExecutor(workers) as pool, ExitStack() as converters:
        for _worker in range(workers):
            idle.put(converters.enter_context(conversion.new_converter()))
        try:
            yield from pool.map(finish, ids)
        finally:
            stopping.set()
            pool.shutdown(wait=False, cancel_futures=True)
            conversion.release_own_claims(crashed=False, among=ids)
