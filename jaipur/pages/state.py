"""A game as the table's script receives it: the parts of the page that change, and what to say and animate."""

from typing import Any

from django.http import HttpRequest
from django.template.loader import render_to_string

from core.i18n import translate
from core.live.tags import ETag, build_etag
from jaipur import rules, seat_tokens
from jaipur.models import Game
from jaipur.pages import links, scenes
from jaipur.pages.wording import Narrator
from jaipur.selectors import boards, games


def build_table_etag(game: Game, rematch: Game | None) -> ETag:
    """Return the game's own tag, which a move sends back, or one that also follows who sits at its rematch."""
    if rematch is None:
        return game.etag
    vacancies = [rematch.is_vacant(seat) for seat in rules.SEATS]
    return build_etag(game.etag, rematch.pk, vacancies, topics=game.etag.topics | rematch.etag.topics)


def build_table_state(request: HttpRequest, game: Game, seat: int | None, token: str) -> dict[str, Any]:
    """Return the table's state for a seat or, when `seat` is None, for a spectator."""
    match, narrator, (moves, latest) = game.match, Narrator(game, seat), boards.read_log(game)
    this_round = [move for move in moves if move.round == match.round]
    last = latest if this_round else None
    status = translate(narrator.describe_status())
    log, counts = scenes.build_log(moves, narrator), scenes.build_round_counts(narrator)
    # A round's count stays above the next deal until this player has moved in it.
    show_count = game.finished or all(seat not in (None, move.seat) for move in this_round)
    my_turn = seat == game.turn and not game.finished
    # A resignation gives away the match, and not the round that it cuts short.
    winners = [result.winner for result in match.results if result.reason is not rules.Ending.RESIGNED]
    near, rematch = seat or 0, None if seat is None else games.find_rematch(game)
    context = {
        **scenes.build_mat(boards.build_board(game, seat), narrator, last),
        **({} if seat is None else _build_opponent_context(request, game, seat, token, rematch)),
        "game": game,
        "seat": seat,
        "status": status,
        "playable": seat is not None and not game.finished,
        "my_turn": my_turn,
        "rounds_won": (winners.count(near), winners.count(1 - near)),
        "count": counts[-1] if counts and show_count else None,
        "counts": counts,
        "log": log,
    }
    return {
        "etag": build_table_etag(game, rematch),
        "moves": game.move_count,
        "round": match.round,
        "finished": game.finished,
        "myTurn": my_turn,
        "botsTurn": game.bot_is_due,
        "status": status,
        "news": f"{log[0]['text']} {status}" if log else status,
        "flights": scenes.list_flights(last) if last else [],
        "parts": {name: render_to_string(f"jaipur/parts/{name}.html", context) for name in ("scene", "journal")},
    }


def _build_opponent_context(
    request: HttpRequest, game: Game, seat: int, token: str, rematch: Game | None
) -> dict[str, Any]:
    """Return the context that says whether the other player has come, and whether they want to play again."""
    invitation = seat_tokens.derive_invitation(token)
    return {
        "invitation": links.build_seat_link(request, game.pk, invitation) if game.is_invitation(invitation) else "",
        "local": links.is_local(request),
        "opponent_missing": game.is_vacant(1 - seat),
        "rematch": rematch,
        "rematch_offered": rematch and rematch.is_vacant(1 - seat),
    }
