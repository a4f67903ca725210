"""Lay a grid over a stencil so that the shape's edges fall on the lines between cells."""

import itertools
import math
from dataclasses import dataclass

import numpy as np

from generator.cells import Field, Mask
from generator.likeness import SAMPLES, Target
from generator.limits import Box

OVERHANGS = (0.0, -0.2, 0.2, -0.4, 0.4)  # cells by which a side of the grid may pass the shape
MOST_STRETCH = 0.11


@dataclass(frozen=True)
class Span:
    """One axis of a grid: `cells` equal steps from `start` to `stop`, in pixels."""

    cells: int
    start: float
    stop: float

    @property
    def step(self) -> float:
        return (self.stop - self.start) / self.cells


@dataclass(frozen=True)
class Placement:
    rows: Span
    columns: Span
    target: Target
    box: Box  # in fractions of the stencil


def placements(mask: Mask, size: int, mirrored: tuple[bool, bool], most: int) -> list[Placement]:
    """The `most` placements that leave the fewest cells half covered."""
    height, width = mask.shape
    cell = max(height, width) / size
    downs = _spans(height, cell, size, mirrored[0], longer=height >= width)
    acrosses = _spans(width, cell, size, mirrored[1], longer=height < width)
    # One product gives the coverage of every cell under every pair of spans.
    coverage = _weights(downs, height) @ mask.astype(np.float32) @ _weights(acrosses, width).T
    row_starts, column_starts = _starts(downs), _starts(acrosses)

    def totals(values: Field) -> Field:
        return np.add.reduceat(np.add.reduceat(values, column_starts, axis=1), row_starts, axis=0)

    areas = np.outer([span.step for span in downs], [span.step for span in acrosses])
    cut_off = mask.sum() - totals(coverage) * areas
    error = (totals(np.minimum(coverage, 1 - coverage)) * areas + cut_off) / mask.sum()
    shapes = np.divide.outer([span.cells for span in downs], [span.cells for span in acrosses])
    stretch = np.abs(np.log(shapes * width / height))
    error += 0.15 * stretch + (stretch > max(MOST_STRETCH, stretch.min()))
    # A side that would stay empty makes the grid smaller than it was meant to be.
    for ends in (0, 1):
        rows = row_starts + ends * (np.array([span.cells for span in downs]) - 1)
        columns = column_starts + ends * (np.array([span.cells for span in acrosses]) - 1)
        error += 0.2 * (np.maximum.reduceat(coverage[rows], column_starts, axis=1) < 0.45)
        error += 0.2 * (np.maximum.reduceat(coverage[:, columns], row_starts, axis=0) < 0.45)

    found = []
    for best in np.argsort(error, axis=None, kind="stable")[:most]:
        row, column = divmod(int(best), len(acrosses))
        down, across = downs[row], acrosses[column]
        covered = coverage[row_starts[row] :, column_starts[column] :][: down.cells, : across.cells]
        target = Target(
            _sampled(mask, down, across), _evened(covered, mirrored), float(stretch[row, column])
        )
        box = across.start / width, down.start / height, across.stop / width, down.stop / height
        found.append(Placement(down, across, target, box))
    return found


def coverage_of(mask: Mask, rows: Span, columns: Span, mirrored: tuple[bool, bool]) -> Field:
    height, width = mask.shape
    covered = _weights([rows], height) @ mask.astype(np.float32) @ _weights([columns], width).T
    return _evened(covered, mirrored)


def _spans(length: int, cell: float, size: int, mirrored: bool, *, longer: bool) -> list[Span]:
    exact = length / cell
    counts = {size}
    if not longer:
        near = (math.floor(exact), math.ceil(exact), round(exact) - 1, round(exact) + 1)
        counts = {min(size, max(1, cells)) for cells in near[: 4 if mirrored else 2]}
    ends = list(zip(OVERHANGS, OVERHANGS, strict=True))
    if not mirrored:
        ends = list(itertools.product(OVERHANGS, OVERHANGS))
    return [
        Span(cells, -before * length / cells, length + after * length / cells)
        for cells in sorted(counts)
        for before, after in ends
    ]


def _starts(spans: list[Span]) -> np.ndarray:
    return np.cumsum([0] + [span.cells for span in spans[:-1]])


def _weights(spans: list[Span], length: int) -> Field:
    """A row for each cell of each span, holding the share of the cell that each pixel makes up."""
    starts = np.concatenate([span.start + np.arange(span.cells) * span.step for span in spans])
    steps = np.concatenate([np.full(span.cells, span.step) for span in spans])
    lows, sizes = starts.astype(np.float32)[:, None], steps.astype(np.float32)[:, None]
    pixels = np.arange(length, dtype=np.float32)
    shared = np.minimum(lows + sizes, pixels + 1) - np.maximum(lows, pixels)
    weights: Field = shared.clip(min=0) / sizes
    return weights


def _evened(coverage: Field, mirrored: tuple[bool, bool]) -> Field:
    for axis in (0, 1):
        if mirrored[axis]:
            coverage = (coverage + np.flip(coverage, axis)) / 2
    return coverage.copy()


def _sampled(mask: Mask, rows: Span, columns: Span) -> Mask:
    def points(span: Span, length: int) -> tuple[np.ndarray, Mask]:
        steps = (np.arange(-SAMPLES, (span.cells + 1) * SAMPLES) + 0.5) / SAMPLES
        pixels = np.floor(span.start + steps * span.step).astype(int)
        return pixels.clip(0, length - 1), (pixels >= 0) & (pixels < length)

    down, down_inside = points(rows, mask.shape[0])
    across, across_inside = points(columns, mask.shape[1])
    sampled: Mask = mask[down][:, across] & down_inside[:, None] & across_inside
    return sampled
