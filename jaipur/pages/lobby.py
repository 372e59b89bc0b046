"""The lobby, and the ways to a seat: starting a game and following a link."""

import json
import secrets
from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect

from core.accounts.access import get_caller
from core.api.parsers import read_json_object
from core.api.serializers import ChoiceField, FlagField, InputSerializer, NameField
from core.i18n import translate
from core.live.changes import get_topic
from core.live.tags import build_etag
from core.pages.idempotency import run_page_idempotently
from core.pages.live import render_if_changed
from core.pages.serializers import FormSerializer
from core.plain.errors import Forbidden
from core.plain.phrases import Phrase
from core.plain.values import NAME_LENGTH, read_choice
from jaipur import rules
from jaipur.bots import Level
from jaipur.models import OPEN_GAMES, Game, Status
from jaipur.pages import cookies, links, new_tokens
from jaipur.pages.wording import Narrator
from jaipur.selectors import games
from jaipur.services import bots, seats

PAGE_LENGTH = 12
# A game that is given no name takes that of a market of the real city.
_BAZAARS = ("Bapu", "Chandpole", "Gangauri", "Johari", "Kishanpole", "Nehru", "Ramganj", "Tripolia")


class _NewGameSerializer(FormSerializer):
    name = NameField(default=lambda: f"{secrets.choice(_BAZAARS)} Bazaar", label=_("Name of the game"))
    opponent = ChoiceField(Level, default=None, label=_("Who is across the table?"))
    rounds = ChoiceField(map(str, rules.ROUNDS), default="1", label=_("How many rounds?"))


class _JoinSerializer(InputSerializer):
    accept = FlagField(default=False)


@require_safe
@never_cache
def page(request: HttpRequest) -> HttpResponse:
    own_seats = cookies.list_seats(request)
    for held_seat in own_seats:
        bots.resume_bot_move(held_seat.game)
    status = read_choice(request.GET.get("status"), Status) or Status.PLAYING
    games_page = Paginator(games.list_open_games(status).reverse(), PAGE_LENGTH).get_page(request.GET.get("page"))
    etag = build_etag(
        [(held_seat.game.etag, held_seat.seat) for held_seat in own_seats],
        [game.etag for game in games_page],
        games_page.paginator.num_pages,
        topics=[OPEN_GAMES, *(get_topic(Game, held_seat.game.pk) for held_seat in own_seats)],
    )

    def render_lobby() -> HttpResponse:
        context = {
            "etag": etag,
            "own_games": _build_own_rows(own_seats),
            "page": games_page,
            "open_games": [_build_row(game, None) for game in games_page],
            "finished": status == Status.FINISHED,
            "name_length": NAME_LENGTH,
        }
        return render(request, "jaipur/lobby.html", context)

    return render_if_changed(request, etag, render_lobby)


@require_safe
@never_cache
def own_games(request: HttpRequest) -> HttpResponse:
    """Give the list of own tables alone. The lobby does not ask for it, but a released route stays."""
    return render(request, "jaipur/parts/own_games.html", {"own_games": _build_own_rows(cookies.list_seats(request))})


@require_POST
def start(request: HttpRequest) -> HttpResponse:
    options = _NewGameSerializer.read(request.POST)
    options["rounds"] = int(options["rounds"])
    token = new_tokens.derive_host_token(request)

    def deal() -> HttpResponse:
        return JsonResponse({"id": seats.host_game(caller=get_caller(request), new_token=token, **options).game.pk})

    def take_seat() -> seats.HeldSeat:
        # Only the game's id is stored, so a request that is sent again gets its cookie from `token`.
        return cookies.get_seat_by_token(json.loads(run_page_idempotently(request, deal).content)["id"], token)

    return cookies.take_seat_and_respond(request, take_seat, HttpResponseClientRedirect)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def join(request: HttpRequest) -> HttpResponse:
    """Serve the empty join page. Its script posts the link's fragment, and gets a cookie and the table's address."""
    if request.method != "POST":
        return render(request, "jaipur/join.html")
    body = read_json_object(request)
    game_id, token = links.read_fragment(body.get("fragment"))
    own_seat = next((each for each in cookies.list_seats(request) if each.game.pk == game_id), None)
    # An invitation works once, so it asks first: a mail scanner or the wrong browser must not use it up.
    if (game := games.find_game_by_invitation(game_id, token)) and not _JoinSerializer.read(body)["accept"]:
        return JsonResponse(_build_invitation_prompt(game, own=own_seat is not None))

    def take_seat() -> seats.HeldSeat:
        try:
            return seats.join(game_id=game_id, token=token, new_token=new_tokens.derive_guest_token(request, token))
        except Forbidden:
            if own_seat:  # The friend follows the invitation again, to come back to the game.
                return own_seat
            raise

    return cookies.take_seat_and_respond(request, take_seat, lambda address: JsonResponse({"table": address}))


def _build_invitation_prompt(game: Game, *, own: bool) -> dict[str, str]:
    if own:
        question = Phrase("This is your own invitation: send it to your friend. It works once.")
        verb = Phrase("Play both seats here")
    else:
        question = Phrase(
            "You are invited to “{name}”. The link works once: accept it where you will play.", name=game.name
        )
        verb = Phrase("Take my seat")
    return {"question": translate(question), "verb": translate(verb)}


def _build_own_rows(own_seats: list[seats.HeldSeat]) -> list[dict[str, Any]]:
    rows = [_build_row(held_seat.game, held_seat.seat) for held_seat in own_seats]
    return sorted(rows, key=lambda row: (row["my_turn"], not row["game"].finished, row["game"].modified), reverse=True)


def _build_row(game: Game, seat: int | None) -> dict[str, Any]:
    narrator = Narrator(game, seat)
    return {
        "game": game,
        "seat": seat,
        "bot": "" if game.bot_seat is None else translate(narrator.name_player(game.bot_seat)),
        "status": translate(narrator.describe_status()),
        "my_turn": game.turn == seat and not game.finished,
        "free_seats": [] if game.finished else [each for each in rules.SEATS if each != game.bot_seat],
    }
