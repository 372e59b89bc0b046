import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.mastermind.pegs import pegs

GAME = "/api/games/g1"


@pytest.fixture
def started(api):
    return api.call(201, "POST", "/api/games", {"id": "g1", "code": pegs("rgby")})


def test_a_new_game_shows_its_settings_and_not_its_code(started):
    assert started == {
        "guesses": [],
        "status": "playing",
        "id": "g1",
        "pegs": 4,
        "colors": pegs("rgbypo"),
        "duplicates": True,
        "maxGuesses": 10,
        "hints": 0,
    }


def test_a_new_database_holds_the_test_game(api):
    rows = api.call(200, "GET", "/api/games/test")["guesses"]
    assert [(row["blackPins"], row["whitePins"]) for row in rows] == [(1, 1)] * 7 + [(2, 2), (3, 0)]
    assert api.call(201, "POST", "/api/games/test/guess", {"guess": pegs("rgby")})["status"] == "won"


@pytest.mark.parametrize(("last", "status"), [("rgby", "won"), ("rgyb", "lost")])
def test_the_tenth_guess_decides(api, started, last, status):
    for _ in range(9):
        assert "solution" not in api.call(201, "POST", f"{GAME}/guess", {"guess": pegs("rrrr")})
    game = api.call(201, "POST", f"{GAME}/guess", {"guess": pegs(last)})
    assert (game["status"], game["solution"]) == (status, pegs("rgby"))
    api.refused(400, "GAME_OVER", "POST", f"{GAME}/guess", {"guess": pegs("rgby")})
    assert api.call(200, "GET", f"/api/games?status={status}") == ["g1"]
    assert api.call(200, "GET", "/api/games") == ["test", "g1"]


def test_an_id_is_taken_once(api, started):
    api.refused(409, "GAME_EXISTS", "POST", "/api/games", {"id": " g1 "})


def test_a_deleted_game_is_gone(api, started):
    api.call(204, "DELETE", GAME)
    api.refused(404, "GAME_NOT_FOUND", "GET", GAME)


def test_only_its_creator_or_staff_delete_a_game(protected, api_of):
    ada, bob, teacher = api_of("ada"), api_of("bob"), api_of("teacher", staff=True)
    for allowed in (ada, teacher):
        ada.call(201, "POST", "/api/games", {"id": "g1"})
        bob.refused(403, "NOT_OWNER", "DELETE", GAME)
        allowed.call(204, "DELETE", GAME)


def test_a_variant_sets_the_pegs_the_colours_and_the_guesses(api):
    options = {"id": "g1", "pegs": 5, "colors": 8, "maxGuesses": 1, "duplicates": False}
    assert api.call(201, "POST", "/api/games", options)["colors"] == pegs("rgbypock")
    api.refused(400, "INVALID_GUESS", "POST", f"{GAME}/guess", {"guess": pegs("rgby")})
    game = api.call(201, "POST", f"{GAME}/guess", {"guess": pegs("kkkkk")})
    assert (game["status"], len(set(game["solution"]))) == ("lost", 5)


@pytest.mark.parametrize(
    ("body", "code"),
    [
        *[({"code": wrong}, "INVALID_CODE") for wrong in (pegs("rgb"), pegs("rgbk"), "red", [1, 2, 3, 4])],
        ({"code": pegs("rrgb"), "duplicates": False}, "INVALID_CODE"),
        *[({"pegs": wrong}, "INVALID_OPTION") for wrong in (2, 7, True)],
        *[({"colors": wrong}, "INVALID_OPTION") for wrong in (1, 9, ["red"])],
        *[({"maxGuesses": wrong}, "INVALID_OPTION") for wrong in (0, 21)],
        ({"colors": 3, "duplicates": False}, "INVALID_OPTION"),
        ({"id": "a/b"}, "INVALID_NAME"),
    ],
)
def test_a_refused_game_is_not_stored(api, body, code):
    api.refused(400, code, "POST", "/api/games", body)
    assert api.call(200, "GET", "/api/games") == ["test"]


def test_a_read_and_a_poll_take_one_query(api, started, django_assert_num_queries):
    with django_assert_num_queries(1):
        tag = api.request("GET", GAME)["ETag"]
    with django_assert_num_queries(1):
        api.call(304, "GET", GAME, headers={"If-None-Match": tag})


def test_a_guess_reads_one_row_and_writes_it(api, started):
    with CaptureQueriesContext(connection) as queries:
        api.call(201, "POST", f"{GAME}/guess", {"guess": pegs("rrrr")})
    *statements, announcement = (query["sql"] for query in queries if "SAVEPOINT" not in query["sql"])
    assert [each.split()[0] for each in statements] == ["SELECT", "UPDATE"]
    assert "core_change" in announcement
