"""Chooses which approved candidate comes out on which day."""

import logging
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from datetime import date, timedelta

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Case, Count, Exists, OuterRef, Value, When
from django.utils import timezone

from catalog import history
from catalog.errors import Conflict, Refusal
from catalog.models import Candidate, Daily, Level, Puzzle, Weekday
from catalog.models.candidates import CandidateQuerySet
from catalog.models.puzzles import PuzzleQuerySet
from catalog.publishing import publish, take_back

logger = logging.getLogger(__name__)

DAYS_AHEAD = 14
DEFAULT_WEEK = [Level.EASY] * 2 + [Level.MEDIUM] * 3 + [Level.HARD] * 2  # from Monday


def fill_schedule() -> int:
    """Give each open date from today on a puzzle from the reserve. Safe to run twice at once."""
    today = timezone.localdate()
    days = open_days(today, today + timedelta(DAYS_AHEAD))
    return sum(fill_day(day, Candidate.objects.reserve()) for day in days)


def fill_through(last: date, editor: User) -> int:
    """Fill further ahead than the schedule does, until `last` or the end of the reserve."""
    filled = []
    for day in open_days(timezone.localdate(), last):
        if fill_day(day, Candidate.objects.reserve()):
            filled.append(day)
        elif not Candidate.objects.reserve().exists():
            break
    for puzzle in Puzzle.objects.filter(daily__date__in=filled).select_related("candidate__source"):
        history.record(editor, puzzle.candidate, f"Scheduled for {puzzle.release_date}.")
    return len(filled)


def plan_again(editor: User) -> int:
    """Choose anew for each unpinned day, since the reserve or the pattern may have changed."""
    puzzles = list(_unpinned().select_related("candidate__source"))
    for puzzle in puzzles:
        with suppress(Conflict):  # someone else has just moved it
            take_back(puzzle, editor, for_good=False)
    return fill_through(puzzles[0].release_date, editor) if puzzles else 0


def stand_ins() -> dict[date, str]:
    """The coming days that the schedule filled for want of their own level, and with which."""
    pattern = week_pattern()
    chosen = _unpinned().values_list("release_date", "difficulty")
    return {day: level for day, level in chosen if level != pattern[day.weekday()]}


def replaceable_stand_ins() -> int:
    """For how many of those days the reserve now has the right level."""
    pattern = week_pattern()
    wanted = Counter[str](pattern[day.weekday()] for day in stand_ins())
    return (wanted & count_by_level(Candidate.objects.reserve())).total()


def count_by_level(pool: CandidateQuerySet) -> Counter[str]:
    return Counter(dict(pool.values_list("difficulty").annotate(Count("pk"))))


def week_pattern() -> list[Level]:
    """The level wanted on each day, from Monday."""
    chosen = dict(Weekday.objects.values_list("number", "level"))
    return [Level(chosen.get(number, level)) for number, level in enumerate(DEFAULT_WEEK)]


@transaction.atomic
def set_week_pattern(levels: Sequence[str], editor: User) -> None:
    for number, (old, new) in enumerate(zip(week_pattern(), levels, strict=True)):
        if new != old:
            weekday = Weekday.objects.update_or_create(number=number, defaults={"level": new})[0]
            history.record(editor, weekday, f"Changed from {old} to {new}.")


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


def _unpinned() -> PuzzleQuerySet:
    return Puzzle.objects.upcoming().dailies().filter(daily__pinned=False, sample=False)


def _best_first(pool: CandidateQuerySet, day: date) -> CandidateQuerySet:
    """A picture not used before, then the nearest level, then a change of theme.

    Of two levels that are equally near, the scarcer is saved for its own days. A candidate that
    an editor took off a day never returns to it, and waits behind its equals.
    """
    levels = list(Level)
    wanted = levels.index(week_pattern()[day.weekday()])
    distances = [When(difficulty=level, then=abs(n - wanted)) for n, level in enumerate(levels)]
    plenty = [When(difficulty=level, then=count) for level, count in count_by_level(pool).items()]
    neighbours = Puzzle.objects.filter(daily__date__in=[day - timedelta(1), day + timedelta(1)])
    return pool.exclude(taken_off=day).order_by(
        Exists(Puzzle.objects.filter(candidate__source=OuterRef("source"))).asc(),
        Case(*distances, default=Value(len(levels))),
        Exists(neighbours.filter(pack=OuterRef("source__pack"))).asc(),
        Case(*plenty, default=Value(0)).desc(),
        Case(When(taken_off=None, then=0), default=1),
        "reviewed_at",
        "rank",
        "pk",
    )
