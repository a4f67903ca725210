import pytest
from playwright.sync_api import expect

from tests.browser.player.table import Table
from tests.factories import DIAMOND

BLOCKED = "Object.defineProperty(self, 'localStorage', {get() { throw new Error('blocked') }})"
FULL = "Storage.prototype.setItem = () => { throw new Error('full') }"


def second_tab(table):
    page = table.page.context.new_page()
    page.goto(table.page.url)
    return Table(page, table.width)


def test_marks_undo_stack_and_time_come_back_after_the_tab_is_closed(play):
    table = play(clock=True)
    table.drag((2, 0), (2, 4))
    table.drag((0, 0), button="right")
    table.drag((0, 2))
    table.keys("Control+z")
    table.page.clock.run_for(65_000)
    table.page.goto(f"{table.page.url}?again")
    again = second_tab(table)
    table.page.close()
    expect(again.page.locator("#timer")).to_have_text("1:05")
    assert again.marks[:3] == [".????", "?????", "#####"]
    again.keys("Control+y")
    assert again.marks[0] == ".?#??"
    again.keys("Control+z", "Control+z", "Control+z")
    assert again.marks == ["?????"] * 5


@pytest.mark.parametrize("script", [BLOCKED, FULL], ids=["blocked", "full"])
def test_without_storage_the_game_still_plays_and_says_that_nothing_is_kept(play, script):
    table = play(script=script)
    table.fill(DIAMOND)
    table.expect_title("Diamond")
    expect(table.page.get_by_text("not storing your progress")).to_be_visible()


def test_the_timer_stops_while_the_tab_is_hidden_and_can_itself_be_hidden(play):
    table = play(clock=True)
    table.drag((0, 2))
    table.page.clock.run_for(10_000)
    table.set_hidden(True)
    table.page.clock.run_for(20_000)
    table.page.clock.fast_forward("01:00:00")
    table.set_hidden(False)
    table.page.clock.run_for(10_000)
    expect(table.page.locator("#timer")).to_have_text("0:20")
    table.page.get_by_text("Options").click()
    table.page.get_by_label("Show the timer").uncheck()
    table.page.reload()
    expect(table.page.locator("#timer")).to_be_hidden()


def test_two_tabs_on_one_puzzle_keep_each_others_marks(play):
    table = play()
    other = second_tab(table)
    table.drag((0, 2))
    expect(other.cell(0, 2)).to_have_attribute("data-state", "filled")
    other.drag((4, 2))
    expect(table.cell(4, 2)).to_have_attribute("data-state", "filled")
    assert table.marks == other.marks


def test_a_game_saved_in_version_1_opens_whole(play):
    table = play()
    saved = """{"version": 1, "marks": ["??#??", "o????", "?????", "?????", "????."],
      "history": {"done": [[[2, "?", "#"]], [[6, "?", "o"]], [[28, "?", "."]]], "undone": []},
      "ticks": ["columns.1.0"], "seconds": 3600, "hints": 2, "savedAt": 1}"""
    key = f"inkgrid.game.{table.puzzle.pk}"
    table.page.evaluate("([key, text]) => localStorage.setItem(key, text)", [key, saved])
    table.page.reload()
    expect(table.page.locator("#timer")).to_contain_text("1:00:")
    assert (table.marks[4], table.struck("column", 1)) == ("????.", [True])
    table.keys("Control+z", "Control+z")
    assert table.marks == ["??#??", *["?????"] * 4]


def test_a_damaged_record_is_ignored_and_a_later_releases_is_left_alone(play):
    table = play()
    key = f"inkgrid.game.{table.puzzle.pk}"
    for text in ("{", '{"version": 1, "marks": [7]}', '{"version": 2}'):
        table.page.evaluate("([key, text]) => localStorage.setItem(key, text)", [key, text])
        table.page.reload()
        table.drag((0, 2))
        assert table.marks[0] == "??#??"
    assert table.stored[f"game.{table.puzzle.pk}"] == {"version": 2}
