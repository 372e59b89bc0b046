from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from club.games import get_table_game
from club.models import Seat
from core.admin import InspectAdmin


@admin.register(Seat)
class SeatAdmin(InspectAdmin[Seat]):
    """A seat goes with its game, so that is what staff delete, and where they issue a new link."""

    deletable = False
    list_display = ["of_game", "number", "account", "bot", "guest", "result"]
    fields = ["of_game", "number", "account", "bot", "guest", "result"]
    list_display_links = ["number"]
    list_filter = ["result", "table__game"]
    search_fields = ["table__name", "account__username"]
    ordering = ["-table_id", "number"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Seat]:
        return super().get_queryset(request).select_related("table", "account")

    @admin.display(description=_("game"), ordering="table")
    def of_game(self, seat: Seat) -> str:
        address = reverse(f"admin:{get_table_game(seat.table.game).label}_game_change", args=[seat.table.game_id])
        return format_html('<a href="{}">{}</a>', address, seat.table)
