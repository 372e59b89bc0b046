"""The admin page that every game with seats starts from."""

from collections.abc import Callable
from typing import Any, TypeVar

from django.contrib import admin
from django.db.models import Model, QuerySet
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.utils.functional import lazy
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from club.models.games import AnyGame, DeletedGame, TableGame
from club.pages.seat_links import build_seat_link
from club.services import games
from core.accounts.callers import OPERATOR
from core.admin import InspectAdmin
from core.admin.actions import ask_to_confirm
from core.db.transactions import write_transaction

_Move = TypeVar("_Move", bound=Model)
# A game's `fieldsets` list these after its own settings.
SETTINGS = ["private", "seed", "move_seconds", "deadline", "rated", "previous", "owner", "team", "created", "modified"]


class TableGameAdmin(InspectAdmin[AnyGame]):
    list_display_links = ["id", "name"]
    list_select_related = ["owner"]
    search_fields = ["name", "id__iexact", "owner__username"]
    ordering = ["-id"]

    def remove(self, instance: AnyGame) -> None:
        games.delete_game(self.model, caller=OPERATOR, game_id=instance.pk, token=None)

    def reissue_token(self, game: AnyGame, seat: int) -> str:
        return games.reissue_token(self.model, game_id=game.pk, seat=seat)


class TableMoveAdmin(InspectAdmin[_Move]):
    deletable = False
    list_filter = ["action", "played"]
    list_select_related = ["game"]
    search_fields = ["game__name", "game__id__iexact"]
    ordering = ["-id"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[_Move]:
        deleted = DeletedGame.objects.filter(game=self.opts.app_label)
        return super().get_queryset(request).exclude(game__in=deleted.values("game_id"))


def make_reissue_action(seat: int) -> Callable[..., HttpResponse]:
    """The action shows its links on a page, since a message would leave their tokens in a cookie or in the session."""
    description = lazy(lambda: gettext("Issue a new link for seat %(seat)s") % {"seat": seat}, str)()

    def reissue(page: Any, request: HttpRequest, queryset: QuerySet[TableGame]) -> HttpResponse:
        chosen = queryset.order_by("id")
        if "confirmed" not in request.POST:
            question = _("Whoever plays this seat now will lose it, until they open the new link.")
            return ask_to_confirm(page, request, title=description, question=question, objects=chosen)
        with write_transaction():
            issued = [(game, page.reissue_token(game, seat)) for game in chosen]
            for game, _token in issued:
                page.log_change(request, game, _("A new link was issued for seat %(seat)s.") % {"seat": seat})
        context = {
            **page.admin_site.each_context(request),
            "title": _("New links"),
            "opts": page.opts,
            "seat": seat,
            "links": [(game, build_seat_link(request, game.slug, game.pk, token)) for game, token in issued],
        }
        return TemplateResponse(request, "club/admin_links.html", context)

    def applies(game: TableGame) -> bool:
        return game.private and seat in game.seat_numbers and not (game.bots[seat] or game.rated)

    reissue.__name__ = f"reissue_seat_{seat}"
    reissue.applies = applies  # type: ignore[attr-defined]
    return admin.action(description=description)(reissue)
