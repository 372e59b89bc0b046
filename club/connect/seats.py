"""Playing one game on the server, with one process of the program."""

import json
from collections.abc import Callable, Mapping
from contextlib import suppress
from textwrap import indent
from threading import Lock
from time import monotonic
from typing import Any, NamedTuple

from club.arena.commands import CommandLine
from club.arena.programs import Cancelled, Fault, Program
from club.connect.server import Answer, Refused, Server
from core.plain.values import quote_value, read_choice

# The arena's views have no such fields, and a program gets its clock as `seconds`.
_TERMS = ("moveSeconds", "deadline", "hints", "rated")
_TRAVEL_SECONDS = 0.25
_LEAST_SECONDS = 0.05
_LATE_SECONDS = 1
_START_SECONDS = 10


class Bot(NamedTuple):
    command: CommandLine
    game: str
    move_routes: Mapping[str, str]
    """Each action has a route under the seat's path. This is all that differs from one game to another."""
    move_seconds: float = 60
    """The program gets no more for a move, however long the game's clock is."""


class Seat:
    """`play` runs in one thread, and any other may `close` it."""

    def __init__(self, server: Server, bot: Bot, path: str, say: Callable[[str], None]) -> None:
        self._server, self._bot, self._path, self._say = server, bot, path, say
        self._game_path, _, number = path.rpartition("/players/")
        self._number = int(number)
        game_id = self._game_path.rpartition("/")[2]
        self._label = f"Game {quote_value(game_id)}"
        self._address = quote_value(f"{server.origin}/{bot.game}/games/{game_id}/", 300)
        self._move_seconds: int | None = None
        self._history: list[dict[str, Any]] = []
        self._answered: tuple[int, dict[str, Any]] | None = None
        self._program: Program | None = None
        self._program_lock = Lock()

    def play(self) -> None:
        """Play from wherever the game stands to its end, and say how it began and ended."""
        try:
            # The program starts at once, since the other player's first move costs it no time.
            with self._program_lock:
                if self._server.stopping.is_set():
                    raise Cancelled
                program = self._program = Program(self._bot.command, cancelled=self._server.stopping)
            seen = self._get(self._path)
            self._move_seconds = seen.data.get("moveSeconds")
            name = quote_value(seen.data["name"], 100)
            self._say(f"{self._label}: playing “{name}” as player {self._number}. {self._address}")
            try:
                view = self._play_to_end(program, seen)
            except Fault as fault:
                view = self._forfeit(program, fault)
            self._say(f"{self._label}: {_format_result(view, self._number)}. {self._address}")
        except Refused as refused:
            self._server.read_name()  # The token may be what is wrong, and that stops everything.
            self._say(f"{self._label}: left unfinished. {refused}")
        finally:
            self.close(at_once=self._server.stopping.is_set())

    def close(self, *, at_once: bool) -> None:
        with self._program_lock:
            if self._program:
                self._program.close(at_once=at_once)

    def _play_to_end(self, program: Program, seen: Answer) -> dict[str, Any]:
        while seen.data["status"] != "finished":
            if seen.data["currentPlayerIndex"] == self._number:
                seen = self._take_turn(program, seen) or self._wait_for_change(seen)
            else:
                seen = self._wait_for_change(seen)
        return dict(seen.data)

    def _take_turn(self, program: Program, seen: Answer) -> Answer | None:
        """Return the view after the move, or None if the game has changed since `seen`."""
        played = self._get(f"{self._game_path}/history?since={len(self._history)}")
        self._history += played.data
        if played.etag != seen.etag:
            return None
        # Time that is given back changes the tag but not the position, and a program is asked once for each.
        if self._answered is None or self._answered[0] != len(self._history):
            moves = self._get(f"{self._path}/moves")
            if moves.etag != seen.etag:
                return None
            self._answered = len(self._history), self._ask(program, seen.data, moves.data)
        return self._send_move(self._answered[1], seen.etag)

    def _ask(self, program: Program, view: dict[str, Any], moves: list[Any]) -> dict[str, Any]:
        seconds = allowed = float(min(self._move_seconds or self._bot.move_seconds, self._bot.move_seconds))
        if "deadline" in view:
            left = self._server.clock.count_seconds_until(view["deadline"], monotonic())
            seconds = min(allowed, max((allowed if left is None else left) - _TRAVEL_SECONDS, _LEAST_SECONDS))
        shown = {name: value for name, value in view.items() if name not in _TERMS}
        question = {"view": shown, "history": self._history, "moves": moves, "seconds": round(seconds, 3)}
        # Only the server knows whether a move is late, so the program is given up only after a whole move's time.
        return program.ask(question, allowed + (_LATE_SECONDS if self._answered else _START_SECONDS))

    def _send_move(self, move: dict[str, Any], etag: str) -> Answer | None:
        shown = quote_value(json.dumps(move, ensure_ascii=False), 200)
        routes = self._bot.move_routes
        action = read_choice(move.get("action"), routes)
        if action is None:
            raise Fault("malformed", f"played {shown}, whose action is not one of {', '.join(routes)}.")
        try:
            return self._server.post(f"{self._path}/{routes[action]}", move, etag=etag, move_seconds=self._move_seconds)
        except Refused as refused:
            if refused.code in ("STALE_VERSION", "GAME_OVER", "PLAYER_LEFT"):
                return None
            if refused.status != 400:
                raise
            cause = "malformed" if refused.code in ("INVALID_MOVE", "INVALID_JSON") else "illegal"
            raise Fault(cause, f"played {shown}, which is refused with {refused.code}: {refused}") from None

    def _forfeit(self, program: Program, fault: Fault) -> dict[str, Any]:
        """Resign, so that nobody waits for a clock, and return the last view."""
        self.close(at_once=True)
        report = f"{self._label} is given up ({fault.cause}): {self._bot.command.text} {fault.description}"
        self._server.warn(f"{report}\n{indent(program.stderr, '  | ')}".rstrip())
        with suppress(Refused):  # The clock may have ended the game already.
            return dict(self._server.post(f"{self._path}/resign").data)
        return dict(self._get(self._path).data)

    def _wait_for_change(self, seen: Answer) -> Answer:
        return self._server.wait_for_change(self._path, seen.etag, move_seconds=self._move_seconds)

    def _get(self, path: str) -> Answer:
        return self._server.get(path, move_seconds=self._move_seconds)


def _format_result(view: dict[str, Any], seat: int) -> str:
    if view["status"] != "finished":
        return "left, and the others play on"
    winners, result = [view["winnerIndex"]] if "winnerIndex" in view else view.get("winners"), view.get("result", {})
    outcome = "drawn" if not winners else "won" if seat in winners else "lost"
    totals = [player["total"] for player in result.get("players", []) if "total" in player]
    points = f", {totals[seat]} to {totals[1 - seat]}" if len(totals) == 2 else ""
    return quote_value(f"{outcome} ({result.get('reason', 'over')}){points}", 100)
