"""Rated games and tournaments, set up and played through the API."""

from tests.work import do_due_work


def list_tables(person):
    return person.call(200, "GET", "/api/me/tables")


def get_seat(person):
    (table,) = list_tables(person)
    return table["path"]


def start_rated(challenger, opponent, **options):
    """Return the game's address, and its two players by seat."""
    challenge = challenger.call(201, "POST", "/api/challenges", {"game": "jaipur", **options})
    accepted = opponent.call(200, "POST", f"/api/challenges/{challenge['id']}/accept")
    return f"/games/{accepted['gameId']}", [challenger, opponent] if accepted["seat"] else [opponent, challenger]


def open_tournament(host, entrants, **options):
    created = host.call(201, "POST", "/api/tournaments", {"name": "Cup", "game": "jaipur", **options})
    address = f"/api/tournaments/{created['id']}"
    for entrant in entrants:
        entrant.call(200, "POST", f"{address}/join")
    return address


def start_tournament(host, entrants, **options):
    address = open_tournament(host, entrants, **options)
    host.call(200, "POST", f"{address}/start")
    return address


def resign_all(weakest_first):
    """Have each game lost by whichever of its players comes first, until nobody has one."""
    while loser := next((person for person in weakest_first if list_tables(person)), None):
        loser.call(200, "POST", f"{get_seat(loser)}/resign")
        do_due_work()


def play_move(person, seat, **headers):
    move = min(person.call(200, "GET", f"{seat}/moves"), key=lambda move: move["action"] == "exchange")
    return person.call(200, "POST", f"{seat}/{move['action']}", move, headers)


def read_ladder(person):
    return {rung["name"]: rung for rung in person.call(200, "GET", "/api/ratings/jaipur")}
