"""Worlds, Mastermind games and maps, as each kind of caller meets them under protected access."""

import re
from types import SimpleNamespace

import pytest
from django.contrib.auth.models import User
from django.core.management import call_command
from django.db import transaction

from club.models import PRIVATE
from club.services import teams
from core.api.routes import is_api_view, walk_routes
from mapeditor.models import Map
from mastermind.models import Game
from rongeurs.models import World
from tests.api import Api
from tests.hosting.everything import CODE, a_map

KEY = "a" * 24
THINGS = {"/worlds/red": World, "/api/games/secret": Game, f"/api/maps/{KEY}": Map}
# Each route of the three apps either addresses one thing, or else is here, and must then not mention a secret one.
THING_ROUTES = {
    "worlds/<str:slug>": "worlds/red",
    "rongeurs/worlds/<str:slug>": "rongeurs/worlds/red",
    "api/games/<str:id>": "api/games/secret",
    "mastermind/games/<str:name>": "mastermind/games/secret",
    "game-manager/<str:name>": "game-manager/secret",
    "game-manager/visibility/<str:name>": "game-manager/visibility/secret",
    "api/maps/<str:id>": f"api/maps/{KEY}",
    "maps/<str:key>": f"maps/{KEY}",
}
BARE_ROUTES = {
    *("characters", "characters/<str:name>", "hamstagram/<str:name>", "rattedin/<str:name>", "turn", "turns"),
    *("rattedin/<str:name>/request", "turns/<int:number>", "queue", "reset", "movies", "actions", "lawsuits"),
}
OTHER_ROUTES = {
    *("worlds", "rongeurs/", "rongeurs/new/", "api/games", "api/solver", "mastermind/", "mastermind/finished/"),
    *("mastermind/new/", "mastermind/solver/", "game-manager", "game-manager/verify", "api/maps/report"),
    *("api/maps/paint", "api/maps/import", "maps/", "maps/new/", "maps/copies/", "maps/samples/<int:size>.png"),
    "maps/tiles/<str:name>.png",
}
VALUES = {"name": "Bob", "number": "1", "kind": "json", "size": "10"}


@pytest.fixture
def club(protected, api_of, quick_thinking):
    red = teams.create_team(name="Red", ruleset="career")
    people = {name: api_of(name, staff=name == "staff") for name in ("owner", "mate", "other", "staff")}
    for name in ("owner", "mate"):
        teams.move_member(account_id=User.objects.get(username=name).pk, target="red")
    World.objects.filter(slug="red").update(owner=User.objects.get(username="owner"))
    people["owner"].call(201, "POST", "/api/games", {"id": "secret", "team": "red", "code": CODE})
    people["owner"].call(201, "PUT", "/game-manager", a_map("secret") | {"_id": KEY, "team": "red"})
    people["owner"].call(200, "POST", "/worlds/red/turn")
    return SimpleNamespace(red=red, stranger=Api(), **people)


@pytest.fixture
def page_of(client_of):
    return lambda name: client_of(User.objects.get(username=name))


def list_requests():
    for route, entry in walk_routes():
        view = getattr(entry.callback, "cls", entry.callback)
        if view.__module__.partition(".")[0] not in ("rongeurs", "mastermind", "mapeditor") or "admin" in route:
            continue
        prefix = next((each for each in THING_ROUTES if route.startswith(each)), None)
        assert prefix or route in BARE_ROUTES | OTHER_ROUTES, f"Say here who may use {route}"
        path = THING_ROUTES[prefix] + route.removeprefix(prefix) if prefix else route
        path = "/" + re.sub(r"<\w+:(\w+)>", lambda found: VALUES[found[1]], path)
        is_api = is_api_view(entry.callback)
        for method in [each for each in entry.callback.actions if each != "head"] if is_api else ["get", "post"]:
            yield SimpleNamespace(route=route, method=method.upper(), path=path, is_api=is_api, is_thing=bool(prefix))


