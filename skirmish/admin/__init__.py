from collections.abc import Callable

from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.functional import lazy
from django.utils.html import format_html, format_html_join
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from club.admin.games import SETTINGS, TableGameAdmin, TableMoveAdmin, make_reissue_action
from club.models import SEAT_COUNTS
from core.admin.actions import service_action
from mapeditor.rules import MARKS, Tile
from skirmish import rules
from skirmish.admin import playtests as playtests
from skirmish.bots import Level
from skirmish.models import BOT_NAMES, SLUG, Game, Move
from skirmish.services import turns

_LATEST_MOVES = 20
_LEGEND = _("A digit is a player, F the flag, * an item, # a wall, D a closed door, o an open one, w water and i ice.")


def _make_resign_action(seat: int) -> Callable[..., HttpResponse | None]:
    """The action names its seat, since the player to move can change while staff are asked to confirm."""

    def applies(game: Game) -> bool:
        is_seated = seat in game.seat_numbers and not (game.bots[seat] or game.position.players[seat].left)
        return is_seated and not (game.finished or game.rated)

    def resign(page: object, request: HttpRequest, game: Game) -> str:
        turns.remove_player(game_id=game.pk, seat=seat)
        return gettext("Player %(seat)s has left “%(name)s”.") % {"seat": seat, "name": game.name}

    resign.__name__ = f"resign_seat_{seat}"
    return service_action(
        description=lazy(lambda: gettext("Resign for seat %(seat)s") % {"seat": seat}, str)(),
        confirm=_("That player leaves the game for good. The others play on, unless one side is left."),
        applies=applies,
    )(resign)


@admin.register(Game)
class GameAdmin(TableGameAdmin[Game]):
    list_display = ["id", "name", "map_name", "standing", "move_count", "private", "rated", "owner", "modified"]
    list_filter = ["status", "private", "rated", "modified"]
    search_fields = [*TableGameAdmin.search_fields, "map_name"]
    actions = [make(seat) for make in (make_reissue_action, _make_resign_action) for seat in range(SEAT_COUNTS[-1])]
    fieldsets = [
        (None, {"fields": ["name", "standing", "players", "board", "latest_moves"]}),
        (_("Settings of the game"), {"fields": ["map_name", "map_key", "ruleset", *SETTINGS]}),
    ]

    @admin.display(description=_("standing"), ordering="status")
    def standing(self, game: Game) -> str:
        position = game.position
        if not game.finished:
            return gettext("Round %(round)s: player %(seat)s is to move.") % {
                "round": position.round,
                "seat": game.turn,
            }
        return gettext("Over. Winning seats: %(seats)s.") % {"seats": ", ".join(map(str, position.winners))}

    @admin.display(description=_("players"))
    def players(self, game: Game) -> str:
        lines = []
        for seat, (bot, player) in enumerate(zip(game.bots, game.position.players, strict=True)):
            holder = BOT_NAMES[Level(bot)] if bot else _("Free seat") if game.is_vacant(seat) else _("A person")
            counts = {"health": player.health, "knockouts": player.knockouts}
            state = _("has left") if player.left else _("health %(health)s, knock-outs %(knockouts)s") % counts
            lines.append((seat, holder, state))
        return format_html_join("", "<div>{} · {} · {}</div>", lines)

    @admin.display(description=_("board"))
    def board(self, game: Game) -> str:
        return _draw(game.position)

    @admin.display(description=_("latest moves"))
    def latest_moves(self, game: Game) -> str:
        moves = game.moves.defer("after").order_by("-number")[:_LATEST_MOVES]
        links = ((reverse(f"admin:{SLUG}_move_change", args=[each.pk]), each.number, _describe(each)) for each in moves)
        return format_html_join("", '<div><a href="{}">{}</a> · {}</div>', links) or "-"

    @admin.display(description=_("version of the rules"))
    def ruleset(self, game: Game) -> int:
        return game.position.ruleset.version


@admin.register(Move)
class MoveAdmin(TableMoveAdmin[Move]):
    list_display = ["words", "of_game", "number", "played"]
    fields = ["of_game", "number", "played", "words", "board", "outcome"]

    @admin.display(description=_("move"))
    def words(self, move: Move) -> str:
        return _describe(move)

    @admin.display(description=_("game"), ordering="game")
    def of_game(self, move: Move) -> str:
        return format_html('<a href="{}">{}</a>', reverse(f"admin:{SLUG}_game_change", args=[move.game_id]), move.game)

    @admin.display(description=_("position after"))
    def board(self, move: Move) -> str:
        return _draw(rules.load_position(move.after, move.game.position.board.grid))


def _describe(move: Move) -> str:
    shown = move.shown
    action = _("out of time") if shown.get("reason") == rules.Ending.TIME else move.get_action_display()
    words = gettext("Player %(seat)s: %(action)s") % {"seat": move.seat, "action": action}
    return f"{words} ({shown['row']}, {shown['col']})" if "row" in shown else words


def _draw(position: rules.Position) -> str:
    rows = [list(row) for row in position.board.grid.rows]
    marks = {door: MARKS[Tile.DOOR if door in position.closed else Tile.OPEN_DOOR] for door in position.board.doors}
    marks |= dict.fromkeys(position.items, "*") | ({position.flag: "F"} if position.flag else {})
    marks |= {cell: str(seat) for cell, seat in position.list_standing().items()}
    for (row, col), mark in marks.items():
        rows[row][col] = mark
    return format_html("<pre>{}</pre><p>{}</p>", "\n".join(map(" ".join, rows)), _LEGEND)
