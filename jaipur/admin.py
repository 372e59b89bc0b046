from collections.abc import Callable
from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.template.response import TemplateResponse
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from club.pages.seat_links import build_seat_link
from core.accounts.callers import OPERATOR
from core.admin import InspectAdmin
from core.admin.actions import ask_to_confirm
from core.db.transactions import write_transaction
from core.i18n import translate
from jaipur import rules
from jaipur.models import SLUG, Game, Move
from jaipur.pages import scenes
from jaipur.pages.wording import Narrator
from jaipur.selectors import boards
from jaipur.services import games, seats


class _PieceStylesMixin:
    class Media:
        css = {"all": ["jaipur/pieces.css", "jaipur/admin.css"]}


def _make_reissue_action(seat: int, description: StrOrPromise) -> Callable[..., HttpResponse]:
    """The action shows its links on a page, since a message would leave their tokens in a cookie or in the session."""

    def reissue(page: admin.ModelAdmin[Game], request: HttpRequest, queryset: QuerySet[Game]) -> HttpResponse:
        chosen = queryset.order_by("id")
        if "confirmed" not in request.POST:
            question = _("Whoever plays this seat now will lose it, until they open the new link.")
            return ask_to_confirm(page, request, title=description, question=question, objects=chosen)
        with write_transaction():
            issued = [seats.reissue_token(game_id=game.pk, seat=seat) for game in chosen]
            for each in issued:
                page.log_change(request, each.game, _("A new link was issued for seat %(seat)s.") % {"seat": seat})
        context: dict[str, Any] = {
            **page.admin_site.each_context(request),
            "title": _("New links"),
            "media": page.media,
            "seat": seat,
            "links": [(each.game, build_seat_link(request, SLUG, each.game.pk, each.token)) for each in issued],
        }
        return TemplateResponse(request, "jaipur/admin/links.html", context)

    reissue.applies = lambda game: game.private and not (game.bots[seat] or game.rated)  # type: ignore[attr-defined]
    return admin.action(description=description)(reissue)


@admin.register(Game)
class GameAdmin(_PieceStylesMixin, InspectAdmin[Game]):
    list_display = ["id", "name", "standing", "points", "move_count", "bot_level", "private", "owner", "modified"]
    list_display_links = ["id", "name"]
    list_filter = ["status", "private", "bot_level", "modified"]
    list_select_related = ["owner"]
    search_fields = ["name", "id__iexact", "owner__username"]
    ordering = ["-id"]
    actions = ["reissue_seat_0", "reissue_seat_1"]
    fieldsets = [
        (None, {"fields": ["name", "standing", "position", "rounds", "latest_moves"]}),
        (
            _("Settings of the game"),
            {
                "fields": [
                    "bot_level",
                    "bot_seat",
                    "private",
                    "seed",
                    "move_seconds",
                    "deadline",
                    "hints",
                    "rated",
                    "previous",
                    "owner",
                    "team",
                    "created",
                    "modified",
                ]
            },
        ),
    ]

    def remove(self, instance: Game) -> None:
        games.delete(caller=OPERATOR, game_id=instance.pk, token=None)

    @admin.display(description=_("standing"), ordering="status")
    def standing(self, game: Game) -> str:
        return translate(Narrator(game, None).describe_status())

    @admin.display(description=_("points"))
    def points(self, game: Game) -> str:
        if _is_secret(game):
            return "-"
        position = game.match.position
        result = rules.score_round(position)
        totals = [tally.total for tally in result.players] if result else [each.score for each in position.players]
        return "–".join(map(str, totals))

    @admin.display(description=_("on the table"))
    def position(self, game: Game) -> str:
        return _render_position(game, game.match.position)

    @admin.display(description=_("rounds counted"))
    def rounds(self, game: Game) -> str:
        counts = scenes.build_round_counts(Narrator(game, None))
        return render_to_string("jaipur/admin/counts.html", {"counts": counts}) if counts else "-"

    @admin.display(description=_("latest moves"))
    def latest_moves(self, game: Game) -> str:
        log = scenes.build_log(boards.read_log(game)[0], Narrator(game, None))
        return render_to_string("jaipur/admin/moves.html", {"game": game, "log": log}) if log else "-"

    reissue_seat_0 = _make_reissue_action(0, _("Issue a new link for seat 0"))
    reissue_seat_1 = _make_reissue_action(1, _("Issue a new link for seat 1"))


@admin.register(Move)
class MoveAdmin(_PieceStylesMixin, InspectAdmin[Move]):
    deletable = False
    list_display = ["words", "of_game", "number", "round", "seat", "played"]
    list_filter = ["action", "played"]
    list_select_related = ["game"]
    search_fields = ["game__name", "game__id__iexact"]
    ordering = ["-id"]
    fields = ["of_game", "number", "round", "played", "words", "table"]

    @admin.display(description=_("move"))
    def words(self, move: Move) -> str:
        return translate(Narrator(move.game, None).describe_move(move))

    @admin.display(description=_("game"), ordering="game")
    def of_game(self, move: Move) -> str:
        return format_html('<a href="{}">{}</a>', reverse("admin:jaipur_game_change", args=[move.game_id]), move.game)

    @admin.display(description=_("position before"))
    def table(self, move: Move) -> str:
        return _render_position(move.game, move.position_before)


def _is_secret(game: Game) -> bool:
    return game.rated and not game.finished


def _render_position(game: Game, position: rules.Position) -> str:
    if _is_secret(game):
        return str(_("A rated game’s cards are hidden until its end, since staff may be playing in it."))
    context = scenes.build_open_mat(position, Narrator(game, None), None) | {"bonuses": position.bonuses.items()}
    return render_to_string("jaipur/admin/position.html", context | {"sides": [context["near"], context["far"]]})
