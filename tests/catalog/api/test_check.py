import pytest

from tests.factories import DIAMOND, make_puzzle

BLANK = ["?????"] * 5


def test_wrong_fills_and_wrong_crosses_are_listed_and_nothing_is_revealed(post):
    response = post(make_puzzle(), "check", ["#?.??", "??#??", *BLANK[2:]])
    wrong = [{"row": 0, "column": 0}, {"row": 0, "column": 2}]
    assert response.json() == {"solved": False, "wrong": wrong}
    assert response["Cache-Control"] == "no-store"


@pytest.mark.parametrize("empty", [".", "?"])
def test_a_solved_grid_gets_the_reveal_with_or_without_crosses(post, empty):
    answer = post(make_puzzle(), "check", [row.replace(".", empty) for row in DIAMOND]).json()
    assert (answer["solved"], answer["wrong"]) == (True, [])
    assert (answer["title"], answer["credit"]) == ("Diamond", "Inkgrid, CC0-1.0")
    cells = [cell for step in answer["cascade"] for cell in step["cells"]]
    assert len(cells) == 25
    assert all(DIAMOND[cell["row"]][cell["column"]] == cell["state"] for cell in cells)
    assert any(step["opened_by"] is not None for step in answer["cascade"])


def test_filling_every_cell_is_not_a_solve(post):
    assert post(make_puzzle(), "check", ["#####"] * 5).json()["solved"] is False


@pytest.mark.parametrize("route", ["hint", "check"])
@pytest.mark.parametrize(
    ("grid", "cause"),
    [
        (None, "list of row strings"),
        ("?????", "list of row strings"),
        ([["?"] * 5] * 5, "list of row strings"),
        ([], "has 0 rows, but the puzzle has 5"),
        (BLANK * 2, "has 10 rows, but the puzzle has 5"),
        ([*BLANK[1:], "????"], "Row 5 has 4 cells, but the puzzle has 5"),
        (["??x??", *BLANK[1:]], "Row 1 holds the character 'x'"),
        (["??\ud800??", *BLANK[1:]], "Row 1 holds the character '\\ud800'"),
    ],
)
def test_a_malformed_grid_is_a_400_that_names_the_cause(post, route, grid, cause):
    response = post(make_puzzle(), route, grid)
    assert response.status_code == 400
    assert cause in response.json()["detail"]


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (b"", '"grid"'),
        (b"[]", '"grid"'),
        (b"{", "JSON parse error"),
        (b"\xff", "JSON parse error"),
        pytest.param(b"[" * 100_000, "nested too deeply", id="brackets"),
    ],
)
def test_a_malformed_body_is_a_400_that_names_the_cause(client, db, body, cause):
    url = f"/api/v1/puzzles/{make_puzzle().pk}/check/"
    response = client.post(url, body, content_type="application/json")
    assert response.status_code == 400
    assert cause in response.json()["detail"]


def test_a_body_sent_in_chunks_is_told_so(post):
    response = post(
        make_puzzle(), "check", BLANK, HTTP_TRANSFER_ENCODING="chunked", CONTENT_LENGTH=""
    )
    assert response.status_code == 400
    assert "Content-Length" in response.json()["detail"]
