"""Compare the CPU time of `solver.check` with that of pbnsolve and CP-SAT, in one run.

    python -m benchmarks.solver_speed FOLDER --pbnsolve PROGRAM [--cp-sat]

FOLDER holds human.jsonl, survey.jsonl and random30.jsonl: a puzzle a line, with its known
`solutions` and whether it is `line_solvable`.
"""

import argparse
import json
import resource
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median
from typing import NamedTuple

import solver
from benchmarks.solver_peers import Timing, time_cp_sat, time_pbnsolve
from solver.files import PuzzleFile

QUICK = 0.05  # A puzzle that takes less is timed in every pass, and its median counts.
PASSES = 5


class Case(NamedTuple):
    puzzle: PuzzleFile
    solutions: str
    line_solvable: bool


def read_cases(path: Path) -> list[Case]:
    records = map(json.loads, path.read_text().splitlines())
    return [
        Case(
            PuzzleFile(record["rows"], record["columns"], title=record["id"]),
            record["solutions"],
            record["line_solvable"],
        )
        for record in records
        if record["solutions"] != "unknown"
    ]


def workloads(folder: Path) -> dict[str, tuple[list[Case], Callable[[list[float]], float]]]:
    human, survey = read_cases(folder / "human.jsonl"), read_cases(folder / "survey.jsonl")
    others = [
        case
        for case in human + survey
        if not case.line_solvable and max(len(case.puzzle.rows), len(case.puzzle.columns)) <= 60
    ]
    return {
        "line": ([case for case in human if case.line_solvable], median),
        "other": (others, median),
        "survey": (survey, sum),
        "random30": (read_cases(folder / "random30.jsonl"), sum),
    }


def time_inkgrid(puzzle: PuzzleFile, cap: float) -> Timing:
    start = time.process_time()
    verdict = solver.check(puzzle.rows, puzzle.columns, cap)
    return time.process_time() - start, verdict.solutions


def measure(
    timer: Callable[[PuzzleFile, float], Timing], cases: list[Case], cap: float
) -> tuple[list[float], int]:
    """Seconds for each case, and how many were undecided.

    No puzzle is run twice in a row: the processor would learn its branches.
    """
    samples: list[list[float]] = [[] for _ in cases]
    undecided = 0
    for _ in range(PASSES):
        for case, seconds in zip(cases, samples, strict=True):
            if seconds and seconds[0] > QUICK:
                continue
            spent, verdict = timer(case.puzzle, cap)
            if verdict not in (case.solutions, solver.Solutions.UNDECIDED):
                raise SystemExit(f"{case.puzzle.title}: {verdict}, not {case.solutions}")
            undecided += verdict == solver.Solutions.UNDECIDED and not seconds
            seconds.append(spent)
    return [median(seconds) for seconds in samples], undecided


def peak_megabytes() -> int:
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak >> (20 if sys.platform == "darwin" else 10)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--pbnsolve", type=Path, help="pbnsolve 1.10, built with -O2")
    parser.add_argument("--cp-sat", action="store_true", help="needs the ortools package")
    parser.add_argument("--cap", type=float, default=20, help="seconds for each puzzle")
    parser.add_argument("--only", nargs="+", choices=["line", "other", "survey", "random30"])
    options = parser.parse_args()
    peers: dict[str, Callable[[PuzzleFile, float], Timing]] = {}
    if options.pbnsolve:
        peers["pbnsolve"] = partial(time_pbnsolve, options.pbnsolve.resolve())
    if options.cp_sat:
        peers["CP-SAT"] = time_cp_sat
    solver.warm_up()
    for name, (cases, summary) in workloads(options.folder).items():
        if options.only and name not in options.only:
            continue
        print(f"{name}: {summary.__name__} of {len(cases)} puzzles", flush=True)
        ours, undecided = measure(time_inkgrid, cases, options.cap)
        print(f"  Inkgrid   {summary(ours) * 1000:12.3f} ms, {undecided} undecided", flush=True)
        for peer, timer in peers.items():
            theirs, undecided = measure(timer, cases, options.cap)
            each = median(other / own for other, own in zip(theirs, ours, strict=True))
            print(
                f"  {peer:9} {summary(theirs) * 1000:12.3f} ms, {undecided} undecided: "
                f"{summary(theirs) / summary(ours):.1f}x (median of the ratios {each:.1f}x)",
                flush=True,
            )
    print(f"Peak memory: {peak_megabytes()} MB{', with CP-SAT' if options.cp_sat else ''}")


if __name__ == "__main__":
    main()
