from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from mastermind.rules import Status
from mastermind.selectors import GameView


def build_result_text(game: GameView) -> str:
    """Return a result to paste in a message. It has the pins and no colour, so others can still try the same code."""
    score = len(game["guesses"]) if game["status"] is Status.WON else "X"
    variant = _("%(pegs)s pegs, %(colors)s colours") % {"pegs": game["pegs"], "colors": len(game["colors"])}
    title = f"Mastermind {score}/{game['maxGuesses']} · {variant}"
    if hints := game["hints"]:
        title += " · " + ngettext("%(count)s hint", "%(count)s hints", hints) % {"count": hints}
    rows = [("⚫" * row["blackPins"] + "⚪" * row["whitePins"]).ljust(game["pegs"], "➖") for row in game["guesses"]]
    return "\n".join([title, *rows])
