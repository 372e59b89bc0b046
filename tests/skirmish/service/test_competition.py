"""Ratings, challenges, tournaments and `connect`, which know nothing of Skirmish."""

import sys
from email.utils import formatdate

import httpx
import pytest
from django.contrib.auth.models import User

from club.arena.commands import read_command
from club.connect.seats import Bot, Seat
from club.games import Terms, get_table_game
from club.models import Tournament
from club.services.matches import start_match
from club.services.ratings import enrol_player
from mapeditor.models import Map
from skirmish.models import SLUG, Game
from tests.api import Api
from tests.club.test_connect import connect
from tests.competition.playing import start_tournament
from tests.skirmish.games import CTF, DUEL, GAMES, get_moves_path, load_game, set_position, store_map
from tests.work import do_due_work

PROGRAM = """
import json, sys
for line in sys.stdin:
    moves = json.loads(line)["moves"]
    print(json.dumps(%s), flush=True)
"""


def challenge(person, **options):
    return person.call(201, "POST", "/api/challenges", {"game": SLUG, **options})


def read_ladder(person):
    return {rung["name"]: rung["rating"] for rung in person.call(200, "GET", f"/api/ratings/{SLUG}")}


def test_a_challenge_needs_no_stored_map_and_moves_skirmishs_ladder_alone(people):
    ada, bob, eve = people("ada", "bob", "eve")
    accepted = bob.call(200, "POST", f"/api/challenges/{challenge(ada, opponent='bob')['id']}/accept")
    game = f"{GAMES}/{accepted['gameId']}"
    view = eve.call(200, "GET", game)
    assert (view["map"]["name"], view["rated"], view["currentPlayerIndex"]) == (DUEL.name, True, 0)
    eve.refused(403, "SEAT_TOKEN_REQUIRED", "GET", accepted["path"])
    bob.refused(403, "RATED_GAME", "DELETE", game)
    bob.call(200, "POST", f"{accepted['path']}/moves", {"action": "resign"})
    assert (list(read_ladder(ada)), ada.call(200, "GET", "/api/ratings/jaipur")) == (["ada", "bob"], [])


@pytest.mark.parametrize("count", [3, 6])
def test_a_rated_game_of_many_is_counted_once_at_its_end(people, count):
    names = [f"p{seat}" for seat in range(count)]
    winner, *losers = people(*names)
    players = [enrol_player(SLUG, account_id=account.pk) for account in User.objects.order_by("pk")]
    table = start_match(game=SLUG, players=players, terms=Terms(60, hints=False, rated=True))
    for seat, loser in enumerate(losers, 1):
        assert read_ladder(winner) == {}
        loser.call(200, "POST", f"{GAMES}/{table.game_id}/players/{seat}/resign")
    ladder = read_ladder(winner)
    assert [ladder[name] > 1500 for name in names] == [True] + [False] * (count - 1)


def test_a_tie_at_the_limit_of_rounds_is_a_draw(people):
    ada, bob = people("ada", "bob")
    cup = start_tournament(ada, [ada, bob], game=SLUG, gamesPerPair=1)
    game = ada.call(200, "GET", cup)["games"][0]["path"]
    set_position(game, round=load_game(game).position.ruleset.round_limit)
    for _ in range(2):
        mover = next(each for each in (ada, bob) if each.call(200, "GET", "/api/me/tables")[0]["yourTurn"])
        view = mover.call(200, "POST", get_moves_path(game), {"action": "end"})
    assert (view["reason"], view["winners"]) == ("limit", [0, 1])
    assert [each["points"] for each in ada.call(200, "GET", cup)["standings"]] == [0.5, 0.5]


def test_a_tournament_keeps_its_map_and_its_entrants_take_turns_to_begin(api):
    key = store_map(api, CTF)
    cup = start_tournament(api, [], game=SLUG, bots=["easy", "hard"], map=key)
    Map.objects.all().delete()
    do_due_work()
    view = api.call(200, "GET", cup)
    assert (view["status"], view["map"]) == ("finished", {"id": key, "name": CTF.name})
    assert sum(each["points"] for each in view["standings"]) == 2
    games = Game.objects.all()
    assert [game.setup.game_map for game in games] == [CTF, CTF]
    assert {game.bots[game.position.order[0]] for game in games} == {"easy", "hard"}


@pytest.mark.parametrize("path", ["/api/challenges", "/api/tournaments"])
def test_a_map_that_cannot_be_used_is_refused(people, path):
    ada, bob = people("ada", "bob")
    body = {"name": "Cup", "game": SLUG, "map": store_map(ada)}
    ada.refused(400, "INVALID_OPTION", "POST", path, body | {"game": "jaipur"})
    ada.refused(404, "MAP_NOT_FOUND", "POST", path, body | {"map": "gone"})
    Map.objects.update(restricted=True, layout=Map.objects.get().layout | {"starts": []})
    bob.refused(403, "NOT_OWNER", "POST", path, body)
    ada.refused(400, "INVALID_MAP", "POST", path, body)


def test_the_clubs_pages_offer_the_visible_maps(api, admin_client):
    key, hidden = store_map(api, CTF), store_map(api)
    Map.objects.filter(key=key).update(visible=True)
    form = {"name": "Cup", "games_per_pair": 1, "move_seconds": 60, "who": "anyone"}
    for kind in ("challenges", "tournaments"):
        assert 'name="map"' not in admin_client.get(f"/club/jaipur/{kind}/").text
        page = admin_client.get(f"/club/{SLUG}/{kind}/").text
        assert (key in page, hidden in page) == (True, False)
        assert '<option value="">The usual map (Mill Race)</option>' in page
        for chosen in (key, ""):
            assert admin_client.post(f"/club/{SLUG}/{kind}/new/", form | {"map": chosen}).status_code < 300
        assert admin_client.get(f"/club/{SLUG}/{kind}/").text.count(f" · {CTF.name}") == 1
    assert [each.map_name for each in Tournament.objects.order_by("pk")] == [CTF.name, ""]


@pytest.mark.parametrize(
    ("answer", "ending"),
    [("moves[-2:][0]", ("(knockouts)", "(limit)")), ('{"action": "walk", "row": -1, "col": 0}', "lost (resigned)")],
)
def test_connect_plays_a_program_to_the_end_or_resigns_for_it(people, tmp_path, answer, ending):
    (ada,) = people("ada")
    path, lines = challenge(ada, bot="hard")["path"], []

    def forward(request):
        if "If-None-Match" in request.headers:
            do_due_work()
        headers = {name: value for name, value in request.headers.items() if not name.startswith("content-")}
        got = Api().request(request.method, request.url.raw_path.decode(), request.content, headers)
        return httpx.Response(
            got.status_code, headers={"Date": formatdate(usegmt=True), **got.headers}, content=got.content
        )

    (tmp_path / "bot.py").write_text(PROGRAM % answer)
    server = connect(forward, ada.client.defaults["HTTP_AUTHORIZATION"].split()[1])
    bot = Bot(read_command(f"{sys.executable} {tmp_path / 'bot.py'}"), SLUG, get_table_game(SLUG).move_routes)
    Seat(server, bot, path, lines.append).play()
    result, _, address = lines[-1].rpartition(". ")
    assert result.endswith(ending)
    seat_page = ada.request("GET", httpx.URL(address).path).url
    assert ada.request("GET", seat_page).status_code == 200
    assert set(read_ladder(ada)) == {"ada", "hard"}
