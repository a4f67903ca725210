"""Is the site well? For /healthz, the admin's front page and the supervisor."""

from dataclasses import asdict, dataclass
from datetime import datetime, timedelta

from django.conf import settings
from django.db import Error
from django.http import HttpRequest, JsonResponse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from catalog.models import Milestone
from catalog.queue import waiting_tasks
from catalog.scheduling import runway_days

HEARTBEAT = "heartbeat"


@dataclass(frozen=True)
class QueueHealth:
    alive: bool
    heartbeat: datetime | None  # when a worker last began a task
    waiting: int


def beat() -> None:
    Milestone.reach(HEARTBEAT)


def longest_silence() -> timedelta:
    """The chores are due every minute, and may wait for one whole task."""
    return timedelta(seconds=settings.TASK_SECONDS + 90)


def queue_health() -> QueueHealth:
    heartbeat = Milestone.last(HEARTBEAT)
    alive = heartbeat is not None and timezone.now() - heartbeat < longest_silence()
    return QueueHealth(alive, heartbeat, waiting_tasks())


@require_safe
@never_cache
def healthz(request: HttpRequest) -> JsonResponse:
    """A dead queue is still a 200: the site goes on serving, so a balancer should keep it."""
    try:
        queue, runway = queue_health(), runway_days()
    except Error:
        return JsonResponse({"status": "down", "database": False}, status=503)
    status = "ok" if queue.alive else "degraded"
    return JsonResponse(
        {"status": status, "database": True, "queue": asdict(queue), "runway_days": runway}
    )
