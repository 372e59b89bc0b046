"""Finding tables, and what an account or a token opens there."""

from collections.abc import Collection, Iterable, Sequence
from typing import Any, NamedTuple

from django.db.models import Q, QuerySet

from club.models import Seat, Table
from core.db.rows import fetch_values
from core.live.changes import get_topic


class Access(NamedTuple):
    seats: dict[int, str]
    """Each seat that is held has its token, or "" if only the account opens it."""
    may_watch: bool


class Holder(NamedTuple):
    number: int
    account_id: int | None
    token_hash: str
    bot: str
    table_id: int


class SeatInPlay(NamedTuple):
    game: str
    game_id: int
    number: int
    turn: int
    modified: object
    """This is in the database's own form, and serves only to tell two states apart."""


def get_account_topic(account_id: int) -> str:
    return f"club.account:{account_id}"


def get_table_topic(game: str, game_id: int) -> str:
    return get_topic(Table, f"{game}.{game_id}")


def list_seats(game: str, game_id: int) -> list[Seat]:
    """Return a game's seats in order, with their table, in one query. A game that has no table has none."""
    return _list_seats(table__game=game, table__game_id=game_id)


def list_rematch_seats(game: str, game_id: int) -> list[Seat]:
    return _list_seats(table__game=game, table__previous_game_id=game_id)


def _list_seats(**conditions: object) -> list[Seat]:
    return list(Seat.objects.filter(**conditions).select_related("table").order_by("number"))


def find_access(seats: Sequence[Seat], account_id: int | None, tokens: Collection[str]) -> Access:
    held = {seat.number: "" for seat in seats if account_id is not None and seat.account_id == account_id}
    held |= {seat.number: token for seat in seats for token in tokens if seat.is_token(token)}
    return Access(held, bool(held) or (bool(seats) and any(map(seats[0].table.is_watch_token, tokens))))


def opens_table(game: str, game_id: int, player: str | None, tokens: Collection[str]) -> bool:
    """Tell whether one of these tokens opens the seat that a path names or, if it names none, the spectator's view."""
    access = find_access(list_seats(game, game_id) if tokens else [], None, tokens)
    return access.may_watch if player is None else player in map(str, access.seats)


def list_invitations(seats: Sequence[Seat], token: str) -> dict[int, str]:
    """Return the invitation to each seat that is still free, as the holder of this token sends it."""
    return {seat.number: seat.get_invitation(token) for seat in seats if seat.inviting}


def list_seats_in_play(account_id: int) -> QuerySet[Seat]:
    return Seat.objects.filter(account_id=account_id, result="").select_related("table").order_by("table_id", "number")


def read_seats_in_play(account_id: int) -> list[SeatInPlay]:
    """Return what `list_seats_in_play` does, without the ORM's cost: a program reads this three times a move."""
    return [SeatInPlay._make(row) for row in fetch_values(_select_in_play, account_id)]


def _select_in_play(account_id: int) -> QuerySet[Seat, Any]:
    columns = ("table__game", "table__game_id", "number", "table__turn", "table__modified")
    return list_seats_in_play(account_id).values_list(*columns)


def read_holders(game: str, game_id: int) -> list[Holder]:
    """Return what a move needs of a game's seats, without the ORM's cost."""
    return [Holder._make(row) for row in fetch_values(_select_holders, game, game_id)]


def _select_holders(game: str, game_id: int) -> QuerySet[Seat, Any]:
    seats = Seat.objects.filter(table__game=game, table__game_id=game_id)
    return seats.values_list("number", "account_id", "token_hash", "bot", "table_id")


def holds_seat(game: str, game_id: int, number: int, account_id: int | None) -> bool:
    holders = [] if account_id is None else read_holders(game, game_id)
    return any((each.number, each.account_id) == (number, account_id) for each in holders)


def list_candidate_seats(game: str, account_id: int | None, game_ids: Iterable[int]) -> QuerySet[Seat]:
    """Return an account's seats in play and offers, and all those of these games and their rematches, latest first."""
    ids = set(game_ids)
    tables = Table.objects.filter(game=game).values("pk")
    # Each part of a union has an index, where one condition with OR would read the whole table.
    parts = [Q(table__in=tables.filter(game_id__in=ids)), Q(table__in=tables.filter(previous_game_id__in=ids))]
    parts = parts if ids else []
    if account_id is not None:
        parts += [Q(account_id=account_id, result="", table__game=game), Q(invitee_id=account_id, table__game=game)]
    if not parts:
        return Seat.objects.none()
    first, *others = (Seat.objects.filter(part).values("pk") for part in parts)
    found = Seat.objects.filter(pk__in=first.union(*others, all=True))
    return found.select_related("table").order_by("-table__modified", "number")
