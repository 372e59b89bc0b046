"""Stored games, set up and played through the API."""

from random import Random

from mapeditor.rules import Cell, write_map
from mapeditor.samples import SAMPLES
from skirmish.bots import Level, choose_move
from skirmish.models import Game
from skirmish.rules.forms import format_move

GAMES = "/api/skirmishes"
DUEL, CTF, CROWD = SAMPLES


def store_map(api, game_map=DUEL, **options):
    """Return the `_id` of this map, which is stored unless it already is."""
    found = api.request("GET", f"/game-manager/{game_map.name}")
    if found.status_code == 200:
        return found.json()["_id"]
    return api.request("PUT", "/game-manager", write_map(game_map) | options).json()["_id"]


def start(api, seats=2, game_map=None, **options):
    """Return a new game's address and the answer. `seats` is a list, or a number of people."""
    seats = ["person"] * seats if isinstance(seats, int) else seats
    key = store_map(api, game_map or (DUEL if len(seats) == 2 else CROWD))
    created = api.call(201, "POST", GAMES, {"map": key, "seats": seats, **options})
    return f"{GAMES}/{created['id']}", created


def load_game(address):
    return Game.objects.get(pk=address.rpartition("/")[2])


def get_moves_path(address):
    return f"{address}/players/{load_game(address).turn}/moves"


def set_position(address, **changes):
    game = load_game(address)
    game.set_position(game.position._replace(**changes))
    game.save()


def face_off(address):
    """Put the two players of a duel side by side, with seat 0 to move. Return its attack."""
    first, second = load_game(address).position.players
    players = first._replace(cell=Cell(0, 0)), second._replace(cell=Cell(0, 1))
    set_position(address, players=players, turn=0, order=(0, 1))
    return {"action": "attack", "row": 0, "col": 1}


def play_out(api, address, moves=None):
    """Play the easy bot's moves for every seat, up to the end or to a number of moves. Return each answer."""
    views, generator = [], Random(0)
    while not (game := load_game(address)).finished and len(views) != moves:
        move = format_move(choose_move(Level.EASY, game.position, generator))
        views.append(api.call(200, "POST", f"{address}/players/{game.turn}/moves", move))
    return views
