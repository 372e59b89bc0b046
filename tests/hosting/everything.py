"""Every kind of thing that a server stores: putting it there, reading it back and playing on, all through the API."""

from urllib.parse import quote

from core.plain.spreadsheets import write_rows
from tests.mastermind.pegs import pegs
from tests.servers import wait_for

# Every name starts with this. It has no slash, which a name may not hold.
NAME = "<img src=x onerror=alert(1)>\"';--{{7}}%s é🐹"
CODE = pegs("rgby")
PICTURE = "data:image/png;base64,iVBORw0KGgo" + "A" * 20_001


def a_map(name):
    """The plainest valid map."""
    matrix = [[{"type": "floor", "item": None} for _ in range(10)] for _ in range(10)]
    matrix[4][4]["item"], matrix[5][5]["item"] = {"id": "lamp"}, {"name": NAME, "damage": 2.5}
    starts = [{"row": 0, "col": 0}, {"row": 9, "col": 9}]
    return {"name": name, "description": f"A field. {NAME}", "grid": {"matrix": matrix}, "startPoints": starts}


class Account:
    """Calls a server with an account's token, and with the token of the private seat that it holds."""

    def __init__(self, site, notes):
        self.site, self.notes = site, notes

    def __call__(self, method, path, body=None, **headers):
        headers |= {"Authorization": f"Token {self.notes['token']}", "X-Seat-Token": self.notes.get("seat", "")}
        return self.site.call(method, quote(path, safe="/?="), body, headers=headers)

    def move(self, game):
        """Play for whoever's turn it is. Exchanges could go on for ever, so they come last."""
        seat = f"{game}/players/{self('GET', game)['currentPlayerIndex']}"
        move = min(self("GET", f"{seat}/moves"), key=lambda move: move["action"] == "exchange")
        return self("POST", f"{seat}/{move['action']}", move)


def store_everything(site):
    """Fill a running server. Returns notes, in plain JSON, of what was stored and how to read it."""
    _, password, token = site.manage("add_users", "ada").stdout.split()
    notes = {"password": password, "token": token, "paths": []}
    for store in (_store_rongeurs, _store_jaipur, _store_mastermind, _store_maps, _store_skirmish, _store_playtest):
        notes["paths"] += store(Account(site, notes))
    notes["paths"] += _store_club(site, notes)
    notes["paths"] += _store_competition(Account(site, notes))
    return notes


def read_everything(site, notes):
    return {path: Account(site, notes)("GET", path) for path in notes["paths"]}


def play_on(site, notes):
    """Take each stored game one step further."""
    ada = Account(site, notes)
    for world in ("", "/worlds/career"):
        before = ada("GET", world or "/worlds/default")["turnNumber"]
        assert ada("POST", f"{world}/turn") == {"turnNumber": before + 1}
        assert ada("GET", f"{world}/characters/{NAME} late")["bankBalance"] == 1000
    ada.move("/games/1")
    assert len(ada("GET", "/games/1/history")) == 13
    assert ada("POST", "/games/3/players/0/take-camels")["camelsCount"] >= 3
    created = ada("POST", "/games", {"name": "the id of a deleted game is not used again"})
    assert created["id"] == notes.get("next game", 5)
    assert ada("POST", f"/api/games/{NAME}/guess", {"guess": CODE})["status"] == "won"
    stored = ada("GET", f"/game-manager/{NAME}")
    ada("POST", f"/api/maps/{stored['_id']}/revisions/1/restore")
    assert len(ada("GET", f"/api/maps/{stored['_id']}/revisions")) == 3
    if game := notes.get("skirmish"):
        before = ada("GET", game)
        after = ada("POST", f"{game}/players/{before['currentPlayerIndex']}/moves", {"action": "end"})
        assert after["moveCount"] == before["moveCount"] + 1
        assert ada("POST", f"{notes['tournament']}/start")["games"]


def _store_club(site, notes):
    roster = site.folder / "roster.csv"
    roster.write_text(write_rows([["name", "team"], ["ada", NAME], [f"{NAME} student", NAME]]), "utf-8")
    *_, slug, notes["address"] = site.manage("add_users", "--roster", roster).stdout.split()
    notes["sign-up"] = site.manage("sign_up_link", "--team", slug, "--days", "365").stdout.strip()
    ada = Account(site, notes)
    site.call("POST", f"{notes['address']}/turn")
    ada("POST", "/api/games", {"id": "ours", "title": NAME, "team": slug})
    ada("POST", "/worlds", {"slug": "mine", "private": True})
    return ["/api/me", "/api/me/tables", f"/worlds/{slug}", f"/worlds/{slug}/turns", "/worlds/mine", "/api/games/ours"]


def _store_competition(ada):
    """No clock is left running, since a restart moves its deadline."""
    timed = f"/games/{ada('POST', '/games', {'name': NAME, 'moveSeconds': 1})['id']}"
    options = {"name": NAME, "game": "jaipur", "gamesPerPair": 1, "moveSeconds": 600, "bots": ["easy"]}
    tournament = f"/api/tournaments/{ada('POST', '/api/tournaments', options)['id']}"
    ada("POST", f"{tournament}/join")
    (game,) = ada("POST", f"{tournament}/start")["games"]
    ada("POST", f"{game['path']}/players/{game['players'].index(1)}/resign")
    ada("POST", "/api/challenges", {"game": "jaipur"})
    options |= {"game": "skirmish", "map": ada("GET", f"/game-manager/{NAME}")["_id"], "bots": ["easy", "hard"]}
    planned = ada.notes["tournament"] = f"/api/tournaments/{ada('POST', '/api/tournaments', options)['id']}"
    wait_for(lambda: ada("GET", timed)["status"] == "finished")
    deleted = ada("POST", "/games", {"name": NAME})["id"]
    ada("DELETE", f"/games/{deleted}")
    ada.notes["next game"] = deleted + 1
    return [timed, tournament, planned, f"{game['path']}/replay", "/api/ratings/jaipur", "/api/ratings/jaipur/1"]


