"""Starting, listing, reading and deleting games."""

import pytest

from jaipur.models import Game, Move
from tests.jaipur.games import finish, start
from tests.jaipur.rules.tables import table


def test_a_new_game_answers_with_its_id_and_name_alone(api):
    created = api.call(201, "POST", "/games/", {"name": "  Cafe\u0301 ", "unknown": 1})
    assert created == {"id": created["id"], "name": "Café"}
    assert api.call(200, "GET", "/games") == [created]


@pytest.mark.parametrize(
    "body", [None, {}, {"name": ""}, {"name": " "}, {"name": 5}, {"name": "a/b"}, {"name": "x" * 101}]
)
def test_a_game_needs_a_name(api, body):
    api.refused(400, "INVALID_NAME", "POST", "/games", body)
    assert not Game.objects.exists()


@pytest.mark.parametrize(
    "options",
    [
        {"opponent": "expert"},
        {"opponent": "easy", "botSeat": 2},
        {"private": "perhaps"},
        {"rounds": 2},
        {"rounds": 5},
        {"rounds": True},
        {"seed": 1.5},
        {"seed": 2**63},
        {"private": True, "seed": 0},
    ],
)
def test_a_bad_option_is_named(api, options):
    assert f"“{[*options][-1]}”" in api.refused(400, "INVALID_OPTION", "POST", "/games", {"name": "x", **options})
    assert not Game.objects.exists()


def test_options_are_read_as_people_type_them(api):
    start(api, opponent=" Easy ", botSeat="1", rounds=3.0, seed="-7", private=None)
    game = Game.objects.get()
    assert (game.bot_level, game.bot_seat, game.match.rounds, game.seed, game.private) == ("easy", 1, 3, -7, False)


def test_names_may_repeat_and_ids_never_do(api):
    first, second = start(api)[0], start(api)[0]
    api.call(200, "DELETE", second)
    assert len({first, second, start(api)[0]}) == 3


def test_the_list_holds_the_open_games_in_progress_oldest_first(api):
    for name in "abcd":
        game, _ = start(api, name=name)
        if name == "b":
            api.call(200, "POST", f"{game}/players/0/resign")
    start(api, name="hidden", private=True)

    def names(query):
        return "".join(game["name"] for game in api.call(200, "GET", f"/games{query}"))

    assert [names(query) for query in ("", "?status=finished", "?status=ALL", "?limit=1&offset=1")] == [
        "acd",
        "b",
        "abcd",
        "c",
    ]
    api.refused(400, "INVALID_OPTION", "GET", "/games?status=paused")


def test_a_seat_sees_exactly_the_contracts_fields(api):
    game, _ = start(api, table(hand="dcl", herd=2))
    view = api.call(200, "GET", f"{game}/players/0")
    assert view == {
        "id": view["id"],
        "name": "x",
        "currentPlayerIndex": 0,
        "market": ["diamonds", "gold", "cloth", "camel", "camel"],
        "hand": ["diamonds", "cloth", "leather"],
        "camelsCount": 2,
        "tokens": {
            "diamonds": [7, 7, 5, 5, 5],
            "gold": [6, 6, 5, 5, 5],
            "silver": [5, 5, 5, 5, 5],
            "cloth": [5, 3, 3, 2, 2, 1, 1],
            "spice": [5, 3, 3, 2, 2, 1, 1],
            "leather": [4, 3, 2, 1, 1, 1, 1, 1, 1],
        },
        "bonusTokens": {"3": 3, "4": 3, "5": 3},
        "status": "playing",
        "deckCount": 5,
        "score": 0,
        "opponent": {"handCount": 2, "camelsCount": 0},
    }
    shared = {name: value for name, value in view.items() if name not in ("hand", "camelsCount", "score", "opponent")}
    assert api.call(200, "GET", game) == shared | {"players": [{"handCount": 3, "camelsCount": 2}, view["opponent"]]}


def test_a_seed_fixes_every_deal_and_no_seed_fixes_none(api):
    def replay(**options):
        game, _ = start(api, rounds=3, **options)
        finish(game)
        return api.call(200, "GET", f"{game}/replay")

    assert replay(seed=0) == replay(seed=0) != replay(seed=1)
    assert replay()[0]["deck"] != replay()[0]["deck"]


@pytest.mark.parametrize("game", ["999", "0", "-1", "abc", "1.5", "9" * 30])
def test_an_unknown_game_is_404_on_every_route(api, game):
    reads = ["", "/history", "/replay", "/players/0", "/players/7", "/players/0/moves", "/players/0/hint"]
    moves = ["take-good", "take-camels", "exchange", "sell", "resign"]
    for method, path in [
        ("DELETE", ""),
        *(("GET", path) for path in reads),
        *(("POST", f"/players/0/{move}") for move in moves),
    ]:
        assert api.call(404, method, f"/games/{game}{path}", b"{" if method == "POST" else None)["error"].endswith(
            "NOT_FOUND"
        )


@pytest.mark.parametrize("player", ["2", "-1", "one", "0.5"])
def test_another_player_is_404_on_a_read_and_400_on_a_move(api, player):
    game, _ = start(api)
    api.refused(404, "PLAYER_NOT_FOUND", "GET", f"{game}/players/{player}")
    api.refused(404, "PLAYER_NOT_FOUND", "GET", f"{game}/players/{player}/moves")
    api.refused(400, "INVALID_PLAYER", "POST", f"{game}/players/{player}/take-camels")


def test_deleting_answers_200_with_no_body_and_takes_the_moves_along(api):
    game, _ = start(api)
    api.call(200, "POST", f"{game}/players/0/take-camels")
    assert api.call(200, "DELETE", game) is None
    assert not Move.objects.exists()
    api.refused(404, "GAME_NOT_FOUND", "DELETE", game)
