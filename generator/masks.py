"""The ways to read a subject as black and white."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import ndimage

from generator.cells import (
    Field,
    Mask,
    bounds,
    box_of,
    count,
    edge,
    grown,
    longer_side,
    overlap,
    shrunk,
    within,
)
from generator.ground import LUMINANCE, colour_distance, main_colour, otsu
from generator.limits import Box
from generator.subject import Subject, main_parts

SYMMETRIC = 0.93
ALIKE = 0.95
DISTINCT_COLOUR = 60.0
COLOUR_EDGE = 45.0


@dataclass(frozen=True)
class Stencil:
    """One reading of the subject, cropped to its content."""

    name: str
    box: Box
    body: Mask
    carving: Mask | None = None  # left empty inside the body, except for a rim
    rim: int = 0  # in cells
    fidelity: float = 1.0  # the likeness that a perfect copy of this stencil would have

    @cached_property
    def depth(self) -> Field:
        """Pixels from the nearest outside."""
        inside = ndimage.distance_transform_edt(np.pad(self.body, 1))
        return np.asarray(inside[1:-1, 1:-1], np.float32)

    def at(self, size: int) -> Mask:
        """What a grid of `size` should show. A rim is as thick as its cells, so this varies."""
        if self.carving is None:
            return self.body
        cell = longer_side(self.body) / size
        return self.body & ~(self.carving & (self.depth > self.rim * cell))


def symmetry(mask: Mask) -> tuple[bool, bool]:
    """Whether top mirrors bottom, and whether left mirrors right."""
    return _mirrors(mask, mask[::-1]), _mirrors(mask, mask[:, ::-1])


def _mirrors(mask: Mask, mirrored: Mask) -> bool:
    # Slivers along the edges are rounding. A patch is a feature, such as one winking eye.
    patches = count(shrunk(mask ^ mirrored, 2))
    alike = overlap(mask, mirrored)
    return alike > 0.965 or (alike > SYMMETRIC - 0.1 and patches < 0.001 * count(mask))


def stencils(subject: Subject) -> list[Stencil]:
    """Every reading that differs from those before it. The plain silhouette comes first."""
    body = subject.body
    solid: Mask = ndimage.binary_fill_holes(body)
    readings: list[tuple[str, Mask, Mask | None]] = [
        ("transparency" if subject.ground.transparent else "colour distance", body, None)
    ]
    lines = _colour_edges(subject)
    if not subject.ground.transparent:
        strong = subject.distance > otsu(subject.distance)[0]
        readings.append(("strong colour distance", main_parts(strong & body), None))
    if lines.any():
        readings += _colour_readings(subject, solid, lines)
    if count(shrunk(body, max(body.shape) // 40)) < 0.15 * count(body):  # line art
        readings.append(("filled", solid, None))
        readings.append(("filled and carved", solid, _thickened(body & shrunk(solid, 12))))
    return _distinct(subject, readings, lines)


def outlined(stencil: Stencil) -> Stencil:
    """Less ink and more blocks a line make a harder puzzle. One cell thick is rarely fair."""
    return Stencil(stencil.name, stencil.box, stencil.body, stencil.body, 2, stencil.fidelity)


def _colour_edges(subject: Subject) -> Mask:
    """Where colours meet inside the subject."""
    colours = subject.colours
    steps = np.zeros(subject.body.shape, bool)
    steps[1:-1] |= colour_distance(colours[2:], colours[:-2]) > COLOUR_EDGE
    steps[:, 1:-1] |= colour_distance(colours[:, 2:], colours[:, :-2]) > COLOUR_EDGE
    lines = steps & shrunk(subject.body, 4)
    return lines if count(lines) > 0.04 * count(edge(subject.body)) else np.zeros_like(lines)


def _colour_readings(
    subject: Subject, solid: Mask, lines: Mask
) -> list[tuple[str, Mask, Mask | None]]:
    body, colours = subject.body, subject.colours
    inner = shrunk(body, 2)
    core = shrunk(body, max(body.shape) // 25)
    main = main_colour(colours[core if count(core) > 0.2 * count(body) else inner][::5])
    apart = colour_distance(colours, main)
    far = max(DISTINCT_COLOUR, otsu(apart[inner])[0])
    lightness = colours @ LUMINANCE
    light = lightness > otsu(lightness[inner])[0]
    return [
        ("carved", body, _thickened(inner & (apart > far))),
        ("finely carved", body, _thickened(inner & (apart > DISTINCT_COLOUR))),
        ("luminance", main_parts(body & ~light), None),
        ("rimmed luminance", body, body & light),
    ]


def _thickened(marks: Mask) -> Mask:
    """Widen lines and dots that would slip between the cells, and leave broad patches alone."""
    marks = grown(shrunk(marks))
    reach = max(1, max(marks.shape) // 55)
    thin = marks & ~grown(shrunk(marks, reach), 2 * reach)
    return marks | grown(shrunk(thin), 4)


def _distinct(
    subject: Subject, readings: list[tuple[str, Mask, Mask | None]], lines: Mask
) -> list[Stencil]:
    kept: list[Stencil] = []
    looks: list[Mask] = []
    for name, body, carving in readings:
        look = body if carving is None else body & ~(carving & shrunk(body, max(body.shape) // 20))
        if not look.any() or any(_same(look, other) for other in looks):
            continue
        looks.append(look)
        window = bounds(body)
        kept.append(
            Stencil(
                name,
                within(subject.box, box_of(body)),
                body[window],
                None if carving is None else carving[window],
                rim=0 if carving is None else 1,
                fidelity=_fidelity(subject.body, lines, body, look),
            )
        )
    return kept


def _same(look: Mask, other: Mask) -> bool:
    return count(shrunk(look ^ other, 2)) < 0.002 * count(look)


def _fidelity(subject: Mask, lines: Mask, body: Mask, look: Mask) -> float:
    """How much of the subject's outline, and of the lines inside it, a reading keeps."""
    reach = max(subject.shape) // 36
    near = grown(edge(look), reach)
    outer = edge(ndimage.binary_fill_holes(subject))
    outline = count(outer & grown(edge(body), reach // 2)) / count(outer)
    inner = (lines | edge(subject)) & ~grown(outer, 2 * reach)
    # Even a little inner detail, such as two eyes, is much of what makes a picture.
    weight = 0.3 * math.sqrt(min(1.0, 2 * count(inner) / count(outer)))
    missed = count(inner & ~near) / max(1, count(inner))
    return outline * (1 - weight * missed)
