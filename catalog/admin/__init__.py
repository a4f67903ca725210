"""The editorial desk: a module for each model's pages and each screen. See docs/editing.md."""

from catalog.admin import candidates, operations, packs, pictures, puzzles
from catalog.more import admin as side_puzzles  # noqa: F401 (importing it registers its pages)

__all__ = ["candidates", "operations", "packs", "pictures", "puzzles"]
