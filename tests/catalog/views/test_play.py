import json
import re

from django.utils import timezone

from catalog.models import Puzzle, to_cells
from catalog.views.play import render_player
from tests.factories import DIAMOND, make_puzzle
from tests.pictures import GAPPED


def data_of(response):
    return json.loads(re.search(r'<script id="puzzle".*?>(.*?)</script>', response.text)[1])


def test_the_front_page_is_todays_puzzle_with_its_cells_and_no_others(client):
    make_puzzle(days=-1)
    puzzle = make_puzzle(GAPPED)
    response = client.get("/")
    assert data_of(response)["id"] == puzzle.pk
    assert response.text.count('role="gridcell"') == 20
    assert "no person has reviewed" not in response.text


def test_after_a_gap_the_front_page_says_that_it_shows_the_latest(client):
    puzzle = make_puzzle(days=-2)
    assert "This is the latest" in client.get("/").text
    assert "This is the latest" not in client.get(f"/daily/{puzzle.release_date}/").text


def test_an_empty_site_says_what_to_do_next(client):
    response = client.get("/")
    assert response.status_code == 200
    assert 'href="/admin/review/"' in response.text
    assert "gridcell" not in response.text


def test_a_sample_is_labelled_on_its_page_in_the_feed_and_in_the_api(client, settings):
    settings.DEMO = True
    Puzzle.objects.filter(pk=make_puzzle().pk).update(sample=True)
    assert '<p class="notice sample">A sample that no person has reviewed.' in client.get("/").text
    assert "A sample that no person has reviewed" in client.get("/feed.xml").text
    assert client.get("/api/v1/daily/").json()["sample"] is True


def test_links_use_the_sites_own_address_and_the_puzzles_date(client, settings):
    settings.SITE_URL = "http://puzzles.example"
    puzzle = make_puzzle()
    response = client.get(f"/puzzles/{puzzle.pk}/")
    assert data_of(response)["url"] == f"http://puzzles.example/daily/{timezone.localdate()}/"
    assert f'"http://puzzles.example/puzzles/{puzzle.pk}/preview.png"' in response.text


def test_an_unsaved_puzzle_can_be_test_played_and_is_never_cached(rf):
    api = {"hint": "/staff/hint/", "check": "/staff/check/"}
    response = render_player(rf.get("/"), Puzzle(cells=to_cells(DIAMOND)), preview_api=api)
    data = data_of(response)
    assert (data["api"], data["preview"]) == (api, True)
    assert data["csrfToken"] and "id" not in data
    assert "no-store" in response["Cache-Control"]
