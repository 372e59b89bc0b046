"""Finding an account's games, accepting its challenges, and knowing when to stop."""

from collections.abc import Callable
from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Event, Lock, Thread
from typing import Any, NamedTuple

from club.arena.programs import Cancelled
from club.connect.seats import Bot, Seat
from club.connect.server import POLL_SECONDS, Refused, Server
from core.plain.errors import Refusal
from core.plain.values import quote_value

# Each choice names the lists of `/api/challenges` that it accepts from, in order.
ACCEPTED = {"mine": ("toMe",), "all": ("toMe", "open"), "none": ()}
_TOURNAMENT_SECONDS = 2


class Plan(NamedTuple):
    accept: str = "mine"
    jobs: int = 1
    """A challenge waits while this many games are in progress."""
    games: int | None = None
    tournament: int | None = None


class Lobby:
    """Every request is made in a daemon thread, so that stopping never waits for one that the server holds."""

    def __init__(self, server: Server, bot: Bot, plan: Plan, say: Callable[[str], None]) -> None:
        self._server, self._bot, self._plan, self._say = server, bot, plan, say
        self._begun: set[str] = set()
        self._playing: dict[Seat, Thread] = {}
        self._move_seconds: int | None = None
        self._is_leaving = False
        self._review_lock = Lock()
        self._game_ended = Event()
        self._endings: SimpleQueue[BaseException | None] = SimpleQueue()

    def run(self) -> None:
        """Play until the plan is done, or raise what has stopped it. No program is left running."""
        self._spawn(self._connect)
        try:
            while True:
                with suppress(Empty):  # On Windows, a wait without a limit would not hear Ctrl+C.
                    if error := self._endings.get(timeout=POLL_SECONDS):
                        raise error
                    return
        finally:
            self._server.stopping.set()
            for seat in list(self._playing):
                seat.close(at_once=True)

    def stop(self, error: BaseException | None = None) -> None:
        """Make `run` end. A signal's handler may call this."""
        self._endings.put(error)

    def _spawn(self, work: Callable[[], None], seat: Seat | None = None) -> None:
        def run() -> None:
            try:
                work()
            except Cancelled:
                pass
            except Refused as refused:
                self.stop(Refusal(refused.code, str(refused)))
            except Exception as error:
                self.stop(error)
            finally:
                if seat:
                    del self._playing[seat]
                    self._game_ended.set()

        thread = Thread(target=run, daemon=True)
        if seat:
            self._playing[seat] = thread
        thread.start()

    def _connect(self) -> None:
        self._server.check_address()
        name = self._server.read_name()
        self._say(f"Connected to {self._server.origin} as {name}. Ctrl+C stops.")
        if self._plan.tournament is not None:
            path = f"/api/tournaments/{self._plan.tournament}"
            self._join_tournament(path)
            self._spawn(lambda: self._follow_tournament(path, name))
        self._follow_tables()

    def _follow_tables(self) -> None:
        etag, challenges_etag = "", None
        challenges: list[dict[str, Any]] = []
        while True:
            tables = self._server.wait_for_change(
                "/api/me/tables?challenges=true", etag, move_seconds=self._move_seconds
            )
            etag, latest = tables.etag, tables.headers.get("Challenges-ETag")
            paths = [table["path"] for table in tables.data if table["game"] == self._bot.game]
            with self._review_lock:
                if self._is_leaving:
                    return
                if self._has_played_enough(paths):
                    break
                for path in paths:
                    self._begin(path)
                if latest is None or latest != challenges_etag:
                    challenges_etag, challenges = latest, self._list_challenges()
                self._accept(challenges, len(paths))
            if paths:
                # Every move changes the list, but each game has its own wait, and only a new game matters here.
                self._game_ended.wait(POLL_SECONDS)
                self._game_ended.clear()
        self._leave()

    def _has_played_enough(self, paths: list[str]) -> bool:
        return self._has_begun_enough() and self._begun.isdisjoint(paths)

    def _has_begun_enough(self) -> bool:
        return self._plan.games is not None and len(self._begun) >= self._plan.games

    def _begin(self, path: str) -> None:
        if path not in self._begun:
            self._begun.add(path)
            seat = Seat(self._server, self._bot, path, self._say)
            self._spawn(seat.play, seat)

    def _list_challenges(self) -> list[dict[str, Any]]:
        self._server.read_name()  # On an open server, a token that was replaced shows only as a change of this list.
        lists = self._server.get("/api/challenges").data
        return [each for name in ACCEPTED[self._plan.accept] for each in lists[name] if each["game"] == self._bot.game]

    def _accept(self, challenges: list[dict[str, Any]], in_progress: int) -> None:
        while challenges and in_progress < self._plan.jobs and not self._has_begun_enough():
            with suppress(Refused):  # It was withdrawn, it expired, or someone else was quicker.
                self._begin(self._server.post(f"/api/challenges/{challenges.pop(0)['id']}/accept").data["path"])
                in_progress += 1

    def _join_tournament(self, path: str) -> None:
        game = self._server.get(path).data["game"]
        if game != self._bot.game:
            raise Refusal("WRONG_GAME", f"That tournament is of {quote_value(game)}, not of {self._bot.game}.")
        tournament = self._server.post(f"{path}/join").data
        self._move_seconds = tournament["moveSeconds"]
        self._say(f"Entered the tournament “{quote_value(tournament['name'], 100)}”.")

    def _follow_tournament(self, path: str, name: str) -> None:
        """Its view is long and changes with every entrant's result, so it is read seldom, and only between games."""
        seen = self._server.get(path)
        try:
            while seen.data["status"] != "finished":
                self._server.pause(_TOURNAMENT_SECONDS)
                if not self._playing:
                    seen = self._server.wait_for_change(path, seen.etag)
        except Refused as refused:
            self._leave(f"The tournament is gone. {refused}")
            return
        standings = seen.data["standings"]
        places = [
            f": rank {own['rank']} of {len(standings)}, with {own['points']:g} out of {own['played']}"
            for own in standings
            if own["name"] == name and not own["bot"]
        ]
        self._leave(f"The tournament is over{''.join(places)}.")

    def _leave(self, *last_words: str) -> None:
        """Begin no other game, and stop once those that were begun have said how they ended."""
        with self._review_lock:
            self._is_leaving = True
        for thread in list(self._playing.values()):
            thread.join()
        for line in last_words:
            self._say(line)
        self.stop()
