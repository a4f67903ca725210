"""The only code that makes a puzzle, or changes whether and when it is public."""

from datetime import date

from django.conf import settings
from django.contrib.auth.models import User
from django.db import IntegrityError, transaction
from django.utils import timezone
from django.utils.translation import gettext as _

import solver
from catalog import history
from catalog.errors import Conflict, Refusal
from catalog.models import Candidate, Daily, Puzzle

PROOF_SECONDS = 10


def publish(
    candidate: Candidate,
    day: date,
    *,
    daily: bool = True,
    editor: User | None = None,
    sample: bool = False,
) -> Puzzle:
    """Copy an approved candidate into a puzzle that is public from `day`. Raises Refusal.

    Without an `editor` the schedule is acting. A `sample` is unreviewed, and for the demo only.
    """
    today = timezone.localdate()
    if sample and not settings.DEMO:
        raise Refusal(_("Unreviewed samples exist only in the demo."))
    if day < today and not sample:
        raise Refusal(_("A puzzle cannot be given a date in the past."))
    review = Candidate.Review.PENDING if sample else Candidate.Review.APPROVED
    if candidate.review != review:
        raise Refusal(_("Only a candidate that a person has approved can be published."))
    # The stored verdict is not trusted: this proof is the one that the public relies on.
    if not solver.check_grid(candidate.grid, time_limit=PROOF_SECONDS).fair:
        raise Refusal(_("The solver could not prove that logic alone solves this grid."))

    try:
        with transaction.atomic():
            # This write changes nothing, but holds the row against an edit until we commit.
            proven = Candidate.objects.filter(pk=candidate.pk, cells=candidate.cells, review=review)
            if not proven.update(review=review):
                raise Conflict(_("This candidate was changed while it was being published."))
            puzzle = _copy(proven.select_related("source").get(), day, sample)
            if daily:
                late = day == today and editor is None and not sample
                Daily.objects.create(puzzle=puzzle, date=day, pinned=bool(editor), filled_late=late)
            if editor:
                history.record(editor, candidate, f"Published for {day}.")
    except IntegrityError:
        raise Conflict(_("That date has a puzzle already, or this candidate a date.")) from None
    return puzzle


def take_back(puzzle: Puzzle, editor: User) -> None:
    """Return a puzzle to the reserve, before its date."""
    with transaction.atomic():
        if not Puzzle.objects.upcoming().filter(pk=puzzle.pk).delete()[0]:
            raise Conflict(_("This puzzle has been released or taken back already."))
        history.record(editor, puzzle.candidate, f"Taken off {puzzle.release_date}.")


def withdraw(puzzle: Puzzle, editor: User) -> None:
    """Hide a released puzzle. It keeps its date, so that no other day moves."""
    if not puzzle.released:
        raise Refusal(_("This puzzle is not out yet: take it back instead."))
    with transaction.atomic():
        shown = Puzzle.objects.filter(pk=puzzle.pk, withdrawn_at=None)
        if shown.update(withdrawn_at=timezone.now()):
            history.record(editor, puzzle, "Withdrawn.")


def _copy(candidate: Candidate, day: date, sample: bool) -> Puzzle:
    source = candidate.source
    return Puzzle.objects.create(
        candidate=candidate,
        cells=candidate.cells,
        difficulty=candidate.difficulty,
        pack_id=source.pack_id,
        title=source.title,
        credit=source.credit,
        origin=source.origin,
        release_date=day,
        sample=sample,
    )
