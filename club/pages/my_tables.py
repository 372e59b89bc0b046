"""The seats that an account or a browser holds or is offered, for the home page and the lobbies."""

from typing import NamedTuple

from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext as _

from club.games import TableGameConfig
from club.models import Challenge, Result, Seat
from club.pages import cookies
from club.selectors import matches, tables
from club.selectors.challenges import get_challenges_topic
from core.accounts.access import get_caller
from core.games import MyGame, MyGames

# The home page keeps this many finished games, so that a guest who comes back late still finds how one ended.
_FINISHED_SHOWN = 3
_MOST_SEATS = 500


class MySeats(NamedTuple):
    held: list[Seat]
    offered: list[Seat]
    topics: list[str]


def list_my_seats(request: HttpRequest, game: str, *related: str) -> MySeats:
    """Find the latest in one query, which also loads the `related` rows."""
    account_id, marks = get_caller(request).account_id, cookies.list_marks(request, game)
    hashes = {mark for _game_id, mark in marks}

    def is_mine(holder_id: int | None, token_hash: str) -> bool:
        return (account_id is not None and holder_id == account_id) or token_hash[: cookies.MARK_LENGTH] in hashes

    found = tables.list_candidate_seats(game, account_id, (game_id for game_id, _mark in marks))
    seats = list(found.select_related("table", *related)[:_MOST_SEATS])
    held = _merge_screens([seat for seat in seats if is_mine(seat.account_id, seat.token_hash)])
    offered = _merge_screens([seat for seat in seats if seat.inviting and is_mine(seat.invitee_id, seat.invitee_hash)])
    topics = [tables.get_table_topic(game, seat.table.game_id) for seat in held + offered]
    return MySeats(held, offered, topics + ([] if account_id is None else [tables.get_account_topic(account_id)]))


def _merge_screens(seats: list[Seat]) -> list[Seat]:
    """Keep one of the seats that are played at one screen: the one to move, or else one that has not lost."""
    kept: dict[tuple[int, str, str], Seat] = {}
    for seat in seats:
        key = seat.table_id, seat.token_hash, seat.invitee_hash
        if key not in kept or seat.table.turn == seat.number or kept[key].result == Result.LOST:
            kept[key] = seat
    return list(kept.values())


def list_my_games(request: HttpRequest, config: TableGameConfig) -> MyGames:
    held, offered, topics = list_my_seats(request, config.slug)
    shown = [seat for seat in held if not seat.result] + [seat for seat in held if seat.result][:_FINISHED_SHOWN]
    games = [
        MyGame(
            name=seat.table.name,
            path=config.get_page(seat.table.game_id, seat.number),
            status=_describe_status(seat),
            modified=seat.table.modified,
            waits=seat.table.turn == seat.number,
            finished=seat.table.finished,
        )
        for seat in shown
    ]
    if (account_id := get_caller(request).account_id) is not None:
        games += map(_describe_challenge, matches.list_challenges_to(account_id, config.slug))
        topics.append(get_challenges_topic(account_id))
    return MyGames([describe_offer(config, seat) for seat in offered] + games, topics)


def describe_offer(config: TableGameConfig, seat: Seat) -> MyGame:
    path = reverse(f"{config.label}:accept", args=[seat.table.game_id, seat.number])
    return MyGame(seat.table.name, path, _("Accept the rematch"), seat.table.modified, waits=True, is_offer=True)


def _describe_challenge(challenge: Challenge) -> MyGame:
    """The line leads to the challenge's terms, since accepting starts a clock."""
    name = _("%(name)s challenges you") % {"name": challenge.challenger.get_username()}
    path = reverse("club:challenges", args=[challenge.game])
    return MyGame(name, path, _("Accept or decline"), challenge.created, waits=True)


def _describe_status(seat: Seat) -> str:
    if seat.result:
        return {Result.WON: _("You won"), Result.DRAWN: _("A draw"), Result.LOST: _("You lost")}[Result(seat.result)]
    return _("Your turn") if seat.table.turn == seat.number else _("Waiting for another player")
