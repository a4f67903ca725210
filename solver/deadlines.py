"""Turns a caller's time limit into a reading of the monotonic clock."""

import math
from numbers import Real
from time import monotonic

from solver.errors import PuzzleError

TIME_LIMIT = 30.0


def deadline_after(time_limit: float | None) -> float:
    if time_limit is None:
        return math.inf
    # Real is for numpy's numbers, and last because it is slow to test for.
    if not isinstance(time_limit, (float, int, Real)) or not time_limit >= 0:
        raise PuzzleError("The time limit must be a number of seconds, zero or more.")
    return monotonic() + float(time_limit)
