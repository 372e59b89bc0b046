"""The lobby, and starting a game: from its form, or from the editor with the drawing in hand."""

from itertools import cycle
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect

from club.models.sharing import PRIVATE
from club.pages.lobbies import Summary, respond_with_lobby
from club.pages.tables import host_and_respond
from club.rules.clocks import MOST_MOVE_SECONDS
from core.accounts.access import get_caller
from core.accounts.callers import Caller
from core.api.parsers import read_json_object
from core.api.serializers import ContractField, NameField, WholeField
from core.i18n import translate
from core.pages.idempotency import run_page_idempotently
from core.pages.serializers import FormSerializer
from core.plain.errors import Refusal
from core.plain.jsontext import read_json
from core.plain.phrases import Phrase, Plural
from core.plain.values import NAME_LENGTH, read_choice, trim
from mapeditor.models import MODE_LABELS
from mapeditor.rules import GameMap, Mode, read_map
from skirmish import rules
from skirmish.bots import Level
from skirmish.models import BOT_NAMES, Game
from skirmish.pages.maps import build_maps_context, get_chosen_map
from skirmish.pages.scenery import build_manual, list_figures
from skirmish.pages.wording import TEAMS, Narrator
from skirmish.selectors.games import ChosenMap
from skirmish.services import games

HERE, FRIEND = "here", "friend"
_HOLDERS = {level.value: name for level, name in BOT_NAMES.items()} | {
    FRIEND: _("A friend, by link"),
    HERE: _("At this screen"),
}
_FORM_TYPES = ("application/x-www-form-urlencoded", "multipart/form-data")


class _DrawingField(ContractField):
    def read(self, name: str, value: object) -> GameMap:
        drawing = read_json(value.encode(errors="replace")) if isinstance(value, str) else value
        if not isinstance(drawing, dict):
            raise self.refusal(Phrase("The drawing is not a map."))
        return read_map(drawing)


class _NewGameSerializer(FormSerializer):
    drawing = _DrawingField(default=None, error="INVALID_MAP")
    name = NameField(default="", label=_("Name of the game"))
    move_seconds = WholeField(1, MOST_MOVE_SECONDS, default=None, label=_("Time for each move"))


@require_safe
@never_cache
def page(request: HttpRequest) -> HttpResponse:
    def render_lobby(context: dict[str, Any]) -> HttpResponse:
        context |= build_maps_context(request) | {
            "figures": [
                figure | {"side": side, "teamName": translate(name)}
                for figure, (side, name) in zip(list_figures(), cycle(enumerate(TEAMS)))
            ],
            "holders": _HOLDERS,
            "bots": BOT_NAMES,
            "manual": build_manual(rules.CURRENT, list(Mode)),
            "name_length": NAME_LENGTH,
        }
        return render(request, "skirmish/lobby.html", context)

    return respond_with_lobby(request, Game, _summarize, render_lobby)


@require_safe
@never_cache
def maps(request: HttpRequest) -> HttpResponse:
    return render(request, "skirmish/parts/maps.html", build_maps_context(request))


@require_POST
def start(request: HttpRequest) -> HttpResponse:
    """A form is answered with a redirect, and JSON with the address of the table."""
    is_form, caller = request.content_type in _FORM_TYPES, get_caller(request)
    body: Any = request.POST if is_form else read_json_object(request)
    options, key = _NewGameSerializer.read(body), body.get("map")
    if drawing := options.pop("drawing"):
        chosen = ChosenMap(drawing)
    elif isinstance(key, str) and trim(key):
        chosen = get_chosen_map(trim(key), caller)
    else:
        raise Refusal("INVALID_OPTION", Phrase("Choose a map."))
    holders = _read_holders(body.getlist("seats") if is_form else body.get("seats"), chosen.game_map)
    options["bots"] = ["" if holder in (HERE, FRIEND) else holder for holder in holders]
    respond = HttpResponseClientRedirect if is_form else _respond_with_address
    if HERE not in holders:
        return run_page_idempotently(request, lambda: respond(_start_bots(caller, chosen, **options)))
    options["here"] = [seat for seat, holder in enumerate(holders) if holder == HERE]

    def host(token: str) -> int:
        return games.host_game(caller=caller, chosen=chosen, new_token=token, **options).game_id

    return host_and_respond(request, Game, host, respond)


def _start_bots(caller: Caller, chosen: ChosenMap, **options: Any) -> str:
    """Start an open game, since nobody has a seat to find it by. Bots outrun the eye, so it is watched as a replay."""
    if settings.LUDOTHEQUE_ACCESS == "protected":
        chosen = chosen._replace(sharing=PRIVATE)
    game_id = games.create(caller=caller, chosen=chosen, **options).game.pk
    return f"{reverse('skirmish:replay', args=[game_id])}?play"


def _read_holders(seats: object, game_map: GameMap) -> list[str]:
    """With no seats given, the caller plays an easy bot on every other start point."""
    if not seats:
        return [HERE, *[Level.EASY] * (len(game_map.starts) - 1)]
    holders = [read_choice(each, _HOLDERS) or "" for each in seats] if isinstance(seats, list) else []
    if not (holders and all(holders)):
        raise Refusal("INVALID_OPTION", Phrase("Give each seat to a bot or a person."))
    if FRIEND in holders and HERE not in holders:
        raise Refusal("INVALID_OPTION", Phrase("To invite a friend, take a seat yourself."))
    return holders


def _respond_with_address(address: str) -> HttpResponse:
    return JsonResponse({"table": address})


def _summarize(game: Game, seat: int | None) -> Summary:
    together = (
        [] if seat is None else [n for n, each in enumerate(game.token_hashes) if each == game.token_hashes[seat]]
    )
    players = translate(Plural("{count} player", "{count} players", len(game.bots)))
    facts = [*({game.map_name} - {game.name, ""}), str(MODE_LABELS[game.position.mode]), players]
    return Summary(translate(Narrator(game, together).describe_status()), facts)
