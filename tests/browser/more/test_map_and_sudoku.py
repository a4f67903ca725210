import json
import re

import pytest
from playwright.sync_api import expect

from tests.factories import make_editor
from tests.side_puzzles import KINDS, solution_of, store

each_kind = pytest.mark.parametrize("kind", KINDS)


class Table:
    """One puzzle on one page, and a player's ways of writing on it."""

    def __init__(self, page, puzzle):
        self.page, self.puzzle, self.solution = page, puzzle, solution_of(puzzle)
        self.cells = page.locator("#board :is([role=gridcell], [role=button])")
        self.blanks = [cell for cell, given in enumerate(puzzle.givens) if given == "."]

    def write(self, cell, mark=None, *, touch=False):
        """With a pointer. The middle of a region's box may lie outside it, so aim at its label."""
        key = self.page.locator("#pad button", has_text=mark or self.solution[cell])
        target = self.cells.nth(cell)
        order = (key, target.locator("circle")) if self.puzzle.kind == "map" else (target, key)
        for node in order:
            (node.tap if touch else node.click)(force=True)

    def type_all(self):
        self.cells.nth(0).focus()
        for cell, mark in enumerate(self.solution[: self.blanks[-1] + 1]):
            if self.puzzle.kind == "map":
                moves = ["PageDown"]
            else:
                moves = ["ArrowRight"] if cell % 9 else ["Home", "ArrowDown"]
            for key in [*(moves if cell else []), mark]:
                self.page.keyboard.press(key)

    def expect(self, cell, words):
        expect(self.cells.nth(cell)).to_have_accessible_name(re.compile(f": {words}($|\\.)"))


@pytest.fixture
def sit(visit):
    def at_puzzle(kind, *, hard=False, **options):
        puzzle = store(kind, hard=hard)
        return Table(visit(f"/more/{kind}/", **options), puzzle)

    return at_puzzle


@each_kind
@pytest.mark.parametrize("device", ["mouse", "touch", "keyboard"])
def test_it_is_played_to_a_win_that_is_remembered(sit, kind, device):
    table = sit(kind, phone=device == "touch")
    if device == "keyboard":
        table.type_all()
    else:
        for cell in table.blanks:
            table.write(cell, touch=device == "touch")
    expect(table.page.locator("#finish-title")).to_be_focused()
    table.page.reload()
    table.page.locator("#finish").get_by_role("link", name="More puzzles").click()
    expect(table.page.locator(f".status[data-game^={kind}]")).to_contain_text("Solved")


@each_kind
def test_marks_notes_and_undo_survive_a_reload(sit, kind):
    table = sit(kind)
    page, (first, *_, last) = table.page, table.blanks
    table.write(first)
    page.get_by_role("button", name="Pencil").click()
    table.write(last)
    page.reload()
    table.expect(first, table.solution[first])
    table.expect(last, f"empty, pencilled {table.solution[last]}")
    page.get_by_role("button", name="Undo").click()
    table.expect(last, "empty")
    page.get_by_role("button", name="Start again").click()
    table.expect(first, "empty")
    page.keyboard.press("Control+z")
    table.expect(first, table.solution[first])


@each_kind
def test_a_clash_shows_and_a_hint_corrects_it_before_giving_a_reason(sit, kind):
    table = sit(kind)
    page, givens, neighbours = table.page, table.puzzle.givens, table.puzzle.board().neighbours
    cell, rival = next((a, b) for a in table.blanks for b in neighbours[a] if givens[b] != ".")
    table.write(cell, givens[rival])
    table.expect(rival, f"{givens[rival]}, given, clashes")
    page.keyboard.press("h")
    page.get_by_role("button", name="Put it right").click()
    table.expect(cell, "empty")
    page.keyboard.press("h")
    expect(page.locator("#coach")).to_contain_text(re.compile("must be|can only go"))
    target = table.cells.evaluate_all("(all) => all.findIndex((node) => node.matches('.target'))")
    table.expect(target, "empty")
    page.keyboard.press("h")
    table.expect(target, table.solution[target])


