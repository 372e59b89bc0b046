"""The Mastermind coach. It needs only the variant and the rows played, never the code.

- `advise(variant, history, max_guesses)` gives an `Advice`: the best next guess within the limit, if there is one, the
  codes that still fit and the guesses to expect.
- `review(variant, rows)` gives a `Review`: for each guess, best play, the `loss` against it and the `luck` of the pins.
  When it is exact and the game is won, guesses made = first `best_expected_guesses` + all losses - all luck.
- `solve(variant, strategy, progress)` plays a `Strategy` against every code and gives a `Solution`.

`advise` and `review` raise `InconsistentFeedback`, whose `row` counts from 1, for pins that no code explains.

Figures are the proven optimum where `is_exact(variant)`: up to the 1,296 different guesses of the standard game. On a
larger game they are estimates made with a fixed effort, and `solve` refuses `optimal` with `GAME_TOO_LARGE`; the other
strategies run on any game in bounded memory, but are slow on the largest.

The same question always gets the same answer. Any thread may call; caches are bounded, and `clear_caches` empties them.
A call from cold can think for a second or two, so make it outside any transaction.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from mastermind.solver.answers import Advice, GuessReview, InconsistentFeedback, Review

if TYPE_CHECKING:
    from mastermind.solver.coach import advise, review
    from mastermind.solver.players import clear_caches, is_exact
    from mastermind.solver.strategies import Progress, Solution, Strategy, solve
else:
    # These names load NumPy, so each is imported at its first use, which a web worker never makes.
    _MODULES = {
        **dict.fromkeys(["advise", "review"], "coach"),
        **dict.fromkeys(["clear_caches", "is_exact"], "players"),
        **dict.fromkeys(["Progress", "Solution", "Strategy", "solve"], "strategies"),
    }

    def __getattr__(name):
        if name not in _MODULES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)

    def __dir__():
        return [*globals(), *_MODULES]


__all__ = [
    "Advice",
    "GuessReview",
    "InconsistentFeedback",
    "Progress",
    "Review",
    "Solution",
    "Strategy",
    "advise",
    "clear_caches",
    "is_exact",
    "review",
    "solve",
]