def test_every_route_and_page_opens_to_those_who_share_the_thing(club, page_of):
    pages = {name: page_of(name) for name in ("owner", "mate", "other", "staff")}
    walked = 0

    def send(who, each, base=""):
        client = pages[who] if who in pages and not each.is_api else getattr(club, who).client
        with transaction.atomic():
            body = '{"guess": []}' if each.is_api else "{}"
            answer = client.generic(each.method, base + each.path, body, "application/json")
            transaction.set_rollback(True)
        return answer

    for each in list_requests():
        by_key = send("stranger", each, club.red.address)
        assert (b"team\xe2\x80\x99s address" not in by_key.content) == (each.route in BARE_ROUTES), each
        assert by_key.status_code not in (401, 403), each
        if "tiles" not in each.route:
            assert send("stranger", each).status_code in (302, 401), each
        other = send("other", each)
        if not each.is_thing:
            assert not re.search(rb"secret[\"</]|worlds/red|\"slug\": ?\"red|" + KEY.encode(), other.content), each
            continue
        statuses = {who: send(who, each).status_code for who in ("owner", "mate", "staff")}
        if statuses["owner"] == 405:
            continue
        walked += 1
        assert (other.status_code, other.json()["error"]) == (403, "NOT_OWNER"), each
        assert statuses["owner"] == statuses["staff"] not in (401, 403), each
        assert statuses["mate"] == (403 if each.path.endswith("/share/") else statuses["owner"]), each
    assert walked > 60


@pytest.mark.parametrize("path", THINGS)
def test_only_its_creator_changes_the_sharing_which_moves_its_tag(club, path):
    tag = {"If-None-Match": club.mate.request("GET", path)["ETag"]}
    club.mate.refused(403, "NOT_OWNER", "PATCH", path, {"private": False})
    club.owner.refused(400, "UNKNOWN_TEAM", "PATCH", path, {"team": "nobody"})
    assert club.owner.call(200, "PATCH", path, {})["team"] == "red"
    assert club.owner.call(200, "PATCH", path, {"private": True})["private"] is True
    club.owner.call(200, "GET", path, headers=tag)
    club.mate.refused(403, "NOT_OWNER", "GET", path, headers={"If-None-Match": "*"})
    club.owner.call(200, "PATCH", path, {"private": False})
    club.other.call(200, "GET", path)
    club.other.refused(403, "NOT_OWNER", "DELETE", "/game-manager/secret" if "maps" in path else path)


def test_a_stored_answer_is_not_replayed_to_who_has_left_the_team(club):
    writes = [
        ("POST", "/worlds/red/turn", None),
        ("POST", "/api/games/secret/guess", {"guess": CODE}),
        ("PUT", "/game-manager", a_map("secret") | {"_id": KEY}),
        ("POST", f"/api/maps/{KEY}/revisions/1/restore", None),
    ]
    for write in writes:
        assert club.mate.request(*write, {"Idempotency-Key": write[1]}).status_code < 300
    teams.move_member(account_id=User.objects.get(username="mate").pk, source="red")
    for write in writes:
        club.mate.refused(403, "NOT_OWNER", *write, {"Idempotency-Key": write[1]})


def test_what_a_page_makes_is_private_and_titles_may_repeat(club, page_of):
    for name in ("mate", "other"):
        page = page_of(name)
        assert b'name="title"' in page.get("/mastermind/").content
        board = page.post("/mastermind/new/", {"title": "homework"})["HX-Redirect"]
        assert f"By {name} · Private" in page.get(board).text
        page.post("/rongeurs/new/", {"slug": name})
        page.post(f"/maps/{name.encode().hex():0<24}/save/", a_map(name), "application/json")
        page.post("/maps/copies/", a_map(name), "application/json")
    assert Game.objects.filter(title="homework").count() == 2
    assert page_of("other").post("/maps/", {"action": "duplicate", "key": KEY}).status_code == 403
    page_of("mate").post("/maps/", {"action": "duplicate", "key": KEY})
    for model, count in ((World, 2), (Game, 2), (Map, 5)):
        made = model.objects.filter(owner__username__in=["mate", "other"])
        assert [row.sharing for row in made] == [PRIVATE] * count


def test_the_pages_change_the_sharing(club, page_of):
    for path in ("/rongeurs/worlds/red/share/", "/mastermind/games/secret/share/", "/maps/"):
        page_of("owner").post(path, {"sharing": "everyone", "action": "share", "key": KEY})
    for path in THINGS:
        club.other.call(200, "GET", path)
    club.staff.refused(409, "DEFAULT_WORLD", "PATCH", "/worlds/default", {"private": True})


