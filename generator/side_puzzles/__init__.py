"""Makes maps and Sudokus that deduction finishes. See docs/side-puzzles.md."""
