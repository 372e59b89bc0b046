"""These tests check what the pages send. `tests/browser` plays them."""

import re
from random import Random

import pytest
from django.utils.html import escape

from mastermind import selectors, services, solver
from mastermind.models import Game
from mastermind.pages import lobby, verdicts
from mastermind.pages.ledger import build_ledger, round_to_total
from mastermind.pages.sharing import build_result_text
from mastermind.rules import Row, Variant, count_pins, draw_code
from tests.mastermind.pegs import pegs

pytestmark = pytest.mark.django_db
GAME = "/mastermind/games/g1/"
SOLVER = "/mastermind/solver/"
HTMX = {"HX-Request": "true"}


def test_until_the_end_no_page_depends_on_the_code(client, start):
    def fetch_pages(code):
        Game.objects.filter(name="g1").delete()
        start(code, "rgyb")
        answers = [
            client.get("/mastermind/"),
            client.get("/mastermind/finished/"),
            client.get(GAME),
            client.get(GAME, headers=HTMX),
            client.get(f"{GAME}review/"),
            client.post(f"{GAME}hint/"),
            client.post(f"{GAME}guess/", {f"peg{number}": "orange" for number in range(1, 5)}),
        ]
        assert [answer.status_code for answer in answers] == [200, 200, 200, 200, 409, 200, 200]
        return [re.sub(r'key=[^"]*|data-live="[^"]*"|id="\w+-\d+"|"\w{64}"', "", answer.text) for answer in answers]

    assert fetch_pages("rgby") == fetch_pages("gryb")
    assert "The code was green, red, yellow, blue." in client.post(f"{GAME}resign/").text


def test_the_lists_are_paged_and_take_no_query_a_game(client, start, django_assert_num_queries):
    for number in range(lobby.GAMES_PER_PAGE):
        start("rgby", name=f"open {number}")
        start("rgby", "rgby", name=f"won {number}")
    with django_assert_num_queries(4):
        first = client.get("/mastermind/")
    assert [card["game"]["id"] for card in first.context["finished"]] == ["won 11", "won 10", "won 9", "won 8"]
    assert "/mastermind/games/test/" in first.text
    assert [card["game"]["id"] for card in client.get("/mastermind/?page=2").context["cards"]] == ["test"]
    assert len(client.get("/mastermind/finished/?page=x").context["cards"]) == lobby.GAMES_PER_PAGE


def test_empty_lists_say_what_to_do(client):
    Game.objects.all().delete()
    index = client.get("/mastermind/").text
    assert "No game is in progress" in index
    assert "/games/test/" not in index
    assert "Play a game to its end" in client.get("/mastermind/finished/").text


def test_only_its_creator_is_offered_and_allowed_to_delete_a_game(client, protected, django_user_model):
    client.force_login(django_user_model.objects.create_user("ada"))
    client.post("/mastermind/new/", {"id": "g1"})
    assert re.findall(r"games/(\w+)/delete/", client.get("/mastermind/").text) == ["g1"]
    assert client.post("/mastermind/games/test/delete/").status_code == 403
    assert client.post(f"{GAME}delete/").status_code == 204
    assert list(selectors.list_game_names()) == ["test"]


def test_a_blank_name_lets_the_server_pick_one(client):
    answer = client.post("/mastermind/new/", {"id": "  ", "pegs": "5", "duplicates": "false", "maxGuesses": "12"})
    game = client.get(answer["HX-Redirect"]).context["game"]
    assert (game["pegs"], game["duplicates"], game["maxGuesses"]) == (5, False, 12)


def test_an_open_page_that_is_up_to_date_costs_one_query(client, start, django_assert_num_queries):
    seen = HTMX | {"If-None-Match": start("rgby").etag}
    with django_assert_num_queries(1):
        assert client.get(GAME, headers=seen).status_code == 304
    services.resign(name="g1")
    assert "You resigned." in client.get(GAME, headers=seen).text


def test_the_result_to_share_has_the_pins_and_no_colour(start):
    start("rgby", "oopp", "rbpp")
    services.take_hint(name="g1")
    won = selectors.build_game_view(services.play_guess(name="g1", pegs=pegs("rgby")))
    assert build_result_text(won) == "Mastermind 3/10 · 4 pegs, 6 colours · 1 hint\n➖➖➖➖\n⚫⚪➖➖\n⚫⚫⚫⚫"
    lost = selectors.build_game_view(start("rgb", "gro", name="g2", pegs=3, max_guesses=1))
    assert build_result_text(lost) == "Mastermind X/1 · 3 pegs, 6 colours\n⚪⚪➖"


