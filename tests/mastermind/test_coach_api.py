import pytest
from django.db import connection

from mastermind import services, solver
from mastermind.rules import HISTORY_LIMIT, Variant
from tests.mastermind.pegs import pegs

GAME = "/api/games/g1"


def build_row(initials, black, white):
    return {"guess": pegs(initials), "blackPins": black, "whitePins": white}


@pytest.mark.parametrize("body", [{"history": []}, {}, None])
def test_the_opening_is_the_published_optimum(api, body):
    advice = api.call(200, "POST", "/api/solver", body)
    assert advice == {"guess": pegs("rrgb"), "candidates": 1296, "expectedGuesses": 5625 / 1296, "exact": True}


def test_the_solver_takes_a_variant(api):
    small = api.call(200, "POST", "/api/solver", {"history": [], "pegs": 3, "colors": 4})
    assert (small["candidates"], small["expectedGuesses"]) == (64, 206 / 64)
    large = api.call(200, "POST", "/api/solver", {"history": [], "pegs": 5, "colors": 8, "duplicates": False})
    assert (len(large["guess"]), large["candidates"], large["exact"]) == (5, 6720, False)


def test_a_history_is_read_as_people_type_it(api):
    typed = {"guess": [" RED", "Green ", "yellow", "blue"], "blackPins": "2", "whitePins": 2.0, "note": "mine"}
    clean = api.call(200, "POST", "/api/solver", {"history": [build_row("rgyb", 2, 2)]})
    assert api.call(200, "POST", "/api/solver", {"history": [typed], "pegs": "4"}) == clean
    assert clean["candidates"] == 6


@pytest.mark.parametrize(
    "wrong", [build_row("rrrr", 1, 0), build_row("gggb", 3, 1), build_row("gggb", 5, 0), build_row("gggb", 0, 10**30)]
)
def test_impossible_pins_name_their_row(api, wrong):
    history = [build_row("rrrr", 0, 0), wrong, build_row("yyyy", 0, 0)]
    assert "row 2" in api.refused(400, "INCONSISTENT_FEEDBACK", "POST", "/api/solver", {"history": history})


@pytest.mark.parametrize(
    ("wrong", "code"),
    [
        *[(build_row("rgby", pins, 0), "INVALID_OPTION") for pins in (1.5, True, None, "two", -1, [1])],
        (build_row("rgby", 0, 0.5), "INVALID_OPTION"),
        ("red", "INVALID_OPTION"),
        (build_row("rgb", 0, 0), "INVALID_GUESS"),
        (build_row("rgbk", 0, 0), "INVALID_GUESS"),
    ],
)
def test_a_malformed_row_is_named(api, wrong, code):
    assert api.refused(400, code, "POST", "/api/solver", {"history": [build_row("rrrr", 0, 0), wrong]}).startswith(
        "Row 2: "
    )


def test_a_history_is_a_list_of_limited_length(api):
    longest = [build_row("rgyb", 2, 2)] * HISTORY_LIMIT
    assert api.call(200, "POST", "/api/solver", {"history": longest})["candidates"] == 6
    for history in ([*longest, longest[0]], "rgyb", longest[0]):
        assert "at most 100" in api.refused(400, "INVALID_OPTION", "POST", "/api/solver", {"history": history})


@pytest.mark.parametrize("options", [{"pegs": 7}, {"pegs": 2}, {"colors": 9}, {"colors": 3, "duplicates": False}])
def test_the_solver_refuses_an_unknown_variant(api, options):
    api.refused(400, "INVALID_OPTION", "POST", "/api/solver", {"history": [], **options})


def test_a_hint_depends_on_the_pins_and_not_on_the_code(api, start):
    start("rgby", "rgyb")
    start("gryb", "rgyb", name="g2")
    advice = api.call(200, "POST", "/api/solver", {"history": [build_row("rgyb", 2, 2)]})
    assert api.call(200, "POST", f"{GAME}/hint") == api.call(200, "POST", "/api/games/g2/hint") == advice


def test_the_solver_and_hints_respect_the_guess_limit(api, start):
    start("rgby", max_guesses=5)
    advice = api.call(200, "POST", "/api/solver", {"maxGuesses": 5})
    assert advice == {"guess": pegs("rrgb"), "candidates": 1296, "expectedGuesses": 5626 / 1296, "exact": True}
    assert api.call(200, "POST", f"{GAME}/hint") == advice


def test_the_limit_counts_the_history_and_changes_nothing_once_it_is_reached(api):
    def advise(**options):
        return api.call(200, "POST", "/api/solver", {"history": [build_row("rgyb", 2, 2)], **options})

    assert sorted(advise(maxGuesses=2)["guess"]) == sorted(pegs("rgyb"))
    assert advise(maxGuesses=1) == advise() != advise(maxGuesses=2)


