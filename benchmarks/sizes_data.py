"""The large data that `sizes` works on. Import this once Django is set up."""

from copy import copy

from django.contrib.auth.models import User

from benchmarks import rongeurs_worlds
from core.accounts.callers import OPERATOR, Caller
from core.accounts.users import delete_accounts
from core.db.transactions import write_transaction
from jaipur import rules
from jaipur.models import Game, Move
from jaipur.services import games
from mapeditor import services as maps
from rongeurs.services import turns
from tests.mapeditor.builders import KEEP, map_body


def store_maps(count: int) -> None:
    rows = [row + "." * 10 for row in KEEP] + ["." * 20] * 9 + ["SS**S" + "." * 10 + "S**.."]
    stored = maps.save(caller=OPERATOR, body=map_body(rows))
    with write_transaction():
        for number in range(1, count):
            stored.pk, stored.key, stored.name = None, f"{number:024}", f"Map {number}"
            stored.save(force_insert=True)


def store_world(size: int) -> None:
    rongeurs_worlds.prepare("large", "classic", size)
    turns.play(slug="large")


def store_revisions(count: int, picture: str) -> None:
    author = Caller(User.objects.create_user("author").pk)
    for number in range(count):
        maps.save(caller=author, body=map_body(_id="0" * 24, imageUrl=f"{picture}{number}"))


def delete_author() -> None:
    delete_accounts([User.objects.get(username="author").pk])


def store_long_game(moves: int) -> None:
    """Repeat one real move's row, since only the rows' number and size matter to a deletion."""
    game, _ = games.create(caller=OPERATOR, name="Long")
    games.play(game_id=game.pk, seat=0, action=rules.Action.TAKE_CAMELS, body={})
    first = Move.objects.get()
    with write_transaction():
        for number in range(2, moves + 1):
            move = copy(first)
            move.pk, move.number = None, number
            move.save(force_insert=True)
        Game.objects.update(move_count=moves)
