"""A server with the floor's views, holding a given number of games of each kind."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from benchmarks import workloads
from benchmarks.load import CONNECTIONS
from benchmarks.processes import empty_site, in_new_process, set_up_django
from tests.servers import Server

MOVES_A_GAME = 4


@contextmanager
def start_filled_site(server_url: str, stored: int) -> Iterator[Server]:
    with empty_site(server_url, workers=2, DJANGO_SETTINGS_MODULE="benchmarks.floor.settings") as site:
        site.manage("migrate", "--run-syncdb")
        site.start()
        site.call("POST", "/games", {"name": "stored", "seed": workloads.SEED, "rounds": 3})
        site.call("POST", "/api/games", {"id": "stored-0", "code": workloads.CODE})
        for _ in range(MOVES_A_GAME):
            site.call("POST", "/api/games/stored-0/guess", workloads.WRONG_GUESS)
            seat = f"/games/1/players/{site.call('GET', '/games/1')['currentPlayerIndex']}"
            move = site.call("GET", f"{seat}/moves")[0]
            site.call("POST", f"{seat}/{move['action']}", move)
        kinds = ("hamster", "chinchilla", "rat")
        cast = [{"name": f"stored-{n}", "type": kinds[n % 3], "salary": 1} for n in range(stored)]
        for start in range(0, stored, 10_000):
            site.call("POST", "/characters", cast[start : start + 10_000])
        site.call("POST", "/turn")
        in_new_process(_multiply, site.environment, stored)
        yield site


def _multiply(environment: dict[str, str], stored: int) -> None:
    """Copy the one game of each kind, which is far quicker than playing it so many times."""
    set_up_django(environment)
    from django.apps import apps
    from django.db import connection, transaction

    from benchmarks.floor.models import Row
    from jaipur.models import Game as JaipurGame
    from jaipur.models import Move
    from mastermind.models import Game as MastermindGame

    def fields(rows: Any) -> list[dict[str, Any]]:
        return [{name: value for name, value in row.items() if name != "id"} for row in rows.values()]

    (jaipur,), moves = fields(JaipurGame.objects.all()), fields(Move.objects.all())
    (mastermind,) = fields(MastermindGame.objects.filter(name="stored-0"))
    for start in range(1, stored, 5000):
        numbers = range(start, min(start + 5000, stored))
        with transaction.atomic():
            games = JaipurGame.objects.bulk_create(JaipurGame(**jaipur) for _ in numbers)
            Move.objects.bulk_create(Move(**move | {"game_id": game.pk}) for game in games for move in moves)
            MastermindGame.objects.bulk_create(MastermindGame(**mastermind | {"name": f"stored-{n}"}) for n in numbers)
    Row.objects.bulk_create(Row() for _ in range(CONNECTIONS))
    apps.get_app_config("mapeditor").fill_demo()
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            # PostgreSQL would otherwise do both in the background, in the middle of a measurement.
            cursor.execute("VACUUM ANALYZE")
            cursor.execute("CHECKPOINT")
