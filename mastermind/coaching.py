"""Ask the solver in a thinker's process, so that a web worker neither runs it nor holds its tables."""

from collections.abc import Sequence

from core import thinking
from mastermind import solver
from mastermind.rules import Row, Variant

# The longest review takes a few seconds from cold, so a call that is still running by then has hung.
THINKING_SECONDS = 30


def advise(variant: Variant, history: Sequence[Row], max_guesses: int | None = None) -> solver.Advice:
    return thinking.think(_advise, variant, history, max_guesses, seconds=THINKING_SECONDS)


def review(variant: Variant, rows: Sequence[Row], max_guesses: int | None = None) -> solver.Review:
    return thinking.think(_review, variant, rows, max_guesses, seconds=THINKING_SECONDS)


# Naming the solver's own functions would import them, so only the thinker does, in these two.
def _advise(variant: Variant, history: Sequence[Row], max_guesses: int | None) -> solver.Advice:
    return solver.advise(variant, history, max_guesses)


def _review(variant: Variant, rows: Sequence[Row], max_guesses: int | None) -> solver.Review:
    return solver.review(variant, rows, max_guesses)
