"""Clues in; verdicts, hints and grades out."""