def _store_rongeurs(ada):
    kinds = {"actor": "hamster", "star": "hamster", "agent": "chinchilla", "lawyer": "rat"}
    actor, star, agent, lawyer, late, gone = (f"{NAME} {role}" for role in [*kinds, "late", "gone"])
    cast = [{"name": f"{NAME} {role}", "type": kind, "salary": 10} for role, kind in kinds.items()]
    ada("POST", "/worlds", {"slug": "career", "ruleset": "career", "seed": 1})
    paths = ["/worlds", "/worlds/career/movies", "/worlds/career/lawsuits"]
    for world in ("", "/worlds/career"):
        ada("POST", f"{world}/characters", {"name": gone, "type": "rat", "salary": 1})
        for _ in range(8):
            ada("POST", f"{world}/turn")
        ada("POST", f"{world}/characters", cast)
        for sender in (agent, actor):
            ada("POST", f"{world}/rattedin/{lawyer}/request", {"username": sender})
        for turn in range(4):
            if world:
                ada("POST", f"{world}/movies", {"title": f"{NAME} {turn}", "type": "AB"[turn % 2]})
                ada("POST", f"{world}/actions", {"from": actor, "to": star if turn > 1 else None, "actionCode": "FR"})
            ada("POST", f"{world}/turn")
        ada("POST", f"{world}/characters", {"name": late, "type": "rat", "salary": 1})
        ada("POST", f"{world}/rattedin/{late}/request", {"username": lawyer})
        paths += [f"{world}/{path}" for path in ("characters", "queue", f"hamstagram/{agent}", f"rattedin/{lawyer}")]
        paths += [f"{world}/turns/{turn}" for turn in range(1, 13)]
    ada("POST", "/worlds/career/movies", {"title": f"{NAME} queued", "type": "A"})
    ada("POST", "/worlds/career/actions", {"from": agent, "actionCode": "RS"})
    ada("PATCH", "/worlds/career", {"everySeconds": 604800})
    return paths


def _store_jaipur(ada):
    """Game 1 is under way, 2 is over, 3 is private against a bot, and 4 is deleted."""
    ada("POST", "/games", {"name": NAME, "seed": 1, "rounds": 3}, **{"Idempotency-Key": "kept"})
    for _ in range(12):
        ada.move("/games/1")
    ada("POST", "/games", {"name": NAME, "seed": 2})
    while ada.move("/games/2")["status"] == "playing":
        pass
    ada.notes["seat"] = ada("POST", "/games", {"name": NAME, "private": True, "opponent": "easy"})["seats"][0]
    ada("DELETE", f"/games/{ada('POST', '/games', {'name': NAME})['id']}")
    paths = ["1/players/0", "1/players/1", "1/history", "2/players/0", "2/replay", "3/players/0"]
    return ["/games?status=all", *(f"/games/{path}" for path in paths)]


def _store_mastermind(ada):
    ada("POST", "/api/games", {"id": NAME, "code": CODE})
    ada("POST", f"/api/games/{NAME}/guess", {"guess": pegs("rrgg")})
    ada("POST", "/api/games", {"id": f"{NAME} lost", "pegs": 3, "colors": 4, "duplicates": False, "maxGuesses": 5})
    ada("POST", f"/api/games/{NAME} lost/hint")
    ada("POST", f"/api/games/{NAME} lost/guess", {"guess": pegs("rrg")})
    ada("POST", f"/api/games/{NAME} lost/resign")
    return ["/api/games", "/api/games/test", f"/api/games/{NAME}", f"/api/games/{NAME} lost"]


def _store_maps(ada):
    stored = ada("PUT", "/game-manager", a_map(NAME))
    stored["grid"]["matrix"][2][2]["type"] = "wall"
    ada("PUT", "/game-manager", stored | {"isVisible": True, "imageUrl": PICTURE}, **{"Idempotency-Key": "picture"})
    revisions = f"/api/maps/{stored['_id']}/revisions"
    return ["/game-manager", revisions, f"{revisions}/1"]


def _store_skirmish(ada):
    """Game 1 is under way, 2 was played by bots alone, and 3 is private."""
    games, key = "/api/skirmishes", ada("GET", f"/game-manager/{NAME}")["_id"]
    for options in ({"seed": 1}, {"seats": ["easy", "easy"], "seed": 2}, {"private": True}):
        ada("POST", games, {"map": key, "seats": ["person", "person"]} | options)
    ada.notes["skirmish"] = f"{games}/1"
    for _ in range(6):
        moves = f"{games}/1/players/{ada('GET', f'{games}/1')['currentPlayerIndex']}/moves"
        ada("POST", moves, ada("GET", moves)[0])
    wait_for(lambda: ada("GET", f"{games}/2")["status"] == "finished")
    return [f"{games}?status=all", *(f"{games}/{path}" for path in ("1", "1/history", "2/replay", "3/players/0"))]


def _store_playtest(ada):
    started = ada("POST", "/api/playtests", a_map(NAME) | {"games": 2})
    path = f"/api/playtests/{started['id']}"
    wait_for(lambda: ada("GET", path)["status"] == "finished")
    return [path]
