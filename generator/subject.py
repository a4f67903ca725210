"""Find the subject in a picture, and look at it closely."""

from dataclasses import dataclass

import numpy as np
from scipy import ndimage

from generator.cells import Field, Mask, bounds, box_of, count, edge, within
from generator.ground import Ground, colour_distance, find_ground, main_colour, otsu
from generator.limits import Box
from generator.reading import Picture
from generator.regions import main_parts

OVERVIEW_SIDE = 400
CLOSE_UP_SIDE = 320


@dataclass(frozen=True)
class Subject:
    box: Box  # the part of the picture that the arrays show
    ground: Ground
    colours: Field
    distance: Field  # from the ground
    body: Mask


def find_subject(picture: Picture, crop: Box) -> Subject:
    overview = _overview(picture, crop)
    for _ in range(2):
        inner = _inside_frame(overview)
        if inner is None:
            break
        framed = _overview(picture, within(overview.box, inner))
        if not framed.body.any():
            break
        overview = framed
    if not overview.body.any():
        return overview
    left, top, right, bottom = box_of(overview.body)
    across, down = (3 / side for side in overview.body.shape[::-1])
    roomy = max(0, left - across), max(0, top - down), min(1, right + across), min(1, bottom + down)
    box = within(overview.box, roomy)
    return _subject(_pixels(picture, box, CLOSE_UP_SIDE), box, overview.ground)


def _pixels(picture: Picture, box: Box, side: int) -> Field:
    return np.asarray(picture.view(box, side), np.float32)


def _overview(picture: Picture, box: Box) -> Subject:
    pixels = _pixels(picture, box, OVERVIEW_SIDE)
    return _subject(pixels, box, find_ground(pixels, box))


def _subject(pixels: Field, box: Box, ground: Ground) -> Subject:
    distance = ground.distance(pixels, box)
    body = ground.subject(distance)
    if not ground.transparent and body.any() and _fades_out(body, distance):
        body = distance > otsu(distance)[0]
    return Subject(box, ground, pixels[..., :3], distance, main_parts(body))


def _fades_out(body: Mask, distance: Field) -> bool:
    """True where the outline is a shadow's or a glow's: the picture goes on darkening inside it."""
    outline = edge(body)
    high = ndimage.maximum_filter(distance, 5)[outline]
    low = ndimage.minimum_filter(distance, 5)[outline]
    return float(np.mean(low > 0.4 * high)) > 0.3


def _inside_frame(subject: Subject) -> Box | None:
    """Where the 'subject' is only a card, a frame or a matted photo, the part inside its edge."""
    window = bounds(subject.body)
    body = subject.body[window]
    if min(body.shape) < 40:
        return None
    inset = 2
    sides = body[inset], body[-1 - inset], body[:, inset], body[:, -1 - inset]
    if min(side.mean() for side in sides) < 0.96:
        return None
    colours = subject.colours[window][body][::7]
    one_colour = np.mean(colour_distance(colours, main_colour(colours)) < 60) > 0.97
    if one_colour and (subject.ground.transparent or count(body) < 0.5 * body.size):
        return None  # a square icon, whose frame is part of the drawing
    height, width = subject.body.shape
    rows, columns = window
    inset += 2
    return (
        (columns.start + inset) / width,
        (rows.start + inset) / height,
        (columns.stop - inset) / width,
        (rows.stop - inset) / height,
    )
