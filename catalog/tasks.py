"""What the queue runs. Each task takes ids and is safe to run twice."""

import logging
from collections.abc import Callable
from functools import cache

from catalog import conversion, demo, health, runway, scheduling
from catalog.more.schedule import fill_side_puzzles

logger = logging.getLogger(__name__)

CHORES: list[Callable[[], object]] = [
    conversion.retry_expired_claims,
    conversion.requeue_forgotten_pictures,
    scheduling.fill_schedule,
    demo.top_up,
    fill_side_puzzles,
    runway.mail_warnings,
]

# One child process for each worker, since it takes over a second to start.
_converter = cache(conversion.new_converter)


def convert_image(source_id: int) -> None:
    health.beat()
    conversion.convert(source_id, _converter())


def do_chores() -> None:
    """Runs every minute: a daily schedule would drift across daylight saving."""
    health.beat()
    for chore in CHORES:
        try:
            chore()
        except Exception:  # a mail server that is down must not stop the schedule
            logger.exception("The chore %s failed", chore.__name__)