def add_up(terms):
    assert all(term.amount >= 0 for term in terms)
    return sum(-term.amount if term.sign == "−" else term.amount for term in terms)


@pytest.mark.parametrize("variant", [Variant(4, 4), Variant(3, 4, duplicates=False), Variant(4, 7)], ids=str)
@pytest.mark.parametrize("won", [True, False])
def test_the_rounded_terms_of_every_review_add_up(variant, won):
    generator = Random(1)
    for length in [1, 2, 3, 6] * 2:
        code, *guesses = (draw_code(variant, generator) for _ in range(length + 1))
        guesses = [guess for guess in guesses if guess != code] + [code] * won
        review = solver.review(variant, [Row(guess, count_pins(code, guess)) for guess in guesses])
        if not guesses:
            continue
        terms = build_ledger(review, won=won)
        assert add_up(terms) == len(guesses)
        loss, luck = sum(step.loss for step in review.guesses), sum(step.luck for step in review.guesses)
        assert [float(term.amount) for term in terms[1:3]] == pytest.approx([loss, abs(luck)], abs=0.01)
        assert len(terms) == 4 - won or not review.exact


def test_a_spare_hundredth_goes_to_the_figure_that_it_distorts_least():
    assert list(map(str, round_to_total([4.344, 0, 0.333, 0.324, -0.001], 5))) == [
        "4.34",
        "0.00",
        "0.33",
        "0.33",
        "0.00",
    ]
    assert list(map(str, round_to_total([4.346, 0.327, 0.327], 5))) == ["4.35", "0.32", "0.33"]


def test_the_page_counts_one_hint_for_each_position(client, api, start):
    def press_hint():
        assert "The coach suggests" in client.post(f"{GAME}hint/").text
        game = selectors.get_game("g1")
        return game.hints, game.etag

    start("rgby")
    first = press_hint()
    assert (first[0], press_hint(), press_hint()) == (1, first, first)
    services.play_guess(name="g1", pegs=pegs("rrrr"))
    assert [press_hint()[0], press_hint()[0]] == [2, 2]
    services.play_guess(name="g1", pegs=pegs("rrrr"))
    api.call(200, "POST", "/api/games/g1/hint")
    assert press_hint()[0] == 3


def test_a_guess_sent_again_shows_the_present_board_and_spends_no_row(client, start):
    start("rgby")
    form = {f"peg{number}": "orange" for number in range(1, 5)}
    client.post(f"{GAME}guess/?row=1", form)
    services.play_guess(name="g1", pegs=pegs("rrrr"))
    for row, unplayed in [(1, False), (2, True), (4, True), (-1, True)]:
        page = client.post(f"{GAME}guess/?row={row}", form).context
        assert (len(page["game"]["guesses"]), page["unplayed"]) == (2, unplayed)


@pytest.mark.parametrize("action", ["guess", "hint", "resign"])
def test_an_action_on_a_finished_game_shows_its_ending(client, start, action):
    start("rgby", "rgby")
    assert "Code broken!" in client.post(f"{GAME}{action}/").text


@pytest.mark.parametrize(("action", "status"), [("guess", 404), ("hint", 404), ("resign", 404), ("delete", 204)])
def test_the_page_of_a_deleted_game_leaves_its_namesake_alone(client, start, action, status):
    key = start("rgby").pk
    Game.objects.filter(pk=key).delete()
    etag = start("oopp").etag
    form = {f"peg{number}": "orange" for number in range(1, 5)}
    assert client.post(f"{GAME}{action}/?key={key}", form).status_code == status
    assert selectors.get_game("g1").etag == etag


def test_an_open_list_is_sent_again_only_once_it_has_changed(client, start):
    start("rgby")
    seen = {"If-None-Match": client.get("/mastermind/")["ETag"]}
    assert client.get("/mastermind/", headers=seen).status_code == 304
    services.resign(name="g1")
    assert client.get("/mastermind/", headers=seen).status_code == 200


