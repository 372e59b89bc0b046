"""Worlds, their reports and their owners."""

import pytest
from django.apps import apps

from rongeurs import demo
from rongeurs.models import World
from tests.rongeurs import states
from tests.rongeurs.games import Game

DEFAULT = {"slug": "default", "ruleset": "classic", "turnNumber": 0, "population": 0}
CONFIG = apps.get_app_config("rongeurs")


def test_a_world_is_created_listed_read_and_deleted(api):
    world = {"slug": "A-1_", "ruleset": "career", "turnNumber": 0, "population": 0}
    assert api.call(201, "POST", "/worlds", {"slug": " A-1_ ", "ruleset": "Career", "seed": "4"}) == world
    api.refused(409, "WORLD_EXISTS", "POST", "/worlds", {"slug": "A-1_"})
    assert api.call(200, "GET", "/worlds") == [DEFAULT, world]
    assert api.call(200, "GET", "/worlds?offset=1") == [api.call(200, "GET", "/worlds/A-1_/")] == [world]
    api.call(204, "DELETE", "/worlds/A-1_")
    api.refused(409, "DEFAULT_WORLD", "DELETE", "/worlds/default")
    assert api.call(200, "GET", "/worlds") == [DEFAULT]


@pytest.mark.parametrize(
    "body",
    [
        *({"slug": slug} for slug in (None, "", "a b", "é", "a\nb", "x" * 51, 5)),
        {"slug": "a", "ruleset": "modern"},
        {"slug": "a", "seed": 2**63},
        {"slug": "a", "seed": True},
    ],
)
def test_a_bad_option_is_named(api, body):
    assert f"“{list(body)[-1]}”" in api.refused(400, "INVALID_OPTION", "POST", "/worlds", body)


@pytest.mark.parametrize("slug", ["nowhere", "%00", "Default"])
def test_every_route_of_a_missing_world_says_so(api, slug):
    reads = ["", "characters", "characters/a", "hamstagram/a", "rattedin/a", "queue", "turns", "turns/1", "movies"]
    for path in [*reads, "lawsuits"]:
        api.refused(404, "WORLD_NOT_FOUND", "GET", f"/worlds/{slug}/{path}")
    for path in ("turn", "reset", "characters", "rattedin/a/request", "movies", "actions"):
        for body in (None, {"name": "a", "type": "rat", "salary": 1, "username": "b"}):
            api.refused(404, "WORLD_NOT_FOUND", "POST", f"/worlds/{slug}/{path}", body)
    api.refused(404, "WORLD_NOT_FOUND", "DELETE", f"/worlds/{slug}")


def test_worlds_are_separate(api, game):
    other = Game.create(api, "other")
    game.add("hamster", "Bob")
    other.add("chinchilla", "Bob", "Joe")
    game.play(2)
    assert len(other.get("/queue")) == 2
    other.play()
    assert Game(api, "default").hamstagram("Bob") == game.hamstagram("Bob")
    assert (game.hamstagram("Bob")["representedBy"], game.character("Bob")["bankBalance"]) == ("", 900)
    game.play(9)
    assert (game.names(), other.names(), other.character("Bob")["bankBalance"]) == ([], ["Bob", "Joe"], 1000)


def test_a_reset_and_a_deletion_erase_everything_of_one_world_only(api):
    empty = states.dump_rows()
    demo.fill()
    assert all(states.dump_rows().values())
    kept = states.read_api_state("demo")
    api.call(200, "POST", "/worlds/demo-career/reset")
    assert api.call(200, "GET", "/worlds/demo-career") == DEFAULT | {"slug": "demo-career", "ruleset": "career"}
    assert states.read_api_state("demo") == kept
    api.call(204, "DELETE", "/worlds/demo")
    assert states.dump_rows() | {"World": []} == empty | {"World": []}
    assert api.call(200, "POST", "/worlds/demo-career/turn") == {"turnNumber": 1}


@pytest.mark.usefixtures("protected")
def test_only_its_creator_or_staff_resets_or_deletes_a_world(api_of):
    ada, bob, staff = api_of("ada"), api_of("bob"), api_of("staff", staff=True)
    Game.create(ada, "hers")
    bob.call(200, "POST", "/worlds/hers/turn")
    for method, path in [("POST", "/worlds/hers/reset"), ("DELETE", "/worlds/hers"), ("POST", "/reset")]:
        bob.refused(403, "NOT_OWNER", method, path)
    assert bob.call(200, "GET", "/worlds/hers")["turnNumber"] == 1
    staff.call(200, "POST", "/reset")
    ada.call(200, "POST", "/worlds/hers/reset")
    ada.call(204, "DELETE", "/worlds/hers")


def test_a_report_has_counts_and_a_page_of_events(game):
    game.post("/characters", [{"name": f"H{key}", "type": "hamster", "salary": 1200} for key in range(600)])
    game.add("chinchilla", "Joe")
    game.play()
    summary = {"turnNumber": 1, "population": 601, "eventCount": 1201, "counts": {"entered": 601, "signed": 600}}
    assert game.get("/turns") == [summary]
    assert len(game.get("/turns/1")["events"]) == 1000
    assert game.get("/turns/1?limit=1&offset=1") == summary | {
        "events": [
            {
                "kind": "entered",
                "name": "H1",
                "other": None,
                "reason": None,
                "details": {"type": "hamster", "salary": 1200},
                "description": "H1 entered the game (hamster, salary $1,200).",
            }
        ]
    }
    [last] = game.get("/turns/1?kind=signed&offset=599")["events"]
    assert (last["name"], last["other"], last["reason"]) == ("H599", "Joe", "onlyOffer")


@pytest.mark.parametrize("number", [0, 2, 10**30])
def test_a_turn_that_was_not_played_has_no_report(game, number):
    game.play()
    game.refused(404, "TURN_NOT_FOUND", "GET", f"/turns/{number}")


@pytest.mark.django_db
def test_the_demo_has_a_past_and_is_filled_once():
    CONFIG.fill_demo()
    rows = states.dump_rows()
    CONFIG.fill_demo()
    assert states.dump_rows() == rows
    for slug in ("demo", "demo-career"):
        states.check_consistency(slug)
        assert World.objects.get_by_slug(slug).population > 10
    career = states.read_api_state("demo-career")
    assert any(movie["boxOffice"] for movie in career["movies"])
    assert any(lawsuit["lawyerName"] for lawsuit in career["lawsuits"])


@pytest.mark.parametrize(
    "touch", [Game.play, lambda game: game.add("rat", "Rex"), lambda game: Game.create(game.api, "new")]
)
def test_anything_but_the_untouched_default_world_is_data(game, touch):
    assert not CONFIG.holds_data()
    touch(game)
    assert CONFIG.holds_data()
