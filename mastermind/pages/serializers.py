"""Read what a page sends. A refusal names a field by its label on the page."""

from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from core.accounts.access import get_caller
from core.api.serializers import FlagField, NameField, WholeField
from core.pages.serializers import FormSerializer
from core.plain.errors import NotFound
from core.plain.phrases import Phrase
from mastermind import selectors
from mastermind.models import Game
from mastermind.rules import COLOR_COUNTS, GUESS_LIMITS, PEGS


class VariantFormSerializer(FormSerializer):
    pegs = WholeField(PEGS[0], PEGS[-1], required=False, label=_("Pegs"))
    colors = WholeField(COLOR_COUNTS[0], COLOR_COUNTS[-1], required=False, label=_("Colours"))
    duplicates = FlagField(required=False, label=_("Repeats"))


class NewGameFormSerializer(VariantFormSerializer):
    id = NameField(source="name", required=False, label=_("Name of the game"))
    title = NameField(slash=True, required=False, label=_("Name of the game"))
    maxGuesses = WholeField(GUESS_LIMITS[0], GUESS_LIMITS[-1], source="max_guesses", required=False, label=_("Guesses"))


def get_shown_game(request: HttpRequest, name: str) -> Game:
    """Return the game that the page shows. The page sends its `key`, since a new game may take a deleted one's name."""
    game = selectors.get_game(name, get_caller(request))
    if request.GET.get("key", str(game.pk)) != str(game.pk):
        raise NotFound("GAME_NOT_FOUND", Phrase("This game has been deleted"))
    return game