@pytest.mark.parametrize(
    ("variant", "limit"), [(Variant(3, 5), 2), (Variant(3, 5), 3), (Variant(4, 4), 3), (Variant(4, 7), 3)], ids=str
)
def test_a_review_within_the_limit_never_blames_a_hint(variant, limit):
    generator, games = Random(1), []
    for code in (draw_code(variant, generator) for _ in range(12)):
        rows = []
        while len(rows) < limit and code not in [row.guess for row in rows]:
            guess = solver.advise(variant, rows, limit).guess
            rows.append(Row(guess, count_pins(code, guess)))
        games.append(rows)
    solver.clear_caches()
    for rows in games:
        review = solver.review(variant, rows, limit)
        assert {verdicts.judge_choice(step).words for step in review.guesses} == {"Best guess"}
        terms = build_ledger(review, won=rows[-1].pins.black == variant.pegs)
        assert (terms[1].amount, add_up(terms)) == (0, len(rows))


def test_the_review_page_follows_the_limit_and_the_api_does_not(client, api, start):
    game = start("rrb", pegs=3, colors=5, max_guesses=3)
    while game.status == "playing":
        game = services.play_guess(name="g1", pegs=services.take_hint(name="g1")[1].guess)
    figures = api.call(200, "GET", "/api/games/g1/review")["guesses"]
    assert any(step["expectedGuesses"] > step["bestExpectedGuesses"] for step in figures)
    page = client.get(f"{GAME}review/")
    assert [step["choice"].words for step in page.context["steps"]] == ["Best guess"] * game.guess_count
    assert "Playing for the guess limit added" in page.text

    game = start("rrb", name="g2", pegs=3, colors=5, max_guesses=3)
    while game.status == "playing":
        game = services.play_guess(name="g2", pegs=solver.advise(game.variant, game.history).guess)
    assert "To win within the guess limit" in client.get("/mastermind/games/g2/review/").text


def test_a_review_adds_skill_and_luck_up_to_the_guesses_made(client, start):
    start("rgby", "rrgb", "rrgb", "rgby")
    page = client.get(f"{GAME}review/").context
    summary = page["summary"]
    assert add_up(summary["ledger"]) == 3
    assert [step["choice"].words for step in page["steps"][:2]] == ["Best guess", "Costly guess"]
    assert [step["pins"].words for step in page["steps"][1:]] == ["Ordinary pins", "Lucky pins"]
    assert [bar.codes for bar in summary["bars"]] == [1296, 84, 84, 1]


@pytest.mark.parametrize(
    ("loss", "luck", "words"),
    [
        (0, 0.1, "sharply, and luck had little say"),
        (0, 1, "luck lent a hand"),
        (0, -1, "luck that let you down"),
        (1, -0.1, "better guesses would have been quicker"),
        (1, 1, "Luck was on your side"),
        (1, -1, "Luck was against you"),
    ],
)
def test_the_verdict_tells_skill_from_luck(loss, luck, words):
    assert words in verdicts.judge_game(loss, luck)


def test_a_review_says_when_it_estimates_and_when_there_is_nothing_to_review(client, start):
    start("rgbyk", "rgbyk", pegs=5, colors=8)
    assert "the figures are estimates" in client.get(f"{GAME}review/").text
    services.resign(name=start("rgby", name="g2").name)
    assert "ended before its first guess" in client.get("/mastermind/games/g2/review/").text


def build_query(*played):
    return {
        f"{field}{number}": value
        for number, (guess, black, white) in enumerate(played, start=1)
        for field, value in (("guess", " ".join(pegs(guess))), ("black", black), ("white", white))
    }


@pytest.mark.parametrize("pins", [(1, 0), (3, 1), (4, 4), (10**30, 0)])
def test_impossible_pins_reopen_their_row_and_keep_the_others(client, pins):
    page = client.get(SOLVER, build_query(("rrrr", 0, 0), ("rrrr", *pins), ("gggg", 1, 0))).context
    assert (page["number"], len(page["rows"])) == (2, 3)
    assert "row 2" in page["refusal"]


def test_a_correction_that_breaks_the_code_drops_the_later_rows(client):
    page = client.get(SOLVER, build_query(("rrgb", 4, 0), ("yyyy", 1, 0))).context
    assert (list(page["solution"]), len(page["rows"])) == (pegs("rrgb"), 1)


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ({"pegs": 9}, "“Pegs” must be a whole number from 3 to 6"),
        ({"guess1": "red"}, "Row 1: A list of 4"),
        (build_query(("rrrr", "<b>", 0)), "how many black and white pins guess 1 earns"),
        (build_query(*[("rrrr", 0, 0)] * 101), "at most 100"),
    ],
)
def test_a_broken_address_names_its_fault(client, query, cause):
    answer = client.get(SOLVER, query)
    assert answer.status_code == 400
    assert escape(cause) in answer.text
