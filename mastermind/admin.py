from django.contrib import admin
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from club.admin.sharing import SharedAdmin
from core.accounts.callers import OPERATOR
from core.admin import service_action
from mastermind import services
from mastermind.models import Game
from mastermind.rules import Status
from mastermind.templatetags.pieces import render_pegs, render_pins


@admin.register(Game)
class GameAdmin(SharedAdmin[Game]):
    list_display = ["name", "status", "code_pegs", "progress", "hints", "creator", "modified"]
    list_filter = ["status", "pegs", "colors", "duplicates", "resigned"]
    list_select_related = ["owner"]
    search_fields = ["name", "title", "owner__username"]
    actions = ["resign", "change_owner"]
    fieldsets = [
        (None, {"fields": ["name", "status", "code_pegs", "board", "progress", "hints", "resigned"]}),
        (_("Variant"), {"fields": ["pegs", "colors", "duplicates"]}),
        (_("Origin"), {"fields": ["title", "creator", "shared", "created", "modified"]}),
    ]

    class Media:
        css = {"all": ["mastermind/pieces.css", "mastermind/admin.css"]}

    def view_on_site(self, game: Game) -> str:
        return reverse("mastermind:play", args=[game.name])

    def remove(self, instance: Game) -> None:
        services.delete(caller=OPERATOR, name=instance.name)

    @service_action(
        description=_("Resign for the player"),
        confirm=_("Resign for the player? The game will be lost and its code shown, and this cannot be undone."),
        applies=lambda game: game.status == Status.PLAYING,
    )
    def resign(self, request: HttpRequest, game: Game) -> str:
        services.resign(name=game.name)
        return gettext("The game “%(name)s” was resigned.") % {"name": game.name}

    @admin.display(description=_("code"))
    def code_pegs(self, game: Game) -> str:
        return render_pegs(game.code)

    @admin.display(description=_("guesses"))
    def board(self, game: Game) -> str:
        pieces = (
            (render_pegs(row.guess), render_pins(row.pins.black, row.pins.white, game.pegs)) for row in game.history
        )
        rows = format_html_join("", '<li><span class="guess">{}{}</span></li>', pieces)
        return format_html('<ol class="guesses">{}</ol>', rows) if rows else self.get_empty_value_display()

    @admin.display(description=_("guesses made"), ordering="guess_count")
    def progress(self, game: Game) -> str:
        return f"{game.guess_count} / {game.max_guesses}"

    @admin.display(description=_("creator"), ordering="owner__username")
    def creator(self, game: Game) -> str:
        return game.owner.get_username() if game.owner else self.get_empty_value_display()
