"""What the coach answers. This module needs no NumPy, so a process can read an answer without loading the solver."""

from dataclasses import dataclass
from typing import Any

from core.plain.errors import Refusal
from core.plain.phrases import Phrase
from mastermind.rules import Code


class InconsistentFeedback(Refusal):
    """`row`, counted from 1, is the first row after which no code fits."""

    def __init__(self, row: int) -> None:
        super().__init__(
            "INCONSISTENT_FEEDBACK",
            Phrase("No code fits the pins after row {row}: check that row and any before it.", row=row),
        )
        self.row = row

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.row,)


@dataclass(frozen=True)
class Advice:
    guess: Code
    candidates: int
    expected_guesses: float
    """This is the mean number of guesses still needed, this one included."""
    exact: bool


@dataclass(frozen=True)
class GuessReview:
    """Every expected figure counts the guess itself, and best play after it."""

    guess: Code
    candidates_before: int
    candidates_after: int
    expected_guesses: float
    """This figure is for the player's guess, as a mean over the pins that it could have earned."""
    expected_given_pins: float
    """This figure is for the player's guess and the pins that it did earn. It is 1 for a win."""
    best_guess: Code
    """This is the player's own guess if none is better."""
    best_expected_guesses: float
    safe_guess: Code | None = None
    """This is the advised guess, if the guess limit made it slower on average than the player's."""

    @property
    def loss(self) -> float:
        """Return how many guesses this choice lost against best play, which is never negative."""
        return self.expected_guesses - self.best_expected_guesses

    @property
    def luck(self) -> float:
        """Return the guesses that the pins saved or, when negative, cost. The mean over the candidates is zero."""
        return self.expected_guesses - self.expected_given_pins


@dataclass(frozen=True)
class Review:
    exact: bool
    guesses: tuple[GuessReview, ...]
