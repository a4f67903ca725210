"""Chooses which approved candidate comes out on which day."""

import logging
from datetime import date, timedelta

from django.db.models import Case, Exists, OuterRef, Value, When
from django.utils import timezone

from catalog.errors import Conflict, Refusal
from catalog.models import Candidate, Daily, Level, Puzzle
from catalog.models.candidates import CandidateQuerySet
from catalog.publishing import publish

logger = logging.getLogger(__name__)

DAYS_AHEAD = 14
WEEK = [Level.EASY] * 2 + [Level.MEDIUM] * 3 + [Level.HARD] * 2  # from Monday


def fill_schedule() -> int:
    """Give each open date from today on a puzzle from the reserve. Safe to run twice at once."""
    today = timezone.localdate()
    days = open_days(today, today + timedelta(DAYS_AHEAD))
    return sum(fill_day(day, Candidate.objects.reserve()) for day in days)


def open_days(first: date, last: date) -> list[date]:
    taken = set(Daily.objects.filter(date__range=(first, last)).values_list("date", flat=True))
    days = (first + timedelta(offset) for offset in range((last - first).days + 1))
    return [day for day in days if day not in taken]


def fill_day(day: date, pool: CandidateQuerySet, *, sample: bool = False) -> bool:
    while candidate := _best_first(pool, day).first():
        try:
            publish(candidate, day, sample=sample)
        except Conflict:
            if Daily.objects.filter(date=day).exists():
                return False
        except Refusal as refusal:
            logger.error("Candidate %s was passed over: %s", candidate.pk, refusal)
        else:
            return True
        pool = pool.exclude(pk=candidate.pk)
    return False


def runway_days() -> int:
    """How many days after today have a puzzle, without a gap."""
    today = timezone.localdate()
    dates = Daily.objects.filter(date__gt=today).order_by("date").values_list("date", flat=True)
    return sum(day == today + timedelta(count) for count, day in enumerate(dates, 1))


def _best_first(pool: CandidateQuerySet, day: date) -> CandidateQuerySet:
    """A picture not used before, then the nearest level, then a change of theme."""
    levels = list(Level)
    wanted = levels.index(WEEK[day.weekday()])
    distances = [When(difficulty=level, then=abs(n - wanted)) for n, level in enumerate(levels)]
    neighbours = Puzzle.objects.filter(daily__date__in=[day - timedelta(1), day + timedelta(1)])
    return pool.order_by(
        Exists(Puzzle.objects.filter(candidate__source=OuterRef("source"))).asc(),
        Case(*distances, default=Value(len(levels))),
        Exists(neighbours.filter(pack=OuterRef("source__pack"))).asc(),
        "reviewed_at",
        "rank",
        "pk",
    )
