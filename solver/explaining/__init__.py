"""Solving as a person does: one named deduction at a time, each with its argument."""
