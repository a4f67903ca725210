import pytest
from playwright.sync_api import expect

from tests.browser.player.table import PHONE, PHONE_ON_ITS_SIDE
from tests.pictures import STUBBORN, steps

BLANK = ["?????"] * 5


def words(table):
    return table.page.locator("#coach-words")


def test_three_presses_say_where_then_why_and_only_then_mark_the_cells(play):
    table = play(STUBBORN)
    blank = table.marks
    table.button("Hint").click()
    expect(words(table)).to_contain_text("Column 4, with the clue 5")
    expect(table.page.locator(".cell.looking")).to_have_count(6)
    table.button("Hint").click()
    expect(words(table)).to_contain_text("Overlap")
    expect(words(table)).to_contain_text("cells 2 to 5 must be filled")
    expect(table.page.get_by_role("img", name="The 5 lies within cells 1 to 6")).to_be_visible()
    assert table.page.locator(".slide .block").evaluate("block => block.getAnimations().length")
    assert table.marks == blank
    table.button("Hint").click()
    assert [row[3] for row in table.marks] == list("?####?")


def test_with_reduced_motion_both_extremes_are_drawn_and_nothing_moves(play):
    table = play(STUBBORN, reduced_motion="reduce")
    table.button("Hint").click()
    table.button("Tell me why").click()
    expect(table.page.locator(".slide .block")).to_have_count(2)
    assert table.page.evaluate("document.getAnimations().length") == 0


def test_hints_alone_finish_a_puzzle_that_needs_a_contradiction(play):
    table = play(STUBBORN)
    table.cell(0, 0).focus()
    reasons = []
    while table.page.locator("#finish").is_hidden():
        table.keys("h")
        expect(words(table)).to_contain_text("Where to look")
        table.keys("h")
        reasons.append(words(table).text_content())
        table.keys("h")
    assert any(reason.startswith("Contradiction") and "Suppose" in reason for reason in reasons)
    expect(table.page.locator("#finish-hints")).to_have_text(str(len(reasons)))


def test_a_hint_stays_while_it_is_carried_out_and_goes_when_it_is_done(play):
    table = play()
    table.button("Hint").click()
    expect(words(table)).to_contain_text("Row 3")
    table.drag((2, 0), (2, 1))
    expect(words(table)).to_contain_text("Row 3")
    table.drag((2, 2), (2, 4))
    expect(words(table)).to_be_empty()


def test_check_ignores_pencil_marks_and_does_not_say_where_a_mistake_is(play):
    table = play()
    table.button("Pencil").click()
    table.drag((0, 0))
    table.button("Check").click()
    expect(words(table)).to_contain_text("No mistakes")
    table.button("Fill").click()
    table.drag((4, 4))
    table.button("Check").click()
    expect(words(table)).to_contain_text("There is a mistake")
    expect(table.page.locator(".cell.target")).to_have_count(0)


def test_rewind_returns_to_the_last_correct_state_even_past_a_mended_mistake(play):
    table = play()
    table.drag((2, 0), (2, 4))
    for place in [(0, 0), (1, 1), (4, 4), (0, 0), (3, 3)]:  # wrong, right, wrong, mended, right
        table.drag(place)
    before = table.marks
    table.button("Check").click()
    table.button("Rewind").click()
    expect(words(table)).to_contain_text("Went back 5 strokes")
    assert table.marks == [*BLANK[:2], "#####", *BLANK[3:]]
    table.button("Undo").click()
    assert table.marks == before


def test_without_the_server_a_hint_says_so_and_play_goes_on(play):
    table = play()
    table.page.context.set_offline(True)
    table.button("Hint").click()
    expect(words(table)).to_contain_text("out of reach")
    table.drag((0, 2))
    assert table.marks[0] == "??#??"
    table.page.context.set_offline(False)
    table.button("Hint").click()
    table.button("Tell me why").click()
    expect(table.page.locator(".slide")).to_be_visible()


def test_escape_closes_the_panel_from_inside_it_and_returns_to_the_grid(play):
    table = play()
    table.button("Hint").click()
    table.button("Tell me why").press("Escape")
    expect(words(table)).to_be_empty()
    expect(table.cell(0, 0)).to_be_focused()


@pytest.mark.parametrize("screen", [PHONE, PHONE_ON_ITS_SIDE], ids=["upright", "on its side"])
def test_on_a_phone_a_hint_shares_the_screen_with_the_zoomed_grids_clues(play, screen):
    table = play(steps(30), reduced_motion="reduce", **screen)
    for name in ("Zoom in", "Zoom in", "Hint"):
        table.button(name).tap()
    table.button("Tell me why").evaluate("button => button.scrollIntoView({block: 'center'})")
    table.button("Tell me why").tap()
    for part in (".corner", ".clue.looking", "#coach"):
        expect(table.page.locator(part)).to_be_in_viewport(ratio=0.98)
