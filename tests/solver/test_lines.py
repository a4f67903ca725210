import random
from itertools import product

import pytest

from solver import PuzzleError, explain_line, solve_line
from tests.solver.brute_force import clue_of, forced, hide, layouts


@pytest.mark.parametrize("length", range(1, 7))
def test_every_short_line_matches_brute_force(length):
    clues = {clue_of(line) for line in product("#.", repeat=length + 1)}
    for clue, marks in product(clues, map("".join, product("#.?", repeat=length))):
        assert solve_line(clue, marks) == forced(clue, marks), (clue, marks)


def few_long_blocks(rng, length):
    cuts = sorted(rng.choices(range(length + 1), k=rng.choice([0, 2, 4, 6])))
    return "".join(".#"[sum(cut <= cell for cut in cuts) % 2] for cell in range(length))


@pytest.mark.parametrize("length", [31, 32, 33, 62, 63, 64, 65, 66, 127, 128, 129, 192, 200])
def test_lines_around_the_word_boundaries_match_brute_force(length):
    rng = random.Random(length)
    pictures = ["#" * length, "." * length, "." * (length - 1) + "#", ("#." * length)[:length]]
    for line in pictures + [few_long_blocks(rng, length) for _ in range(25)]:
        marks = hide(rng, line, rng.choice([0.5, 0.9, 0.95]))
        at = rng.randrange(length)
        for each in (marks, marks[:at] + rng.choice("#.") + marks[at + 1 :]):
            assert solve_line(clue_of(line), each) == forced(clue_of(line), each)


@pytest.mark.parametrize("length", [9, 63, 64, 130])
def test_earliest_and_latest_starts_are_those_of_real_layouts(length):
    rng = random.Random(length)
    for _ in range(30):
        line = few_long_blocks(rng, length)
        clue, marks = clue_of(line), hide(rng, line, 0.8)
        starts = [
            [at for at in range(length) if f".{layout}"[at : at + 2] == ".#"]
            for layout in layouts(clue, marks)
        ]
        if hint := explain_line(clue, marks):
            assert (list(hint.earliest), list(hint.latest)) == (min(starts), max(starts))


def test_a_lone_zero_is_an_empty_line():
    assert solve_line([0], "???") == solve_line([], "???") == "..."


@pytest.mark.parametrize(
    ("clue", "marks"),
    [([1], ""), ([1], "?x?"), ([1], "?" * 201), ([1], None), ([-1], "??"), ([300], "?"), (1, "?")],
)
def test_a_malformed_line_is_refused(clue, marks):
    with pytest.raises(PuzzleError):
        solve_line(clue, marks)
