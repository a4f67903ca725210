import pytest
from playwright.sync_api import expect

from solver import frogs

POSITION = """() => [...document.querySelectorAll(".stone")]
    .map((at) => at.querySelector(".rightward") ? ">" : at.querySelector(".leftward") ? "<" : "_")
    .join("")"""
MOVING = "document.getAnimations().filter(({ effect }) => effect.target.matches('.frog')).length"


def stone(page, number):
    return page.locator(".stone button").nth(number)


def play(page, *stones):
    for number in stones:
        stone(page, number).click()


@pytest.mark.parametrize("device", ["mouse", "touch", "keyboard"])
def test_three_a_side_are_played_to_a_win(visit, device):
    page = visit("/more/frogs/3/", phone=device == "touch")
    stone(page, at := 0).focus()
    for number, _ in frogs.solve(3, 3):
        if device == "keyboard":
            for _ in range(abs(number - at)):
                page.keyboard.press("ArrowRight" if number > at else "ArrowLeft")
            page.keyboard.press("Space")
            at = number
        elif device == "touch":
            stone(page, number).tap()
        else:
            stone(page, number).click()
    expect(page.get_by_role("heading", name="All across")).to_be_focused()
    assert page.evaluate(POSITION) == "<<<_>>>"
    expect(page.locator("#moves")).to_have_text("15")
    page.get_by_role("link", name="Next level").click()
    expect(page.get_by_role("link", name="3 Solved")).to_be_visible()


def test_only_legal_moves_are_made_and_they_survive_undo_redo_and_a_reload(visit):
    page = visit("/more/frogs/3/")
    play(page, 0, 1, 3, 2, 3)
    assert page.evaluate(POSITION) == ">>_><<<"
    play(page, 4)
    page.reload()
    assert page.evaluate(POSITION) == ">><>_<<"
    page.keyboard.press("Control+z")
    assert page.evaluate(POSITION) == ">>_><<<"
    page.get_by_role("button", name="Redo").click()
    expect(page.locator("#moves")).to_have_text("2")


@pytest.mark.parametrize(("motion", "animations"), [("no-preference", 1), ("reduce", 0)])
def test_a_move_is_animated_unless_the_reader_prefers_stillness(visit, motion, animations):
    page = visit("/more/frogs/3/", reduced_motion=motion)
    assert stone(page, 2).evaluate(f"(button) => (button.click(), {MOVING})") == animations


def test_a_stuck_player_is_told_and_a_hint_leads_back_to_before_the_jam(visit):
    page = visit("/more/frogs/3/")
    play(page, 2, 1)
    expect(page.locator("#coach-words")).to_be_empty()
    play(page, 0)
    expect(page.locator("#coach")).to_contain_text("No frog can move")
    page.get_by_role("button", name="Hint").click()
    expect(page.locator("#coach")).to_contain_text("stones 2 and 3")
    page.get_by_role("button", name="Go back 2 moves").click()
    assert page.evaluate(POSITION) == ">>_><<<"
    page.get_by_role("button", name="Hint").click()
    page.get_by_role("button", name="Make the move").click()
    assert page.evaluate(POSITION) == ">><>_<<"


def test_moves_and_hints_count_from_the_latest_start(visit):
    page = visit("/more/frogs/3/")
    play(page, 2, 1)
    page.locator("#clear").click()
    play(page, 4)
    expect(page.locator("#moves")).to_have_text("1")
    page.keyboard.press("h")
    expect(page.locator("#coach")).to_contain_text("Jump with the frog on stone 3")
