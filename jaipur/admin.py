from django.contrib import admin
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from club.admin.games import SETTINGS, TableGameAdmin, TableMoveAdmin, make_reissue_action
from core.i18n import translate
from jaipur import rules
from jaipur.models import Game, Move
from jaipur.pages import scenes
from jaipur.pages.wording import Narrator
from jaipur.selectors import boards
from jaipur.services import seats


class _PieceStylesMixin:
    class Media:
        css = {"all": ["jaipur/pieces.css", "jaipur/admin.css"]}


@admin.register(Game)
class GameAdmin(_PieceStylesMixin, TableGameAdmin[Game]):
    list_display = ["id", "name", "standing", "points", "move_count", "bot_level", "private", "owner", "modified"]
    list_filter = ["status", "private", "bot_level", "modified"]
    actions = [make_reissue_action(seat) for seat in rules.SEATS]
    fieldsets = [
        (None, {"fields": ["name", "standing", "position", "rounds", "latest_moves"]}),
        (_("Settings of the game"), {"fields": ["bot_level", "bot_seat", "hints", *SETTINGS]}),
    ]

    def reissue_token(self, game: Game, seat: int) -> str:
        return seats.reissue_token(game_id=game.pk, seat=seat).token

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


@admin.register(Move)
class MoveAdmin(_PieceStylesMixin, TableMoveAdmin[Move]):
    list_display = ["words", "of_game", "number", "round", "seat", "played"]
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
