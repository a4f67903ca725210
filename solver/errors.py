class PuzzleError(ValueError):
    """Clues, a grid or a file that cannot be used. The message is written for people."""
