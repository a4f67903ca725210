"""The only code that changes a candidate's cells or its review.

`seen` is the candidate's `version` as the editor saw it. Each change is one conditional UPDATE,
since an unlocked read-modify-write loses updates on PostgreSQL.
"""

from typing import Any

from django.contrib.auth.models import User
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

import solver
from catalog import history
from catalog.errors import Conflict, Refusal
from catalog.models import Candidate, Puzzle, to_cells

UNREVIEWED = {
    "review": Candidate.Review.PENDING,
    "reviewed_cells": "",
    "reviewer": None,
    "reviewed_at": None,
    "rejection": "",
}


def judge(grid: list[str], *, time_limit: float) -> dict[str, str]:
    """A candidate's cells with their verdict. Call it outside any transaction."""
    verdict = solver.check_grid(grid, time_limit=time_limit)
    return {
        "cells": to_cells(grid),
        "judged_cells": to_cells(grid),
        "solutions": verdict.solutions,
        "tier": verdict.tier or "",
        "difficulty": solver.grade(grid).difficulty if verdict.fair else "",
    }


def approve(candidate: Candidate, editor: User, *, seen: str) -> None:
    _require_current(candidate, seen)
    if not candidate.fair:
        raise Refusal(_("Only a grid that logic alone solves can be approved."))
    if "#" not in candidate.cells:
        raise Refusal(_("A blank grid cannot be approved."))
    if candidate.review != Candidate.Review.APPROVED:
        decision = _decision(candidate, editor, Candidate.Review.APPROVED)
        _change(candidate, editor, "Approved.", decision)


def reject(candidate: Candidate, editor: User, *, seen: str, reason: str = "") -> None:
    _require_current(candidate, seen)
    decision = _decision(candidate, editor, Candidate.Review.REJECTED)
    message = f"Rejected: {reason}" if reason else "Rejected."
    _change(candidate, editor, message, decision | {"rejection": reason[:200]})


def reopen(candidate: Candidate, editor: User, *, seen: str) -> None:
    _require_current(candidate, seen)
    _change(candidate, editor, "Review undone.", UNREVIEWED)


def edit(
    candidate: Candidate, editor: User, grid: list[str], *, seen: str, time_limit: float = 1.0
) -> None:
    """Replace the cells, which voids any review."""
    _require_current(candidate, seen)
    if grid != candidate.grid:
        fields = UNREVIEWED | judge(grid, time_limit=time_limit) | {"edited": True, "warnings": []}
        _change(candidate, editor, "Edited the grid.", fields)


def _decision(candidate: Candidate, editor: User, review: str) -> dict[str, Any]:
    return UNREVIEWED | {
        "review": review,
        "reviewed_cells": candidate.cells,
        "reviewer": editor,
        "reviewed_at": timezone.now(),
    }


def _conflict() -> Conflict:
    return Conflict(_("Someone else has changed this candidate since you opened it."))


def _require_current(candidate: Candidate, seen: str) -> None:
    if seen != candidate.version:
        raise _conflict()


def _change(candidate: Candidate, editor: User, message: str, fields: dict[str, Any]) -> None:
    with transaction.atomic():
        unchanged = Candidate.objects.filter(
            pk=candidate.pk, cells=candidate.cells, review=candidate.review
        )
        if not unchanged.update(**fields):
            raise _conflict()
        puzzle = Puzzle.objects.filter(candidate=candidate)
        if puzzle.upcoming().delete()[0]:
            message += " Its puzzle was taken off the schedule."
        if puzzle.exists():
            raise Refusal(_("This grid has been released, so it is fixed. It can be withdrawn."))
        history.record(editor, candidate, message)
    candidate.refresh_from_db()
