"""The process behind a Converter: pickled requests on standard input, answers on its output."""

import contextlib
import os
import pickle
import signal
import sys
import threading
import time
import traceback
from collections.abc import Callable

import psutil

import solver
from generator.isolation import ConverterCrashed
from generator.limits import ImageError
from generator.pipeline import run
from generator.preview import preview_of_file

JOBS: dict[str, Callable[..., object]] = {"convert": run, "preview": preview_of_file}


def main() -> None:
    parent, memory_limit = map(int, sys.argv[1:3])
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # whatever a library prints must not land among the answers
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to act on
    threading.Thread(target=_follow, args=[parent], daemon=True).start()

    solver.warm_up()
    _cap_memory(memory_limit)
    answer: object = "ready"
    with contextlib.suppress(EOFError, OSError, pickle.UnpicklingError):
        while True:
            pickle.dump(answer, answers)
            answers.flush()
            answer = _answer(*pickle.load(sys.stdin.buffer))
    os._exit(0)


def _answer(job: str, *arguments: object) -> object:
    try:
        return JOBS[job](*arguments)
    except ImageError as error:
        return ImageError(str(error))
    except MemoryError:
        return MemoryError()
    except Exception as error:
        traceback.print_exc()
        return ConverterCrashed(f"The converter crashed ({type(error).__name__}: {error}).")


def _follow(parent_id: int) -> None:
    """Exit when the parent does, even in the middle of a picture."""
    with contextlib.suppress(psutil.Error):
        parent = psutil.Process(parent_id)
        while parent.is_running() and parent.status() != psutil.STATUS_ZOMBIE:
            time.sleep(0.25)
    os._exit(1)


def _cap_memory(limit: int) -> None:
    """The parent watches resident memory everywhere. Linux can also refuse one huge request."""
    if sys.platform == "linux":
        import resource

        ceiling = psutil.Process().memory_info().data + limit
        with contextlib.suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_DATA, (ceiling, ceiling))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
