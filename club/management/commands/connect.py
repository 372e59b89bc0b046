import os
import signal
from argparse import ArgumentParser
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from threading import Event, Lock
from typing import Any

from django.core.management import CommandError
from django.core.management.base import OutputWrapper

from club.arena.commands import read_command
from club.arena.workers import count_cores
from club.connect import credentials
from club.connect.lobby import ACCEPTED, Lobby, Plan
from club.connect.seats import Bot
from club.connect.server import Server
from club.games import get_table_game, list_table_games
from club.management.arena import read_seconds
from core.management import base
from core.plain.errors import Refusal

_TOKEN_VARIABLE = "LUDOTHEQUE_TOKEN"
_SHORTEST_SECRET = 16


class Command(base.Command):
    help = "Play a program of the arena on a server: accept an account's challenges, and play all its games."
    needs_database = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        games = [game.slug for game in list_table_games() if game.move_routes]
        parser.add_argument("url", help="the server's address, such as localhost:8080")
        parser.add_argument("program", help="a program's file or command, as in the arena")
        token = parser.add_mutually_exclusive_group()
        token.add_argument(
            "--token-file", metavar="FILE", type=Path, help=f"holds the account's token (default: ${_TOKEN_VARIABLE})"
        )
        token.add_argument("--token", help="the token itself, which the machine's other users can then see")
        parser.add_argument(
            "--accept",
            type=_normalize,
            choices=list(ACCEPTED),
            default="mine",
            help="the challenges addressed to the account, the open ones too, or none (default: %(default)s)",
        )
        parser.add_argument(
            "--tournament", metavar="ID", type=base.whole_number(1), help="enter this tournament, and stop at its end"
        )
        parser.add_argument("--games", metavar="N", type=base.whole_number(1), help="stop after this many games")
        parser.add_argument(
            "--jobs",
            metavar="N",
            type=base.whole_number(1, 256),
            default=count_cores(),
            help="a challenge waits while this many games are in progress (default: one for each core)",
        )
        parser.add_argument(
            "--move-seconds",
            metavar="S",
            type=read_seconds,
            default=Bot._field_defaults["move_seconds"],
            help="the most that the program gets for a move, whatever the clock (default: %(default)s)",
        )
        parser.add_argument(
            "--game", type=_normalize, choices=games, default=games[0], help="what it plays (default: %(default)s)"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        origin, token = credentials.read_origin(options["url"]), _read_token(options)
        lock, stopping = Lock(), Event()

        def mask(text: str) -> str:
            # A few letters are no real token, and masking them would garble the line that says so.
            return text.replace(token, "[token]") if len(token) >= _SHORTEST_SECRET else text

        def write(stream: OutputWrapper, text: str) -> None:
            with lock:
                if not stopping.is_set():
                    stream.write(mask(text))
                    stream.flush()

        try:
            command = credentials.hide_token(read_command(options["program"]), token)
            bot = Bot(command, options["game"], get_table_game(options["game"]).move_routes, options["move_seconds"])
            server = Server(origin, token, warn=partial(write, self.stderr), stopping=stopping)
            plan = Plan(**{name: options[name] for name in Plan._fields})
            lobby = Lobby(server, bot, plan, partial(write, self.stdout))
            with _catch_signals(lobby.stop):
                lobby.run()
        except Refusal as refusal:
            raise CommandError(mask(str(refusal))) from None
        finally:
            with lock:  # A daemon thread must not be writing as the interpreter ends.
                stopping.set()


def _normalize(text: str) -> str:
    return text.strip().lower()


def _read_token(options: dict[str, Any]) -> str:
    if options["token_file"]:
        return credentials.read_token_file(options["token_file"])
    if text := options["token"] or os.environ.get(_TOKEN_VARIABLE, "").strip():
        return credentials.read_token(text)
    raise CommandError(f"Give the account's token in {_TOKEN_VARIABLE}, or with --token-file.")


@contextmanager
def _catch_signals(stop: Callable[[BaseException], None]) -> Iterator[None]:
    """No signal raises by itself, so a second Ctrl+C cannot interrupt the killing of the programs."""

    def handle(number: int, frame: object) -> None:
        stop(CommandError("Stopped. A game in progress goes on if you connect again in time.", returncode=128 + number))

    with ExitStack() as restoring:
        for name in ("SIGINT", "SIGTERM", "SIGHUP"):
            number = getattr(signal, name, None)
            if number and not (name == "SIGHUP" and signal.getsignal(number) == signal.SIG_IGN):  # As under `nohup`.
                restoring.callback(signal.signal, number, signal.signal(number, handle))
        yield
