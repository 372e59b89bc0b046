"""Playing one game between two players, each a built-in bot or a program."""

import json
from contextlib import ExitStack
from random import Random
from threading import Event
from typing import Any, NamedTuple

from club.arena.commands import CommandLine
from club.arena.games import Game, Result, Table
from club.arena.programs import Cancelled, Fault, Program
from club.arena.standings import Score
from core.plain.errors import Refusal
from core.plain.values import quote_value


class Player(NamedTuple):
    name: str
    command: CommandLine | None = None
    """A built-in bot has no command."""


class Contest(NamedTuple):
    game: Game
    players: list[Player]
    deals: int
    seed: int = 0
    move_seconds: float = 5
    start_seconds: float = 10
    """A program has this much more for its first move of a game, which includes its start."""


class Pairing(NamedTuple):
    deal: int
    seats: tuple[int, int]
    """Each seat has the index of its player."""


class Forfeit(NamedTuple):
    cause: str
    description: str
    stderr: str


class Record(NamedTuple):
    pairing: Pairing
    result: Result
    forfeit: Forfeit | None
    replay: dict[str, Any]

    @property
    def loser(self) -> int | None:
        return None if self.result.winner is None else self.pairing.seats[1 - self.result.winner]

    def get_score(self, player: int) -> Score:
        seat, (winner, points) = self.pairing.seats.index(player), self.result
        return Score(0.5 if winner is None else float(winner == seat), points[seat] - points[1 - seat])


def play_game(contest: Contest, pairing: Pairing, cancelled: Event) -> Record:
    """Play a game whose chance depends on the seed and the pairing alone, and leave no program running."""
    players = [contest.players[index] for index in pairing.seats]
    table = contest.game.deal(
        Random(f"arena deal {contest.seed} {pairing.deal}"), has_program=any(player.command for player in players)
    )
    generator = Random(f"arena play {contest.seed} {pairing.deal} {int(pairing.seats[0] > pairing.seats[1])}")
    programs: dict[int, Program] = {}
    forfeit = None
    with ExitStack() as running:
        while (result := table.get_result()) is None:
            if cancelled.is_set():
                raise Cancelled
            seat, seconds = table.get_turn(), contest.move_seconds
            name, command = players[seat]
            if command is None:
                table.play(table.choose_move(name, generator))
                continue
            if seat not in programs:
                # A program starts at its first move, so that its start takes no processor from the other's clock.
                programs[seat] = running.enter_context(Program(command, cancelled=cancelled))
                seconds += contest.start_seconds
            try:
                _play_answer(table, programs[seat].ask(table.describe() | {"seconds": contest.move_seconds}, seconds))
            except Fault as fault:
                programs[seat].close(at_once=True)
                forfeit = Forfeit(fault.cause, fault.description, programs[seat].stderr)
                table.forfeit()
    return Record(pairing, result, forfeit, table.dump())


def _play_answer(table: Table, move: dict[str, Any]) -> None:
    try:
        table.play(move)
    except Refusal as refusal:
        cause = "malformed" if refusal.code == "INVALID_MOVE" else "illegal"
        shown = quote_value(json.dumps(move, ensure_ascii=False), 200)
        raise Fault(cause, f"played {shown}, which is refused with {refusal.code}: {refusal}") from None
