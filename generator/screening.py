"""Predict, before any solving, whether a picture can survive the grid."""

import numpy as np

from generator.cells import Mask, bounds, count, overlap, perimeter
from generator.ground import otsu
from generator.subject import Subject

PLAIN_BORDER = 0.85
SEPARABLE = 0.55
TWO_TONE = 0.9
MOST_DETAIL = 1.1

BLANK = "The picture is blank: nothing stands out from its background. Check the file or the crop."
BUSY = (
    "This is a busy scene, not one subject on a plain background. "
    "Crop to the subject, remove its background, or choose an icon or a silhouette."
)
MURKY = (
    "The picture does not split cleanly into subject and background. "
    "Raise its contrast, remove its background, or choose an icon or a silhouette."
)
DETAILED = (
    "The picture has more fine detail than a grid of {size} cells a side can show. "
    "Try a larger size, crop to one part, or choose a bolder picture."
)
FEATURELESS = (
    "The picture comes out as a featureless block. "
    "Crop to a part with a telling outline, or choose another picture."
)
NOTHING_FAIR = (
    "No grid both looks like the picture and can be solved without guessing. "
    "Try other sizes, or a bolder picture with fewer thin lines."
)


def score(subject: Subject, size: int) -> dict[str, float]:
    body = subject.body[bounds(subject.body)]
    cell = max(body.shape) / size
    # Colours inside the subject are all one tone, however they differ from each other.
    ceiling = np.percentile(subject.distance[subject.body], 25) if body.any() else 0
    scores = {
        "separability": otsu(np.minimum(subject.distance, ceiling))[1],
        "two_tone": otsu(subject.distance)[1],
        "plain_border": subject.ground.plainness,
        # The length of the outline, in cells, for each cell of the largest grid.
        "detail": perimeter(body) * cell / body.size,
    }
    return {name: round(float(value), 3) for name, value in scores.items()}


def refusal(scores: dict[str, float], size: int) -> str | None:
    # A silhouette may run off the edge, if it is flat ink on flat paper.
    cut_off = scores["two_tone"] >= TWO_TONE and scores["plain_border"] >= 0.45
    if scores["plain_border"] < PLAIN_BORDER and not cut_off:
        return BUSY
    if scores["separability"] < SEPARABLE:
        return MURKY
    if scores["detail"] > MOST_DETAIL:
        return DETAILED.format(size=size)
    return None


def is_featureless(cells: Mask) -> bool:
    """True for a slab, a disc or a bar, give or take a few cells."""
    cells = cells[bounds(cells)]
    height, width = cells.shape
    if min(height, width) < 3 or not cells.any():
        return True
    down = np.linspace(-1, 1, 2 * height + 1)[1::2, None]
    across = np.linspace(-1, 1, 2 * width + 1)[None, 1::2]
    plainness = max(count(cells) / cells.size, overlap(cells, down**2 + across**2 <= 1))
    blocks_a_line = perimeter(cells) / 2 / (height + width)
    return plainness >= 0.9 or (plainness >= 0.78 and blocks_a_line < 1.18)
