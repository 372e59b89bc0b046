"""The two lists that every lobby follows: one's own tables, and the open ones."""

from collections.abc import Callable
from typing import Any, NamedTuple

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse

from club.games import get_table_game
from club.models.games import AnyGame, Status, get_open_games_topic
from club.pages.cookies import renew_cookies
from club.pages.my_tables import MySeats, describe_offer, list_my_seats
from club.selectors.games import list_open_games
from club.services.bots import resume_bot_move
from core.accounts.access import get_caller
from core.live.tags import build_etag
from core.pages.live import render_if_changed
from core.plain.values import read_choice

PAGE_LENGTH = 12


class Summary(NamedTuple):
    """What a game says of itself in a list."""

    status: str
    facts: list[str]


Summarize = Callable[[AnyGame, int | None], Summary]


def respond_with_lobby(
    request: HttpRequest,
    model: type[AnyGame],
    summarize: Summarize[AnyGame],
    render: Callable[[dict[str, Any]], HttpResponse],
) -> HttpResponse:
    """Call `render` with the context of `club/own_games.html` and `club/open_games.html`, if either has changed."""
    mine = _list_my_seats(request, model)
    held = _list_held(mine, model)
    for game, _ in held:
        resume_bot_move(game)
    status = read_choice(request.GET.get("status"), Status) or Status.PLAYING
    open_games = list_open_games(model, status, get_caller(request)).reverse()
    page = Paginator(open_games, PAGE_LENGTH).get_page(request.GET.get("page"))
    etag = build_etag(
        [(game.etag, seat, list(map(game.is_vacant, game.seat_numbers))) for game, seat in held],
        [seat.pk for seat in mine.offered],
        [game.etag for game in page],
        page.paginator.num_pages,
        topics=[get_open_games_topic(model.slug), *mine.topics],
    )

    def render_lobby() -> HttpResponse:
        context = {
            "etag": etag,
            "page": page,
            "open_games": [_build_row(game, None, summarize) for game in page],
            "finished": status == Status.FINISHED,
        }
        response = render(context | build_own_context(request, model, summarize, mine))
        renew_cookies(request, response, model.slug)
        return response

    return render_if_changed(request, etag, render_lobby)


def build_own_context(
    request: HttpRequest, model: type[AnyGame], summarize: Summarize[AnyGame], mine: MySeats | None = None
) -> dict[str, Any]:
    mine = mine or _list_my_seats(request, model)
    rows = [_build_row(game, seat, summarize) for game, seat in _list_held(mine, model)]
    rows.sort(key=lambda row: (row["my_turn"], not row["game"].finished, row["game"].modified), reverse=True)
    offers = [describe_offer(get_table_game(model.slug), seat) for seat in mine.offered]
    return {"own_games": rows, "offers": offers, "waiting": len(offers) + sum(row["my_turn"] for row in rows)}


def _list_my_seats(request: HttpRequest, model: type[AnyGame]) -> MySeats:
    return list_my_seats(request, model.slug, f"table__{model.slug}_game")


def _list_held(mine: MySeats, model: type[AnyGame]) -> list[tuple[AnyGame, int]]:
    return [(getattr(seat.table, f"{model.slug}_game"), seat.number) for seat in mine.held]


def _build_row(game: AnyGame, seat: int | None, summarize: Summarize[AnyGame]) -> dict[str, Any]:
    config = get_table_game(game.slug)
    free_seats = [] if game.finished or game.private else [each for each in game.seat_numbers if not game.bots[each]]
    return {
        **summarize(game, seat)._asdict(),
        "game": game,
        "seat": seat,
        "path": config.get_page(game.pk, seat),
        "replay": game.finished and config.get_replay_page(game.pk),
        "my_turn": game.turn == seat and not game.finished,
        "free_seats": [
            {"number": each, "name": config.name_seat(each), "path": config.get_page(game.pk, each)}
            for each in free_seats
        ],
    }
