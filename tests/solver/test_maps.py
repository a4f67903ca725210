import pytest

from solver import PuzzleError, maps


def test_regions_are_neighbours_where_their_hexagons_share_a_side():
    # The second row sits half a hexagon to the right, so c touches a and b, and d only b.
    assert maps.board_of(["ab.", "cd.", "..."]).neighbours == [{1, 2}, {0, 2, 3}, {0, 1, 3}, {1, 2}]


@pytest.mark.parametrize(
    ("layout", "cause"),
    [
        (["aba"], "1 of the map is in 2"),
        (["ac"], "2 of the map is in 0"),
        (["a?"], "'?'"),
        (["."], "no regions"),
    ],
)
def test_a_broken_layout_is_refused(layout, cause):
    with pytest.raises(PuzzleError, match=cause):
        maps.board_of(layout)
