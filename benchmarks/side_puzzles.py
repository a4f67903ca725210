"""Time the making of maps and Sudokus at each level.

python -m benchmarks.side_puzzles [--count 20]
"""

import argparse
from random import Random
from statistics import median
from time import process_time

from generator.side_puzzles.maps import make_map
from generator.side_puzzles.sudokus import make_sudoku
from solver import Difficulty


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=20)
    seeds = range(parser.parse_args().count)
    print("| Puzzle | Givens | Median | Slowest |")
    for kind in ("map", "Sudoku"):
        for level in Difficulty:
            sizes, times = [], []
            for random in map(Random, seeds):
                began = process_time()
                givens = make_map(level, random)[1] if kind == "map" else make_sudoku(level, random)
                times.append(process_time() - began)
                sizes.append(len(givens))
            spread = f"{min(sizes)} to {max(sizes)}"
            print(f"| {kind}, {level} | {spread} | {median(times):.2f} s | {max(times):.2f} s |")


if __name__ == "__main__":
    main()
