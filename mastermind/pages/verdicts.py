"""Put the review's figures into words. Every figure here is a number of guesses."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from mastermind.solver import GuessReview

# A guess earns each of these verdicts if it loses no more than this against best play.
EXCELLENT_LOSS, GOOD_LOSS, LOOSE_LOSS = 0.05, 0.2, 0.6
# Pins that save or cost less than this are ordinary.
NOTABLE_LUCK = 0.25
# These two thresholds judge the loss and the luck of a whole game.
SHARP_GAME_LOSS, NOTABLE_GAME_LUCK = 0.3, 0.4


class Verdict(NamedTuple):
    words: str
    tone: str
    """The tone is the CSS class of the badge."""


def judge_choice(step: GuessReview) -> Verdict:
    if step.safe_guess:
        return Verdict(_("Bold guess"), "accent")
    if step.best_guess == step.guess:
        return Verdict(_("Best guess"), "good")
    if step.loss <= EXCELLENT_LOSS:
        return Verdict(_("Excellent guess"), "good")
    if step.loss <= GOOD_LOSS:
        return Verdict(_("Good guess"), "accent")
    return Verdict(_("Loose guess"), "warn") if step.loss <= LOOSE_LOSS else Verdict(_("Costly guess"), "bad")


def judge_pins(step: GuessReview) -> Verdict:
    if abs(step.luck) < NOTABLE_LUCK:
        return Verdict(_("Ordinary pins"), "")
    return Verdict(_("Lucky pins"), "good") if step.luck > 0 else Verdict(_("Unlucky pins"), "warn")


def judge_game(loss: float, luck: float) -> str:
    sharp = loss <= SHARP_GAME_LOSS
    if abs(luck) < NOTABLE_GAME_LUCK:
        if sharp:
            return _("You played sharply, and luck had little say.")
        return _("Luck had little say: better guesses would have been quicker.")
    if luck > 0:
        if sharp:
            return _("You played sharply, and luck lent a hand too.")
        return _("Luck was on your side, and better guesses were there to be found.")
    if sharp:
        return _("You played sharply: it was luck that let you down.")
    return _("Luck was against you, and some guesses could have told you more.")
