import re

from django.contrib.admin.models import LogEntry
from django.db import connection
from django.test.utils import CaptureQueriesContext

from mastermind import selectors

GAMES = "/admin/mastermind/game/"


def read_labels(answer):
    return re.findall(r'role="img" aria-label="([^"]*)"', answer.text)


def test_a_game_is_shown_as_pegs_and_pins_with_its_code(admin_client, start):
    game = start("oopb", "rgby", "oobp")
    assert read_labels(admin_client.get(f"{GAMES}{game.pk}/change/")) == [
        "orange, orange, purple, blue",
        "red, green, blue, yellow",
        "0 black pins, 1 white pin",
        "orange, orange, blue, purple",
        "2 black pins, 2 white pins",
    ]


def test_the_list_takes_no_query_a_row(admin_client, admin_user, start):
    def count_queries():
        with CaptureQueriesContext(connection) as made:
            assert admin_client.get(GAMES).status_code == 200
        return len(made)

    few = count_queries()
    for number in range(5):
        start("rgby", "rrrr", name=f"g{number}", owner=admin_user)
    assert count_queries() == few


def test_games_are_searched_and_filtered(admin_client, admin_user, start):
    start("rgby", "rgby", owner=admin_user)
    start("rgb", name="short", pegs=3)
    for query, name in [("q=sho", "short"), ("q=admin", "g1"), ("status__exact=won", "g1"), ("pegs=3", "short")]:
        assert [game.name for game in admin_client.get(f"{GAMES}?{query}").context["cl"].result_list] == [name]


def test_resigning_leaves_finished_games_alone(admin_client, start):
    chosen = [start("rgby").pk, start("rgby", "rgby", name="won").pk]
    form = {"action": "resign", "_selected_action": chosen}
    assert "cannot be undone" in admin_client.post(GAMES, form).text
    assert selectors.get_game("g1").status == "playing"
    answer = admin_client.post(GAMES, form | {"confirmed": "yes"}, follow=True)
    assert "The game “g1” was resigned." in answer.text
    assert [entry.object_repr for entry in LogEntry.objects.all()] == ["g1"]
    assert [selectors.get_game(name).status for name in ("g1", "won", "test")] == ["lost", "won", "playing"]


def test_a_game_is_deleted(admin_client, start):
    admin_client.post(f"{GAMES}{start('rgby').pk}/delete/", {"post": "yes"})
    assert list(selectors.list_game_names()) == ["test"]


def test_a_name_stays_text(admin_client, start):
    game = start("rgby", name='<img src=x> "é"')
    for path in (GAMES, f"{GAMES}{game.pk}/change/", f"{GAMES}{game.pk}/delete/"):
        page = admin_client.get(path).text
        assert "&lt;img src=x&gt;" in page
        assert "<img src=x>" not in page
