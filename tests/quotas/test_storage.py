"""How much someone may keep."""

import re
import runpy

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from club.models import Challenge, Tournament
from club.selectors.challenges import get_expiry
from club.services import teams
from jaipur.models import Game
from rongeurs.models import World
from tests.mapeditor.builders import map_body
from tests.mastermind.pegs import pegs
from tests.servers import ROOT
from tests.work import do_due_work

KEY = "65f0c0ffee0ddba11ad5eed5"
# Each kind has its quota, and the request that makes one of that name.
MAKERS = {
    "mastermind": ("GAMES", "POST", "/api/games", lambda name: {"id": name}),
    "jaipur": ("GAMES", "POST", "/games", lambda name: {"name": name}),
    "skirmish": ("GAMES", "POST", "/api/skirmishes", lambda name: {"map": KEY, "seats": ["person", "person"]}),
    "world": ("WORLDS", "POST", "/worlds", lambda name: {"slug": name}),
    "map": ("MAPS", "PUT", "/game-manager", lambda name: map_body(name=name)),
    "tournament": ("TOURNAMENTS", "POST", "/api/tournaments", lambda name: {"name": name, "game": "jaipur"}),
    "challenge": ("CHALLENGES", "POST", "/api/challenges", lambda name: {"game": "jaipur", "bot": "easy"}),
    "playtest": ("PLAYTESTS", "POST", "/api/playtests", lambda name: map_body()),
}


def refused(api, *request):
    return api.refused(429, "QUOTA_EXCEEDED", *request)


def make_rats(*names):
    return [{"name": name, "type": "rat", "salary": 100} for name in names]


@pytest.mark.parametrize("kind", MAKERS)
def test_each_account_keeps_only_so_many(limit, api_of, kind):
    name, method, path, build = MAKERS[kind]
    ada, bob = api_of("ada"), api_of("bob")
    bob.call(201, "PUT", "/game-manager", map_body(_id=KEY, isVisible=True))
    limit(**{name: 2})
    for each in ("a", "b"):
        ada.call(201, method, path, build(each), {"Idempotency-Key": each})
    assert re.fullmatch(f"An account .* 2 .* LUDOTHEQUE_MAX_{name}.", refused(ada, method, path, build("c")))
    french = ada.request(method, path, build("c"), {"Accept-Language": "fr"})
    assert (french["Retry-After"], french.json()["description"][:9]) == ("3600", "Un compte")
    ada.call(201, method, path, build("b"), {"Idempotency-Key": "b"})
    bob.call(201, method, path, build("c"))


def test_a_tournament_stops_counting_a_day_after_its_end(limit, api_of):
    ada, request = api_of("ada"), ("POST", "/api/tournaments", {"name": "Cup", "game": "jaipur"})
    limit(TOURNAMENTS=1)
    ada.call(201, *request)
    for status, modified in (("playing", get_expiry()), ("finished", timezone.now())):
        Tournament.objects.update(status=status, modified=modified)
        refused(ada, *request)
    Tournament.objects.update(modified=get_expiry())
    ada.call(201, *request)


def test_what_is_over_a_quota_can_be_read_finished_and_deleted(limit, api_of):
    ada = api_of("ada")
    for name in "abc":
        ada.call(201, "POST", "/api/games", {"id": name, "code": pegs("rgby")})
    limit(GAMES=2)
    assert ada.call(201, "POST", "/api/games/c/guess", {"guess": pegs("rgby")})["status"] == "won"
    ada.call(204, "DELETE", "/api/games/a")
    refused(ada, "POST", "/api/games")
    assert ada.call(200, "GET", "/api/games") == ["test", "b", "c"]
    ada.call(204, "DELETE", "/api/games/b")
    ada.call(201, "POST", "/api/games")


def test_a_teams_key_has_the_teams_quota(limit, api):
    limit(GAMES=1, CHARACTERS=1)
    for name in ("Red", "Blue"):
        address = teams.create_team(name=name).address
        for path, body in [("games", {"name": "x"}), ("characters", make_rats("a")[0])]:
            assert api.request("POST", f"{address}/{path}", body).status_code < 300
            refused(api, "POST", f"{address}/{path}", body)


def test_a_rematch_counts_for_the_host_and_a_page_is_told_why(limit, api_of):
    limit(GAMES=1)
    ada, bob = api_of("ada"), api_of("bob")
    seat = f"/games/{ada.call(201, 'POST', '/games', {'name': 'x'})['id']}/players/1"
    bob.call(200, "POST", f"{seat}/resign")
    bob.client.handler.enforce_csrf_checks = False
    assert "1 games" in refused(bob, "POST", f"/jaipur{seat}/rematch/", None, {"HX-Request": "true"})
    assert Game.objects.count() == 1


