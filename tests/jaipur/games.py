"""Stored games, as the tests of the API and of the pages set them up."""

from random import Random

from jaipur import rules
from jaipur.bots import Level, choose_move
from jaipur.models import Game
from jaipur.services.turns import take_turn


def start(api, position=None, **options):
    """Create a game, and return its address and the headers of each seat."""
    created = api.call(201, "POST", "/games", {"name": "x", **options})
    if position:
        set_position(created["id"], position)
    return f"/games/{created['id']}", [{"X-Seat-Token": token or ""} for token in created.get("seats", "  ")]


def load_game(address):
    """Load the game that an id or an address names."""
    return Game.objects.get(pk=str(address).rpartition("games/")[2].partition("/")[0])


def set_position(address, position):
    game = load_game(address)
    state = rules.dump_match(game.match._replace(position=position))
    Game.objects.filter(pk=game.pk).update(state=state, turn=position.turn)


def play_until(address, done):
    """Let the easy bot play both seats."""
    game, generator = load_game(address), Random(0)
    while not done(game):
        take_turn(
            game, game.turn, choose_move(Level.EASY, rules.build_knowledge(game.match.position, game.turn), generator)
        )
    return game


def finish(address):
    return play_until(address, lambda game: game.finished)
