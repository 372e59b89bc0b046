"""Reading games, and what a player may see of one."""

from typing import NotRequired, TypedDict

from django.db.models import QuerySet

from mastermind.models import Game
from mastermind.rules import Color, Status


class RowView(TypedDict):
    guess: list[Color]
    blackPins: int
    whitePins: int


class GameView(TypedDict):
    """A game as its player sees it. `solution` appears once it is over."""

    guesses: list[RowView]
    status: Status
    id: str
    pegs: int
    colors: list[Color]
    duplicates: bool
    maxGuesses: int
    hints: int
    solution: NotRequired[list[Color]]


def game(name: str) -> Game:
    return Game.objects.named(name)


def names(*, status: Status | None = None) -> QuerySet[Game, str]:
    games = Game.objects.filter(status=status) if status else Game.objects.all()
    return games.order_by("id").values_list("name", flat=True)


def view(game: Game) -> GameView:
    """The one place that decides what leaves the server: a list of allowed fields."""
    shown = GameView(
        guesses=[RowView(guess=guess, blackPins=black, whitePins=white) for guess, black, white in game.rows],
        status=Status(game.status),
        id=game.name,
        pegs=game.pegs,
        colors=list(game.variant.palette),
        duplicates=game.duplicates,
        maxGuesses=game.max_guesses,
        hints=game.hints,
    )
    if game.status != Status.PLAYING:
        shown["solution"] = game.code
    return shown