def test_a_challenge_counts_for_a_day_and_accepting_is_free(limit, api_of):
    limit(CHALLENGES=1, GAMES=1)
    ada, bob = api_of("ada"), api_of("bob")
    bob.call(201, "POST", "/games", {"name": "x"})
    first, _ = (each.call(201, "POST", "/api/challenges", {"game": "jaipur"})["id"] for each in (ada, bob))
    bob.call(200, "POST", f"/api/challenges/{first}/accept")
    Challenge.objects.update(created=get_expiry())
    ada.call(201, "POST", "/api/challenges", {"game": "jaipur"})


def test_characters_count_in_play_and_in_the_queue_over_all_an_accounts_worlds(limit, api_of):
    limit(CHARACTERS=4)
    ada = api_of("ada")
    for slug in "ab":
        ada.call(201, "POST", "/worlds", {"slug": slug})
    ada.call(200, "POST", "/worlds/a/characters", make_rats("x", "y"))
    ada.call(200, "POST", "/worlds/a/turn")
    refused(ada, "POST", "/worlds/b/characters", make_rats("x", "y", "z"))
    ada.call(200, "POST", "/worlds/b/characters", make_rats("x", "y"))
    refused(ada, "POST", "/worlds/a/characters", make_rats("z")[0])
    ada.call(200, "POST", "/worlds/b/turn")
    ada.call(200, "POST", "/worlds/a/reset")
    ada.call(200, "POST", "/worlds/b/characters", make_rats("z"))


def test_a_queue_is_counted_only_near_the_quota_and_others_queues_take_none_of_it(limit, api_of):
    limit(CHARACTERS=4)
    ada, bob = api_of("ada"), api_of("bob")
    for person, slug in ((ada, "a"), (bob, "b")):
        person.call(201, "POST", "/worlds", {"slug": slug})
    ada.call(200, "POST", "/worlds/a/characters", make_rats("w", "x"))
    with CaptureQueriesContext(connection) as queries:
        ada.call(200, "POST", "/worlds/a/characters", make_rats("y")[0])
    assert not [query for query in queries if "COUNT(" in query["sql"]]
    bob.call(200, "POST", "/worlds/b/characters", make_rats("w", "x", "y", "z"))
    ada.call(200, "POST", "/worlds/a/characters", make_rats("z"))
    refused(ada, "POST", "/worlds/a/characters", make_rats("v"))


def test_the_default_world_is_counted_alone(limit, api_of):
    limit(CHARACTERS=1)
    api_of("ada").call(200, "POST", "/characters", make_rats("x")[0])
    refused(api_of("bob"), "POST", "/characters", make_rats("y")[0])


def test_a_full_chronicle_refuses_turns_and_rests_the_timer_until_a_reset(limit, api_of):
    limit(EVENTS=3)
    ada = api_of("ada")
    ada.call(201, "POST", "/worlds", {"slug": "a"})
    ada.call(200, "POST", "/worlds/a/characters", make_rats("x", "y"))
    ada.call(200, "POST", "/worlds/a/turn")
    refused(ada, "POST", "/worlds/a/turn")
    ada.call(200, "PATCH", "/worlds/a", {"everySeconds": 600})
    World.objects.filter(slug="a").update(next_turn_at=timezone.now())
    assert do_due_work() == 1
    assert ada.call(200, "GET", "/worlds/a")["turnNumber"] == 1
    ada.call(200, "POST", "/worlds/a/reset")
    assert [ada.request("POST", "/worlds/a/turn").status_code for _ in range(4)] == [200, 200, 200, 429]


def test_a_running_timer_can_be_changed_or_stopped_at_the_limit(limit, api_of):
    limit(TIMERS=1)
    ada = api_of("ada")
    for slug in "ab":
        ada.call(201, "POST", "/worlds", {"slug": slug})
    ada.call(200, "PATCH", "/worlds/a", {"everySeconds": 600})
    refused(ada, "PATCH", "/worlds/b", {"everySeconds": 600})
    for slug, seconds in [("a", 300), ("a", None), ("b", 600)]:
        ada.call(200, "PATCH", f"/worlds/{slug}", {"everySeconds": seconds})


def test_a_maps_revisions_are_weighed_with_each_picture_once(limit, api_of):
    def draw(letter, **fields):
        return map_body(imageUrl=f"data:image/png;base64,{letter * 400_000}", **{"_id": KEY} | fields)

    limit(MAP_MEGABYTES=1)
    ada = api_of("ada")
    for letter in "AABA":
        ada.call(201, "PUT", "/game-manager", draw(letter))
    other = draw("A", _id=None, name="Other")
    for body in (draw("C"), other):
        assert "1 MB" in refused(ada, "PUT", "/game-manager", body)
    assert len(ada.call(200, "GET", f"/api/maps/{KEY}/revisions")) == 4
    ada.call(204, "DELETE", "/game-manager/Keep")
    ada.call(201, "PUT", "/game-manager", other)


def test_the_manual_has_every_default():
    rows = re.findall(r"^\| `(\w+)` \| ([\d,]+) \|", (ROOT / "docs/limits.md").read_text(), re.M)
    defaults = runpy.run_path(str(ROOT / "config/settings.py"))["LUDOTHEQUE_MAX"]
    assert {name: int(most.replace(",", "")) for name, most in rows} == defaults
