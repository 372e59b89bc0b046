"""A game as the board's script receives it: the moves that it has not seen, what may be played, and the words."""

from collections.abc import Collection
from typing import Any, NamedTuple

from django.http import HttpRequest
from django.template.loader import render_to_string

from club.pages import seat_links
from club.pages.matches import get_billing
from club.pages.tables import build_ending_context, build_table_etag, list_invitation_links
from club.selectors.games import find_rematch
from core.i18n import translate
from core.live.tags import ETag
from skirmish.models import SLUG, Game
from skirmish.pages.choices import list_choices
from skirmish.pages.scenery import list_players
from skirmish.pages.wording import Narrator, add_up, describe_ending, describe_move
from skirmish.rules import Position
from skirmish.rules.forms import PlayedMove, format_position
from skirmish.selectors import moves

# A page that is further behind than this is given only the latest moves, and does not animate them.
MOST_STEPS = 60


class Visit(NamedTuple):
    """A spectator has no `seat`. `held` has that seat and the others that are played at the same screen."""

    game: Game
    seat: int | None = None
    token: str = ""
    held: Collection[int] = ()

    def find_rematch(self) -> Game | None:
        return None if self.seat is None else find_rematch(self.game)

    def build_etag(self) -> ETag:
        return build_table_etag(self.game, self.find_rematch())


def build_state(request: HttpRequest, visit: Visit, since: int) -> dict[str, Any]:
    """Return the state, with the steps that follow move number `since`."""
    game, seat, token, held = visit
    position, rematch, (names, tournament) = game.position, visit.find_rematch(), get_billing(SLUG, game)
    narrator, players = Narrator(game, held, names), list_players(position)
    standing = [each for each in (game.turn, *position.order) if each in held and not position.players[each].left]
    my_turn = game.turn in held and not game.finished
    context = {
        **build_ending_context(game, seat, rematch),
        "game": game,
        "seat": seat,
        "tournament": tournament,
        "my_turn": my_turn,
        "mover": players[game.turn],
        "may_sit": not (game.private or game.finished or my_turn or game.bot_is_due),
        "invitations": [
            (players[each], link) for each, link in list_invitation_links(request, game, seat, token).items()
        ],
        "local": seat_links.is_local(request),
        "result": game.finished and build_result(narrator),
    }
    return {
        "etag": build_table_etag(game, rematch),
        "number": game.move_count,
        "finished": game.finished,
        "field": build_field(position),
        "steps": list(map(build_step, moves.list_steps(game, offset=max(since, game.move_count - MOST_STEPS) + 1))),
        "held": sorted(held),
        "resigner": standing[0] if standing and not game.finished else None,
        "myTurn": my_turn,
        "botsTurn": game.bot_is_due,
        "choices": list_choices(position) if my_turn else [],
        "words": build_words(narrator),
        "moveSeconds": game.move_seconds,
        "parts": {name: render_to_string(f"skirmish/parts/{name}.html", context) for name in ("notices", "timing")},
    }


def build_words(narrator: Narrator) -> dict[str, Any]:
    seats = narrator.game.seat_numbers
    return {
        "holders": [translate(narrator.name_holder(seat)) for seat in seats],
        "turns": [translate(narrator.describe_turn(seat)) for seat in seats],
        "status": translate(narrator.describe_status()),
    }


def build_result(narrator: Narrator) -> dict[str, Any]:
    game = narrator.game
    position, (last,) = game.position, moves.list_played_moves(game, game.move_count - 1)
    rows = [
        figure | {"knockouts": player.knockouts, "damage": player.damage, "won": figure["seat"] in position.winners}
        for figure, player in zip(list_players(position), position.players, strict=True)
    ]
    return {
        "verdict": translate(narrator.describe_verdict()),
        "reason": translate(describe_ending(position, last)),
        "rows": sorted(rows, key=lambda row: (row["won"], row["knockouts"], row["damage"]), reverse=True),
    }


def build_field(position: Position) -> dict[str, Any]:
    return {**format_position(position), "flagIsHeavy": any(map(position.is_burdened, position.players))}


def build_step(step: moves.Step) -> dict[str, Any]:
    return {"number": step.number, "field": build_field(step.position), "move": step.move and build_move(step.move)}


def build_move(move: PlayedMove) -> dict[str, Any]:
    return {**move, "text": describe_move(move), **({"scores": add_up(move["dice"])} if "dice" in move else {})}
