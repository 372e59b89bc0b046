"""The lobby, and starting a game."""

import secrets

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from club.games import Terms
from club.pages.lobbies import Summary, build_own_context, respond_with_lobby
from club.pages.tables import host_and_respond
from club.rules.clocks import MOST_MOVE_SECONDS
from core.accounts.access import get_caller
from core.api.serializers import ChoiceField, FlagField, NameField, WholeField
from core.i18n import translate
from core.pages.serializers import FormSerializer
from core.plain.phrases import Phrase
from core.plain.values import NAME_LENGTH
from jaipur import rules
from jaipur.bots import Level
from jaipur.models import Game
from jaipur.pages.wording import Narrator
from jaipur.services import seats

# A game that is given no name takes that of a market of the real city.
_BAZAARS = ("Bapu", "Chandpole", "Gangauri", "Johari", "Kishanpole", "Nehru", "Ramganj", "Tripolia")


class _NewGameSerializer(FormSerializer):
    name = NameField(default=lambda: f"{secrets.choice(_BAZAARS)} Bazaar", label=_("Name of the game"))
    opponent = ChoiceField(Level, default=None, label=_("Who is across the table?"))
    rounds = ChoiceField(map(str, rules.ROUNDS), default="1", label=_("How many rounds?"))
    move_seconds = WholeField(1, MOST_MOVE_SECONDS, default=None, label=_("Time for each move"))
    no_hints = FlagField(default=False, label=_("Play without hints"))


@require_safe
@never_cache
def page(request: HttpRequest) -> HttpResponse:
    def render_lobby(context: dict[str, object]) -> HttpResponse:
        return render(request, "jaipur/lobby.html", context | {"name_length": NAME_LENGTH})

    return respond_with_lobby(request, Game, _summarize, render_lobby)


@require_safe
@never_cache
def own_games(request: HttpRequest) -> HttpResponse:
    """Give the list of own tables alone. The lobby does not ask for it, but a released route stays."""
    return render(request, "club/own_games.html", build_own_context(request, Game, _summarize))


@require_POST
def start(request: HttpRequest) -> HttpResponse:
    options = _NewGameSerializer.read(request.POST)
    options["rounds"] = int(options["rounds"])
    options["terms"] = Terms(options.pop("move_seconds"), hints=not options.pop("no_hints"))

    def deal(token: str) -> int:
        return seats.host_game(caller=get_caller(request), new_token=token, **options).game.pk

    return host_and_respond(request, Game, deal)


def _summarize(game: Game, seat: int | None) -> Summary:
    narrator = Narrator(game, seat)
    facts = [] if game.bot_seat is None else [narrator.name_player(game.bot_seat)]
    if game.match.rounds > 1:
        facts.append(Phrase("Best of three"))
    return Summary(translate(narrator.describe_status()), list(map(translate, facts)))
