import re

import pytest
from django.contrib.auth.models import User
from django.test import Client

from club.services.tables import record_result
from core.accounts.callers import Caller
from core.plain.errors import Forbidden
from jaipur import rules
from jaipur.models import Game
from jaipur.rules import Card
from jaipur.services import seats
from tests.competition.playing import get_seat, list_tables, read_ladder, start_rated
from tests.jaipur.games import finish, load_game, set_position
from tests.work import do_due_work


def log_in(name):
    client = Client()
    client.force_login(User.objects.get(username=name), "django.contrib.auth.backends.ModelBackend")
    return client


def test_a_result_counts_once_and_shows_on_the_ladder_and_in_the_record(people, protected):
    ada, bob, eve = people("ada", "bob", "eve")
    game, _ = start_rated(ada, bob)
    before, seat = eve.request("GET", "/api/ratings/jaipur"), get_seat(bob)
    assert before.json() == []
    bob.call(200, "POST", f"{seat}/resign")
    bob.refused(400, "GAME_OVER", "POST", f"{seat}/resign")
    record_result(game="jaipur", game_id=load_game(game).pk, winners=[])
    ladder = eve.call(200, "GET", "/api/ratings/jaipur", headers={"If-None-Match": before["ETag"]})
    assert [(each["name"], each["rating"], each["uncertainty"], each["games"]) for each in ladder] == [
        ("ada", 1658, 484, 1),
        ("bob", 1342, 484, 1),
    ]
    record = eve.call(200, "GET", f"/api/ratings/jaipur/{ladder[1]['id']}")
    (line,) = record["results"]
    assert (record["lost"], line["opponents"], line["result"], line["change"]) == (1, ["ada"], "lost", -158)
    assert eve.call(200, "GET", line["replay"])[-1]["move"]["action"] == "resign"
    assert log_in("eve").get(f"/jaipur{game}/replay/").status_code == 200


def test_only_a_game_with_seats_has_a_ladder(api):
    api.refused(404, "GAME_NOT_FOUND", "GET", "/api/ratings/mastermind")
    api.refused(404, "PLAYER_NOT_FOUND", "GET", f"/api/ratings/jaipur/{10**30}")


def test_a_built_in_bot_is_on_the_ladder_beside_an_account_of_its_name(people):
    (person,) = people("easy")
    challenge = person.call(201, "POST", "/api/challenges", {"game": "jaipur", "bot": " Easy"})
    person.call(200, "POST", f"{challenge['path']}/resign")
    ladder = person.call(200, "GET", "/api/ratings/jaipur")
    assert [(rung["name"], rung["bot"]) for rung in ladder] == [("easy", True), ("easy", False)]


def test_an_unrated_challenge_and_a_rematch_move_no_rating(people):
    ada, bob = people("ada", "bob")
    finish(start_rated(ada, bob, rated=False)[0])
    assert read_ladder(ada) == {}
    game = finish(start_rated(ada, bob, moveSeconds=30)[0])
    for seat in game.table.seats.all():
        rematch = seats.join_rematch(game_id=game.pk, seat=seat.number, token="", caller=Caller(seat.account_id)).game
    assert (rematch.terms, rematch.deadline is None) == ((30, False, False), False)
    finish(rematch.pk)
    assert read_ladder(ada)["ada"]["games"] == 1


