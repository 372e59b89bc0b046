"""The pages of challenges, ladders and tournaments, and what a rated game adds to a table."""

import html
import re

import pytest
from django.contrib.auth.models import User
from django.test import Client

from club.connect.credentials import read_origin
from club.management.commands import connect
from club.models import Challenge, Player, Tournament
from club.pages import ladders
from club.pages.scoreboards import format_points
from club.templatetags.clocks import describe_duration
from jaipur.models import Game
from tests.competition.playing import get_seat, open_tournament, resign_all, start_rated, start_tournament
from tests.work import do_due_work

CHALLENGES, TOURNAMENTS, LADDER = (f"/club/jaipur/{name}/" for name in ("challenges", "tournaments", "ladder"))


def log_in(name):
    client = Client(headers={"HX-Request": "true"})
    client.force_login(User.objects.get(username=name), "django.contrib.auth.backends.ModelBackend")
    return client


def read(client, path, **headers):
    """Return a page's words."""
    answer = client.get(path, headers=headers)
    assert answer.status_code == 200, answer.text[:300]
    return " ".join(html.unescape(re.sub(r"<script.*?</script>|<[^>]+>", " ", answer.text)).split())


def challenge(client, who, headers=None, **fields):
    return client.post(f"{CHALLENGES}new/", {"who": who, "move_seconds": 60, "rated": "on", **fields}, headers=headers)


def answer(client, verb):
    return client.post(f"/club/challenges/{Challenge.objects.latest('pk').pk}/{verb}/")


@pytest.fixture
def pages(people):
    people("ada", "bob", "eve")
    return [log_in(name) for name in ("ada", "bob", "eve")]


def test_a_challenge_reaches_its_opponent_alone_and_leads_both_to_the_table(pages):
    ada, bob, eve = pages
    for _ in range(2):
        sent = challenge(ada, "account", {"Idempotency-Key": "once"}, opponent=" Bob ")
    key = Challenge.objects.get().pk
    assert sent["HX-Trigger"] == f'{{"awaited": "{key}"}}'
    assert "ada challenges you" in read(bob, "/")
    assert "ada Rated · 1 minute a move Accept Decline" in read(bob, CHALLENGES)
    assert "ada" not in read(eve, "/") + read(eve, CHALLENGES)
    refusals = [answer(eve, verb).json()["error"] for verb in ("accept", "decline", "withdraw")]
    assert refusals == ["NOT_CHALLENGED", "NOT_CHALLENGED", "NOT_OWNER"]
    tag = {"If-None-Match": ada.get(CHALLENGES)["ETag"]}
    assert ada.get(CHALLENGES, headers=tag).status_code == 304
    bobs_table = answer(bob, "accept")["HX-Redirect"]
    adas_table = re.search(f'href="([^"]+)" data-lead="{key}"', ada.get(CHALLENGES, headers=tag).text)[1]
    assert [ada.get(adas_table).status_code, bob.get(bobs_table).status_code] == [200, 200]
    assert "challenges you" not in read(bob, "/")


def test_a_challenge_is_declined_or_withdrawn(pages):
    ada, bob, eve = pages
    challenge(ada, "account", opponent="bob")
    answer(bob, "decline")
    assert "Declined" in read(ada, CHALLENGES)
    answer(ada, "withdraw")
    challenge(ada, "anyone", opponent="left in the hidden field", rated="", move_seconds=259_200)
    assert "ada Not rated · 3 days a move Accept" in read(eve, CHALLENGES)
    address = f"/club/challenges/{Challenge.objects.get().pk}"
    assert [ada.post(f"{address}/withdraw/").status_code for _ in range(2)] == [204, 204]
    assert eve.post(f"{address}/accept/").json()["error"] == "CHALLENGE_NOT_FOUND"


@pytest.mark.parametrize(
    ("who", "fields", "words"),
    [
        ("account", {"opponent": " "}, "“Their login name”"),
        ("account", {"opponent": "nobody"}, "no account named “nobody”"),
        ("bot:", {}, "There is no bot"),
        ("anyone", {"move_seconds": "0"}, "“Time for each move”"),
    ],
)
def test_a_bad_challenge_is_refused_in_the_forms_words(pages, who, fields, words):
    assert words in challenge(pages[0], who, **fields).json()["description"]
    assert not Challenge.objects.exists()


