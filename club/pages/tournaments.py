"""The list of tournaments, a tournament's page, and what their buttons do."""

from contextlib import suppress
from functools import partial

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect
from rest_framework.serializers import CharField

from club.games import get_table_game
from club.models import Tournament
from club.pages.competition import list_bot_faces, render_club_page, respond_with_notice
from club.pages.scoreboards import build_scoreboard
from club.rules.clocks import MOST_MOVE_SECONDS
from club.selectors import matches, tournaments
from club.services import tournaments as services
from core.accounts.access import get_caller
from core.api.serializers import FlagField, NameField, WholeField
from core.db.transactions import read_snapshot
from core.live.changes import get_topic
from core.live.tags import build_etag
from core.pages.idempotency import idempotent_page
from core.pages.live import render_if_changed
from core.pages.serializers import FormSerializer
from core.plain.errors import NotFound
from core.plain.values import NAME_LENGTH

PAGE_LENGTH = 12


class _TournamentSerializer(FormSerializer):
    name = NameField(label=_("Name of the tournament"))
    games_per_pair = WholeField(1, services.MOST_GAMES_PER_PAIR, label=_("Games for each pair"))
    move_seconds = WholeField(1, MOST_MOVE_SECONDS, label=_("Time for each move"))
    map = CharField(source="map_key", required=False, label=_("Map"))
    enter = FlagField(default=False, label=_("I play in it too"))


@require_safe
@never_cache
def list_page(request: HttpRequest, game: str) -> HttpResponse:
    config = get_table_game(game)
    with read_snapshot():
        found = tournaments.list_tournaments().filter(game=game).reverse()
        page = Paginator(found, PAGE_LENGTH).get_page(request.GET.get("page"))
        summaries = [tournaments.format_summary(each) for each in page]
    etag = build_etag(summaries, page.paginator.num_pages, topics=[get_topic(Tournament)])
    context = {
        "etag": etag,
        "page": page,
        "bots": list_bot_faces(config),
        "maps": partial(config.list_maps, get_caller(request)),
        "name_length": NAME_LENGTH,
        "most_games": services.MOST_GAMES_PER_PAIR,
    }
    return render_if_changed(request, etag, lambda: render_club_page(request, "tournaments", config, context))


@require_safe
@never_cache
def page(request: HttpRequest, id: int) -> HttpResponse:
    caller = get_caller(request)
    with read_snapshot():
        tournament = tournaments.get_tournament(id)
        players = tournaments.list_entrants(tournament)
        services.resume_tournament(tournament)
        shared = tournaments.build_tournament_etag(tournament, players)
        etag = build_etag(shared, caller.account_id, topics=shared.topics)

        def render_page() -> HttpResponse:
            context = build_scoreboard(tournament, players, caller.account_id)
            context |= {"etag": etag, "manages": tournament.may_be_managed_by(caller)}
            return render_club_page(request, "tournament", get_table_game(tournament.game), context)

        return render_if_changed(request, etag, render_page)


@require_safe
@never_cache
def next_game(request: HttpRequest, id: int) -> HttpResponse:
    """Lead to the caller's game in progress or else to the tournament's page, which waits for it."""
    seat = matches.find_tournament_seat(id, get_caller(request).account_id)
    if seat is None:
        return redirect("club:tournament", id)
    return redirect(get_table_game(seat.table.game).get_page(seat.table.game_id, seat.number))


@require_POST
@idempotent_page
def create(request: HttpRequest, game: str) -> HttpResponse:
    caller, options = get_caller(request), _TournamentSerializer.read(request.POST)
    if enters := options.pop("enter"):
        caller.require_account()
    tournament = services.create_tournament(caller=caller, game=game, bots=request.POST.getlist("bots"), **options)
    if enters:
        services.join_tournament(caller=caller, tournament_id=tournament.pk)
    return HttpResponseClientRedirect(reverse("club:tournament", args=[tournament.pk]))


@require_POST
@idempotent_page
def join(request: HttpRequest, id: int) -> HttpResponse:
    services.join_tournament(caller=get_caller(request), tournament_id=id)
    return respond_with_notice(gettext("You have entered the tournament."))


@require_POST
@idempotent_page
def leave(request: HttpRequest, id: int) -> HttpResponse:
    services.leave_tournament(caller=get_caller(request), tournament_id=id)
    return respond_with_notice(gettext("You have left the tournament."))


@require_POST
@idempotent_page
def start(request: HttpRequest, id: int) -> HttpResponse:
    services.start_tournament(caller=get_caller(request), tournament_id=id)
    return respond_with_notice(gettext("The tournament has started."))


@require_POST
def delete(request: HttpRequest, game: str, id: int) -> HttpResponse:
    with suppress(NotFound):  # A deletion that is sent again ends in the list too.
        services.delete_tournament(caller=get_caller(request), tournament_id=id)
    return HttpResponseClientRedirect(reverse("club:tournaments", args=[get_table_game(game).slug]))
