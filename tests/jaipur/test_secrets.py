"""No route and no page shows a secret: whatever is dealt again behind a viewer's back, every answer stays the same."""

import re
from random import Random

import pytest

from core.api.routes import walk_routes
from jaipur import rules
from jaipur.models import Game
from jaipur.services import seats
from tests.jaipur.games import load_game, play_until, set_position, start
from tests.jaipur.pages.visitors import Visitor
from tests.jaipur.rules.tables import reshuffle_secrets

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("quick_thinking")]

ROUTES = sorted(route for route, entry in walk_routes() if entry.callback.__module__.startswith("jaipur."))
GOODS = [good.value for good in rules.GOODS]
SEED = 918273645546372819


def list_requests(game, seats):
    """List every read, then every move that would be refused: one that is played rightly shows new cards."""
    for route in ROUTES:
        for seat in seats if "<str:player>" in route else [None]:
            path = "/" + route.replace("<int:id>", str(game.pk)).replace("<str:player>", str(seat))
            yield "GET", path, None
            for good in GOODS:
                if path.endswith("preview/"):
                    yield "GET", f"{path}?market={good}", None
                    yield from (("GET", f"{path}?" + f"own={good}&" * count, None) for count in (1, 3))
                elif path.endswith("/sell"):
                    yield "POST", path, {"good": good, "count": 8}
                elif path.endswith("/exchange"):
                    yield "POST", path, {"take": [good] * 6, "give": ["camel"] * 6}
                elif path.endswith("/play/"):
                    yield "POST", f"{path}?" + f"own={good}&" * 8, None


def fetch_all_answers(viewer, game, seats, headers):
    seen = {}
    for method, path, body in list_requests(game, seats):
        for accept in (
            ("text/html", "application/json") if method == "GET" and "?" not in path else ("application/json",)
        ):
            answer = viewer.ask(method, path, body, Accept=accept, **headers)
            text = re.sub(r'"\w{64}"', "the CSRF token", answer.text)
            kept = {name: value for name, value in answer.items() if name != "Expires"}
            seen[method, path, str(body), accept] = answer.status_code, text, kept
    return seen


def deal_again(game, seats, generator):
    """Deal the secrets again, in the present position and in those that the game's moves have stored."""

    def reshuffle(position):
        for seat in seats:
            position = reshuffle_secrets(position, seat, generator)
        return position

    set_position(game.pk, reshuffle(load_game(game.pk).match.position))
    for move in game.moves.all():
        game.moves.filter(pk=move.pk).update(before=rules.dump_position(reshuffle(move.position_before)))
    Game.objects.filter(private=False).update(seed=generator.getrandbits(60))


def has_many_secrets(game):
    """Return whether both players hold a bonus and a few cards, in the second round of a match."""
    position = game.match.position
    return game.match.round == 2 and all(player.bonuses and len(player.hand) > 2 for player in position.players)


def forget_what_was_seen(game):
    """Forget which cards were seen leaving the market, so that whole hands are dealt again."""
    position = game.match.position
    set_position(game.pk, position._replace(players=tuple(player._replace(seen=()) for player in position.players)))


@pytest.mark.parametrize(
    ("viewer", "private"),
    [("mover", True), ("waiter", True), ("stranger", True), ("mover", False), ("spectator", False)],
)
def test_no_route_and_no_page_shows_a_secret(api, viewer, private):
    game = play_until(start(api, rounds=3, seed=SEED)[0], has_many_secrets)
    seat = {"mover": game.turn, "waiter": 1 - game.turn}.get(viewer)
    visitor, headers = Visitor(), {}
    if private:
        Game.objects.update(private=True, seed=None)
        tokens = [seats.reissue_token(game_id=game.pk, seat=each).token for each in rules.SEATS]
    if private and seat is not None:
        visitor.follow(f"#{game.pk}.{tokens[seat]}")
        headers = {"X-Seat-Token": tokens[seat]}
    if viewer != "mover":  # The mover's hint rightly depends on the cards that it saw taken.
        forget_what_was_seen(game)
    tried = rules.SEATS if private else [seat] if seat is not None else []  # An open game's seats are anyone's.
    visitor.page("/jaipur/")  # This sets the CSRF cookie.
    first = fetch_all_answers(visitor, game, tried, headers)
    secrets = [str(SEED), *filter(None, load_game(game.pk).token_hashes)]
    secrets += [token for each, token in enumerate(tokens) if each != seat] if private else []
    assert [secret for secret in secrets if secret in str(first)] == []
    assert {status for status, _, _ in first.values()} <= {200, 302, 400, 403, 405, 409}

    before = load_game(game.pk).match.position
    deal_again(game, rules.SEATS if seat is None else [seat], Random(1))
    after = load_game(game.pk).match.position
    assert before.deck != after.deck
    assert before.bonus_piles != after.bonus_piles
    assert viewer == "mover" or before.players[0 if seat else 1].hand != after.players[0 if seat else 1].hand
    second = fetch_all_answers(visitor, game, tried, headers)
    assert [request for request in first if first[request] != second[request]] == []

    if seat is not None:  # The comparison does notice a change that this viewer may see.
        forget_what_was_seen(load_game(game.pk))
        deal_again(game, [1 - seat], Random(2))
        third = fetch_all_answers(visitor, game, tried, headers)
        changed = {request[1] for request in first if first[request] != third[request]}
        assert {f"/games/{game.pk}/players/{seat}", f"/jaipur/games/{game.pk}/players/{seat}/"} <= changed
