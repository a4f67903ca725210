"""Converts pictures in a command, for a person who is watching. The queue may help meanwhile."""

import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from queue import SimpleQueue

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
    stopping = False

    def finish(pk: int) -> SourceImage:
        converter = idle.get()
        try:
            conversion.convert(pk, converter)
            while (source := SourceImage.objects.get(pk=pk)).state in UNFINISHED and not stopping:
                time.sleep(0.5)  # a worker has it, or it crashed and has another try
                conversion.retry_expired_claims()
                conversion.convert(pk, converter)
            return source
        finally:
            idle.put(converter)
            connection.close()

    with ExitStack() as stack:
        for _worker in range(workers):
            idle.put(stack.enter_context(conversion.new_converter()))
        pool = ThreadPoolExecutor(workers)
        try:
            yield from pool.map(finish, ids)
        finally:
            stopping = True
            pool.shutdown(cancel_futures=True)
