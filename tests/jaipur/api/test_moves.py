"""The moves, the end of a game, and the routes that list, suggest and replay moves."""

import pytest

from jaipur import rules
from jaipur.models import Game, Move
from jaipur.rules import Card, Player
from tests.jaipur.games import finish, load_game, play_until, set_position, start
from tests.jaipur.rules.tables import cards, table

NEARLY_SOLD_OUT = {Card.DIAMONDS: (), Card.GOLD: (), Card.LEATHER: (1,)}


def test_each_move_answers_with_the_view_and_is_recorded(api):
    game, _ = start(api, table(market="ggdmm", hand="lll", other=Player(cards("c"), 1)))
    exchange = {"take": ["GOLD", " gold"], "give": ["camel", "cloth"]}
    api.call(200, "POST", f"{game}/players/0/take-good", {"good": " Diamonds "})
    api.call(200, "POST", f"{game}/players/1/exchange/", exchange)
    sold = api.call(200, "POST", f"{game}/players/0/sell", {"good": "leather", "count": "3"})
    last = api.call(200, "POST", f"{game}/players/1/take-camels", b"not even JSON")
    assert (sold["hand"], sold["score"], sold["bonusTokens"]["3"]) == (["diamonds"], 4 + 3 + 2 + 2, 2)
    assert (last["hand"], last["camelsCount"], last["deckCount"]) == (["gold", "gold"], 3, 1)
    assert last == api.call(200, "GET", f"{game}/players/1")
    nothing = {"round": 1, "taken": [], "drawn": [], "tokens": []}
    history = [
        {"action": "take-good", "good": "diamonds", "taken": ["diamonds"], "drawn": ["leather"]},
        {"action": "exchange", "take": ["gold", "gold"], "give": ["cloth", "camel"], "taken": ["gold", "gold"]},
        {"action": "sell", "good": "leather", "count": 3, "tokens": [4, 3, 2], "bonusPile": 3},
        {"action": "take-camels", "taken": ["camel"] * 3, "drawn": ["spice", "silver", "leather"]},
    ]
    history = [nothing | move | {"number": index + 1, "playerIndex": index % 2} for index, move in enumerate(history)]
    assert api.call(200, "GET", f"{game}/history") == history
    assert api.call(200, "GET", f"{game}/history?since=2&limit=1") == history[2:3]
    assert api.call(200, "GET", f"{game}/history?since=4") == []
    api.refused(400, "INVALID_OPTION", "GET", f"{game}/history?since=soon")


@pytest.mark.parametrize(
    ("code", "action", "body"),
    [
        ("HAND_FULL", "take-good", {"good": "gold"}),
        ("NOT_A_GOOD", "take-good", {"good": "camel"}),
        ("NOT_IN_MARKET", "take-good", {"good": "silver"}),
        ("INVALID_MOVE", "take-good", {"good": "tea"}),
        ("INVALID_MOVE", "take-good", None),
        ("INVALID_JSON", "take-good", ["gold"]),
        ("NO_CAMELS", "take-camels", None),
        ("EXCHANGE_TOO_SMALL", "exchange", {"take": ["gold"], "give": ["leather"]}),
        ("UNEVEN_EXCHANGE", "exchange", {"take": ["gold", "gold"], "give": ["leather"]}),
        ("SAME_GOOD", "exchange", {"take": ["gold", "cloth"], "give": ["cloth", "leather"]}),
        ("HAND_FULL", "exchange", {"take": ["gold", "gold"], "give": ["camel", "leather"]}),
        ("NOT_IN_HERD", "exchange", {"take": ["gold", "gold"], "give": ["camel", "camel"]}),
        ("INVALID_MOVE", "exchange", {"take": "gold", "give": "leather"}),
        ("SALE_TOO_SMALL", "sell", {"good": "diamonds", "count": 1}),
        ("SALE_TOO_SMALL", "sell", {"good": "leather", "count": -1}),
        ("NOT_IN_HAND", "sell", {"good": "leather", "count": 10**30}),
        ("INVALID_MOVE", "sell", {"good": "leather", "count": True}),
    ],
)
def test_a_refused_move_has_its_code_and_changes_nothing(api, code, action, body):
    game, _ = start(api, table(market="ggcpp", hand="dclllll", herd=1))
    before = list(Game.objects.values())
    api.refused(400, code, "POST", f"{game}/players/0/{action}", body)
    assert list(Game.objects.values()) == before
    assert not Move.objects.exists()


def test_game_over_comes_before_the_turn_and_the_turn_before_the_rest(api):
    game, _ = start(api)
    api.refused(400, "NOT_YOUR_TURN", "POST", f"{game}/players/1/sell", {"good": "tea"})
    api.call(200, "POST", f"{game}/players/1/resign")
    for seat in rules.SEATS:
        for action in rules.Action:
            api.refused(400, "GAME_OVER", "POST", f"{game}/players/{seat}/{action}")


