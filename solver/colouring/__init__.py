"""Graph colouring: no edge joins two vertices of one colour. See docs/side-puzzles.md."""

from solver.colouring.api import Completion, complete, exact, greedy

__all__ = ["Completion", "complete", "exact", "greedy"]
