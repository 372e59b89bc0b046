"""The requests of each HTTP benchmark. Each is a context that makes the games it needs, and deletes them after."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import cache
from random import Random
from typing import Any

from benchmarks.load import CONNECTIONS, Scripts, request
from tests.servers import Server

Workload = Callable[[Server], AbstractContextManager[Scripts]]

# Each connection sends this many requests in one round.
REQUESTS = 60
SEED = 1
WRONG_GUESS = {"guess": ["red", "red", "blue", "green"]}
CODE = ["red", "green", "blue", "yellow"]


def build_reads(path: Callable[[int, int], str]) -> Workload:
    """Spread reads over all that is stored. `path` is given a random number and the number of the connection."""

    @contextmanager
    def scripts(site: Server) -> Iterator[Scripts]:
        draw, stored = Random(), site.call("GET", "/worlds/default")["population"]
        yield [[request("GET", path(draw.randrange(stored), n)) for _ in range(REQUESTS)] for n in range(CONNECTIONS)]

    return scripts


read_floor = build_reads(lambda _, connection: f"/floor/{connection + 1}")
read_character = build_reads(lambda number, _: f"/characters/stored-{number}")
read_jaipur = build_reads(lambda number, _: f"/games/{number + 1}/players/0")
read_mastermind = build_reads(lambda number, _: f"/api/games/stored-{number}")


@contextmanager
def write_floor(site: Server) -> Iterator[Scripts]:
    yield [[request("POST", f"/floor/{n + 1}", {"step": 1})] * REQUESTS for n in range(CONNECTIONS)]


@cache
def record_moves(site: Server) -> list[tuple[int, dict[str, Any]]]:
    """Return random legal moves, which stay legal in every game that has the same seed."""
    game = f"/games/{site.call('POST', '/games', {'name': 'recorded', 'seed': SEED, 'rounds': 3})['id']}"
    moves, seat, draw = [], 0, Random(SEED)
    while len(moves) < REQUESTS:
        legal = site.call("GET", f"{game}/players/{seat}/moves")
        action = draw.choice(sorted({move["action"] for move in legal}))
        move = draw.choice([move for move in legal if move["action"] == action])
        moves.append((seat, move))
        seat = site.call("POST", f"{game}/players/{seat}/{action}", move)["currentPlayerIndex"]
    site.call("DELETE", game)
    return moves


@contextmanager
def move(site: Server) -> Iterator[Scripts]:
    games = [site.call("POST", "/games", {"name": "x", "seed": SEED, "rounds": 3})["id"] for _ in range(CONNECTIONS)]
    moves = record_moves(site)
    yield [[request("POST", f"/games/{g}/players/{seat}/{m['action']}", m) for seat, m in moves] for g in games]
    for game in games:
        site.call("DELETE", f"/games/{game}")


@contextmanager
def guess(site: Server) -> Iterator[Scripts]:
    games = [site.call("POST", "/api/games", {"code": CODE})["id"] for _ in range(CONNECTIONS * REQUESTS // 10)]
    guesses = [request("POST", f"/api/games/{game}/guess", WRONG_GUESS) for game in games for _ in range(10)]
    yield [guesses[n * REQUESTS : (n + 1) * REQUESTS] for n in range(CONNECTIONS)]
    for game in games:
        site.call("DELETE", f"/api/games/{game}")


@contextmanager
def queue_character(site: Server) -> Iterator[Scripts]:
    """Queue every character in one world, as a class would."""
    site.call("POST", "/worlds", {"slug": "class"})
    queue = "/worlds/class/characters"
    yield [
        [request("POST", queue, {"name": f"{n}-{i}", "type": "rat", "salary": 1}) for i in range(REQUESTS)]
        for n in range(CONNECTIONS)
    ]
    site.call("DELETE", "/worlds/class")


def build_map_posts(path: str) -> Workload:
    @contextmanager
    def scripts(site: Server) -> Iterator[Scripts]:
        large = next(stored for stored in site.call("GET", "/game-manager") if stored["size"] == 20)
        matrix = [[{"type": cell["type"], "item": cell["item"]} for cell in row] for row in large["grid"]["matrix"]]
        body = {key: large[key] for key in ("_id", "name", "description", "mode", "startPoints")}
        yield [[request("POST", path, body | {"grid": {"matrix": matrix}})] * REQUESTS] * CONNECTIONS

    return scripts


parse_map = build_map_posts("/floor/parse")
verify_map = build_map_posts("/game-manager/verify")