@pytest.mark.parametrize("access", ["open", "protected"])
def test_nothing_gives_a_hint_or_a_hidden_card_before_the_end(people, api_of, api, settings, access):
    settings.LUDOTHEQUE_ACCESS = access
    (bob, eve), ada = people("bob", "eve"), api_of("ada", staff=True)
    game, players = start_rated(ada, bob)
    names = ["ada" if player is ada else "bob" for player in players]
    for seat, (player, name) in enumerate(zip(players, names, strict=True)):
        player.refused(403, "HINTS_OFF", "GET", f"{game}/players/{seat}/hint")
        assert log_in(name).get(f"/jaipur{game}/players/{seat}/hint/").status_code == 403
        for outsider in (players[1 - seat], eve, api):
            for route in ("", "/moves", "/hint"):
                assert outsider.request("GET", f"{game}/players/{seat}{route}").status_code in (401, 403)
        assert "only the account" in eve.request("GET", f"{game}/players/{seat}").content.decode()
        player.refused(403, "RATED_GAME", "DELETE", game)
    eve.refused(409, "GAME_NOT_OVER", "GET", f"{game}/replay")
    assert api.request("GET", game).status_code == (200 if access == "open" else 401)
    stored, staff = load_game(game), log_in("ada")
    with pytest.raises(Forbidden, match="cannot change hands"):
        seats.reissue_token(game_id=stored.pk, seat=0)
    players[0].call(200, "POST", f"{game}/players/0/take-camels")

    def read_all():
        pages = [f"game/{stored.pk}/change/", f"move/{stored.moves.get().pk}/change/"]
        shown = [staff.get(f"/admin/jaipur/{page}").text for page in pages]
        assert all("hidden until its end" in page for page in shown)
        answers = [eve.call(200, "GET", path) for path in (game, f"{game}/history", f"/jaipur{game}/state/")]
        return re.sub(r'data-now="\d+"', "", str(answers))  # The clock carries the server's time.

    first, position = read_all(), load_game(game).match.position
    others = tuple(each._replace(hand=(Card.DIAMONDS,) * len(each.hand)) for each in position.players)
    set_position(game, position._replace(deck=position.deck[::-1], players=others))
    assert (read_all(), stored.seed) == (first, None)


def exchange_six_times(game, players):
    """Each player trades two goods back and forth."""
    position = load_game(game).match.position
    hands = [(Card.GOLD,) * 2, (Card.CLOTH,) * 2]
    holders = tuple(each._replace(hand=hand) for each, hand in zip(position.players, hands, strict=True))
    set_position(game, position._replace(market=(Card.SPICE,) * 2 + (Card.CAMEL,) * 3, players=holders))
    for number in range(12):
        seat = f"{game}/players/{number % 2}"
        view = players[number % 2].call(200, "GET", seat)
        body = {"take": [card for card in view["market"] if card != "camel"], "give": view["hand"]}
        players[number % 2].call(200, "POST", f"{seat}/exchange", body)


@pytest.mark.parametrize("rated", [True, False])
def test_a_seventh_exchange_in_a_row_is_refused_in_a_rated_game_alone(people, rated):
    game, players = start_rated(*people("ada", "bob"), rated=rated)
    exchange_six_times(game, players)

    def may_exchange(seat):
        return "exchange" in {move["action"] for move in players[seat].call(200, "GET", f"{game}/players/{seat}/moves")}

    assert may_exchange(0) != rated
    if rated:
        body = {"take": ["spice", "spice"], "give": ["gold", "gold"]}
        players[0].refused(400, "TOO_MANY_EXCHANGES", "POST", f"{game}/players/0/exchange", body)
        players[0].call(200, "POST", f"{game}/players/0/take-good", {"good": "spice"})
        assert not may_exchange(1)
        assert (load_game(game).exchanges_0, load_game(game).exchanges_1) == (0, 6)


@pytest.mark.parametrize("run", [5, 6])
def test_a_bot_obeys_the_limit_on_exchanges(people, run):
    (ada,) = people("ada")
    game = load_game(ada.call(201, "POST", "/api/challenges", {"game": "jaipur", "bot": "medium"})["gameId"])
    position = game.match.position
    poor = position.players[0]._replace(hand=(), herd=5)
    market = (Card.DIAMONDS,) * 5
    deck = tuple(rules.cards.remove_cards(rules.cards.BOX, market + (Card.CAMEL,) * 10))
    set_position(game.pk, position._replace(market=market, deck=deck, players=(poor, poor), turn=game.bot_seat))
    Game.objects.update(exchanges_0=run, exchanges_1=run)
    assert do_due_work() == 1
    assert game.moves.get().action == ("exchange" if run == 5 else "take-good")
    assert list_tables(ada)[0]["yourTurn"]
