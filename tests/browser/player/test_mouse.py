import io
from itertools import product

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.pictures import steps

BLANK = ["?????"] * 5


def test_a_wobbling_drag_changes_one_row_and_one_undo_reverts_it(play):
    table = play(steps(15))
    blank = table.marks
    for wobble in ([(2, 3), (4, 5), (0, 7), (4, 9)], [(4, 2), (3, 5), (0, 9)]):
        table.drag((2, 1), *wobble)
        assert table.marks == [*blank[:2], "?#########?????", *blank[3:]]
        table.button("Undo").click()
        assert table.marks == blank


def test_a_fast_drag_leaves_no_holes_and_dragging_back_shortens_it(play):
    table = play(steps(15))
    table.drag((0, 0), (0, 14))
    table.drag((1, 0), (1, 9), (1, 3))
    assert table.marks[:2] == ["#" * 15, "####" + "?" * 11]


def test_a_stroke_changes_only_cells_like_its_first(play):
    table = play()
    table.drag((0, 2), button="right")
    table.drag((0, 0), (0, 4))
    assert table.marks[0] == "##.##"
    table.drag((0, 4), (0, 1))
    assert table.marks[0] == "#?.??"


def test_the_right_button_crosses_and_opens_no_menu(play):
    table = play(script="addEventListener('contextmenu', e => self.menu = !e.defaultPrevented)")
    table.drag((0, 0), (2, 0), button="right")
    assert [row[0] for row in table.marks] == list("...??")
    assert table.page.evaluate("self.menu") is False


def test_undo_and_redo_keys_work_wherever_the_focus_is(play):
    table = play()
    table.drag((0, 0))
    table.drag((1, 1))
    table.page.get_by_role("link", name="Archive").focus()
    table.keys("Control+z", "Meta+z", "Control+z")
    assert table.marks == BLANK
    table.keys("Control+y", "Control+Shift+z")
    assert table.marks[:2] == ["#????", "?#???"]


def test_a_wrong_fill_looks_like_a_right_one_and_asks_the_server_nothing(play):
    table = play()
    requests = []
    table.page.on("request", lambda request: requests.append(request.url))
    table.drag((0, 0))
    table.drag((0, 2))
    look = "cell => [cell.className, getComputedStyle(cell).background]"
    assert table.cell(0, 0).evaluate(look) == table.cell(0, 2).evaluate(look)
    assert not any("/api/" in url for url in requests)
    expect(table.page.locator("#coach-words")).to_be_empty()


def test_the_active_row_and_column_are_highlighted(play):
    table = play()
    table.drag((1, 3))
    screen = Image.open(io.BytesIO(table.page.screenshot()))
    colours = {
        place: screen.getpixel(table.centre(*place)) for place in product(range(5), repeat=2)
    }
    tinted = {place for place, colour in colours.items() if colour != colours[0, 0]}
    assert tinted == {(row, column) for row, column in colours if row == 1 or column == 3}
    expect(table.page.locator(".clue.active")).to_have_count(2)


def test_finished_lines_are_crossed_only_when_asked_and_within_the_same_undo(play):
    table = play()
    table.drag((0, 2))
    assert table.marks[0] == "??#??"
    table.page.get_by_text("Options").click()
    table.page.get_by_label("Cross the rest").check()
    table.drag((1, 1), (1, 3))
    assert table.marks[1] == ".###."
    table.keys("Control+z")
    assert table.marks[1] == "?????"


def test_starting_again_can_be_undone(play):
    table = play()
    table.drag((2, 0), (2, 4))
    table.button("Start again").click()
    assert table.marks == BLANK
    table.button("Undo").click()
    assert table.marks[2] == "#####"


@pytest.mark.parametrize("button", ["left", "right"])
def test_keys_carry_on_from_the_end_of_a_drag_and_the_focus_is_there(play, button):
    table = play()
    table.drag((2, 0), (2, 3), button=button)
    expect(table.cell(2, 3)).to_be_focused()
    table.keys("Delete")
    assert table.marks[2].endswith("??") and "?" not in table.marks[2][:3]
