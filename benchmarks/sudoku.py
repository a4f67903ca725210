"""Hold the Sudoku solver against qqwing, on its expert puzzles and on spoilt copies of them.

python -m benchmarks.sudoku /usr/bin/qqwing [--count 1000]
"""

import argparse
import re
import statistics
import subprocess
from collections import Counter
from pathlib import Path
from random import Random
from time import process_time

from solver import Solutions, sudoku

COUNT = re.compile(r"There are (no|\d+) solutions|is (unique)|is (not possible)")


def run(qqwing: Path, *options: str, puzzles: list[str] | None = None) -> str:
    given = "".join(f"{puzzle}\n" for puzzle in puzzles or ())
    command = [str(qqwing), "--one-line", *options]
    return subprocess.run(command, input=given, capture_output=True, text=True, check=True).stdout


def peer_verdicts(qqwing: Path, puzzles: list[str]) -> list[Solutions]:
    counts = COUNT.findall(run(qqwing, "--solve", "--count-solutions", puzzles=puzzles))
    return [
        Solutions.ONE if unique else Solutions.MANY if number.isdigit() else Solutions.NONE
        for number, unique, _ in counts
    ]


def spoilt(puzzle: str, random: Random) -> str:
    """One cell changed: a given taken away, or a digit put in a blank."""
    cell = random.randrange(len(puzzle))
    mark = random.choice(sudoku.DIGITS) if puzzle[cell] == "." else "."
    return puzzle[:cell] + mark + puzzle[cell + 1 :]


def compare(name: str, qqwing: Path, puzzles: list[str]) -> list[sudoku.Result]:
    results, times = [], []
    for puzzle in puzzles:
        began = process_time()
        results.append(sudoku.solve(puzzle))
        times.append(1000 * (process_time() - began))
    ours = [result.solutions for result in results]
    agreed = sum(a == b for a, b in zip(ours, peer_verdicts(qqwing, puzzles), strict=True))
    print(f"{name}: {agreed} of {len(ours)} verdicts agree {dict(Counter(map(str, ours)))}")
    print(f"  median {statistics.median(times):.1f} ms, slowest {max(times):.1f} ms")
    if agreed < len(ours):
        raise SystemExit("The verdicts differ.")
    return results


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("qqwing", type=Path)
    parser.add_argument("--count", type=int, default=1000)
    arguments = parser.parse_args()
    qqwing, random = arguments.qqwing, Random(0)
    puzzles = run(qqwing, "--generate", str(arguments.count), "--difficulty", "expert").split()
    results = compare("Expert", qqwing, puzzles)
    if [result.grid for result in results] != run(qqwing, "--solve", puzzles=puzzles).split():
        raise SystemExit("The solutions differ.")
    print("  every solution is the same")
    compare("Spoilt", qqwing, [spoilt(puzzle, random) for puzzle in puzzles])


if __name__ == "__main__":
    main()