def test_a_rated_table_has_a_clock_names_and_terms_but_no_hint_or_deletion(pages):
    ada, _, eve = pages
    table = challenge(ada, "bot:easy")["HX-Redirect"]
    do_due_work()
    page, game = ada.get(table).text, Game.objects.get()
    assert re.findall(r'<move-clock[^>]*data-deadline="(\d+)"', page.partition('id="scene"')[2]) == [
        str(round(game.deadline.timestamp() * 1000))
    ]
    assert not re.search('id="hint"|/delete/', page)
    watched = read(eve, f"/jaipur/games/{game.pk}/")
    for words in ("ada is to move", "Easy bot", "It is rated", "1 minute a move", "After 6 exchanges in a row"):
        assert words in watched
    Game.objects.update(exchanges_0=6, exchanges_1=6)
    preview = ada.get(f"{table}preview/?market=gold&market=gold&own=camel&own=camel").json()
    assert preview == {"label": "After 6 exchanges in a row, you must play another move.", "ready": False}


def test_the_lobby_offers_a_clock_and_no_hints(db):
    guest = Client()
    plain = guest.post("/jaipur/start/", {"opponent": "easy", "move_seconds": ""})["HX-Redirect"]
    strict = guest.post("/jaipur/start/", {"opponent": "easy", "move_seconds": "30", "no_hints": "on"})["HX-Redirect"]
    assert [game.terms for game in Game.objects.order_by("pk")] == [(None, True, False), (30, False, False)]
    marks = ('id="hint"', "<move-clock", "/delete/")
    assert [[mark in guest.get(table).text for mark in marks] for table in (plain, strict)] == [
        [True, False, True],
        [False, True, True],
    ]


def test_a_loss_on_time_is_told_on_the_table_and_in_the_replay(people, time):
    ada, bob = people("ada", "bob")
    game, (first, _) = start_rated(ada, bob, moveSeconds=2)
    time.pass_served(3)
    do_due_work()
    loser, winner = ("ada", "bob") if first is ada else ("bob", "ada")
    assert Client().get(f"/jaipur{game}/state/").json()["news"] == f"{loser} ran out of time. {winner} won"
    assert "You ran out of time." in read(log_in(loser), f"/jaipur{game}/replay/?step=9")


def test_the_ladder_leads_to_records_which_outlive_games_and_accounts(people, monkeypatch):
    ada, bob = people("ada", "bob")
    assert "The ladder is empty" in read(Client(), Client().get("/club/")["Location"])
    for _ in range(2):
        game, _seats = start_rated(ada, bob)
        resign_all([bob])
    ada.call(201, "POST", "/api/challenges", {"game": "jaipur", "bot": "easy"})
    resign_all([ada])
    assert re.search(r"1 Easy bot built-in \d+ ± \d+ 1 2 A ada you \d+ ± \d+ 3 3 B bob", read(log_in("ada"), LADDER))
    record = f"/club/jaipur/players/{Player.objects.get(account__username='ada').pk}/"
    assert f'href="{record}"' in Client().get(LADDER).text
    monkeypatch.setattr(ladders, "RECORD_LENGTH", 2)
    assert re.search(r"Rank 2 Wins 2 Draws 0 Losses 1 .* Loss −\d+ Easy bot .* Win \+\d+ B bob", read(Client(), record))
    assert f'href="/jaipur{game}/replay/"' in Client().get(record).text
    Game.objects.all().delete()
    User.objects.get(username="bob").delete()
    assert re.search(r"Deleted account \d+ .* no longer kept.* Page 2 of 2", read(Client(), f"{record}?page=99"))
    assert [Client().get(path).status_code for path in ("/club/chess/ladder/", "/club/jaipur/players/0/")] == [404, 404]


