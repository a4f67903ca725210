import json
import random
from datetime import timedelta

from django.utils import timezone
from playwright.sync_api import expect


def solve(days_ago, **fields):
    day = timezone.localdate() - timedelta(days_ago)
    record = {"version": 1, "date": f"{day}", "difficulty": "easy", "grid": ["#."], "hints": 0}
    words = {"title": "Dot", "credit": "", "origin": ""}
    return record | words | {"seconds": 60, "solvedAt": 5} | fields


def game(marks, done, saved_at):
    history = {"done": done, "undone": []}
    rest = {"version": 1, "ticks": [], "seconds": 1, "hints": 0}
    return rest | {"marks": marks, "history": history, "savedAt": saved_at}


def export(solves, games=None, **fields):
    file = {"format": "inkgrid-progress", "version": 1, "solves": solves, "games": games or {}}
    return json.dumps(file | fields)


def upload(page, text, outcome):
    page.locator("#outcome").evaluate("node => node.replaceChildren()")
    file = {"name": "progress.json", "mimeType": "application/json", "buffer": text.encode()}
    page.set_input_files("#file", file)
    expect(page.locator("#outcome")).to_contain_text(outcome)


def download(page):
    with page.expect_download() as saving:
        page.get_by_role("button", name="Export").click()
    return saving.value.path().read_text()


def test_a_streak_comes_from_the_solves_in_any_order_and_a_missed_day_can_be_mended(site):
    days = [day for day in range(1, 191) if day != 12]
    random.Random(1).shuffle(days)
    upload(site, export({f"p{day}": solve(day) for day in days}), "189 new solves")
    expect(site.locator("#current")).to_have_text("11")
    expect(site.locator("#longest")).to_have_text("178")
    upload(site, export({"p12": solve(12), "undated": solve(0, date=None)}), "2 new solves")
    expect(site.locator("#current")).to_have_text("190")


def test_an_export_merges_into_another_device_without_loss(site, new_page):
    early, late = game(["#?"], [[[0, "?", "#"]]], 1), game(["?."], [[[1, "?", "."]]], 2)
    first = solve(1, seconds=30, solvedAt=1)
    upload(site, export({"a": solve(0), "both": first}, {"open": early}), "Merged")
    other = new_page()
    other.goto(site.url)
    upload(other, export({"b": solve(2), "both": solve(1)}, {"open": late}), "Merged")
    for outcome in ("one new solve", "0 new solves"):  # a second import changes nothing more
        upload(other, download(site), outcome)
        merged = json.loads(download(other))
        assert merged["solves"] == {"a": solve(0), "b": solve(2), "both": first}
        steps = [[[0, "?", "#"]], [[0, "#", "?"]], [[1, "?", "."]]]
        assert merged["games"] == {"open": game(["?."], steps, 2)}


def test_a_bad_file_changes_nothing_and_says_why(site):
    upload(site, export({"a": solve(0)}), "Merged")
    before = site.evaluate("({...localStorage})")
    good = {"b": solve(1)}
    for text, cause in [
        ("not JSON", "not an Inkgrid export"),
        ("null", "not an Inkgrid export"),
        (export(good, version=2), "newer Inkgrid"),
        (export([]), "damaged"),
        (export(good | {"c": solve(2, grid=["#", "##"])}), "damaged"),
        (export(good | {"c": solve(2, date="soon")}), "damaged"),
        (export(good | {"c": None}), "damaged"),
        (export(good, {"c": game(["#?"], [[[9, "?", "#"]]], 1)}), "damaged"),
        (export(good | {"c": solve(2, title="x" * 6_000_000)}), "storage is full"),
    ]:
        upload(site, text, cause)
        assert site.evaluate("({...localStorage})") == before
