"""Players, cards and moves in words."""

from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from core.plain.phrases import Phrase, Plural
from jaipur import rules
from jaipur.bots import Level
from jaipur.models import Game, Move
from jaipur.rules import Action, Card, Cards, Ending, Outcome

BOT_NAMES = {Level.EASY: Phrase("Easy bot"), Level.MEDIUM: Phrase("Medium bot"), Level.HARD: Phrase("Hard bot")}
ENDINGS = {
    Ending.TOKENS: Phrase("Three piles of tokens ran out."),
    Ending.DECK: Phrase("The deck could not refill the market."),
}
_CARD_PLURALS: dict[Card, Callable[[int], Plural]] = {
    Card.DIAMONDS: lambda count: Plural("{count} diamond", "{count} diamonds", count),
    Card.GOLD: lambda count: Plural("{count} gold", "{count} gold", count),
    Card.SILVER: lambda count: Plural("{count} silver", "{count} silver", count),
    Card.CLOTH: lambda count: Plural("{count} cloth", "{count} cloth", count),
    Card.SPICE: lambda count: Plural("{count} spice", "{count} spice", count),
    Card.LEATHER: lambda count: Plural("{count} leather", "{count} leather", count),
    Card.CAMEL: lambda count: Plural("{count} camel", "{count} camels", count),
}


class Narrator(NamedTuple):
    """The wording of a game for one seat or, with None, for a spectator."""

    game: Game
    seat: int | None
    names: tuple[str, ...] = ()
    """A rated game has a name for each seat."""

    def name_player(self, seat: int) -> Phrase | str:
        if seat == self.seat:
            return Phrase("You")
        if self.names:
            return self.names[seat]
        if level := self.game.bots[seat]:
            return BOT_NAMES[Level(level)]
        return Phrase("Player {seat}", seat=seat) if self.seat is None else Phrase("Opponent")

    def describe_move(self, move: Move) -> Phrase:
        mine, who, outcome = move.seat == self.seat, self._name_subject(move.seat), move.seen
        match move.action:
            case Action.RESIGN:
                return self._describe_resignation(move.seat)
            case Action.SELL:
                sale = {"cards": describe_cards(outcome.sold), "gain": _describe_gain(outcome)}
                if mine:
                    return Phrase("You sold {cards} for {gain}.", **sale)
                return Phrase("{who} sold {cards} for {gain}.", who=who, **sale)
            case Action.EXCHANGE:
                trade = {"given": describe_cards(outcome.given), "taken": describe_cards(outcome.taken)}
                if mine:
                    return Phrase("You exchanged {given} for {taken}.", **trade)
                return Phrase("{who} exchanged {given} for {taken}.", who=who, **trade)
        if mine:
            return Phrase("You took {cards}.", cards=describe_cards(outcome.taken))
        return Phrase("{who} took {cards}.", who=who, cards=describe_cards(outcome.taken))

    def describe_status(self) -> Phrase:
        game = self.game
        if game.finished:
            return self.describe_winner(game.match.winner)
        if game.turn == self.seat:
            return Phrase("Your turn")
        if game.bot_is_due:
            return Phrase("The bot is thinking")
        if game.is_vacant(game.turn):
            return Phrase("Waiting for a second player")
        if self.names and self.seat is None:
            return Phrase("{who} is to move", who=self.names[game.turn])
        return Phrase("Opponent’s turn") if self.seat is not None else Phrase("Player {seat}’s turn", seat=game.turn)

    def describe_winner(self, winner: int | None) -> Phrase:
        if winner is None:
            return Phrase("A draw")
        return Phrase("You won") if winner == self.seat else Phrase("{who} won", who=self._name_subject(winner))

    def describe_ending(self, result: rules.Result) -> list[Phrase]:
        """Say why a round ended and, when the points are equal, what decided it."""
        first, second = result.players
        if result.reason is Ending.RESIGNED:
            return [self._describe_resignation(0 if result.winner else 1)]
        if result.reason is Ending.TIME:
            loser = 0 if result.winner else 1
            if loser == self.seat:
                return [Phrase("You ran out of time.")]
            return [Phrase("{who} ran out of time.", who=self._name_subject(loser))]
        reasons = [ENDINGS[result.reason]]
        if first.total == second.total and first.bonus_tokens != second.bonus_tokens:
            reasons.append(Phrase("With equal points, the most bonus tokens decide."))
        elif first.total == second.total and result.winner is not None:
            reasons.append(Phrase("With equal points and bonus tokens, the most goods tokens decide."))
        return reasons

    def _describe_resignation(self, seat: int) -> Phrase:
        return Phrase("You resigned.") if seat == self.seat else Phrase("{who} resigned.", who=self._name_subject(seat))

    def _name_subject(self, seat: int) -> Phrase | str:
        if self.names:
            return self.names[seat]
        if seat == self.game.bot_seat and not self.game.other_bot_level:
            return Phrase("The bot")
        return self.name_player(seat) if self.seat is None else Phrase("Your opponent")


def describe_offer(outcome: Outcome) -> Phrase:
    """Say what a move would do, as the label of the play button."""
    if outcome.sold:
        return Phrase("Sell {cards} for {gain}", cards=describe_cards(outcome.sold), gain=_describe_gain(outcome))
    if outcome.given:
        return Phrase(
            "Exchange {given} for {taken}", given=describe_cards(outcome.given), taken=describe_cards(outcome.taken)
        )
    return Phrase("Take {cards}", cards=describe_cards(outcome.taken))


def describe_cards(cards: Cards) -> Phrase:
    *most, last = (_CARD_PLURALS[card](count) for card, count in Counter(cards).items())
    return Phrase("{most} and {last}", most=most, last=last) if most else last


def _describe_gain(outcome: Outcome) -> Phrase | int:
    points = sum(outcome.tokens)
    return Phrase("{points} and a bonus", points=points) if outcome.bonus_pile else points