def test_a_move_that_fails_halfway_leaves_nothing_behind(api, monkeypatch):
    game, _ = start(api)
    monkeypatch.setattr(Game, "save_changes", lambda *fields: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        api.request("POST", f"{game}/players/0/take-camels")
    assert not Move.objects.exists()


def test_the_final_count_names_winner_0(api):
    game, _ = start(api, table(hand="lll", herd=1, piles=NEARLY_SOLD_OUT, other=Player((), 0, tokens=(7,))))
    view = api.call(200, "POST", f"{game}/players/0/sell", {"good": "leather", "count": 3})
    assert (view["status"], view["winnerIndex"]) == ("finished", 0)
    assert view["result"] == {
        "reason": "tokens",
        "players": [
            {"goods": 1, "bonus": 2, "camel": 5, "total": 8, "goodsTokens": 1, "bonusTokens": 1},
            {"goods": 7, "bonus": 0, "camel": 0, "total": 7, "goodsTokens": 1, "bonusTokens": 0},
        ],
    }
    assert api.call(200, "GET", game)["result"] == view["result"]


def test_a_draw_has_no_winner_index_and_a_failed_refill_shows_what_is_left(api):
    game, _ = start(api, table(deck=""))
    view = api.call(200, "POST", f"{game}/players/0/take-good", {"good": "gold"})
    assert (view["status"], view["result"]["reason"], len(view["market"])) == ("finished", "deck", 4)
    assert "winnerIndex" not in view


@pytest.mark.parametrize("seat", rules.SEATS)
def test_resigning_loses_the_whole_game_on_either_turn(api, seat):
    game, _ = start(api, rounds=3)
    view = api.call(200, "POST", f"{game}/players/{seat}/resign")
    assert (view["status"], view["winnerIndex"], view["result"]["reason"]) == ("finished", 1 - seat, "resigned")


def test_a_best_of_three_goes_on_with_the_loser_until_someone_has_two_rounds(api):
    game, _ = start(api, rounds=3)
    views = []
    for _ in range(2):
        set_position(game, table(hand="l", piles=NEARLY_SOLD_OUT))
        views.append(api.call(200, "POST", f"{game}/players/0/sell", {"good": "leather", "count": 1}))
    fields = ("status", "round", "roundsWon", "winnerIndex", "deckCount")
    assert [[view.get(name) for name in fields] for view in views] == [
        ["playing", 2, [1, 0], None, 40],
        ["finished", 2, [2, 0], 0, 5],
    ]
    assert (views[0]["currentPlayerIndex"], views[0]["score"], "result" in views[0]) == (1, 0, False)
    assert views[1]["roundResults"] == [views[1]["result"] | {"winnerIndex": 0}] * 2


def test_the_legal_moves_are_each_listed_once_and_can_be_posted_as_they_are(api):
    position = table(market="ggcmm", hand="ll", herd=1)
    game, _ = start(api, position)
    moves = api.call(200, "GET", f"{game}/players/0/moves")
    assert len({str(move) for move in moves}) == len(moves) == 2 + 1 + 2 + 5
    assert {"action": "sell", "good": "leather", "count": 2} in moves
    assert api.call(200, "GET", f"{game}/players/1/moves") == []
    for move in moves:
        set_position(game, position)
        api.call(200, "POST", f"{game}/players/0/{move['action']}", move)


@pytest.mark.usefixtures("quick_thinking")
def test_a_hint_is_a_legal_move_changes_nothing_and_is_refused_as_a_move_would_be(api):
    game, _ = start(api)
    before = list(Game.objects.values())
    assert api.call(200, "GET", f"{game}/players/0/hint") in api.call(200, "GET", f"{game}/players/0/moves")
    assert list(Game.objects.values()) == before
    api.refused(400, "NOT_YOUR_TURN", "GET", f"{game}/players/1/hint")
    api.call(200, "POST", f"{game}/players/1/resign")
    api.refused(400, "GAME_OVER", "GET", f"{game}/players/1/hint")
    assert api.call(200, "GET", f"{game}/players/0/moves") == []


def test_the_replay_opens_at_the_end_with_every_deal_and_every_move(api):
    game, _ = start(api, rounds=3, seed=4)
    dealt = load_game(game).match.position
    play_until(game, lambda game: game.match.round == 2)
    api.refused(409, "GAME_NOT_OVER", "GET", f"{game}/replay")
    match = finish(game).match
    replay = api.call(200, "GET", f"{game}/replay")
    assert [step["move"] for step in replay if "move" in step] == api.call(200, "GET", f"{game}/history")
    assert [len(step["deck"]) for step in replay if "move" not in step] == [40] * len(match.results)
    assert replay[0]["deck"] == list(dealt.deck)
    assert replay[0]["bonusTokens"]["3"] == list(dealt.bonuses[3])
    assert [player["hand"] for player in replay[0]["players"]] == [list(player.hand) for player in dealt.players]
    assert [player["score"] for player in replay[-1]["players"]] == [player.score for player in match.position.players]
