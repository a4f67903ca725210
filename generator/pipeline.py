"""One picture, from bytes to ranked fair grids."""

from collections import Counter
from collections.abc import Iterator

from generator import ranking, screening
from generator.cells import count
from generator.drafts import Draft, drafts
from generator.limits import Box
from generator.masks import Stencil, outlined, stencils
from generator.preview import preview_png
from generator.proving import Prover
from generator.reading import read_picture
from generator.results import Conversion
from generator.subject import Subject, find_subject

MOST_STENCILS = 4
SMALLEST_VARIANT = 15  # below this, a frame or a two-cell outline leaves no room for the picture


def run(data: bytes, sizes: tuple[int, ...], crop: Box, force: bool) -> Conversion:
    preview, subject, notes = _look(data, crop)
    scores = screening.score(subject, max(sizes))
    if not subject.body.any():
        return Conversion(refused=screening.BLANK, scores=scores, preview=preview)
    if reason := screening.refusal(scores, max(sizes)):
        if not force:
            return Conversion(refused=reason, scores=scores, preview=preview)
        notes = [*notes, "The picture was refused, and converted all the same."]

    prover = Prover()
    for batch in _batches(stencils(subject), sizes):
        prover.take(batch)
    candidates = ranking.offers(prover.fair, notes)
    set_aside = ranking.set_aside(prover.guessing, notes)
    dropped = prover.dropped + Counter(
        {
            "outranked": len(prover.fair) - len(candidates),
            "needs guessing": len(prover.guessing) - len(set_aside),
        }
    )
    return Conversion(
        refused=None if candidates else _why_nothing(dropped),
        scores=scores,
        candidates=candidates,
        set_aside=set_aside,
        dropped=dict(sorted(dropped.items())),
        preview=preview,
    )


def _look(data: bytes, crop: Box) -> tuple[bytes, Subject, list[str]]:
    """All that needs the decoded picture, so that its memory is free before solving starts."""
    picture = read_picture(data)
    return preview_png(picture), find_subject(picture, crop), picture.warnings


def _batches(readings: list[Stencil], sizes: tuple[int, ...]) -> Iterator[list[Draft]]:
    silhouette, *others = readings
    others = sorted(others, key=lambda stencil: -stencil.fidelity)[: MOST_STENCILS - 1]
    best = max(readings, key=lambda stencil: stencil.fidelity)
    outline = outlined(silhouette)
    for size in sizes:
        yield drafts(silhouette, size, "plain", tries=4 if others else 6)
        for stencil in others:
            yield drafts(stencil, size, "plain", tries=3)
        if size >= SMALLEST_VARIANT:
            yield drafts(best, size, "inverted", tries=1)
            if count(outline.at(size)) < 0.85 * count(silhouette.body):
                yield drafts(outline, size, "outline", tries=2)


def _why_nothing(dropped: Counter[str]) -> str:
    if not dropped or dropped["featureless"] > dropped.total() / 2:
        return screening.FEATURELESS
    return screening.NOTHING_FAIR
