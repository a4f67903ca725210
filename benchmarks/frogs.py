"""Compare ways of searching Frog Leap, and hold the solver against breadth-first search.

python -m benchmarks.frogs
"""

from collections import deque
from collections.abc import Callable, Iterator
from time import process_time

from solver import frogs
from solver.frogs import Move

SIDES = (3, 5, 8, 12)


def every_move(position: str) -> Iterator[Move]:
    """The rules, tried on every frog in turn."""
    gap = position.index("_")
    for stone, frog in enumerate(position):
        step = {">": 1, "<": -1}.get(frog)
        if step and (
            stone + step == gap or (stone + 2 * step == gap and position[stone + step] != frog)
        ):
            yield stone, gap


def breadth_first(left: int, right: int) -> tuple[int, int]:
    """The fewest moves to the goal, and how many positions can be reached at all."""
    start = frogs.start(left, right)
    depths, queue = {start: 0}, deque([start])
    while queue:
        position = queue.popleft()
        for move in every_move(position):
            if (following := frogs.after(position, move)) not in depths:
                depths[following] = depths[position] + 1
                queue.append(following)
    return depths[start[::-1]], len(depths)


def visits(side: int, moves_from: Callable[[str], Iterator[Move]]) -> tuple[int, int]:
    """The positions that the search enters, and the frogs that it examines in them."""
    visited = []

    def counted(position: str) -> Iterator[Move]:
        visited.append(position)
        return moves_from(position)

    frogs.finish(frogs.start(side, side), counted)
    if moves_from is every_move:
        return len(visited), len(visited) * 2 * side
    gaps = [position.index("_") for position in visited]
    return len(visited), sum(min(gap, 2) + min(2 * side - gap, 2) for gap in gaps)


def main() -> None:
    print("| A side | Moves | Reachable | Plain | Near the gap | Heuristic |")
    for side in SIDES:
        searches = (every_move, frogs.moves_near_the_gap, frogs.promising_moves)
        counts = ("{:,} ({:,})".format(*visits(side, search)) for search in searches)
        moves, reachable = breadth_first(side, side)
        if len(frogs.solve(side, side)) != moves:
            raise SystemExit(f"Breadth-first search disagrees at {side} a side.")
        print(f"| {side} | {moves} | {reachable:,} | {' | '.join(counts)} |")
    began = process_time()
    moves = len(frogs.solve(50, 50))
    milliseconds = 1000 * (process_time() - began)
    nodes, _ = visits(50, frogs.promising_moves)
    print(f"50 a side: {moves:,} moves, {nodes:,} nodes, {milliseconds:.0f} ms")


if __name__ == "__main__":
    main()
