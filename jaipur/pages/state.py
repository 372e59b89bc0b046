"""A game as the table's script receives it: the parts of the page that change, and what to say and animate."""

from typing import Any

from django.http import HttpRequest
from django.template.loader import render_to_string

from club.pages import seat_links
from club.pages.matches import get_billing
from club.pages.tables import build_ending_context, build_table_etag, list_invitation_links
from core.i18n import translate
from jaipur import rules
from jaipur.models import SLUG, Game
from jaipur.pages import scenes
from jaipur.pages.wording import Narrator
from jaipur.selectors import boards, games


def build_table_state(request: HttpRequest, game: Game, seat: int | None, token: str) -> dict[str, Any]:
    """Return the table's state for a seat or, when `seat` is None, for a spectator."""
    names, tournament = get_billing(SLUG, game)
    match, narrator, (moves, latest) = game.match, Narrator(game, seat, names), boards.read_log(game)
    this_round = [move for move in moves if move.round == match.round]
    last = latest if this_round else None
    status = translate(narrator.describe_status())
    log, counts = scenes.build_log(moves, narrator), scenes.build_round_counts(narrator)
    # A round's count stays above the next deal until this player has moved in it.
    show_count = game.finished or all(seat not in (None, move.seat) for move in this_round)
    my_turn = seat == game.turn and not game.finished
    # A resignation or a loss on time gives away the match, and not the round that it cuts short.
    cut_short = (rules.Ending.RESIGNED, rules.Ending.TIME)
    winners = [result.winner for result in match.results if result.reason not in cut_short]
    near, rematch = seat or 0, None if seat is None else games.find_rematch(game)
    context = {
        **scenes.build_mat(boards.build_board(game, seat), narrator, last),
        **build_ending_context(game, seat, rematch),
        "invitation": list_invitation_links(request, game, seat, token).get(1 - near),
        "local": seat_links.is_local(request),
        "game": game,
        "seat": seat,
        "tournament": tournament,
        "status": status,
        "playable": seat is not None and not game.finished,
        "my_turn": my_turn,
        "rounds_won": (winners.count(near), winners.count(1 - near)),
        "count": counts[-1] if counts and show_count else None,
        "counts": counts,
        "log": log,
    }
    # Running out of time is no move, so the log does not tell of it.
    news = counts[-1]["reason"] if match.position.ending is rules.Ending.TIME else log[0]["text"] if log else ""
    return {
        "etag": build_table_etag(game, rematch),
        "moves": game.move_count,
        "round": match.round,
        "finished": game.finished,
        "myTurn": my_turn,
        "botsTurn": game.bot_is_due,
        "status": status,
        "news": f"{news} {status}".strip(),
        "flights": scenes.list_flights(last) if last else [],
        "parts": {name: render_to_string(f"jaipur/parts/{name}.html", context) for name in ("scene", "journal")},
    }
