"""A whole game: one round, or as many as it takes to win two."""

from collections.abc import Callable
from random import Random
from typing import NamedTuple

from jaipur.rules.moves import Move
from jaipur.rules.position import Ending, Position, deal
from jaipur.rules.scoring import Result, score_round
from jaipur.rules.turns import Outcome, apply

ROUNDS = (1, 3)


class Match(NamedTuple):
    rounds: int
    """This is one of `ROUNDS`. A drawn round counts for nobody, so a match of 3 can last longer."""
    position: Position
    """This is the current or the last round. It has an ending only when the whole match is over."""
    starter: int = 0
    """This seat began the current round."""
    results: tuple[Result, ...] = ()
    """Each finished round has a result. Once the match is over, the last one is its final count."""

    @property
    def finished(self) -> bool:
        return self.position.ending is not None

    @property
    def round(self) -> int:
        """Return the number of the current round, counted from 1."""
        return len(self.results) + (0 if self.finished else 1)

    @property
    def rounds_won(self) -> tuple[int, int]:
        winners = [result.winner for result in self.results]
        return winners.count(0), winners.count(1)

    @property
    def winner(self) -> int | None:
        """Return the seat that won the last round, and so the match, or None before the end and in a draw."""
        return self.results[-1].winner if self.finished else None


class Turn(NamedTuple):
    match: Match
    outcome: Outcome
    position: Position
    """This is the table as the move left it. It differs from `match.position` when a new round was dealt."""


def new_match(rounds: int, generator: Random) -> Match:
    if rounds not in ROUNDS:
        raise ValueError(f"A match has 1 or 3 rounds, not {rounds}.")
    return Match(rounds, deal(generator))


def play(match: Match, seat: int, move: Move, generator_for: Callable[[int], Random]) -> Turn:
    """Play a move. If it ends a round but not the match, `generator_for(n)` deals round `n` at once."""
    position, outcome = apply(match.position, seat, move)
    after = match._replace(position=position)
    if result := score_round(position):
        after = after._replace(results=(*match.results, result))
        if match.rounds > 1 and result.reason is not Ending.RESIGNED and max(after.rounds_won) <= match.rounds // 2:
            starter = 1 - (match.starter if result.winner is None else result.winner)
            after = after._replace(position=deal(generator_for(match.round + 1), starter), starter=starter)
    return Turn(after, outcome, position)


def lose_on_time(match: Match) -> Match:
    """End the whole match, which the seat to move loses."""
    position = match.position._replace(ending=Ending.TIME, resigned=match.position.turn)
    result = score_round(position)
    assert result is not None
    return match._replace(position=position, results=(*match.results, result))
