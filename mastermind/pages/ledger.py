"""Build the sum at the top of a review, whose rounded terms add up to the number of guesses made."""

from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

from django.utils.translation import gettext as _

from mastermind.solver import Review


class Term(NamedTuple):
    label: str
    sign: str
    amount: Decimal


def build_ledger(review: Review, *, won: bool) -> list[Term]:
    """Return the terms of the sum, for a review of at least one guess."""
    steps = review.guesses
    figures = [
        steps[0].best_expected_guesses,
        sum(step.loss for step in steps),
        -sum(step.luck for step in steps),
        1 - steps[-1].expected_given_pins,
    ]
    # An estimate made before a guess differs from the one made after it. Exact figures leave a gap only where the
    # player chose a slower guess for the sake of the limit.
    figures.append(len(steps) - sum(figures))
    best, loss, bad_luck, unplayed, gap = round_to_total(figures, len(steps))
    terms = [Term(_("Best play needs, on average"), "", best), Term(_("Your choices added"), "+", loss)]
    if bad_luck < 0:
        terms.append(Term(_("Good luck saved"), "−", -bad_luck))
    else:
        terms.append(Term(_("Bad luck added"), "+", bad_luck))
    if gap:
        label = _("Playing for the guess limit added") if review.exact else _("Correction of the estimates")
        terms.append(Term(label, "+" if gap > 0 else "−", abs(gap)))
    if not won:
        terms.append(Term(_("Still needed when the game ended"), "−", -unplayed))
    return terms


def round_to_total(figures: Sequence[float], total: int) -> list[Decimal]:
    """Round figures that add up to `total` to hundredths that do too.

    A spare hundredth goes to the figure that it distorts least, but never to the first, which other pages show too.
    """
    hundredths = [round(100 * figure) for figure in figures]
    while missing := 100 * total - sum(hundredths):
        step = 1 if missing > 0 else -1
        errors = {index: step * (100 * figures[index] - hundredths[index]) for index in range(1, len(figures))}
        hundredths[max(errors, key=errors.__getitem__)] += step
    return [Decimal(amount).scaleb(-2) for amount in hundredths]
