"""A student's Mastermind backend, with the mistakes that students make and the liberties that they may take."""

from base64 import b64encode
from random import Random

from tests.grader.kit import Refuse, Student

COLORS = ["red", "blue", "green", "yellow", "orange", "purple"]


class MastermindStudent(Student):
    SPEC = "mastermind"
    ROUTES = {
        "POST /api/games": "create",
        "GET /api/games": "list",
        "GET /api/games/{id}": "read",
        "POST /api/games/{id}/guess": "guess",
        "DELETE /api/games/{id}": "delete",
    }
    BUGS = {
        "creation answers 200": "create",
        "unknown game answers 200": "read",
        "reading forgets the guesses": "read",
        "newest guess first": "guess",
        "only the last guess is shown": "guess",
        "guess answers 200": "guess",
        "unknown game crashes a guess": "guess",
        "white for any colour in the code": "pins",
        "white counts black too": "pins",
        "white counts each colour once": "pins",
        "pins in one pass": "pins",
        "black and white swapped": "pins",
        "last peg earns no white": "pins",
        "pins as text": "pins",
        "pins not written": "pins",
        "guessing eats the code": "pins",
        "draws a seventh colour": "code",
        "never wins": "win",
        "three black pins win": "win",
        "any order wins": "win",
        "right tenth guess loses": "win",
        "nine guesses": "lose",
        "eleven guesses": "lose",
        "plays on after a win": "game-over",
        "plays on after a loss": "game-over",
        "refuses a late guess and keeps it": "game-over",
        "code in every answer": "secret",
        "code on creation": "secret",
        "code on reading": "secret",
        "code after a guess": "secret",
        "code in a debug text": "secret",
        "code in a refusal": "secret",
        "code as numbers": "secret",
        "code as initials": "secret",
        "code in base64": "secret",
        "drawn code shown": "secret",
        "list is an object": "list",
        "list drops the newest": "list",
        "list drops started games": "list",
        "deletion does nothing": "delete",
        "deletion clears everything": "delete",
        "deleted game stays listed": "delete",
        "unknown id deletes the newest": "delete",
        "a short guess may win": "invalid-guess",
        "refuses a wrong guess and keeps it": "invalid-guess",
    }
    VARIATIONS = (
        "lists finished games",
        "lists newest first",
        "extra fields",
        "shows the code at the end",
        "masks the code",
        "refuses with 409 and 422 in plain text",
        "ignores a late guess",
        "refuses a repeated guess",
        "refuses repeats in a code",
        "overwrites an id",
        "deleting twice is fine",
        "any length is a guess",
        "long guess accepted",
        "any word is a colour",
        "no guess answers 500",
    )

    def __init__(self, *switches, **options):
        super().__init__(*switches, **options)
        self.random = Random(1)
        self.games = {"test": {"code": COLORS[:4], "guesses": [], "status": "playing", "drawn": False}}
        self.ghosts = []

    def refuse(self, status, payload=None):
        if self.has("refuses with 409 and 422 in plain text"):
            raise Refuse(status, b"Non.")
        raise Refuse(400, payload)

    def find(self, name):
        if name not in self.games:
            raise Refuse(404)
        return self.games[name]

    def show(self, game, leak=False):
        shown = {"guesses": game["guesses"], "status": game["status"]}
        if self.has("newest guess first"):
            shown["guesses"] = game["guesses"][::-1]
        if self.has("only the last guess is shown"):
            shown["guesses"] = game["guesses"][-1:]
        if self.has("masks the code"):
            shown["code"] = ["?"] * 4
        if self.has("extra fields"):
            rows = [row | {"seen": len(self.log)} for row in shown["guesses"]]
            shown |= {"guesses": rows, "colors": COLORS, "sorted": sorted(COLORS), "served": len(self.log)}
        if self.has("code in a debug text"):
            shown["meta"] = {"debug": "-".join(game["code"]).upper()}
        if self.has("code as numbers"):
            shown["pegs"] = [COLORS.index(color) for color in game["code"]]
        if self.has("code as initials"):
            shown["key"] = "".join(color[0] for color in game["code"])
        if self.has("code in base64"):
            shown["token"] = b64encode(",".join(game["code"]).encode()).decode()
        is_revealed = self.has("shows the code at the end") and game["status"] != "playing"
        if leak or is_revealed or self.has("code in every answer") or (self.has("drawn code shown") and game["drawn"]):
            shown["code"] = game["code"]
        return shown

    def create(self, body):
        palette = [*COLORS, "black"] if self.has("draws a seventh colour") else COLORS
        code = body.get("code") or self.random.choices(palette, k=4)
        if body["id"] in self.games and not self.has("overwrites an id"):
            raise Refuse(409)
        if "code" in body and self.has("refuses repeats in a code") and len(set(code)) < 4:
            self.refuse(422)
        game = self.games[body["id"]] = {"code": code, "guesses": [], "status": "playing", "drawn": "code" not in body}
        return 200 if self.has("creation answers 200") else 201, self.show(game, self.has("code on creation"))

    def read(self, _, name):
        if self.has("unknown game answers 200") and name not in self.games:
            return 200, {"error": "not found"}
        game = self.find(name) | ({"guesses": []} if self.has("reading forgets the guesses") else {})
        return 200, self.show(game, self.has("code on reading"))

    def list(self, _):
        names = [
            name
            for name, game in self.games.items()
            if (game["status"] == "playing" or self.has("lists finished games"))
            and not (game["guesses"] and self.has("list drops started games"))
        ] + self.ghosts
        if self.has("list drops the newest"):
            names.pop()
        if self.has("lists newest first"):
            names.reverse()
        return 200, {"games": names} if self.has("list is an object") else names

    def delete(self, _, name):
        if name not in self.games and self.has("unknown id deletes the newest"):
            self.games.popitem()
            return 204, None
        if name not in self.games and self.has("deleting twice is fine"):
            return 204, None
        self.find(name)
        if self.has("deletion clears everything"):
            self.games.clear()
        elif not self.has("deletion does nothing"):
            del self.games[name]
        if self.has("deleted game stays listed"):
            self.ghosts.append(name)
        return 204, None

    def guess(self, body, name):
        game = self.games[name] if self.has("unknown game crashes a guess") else self.find(name)
        guess = body.get("guess")
        plays_on = self.has("plays on after a win" if game["status"] == "won" else "plays on after a loss")
        if game["status"] != "playing" and not plays_on:
            if self.has("ignores a late guess"):
                return 200, self.show(game)
            if self.has("refuses a late guess and keeps it"):
                game["guesses"].append({"guess": guess, "blackPins": 0, "whitePins": 0})
            self.refuse(409)
        self.check(game, guess)
        black, white = self.count_pins(game, guess)
        if self.has("black and white swapped"):
            black, white = white, black
        kind = str if self.has("pins as text") else int
        game["guesses"].append({"guess": guess, "blackPins": kind(black), "whitePins": kind(white)})
        game["status"] = self.judge(game, black, white)
        if self.has("a short guess may win") and guess == game["code"][: len(guess)]:
            game["status"] = "won"
        return 200 if self.has("guess answers 200") else 201, self.show(game, self.has("code after a guess"))

    def check(self, game, guess):
        if guess is None and self.has("no guess answers 500"):
            raise TypeError
        is_valid = (
            isinstance(guess, list)
            and (
                len(guess) == 4
                or self.has("any length is a guess")
                or self.has("a short guess may win")
                or (len(guess) > 4 and self.has("long guess accepted"))
            )
            and (set(guess) <= set(COLORS) or self.has("any word is a colour"))
        )
        if not is_valid:
            if self.has("refuses a wrong guess and keeps it"):
                game["guesses"].append({"guess": guess, "blackPins": 0, "whitePins": 0})
            self.refuse(
                422, {"code": "INVALID", "game": game if self.has("code in a refusal") else None, "use": COLORS}
            )
        if self.has("refuses a repeated guess") and guess in [row["guess"] for row in game["guesses"]]:
            self.refuse(409)

    def count_pins(self, game, guess):
        code = game["code"]
        if self.has("pins not written"):
            return 0, 0
        if self.has("pins in one pass"):
            return count_in_one_pass(code, guess)
        misses = [(hidden, tried) for hidden, tried in zip(code, guess, strict=False) if hidden != tried]
        black = min(len(code), len(guess)) - len(misses)
        left, tries = [hidden for hidden, _ in misses], [tried for _, tried in misses]
        if self.has("guessing eats the code"):
            game["code"] = [hidden if hidden != tried else "used" for hidden, tried in zip(code, guess, strict=False)]
        if self.has("white for any colour in the code"):
            return black, sum(tried in code for tried in tries)
        if self.has("white counts each colour once"):
            return black, len(set(left) & set(tries))
        if self.has("last peg earns no white") and guess[-1] != code[-1]:
            tries.pop()
        white = sum(min(left.count(color), tries.count(color)) for color in set(left))
        return black, white + black * self.has("white counts black too")

    def judge(self, game, black, white):
        limit = 9 if self.has("nine guesses") else 11 if self.has("eleven guesses") else 10
        is_last = len(game["guesses"]) >= limit
        found = black + white * self.has("any order wins") >= (3 if self.has("three black pins win") else 4)
        if found and not self.has("never wins") and not (is_last and self.has("right tenth guess loses")):
            return "won"
        return "lost" if is_last else "playing"


def count_in_one_pass(code, guess):
    """A white pin may use up a peg that a later black pin needed."""
    left, black, white = list(code), 0, 0
    for place, tried in enumerate(guess):
        if left[place] == tried:
            black, left[place] = black + 1, None
        elif tried in left:
            white, left[left.index(tried)] = white + 1, None
    return black, white
