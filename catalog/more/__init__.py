"""The side puzzles at /more/: Frog Leap, a daily map and a daily Sudoku (docs/side-puzzles.md)."""
