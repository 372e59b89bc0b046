"""Every route and page of Jaipur and of the seats, as each kind of person, against one table."""

import pytest
from django.db import transaction
from django.test import Client
from rest_framework.authtoken.models import Token

from club.services import teams
from jaipur.models import Game
from tests.jaipur.games import load_game
from tests.jaipur.pages.visitors import Visitor
from tests.jaipur.test_secrets import walk_routes

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("protected", "quick_thinking")]

PEOPLE = ["owner", "teammate", "other", "guest", "watcher", "key"]
GAME, SEAT = "games/<int:id>", "games/<int:id>/players/<str:player>"
# A letter for each person, in a private game and then in a team's: "y" gets in, and "-" is refused. The owner holds
# seat 0, which the routes name, and the guest seat 1. A watch token and a guest's token are the private game's.
SEATED, WATCHING, ACCOUNTS = "y----- yy---y", "y--yy- yy---y", "yyy--- yyy---"
SEATED_PAGE, WATCHING_PAGE = "y----- yy----", "y--yy- yy----"
EXPECTED = {
    ("GET", "games"): "yyy--y yyy--y",
    ("POST", "games"): "yyy--y yyy--y",
    ("DELETE", GAME): SEATED,
    **{("GET", GAME + end): WATCHING for end in ("", "/history", "/replay")},
    **{("GET", SEAT + end): SEATED for end in ("", "/moves", "/hint")},
    **{("POST", f"{SEAT}/{end}"): SEATED for end in ("take-good", "take-camels", "exchange", "sell", "resign")},
    ("GET", "api/me/tables"): ACCOUNTS,
    ("GET", ""): "yyyy-- yyyy--",
    ("GET", "jaipur/"): ACCOUNTS,
    ("GET", "jaipur/yours/"): ACCOUNTS,
    ("POST", "jaipur/start/"): ACCOUNTS,
    ("GET", "jaipur/join/"): "yyyyy- yyyyy-",
    ("POST", f"jaipur/{GAME}/players/<int:player>/accept/"): "y----- ------",
    ("POST", f"jaipur/{GAME}/delete/"): SEATED_PAGE,
    **{("GET", f"jaipur/{GAME}/{end}"): WATCHING_PAGE for end in ("", "state/", "replay/")},
    **{("GET", f"jaipur/{SEAT}/{end}"): SEATED_PAGE for end in ("", "state/", "preview/", "hint/")},
    **{("POST", f"jaipur/{SEAT}/{end}/"): SEATED_PAGE for end in ("play", "resign", "rematch")},
}


def test_the_table_has_every_route():
    modules = ("jaipur.", "club.api.tables", "club.pages.joining", "club.pages.tables", "core.pages.home")
    routes = {route for route, entry in walk_routes() if entry.callback.__module__.startswith(modules)}
    assert {route for route in routes if not route.startswith("skirmish/")} == {route for _, route in EXPECTED}


def test_each_person_gets_in_where_the_table_says(api, django_user_model):
    ada, bob, eve = (django_user_model.objects.create(username=name) for name in ("ada", "bob", "eve"))
    team = teams.create_team(name="Otters")
    team.members.add(ada, bob)
    host, guest, watcher = Visitor(ada), Visitor(), Visitor()
    table = host.start()
    guest.follow(host.link(table, "copy-invitation"))
    watch_link = host.link(table, "watch-link")
    watcher.follow(watch_link)
    tokens = {"guest": guest.link(table.replace("players/0", "players/1"), "seat-link"), "watcher": watch_link}
    # The owner is on another device, which has no seat's cookie.
    clients = dict(
        zip(
            PEOPLE,
            [*(Visitor(each).client for each in (ada, bob, eve)), guest.client, watcher.client, Client()],
            strict=True,
        )
    )
    game_ids = [load_game(table).pk, api.call(201, "POST", f"{team.address}/games", {"name": "Ours"})["id"]]

    def gets_in(person, method, route, game_id):
        path = "/" + route.replace("<int:id>", str(game_id)).replace("<str:player>", "0").replace("<int:player>", "0")
        headers = {"Accept": "application/json", "X-Seat-Token": tokens.get(person, "").rpartition(".")[2]}
        with transaction.atomic():
            status = (
                clients[person]
                .generic(method, (team.address if person == "key" else "") + path, headers=headers)
                .status_code
            )
            transaction.set_rollback(True)
        assert status < 500
        return "-" if status in (401, 403, 404) else "y"

    seen = {
        key: " ".join("".join(gets_in(person, *key, game_id) for person in PEOPLE) for game_id in game_ids)
        for key in EXPECTED
    }
    assert seen == EXPECTED


def test_a_key_makes_and_lists_its_teams_games_alone(api, api_of, django_user_model):
    ada, eve = api_of("ada"), api_of("eve")
    ours, theirs = (teams.create_team(name=name) for name in ("Otters", "Voles"))
    ours.members.add(Token.objects.get(user__username="ada").user)
    shared = eve.call(201, "POST", "/games", {"name": "Everyone’s"})
    game, foreign = (api.call(201, "POST", f"{team.address}/games", {"name": team.name}) for team in (ours, theirs))
    assert api.call(200, "GET", f"{ours.address}/games") == [game]
    assert (ada.call(200, "GET", "/games"), eve.call(200, "GET", "/games")) == ([shared, game], [shared])
    for other in (shared, foreign):
        api.refused(403, "NOT_OWNER", "GET", f"{ours.address}/games/{other['id']}/players/0")
    private = api.call(201, "POST", f"{theirs.address}/games", {"name": "Theirs", "private": True})
    for other in (private, ada.call(201, "POST", "/games", {"name": "A member’s", "private": True})):
        token = {"X-Seat-Token": other["seats"][0]}
        for method, route in (("GET", ""), ("GET", "/players/0"), ("POST", "/players/0/resign"), ("DELETE", "")):
            api.refused(403, "NOT_OWNER", method, f"{ours.address}/games/{other['id']}{route}", headers=token)
    api.refused(403, "SEAT_TOKEN_REQUIRED", "GET", f"{theirs.address}/games/{private['id']}/players/0")
    api.refused(403, "NOT_OWNER", "DELETE", f"{ours.address}/games/{foreign['id']}")
    ours.delete()
    assert Game.objects.get(pk=game["id"]).restricted
