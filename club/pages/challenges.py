"""The challenges page, and what its buttons do."""

import json
from contextlib import suppress

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect
from rest_framework.serializers import CharField

from club.games import get_table_game
from club.models import Challenge, ChallengeStatus
from club.pages.competition import Face, list_bot_faces, render_club_page, respond_with_notice
from club.rules.clocks import MOST_MOVE_SECONDS
from club.selectors import challenges, tables
from club.services import challenges as services
from core.accounts.access import get_caller
from core.api.serializers import FlagField, NameField, WholeField
from core.db.transactions import read_snapshot
from core.live.tags import build_etag
from core.pages.idempotency import idempotent_page
from core.pages.live import render_if_changed
from core.pages.serializers import FormSerializer
from core.plain.errors import NotFound

_BOT_PREFIX = "bot:"


class _ChallengeSerializer(FormSerializer):
    who = NameField(label=_("Whom do you challenge?"))
    move_seconds = WholeField(1, MOST_MOVE_SECONDS, label=_("Time for each move"))
    map = CharField(source="map_key", required=False, label=_("Map"))
    rated = FlagField(default=False, label=_("Rated: the result counts on the ladder"))


class _OpponentSerializer(FormSerializer):
    opponent = NameField(label=_("Their login name"))


@require_safe
@never_cache
def page(request: HttpRequest, game: str) -> HttpResponse:
    config, account_id = get_table_game(game), get_caller(request).account_id
    with read_snapshot():
        found = challenges.list_challenges(account_id)
        seats = [] if account_id is None else list(tables.list_seats_in_play(account_id).filter(table__game=game))
    to_me, from_me, anyones = ([each for each in part if each.game == game] for part in found[:3])
    topics = [*found.etag.topics, *([] if account_id is None else [tables.get_account_topic(account_id)])]
    etag = build_etag(found.etag, [(seat.pk, seat.table.turn) for seat in seats], topics=topics)

    def render_page() -> HttpResponse:
        challenge_ids = {each.game_id: each.pk for each in from_me}
        opponent = request.GET.get("opponent", "")
        context = {
            "etag": etag,
            "to_me": [(each, Face(each.challenger.get_username())) for each in to_me],
            "open": [(each, Face(each.challenger.get_username())) for each in anyones],
            "from_me": [
                (each, each.opponent and Face(each.opponent.get_username()))
                for each in from_me
                if each.status != ChallengeStatus.ACCEPTED
            ],
            "seats": [
                (seat, config.get_page(seat.table.game_id, seat.number), challenge_ids.get(seat.table.game_id))
                for seat in seats
            ],
            "bots": list_bot_faces(config),
            "maps": config.list_maps(get_caller(request)),
            "opponent": opponent,
            "bot": request.GET.get("bot"),
        }
        return render_club_page(request, "challenges", config, context)

    return render_if_changed(request, etag, render_page)


@require_POST
@idempotent_page
def create(request: HttpRequest, game: str) -> HttpResponse:
    options = _ChallengeSerializer.read(request.POST)
    who = options.pop("who")
    if who.startswith(_BOT_PREFIX):
        options["bot"] = get_table_game(game).read_bot(who.removeprefix(_BOT_PREFIX))
    elif who != "anyone":
        options |= _OpponentSerializer.read(request.POST)
    challenge = services.create_challenge(caller=get_caller(request), game=game, **options)
    if not challenge.waiting:
        return _lead_to_table(request, challenge)
    response = respond_with_notice(gettext("Your challenge is sent."))
    # A program may accept before the page has shown the challenge as waiting.
    response["HX-Trigger"] = json.dumps({"awaited": str(challenge.pk)})
    return response


@require_POST
@idempotent_page
def accept(request: HttpRequest, id: int) -> HttpResponse:
    return _lead_to_table(request, services.accept_challenge(caller=get_caller(request), challenge_id=id))


@require_POST
@idempotent_page
def decline(request: HttpRequest, id: int) -> HttpResponse:
    with suppress(NotFound):  # Its maker has withdrawn it, which comes to the same.
        services.decline_challenge(caller=get_caller(request), challenge_id=id)
    return respond_with_notice(gettext("The challenge is declined."))


@require_POST
@idempotent_page
def withdraw(request: HttpRequest, id: int) -> HttpResponse:
    caller = get_caller(request)
    caller.require_account()
    with suppress(NotFound):
        services.withdraw_challenge(caller=caller, challenge_id=id)
    return respond_with_notice(gettext("The challenge is withdrawn."))


def _lead_to_table(request: HttpRequest, challenge: Challenge) -> HttpResponse:
    assert challenge.game_id is not None
    seat = challenges.get_seat(challenge, get_caller(request).account_id)
    return HttpResponseClientRedirect(get_table_game(challenge.game).get_page(challenge.game_id, seat))
