"""Judge every grid of one size, and compare the counts with the published ones.

python -m benchmarks.solver_counts [--side 5]
"""

import argparse
from collections import Counter
from collections.abc import Iterator
from itertools import product

import solver
from solver import Solutions, Tier

# Grids with one solution (OEIS A242876), and those that line logic finishes (OEIS A391619).
PUBLISHED = {3: (384, 384), 4: (52_362, 51_234), 5: (25_309_575, 24_976_511)}


def grids_up_to_mirrors(side: int) -> Iterator[tuple[tuple[str, ...], int]]:
    """One of each set of mirror images, which share a verdict, and the size of its set."""
    rows = ["".join(cells) for cells in product("#.", repeat=side)]
    mirrored = product([row[::-1] for row in rows], repeat=side)
    for grid, mirror in zip(product(rows, repeat=side), mirrored, strict=True):
        if grid <= mirror and grid <= grid[::-1] and grid <= mirror[::-1]:
            yield grid, len({grid, mirror, grid[::-1], mirror[::-1]})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--side", type=int, choices=PUBLISHED, default=5)
    side = parser.parse_args().side
    tiers: Counter[Tier | None] = Counter()
    most_sweeps = 0
    for grid, copies in grids_up_to_mirrors(side):
        verdict = solver.check_grid(grid, None)
        if verdict.solutions is Solutions.ONE:
            tiers[verdict.tier] += copies
            if verdict.tier is Tier.LINE:
                most_sweeps = max(most_sweeps, verdict.sweeps)
    unique, by_lines = PUBLISHED[side]
    print(f"Unique:    {tiers.total():,} (published: {unique:,})")
    print(f"Line:      {tiers[Tier.LINE]:,} (published: {by_lines:,})")
    print(f"Sweeps:    {most_sweeps} at most")
    print(f"2-SAT:     {tiers[Tier.TWO_SAT]:,}")
    print(f"Guessing:  {tiers[Tier.GUESSING]:,}")
    if (tiers.total(), tiers[Tier.LINE]) != PUBLISHED[side]:
        raise SystemExit("The counts differ from the published ones.")


if __name__ == "__main__":
    main()
