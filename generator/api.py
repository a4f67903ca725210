"""The public functions. Each loads its libraries on first use: every command imports this."""

from collections.abc import Iterable, Sequence

from generator.limits import checked_crop, checked_sizes
from generator.results import Conversion


def convert(
    data: bytes,
    *,
    sizes: Iterable[int] | None = None,
    crop: Iterable[float] | None = None,
    force: bool = False,
) -> Conversion:
    """Turn a picture into fair grids whose longer side is one of `sizes`.

    `crop` is left, top, right and bottom as fractions of the upright picture. `force` overrides a
    refusal. Raises ImageError if the file cannot be read. This runs in the caller's process with
    no time or memory limit: give files from other people to a `Converter`.
    """
    from generator.pipeline import run

    return run(bytes(data), checked_sizes(sizes), checked_crop(crop), force)


def draw_grid(grid: Sequence[str], *, cell: int = 12) -> bytes:
    """A PNG of the grid, black on white, with `cell` pixels to a cell."""
    from generator.drawing import grid_image, png_bytes

    return png_bytes(grid_image(grid, cell))


def draw_sheet(entries: Sequence[tuple[str, Conversion | str]]) -> bytes:
    """A PNG with a strip for each name: its source and first candidates, or its error message."""
    from generator.sheet import sheet_png

    return sheet_png(entries)