def test_a_report_says_who_played_even_once_the_account_is_gone(club, page_of):
    page_of("mate").post("/rongeurs/worlds/red/turn/")
    club.red.refresh_from_db()
    assert club.red.last_active
    club.stranger.call(200, "POST", f"{club.red.address}/turn")
    call_command("advance_turn", "--world", "red")
    User.objects.get(username="mate").delete()
    played = [(each["playedVia"], each["playedBy"]) for each in club.owner.call(200, "GET", "/worlds/red/turns")]
    assert played == [("account", "owner"), ("account", "mate"), ("address", "red"), ("command", "command")]
    assert "Played by mate" in page_of("owner").get("/rongeurs/worlds/red/chronicle/?turn=2").text


def test_the_admin_adds_a_world_and_changes_an_owner(club, admin_client):
    other = User.objects.get(username="other").pk
    form = {"slug": "lab", "ruleset": "classic", "team": club.red.pk}
    assert admin_client.post("/admin/rongeurs/world/add/", form).status_code == 302
    assert "already a world" in admin_client.post("/admin/rongeurs/world/add/", form).text
    assert club.mate.call(200, "GET", "/worlds/lab")["team"] == "red"
    for path, model in THINGS.items():
        listing = f"/admin/{model._meta.app_label}/{model._meta.model_name}/"
        form = {"action": "change_owner", "_selected_action": model.objects.get(owner__username="owner").pk}
        assert 'name="owner"' in admin_client.post(listing, form).text
        admin_client.post(listing, form | {"confirmed": "1", "owner": other, "private": "on"})
        club.other.call(200, "GET", path)
        club.owner.refused(403, "NOT_OWNER", "GET", path)


def test_a_write_checks_access_again_once_it_has_the_world(club, page_of, monkeypatch):
    """The first check finds nothing to refuse if the world is made or restricted just after it."""
    monkeypatch.setattr("rongeurs.access.require_access", lambda caller, slug: None)
    bob, movie = {"name": "Bob", "type": "rat", "salary": 1}, {"title": "Sawdust", "type": "B"}
    writes = {"turn": None, "reset": None, "characters": bob, "movies": movie, "rattedin/A/request": {"username": "B"}}
    for path, body in (writes | {"actions": {"from": "A", "to": "B", "actionCode": "FR"}}).items():
        club.other.refused(403, "NOT_OWNER", "POST", f"/worlds/red/{path}", body)
    club.other.refused(403, "NOT_OWNER", "PATCH", "/worlds/red", {"everySeconds": 5})
    page = page_of("other")
    for path in ("turn", "timer", "queue/character", "queue/cast"):
        assert page.post(f"/rongeurs/worlds/red/{path}/", bob | {"size": 3}).status_code == 403


def test_a_deleted_worlds_slug_is_kept_for_its_team(club):
    club.mate.call(204, "DELETE", "/worlds/red")
    assert "is kept" in club.other.refused(409, "WORLD_EXISTS", "POST", "/worlds", {"slug": "red"})
    club.stranger.refused(404, "WORLD_NOT_FOUND", "POST", f"{club.red.address}/turn")
    club.mate.call(201, "POST", "/worlds", {"slug": "red", "team": "red"})
    club.stranger.call(200, "POST", f"{club.red.address}/turn")


def test_two_programs_may_give_their_games_one_title(club):
    made = [api.call(201, "POST", "/api/games", {"title": " homework "}) for api in (club.mate, club.other)]
    assert [club.staff.call(200, "GET", f"/api/games/{game['id']}")["title"] for game in made] == ["homework"] * 2


def test_a_save_shares_a_map_as_it_asks_and_otherwise_leaves_it(club, page_of):
    path, body = f"/api/maps/{KEY}", a_map("secret") | {"_id": KEY}
    for options in ({}, {"team": "red"}):
        club.mate.call(201, "PUT", "/game-manager", body | options)
    tag = {"If-Match": club.owner.request("GET", path)["ETag"]}
    assert page_of("owner").post(f"/maps/{KEY}/save/", body, "application/json", headers=tag).status_code == 200
    club.mate.refused(403, "NOT_OWNER", "PUT", "/game-manager", body | {"private": False})
    assert club.owner.call(200, "PATCH", path, {}) == {"team": "red"}
    club.owner.call(201, "PUT", "/game-manager", body | {"private": True})
    club.mate.refused(403, "NOT_OWNER", "GET", path)
    page_of("mate").post(f"/maps/{'b' * 24}/save/", a_map("new") | {"team": "red"}, "application/json")
    club.owner.call(200, "GET", "/game-manager/new")
