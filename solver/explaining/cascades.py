"""A whole solve, easiest step first, and how far each kind of reasoning gets."""

import math
from collections.abc import Iterator

from solver.engine import engine
from solver.explaining.chains import shortest_refutation
from solver.explaining.hints import certain_cells
from solver.explaining.sheet import Mark, Sheet, with_mark
from solver.explaining.steps import FixedPoints, Step
from solver.explaining.techniques import CONTRADICTION, Deduction, apply, easiest
from solver.grids import UNKNOWN, Clue, Clues, clean_clues

OVERLAP = ("empty_line", "exact_fit", "simple_overlap")


def cascade(rows: Clues, columns: Clues) -> list[Step]:
    """The steps that hints give from a blank grid. They stop where logic does."""
    sheet = _blank_sheet(rows, columns)
    steps: list[Step] = []
    # For each line, the steps that marked it and where.
    history: list[list[tuple[int, int]]] = [[] for _ in sheet.lines]

    def record(step: Step) -> None:
        for cell in step.cells:
            history[cell.row].append((len(steps), cell.column))
            history[sheet.height + cell.column].append((len(steps), cell.row))
        steps.append(step)

    while True:
        for line, (_, technique, finding) in line_steps(sheet):
            marks = finding.states()
            opener = _opener(technique, sheet.clues[line], sheet.lines[line], marks, history[line])
            text = sheet.sentence(line, finding.text)
            record(Step(sheet.name(line), sheet.cells(line, marks), technique, text, opener))
        if (refutation := shortest_refutation(sheet)) is None:
            return steps
        cell, text, chain = refutation
        used = [step.line.index + sheet.height * (step.line.axis == "column") for step in chain]
        opener = max((history[line][-1][0] for line in used if history[line]), default=None)
        record(Step(sheet.name(cell.row), (cell,), CONTRADICTION, text, opener))
        sheet.mark(cell.row, [(cell.column, cell.state)])


def line_steps(sheet: Sheet) -> Iterator[tuple[int, Deduction]]:
    """Give the easiest deduction on the sheet, then mark it, until line logic stalls."""
    clues, lines = sheet.clues, sheet.lines
    waiting: dict[int, tuple[tuple[int, int], int, Deduction]] = {}
    changed = list(range(len(lines)))
    while True:
        for line in changed:
            if deduction := easiest(clues[line], lines[line]):
                waiting[line] = deduction.rank, line, deduction
            else:
                waiting.pop(line, None)
        if not waiting:
            return
        _, line, deduction = min(waiting.values())
        yield line, deduction
        changed = [line, *sheet.mark(line, deduction.finding.states())]


def _opener(
    technique: str, clue: Clue, line: str, marks: list[Mark], history: list[tuple[int, int]]
) -> int | None:
    """Take back the line's marks, the latest first, until the technique no longer works."""
    for step, position in reversed(history):
        line = with_mark(line, position, UNKNOWN)
        finding = apply(technique, clue, line)
        if finding is None or not {*marks} <= {*finding.states()}:
            return step
    return None


def fixed_points(rows: Clues, columns: Clues) -> FixedPoints:
    """What simple overlap, complete line logic and the 2-SAT tier each settle."""
    sheet = _blank_sheet(rows, columns)
    board = engine()
    board.load_clues(sheet.rows, sheet.columns)
    by_lines = board.grid()
    board.two_sat(math.inf)
    by_two_sat = board.grid()
    return FixedPoints(_by_overlap(sheet), by_lines, by_two_sat)


def _by_overlap(sheet: Sheet) -> list[str]:
    pending = set(range(len(sheet.lines)))
    while pending:
        line = pending.pop()
        for technique in OVERLAP:
            if finding := apply(technique, sheet.clues[line], sheet.lines[line]):
                pending.update(sheet.mark(line, finding.states()), [line])
    return sheet.grid()


def _blank_sheet(rows: Clues, columns: Clues) -> Sheet:
    sheet = Sheet(*clean_clues(rows, columns))
    certain_cells(tuple(sheet.rows), tuple(sheet.columns))  # Refuses impossible clues.
    return sheet
