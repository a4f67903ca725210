import re
from itertools import combinations, pairwise
from random import Random

import pytest
from PIL import Image, ImageDraw

from generator.side_puzzles.islands import make_island
from generator.side_puzzles.outlines import SIZE, draw_map
from solver import maps


def points_of(path):
    return list(zip(*[map(int, re.findall(r"\d+", path))] * 2, strict=True))


@pytest.fixture(params=range(3))
def layout(request):
    return make_island(34, Random(request.param))


def test_outlines_share_a_stretch_if_regions_are_neighbours_and_otherwise_not_a_point(layout):
    neighbours = maps.board_of(layout).neighbours
    outlines = [points_of(outline.path) for outline in draw_map(layout)[1]]
    for (a, first), (b, second) in combinations(enumerate(outlines), 2):
        if b in neighbours[a]:
            assert len(set(pairwise(first)) & set(pairwise(second[::-1]))) >= 6
        else:
            assert not set(first) & set(second)


def test_a_label_has_room_inside_its_own_region(layout):
    for outline in draw_map(layout)[1]:
        picture = Image.new("1", (SIZE, SIZE))
        ImageDraw.Draw(picture).polygon(points_of(outline.path), fill=1)
        x, y = outline.label
        assert picture.crop((x - 20, y - 20, x + 20, y + 20)).getextrema() == (1, 1)