@pytest.mark.parametrize("limit", [0, 21, "five", 2.5])
def test_the_solver_refuses_an_unknown_limit(api, limit):
    assert "maxGuesses" in api.refused(400, "INVALID_OPTION", "POST", "/api/solver", {"maxGuesses": limit})


def test_each_hint_is_counted_and_changes_the_tag(api, start):
    start("rgby", "rgyb")
    for count in (1, 2):
        tag = api.request("GET", GAME)["ETag"]
        api.call(200, "POST", f"{GAME}/hint")
        game = api.call(200, "GET", GAME, headers={"If-None-Match": tag})
        assert (game["hints"], len(game["guesses"])) == (count, 1)


def test_a_finished_game_gives_and_counts_no_hint(api, start):
    start("rgby", "rgby")
    api.refused(400, "GAME_OVER", "POST", f"{GAME}/hint")
    assert api.call(200, "GET", GAME)["hints"] == 0


@pytest.fixture
def while_thinking(monkeypatch):
    """Run something as the solver is first asked, and list what each call was given."""

    def watch(happen):
        calls, advise = [], solver.advise

        def watched(*arguments):
            calls.append(arguments)
            if len(calls) == 1:
                happen()
            return advise(*arguments)

        monkeypatch.setattr(solver, "advise", watched)
        return calls

    return watch


@pytest.mark.django_db(transaction=True)
def test_the_solver_thinks_outside_any_transaction_and_without_the_code(api, start, while_thinking):
    start("rgby", "rgyb")
    in_transaction = []
    calls = while_thinking(lambda: in_transaction.append(connection.in_atomic_block))
    api.call(200, "POST", f"{GAME}/hint")
    assert in_transaction == [False]
    assert calls == [(Variant(), ((tuple(pegs("rgyb")), (2, 2)),), 10)]


def test_a_guess_made_while_the_solver_thinks_is_kept_and_taken_into_account(api, start, while_thinking):
    start("rgby", "rgyb")
    while_thinking(lambda: services.play_guess(name="g1", pegs=pegs("rgbp")))
    assert api.call(200, "POST", f"{GAME}/hint")["candidates"] == 1
    game = api.call(200, "GET", GAME)
    assert (game["hints"], len(game["guesses"])) == (1, 2)


def test_a_game_that_ends_while_the_solver_thinks_counts_no_hint(api, start, while_thinking):
    start("rgby", "rgyb")
    while_thinking(lambda: services.resign(name="g1"))
    api.refused(400, "GAME_OVER", "POST", f"{GAME}/hint")
    assert api.call(200, "GET", GAME)["hints"] == 0


def test_resigning_loses_and_shows_the_solution(api, start):
    start("rgby", "rgyb")
    game = api.call(200, "POST", f"{GAME}/resign")
    assert (game["status"], game["solution"], len(game["guesses"])) == ("lost", pegs("rgby"), 1)
    api.refused(400, "GAME_OVER", "POST", f"{GAME}/resign")
    api.refused(400, "GAME_OVER", "POST", f"{GAME}/guess", {"guess": pegs("rgby")})


def test_a_won_game_cannot_be_resigned(api, start):
    start("rgby", "rgby")
    api.refused(400, "GAME_OVER", "POST", f"{GAME}/resign")
    assert api.call(200, "GET", GAME)["status"] == "won"


def test_a_review_waits_for_the_end(api, start):
    start("rgby")
    api.refused(409, "GAME_NOT_OVER", "GET", f"{GAME}/review")
    api.call(200, "POST", f"{GAME}/resign")
    assert api.call(200, "GET", f"{GAME}/review") == {"exact": True, "guesses": []}


def test_a_review_measures_each_guess_against_best_play(api, start):
    start("rgby", "rgyb", "rgbp", "rgby")
    first, _, last = api.call(200, "GET", f"{GAME}/review")["guesses"]
    assert first == {
        "guess": pegs("rgyb"),
        "candidatesBefore": 1296,
        "candidatesAfter": 6,
        "expectedGuesses": 5673 / 1296,
        "bestGuess": pegs("rrgb"),
        "bestExpectedGuesses": 5625 / 1296,
    }
    assert (last["candidatesBefore"], last["expectedGuesses"], last["bestGuess"]) == (1, 1, pegs("rgby"))


@pytest.mark.parametrize(("method", "action"), [("POST", "hint"), ("POST", "resign"), ("GET", "review")])
def test_an_unknown_game_is_not_found(api, method, action):
    api.refused(404, "GAME_NOT_FOUND", method, f"{GAME}/{action}")
