"""The rules of Mastermind: a board is an immutable value, and a guess gives the next board or a refusal."""

from collections import Counter
from dataclasses import dataclass, replace
from enum import StrEnum
from random import Random
from typing import NamedTuple

from core.deprecation import keep_old_names
from core.plain.errors import Refusal
from core.plain.phrases import Phrase
from core.plain.values import quote_value, read_choice, read_whole

PEGS = range(3, 7)
COLOR_COUNTS = range(2, 9)
GUESS_LIMITS = range(1, 21)
HISTORY_LIMIT = 100


class Color(StrEnum):
    RED = "red"
    GREEN = "green"
    BLUE = "blue"
    YELLOW = "yellow"
    PURPLE = "purple"
    ORANGE = "orange"
    CYAN = "cyan"
    PINK = "pink"


class Status(StrEnum):
    PLAYING = "playing"
    WON = "won"
    LOST = "lost"


Code = tuple[Color, ...]


class Pins(NamedTuple):
    black: int
    white: int


class Row(NamedTuple):
    guess: Code
    pins: Pins


def require_within(option: str, value: int, allowed: range) -> None:
    if value not in allowed:
        phrase = Phrase(
            "“{field}” must be a whole number from {least} to {most}.", field=option, least=allowed[0], most=allowed[-1]
        )
        raise Refusal("INVALID_OPTION", phrase)


@dataclass(frozen=True)
class Variant:
    pegs: int = 4
    colors: int = 6
    duplicates: bool = True

    def __post_init__(self) -> None:
        require_within("pegs", self.pegs, PEGS)
        require_within("colors", self.colors, COLOR_COUNTS)
        if not self.duplicates and self.colors < self.pegs:
            raise Refusal(
                "INVALID_OPTION",
                Phrase("A code of {pegs} pegs with no repeats needs at least {pegs} colours.", pegs=self.pegs),
            )

    @property
    def palette(self) -> tuple[Color, ...]:
        return tuple(Color)[: self.colors]


@dataclass(frozen=True)
class Board:
    variant: Variant
    code: Code
    max_guesses: int = 10
    rows: tuple[Row, ...] = ()
    resigned: bool = False

    @property
    def status(self) -> Status:
        if self.rows and self.rows[-1].guess == self.code:
            return Status.WON
        return Status.LOST if self.resigned or len(self.rows) >= self.max_guesses else Status.PLAYING


def count_pins(code: Code, guess: Code) -> Pins:
    """Return the pins that a guess earns. Each peg of the code and of the guess earns at most one, black first."""
    black = sum(code_peg == guess_peg for code_peg, guess_peg in zip(code, guess, strict=True))
    return Pins(black, (Counter(code) & Counter(guess)).total() - black)


def draw_code(variant: Variant, generator: Random) -> Code:
    if variant.duplicates:
        return tuple(generator.choice(variant.palette) for _ in range(variant.pegs))
    return tuple(generator.sample(variant.palette, variant.pegs))


def read_guess(value: object, variant: Variant) -> Code:
    return _read_pegs(value, variant, "INVALID_GUESS")


def read_code(value: object, variant: Variant) -> Code:
    code = _read_pegs(value, variant, "INVALID_CODE")
    if not variant.duplicates and len(set(code)) < len(code):
        raise Refusal("INVALID_CODE", Phrase("In this game the code cannot repeat a colour."))
    return code


def _read_pegs(value: object, variant: Variant, error_code: str) -> Code:
    if not isinstance(value, list | tuple) or len(value) != variant.pegs:
        raise Refusal(error_code, Phrase("A list of {pegs} colours is needed.", pegs=variant.pegs))
    pegs = []
    for item in value:
        color = read_choice(item, variant.palette)
        if color is None:
            raise Refusal(
                error_code,
                Phrase(
                    "“{value}” is not a colour of this game: {palette}.",
                    value=quote_value(item),
                    palette=variant.palette,
                ),
            )
        pegs.append(color)
    return tuple(pegs)


def read_history(value: object, variant: Variant) -> tuple[Row, ...]:
    """Parse rows played against someone else's code. Only the solver checks that some code explains their pins."""
    if not isinstance(value, list | tuple) or len(value) > HISTORY_LIMIT:
        raise Refusal(
            "INVALID_OPTION", Phrase("“history” must be a list of at most {limit} rows.", limit=HISTORY_LIMIT)
        )
    rows = []
    for number, item in enumerate(value, start=1):
        try:
            rows.append(_read_row(item, variant))
        except Refusal as refusal:
            raise Refusal(refusal.code, Phrase("Row {row}: {fault}", row=number, fault=refusal.description)) from None
    return tuple(rows)


def _read_row(value: object, variant: Variant) -> Row:
    if not isinstance(value, dict):
        raise Refusal("INVALID_OPTION", Phrase("An object with “guess”, “blackPins” and “whitePins” is needed."))
    guess = read_guess(value.get("guess"), variant)
    black, white = read_whole(value.get("blackPins")), read_whole(value.get("whitePins"))
    if black is None or white is None or min(black, white) < 0:
        raise Refusal("INVALID_OPTION", Phrase("“blackPins” and “whitePins” must be whole numbers, 0 or more."))
    return Row(guess, Pins(black, white))


def require_playing(board: Board) -> None:
    if board.status is not Status.PLAYING:
        raise Refusal("GAME_OVER", Phrase("This game is over."))


def play(board: Board, guess: object) -> Board:
    require_playing(board)
    pegs = read_guess(guess, board.variant)
    return replace(board, rows=(*board.rows, Row(pegs, count_pins(board.code, pegs))))


def resign(board: Board) -> Board:
    require_playing(board)
    return replace(board, resigned=True)


keep_old_names(__name__, feedback="count_pins", random_code="draw_code")