def test_a_tournament_is_opened_entered_and_started_by_those_who_may(pages):
    ada, bob, eve = pages
    form = {"name": "<i>Cup", "games_per_pair": 1, "move_seconds": 30, "bots": ["easy"], "enter": "on"}
    for _ in range(2):
        page = ada.post(f"{TOURNAMENTS}new/", form, headers={"Idempotency-Key": "once"})["HX-Redirect"]
    deletion = f"{TOURNAMENTS}{Tournament.objects.get().pk}/delete/"
    assert "<i>Cup 2 entrants · 1 game for each pair · 30 seconds a move" in read(bob, TOURNAMENTS)
    assert "<i>" not in bob.get(page).text
    assert ["Start the tournament" in read(each, page) for each in (ada, bob)] == [True, False]
    assert [bob.post(path).json()["error"] for path in (f"{page}start/", deletion)] == ["NOT_OWNER"] * 2
    for client, verb in ((bob, "join"), (eve, "join"), (eve, "leave"), (ada, "start")):
        assert client.post(f"{page}{verb}/").status_code == 204
    assert "0 of 3 games" in read(eve, page)
    assert eve.post(f"{page}join/").json()["error"] == "TOURNAMENT_STARTED"
    assert [ada.post(deletion)["HX-Redirect"] for _ in range(2)] == [TOURNAMENTS] * 2
    assert bob.get(page).json()["error"] == "TOURNAMENT_NOT_FOUND"


def test_a_tournament_leads_from_game_to_game_and_shows_its_results(people, django_assert_max_num_queries):
    ada, bob, eve = people("ada", "bob", "eve")
    page = start_tournament(ada, [ada, bob, eve]).removeprefix("/api") + "/"
    assert log_in("ada").get(f"{page}next/")["Location"] == page
    assert "Your next game starts as soon as" in read(log_in("ada"), page)
    table = f"/jaipur{get_seat(bob)}/"
    assert log_in("bob").get(f"{page}next/")["Location"] == table
    assert f'href="{table}" data-lead' in log_in("bob").get(page).text
    tag = {"If-None-Match": Client().get(page)["ETag"]}
    assert Client().get(page, headers=tag).status_code == 304
    resign_all([ada, bob, eve])
    assert "On to my next game Back to the tournament" in read(log_in("bob"), table)
    with django_assert_max_num_queries(6):
        words = read(Client(), page, **tag)
    assert "Winner: eve Standings points / games played 1 E eve 4 / 4 2 B bob 2 / 4 3 A ada 0 / 4" in words
    assert "1 eve 2 2 2 bob 0 2 3 ada 0 0" in words
    assert "Vainqueur : eve" in read(Client(), page, **{"Accept-Language": "fr"})


def test_a_visitor_without_an_account_is_told_what_needs_one(people):
    page, visitor = open_tournament(*people("ada"), []).removeprefix("/api") + "/", Client(headers={"HX-Request": "1"})
    for path in (LADDER, CHALLENGES, TOURNAMENTS, page):
        assert "You need an account" in read(visitor, path)
    form = {"name": "Cup", "games_per_pair": 1, "move_seconds": 30, "enter": "on"}
    answers = [challenge(visitor, "anyone"), visitor.post(f"{page}join/"), visitor.post(f"{TOURNAMENTS}new/", form)]
    assert [each.status_code for each in answers] == [401] * 3
    assert Tournament.objects.count() == 1


def test_times_and_points_are_written_exactly():
    times = [describe_duration(each) for each in (1, 90, 120, 3600, 172_800)]
    assert times == ["1 second", "90 seconds", "2 minutes", "1 hour", "2 days"]
    assert [format_points(each) for each in (0, 0.5, 1, 12.5)] == ["0", "½", "1", "12½"]


def test_the_clocks_script_has_its_french(client):
    assert "%(days)s j %(hours)s h" in client.get("/language/fr.js").text


def test_an_open_tournament_shows_the_command_that_enters_a_program(people):
    (ada,) = people("ada")
    key = open_tournament(ada, []).rpartition("/")[2]
    words = re.search(r"ludotheque connect (.*?token\.txt)", read(log_in("ada"), f"/tournaments/{key}/"))[1].split()
    options = connect.Command().create_parser("ludotheque", "connect").parse_args(words)
    assert (read_origin(options.url), options.game, options.tournament) == ("http://testserver", "jaipur", int(key))