def test_a_full_grid_with_a_clash_is_no_win(sit):
    table = sit("sudoku")
    first = table.blanks[0]
    table.solution = (
        table.solution[:first] + "12"[table.solution[first] == "1"] + table.solution[first + 1 :]
    )
    table.type_all()
    expect(table.page.get_by_role("gridcell", name="empty")).to_have_count(0)
    expect(table.page.locator("#finish")).to_be_hidden()


def test_arrows_cross_the_map_and_the_board_is_one_stop_for_tab(sit):
    table = sit("map")
    keyboard, focused = table.page.keyboard, table.page.locator(":focus circle")
    table.cells.nth(0).focus()
    top = focused.bounding_box()["y"]
    keyboard.press("ArrowDown")
    assert focused.bounding_box()["y"] > top
    keyboard.press("Tab")
    expect(table.page.locator("#pad button").first).to_be_focused()


@each_kind
def test_an_arrow_leads_to_the_board_from_a_new_page_or_a_tool(sit, kind):
    page = sit(kind).page
    page.keyboard.press("ArrowRight")
    expect(page.locator("#board :focus")).to_have_count(1)
    page.get_by_role("button", name="Pencil").click()
    page.keyboard.press("ArrowDown")
    expect(page.locator("#board :focus")).to_have_count(1)


@each_kind
def test_on_a_small_phone_a_hint_shows_its_cell_and_then_the_whole_board(sit, kind):
    page = sit(kind, hard=True, phone=True).page
    page.set_viewport_size({"width": 360, "height": 480})
    page.get_by_role("button", name="Hint").tap()
    expect(page.locator(".target")).to_be_in_viewport(ratio=0.9)
    page.get_by_role("button", name="Fill it in").tap()
    expect(page.locator("#board")).to_be_in_viewport(ratio=0.99)


def test_a_second_tab_follows_the_first(sit):
    table = sit("sudoku")
    other = Table(table.page.context.new_page(), table.puzzle)
    other.page.goto(table.page.url)
    table.write(cell := table.blanks[0])
    other.expect(cell, table.solution[cell])


@pytest.mark.parametrize("damage", [{"marks": ["#"]}, {"start": ["?"]}, {"history": 7}])
def test_a_saved_game_that_is_damaged_or_for_another_puzzle_is_ignored(sit, damage):
    table = sit("sudoku")
    table.write(cell := table.blanks[0])
    table.page.goto("/about/")
    key = f"localStorage['inkgrid.more.sudoku.{table.puzzle.date}']"
    record = json.loads(table.page.evaluate(key)) | damage
    table.page.evaluate(f"(text) => {key} = text", json.dumps(record))
    table.page.goto(table.puzzle.path)
    table.expect(cell, "empty")


def test_play_goes_on_without_storage_or_the_server(sit):
    table = sit("sudoku", script="Storage.prototype.setItem = () => { throw new Error('full'); }")
    table.page.route("**/hint/", lambda route: route.abort())
    table.page.keyboard.press("h")
    expect(table.page.locator("#coach")).to_contain_text("out of reach")
    table.write(cell := table.blanks[0])
    table.expect(cell, table.solution[cell])
    expect(table.page.locator("#unsaved")).to_be_visible()


def test_an_editor_previews_tomorrows_map_with_hints_and_replaces_it(visit, client):
    puzzle, page = store("map", days=1), visit("/about/")
    client.force_login(make_editor())
    session = {
        "name": "sessionid",
        "value": client.cookies["sessionid"].value,
        "url": page.url[:-6],
    }
    page.context.add_cookies([session])
    page.goto("/admin/catalog/sidepuzzle/")
    page.get_by_role("link", name="Play it").click()
    page.get_by_role("button", name="Hint").click()
    page.get_by_role("button", name="Fill it in").click()
    assert not page.evaluate("Object.keys(localStorage).some((key) => key.includes('more'))")
    with page.expect_navigation(timeout=120_000):
        page.get_by_role("button", name="Replace it").click()
    assert puzzle.givens not in page.content()
